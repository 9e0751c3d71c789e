//! A published game: its pieces and its author's words, to play, to pass on or to remix.

use blockfall_kit::layout::{Env, Form, Gap, Node};
use blockfall_kit::{Event, Response, Role, Text};

use super::feed::Feed;
use super::id::Id;
use super::visit::{self, Visit, button, main_button};
use crate::community::{Call, finished, text as shown};
use crate::editor::{Editable, GameDocument};
use crate::library::{Library, file_stem};
use crate::system;
use crate::ui::{Cx, Gallery, Handle, Place, Reply, Route, Screen, Ui, clipboard, hints, page, respond_to};
use crate::view::community_labels::{self, id_in};
use crate::view::{start_picture, text};

const TABLE: &str = "community-table";
const REMIX: &str = "community-remix";
const SEND: &str = "share-send";
const COPY: &str = "share-copy";
const AUTHOR: &str = "community-author";
const ORIGINAL: &str = "community-original";
const REPORT: &str = "community-report";
const WITHDRAW: &str = "community-withdraw";
const SIDE_WIDTH: f32 = 250.0;

pub struct GameScreen {
    visit: Visit,
    library: Handle<Library>,
    id: String,
    /// Whether it starts as soon as it has arrived.
    starts: bool,
    feed: Feed,
    gallery: Option<Gallery>,
    answer: Reply<&'static str>,
    withdrawing: Option<Call>,
    form: Form,
}

impl GameScreen {
    pub fn new(visit: Visit, library: Handle<Library>, id: String, starts: bool) -> Self {
        let (feed, gallery, answer, withdrawing) = Default::default();
        Self { visit, library, id, starts, feed, gallery, answer, withdrawing, form: Form::new(Id::Main) }
    }

    /// Copies the game to the player's own, where the list of games shows it ready to edit.
    fn remix(&self, ui: &mut Ui) -> Option<Route> {
        let game = &self.feed.head.data;
        let (setup, names) = Visit::read(ui, game)?;
        let file = GameDocument::of_setup(&setup, &names.pieces).file_text()?;
        let name = format!("{}.toml", file_stem(&shown(&game["title"])));
        self.library.borrow_mut().import(name.into(), Some(file.into_bytes()));
        self.visit.server.note_remix(game);
        Some(Route::Games)
    }

    fn choose(&mut self, cx: &mut Cx<'_>, id: Id) -> Option<Route> {
        let game = &self.feed.head.data;
        Some(match id {
            Id::Main => return self.visit.play(cx.shared, game),
            Id::Named(TABLE) => self.visit.go(Place::Table(id_in(&game["table"]))),
            Id::Named(AUTHOR) => self.visit.go(Place::Player(id_in(&game["player"]))),
            Id::Named(ORIGINAL) => self.visit.go(Place::Game(id_in(&game["remix_of"]["url"]))),
            Id::Named(REMIX) => return self.remix(cx.shared),
            Id::Named(REPORT) => self.visit.ask_to_report(cx.shared, "game", &game["id"]),
            Id::Named(WITHDRAW) => visit::confirm(cx.shared, WITHDRAW, &self.answer),
            Id::Named(SEND | COPY) => {
                let copied = cx.shared.strings.get("share-copied");
                clipboard::share(cx, &format!("{}games/{}", self.visit.server.address, self.id), copied);
                return None;
            }
            _ => {
                self.feed.choose(&self.visit.server, &self.form, id);
                return None;
            }
        })
    }

    fn panel<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let (strings, game) = (&ui.strings, &self.feed.head.data);
        let title = Node::text(Text::new(shown(&game["title"])).size(22.0).bold().may_be_cut()).role(Role::Heading);
        let author =
            text::line(env.theme().dim, strings.with("community-by", &[("name", shown(&game["author"]).into())]));
        let original = game["remix_of"].is_object().then(|| {
            let part = |name| (name, shown(&game["remix_of"][name]).into());
            text::colored(env.theme().accent, strings.with("community-remix-of", &[part("title"), part("author")]))
        });
        let facts = text::note(env, community_labels::game_facts(strings, game));
        let description = Some(shown(&game["description"])).filter(|it| !it.is_empty()).map(text::body);
        let board = self.feed.head.game(ui).filter(|(setup, _)| setup.board.is_some());
        let board = board.map(|(setup, palette)| start_picture(setup, palette).flex(0.0));
        let pieces = self.gallery.as_ref().map(|it| it.view(ui, env, "", Id::Piece).flex(0.0).weight(2.0));
        let words = Node::column([title, author]).with(original).with([facts]);
        let pictures = Node::row(board).with(pieces).gap(Gap::Small).grow();
        Node::column([words]).with(description).with([pictures]).gap(Gap::Small).panel()
    }
}

impl Screen for GameScreen {
    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        match respond_to(cx, self, event)? {
            Response::Back => Some(Route::Back),
            Response::Chosen(id) => self.choose(cx, id),
            _ => None,
        }
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        let ui = &mut *cx.shared;
        if self.feed.update(&self.visit.server, format!("games/{}", self.id)) && self.gallery.is_none() {
            let (setup, _) = self.feed.head.game(ui)?;
            self.gallery = Some(Gallery::new(ui, setup.pieces.clone(), &setup.rules));
            self.form.set_focus(Id::Main);
            return self.starts.then(|| self.visit.play(ui, &self.feed.head.data))?;
        }
        finished(&mut self.withdrawing)?.inspect_err(|failure| visit::refuse(ui, failure)).ok()?;
        ui.info("community-withdrawn");
        Some(Route::Back)
    }

    fn uncover(&mut self, _: &mut Cx<'_>) -> Option<Route> {
        self.visit.send_report();
        match self.answer.take() {
            Some(WITHDRAW) => {
                self.withdrawing = Some(self.visit.server.post(&format!("api/games/{}/delete", self.id), Vec::new()))
            }
            _ => self.feed.refresh(&self.visit.server),
        }
        None
    }

    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let (game, hints) = (&self.feed.head.data, hints::menu(env, ui, "hint-ok"));
        if let Some(status) = self.feed.status(ui, env).filter(|_| game.is_null()) {
            return page::page(ui, env, "community-games", visit::sheet(vec![status]), hints);
        }
        let others = [
            Some(REMIX),
            Some(if system::can_share() { SEND } else { COPY }),
            Some(AUTHOR),
            game["remix_of"].is_object().then_some(ORIGINAL),
            Some(if self.visit.is_own(ui, &game["player"]) { WITHDRAW } else { REPORT }),
        ];
        let (first, panel) = ([main_button(ui, "title-play"), button(ui, TABLE)], self.panel(ui, env));
        let others = others.into_iter().flatten().map(|id| button(ui, id));
        let body = if env.is_wide() {
            let side = Node::scroll("side", Node::column(first).with(others).gap(Gap::Small));
            Node::row([side.width(SIDE_WIDTH), Node::scroll("panel", panel)]).gap(Gap::Large)
        } else {
            let rest = Node::column([panel.grow(), page::buttons(others)]).gap(Gap::Small);
            Node::column([Node::scroll("panel", rest), page::buttons(first)]).gap(Gap::Small)
        };
        page::page(ui, env, "community-games", body.grow(), hints)
    }

    fn form(&self) -> &Form {
        &self.form
    }
}
