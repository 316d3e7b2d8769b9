//! A case as the bytes that its pickle holds. Every later release must read them.
//!
//! After the mark come little-endian words of 64 bits: `n` with the number of apples above it; each
//! apple's row with its column above it; and each turn's second, doubled, plus 1 for a right turn.

use crate::{Case, Draft, Error, Way};

/// No text begins so.
const MARK: &[u8; 8] = b"\0case\0v1";

impl Case {
    pub fn packed_size(&self) -> usize {
        MARK.len() + 8 * self.size()
    }

    /// Fills `bytes`, which are [`Case::packed_size`] long.
    pub fn pack(&self, bytes: &mut [u8]) {
        let joined = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let (head, words) = bytes.as_chunks_mut().0.split_at_mut(2);
        head.copy_from_slice(&[*MARK, joined(self.n, self.apples.len() as u32).to_le_bytes()]);
        let (apples, turns) = words.split_at_mut(self.apples.len());
        for (word, apple) in apples.iter_mut().zip(&self.apples) {
            *word = joined(apple.row, apple.col).to_le_bytes();
        }
        for (word, turn) in turns.iter_mut().zip(&self.turns) {
            *word = (turn.second() << 1 | u64::from(turn.way() == Way::Right)).to_le_bytes();
        }
    }
}

pub fn is_packed(bytes: &[u8]) -> bool {
    bytes.starts_with(MARK)
}

/// The case in bytes for which [`is_packed`] holds. It is checked like any other input.
pub fn unpack<'d>(bytes: &[u8], draft: &'d mut Draft) -> Result<&'d Case, Error> {
    let damaged = || Error::invalid("this stored case is damaged");
    let halves = |word: &[u8; 8]| [0, 32].map(|shift| (u64::from_le_bytes(*word) >> shift) as u32);
    let ([_, head, words @ ..], []) = bytes.as_chunks() else { return Err(damaged()) };
    let [n, apple_count] = halves(head);
    let (apples, turns) = words.split_at_checked(apple_count as usize).ok_or_else(damaged)?;
    draft.start(n.into())?;
    for [row, col] in apples.iter().map(halves) {
        draft.add_apple(row.into(), col.into())?;
    }
    for word in turns.iter().copied().map(u64::from_le_bytes) {
        draft.add_turn((word >> 1).into(), if word & 1 == 1 { Way::Right } else { Way::Left })?;
    }
    draft.finish()
}
