//! A reverse proxy on loopback, and a community behind it.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use blockfall_engine::Mode;
use blockfall_net::{Client, Identity, RoomGame, RoomLink, ServerAddress, Settings, Status};

use crate::rooms::{Clients, socket};
use crate::support::*;

/// Passes each connection to the first address that answers, of those that `route` gives for its first bytes.
pub struct Relay {
    pub port: u16,
    open: Arc<Mutex<Vec<TcpStream>>>,
}

impl Relay {
    pub fn start(listener: TcpListener, route: impl Fn(&str) -> Vec<String> + Send + Sync + 'static) -> Self {
        let (relay, route) =
            (Self { port: listener.local_addr().unwrap().port(), open: Arc::default() }, Arc::new(route));
        let open = Arc::clone(&relay.open);
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                open.lock().unwrap().push(near.try_clone().unwrap());
                let route = Arc::clone(&route);
                thread::spawn(move || {
                    let _ = pass(&near, &*route);
                    near.shutdown(Shutdown::Both)
                });
            }
        });
        relay
    }

    pub fn cut(&self) {
        self.open.lock().unwrap().drain(..).for_each(|stream| _ = stream.shutdown(Shutdown::Both));
    }
}

fn pass(mut near: &TcpStream, route: &dyn Fn(&str) -> Vec<String>) -> io::Result<()> {
    let mut first = [0; 4096];
    let count = near.read(&mut first)?;
    let targets = route(&String::from_utf8_lossy(&first[..count]));
    let mut far = &targets.iter().find_map(|target| TcpStream::connect(target).ok()).ok_or(io::ErrorKind::NotFound)?;
    far.set_nodelay(true).and(near.set_nodelay(true)).and(far.write_all(&first[..count]))?;
    thread::scope(|scope| {
        for (mut from, mut to) in [(near, far), (far, near)] {
            scope.spawn(move || io::copy(&mut from, &mut to).map(drop).and(to.shutdown(Shutdown::Both)));
        }
    });
    Ok(())
}

pub fn listener() -> TcpListener {
    TcpListener::bind("127.0.0.1:0").unwrap()
}

#[test]
fn two_nodes_serve_one_community_under_a_path_and_only_a_dead_nodes_rooms_end() {
    let (home, listener) = (Home::new(), listener());
    let public: ServerAddress = format!("http://{}/club", listener.local_addr().unwrap()).parse().unwrap();
    let [a, b] = ["A", "B"].map(|name| home.serve(&["--node", name, "--public-url", &public.to_string()]));
    let (to_a, to_b) = (a.socket(), b.socket());
    let _relay = Relay::start(listener, move |head| match head.split_once("/ws?node=").map(|(_, rest)| &rest[..1]) {
        Some("A") => vec![to_a.clone()],
        Some(_) => vec![to_b.clone()],
        None => vec![to_a.clone(), to_b.clone()],
    });
    let table = Player(1).submit(&public, &sprint(1, 200)).unwrap()["table"].take();
    let path = table.as_str().unwrap().strip_prefix(&public.to_string()).unwrap();
    assert_eq!(Player(2).submit(&b.address, &sprint(1, 200)), refused("copy"));

    // They wait on different nodes, and the link leads both to the one that paired them.
    assert_eq!(Player(1).post(&a.address, "api/queue", "").unwrap()["state"], "waiting");
    let seats = [(2, &b), (1, &a)].map(|(player, node)| Player(player).post(&node.address, "api/queue", "").unwrap());
    let join = |seat: &serde_json::Value| {
        let link: RoomLink = seat["link"].as_str().unwrap().parse().unwrap();
        assert!(link.server == public && link.room.node().to_string() == "B");
        Client::join(socket(&link.server), link.room, "", seat["token"].as_str().unwrap().parse().ok())
    };
    Clients::new(seats.iter().map(join).collect()).until(|all| all.iter().all(|client| client.played().is_some()));

    let [mut on_a, mut on_b] = [&a, &b].map(|node| Clients::in_match(&node.address, &public));
    drop(a);
    on_a.until(|all| all.iter().all(|client| client.status() != Status::Joined));
    on_b.check_alive("Still here");
    assert_eq!(Player(2).submit(&public, &sprint(2, 100)).unwrap()["table"], table);
    assert_eq!(b.names(&path.into()), ["P2", "P1"]);
}

#[test]
fn each_node_lists_the_public_rooms_of_all() {
    let home = Home::new();
    let [a, b] = ["A", "B"].map(|name| home.serve(&["--node", name, NO_LIMITS]));
    let game = RoomGame::new(&bars(Mode::Zen, 0), &Default::default()).unwrap();
    let open = |node: &Node, name, is_public| {
        Client::create(socket(&node.address), Settings { is_public, ..Settings::default() }, &game, name)
    };
    let mut hosts = Clients::new(vec![open(&a, "Ann", true), open(&a, "Shy", false), open(&b, "Bo", true)]);
    let wait_for_list = |hosts: &mut Clients, node: &Node, expected: &[&str]| {
        wait_for(|| {
            hosts.all.push(Client::list(socket(&node.address)));
            hosts.until(|all| matches!(all[3].status(), Status::Closed(_)));
            let mut names: Vec<_> = hosts.all.pop()?.listings().iter().map(|room| room.host.clone()).collect();
            names.sort();
            (names == expected).then_some(())
        })
    };
    [&a, &b].into_iter().for_each(|node| wait_for_list(&mut hosts, node, &["Ann", "Bo"]));
    hosts.all[0].leave();
    wait_for_list(&mut hosts, &b, &["Bo"]);
}

#[test]
#[cfg(unix)]
fn a_node_that_is_stopping_leaves_new_rooms_and_pairs_to_the_others() {
    use rustix::process::{Pid, Signal, kill_process};

    let home = Home::new();
    let [a, b] = ["A", "B"].map(|name| home.serve(&["--node", name]));
    let mut clients = Clients::in_match(&a.address, &a.address);
    kill_process(Pid::from_child(&a.child), Signal::TERM).unwrap();
    wait_for(|| a.page("healthz", "").starts_with("HTTP/1.1 503").then_some(()));
    assert!(a.page("ws", "").starts_with("HTTP/1.1 503") && a.page("ws?node=A", "").starts_with("HTTP/1.1 426"));
    let state = |player, node: &Node| Player(player).post(&node.address, "api/queue", "").unwrap()["state"].take();
    assert_eq!([state(1, &a), state(2, &a)], ["waiting"; 2]);
    wait_for(|| [1, 2].into_iter().find(|&player| state(player, &b) == "matched"));
    clients.check_alive("Draining");
}

#[test]
fn a_flood_of_new_keys_is_counted_by_the_address_that_only_a_trusted_proxy_can_name() {
    for (proxy, expected) in [("127.0.0.1", [true, true, false, true]), ("127.0.0.9", [true, true, false, false])] {
        let home = Home::new();
        let node = home.serve(&["--trust-proxy", proxy, "--max-per-address=2"]);
        let join = |player, from| {
            let signature = Player(player).sign(&node.address, "api/me", b"").unwrap();
            let answer =
                send(&node.address, "api/me", &[(Identity::HEADER, &signature), ("X-Forwarded-For", from)], Some(b""));
            answer.inspect_err(|reason| assert_eq!(reason, "too-many")).is_ok()
        };
        assert_eq!([join(1, "192.0.2.1"), join(2, "192.0.2.1"), join(3, "192.0.2.1"), join(4, "192.0.2.2")], expected);
        assert!(join(1, "192.0.2.1"), "those who are in stay in");
    }
}
