//! Opens a community's screens, after the one for joining where that is needed.

use std::cell::RefCell;
use std::rc::Rc;

use blockfall_net::ServerAddress;

use super::Services;
use crate::screens::community::*;
use crate::ui::{Handle, Place, Screen, Ui};

fn screen(screen: impl Screen + 'static) -> Handle<dyn Screen> {
    Rc::new(RefCell::new(screen))
}

/// Anyone may look at a server that a link leads to. Without an `address`, it is the one that the player has joined.
pub fn open(ui: &Ui, services: &Services, address: Option<ServerAddress>, place: Place) -> Handle<dyn Screen> {
    let Services { community, storage, library, journey, network, system, .. } = services.clone();
    let joined = community.borrow_mut().joined(&ui.settings.together).map(|server| server.address);
    let address = address.or_else(|| joined.clone());
    let is_member = address.is_some() && address == joined;
    let Some(address) = address.clone().filter(|_| is_member || !place.is_for_members()) else {
        return screen(JoinScreen::new(ui, community, (network, storage), address, place));
    };
    if is_member && (community.borrow().own_id().is_none() || matches!(place, Place::Home | Place::QuickMatch)) {
        community.borrow_mut().refresh();
    }
    let server = community.borrow().server(address);
    let visit = Visit::new(community, server);
    let (place, starts) = match place {
        Place::Playing(place) => (*place, true),
        place => (place, false),
    };
    match place {
        Place::Table(id) => screen(TableScreen::new(visit, journey, system, id, starts)),
        Place::Game(id) => screen(GameScreen::new(visit, library, id, starts)),
        Place::Player(id) => screen(PlayerScreen::new(visit, id)),
        Place::Replay(id) => screen(ReplayDialog::new(&visit.server, &id)),
        Place::Account => screen(AccountScreen::new(visit, storage)),
        Place::QuickMatch => screen(QuickMatchScreen::new(visit)),
        Place::Publish(setup, names) => screen(PublishScreen::new(ui, visit, *setup, names)),
        Place::Home | Place::Join | Place::Playing(_) => screen(HomeScreen::new(visit)),
    }
}
