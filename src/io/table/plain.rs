//! A table as rows of texts, whatever its columns: a roster on its way out, a sheet on its way in.

use super::csv::{SEPARATORS, SHEET_SEPARATOR, Uncut, row_of_texts};
use crate::{Error, Place};

type TextRows = Vec<Vec<String>>;

/// The rows of a CSV or TSV file, by the separator that splits the most of them.
pub fn rows_of(text: &[u8]) -> Result<TextRows, Error> {
    // The right separator splits the header too, where a comma within names splits only those.
    let merit = |(rows, _): &(TextRows, _)| {
        (rows.iter().filter(|row| row.len() > 1).count(), rows.iter().map(Vec::len).sum::<usize>())
    };
    let readings = SEPARATORS.into_iter().rev().map(|separator| rows_by(separator, text));
    let (rows, error) = readings.max_by_key(merit).expect("there are separators");
    error.map_or(Ok(rows), Err)
}

/// Up to the first error.
fn rows_by(separator: u8, mut text: &[u8]) -> (TextRows, Option<Error>) {
    let (mut rows, mut line) = (Vec::new(), 1);
    while !text.is_empty() {
        match row_of_texts(text, separator, true) {
            Ok((cut, cells)) => {
                rows.push(cells);
                (text, line) = (&text[cut.with_end..], line + cut.lines);
            }
            Err(Uncut::Broken { lines_down, why }) => {
                return (rows, Some(Error::invalid(why).at(Place::Line(line + lines_down))));
            }
            Err(Uncut::Incomplete) => unreachable!("the text has ended"),
        }
    }
    (rows, None)
}

/// Adds a row to the text of a sheet, which a reader takes as [`crate::io::Named::Sheet`].
pub fn write_sheet_row(cells: &[impl AsRef<str>], text: &mut String) {
    let separator = char::from(SHEET_SEPARATOR);
    for (place, cell) in cells.iter().map(AsRef::as_ref).enumerate() {
        text.extend((place > 0).then_some(separator));
        if cell.contains(['"', '\n', '\r', separator]) {
            text.extend(["\"", &cell.replace('"', "\"\""), "\""]);
        } else {
            text.push_str(cell);
        }
    }
    text.push('\n');
}
