//! Compares both layouts and both instruction sets with a simple search that uses the engine's tables.

use std::collections::{BTreeMap, HashSet};

use blockfall_engine::rules::{Kicks, Spins, System};
use blockfall_engine::{Piece, PieceSet, Random, Shape, Stream};
use blockfall_formats::{pieces, rules};

use super::*;

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len() as u32) as usize]
}

fn random_shape(random: &mut Random, longest: u32) -> Shape {
    let (width, height) = (1 + random.below(longest) as u8, 1 + random.below(longest) as u8);
    Shape::from_fn(width, height, |_, _| random.below(3) > 0).unwrap_or_else(|| random_shape(random, longest))
}

fn random_piece(random: &mut Random) -> Piece {
    let longest = pick(random, &[2, 3, 3, 4, 5, 10]);
    match random.below(4) {
        0 => Piece::new("turned", pieces::turns(random_shape(random, longest))),
        1 => Piece::new(
            "drawn",
            (0..pick(random, &[1, 2, 3, 4, 5, 16])).map(|_| random_shape(random, longest)).collect(),
        ),
        _ => {
            let set = pieces::built_in(pick(random, &["modern", "classic", "sharp", "pentominoes", "holes"])).unwrap();
            set.pieces()[random.below(set.pieces().len() as u32) as usize].clone()
        }
    }
}

fn random_rules(random: &mut Random) -> Rules {
    let mut data = rules::built_in(pick(random, &["modern", "modern", "classic", "sharp", "nes", "league", "master"]))
        .unwrap()
        .to_data();
    if random.below(2) == 0 {
        data.board.width = pick(random, &[4, 5, 7, 8, 9, 11, 13, 16, 17, 21, 31, 32]);
        (data.board.rows, data.board.hidden) = (pick(random, &[8, 12, 20, 60]), pick(random, &[0, 2, 4, 20]));
    }
    if random.below(2) == 0 {
        let rotation = &mut data.rotation;
        rotation.system =
            pick(random, &[System::BottomLeft, System::TopLeft, System::Srs, System::Nintendo, System::Arcade]);
        rotation.kicks = pick(
            random,
            &[Kicks::None, Kicks::StepLeft, Kicks::PushIn, Kicks::List, Kicks::Computed, Kicks::Tables, Kicks::Arcade],
        );
        rotation.spins = pick(random, &[Spins::None, Spins::Standard, Spins::All, Spins::AllMini]);
        rotation.list = (0..random.below(5)).map(|_| (random.below(7) as i8 - 3, random.below(7) as i8 - 3)).collect();
        (data.spawn.falls, data.top_out.at_spawn) = (random.below(2) == 0, random.below(2) == 0);
    }
    Rules::new(data).unwrap()
}

fn random_stack(random: &mut Random, rules: &Rules) -> Stack {
    let mut stack = Stack::new(rules.board.width, rules.board.height());
    let (tallest, density) = (random.below(u32::from(rules.board.rows) + 4), pick(random, &[1, 3, 5, 7, 8]));
    for x in 0..stack.width() {
        for y in 0..tallest.saturating_sub(random.below(5)).min(stack.height() as u32) {
            stack.set(x, y as i32, random.below(9) < density);
        }
    }
    stack
}

fn plain_search(reach: &MoveGenerator, stack: &Stack, piece: u16, instant: bool) -> Vec<Landing> {
    let (set, mut start) = (&reach.set, reach.set.spawn(piece));
    if reach.rules.top_out.at_spawn && !set.fits(stack, start) {
        return Vec::new();
    }
    if reach.rules.spawn.falls && set.fits(stack, start.shifted(0, -1)) {
        start.y -= 1;
    }
    let (mut waiting, mut seen, mut best) = (vec![(start, Spin::None)], HashSet::new(), BTreeMap::new());
    while let Some((at, spin)) = waiting.pop() {
        if !seen.insert((at, spin)) {
            continue;
        }
        if set.fits(stack, at.shifted(0, -1)) {
            waiting.push((at.shifted(0, -1), Spin::None));
            if instant {
                continue;
            }
        } else if set.fits(stack, at) {
            let state = set.piece(piece).states.iter().position(|state| state.shape == set.state(at).shape);
            let known = best.entry(Placement { state: state.unwrap() as u8, ..at }).or_insert(spin);
            *known = spin.max(*known);
        }
        let shifted = [-1, 1].into_iter().map(|side| at.shifted(side, 0)).filter(|&to| set.fits(stack, to));
        waiting.extend(shifted.map(|to| (to, Spin::None)));
        let turned = reach.turns.iter().filter_map(|&turn| set.turn(stack, at, turn));
        waiting.extend(turned.map(|(to, kick)| (to, set.spin(stack, to, kick.promotes))));
    }
    best.into_iter().map(|(placement, spin)| Landing { placement, spin }).collect()
}

#[test]
fn equals_a_plain_search_on_random_shapes_boards_and_rules() {
    let (mut packed, mut general, mut spins) = (0, 0, 0);
    for seed in 0..1200 {
        let random = &mut Random::new(seed, Stream::Bot);
        let rules = random_rules(random);
        let Ok(set) = ResolvedSet::new(&rules, &PieceSet::new(vec![random_piece(random)]).unwrap()) else { continue };
        let turns = &Turn::ALL[..1 + random.below(3) as usize];
        let [fastest, mut portable, mut unpacked] = [(); 3].map(|()| MoveGenerator::new(&rules, &set, turns));
        portable.cpu = Cpu::PORTABLE;
        unpacked.piece(0);
        *if unpacked.pieces[0].get_mut().unwrap().packed.take().is_some() { &mut packed } else { &mut general } += 1;
        for _ in 0..4 {
            let stack = random_stack(random, &rules);
            let expected = plain_search(&fastest, &stack, 0, false);
            spins += expected.iter().filter(|landing| landing.spin != Spin::None).count();
            for reach in [&fastest, &portable, &unpacked] {
                assert_eq!(reach.landings(&stack, 0), expected, "seed {seed}\n{stack:?}");
                assert_eq!(reach.perft(&stack, &[0]), expected.len() as u64, "seed {seed}");
            }
        }
    }
    assert!(packed > 250 && general > 50 && spins > 150, "{packed} {general} {spins}");
}

#[test]
fn perft_equals_the_sum_over_single_boards() {
    let mut batched = 0;
    for seed in 0..600 {
        let random = &mut Random::new(seed, Stream::Bot);
        let (rules, pieces) = (random_rules(random), vec![random_piece(random), random_piece(random)]);
        let Ok(set) = ResolvedSet::new(&rules, &PieceSet::new(pieces).unwrap()) else { continue };
        let turns = &Turn::ALL[..1 + random.below(3) as usize];
        let [fastest, mut portable] = [(); 2].map(|()| MoveGenerator::new(&rules, &set, turns));
        portable.cpu = Cpu::PORTABLE;
        let after = |stack: &Stack, piece| {
            let placed = |Landing { placement: at, .. }| {
                let mut stack = *stack;
                stack.place(&set.state(at).shape, at.x, at.y);
                stack.clear_full_rows();
                stack
            };
            fastest.landings(stack, piece).into_iter().map(placed).collect::<Vec<_>>()
        };
        // With three pieces, a batch mixes boards of different parents.
        let stack = random_stack(random, &rules);
        let queue = if seed % 4 == 0 && after(&stack, 0).len() < 20 { &[0, 0, 1][..] } else { &[0, 1] };
        let boards = queue[1..].iter().fold(vec![stack], |all, _| all.iter().flat_map(|it| after(it, 0)).collect());
        let expected: u64 = boards.iter().map(|board| fastest.landings(board, 1).len() as u64).sum();
        for reach in [&fastest, &portable] {
            assert_eq!(reach.perft(&stack, queue), expected, "seed {seed}\n{stack:?}");
        }
        if let Some(mut leaves) = leaves::Leaves::new(&fastest, 0, 1) {
            let (columns, mut moves) = (&fastest.field(&stack)[..fastest.width()], Vec::new());
            fastest.find(columns, fastest.piece(0), None, GravityModel::Slow, &mut moves);
            leaves.take(columns, &mut moves);
            batched += u32::from(leaves.total() > 0);
        }
    }
    assert!(batched > 100, "{batched}");
}

#[test]
fn instant_gravity_equals_a_plain_search_under_modern() {
    let rules = rules::built_in("modern").unwrap();
    let reach = MoveGenerator::new(&rules, &ResolvedSet::new(&rules, &rules::default_set(&rules)).unwrap(), &Turn::ALL);
    let mut moves = Vec::new();
    for seed in 0..700 {
        let (stack, piece) = (random_stack(&mut Random::new(seed, Stream::Bot), &rules), (seed % 7) as u16);
        reach.find(&reach.field(&stack)[..10], reach.piece(piece), None, GravityModel::Instant, &mut moves);
        let mut found: Vec<Landing> = moves.iter().map(|found| found.landing(piece)).collect();
        found.sort_unstable();
        assert_eq!(found, plain_search(&reach, &stack, piece, true), "seed {seed}\n{stack:?}");
    }
}
