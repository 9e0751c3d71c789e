//! A piece's kick and spin tables, regrouped so that one operation handles all its states at once.

use std::array::from_fn;

use blockfall_engine::resolve::{Kick, ResolvedPiece, State};
use blockfall_engine::{Piece, Spin, Turn};

/// A set of rotation states, one bit each.
pub(super) type States = u16;

/// Maps each rotation state to another.
pub(super) type StateMap = [u8; Piece::MAX_STATES];

/// A move by `(dx, dy)` that applies to the positions within these inclusive column and row bounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Translation {
    pub dx: i8,
    pub dy: i8,
    pub columns: (u8, u8),
    pub rows: (u8, u8),
}

impl Translation {
    pub const ANYWHERE: (u8, u8) = (0, 63);

    pub fn new((dx, dy): (i8, i8)) -> Self {
        Self { dx, dy, columns: Self::ANYWHERE, rows: Self::ANYWHERE }
    }
}

/// A translation for each state; `None` if the state does not take part.
pub(super) type Translations = Box<[Option<Translation>]>;

/// The nth kick test of every state.
#[derive(Debug)]
pub(super) struct KickTest<O> {
    pub offset: O,
    /// For each step of the slide: where the unrotated piece must fit, and the states that are exempt.
    pub path: Vec<(O, States)>,
    pub promotes: States,
}

#[derive(Debug)]
pub(super) struct RotationTable<O> {
    pub to: StateMap,
    /// The inverse of `to`, if it has one.
    pub from: Option<StateMap>,
    pub tries: Vec<KickTest<O>>,
    /// For the centre-column rule: the nth cell of each rotated state, and the states for which it is in that column.
    pub centre_tests: Vec<(O, States)>,
}

/// The rotation and spin tables of one piece. `O` is a bit layout's encoding of [`Translations`].
#[derive(Debug)]
pub(super) struct MoveTables<O> {
    pub turns: Vec<RotationTable<O>>,
    pub corners: Option<([O; 4], States)>,
    /// The offsets of the immobile spin test (left, right and up), and the states that it gives a mini and a full spin.
    pub immobile: Option<([O; 3], [States; 2])>,
    /// Map n takes each state to the state at index n + 1 among those with the same cells.
    pub duplicates: Vec<StateMap>,
    /// The states that are the first with their cells.
    pub distinct: States,
}

impl<O> MoveTables<O> {
    /// `None` if the layout cannot `encode` one of the steps.
    pub fn new(
        piece: &ResolvedPiece,
        turns: &[Turn],
        width: u8,
        encode: &impl Fn(Translations) -> Option<O>,
    ) -> Option<Self> {
        let states = &piece.states;
        let same = |a: Turn, b: Turn| states.iter().all(|state| state.turns[a as usize] == state.turns[b as usize]);
        let unlike = turns.iter().enumerate().filter(|&(index, &turn)| !turns[..index].iter().any(|&t| same(t, turn)));
        let turns = unlike.map(|(_, &turn)| RotationTable::new(states, turn, width, encode)).collect::<Option<_>>()?;

        let corner = |index: usize| {
            let of_state = |state: &State| state.spin.corners().map(|corners| Translation::new(corners[index]));
            encode(states.iter().map(of_state).collect())
        };
        let corners = match which(states.iter().map(|state| state.spin.corners().is_some())) {
            0 => None,
            cornered => Some(([corner(0)?, corner(1)?, corner(2)?, corner(3)?], cornered)),
        };
        let step = |offset| encode(vec![Some(Translation::new(offset)); states.len()].into());
        let immobile =
            match [Spin::Mini, Spin::Full].map(|spin| which(states.iter().map(|it| it.spin.when_immobile() == spin))) {
                [0, 0] => None,
                tested => Some(([step((-1, 0))?, step((1, 0))?, step((0, 1))?], tested)),
            };

        let alike = |index: usize| (0..states.len()).filter(move |&other| states[other].shape == states[index].shape);
        let most_alike = (0..states.len()).map(|index| alike(index).count()).max().unwrap_or(1);
        let twin = |nth| state_map(states.len(), |index| alike(index).nth(nth).unwrap_or(index));
        let distinct = which((0..states.len()).map(|index| alike(index).next() == Some(index)));
        Some(Self { turns, corners, immobile, duplicates: (1..most_alike).map(twin).collect(), distinct })
    }
}

impl<O> RotationTable<O> {
    fn new(states: &[State], turn: Turn, width: u8, encode: &impl Fn(Translations) -> Option<O>) -> Option<Self> {
        let to = state_map(states.len(), |index| states[index].turns[turn as usize].to.into());
        let source = |target: usize| to.iter().position(|&to| usize::from(to) == target);
        let from = (0..to.len()).all(|target| source(target).is_some());
        let from = from.then(|| state_map(to.len(), |target| source(target).unwrap_or(target)));

        let lists: Vec<_> = states.iter().map(|state| tries(states, state, turn, width)).collect();
        let nth_try = |index: usize| {
            let each = || lists.iter().map(|list| list.get(index));
            let paths: Vec<Vec<_>> = each().map(|it| it.iter().flat_map(|(kick, _)| kick.path()).collect()).collect();
            let nth_step = |step: usize| {
                let translations =
                    paths.iter().map(|path| path.get(step).map(|&(x, y)| Translation::new((x as i8, y as i8))));
                Some((encode(translations.collect())?, which(paths.iter().map(|path| path.len() <= step))))
            };
            Some(KickTest {
                offset: encode(each().map(|it| it.map(|&(_, translation)| translation)).collect())?,
                path: (0..paths.iter().map(Vec::len).max()?).map(nth_step).collect::<Option<_>>()?,
                promotes: which(each().map(|it| it.is_some_and(|(kick, _)| kick.promotes))),
            })
        };
        let tries = (0..lists.iter().map(Vec::len).max()?).map(nth_try).collect::<Option<_>>()?;

        let tables = states.iter().map(|state| &state.turns[turn as usize]);
        let cells: Vec<Vec<_>> =
            tables.map(|it| it.centre_tests(&states[usize::from(it.to)].shape).collect()).collect();
        let nth_cell = |index: usize| {
            let each = || cells.iter().map(|cells| cells.get(index));
            let translations = each().map(|cell| cell.map(|&((x, y), _)| Translation::new((x as i8, y as i8))));
            Some((encode(translations.collect())?, which(each().map(|cell| cell.is_some_and(|cell| cell.1)))))
        };
        let centre_tests = (0..cells.iter().map(Vec::len).max()?).map(nth_cell).collect::<Option<_>>()?;
        Some(Self { to, from, tries, centre_tests })
    }
}

/// The kick tests of one rotation. A push-in kick becomes one test per push distance, limited to where it applies.
pub(super) fn tries(states: &[State], state: &State, turn: Turn, width: u8) -> Vec<(Kick, Translation)> {
    let table = &state.turns[turn as usize];
    let mut tries = Vec::new();
    for &kick in &table.kicks {
        if !table.pushes_in {
            tries.push((kick, Translation::new((kick.dx, kick.dy))));
            continue;
        }
        let rightmost = i32::from(width - states[usize::from(table.to)].shape.width());
        let across = runs(width - state.shape.width(), |x| (x + i32::from(kick.dx)).clamp(0, rightmost) - x);
        for (dy, rows) in runs(Translation::ANYWHERE.1, |y| i32::from(kick.dy).max(-y)) {
            tries.extend(across.iter().map(|&(dx, columns)| (kick, Translation { dx, dy, columns, rows })));
        }
    }
    tries
}

/// Groups `0..=last` into runs with the same `step`, and returns each value with its run's bounds.
fn runs(last: u8, step: impl Fn(i32) -> i32) -> Vec<(i8, (u8, u8))> {
    let mut runs: Vec<(i8, (u8, u8))> = Vec::new();
    for at in 0..=last {
        match (step(at.into()) as i8, runs.last_mut()) {
            (step, Some((previous, bounds))) if step == *previous => bounds.1 = at,
            (step, _) => runs.push((step, (at, at))),
        }
    }
    runs
}

/// For each n, the nth cell of every state. A state with fewer cells repeats its last one.
pub(super) fn cells(piece: &ResolvedPiece) -> impl Iterator<Item = Translations> {
    let most = piece.states.iter().map(|state| state.shape.cell_count()).max().unwrap_or(0);
    let nth = |state: &State, count| {
        state.shape.cells().take(count).last().map(|(x, y)| Translation::new((x as i8, y as i8)))
    };
    (1..=most as usize).map(move |count| piece.states.iter().map(|state| nth(state, count)).collect())
}

fn which(states: impl Iterator<Item = bool>) -> States {
    states.enumerate().fold(0, |mask, (index, chosen)| mask | States::from(chosen) << index)
}

fn state_map(count: usize, other: impl Fn(usize) -> usize) -> StateMap {
    from_fn(|index| if index < count { other(index) } else { index } as u8)
}
