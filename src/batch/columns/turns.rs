//! A row's turns as Arrow and as padded arrays store them, and whether they are sound.

use crate::work::groups::joined;
use crate::work::prefetch::read_ahead;
use crate::{TurnList, Way};

/// A row's turns, in whichever way they are stored.
pub trait Turns: TurnList {
    /// Each second with its way, which is `None` if the value stands for neither.
    fn each(self) -> impl DoubleEndedIterator<Item = (i64, Option<Way>)>;

    /// Whether each has a way, and each second is after the one before. The first is not negative.
    fn are_sound(self) -> bool;
}

/// As Arrow has them: the seconds in one slice, and the letters in another.
#[derive(Clone, Copy)]
pub struct Lettered<'a> {
    pub seconds: &'a [i64],
    pub letters: &'a [u8],
}

impl Turns for Lettered<'_> {
    #[inline(always)]
    fn each(self) -> impl DoubleEndedIterator<Item = (i64, Option<Way>)> {
        let pairs = self.seconds.iter().zip(self.letters);
        pairs.map(|(&second, &letter)| (second, Way::from_letter(letter)))
    }

    #[inline(always)]
    fn are_sound(self) -> bool {
        let (seconds, letters) = (self.seconds, &self.letters[..self.seconds.len()]);
        let ([_, later @ ..], [first, later_letters @ ..]) = (seconds, letters) else {
            return true;
        };
        let [signs] = joined::<8, _, _>(later.len(), |group| {
            read_ahead(&later[group.clone()]);
            let pairs = seconds[group.clone()].iter().zip(&later[group.clone()]);
            pairs.zip(&later_letters[group]).map(|((&before, &second), &letter)| {
                [rising(before, second) | -i64::from(Way::stray_bits(letter))]
            })
        });
        signs >= 0 && Way::from_letter(*first).is_some()
    }
}

/// As padded arrays have them: a second, and 1 for right or -1 for left.
#[derive(Clone, Copy)]
pub struct Signed<'a>(pub &'a [[i64; 2]]);

impl Turns for Signed<'_> {
    #[inline(always)]
    fn each(self) -> impl DoubleEndedIterator<Item = (i64, Option<Way>)> {
        self.0.iter().map(|&[second, sign]| (second, Way::from_sign(sign)))
    }

    #[inline(always)]
    fn are_sound(self) -> bool {
        let [[_, first], later @ ..] = self.0 else { return true };
        let [signs, strays] = joined::<4, _, _>(later.len(), |group| {
            read_ahead(&later[group.clone()]);
            let pairs = self.0[group.clone()].iter().zip(&later[group]);
            pairs.map(|(&[before, _], &[second, sign])| {
                [rising(before, second), Way::stray_sign_bits(sign)]
            })
        });
        signs >= 0 && strays == 0 && Way::from_sign(*first).is_some()
    }
}

impl TurnList for Lettered<'_> {
    #[inline(always)]
    fn in_memory(&self) -> &[impl Sized] {
        self.seconds
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.seconds.len()
    }

    #[inline(always)]
    fn after(self, made: usize) -> Self {
        let letters = &self.letters[..self.seconds.len()];
        Lettered { seconds: &self.seconds[made..], letters: &letters[made..] }
    }

    #[inline(always)]
    fn get(self, index: usize) -> Option<(u64, u8)> {
        let letters = &self.letters[..self.seconds.len()];
        Some((*self.seconds.get(index)? as u64, Way::quarters_of_letter(letters[index])))
    }
}

impl TurnList for Signed<'_> {
    #[inline(always)]
    fn in_memory(&self) -> &[impl Sized] {
        self.0
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn after(self, made: usize) -> Self {
        Signed(&self.0[made..])
    }

    #[inline(always)]
    fn get(self, index: usize) -> Option<(u64, u8)> {
        self.0.get(index).map(|&[second, sign]| (second as u64, sign as u8))
    }
}

/// Negative unless `second` comes after `before`, which is not negative.
#[inline(always)]
fn rising(before: i64, second: i64) -> i64 {
    second | second.wrapping_sub(before).wrapping_sub(1)
}
