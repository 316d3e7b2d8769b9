//! All the apples or all the turns of a case, or one of them, written as one text.
//!
//! Python, JSON, NumPy and people all write the same values in the same order, and differ only in
//! the punctuation. So this takes the values two by two, and uses the punctuation just to make sure
//! that they were meant as pairs: what joins a pair must differ from what parts it from the next.

use super::List;
use crate::case::tokens::{self, quote};
use crate::{Draft, Error};

/// A missing list is an empty one, whatever its source. This is how JSON, Python, pandas, R and
/// databases write that a value is missing.
pub fn is_missing(written: &str) -> bool {
    const MISSING: [&str; 7] = ["nan", "none", "null", "na", "<na>", "n/a", "nat"];
    MISSING.iter().any(|missing| written.eq_ignore_ascii_case(missing))
}

/// Adds the pairs that `text` lists to the draft. A blank text lists none.
pub fn add_written(list: List, text: &str, draft: &mut Draft) -> Result<(), Error> {
    let text = tokens::as_it_looks(text);
    if is_missing(text.trim()) {
        return Ok(());
    }
    let mut values = Values::of(list, &text);
    let mut last_joint = None;
    while let Some([first, second]) = values.next_pair()? {
        if last_joint.is_some_and(|joint| first.gap == joint || first.gap == second.gap) {
            return Err(Error::invalid(format!(
                "it is not clear where a pair ends, at {}: put ; between the pairs",
                quote(first.word)
            )));
        }
        last_joint = Some(second.gap);
        add_words(list, in_order(list, [first, second])?, draft)?;
    }
    Ok(())
}

pub(super) fn add_words(
    list: List,
    [first, second]: [&str; 2],
    draft: &mut Draft,
) -> Result<(), Error> {
    match list {
        List::Apples => draft.add_apple(tokens::whole(first)?, tokens::whole(second)?),
        List::Turns => draft.add_turn(tokens::whole(first)?, tokens::way(second)?),
    }
}

/// The two words of a text that holds exactly one pair.
pub(super) fn halves_of(list: List, text: &str) -> Option<[&str; 2]> {
    // With no other pair to part it from, a line end is only a space.
    let mut values = Values::of(list, text);
    values.line_end = Gap::Space;
    let pair = values.next_pair().ok()??;
    values.next().ok()?.is_none().then(|| in_order(list, pair).ok())?
}

/// Whether brackets close round all of `text` that are a list's own, and not those of a lone pair.
pub fn is_closed_list(list: List, text: &str) -> bool {
    let text = text.trim();
    let Some(start) = text.find(['(', '[', '{']) else { return false };
    let within = &text[start + 1..];
    let is_enclosed = (start == 0 || COLLECTIONS.contains(&&text[..start]))
        && outside_brackets(within, &[]).is_some_and(|end| end + 1 == within.len());
    let is_a_lone_pair = || {
        let is_one_text = within.starts_with(is_quote) && within.matches(is_quote).count() == 2;
        let is_of_a_list = match &text[start..=start] {
            "{" => keyed_halves(list, within).is_none(),
            _ => is_one_text || within.starts_with(['(', '[', '{']) || within.starts_with("array"),
        };
        !is_of_a_list && halves_of(list, text).is_some()
    };
    is_enclosed && !is_a_lone_pair()
}

fn half_a_pair(list: List, word: &str) -> Error {
    let (problem, example) = match list {
        List::Apples => ("a row has no column", "3 4; 2 5"),
        List::Turns => ("a second has no letter", "3 D; 15 L"),
    };
    Error::invalid(format!("{problem}, at {}: write pairs, as in {example}", quote(word)))
}

/// `text` follows a `{`. If that mapping has the list's two keys, among any others, this gives
/// the texts of their values, and its length with the `}`.
fn keyed_halves(list: List, text: &str) -> Option<([&str; 2], usize)> {
    let (mut halves, mut at) = ([None; 2], 0);
    loop {
        let end = at + outside_brackets(&text[at..], b",")?;
        let colon = outside_brackets(&text[at..end], b":");
        if let Some(colon) = colon.map(|colon| at + colon) {
            let key = text[at..colon].trim().trim_matches(is_quote);
            let half = list.keys().iter().position(|&wanted| wanted == key);
            if half.is_some_and(|half| halves[half].replace(&text[colon + 1..end]).is_some()) {
                return None;
            }
        }
        at = end + 1;
        if !text[end..].starts_with(',') {
            return Some(([halves[0]?, halves[1]?], at)).filter(|_| text[end..].starts_with('}'));
        }
    }
}

/// Where the first of these `marks`, or a closing bracket, stands outside all brackets and quotes.
fn outside_brackets(text: &str, marks: &[u8]) -> Option<usize> {
    let (mut depth, mut open_quote, mut is_escaped) = (0, None, false);
    text.bytes().position(|byte| {
        match (byte, open_quote) {
            _ if std::mem::take(&mut is_escaped) => {}
            (b'\\', Some(_)) => is_escaped = true,
            (_, Some(quote)) => open_quote = (byte != quote).then_some(quote),
            (b'"' | b'\'', None) => open_quote = Some(byte),
            (b'(' | b'[' | b'{', None) => depth += 1,
            (b')' | b']' | b'}', None) if depth == 0 => return true,
            (b')' | b']' | b'}', None) => depth -= 1,
            _ => return depth == 0 && marks.contains(&byte),
        }
        false
    })
}

fn in_order<'a>(list: List, [one, other]: [Value<'a>; 2]) -> Result<[&'a str; 2], Error> {
    let [first, second] = list.keys();
    match (one.key, other.key) {
        (None, None) => Ok([one.word, other.word]),
        keys if keys == (Some(first), Some(second)) => Ok([one.word, other.word]),
        keys if keys == (Some(second), Some(first)) => Ok([other.word, one.word]),
        _ => Err(Error::invalid(format!("a pair with keys needs {first:?} and {second:?}"))),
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
    list: List,
    text: &'a str,
    at: usize,
    /// The closing brackets that are due, each with whether it only wraps one value.
    open: Vec<(char, bool)>,
    /// What a line end is, outside all brackets.
    line_end: Gap,
    /// The second value of a mapping, whose first has just been given.
    due: Option<Value<'a>>,
    /// Once braces have held something else, no more are searched, which could be quadratic.
    seeks_mappings: bool,
}

/// What Python and NumPy may print before a bracket.
const COLLECTIONS: [&str; 7] = ["array", "np.array", "list", "tuple", "set", "frozenset", "deque"];
const SCALARS: [&str; 4] = ["np.int", "np.uint", "np.float", "np.str"];
/// Real lists nest three deep at most. A limit keeps a cell of brackets from taking memory.
const DEEPEST: usize = 16;

impl<'a> Values<'a> {
    fn of(list: List, text: &'a str) -> Values<'a> {
        Values {
            list,
            text: text.trim(),
            at: 0,
            open: Vec::new(),
            line_end: Gap::Break,
            due: None,
            seeks_mappings: true,
        }
    }

    fn next_pair(&mut self) -> Result<Option<[Value<'a>; 2]>, Error> {
        let Some(first) = self.next()? else { return Ok(None) };
        let second = self.next()?.filter(|second| second.gap < Gap::Break);
        let second = second.ok_or_else(|| half_a_pair(self.list, first.word))?;
        Ok(Some([first, second]))
    }

    fn next(&mut self) -> Result<Option<Value<'a>>, Error> {
        if let Some(due) = self.due.take() {
            return Ok(Some(due));
        }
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
            if c == '{' && key.is_none() && self.seeks_mappings {
                if let Some([first, second]) = self.take_mapping() {
                    self.due = Some(Value { word: second, key: None, gap: Gap::Comma });
                    return Ok(Some(Value { word: first, key: None, gap: Gap::Break }));
                }
                self.seeks_mappings = false;
            }
            quotes += usize::from(is_quote(c));
            gap = gap.max(match c {
                ',' => Gap::Comma,
                ':' => Gap::Colon,
                ';' | '|' => Gap::Break,
                '\n' | '\r' if self.open.is_empty() => self.line_end,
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

    /// After a `{`: the words under the list's two keys, if each has just one.
    fn take_mapping(&mut self) -> Option<[&'a str; 2]> {
        let (halves, length) = keyed_halves(self.list, self.rest())?;
        let only_word = |half: &'a str| {
            let mut values = Values { seeks_mappings: false, ..Values::of(self.list, half) };
            let value = values.next().ok()??;
            values.next().ok()?.is_none().then_some(value.word)
        };
        let words = [only_word(halves[0])?, only_word(halves[1])?];
        // The closing brace is read as usual, and parts this pair from the next.
        self.enter('}', false).ok()?;
        self.at += length - 1;
        Some(words)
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
