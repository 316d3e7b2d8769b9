//! The objects of a JSON or JSON Lines file, as rows.

use std::io::Read;

use foldhash::HashSet;
use jiter::JsonErrorType;

use super::blocks::{Format, Step, line_ends};
use super::case_columns::CaseColumns;
use super::cells::CellKind;
use super::decoding::{NOT_TEXT, OTHER_ENCODING};
use super::input::Input;
use super::json_case::{add_list, is_missing, number, repeated_key};
use super::json_syntax::{Field, SyntaxError, cut_object, string_of, without_lone_surrogates};
use super::pairs::List;
use super::pattern::Lists;
use super::rows::Rows;
use super::{ReadError, only_case};
use crate::{Case, Draft, Fault, tokens, uninterrupted};

/// What may stand between objects: a byte-order mark where files were joined, and rare line ends.
const INVISIBLE: [(&str, u64); 6] =
    [("\u{feff}", 0), ("\x0b", 1), ("\x0c", 1), ("\u{85}", 1), ("\u{2028}", 1), ("\u{2029}", 1)];

/// Whether the input is JSON.
pub fn begins(input: &mut Input<impl Read>) -> Result<bool, ReadError> {
    let mut offset = 0;
    let mut next_visible = || loop {
        offset += 1;
        match input.peek(offset - 1)? {
            Some(byte) if byte.is_ascii_whitespace() || "\u{feff}".as_bytes().contains(&byte) => {}
            byte => return Ok::<_, ReadError>(byte),
        }
    };
    Ok(match next_visible()? {
        Some(b'{') => matches!(next_visible()?, Some(b'"' | b'}')),
        Some(b'[') => matches!(next_visible()?, Some(b'{' | b']')),
        _ => false,
    })
}

/// What follows from an object's keys. Most objects have those of the one before.
#[derive(Clone)]
struct Layout {
    raw_keys: Vec<String>,
    columns: Result<CaseColumns, Fault>,
    /// For each key that is no part of the case, its place and its column in the rows.
    others: Vec<(usize, usize)>,
}

#[derive(Clone, Default)]
pub struct Json {
    in_array: bool,
    /// Whether the last object was on a line of its own.
    by_lines: bool,
    layout: Option<Layout>,
    fields: Vec<Field>,
    lists: Lists,
    draft: Draft,
}

impl Format for Json {
    fn begin(&mut self, _rows: &mut Rows) {
        self.layout = None;
    }

    #[inline]
    fn read_row(&mut self, bytes: &[u8], ended: bool, line: u64, rows: &mut Rows) -> Step {
        let read = |bytes, lines| Step::Read { bytes, lines };
        match (bytes, self.in_array) {
            ([b'{', ..], _) => self.read_object(bytes, ended, line, rows),
            ([b'\r'], _) if !ended => Step::Incomplete,
            ([b'\r', b'\n', ..], _) => read(2, 1),
            ([b'\n' | b'\r', ..], _) => read(1, 1),
            ([b' ' | b'\t' | b',', ..], _) => read(1, 0),
            ([b'[', ..], false) if !self.by_lines => {
                self.in_array = true;
                read(1, 0)
            }
            ([b']', ..], true) => {
                self.in_array = false;
                read(1, 0)
            }
            ([], true) if ended => {
                Step::Fatal(ReadError::fatal(line, "the file ends before the array's ]"))
            }
            ([], _) => Step::Incomplete,
            _ => self.read_stray_text(bytes, ended, line, rows),
        }
    }

    fn is_in_step_with(&self, other: &Json) -> bool {
        (self.in_array, self.by_lines) == (other.in_array, other.by_lines)
    }

    fn may_end_row(bytes: &[u8]) -> bool {
        // Within one long line, a brace that is not near the end is most likely that of a turn.
        let last_few = &bytes[bytes.len().saturating_sub(3)..];
        last_few.contains(&b'}') || (bytes.contains(&b'}') && bytes.contains(&b'\n'))
    }
}

impl Json {
    #[inline]
    fn read_object(&mut self, bytes: &[u8], ended: bool, line: u64, rows: &mut Rows) -> Step {
        let length = match self.add_object(bytes, line, rows) {
            Ok(length) => length,
            Err(error) if error.is_at_the_end() && !ended => return Step::Incomplete,
            Err(error) => {
                let Some(length) = self.length_of_broken(bytes, ended) else {
                    return Step::Incomplete;
                };
                self.add_broken(&bytes[..length], &error, line, rows);
                length
            }
        };
        let lines = line_ends(&bytes[..length]);
        self.by_lines = !self.in_array && lines == 0;
        Step::Read { bytes: length, lines }
    }

    /// Adds the object that begins `bytes`, unless it is not JSON, and gives its length.
    #[inline]
    fn add_object(
        &mut self,
        bytes: &[u8],
        line: u64,
        rows: &mut Rows,
    ) -> Result<usize, SyntaxError> {
        self.lists.begin_row();
        let skim = |key: &[u8], rest: &[u8]| match key {
            b"\"apples\"" => self.lists.skim(List::Apples, rest, |_| true),
            b"\"turns\"" => self.lists.skim(List::Turns, rest, |_| true),
            _ => None,
        };
        let length = cut_object(bytes, &mut self.fields, skim)?;
        let Ok(text) = str::from_utf8(&bytes[..length]) else {
            rows.refuse(line, OTHER_ENCODING.into());
            return Ok(length);
        };
        let keys = || self.fields.iter().map(|field| &text[field.key.clone()]);
        let layout = match self.layout.take() {
            Some(layout) if keys().eq(&layout.raw_keys) => layout,
            _ => Layout::of(keys().map(str::to_owned).collect(), rows),
        };
        let layout = self.layout.insert(layout);
        let value = |place: usize| &text[self.fields[place].value.clone()];
        let row = rows.len();
        for &(place, column) in &layout.others {
            let cells = &mut rows.others[column].1;
            match (value(place), string_of(value(place))) {
                (_, Some(text)) => cells.push(row, CellKind::Text, &text),
                ("null", _) => {}
                (number, _) if number.ends_with(|c: char| c.is_ascii_digit()) => {
                    cells.push(row, CellKind::Number, number)
                }
                (other, _) => cells.push(row, CellKind::Json, other),
            }
        }
        let columns = layout.columns.clone();
        match columns
            .and_then(|columns| read_case(columns, value, &mut self.lists, &mut self.draft))
        {
            Ok(case) => rows.accept(line, case),
            Err(Fault(why)) => rows.refuse(line, why.into()),
        }
        Ok(length)
    }

    #[cold]
    fn add_broken(&mut self, object: &[u8], error: &SyntaxError, line: u64, rows: &mut Rows) {
        if error.is_lone_surrogate()
            && let Ok(text) = str::from_utf8(object)
            && self.add_object(without_lone_surrogates(text).as_bytes(), line, rows).is_ok()
        {
            return;
        }
        let before = &object[..error.offset.min(object.len())];
        let last_line = before.rsplit(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
        let column = 1 + String::from_utf8_lossy(last_line).chars().count();
        let place = format!("line {}, column {column}", line + line_ends(before));
        let why = match &error.kind {
            _ if error.offset >= object.len() => {
                format!("this is not valid JSON: it is cut short ({place})")
            }
            JsonErrorType::NumberOutOfRange => {
                "a number in this JSON has too many digits".to_owned()
            }
            JsonErrorType::RecursionLimitExceeded => {
                "this JSON is nested too deeply to be a case".to_owned()
            }
            kind => format!("this is not valid JSON: {kind} ({place})"),
        };
        rows.refuse(line, why.into());
    }

    /// Up to the matching brace, or the line that begins the next object.
    #[cold]
    fn length_of_broken(&self, bytes: &[u8], ended: bool) -> Option<usize> {
        let (mut depth, mut in_string, mut escaped) = (0usize, false, false);
        for (at, &byte) in bytes.iter().enumerate() {
            match byte {
                b'{' if at > 0
                    && b"\r\n".contains(&bytes[at - 1])
                    && self.is_cut_short(&bytes[..at]) =>
                {
                    return Some(bytes[..at].trim_ascii_end().len());
                }
                b'"' if !escaped => in_string = !in_string,
                b'{' if !in_string => depth += 1,
                b'}' if !in_string && depth == 1 => return Some(at + 1),
                b'}' if !in_string => depth -= 1,
                _ => {}
            }
            escaped = byte == b'\\' && !escaped;
        }
        ended.then_some(bytes.len())
    }

    /// Whether a line that opens with a brace is the next case, rather than part of this one.
    fn is_cut_short(&self, so_far: &[u8]) -> bool {
        let expects_object =
            matches!(so_far.trim_ascii_end(), [.., b'[' | b':'] | [.., b'}' | b']', b',']);
        !self.in_array && (self.by_lines || !expects_object)
    }

    #[cold]
    fn read_stray_text(&self, bytes: &[u8], ended: bool, line: u64, rows: &mut Rows) -> Step {
        if let Some((text, lines)) =
            INVISIBLE.iter().find(|(text, _)| bytes.starts_with(text.as_bytes()))
        {
            return Step::Read { bytes: text.len(), lines: *lines };
        }
        let Some(length) = memchr::memchr2(b'\n', b'\r', bytes).or(ended.then_some(bytes.len()))
        else {
            return Step::Incomplete;
        };
        if bytes[..length].contains(&0) {
            return Step::Fatal(ReadError::fatal(line, NOT_TEXT));
        }
        let found = tokens::quote(&String::from_utf8_lossy(&bytes[..length]));
        let why = format!("expected a JSON object with n, apples and turns, but found {found}");
        if self.in_array {
            return Step::Fatal(ReadError::fatal(line, why));
        }
        rows.refuse(line, why.into());
        Step::Read { bytes: length, lines: 0 }
    }
}

impl Layout {
    fn of(raw_keys: Vec<String>, rows: &mut Rows) -> Layout {
        let keys: Vec<_> = raw_keys.iter().map(|key| string_of(key).unwrap_or_default()).collect();
        let mut seen = HashSet::default();
        let repeats: Vec<_> = keys.iter().map(|key| !seen.insert(key)).collect();
        let chosen = CaseColumns::among(&keys);
        let is_of_the_case = |place: usize| match chosen {
            Ok(columns) => columns.places().contains(&place),
            Err(_) => CaseColumns::PARTS.contains(&&*keys[place]),
        };
        let others = (0..keys.len()).filter(|&place| !is_of_the_case(place) && !repeats[place]);
        let others =
            others.map(|place| (place, rows.column((keys[place].to_string(), 0)))).collect();
        let columns = match repeats.iter().position(|&is_repeat| is_repeat) {
            Some(place) => Err(repeated_key(&keys[place])),
            None => chosen.map_err(|unchosen| Fault(unchosen.among_keys(&keys))),
        };
        Layout { raw_keys, columns, others }
    }
}

#[inline]
fn read_case<'a, 'd>(
    columns: CaseColumns,
    value: impl Fn(usize) -> &'a str,
    lists: &mut Lists,
    draft: &'d mut Draft,
) -> Result<&'d Case, Fault> {
    let at = |place: &str, Fault(why)| Fault(format!("{place}: {why}"));
    let [n, apples, turns] = match columns {
        CaseColumns::Parts(places) => places.map(value),
        CaseColumns::Whole(place) => {
            let why = "a case needs n, apples and turns, or its whole text as input";
            let text = string_of(value(place)).ok_or_else(|| Fault(why.to_owned()))?;
            let case = uninterrupted(|poll| only_case(text.as_bytes(), draft, poll));
            return case.map_err(|fault| at("input", fault));
        }
    };
    let n = number(n).and_then(|n| draft.start(n).map(|()| n)).map_err(|fault| at("n", fault))?;
    // As in a table: among texts a missing value is a blank cell, and among lists an error.
    let are_texts = [apples, turns].iter().all(|list| list.starts_with('"') || is_missing(list));
    let raw = [apples, turns].map(|list| if are_texts && is_missing(list) { "\"\"" } else { list });
    let draft = lists.case(n, raw, draft, add_list).map_err(|(_, fault)| fault)?;
    draft.finish().map_err(|shared| at(&format!("turns[{}]", shared.position), shared.fault))
}
