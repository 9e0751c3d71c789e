use std::time::Duration;

use blockfall_kit::{App, Canvas, Color, Context, Event, Harness, Key, Point, Scene, Text};

type Log = Vec<String>;

/// Logs its hooks. P pushes, O pushes an overlay, R replaces, Q pops, F fades, and T sets a tick of 10 ms.
struct Logger {
    name: String,
    overlay: bool,
    period: Option<Duration>,
}

impl Logger {
    fn new(name: &str) -> Self {
        Self { name: name.to_owned(), overlay: false, period: None }
    }

    fn log(&self, cx: &mut Context<Log>, what: &str) {
        cx.shared.push(format!("{} {what}", self.name));
    }
}

impl Scene<Log> for Logger {
    fn draw(&self, canvas: &mut Canvas, _: &Log) {
        canvas.rect(canvas.bounds(), Color::WHITE);
        canvas.text(Text::new(format!("<{}>", self.name)), canvas.bounds());
    }

    fn event(&mut self, cx: &mut Context<Log>, event: &Event) {
        let child = Self::new(&format!("{}+", self.name));
        match event {
            _ if event.is_press(Key::P) => cx.push(child),
            _ if event.is_press(Key::O) => cx.push(Self { overlay: true, ..child }),
            _ if event.is_press(Key::R) => cx.replace(child),
            _ if event.is_press(Key::Q) => cx.pop(),
            _ if event.is_press(Key::F) => cx.fade(ms(200)),
            _ if event.is_press(Key::T) => self.period = Some(ms(10)),
            Event::Released(key) | Event::Repeated(key) if *key == Key::A.into() => self.log(cx, &format!("{event:?}")),
            Event::Interrupted => self.log(cx, "interrupted"),
            _ => {}
        }
    }

    fn tick_period(&self) -> Option<Duration> {
        self.period
    }

    fn tick(&mut self, cx: &mut Context<Log>) {
        self.log(cx, &cx.now().as_millis().to_string());
        self.period = self.period.map(|period| period * 2);
    }

    fn enter(&mut self, cx: &mut Context<Log>) {
        self.log(cx, "enter");
    }

    fn leave(&mut self, cx: &mut Context<Log>) {
        self.log(cx, "leave");
    }

    fn cover(&mut self, cx: &mut Context<Log>) {
        self.log(cx, "cover");
    }

    fn uncover(&mut self, cx: &mut Context<Log>) {
        self.log(cx, "uncover");
    }

    fn is_overlay(&self) -> bool {
        self.overlay
    }
}

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn start() -> Harness<Log> {
    let mut game = Harness::new(App::with_shared("Test", Log::new()), Logger::new("a"));
    game.change(Vec::clear);
    game
}

#[test]
fn hooks_follow_the_stack() {
    let mut game = start();
    [Key::P, Key::R, Key::Q, Key::P].into_iter().for_each(|key| game.tap(key));
    game.close();
    let expected = "a cover, a+ enter, a+ leave, a++ enter, a++ leave, a uncover, a cover, a+ enter, a+ leave, a leave";
    assert_eq!(game.shared().join(", "), expected);
    assert!(game.has_quit());
}

#[test]
fn only_an_overlay_shows_the_scene_below() {
    let mut game = start();
    game.tap(Key::O);
    assert_eq!(game.screen_text(), "<a>\n<a+>");
    game.tap(Key::P);
    assert_eq!(game.screen_text(), "<a++>");
}

#[test]
fn a_tick_can_change_its_period() {
    let mut game = start();
    game.advance(ms(1000));
    game.tap(Key::T);
    game.advance(ms(100));
    assert_eq!(game.shared().join(", "), "a 1010, a 1030, a 1070");
}

#[test]
fn a_held_key_repeats_until_the_focus_goes() {
    let mut game = start();
    game.press(Key::A);
    game.advance(ms(400));
    game.set_focused(false);
    game.release(Key::A);
    assert_eq!(game.shared().join(", "), "a Repeated(Key(A)), a Repeated(Key(A)), a Released(Key(A)), a interrupted");
    assert_eq!(game.next_wake(), None);
}

#[test]
fn a_covered_scene_gets_its_releases() {
    let mut game = start();
    game.press(Key::A);
    game.tap(Key::P);
    assert_eq!(game.shared()[..2], ["a Released(Key(A))", "a cover"]);
}

#[test]
fn a_fade_passes_through_the_background_and_settles() {
    let mut game = start();
    game.tap(Key::F);
    game.advance(ms(100));
    assert_eq!(game.color_at(Point::new(500.0, 20.0)), blockfall_kit::Theme::default().ground);
    game.advance(ms(100));
    assert_eq!((game.color_at(Point::new(500.0, 20.0)), game.next_wake()), (Color::WHITE, None));
}

#[test]
fn a_scene_above_can_keep_an_event_from_the_stack() {
    struct KeepsP;
    impl Scene<Log> for KeepsP {
        fn draw(&self, _: &mut Canvas, _: &Log) {}

        fn event(&mut self, cx: &mut Context<Log>, event: &Event) {
            if event.is_press(Key::P) {
                cx.consume();
            }
        }
    }
    let mut game = Harness::new(App::with_shared("Test", Log::new()).above(KeepsP), Logger::new("a"));
    game.tap(Key::P);
    assert!(game.shows("<a>"));
    game.tap(Key::R);
    assert!(game.shows("<a+>"));
}
