//! Bytes as UTF-8. A file has one encoding, which is chosen when its first byte beyond ASCII comes.

use std::io::{self, ErrorKind, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, WINDOWS_1252};

pub const NOT_TEXT: &str =
    "this is a binary file, or UTF-16 with no byte-order mark: save it as UTF-8 text";
pub const OTHER_ENCODING: &str =
    "this is not in the encoding of the rest of the file: save the file as UTF-8";

/// The detector is slow, so it gets only the words that are not ASCII, up to this many bytes.
const SAMPLE: usize = 16 << 10;
/// Such words are looked for this many bytes past the first.
const LOOK_AHEAD: usize = 4 << 20;
const CHUNK: usize = 256 << 10;
/// It stands for what could not be decoded. UTF-8 never has it, so no row takes it for text.
const UNDECODABLE: u8 = 0xff;

/// The encoding of text that has no byte-order mark.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // No encoding has these within a character.
    let ends_word = |&byte: &u8| byte < b'0' || byte == b';';
    let words = bytes.split_inclusive(ends_word).filter(|word| !word.is_ascii());
    let sample: Vec<u8> = words.flatten().copied().take(SAMPLE).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    // A few Korean syllables also fit many other encodings, and Korea is where this puzzle is set.
    let guess = |country| detector.guess(country, Utf8Detection::Allow);
    if guess(None) == WINDOWS_1252 { WINDOWS_1252 } else { guess(Some(b"kr")) }
}

enum Stage {
    AsciiSoFar { at_start: bool },
    Utf8,
    Other(Decoder),
    Ended,
}

/// Gives UTF-8, but for bytes that are not in the file's encoding, which stay invalid.
pub struct Decoded<R> {
    source: R,
    pub may_wait: bool,
    stage: Stage,
    /// Read from the source, and not yet decoded.
    raw: Vec<u8>,
    source_ended: bool,
    /// Decoded, and not yet given out.
    ready: io::Cursor<Vec<u8>>,
}

impl<R: Read> Decoded<R> {
    pub fn new(source: R, may_wait: bool) -> Decoded<R> {
        let (stage, ready) = (Stage::AsciiSoFar { at_start: true }, io::Cursor::default());
        Decoded { source, may_wait, stage, raw: Vec::new(), source_ended: false, ready }
    }

    fn read_raw(&mut self) -> io::Result<()> {
        let length = self.raw.len();
        self.raw.resize(length + (2 * length).clamp(4096, CHUNK), 0);
        let count = self.source.read(&mut self.raw[length..]);
        self.raw.truncate(length + count.as_ref().map_or(0, |&count| count));
        match count {
            Ok(count) => self.source_ended = count == 0,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn choose_encoding(&mut self, at_start: bool) -> io::Result<()> {
        let has_seen_enough = |raw: &[u8], may_wait: bool| {
            raw.len() >= LOOK_AHEAD || (may_wait && raw.iter().any(|byte| b"\n\r}".contains(byte)))
        };
        while !self.source_ended && !has_seen_enough(&self.raw, self.may_wait) {
            self.read_raw()?;
        }
        let (encoding, mark) =
            Encoding::for_bom(&self.raw).filter(|_| at_start).unwrap_or_else(|| {
                // The line end keeps a last letter from passing for the beginning of a longer one.
                let end: &[u8] = if self.source_ended { b"\n" } else { b"" };
                (encoding_of(&[&self.raw[..self.raw.len().min(LOOK_AHEAD)], end].concat()), 0)
            });
        self.raw.drain(..mark);
        if encoding == UTF_8 {
            self.ready = io::Cursor::new(std::mem::take(&mut self.raw));
            self.stage = if self.source_ended { Stage::Ended } else { Stage::Utf8 };
        } else {
            self.stage = Stage::Other(encoding.new_decoder_without_bom_handling());
        }
        Ok(())
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let count @ 1.. = self.ready.read(buffer)? {
                return Ok(count);
            }
            match &mut self.stage {
                Stage::Ended => return Ok(0),
                Stage::Utf8 => return self.source.read(buffer),
                Stage::AsciiSoFar { at_start } if self.raw.is_empty() => {
                    let count = self.source.read(buffer)?;
                    let ascii = Encoding::ascii_valid_up_to(&buffer[..count]);
                    self.raw.extend_from_slice(&buffer[ascii..count]);
                    if ascii > 0 || count == 0 {
                        *at_start = false;
                        return Ok(ascii);
                    }
                }
                &mut Stage::AsciiSoFar { at_start } => self.choose_encoding(at_start)?,
                Stage::Other(_) if self.raw.is_empty() && !self.source_ended => self.read_raw()?,
                Stage::Other(decoder) => {
                    self.ready = io::Cursor::new(decode(decoder, &self.raw, self.source_ended));
                    self.raw.clear();
                    if self.source_ended {
                        self.stage = Stage::Ended;
                    }
                }
            }
        }
    }
}

fn decode(decoder: &mut Decoder, mut raw: &[u8], is_last: bool) -> Vec<u8> {
    // The room that replacement characters would need also holds our marks.
    let room = decoder.max_utf8_buffer_length(raw.len()).expect("a chunk is small");
    let (mut text, mut length) = (vec![0; room], 0);
    loop {
        let (result, read, written) =
            decoder.decode_to_utf8_without_replacement(raw, &mut text[length..], is_last);
        raw = &raw[read..];
        length += written;
        match result {
            DecoderResult::InputEmpty => break,
            DecoderResult::OutputFull => text.resize(2 * text.len(), 0),
            DecoderResult::Malformed(..) => {
                text[length] = UNDECODABLE;
                length += 1;
            }
        }
    }
    text.truncate(length);
    text
}
