//! The parser of lists in cells on jumbled input. The forms that it accepts are tested from Python.

use proptest::prelude::*;
use proptest::sample::select;

use crate::seeded;
use crate::trickle::check_any_cell;

const PIECES: &str =
    "3|4|15|2.0|D|l| | |,|, |;|\n|(|)|[|]|{|}|'|:|'time': |'turn': |array(|np.int64(|dtype=|…|뱀";

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn jumbled_lists(pieces in prop::collection::vec(select(PIECES.split('|').collect::<Vec<_>>()), 0..12)) {
        check_any_cell(&pieces.concat());
    }
}
