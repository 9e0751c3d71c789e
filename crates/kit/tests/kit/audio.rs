use std::time::Duration;

use blockfall_kit::audio::{Audio, Frame, Instrument, Recorder, Recording, SAMPLE_RATE, Sound};
use blockfall_kit::{App, Canvas, Context, Harness, Scene};

const SINE: Instrument = Instrument::sine().volume(0.5);

pub fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

pub fn tone(notes: &str) -> Sound {
    Sound::compose(0.5, &[(SINE, notes)]).unwrap()
}

pub fn hertz(recording: &Recording) -> f32 {
    let frames = recording.frames();
    let rises: Vec<_> = (1..frames.len()).filter(|&at| frames[at - 1][0] < 0.0 && frames[at][0] >= 0.0).collect();
    (rises.len() - 1) as f32 * SAMPLE_RATE as f32 / (rises[rises.len() - 1] - rises[0]) as f32
}

/// The largest step between neighbours. A sine of 220 Hz at half scale makes 0.0144; a click is many times that.
pub fn largest_step(frames: &[Frame]) -> f32 {
    frames.windows(2).map(|two| (two[1][0] - two[0][0]).abs()).fold(0.0, f32::max)
}

fn playing(notes: &str) -> (Audio, Recorder) {
    let (audio, mut recorder) = Audio::offline();
    audio.play_music(tone(notes));
    recorder.record(ms(100));
    (audio, recorder)
}

#[test]
fn notes_are_in_tune_on_every_wave() {
    for instrument in [Instrument::sine(), Instrument::triangle(), Instrument::saw(), Instrument::pulse(0.25)] {
        for (note, shift, expected) in
            [("A4", 0.0, 440.0), ("C4", 0.0, 261.63), ("Bb2", 0.0, 116.54), ("F#5", 12.0, 1480.0)]
        {
            let (audio, mut recorder) = Audio::offline();
            audio.play_shifted(&Sound::compose(1.0, &[(instrument, note)]).unwrap(), shift);
            recorder.record(ms(20));
            let heard = hertz(&recorder.record(ms(500)));
            assert!((heard / expected - 1.0).abs() < 0.001, "{note} on {instrument:?} is {heard} Hz");
        }
    }
}

#[test]
fn the_short_forms_mean_what_the_long_ones_do() {
    assert_eq!(tone("C4:3 .:2 E4+G4:2"), tone("C4 - - . . E4+G4 -"));
    assert_eq!(tone("C4 D4 | % | E4:2 | -:2"), tone("C4 D4 C4 D4 E4:4"));
    assert_eq!(tone("C4 .").then(&tone("Db4")), tone("C4 . C#4"));
    assert_ne!(tone("C4 -"), tone("C4 C4"));
}

#[test]
fn a_mistake_is_named_with_its_part_and_bar() {
    for (notes, expected) in [
        ("C4 D4 | E4 H4", "part 2, bar 2: \"H4\" is not a note"),
        ("C4 D4 | E4", "part 2, bar 2: it has 1 steps, but the first bar has 2"),
        ("%", "part 2, bar 1: `%` has no bar before it"),
        ("C4:0", "part 2, bar 1: \"C4:0\" needs a length"),
        ("C4:99999 C4:4294967295", "part 2, bar 1: \"C4:4294967295\" needs a length"),
        ("C9", "part 2, bar 1: \"C9\" is not a note"),
        ("C4+", "part 2, bar 1: \"\" is not a note"),
        ("音4", "part 2, bar 1: \"音4\" is not a note"),
    ] {
        let error = Sound::compose(0.1, &[(SINE, "C4"), (SINE, notes)]).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{notes}: {error}");
    }
    for step in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(Sound::compose(step, &[]).is_err());
    }
}

#[test]
fn nothing_that_a_game_can_do_clicks() {
    let changes: [fn(&Audio); 12] = [
        |audio| audio.set_music_on(false),
        |audio| audio.set_music_on(true),
        |audio| audio.set_music_volume(0.1),
        |audio| audio.set_music_volume(1.0),
        |audio| audio.play_music(tone("G3")),
        |audio| audio.set_music_paused(true),
        |audio| audio.set_music_paused(false),
        Audio::stop_music,
        |audio| audio.play(&tone("A3")),
        |audio| audio.set_effects_volume(0.7),
        |audio| audio.set_muted(true),
        |audio| audio.set_muted(false),
    ];
    for pause in [3, 17, 101] {
        let (audio, mut recorder) = Audio::offline();
        audio.play_music(tone("A3:4"));
        let mut frames = recorder.record(ms(100)).frames().to_vec();
        for change in changes {
            change(&audio);
            frames.extend(recorder.record(ms(pause)).frames());
        }
        assert!((0.014..0.035).contains(&largest_step(&frames)), "{} at {pause} ms", largest_step(&frames));
    }
}

#[test]
fn the_seam_of_a_loop_is_like_any_other_beat() {
    let (_, mut looped) = playing("A3 C4");
    let (_, mut written_out) = playing("A3 C4 A3 C4 A3 C4");
    assert!(looped.record(ms(2500)) == written_out.record(ms(2500)));
}

#[test]
fn a_pile_of_effects_is_turned_down_and_not_clipped() {
    let (audio, mut recorder) = playing("A3:8");
    (0..1000).for_each(|_| audio.play(&tone("A3")));
    let pile = recorder.record(ms(1500));
    assert!((0.8..0.9).contains(&pile.peak()), "{}", pile.peak());
    assert!(largest_step(&pile.frames()[1000..]) < 0.035, "flattened tops would have steep sides");
    assert!((recorder.record(ms(100)).peak() - 0.5).abs() < 0.01, "the music comes back");
}

#[test]
fn an_effect_asked_for_twice_at_once_plays_once() {
    let ((audio, mut recorder), sound) = (Audio::offline(), tone("A3"));
    audio.play(&sound);
    audio.play(&sound);
    recorder.record(ms(5));
    audio.play(&sound);
    assert!((recorder.record(ms(300)).peak() - 0.5).abs() < 0.01);
}

#[test]
fn music_that_is_off_spares_the_effects_and_keeps_its_place() {
    let (audio, mut recorder) = playing("A3 A4:9");
    audio.set_music_on(false);
    recorder.record(ms(40));
    assert!(!audio.is_music_on() && !recorder.is_sounding() && recorder.record(ms(1000)).is_silent());
    audio.play(&tone("A5"));
    assert!((hertz(&recorder.record(ms(1000))) - 880.0).abs() < 2.0);
    audio.set_music_on(true);
    assert!((hertz(&recorder.record(ms(300))) - 220.0).abs() < 2.0);
}

#[test]
fn muting_silences_all_and_saves_up_no_effects() {
    let (audio, mut recorder) = playing("A3:9");
    audio.play(&tone("A5:9"));
    recorder.record(ms(40));
    audio.set_muted(true);
    recorder.record(ms(40));
    audio.play(&tone("A6:9"));
    assert!(!recorder.is_sounding() && recorder.record(ms(100)).is_silent());
    audio.set_muted(false);
    assert!((hertz(&recorder.record(ms(300))) - 220.0).abs() < 2.0);
}

#[test]
fn the_same_music_goes_on_and_other_music_starts_over() {
    let (audio, mut recorder) = playing("A3 A4:9");
    recorder.record(ms(500));
    audio.play_music(tone("A3 A4:9"));
    assert!((hertz(&recorder.record(ms(300))) - 440.0).abs() < 2.0);
    audio.stop_music();
    recorder.record(ms(40));
    assert!(!recorder.is_sounding());
    audio.play_music(tone("A3 A4:9"));
    assert!((hertz(&recorder.record(ms(300))) - 220.0).abs() < 2.0);
}

#[test]
fn the_volumes_are_apart() {
    let (audio, mut recorder) = playing("A3:9");
    audio.set_music_volume(0.5);
    recorder.record(ms(40));
    assert!((recorder.record(ms(100)).peak() - 0.125).abs() < 0.005);
    audio.set_music_volume(f32::NAN);
    recorder.record(ms(40));
    audio.play(&tone("A3"));
    assert!((recorder.record(ms(100)).peak() - 0.5).abs() < 0.005);
}

#[test]
fn wild_instruments_stay_finite_and_end() {
    for value in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0] {
        let wild = Instrument::pulse(value).volume(1.0).attack(value).decay(value, value).release(value);
        let wild = wild.cutoff(value).vibrato(value).pan(value).echo(value, value).transpose(value);
        let (audio, mut recorder) = Audio::offline();
        audio.play_shifted(&Sound::compose(0.01, &[(wild, "C0>B8! K+X")]).unwrap(), value);
        assert!(recorder.record(ms(16_000)).frames().as_flattened().iter().all(|sample| sample.abs() < 0.9));
        assert!(!recorder.is_sounding());
    }
}

#[test]
fn a_scene_is_heard_only_while_its_window_has_the_focus() {
    struct Hum;
    impl Scene for Hum {
        fn enter(&mut self, cx: &mut Context) {
            cx.audio().play_music(tone("A3:9"));
        }
        fn draw(&self, _: &mut Canvas, _: &()) {}
    }
    let mut game = Harness::new(App::new("Hum"), Hum);
    assert!((hertz(&game.listen(ms(300))) - 220.0).abs() < 2.0);
    game.set_focused(false);
    game.advance(ms(50));
    assert!(game.listen(ms(300)).is_silent());
    game.set_focused(true);
    assert!(game.listen(ms(300)).peak() > 0.4);
}
