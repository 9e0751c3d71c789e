//! Joining a community. It says what will be sent, and sends nothing before the player agrees.

use std::rc::Rc;

use blockfall_kit::layout::{Env, Form, Node};
use blockfall_kit::{Event, Response};
use blockfall_net::ServerAddress;

use super::code_entry::CodeEntry;
use super::id::Id;
use super::visit::{self, button, field, main_button, prompt};
use crate::community::{Call, Community, Failure, finished, text as shown, with_query};
use crate::network::Network;
use crate::storage::Storage;
use crate::ui::{Cx, Handle, Place, Reply, Route, Screen, Ui, hints, page, respond_to};
use crate::view::{room_labels, text};

const SERVER: &str = "together-server";
const NAME: &str = "together-name";
const SENDS: &str = "community-sends";
const CODE: &str = "community-have-code";
const MAX_ADDRESS_CHARS: usize = 500;

pub struct JoinScreen {
    community: Handle<Community>,
    network: Rc<dyn Network>,
    server: Option<ServerAddress>,
    /// Where the player was going.
    then: Place,
    code: CodeEntry,
    /// A player who has come by a code keeps the name that the server has.
    has_moved: bool,
    /// Whether Join was chosen, and waits for an address or a name.
    is_joining: bool,
    address: Reply<String>,
    name: Reply<String>,
    call: Option<Call>,
    failure: Option<Failure>,
    form: Form,
}

impl JoinScreen {
    /// Without a `server`, it suggests the one that the player has rooms on, or that the page came from.
    pub fn new(
        ui: &Ui,
        community: Handle<Community>,
        (network, storage): (Rc<dyn Network>, Storage),
        server: Option<ServerAddress>,
        then: Place,
    ) -> Self {
        let server = server.or_else(|| ui.settings.together.server.parse().ok()).or_else(|| network.page());
        let (has_moved, is_joining, address, name, call, failure) = Default::default();
        let (code, form) = (CodeEntry::new(storage), Form::new(Id::Main));
        Self { community, network, server, then, code, has_moved, is_joining, address, name, call, failure, form }
    }

    fn ask_for_address(&self, ui: &Ui) -> Route {
        let address = self.server.as_ref().map(ToString::to_string).unwrap_or_default();
        prompt(ui, "together-server-prompt", address, MAX_ADDRESS_CHARS, &self.address)
    }

    fn set_address(&mut self, ui: &mut Ui, typed: &str) -> bool {
        let linked = Place::of_link(typed).map(|(server, _)| server);
        match linked.map_or_else(|| typed.parse(), Ok) {
            Ok(server) if self.network.can_reach(&server) => {
                (self.server, self.call, self.failure) = (Some(server), None, None);
                return true;
            }
            Ok(_) => ui.notices.refuse(ui.strings.get("together-server-not-secure")),
            Err(error) => ui.notices.refuse(room_labels::address_error(&ui.strings, error)),
        }
        false
    }

    /// Asks for what is missing, or else sends the request.
    fn join(&mut self, ui: &Ui) -> Option<Route> {
        let name = Some(ui.settings.together.name.as_str()).filter(|_| !self.has_moved);
        self.is_joining = true;
        let Some(server) = self.server.clone() else { return Some(self.ask_for_address(ui)) };
        if name.is_some_and(|name| name.trim().is_empty()) {
            return Some(ui.ask_for_name(String::new(), &self.name));
        }
        (self.is_joining, self.failure) = (false, None);
        self.call =
            Some(self.community.borrow().server(server).post(&with_query("api/me", &[("name", name)]), Vec::new()));
        None
    }
}

impl Screen for JoinScreen {
    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        let response = respond_to(cx, self, event)?;
        let ui = &mut *cx.shared;
        match response {
            Response::Back => return Some(Route::Back),
            Response::Chosen(Id::Main) => return self.join(ui),
            Response::Chosen(Id::Named(SERVER)) => return Some(self.ask_for_address(ui)),
            Response::Chosen(Id::Named(NAME)) => {
                return Some(ui.ask_for_name(ui.settings.together.name.clone(), &self.name));
            }
            Response::Chosen(Id::Named(CODE)) => return Some(self.code.ask(ui)),
            Response::Chosen(Id::Named(SENDS)) => ui.settings.together.sends_results ^= true,
            _ => {}
        }
        None
    }

    fn uncover(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        let ui = &mut *cx.shared;
        let has_address = self.address.take().is_some_and(|typed| self.set_address(ui, &typed));
        let has_name = ui.take_name(&self.name).is_some() && !ui.settings.together.name.is_empty();
        if std::mem::take(&mut self.is_joining) && (has_address || has_name) {
            return self.join(ui);
        }
        self.code.take_reply(ui)
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        let ui = &mut *cx.shared;
        if self.code.update(ui) {
            self.has_moved = true;
            self.community.borrow_mut().forget_me();
            self.form.set_focus(Id::Main);
        }
        let me = finished(&mut self.call)?.map_err(|failure| self.failure = Some(failure)).ok()?;
        let (together, address) = (&mut ui.settings.together, self.server.as_ref()?.to_string());
        if together.server.is_empty() {
            together.server.clone_from(&address);
        }
        (together.community, together.name) = (address, shown(&me["name"]));
        let community = &mut *self.community.borrow_mut();
        community.joined(together);
        community.me = me;
        Some(match &self.then {
            Place::Join => Route::Back,
            place => Route::Replace(Route::Community(None, place.clone()).into()),
        })
    }

    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let (strings, together) = (&ui.strings, &ui.settings.together);
        let mut parts = vec![
            text::body(strings.get("community-about")),
            field(ui, env, SERVER, self.server.as_ref().map(ToString::to_string).unwrap_or_default()),
        ];
        parts.extend((!self.has_moved).then(|| field(ui, env, NAME, shown(&together.name.as_str().into()))));
        parts.push(Node::toggle(Id::Named(SENDS), strings.get(SENDS), together.sends_results));
        parts.push(text::note(env, strings.get("community-privacy")));
        parts.extend(self.failure.as_ref().map(|failure| visit::problem(ui, env, failure)));
        parts.push(main_button(ui, if self.call.is_some() { "room-connecting" } else { "community-join" }));
        parts.push(button(ui, CODE));
        page::page(ui, env, "community", visit::sheet(parts), hints::menu(env, ui, "hint-ok"))
    }

    fn form(&self) -> &Form {
        &self.form
    }
}
