//! A bot that plays any piece under any rules.
//!
//! A [`MoveGenerator`] finds where a piece can lock, a [`Bot`]'s [`Search`] ranks those placements, a [`Route`] has the
//! button presses that reach one, and a [`Driver`] does all three in real time. Nothing here has a clock, a thread or
//! I/O.
//!
//! ```
//! use blockfall_bot::{Bot, Goal, Route};
//! use blockfall_engine::{Game, Setup};
//! use blockfall_formats::{pieces, rules};
//!
//! let setup = Setup::new(rules::built_in("modern").unwrap(), pieces::built_in("pentominoes").unwrap());
//! let mut game = Game::new(&setup)?;
//! let bot = Bot::new(&game, Goal::Survive);
//! for _ in 0..20 {
//!     let mut search = bot.search(&game);
//!     search.step(5_000);
//!     Route::to_best(&game, &search.candidates(), game.time(), 0).play(&mut game);
//! }
//! assert!(game.rows() >= 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bot;
mod driver;
mod field;
mod network;
mod pace;
pub mod perfect;
mod planner;
pub mod practice;
pub mod rating;
mod reach;
mod route;
mod search;
mod simd;
mod sparse;
pub mod tbp;
mod weights;

pub use bot::{Bot, Goal};
pub use driver::{Driver, Skill, Strength};
pub use planner::{BotOptions, Plan, PlanRequest, Planner};
pub use reach::{Landing, MoveGenerator};
pub use route::Route;
pub use search::{Candidate, Search};
pub use weights::Weights;

/// What the `tune` example needs to train a sparse network. It may change in any release.
#[doc(hidden)]
pub mod training {
    pub use crate::search::{Sample, SelfPlay, View};
    pub use crate::sparse::{FIRST_PATTERN, FLOORS, KINDS, KNOWN, MAX_FOUND, ONE, OUTPUTS, PATTERNS, Row, UNITS};
}

/// The old name of [`MoveGenerator`].
#[deprecated(note = "renamed to `MoveGenerator`")]
pub type Reach = MoveGenerator;
