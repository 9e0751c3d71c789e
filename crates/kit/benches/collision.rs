//! `Collision::all` at 1,000 and 10,000 bodies, equally crowded.
#![allow(missing_docs)]

use blockfall_kit::{Body, Collision, Point, Rect};
use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};

/// Moving boxes and circles, one for each 40 × 40 units, inside four walls.
fn crowd(count: usize, mut seed: u32) -> Vec<Body> {
    let side = (count as f32).sqrt() * 40.0;
    let mut random = |most: f32| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 8) as f32 / (1 << 24) as f32 * most
    };
    let walls = [(0.0, 0.0, side, 1.0), (0.0, side, side, 1.0), (0.0, 0.0, 1.0, side), (side, 0.0, 1.0, side)];
    let movers = (walls.len()..count).map(|index| {
        let (center, size) = (Point::new(random(side), random(side)), 4.0 + random(16.0));
        let body = if index % 2 == 0 {
            Body::circle(center, size / 2.0)
        } else {
            Body::rect(Rect::around(center, size, size))
        };
        body.moving(Point::new(random(20.0) - 10.0, random(20.0) - 10.0))
    });
    movers.chain(walls.map(|(x, y, w, h)| Body::rect(Rect::new(x, y, w, h)))).collect()
}

fn collision(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("collision");
    for count in [1_000, 10_000] {
        group.throughput(Throughput::Elements(count as u64));
        // With one small crowd over and over, the processor would learn its branches by heart.
        let crowds: Vec<_> = (0..200_000 / count).map(|seed| crowd(count, seed as u32)).collect();
        let mut turns = crowds.iter().cycle();
        group.bench_function(BenchmarkId::from_parameter(count), |bencher| {
            bencher.iter(|| turns.next().map(|bodies| Collision::all(bodies)));
        });
    }
    group.finish();
}

criterion_group!(benches, collision);
criterion_main!(benches);
