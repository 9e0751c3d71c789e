//! The kit's core, driven through the harness as a game's author would.

mod drawing;
mod menus;
mod scenes;
