//! A buffer over the source that counts lines, and never grows past one long line.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};

use super::ReadError;
use super::rows::NOT_TEXT;

/// The most bytes in one line, one row of a table, or one JSON object.
const MAX_PIECE: usize = 64 << 20;
const MAX_READ: usize = 256 << 10;

pub struct Input<R> {
    source: R,
    may_wait: bool,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    /// Why nothing can be read past the buffer, though the input has not ended.
    broken: Option<String>,
    /// The line that the next unread byte is on.
    pub line: u64,
    /// While this is set, to need more of the source is [`ReadError::BufferEnded`].
    pub buffer_only: bool,
}

/// A place in the buffer. It holds only until more of the source is read.
#[derive(Clone, Copy)]
pub struct Mark {
    start: usize,
    line: u64,
}

impl<R: Read> Input<R> {
    /// `may_wait` says that the source is a pipe or a terminal.
    pub fn new(source: R, may_wait: bool) -> Input<R> {
        let buffer = vec![0; 512];
        Input {
            source,
            may_wait,
            buffer,
            start: 0,
            end: 0,
            ended: false,
            broken: None,
            line: 1,
            buffer_only: false,
        }
    }

    /// Whether its writer may be waiting for an answer, so that nothing may be read ahead.
    pub fn may_wait(&self) -> bool {
        self.may_wait
    }

    /// Whether nothing follows what is buffered.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    pub fn mark(&self) -> Mark {
        Mark { start: self.start, line: self.line }
    }

    pub fn return_to(&mut self, mark: Mark) {
        self.start = mark.start;
        self.line = mark.line;
    }

    /// Reads until `length` bytes are buffered, or as many as there are or may be.
    pub fn fill(&mut self, length: usize) -> Result<(), ReadError> {
        self.look_ahead(length.clamp(1, MAX_PIECE) - 1).map(|_| ())
    }

    /// Like [`Input::peek`], for a byte that is not needed: where the source breaks off, it is none.
    pub fn look_ahead(&mut self, offset: usize) -> Result<Option<u8>, ReadError> {
        match self.peek(offset) {
            Err(_) if self.broken.is_some() => Ok(None),
            byte => byte,
        }
    }

    /// What has been read from the source and not yet consumed.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    #[inline]
    pub fn consume(&mut self, bytes: usize, lines: u64) {
        self.start += bytes;
        self.line += lines;
    }

    /// The byte `offset` ahead, reading more if need be.
    #[inline]
    pub fn peek(&mut self, offset: usize) -> Result<Option<u8>, ReadError> {
        while self.start + offset >= self.end {
            if self.ended {
                return Ok(None);
            }
            self.read_more(offset + 1)?;
        }
        Ok(Some(self.buffer[self.start + offset]))
    }

    /// The length of the line end `offset` ahead, or 0 if there is none.
    #[inline]
    fn line_end_at(&mut self, offset: usize) -> Result<usize, ReadError> {
        Ok(match self.peek(offset)? {
            Some(b'\r') if self.peek(offset + 1)? == Some(b'\n') => 2,
            Some(b'\n' | b'\r' | 0x0b | 0x0c) => 1,
            // Unicode's next line, line separator and paragraph separator.
            Some(0xc2) if self.peek(offset + 1)? == Some(0x85) => 2,
            Some(0xe2)
                if self.peek(offset + 1)? == Some(0x80)
                    && matches!(self.peek(offset + 2)?, Some(0xa8 | 0xa9)) =>
            {
                3
            }
            Some(0x00..=0x07 | 0x0e..=0x19 | 0x1c..=0x1f) => {
                return Err(ReadError::fatal(self.line, NOT_TEXT));
            }
            _ => 0,
        })
    }

    /// The length of the `<br>` that is `offset` ahead, or 0 if there is none.
    fn break_tag_at(&mut self, offset: usize) -> Result<usize, ReadError> {
        'tags: for tag in ["<br>", "<br/>", "<br />", "</br>"] {
            for (at, wanted) in (offset..).zip(tag.bytes()) {
                if self.peek(at)?.is_none_or(|byte| byte.to_ascii_lowercase() != wanted) {
                    continue 'tags;
                }
            }
            return Ok(tag.len());
        }
        Ok(0)
    }

    /// Consumes the rest of the line and gives it, without its end.
    pub fn take_line(&mut self) -> Result<Option<Cow<'_, str>>, ReadError> {
        let mut length = 0;
        let end = loop {
            let is_plain = |byte: &&u8| (b' '..=b'~').contains(byte) && **byte != b'<';
            length += self.buffered()[length..].iter().take_while(is_plain).count();
            if let tag @ 1.. = self.break_tag_at(length)? {
                // An editor does not count it as a line, so a message must not.
                return Ok(Some(self.take(length, tag, 0)));
            }
            match self.line_end_at(length)? {
                0 if self.peek(length)?.is_some() => length += 1,
                end => break end,
            }
        };
        Ok((length + end > 0).then(|| self.take(length, end, 1)))
    }

    /// Consumes `length` bytes of text and `skip` more, which hold `lines` line ends between them.
    fn take(&mut self, length: usize, skip: usize, lines: u64) -> Cow<'_, str> {
        let start = self.start;
        self.consume(length + skip, lines);
        String::from_utf8_lossy(&self.buffer[start..start + length])
    }

    #[cold]
    fn read_more(&mut self, wanted: usize) -> Result<(), ReadError> {
        if self.buffer_only {
            return Err(ReadError::BufferEnded);
        }
        if let Some(why) = &self.broken {
            return Err(ReadError::fatal(self.line, why));
        }
        let was_full = self.end == self.buffer.len();
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end == MAX_PIECE {
            let why = "this line, row or JSON object is longer than the limit of 64 MiB: \
                       write so large a case as text, with one pair to a line";
            return Err(ReadError::fatal(self.line, why));
        }
        // It grows only as it fills, so that a small file costs little.
        if was_full && self.buffer.len() < wanted.max(MAX_READ) {
            self.buffer.resize((self.buffer.len() * 2).min(MAX_PIECE), 0);
        }
        match self.source.read(&mut self.buffer[self.end..]) {
            Ok(count) => (self.end, self.ended) = (self.end + count, count == 0),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                self.broken = Some(error.to_string());
            }
            Err(error) => return Err(ReadError::Io(error)),
        }
        Ok(())
    }
}
