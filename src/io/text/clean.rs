//! Text in the contest's own format, read without decoding or copying. Nearly all text is.
//!
//! This gives up on anything else, and the general reader then reads it and words any error.

use crate::{Case, Draft, Way};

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

/// Two numbers with a space between them, and where they end.
#[inline(always)]
fn pair(bytes: &[u8], at: usize) -> Option<(i128, i128, usize)> {
    let (first, at) = digits(bytes, at).filter(|&(_, at)| bytes.get(at) == Some(&b' '))?;
    digits(bytes, at + 1).map(|(second, at)| (first, second, at))
}

/// The number of one to seven digits at `start`, and where it ends.
#[inline(always)]
pub fn digits(bytes: &[u8], start: usize) -> Option<(i128, usize)> {
    let (mut value, mut at) = (0u32, start);
    while let Some(digit @ 0..=9) = bytes.get(at).map(|byte| byte.wrapping_sub(b'0')) {
        (value, at) = (value.wrapping_mul(10).wrapping_add(digit.into()), at + 1);
    }
    (1..8).contains(&(at - start)).then_some((value.into(), at))
}
