//! What must hold of the reader for any bytes. The fuzzer uses this too.

use std::io::{self, Read};

use snake_dummy::read::{Content, Entry, List, ReadError, Reader, Tables, add_pairs, clean_case};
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
    Reader::new(Trickle(bytes, at_a_time), Tables::Expected)
        .map(|item| item.map_err(describe))
        .collect()
}

/// There is a case or an error, wherever the buffer ends, and each case reads back from its text.
pub fn check_any_bytes(bytes: &[u8]) {
    check_any_cell(&String::from_utf8_lossy(bytes));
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

/// A list that is accepted has no number that the text lacks, and reads back from its plain form.
pub fn check_any_cell(text: &str) {
    let read = |list, text: &str| {
        let mut draft = Draft::default();
        draft.start(1000).ok()?;
        add_pairs(list, text, &mut draft).ok()?;
        draft.finish().ok().cloned()
    };
    for list in [List::Apples, List::Turns] {
        let Some(case) = read(list, text) else { continue };
        let apples = case.apples().iter().map(|cell| [cell.row, cell.col].map(|at| at.to_string()));
        let turns =
            case.turns().iter().map(|turn| [turn.second().to_string(), turn.way().letter().into()]);
        let pairs: Vec<_> = apples.chain(turns).collect();
        assert!(pairs.iter().flatten().all(|word| text.to_uppercase().contains(word)));
        let plain: Vec<_> = pairs.iter().map(|pair| pair.join(" ")).collect();
        assert_eq!(read(list, &plain.join("; ")), Some(case));
    }
}
