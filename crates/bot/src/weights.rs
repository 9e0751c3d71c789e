//! What the evaluation cares about, and how much.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// A value for each term of the evaluation; 1,000 is about a row of attack.
        ///
        /// As text it is a name and a number on each line. A term that is left out is 0.
        /// The terms may change in any release: this is for tuning, not for storing.
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        pub struct Weights {
            $($(#[$doc])* pub(crate) $name: i32,)*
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
    /// Each row of the highest column.
    height,
    /// Each of those in the upper half of the room below the spawn place.
    height_high,
    /// Each of those in its top quarter.
    height_top,
    /// As `height_high`, for the highest column under the spawn place.
    centre_high,
    /// Each row of the mean height.
    mass,
    /// Each of those in the upper half.
    mass_high,
    /// Each row by which the outer columns stand above the middle ones.
    bowl,
    /// Each empty cell under a filled one.
    hole,
    /// Each of those that a piece could slide into.
    hole_open,
    /// Each row with a hole.
    hole_row,
    /// Each filled cell directly on a hole.
    roof,
    /// Each filled cell, up to six, above a column's highest hole.
    cover,
    /// Each row that must go to uncover every hole.
    cover_row,
    /// Each filled cell above the highest hole of all.
    cover_first,
    /// Each change between filled and empty along a row.
    transition,
    /// Each step of one row between neighbouring columns, the well aside.
    step1,
    /// Of two.
    step2,
    /// Of three or more.
    step3,
    /// Each further row of a step.
    step_more,
    /// Having no two neighbours level.
    no_flat,
    /// Each direction that has no step of one row.
    no_step,
    /// Each column, the well aside, that is two below both neighbours.
    pit2,
    /// Three or more below.
    pit3,
    /// Each row, up to four, that is full but for the well, which is the lowest column.
    well_ready,
    /// Having all four.
    well_four,
    /// Each row by which the well is below its lower neighbour, up to four.
    well_depth,
    /// Each further row.
    well_deeper,
    /// Each row, up to four, of a well at the wall.
    well_at0,
    /// Of one in the second column from it.
    well_at1,
    /// In the third.
    well_at2,
    /// In the fourth.
    well_at3,
    /// A T-slot that would clear no row.
    slot0,
    /// One row.
    slot1,
    /// Two.
    slot2,
    /// Three.
    slot3,
    /// A slot for two rows or more, with a T in hold or next.
    slot_ready,
    /// Being on a back-to-back chain.
    chain,
    /// Each step of the running combo, up to six.
    combo,
    /// Having a T in hold.
    held_t,
    /// Having an I in hold.
    held_i,
    /// Each row of attack, or a quarter of the points for four rows.
    gain,
    /// A plain clear of one row.
    clear1,
    /// Two.
    clear2,
    /// Three.
    clear3,
    /// Four or more.
    clear4,
    /// A mini spin that clears.
    mini,
    /// A full spin that clears one row.
    spin1,
    /// Two.
    spin2,
    /// Three or more.
    spin3,
    /// Each row, up to two, of garbage that a clear keeps waiting.
    blocked,
    /// A T placed without a clearing spin.
    wasted_t,
    /// An I placed without a clear.
    wasted_i,
    /// The thousandths of each position on the way that count beside the last one.
    way,
    /// The thousandths by which a clear is worth more for each piece that it comes sooner.
    haste,
}

fn built_in(text: &str) -> Weights {
    text.parse().expect("the built-in weights are valid")
}

/// For lasting with any pieces.
pub(crate) static SURVIVE: LazyLock<Weights> = LazyLock::new(|| built_in(include_str!("../weights/survive.txt")));
/// For the same with at most one preview, where a hole cannot be planned away.
pub(crate) static WARY: LazyLock<Weights> = LazyLock::new(|| built_in(include_str!("../weights/wary.txt")));
/// For points from tetrominoes under rules with spins.
pub(crate) static SCORE: LazyLock<Weights> = LazyLock::new(|| built_in(include_str!("../weights/score.txt")));
/// For attack with those.
pub(crate) static ATTACK: LazyLock<Weights> = LazyLock::new(|| built_in(include_str!("../weights/attack.txt")));
/// For tetrominoes where big clears alone pay.
pub(crate) static STACK: LazyLock<Weights> = LazyLock::new(|| built_in(include_str!("../weights/stack.txt")));

impl Weights {
    /// No term is greater than this, either way.
    pub const LIMIT: i32 = 20_000;
}

impl FromStr for Weights {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut weights = Self::default();
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            let (name, value) = line.trim().split_once(' ').unwrap_or((line, ""));
            let term = weights.term(name).ok_or_else(|| format!("line {number}: there is no term {name:?}"))?;
            let value = value.trim().parse().ok().filter(|value| (-Self::LIMIT..=Self::LIMIT).contains(value));
            *term =
                value.ok_or_else(|| format!("line {number}: {name} needs a whole number within ±{}", Self::LIMIT))?;
        }
        Ok(weights)
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.terms().filter(|&(_, value)| value != 0).try_for_each(|(name, value)| writeln!(out, "{name} {value}"))
    }
}
