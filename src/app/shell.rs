//! What goes on above every screen: sessions, the keys that always work, notices, imports, and the settings.

use std::time::Duration;

use blockfall_kit::layout::Form;
use blockfall_kit::{Canvas, Event, Key, Scene};

use super::stack::ScreenStack;
use crate::community::News;
use crate::editor::DraftEvent;
use crate::i18n::Strings;
use crate::library::Imported;
use crate::settings::{Command, Settings, SettingsStore};
use crate::system;
use crate::themes::ThemeEvent;
use crate::ui::{Cx, Route, Ui, clipboard, input};
use crate::view::{TimingOverlay, community_labels, labels, notice_view};

/// Files are watched from this time on, so that the watcher's thread does not delay the first frame.
const WATCH_DELAY: Duration = Duration::from_millis(200);

pub struct Shell {
    stack: ScreenStack,
    store: SettingsStore,
    applied: Option<Settings>,
    timing: TimingOverlay,
    notice_form: Form,
    watch_at: Option<Duration>,
    library_revision: Option<u64>,
    first: Option<Route>,
}

impl Shell {
    pub fn new(stack: ScreenStack, store: SettingsStore, watches_files: bool, first: Option<Route>) -> Self {
        Self {
            stack,
            store,
            applied: None,
            timing: TimingOverlay::default(),
            notice_form: Form::default(),
            watch_at: watches_files.then_some(WATCH_DELAY),
            library_revision: None,
            first,
        }
    }

    fn apply_settings(&mut self, cx: &mut Cx<'_>) {
        let Settings { display, language, .. } = cx.shared.settings;
        cx.set_text_scale(f32::from(display.text_size) / 100.0);
        cx.set_fullscreen(display.fullscreen);
        cx.set_presenter(display.presenter);
        cx.set_vsync(display.vsync);
        let language = language.unwrap_or(self.stack.services.library.borrow().system_language());
        if language != cx.shared.strings.language() {
            cx.shared.strings = Strings::new(language);
            cx.set_fonts(&system::fonts(language));
        }
        cx.set_key_label(Key::Space, cx.shared.strings.get("key-space"));
        let ctrl_keys = [Key::ControlLeft, Key::ControlRight].into_iter();
        system::set_game_keys(&Vec::from_iter(ctrl_keys.filter(|&key| input::is_game_button(cx, key))));
        self.applied = Some(cx.shared.settings.clone());
    }

    /// Gives the canvas the style that the settings ask for. Returns the errors of the imports that failed.
    fn update_style(&self, cx: &mut Cx<'_>) -> Vec<String> {
        let (Ui { strings, settings, notices, .. }, mut errors) = (&mut *cx.shared, Vec::new());
        let mut themes = self.stack.services.themes.borrow_mut();
        for event in themes.update(settings, strings) {
            match event {
                ThemeEvent::Added(kind) => notices.info(strings.get(&format!("looks-added-{}", kind.folder()))),
                ThemeEvent::Refused(lines) => errors.extend(lines),
                ThemeEvent::Warning(text) => notices.warn(text),
            }
        }
        cx.set_theme(themes.style().theme.colors);
        cx.set_style(themes.style().clone());
        errors
    }

    /// Takes in changes on disk and finished imports. Returns the errors of the imports that failed.
    fn update_library(&mut self, ui: &mut Ui, now: Duration) -> Vec<String> {
        let Ui { strings, settings: Settings { choice, .. }, notices, .. } = ui;
        let mut library = self.stack.services.library.borrow_mut();
        if self.watch_at.take_if(|time| *time <= now).is_some() {
            library.watch(self.stack.services.waker.as_fn());
        }
        library.update();
        let imports = library.take_imports();
        if self.library_revision.replace(library.revision()) != self.library_revision {
            library.select_new_blocks(choice);
        }
        let mut errors = Vec::new();
        for imported in imports {
            let id = if matches!(imported, Imported::UpdatedSet(_)) { "pieces-updated" } else { "pieces-imported" };
            let name = match imported {
                Imported::Refused(path, error) => {
                    errors.extend(error.messages(&path, strings));
                    continue;
                }
                Imported::Set(key) | Imported::UpdatedSet(key) => {
                    choice.pieces = key;
                    library.sets().get(&choice.pieces).map(|item| labels::set_name(strings, &item))
                }
                Imported::Rules(key) => {
                    library.choose_rules(&key, choice);
                    library.rules().get(&choice.rules).map(|item| labels::rules_name(strings, &item))
                }
            };
            notices.info(strings.with(id, &[("name", name.unwrap_or_default().into())]));
        }
        errors
    }

    /// Goes on with what is being sent to a community. Returns when to call again.
    fn update_community(&self, Ui { strings, settings, notices, .. }: &mut Ui, now: Duration) -> Option<Duration> {
        let (news, wake) = self.stack.services.community.borrow_mut().update(&settings.together, now);
        for news in news {
            match news {
                News::Done(id) => notices.info(strings.get(id)),
                News::Failed(failure) => notices.refuse(community_labels::failure(strings, &failure)),
                News::NotEntered(failure) => {
                    let cause = community_labels::failure(strings, &failure);
                    notices.warn(strings.with("community-not-entered", &[("cause", cause.into())]));
                }
            }
        }
        wake
    }

    fn save_now(&mut self, ui: &Ui) {
        self.store.save_now(&ui.settings);
        self.stack.services.storage.retry();
    }

    fn report_storage(&mut self, Ui { strings, notices, .. }: &mut Ui) {
        let services = &self.stack.services;
        self.store.take_problems(strings).into_iter().for_each(|text| notices.warn(text));
        services
            .records
            .borrow_mut()
            .update()
            .iter()
            .for_each(|warning| notices.warn(strings.message(warning.message())));
        while let Some(failure) = services.storage.take_failure() {
            notices.warn(strings.message(failure.message()));
        }
        for event in services.drafts.take_events() {
            match event {
                DraftEvent::Kept => notices.info(strings.get("editor-draft-kept")),
                DraftEvent::NotKept => notices.warn(strings.get("editor-draft-not-kept")),
                DraftEvent::KeptApart => notices.warn(strings.get("editor-draft-apart")),
            }
        }
    }
}

impl Scene<Ui> for Shell {
    fn enter(&mut self, cx: &mut Cx<'_>) {
        self.stack.services.waker.connect(cx.waker());
        // This starts the storage thread. The window opens sooner while the program has only one.
        self.stack.services.library.borrow_mut().refresh();
        cx.set_fonts(&system::fonts(cx.shared.strings.language()));
        self.apply_settings(cx);
        self.update_style(cx);
        self.report_storage(cx.shared);
        self.first.take().into_iter().for_each(|route| self.stack.go(cx, route));
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        match *event {
            Event::FileDropped(ref path) => self.stack.go(cx, Route::OpenFile(path.clone())),
            // The player may be back from editing a file on a disk that reports no changes.
            Event::Focused(true) => {
                self.stack.services.library.borrow_mut().refresh();
                self.stack.services.themes.borrow_mut().refresh();
            }
            // A browser may kill a hidden tab without warning.
            Event::Focused(false) => self.save_now(cx.shared),
            Event::Fullscreen(is_on) => cx.shared.settings.display.fullscreen = is_on,
            Event::Copied(is_copied) => clipboard::report(cx.shared, is_copied),
            Event::Pressed(control) if !self.stack.captures_keys() && !input::is_shortcut_key_held(cx) => {
                // While a name is typed, M is a letter and not the key for music.
                let is_letter = cx.is_typing() && cx.input().label(control).chars().count() == 1;
                let settings = &mut cx.shared.settings;
                for command in settings.bindings.actions(control).filter(|_| !is_letter) {
                    settings.sound.music ^= command == Command::Music;
                    settings.display.fullscreen ^= command == Command::Fullscreen;
                }
            }
            _ => {}
        }
    }

    fn update(&mut self, cx: &mut Cx<'_>) {
        let now = cx.now();
        self.stack.services.storage.poll();
        self.stack.run_sessions(cx);
        let errors = [self.update_library(cx.shared, now), self.update_style(cx)].concat();
        let routes = (!errors.is_empty())
            .then_some(Route::Errors(errors))
            .into_iter()
            .chain(system::take_link().map(Route::Link));
        routes.for_each(|route| self.stack.go(cx, route));
        if self.applied.as_ref() != Some(&cx.shared.settings) {
            self.apply_settings(cx);
        }
        let save_at = self.store.update(&cx.shared.settings, now);
        let (audio, waker, Ui { strings, settings, notices, .. }) = (cx.audio().clone(), cx.waker(), &mut *cx.shared);
        self.stack.music.borrow_mut().update(&audio, settings.sound, waker, strings, notices);
        self.report_storage(cx.shared);
        let send_at = self.update_community(cx.shared, now);
        let wakes = [
            save_at,
            send_at,
            self.stack.services.storage.retry_if_due(now),
            self.watch_at,
            cx.shared.notices.update(now),
        ];
        wakes.into_iter().flatten().for_each(|time| cx.wake_at(time));
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &Ui) {
        ui.notices
            .current()
            .into_iter()
            .for_each(|notice| self.notice_form.draw(canvas, |env| notice_view(env, notice)));
        if ui.settings.display.timing {
            self.timing.draw(canvas, &ui.strings);
        }
    }

    fn leave(&mut self, cx: &mut Cx<'_>) {
        self.save_now(cx.shared);
        self.stack.services.storage.flush();
    }
}
