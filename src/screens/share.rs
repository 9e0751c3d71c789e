//! The Share screen: a link to send, or one that was received.

use blockfall_engine::{PieceSet, Setup};
use blockfall_formats::link::Names;
use blockfall_formats::words::printable;
use blockfall_formats::{Fault, link, pieces, rules};
use blockfall_kit::layout::{Env, Form, Gap, Node};
use blockfall_kit::{Event, Response, Role, Text};

use crate::editor::{Editable, GameDocument};
use crate::library::{Library, Selection, file_stem};
use crate::system::{self, System, link_address};
use crate::ui::{Cx, Gallery, Handle, NewGame, Place, Route, Screen, Ui, clipboard, hints, input, page, respond_to};
use crate::view::{labels, start_picture, text};

const SIDE_WIDTH: f32 = 250.0;
/// Seeds are kept short enough to read out.
const SEEDS: u64 = 1_000_000_000;

#[derive(Clone, Copy, PartialEq, Hash)]
enum Id {
    Send,
    Copy,
    Play,
    Reseed,
    Publish,
    Paste,
    Keep,
    KeepGame,
    Piece(usize),
}

pub struct ShareScreen {
    library: Handle<Library>,
    system: System,
    setup: Setup,
    names: Names,
    is_received: bool,
    code: Result<String, Fault>,
    gallery: Gallery,

    form: Form,
}

impl ShareScreen {
    /// Offers a link to `setup`, which is of the selected rules and pieces.
    pub fn of_selection(ui: &Ui, library: Handle<Library>, system: System, setup: Setup) -> Self {
        let names = Selection::new(&library.borrow(), &ui.settings, &ui.strings).names();
        Self::offering(ui, library, system, setup, names)
    }

    pub fn offering(ui: &Ui, library: Handle<Library>, system: System, mut setup: Setup, names: Names) -> Self {
        setup.seed %= SEEDS;
        Self { is_received: false, ..Self::received(ui, library, system, setup, names) }
    }

    /// Shows a game that has come from someone else.
    pub fn received(ui: &Ui, library: Handle<Library>, system: System, setup: Setup, names: Names) -> Self {
        Self {
            library,
            system,
            code: link::write_named(&setup, &names),
            gallery: Gallery::new(ui, setup.pieces.clone(), &setup.rules),

            form: Form::default(),
            setup,
            names,
            is_received: true,
        }
    }

    /// The buttons with their message ids, the most used first.
    fn buttons(&self) -> Vec<(Id, &'static str)> {
        let (copy, play, paste) = ((Id::Copy, "share-copy"), (Id::Play, "title-play"), (Id::Paste, "share-paste"));
        let send = system::can_share().then_some((Id::Send, "share-send"));
        match self.is_received {
            true => {
                // Only a whole game can keep a starting board.
                let parts = self.setup.board.is_none().then_some((Id::Keep, "share-keep"));
                let game =
                    (self.setup.board.is_some() || !self.names.rules.is_empty()).then_some((Id::KeepGame, "game-keep"));
                [play].into_iter().chain(game).chain(parts).chain(send).chain([copy, paste]).collect()
            }
            false => send
                .into_iter()
                .chain([copy, play, (Id::Reseed, "share-reseed"), paste, (Id::Publish, "publish")])
                .collect(),
        }
    }

    fn choose(&mut self, cx: &mut Cx<'_>, id: Id) -> Option<Route> {
        match id {
            Id::Send => self.pass_on(cx, clipboard::share),
            Id::Copy => self.pass_on(cx, clipboard::copy),
            Id::Play => {
                return Some(Route::Play(NewGame { seed: Some(self.setup.seed), ..NewGame::of(self.setup.clone()) }));
            }
            Id::Reseed => {
                self.setup.seed = (self.system.new_seed)() % SEEDS;
                self.code = link::write_named(&self.setup, &self.names);
            }
            Id::Publish => {
                return Some(Route::Community(None, Place::Publish(self.setup.clone().into(), self.names.clone())));
            }
            Id::Paste => return Some(Route::Replace(Route::Link(cx.paste().unwrap_or_default()).into())),
            Id::Keep => self.keep(cx.shared),
            Id::KeepGame => self.keep_game(cx.shared),
            Id::Piece(_) => {}
        }
        None
    }

    /// Gives the link to the share sheet or the clipboard.
    fn pass_on(&self, cx: &mut Cx<'_>, give: fn(&mut Cx<'_>, &str, String)) {
        let code = match &self.code {
            Ok(code) => code,
            Err(fault) => return cx.shared.warn_of("share-too-big", fault),
        };
        let id = if system::site().is_some() { "share-copied" } else { "share-copied-code" };
        give(cx, &link_address(code), cx.shared.strings.get(id));
    }

    /// A link that was received stays in the page's address until the player leaves, so that a reload shows it again.
    fn show_link(&self) {
        system::show_link(self.code.as_deref().ok().filter(|_| self.is_received));
    }

    /// Selects the link's rules and pieces, importing them as files unless they are built in.
    fn keep(&self, ui: &mut Ui) {
        let mut is_importing = false;
        let mut import = |name: &str, extension: &str, text: String| {
            let name = if name.trim().is_empty() { ui.strings.get("share-kept-name") } else { name.trim().to_owned() };
            self.library
                .borrow_mut()
                .import(format!("{}.{extension}", file_stem(&name)).into(), Some(text.into_bytes()));
            is_importing = true;
        };
        match rules::built_in_name(&self.setup.rules) {
            Some(name) => name.clone_into(&mut ui.settings.choice.rules),
            None => import(
                &self.names.rules,
                "toml",
                GameDocument::of_rules(&self.setup.rules).file_text().unwrap_or_default(),
            ),
        }
        match built_in_name(&self.setup.pieces) {
            Some(name) => name.clone_into(&mut ui.settings.choice.pieces),
            None => import(&self.names.pieces, "xml", pieces::write(&self.setup.pieces)),
        }
        // An import is announced once it is stored.
        if !is_importing {
            ui.info("share-chosen");
        }
    }

    /// Imports the link's rules, pieces, goal and board as one file, which is then selected.
    fn keep_game(&self, ui: &Ui) {
        let name = Some(self.names.rules.trim()).filter(|name| !name.is_empty());
        let name = name.map_or_else(|| ui.strings.get("share-kept-name"), str::to_owned);
        let text = GameDocument::of_setup(&self.setup, &self.names.pieces).file_text().unwrap_or_default();
        self.library.borrow_mut().import(format!("{}.toml", file_stem(&name)).into(), Some(text.into_bytes()));
    }

    fn facts<'a>(&self, ui: &Ui, env: &Env<'_>) -> [Node<'a>; 4] {
        let (strings, setup) = (&ui.strings, &self.setup);
        let name = Some(labels::short(&printable(&self.names.rules))).filter(|name| !name.trim().is_empty());
        let facts = [
            ("title-rules", name.unwrap_or_else(|| labels::rules_kind(strings, &setup.rules))),
            ("title-mode", labels::mode_and_speed(strings, setup)),
            ("title-level", setup.level.to_string()),
            ("share-seed", setup.seed.to_string()),
        ];
        let size = if env.is_wide() && !env.is_short() { 20.0 } else { 16.0 };
        facts.map(|(id, value)| {
            let value = Node::text(Text::new(value).size(size).bold().wrapped());
            Node::column([text::caption(env, &strings.get(id)), value]).role(Role::Text)
        })
    }

    /// The pieces, and the link.
    fn panel<'a>(&'a self, ui: &'a Ui, env: &Env<'_>) -> Node<'a> {
        let (theme, strings, pieces) = (env.theme(), &ui.strings, self.setup.pieces.pieces());
        let values = [("name", printable(&self.names.pieces).as_ref().into()), ("count", pieces.len().into())];
        let title = strings.with(if self.names.pieces.is_empty() { "pieces-count" } else { "title-set" }, &values);
        let title = Node::text(Text::new(title).size(22.0).bold().may_be_cut()).role(Role::Heading);
        let pointed = if let Some(Id::Piece(index)) = self.form.focus() { pieces.get(index..=index) } else { None };
        let names: Vec<_> = pointed.unwrap_or(pieces).iter().take(40).map(|piece| printable(&piece.name)).collect();
        let code = match &self.code {
            Ok(code) => text::line(theme.text, link_address(code)).decoration(),
            Err(fault) => text::colored(theme.danger, fault.text(strings.language())).role(Role::Status),
        };
        let code = Node::column([code]).pad(Gap::Medium);
        let board = self.setup.board.is_some().then(|| start_picture(&self.setup, self.gallery.palette()).flex(0.0));
        let gallery = self.gallery.view(ui, env, "", Id::Piece).flex(0.0).weight(2.0);
        let parts = [
            Node::column([title, text::line(theme.dim, names.join(" · ")).decoration()]),
            Node::row(board).with([gallery]).gap(Gap::Small).grow(),
            text::note(env, strings.get("share-about")),
            code.paint(move |canvas, rect| canvas.round_rect(rect, 9.0, theme.well)),
        ];
        Node::column(parts).gap(Gap::Small).panel()
    }
}

fn built_in_name(set: &PieceSet) -> Option<&'static str> {
    pieces::built_in_name(set).filter(|name| pieces::built_in(name).as_ref() == Some(set))
}

impl Screen for ShareScreen {
    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'_>) -> Node<'a> {
        let button = |(index, (id, text)): (usize, (Id, &str))| {
            Node::button(id, ui.strings.get(text)).min_height(46.0).when(index == 0, Node::primary)
        };
        let mut buttons = self.buttons().into_iter().enumerate().map(button);
        let (facts, panel) = (self.facts(ui, env), self.panel(ui, env));
        let body = if env.is_wide() {
            let facts = Node::column(facts).gap(Gap::Medium).pad_xy(Gap::Tiny, Gap::Medium);
            let side = Node::scroll("side", Node::column(buttons).with([facts]).gap(Gap::Small));
            Node::row([side.width(SIDE_WIDTH), Node::scroll("panel", panel)]).gap(Gap::Large)
        } else {
            // The first two buttons stay under the thumb.
            let first = page::buttons(buttons.by_ref().take(2));
            let facts = Node::row(facts.map(Node::grow)).gap(Gap::Medium).pad(Gap::Tiny).wrap();
            let rest = Node::column([panel.grow(), facts, page::buttons(buttons)]).gap(Gap::Small);
            Node::column([Node::scroll("panel", rest), first]).gap(Gap::Small)
        };
        let title = if self.is_received { "share-received" } else { "share" };
        page::page(ui, env, title, body.grow(), hints::menu(env, ui, "hint-ok"))
    }

    fn form(&self) -> &Form {
        &self.form
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        let chosen = match input::shortcut(cx, event) {
            Some('C') => Id::Copy,
            Some('V') => Id::Paste,
            _ => match respond_to(cx, self, event)? {
                Response::Chosen(id) => id,
                Response::Back => return Some(Route::Back),
                _ => return None,
            },
        };
        self.choose(cx, chosen)
    }

    fn enter(&mut self, _: &mut Cx<'_>) -> Option<Route> {
        self.form.set_focus(self.buttons()[0].0);
        self.show_link();
        None
    }

    fn uncover(&mut self, _: &mut Cx<'_>) -> Option<Route> {
        self.show_link();
        None
    }

    fn leave(&mut self, cx: &mut Cx<'_>) {
        if !cx.is_closing() {
            system::show_link(None);
        }
    }
}
