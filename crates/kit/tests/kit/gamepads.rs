use blockfall_kit::{App, Canvas, Context, Event, Harness, PadButton, Scene};

type Log = Vec<(Event, Option<usize>)>;

struct Logger;

impl Scene<Log> for Logger {
    fn event(&mut self, cx: &mut Context<Log>, event: &Event) {
        let gamepad = cx.input().gamepad();
        cx.shared.extend((!matches!(event, Event::Focused(_))).then(|| (event.clone(), gamepad)));
    }

    fn draw(&self, _: &mut Canvas, _: &Log) {}
}

#[test]
fn pulling_a_pad_out_releases_its_buttons_and_interrupts() {
    let mut game = Harness::new(App::with_shared("Pads", Log::new()), Logger);
    game.set_pad(1, PadButton::Left, true);
    game.unplug_pad();
    let left = PadButton::Left.into();
    assert_eq!(
        game.shared()[..],
        [Event::Pressed(left), Event::Released(left), Event::Interrupted].map(|event| (event, Some(1)))
    );
}

#[test]
fn a_window_without_the_focus_ignores_pads() {
    let mut game = Harness::new(App::with_shared("Pads", Log::new()), Logger);
    game.set_focused(false);
    game.change(Vec::clear);
    game.set_pad(0, PadButton::South, true);
    game.set_focused(true);
    game.set_pad(0, PadButton::South, false);
    assert_eq!(game.shared()[..], []);
}
