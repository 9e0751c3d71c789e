//! The editor's dealings with its file: saving, news of it, and clashes.

use super::Editor;
use super::layout::Id;
use crate::app::{Cx, Shared};
use crate::editor::News;
use crate::scenes::dialogs::Question;
use crate::view::labels::path_text;

/// What to do when the file and the editor have both changed.
#[derive(Clone, Copy, PartialEq)]
pub enum Settlement {
    KeepMine,
    TakeTheirs,
    KeepBoth,
}

impl Editor {
    pub(super) fn suggested_name(&self, shared: &Shared) -> String {
        let file = shared.library.sets().get(self.session.key()).and_then(|offer| offer.path);
        let stem = file.as_deref().and_then(|path| path.file_stem()).map(|stem| stem.to_string_lossy().into_owned());
        stem.unwrap_or_else(|| shared.words.get("editor-my-pieces"))
    }

    pub(super) fn save(&mut self, shared: &mut Shared, new_name: Option<String>) {
        if self.document().set().is_none() {
            shared.notices.tell(shared.words.get("editor-all-blank"));
        } else {
            self.session.save(&shared.storage, shared.library.system_language(), new_name);
        }
    }

    pub(super) fn follow_files(&mut self, cx: &mut Cx<'_>) {
        let now = cx.now();
        for news in self.session.update(&cx.shared.storage, &mut cx.shared.library, now) {
            self.tell(cx.shared, news);
        }
        self.session.deadline().into_iter().for_each(|time| cx.wake_at(time));
        if let Some(can_take) = self.session.clash().filter(|_| !self.is_asking_of_clash && !self.session.is_busy()) {
            self.ask_of_clash(cx, can_take);
        }
    }

    fn tell(&self, shared: &mut Shared, news: News) {
        let Shared { words, notices, settings, .. } = shared;
        let at = |id, path: &std::path::Path| words.with(id, &[("path", path_text(path).into())]);
        match news {
            News::Restored => notices.tell(words.get("editor-restored")),
            News::Reloaded => notices.tell(words.get("editor-reloaded")),
            News::Saved(path) => {
                self.session.key().clone_into(&mut settings.choice.pieces);
                notices.tell(at("editor-saved", &path));
            }
            News::DraftSetAside(path) => notices.warn(at("editor-draft-damaged", &path)),
            News::DraftUntouchable(path) => notices.warn(at("editor-draft-unreadable", &path)),
            News::Broken => notices.tell(words.get("editor-now-broken")),
            News::TooBig => notices.warn(words.get("editor-too-big")),
            News::Failed(error) => notices.warn(words.sentence(error.sentence())),
            News::Clash => {}
        }
    }

    fn ask_of_clash(&mut self, cx: &mut Cx<'_>, can_take: bool) {
        let words = &cx.shared.words;
        let text = words.get(if can_take { "editor-clash-text" } else { "editor-clash-broken" });
        let mut answers = vec![("editor-keep-mine", Settlement::KeepMine)];
        answers.extend(can_take.then_some(("editor-take-theirs", Settlement::TakeTheirs)));
        answers.push(("editor-keep-both", Settlement::KeepBoth));
        self.is_asking_of_clash = true;
        cx.push(Question::new(words.get("editor-clash-title"), text, answers, &self.settled));
    }

    pub(super) fn settle_clash(&mut self, cx: &mut Cx<'_>) {
        if std::mem::take(&mut self.is_asking_of_clash) {
            match self.settled.take() {
                Some(Settlement::KeepBoth) => self.ask_for_text(cx, Id::SaveAs),
                Some(settlement) => return self.session.settle(settlement == Settlement::KeepMine),
                None => {}
            }
            self.session.postpone();
        }
    }

    /// On leaving.
    pub(super) fn finish(&mut self, cx: &mut Cx<'_>) {
        let (now, shared) = (cx.now(), &mut *cx.shared);
        // A save that is still under way decides whether a draft is needed, and under which key.
        if self.session.is_busy() {
            shared.storage.flush();
        }
        for news in self.session.update(&shared.storage, &mut shared.library, now) {
            self.tell(shared, news);
        }
        if self.untouched == Some(self.session.history.revision()) {
            self.session.history.undo();
        }
        self.session.keep_draft(&shared.storage);
        if self.session.has_changes() {
            shared.notices.tell(shared.words.get("editor-draft-kept"));
        }
    }
}
