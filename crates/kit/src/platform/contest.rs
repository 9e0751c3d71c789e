//! Which presenter is the quicker for this window, on this machine.
//!
//! The window's size gives the first guess. A change costs a pause, so the other is tried only if frames come late.

use std::time::Duration;

/// Beyond 1920 × 1200, repainting and sending a whole window tends to take a processor too long.
const LARGE_PIXELS: u64 = 1920 * 1200;
/// A presenter is judged by so many frames,
const FRAMES: usize = 32;
/// less the slowest few, which the system may have interrupted.
const FORGIVEN: usize = 4;

#[derive(Default)]
pub struct Contest {
    /// Of the window when the contest began.
    pixels: u64,
    is_on_gpu: bool,
    /// What a frame cost the presenter that was found too slow.
    to_beat: Option<Duration>,
    is_decided: bool,
    recent: Vec<Duration>,
}

impl Contest {
    /// Whether the GPU should paint a window of so many `pixels`.
    pub fn wants_gpu(&mut self, pixels: u64) -> bool {
        // Only a large change begins again, so that dragging a corner about does not switch to and fro.
        if !(self.pixels * 2 / 3..=self.pixels * 3 / 2).contains(&pixels) {
            *self = Self { pixels, is_on_gpu: pixels > LARGE_PIXELS, ..Self::default() };
        }
        self.is_on_gpu
    }

    /// Notes what a frame cost the presenter that was wanted. `refresh` is the display's period.
    pub fn note(&mut self, cost: Duration, refresh: Duration) {
        if self.is_decided {
            return;
        }
        self.recent.push(cost);
        if self.recent.len() < FRAMES {
            return;
        }
        self.recent.sort_unstable();
        let cost = self.recent[FRAMES - FORGIVEN - 1];
        self.recent.clear();
        match self.to_beat {
            None if cost <= refresh => {}
            None => (self.is_on_gpu, self.to_beat) = (!self.is_on_gpu, Some(cost)),
            Some(other) => (self.is_on_gpu, self.is_decided) = (self.is_on_gpu ^ (cost > other), true),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SMALL: u64 = 960 * 720;
    const LARGE: u64 = 3840 * 2160;

    /// Who paints each run of frames, if they cost the CPU and the GPU so many milliseconds at 100 Hz.
    fn painters(pixels: u64, costs: [u64; 2]) -> String {
        let mut contest = Contest::default();
        let run = |_| {
            let on_gpu = contest.wants_gpu(pixels);
            for frame in 0..FRAMES {
                let cost = if frame < FORGIVEN { 500 } else { costs[usize::from(on_gpu)] };
                contest.note(Duration::from_millis(cost), Duration::from_millis(10));
            }
            if on_gpu { 'G' } else { 'C' }
        };
        (0..4).map(run).collect()
    }

    #[test]
    fn the_first_guess_stays_while_it_keeps_up_and_otherwise_the_quicker_wins() {
        assert_eq!([painters(SMALL, [9, 1]), painters(LARGE, [1, 9])], ["CCCC", "GGGG"]);
        assert_eq!([painters(SMALL, [20, 15]), painters(SMALL, [20, 30])], ["CGGG", "CGCC"]);
        assert_eq!([painters(LARGE, [15, 20]), painters(LARGE, [30, 20])], ["GCCC", "GCGG"]);
    }

    #[test]
    fn only_a_large_change_of_size_begins_again() {
        let mut contest = Contest::default();
        let sizes = [1920 * 1080, 2000 * 1200, 2560 * 1440, 2200 * 1200, SMALL];
        assert_eq!(sizes.map(|pixels| contest.wants_gpu(pixels)), [false, false, true, true, false]);
    }
}
