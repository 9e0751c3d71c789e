use std::f32::consts::TAU;
use std::fs;
use std::sync::mpsc::{Receiver, channel};

use blockfall_kit::audio::{Audio, Music, Recorder, Unplayable, UnplayableCause};
use tempfile::TempDir;

use crate::audio::{hertz, largest_step, ms, tone};

/// Half a second of a cosine, which starts and ends with a jump.
fn wav(pitch: f32, rate: u32, channels: u16) -> Vec<u8> {
    let sample = |index| ((TAU * pitch * index as f32 / rate as f32).cos() * 30_000.0) as i16;
    let data: Vec<u8> = (0..rate / 2).flat_map(|index| sample(index).to_le_bytes().repeat(channels.into())).collect();
    let (size, frame) = (data.len() as u32, channels * 2);
    let format = [[1, 0], channels.to_le_bytes()].concat();
    let rates = [rate.to_le_bytes(), (rate * u32::from(frame)).to_le_bytes()].concat();
    let riff = [b"RIFF", &(size + 36).to_le_bytes()[..], b"WAVEfmt \x10\0\0\0"].concat();
    [&riff[..], &format, &rates, &frame.to_le_bytes(), b"\x10\0data", &size.to_le_bytes(), &data].concat()
}

/// Plays the files, of which those with no bytes given are missing. The fallback is at 880 Hz.
fn play(files: &[(&str, Option<Vec<u8>>)]) -> (TempDir, Recorder, Receiver<Unplayable>) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        bytes.iter().for_each(|bytes| fs::write(folder.path().join(name), bytes).unwrap());
    }
    let paths = files.iter().map(|(name, _)| folder.path().join(name)).collect();
    let ((audio, recorder), (sender, reports)) = (Audio::offline(), channel());
    audio.play_music(Music::files(paths, tone("A5:9"), move |report| drop(sender.send(report))));
    (folder, recorder, reports)
}

#[test]
fn files_of_any_rate_play_in_tune_in_turn_and_round_again_without_a_click() {
    let (_folder, mut recorder, reports) = play(&[
        ("a.wav", Some(wav(220.0, 8000, 1))),
        ("歌.WAV", Some(wav(110.0, 44_100, 2))),
        ("c", Some(wav(150.0, 96_000, 2))),
    ]);
    let mut frames = Vec::new();
    for expected in [220.0, 110.0, 150.0, 220.0] {
        let heard = recorder.record(ms(500));
        assert!((hertz(&heard) - expected).abs() < 3.0, "{} for {expected}", hertz(&heard));
        frames.extend(heard.frames());
    }
    assert!(largest_step(&frames) < 0.02, "{}", largest_step(&frames));
    assert_eq!(reports.try_recv().ok(), None);
}

#[test]
fn a_file_that_cannot_be_played_is_named_once_and_skipped() {
    let good = wav(220.0, 8000, 1);
    let (folder, mut recorder, reports) = play(&[
        ("gone.ogg", None),
        ("", None),
        ("words.mp3", Some(b"These are not notes. ".repeat(100))),
        ("cut.wav", Some(good[..60].to_vec())),
        ("good.wav", Some(good)),
    ]);
    assert!((hertz(&recorder.record(ms(2000))) - 220.0).abs() < 3.0);
    let reports: Vec<_> = reports.try_iter().collect();
    let expected = [
        ("gone.ogg", UnplayableCause::Unreadable),
        ("", UnplayableCause::Unreadable),
        ("words.mp3", UnplayableCause::Unsupported),
        ("cut.wav", UnplayableCause::Damaged),
    ];
    let found: Vec<_> = reports.iter().map(|report| (report.path.clone(), report.cause)).collect();
    assert_eq!(found, expected.map(|(name, cause)| (folder.path().join(name), cause)));
    assert!(reports[2].to_string().contains("words.mp3"));
}

#[test]
fn with_no_file_that_plays_the_fallback_does() {
    for files in [&[("empty.ogg", Some(Vec::new()))][..], &[]] {
        let (_folder, mut recorder, reports) = play(files);
        assert!((hertz(&recorder.record(ms(300))) - 880.0).abs() < 3.0);
        assert_eq!(reports.try_iter().count(), files.len());
    }
}

#[test]
fn a_damaged_header_is_played_or_reported() {
    let good = wav(220.0, 8000, 1);
    for (place, byte) in (0..44).flat_map(|place| [0, 1, 0x7f, 0xff].map(|byte| (place, byte))) {
        let mut bytes = good.clone();
        bytes[place] = byte;
        let (_folder, mut recorder, reports) = play(&[("odd.wav", Some(bytes))]);
        // Byte 23 as 255 makes the decoder panic where overflow is checked.
        let heard = recorder.record(ms(100));
        let is_fallback = heard.peak() > 0.4 && (hertz(&heard) - 880.0).abs() < 3.0;
        assert_eq!(is_fallback, reports.try_recv().is_ok(), "byte {place} as {byte}");
    }
}
