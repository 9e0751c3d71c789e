//! The community's threads: some for quick requests, some for those that play a game, and the caller's for upkeep.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use blockfall_host::{Reply, Request, Rooms, Service};
use blockfall_net::{RankedEnd, RoomId, ServerAddress};

use crate::context::{Context, Node};
use crate::db::{Database, values};
use crate::limits::{Allowance, MAX_BODY, Rates};
use crate::room_list::RoomList;
use crate::signer::CHALLENGE_TIME;
use crate::tables::daily;
use crate::{Error, Result, ratings, routes, text};

const QUICK_THREADS: usize = 4;
/// Even on one core, so that some verify while others wait for the disk together.
const MIN_SLOW_THREADS: usize = 4;
const MAX_SLOW_THREADS: usize = 8;
const QUICK_QUEUE: usize = 512;
const SLOW_QUEUE: usize = 128;
/// A request that has waited this long is refused, since its client is about to give up.
const MAX_WAIT: Duration = Duration::from_secs(30);
/// The largest body of a quick request.
const MAX_QUICK_BODY: usize = 8 << 10;
const SWEEP_GAP: Duration = Duration::from_secs(30);
const RETRY_GAP: Duration = Duration::from_secs(2);

type Job = (Request, Reply, Instant);

/// One node of a community. Clones share it.
#[derive(Clone)]
pub struct Community(Arc<Node>);

/// What a node has done since it started.
#[derive(Clone, Copy, Debug)]
pub struct CommunityStats {
    /// False from a failure of the database until a write succeeds.
    pub is_database_up: bool,
    /// Requests.
    pub requests: u64,
    /// Requests that were refused or failed.
    pub refusals: u64,
    /// Replays that were accepted.
    pub entries: u64,
    /// For how long it has had the database's one turn to write.
    pub writing_time: Duration,
}

impl Community {
    /// `public_url` is where players reach it. The rates of an address grow with `clients_an_address`.
    pub fn new(database: Database, public_url: Option<ServerAddress>, clients_an_address: usize) -> Result<Self> {
        let id = database.read(|db| db.all("SELECT id FROM community", &[]))?.iter().map(|row| row.text(0)).collect();
        daily::open(&database, daily::today())?;
        let (rates, is_database_up) = (Rates::new(clients_an_address), true.into());
        let (requests, refusals, entries) = Default::default();
        Ok(Self(Arc::new(Node { database, id, public_url, rates, is_database_up, requests, refusals, entries })))
    }

    /// Starts the threads that answer its requests. They end when the service is dropped.
    pub fn serve(&self) -> Result<Service> {
        let spare_cores = thread::available_parallelism().map_or(1, |cores| cores.get() - 1);
        let quick = self.start_pool(false, QUICK_THREADS, QUICK_QUEUE)?;
        let (slow, node) = (
            self.start_pool(true, spare_cores.clamp(MIN_SLOW_THREADS, MAX_SLOW_THREADS), SLOW_QUEUE)?,
            Arc::clone(&self.0),
        );
        let accept = move |request: Request, reply: Reply| {
            node.requests.fetch_add(1, Ordering::Relaxed);
            let (is_slow, take) = (routes::is_slow(&request), |allowance| node.rates.take(request.client, allowance));
            let allowed = take(Allowance::Requests).and_then(|()| match is_slow {
                true => take(Allowance::Uploads),
                false if request.body.len() > MAX_QUICK_BODY => Err(Error::malformed("the body is too big")),
                false => Ok(()),
            });
            if let Err(error) = allowed {
                return refuse(&node, &request, reply, error);
            }
            if let Err(TrySendError::Full((request, reply, _))) =
                if is_slow { &slow } else { &quick }.try_send((request, reply, Instant::now()))
            {
                refuse(&node, &request, reply, busy());
            }
        };
        Ok(Service { folders: routes::FOLDERS, max_body: MAX_BODY, accept: Box::new(accept) })
    }

    /// Its figures.
    pub fn stats(&self) -> CommunityStats {
        let [requests, refusals, entries] =
            [&self.0.requests, &self.0.refusals, &self.0.entries].map(|it| it.load(Ordering::Relaxed));
        let (is_database_up, writing_time) =
            (self.0.is_database_up.load(Ordering::Relaxed), self.0.database.writing_time());
        CommunityStats { is_database_up, requests, refusals, entries, writing_time }
    }

    fn start_pool(&self, is_slow: bool, threads: usize, queue: usize) -> Result<SyncSender<Job>> {
        let (sender, jobs) = sync_channel(queue);
        let jobs = Arc::new(Mutex::new(jobs));
        for _ in 0..threads {
            let (node, jobs, name) = (Arc::clone(&self.0), Arc::clone(&jobs), if is_slow { "verify" } else { "pages" });
            thread::Builder::new().name(name.into()).spawn(move || work(&node, &jobs, is_slow))?;
        }
        Ok(sender)
    }
}

fn busy() -> Error {
    Error::later("busy", "the server has too much to do")
}

fn refuse(node: &Node, request: &Request, reply: Reply, error: Error) {
    let response = routes::finish(&Context::new(node, request, reply.rooms()), Err(error));
    reply.send(response);
}

fn work(node: &Node, jobs: &Mutex<Receiver<Job>>, is_slow: bool) {
    // On Linux this is the thread's own priority. The rooms' thread goes first on a core that they share.
    #[cfg(target_os = "linux")]
    if is_slow && let Ok(own) = rustix::process::getpriority_process(None) {
        let _ = rustix::process::setpriority_process(None, own + 8);
    }
    while let Some((request, reply, queued)) = jobs.lock().ok().and_then(|jobs| jobs.recv().ok()) {
        let (cx, began) = (Context::new(node, &request, reply.rooms()), Instant::now());
        // Drawing a large set takes work too.
        let is_metered = is_slow || !cx.wants_json() || request.path.ends_with(".png");
        let answer = || {
            if queued.elapsed() > MAX_WAIT {
                return Err(busy());
            }
            is_metered.then(|| cx.take(Allowance::Work)).transpose()?;
            routes::answer(&cx)
        };
        // After a panic the reply is dropped, which answers with an error.
        let outcome = catch_unwind(AssertUnwindSafe(answer));
        // Waiting for a database that is away is not the client's doing.
        if is_metered && !matches!(outcome, Ok(Err(Error::Database(_)))) {
            node.rates.charge_work(request.client, began.elapsed());
        }
        if let Ok(response) = outcome.map(|outcome| routes::finish(&cx, outcome)) {
            reply.send(response);
        }
    }
}

/// Rates finished matches, opens each day's table, shares the list of rooms with other nodes, and forgets what has expired.
pub struct Upkeep {
    node: Arc<Node>,
    rooms: Rooms,
    /// They wait here while the database is away.
    unrated: Vec<(RoomId, RankedEnd)>,
    room_list: RoomList,
    day: u32,
    next_sweep: Instant,
}

impl Upkeep {
    /// For a community and the rooms of its server.
    pub fn new(community: &Community, rooms: Rooms) -> Self {
        Self {
            node: Arc::clone(&community.0),
            rooms,
            unrated: Vec::new(),
            room_list: RoomList::default(),
            day: daily::today(),
            next_sweep: Instant::now() + SWEEP_GAP,
        }
    }

    /// Does what is due. Call it a few times a second; it can wait for the database.
    pub fn run(&mut self) {
        let ended = self.rooms.call(|hub, _| hub.take_ranked_ends()).unwrap_or_default();
        let is_up = self.node.is_database_up.load(Ordering::Relaxed);
        if !is_up {
            self.next_sweep = self.next_sweep.min(Instant::now() + RETRY_GAP);
        }
        let is_due = Instant::now() >= self.next_sweep || !ended.is_empty() || is_up && self.day != daily::today();
        self.unrated.extend(ended);
        if is_due {
            self.node.rates.forget_idle();
            let failure = self.write().err().map(|error| error.to_string());
            self.node.note_database(failure.as_deref());
            self.next_sweep = Instant::now() + SWEEP_GAP;
        }
        if is_up && let Err(error) = self.room_list.share(&self.node.database, &self.rooms) {
            self.node.note_database(Some(&error.to_string()));
        }
    }

    fn write(&mut self) -> Result {
        let (now, today) = (text::now(), daily::today());
        self.node.database.write(|db| {
            self.unrated.iter().try_for_each(|&(room, end)| ratings::record(db, room, end))?;
            // A challenge from a node whose clock is ahead is good for twice as long.
            db.run("DELETE FROM used_challenges WHERE created < $1", values![now - 3 * CHALLENGE_TIME])?;
            db.run("DELETE FROM queue WHERE seen < $1", values![now - CHALLENGE_TIME])?;
            // Their node has died.
            db.run("DELETE FROM public_rooms WHERE seen < $1", values![now - CHALLENGE_TIME])?;
            db.run("DELETE FROM pairings WHERE created < $1", values![now - text::DAY])?;
            // So that success means that there is room on the disk.
            db.run(
                "UPDATE community SET last_id = last_id + $1",
                values![!self.node.is_database_up.load(Ordering::Relaxed)],
            )
        })?;
        self.unrated.clear();
        if self.day != today {
            daily::open(&self.node.database, today)?;
            self.day = today;
        }
        Ok(())
    }
}
