//! The controls of the community's screens.

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Id {
    /// The main button.
    Main,
    Retry,
    Tab(usize),
    Sort,
    Row(usize),
    /// Starts the game in this row.
    PlayRow(usize),
    Piece(usize),
    /// Any other control, by the id of its message.
    Named(&'static str),
}
