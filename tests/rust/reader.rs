//! The reader on damaged and random input. The forms that it accepts are tested from Python.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use snake_dummy::io::Options;

use crate::seeded;
use crate::trickle::{check_any_bytes, read_all, read_whole};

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
        let case = read_whole(text.as_bytes()).remove(0).case.unwrap();
        prop_assert_eq!(case.turns()[0].second(), second);
    }
}

const TABLE_ROWS: [&str; 5] = [
    "6,\"[[3, 4], [2, 5]]\",3 D,plain\n",
    "7,,\"2 D; 5 L\",\"two\nlines\"\r\n",
    "0,,,refused\n",
    "\n",
    "5,2 2,,5\" nail\r",
];
const JSON_ROWS: [&str; 5] = [
    "{\"n\": 6, \"apples\": [[3, 4], [2, 5]], \"turns\": [], \"id\": 1}\n",
    "{\"n\": 6, \"apples\": [], \"turns\": [\n{\"time\": 3, \"turn\": \"D\"}]}\n",
    "{\"n\": 6, \"apples\": [[3,\n",
    "{\"input\": \"4 0 0\", \"note\": {}}\r\n",
    "oops\n",
];

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn threads_change_no_row(picks in prop::collection::vec(0..5usize, 9000)) {
        for (top, rows) in [("n,apples,turns,note\n", TABLE_ROWS), (JSON_ROWS[0], JSON_ROWS)] {
            let text: String = [top].into_iter().chain(picks.iter().map(|&pick| rows[pick])).collect();
            let threaded = read_all(text.as_bytes(), usize::MAX, Options { workers: 4, ..Options::default() });
            prop_assert!(threaded == read_whole(text.as_bytes()));
        }
    }
}
