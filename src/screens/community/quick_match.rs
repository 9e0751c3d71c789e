//! Waiting for a ranked match, with a bot to play meanwhile, and the rating after it.

use std::time::Duration;

use blockfall_engine::SECOND;
use blockfall_kit::layout::{Env, Form, Gap, Node};
use blockfall_kit::{Event, Response, Role, Text};
use blockfall_net::RoomLink;
use serde_json::Value;

use super::id::Id;
use super::visit::{self, Visit, button, main_button};
use crate::audio::Effect;
use crate::community::{Call, Failure, finished, text as shown};
use crate::ui::{Cx, Entrance, MatchConfig, NewGame, Route, Screen, Ui, hints, page, respond_to};
use crate::view::community_labels::{self, number};
use crate::view::{labels, record_labels, text};

const STOP: &str = "quick-match-stop";
/// The least and the most time between two requests, whatever the server asks for.
const POLL_MILLISECONDS: (u64, u64) = (500, 5000);
/// The server rates a match soon after its end. It is asked this often, a second apart.
const RATING_TRIES: u32 = 5;
const ONE_SECOND: Duration = Duration::from_secs(1);

struct Search {
    since: Duration,
    call: Option<Call>,
    next: Duration,
    /// The server's latest answer.
    answer: Value,
}

pub struct QuickMatchScreen {
    visit: Visit,
    search: Option<Search>,
    failure: Option<Failure>,
    /// The seat in the match that has been found, until it is taken.
    found: Option<Entrance>,
    /// The player's rating as it was before the latest match.
    before: Option<Value>,
    /// How often the rating may still be asked for, and when next.
    rating_tries: (u32, Duration),
    form: Form,
}

impl QuickMatchScreen {
    pub fn new(visit: Visit) -> Self {
        let (search, failure, found, before, rating_tries) = Default::default();
        Self { visit, search, failure, found, before, rating_tries, form: Form::new(Id::Main) }
    }

    fn start(&mut self, now: Duration) {
        self.search = Some(Search { since: now, call: None, next: now, answer: Value::Null });
        (self.failure, self.before) = (None, None);
    }

    fn stop(&mut self) {
        if self.search.take().is_some() {
            self.visit.community.borrow_mut().run(self.visit.server.post("api/queue/leave", Vec::new()), None);
        }
    }

    /// Asks the server when that is due. Returns its answer if that is a match.
    fn poll(&mut self, cx: &mut Cx<'_>) -> Option<Value> {
        let (search, now) = (self.search.as_mut()?, cx.now());
        if search.call.is_none() && search.next <= now {
            search.call = Some(self.visit.server.post("api/queue", Vec::new()));
        }
        let mut delay = POLL_MILLISECONDS.1;
        match finished(&mut search.call) {
            None => delay = 0,
            Some(Ok(answer)) if answer["state"] == "matched" => return Some(answer),
            Some(Ok(answer)) => {
                delay = number(&answer["poll_ms"]).clamp(POLL_MILLISECONDS.0, POLL_MILLISECONDS.1);
                (search.answer, self.failure) = (answer, None);
            }
            Some(Err(failure)) => self.failure = Some(failure),
        }
        if delay > 0 {
            search.next = now + Duration::from_millis(delay);
        }
        if search.call.is_none() {
            cx.wake_at(search.next);
        }
        self.search.take_if(|_| self.failure.as_ref().is_some_and(Failure::is_final));
        None
    }

    /// The seat in a matched room. Whatever the link says, that is on this server.
    fn seat(&self, answer: &Value) -> Option<Entrance> {
        let room = answer["link"].as_str()?.parse::<RoomLink>().ok()?.room;
        let link = RoomLink { server: self.visit.server.address.clone(), room };
        Some(Entrance::Seat(link, answer["token"].as_str()?.parse().ok()?))
    }

    fn bot_level(&self) -> Option<u8> {
        Some(self.search.as_ref()?.answer["bot"]["level"].as_u64()?.clamp(1, 5) as u8)
    }

    fn play_bot(&self, ui: &mut Ui) -> Option<Route> {
        let versus = Some(MatchConfig { opponent: self.bot_level()?, first_to: 2 });
        let (setup, _) = Visit::read(ui, &self.search.as_ref()?.answer)?;
        ui.info("quick-match-goes-on");
        Some(Route::Play(NewGame { versus, is_trial: true, ..NewGame::of(setup) }))
    }

    /// The rating, with what the latest match did to it.
    fn rating<'a>(&self, ui: &Ui, env: &Env<'_>) -> Node<'a> {
        let (strings, own) = (&ui.strings, &self.visit.community.borrow().me["rating"]);
        let Some(rating) = community_labels::rating(own) else {
            return text::note(env, strings.get("quick-match-unrated"));
        };
        let change = self.before.as_ref().filter(|before| before["matches"] != own["matches"]);
        let change =
            change.and_then(community_labels::rating).map(|before| format!("  {:+}", rating.saturating_sub(before)));
        let figure =
            Text::new(format!("{rating}{}", change.unwrap_or_default())).size(28.0).bold().color(env.theme().accent);
        let wins = text::note(env, community_labels::wins(strings, own));
        Node::column([text::caption(env, &strings.get("community-rating")), Node::text(figure), wins])
            .role(Role::Status)
    }
}

impl Screen for QuickMatchScreen {
    fn enter(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        self.start(cx.now());
        None
    }

    fn run(&mut self, cx: &mut Cx<'_>) -> bool {
        let Some(answer) = self.poll(cx) else { return false };
        self.stop();
        self.found = self.seat(&answer);
        self.failure = self.found.is_none().then_some(Failure::NoCommunity);
        self.before = Some(self.visit.community.borrow().me["rating"].clone());
        if self.found.is_some() {
            let (ui, opponent) = (&mut *cx.shared, &answer["opponent"]);
            let rating = community_labels::rating(opponent).unwrap_or(0).to_string();
            let values = [("name", shown(&opponent["name"]).into()), ("rating", rating.into())];
            ui.notices.info(ui.strings.with("quick-match-found", &values));
            Effect::NewBest.play(cx.audio());
            cx.wake_at(cx.now());
        }
        self.found.is_some()
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        let (now, community) = (cx.now(), &mut *self.visit.community.borrow_mut());
        if let Some(entrance) = self.found.take() {
            self.rating_tries = (RATING_TRIES, now);
            return Some(Route::Room(entrance));
        }
        let is_old = self.before.as_ref().is_some_and(|before| before["matches"] == community.me["rating"]["matches"]);
        if let ((tries @ 1.., next), true) = (self.rating_tries, is_old) {
            if next <= now {
                community.refresh();
                self.rating_tries = (tries - 1, now + ONE_SECOND);
            }
            cx.wake_at(self.rating_tries.1);
        }
        // The clock shows whole seconds.
        let since = self.search.as_ref()?.since;
        cx.wake_at(since + Duration::from_secs((now - since).as_secs() + 1));
        None
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        match respond_to(cx, self, event)? {
            Response::Back | Response::Chosen(Id::Named(STOP)) => return Some(Route::Back),
            Response::Chosen(Id::Main) if self.search.is_some() => return self.play_bot(cx.shared),
            Response::Chosen(Id::Main) => self.start(cx.now()),
            _ => {}
        }
        None
    }

    fn leave(&mut self, _: &mut Cx<'_>) {
        self.stop();
    }

    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let strings = &ui.strings;
        let mut parts =
            vec![Node::column([self.rating(ui, env)]).panel(), text::note(env, strings.get("quick-match-about"))];
        parts.extend(self.failure.as_ref().map(|failure| visit::problem(ui, env, failure)));
        match &self.search {
            None => parts.push(main_button(ui, "quick-match-again")),
            Some(search) => {
                let waited = labels::time(env.now().saturating_sub(search.since).as_secs() * SECOND);
                let others = community_labels::count(strings, "quick-match-others", &search.answer["others"]);
                let others = Some(others).filter(|_| search.answer.is_object());
                let state = text::heading(strings.get("quick-match-looking")).role(Role::Status);
                parts.push(Node::column([state, text::note(env, community_labels::joined([Some(waited), others]))]));
                let bot = self.bot_level().map(|level| record_labels::opponent(strings, level));
                let bot = bot.map_or_else(
                    || strings.get("room-connecting"),
                    |bot| strings.with("quick-match-bot", &[("bot", bot.into())]),
                );
                let bot = Node::button(Id::Main, bot).min_height(46.0).primary();
                parts.push(Node::column([bot, button(ui, STOP)]).gap(Gap::Small));
            }
        }
        page::page(ui, env, "quick-match", visit::sheet(parts), hints::menu(env, ui, "hint-ok"))
    }

    fn form(&self) -> &Form {
        &self.form
    }
}
