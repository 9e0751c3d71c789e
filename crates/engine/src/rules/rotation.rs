//! How pieces turn.

/// Where the states of a piece lie relative to each other, and which of its rows is put at the spawn row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum System {
    /// The file's states share their grid's bottom-left corner. The grid's bottom row is at the spawn row.
    #[default]
    BottomLeft,
    /// The file's states share their grid's top-left corner. The grid's top row is at the spawn row.
    TopLeft,
    /// Tetrominoes turn as in SRS, and others clockwise about their centre. The lowest cells are at the spawn row.
    Srs,
    /// Tetrominoes turn as on the console, and others clockwise about their centre. The pivot is at the spawn row.
    Nintendo,
}

/// What is tried when a turned piece does not fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kicks {
    /// Nothing.
    #[default]
    None,
    /// One cell left, if the unturned piece can step there.
    StepLeft,
    /// The least push in from a wall and up from the floor.
    PushIn,
    /// The offsets of [`Rotation::list`].
    List,
    /// Offsets sized to the piece, which never carry it through the stack.
    Computed,
    /// The tables for tetrominoes under [`System::Srs`], and computed offsets for all else.
    Tables,
}

/// Which pieces can spin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spins {
    /// None.
    #[default]
    None,
    /// The T by its corners, and any piece but a tetromino by being unable to move.
    Standard,
    /// The T by its corners, and every other piece by being unable to move.
    All,
}

/// The offsets `(x, y)` tried after `(0, 0)`, by SRS state (0, R, 2, L) and then by [`Turn`](crate::Turn).
pub type KickTable = [[Vec<(i8, i8)>; 3]; 4];

/// How pieces turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rotation {
    /// Where the states lie.
    pub system: System,
    /// What is tried when one does not fit.
    pub kicks: Kicks,
    /// Whether there is a 180° turn.
    pub flip: bool,
    /// Which pieces can spin.
    pub spins: Spins,
    /// For [`Kicks::List`]: the offsets tried after `(0, 0)`, mirrored when turning back.
    pub list: Vec<(i8, i8)>,
    /// For [`Kicks::Tables`]: J, L, S, T and Z.
    pub table: KickTable,
    /// For [`Kicks::Tables`]: I.
    pub table_i: KickTable,
}

impl Rotation {
    /// The names of a [`KickTable`]'s entries, in its layout.
    pub const TURN_NAMES: [[&str; 3]; 4] =
        [["0-R", "0-L", "0-2"], ["R-2", "R-0", "R-L"], ["2-L", "2-R", "2-0"], ["L-0", "L-2", "L-R"]];
}
