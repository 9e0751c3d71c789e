//! Start-up, and all that goes on above the screens: the services, the routes, and running the sessions.

mod community;
mod new_game;
mod new_room;
mod platform;
mod router;
mod services;
mod shell;
mod stack;
mod start;
#[cfg(test)]
mod tests;

pub use platform::{Platform, SharedWaker};
pub use services::Services;
pub use start::{Blockfall, run};
