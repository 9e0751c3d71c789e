//! Opens the screen for each route, with the services that it uses.

use std::cell::RefCell;
use std::rc::Rc;

use blockfall_bot::Goal;
use blockfall_engine::{Game, Handling};
use blockfall_formats::{link, replay};

use super::new_game::{self, or_warn, selected_setup};
use super::{Services, community, new_room};
use crate::library::{BACKUP_EXTENSION, Selection};
use crate::practice::{SavedDrills, SolvedPuzzles};
use crate::records::{Category, SetupOrigin};
use crate::screens::sandbox::SandboxScreen;
use crate::screens::*;
use crate::storage::has_extension;
use crate::system::IS_BROWSER;
use crate::ui::{BotDemo, Cx, EditorStart, Entrance, GamePicker, Handle, Place, Route, Screen, TextEditing, Ui};

/// The bot's level when watching starts: strong, but slow enough to follow.
const WATCHED_LEVEL: u8 = 4;

fn screen(screen: impl Screen + 'static) -> Handle<dyn Screen> {
    Rc::new(RefCell::new(screen))
}

fn picker(services: &Services) -> GamePicker {
    GamePicker::new(services.library.clone(), services.system)
}

pub fn title(services: &Services) -> Handle<dyn Screen> {
    screen(title::TitleScreen::new(
        picker(services),
        services.library.clone(),
        services.records.clone(),
        services.journey.clone(),
        services.system,
        TextEditing::new(services.drafts.clone(), services.system),
    ))
}

/// `None` if the route needs no screen, or if it failed and a notice says why.
pub fn open(cx: &mut Cx<'_>, services: &Services, route: Route) -> Option<Handle<dyn Screen>> {
    let Services { storage, library, records, last_sandbox, system, .. } = services.clone();
    let (now, ui) = (cx.now(), &mut *cx.shared);
    Some(match route {
        Route::Back | Route::Exit | Route::Quit | Route::Replace(_) | Route::Restart(_) => return None,

        Route::Play(game) => screen(new_game::start(ui, services, game)?),
        Route::Continue => screen(new_game::resume(ui, services)?),
        Route::Pause(again, pieces, reply) => screen(pause::PauseScreen::new(library, again, pieces, reply)),
        Route::Result(game) if game.again.stage.is_some() => {
            let run = game.again.stage.clone()?;
            screen(journey::StageResult::new(*game, run, storage, now))
        }
        Route::Result(game) if game.again.sharing.is_some() => screen(shared_result::SharedResult::new(*game, now)),
        Route::Result(game) if game.again.versus.is_some() => {
            screen(match_result::MatchResultScreen::new(ui, *game, now))
        }
        Route::Result(game) => screen(result::ResultScreen::new(ui, *game, now)),
        Route::FirstPiece(setup) => screen(first_piece::FirstPieceScreen::new(library, *setup)),
        Route::VersusMenu => screen(versus_menu::VersusMenu::new(picker(services))),
        Route::SharedMenu => screen(shared_menu::SharedMenu::new(picker(services))),
        Route::Together => screen(together::TogetherScreen::new(services.network.clone())),
        Route::Room(entrance) => room(ui, services, entrance)?,
        Route::Community(server, place) => community::open(ui, services, server, place),
        Route::WatchBot(demo) => {
            let demo = demo.map_or_else(|| selected_demo(ui, services), |demo| *demo);
            let game = or_warn(ui, &demo.setup, Game::new)?;
            screen(watch::WatchScreen::new(cx, demo, game, system))
        }

        Route::Journey => screen(journey::JourneyMap::new(ui, services.journey.clone())),
        Route::Stage(stage) => screen(journey::StageCard::new(ui, services.journey.clone(), stage)),
        Route::Daily => screen(journey::DailyScreen::new(ui, services.journey.clone(), storage, system)),

        Route::PracticeMenu => screen(practice_menu::PracticeMenu::new(picker(services), records, last_sandbox)),
        Route::NewSandbox { coached } => {
            let setup = selected_setup(ui, services);
            let game = or_warn(ui, &setup, Game::new)?;
            screen(SandboxScreen::new(ui, last_sandbox, game, false).playing_for(None, coached))
        }
        Route::LastSandbox { coached } => {
            let work = last_sandbox.borrow().get()?;
            screen(SandboxScreen::resumed(ui, last_sandbox, work).playing_for(None, coached))
        }
        Route::Sandbox { game, gravity, goal } => {
            screen(SandboxScreen::new(ui, last_sandbox, *game, gravity).playing_for(goal, false))
        }
        Route::Fumen { setup, coach } => {
            let setup = setup.map_or_else(|| selected_setup(ui, services), |setup| *setup);
            screen(SandboxScreen::pasted(cx, last_sandbox, &setup)?.playing_for(coach, coach.is_some()))
        }
        Route::Trainer => {
            let (setup, display) = (selected_setup(ui, services), ui.settings.display);
            screen(or_warn(ui, &setup, |setup| trainer::TrainerScreen::new(setup, display))?)
        }
        Route::Trainers => {
            let (setup, display) = (selected_setup(ui, services), ui.settings.display);
            let progress = crate::practice::trainers::Progress::load(&storage, system.unix_time);
            screen(or_warn(ui, &setup, |setup| trainers::TrainerList::new(setup, display, progress))?)
        }
        Route::Exercise(trainer, progress) => {
            screen(trainers::ExerciseScreen::new(*trainer, progress, (system.new_seed)()))
        }
        Route::Puzzles => {
            let setup = selected_setup(ui, services);
            screen(or_warn(ui, &setup, |setup| {
                puzzles::PuzzlesScreen::new(setup, SolvedPuzzles::load(&storage, setup))
            })?)
        }
        Route::Drills(source) => {
            let setup = selected_setup(ui, services);
            screen(drills::DrillsScreen::new(ui, SavedDrills::load(&storage), system, setup, source))
        }
        Route::Review(replay, ..) if matches!(replay.start(), replay::Contest::Shared(_)) => {
            ui.notices.refuse(ui.strings.get("shared-no-review"));
            return None;
        }
        Route::Review(replay, info, seat) => screen(review::ReviewScreen::new(ui, *replay, info, seat)),

        Route::Records => {
            let selection = Selection::new(&library.borrow(), &ui.settings, &ui.strings);
            let setup = selection.in_mode(&ui.settings.choice, system.today()).setup;
            screen(records::RecordsScreen::new(records, Category::solo(&setup, &SetupOrigin::default()).key))
        }
        Route::Replay(replay, info) => screen(replay_loader::ReplayLoader::of(ui, &storage, *replay, info, now)),
        Route::Viewer(playback, info) => screen(viewer::ReplayViewer::new(ui, *playback, info)),
        Route::ExportReplay(playback, info) => screen(export_dialog::ExportDialog::new(
            storage,
            *playback,
            info.opponent,
            services.themes.borrow().style().clone(),
        )),

        Route::Pieces => screen(pieces::PiecesScreen::new(ui, library, storage, services.drafts.clone(), system)),
        Route::Editor(file, start) => screen(editor::EditorScreen::new(ui, library, storage, system, *file, start)),
        Route::GamePieces(file, game) => screen(
            editor::EditorScreen::new(ui, library, storage, system, *file, EditorStart::AsLeft).for_game(ui, game),
        ),
        Route::Games => screen(games::GamesScreen::new(ui, library, storage, services.drafts.clone(), system)),
        Route::GameEditor(file) => screen(game_editor::GameEditor::new(ui, library, storage, system, *file)),
        Route::Share => {
            let setup = new_game::selected_game(ui, services);
            screen(share::ShareScreen::of_selection(ui, library, system, setup))
        }
        Route::Offer(mut setup, names) => {
            or_warn(ui, &setup, Game::new)?;
            setup.seed = (system.new_seed)();
            screen(share::ShareScreen::offering(ui, library, system, *setup, names))
        }
        Route::Link(text) if new_room::is_link(&text) => {
            let entrance = new_room::read_link(ui, &text)?;
            room(ui, services, entrance)?
        }
        Route::Link(text) => {
            if let Some((server, place)) = Place::of_link(&text) {
                return Some(community::open(ui, services, Some(server), place));
            }
            let (setup, names) =
                link::read_named(&text).inspect_err(|fault| ui.warn_of("share-refused", fault)).ok()?;
            screen(share::ShareScreen::received(ui, library, system, setup, names))
        }
        Route::OpenFile(path) if path.extension().is_some_and(|end| end.eq_ignore_ascii_case(replay::EXTENSION)) => {
            screen(replay_loader::ReplayLoader::of_file(&storage, path, now))
        }
        Route::OpenFile(path) if has_extension(&path, blockfall_tetrio::EXTENSIONS) => {
            screen(import_rounds::ImportRounds::new(&storage, path))
        }
        Route::OpenFile(path) if has_extension(&path, &[BACKUP_EXTENSION]) => {
            screen(backup::BackupDialog::restoring(storage, library, records, path))
        }
        Route::OpenFile(path) if has_extension(&path, &[crate::journey::EXTENSION]) => {
            screen(journey::StageImport::new(&services.journey.borrow(), path))
        }
        Route::OpenFile(path) if crate::themes::is_importable(storage.files(), &path) => {
            services.themes.borrow_mut().import(path);
            return None;
        }
        Route::OpenFile(path) if IS_BROWSER => {
            library.borrow_mut().import_edited(path);
            return None;
        }
        Route::OpenFile(path) => {
            library.borrow_mut().import(path, None);
            return None;
        }

        Route::Settings => screen(settings::SettingsScreen::new(storage.folders().music(), system)),
        Route::Looks => {
            let set = selected_setup(ui, services).pieces;
            screen(looks::LooksScreen::new(ui, services.themes.clone(), storage, system, set))
        }
        Route::SeatKeys => screen(settings::SettingsScreen::new(storage.folders().music(), system).at_seat_keys()),
        Route::BackUp => screen(backup::BackupDialog::saving(ui, storage, library, records, system)),
        Route::ArrangeButtons => screen(arrange_buttons::ArrangeButtonsScreen::default()),
        Route::BindKey(command) => screen(bind_key::BindKeyDialog::new(command)),

        Route::Errors(lines) => screen(errors::ErrorsScreen::new(lines)),
        #[cfg(not(target_family = "wasm"))]
        Route::PickFile(reply) => screen(file_dialog::FileDialog::new(storage, reply)),
        #[cfg(target_family = "wasm")]
        Route::PickFile(_) => {
            blockfall_kit::browser::pick_file(crate::library::OPENABLE);
            return None;
        }
        Route::Prompt { title, text, max_chars, reply } => {
            screen(prompt::PromptDialog::new(title, text, max_chars, reply))
        }
        Route::Question { title, text, answers, reply } => {
            screen(question::QuestionDialog::new(title, text, answers, reply))
        }
        #[cfg(test)]
        Route::Example => screen(example::ExampleScreen::new(records)),
    })
}

fn room(ui: &mut Ui, services: &Services, entrance: Entrance) -> Option<Handle<dyn Screen>> {
    let (client, venue) = new_room::enter(ui, services, entrance)?;
    Some(screen(room::RoomScreen::new(client, venue, picker(services), services.records.clone(), services.system)))
}

fn selected_demo(ui: &mut Ui, services: &Services) -> BotDemo {
    let mut setup = selected_setup(ui, services);
    setup.handling = Handling::default();
    BotDemo {
        setup,
        goal: Goal::Score,
        level: WATCHED_LEVEL,
        think_time: None,
        max_pieces: None,
        first_game: Rc::default(),
    }
}
