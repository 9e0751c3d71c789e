//! A community on loopback that goes by `club.example`, and windows whose requests are answered at once.

use std::cell::{Cell, RefCell};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use blockfall::app::Platform;
use blockfall::network::{Fetch, Network, RealNetwork};
use blockfall::storage::Memory;
use blockfall::ui::Route;
use blockfall_community::db::{Database, DatabaseUrl};
use blockfall_community::{Community, Upkeep};
use blockfall_formats::words::Language;
use blockfall_host::{Config, Server};
use blockfall_kit::{Event, Key};
use blockfall_net::{Identity, ServerAddress, Transport, TransportError};
use serde_json::Value;

use crate::player::*;

pub const CLUB: &str = "https://club.example/";
/// Each piece fills a row.
const BARS: &str = "<tetris-blocks><blocks><block><name>Bar</name><rotations><rotation><definition>1111111111\
    </definition></rotation></rotations></block></blocks></tetris-blocks>";

pub struct Club {
    server: Server,
    pub upkeep: Upkeep,
    _folder: tempfile::TempDir,
}

pub struct Line {
    local: ServerAddress,
    pub is_cut: Cell<bool>,
    /// While set, the server gets each request, but the answers to signed ones are lost.
    pub loses_answers: Cell<bool>,
    pub requests: Cell<usize>,
    /// Replaces every answer but the challenge.
    pub answer: RefCell<Option<Value>>,
}

impl Network for Line {
    fn connect(&self, _: &ServerAddress) -> Box<dyn Transport> {
        RealNetwork::new(|| {}).connect(&self.local)
    }

    fn fetch(&self, server: &ServerAddress, target: &str, post: Option<(String, Vec<u8>)>) -> Fetch {
        self.requests.set(self.requests.get() + 1);
        let header = post.as_ref().map(|(signature, _)| (Identity::HEADER, signature.as_str()));
        let answer = match server.to_string().as_str() {
            _ if self.is_cut.get() => Err(TransportError::TimedOut),
            _ if target != "api" && self.answer.borrow().is_some() => {
                Ok((200, serde_json::to_vec(&self.answer).unwrap()))
            }
            CLUB => blockfall_host::fetch(&self.local, target, header.as_slice(), post.as_ref().map(|it| &it.1[..])),
            _ => Ok((200, "<html>Welcome to our hotel".into())),
        };
        let answer = if self.loses_answers.get() && post.is_some() { Err(TransportError::Lost) } else { answer };
        Box::new(move || Some(answer.clone()))
    }
}

impl Club {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::open(DatabaseUrl::sqlite(folder.path().join("community.sqlite"))).unwrap();
        let community = Community::new(database, CLUB.parse().ok(), 100).unwrap();
        let mut config = Config::new("127.0.0.1:0".parse().unwrap());
        config.service = Some(community.serve().unwrap());
        let server = Server::start(config).unwrap();
        Self { upkeep: Upkeep::new(&community, server.rooms().clone()), server, _folder: folder }
    }

    pub fn bytes(&self, target: &str) -> Vec<u8> {
        blockfall_host::fetch(&self.server.local_address(), target.trim_start_matches(CLUB), &[], None).unwrap().1
    }

    pub fn get(&self, target: &str) -> Value {
        serde_json::from_slice(&self.bytes(target)).unwrap()
    }

    /// Enters a replay for a player who has no window.
    pub fn submit(&self, player: u64, replay: &[u8]) {
        let (identity, target) = (Identity::from_random(u128::from(player) << 64), "api/entries");
        let signature =
            identity.sign(&CLUB.parse().unwrap(), self.get("api")["challenge"].as_str().unwrap(), target, replay);
        let headers = [(Identity::HEADER, signature.as_str())];
        assert_eq!(blockfall_host::fetch(&self.server.local_address(), target, &headers, Some(replay)).unwrap().0, 200);
    }

    /// Someone at the title, with a sprint of three bars selected. `more` is added to their settings.
    pub fn stranger(&self, language: Language, more: &str) -> Visitor {
        let settings =
            format!("[game]\nrules = 'modern'\npieces = 'pieces/Bars.xml'\nmode = 'sprint'\ngoal = 3\n{more}");
        self.open(disk(&[(SETTINGS, &settings), ("/home/pieces/Bars.xml", BARS)]), language, None)
    }

    pub fn open(&self, disk: Memory, language: Language, first: Option<Route>) -> Visitor {
        self.start(disk, language, first, RefCell::default())
    }

    /// Someone who gets this `answer` to everything.
    pub fn open_with(&self, disk: Memory, first: Route, answer: Value) -> Visitor {
        self.start(disk, Language::English, Some(first), Some(answer).into())
    }

    fn start(&self, disk: Memory, language: Language, first: Option<Route>, answer: RefCell<Option<Value>>) -> Visitor {
        let (is_cut, loses_answers, requests) = Default::default();
        let line = Rc::new(Line { local: self.server.local_address(), is_cut, loses_answers, requests, answer });
        let window = open_on(Platform { network: line.clone(), ..Platform::in_memory(disk.clone(), language) }, first);
        let mut visitor = Visitor { window, line, disk };
        visitor.settle();
        visitor
    }

    /// Someone at the title who has joined.
    pub fn member(&self, language: Language, name: &str) -> Visitor {
        let mut member = self.stranger(language, &format!("[together]\nname = '{name}'\nserver = '{CLUB}'"));
        member.choose("community");
        member.choose("community-join");
        member.back();
        member
    }
}

pub struct Visitor {
    window: Window,
    pub line: Rc<Line>,
    pub disk: Memory,
}

impl Deref for Visitor {
    type Target = Window;

    fn deref(&self) -> &Window {
        &self.window
    }
}

impl DerefMut for Visitor {
    fn deref_mut(&mut self) -> &mut Window {
        &mut self.window
    }
}

impl Visitor {
    /// A real answer wakes the loop.
    pub fn settle(&mut self) {
        (0..3).for_each(|_| self.change(|_| {}));
    }

    /// Clicks on the message with this id.
    #[track_caller]
    pub fn choose(&mut self, id: &str) {
        self.click_message(id);
        self.settle();
    }

    #[track_caller]
    pub fn open(&mut self, text: &str) {
        self.click_on(text);
        self.settle();
    }

    pub fn back(&mut self) {
        self.tap(Key::Escape);
        self.settle();
    }

    #[track_caller]
    pub fn sees(&self, id: &str) {
        self.expect(&self.shared().strings.get(id));
    }

    /// Replaces the text of the prompt that is open.
    pub fn enter(&mut self, text: &str) {
        self.press(Key::ControlLeft);
        self.tap(Key::A);
        self.release(Key::ControlLeft);
        self.send(Event::Typed(text.into()));
        self.tap(Key::Enter);
        self.settle();
    }

    /// Plays the sprint that has just been opened, in three times `gap` milliseconds, up to its result.
    pub fn sprint(&mut self, gap: u64) {
        self.advance(ms(1500));
        for _ in 0..3 {
            self.advance(ms(gap));
            self.tap(Key::Space);
        }
        self.advance(ms(3000));
        self.settle();
    }

    /// From the title to a sprint's result.
    pub fn play(&mut self, gap: u64) {
        self.choose("title-play");
        self.sprint(gap);
    }
}
