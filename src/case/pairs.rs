//! All the apples or all the turns of a case, listed in one cell of a table.
//!
//! Python, JSON, NumPy and people all write the same values in the same order, and differ only in
//! the punctuation. So this takes the values two by two, and uses the punctuation just to make sure
//! that they were meant as pairs: what joins a pair must differ from what parts it from the next.

use super::tokens::{self, quote};
use crate::{Draft, Error};

/// Which of the two lists a text holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    Apples,
    Turns,
}

impl List {
    pub const BOTH: [List; 2] = [List::Apples, List::Turns];

    pub fn name(self) -> &'static str {
        match self {
            List::Apples => "apples",
            List::Turns => "turns",
        }
    }

    /// The keys that a pair has when it is written as a mapping.
    pub fn keys(self) -> [&'static str; 2] {
        match self {
            List::Apples => ["row", "col"],
            List::Turns => ["time", "turn"],
        }
    }

    /// For a mapping that stands where the whole list should, and has the keys of one pair.
    pub fn is_not_a_struct(self) -> Error {
        let [first, second] = self.keys();
        Error::invalid(format!(
            "expected a list of pairs, not one struct with the fields {first:?} and {second:?}: \
             make a struct of lists into a list of structs"
        ))
    }

    fn half_a_pair(self, word: &str) -> Error {
        let (problem, example) = match self {
            List::Apples => ("a row has no column", "3 4; 2 5"),
            List::Turns => ("a second has no letter", "3 D; 15 L"),
        };
        Error::invalid(format!("{problem}, at {}: write pairs, as in {example}", quote(word)))
    }
}

/// A missing list is an empty one, whatever its source. This is how JSON, Python, pandas, R and
/// databases write that a value is missing.
pub fn is_missing(written: &str) -> bool {
    const MISSING: [&str; 7] = ["nan", "none", "null", "na", "<na>", "n/a", "nat"];
    MISSING.iter().any(|missing| written.eq_ignore_ascii_case(missing))
}

/// Adds the pairs that `text` lists to the draft. A blank text lists none.
pub fn add_pairs(list: List, text: &str, draft: &mut Draft) -> Result<(), Error> {
    let text = tokens::as_it_looks(text);
    let text = text.trim();
    if is_missing(text) {
        return Ok(());
    }
    let mut values = Values { text, at: 0, open: Vec::new() };
    let mut last_joint = None;
    while let Some(first) = values.next()? {
        let second = values.next()?.filter(|second| second.gap < Gap::Break);
        let second = second.ok_or_else(|| list.half_a_pair(first.word))?;
        if last_joint.is_some_and(|joint| first.gap == joint || first.gap == second.gap) {
            return Err(Error::invalid(format!(
                "it is not clear where a pair ends, at {}: put ; between the pairs",
                quote(first.word)
            )));
        }
        last_joint = Some(second.gap);
        let [first, second] = in_order(list, first, second)?;
        match list {
            List::Apples => draft.add_apple(tokens::whole(first)?, tokens::whole(second)?)?,
            List::Turns => draft.add_turn(tokens::whole(first)?, tokens::way(second)?)?,
        }
    }
    Ok(())
}

fn in_order<'a>(list: List, one: Value<'a>, other: Value<'a>) -> Result<[&'a str; 2], Error> {
    let [first, second] = list.keys();
    match (one.key, other.key) {
        (None, None) => Ok([one.word, other.word]),
        keys if keys == (Some(first), Some(second)) => Ok([one.word, other.word]),
        keys if keys == (Some(second), Some(first)) => Ok([other.word, one.word]),
        _ => Err(Error::invalid(format!("a pair with keys needs just {first:?} and {second:?}"))),
    }
}

/// The strongest punctuation between two values.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Space,
    Comma,
    /// One string ends and another begins, as in `['3 4' '2 5']`.
    Quotes,
    /// Programs wrap their lines anywhere within brackets.
    WrappedLine,
    /// As in `{3: 'D'}`.
    Colon,
    /// A semicolon, a bracket or a line of its own. It is never inside a pair.
    Break,
}

struct Value<'a> {
    word: &'a str,
    key: Option<&'a str>,
    /// What lies before it.
    gap: Gap,
}

struct Values<'a> {
    text: &'a str,
    at: usize,
    /// The closing brackets that are due, each with whether it only wraps one value.
    open: Vec<(char, bool)>,
}

/// What Python and NumPy may print before a bracket.
const COLLECTIONS: [&str; 7] = ["array", "np.array", "list", "tuple", "set", "frozenset", "deque"];
const SCALARS: [&str; 4] = ["np.int", "np.uint", "np.float", "np.str"];
/// Real lists nest three deep at most. A limit keeps a cell of brackets from taking memory.
const DEEPEST: usize = 16;

impl<'a> Values<'a> {
    fn next(&mut self) -> Result<Option<Value<'a>>, Error> {
        let (mut gap, mut quotes, mut key) = (Gap::Space, 0, None);
        while let Some(c) = self.rest().chars().next() {
            if !is_punctuation(c) {
                let word = self.take_word();
                if word.contains("...") || word.contains('…') {
                    return Err(cut_short());
                } else if self.skip_notation(word)? {
                    continue;
                } else if key.is_none() && self.take_colon_after_key(word) {
                    key = Some(word);
                    continue;
                }
                let gap = if quotes > 1 { gap.max(Gap::Quotes) } else { gap };
                return Ok(Some(Value { word, key, gap }));
            }
            self.at += c.len_utf8();
            quotes += usize::from(is_quote(c));
            gap = gap.max(match c {
                ',' => Gap::Comma,
                ':' => Gap::Colon,
                ';' | '|' => Gap::Break,
                '\n' | '\r' if self.open.is_empty() => Gap::Break,
                '\n' | '\r' => Gap::WrappedLine,
                '(' => self.enter(')', false)?,
                '[' => self.enter(']', false)?,
                '{' => self.enter('}', false)?,
                ')' | ']' | '}' => self.leave(c)?,
                _ => Gap::Space,
            });
        }
        if self.open.is_empty() && key.is_none() { Ok(None) } else { Err(cut_short()) }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take_word(&mut self) -> &'a str {
        let rest = self.rest();
        let word = &rest[..rest.find(is_punctuation).unwrap_or(rest.len())];
        self.at += word.len();
        word
    }

    /// Passes over a word that is no value: a type's name, or the `dtype=` of an array.
    fn skip_notation(&mut self, word: &str) -> Result<bool, Error> {
        let is_called = self.rest().starts_with('(');
        if is_called && SCALARS.iter().any(|name| word.starts_with(name)) {
            self.at += 1;
            self.enter(')', true)?;
        } else if word == "shape=" && is_called {
            self.at += self.rest().find(')').ok_or_else(cut_short)? + 1;
        } else if word.starts_with("dtype=") {
            self.at += self.rest().find(')').ok_or_else(cut_short)?;
        } else {
            return Ok(is_called && COLLECTIONS.contains(&word));
        }
        Ok(true)
    }

    fn take_colon_after_key(&mut self, word: &str) -> bool {
        if !word.starts_with(char::is_alphabetic) {
            return false;
        }
        let after = self.rest().trim_start_matches(|c| is_quote(c) || c == ' ').strip_prefix(':');
        after.inspect(|rest| self.at = self.text.len() - rest.len()).is_some()
    }

    fn enter(&mut self, closer: char, wraps_a_value: bool) -> Result<Gap, Error> {
        if self.open.len() == DEEPEST {
            return Err(Error::invalid(
                "its brackets are nested too deeply for a list of pairs".to_owned(),
            ));
        }
        self.open.push((closer, wraps_a_value));
        Ok(Gap::Break)
    }

    fn leave(&mut self, closer: char) -> Result<Gap, Error> {
        match self.open.pop() {
            Some((due, true)) if due == closer => Ok(Gap::Space),
            Some((due, false)) if due == closer => Ok(Gap::Break),
            _ => Err(Error::invalid(format!("a {closer} closes no bracket of its kind"))),
        }
    }
}

fn is_quote(c: char) -> bool {
    matches!(c, '\'' | '"' | '‘' | '’' | '“' | '”')
}

#[inline]
fn is_punctuation(c: char) -> bool {
    matches!(c, ',' | ';' | ':' | '|' | '(' | ')' | '[' | ']' | '{' | '}')
        || c.is_whitespace()
        || is_quote(c)
}

fn cut_short() -> Error {
    Error::invalid(
        "the list is cut short: save it in full, since a printed list may be abridged".to_owned(),
    )
}
