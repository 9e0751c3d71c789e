//! The weights of the evaluation.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::network::{MAX_UNITS, Unit};
use crate::sparse::{Row, SparseNetwork};

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// A weight for each term of the evaluation; 1,000 is about a row of attack.
        ///
        /// As text, each line has a name and a number, and a missing term is 0. The terms may change in any release, so
        /// use the text for tuning and not for storage.
        ///
        /// Lines that start with `unit` make up a neural network, which then evaluates the board in place of the terms
        /// about its shape. Each has an output weight, a bias, and a weight for each of the
        /// [inputs](crate::Bot::network_inputs), and adds output × max(0, bias + weights · inputs) / 4096.
        /// Lines that start with `row` make up a sparse network, which does the same from the patterns on a board.
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        pub struct Weights {
            $($(#[$doc])* pub(crate) $name: i32,)*
            pub(crate) network: Vec<Unit>,
            pub(crate) sparse: Option<SparseNetwork>,
        }

        impl Weights {
            /// Each term's name and value.
            pub fn terms(&self) -> impl Iterator<Item = (&'static str, i32)> + use<> {
                [$((stringify!($name), self.$name),)*].into_iter()
            }

            fn term(&mut self, name: &str) -> Option<&mut i32> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

weights! {
    /// Per row of the highest column.
    height,
    /// Per row of the highest column above half the spawn height.
    height_high,
    /// Per row of the highest column above three quarters of the spawn height.
    height_top,
    /// Like `height_high`, for the highest column in the spawn area.
    centre_high,
    /// Per row of the mean height.
    mass,
    /// Per row of the mean height above half the spawn height.
    mass_high,
    /// Per row by which the outer columns are higher than the middle ones.
    bowl,
    /// Per hole: an empty cell under a filled one.
    hole,
    /// Per hole that a piece could slide into.
    hole_open,
    /// Per row with a hole.
    hole_row,
    /// Per filled cell directly above a hole.
    roof,
    /// Per filled cell above a column's highest hole, up to six.
    cover,
    /// Per row that must be cleared to uncover every hole.
    cover_row,
    /// Per filled cell above the board's highest hole.
    cover_first,
    /// Per change between filled and empty along a row.
    transition,
    /// Per height difference of one row between neighbouring columns, except at the well.
    step1,
    /// Like `step1`, for two rows.
    step2,
    /// Like `step1`, for three or more rows.
    step3,
    /// Per row of a height difference beyond three.
    step_more,
    /// If no two neighbouring columns have the same height.
    no_flat,
    /// Per direction (up, down) in which the surface has no step of one row.
    no_step,
    /// Per column, except the well, that is two rows below both neighbours.
    pit2,
    /// Like `pit2`, for three or more rows.
    pit3,
    /// Per row, up to four, that is full except for the well. The well is the lowest column.
    well_ready,
    /// If four such rows are ready.
    well_four,
    /// Per row by which the well is below its lower neighbour, up to four.
    well_depth,
    /// Per row of well depth beyond four.
    well_deeper,
    /// Per row, up to four, of a well at the wall.
    well_at0,
    /// Like `well_at0`, for a well one column from the wall.
    well_at1,
    /// Like `well_at0`, for a well two columns from the wall.
    well_at2,
    /// Like `well_at0`, for a well three columns from the wall.
    well_at3,
    /// Per T-slot that would clear no line.
    slot0,
    /// Per T-slot that would clear one line.
    slot1,
    /// Per T-slot that would clear two lines.
    slot2,
    /// Per T-slot that would clear three lines.
    slot3,
    /// If there is a T-slot for two or more lines, and a T is in hold or next.
    slot_ready,
    /// If back-to-back is active.
    chain,
    /// Per step of back-to-back, under rules that send the chain as a surge when it breaks.
    surge,
    /// Per step of the current combo, up to six.
    combo,
    /// If a T is in hold.
    held_t,
    /// If an I is in hold.
    held_i,
    /// Per row of attack, or per quarter of the points for a four-line clear.
    gain,
    /// Per single without a spin.
    clear1,
    /// Per double without a spin.
    clear2,
    /// Per triple without a spin.
    clear3,
    /// Per clear of four or more lines without a spin.
    clear4,
    /// Per mini spin that clears lines.
    mini,
    /// Per full spin single.
    spin1,
    /// Per full spin double.
    spin2,
    /// Per full spin that clears three or more lines.
    spin3,
    /// Per row of garbage cleared. If this is set, a sparse network gets the patterns for digging.
    dug,
    /// For clearing the last row of garbage, per known piece that is left.
    dug_all,
    /// Per link of a cascade after the first.
    link,
    /// Per row of pending garbage, up to two, that a clear keeps from entering.
    blocked,
    /// Per T placed without a spin clear.
    wasted_t,
    /// Per I placed without a clear.
    wasted_i,
    /// How much each intermediate board's evaluation counts, in thousandths of the final board's.
    way,
    /// The bonus to a clear's reward for each piece that it comes sooner, in thousandths.
    haste,
}

fn built_in(text: &str) -> Weights {
    text.parse().expect("the built-in weights are valid")
}

/// For surviving with any pieces.
pub(crate) static SURVIVE: LazyLock<Weights> = LazyLock::new(|| built_in(include_str!("../weights/survive.txt")));
/// For surviving with at most one preview, where the bot cannot plan to fix a hole.
pub(crate) static WARY: LazyLock<Weights> = LazyLock::new(|| built_in(include_str!("../weights/wary.txt")));
/// For scoring with tetrominoes, under rules with spins.
pub(crate) static SCORE: LazyLock<Weights> = LazyLock::new(|| built_in(include_str!("../weights/score.txt")));
/// For attacking with tetrominoes, under rules with spins.
pub(crate) static ATTACK: LazyLock<Weights> = LazyLock::new(|| built_in(include_str!("../weights/attack.txt")));
/// The same, under rules where any piece can spin and back-to-back is stored up for a surge.
pub(crate) static LEAGUE: LazyLock<Weights> = LazyLock::new(|| built_in(include_str!("../weights/league.txt")));
/// A network for digging with the fewest tetrominoes.
pub(crate) static DIG: LazyLock<Weights> = LazyLock::new(|| built_in(include_str!("../weights/dig.txt")));
/// A network for clearing four lines at a time with one preview.
pub(crate) static FOURS: LazyLock<Weights> = LazyLock::new(|| built_in(include_str!("../weights/fours.txt")));
/// A network for surviving awkward pieces with one preview.
pub(crate) static AWKWARD: LazyLock<Weights> = LazyLock::new(|| built_in(include_str!("../weights/awkward.txt")));
/// For tetrominoes under rules that reward only big clears.
pub(crate) static STACK: LazyLock<Weights> = LazyLock::new(|| built_in(include_str!("../weights/stack.txt")));
/// For scoring and attacking under cascade gravity.
pub(crate) static CASCADE: LazyLock<Weights> = LazyLock::new(|| built_in(include_str!("../weights/cascade.txt")));

impl Weights {
    /// The maximum absolute value of a weight.
    pub const LIMIT: i32 = 20_000;

    pub(crate) fn has_network(&self) -> bool {
        !self.network.is_empty() || self.sparse.is_some()
    }
}

impl FromStr for Weights {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut weights, mut rows) = (Self::default(), Vec::new());
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            let (name, value) = line.trim().split_once(' ').unwrap_or((line, ""));
            if name == "row" {
                rows.push(Row::read(value).map_err(|cause| format!("line {number}: {cause}"))?);
                continue;
            }
            if name == "unit" {
                weights.network.push(Unit::read(value).map_err(|cause| format!("line {number}: {cause}"))?);
                if weights.network.len() > MAX_UNITS {
                    return Err(format!("line {number}: a network has at most {MAX_UNITS} units"));
                }
                continue;
            }
            let term = weights.term(name).ok_or_else(|| format!("line {number}: there is no term {name:?}"))?;
            let value = value.trim().parse().ok().filter(|value| (-Self::LIMIT..=Self::LIMIT).contains(value));
            *term =
                value.ok_or_else(|| format!("line {number}: {name} needs a whole number within ±{}", Self::LIMIT))?;
        }
        if !rows.is_empty() {
            weights.sparse = Some(SparseNetwork::new(rows).ok_or("there are more rows than a network has")?);
        }
        Ok(weights)
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.terms().filter(|&(_, value)| value != 0).try_for_each(|(name, value)| writeln!(out, "{name} {value}"))?;
        self.network.iter().try_for_each(|unit| writeln!(out, "unit {unit}"))?;
        self.sparse.iter().flat_map(SparseNetwork::rows).try_for_each(|row| writeln!(out, "row {row}"))
    }
}
