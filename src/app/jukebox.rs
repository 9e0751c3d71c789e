//! Keeps the speakers in step with the sound settings.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

use blockfall_formats::words::printable;
use blockfall_kit::audio::{Audio, Music, Unplayable};

use super::Shared;
use crate::settings::Playlist;
use crate::sounds::Tune;
use crate::storage::Ticket;

const EXTENSIONS: [&str; 4] = ["ogg", "oga", "mp3", "wav"];

#[derive(Default)]
pub struct Jukebox {
    playing: Option<Playlist>,
    listing: Option<Ticket<Vec<PathBuf>>>,
    skipped: Option<Receiver<Unplayable>>,
}

impl Jukebox {
    pub fn update(&mut self, audio: &Audio, shared: &mut Shared) {
        let sound = shared.settings.sound;
        audio.set_music_on(sound.music);
        audio.set_music_volume(f32::from(sound.music_volume) / 100.0);
        audio.set_effects_volume(f32::from(sound.effects_volume) / 100.0);
        if sound.music && self.playing.replace(sound.playlist) != Some(sound.playlist) {
            self.listing = None;
            match sound.playlist {
                Playlist::AllTunes => audio.play_music(Tune::medley()),
                Playlist::Tune(tune) => audio.play_music(tune.sound()),
                Playlist::OwnFiles => self.listing = Some(list_music(shared)),
            }
        }
        if let Some(paths) = self.listing.as_ref().and_then(Ticket::take) {
            self.play_files(audio, shared, paths);
        }
        for Unplayable { path, .. } in self.skipped.iter().flat_map(Receiver::try_iter) {
            let path = printable(&path.to_string_lossy()).into_owned();
            shared.notices.warn(shared.words.with("music-unplayable", &[("path", path.into())]));
        }
    }

    fn play_files(&mut self, audio: &Audio, shared: &mut Shared, paths: Vec<PathBuf>) {
        if paths.is_empty() {
            let path = shared.storage.folders().music().display().to_string();
            shared.notices.tell(shared.words.with("music-folder-empty", &[("path", path.into())]));
        }
        let ((report, skipped), waker) = (channel(), shared.waker.clone());
        self.skipped = Some(skipped);
        audio.play_music(Music::files(paths, Tune::medley(), move |file| {
            let _ = report.send(file);
            waker.wake();
        }));
    }
}

fn list_music(shared: &Shared) -> Ticket<Vec<PathBuf>> {
    let folder = shared.storage.folders().music();
    shared.storage.ask(move |files| {
        let is_music = |path: &PathBuf| {
            path.extension().is_some_and(|end| EXTENSIONS.iter().any(|known| end.eq_ignore_ascii_case(known)))
        };
        let mut paths: Vec<_> =
            files.list(&folder).into_iter().flatten().map(|entry| entry.path).filter(is_music).collect();
        paths.sort();
        paths
    })
}
