//! The Blockfall program, as a library only so that its tests and benchmarks can reach it.
//! Nothing here is a stable interface; the `blockfall-*` crates are. `ARCHITECTURE.md` describes the layers.
#![doc(hidden)]

pub mod app;
pub mod audio;
pub mod backup;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
pub mod community;
pub mod editor;
mod export;
pub mod i18n;
pub mod journey;
pub mod library;
pub mod network;
pub mod notices;
pub mod practice;
pub mod records;
mod screens;
pub mod session;
pub mod settings;
pub mod storage;
pub mod system;
pub mod themes;
pub mod ui;
pub mod view;
