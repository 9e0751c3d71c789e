//! The server under load, on Linux: `cargo bench -p blockfall-server --bench rooms [-- --help]`.
//!
//! It starts the real program on one core, and plays every client from another over loopback. Each client sends the
//! keys of a real game, one message a key. The latency is from writing a key to an opponent's reading it.

mod netserver;
mod process;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/community/support.rs"]
mod support;

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, ErrorKind};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use blockfall_engine::{MILLISECOND, Micros, Mode, Random, SECOND, Setup, Stream};
use blockfall_net::protocol::{Batch, ClientMessage, Hello, Move, ServerMessage, Update, decode, encode};
use blockfall_net::{Form, RoomGame, RoomKey, Settings};
use clap::Parser;
use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};

use process::{bot_game, bot_sprints, cpu_seconds, modern, percentile, pin_to_second_core, spread};

const SEED: u64 = 1;
const COUNTDOWN: Duration = Duration::from_secs(3);
/// From the first player's "ready" until every room is in play.
const WARM_UP: Duration = Duration::from_secs(6);
const MAX_P99: Duration = Duration::from_millis(10);
const MAX_PLAYERS: usize = 16_000;

#[derive(Parser)]
struct Arguments {
    /// The numbers of players to try
    #[arg(long, default_values_t = [1000], value_delimiter = ',')]
    players: Vec<usize>,
    /// The sizes of room to try
    #[arg(long, default_values_t = [2, 16], value_delimiter = ',')]
    seats: Vec<u8>,
    #[arg(long, default_value_t = 10)]
    seconds: u64,
    /// Double the players until the 99th percentile passes 10 ms
    #[arg(long)]
    saturate: bool,
    /// Measure again while sprints and the longest games are submitted, as fast as the server takes them
    #[arg(long)]
    verify: bool,
    /// After each number of players, put the same load, in rooms of two, on NullpoMino's NetServer, which this command starts
    #[arg(long, value_name = "COMMAND")]
    netserver: Option<String>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

/// The keys with which the bot plays the seed's game, at five presses a second.
fn script(setup: &Setup, length: Micros) -> Vec<(Micros, Move)> {
    let game = bot_game(setup, length);
    assert!(!game.is_over());
    game.inputs().iter().map(|input| (input.time, Move::of(input.action).unwrap())).collect()
}

struct Server {
    child: Child,
    address: String,
}

impl Server {
    fn start(home: &support::Home) -> Self {
        let mut command = Command::new("taskset");
        command.args(["-c", "0", env!("CARGO_BIN_EXE_blockfall-server"), "--listen=127.0.0.1:0"]);
        command.args(["--database", &home.url]);
        command.args(["rooms", "clients", "per-address"].map(|limit| format!("--max-{limit}=100000")));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("it needs taskset");
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { address: line.trim_start_matches("listening on http://").into(), child }
    }

    fn peak_mebibytes(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        line.trim().trim_end_matches(" kB").parse::<f64>().unwrap() / 1024.0
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

struct Player {
    socket: WebSocket<TcpStream>,
    ready_at: Option<Instant>,
    /// When its round starts, and its epoch.
    round: Option<(Instant, u32)>,
    next_move: usize,
    /// The times of its last batches, and when each was written.
    sent: VecDeque<(Micros, Instant)>,
}

impl Player {
    /// Joins a room, and returns the room too.
    fn join(server: &Server, hello: &Hello) -> (Self, RoomKey) {
        let stream = std::net::TcpStream::connect(&server.address).unwrap();
        stream.set_nodelay(true).unwrap();
        let (mut socket, _) = tungstenite::client(format!("ws://{}/ws", server.address), &stream).unwrap();
        socket.send(Message::binary(hello.encode())).unwrap();
        let mut room = None;
        loop {
            match decode(&socket.read().unwrap().into_data()) {
                Some(ServerMessage::Room(state)) => room = Some(state.id),
                Some(ServerMessage::Closed(reason)) => panic!("{reason}"),
                Some(ServerMessage::Welcome(..)) => break,
                _ => {}
            }
        }
        stream.set_nonblocking(true).unwrap();
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let socket = WebSocket::from_raw_socket(TcpStream::from_std(stream), Role::Client, Some(config));
        (Self { socket, ready_at: None, round: None, next_move: 0, sent: VecDeque::new() }, RoomKey::Id(room.unwrap()))
    }

    fn send(&mut self, message: &ClientMessage) {
        self.socket.send(Message::binary(encode(message))).unwrap();
    }

    fn receive(&mut self) -> Option<ServerMessage> {
        loop {
            match self.socket.read() {
                Ok(Message::Binary(bytes)) => return Some(decode(&bytes).unwrap()),
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return None,
                other => _ = other.unwrap(),
            }
        }
    }

    /// Sends what is due, and returns the number of keys.
    fn play(&mut self, script: &[(Micros, Move)], now: Instant) -> usize {
        if self.ready_at.take_if(|due| *due <= now).is_some() {
            self.send(&ClientMessage::Command(blockfall_net::Command::SetReady(true)));
        }
        let (Some((start, epoch)), first) = (self.round, self.next_move) else { return 0 };
        while start + Duration::from_micros(script[self.next_move].0) <= now {
            let (time, action) = script[self.next_move];
            self.sent.truncate(63);
            self.sent.push_front((self.next_move as Micros + time, Instant::now()));
            self.send(&ClientMessage::Play(Batch { epoch, moves: vec![(time, action)], until: time }));
            self.next_move += 1;
        }
        self.next_move - first
    }
}

fn fill_rooms(server: &Server, game: &RoomGame, rooms: usize, seats: u8) -> Vec<Player> {
    // A race with no goal, since garbage would spoil the script. The server does the same work for a key either way.
    let settings = Settings { form: Form::Race, seats, seed: Some(SEED), ..Settings::default() };
    let (mut players, mut pinged) = (Vec::<Player>::new(), Instant::now());
    for _ in 0..rooms {
        let (host, room) =
            Player::join(server, &Hello::Create { settings, game: game.code().clone(), name: Some("host".into()) });
        let hello = Hello::Join { room, name: "guest".into(), token: None, wants_seat: true };
        players.extend([host].into_iter().chain((1..seats).map(|_| Player::join(server, &hello).0)));
        if pinged.elapsed() > Duration::from_secs(4) {
            pinged = Instant::now();
            for player in &mut players {
                player.send(&ClientMessage::Ping);
                while player.receive().is_some() {}
            }
        }
    }
    players
}

/// Submits the files over and over, each as a player of its own, and returns how many were verified a second.
fn submit_for(server: &Server, files: Vec<Vec<u8>>, length: Duration) -> std::thread::JoinHandle<f64> {
    let address = server.address.parse().unwrap();
    std::thread::spawn(move || {
        // The clients that time the keys share this core.
        #[cfg(target_os = "linux")]
        rustix::process::setpriority_process(None, 19).unwrap();
        let submit = |(player, file): (u64, &Vec<u8>)| support::Player(player).submit(&address, file).unwrap();
        let began = Instant::now();
        let count = (0..)
            .zip(&files)
            .cycle()
            .take_while(|_| began.elapsed() < length)
            .map(submit)
            .fold(0, |count, _| count + 1);
        f64::from(count) / began.elapsed().as_secs_f64()
    })
}

/// Prints a line of figures, and returns whether the server kept up.
fn measure(
    game: &RoomGame,
    script: &[(Micros, Move)],
    wanted: usize,
    seats: u8,
    length: Duration,
    uploads: &[Vec<Vec<u8>>],
) -> bool {
    let home = support::Home::new();
    let (server, size) = (Server::start(&home), usize::from(seats));
    let mut players = fill_rooms(&server, game, wanted.div_ceil(size), seats);
    let submitters: Vec<_> = uploads.iter().map(|files| submit_for(&server, files.clone(), WARM_UP + length)).collect();
    let (mut poll, mut events) = (Poll::new().unwrap(), Events::with_capacity(players.len()));
    let (mut random, began) = (Random::new(SEED, Stream::Practice), Instant::now());
    // Everyone has the same script, so each gets a lag of their own.
    let mut lag = |most: Micros| Duration::from_micros(random.below(most as u32).into());
    for (index, player) in players.iter_mut().enumerate() {
        poll.registry().register(player.socket.get_mut(), Token(index), Interest::READABLE).unwrap();
        player.ready_at = Some(began + lag(SECOND));
    }
    let (mut latencies, mut keys, mut overruled, mut cpu) = (Vec::new(), 0, 0, None);
    let cpu_now = || [server.child.id(), std::process::id()].map(cpu_seconds);
    let mut echoes = vec![vec![0; size]; players.len()];
    while began.elapsed() < WARM_UP + length {
        let now = Instant::now();
        if cpu.is_none() && now >= began + WARM_UP {
            (cpu, keys, latencies) = (Some(cpu_now()), 0, Vec::new());
        }
        keys += players.iter_mut().map(|player| player.play(script, now)).sum::<usize>();
        poll.poll(&mut events, Some(Duration::from_millis(1))).unwrap();
        for index in events.iter().map(|event| event.token().0) {
            while let Some(message) = players[index].receive() {
                match message {
                    ServerMessage::Match(start) => {
                        players[index].round =
                            Some((Instant::now() + COUNTDOWN + lag(400 * MILLISECOND), start.seats[0].epoch));
                    }
                    ServerMessage::Update(Update::Played { seat, is_echo: true, until, .. })
                        if usize::from(seat) != index % size =>
                    {
                        let (sender, count) =
                            (&players[index - index % size + usize::from(seat)], &mut echoes[index][usize::from(seat)]);
                        let written = sender.sent.iter().find(|(key, _)| *key == *count + until);
                        latencies.push(written.map_or(Duration::MAX, |(_, written)| written.elapsed()));
                        *count += 1;
                    }
                    ServerMessage::Update(Update::Takeover { .. } | Update::End(_)) => overruled += 1,
                    _ => {}
                }
            }
        }
    }
    let [server_cpu, load_cpu] =
        [0, 1].map(|index| 100.0 * (cpu_now()[index] - cpu.unwrap()[index]) / length.as_secs_f64());
    println!(
        "{} players in rooms of {seats}, {:.1} keys a second each: {}; server {server_cpu:.1}% of a core, {:.0} MiB; \
         clients {load_cpu:.0}% of a core; {overruled} takeovers seen",
        players.len(),
        keys as f64 / players.len() as f64 / length.as_secs_f64(),
        spread(&mut latencies),
        server.peak_mebibytes(),
    );
    if let [sprints, long] = submitters.into_iter().map(|thread| thread.join().unwrap()).collect::<Vec<_>>()[..] {
        println!("  meanwhile it verified {sprints:.0} sprints and {long:.1} games of 200,000 inputs a second");
    }
    percentile(&latencies, 99) < MAX_P99 && overruled == 0
}

fn main() {
    let arguments = Arguments::parse();
    pin_to_second_core();
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

        let maximum = getrlimit(Resource::Nofile).maximum;
        setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum }).unwrap();
    }
    let (setup, length) = (modern(SEED), Duration::from_secs(arguments.seconds));
    let game = RoomGame::new(&setup, &Default::default()).unwrap();
    let script = script(&setup, (WARM_UP + length).as_micros() as Micros + 10 * SECOND);
    let long_game = || support::played(&support::bars(Mode::Zen, 0), 100_000, 100);
    let uploads = arguments.verify.then(|| [bot_sprints(50), vec![long_game()]]);
    for &first in &arguments.players {
        for &seats in &arguments.seats {
            let mut players = first;
            while measure(&game, &script, players, seats, length, &[])
                && arguments.saturate
                && 2 * players <= MAX_PLAYERS
            {
                players *= 2;
            }
            if let Some(uploads) = &uploads {
                measure(&game, &script, first, seats, length, uploads);
            }
        }
        if let Some(command) = &arguments.netserver {
            let times: Vec<_> = script.iter().map(|&(time, _)| time).collect();
            netserver::measure(command, &times, first, length);
        }
    }
}
