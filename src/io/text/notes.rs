//! What a note between cases may say.

use crate::case::tokens;

pub fn announces_answer(note: &str) -> bool {
    let note = note.to_ascii_lowercase();
    // What did not decode may be one of these words in another encoding.
    ["output", "answer", "expected", "출력", "답", "\u{fffd}"]
        .iter()
        .any(|word| note.contains(word))
}

/// Markdown puts one between a heading and its number.
pub fn is_code_fence(note: &str) -> bool {
    note.trim_start().starts_with("```")
}

/// One key is enough, as JSON is often spread over many lines.
pub fn holds_json(note: &str) -> bool {
    let has_key = |key: &str| {
        note.match_indices(key).any(|(at, _)| note[at + key.len()..].trim_start().starts_with(':'))
    };
    ["\"apples\"", "\"turns\"", "'apples'", "'turns'"].into_iter().any(has_key)
}

/// Seconds and letters in either order, with any punctuation: `(5, L)`, `L 8`, `5:d, 9:l`.
pub fn looks_like_turns(note: &str) -> bool {
    let is_way = |word: &str| {
        ["l", "d", "r", "left", "right"].iter().any(|way| word.eq_ignore_ascii_case(way))
    };
    let is_second = |word: &str| tokens::number(word).is_some();
    let words: Vec<_> =
        note.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let is_turn = |pair: &[&str]| matches!(*pair, [a, b] if (is_second(a) && is_way(b)) || (is_way(a) && is_second(b)));
    !words.is_empty() && words.chunks(2).all(is_turn)
}

pub fn holds_case(note: &str) -> bool {
    // Any punctuation may part the words of a case with turns, as may a written-out `\n`. A case
    // without turns is held to spaces, so that a time such as 12:00:00 is not one.
    let pieces = note.split("\\n").flat_map(|piece| piece.split(|c: char| !c.is_alphanumeric()));
    // What did not decode may be a space of another encoding.
    let words = note.split(char::REPLACEMENT_CHARACTER).flat_map(tokens::split);
    has_case(pieces.filter(|word| !word.is_empty()), 1) || has_case(words, 0)
}

/// Looks at the first few of each run of numbers, as in `case 2: 9 0 1 5 D`. To try every number
/// of a long run would be quadratic.
fn has_case<'a>(mut words: impl Iterator<Item = &'a str> + Clone, fewest_turns: i128) -> bool {
    let mut numbers_in_a_row = 0;
    while let Some(word) = words.next() {
        numbers_in_a_row = if tokens::number(word).is_some() { numbers_in_a_row + 1 } else { 0 };
        if (1..=4).contains(&numbers_in_a_row)
            && turns_after_n(words.clone()).is_some_and(|turns| turns >= fewest_turns)
        {
            return true;
        }
    }
    false
}

/// How many turns there are, if the words have the shape of all that follows a case's `n`.
fn turns_after_n<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<i128> {
    let apples = tokens::number(words.next()?)?;
    for _ in 0..apples.saturating_mul(2) {
        tokens::number(words.next()?)?;
    }
    let turns = tokens::number(words.next()?)?;
    for _ in 0..turns {
        tokens::number(words.next()?)?;
        words.next().filter(|letter| letter.len() == 1 && tokens::number(letter).is_none())?;
    }
    Some(turns)
}
