//! What happens in a game.

use crate::{Clear, Placement, RowSet, Spin, Turn};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The mode's rows were cleared.
    Goal,
    /// The mode's time ran out.
    TimeUp,
    /// A piece overlapped the stack.
    BlockOut,
    /// A piece locked wholly above the shown rows.
    LockOut,
    /// Garbage pushed cells over the top.
    PushOut,
}

impl Ending {
    /// Whether the stack grew too high, rather than the mode being played to its end.
    pub fn is_top_out(self) -> bool {
        !matches!(self, Self::Goal | Self::TimeUp)
    }
}

/// Something that happened. [`Game::cells`](crate::Game::cells) gives the cells of a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A piece came into play.
    Spawned(Placement),
    /// The piece moved one cell sideways, to here.
    Moved(Placement),
    /// The piece turned.
    Turned {
        /// Where it is now.
        to: Placement,
        /// Which way.
        turn: Turn,
        /// What it would count as if it locked there.
        spin: Spin,
    },
    /// The piece fell, other than by a hard drop.
    Fell {
        /// How far.
        rows: u8,
        /// Whether by the down button.
        soft: bool,
    },
    /// The piece was hard-dropped, perhaps by no rows. It locks next.
    Dropped {
        /// Where it was.
        from: Placement,
        /// Where it landed.
        to: Placement,
    },
    /// The piece with this index went into hold.
    Held(u16),
    /// The piece became part of the stack.
    Locked {
        /// Where, before any rows were cleared.
        placement: Placement,
        /// Whether it had spun.
        spin: Spin,
    },
    /// The lock cleared rows, or was a spin that cleared none.
    Cleared {
        /// Where the rows were. The board has already closed up.
        rows: RowSet,
        /// What kind of clear it was.
        clear: Clear,
        /// What it added to the score.
        points: u64,
    },
    /// The level rose to this.
    LevelUp(u32),
    /// The clear attacked.
    Attacked {
        /// The rows of waiting garbage that it cancelled.
        cancelled: u32,
        /// The rows left over for an opponent.
        sent: u32,
    },
    /// An attack of this many rows arrived in the meter.
    GarbageQueued(u32),
    /// This many rows of garbage entered from below.
    GarbageRose(u32),
    /// The stack topped out in a mode without an end, and was swept away.
    Wiped,
    /// The game ended.
    Over(Ending),
}
