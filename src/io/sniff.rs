//! Telling a folder's damaged case files from those that were never meant as cases.

use memchr::memmem;

use super::input::Input;
use super::text::lines::{Kind, Lines};
use super::text::notes;
use super::{Named, Options, Reader, Syntax};

/// Whether a file that starts so has a case, or any part of one.
pub fn may_hold_a_case(start: &[u8], named: Named) -> bool {
    let mut reader = Reader::new(start, Options { named, ..Options::default() });
    let rows = reader.next().and_then(Result::ok).unwrap_or_default();
    let names_a_list = || {
        let start = start.to_ascii_lowercase();
        ["apples", "turns"].iter().any(|name| memmem::find(&start, name.as_bytes()).is_some())
    };
    rows.refusals.len() < rows.len()
        || match reader.syntax {
            // Spark writes a header alone for a part with no rows, and its one error is on line 1.
            Syntax::Table(_) => rows.lines != [1],
            Syntax::Text(_) if named != Named::Table => has_a_line_of_a_case(start),
            _ => names_a_list(),
        }
}

/// A lone number may be an answer, unless it is 0.
fn has_a_line_of_a_case(text: &[u8]) -> bool {
    let (mut lines, mut input) = (Lines::default(), Input::new(text, false));
    loop {
        match lines.next(&mut input).map(|line| line.kind) {
            Ok(Kind::End) => return lines.comments.first_case().is_some(),
            Ok(Kind::Number(0) | Kind::Pair(..) | Kind::Turn(..) | Kind::Numbers(_)) => {
                return true;
            }
            Ok(Kind::Note(note)) if notes::holds_json(&note) || notes::holds_case(&note) => {
                return true;
            }
            Ok(kind) if kind.may_be_turn() => return true,
            Ok(_) => {}
            Err(_) => return true,
        }
    }
}
