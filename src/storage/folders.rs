//! The folders that hold the player's files. Nothing here touches the disk.

use std::path::PathBuf;

/// The settings and data folders, and the paths within them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folders {
    /// What people edit: settings, pieces, rules and music.
    pub settings: PathBuf,
    /// What the game writes: records, replays and games in progress.
    pub data: PathBuf,
}

impl Folders {
    /// `BLOCKFALL_HOME`, else the platform's usual folders; `None` if the user has no home.
    #[cfg(not(target_family = "wasm"))]
    pub fn find() -> Option<Self> {
        if let Some(home) = std::env::var_os("BLOCKFALL_HOME").filter(|home| !home.is_empty()) {
            return Some(Self::within(std::path::absolute(&home).unwrap_or_else(|_| home.into())));
        }
        let usual = directories::ProjectDirs::from("", "", "Blockfall")?;
        Some(Self { settings: usual.config_dir().to_owned(), data: usual.data_dir().to_owned() })
    }

    /// Everything in one folder.
    pub fn within(home: impl Into<PathBuf>) -> Self {
        let home = home.into();
        Self { settings: home.clone(), data: home }
    }

    pub fn settings_file(&self) -> PathBuf {
        self.settings.join("settings.toml")
    }

    /// The `blocks.xml` that is read if none lies beside the program.
    pub fn blocks_file(&self) -> PathBuf {
        self.settings.join("blocks.xml")
    }

    pub fn pieces(&self) -> PathBuf {
        self.settings.join("pieces")
    }

    pub fn rules(&self) -> PathBuf {
        self.settings.join("rules")
    }

    /// The folder of the player's own music.
    pub fn music(&self) -> PathBuf {
        self.settings.join("music")
    }

    /// The folder of backdrop pictures.
    pub fn backdrops(&self) -> PathBuf {
        self.settings.join("backdrops")
    }

    /// The folder of results.
    pub fn records(&self) -> PathBuf {
        self.data.join("records")
    }

    pub fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    /// The folder of the editor's unsaved work.
    pub fn drafts(&self) -> PathBuf {
        self.data.join("drafts")
    }

    /// The folder of games in progress.
    pub fn resume(&self) -> PathBuf {
        self.data.join("resume")
    }

    /// The secret with which the player signs requests to a server.
    pub fn player_key(&self) -> PathBuf {
        self.data.join("community").join("player.key")
    }

    /// The folder of results that wait to be sent to a server.
    pub fn unsent(&self) -> PathBuf {
        self.data.join("community").join("unsent")
    }

    /// The folder of notes on the published games that the player has remixed.
    pub fn remixes(&self) -> PathBuf {
        self.data.join("community").join("remixes")
    }

    /// Solved puzzles, and the last sandbox.
    pub fn practice(&self) -> PathBuf {
        self.data.join("practice")
    }
}
