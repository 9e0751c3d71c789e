use blockfall_kit::{Body, Collision, Point, Rect};

struct Random(u32);

impl Random {
    fn upto(&mut self, most: f32) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 8) as f32 / (1 << 24) as f32 * most
    }

    /// Half of them lie on whole numbers, where edges touch exactly.
    fn shape(&mut self, field: f32, size: f32, speed: f32) -> Shape {
        let (is_round, is_whole, rests) = (self.upto(1.0) < 0.5, self.upto(1.0) < 0.5, self.upto(1.0) < 0.3);
        let mut number = |most| if is_whole { self.upto(most).floor() } else { self.upto(most) };
        let (x, y, w, h) = (number(field), number(field), 1.0 + number(size), 1.0 + number(size));
        let way = Point::new(number(2.0 * speed) - speed, number(2.0 * speed) - speed) * f32::from(!rests);
        let (core, radius) = if is_round { (Rect::new(x, y, 0.0, 0.0), w) } else { (Rect::new(x, y, w, h), 0.0) };
        Shape { core, radius, way }
    }
}

struct Shape {
    core: Rect,
    radius: f32,
    way: Point,
}

impl Shape {
    fn body(&self) -> Body {
        let body =
            if self.radius > 0.0 { Body::circle(self.core.center(), self.radius) } else { Body::rect(self.core) };
        body.moving(self.way)
    }

    /// The room between two shapes at a moment, with `self` also moved by `push`; negative if they overlap.
    fn gap(&self, other: &Self, time: f32, push: Point) -> f32 {
        let shift = (self.way - other.way) * time + push;
        let (a, b) = (self.core.moved(shift.x, shift.y), other.core);
        let (x, y) = ((a.x - b.right()).max(b.x - a.right()), (a.y - b.bottom()).max(b.y - a.bottom()));
        x.max(0.0).hypot(y.max(0.0)) + x.max(y).min(0.0) - self.radius - other.radius
    }
}

#[test]
fn a_sweep_agrees_with_moving_in_small_steps() {
    let (mut random, mut hits, still) = (Random(1), 0, Point::default());
    for case in 0..20_000 {
        let (a, b) = (random.shape(30.0, 8.0, 30.0), random.shape(30.0, 8.0, 30.0));
        let hit = Collision::between(a.body(), b.body());
        let clear_until = hit.map_or(1.0, |hit| hit.time);
        let is_clear = (0..=100u8).all(|step| a.gap(&b, clear_until * f32::from(step) / 100.0, still) > -0.001);
        assert!(is_clear || hit.is_some_and(|hit| hit.depth > 0.0), "case {case}: {hit:?} is late");
        let Some(Collision { time, normal, depth, .. }) = hit else { continue };
        hits += 1;
        assert!((normal.length() - 1.0).abs() < 0.001, "case {case}: {hit:?}");
        assert!((a.gap(&b, time, still) + depth).abs() < 0.001, "case {case}: {hit:?} is early");
        assert!((a.gap(&b, time, normal * (depth + 1.0)) - 1.0).abs() < 0.001, "case {case}: {hit:?} leads astray");
        assert_eq!(Collision::between(b.body(), a.body()).map(|back| back.time), Some(time), "case {case}");
    }
    assert!(hits > 3000, "{hits}");
}

#[test]
fn the_broad_phase_finds_just_what_all_pairs_do() {
    let (mut random, mut total) = (Random(2), 0);
    for count in (0..40).chain([64, 65, 129, 700]) {
        for (field, size, speed) in [(300.0, 10.0, 10.0), (20.0, 5.0, 0.0), (2000.0, 5.0, 900.0), (0.0, 1.0, 1.0)] {
            let mut bodies: Vec<_> =
                (0..count.min(200 + field as usize)).map(|_| random.shape(field, size, speed).body()).collect();
            if count % 3 == 1 {
                bodies.push(Body::rect(Rect::new(-1e6, 9.0, 2e6, 0.1)));
                bodies.insert(0, Body::circle(Point::new(f32::NAN, 0.0), 5.0));
                bodies.push(Body::rect(Rect::new(0.0, 0.0, f32::MAX, 9.0)).moving(Point::new(f32::MAX, 0.0)));
            }
            let pairs = (0..bodies.len()).flat_map(|a| (a + 1..bodies.len()).map(move |b| (a, b)));
            let mut expected: Vec<_> =
                pairs.filter_map(|(a, b)| Some((a, b, Collision::between(bodies[a], bodies[b])?))).collect();
            expected.sort_by(|a, b| a.2.time.total_cmp(&b.2.time));
            assert!(Collision::all(&bodies) == expected, "{count} bodies in a field of {field}");
            total += expected.len();
        }
    }
    assert!(total > 10_000);
}

#[test]
fn nothing_passes_through_a_thin_brick() {
    let (start, way) = (Point::new(0.0, 0.0), Point::new(0.0, 1e6));
    for thickness in [0.001, 0.0] {
        let brick = Body::rect(Rect::new(-5.0, 5e5, 10.0, thickness));
        for bullet in [Body::circle(start, 0.01), Body::circle(start, 0.0), Body::rect(Rect::around(start, 0.1, 0.1))] {
            let hit = Collision::between(bullet.moving(way), brick).unwrap();
            assert!((hit.time - 0.5).abs() < 1e-6 && hit.normal == Point::new(0.0, -1.0), "{hit:?}");
        }
    }
}

#[test]
fn touching_sliding_and_leaving_are_not_collisions() {
    let floor = Body::rect(Rect::new(0.0, 10.0, 100.0, 10.0));
    for body in [Body::rect(Rect::new(0.0, 0.0, 10.0, 10.0)), Body::circle(Point::new(5.0, 5.0), 5.0)] {
        for way in [Point::new(0.0, 0.0), Point::new(200.0, 0.0), Point::new(3.0, -1.0)] {
            assert_eq!(Collision::between(body.moving(way), floor), None);
        }
        assert_eq!(Collision::between(body.moving(Point::new(0.0, 1.0)), floor).map(|hit| hit.time), Some(0.0));
    }
}

#[test]
fn the_first_is_the_nearest_that_it_is_not_leaving() {
    let wall = |x| Body::rect(Rect::new(x, -9.0, 1.0, 18.0));
    let ball = Body::circle(Point::new(0.0, 0.0), 2.0).moving(Point::new(100.0, 0.0));
    let (index, hit) = Collision::first(ball, [wall(-2.5), wall(80.0), wall(52.0)]).unwrap();
    assert_eq!((index, hit.time), (2, 0.5));
}
