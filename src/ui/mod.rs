//! What screens are made of: the [`Screen`] trait, the [`Route`]s between screens, and the parts that several share.

pub mod advice;
pub mod bindings;
pub mod clipboard;
mod context;
pub mod exercise;
mod file_change;
pub mod fumen;
mod gallery;
mod game_picker;
mod guards;
pub mod hints;
pub mod input;
pub mod page;
mod place;
pub mod plan;
mod player_name;
mod rater;
mod route;
mod saving;
mod screen;
pub mod standing;
mod text_editing;
pub mod tools;
pub mod touch;
pub mod touch_controls;

pub use context::{Cx, Handle, Ui};
pub use file_change::FileChange;
pub use gallery::Gallery;
pub use game_picker::{ChoiceId, GamePicker};
pub use guards::{DoublePress, ResultGuard};
pub use input::{respond_to, stepped};
pub use place::Place;
pub use rater::Rater;
pub use route::{
    BotDemo, DrillSource, EditorStart, Entrance, FinishedGame, GamePieces, Ghost, MatchConfig, NewGame, ReplayInfo,
    Reply, Route, Sharing,
};
pub use saving::Saving;
pub use screen::Screen;
pub use text_editing::TextEditing;
