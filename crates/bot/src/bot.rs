//! A bot for one ruleset, set and goal.

use std::sync::Arc;

use blockfall_engine::rules::{Clock, StackGravity};
use blockfall_engine::{Clear, Game, Micros, Mode, PieceSet, Spin, Tetromino};

use crate::search::{self, Evaluator, Position};
use crate::sparse::KNOWN;
use crate::weights::{ATTACK, AWKWARD, CASCADE, DIG, FOURS, LEAGUE, SCORE, STACK, SURVIVE, WARY};
use crate::{MoveGenerator, Search, Weights};
use blockfall_engine::resolve::ResolvedPiece;

/// The weight of a row of attack with piece sets where survival has to come first.
const CAUTIOUS_GAIN: i32 = 600;
/// What a blind bot pays on top for each row of its mean height. It lost the least share of its decided games in self-play.
const BLIND_CAUTION: i32 = 500;

/// What the bot plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Survive, and clear lines early.
    Survive,
    /// Score points.
    Score,
    /// Send garbage to an opponent.
    Attack,
}

impl Goal {
    /// The goal that suits a mode.
    pub fn of(mode: Mode) -> Self {
        if matches!(mode, Mode::Marathon | Mode::Ultra) { Self::Score } else { Self::Survive }
    }
}

/// The data that all of a bot's searches share.
#[derive(Debug)]
pub(crate) struct SearchContext {
    pub reach: Arc<MoveGenerator>,
    /// The piece set, for its weights.
    pub pieces: PieceSet,
    pub evaluator: Evaluator,
    pub builds_slots: bool,
    /// [`Weights::way`], clamped.
    pub way: i32,
    /// Each piece's kind, for a sparse network.
    kinds: Vec<u8>,
    goal: Goal,
    points_for_four: u64,
}

impl SearchContext {
    fn new(reach: Arc<MoveGenerator>, pieces: PieceSet, goal: Goal, weights: Weights) -> Self {
        let rules = reach.rules();
        let kind = |piece: &ResolvedPiece| match (piece.tetromino, piece.states[0].shape.cell_count()) {
            (Some(tetromino), _) => tetromino as u8,
            (_, ..4) => 7,
            (_, 4..7) => 8,
            _ => 9,
        };
        Self {
            kinds: reach.set().pieces().iter().map(kind).collect(),
            builds_slots: weights.slot2 != 0 && has_t_spins(&reach),
            way: weights.way.clamp(0, 500),
            points_for_four: rules.points.clears.value(Spin::None, 4).max(1),
            evaluator: Evaluator::new(weights, reach.set(), rules.board.width, rules.board.rows),
            goal,
            pieces,
            reach,
        }
    }

    /// The kinds of the held piece and of the first pieces of a queue.
    pub fn kinds(&self, held: Option<u16>, queue: &[u16]) -> [Option<u8>; KNOWN] {
        let piece = |place: usize| if place == 0 { held } else { queue.get(place - 1).copied() };
        std::array::from_fn(|place| piece(place).map(|piece| self.kinds[usize::from(piece)]))
    }

    /// The value of a clear for the goal, in thousandths of a row of attack.
    pub fn gain(&self, clear: &Clear) -> u64 {
        match self.goal {
            Goal::Survive => 0,
            Goal::Score => clear.base_points.saturating_mul(4000) / self.points_for_four,
            Goal::Attack => u64::from(clear.attack) * 1000,
        }
    }
}

fn has_t_spins(reach: &MoveGenerator) -> bool {
    reach.set().pieces().iter().any(|piece| piece.states[0].spin.corners().is_some())
}

/// Chooses built-in weights. Building for big clears needs tetrominoes, room to stack, and rules that reward it.
fn weights_for(reach: &MoveGenerator, goal: Goal) -> Weights {
    let (rules, pieces) = (reach.rules(), reach.set().pieces());
    let table = if goal == Goal::Attack { &rules.attack.clears } else { &rules.points.clears };
    let is_standard_set =
        pieces.iter().all(|piece| piece.tetromino.is_some() || piece.states[0].shape.cell_count() < 4)
            && pieces.iter().any(|piece| piece.tetromino == Some(Tetromino::I))
            && rules.board.rows >= 16;
    let pays = |spin, rows: u32| table.value(spin, rows) > u64::from(rows) * table.value(Spin::None, 1);
    let survival = if rules.previews > 1 { &*SURVIVE } else { &*WARY };
    match goal {
        Goal::Survive => survival.clone(),
        _ if rules.stack.gravity == StackGravity::Cascade => CASCADE.clone(),
        _ if is_standard_set && has_t_spins(reach) && pays(Spin::Full, 2) && rules.previews > 1 => match goal {
            Goal::Attack if rules.attack.surge > 0 => LEAGUE.clone(),
            Goal::Attack => ATTACK.clone(),
            _ => SCORE.clone(),
        },
        _ if is_standard_set && pays(Spin::None, 4) => STACK.clone(),
        Goal::Attack => Weights { gain: CAUTIOUS_GAIN, surge: CAUTIOUS_GAIN, ..survival.clone() },
        _ => Weights { gain: CAUTIOUS_GAIN, ..survival.clone() },
    }
}

/// The built-in network for a game, if one was trained on games like it.
fn network_for(game: &Game, goal: Goal) -> Option<Weights> {
    let (rules, pieces, mode) = (game.rules(), game.resolved().pieces(), game.setup().mode);
    let (width, has_lookahead) = (rules.board.width, rules.previews > 1 || rules.hold);
    let has = |tetromino| pieces.iter().any(|piece| piece.tetromino == Some(tetromino));
    let is_seven = pieces.len() == 7 && Tetromino::ALL.into_iter().all(has);
    let sizes = || pieces.iter().map(|piece| piece.states[0].shape.cell_count() as usize);
    let has_some_big_pieces = sizes().any(|cells| cells > 4) && sizes().sum::<usize>() < 5 * pieces.len();
    let is_usual_well = (10..=12).contains(&width)
        && (20..=24).contains(&rules.board.rows)
        && rules.stack.gravity == StackGravity::Rows
        && game.partner().is_none();
    let weights = match goal {
        _ if !is_usual_well => return None,
        Goal::Survive if is_seven && width == 10 && matches!(mode, Mode::Dig(_)) && rules.previews > 2 => &DIG,
        Goal::Score if is_seven && width == 10 && rules.timing.clock == Clock::Console && rules.previews == 1 => {
            let points = |rows| rules.points.clears.value(Spin::None, rows);
            (points(4) >= 3 * points(3) && matches!(mode, Mode::Marathon | Mode::Endless)).then_some(&FOURS)?
        }
        Goal::Survive if !has_lookahead && has_some_big_pieces => &AWKWARD,
        _ => return None,
    };
    Some(Weights::clone(weights))
}

/// A bot for games with the same rules, pieces, mode and aids as the one that it was created from. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Bot {
    context: Arc<SearchContext>,
    /// Used in place of `context` while pieces fall fast. No network was trained for that.
    hurried: Arc<SearchContext>,
    gap: Micros,
    is_blind: bool,
}

impl Bot {
    /// A bot that assumes that taps take no time, except with the console clock.
    pub fn new(game: &Game, goal: Goal) -> Self {
        let reach = Arc::new(MoveGenerator::of(game));
        let context =
            |weights| Arc::new(SearchContext::new(Arc::clone(&reach), game.setup().pieces.clone(), goal, weights));
        let hurried = context(weights_for(&reach, goal));
        let context = network_for(game, goal).map_or_else(|| Arc::clone(&hurried), context);
        Self { context, hurried, gap: 0, is_blind: false }
    }

    /// The same bot, assuming at least `gap` between presses.
    #[must_use]
    pub fn with_gap(self, gap: Micros) -> Self {
        Self { gap, ..self }
    }

    /// The same bot, which does not see its pending garbage. If it attacks, it keeps its stack lower to make up for that.
    #[must_use]
    pub fn blind(self) -> Self {
        let weights = Weights { mass: self.weights().mass - BLIND_CAUTION, ..self.weights().clone() };
        let is_changed = self.context.goal == Goal::Attack && !self.is_blind;
        Self { is_blind: true, ..if is_changed { self.with_weights(weights) } else { self } }
    }

    /// The same bot with other weights.
    #[must_use]
    pub fn with_weights(self, weights: Weights) -> Self {
        let SearchContext { reach, pieces, goal, .. } = &*self.context;
        let context = Arc::new(SearchContext::new(Arc::clone(reach), pieces.clone(), *goal, weights));
        Self { hurried: Arc::clone(&context), context, ..self }
    }

    pub(crate) fn without_network(self) -> Self {
        Self { context: Arc::clone(&self.hurried), ..self }
    }

    /// Its evaluation weights.
    pub fn weights(&self) -> &Weights {
        &self.context.evaluator.weights
    }

    /// Its move generator.
    pub fn reach(&self) -> &MoveGenerator {
        &self.context.reach
    }

    pub(crate) fn shared_reach(&self) -> Arc<MoveGenerator> {
        Arc::clone(&self.context.reach)
    }

    /// Starts a search for the active piece. The bot sees only the board, previews, hold, pending garbage and the rest
    /// of the bag. Before any [`Search::step`], moves are ranked by the board that they leave.
    pub fn search(&self, game: &Game) -> Search {
        self.search_from(&self.position(game))
    }

    fn position(&self, game: &Game) -> Position {
        let position = Position::of(game, self.gap);
        Position { waiting: if self.is_blind { 0 } else { position.waiting }, ..position }
    }

    pub(crate) fn context(&self) -> &SearchContext {
        &self.context
    }

    pub(crate) fn search_from(&self, position: &Position) -> Search {
        Search::new(Arc::clone(if position.fall[1].is_fast() { &self.hurried } else { &self.context }), position)
    }

    /// A static evaluation of a game's board and pending garbage, in the units of
    /// [`Candidate::value`](crate::Candidate).
    pub fn evaluate(&self, game: &Game) -> i32 {
        search::board_value(&self.context, &self.position(game))
    }

    /// What a network in its [`Weights`] is told about a game's board, for training one. The numbers and their meanings
    /// may change in any release.
    pub fn network_inputs(&self, game: &Game) -> Vec<i32> {
        search::network_inputs(&self.context, &self.position(game))
    }
}
