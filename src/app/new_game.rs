//! Starts and resumes games: from a [`NewGame`] to a session with its seats, and the attempt that saves it.

use std::rc::Rc;

use blockfall_bot::Goal;
use blockfall_engine::{Action, Game, Handling, Input, Match, Rules, Setup, SetupError, SharedWell};
use blockfall_formats::replay::{Contest, Recorder};
use blockfall_formats::{pieces, rules};

use super::Services;
use crate::library::{Content, LibraryItem, Selection, name_in_records};
use crate::records::{Attempt, Category, Label, SetupOrigin, Unfinished};
use crate::screens::play::{GameSaver, PlayScreen};
use crate::session::{Adaptive, BotOptions, Controls, Partner, Seat, Session};
use crate::ui::{MatchConfig, NewGame, Sharing, Ui};

/// An endless game of the title's rules and pieces, with a new seed. Their files are read again first.
pub fn selected_setup(ui: &mut Ui, services: &Services) -> Setup {
    selection(ui, services).setup
}

/// As [`selected_setup`], in the title's mode.
pub fn selected_game(ui: &mut Ui, services: &Services) -> Setup {
    selection(ui, services).in_mode(&ui.settings.choice, services.system.today()).setup
}

fn selection(ui: &mut Ui, services: &Services) -> Selection {
    let mut library = services.library.borrow_mut();
    library.reread_selected(&ui.settings.choice);
    library.select_new_blocks(&mut ui.settings.choice);
    let mut selection = Selection::new(&library, &ui.settings, &ui.strings);
    selection.errors.drain(..).take(1).for_each(|error| ui.notices.warn(error));
    selection.setup.seed = (services.system.new_seed)();
    selection
}

/// What `make` makes of `setup`; or `None`, after a warning, if the set-up cannot be played.
pub fn or_warn<T>(ui: &mut Ui, setup: &Setup, make: impl FnOnce(&Setup) -> Result<T, SetupError>) -> Option<T> {
    make(setup)
        .inspect_err(|error| ui.notices.refuse(rules::setup_fault(setup, error).text(ui.strings.language())))
        .ok()
}

pub fn start(ui: &mut Ui, services: &Services, new: NewGame) -> Option<PlayScreen> {
    let mut setup = match &new.setup {
        Some(make) => make(ui),
        None if new.versus.is_some() => selected_setup(ui, services),
        None => selected_game(ui, services),
    };
    (setup.seed, setup.handling) = (new.seed.unwrap_or_else(services.system.new_seed), ui.settings.handling);
    let origin = origin(services, &setup, new.seed.is_some());
    let (contest, category): (Contest, _) = match new.versus {
        None if new.sharing.is_some() => shared_well(ui, &setup, new.sharing.as_ref()?, &origin)?,
        None => (or_warn(ui, &setup, Game::new)?.into(), Category::solo(&setup, &origin)),
        Some(MatchConfig { opponent, first_to }) => {
            let versus = or_warn(ui, &setup, |setup| Match::new(setup, first_to))?;
            let category = Category::versus(&versus, &origin, opponent, new.bot_speed);
            (versus.into(), category)
        }
    };
    let attempt = (!new.is_trial && new.stage.is_none()).then(|| Attempt::new(&services.storage, category));
    Some(play(ui, services, new, Recorder::new(contest), attempt))
}

fn shared_well(ui: &mut Ui, setup: &Setup, sharing: &Sharing, origin: &SetupOrigin) -> Option<(Contest, Category)> {
    let wide = if sharing.resumed.is_some() { setup.clone() } else { or_warn(ui, setup, SharedWell::widened)? };
    let category = Category::shared(&wide, sharing.resumed.as_ref().unwrap_or(origin), sharing.partner);
    Some((or_warn(ui, &wide, SharedWell::new)?.into(), category))
}

/// The unfinished game, which opens paused.
pub fn resume(ui: &Ui, services: &Services) -> Option<PlayScreen> {
    let Unfinished { attempt, game } = services.records.borrow_mut().take_unfinished()?;
    let Category { key, label } = attempt.category();
    let selected = Selection::new(&services.library.borrow(), &ui.settings, &ui.strings);
    let selected = selected.in_mode(&ui.settings.choice, services.system.today()).setup;
    let setup = game.setup().clone();
    let mut again = NewGame { seed: label.seed, bot_speed: label.bot_speed, ..NewGame::default() };
    again.versus = game.versus().map(|versus| MatchConfig { opponent: label.opponent, first_to: versus.first_to() });
    again.sharing = label.shared.then(|| {
        let (rules, pieces, seed_chosen) = (label.rules.clone(), label.pieces.clone(), label.seed.is_some());
        Sharing { partner: label.opponent, resumed: Some(SetupOrigin { rules, pieces, seed_chosen }) }
    });
    if Category::solo(&selected, &SetupOrigin::default()).key != *key {
        again.setup = Some(Rc::new(move |_| setup.clone()));
    }
    Some(play(ui, services, again, game, Some(attempt)).opening_paused())
}

fn play(
    ui: &Ui,
    services: &Services,
    new: NewGame,
    mut game: Recorder<Contest>,
    attempt: Option<Attempt>,
) -> PlayScreen {
    let partner = new.sharing.as_ref().map(|sharing| sharing.partner);
    let seats = match new.versus.map(|versus| versus.opponent).or(partner) {
        None => vec![Seat::Player(Controls::All)],
        Some(0) => vec![Seat::Player(Controls::Side(0)), Seat::Player(Controls::Side(1))],
        Some(level) => {
            // The set-up has the player's handling, which must not change how the bot plays.
            if game.games()[1].handling() != Handling::default() {
                game.input(Input { time: game.time(), player: 1, action: Action::SetHandling(Handling::default()) });
            }
            if partner.is_some() {
                vec![Seat::Player(Controls::All), Seat::Partner(Partner::new(level).into())]
            } else {
                let bot = Seat::bot(BotOptions::at_level(level, Goal::Attack), services.waker.as_fn());
                let bot = match level {
                    Label::ADAPTIVE => bot.adapting(Adaptive::new(ui.settings.versus.adaptive_rating)),
                    _ => bot.at_speed(new.bot_speed.unwrap_or(100)),
                };
                vec![Seat::Player(Controls::All), bot]
            }
        }
    };
    let has_countdown = new.versus.is_some() || partner.is_some() || game.setup().mode.is_timed();
    let saver = attempt.map(|attempt| GameSaver::new(services.records.clone(), services.system, attempt));
    let mut session = Session::new(game, seats).with_countdown(has_countdown);
    if let Some(run) = new.stage.clone() {
        let goal = run.stage.targets[0];
        session = session.until(move |game| run.stage.is_decided(game)).won_if(move |game| goal.is_met(game));
    }
    PlayScreen::new(ui, session, new, saver, services.community.clone())
}

/// Finds the names of a set-up's rules and pieces by their content. Those from an unknown file have none.
fn origin(services: &Services, setup: &Setup, seed_chosen: bool) -> SetupOrigin {
    fn name<T: Content + PartialEq>(built_in: Option<&str>, files: &[LibraryItem<T>], content: &T) -> String {
        let file = || {
            let item = files.iter().find(|item| item.content.as_ref() == Ok(content))?;
            Some(name_in_records::<T>(&item.key, item.path.as_ref()?))
        };
        built_in.map(str::to_owned).or_else(file).unwrap_or_default()
    }
    let library = services.library.borrow();
    let mut origin = SetupOrigin {
        rules: name(rules::built_in_name(&setup.rules), library.rules().files(), &setup.rules),
        pieces: name(pieces::built_in_name(&setup.pieces), library.sets().files(), &setup.pieces),
        seed_chosen,
    };
    // A whole game goes by its own name, even if its rules are built in.
    for item in library.rules().files() {
        let game = &item.game;
        let is_it = item.content.as_ref() == Ok(&setup.rules)
            && (game.pieces.is_some() || game.board.is_some())
            && game.pieces.as_ref().is_none_or(|set| *set == setup.pieces)
            && game.board.as_deref() == setup.board.as_ref();
        if let Some(path) = item.path.as_ref().filter(|_| is_it) {
            origin.rules = name_in_records::<Rules>(&item.key, path);
            if origin.pieces.is_empty() {
                origin.pieces.clone_from(&game.pieces_name);
            }
        }
    }
    origin
}
