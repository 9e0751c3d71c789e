//! Enters rooms: from an [`Entrance`] to a client, and the place that it connects to.

use blockfall_engine::Mode;
use blockfall_net::{Client, Command, Form, RoomGame, RoomLink, Settings};

use super::Services;
use crate::library::Selection;
use crate::network::Venue;
use crate::system;
use crate::ui::{Entrance, Ui};
use crate::view::room_labels;

/// The seats of a new online room. The host can start with fewer players, or add seats.
const SEATS: u8 = 8;

/// `None` if a notice says why it cannot be entered, or if the page is leaving for the room's own.
pub fn enter(ui: &mut Ui, services: &Services, entrance: Entrance) -> Option<(Client, Option<Venue>)> {
    let (network, mut name) = (services.network.clone(), ui.player_name());
    let mut settings = Settings { first_to: ui.settings.versus.first_to as u8, seats: SEATS, ..Settings::default() };
    if Selection::new(&services.library.borrow(), &ui.settings, &ui.strings).race().is_some() {
        settings.form = Form::Race;
    }
    let (game, venue) = match entrance {
        Entrance::Join(link, _) if !network.can_reach(&link.server) => {
            network.open_page(&link);
            return None;
        }
        Entrance::Join(RoomLink { server, room }, given_name) => {
            let venue = Venue::at(network.clone(), server);
            name = given_name.unwrap_or(name);
            venue.show(room);
            return Some((Client::join(network.connect(venue.server()), room, &name, venue.token(room)), Some(venue)));
        }
        Entrance::Seat(RoomLink { server, room }, token) => {
            let venue = Venue::at(network.clone(), server);
            return Some((Client::join(network.connect(venue.server()), room, &name, Some(token)), Some(venue)));
        }
        Entrance::Offline => {
            let (settings, game) =
                (Settings { seats: *Settings::SEATS.end(), ..settings }, selected_game(ui, services)?);
            let mut client = Client::offline(settings, &game, &name, (services.system.new_seed)());
            client.send(Command::AddBot(ui.settings.versus.bot_level as u8));
            return Some((client, None));
        }
        Entrance::Create(server) => (selected_game(ui, services)?, Ok(Venue::at(network.clone(), server))),
        Entrance::Host => (selected_game(ui, services)?, Venue::hosted(network.clone())),
    };
    let refuse = |error: &std::io::Error| {
        ui.notices.refuse(ui.strings.with("together-cannot-host", &[("cause", error.to_string().into())]));
    };
    let venue = venue.inspect_err(refuse).ok()?;
    Some((Client::create(network.connect(venue.server()), settings, &game, &name), Some(venue)))
}

/// Whether a pasted text, or what follows `#` in the page's address, is meant as a room's link.
pub fn is_link(text: &str) -> bool {
    text.starts_with("room=") || text.contains("#room=")
}

pub fn read_link(ui: &mut Ui, text: &str) -> Option<Entrance> {
    let text = if text.starts_with("room=") { system::link_address(text) } else { text.to_owned() };
    let link = text.parse().map_err(|error| ui.notices.refuse(room_labels::address_error(&ui.strings, error))).ok()?;
    Some(Entrance::Join(link, None))
}

/// The title's rules and pieces. The mode counts only in a race.
fn selected_game(ui: &mut Ui, services: &Services) -> Option<RoomGame> {
    services.library.borrow_mut().reread_selected(&ui.settings.choice);
    let mut selection = Selection::new(&services.library.borrow(), &ui.settings, &ui.strings);
    let mode = ui.settings.choice.mode(0);
    selection.setup.mode = if mode.is_timed() { mode } else { Mode::Sprint(40) };
    let game = RoomGame::new(&selection.setup, &selection.names());
    game.map_err(|refusal| ui.notices.refuse(room_labels::refusal(&ui.strings, refusal))).ok()
}
