//! Reaching servers, hosting, and finding rooms nearby. Nothing here opens a socket until a screen asks it to.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod interface;
mod venue;

#[cfg(target_family = "wasm")]
pub use browser::RealNetwork;
#[cfg(not(target_family = "wasm"))]
pub use desktop::RealNetwork;
pub use interface::{Fetch, Host, Nearby, Network, NoNetwork};
pub use venue::Venue;
