//! Reading the rows of a table or of JSON a block at a time, on several threads.
//!
//! Only a reader that began at the top knows for sure where a row begins, as a row may run over
//! several lines. So a block is cut at line ends into a piece for each thread, and each piece is
//! read on the guess that it begins a row. A piece counts only if the one before it ended exactly
//! there; otherwise it is read again with the next block. The rows never depend on the threads.

use std::io::Read;
use std::thread;

use memchr::{memchr, memchr_iter};

use super::ReadError;
use super::input::Input;
use super::rows::{MOST_ROWS, Rows};

/// Less than this is read before another thread has started.
const SMALLEST_PIECE: usize = 32 << 10;
/// A larger piece would fall out of the processor's cache.
const LARGEST_PIECE: usize = 512 << 10;
const MOST_PIECES: usize = 16;

/// What came of reading at one place.
pub enum Step {
    /// So many bytes and line ends were read. They were a row, or what may stand between rows.
    Read {
        bytes: usize,
        lines: u64,
    },
    /// The bytes end within the row. If the input has ended, they end between rows.
    Incomplete,
    Fatal(ReadError),
}

/// A format whose rows can be read without those before them.
pub trait Format: Clone + Send {
    /// Is called before any row is added to `rows`.
    fn begin(&mut self, rows: &mut Rows);

    /// Reads the row that begins `bytes`, on `line`. If `ended`, nothing follows `bytes`.
    fn read_row(&mut self, bytes: &[u8], ended: bool, line: u64, rows: &mut Rows) -> Step;

    /// Whether the two would read the same bytes in the same way.
    fn is_in_step_with(&self, other: &Self) -> bool;

    /// Whether a row that was incomplete may have ended within these further bytes.
    fn may_end_row(bytes: &[u8]) -> bool;
}

#[derive(Clone, Copy, PartialEq)]
struct Place {
    offset: usize,
    line: u64,
}

struct Piece<F> {
    rows: Rows,
    end: Place,
    format: F,
    error: Option<ReadError>,
}

pub struct Blocks<F> {
    format: F,
    workers: usize,
    piece_size: usize,
}

impl<F: Format> Blocks<F> {
    pub fn new(format: F, workers: usize) -> Blocks<F> {
        Blocks { format, workers: workers.clamp(1, MOST_PIECES), piece_size: SMALLEST_PIECE }
    }

    /// Adds rows that lie whole in the buffer. It adds none only at the end of the input.
    pub fn read_rows(
        &mut self,
        input: &mut Input<impl Read>,
        rows: &mut Rows,
    ) -> Result<(), ReadError> {
        loop {
            if !input.may_wait() {
                input.fill(self.workers * self.piece_size)?;
            }
            let read = self.read_block(input, rows)?;
            if !rows.is_empty() {
                self.piece_size =
                    (read / rows.len() * MOST_ROWS).clamp(SMALLEST_PIECE, LARGEST_PIECE);
                return Ok(());
            } else if read == 0 && input.has_ended() {
                return Ok(());
            } else if read == 0 {
                Self::wait_for_row(input)?;
            }
        }
    }

    /// Reads on until it is worth trying the row again. To try after every read would be quadratic.
    fn wait_for_row(input: &mut Input<impl Read>) -> Result<(), ReadError> {
        let tried = input.buffered().len();
        let mut seen = tried;
        while input.peek(seen)?.is_some() {
            let buffered = input.buffered();
            if buffered.len() >= 2 * tried
                || (input.may_wait() && F::may_end_row(&buffered[seen..]))
            {
                break;
            }
            seen = buffered.len();
        }
        Ok(())
    }

    /// Gives the number of bytes that it consumed.
    fn read_block(
        &mut self,
        input: &mut Input<impl Read>,
        rows: &mut Rows,
    ) -> Result<usize, ReadError> {
        let (bytes, ended) = (input.buffered(), input.has_ended());
        let length = bytes.len().min(self.workers * self.piece_size);
        let starts = self.guess_starts(&bytes[..length], input.line);
        let read = |index: usize, format: F| {
            let until = starts.get(index + 1).map_or(length + 1, |next| next.offset);
            read_piece(format, bytes, ended, starts[index], until)
        };
        let pieces: Vec<_> = thread::scope(|scope| {
            // If the system has no thread to give, that piece is left for the next block.
            let spawn = |index| {
                let format = self.format.clone();
                thread::Builder::new().spawn_scoped(scope, move || read(index, format)).ok()
            };
            let helpers: Vec<_> = (1..starts.len()).map_while(spawn).collect();
            let first = read(0, self.format.clone());
            let later = helpers.into_iter().map(|helper| helper.join().expect("no reader panics"));
            std::iter::once(first).chain(later).collect()
        });
        let (assumed, mut place) = (self.format.clone(), starts[0]);
        for (piece, &start) in pieces.into_iter().zip(&starts) {
            if place != start || !self.format.is_in_step_with(&assumed) {
                break;
            }
            rows.append(piece.rows);
            place = piece.end;
            self.format = piece.format;
            piece.error.map_or(Ok(()), Err)?;
        }
        input.consume(place.offset, place.line - input.line);
        Ok(place.offset)
    }

    fn guess_starts(&self, block: &[u8], line: u64) -> Vec<Place> {
        let count = (block.len() / SMALLEST_PIECE).clamp(1, self.workers);
        let mut last = Place { offset: 0, line };
        let mut starts = vec![last];
        for index in 1..count {
            let middle = last.offset.max(block.len() / count * index);
            let Some(rest) = memchr(b'\n', &block[middle..]) else { break };
            let offset = middle + rest + 1;
            let lines = memchr_iter(b'\n', &block[last.offset..offset]).count();
            last = Place { offset, line: last.line + lines as u64 };
            starts.push(last);
        }
        starts
    }
}

/// Reads the rows that begin at `start` or later, and before the offset `until`.
fn read_piece<F: Format>(
    mut format: F,
    bytes: &[u8],
    ended: bool,
    start: Place,
    until: usize,
) -> Piece<F> {
    let (mut rows, mut end, mut error) = (Rows::default(), start, None);
    format.begin(&mut rows);
    while end.offset < until && error.is_none() {
        match format.read_row(&bytes[end.offset..], ended, end.line, &mut rows) {
            Step::Read { bytes, lines } => {
                end = Place { offset: end.offset + bytes, line: end.line + lines };
            }
            Step::Incomplete => break,
            Step::Fatal(fatal) => error = Some(fatal),
        }
    }
    Piece { rows, end, format, error }
}

/// The number of line ends, each of which is `\n`, `\r\n` or `\r`.
pub fn line_ends(bytes: &[u8]) -> u64 {
    let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
    memchr::memchr2_iter(b'\n', b'\r', bytes).filter(ends_line).count() as u64
}
