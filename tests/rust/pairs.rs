//! The parser of lists in cells on jumbled input. The forms that it accepts are tested from Python.

use proptest::prelude::*;
use proptest::sample::select;

use crate::seeded;
use crate::trickle::{check_any_cell, check_any_two_cells};

const PIECES: &str =
    "3|4|15|2.0|D|l| | |,|, |;|\n|(|)|[|]|{|}|'|:|'time': |'turn': |array(|np.int64(|dtype=|…|뱀";

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn jumbled_lists(pieces in prop::collection::vec(select(PIECES.split('|').collect::<Vec<_>>()), 0..12)) {
        check_any_cell(&pieces.concat());
    }
}

const PUNCTUATION: [&str; 16] =
    ["", " ", ", ", "; ", "[", "]", "[[", "]]", "], [", "], [[", "), [", "(", ")", "'", "\"", ": "];

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn a_learnt_pattern_changes_no_list(
        [opening, joint, separator, closing] in prop::array::uniform4(select(&PUNCTUATION[..])),
        half in select(vec!["7", "D"]),
        count in 1..5usize,
    ) {
        let list = |count: usize| {
            let pairs: Vec<_> = (0..count).map(|at| format!("{}{joint}{half}", at + 2)).collect();
            [opening, &pairs.join(separator), closing].concat()
        };
        check_any_two_cells(&list(2), &list(count));
    }
}
