use std::time::Duration;

use blockfall_kit::{App, Canvas, Color, Harness, Hit, Image, Messages, Point, Scene, Sprite};

use crate::audio::ms;

const COLORS: [Color; 4] = [Color::rgb(255, 0, 0), Color::rgb(0, 255, 0), Color::rgb(0, 0, 255), Color::WHITE];
const MIDDLE: Point = Point::new(20.0, 20.0);

struct Gallery;

impl Scene<Vec<Sprite>> for Gallery {
    fn draw(&self, canvas: &mut Canvas, sprites: &Vec<Sprite>) {
        Sprite::draw_all(canvas, sprites);
    }
}

fn show(sprites: Vec<Sprite>) -> Harness<Vec<Sprite>> {
    Harness::new(App::with_shared("Gallery", sprites).size(40.0, 40.0), Gallery)
}

fn quarters() -> Image {
    Image::from_fn(8, 8, |x, y| COLORS[(y / 4 * 2 + x / 4) as usize])
}

#[test]
fn a_png_is_drawn_around_its_position_and_tinted() {
    let mut game = show(vec![Sprite::from_png(&quarters().to_png()).unwrap().at(20.0, 20.0)]);
    let corners = [(16.0, 16.0), (23.0, 16.0), (16.0, 23.0), (23.0, 23.0)].map(|(x, y)| Point::new(x, y));
    assert_eq!(corners.map(|corner| game.color_at(corner)), COLORS);
    assert_eq!(game.color_at(Point::new(24.0, 24.0)), game.color_at(Point::default()));
    game.change(|sprites| sprites[0].tint = Color::rgb(100, 0, 200));
    assert_eq!([0, 3].map(|index| game.color_at(corners[index])), [Color::rgb(100, 0, 0), Color::rgb(100, 0, 200)]);
    assert!(Sprite::from_png(b"GIF89a").is_err());
}

#[test]
fn the_highest_layer_is_on_top_and_then_the_latest() {
    let disc = |color: usize, layer| Sprite::disc(5.0).at(20.0, 20.0).tinted(COLORS[color]).on_layer(layer);
    assert_eq!(show(vec![disc(0, 1), disc(1, 1), disc(2, -1)]).color_at(MIDDLE), COLORS[1]);
}

#[test]
fn a_drawn_sprite_is_painted_at_the_real_size() {
    let stripes = |image: &mut Image| image.paint(|at| COLORS[at.x as usize % 2]);
    let mut game = show(vec![Sprite::drawn(40.0, 40.0, stripes).at(20.0, 20.0)]);
    game.resize(160, 160);
    assert_eq!([80, 81, 82].map(|x| game.screenshot().pixel(x, 80)), [COLORS[0], COLORS[1], COLORS[0]]);
}

#[test]
fn frames_follow_the_clock_and_wake_the_loop_only_for_a_change() {
    let mut game = show(vec![Sprite::from_sheet(&quarters(), 2, 2).at(20.0, 20.0)]);
    assert_eq!(game.next_wake(), None);
    game.change(|sprites| sprites[0].animate(Duration::ZERO, ms(100)));
    for step in 0..6 {
        assert_eq!(game.color_at(MIDDLE), COLORS[step % 4]);
        assert_eq!(game.next_wake(), Some(ms(100 * (step as u64 + 1))));
        game.advance(ms(100));
    }
    game.change(|sprites| sprites[0].animate_once(ms(600), ms(100)));
    assert!(game.shared()[0].is_animating(game.now()));
    game.advance(ms(900));
    assert_eq!((game.color_at(MIDDLE), game.next_wake()), (COLORS[3], None));
    game.change(|sprites| sprites[0].show_frame(1));
    assert_eq!(game.color_at(MIDDLE), COLORS[1]);
}

#[test]
fn a_fast_ball_never_leaves_a_thin_box_and_tells_of_each_bounce() {
    let (across, down) = (Sprite::block(102.0, 0.1, 0.0), Sprite::block(0.1, 102.0, 0.0));
    let walls =
        [across.clone().at(50.0, 0.0), across.at(50.0, 100.0), down.clone().at(0.0, 50.0), down.at(100.0, 50.0)];
    let messages = Messages::new();
    let hits = messages.subscribe::<Hit>();
    for velocity in [Point::new(9000.0, 9000.0), Point::new(-7001.0, 333.0), Point::new(1e7, 3e6)] {
        let mut ball = Sprite::disc(1.0).at(50.0, 50.0);
        ball.velocity = velocity;
        for _ in 0..2000 {
            ball.travel(ms(16), &walls, &messages);
            assert!([ball.position.x, ball.position.y].iter().all(|part| (1.0..=99.0).contains(part)), "{ball:?}");
        }
        assert!((ball.velocity.length() / velocity.length() - 1.0).abs() < 0.001);
        let hits: Vec<_> = hits.read().collect();
        assert!(hits.iter().all(|hit| hit.sprite == ball.id()));
        assert!(walls.iter().all(|wall| hits.iter().any(|hit| hit.other == wall.id())));
        assert!(hits.windows(2).all(|two| two[0].other != two[1].other), "one bounce is told once");
    }
}
