//! What must hold of the reader for any bytes. The fuzzer uses this too.

use std::io::{self, Read};

use snake_dummy::read::{Content, Entry, ReadError, Reader, clean_case};
use snake_dummy::{Draft, uninterrupted};

/// Gives its bytes at most `.1` at a time.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

pub fn read_all(bytes: &[u8], at_a_time: usize) -> Vec<Result<Entry, (u64, String)>> {
    let describe = |error| match error {
        ReadError::Invalid { line, why, .. } => (line, why),
        ReadError::Io(error) => panic!("memory cannot fail to be read: {error}"),
    };
    Reader::new(Trickle(bytes, at_a_time)).map(|item| item.map_err(describe)).collect()
}

/// There is a case or an error, wherever the buffer ends, and each case reads back from its text.
pub fn check_any_bytes(bytes: &[u8]) {
    let whole = read_all(bytes, usize::MAX);
    assert!(!whole.is_empty());
    // A byte at a time, no line is ever whole in the buffer: the quick path is not taken.
    for at_a_time in [1, 11] {
        assert_eq!(read_all(bytes, at_a_time), whole);
    }
    if let Some(quick) = clean_case(bytes, &mut Draft::default()) {
        let content = Content::Case(uninterrupted(|poll| quick.without_repeats(poll)));
        assert_eq!(whole, [Ok(Entry { line: 1, content })]);
    }
    for entry in whole.into_iter().flatten() {
        if let Content::Case(case) = &entry.content {
            assert!(case.outcome().time >= 1);
            let text = case.to_string();
            assert_eq!(read_all(text.as_bytes(), usize::MAX), [Ok(Entry { line: 1, ..entry })]);
        }
    }
}
