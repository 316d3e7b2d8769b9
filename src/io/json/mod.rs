//! The objects of a JSON or JSON Lines file, as rows.

mod syntax;
mod value;

use std::io::Read;

use foldhash::HashSet;
use jiter::JsonErrorType;

use super::blocks::{Format, Step, line_ends};
use super::case_columns::CaseColumns;
use super::input::Input;
use super::pattern::Lists;
use super::rows::{NOT_TEXT, OTHER_ENCODING, Rows};
use super::{ReadError, only_case};
use crate::batch::cells::CellKind;
use crate::case::pairs::{List, Value};
use crate::case::tokens;
use crate::{Case, Draft, Error, uninterrupted};
use syntax::{
    Field, SyntaxError, cut_object, end_despite_lone_surrogates, string_of, without_lone_surrogates,
};
use value::{JsonValue, add_json_list, repeated_key};

/// What may stand between objects: a byte-order mark where files were joined, and rare line ends.
const INVISIBLE: [(&str, u64); 6] =
    [("\u{feff}", 0), ("\x0b", 1), ("\x0c", 1), ("\u{85}", 1), ("\u{2028}", 1), ("\u{2029}", 1)];

const BY_ROWS: &str =
    "a table needs an object for each row, as pandas writes with orient=\"records\"";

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
    columns: Result<CaseColumns, Error>,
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
        last_few.iter().any(|byte| b"}\n".contains(byte))
            || (bytes.contains(&b'}') && bytes.contains(&b'\n'))
    }
}

impl Json {
    /// For a file that is named as JSON Lines, though it does not begin so.
    pub fn of_lines() -> Json {
        Json { by_lines: true, ..Json::default() }
    }

    #[inline]
    fn read_object(&mut self, bytes: &[u8], ended: bool, line: u64, rows: &mut Rows) -> Step {
        let (length, mended) = match self.cut(bytes) {
            Ok(length) => (length, None),
            Err(error) => match self.cut_mended(bytes, error) {
                Ok((length, mended)) => (length, Some(mended)),
                Err(error) if error.is_at_the_end() && !ended => return Step::Incomplete,
                Err(error) => return self.read_broken(bytes, ended, &error, line, rows),
            },
        };
        let lines = line_ends(&bytes[..length]);
        if !self.in_array && lines == 0 {
            // A line is a row, so an object is none if something else follows it there.
            let offset =
                length + bytes[length..].iter().take_while(|byte| b" \t,".contains(byte)).count();
            match bytes.get(offset) {
                None if !ended => return Step::Incomplete,
                Some(byte) if byte.is_ascii_graphic() && *byte != b'{' => {
                    let error = SyntaxError { offset, kind: JsonErrorType::TrailingCharacters };
                    return self.read_broken(bytes, ended, &error, line, rows);
                }
                _ => {}
            }
        }
        self.add_object(mended.as_deref().unwrap_or(&bytes[..length]), line, rows);
        self.by_lines = !self.in_array && lines == 0;
        Step::Read { bytes: length, lines }
    }

    /// Finds the fields of the object that begins `bytes`, and gives its length.
    #[inline]
    fn cut(&mut self, bytes: &[u8]) -> Result<usize, SyntaxError> {
        self.lists.begin_row();
        let skim = |key: &[u8], rest: &[u8]| match key {
            b"\"apples\"" => self.lists.skim(List::Apples, rest, |_| true),
            b"\"turns\"" => self.lists.skim(List::Turns, rest, |_| true),
            _ => None,
        };
        cut_object(bytes, &mut self.fields, skim)
    }

    /// If the error is only half a character, cuts a mended copy, and gives that too.
    #[cold]
    fn cut_mended(
        &mut self,
        bytes: &[u8],
        error: SyntaxError,
    ) -> Result<(usize, Vec<u8>), SyntaxError> {
        if !error.is_lone_surrogate() {
            return Err(error);
        }
        let length = end_despite_lone_surrogates(bytes)?;
        let text = str::from_utf8(&bytes[..length]).map_err(|_| error)?;
        let mended = without_lone_surrogates(text).into_bytes();
        self.cut(&mended).map(|_| (length, mended))
    }

    /// Adds the object that has just been cut.
    #[inline]
    fn add_object(&mut self, object: &[u8], line: u64, rows: &mut Rows) {
        let Ok(text) = str::from_utf8(object) else {
            return rows.refuse(line, Error::invalid(OTHER_ENCODING));
        };
        let keys = || self.fields.iter().map(|field| &text[field.key.clone()]);
        let layout = match &mut self.layout {
            Some(layout) if keys().eq(&layout.raw_keys) => layout,
            other => other.insert(Layout::of(keys().map(str::to_owned).collect(), rows)),
        };
        let value = |place: usize| &text[self.fields[place].value.clone()];
        let row = rows.len();
        for &(place, column) in &layout.others {
            let cells = &mut rows.others[column].1;
            match (value(place), string_of(value(place))) {
                (_, Some(text)) => cells.push(row, CellKind::Text, &text),
                ("null", _) => cells.push(row, CellKind::Null, ""),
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
            Err(error) => rows.refuse(line, error),
        }
    }

    /// In JSON Lines the next row begins on the next line. Elsewhere nothing says where it does.
    #[cold]
    fn read_broken(
        &mut self,
        bytes: &[u8],
        ended: bool,
        error: &SyntaxError,
        line: u64,
        rows: &mut Rows,
    ) -> Step {
        let Some(first_line) = first_line(bytes, ended) else { return Step::Incomplete };
        let below = bytes[first_line.len()..].trim_ascii_start();
        let is_spread_out =
            first_line.trim_ascii() == b"{" && !self.by_lines && below.starts_with(b"\"");
        if self.in_array || is_spread_out {
            return Step::Fatal(ReadError::fatal(line, not_json(bytes, error, line)));
        }
        let why = if error.offset <= first_line.len() || below.starts_with(b"{") {
            unreadable(first_line).map_or_else(|| not_json(first_line, error, line), str::to_owned)
        } else {
            not_json(bytes, error, line)
        };
        rows.refuse(line, Error::invalid(why));
        self.by_lines = true;
        Step::Read { bytes: first_line.len(), lines: 0 }
    }

    #[cold]
    fn read_stray_text(&self, bytes: &[u8], ended: bool, line: u64, rows: &mut Rows) -> Step {
        if let Some((text, lines)) =
            INVISIBLE.iter().find(|(text, _)| bytes.starts_with(text.as_bytes()))
        {
            return Step::Read { bytes: text.len(), lines: *lines };
        }
        let Some(text) = first_line(bytes, ended) else { return Step::Incomplete };
        let found = tokens::quote(&String::from_utf8_lossy(text));
        let expected =
            || format!("expected a JSON object with n, apples and turns, but found {found}");
        let why = unreadable(text).map_or_else(expected, str::to_owned);
        if self.in_array {
            return Step::Fatal(ReadError::fatal(line, why));
        }
        rows.refuse(line, Error::invalid(why));
        Step::Read { bytes: text.len(), lines: 0 }
    }
}

/// Without its end. It is `None` while that has not come.
fn first_line(bytes: &[u8], ended: bool) -> Option<&[u8]> {
    memchr::memchr2(b'\n', b'\r', bytes).or(ended.then_some(bytes.len())).map(|end| &bytes[..end])
}

/// Why a line is not even text, if it is not.
fn unreadable(line: &[u8]) -> Option<&'static str> {
    match str::from_utf8(line) {
        _ if line.contains(&0) => Some(NOT_TEXT),
        Err(error) if error.error_len().is_some() => Some(OTHER_ENCODING),
        _ => None,
    }
}

/// The message for an object that begins on `line`.
fn not_json(object: &[u8], error: &SyntaxError, line: u64) -> String {
    let before = &object[..error.offset.min(object.len())];
    let last_line = before.rsplit(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    let column = 1 + String::from_utf8_lossy(last_line).chars().count();
    let place = format!("line {}, column {column}", line + line_ends(before));
    match &error.kind {
        _ if error.offset >= object.len() => {
            format!("this is not valid JSON: it is cut short ({place})")
        }
        JsonErrorType::NumberOutOfRange => "a number in this JSON has too many digits".to_owned(),
        JsonErrorType::RecursionLimitExceeded => {
            "this JSON is nested too deeply to be a case".to_owned()
        }
        kind => format!("this is not valid JSON: {kind} ({place})"),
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
            None => chosen.map_err(|unchosen| Error::invalid(unchosen.among_keys(&keys))),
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
) -> Result<&'d Case, Error> {
    let [n, apples, turns] = match columns {
        CaseColumns::Parts(places) => places.map(value),
        CaseColumns::Whole(place) => {
            let why = "a case needs n, apples and turns, or its whole text as input";
            let text = string_of(value(place)).ok_or_else(|| Error::invalid(why))?;
            let case = uninterrupted(|poll| only_case(text.as_bytes(), draft, poll));
            return case.map_err(|error| error.at("input"));
        }
    };
    if n.starts_with(['{', '[']) {
        return Err(
            Error::invalid(format!("expected a whole number, not a column: {BY_ROWS}")).at("n")
        );
    }
    let n = JsonValue(n)
        .number()
        .and_then(|n| draft.start(n).map(|()| n))
        .map_err(|error| error.at("n"))?;
    let draft = lists.case(n, [apples, turns], draft, add_json_list).map_err(|(_, fault)| fault)?;
    draft.finish()
}
