//! The title screen: the main menu, beside the choices for the next game.

use std::path::PathBuf;

use blockfall_engine::Speed;
use blockfall_formats::words::Language;
use blockfall_kit::layout::{Env, Form, Gap, Node};
use blockfall_kit::{Event, Nav, Response, Role, Text};

use crate::i18n::native_name;
use crate::journey::{Journey, built_in_name};
use crate::library::{BLOCKS, Library};
use crate::records::Records;
use crate::storage::{self, Pending};
use crate::system::{self, System};
use crate::ui::{
    ChoiceId, Cx, GamePicker, Handle, NewGame, Place, Route, Screen, TextEditing, Ui, hints, input, page, respond_to,
    stepped,
};
use crate::view::{best_view, labels, logo, record_labels, text};

const WIDTH: f32 = 860.0;
const MENU_WIDTH: f32 = 210.0;

#[derive(Clone, Copy, PartialEq, Hash)]
enum Id {
    Entry(usize),
    Choice(ChoiceId),
    EditRules,
    EditBlocks,
    Language(Language),
    /// Opens and closes the choices, in a narrow window.
    Change,
    Errors,
}

/// An entry of the main menu: its message id, and where it leads.
type Entry = (&'static str, fn() -> Route);

const CONTINUE: Entry = ("title-continue", || Route::Continue);
const QUIT: Entry = ("title-quit", || Route::Quit);
const ENTRIES: [Entry; 11] = [
    ("title-play", || Route::Play(NewGame::default())),
    ("journey", || Route::Journey),
    ("daily", || Route::Daily),
    ("together", || Route::Together),
    ("community", || Route::Community(None, Place::Home)),
    ("versus", || Route::VersusMenu),
    ("practice", || Route::PracticeMenu),
    ("title-pieces", || Route::Pieces),
    ("records", || Route::Records),
    ("share", || Route::Share),
    ("settings", || Route::Settings),
];

pub struct TitleScreen {
    library: Handle<Library>,
    records: Handle<Records>,
    journey: Handle<Journey>,
    system: System,
    text_editing: TextEditing,
    picker: GamePicker,
    form: Form,
    /// Whether the choices are open, in a narrow window.
    is_changing: bool,
    /// Whether the menu had Continue when another screen opened.
    offered_continue: bool,
    /// The path of `blocks.xml`, once it exists and can be opened.
    editing: Option<Pending<storage::Result<PathBuf>>>,
}

impl TitleScreen {
    pub fn new(
        picker: GamePicker,
        library: Handle<Library>,
        records: Handle<Records>,
        journey: Handle<Journey>,
        system: System,
        text_editing: TextEditing,
    ) -> Self {
        Self {
            library,
            records,
            journey,
            system,
            text_editing,
            picker,
            form: Form::new(Id::Entry(0)),
            is_changing: false,
            offered_continue: false,
            editing: None,
        }
    }

    /// The first entry has the focus, so Enter alone chooses it.
    fn entries(&self) -> Vec<Entry> {
        let resume = self.records.borrow().unfinished().map(|_| CONTINUE);
        resume.into_iter().chain(ENTRIES).chain((!system::IS_BROWSER).then_some(QUIT)).collect()
    }

    /// In a browser, the file of the chosen set, if that is the player's own and not `blocks.xml`.
    fn set_to_save(&self, ui: &Ui) -> Option<PathBuf> {
        let key = Some(&ui.settings.choice.pieces).filter(|key| system::IS_BROWSER && *key != BLOCKS)?;
        self.library.borrow().sets().files().iter().find(|item| item.key == *key)?.path.clone()
    }

    fn header<'a>(&self, ui: &Ui, env: &Env<'_>) -> Node<'a> {
        let button = |language| Node::button(Id::Language(language), native_name(language));
        let current = ui.strings.language();
        let languages = match env.is_wide() {
            true => Language::ALL.iter().map(|&language| button(language).selected(language == current)).collect(),
            false => {
                let next = stepped(Language::ALL, &current, 1);
                vec![Node::button(Id::Language(next), "文A").named(native_name(next))]
            }
        };
        let logo = logo::view(if env.is_wide() && !env.is_short() { 36.0 } else { 28.0 });
        Node::row([logo.grow()]).with(languages).gap(Gap::Small).align_center().wrap()
    }

    /// The first error in the player's files, or else the first warning.
    fn problem<'a>(&self, env: &Env<'_>) -> Option<Node<'a>> {
        let (errors, danger) = (self.picker.errors(), env.theme().danger);
        let first = text::colored(danger, errors.iter().chain(self.picker.warnings()).next()?);
        let more = (errors.len() > 1).then(|| Text::new(format!("+{}", errors.len() - 1)).bold().color(danger));
        Some(Node::card(Id::Errors, [first.flex(0.0).min_width(0.0)]).with(more.map(Node::text)))
    }

    /// What Continue or Play would play.
    fn news<'a>(&self, ui: &Ui, env: &Env<'_>) -> Option<Node<'a>> {
        let (records, library) = (self.records.borrow(), self.library.borrow());
        let text = match records.unfinished().filter(|_| !env.is_wide() || self.form.focus() == Some(Id::Entry(0))) {
            Some(game) => record_labels::unfinished(&ui.strings, game),
            None if ui.settings.choice.pieces == BLOCKS && library.sets().get(BLOCKS).is_some() => {
                ui.strings.with_path("title-playing-blocks", &library.blocks_path())
            }
            None => return None,
        };
        Some(text::colored(env.theme().accent, text).role(Role::Status))
    }

    fn choices<'a>(&'a self, ui: &Ui, env: &Env<'_>) -> Node<'a> {
        let edit = if self.set_to_save(ui).is_some() { "pieces-edit-text" } else { "title-edit-blocks" };
        let best = best_view(env, &ui.strings, self.records.borrow().best(self.picker.table()));
        let edit_rules = Node::button(Id::EditRules, ui.strings.get("title-edit-rules"));
        let foot = Node::row([edit_rules, Node::button(Id::EditBlocks, ui.strings.get(edit)), Node::spacer()]);
        let foot = foot.with(self.other_best(ui).map(|other| text::note(env, other))).with(best);
        Node::column([self.picker.view(ui, env, Id::Choice), foot.gap(Gap::Small).align_center().wrap()])
            .gap(Gap::Small)
    }

    /// The best of the selected race at the other speed, which has a table of its own.
    fn other_best(&self, ui: &Ui) -> Option<String> {
        let (speed, table) = self.picker.other_speed()?;
        let best = record_labels::result(&ui.strings, self.records.borrow().best(table)?);
        let id = if speed == Speed::Steady { "title-best-steady" } else { "title-best-rising" };
        Some(ui.strings.with(id, &[("best", best.into())]))
    }

    /// The selected game in a few lines, which open into the choices, and the buttons that start it.
    fn game_card<'a>(&'a self, ui: &Ui, env: &Env<'_>, starts: impl Iterator<Item = Node<'a>>) -> Node<'a> {
        let best =
            self.records.borrow().best(self.picker.table()).filter(|best| best.ranked_value() > Some(0)).copied();
        let best = best
            .map(|best| ui.strings.with("records-best", &[("best", record_labels::result(&ui.strings, &best).into())]));
        let setup = self.picker.selection().map(|selection| &selection.setup);
        let level = setup.filter(|setup| labels::has_levels(setup));
        let level = level.map(|setup| format!("{} {}", ui.strings.get("figure-level"), setup.level));
        let speed = setup.filter(|setup| setup.speed == Speed::Steady).map(|_| ui.strings.get("records-steady"));
        let note = [level, speed, best.or_else(|| self.other_best(ui))].into_iter().flatten().collect::<Vec<_>>();
        let note = (!note.is_empty()).then(|| text::note(env, note.join(" · ")));
        let summary = Node::column([text::strong(self.picker.summary(ui))]).with(note).flex(120.0).min_width(0.0);
        let picture = self.picker.picture().filter(|_| env.size().x >= 370.0 * env.text_scale());
        let change =
            Node::button(Id::Change, ui.strings.get(if self.is_changing { "title-done" } else { "title-change" }));
        let body = match self.is_changing {
            true => self.choices(ui, env),
            false => Node::column([text::note(env, self.picker.about_rules(ui)), self.picker.strip()]),
        };
        let top = Node::row(picture).with([summary, change.rigid()]).gap(Gap::Small).align_center().wrap();
        Node::column([top, body]).with(starts).gap(Gap::Small).panel()
    }

    /// The stars of the Journey or the streak of the daily challenge, for the entry with this message id.
    fn earned(&self, entry: &str) -> Option<String> {
        let (sign, count) = match entry {
            "journey" => ('★', self.journey.borrow().stars().0),
            "daily" => ('✓', self.journey.borrow().streak(self.system.today())),
            _ => return None,
        };
        (count > 0).then(|| format!("{sign} {count}"))
    }

    /// An entry of the menu in a narrow window, with a line about it or about how far the player has come.
    fn tile<'a>(&self, ui: &Ui, env: &Env<'_>, index: usize, id: Id, entry: &str) -> Node<'a> {
        let (strings, journey, accent) = (&ui.strings, self.journey.borrow(), env.theme().accent);
        let earned = self.earned(entry);
        let (mark, note) = match (entry, earned) {
            ("journey", Some(stars)) => {
                let note = match journey.next_index().map(|index| built_in_name(index, strings.language())) {
                    Some((_, name)) => strings.with("journey-next", &[("name", name.into())]),
                    None => strings.get("journey-complete"),
                };
                (Some(text::colored(accent, stars).rigid()), text::note(env, note))
            }
            ("daily", Some(_)) => {
                let days = journey.streak(self.system.today());
                (None, text::colored(accent, strings.with("daily-streak", &[("count", days.into())])))
            }
            // The daily challenge's name needs the whole width.
            _ => {
                let about = strings.get(&format!("title-about-{}", entry.trim_start_matches("title-")));
                ((entry != "daily").then(|| logo::ornament(index)), text::note(env, about))
            }
        };
        let name = Node::row([text::strong(strings.get(entry)).grow()]).with(mark).align_center().min_height(24.0);
        Node::tile(id, [Node::column([name, note]).gap(Gap::Tiny).grow().min_width(0.0)]).align_start()
    }

    fn choose(&mut self, cx: &mut Cx<'_>, id: Id) -> Option<Route> {
        match id {
            Id::Entry(index) => return self.entries().get(index).map(|(_, route)| route()),
            Id::Choice(_) => return Some(Route::Play(NewGame::default())),
            Id::EditRules => return Some(Route::Games),
            Id::EditBlocks => match self.set_to_save(cx.shared) {
                Some(path) => self.text_editing.start(&cx.shared.settings.choice.pieces, path),
                None => self.editing = Some(self.library.borrow_mut().ensure_blocks()),
            },
            Id::Language(language) => cx.shared.settings.language = Some(language),
            Id::Change => self.is_changing ^= true,
            Id::Errors => return Some(Route::Errors([self.picker.errors(), self.picker.warnings()].concat())),
        }
        None
    }
}

impl Screen for TitleScreen {
    fn cover(&mut self, _: &mut Cx<'_>) {
        self.offered_continue = self.records.borrow().unfinished().is_some();
    }

    fn uncover(&mut self, _: &mut Cx<'_>) -> Option<Route> {
        self.records.borrow_mut().refresh();
        self.journey.borrow_mut().refresh();
        // A game that was just left is offered first.
        if self.records.borrow().unfinished().is_some() != self.offered_continue {
            self.form.set_focus(Id::Entry(0));
        }
        None
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        if input::shortcut(cx, event) == Some('V') {
            return Some(Route::Link(cx.paste().unwrap_or_default()));
        }
        self.picker.update(cx.shared);
        let before = self.form.focus();
        if let Some(Id::Choice(focus)) = before
            && self.picker.navigate(cx, event, &self.form, focus, Id::Choice)
        {
            return None;
        }
        let by_key = Nav::of(event).is_some();
        match respond_to(cx, self, event)? {
            Response::Stepped(Id::Choice(id), step) => self.picker.step(cx.shared, id, step),
            Response::Chosen(Id::Choice(id)) if !by_key => self.picker.pick(cx.shared, id),
            Response::Chosen(id) => return self.choose(cx, id),
            Response::Back => {
                self.is_changing = false;
                self.form.set_focus(Id::Entry(0));
            }
            Response::Focused(Id::Choice(_)) if matches!(before, Some(Id::Entry(_))) && cx.env().is_wide() => {
                self.form.set_focus(Id::Choice(self.picker.selected_card(cx.shared)));
            }
            _ => {}
        }
        None
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        self.picker.update(cx.shared);
        if let Some(Ok(path)) = self.editing.as_ref().and_then(Pending::take) {
            self.text_editing.start(BLOCKS, path);
        }
        self.text_editing.update(cx.shared)
    }

    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let news = self.news(ui, env).filter(|_| self.picker.errors().is_empty());
        let (entries, banner) = (self.entries(), self.problem(env).into_iter().chain(news));
        let named = entries.iter().enumerate().map(|(index, (text, _))| (Id::Entry(index), *text));
        let body = if env.is_wide() {
            let entry = |(index, (id, text)): (usize, (Id, &str))| {
                let earned = self.earned(text).map(|earned| Node::text(Text::new(earned).size(14.0)).rigid());
                let entry =
                    Node::entry(id, ui.strings.get(text)).with(earned.map(|it| Node::row([it]).justify_end().grow()));
                entry.min_height(if index == 0 { 48.0 } else { 38.0 }).when(index == 0, Node::primary)
            };
            let menu = Node::column(named.enumerate().map(entry)).gap(Gap::Tiny).basis(MENU_WIDTH).rigid();
            let panes = Node::row([
                menu,
                self.choices(ui, env).panel().pad_xy(Gap::Large, Gap::Medium).flex(0.0).min_width(0.0).at_start(),
            ])
            .gap(Gap::Large);
            Node::column([
                Node::column(banner).justify_end().min_height(if env.is_short() { 0.0 } else { 20.0 }),
                panes,
            ])
        } else {
            let starts = entries.iter().take_while(|(text, _)| [CONTINUE.0, "title-play"].contains(text)).count();
            let start = |(id, text): (Id, &str)| {
                let label = Node::text(Text::new(ui.strings.get(text)).size(20.0).bold().centered().wrapped());
                Node::button_with(id, [label]).min_height(54.0).when(id == Id::Entry(0), Node::primary)
            };
            let tile = |(index, (id, entry))| self.tile(ui, env, index, id, entry);
            let columns = (env.size().x / 155.0 / env.text_scale()).clamp(1.0, 3.0) as usize;
            let tiles = Node::grid(columns, Gap::Small, named.clone().skip(starts).enumerate().map(tile));
            Node::column(banner).with([self.game_card(ui, env, named.take(starts).map(start)), tiles])
        };
        let enter = match self.form.focus() {
            Some(Id::Entry(0)) => entries[0].0,
            Some(Id::Choice(_)) => "title-play",
            _ => "hint-ok",
        };
        let all = Node::column([self.header(ui, env), body.gap(Gap::Small)]).gap(Gap::Small).max_width(WIDTH);
        let all = Node::column([all]).when(env.is_wide(), Node::justify_center);
        let hints = hints::with_music(env, ui, [hints::arrows(env, ui), hints::enter(env, ui, enter)]);
        page::screen(env, [Node::scroll("title", all)], hints)
    }

    fn form(&self) -> &Form {
        &self.form
    }
}
