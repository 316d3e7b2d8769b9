//! Seeded chance. It is SplitMix64, written out so that no dependency's update changes a case.

use std::ops::RangeInclusive;

use foldhash::{HashSet, HashSetExt};

use crate::work::poll::now_and_then;
use crate::{Poll, Stopped};

pub struct Dice(u64);

impl Dice {
    /// Each case has dice of its own, so that it does not depend on the cases before it.
    pub fn new(seed: i128, index: u64) -> Dice {
        [seed as u64, (seed >> 64) as u64, index]
            .into_iter()
            .fold(Dice(0), |mut dice, word| Dice(Dice(dice.next() ^ word).next()))
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn within(&mut self, range: RangeInclusive<u64>) -> u64 {
        let count = range.end() - range.start() + 1;
        range.start() + ((u128::from(self.next()) * u128::from(count)) >> 64) as u64
    }

    /// Often one of the first `few`, sometimes the last, and otherwise any.
    pub fn mostly_low(&mut self, range: RangeInclusive<u64>, few: u64) -> u64 {
        let (low, high) = range.into_inner();
        match self.within(0..=19) {
            0..8 => self.within(low..=high.min(low + few)),
            8..13 => self.within(low..=high.min(low + 3 * few)),
            13..19 => self.within(low..=high),
            _ => high,
        }
    }

    /// `count` different numbers from 1 to `last`, or all of them, by Floyd's method.
    pub fn different(&mut self, count: usize, last: u64, poll: Poll) -> Result<Vec<u64>, Stopped> {
        let mut seen = HashSet::with_capacity(count);
        let draw = |highest| {
            now_and_then(highest as usize, poll)?;
            let number = Some(self.within(1..=highest)).filter(|number| !seen.contains(number));
            seen.insert(number.unwrap_or(highest));
            Ok(number.unwrap_or(highest))
        };
        (last.saturating_sub(count as u64) + 1..=last).map(draw).collect()
    }

    pub fn percent(&mut self, chance: u64) -> bool {
        self.within(0..=99) < chance
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.within(0..=choices.len() as u64 - 1) as usize]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.within(0..=last as u64) as usize);
        }
    }
}
