//! The states that follow from one drawing.

use blockfall_engine::Shape;

/// The different quarter turns of a drawing, clockwise and without margins: one, two or four states.
pub fn turns(drawing: Shape) -> Vec<Shape> {
    let first = drawing.trimmed();
    std::iter::successors(Some(first), |state| Some(state.turned_clockwise()).filter(|next| *next != first)).collect()
}
