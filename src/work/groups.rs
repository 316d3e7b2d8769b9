//! Going through a short list a group of items at a time, so that vector instructions do it.
//!
//! Lists are of any length, and a loop of the compiler's making would end in another for the
//! remainder, with a mispredicted branch of its own. Here the last group overlaps the one before.

use std::ops::Range;

/// Joins by `|` the words that `count` items give. `words_of` gives them for a range of the items,
/// and may be asked for an item twice.
#[inline(always)]
pub fn joined<const GROUP: usize, const WORDS: usize, I: Iterator<Item = [i64; WORDS]>>(
    count: usize,
    words_of: impl Fn(Range<usize>) -> I,
) -> [i64; WORDS] {
    if count < GROUP {
        let join = |all: [i64; WORDS], words: [i64; WORDS]| {
            std::array::from_fn(|word| all[word] | words[word])
        };
        return words_of(0..count).fold([0; WORDS], join);
    }
    let mut lanes = [[0; GROUP]; WORDS];
    let last = count - GROUP;
    let mut start = 0;
    while start < last {
        join_lanes(&mut lanes, words_of(start..start + GROUP));
        start += GROUP;
    }
    join_lanes(&mut lanes, words_of(last..last + GROUP));
    std::array::from_fn(|word| lanes[word].iter().fold(0, |all, bits| all | bits))
}

#[inline(always)]
fn join_lanes<const GROUP: usize, const WORDS: usize>(
    lanes: &mut [[i64; GROUP]; WORDS],
    group: impl Iterator<Item = [i64; WORDS]>,
) {
    for (lane, words) in group.enumerate() {
        (0..WORDS).for_each(|word| lanes[word][lane] |= words[word]);
    }
}
