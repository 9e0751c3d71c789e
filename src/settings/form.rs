//! The key of each setting, named once for both reading and writing.

use std::ops::RangeInclusive;

use blockfall_engine::{Mode, Speed};
use blockfall_formats::words::Language;
use blockfall_kit::{Bindings, Control};

use super::file::{Changes, SettingsFile};
use super::{
    BOT_LEVEL, BOT_SPEED, Command, DELAY, FIRST_TO, PARTNER_LEVEL, PRESENTERS, SHORT_DELAY, SOFT_DROP, Settings, VOLUME,
};
use super::{BUTTON_OFFSET, BUTTON_SIZE, DIMMING, DRAG_SPEED, Figures, Lesson, Lessons, RaceBest, TEXT_SIZE};
use crate::audio::Playlist;

enum Form<'a> {
    Read(&'a mut SettingsFile),
    Write(&'a mut Changes),
}

impl Settings {
    /// A missing or invalid setting gets its default; `file` then lists the problems.
    pub fn read(file: &mut SettingsFile) -> Self {
        let mut settings = Self::default();
        settings.fill(&mut Form::Read(file));
        file.report_unknown_keys();
        settings
    }

    /// Every setting, as it would be written.
    pub fn written(&self) -> Changes {
        let mut changes = Changes::default();
        self.clone().fill(&mut Form::Write(&mut changes));
        changes
    }

    fn fill(&mut self, form: &mut Form<'_>) {
        let Self { language, choice, versus, together, sound, display, looks, aids, handling, touch, bindings, .. } =
            self;
        let languages = Language::ALL.iter().map(|&language| (language.tag(), Some(language)));
        form.choice("language", language, [("system", None)].into_iter().chain(languages));

        form.text("game.rules", &mut choice.rules);
        form.text("game.pieces", &mut choice.pieces);
        form.choice("game.mode", &mut choice.mode, Mode::all(0).iter().map(|mode| (mode.name(), mode.name().into())));
        form.number("game.goal", &mut choice.goal, 0..=u16::MAX);
        form.number("game.level", &mut choice.level, 0..=u16::MAX);
        let speeds = [("usual", None), ("steady", Some(Speed::Steady)), ("rising", Some(Speed::Rising))];
        form.choice("game.speed", &mut choice.speed, speeds.into_iter());
        form.text("game.blocks-seen", &mut choice.blocks_seen);

        form.choice("play.figures", &mut self.figures, Figures::NAMED.into_iter());
        form.choice("play.race-best", &mut self.race_best, RaceBest::NAMED.into_iter());
        form.lessons("play.lessons", &mut self.lessons);

        form.number("versus.bot-level", &mut versus.bot_level, BOT_LEVEL);
        form.number("versus.bot-speed", &mut versus.bot_speed, BOT_SPEED);
        form.flag("versus.adaptive", &mut versus.adaptive);
        form.number("versus.adaptive-rating", &mut versus.adaptive_rating, 0..=100);
        form.number("versus.first-to", &mut versus.first_to, FIRST_TO);
        form.number("versus.partner-level", &mut versus.partner_level, PARTNER_LEVEL);
        form.text("together.name", &mut together.name);
        form.text("together.server", &mut together.server);
        form.text("together.community", &mut together.community);
        form.flag("together.send-results", &mut together.sends_results);

        form.flag("sound.music", &mut sound.music);
        form.flag("sound.menu-music", &mut sound.menu_music);
        form.number("sound.music-volume", &mut sound.music_volume, VOLUME);
        form.number("sound.effects-volume", &mut sound.effects_volume, VOLUME);
        form.choice("sound.tune", &mut sound.playlist, Playlist::all().into_iter().map(|list| (list.name(), list)));

        form.flag("display.fullscreen", &mut display.fullscreen);
        form.number("display.text-size", &mut display.text_size, TEXT_SIZE);
        form.flag("display.timing", &mut display.timing);
        form.flag("display.color-blind", &mut display.color_blind);
        form.flag("display.high-contrast", &mut display.high_contrast);
        form.flag("display.reduced-motion", &mut display.reduced_motion);
        form.flag("display.no-flashes", &mut display.no_flashes);
        form.choice("display.effects", &mut display.effects, super::EFFECTS_LEVELS.into_iter());
        form.choice("display.presenter", &mut display.presenter, PRESENTERS.into_iter());
        form.flag("display.vsync", &mut display.vsync);

        form.text("looks.theme", &mut looks.theme);
        form.text("looks.skin", &mut looks.skin);
        form.text("looks.backdrop", &mut looks.backdrop);
        form.number("looks.dimming", &mut looks.dimming, DIMMING);

        form.flag("aids.ghost", &mut aids.ghost);
        form.flag("aids.hard-drop", &mut aids.hard_drop);
        form.flag("aids.rotate-back", &mut aids.rotate_back);

        form.number("handling.delay", &mut handling.delay, DELAY);
        form.number("handling.repeat", &mut handling.repeat, SHORT_DELAY);
        form.number("handling.soft-drop", &mut handling.soft_drop, SOFT_DROP);
        form.number("handling.cut", &mut handling.cut, SHORT_DELAY);
        form.flag("handling.carry", &mut handling.carry);
        form.flag("handling.initial-turn", &mut handling.initial_turn);
        form.flag("handling.initial-hold", &mut handling.initial_hold);
        form.flag("handling.shift-first", &mut handling.shift_first);
        form.number("handling.drop-guard", &mut handling.drop_guard, DELAY);

        form.flag("touch.buttons", &mut touch.has_buttons);
        form.number("touch.drag-speed", &mut touch.drag_speed, DRAG_SPEED);
        form.flag("touch.vibration", &mut touch.vibration);
        for place in &mut touch.places {
            let key = format!("touch-buttons.{}", Command::Play(place.button).name());
            form.flag(&format!("{key}-on-right"), &mut place.is_right);
            form.number(&format!("{key}-x"), &mut place.x, BUTTON_OFFSET);
            form.number(&format!("{key}-y"), &mut place.y, BUTTON_OFFSET);
            form.number(&format!("{key}-size"), &mut place.size, BUTTON_SIZE);
        }

        for command in Command::solo().chain(Command::of_seats()) {
            let table = if let Command::Seat(seat, _) = command { format!("keys-{}", seat + 1) } else { "keys".into() };
            form.controls(&format!("{table}.{}", command.name()), bindings, command);
        }
    }
}

impl Form<'_> {
    fn flag(&mut self, key: &str, value: &mut bool) {
        match self {
            Self::Read(file) => *value = file.flag(key).unwrap_or(*value),
            Self::Write(changes) => _ = changes.set(key, *value),
        }
    }

    fn number(&mut self, key: &str, value: &mut u16, range: RangeInclusive<u16>) {
        match self {
            Self::Read(file) => *value = file.number(key, range).unwrap_or(*value),
            Self::Write(changes) => _ = changes.set(key, i64::from(*value)),
        }
    }

    fn text(&mut self, key: &str, value: &mut String) {
        match self {
            Self::Read(file) => *value = file.text(key).unwrap_or_else(|| value.clone()),
            Self::Write(changes) => _ = changes.set(key, value.as_str()),
        }
    }

    fn choice<T: Clone + PartialEq>(
        &mut self,
        key: &str,
        value: &mut T,
        choices: impl Iterator<Item = (&'static str, T)>,
    ) {
        let choices: Vec<_> = choices.collect();
        match self {
            Self::Read(file) => *value = file.choice(key, &choices).unwrap_or_else(|| value.clone()),
            Self::Write(changes) => {
                choices.iter().filter(|(_, choice)| choice == value).for_each(|&(name, _)| _ = changes.set(key, name));
            }
        }
    }

    fn lessons(&mut self, key: &str, value: &mut Lessons) {
        match self {
            Self::Read(file) => {
                *value = file.list(key, r#"["move", "hold"]"#, Lesson::from_name).map_or(*value, Lessons::of)
            }
            Self::Write(changes) => _ = changes.set_list(key, value.iter().map(Lesson::name)),
        }
    }

    fn controls(&mut self, key: &str, bindings: &mut Bindings<Command>, command: Command) {
        match self {
            Self::Read(file) => {
                if let Some(controls) = file.list(key, r#"["A", "Left", "PadSouth"]"#, Control::from_name) {
                    bindings.clear(command);
                    controls.into_iter().for_each(|control| bindings.bind(command, control));
                }
            }
            Self::Write(changes) => _ = changes.set_list(key, bindings.controls(command).map(Control::name)),
        }
    }
}
