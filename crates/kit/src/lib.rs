//! A small framework for casual 2D games.

mod app;
pub mod audio;
mod color;
mod draw;
mod geometry;
mod harness;
mod image;
mod input;
mod platform;
mod scene;
mod stage;
mod text;
mod widgets;

pub use app::{App, WindowError};
pub use color::Color;
pub use draw::Canvas;
pub use geometry::{Point, Rect};
pub use harness::Harness;
pub use image::{Image, ImageError};
pub use input::{Bindings, Control, Event, InputState, Key, MouseButton, PadButton};
pub use scene::{Context, Scene, Waker};
pub use text::{Align, ShownText, Text};
pub use widgets::{Hint, Menu, Nav, ProgressBar, Response, Theme, Widget};
