//! Cutting JSON and JSON Lines into objects, so that a file of any size streams.

use std::io::Read;

use super::input::Input;
use super::{Content, Entry, ReadError};
use crate::words;

/// Whether the input is JSON. Consumes the white space that it begins with.
pub fn begins(input: &mut Input<impl Read>) -> Result<bool, ReadError> {
    let Some(first @ (b'{' | b'[')) = skip_space(input)? else { return Ok(false) };
    let mut offset = 1;
    while input.peek(offset)?.is_some_and(|byte| byte.is_ascii_whitespace()) {
        offset += 1;
    }
    Ok(matches!(
        (first, input.peek(offset)?),
        (b'{', Some(b'"' | b'}')) | (b'[', Some(b'{' | b']'))
    ))
}

/// Gives the byte after the white space.
fn skip_space(input: &mut Input<impl Read>) -> Result<Option<u8>, ReadError> {
    // Spaces are consumed a line at a time, so that an endless blank line meets the limit too.
    let mut spaces = 0;
    loop {
        match (input.line_end_at(spaces)?, input.peek(spaces)?) {
            (0, Some(b' ' | b'\t')) => spaces += 1,
            // A byte-order mark, where files have been joined.
            (0, Some(0xef))
                if (input.peek(spaces + 1)?, input.peek(spaces + 2)?)
                    == (Some(0xbb), Some(0xbf)) =>
            {
                spaces += 3
            }
            (0, byte) => {
                input.consume(spaces, 0);
                return Ok(byte);
            }
            (line_end, _) => input.consume(std::mem::take(&mut spaces) + line_end, 1),
        }
    }
}

#[derive(Default)]
pub struct JsonReader {
    in_array: bool,
    /// Whether the last object was on a line of its own.
    by_lines: bool,
}

impl JsonReader {
    pub fn read(&mut self, input: &mut Input<impl Read>) -> Result<Option<Entry>, ReadError> {
        loop {
            match (skip_space(input)?, self.in_array) {
                (Some(b'{'), _) => return self.read_object(input).map(Some),
                (Some(b'['), false) if !self.by_lines => self.in_array = true,
                (Some(b']'), true) => self.in_array = false,
                (Some(b','), _) => {}
                (None, false) => return Ok(None),
                (None, true) => {
                    return Err(ReadError::fatal(input.line, "the file ends before the array's ]"));
                }
                (Some(_), fatal) => {
                    let line = input.line;
                    let found = words::quote(&input.take_line()?.unwrap_or_default());
                    let why = format!(
                        "expected a JSON object with n, apples and turns, but found {found}"
                    );
                    return Err(ReadError::Invalid { line, why, fatal });
                }
            }
            input.consume(1, 0);
        }
    }

    /// Takes the text up to the matching brace, or as much as there is of a broken object.
    fn read_object(&mut self, input: &mut Input<impl Read>) -> Result<Entry, ReadError> {
        let line = input.line;
        let (mut length, mut lines, mut depth) = (0, 0, 0usize);
        let (mut in_string, mut escaped) = (false, false);
        while let Some(byte) = input.peek(length)? {
            match byte {
                b'\n' | b'\r' => {
                    let line_end = input.line_end_at(length)?;
                    if input.peek(length + line_end)? == Some(b'{')
                        && self.is_cut_short(&input.buffered()[..length])
                    {
                        break;
                    }
                    length += line_end - 1;
                    lines += 1;
                }
                b'"' if !escaped => in_string = !in_string,
                b'{' if !in_string => depth += 1,
                b'}' if !in_string => depth -= 1,
                _ => {}
            }
            escaped = byte == b'\\' && !escaped;
            length += 1;
            if depth == 0 {
                break;
            }
        }
        self.by_lines = !self.in_array && lines == 0;
        Ok(Entry { line, content: Content::Json(input.take(length, 0, lines).into_owned()) })
    }

    /// Whether a line that opens with a brace is the next case, rather than part of this one.
    fn is_cut_short(&self, so_far: &[u8]) -> bool {
        let expects_object =
            matches!(so_far.trim_ascii_end(), [.., b'[' | b':'] | [.., b'}' | b']', b',']);
        !self.in_array && (self.by_lines || !expects_object)
    }
}
