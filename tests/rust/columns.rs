//! The check of whole slices against the draft's, which takes an item at a time.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use snake_dummy::batch::columns::{Lettered, Nested, Padded, PaddedPairs, Row, Signed, Turns};
use snake_dummy::batch::{Outcomes, Scratch};
use snake_dummy::{Case, Draft, uninterrupted};

use crate::oracle::Oracle;
use crate::seeded;

const LAST: i64 = Case::MAX_SECOND as i64;
const EDGES: [i64; 14] = [
    i64::MIN,
    i64::MIN + 1,
    -2,
    -1,
    0,
    1,
    2,
    9,
    10,
    1 << 32,
    (1 << 32) + 2,
    LAST,
    LAST + 1,
    i64::MAX,
];

/// Gives the outcome's second, or -1 if the row is refused.
fn assert_same_rows_pass<T: Turns>(row: Row<T>) -> i64 {
    let whole = row.whole(&mut Draft::default()).map(Oracle::play);
    let is_in_order = row.turns.each().is_sorted_by_key(|(second, _)| second);
    let scratch = &mut Scratch::default();
    let plain = uninterrupted(|poll| row.play_if_plain(scratch, poll));
    assert_eq!(plain, whole.filter(|_| is_in_order));
    assert_eq!(uninterrupted(|poll| row.play(scratch, poll)), whole);
    whole.map_or(-1, |outcome| outcome.time as i64)
}

/// A batch goes through the copy that is compiled for this processor.
fn assert_padding_changes_nothing(
    n: i64,
    apples: &[[i64; 2]],
    turns: &[[i64; 2]],
    padding: &[[i64; 2]],
) {
    let [apples, turns] = [apples, turns].map(|pairs| [pairs, padding].concat());
    let used = |pairs: &[[i64; 2]]| {
        pairs.iter().rposition(|pair| ![[0, 0], [-1, -1]].contains(pair)).map_or(0, |last| last + 1)
    };
    let row = Row { n, apples: &apples[..used(&apples)], turns: Signed(&turns[..used(&turns)]) };
    let expected =
        row.whole(&mut Draft::default()).map_or(-1, |case| Oracle::play(case).time as i64);
    let [apples, turns] = [&apples, &turns].map(|pairs| PaddedPairs { width: pairs.len(), pairs });
    let outcomes = uninterrupted(|poll| Outcomes::of(&Padded { n: &[n], apples, turns }, 1, poll));
    assert_eq!(outcomes.numbers[0][0], expected);
}

proptest! {
    #![proptest_config(seeded(20_000))]

    /// A valid row, long enough for the vector loops, with up to two numbers spoilt.
    #[test]
    fn both_checks_accept_the_same_rows(
        cells in prop::collection::vec(1..81i64, 0..40),
        gaps in prop::collection::vec((prop_oneof![1..3i64, 1..11i64], any::<bool>()), 0..40),
        faults in prop::collection::vec((any::<Index>(), select(&EDGES[..])), 0..3),
        padding in prop::collection::vec(prop_oneof![9 => Just([0, 0]), 1 => Just([-1, -1])], 0..12),
        letters in select(vec![b"DL", b"dl", b"DR", b"\0L", b"D\xcc"]),
    ) {
        let mut numbers = vec![9];
        numbers.extend(cells.iter().flat_map(|cell| [cell / 9 + 1, cell % 9 + 1]));
        let mut second = 0;
        for &(gap, right) in &gaps {
            second += gap;
            numbers.extend([second, if right { 1 } else { -1 }]);
        }
        for (place, edge) in faults {
            *place.get_mut(&mut numbers) = edge;
        }
        let (n, (apples, turns)) = (numbers[0], numbers[1..].as_chunks().0.split_at(cells.len()));
        assert_same_rows_pass(Row { n, apples, turns: Signed(turns) });
        assert_padding_changes_nothing(n, apples, turns, &padding);

        let seconds = &turns.iter().map(|turn| turn[0]).collect::<Vec<_>>();
        let letters = &turns.iter().map(|turn| letters[usize::from(turn[1] < 0)]).collect::<Vec<_>>();
        let turns = Lettered { seconds, letters };
        let expected = assert_same_rows_pass(Row { n, apples, turns });

        let (apple_offsets, turn_offsets) = (&[0, apples.len() as i64], &[0, seconds.len() as i64]);
        let table = Nested { n: &[n], apple_offsets, apples, turn_offsets, turns };
        let outcomes = uninterrupted(|poll| Outcomes::of(&table, 1, poll));
        prop_assert_eq!(outcomes.numbers[0][0], expected);
    }
}
