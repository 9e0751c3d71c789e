//! The same load on NullpoMino's `NetServer` 7.6, which relays lines of text between a room's players.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use blockfall_engine::{Micros, Random, SECOND, Stream};
use mio::{Events, Interest, Poll, Token};

use crate::process::{cpu_seconds, spread};
use crate::{Server, WARM_UP};

const PORT: &str = "9200";
/// A room's 41 settings, for two players.
const ROOM: &str = "0;r;2;0;0;0;false;false;r;0;1;60;0;0;0;30;11;1;true;true;true;true;true;false;-1;5;false;false;false;\
    false;true;100;0;false;false;m;false;false;false;0;false";

struct Player {
    stream: mio::net::TcpStream,
    input: Vec<u8>,
    lag: Duration,
    next_move: usize,
    sent: VecDeque<Instant>,
}

impl Player {
    fn send(&mut self, line: &str) {
        self.stream.write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    fn lines(&mut self) -> Vec<String> {
        let outcome = self.stream.read_to_end(&mut self.input);
        assert!(outcome.is_err_and(|error| error.kind() == ErrorKind::WouldBlock), "NetServer closed a connection");
        let whole = self.input.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        String::from_utf8_lossy(self.input.drain(..whole).as_slice()).lines().map(str::to_owned).collect()
    }

    /// The first field of the answer.
    fn ask(&mut self, line: &str, answer: &str) -> String {
        let began = Instant::now();
        self.send(line);
        loop {
            if let Some(found) = self.lines().iter().find(|line| line.starts_with(answer)) {
                return found.split('\t').nth(1).unwrap().into();
            }
            assert!(began.elapsed() < Duration::from_secs(60), "NetServer sent no {answer}");
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}

/// `command` starts it, and is given the port. It listens on every interface, so use a network namespace.
pub fn measure(command: &str, times: &[Micros], count: usize, length: Duration) {
    let mut taskset = Command::new("taskset");
    taskset.args(["-c", "0", "sh", "-c", &format!("exec {command} {PORT}")]).stdout(Stdio::null());
    let server = Server { child: taskset.spawn().unwrap(), address: format!("127.0.0.1:{PORT}") };
    let (mut players, mut room, mut random) = (Vec::<Player>::new(), String::new(), Random::new(1, Stream::Practice));
    for index in 0..count / 2 * 2 {
        let connect = |_| {
            TcpStream::connect(&server.address).inspect_err(|_| std::thread::sleep(Duration::from_millis(100))).ok()
        };
        let stream = (0..600).find_map(connect).expect("NetServer did not start");
        stream.set_nodelay(true).and(stream.set_nonblocking(true)).unwrap();
        let (stream, lag) =
            (mio::net::TcpStream::from_std(stream), Duration::from_micros(random.below(SECOND as u32).into()));
        let mut player = Player { stream, input: Vec::new(), lag, next_move: 0, sent: VecDeque::new() };
        player.ask(&format!("login\t7.6\tp{index}\tUS\t\t0\ttrue"), "loginsuccess");
        match index % 2 {
            0 => room = player.ask(&format!("roomcreate\tr\t{ROOM}\tm"), "roomcreatesuccess"),
            _ => _ = player.ask(&format!("roomjoin\t{room}\tfalse"), "roomjoinsuccess"),
        }
        players.push(player);
        if index % 20 == 0 {
            players.iter_mut().for_each(|player| _ = (player.send("ping"), player.lines()));
        }
    }
    let (mut poll, mut events) = (Poll::new().unwrap(), Events::with_capacity(count));
    for (index, player) in players.iter_mut().enumerate() {
        poll.registry().register(&mut player.stream, Token(index), Interest::READABLE).unwrap();
    }
    let (began, mut latencies, mut cpu) = (Instant::now(), Vec::new(), None);
    while began.elapsed() < WARM_UP + length {
        let now = began.elapsed();
        if cpu.is_none() && now >= WARM_UP {
            (cpu, latencies) = (Some(cpu_seconds(server.child.id())), Vec::new());
        }
        for player in &mut players {
            while player.lag + Duration::from_micros(times[player.next_move]) <= now {
                player.sent.push_back(Instant::now());
                player.send(&format!("game\tkey\t{}", times[player.next_move]));
                player.next_move += 1;
            }
        }
        poll.poll(&mut events, Some(Duration::from_millis(1))).unwrap();
        for index in events.iter().map(|event| event.token().0) {
            for _ in players[index].lines().iter().filter(|line| line.starts_with("game\t")) {
                latencies.push(players[index ^ 1].sent.pop_front().unwrap().elapsed());
            }
        }
    }
    let cpu = 100.0 * (cpu_seconds(server.child.id()) - cpu.unwrap()) / length.as_secs_f64();
    println!(
        "NetServer, {count} players in rooms of 2, {:.1} keys a second each: {}; server {cpu:.1}% of a core, {:.0} MiB",
        latencies.len() as f64 / count as f64 / length.as_secs_f64(),
        spread(&mut latencies),
        server.peak_mebibytes(),
    );
}
