//! Where a screen can ask to go.

use std::cell::{Cell, OnceCell};
use std::path::PathBuf;
use std::rc::Rc;

use blockfall_bot::Goal;
use blockfall_bot::practice::{Finesse, PositionDrill};
use blockfall_engine::{Game, Micros, PieceSet, Rules, Setup};
use blockfall_formats::link::Names;
use blockfall_formats::replay::{Contest, Playback, Recorder, Replay};
use blockfall_net::{RoomLink, ServerAddress, Token};

use super::{Handle, Place, Ui};
use crate::community::Entry;
use crate::editor::{EditorFile, GameDocument};
use crate::journey::{Journey, Stage, StageRun};
use crate::practice::FumenPages;
use crate::practice::trainers::{Progress, Trainer};
use crate::records::{GameRank, Record, SetupOrigin, Split, Summary};
use crate::settings::Command;

/// The first five change the stack of screens. Each of the others opens a screen on top of it.
pub enum Route {
    Back,
    /// Closes this dialog and the screen under it.
    Exit,
    Quit,
    /// Opens a screen in place of this one.
    Replace(Box<Route>),
    /// Closes this dialog, and starts a game in place of the one under it.
    Restart(NewGame),

    Play(NewGame),
    /// Goes on with the game that an earlier run left unfinished.
    Continue,
    /// With the pieces of the paused game. The reply says that the player chose to leave it for later.
    Pause(NewGame, PieceSet, Reply<()>),
    Result(Box<FinishedGame>),
    /// Lets a new player draw a piece, and then restarts the game under it with this set-up and that piece.
    FirstPiece(Box<Setup>),
    VersusMenu,
    SharedMenu,
    Together,
    Room(Entrance),
    /// On this server, or else the one that the player has joined.
    Community(Option<ServerAddress>, Place),
    /// `None` watches the title's selection.
    WatchBot(Option<Box<BotDemo>>),

    Journey,
    /// A stage before it is played.
    Stage(Rc<Stage>),
    Daily,

    PracticeMenu,
    NewSandbox {
        coached: bool,
    },
    /// The sandbox that was last built in.
    LastSandbox {
        coached: bool,
    },
    /// A sandbox that goes on from a position, with a goal for the coach if not the usual one.
    Sandbox {
        game: Box<Game>,
        gravity: bool,
        goal: Option<Goal>,
    },
    /// The fumen on the clipboard, under this set-up or else the title's selection.
    Fumen {
        setup: Option<Box<Setup>>,
        coach: Option<Goal>,
    },
    Trainer,
    Trainers,
    Exercise(Box<Trainer>, Handle<Progress>),
    Puzzles,
    Drills(DrillSource),
    /// With the seat whose moves are judged.
    Review(Box<Replay>, ReplayInfo, u8),

    Records,
    /// Verifies a replay in the background, and then shows it.
    Replay(Box<Replay>, ReplayInfo),
    Viewer(Box<Playback>, ReplayInfo),
    ExportReplay(Box<Playback>, ReplayInfo),

    Pieces,
    Editor(Box<EditorFile>, EditorStart),
    /// The piece editor, on the pieces of a game.
    GamePieces(Box<EditorFile>, GamePieces),
    /// Every ruleset and game, and the ways into the rules editor.
    Games,
    GameEditor(Box<EditorFile<GameDocument>>),
    /// Offers a link to the title's selection.
    Share,
    /// Offers a link to this game, with a new seed.
    Offer(Box<Setup>, Names),
    /// Shows the game of a link that someone sent, or enters its room.
    Link(String),
    /// Imports a piece file, a rules file, a stage, a theme or a picture, shows a replay, or restores a backup.
    OpenFile(PathBuf),

    Settings,
    Looks,
    SeatKeys,
    BindKey(Command),
    ArrangeButtons,
    BackUp,

    /// One line for each error in a file.
    Errors(Vec<String>),
    /// A browser sends the chosen file as a dropped one, and not as the reply.
    PickFile(Reply<PathBuf>),
    Prompt {
        title: String,
        text: String,
        max_chars: usize,
        reply: Reply<String>,
    },
    /// Each answer is a message id. The first has the focus, so it should be the safe one.
    Question {
        title: String,
        text: String,
        answers: Vec<&'static str>,
        reply: Reply<&'static str>,
    },
    #[cfg(test)]
    Example,
}

/// Where a dialog leaves its answer. It stays empty if the player backs out.
pub type Reply<T> = Rc<Cell<Option<T>>>;

type MakeSetup = Rc<dyn Fn(&mut Ui) -> Setup>;

/// How to start a game, and to start it again. The default is a solo game of the title's selection.
#[derive(Clone, Default)]
pub struct NewGame {
    /// Makes the set-up of each game, if that is not the title's selection. Its seed and handling are replaced.
    pub setup: Option<MakeSetup>,
    /// A seed that the player chose. Such games have record tables of their own.
    pub seed: Option<u64>,
    /// A test from the piece editor, which is neither saved nor recorded.
    pub is_trial: bool,
    pub versus: Option<MatchConfig>,
    pub sharing: Option<Sharing>,
    /// A stage or a daily challenge, which earns stars and sets no record.
    pub stage: Option<Rc<StageRun>>,
    /// In a match against the bot, its speed in percent, unless that is its level's own.
    pub bot_speed: Option<u16>,
    /// The server whose table or gallery it was started from.
    pub server: Option<ServerAddress>,
    /// A game to race in place of the player's own best.
    pub ghost: Option<Rc<Ghost>>,
}

/// An entry of a community's table.
pub struct Ghost {
    pub replay: Replay,
    pub name: String,
    pub result: String,
}

impl NewGame {
    /// Games of `setup`, with the player's own aids.
    pub fn of(setup: Setup) -> Self {
        let make = move |ui: &mut Ui| {
            let mut setup = setup.clone();
            setup.aids = ui.settings.aids;
            setup
        };
        Self { setup: Some(Rc::new(make)), ..Self::default() }
    }

    pub fn of_stage(stage: Stage, journey: Handle<Journey>) -> Self {
        let versus = stage.opponent().map(|opponent| MatchConfig { opponent, first_to: 1 });
        let game = Self { seed: Some(stage.setup.seed), versus, ..Self::of(stage.setup.clone()) };
        Self { stage: Some(StageRun::new(stage, journey).into()), ..game }
    }
}

#[derive(Clone, Copy)]
pub struct MatchConfig {
    /// The bot's level, which may be the adaptive one, or 0 for a second player.
    pub opponent: u8,
    pub first_to: u8,
}

/// Two players in one well.
#[derive(Clone)]
pub struct Sharing {
    /// The bot's level, or 0 for a second player.
    pub partner: u8,
    /// The set-up of a resumed game is wide enough already, and then its names are no longer found by its content.
    pub resumed: Option<SetupOrigin>,
}

/// How to get into a room. A new one plays the title's selection.
pub enum Entrance {
    /// A new room with a bot, and no network.
    Offline,
    /// A new room, on a server in this program.
    Host,
    Create(ServerAddress),
    /// With a name, if not the remembered one.
    Join(RoomLink, Option<String>),
    /// A seat that the server has kept for a ranked match.
    Seat(RoomLink, Token),
}

/// Which drills to play.
pub enum DrillSource {
    /// Those that are kept.
    Saved,
    Review(Vec<PositionDrill>),
    /// A new one from the open page, and then those that are kept.
    Fumen(Box<FumenPages>),
}

/// What is known of a replay besides its file.
#[derive(Clone, Copy, Default)]
pub struct ReplayInfo {
    /// In a match, the bot's level; 0 for a second player.
    pub opponent: u8,
    /// When it ended, in seconds since 1970.
    pub date: Option<i64>,
    /// The player's own seat.
    pub seat: u8,
}

impl ReplayInfo {
    pub fn of(record: &Record, summary: &Summary) -> Self {
        let opponent = summary.table(record.table).map_or(0, |table| table.label.opponent);
        Self { opponent, date: Some(record.date), seat: record.group.and_then(|own| own.seat).unwrap_or(0) }
    }
}

/// What a result screen shows.
pub struct FinishedGame {
    pub played: Recorder<Contest>,
    pub again: NewGame,
    /// Of a solo game.
    pub finesse: Finesse,
    /// Of a race.
    pub splits: Vec<Split>,
    pub rank: Option<GameRank>,
    /// Its way into a community's table.
    pub entry: Option<Rc<Entry>>,
}

/// A game that the bot plays alone.
pub struct BotDemo {
    pub setup: Setup,
    pub goal: Goal,
    /// From 1 to 5.
    pub level: u8,
    /// The longest that it may think about a move, if not what its level allows.
    pub think_time: Option<Micros>,
    pub max_pieces: Option<u32>,
    /// Receives the first game, as far as it was played.
    pub first_game: Rc<OnceCell<Recorder<Contest>>>,
}

/// What the piece editor knows of the game whose pieces it edits.
pub struct GamePieces {
    pub rules: Rules,
    /// The pieces, and the width that the player has taken from the bot's advice.
    pub reply: Reply<(PieceSet, Option<u8>)>,
}

/// Which piece is selected when the editor opens.
#[derive(Clone, Copy)]
pub enum EditorStart {
    AsLeft,
    At(usize),
    NewPiece,
}
