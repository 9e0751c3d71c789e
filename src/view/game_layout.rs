//! Arranges a game in the space that there is: its well, hold, next queue and figures.

use blockfall_engine::Game;
use blockfall_kit::layout::{Env, Gap, Node};
use blockfall_kit::{Align, Canvas, Color, Point, Rect, Text};

use super::figure::{self, Figure};
use super::piece_box::piece_box;
use super::warnings::METER_ROOM;
use super::{GameView, Well, labels, race, text};
use crate::i18n::Strings;
use crate::records::{Ranking, Split};
use crate::settings::Figures;

/// The least and the greatest width of a column on each side of the well.
const SIDE: (f32, f32) = (84.0, 160.0);
/// The same for the one column of the compact arrangement.
const STRIP: (f32, f32) = (58.0, 110.0);
/// Columns on both sides are worth a well that is smaller by up to this share.
const SIDES_ARE_WORTH: f32 = 0.1;
/// Callouts need this width. Beside the well they also need a column this high.
const CALLOUTS: Point = Point::new(160.0, 470.0);
/// The least and the greatest width of the column for a race, outside the right one.
const MARGIN: (f32, f32) = (70.0, 140.0);
/// How many figures go with the headline.
const MAIN_FIGURES: usize = 2;

type WellPainter<'a> = Box<dyn Fn(&mut Canvas<'_>, &Well) + 'a>;

/// A game as a node. Set the fields that a screen needs, and call [`GameLayout::node`].
///
/// With room, the well has a column on each side. Without, it has a header and one narrow column.
pub struct GameLayout<'a> {
    pub view: &'a GameView,
    pub strings: &'a Strings,
    pub game: &'a Game,
    /// No piece shows, as in a pause.
    pub is_hidden: bool,
    /// How many of the coming pieces show.
    pub queue: usize,
    /// Shows the garbage meter.
    pub has_meter: bool,
    /// Names the rules and the mode where there is no hold box.
    pub has_rules_name: bool,
    /// The large figure.
    pub headline: Option<Figure>,
    /// A line below it, such as the best result.
    pub note: Option<(String, Color)>,
    /// The most important first. Those that do not fit are left out.
    pub figures: Vec<Figure>,
    /// The times of a race or of sections, oldest first. The latest show, where there is room.
    pub splits: Vec<Split>,
    /// A game to race, which shows small.
    pub rival: Option<race::Rival<'a>>,
    /// Goes at the top right, such as a pause button.
    pub corner: Option<Node<'a>>,
    /// Goes in the left column, if that is large.
    pub advice: Option<Node<'a>>,
    /// Goes in the one column of the compact arrangement, such as an opponent's board. It gets the height that is left.
    pub aside: Option<Node<'a>>,
    /// Draws the well and its pieces, in place of the view.
    pub own_well: Option<WellPainter<'a>>,
    /// Draws on top of the well and its pieces.
    pub over_well: Option<WellPainter<'a>>,
    /// Lies over the well, with its width and the height of the game.
    pub overlay: Option<Node<'a>>,
}

impl<'a> GameLayout<'a> {
    /// The well, hold and next queue, with no figures.
    pub fn new(view: &'a GameView, strings: &'a Strings, game: &'a Game) -> Self {
        view.palette.follow(game);
        Self {
            view,
            strings,
            game,
            is_hidden: false,
            queue: game.previews().len(),
            has_meter: false,
            has_rules_name: true,
            headline: None,
            note: None,
            figures: Vec::new(),
            splits: Vec::new(),
            rival: None,
            corner: None,
            advice: None,
            aside: None,
            own_well: None,
            over_well: None,
            overlay: None,
        }
    }

    /// Adds the figures of a solo game.
    #[must_use]
    pub fn with_figures(self, env: &Env<'_>) -> Self {
        self.with_amount(env, Figures::All)
    }

    /// Adds so many of the figures of a solo game.
    #[must_use]
    pub fn with_amount(self, env: &Env<'_>, amount: Figures) -> Self {
        let (headline, figures) = figure::solo(env, self.strings, self.game, amount);
        Self { headline: Some(headline), figures, splits: Split::sections(self.game), ..self }
    }

    /// It takes the space that is left.
    pub fn node(self, env: &Env<'a>) -> Node<'a> {
        let env = *env;
        Node::sized(move |size| {
            let (gap, meter) = (env.gap(Gap::Small), if self.has_meter { METER_ROOM } else { 0.0 });
            let corner = if self.corner.is_some() { env.target() + gap } else { 0.0 };
            let fit = |width: f32, height: f32| {
                Well::of_game(self.game, Rect::new(0.0, 0.0, width - meter, height), env.scale())
            };
            let least_side = SIDE.0 * env.text_scale() + env.gap(self.side_gap());
            let between = fit(size.x - 2.0 * (least_side + corner), size.y);
            let has_header = self.headline.is_some() || self.corner.is_some() || !self.figures.is_empty();
            let header = if has_header { 1.4 * (env.text_size(24.0) + env.text_size(14.0)) } else { 0.0 };
            let compact = fit(size.x - STRIP.0 * env.text_scale() - gap, size.y - header);
            if self.aside.is_none() && between.cell >= compact.cell * (1.0 - SIDES_ARE_WORTH) {
                let side = (size.x - between.frame().w - meter) / 2.0 - corner - env.gap(self.side_gap());
                self.with_sides(&env, size, between, side.min(SIDE.1 * env.text_scale()).floor())
            } else {
                let strip = size.x - compact.frame().w - meter - gap;
                self.compact(&env, compact, strip.min(STRIP.1).floor())
            }
        })
    }

    /// The well alone, as large as fits in the space that it is given.
    pub fn well_only(mut self) -> Node<'a> {
        self.well(true).flex(0.0)
    }

    /// The well alone, with every callout in it.
    pub(super) fn well_with_words(mut self) -> Node<'a> {
        self.well(true).flex(0.0)
    }

    /// Between the well and a column beside it. Two games share the width of a match, so there it is small.
    fn side_gap(&self) -> Gap {
        if self.has_meter { Gap::Small } else { Gap::Large }
    }

    fn with_sides(mut self, env: &Env<'a>, size: Point, well: Well, side: f32) -> Node<'a> {
        let mut race = self.race(env);
        // The columns keep a minimum height beside a short well.
        let frame = well.frame();
        let height = if env.is_short() { size.y } else { frame.h.max(size.y * 0.85) };
        let top = (frame.center().y - height / 2.0).clamp(0.0, size.y - height);
        let is_roomy = side >= CALLOUTS.x && height >= CALLOUTS.y * env.text_scale();
        let figure_size = if is_roomy { 26.0 } else { 19.0 };
        // A narrow column may break a caption in two.
        let caption_lines = if side >= 130.0 * env.text_scale() { 1.0 } else { 2.0 };
        let figure_height =
            1.4 * (caption_lines * env.text_size(13.5) + env.text_size(figure_size)) + env.gap(Gap::Small);
        let figure = |figure: &Figure, align| figure.node(env, figure_size, side, align);

        let fitting = ((height * 0.55 / figure_height) as usize).saturating_sub(usize::from(self.headline.is_some()));
        // In a low window the next queue needs the room.
        let fitting = if env.is_short() && self.queue > 1 { 0 } else { fitting };
        let (main, rest) = self.figures.split_at(self.figures.len().min(MAIN_FIGURES).min(fitting));
        let headline =
            self.headline.as_ref().map(|it| it.node(env, if is_roomy { 36.0 } else { 24.0 }, side, Align::Left));
        let note = self.note.as_ref().filter(|_| height > CALLOUTS.y * 0.6 * env.text_scale());
        let below_next = (main.len() as f32 + f32::from(headline.is_some()) * 1.25 + f32::from(note.is_some()) * 0.6)
            * figure_height;
        let headline = headline.map(|it| it.with(note.map(|(note, color)| text::colored(*color, note))));
        let right = self.next(env, side, height - below_next - env.gap(Gap::Small)).into_iter().chain([Node::spacer()]);
        let right = right.chain(headline).chain(main.iter().map(|it| figure(it, Align::Left))).collect::<Vec<_>>();

        let hold_height = (height * 0.3).min(190.0);
        let top_left = self
            .hold(env, side, hold_height)
            .or_else(|| (is_roomy && self.has_rules_name).then(|| self.rules_name(env)));
        let taken = if top_left.is_some() { hold_height.min(130.0 * env.text_scale()) } else { 0.0 };
        let fitting = ((height - taken - if is_roomy { 150.0 } else { 24.0 }) / figure_height) as usize;
        let rest: Vec<_> = rest.iter().take(fitting).map(|it| figure(it, Align::Right)).collect();
        let (view, strings) = (self.view, self.strings);
        let callouts = Node::picture(move |canvas, rect| view.draw_callouts(canvas, strings, rect.moved(0.0, 12.0)));
        let margin = ((size.x - frame.w) / 2.0 - side - env.gap(self.side_gap()) - env.gap(Gap::Medium)).floor();
        let outside = race.take_if(|_| margin >= MARGIN.0 * env.text_scale());
        let spacer = (race.is_none() && !is_roomy).then(Node::spacer);
        let left = top_left.into_iter().chain(is_roomy.then(|| callouts.grow())).chain(race).chain(spacer);
        let left = left.chain(self.advice.take().filter(|_| is_roomy)).chain(rest).collect();

        let column = |parts: Vec<Node<'a>>| {
            Node::column([Node::empty().height(top), Node::column(parts).gap(Gap::Small).height(height)]).width(side)
        };
        let middle = self.well(!is_roomy).width(frame.w + if self.has_meter { METER_ROOM } else { 0.0 });
        let game = Node::row([column(left), middle, column(right)]).gap(self.side_gap()).justify_center();
        let outside = outside.map(|race| {
            let width = margin.min(MARGIN.1 * env.text_scale());
            let above = top.max(env.target() + env.gap(Gap::Small));
            let race = Node::column([Node::empty().height(above), Node::column([race]).height(top + height - above)]);
            Node::row([race.width(width), Node::empty().width(margin - width)]).justify_end()
        });
        let corner = self.corner.map(|corner| Node::row([corner]).justify_end().align_start());
        outside.into_iter().chain(corner).fold(game, Node::overlay)
    }

    fn compact(mut self, env: &Env<'a>, well: Well, strip: f32) -> Node<'a> {
        let dim = env.theme().dim;
        let headline = self.headline.as_ref().map(|figure| {
            // A lone grade or level would be taken for a score.
            let is_graded = Ranking::of(self.game.setup()) == Ranking::Grade;
            let spoken = format!("{} {}", figure.caption, figure.value);
            let value =
                Text::new(if is_graded { spoken.clone() } else { figure.value.clone() }).size(24.0).bold().tabular();
            let note = self.note.as_ref().filter(|_| env.text_scale() == 1.0);
            let note =
                note.map(|(note, color)| Node::text(Text::new(note.clone()).size(14.0).color(*color).may_be_cut()));
            let value = Node::text(value).named(spoken);
            Node::row([value]).with(note).gap(Gap::Medium).align_center()
        });
        let summary =
            self.figures.iter().take(MAIN_FIGURES).map(|figure| format!("{} {}", figure.caption, figure.value));
        let summary = Text::new(summary.collect::<Vec<_>>().join(" · ")).size(14.0).tabular().color(dim).may_be_cut();
        let figures = Node::column(headline).with((!self.figures.is_empty()).then(|| Node::text(summary)));
        let header =
            Node::row([figures.flex(0.0).min_width(0.0).pad_xy(Gap::Tiny, Gap::None)]).with(self.corner.take());

        let frame = well.frame();
        let height = frame.h.max(frame.bottom() * 0.85);
        // Beside a very low well, the hold box still needs room for its caption and a piece.
        let hold_height = (height * 0.22).max(1.4 * env.text_size(13.5) + 2.0 * env.gap(Gap::Large));
        let hold = self.hold(env, strip, hold_height);
        let share = if self.aside.is_some() { 0.42 } else { 0.74 };
        let left = height - hold.as_ref().map_or(0.0, |_| hold_height + 2.0 * env.gap(Gap::Small));
        let parts = self.next(env, strip, left.min(height * share)).into_iter();
        let parts =
            parts.chain([self.aside.take().or_else(|| self.race(env)).unwrap_or_else(Node::spacer)]).chain(hold);
        let column = Node::column([
            Node::empty().height(frame.bottom() - height),
            Node::column(parts).gap(Gap::Small).height(height),
        ]);
        let middle = self.well(true).width(frame.w + if self.has_meter { METER_ROOM } else { 0.0 });
        let game = Node::row([middle, column.width(strip)]).gap(Gap::Small).justify_center();
        Node::column([header.align_center().gap(Gap::Small), game.grow()])
    }

    fn well(&mut self, has_callouts: bool) -> Node<'a> {
        let Self { view, strings, game, is_hidden, has_meter, .. } = *self;
        let (own_well, over_well) = (self.own_well.take(), self.over_well.take());
        let well = Node::picture(move |canvas, rect| {
            let area = rect.split_left(if has_meter { METER_ROOM } else { 0.0 }).1;
            let well = view.place_well(canvas, Well::of_game(game, area, canvas.scale()));
            if let Some(paint) = &own_well {
                paint(canvas, &well);
            } else if is_hidden {
                well.draw_frame(canvas, canvas.theme().line);
            } else {
                view.draw_well(canvas, game, &well);
            }
            if has_meter {
                view.draw_meter(canvas, game, &well);
            }
            over_well.iter().for_each(|paint| paint(canvas, &well));
            if !is_hidden {
                view.draw_words(canvas, strings, game, &well, has_callouts);
            }
        });
        self.overlay.take().into_iter().fold(well, Node::overlay)
    }

    fn race(&mut self, env: &Env<'a>) -> Option<Node<'a>> {
        let splits = std::mem::take(&mut self.splits);
        (self.rival.is_some() || !splits.is_empty())
            .then(|| race::beside(env, self.strings, self.rival, splits, self.is_hidden))
    }

    fn hold(&self, env: &Env<'_>, width: f32, height: f32) -> Option<Node<'a>> {
        let Self { view, game, .. } = *self;
        let tile = |piece| if game.can_hold() { view.palette.piece(piece) } else { view.palette.piece(piece).greyed() };
        let held = game.hold().filter(|_| !self.is_hidden).map(|piece| (piece, tile(piece)));
        let hold = || piece_box(env, self.strings.get("figure-hold"), game, vec![held], (width, height));
        game.rules().hold.then(|| hold().paint(|_, rect| view.set_hold_box(rect)))
    }

    fn next(&self, env: &Env<'_>, width: f32, height: f32) -> Option<Node<'a>> {
        let slot = |piece| (!self.is_hidden).then(|| (piece, self.view.palette.piece(piece)));
        let pieces: Vec<_> = self.game.queue().take(self.queue).map(slot).collect();
        (!pieces.is_empty())
            .then(|| piece_box(env, self.strings.get("figure-next"), self.game, pieces, (width, height)))
    }

    fn rules_name(&self, env: &Env<'_>) -> Node<'a> {
        let rules = Text::new(labels::rules_kind(self.strings, self.game.rules())).size(22.0).bold().wrapped();
        let mode = Text::new(labels::mode(self.strings, self.game.setup().mode)).size(14.0).color(env.theme().dim);
        Node::column([rules, mode].map(|text| Node::text(text.align(Align::Right))))
    }
}
