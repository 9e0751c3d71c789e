//! Every trainer, with how far the player has come in it.

use std::rc::Rc;
use std::task::Poll;

use blockfall_engine::{Setup, SetupError};
use blockfall_kit::layout::{Env, Form, Gap, Node};
use blockfall_kit::{Canvas, Event, Rect, Response, Role};

use super::labels;
use crate::practice::trainers::{Catalog, Discovery, Outline, Progress, Trainer};
use crate::settings::Display;
use crate::ui::exercise::STEPS_PER_FRAME;
use crate::ui::{Cx, Handle, Route, Screen, Ui, hints, page, respond_to};
use crate::view::{Palette, Well, text};

const TILE_WIDTH: f32 = 290.0;
/// The size of an opener's picture, and the fewest rows that it shows.
const PICTURE: (f32, f32) = (90.0, 66.0);
const PICTURE_ROWS: i32 = 7;

#[derive(Clone, Copy, PartialEq, Hash)]
enum Group {
    Found,
    Skills,
    Openers,
    Console,
}

#[derive(Clone, Copy, Hash)]
struct Id(Group, usize);

pub struct TrainerList {
    catalog: Catalog,
    discovery: Option<Discovery>,
    found: Vec<Trainer>,
    /// For the well-known openers, and for those that are found.
    palettes: [Palette; 2],
    progress: Handle<Progress>,
    form: Form,
}

fn draw_outline(canvas: &mut Canvas<'_>, rect: Rect, outline: &Outline, width: u8, palette: &Palette) {
    let spots = || outline.spots.iter().filter(|spot| spot.stage == 0);
    let rows = spots().flat_map(|spot| &spot.cells).fold(PICTURE_ROWS, |rows, cell| rows.max(cell.1 + 1));
    let well = Well::fit(width.into(), rows, 0, rect.inset(-2.0, -3.0), canvas.scale());
    canvas.round_rect(rect, 6.0, canvas.theme().well);
    spots().for_each(|spot| well.draw_cells(canvas, spot.cells.iter().copied(), palette.piece(spot.piece)));
}

impl TrainerList {
    pub fn new(setup: &Setup, display: Display, progress: Progress) -> Result<Self, SetupError> {
        let catalog = Catalog::new(setup)?;
        let setups = [&catalog.openers[0].setup, catalog.drawn.as_ref().unwrap_or(setup)];
        Ok(Self {
            palettes: setups.map(|setup| Palette::new(&setup.rules.look, &setup.pieces, display)),
            discovery: catalog.drawn.as_ref().map(Discovery::new).transpose()?,
            catalog,
            found: Vec::new(),
            progress: Rc::new(progress.into()),
            form: Form::new(Id(Group::Skills, 0)),
        })
    }

    fn trainers(&self, group: Group) -> &[Trainer] {
        match group {
            Group::Found => &self.found,
            Group::Skills => &self.catalog.skills,
            Group::Openers => &self.catalog.openers,
            Group::Console => &self.catalog.console,
        }
    }

    fn tile<'a>(&'a self, ui: &Ui, env: &Env<'_>, id: Id) -> Node<'a> {
        let (strings, trainer) = (&ui.strings, &self.trainers(id.0)[id.1]);
        let standing = self.progress.borrow().get(&trainer.key);
        let wins = (standing.rounds > 0).then(|| format!("{}/{}", standing.wins, standing.rounds));
        let best = labels::best(trainer, standing).map(|best| format!("{} {best}", strings.get("train-best")));
        let marks = Node::row([labels::level(strings, standing.level)]);
        let marks = marks.with(wins.into_iter().chain(best).map(|it| text::note(env, it))).gap(Gap::Small);
        let words = [text::strong(labels::name(strings, trainer)), text::note(env, labels::about(strings, trainer))];
        let words = Node::column(words).with([Node::spacer(), marks.align_center().wrap()]).gap(Gap::Tiny);
        let (palette, width) = (&self.palettes[usize::from(id.0 == Group::Found)], trainer.setup.rules.board.width);
        let picture = trainer.opener().filter(|_| env.size().x >= TILE_WIDTH * env.text_scale()).map(|opener| {
            let draw = move |canvas: &mut Canvas<'_>, rect| draw_outline(canvas, rect, &opener.outline, width, palette);
            Node::picture(draw).size(PICTURE.0, PICTURE.1).rigid()
        });
        let both = Node::row(picture).with([words.flex(0.0).min_width(0.0)]).gap(Gap::Medium);
        Node::tile(id, [both.grow().min_width(0.0)]).pad(Gap::Medium).align_start()
    }

    fn section<'a>(&'a self, ui: &Ui, env: &Env<'_>, group: Group, title: &str, note: Option<String>) -> Node<'a> {
        let columns = ((env.size().x / (TILE_WIDTH * env.text_scale())) as usize).clamp(1, 3);
        let tiles = (0..self.trainers(group).len()).map(|index| self.tile(ui, env, Id(group, index)));
        let note = note.map(|note| text::note(env, note).role(Role::Status));
        let body = Node::column(note).with([Node::grid(columns, Gap::Small, tiles)]).gap(Gap::Small);
        page::section(ui, env, title, body)
    }
}

impl Screen for TrainerList {
    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let (strings, is_drawn) = (&ui.strings, self.catalog.drawn.is_some());
        let note = |is_shown: bool, id| is_shown.then(|| strings.get(id));
        let search = match &self.discovery {
            Some(it) => Some(strings.with("train-finding", &[("percent", ((it.progress() * 100.0) as u32).into())])),
            None => note(self.found.is_empty(), "train-none-found"),
        };
        let borrowed = note(self.catalog.borrows_rules, "train-borrowed");
        let body = Node::column([self.section(ui, env, Group::Skills, "train-skills", borrowed)])
            .with(is_drawn.then(|| self.section(ui, env, Group::Found, "train-found", search)))
            .with([
                self.section(ui, env, Group::Openers, "train-openers", note(is_drawn, "train-tetrominoes")),
                self.section(ui, env, Group::Console, "train-console", None),
            ]);
        let body = Node::scroll("body", body.gap(Gap::Large));
        page::page(ui, env, "practice-trainers", body, hints::menu(env, ui, "hint-ok"))
    }

    fn form(&self) -> &Form {
        &self.form
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        match respond_to(cx, self, event)? {
            Response::Chosen(Id(group, index)) => {
                Some(Route::Exercise(self.trainers(group)[index].clone().into(), self.progress.clone()))
            }
            Response::Back => Some(Route::Back),
            _ => None,
        }
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        let (discovery, setup) = (self.discovery.as_mut()?, self.catalog.drawn.as_ref()?);
        if let Some(Poll::Ready(found)) = (0..STEPS_PER_FRAME).map(|_| discovery.step()).find(Poll::is_ready) {
            self.found = found.into_iter().map(|opener| Trainer::of(opener, setup)).collect();
            self.discovery = None;
        } else {
            cx.wake_at(cx.now());
        }
        None
    }
}
