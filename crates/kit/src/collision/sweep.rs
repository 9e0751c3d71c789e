//! Where two bodies meet. One shrinks to a moving point as the other grows to a box with round corners.

use super::{Body, Collision};
use crate::Point;

/// Doubles, so that a long way loses nothing of a thin brick.
type Pair = [f64; 2];

pub(super) fn meet(first: &Body, second: &Body) -> Option<Collision> {
    let half = |body: &Body| [body.core.w, body.core.h].map(|side| f64::from(side) / 2.0);
    let center = |body: &Body| add([body.core.x, body.core.y].map(f64::from), half(body), 1.0);
    let way = |body: &Body| [body.way.x, body.way.y].map(f64::from);
    let (start, way) = (add(center(first), center(second), -1.0), add(way(first), way(second), -1.0));
    let (half, radius) = (add(half(first), half(second), 1.0), f64::from(first.radius) + f64::from(second.radius));

    let (distance, outward) = distance_to_box(start, half);
    let (time, normal) = if distance < radius { (0.0, outward) } else { enter(start, way, half, radius)? };
    let normal = Point::new(normal[0] as f32, normal[1] as f32);
    Some(Collision { time: time as f32, normal, depth: (radius - distance).max(0.0) as f32 })
}

fn add(a: Pair, b: Pair, times: f64) -> Pair {
    [a[0] + b[0] * times, a[1] + b[1] * times]
}

fn dot(a: Pair, b: Pair) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn along(axis: usize, sign: f64) -> Pair {
    if axis == 0 { [sign.signum(), 0.0] } else { [0.0, sign.signum()] }
}

/// From a box around the origin, negative inside; and the way out.
fn distance_to_box(point: Pair, half: Pair) -> (f64, Pair) {
    let beyond = [0, 1].map(|axis| point[axis].abs() - half[axis]);
    if beyond[0] > 0.0 && beyond[1] > 0.0 {
        let distance = dot(beyond, beyond).sqrt();
        return (distance, [0, 1].map(|axis| (beyond[axis] / distance).copysign(point[axis])));
    }
    let axis = usize::from(beyond[1] > beyond[0]);
    (beyond[axis], along(axis, point[axis]))
}

/// When a point that starts outside enters the rounded box, and the normal there.
fn enter(start: Pair, way: Pair, half: Pair, radius: f64) -> Option<(f64, Pair)> {
    let (mut enters, mut leaves, mut side) = (f64::NEG_INFINITY, f64::INFINITY, 0);
    for axis in 0..2 {
        let reach = half[axis] + radius;
        if way[axis] == 0.0 {
            if start[axis].abs() >= reach {
                return None;
            }
            continue;
        }
        let [near, far] = [-reach, reach].map(|edge| (edge * way[axis].signum() - start[axis]) / way[axis]);
        if near > enters {
            (enters, side) = (near, axis);
        }
        leaves = leaves.min(far);
    }
    // Bodies of no thickness enter and leave at the same moment, and still cross.
    let is_flat = half[side] + radius == 0.0;
    if enters >= 1.0 || leaves <= 0.0 || enters > leaves || (enters == leaves && !is_flat) {
        return None;
    }
    let time = enters.max(0.0);
    let at = add(start, way, time);
    if radius == 0.0 || (0..2).any(|axis| at[axis].abs() < half[axis]) {
        return Some((time, along(side, -way[side])));
    }
    // It enters the square corner of the bounds, and so meets that corner's circle or nothing.
    let from_corner = add(start, [0, 1].map(|axis| half[axis].copysign(at[axis])), -1.0);
    let (speed, approach) = (dot(way, way), -dot(from_corner, way));
    let squared = approach * approach - speed * (dot(from_corner, from_corner) - radius * radius);
    let time = ((approach - squared.sqrt()) / speed).max(0.0);
    (approach > 0.0 && squared > 0.0 && time < 1.0)
        .then(|| (time, add(from_corner, way, time).map(|part| part / radius)))
}
