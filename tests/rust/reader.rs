//! The reader on damaged and random input. The forms that it accepts are tested from Python.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::seeded;
use crate::trickle::{check_any_bytes, read_all};

fn saved_files() -> Vec<Vec<u8>> {
    let inputs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs");
    let entries = [inputs.join("tables"), inputs].map(|folder| folder.read_dir().unwrap());
    let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        paths.filter(|path| path.is_file()).map(|path| std::fs::read(path).unwrap()).collect();
    files.sort();
    files
}

const PIECES: [&str; 22] = [
    "",
    "\n",
    "\r",
    "\r\n",
    " ",
    "0",
    "1",
    "12345678",
    "-",
    " D",
    "#",
    "output\n",
    "{",
    "}",
    "[",
    "]",
    "\"",
    "\\",
    "\u{2028}",
    "\u{feff}",
    "\0",
    "999999999999999999999999999999999999999999",
];

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn random_bytes(bytes in prop::collection::vec(any::<u8>(), 0..60)) {
        check_any_bytes(&bytes);
    }

    #[test]
    fn damaged_files(
        mut bytes in select(saved_files()),
        edits in prop::collection::vec((any::<Index>(), 0..3usize, select(&PIECES[..])), 0..4),
    ) {
        for (place, cut, piece) in edits {
            let at = place.index(bytes.len() + 1);
            bytes.splice(at..(at + cut).min(bytes.len()), piece.bytes());
        }
        check_any_bytes(&bytes);
    }

    #[test]
    fn numbers_of_every_length(second in (0..18u32, 1..u64::MAX).prop_map(|(digits, any)| 1 + any % 10u64.pow(digits))) {
        let text = format!("5\n0\n1\n{second} D\n# room for the quick path");
        let entry = read_all(text.as_bytes(), usize::MAX).remove(0).unwrap();
        let snake_dummy::read::Content::Case(case) = entry.content else { panic!("not a case") };
        prop_assert_eq!(case.turns()[0].second(), second);
    }
}
