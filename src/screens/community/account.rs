//! The player's own part in a community: their name, their code, and the data that the server holds.

use std::path::PathBuf;

use blockfall_kit::layout::{Env, Form, Gap, Node};
use blockfall_kit::{Event, Response, Text};
use blockfall_net::Identity;

use super::code_entry::CodeEntry;
use super::id::Id;
use super::visit::{self, Visit, button, field};
use crate::community::{Call, Failure, finished, key, text as shown, with_query};
use crate::storage::{self, Pending, Storage};
use crate::system;
use crate::ui::{Cx, Place, Reply, Route, Screen, Ui, clipboard, hints, page, respond_to};
use crate::view::{community_labels, text};

const NAME: &str = "together-name";
const RESULTS: &str = "account-results";
const SENDS: &str = "community-sends";
const SHOW_CODE: &str = "account-show-code";
const COPY_CODE: &str = "account-copy-code";
const USE_CODE: &str = "account-use-code";
const EXPORT: &str = "account-export";
const DELETE: &str = "account-delete";
const LEAVE: &str = "account-leave";

pub struct AccountScreen {
    visit: Visit,
    storage: Storage,
    entry: CodeEntry,
    reading_code: Option<Pending<storage::Result<Option<Identity>>>>,
    /// Once the player has asked to see it.
    code: Option<String>,
    name: Reply<String>,
    answer: Reply<&'static str>,
    renaming: Option<Call>,
    exporting: Option<Call>,
    saving: Option<Pending<storage::Result<PathBuf>>>,
    deleting: Option<Call>,
    form: Form,
}

impl AccountScreen {
    pub fn new(visit: Visit, storage: Storage) -> Self {
        let (reading_code, code, name, answer, renaming, exporting, saving, deleting) = Default::default();
        let (entry, form) = (CodeEntry::new(storage.clone()), Form::new(Id::Named(NAME)));
        Self { visit, storage, entry, reading_code, code, name, answer, renaming, exporting, saving, deleting, form }
    }

    /// The server's name for the player, which may have been given on another device.
    fn name(&self, ui: &Ui) -> String {
        let me = &self.visit.community.borrow().me;
        if me.is_object() { shown(&me["name"]) } else { ui.player_name() }
    }

    fn choose(&mut self, cx: &mut Cx<'_>, id: &str) -> Option<Route> {
        let ui = &mut *cx.shared;
        match id {
            NAME => return Some(ui.ask_for_name(self.name(ui), &self.name)),
            RESULTS => return Some(self.visit.go(Place::Player(self.visit.own_id(ui)?))),
            SENDS => ui.settings.together.sends_results ^= true,
            SHOW_CODE => {
                let path = self.storage.folders().player_key();
                self.reading_code = Some(self.storage.commit(move |files| key::own_or_new(files, &path)));
            }
            COPY_CODE => {
                let copied = ui.strings.get("account-code-copied");
                clipboard::copy(cx, self.code.as_ref()?, copied);
            }
            USE_CODE => return Some(visit::confirm(ui, USE_CODE, &self.answer)),
            EXPORT => self.exporting = Some(self.visit.server.post("api/export", Vec::new())),
            DELETE => return Some(visit::confirm(ui, DELETE, &self.answer)),
            _ => return Some(visit::confirm(ui, LEAVE, &self.answer)),
        }
        None
    }

    /// Returns whether the server has deleted the player.
    fn take_answers(&mut self, ui: &mut Ui) -> Result<bool, Failure> {
        if let Some(identity) = self.reading_code.as_ref().and_then(Pending::take) {
            self.code = Some(identity.map_err(Failure::Storage)?.ok_or(Failure::DamagedKey)?.to_string());
            self.form.set_focus(Id::Named(COPY_CODE));
        }
        if let Some(me) = finished(&mut self.renaming) {
            self.visit.community.borrow_mut().me = me?;
        }
        if let Some(data) = finished(&mut self.exporting) {
            let folder = system::downloads_folder().unwrap_or_else(|| self.storage.folders().replays().join("saved"));
            let name = format!("blockfall-{}.json", crate::library::file_stem(self.visit.server.address.host()));
            let data = data?.to_string();
            self.saving = Some(self.storage.request(move |files| files.export(folder.join(name), data.as_bytes())));
        }
        if let Some(saved) = self.saving.as_ref().and_then(Pending::take) {
            ui.notices.info(ui.strings.with_path("viewer-saved", &saved.map_err(Failure::Storage)?));
        }
        Ok(finished(&mut self.deleting).transpose()?.is_some())
    }
}

impl Screen for AccountScreen {
    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        match respond_to(cx, self, event)? {
            Response::Back => Some(Route::Back),
            Response::Chosen(Id::Named(id)) => self.choose(cx, id),
            _ => None,
        }
    }

    fn uncover(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        let ui = &mut *cx.shared;
        if let Some(name) = ui.take_name(&self.name) {
            self.renaming = Some(self.visit.server.post(&with_query("api/me", &[("name", Some(&name))]), Vec::new()));
        }
        match self.answer.take() {
            Some(USE_CODE) => return Some(self.entry.ask(ui)),
            Some(DELETE) => {
                // Any other request would make the player anew.
                self.visit.community.borrow_mut().drop_requests();
                self.deleting = Some(self.visit.server.post("api/delete", Vec::new()));
            }
            Some(LEAVE) => {
                ui.settings.together.community.clear();
                return Some(Route::Back);
            }
            _ => {}
        }
        self.entry.take_reply(ui)
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        let ui = &mut *cx.shared;
        if self.entry.update(ui) {
            let community = &mut *self.visit.community.borrow_mut();
            community.forget_me();
            community.refresh();
            self.code = None;
        }
        if !self.take_answers(ui).inspect_err(|failure| visit::refuse(ui, failure)).ok()? {
            return None;
        }
        ui.settings.together.community.clear();
        ui.info("account-deleted");
        Some(Route::Back)
    }

    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let (strings, unsent) = (&ui.strings, self.visit.community.borrow().unsent());
        let section = |caption, about: &str, parts: Vec<Node<'a>>| {
            let body = Node::column([text::note(env, strings.get(about))]).with(parts).gap(Gap::Small);
            page::section(ui, env, caption, body)
        };
        let mut parts = vec![
            field(ui, env, NAME, self.name(ui)),
            button(ui, RESULTS).enabled(self.visit.own_id(ui).is_some()),
            Node::toggle(Id::Named(SENDS), strings.get(SENDS), ui.settings.together.sends_results),
        ];
        parts.extend(
            (unsent > 0).then(|| text::note(env, community_labels::count(strings, "account-unsent", &unsent.into()))),
        );
        // Each group of the code stays whole.
        let group = |group: &str| Node::text(Text::new(group.to_owned()).size(18.0).bold().color(env.theme().accent));
        let code = self.code.as_ref().map(|code| Node::row(code.split_inclusive('-').map(group)).wrap().named(code));
        let show = button(ui, if code.is_some() { COPY_CODE } else { SHOW_CODE });
        let moving = code.into_iter().chain([page::buttons([show, button(ui, USE_CODE)])]).collect();
        parts.push(section("account-devices", "account-devices-about", moving));
        let server = text::line(env.theme().text, self.visit.server.address.to_string());
        let data = vec![server, page::buttons([EXPORT, LEAVE, DELETE].map(|id| button(ui, id)))];
        parts.push(section("together-server", "community-proof", data));
        page::page(ui, env, "account", visit::sheet(parts), hints::menu(env, ui, "hint-ok"))
    }

    fn form(&self) -> &Form {
        &self.form
    }
}
