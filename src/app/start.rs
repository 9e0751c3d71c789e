//! Puts the game together.

use std::cell::RefCell;
use std::rc::Rc;

use blockfall_kit::{App, Harness, WindowError};

use super::shell::Shell;
use super::stack::{ScreenScene, ScreenStack};
use super::{Platform, Services, router};
use crate::community::Community;
use crate::editor::DraftStore;
use crate::i18n::Strings;
use crate::journey::Journey;
use crate::library::Library;
use crate::notices::Notices;
use crate::practice::LastSandbox;
use crate::records::{Log, Records};
use crate::settings::SettingsStore;
use crate::storage::{Storage, if_present};
use crate::themes::Themes;
use crate::ui::touch::TouchInput;
use crate::ui::{Route, Ui};
use crate::view::logo;

/// The game, ready to run in a window or in the kit's harness.
pub struct Blockfall {
    pub services: Services,
    app: App<Ui>,
    title: ScreenScene,
}

impl Blockfall {
    /// The title, with the screen of `first` over it. Only what the first frame needs is read now: the settings, the
    /// selected files and any unfinished game.
    pub fn new(platform: Platform, first: Option<Route>) -> Self {
        let Platform { storage, network, waker, language, program_folder, watches_files, greets_new_players, system } =
            platform;
        let (store, settings) = SettingsStore::open(&storage, greets_new_players && is_new_player(&storage));
        let mut library = Library::open(&storage, program_folder, language);
        library.reread_selected(&settings.choice);
        let (library, records) = (Rc::new(RefCell::new(library)), Rc::new(RefCell::new(Records::open(&storage))));
        let last_sandbox = Rc::new(RefCell::new(LastSandbox::new(&storage)));
        let services = Services {
            themes: Rc::new(RefCell::new(Themes::new(&storage))),
            drafts: DraftStore::new(&storage),
            journey: Rc::new(RefCell::new(Journey::new(&storage))),
            community: Rc::new(RefCell::new(Community::new(network.clone(), storage.clone()))),
            storage,
            library,
            records,
            last_sandbox,
            network,
            system,
            waker,
        };

        let strings = Strings::new(settings.language.unwrap_or(language));
        let ui = Ui {
            strings,
            settings,
            notices: Notices::default(),
            recent_controls: Vec::new(),
            copy_notice: None,
            touch: TouchInput::default(),
        };
        let stack = ScreenStack::new(services.clone());
        let title = stack.scene(router::title(&services));
        let shell = Shell::new(stack, store, watches_files, first);
        Self { services, title, app: App::with_shared("Blockfall", ui).responsive().icon(logo::icon(64)).above(shell) }
    }

    pub fn into_harness(self) -> Harness<Ui> {
        Harness::new(self.app, self.title)
    }
}

/// Whether there are neither settings nor records.
fn is_new_player(storage: &Storage) -> bool {
    let paths = [storage.folders().settings_file(), Log::new(storage.folders()).path().to_owned()];
    paths.iter().all(|path| matches!(if_present(storage.files().metadata(path)), Ok(None)))
}

/// Opens the window.
pub fn run(first: Option<Route>) -> Result<(), WindowError> {
    let game = Blockfall::new(Platform::real(), first);
    game.app.run(game.title)
}
