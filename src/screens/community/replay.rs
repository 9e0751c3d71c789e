//! Fetches an entry's replay, and then shows it.

use blockfall_formats::replay::{EXTENSION, Replay};
use blockfall_kit::layout::{Env, Form, Node};
use blockfall_kit::{Event, Response, Role};

use super::id::Id;
use super::visit::{self, button};
use crate::community::{Call, Server};
use crate::ui::{Cx, ReplayInfo, Route, Screen, Ui, hints, page, respond_to};
use crate::view::text;

pub struct ReplayDownload(Call);

impl ReplayDownload {
    pub fn start(server: &Server, entry: &str) -> Self {
        Self(server.get(&format!("replays/{entry}.{EXTENSION}")))
    }

    /// Once it has ended: the replay, or `None` if a notice says why there is none.
    pub fn poll(&mut self, ui: &mut Ui) -> Option<Option<Replay>> {
        let file = self.0.poll()?.inspect_err(|failure| visit::refuse(ui, failure)).ok();
        Some(file.and_then(|file| Replay::read(&file).inspect_err(|fault| ui.warn_of("refused-other", fault)).ok()))
    }
}

pub struct ReplayDialog {
    download: ReplayDownload,
    form: Form,
}

impl ReplayDialog {
    pub fn new(server: &Server, entry: &str) -> Self {
        Self { download: ReplayDownload::start(server, entry), form: Form::default() }
    }
}

impl Screen for ReplayDialog {
    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        matches!(respond_to(cx, self, event)?, Response::Chosen(Id::Named(_)) | Response::Back).then_some(Route::Back)
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        let show = |replay: Replay| Route::Replace(Route::Replay(replay.into(), ReplayInfo::default()).into());
        Some(self.download.poll(cx.shared)?.map_or(Route::Back, show))
    }

    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let parts = [text::strong(ui.strings.get("viewer-opening")).role(Role::Status), button(ui, "dialog-cancel")];
        page::dialog(env, page::NARROW, parts, hints::menu(env, ui, "hint-ok"))
    }

    fn form(&self) -> &Form {
        &self.form
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
