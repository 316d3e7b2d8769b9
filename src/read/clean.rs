//! Text in the contest's own format, read without decoding or copying. Nearly all text is.
//!
//! These give up on anything else, and the general reader then reads it and words any error.

use super::lines::Kind;
use crate::{Case, Draft, Way};

/// A line and its length, unless the buffer cuts it.
#[inline(always)]
pub fn clean_line(bytes: &[u8]) -> Option<(Kind, usize)> {
    let (first, mut at) = digits(bytes, 0)?;
    let mut kind = Kind::Number(first);
    if *bytes.get(at)? == b' ' {
        (kind, at) = match Way::from_letter(*bytes.get(at + 1)?) {
            Some(way) => (Kind::Turn(first, way), at + 2),
            None => digits(bytes, at + 1).map(|(second, at)| (Kind::Pair(first, second), at))?,
        };
    }
    match bytes.get(at..)? {
        [b'\n', ..] => Some((kind, at + 1)),
        [b'\r', b'\n', ..] => Some((kind, at + 2)),
        _ => None,
    }
}

/// A text that is one whole case, in lines or on one line.
#[inline]
pub fn clean_case<'a>(text: &[u8], draft: &'a mut Draft) -> Option<&'a Case> {
    let bytes = text.trim_ascii_end();
    let (n, mut at) = digits(bytes, 0)?;
    let line_end = *bytes.get(at).filter(|byte| matches!(byte, b'\n' | b'\r' | b' '))?;
    let next_line = |at: usize| {
        let ends = *bytes.get(at)? == line_end;
        match line_end {
            b'\r' if ends && *bytes.get(at + 1)? == b'\n' => Some(at + 2),
            b'\n' | b' ' if ends => Some(at + 1),
            _ => None,
        }
    };
    draft.start(n).ok()?;
    let (apples, turns, mut row, mut col, mut second);
    (apples, at) = digits(bytes, next_line(at)?)?;
    for _ in 0..apples as u32 {
        (row, col, at) = pair(bytes, next_line(at)?)?;
        draft.add_apple(row, col).ok()?;
    }
    (turns, at) = digits(bytes, next_line(at)?)?;
    for _ in 0..turns as u32 {
        (second, at) = digits(bytes, next_line(at)?)?;
        let &[b' ', letter] = bytes.get(at..at + 2)? else { return None };
        draft.add_turn(second, Way::from_letter(letter)?).ok()?;
        at += 2;
    }
    (at == bytes.len()).then(|| draft.finish().ok())?
}

/// Two numbers with a space between them, and where they end. Mostly one look takes in both.
#[inline(always)]
fn pair(bytes: &[u8], at: usize) -> Option<(i128, i128, usize)> {
    let (word, not_digits) = look(bytes, at)?;
    let space = not_digits.trailing_zeros() / 8;
    let end = (not_digits & not_digits.wrapping_sub(1)).trailing_zeros() / 8;
    if space == 0 || bytes.get(at + space as usize) != Some(&b' ') || space == 8 {
        return None;
    }
    if end == 8 || end == space + 1 {
        let (second, end) = digits(bytes, at + space as usize + 1)?;
        return Some((value(word, space), second, end));
    }
    let second = value(word >> (8 * (space + 1)), end - space - 1);
    Some((value(word, space), second, at + end as usize))
}

/// The number of one to seven digits at `at`, and where it ends.
#[inline(always)]
fn digits(bytes: &[u8], at: usize) -> Option<(i128, usize)> {
    let (word, not_digits) = look(bytes, at)?;
    let count = not_digits.trailing_zeros() / 8;
    (1..8).contains(&count).then(|| (value(word, count), at + count as usize))
}

/// Eight bytes as digits, and the top bit of each that is none. They are looked at in one go, since
/// a loop over them would mispredict the number's length.
#[inline(always)]
fn look(bytes: &[u8], at: usize) -> Option<(u64, u64)> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let word = eight_bytes(bytes, at)? ^ (EACH * 0x30);
    Some((word, (word | ((word & (EACH * 0x7f)) + EACH * 0x76)) & (EACH * 0x80)))
}

/// Joins neighbours: digits into pairs, pairs into fours, fours into the number.
#[inline(always)]
fn value(word: u64, count: u32) -> i128 {
    if count <= 4 {
        let digits = (word as u32) << (32 - 8 * count);
        let pairs = (digits.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff;
        return (pairs.wrapping_mul(1 + (100 << 16)) >> 16).into();
    }
    let mut value = word << (64 - 8 * count);
    value = (value * 10 + (value >> 8)) & 0x00ff_00ff_00ff_00ff;
    value = (value * 100 + (value >> 16)) & 0x0000_ffff_0000_ffff;
    ((value * 10_000 + (value >> 32)) & 0xffff_ffff).into()
}

/// With zeros for those past the end.
#[inline(always)]
fn eight_bytes(bytes: &[u8], at: usize) -> Option<u64> {
    let rest = bytes.get(at..)?;
    Some(match rest.first_chunk() {
        Some(&chunk) => u64::from_le_bytes(chunk),
        None => rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    })
}
