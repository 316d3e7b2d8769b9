//! Where JSON's values lie in its text. They are checked, and stay as they were written.

use std::borrow::Cow;
use std::ops::Range;

use jiter::{Jiter, JiterErrorType, JsonErrorType};

#[derive(Debug)]
pub struct SyntaxError {
    pub offset: usize,
    pub kind: JsonErrorType,
}

impl SyntaxError {
    /// Whether more bytes could mend it.
    pub fn is_at_the_end(&self) -> bool {
        use JsonErrorType::*;
        matches!(
            self.kind,
            EofWhileParsingList
                | EofWhileParsingObject
                | EofWhileParsingString
                | EofWhileParsingValue
        )
    }

    /// Whether it is an escape for half a character, which is left where a program cut a text short.
    pub fn is_lone_surrogate(&self) -> bool {
        use JsonErrorType::*;
        matches!(self.kind, LoneLeadingSurrogateInHexEscape | UnexpectedEndOfHexEscape)
    }
}

/// A key, with its quotes, and its value.
#[derive(Clone)]
pub struct Field {
    pub key: Range<usize>,
    pub value: Range<usize>,
}

#[inline(always)]
fn after_space(bytes: &[u8], mut at: usize) -> usize {
    while matches!(bytes.get(at), Some(b' ' | b'\t' | b'\n' | b'\r')) {
        at += 1;
    }
    at
}

/// Where the value that begins at `start` ends.
#[inline]
pub fn value_end(bytes: &[u8], start: usize) -> Result<usize, SyntaxError> {
    // Most keys and values are a short word or number, for which a parser takes longer to set up.
    let short = &bytes[start..bytes.len().min(start + 24)];
    let run = |from: usize, goes_on: fn(u8) -> bool| {
        short[from..]
            .iter()
            .position(|&byte| !goes_on(byte))
            .map(|length| (from + length, short[from + length]))
    };
    match short.first() {
        Some(b'"') => {
            if let Some((end, b'"')) = run(1, |byte| byte >= b' ' && byte != b'"' && byte != b'\\')
            {
                return Ok(start + end + 1);
            }
        }
        Some(b'1'..=b'9') => {
            if let Some((end, b',' | b'}' | b']')) = run(1, |byte| byte.is_ascii_digit()) {
                return Ok(start + end);
            }
        }
        _ => {}
    }
    parsed_value_end(bytes, start)
}

fn parsed_value_end(bytes: &[u8], start: usize) -> Result<usize, SyntaxError> {
    // Python writes NaN for a missing number.
    let mut parser = Jiter::new(&bytes[start..]).with_allow_inf_nan();
    match parser.next_skip() {
        Ok(()) => Ok(start + parser.current_index()),
        Err(error) => match error.error_type {
            JiterErrorType::JsonError(kind) => {
                Err(SyntaxError { offset: start + error.index, kind })
            }
            JiterErrorType::WrongType { .. } => unreachable!("no type was asked for"),
        },
    }
}

/// Fills `fields` from the object that begins `bytes`, and gives its length.
///
/// `skim` is offered each value with its key, and may give its length to have it passed over.
#[inline(always)]
pub fn cut_object(
    bytes: &[u8],
    fields: &mut Vec<Field>,
    mut skim: impl FnMut(&[u8], &[u8]) -> Option<usize>,
) -> Result<usize, SyntaxError> {
    let expect = |offset: usize, wanted: u8, otherwise: JsonErrorType| match bytes.get(offset) {
        Some(&byte) if byte == wanted => Ok(()),
        Some(_) => Err(SyntaxError { offset, kind: otherwise }),
        None => Err(SyntaxError { offset, kind: JsonErrorType::EofWhileParsingObject }),
    };
    fields.clear();
    let mut at = after_space(bytes, 1);
    if bytes.get(at) == Some(&b'}') {
        return Ok(at + 1);
    }
    loop {
        expect(at, b'"', JsonErrorType::KeyMustBeAString)?;
        let key = at..value_end(bytes, at)?;
        at = after_space(bytes, key.end);
        expect(at, b':', JsonErrorType::ExpectedColon)?;
        let start = after_space(bytes, at + 1);
        let end = match skim(&bytes[key.clone()], &bytes[start..]) {
            Some(length) => start + length,
            None => value_end(bytes, start)?,
        };
        fields.push(Field { key, value: start..end });
        at = after_space(bytes, end);
        if bytes.get(at) == Some(&b'}') {
            return Ok(at + 1);
        }
        expect(at, b',', JsonErrorType::ExpectedObjectCommaOrEnd)?;
        at = after_space(bytes, at + 1);
    }
}

/// The keys and the values of a valid object.
pub fn fields_of(object: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut fields = Vec::new();
    cut_object(object.as_bytes(), &mut fields, |_, _| None).expect("the object has been checked");
    fields.into_iter().map(|field| (&object[field.key], &object[field.value]))
}

/// The items of a valid array.
pub fn items_of(array: &str) -> impl Iterator<Item = &str> {
    let (bytes, mut punctuation) = (array.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = after_space(bytes, punctuation + 1);
        if start + 1 >= bytes.len() {
            return None;
        }
        let end = value_end(bytes, start).expect("the array has been checked");
        punctuation = after_space(bytes, end);
        Some(&array[start..end])
    })
}

/// What a valid value says, if it is a string.
#[inline]
pub fn string_of(value: &str) -> Option<Cow<'_, str>> {
    let within = value.strip_prefix('"')?.strip_suffix('"')?;
    if !within.bytes().any(|byte| byte == b'\\') {
        return Some(Cow::Borrowed(within));
    }
    Jiter::new(value.as_bytes()).next_str().ok().map(|text| Cow::Owned(text.to_owned()))
}

/// Where the value that begins `bytes` would end, were none of its escapes half a character.
pub fn end_despite_lone_surrogates(bytes: &[u8]) -> Result<usize, SyntaxError> {
    // A copy of all that follows, for each such row, would be quadratic.
    let mut length = 4096;
    loop {
        let mut copy = bytes[..length.min(bytes.len())].to_vec();
        for escape in memchr::memmem::find_iter(&bytes[..copy.len()], b"\\u") {
            if let Some(digit @ (b'd' | b'D')) = copy.get_mut(escape + 2) {
                *digit = b'0';
            }
        }
        match value_end(&copy, 0) {
            Err(error) if error.is_at_the_end() && length < bytes.len() => length *= 2,
            end => return end,
        }
    }
}

/// A copy in which each escape for half a character has become the text of that escape.
pub fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest) = (String::new(), json);
    while let Some(backslash) = rest.find('\\') {
        mended += &rest[..backslash];
        rest = &rest[backslash..];
        let length = match unit(rest) {
            Some(0xd800..0xdc00) if matches!(unit(&rest[6..]), Some(0xdc00..0xe000)) => 12,
            Some(0xd800..0xe000) => {
                mended.push('\\');
                6
            }
            _ if rest.starts_with("\\\\") => 2,
            _ => 1,
        };
        mended += &rest[..length];
        rest = &rest[length..];
    }
    mended + rest
}
