//! Boards that can be dug out: layers of garbage, each added under the last, with gaps where pieces sink into it.

use blockfall_engine::{Placement, Stack};

use super::{Drop, Workshop};

const TRIES_A_LAYER: usize = 200;

pub(super) fn draft(workshop: &mut Workshop, pieces: usize) -> Option<(Stack, Vec<Drop>)> {
    let (mut stack, mut drops) = (workshop.empty, Vec::new());
    while drops.len() < pieces {
        // Now and then a layer takes two pieces, so that not every move clears.
        let count = (1 + usize::from(workshop.below(3) == 0)).min(pieces - drops.len());
        let rows =
            1 + workshop.below(if workshop.depth - stack.top() > 2 * (pieces - drops.len()) as i32 { 2 } else { 1 });
        (stack, drops) = (0..TRIES_A_LAYER).find_map(|attempt| {
            // A piece with a gap between its rows cannot sink by two.
            let rows = if attempt < TRIES_A_LAYER / 2 { rows } else { 1 };
            add_layer(workshop, &stack, &drops, rows, count)
        })?;
    }
    Some((stack, drops))
}

fn add_layer(
    workshop: &mut Workshop,
    above: &Stack,
    earlier: &[Drop],
    rows: i32,
    count: usize,
) -> Option<(Stack, Vec<Drop>)> {
    workshop.work += 4;
    if above.top() + rows > workshop.depth {
        return None;
    }
    let (mut stack, mut drops) = (*above, earlier.to_vec());
    for _ in 0..rows {
        stack.raise(0);
        stack.set(0, 0, true);
    }
    for _ in 0..count {
        let piece = workshop.piece(&drops);
        let state = workshop.below(workshop.set.piece(piece).states.len() as i32) as u8;
        let at = Placement { piece, state, x: 0, y: 0 };
        let x = workshop.below(stack.width() - i32::from(workshop.set.state(at).shape.width()) + 1);
        let at = Placement { x, ..at };
        workshop.set.cells(at).filter(|&(_, y)| y < rows).for_each(|(x, y)| stack.set(x, y, false));
        drops.push(at);
    }
    let is_garbage = |&row: &u32| row != 0 && row != stack.full_row();
    (stack.rows()[..rows as usize].iter().all(is_garbage) && digs_out(workshop, stack, &drops)?)
        .then_some((stack, drops))
}

/// Whether the last of the drops, and no earlier one, clears the last of the stack's rows.
fn digs_out(workshop: &mut Workshop, mut stack: Stack, drops: &[Drop]) -> Option<bool> {
    let mut garbage = stack.top();
    for &drop in drops {
        let (_, cleared) = workshop.play(&mut stack, drop).filter(|_| garbage > 0)?;
        garbage -= cleared.iter().take_while(|&y| y < garbage).count() as i32;
    }
    Some(garbage == 0)
}
