//! A buffer over the source that counts lines, and never grows past one long line.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};

use encoding_rs::{EUC_KR, Encoding, UTF_8, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::ReadError;

/// The most bytes in one line, one row of a table, or one JSON object.
const MAX_PIECE: usize = 64 << 20;
const MAX_READ: usize = 256 << 10;

pub struct Input<R> {
    /// UTF-16 comes out as UTF-8; all else comes out as it is, less a byte-order mark.
    source: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    /// The line that the next unread byte is on.
    pub line: u64,
}

impl<R: Read> Input<R> {
    pub fn new(source: R) -> Input<R> {
        let source =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Input { source, buffer: vec![0; 512], start: 0, end: 0, ended: false, line: 1 }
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
            self.read_more()?;
        }
        Ok(Some(self.buffer[self.start + offset]))
    }

    /// The length of the line end `offset` ahead, or 0 if there is none.
    #[inline]
    pub fn line_end_at(&mut self, offset: usize) -> Result<usize, ReadError> {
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
            Some(0x00..=0x07 | 0x0e..=0x19 | 0x1c..=0x1f) => return Err(self.not_text()),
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
    pub fn take(&mut self, length: usize, skip: usize, lines: u64) -> Cow<'_, str> {
        let start = self.start;
        self.consume(length + skip, lines);
        let bytes = &self.buffer[start..start + length];
        encoding_of(bytes).decode_without_bom_handling(bytes).0
    }

    #[cold]
    fn read_more(&mut self) -> Result<(), ReadError> {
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
        if self.end == self.buffer.len() || (was_full && self.buffer.len() < MAX_READ) {
            self.buffer.resize((self.buffer.len() * 2).min(MAX_PIECE), 0);
        }
        match self.source.read(&mut self.buffer[self.end..]) {
            Ok(count) => (self.end, self.ended) = (self.end + count, count == 0),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(ReadError::Io(error)),
        }
        Ok(())
    }

    pub fn not_text(&self) -> ReadError {
        let why = "this is a binary file, or UTF-16 with no byte-order mark: save it as UTF-8 text";
        ReadError::fatal(self.line, why)
    }
}

/// UTF-8, or else the Korean or the Western code page of Windows.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // A Western no-break space and the letter after it would also pass for a rare Korean syllable.
    let may_be_korean = || bytes.iter().any(|&byte| byte > 0xa0);
    let is_korean = || EUC_KR.decode_without_bom_handling_and_without_replacement(bytes).is_some();
    if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else if may_be_korean() && is_korean() {
        EUC_KR
    } else {
        WINDOWS_1252
    }
}
