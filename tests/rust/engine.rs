//! Every storage against the oracle.

use std::collections::HashSet;
use std::sync::Arc;

use proptest::prelude::*;
use snake_dummy::{Case, Cell, Engine, Game, Stopped, Storage, Way, uninterrupted};

use crate::oracle::{Oracle, make_case};
use crate::seeded;

const CHOICES: [Option<Way>; 3] = [None, Some(Way::Left), Some(Way::Right)];

/// A game in which the snake steers clear for as long as it can, so that it gets long and twisted.
/// Apples lie where `dice` put them: on most cells or few, ahead of the snake.
fn survivor(n: u32, twist: u8, appetite: u8, dice: &[(u8, u8)]) -> Case {
    let mut oracle = Oracle::new(n, &[]);
    let (mut apples, mut turns, mut seen) = (vec![], vec![], HashSet::from([Cell::START]));
    for &(turn_die, apple_die) in dice {
        let mut order = CHOICES;
        order.swap(1, 1 + usize::from(turn_die % 2));
        order.rotate_left(usize::from(turn_die < twist));
        let safe = |turn: &Option<Way>| oracle.ahead(*turn).1.is_none();
        let turn = order.into_iter().find(safe).flatten().filter(|_| oracle.time > 0);
        turns.extend(turn.map(|way| (oracle.time, way)));
        oracle.turn(turn);
        if let (cell, None) = oracle.ahead(None)
            && seen.insert(cell)
            && apple_die < appetite
        {
            oracle.apples.insert(cell);
            apples.push(cell);
        }
        if !oracle.step() {
            break;
        }
    }
    make_case(n, &apples, &turns)
}

fn survivors() -> impl Strategy<Value = Case> {
    let sides = prop_oneof![1..12u32, 12..60u32, 124..130u32];
    (sides, any::<u8>(), any::<u8>(), prop::collection::vec(any::<(u8, u8)>(), 0..1500))
        .prop_map(|(n, twist, appetite, dice)| survivor(n, twist, appetite, &dice))
}

/// A snake of some hundred segments sweeps to and fro, and then drives across where it has been.
fn sweepers() -> impl Strategy<Value = Case> {
    let wander = prop::collection::vec((1..90u64, any::<bool>()), 0..12);
    (1..40u64, 30..60u64, 100..4000usize, wander).prop_map(|(width, laps, length, wander)| {
        let (mut turns, mut time) = (vec![], 3);
        for lap in 0..2 * laps {
            let way = if lap % 2 == 0 { Way::Right } else { Way::Left };
            time += width;
            turns.extend([(time, way), (time + 1, way)]);
            time += 1;
        }
        time += width + 1;
        turns.push((time, Way::Left));
        for (index, (run, right)) in wander.into_iter().enumerate() {
            time += run;
            turns.push((time, if right && index > 0 { Way::Right } else { Way::Left }));
        }
        let path = make_case(126, &[], &turns);
        let mut oracle = Oracle::new(126, &[]);
        let mut apples = vec![];
        while apples.len() < length && oracle.outcome.is_none() {
            oracle.advance_to(&path, oracle.time + 1);
            apples.extend(Some(oracle.body[0]).filter(|&cell| cell != Cell::START));
        }
        make_case(126, &apples, &turns)
    })
}

fn games_in_every_storage(case: &Case) -> Vec<Game> {
    let storages = [Storage::Grid, Storage::Sorted, Storage::Bits];
    let storages =
        storages.into_iter().filter(|&storage| storage != Storage::Bits || case.n() <= 126);
    storages
        .map(|storage| uninterrupted(|poll| Game::stored_as(Arc::new(case.clone()), storage, poll)))
        .collect()
}

fn assert_same_state(game: &Game, oracle: &Oracle) {
    assert_eq!((game.time(), game.outcome()), (oracle.time, oracle.outcome));
    assert!(game.body().eq(oracle.body.iter().copied()));
    assert_eq!(game.apples().collect::<HashSet<_>>(), oracle.apples);
}

/// Games of a few runs, some as long as the board, with apples near the walls and listed twice.
fn short_lived() -> impl Strategy<Value = Case> {
    prop_oneof![2..9u32, 62..68u32, 126..132u32, 200..300u32].prop_flat_map(|n| {
        let place = || prop_oneof![1..=2.min(n), 1..=n, n - 1..=n];
        let apples = prop::collection::vec((place(), place()), 0..60);
        let length = prop_oneof![Just(1), 1..=n, n - 1..=n];
        let runs = prop::collection::vec((length, prop::bool::weighted(0.8)), 0..6);
        (apples, runs).prop_map(move |(apples, runs)| {
            let cells = apples.into_iter().map(|(row, col)| Cell { row, col });
            let apples: Vec<_> = cells.filter(|&cell| cell != Cell::START).collect();
            let turns = runs.into_iter().scan(0, |second, (length, right)| {
                *second += u64::from(length);
                Some((*second, if right { Way::Right } else { Way::Left }))
            });
            make_case(n, &apples, &turns.collect::<Vec<_>>())
        })
    })
}

proptest! {
    #![proptest_config(seeded(5_000))]

    #[test]
    fn a_game_that_is_soon_over_eats_each_apple_once(case in short_lived()) {
        prop_assert_eq!(case.outcome(), Oracle::play(&case));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_form_agrees_at_any_stride(case in prop_oneof![survivors(), sweepers()], stride in 1..400u64) {
        let expected = Oracle::play(&case);
        prop_assert_eq!(case.outcome(), expected);
        let stride = stride.max(expected.time / 20);
        for mut game in games_in_every_storage(&case) {
            prop_assert_eq!(uninterrupted(|poll| game.clone().run(poll)), expected);
            let mut oracle = Oracle::new(case.n(), case.apples());
            while oracle.outcome.is_none() {
                oracle.advance_to(&case, oracle.time + stride);
                uninterrupted(|poll| game.advance(stride, poll));
                assert_same_state(&game, &oracle);
                game = game.clone();
            }
        }
    }

    #[test]
    fn steering_by_hand_is_the_same_as_listing(case in prop_oneof![survivors(), sweepers()]) {
        for mut game in games_in_every_storage(&make_case(case.n(), case.apples(), &[])) {
            let mut oracle = Oracle::new(case.n(), case.apples());
            let mut turns = case.turns().iter().peekable();
            while oracle.outcome.is_none() {
                let allowed = &CHOICES[..if oracle.time == 0 { 1 } else { 3 }];
                let safe = allowed.iter().copied().filter(|&turn| oracle.ahead(turn).1.is_none());
                prop_assert_eq!(game.safe_turns().collect::<Vec<_>>(), safe.collect::<Vec<_>>());
                if let Some(turn) = turns.next_if(|turn| turn.second() == oracle.time) {
                    oracle.turn(Some(turn.way()));
                    game.steer(turn.way()).unwrap();
                }
                prop_assert_eq!(game.step(), oracle.step());
            }
            assert_same_state(&game, &oracle);
            prop_assert_eq!(Some(game.to_case().outcome()), oracle.outcome);
        }
    }

    #[test]
    fn one_engine_serves_case_after_case(cases in prop::collection::vec(prop_oneof![survivors(), sweepers()], 3)) {
        let mut engine = Engine::default();
        for case in &cases {
            prop_assert_eq!(uninterrupted(|poll| engine.play(case.view(), poll)), Oracle::play(case));
        }
    }
}

fn laps(n: u32, run: u64, turns: u64) -> Case {
    let turns: Vec<_> = (1..=turns).map(|index| (index * run, Way::Right)).collect();
    make_case(n, &[], &turns)
}

#[test]
fn both_sides_of_each_threshold() {
    for (case, storage) in [
        (laps(10, 1, 8), Storage::Grid),
        (laps(10, 1, 7), Storage::Bits),
        (laps(12, 8, 40), Storage::Grid),
        (laps(12, 9, 40), Storage::Bits),
        (laps(126, 125, 9), Storage::Bits),
        (laps(127, 126, 9), Storage::Sorted),
        (laps(3, 2, 10_000), Storage::Grid),
    ] {
        assert_eq!((Storage::suiting(case.view()), case.outcome()), (storage, Oracle::play(&case)));
    }
}

#[test]
fn a_game_may_outlast_the_stamps_of_16_bits() {
    let mut engine = Engine::default();
    for turns in 65_520..65_540 {
        let case = laps(2, 1, turns);
        assert_eq!(uninterrupted(|poll| engine.play(case.view(), poll)), Oracle::play(&case));
    }
}

#[test]
fn a_stopped_game_goes_on_to_the_same_end() {
    let case = Arc::new(laps(50, 49, 20_000));
    let mut game = uninterrupted(|poll| Game::new(case.clone(), poll));
    let mut answers = [Ok(()), Err(Stopped)].into_iter();
    assert_eq!(game.run(&mut || answers.next().unwrap()), Err(Stopped));
    assert!(game.time() > 0 && game.outcome().is_none());
    assert_eq!(uninterrupted(|poll| game.run(poll)), Oracle::play(&case));
}

#[test]
fn millions_of_apples_are_sorted_in_pieces() {
    let apples: Vec<_> = (2..2_200_000).rev().map(|col| Cell { row: 1, col }).collect();
    assert_eq!(make_case(Case::MAX_SIDE, &apples, &[]).outcome().length, 2_199_999);
}
