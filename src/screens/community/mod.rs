//! A server's community: its tables, gallery and ratings, and the player's own part in it.

mod account;
mod code_entry;
mod feed;
mod game;
mod home;
mod id;
mod join;
mod player;
mod publish;
mod quick_match;
mod replay;
mod rows;
mod table;
mod visit;

pub use account::AccountScreen;
pub use game::GameScreen;
pub use home::HomeScreen;
pub use join::JoinScreen;
pub use player::PlayerScreen;
pub use publish::PublishScreen;
pub use quick_match::QuickMatchScreen;
pub use replay::ReplayDialog;
pub use table::TableScreen;
pub use visit::Visit;
