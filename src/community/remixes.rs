//! The published games that the player has copied to change, so that publishing the copy can credit them.

use serde_json::{Value, json};

use super::call::{Server, text};
use crate::storage::Pending;

const MAX_BYTES: usize = 16 << 10;

pub struct Remix {
    pub game: u64,
    pub title: String,
    pub author: String,
}

impl Server {
    /// `game` is the server's description of it.
    pub fn note_remix(&self, game: &Value) {
        let id = game["id"].as_u64().unwrap_or(0);
        let file = json!({"id": id, "title": text(&game["title"]), "author": text(&game["author"])}).to_string();
        let path = self.storage.folders().remixes().join(format!("{}{id}.json", self.file_prefix()));
        self.storage.save_until_done(path.clone(), move |files| files.write(&path, file.as_bytes()));
    }

    /// The latest first.
    pub fn remixes(&self) -> Pending<Vec<Remix>> {
        let (folder, prefix) = (self.storage.folders().remixes(), self.file_prefix());
        self.storage.request(move |files| {
            let mut found = files.list(&folder).unwrap_or_default();
            found.retain(|file| file.path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&prefix)));
            let mut remixes: Vec<(u128, Remix)> = Vec::new();
            for file in found {
                let game = files.read(&file.path, MAX_BYTES).ok().and_then(|it| serde_json::from_slice(&it).ok());
                let game: Value = game.unwrap_or_default();
                let Some(id) = game["id"].as_u64() else { continue };
                let remix = Remix { game: id, title: text(&game["title"]), author: text(&game["author"]) };
                let time = file.metadata.modified;
                remixes.insert(remixes.partition_point(|&(other, _)| other > time), (time, remix));
            }
            remixes.into_iter().map(|(_, remix)| remix).collect()
        })
    }
}
