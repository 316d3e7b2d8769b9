//! What must hold of the reader for any bytes. The fuzzer uses this too.

use std::io::{self, Read};

use snake_dummy::batch::cells::CellKind;
use snake_dummy::case::pairs::{List, add_written};
use snake_dummy::io::{Named, Options, Reader, clean_case};
use snake_dummy::{Case, Draft, Place};

/// Gives its bytes at most `.1` at a time.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

#[derive(Debug, PartialEq)]
pub struct Row {
    pub line: u64,
    pub case: Result<Case, String>,
    pub cells: Vec<(String, CellKind, String)>,
}

pub fn read_all(bytes: &[u8], at_a_time: usize, options: Options) -> Vec<Row> {
    let options = Options { named: Named::Table, ..options };
    let (mut all, mut draft) = (Vec::new(), Draft::default());
    for rows in Reader::new(Trickle(bytes, at_a_time), options) {
        let rows = rows.expect("memory cannot fail to be read");
        let mut refusals = rows.refusals.iter();
        for (index, &line) in rows.lines.iter().enumerate() {
            let case = rows.cases.copy_to(index, &mut draft).cloned();
            let case = case.ok_or_else(|| {
                refusals.next().unwrap().1.clone().at(Place::Line(line)).to_string()
            });
            let cells = rows.others.iter().filter_map(|((name, _), cells)| {
                let (kind, text) = cells.each(index..index + 1).next()??;
                Some((name.clone(), kind, text.to_owned()))
            });
            let mut cells: Vec<_> = cells.collect();
            cells.sort_by(|one, other| one.0.cmp(&other.0));
            all.push(Row { line, case, cells });
        }
        assert!(refusals.next().is_none());
    }
    all
}

pub fn read_whole(bytes: &[u8]) -> Vec<Row> {
    read_all(bytes, usize::MAX, Options::default())
}

/// There is a case or an error, wherever the buffer ends, and each case reads back from its text.
pub fn check_any_bytes(bytes: &[u8]) {
    check_any_cell(&String::from_utf8_lossy(bytes));
    let whole = read_whole(bytes);
    assert!(!whole.is_empty());
    // A byte at a time, no line is ever whole in the buffer: the quick path is not taken.
    for at_a_time in [1, 11] {
        assert_eq!(read_all(bytes, at_a_time, Options::default()), whole);
    }
    // A pipe must choose its header from what has come so far, but JSON has no header.
    if bytes.is_ascii() && bytes.starts_with(b"{\"") {
        assert_eq!(read_all(bytes, 3, Options { may_wait: true, ..Options::default() }), whole);
    }
    let alone = |case: &Case| [Row { line: 1, case: Ok(case.clone()), cells: Vec::new() }];
    if let Some(quick) = clean_case(bytes, &mut Draft::default()) {
        assert_eq!(whole, alone(quick));
    }
    for case in whole.iter().flat_map(|row| &row.case) {
        assert!(case.outcome().time >= 1);
        assert_eq!(read_whole(case.to_string().as_bytes()), alone(case));
    }
}

/// A list is read the same whether or not a list before it has set a pattern.
pub fn check_any_two_cells(first: &str, second: &str) {
    let quoted = |cell: &str| format!("\"{}\"", cell.replace('"', "\"\""));
    for frame in ["1000,{},\n", "1000,,{}\n"] {
        let [first, second] = [first, second].map(|cell| frame.replace("{}", &quoted(cell)));
        let last_case = |rows: &str| {
            let rows = read_whole(format!("n,apples,turns\n{rows}").as_bytes());
            rows.into_iter().last().and_then(|row| row.case.ok())
        };
        // The first may end the reading, if its lines are rows.
        if read_whole(format!("n,apples,turns\n{first}{first}").as_bytes()).len() == 2 {
            assert_eq!(last_case(&format!("9,,\n{first}{second}")), last_case(&second));
        }
    }
}

/// A list that is accepted has no number that the text lacks, and reads back from its plain form.
pub fn check_any_cell(text: &str) {
    let read = |list, text: &str| {
        let mut draft = Draft::default();
        draft.start(1000).ok()?;
        add_written(list, text, &mut draft).ok()?;
        draft.finish().ok().cloned()
    };
    // A number may also be written with an exponent.
    let plain_text = snake_dummy::case::tokens::as_it_looks(text).to_uppercase();
    for list in [List::Apples, List::Turns] {
        let Some(case) = read(list, text) else { continue };
        let apples = case.apples().iter().map(|cell| [cell.row, cell.col].map(|at| at.to_string()));
        let turns =
            case.turns().iter().map(|turn| [turn.second().to_string(), turn.way().letter().into()]);
        let pairs: Vec<_> = apples.chain(turns).collect();
        assert!(
            pairs
                .iter()
                .flatten()
                .all(|word| plain_text.contains(word) || plain_text.contains('E'))
        );
        let plain: Vec<_> = pairs.iter().map(|pair| pair.join(" ")).collect();
        assert_eq!(read(list, &plain.join("; ")), Some(case));
    }
}
