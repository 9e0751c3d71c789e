//! Gamepads, read on a thread that sleeps until one is touched, plugged in or pulled out.

use std::time::Duration;

use gilrs::{Axis, Button, EventType, GilrsBuilder};

use crate::PadButton;
use crate::stage::PadChange;

/// A stick presses a direction this far out, well beyond any drift, and lets go only much further in.
const PRESS: Reach = Reach { distance: 0.55, share: 0.8 };
const HOLD: Reach = Reach { distance: 0.35, share: 0.45 };
/// A read comes back empty after each burst of events; many in a row mean a broken device.
const MOST_EMPTY_READS: u32 = 16;
const REST: Duration = Duration::from_millis(20);

struct Reach {
    distance: f32,
    /// The least part of the push across it. This keeps diagonals narrow, so that a sloppy "left" is not also "up".
    share: f32,
}

/// Calls `tell` with each change for as long as it returns `true`. With no thread or no library, there are no pads.
pub fn listen(mut tell: impl FnMut(PadChange) -> bool + Send + 'static) {
    let _ = std::thread::Builder::new().name("gamepads".into()).spawn(move || {
        // Force feedback would wake 20 times a second.
        let builder = GilrsBuilder::new().with_force_feedback(false).set_axis_to_btn(PRESS.distance, HOLD.distance);
        let Ok(mut gilrs) = builder.build() else { return };
        let (mut pads, mut empty_reads) = (Pads::default(), 0);
        loop {
            let Some(event) = gilrs.next_event_blocking(None) else {
                empty_reads = MOST_EMPTY_READS.min(empty_reads + 1);
                if empty_reads == MOST_EMPTY_READS {
                    std::thread::sleep(REST);
                }
                continue;
            };
            empty_reads = 0;
            if !pads.read(event.id.into(), event.event).into_iter().all(&mut tell) {
                return;
            }
        }
    });
}

#[derive(Default)]
struct Pad {
    device: usize,
    /// The lowest that was free at its first press, so that a pad which lies unused takes nobody's place.
    number: Option<usize>,
    held: Vec<PadButton>,
    stick: [f32; 2],
}

#[derive(Default)]
struct Pads(Vec<Pad>);

impl Pads {
    fn read(&mut self, device: usize, event: EventType) -> Vec<PadChange> {
        let index = self.0.iter().position(|pad| pad.device == device).unwrap_or_else(|| {
            self.0.push(Pad { device, ..Pad::default() });
            self.0.len() - 1
        });
        let wanted = match event {
            EventType::ButtonPressed(button, _) => Vec::from_iter(named(button).map(|button| (button, true))),
            EventType::ButtonReleased(button, _) => Vec::from_iter(named(button).map(|button| (button, false))),
            EventType::AxisChanged(axis @ (Axis::LeftStickX | Axis::LeftStickY), value, _) => {
                self.0[index].stick[usize::from(axis == Axis::LeftStickY)] = value;
                self.0[index].directions()
            }
            EventType::Disconnected => {
                return Vec::from_iter(self.0.remove(index).number.map(|_| PadChange::Unplugged));
            }
            _ => Vec::new(),
        };
        wanted.into_iter().filter_map(|(button, down)| self.set(index, button, down)).collect()
    }

    fn set(&mut self, index: usize, button: PadButton, down: bool) -> Option<PadChange> {
        let free = (0..=self.0.len()).find(|&number| self.0.iter().all(|pad| pad.number != Some(number)))?;
        let pad = &mut self.0[index];
        if pad.held.contains(&button) == down {
            return None;
        }
        pad.held.retain(|&held| held != button);
        pad.held.extend(down.then_some(button));
        Some(PadChange::Button { gamepad: *pad.number.get_or_insert(free), button, down })
    }
}

impl Pad {
    /// Whether each direction of the stick is down, releases first.
    fn directions(&self) -> Vec<(PadButton, bool)> {
        use PadButton::{StickDown, StickLeft, StickRight, StickUp};
        let [x, y] = self.stick;
        let pushes = [(StickLeft, -x, y), (StickRight, x, y), (StickUp, y, x), (StickDown, -y, x)];
        let mut directions = pushes.map(|(button, along, across)| {
            let reach = if self.held.contains(&button) { HOLD } else { PRESS };
            (button, along >= reach.distance && along >= reach.share * across.abs())
        });
        directions.sort_by_key(|&(_, down)| down);
        directions.into()
    }
}

fn named(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::Start => PadButton::Start,
        Button::Select => PadButton::Select,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use PadButton::{South, StickDown, StickLeft, StickRight, StickUp};

    fn change(gamepad: usize, button: PadButton, down: bool) -> PadChange {
        PadChange::Button { gamepad, button, down }
    }

    fn press(button: Button) -> EventType {
        EventType::ButtonPressed(button, button.to_nec().unwrap())
    }

    /// All that a stick does on its way through these places.
    fn steer(places: impl IntoIterator<Item = (f32, f32)>) -> Vec<PadChange> {
        let (mut pads, code) = (Pads::default(), Button::South.to_nec().unwrap());
        let axes = places.into_iter().flat_map(|(x, y)| [(Axis::LeftStickX, x), (Axis::LeftStickY, y)]);
        axes.flat_map(|(axis, value)| pads.read(7, EventType::AxisChanged(axis, value, code))).collect()
    }

    #[test]
    fn drift_moves_nothing() {
        let wandering = (0..1000u16).map(f32::from).map(|step| (0.5 * step.sin(), 0.5 * (step * 0.7).cos()));
        assert_eq!(steer(wandering.chain([(f32::NAN, 0.0)])), []);
    }

    #[test]
    fn a_stick_that_trembles_at_the_threshold_presses_once_and_lets_go_at_a_drifting_rest() {
        let trembling = [0.5, 0.56, 0.5, 0.6, 0.4, 0.56, 0.3, 0.4, 0.3].map(|x| (x, 0.0));
        assert_eq!(steer(trembling), [change(0, StickRight, true), change(0, StickRight, false)]);
    }

    #[test]
    fn a_sloppy_push_is_one_direction_and_a_true_diagonal_is_two() {
        assert_eq!(steer([(-0.8, 0.6)]), [change(0, StickLeft, true)]);
        assert_eq!(steer([(-0.7, -0.7)]), [change(0, StickLeft, true), change(0, StickDown, true)]);
    }

    #[test]
    fn a_flick_across_lets_go_before_it_presses() {
        let expected = [change(0, StickDown, true), change(0, StickDown, false), change(0, StickUp, true)];
        assert_eq!(steer([(0.0, -1.0), (0.0, 1.0)]), expected);
    }

    #[test]
    fn pads_are_numbered_as_they_are_first_pressed_and_a_new_one_takes_a_free_number() {
        let mut pads = Pads::default();
        assert_eq!([0, 1, 2].map(|device| pads.read(device, EventType::Connected)), [[], [], []]);
        assert_eq!(pads.read(2, press(Button::South)), [change(0, South, true)]);
        assert_eq!(pads.read(1, press(Button::South)), [change(1, South, true)]);
        assert_eq!(pads.read(0, EventType::Disconnected), []);
        assert_eq!(pads.read(2, EventType::Disconnected), [PadChange::Unplugged]);
        assert_eq!(pads.read(1, press(Button::LeftTrigger)), [change(1, PadButton::LeftBumper, true)]);
        assert_eq!(pads.read(3, press(Button::South)), [change(0, South, true)]);
        assert_eq!(pads.read(3, press(Button::Mode)), []);
    }
}
