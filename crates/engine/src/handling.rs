//! How held buttons behave.

/// A player's feel for the buttons. Times are in milliseconds. Rules on the console's clock ignore all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Handling {
    /// How long a button is held before it repeats (DAS).
    pub delay: u16,
    /// The time between repeats (ARR); 0 is instant.
    pub repeat: u16,
    /// How many times faster than gravity a held down is, where the rules work so (SDF); 0 is instant.
    pub soft_drop: u16,
    /// How long repeating pauses after a turn or a new piece (DCD).
    pub cut: u16,
    /// Whether a held direction stays charged from one piece to the next.
    pub carry: bool,
    /// Whether a turn button that is held as a piece appears turns it (IRS).
    pub initial_turn: bool,
    /// Whether the hold button, held as a piece appears, holds it (IHS).
    pub initial_hold: bool,
    /// For how long after a piece has locked by itself a hard drop is ignored.
    pub drop_guard: u16,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            delay: 167,
            repeat: 33,
            soft_drop: 20,
            cut: 0,
            carry: true,
            initial_turn: false,
            initial_hold: false,
            drop_guard: 0,
        }
    }
}
