//! Numbers and letters as people write them, in a file or in a string argument.

use std::borrow::Cow;

use crate::{Error, ErrorKind, Way};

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

/// Like [`number`], but also as a table may hold it: `6.0`, `1e+05`, or in full-width digits.
#[inline]
pub fn whole(word: &str) -> Result<i128, Error> {
    let value = word.parse::<u64>().ok().map(i128::from).or_else(|| decimal(&as_it_looks(word)));
    value.ok_or_else(|| ErrorKind::NotWhole(abridge(word)).into())
}

/// The value of a decimal, if it is whole. It is exact, as a float is not beyond 2^53.
fn decimal(word: &str) -> Option<i128> {
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let (integer, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    number(integer)?;
    let digits = format!("{integer}{fraction}");
    let significant = digits.trim_end_matches('0');
    let exponent = number(exponent)?;
    if number(&digits)? == 0 {
        return Some(0);
    }
    let zeros = (digits.len() - significant.len()) as i128 - fraction.len() as i128;
    let scale = u32::try_from(exponent.saturating_add(zeros).min(40)).ok()?;
    Some(number(significant)?.saturating_mul(10i128.saturating_pow(scale)))
}

/// Drops what cannot be seen, and makes full-width characters plain.
pub fn as_it_looks(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\x1a') {
        return Cow::Borrowed(text);
    }
    let visible = text.chars().filter_map(|c| match c {
        '\x1a'
        | '\u{ad}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}'
        | '\u{feff}' => None,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0),
        _ => Some(c),
    });
    Cow::Owned(visible.collect())
}

pub fn way(word: &str) -> Result<Way, Error> {
    if let &[letter] = word.as_bytes()
        && let Some(way) = Way::from_letter(letter)
    {
        return Ok(way);
    }
    if let Cow::Owned(plain) = as_it_looks(word)
        && plain.is_ascii()
    {
        return way(&plain);
    }
    Err(ErrorKind::NotATurn(abridge(word)).into())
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
