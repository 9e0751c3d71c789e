//! The effects and the tune.

use blockfall_kit::audio::{Instrument, Sound};

const BLIP: Instrument = Instrument::pulse(0.5).volume(0.15).decay(0.06, 0.0);
const LEAD: Instrument = Instrument::pulse(0.25).volume(0.05).decay(0.15, 0.3).echo(0.33, 0.3);
const BASS: Instrument = Instrument::triangle().volume(0.11).decay(0.1, 0.4);

pub struct Sounds {
    pub bounce: Sound,
    pub brick: Sound,
    pub missed: Sound,
    pub cleared: Sound,
    pub music: Sound,
}

impl Sounds {
    pub fn new() -> Self {
        let compose = |step, parts: &[_]| Sound::compose(step, parts).expect("the notes are in order");
        let tune = [
            (LEAD, "D5 . F5 A5 - G5 F5 . | E5 . C5 G5 - F5 E5 . | D5 . Bb4 F5 - E5 D5 . | E5 - C#5 - A4 - . ."),
            (BASS, "D3 . D3 A2 . D3 A2 . | C3 . C3 G2 . C3 G2 . | Bb2 . Bb2 F2 . Bb2 F2 . | A2 . A2 E2 . A2 C#3 ."),
            (Instrument::drums().volume(0.1), "K H S H K K S H | % | % | K H S H K S? S S"),
        ];
        Self {
            bounce: compose(0.08, &[(BLIP, "D4")]),
            brick: compose(0.04, &[(BLIP, "D5 A5:2")]),
            missed: compose(0.5, &[(BLIP.decay(0.3, 0.0), "A4>A2")]),
            cleared: compose(0.08, &[(BLIP.decay(0.2, 0.0), "D5 F#5 A5 D6:4")]),
            music: compose(0.22, &tune),
        }
    }
}
