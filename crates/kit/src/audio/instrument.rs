//! How a note sounds.

use super::within;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Wave {
    Pulse { width: f32 },
    Saw,
    Triangle,
    Sine,
    Noise,
}

/// A wave and how it swells and fades. Times are in seconds; a value out of range is taken as the nearest in range.
///
/// ```
/// # use blockfall_kit::audio::Instrument;
/// const LEAD: Instrument = Instrument::pulse(0.25).decay(0.2, 0.6).vibrato(0.2).echo(0.3, 0.25);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Instrument {
    pub(super) wave: Wave,
    pub(super) volume: f32,
    pub(super) attack: f32,
    pub(super) decay: f32,
    pub(super) sustain: f32,
    pub(super) release: f32,
    pub(super) cutoff: f32,
    pub(super) vibrato: f32,
    pub(super) pan: f32,
    pub(super) echo_delay: f32,
    pub(super) echo_volume: f32,
    pub(super) transpose: f32,
}

impl Instrument {
    const fn new(wave: Wave) -> Self {
        Self {
            wave,
            volume: 0.25,
            attack: 0.003,
            decay: 0.1,
            sustain: 1.0,
            release: 0.03,
            cutoff: 8000.0,
            vibrato: 0.0,
            pan: 0.0,
            echo_delay: 0.0,
            echo_volume: 0.0,
            transpose: 0.0,
        }
    }

    /// The classic chip voice: hollow at a `width` of 0.5, reedy at 0.25, thin at 0.125.
    pub const fn pulse(width: f32) -> Self {
        Self::new(Wave::Pulse { width: within(width, 0.05, 0.95) })
    }

    /// Bright and brassy.
    pub const fn saw() -> Self {
        Self::new(Wave::Saw)
    }

    /// Soft: a flute up high, a round bass down low.
    pub const fn triangle() -> Self {
        Self::new(Wave::Triangle)
    }

    /// A pure tone.
    pub const fn sine() -> Self {
        Self::new(Wave::Sine)
    }

    /// A hiss that lies between the note's pitch and the [`cutoff`](Self::cutoff).
    pub const fn noise() -> Self {
        Self::new(Wave::Noise)
    }

    /// A drum kit: in its part, write `K`, `S`, `H` and the other drums of [`Sound`](super::Sound).
    pub const fn drums() -> Self {
        Self::noise()
    }

    /// How loud, from 0 to 1. At first 0.25, which leaves room for other parts.
    pub const fn volume(self, volume: f32) -> Self {
        Self { volume: within(volume, 0.0, 1.0), ..self }
    }

    /// How long a note takes to swell. Never so short as to click.
    pub const fn attack(self, seconds: f32) -> Self {
        Self { attack: within(seconds, 0.001, 10.0), ..self }
    }

    /// A held note sinks toward `level` (0 to 1), most of the way within `seconds`.
    pub const fn decay(self, seconds: f32, level: f32) -> Self {
        Self { decay: within(seconds, 0.002, 60.0), sustain: within(level, 0.0, 1.0), ..self }
    }

    /// How long a note rings on after its end.
    pub const fn release(self, seconds: f32) -> Self {
        Self { release: within(seconds, 0.005, 10.0), ..self }
    }

    /// Softens what lies above this many hertz. At first 8,000.
    pub const fn cutoff(self, hertz: f32) -> Self {
        Self { cutoff: within(hertz, 20.0, 20_000.0), ..self }
    }

    /// Long notes waver by this many semitones.
    pub const fn vibrato(self, semitones: f32) -> Self {
        Self { vibrato: within(semitones, 0.0, 12.0), ..self }
    }

    /// Where it stands, from -1 (left) to 1 (right).
    pub const fn pan(self, pan: f32) -> Self {
        Self { pan: within(pan, -1.0, 1.0), ..self }
    }

    /// Each note comes again after `seconds`, from the other side, at `volume` (0 to 1) times its loudness.
    pub const fn echo(self, seconds: f32, volume: f32) -> Self {
        Self { echo_delay: within(seconds, 0.0, 5.0), echo_volume: within(volume, 0.0, 1.0), ..self }
    }

    /// Plays this many semitones above what is written. A tenth beside the same part in tune makes a chorus.
    pub const fn transpose(self, semitones: f32) -> Self {
        Self { transpose: within(semitones, -48.0, 48.0), ..self }
    }
}

/// One layer of a drum: an instrument sliding between two MIDI pitches in so many seconds.
pub(super) type Stroke = (Instrument, [u8; 2], f32);

/// The layers of the drum with this letter. Their volumes are relative to the part's.
pub(super) fn drum(letter: &str) -> Option<&'static [Stroke]> {
    const fn hit(instrument: Instrument, volume: f32, decay: f32) -> Instrument {
        instrument.volume(volume).attack(0.001).decay(decay, 0.0).release(decay * 2.0)
    }
    const SKIN: Instrument = Instrument::triangle();
    const METAL: Instrument = Instrument::noise().cutoff(12_000.0);
    const KICK: &[Stroke] =
        &[(hit(Instrument::sine(), 1.0, 0.07), [52, 31], 0.06), (hit(SKIN, 0.4, 0.01), [69, 45], 0.02)];
    const SNARE: &[Stroke] =
        &[(hit(Instrument::noise().cutoff(6000.0), 1.0, 0.05), [76, 76], 0.1), (hit(SKIN, 0.6, 0.035), [58, 50], 0.05)];
    const HAT: &[Stroke] = &[(hit(METAL, 0.55, 0.014), [116, 116], 0.04)];
    const OPEN_HAT: &[Stroke] = &[(hit(METAL, 0.45, 0.07), [114, 114], 0.15)];
    const TOM: &[Stroke] = &[(hit(SKIN, 0.9, 0.08), [55, 43], 0.14)];
    const CRASH: &[Stroke] = &[(hit(METAL, 0.5, 0.35), [105, 112], 0.7)];
    Some(match letter {
        "K" => KICK,
        "S" => SNARE,
        "H" => HAT,
        "O" => OPEN_HAT,
        "T" => TOM,
        "X" => CRASH,
        _ => return None,
    })
}
