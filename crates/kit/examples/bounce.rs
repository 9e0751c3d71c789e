//! A ball between two walls. Space throws it the other way.

use std::time::Duration;

use blockfall_kit::audio::{Instrument, Sound};
use blockfall_kit::{App, Canvas, Color, Context, Event, Key, Point, Scene, Sprite, Text};

const STEP: Duration = Duration::from_millis(8);

struct Bounce {
    ball: Sprite,
    walls: [Sprite; 2],
    blip: Sound,
}

impl Scene for Bounce {
    fn event(&mut self, cx: &mut Context, event: &Event) {
        if event.is_press(Key::Space) {
            self.ball.velocity.x *= -1.0;
            cx.audio().play(&self.blip);
        }
    }

    fn tick_period(&self) -> Option<Duration> {
        Some(STEP)
    }

    fn tick(&mut self, cx: &mut Context) {
        self.ball.travel(STEP, &self.walls, cx.messages());
    }

    fn draw(&self, canvas: &mut Canvas, _: &()) {
        Sprite::draw_all(canvas, self.walls.iter().chain([&self.ball]));
        canvas.text(Text::new("Press Space").size(32.0).centered(), canvas.bounds().row(80.0, 60.0));
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut ball = Sprite::disc(20.0).at(480.0, 360.0).tinted(Color::hex(0xffc24b));
    ball.velocity = Point::new(500.0, 0.0);
    let walls = [100.0, 860.0].map(|x| Sprite::block(12.0, 240.0, 6.0).at(x, 360.0));
    let blip = Sound::compose(0.05, &[(Instrument::pulse(0.5), "C5 G5")])?;
    Ok(App::new("Bounce").run(Bounce { ball, walls, blip })?)
}
