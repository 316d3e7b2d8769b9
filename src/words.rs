//! Numbers and letters as people write them, in a file or in a string argument.

use crate::{Fault, Way};

/// The words of a line: white space and commas part them.
pub fn split(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

/// The value of digits with an optional sign. One that is too large saturates.
pub fn number(word: &str) -> Option<i128> {
    let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some(word.parse().unwrap_or(if word.starts_with('-') { i128::MIN } else { i128::MAX }))
}

/// Like [`number`], but also `6.0`, which is how a column of floats is saved.
#[inline]
pub fn whole(word: &str) -> Result<i128, Fault> {
    let without_zeros = || number(word.trim_end_matches('0').strip_suffix('.')?);
    let value = word.parse::<u64>().ok().map(i128::from).or_else(|| number(word));
    value
        .or_else(without_zeros)
        .ok_or_else(|| Fault(format!("{} is not a whole number", quote(word))))
}

pub fn way(word: &str) -> Result<Way, Fault> {
    if let &[letter] = word.as_bytes()
        && let Some(way) = Way::from_letter(letter)
    {
        return Ok(way);
    }
    let remedy = match word {
        "R" | "r" => "right is D, and left is L",
        _ => "use L for left or D for right",
    };
    Err(Fault(format!("{} is not a turn: {remedy}", quote(word))))
}

/// Someone's text for a message: short, and with its control characters escaped.
pub fn quote(text: &str) -> String {
    format!("{:?}", abridge(text))
}

pub fn abridge(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// A number for a message, where it may have saturated.
pub fn show(number: i128) -> String {
    match number {
        i128::MAX => "10^38 or more".to_owned(),
        i128::MIN => "-10^38 or less".to_owned(),
        _ => number.to_string(),
    }
}
