//! The window's screens, played through the kit's harness.
//!
//! With `BLOCKFALL_SHOTS=DIR`, each screen that is checked is also written there as a picture.

mod backup;
mod bind_key;
mod close_matches;
mod community;
mod creating_by_touch;
mod editor;
mod effects;
mod first_game;
mod import;
mod inventing;
mod journey;
mod languages;
mod looks;
mod more_games;
mod music;
mod pieces;
mod play;
mod player;
mod practice;
mod racing;
mod records;
mod released;
mod replay;
mod settings;
mod share;
mod shared_well;
mod title;
mod together;
mod touch;
mod trainers;
mod versus;
mod waiting;
