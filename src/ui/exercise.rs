//! What puzzles, trainers and drills have in common on screen.

use std::hash::Hash;
use std::time::Duration;

use blockfall_kit::layout::{Env, Gap, Node};
use blockfall_kit::{Key, PadButton, Role, Text};

use super::Ui;
use super::tools::{self, Tool};
use crate::view::Icon;

/// How long each move of a solution is shown before it is made.
pub const STEP_TIME: Duration = Duration::from_millis(1100);
/// Search steps per frame: a few milliseconds.
pub const STEPS_PER_FRAME: usize = 8;

pub fn undo<Id: Copy + Hash + 'static>(ui: &Ui, id: Id) -> Tool<Id> {
    let tool = Tool::new(id, ui.strings.get("sandbox-undo")).in_bar(Icon::Undo);
    tool.key(Key::U).key(Key::Backspace).pad(PadButton::LeftTrigger)
}

pub fn retry<Id: Copy + Hash + 'static>(ui: &Ui, id: Id) -> Tool<Id> {
    Tool::new(id, ui.strings.get("puzzle-retry")).in_bar(Icon::RotateBack).key(Key::R)
}

pub fn solution<Id: Copy + Hash + 'static>(ui: &Ui, id: Id) -> Tool<Id> {
    Tool::new(id, ui.strings.get("puzzle-solution")).in_bar(Icon::Bulb).key(Key::H).pad(PadButton::Select)
}

/// `name` is a message id.
pub fn next<Id: Copy + Hash + 'static>(ui: &Ui, id: Id, name: &str) -> Tool<Id> {
    Tool::new(id, ui.strings.get(name)).in_bar(Icon::Last).key(Key::N).pad(PadButton::RightTrigger)
}

/// The message `id`, in the place of the game.
pub fn message<'a>(ui: &Ui, id: &str) -> Node<'a> {
    let text = Node::text(Text::new(ui.strings.get(id)).size(18.0).centered().wrapped()).role(Role::Status);
    Node::scroll("message", Node::column([text]).justify_center().pad(Gap::Large))
}

/// What goes above the bar: a `title`, and a solution's `keys` or else a `note`, for which large text leaves no room.
pub fn summary<'a>(env: &Env<'_>, title: Node<'a>, keys: Option<Node<'a>>, note: Option<Node<'a>>) -> Node<'a> {
    let below = keys.or(note.filter(|_| env.text_scale() == 1.0));
    tools::lines(env, [title].into_iter().chain(below)).min_height(64.0 * env.text_scale())
}
