//! Results as the lines that `snake-dummy solve` prints.

use crate::batch::Outcomes;
use crate::batch::cells::{CellKind, Cells};
use crate::batch::places::Places;

/// A batch that has been played.
pub struct Answered<'a> {
    pub places: &'a Places,
    pub outcomes: &'a Outcomes,
    /// The message of each row that has no outcome.
    pub errors: &'a Cells,
}

/// A heading, and the cells under it.
pub type Column<'a> = (&'a str, &'a Cells);

const JSON_FRAME: [&str; 5] =
    [r#", "time": "#, r#", "cause": ""#, r#"", "cell": ["#, ", ", r#"], "length": "#];
const CAUSES: [&str; 3] = ["", "wall", "body"];

impl Answered<'_> {
    /// A number to a line, as a contest solution prints.
    pub fn plain(&self) -> String {
        let mut text = String::new();
        for row in 0..self.outcomes.causes.len() {
            match self.outcomes.causes[row] {
                0 => text += "error",
                _ => write_number(self.outcomes.numbers[0][row], &mut text),
            }
            text.push('\n');
        }
        text
    }

    /// The source, the file's other `columns`, the results, and the `scores`.
    pub fn csv<'c>(&'c self, columns: &[Column<'c>], scores: &[Column<'c>]) -> String {
        let rows = || 0..self.outcomes.causes.len();
        let each = |columns: &[Column<'c>]| -> Vec<_> {
            columns.iter().map(|(_, cells)| cells.each(rows())).collect()
        };
        let (mut columns, mut errors, mut scores) =
            (each(columns), self.errors.each(rows()), each(scores));
        let (mut text, mut file) = (String::new(), Escaped::new(write_csv_text));
        for (row, (name, line)) in self.places.each(rows()).enumerate() {
            file.write_source(name, line, &mut text);
            columns.iter_mut().for_each(|cells| write_csv_cell(cells.next().flatten(), &mut text));
            if self.outcomes.causes[row] == 0 {
                text += r#","","","","","""#;
            } else {
                self.write_results(row, [",", ",\"", "\",", ",", ","], &mut text);
            }
            write_csv_cell(errors.next().flatten(), &mut text);
            scores.iter_mut().for_each(|cells| write_csv_cell(cells.next().flatten(), &mut text));
            text.push('\n');
        }
        text
    }

    /// The same as an object to a line. A row has no key for a cell that it lacks.
    pub fn json_lines<'c>(&self, columns: &[Column<'c>], scores: &[Column<'c>]) -> String {
        let rows = || 0..self.outcomes.causes.len();
        let each = |columns: &[Column<'c>]| -> Vec<_> {
            columns
                .iter()
                .map(|(name, cells)| (json_key(name), cells.each_written(rows())))
                .collect()
        };
        let (mut columns, mut errors, mut scores) =
            (each(columns), self.errors.each(rows()), each(scores));
        let (mut text, mut file) = (String::new(), Escaped::new(write_json_text));
        for (row, (name, line)) in self.places.each(rows()).enumerate() {
            text += r#"{"source": "#;
            file.write_source(name, line, &mut text);
            for (key, cells) in &mut columns {
                write_json_field(key, cells.next().flatten(), &mut text);
            }
            match errors.next().flatten() {
                None => self.write_results(row, JSON_FRAME, &mut text),
                error => write_json_field(r#", "error": "#, error, &mut text),
            }
            for (key, cells) in &mut scores {
                write_json_field(key, cells.next().flatten(), &mut text);
            }
            text += "}\n";
        }
        text
    }

    /// The time, the cause, the row, the column and the length, each after its piece of `frame`.
    #[inline(always)]
    fn write_results(&self, index: usize, frame: [&str; 5], text: &mut String) {
        let [time, row, col, length] = self.outcomes.numbers.each_ref().map(|column| column[index]);
        *text += frame[0];
        write_number(time, text);
        *text += frame[1];
        *text += CAUSES[usize::from(self.outcomes.causes[index])];
        for (piece, number) in [(frame[2], row), (frame[3], col), (frame[4], length)] {
            *text += piece;
            write_number(number, text);
        }
    }
}

/// A file's name in quotes, which is escaped once and not for every row.
struct Escaped<'a> {
    escape: fn(&str, &mut String),
    name: Option<&'a str>,
    quoted: String,
}

impl<'a> Escaped<'a> {
    fn new(escape: fn(&str, &mut String)) -> Self {
        Escaped { escape, name: None, quoted: String::new() }
    }

    #[inline]
    fn write_source(&mut self, name: &'a str, line: u64, text: &mut String) {
        if !self.name.is_some_and(|last| std::ptr::eq(last, name)) {
            self.name = Some(name);
            self.quoted.clear();
            (self.escape)(name, &mut self.quoted);
        }
        *text += &self.quoted[..self.quoted.len() - 1];
        Places::write_line(line, text);
        text.push('"');
    }
}

#[inline]
fn write_number(number: i64, text: &mut String) {
    *text += itoa::Buffer::new().format(number);
}

#[inline]
fn write_csv_cell(cell: Option<(CellKind, &str)>, text: &mut String) {
    text.push(',');
    match cell {
        Some((CellKind::Number, number)) => *text += number,
        Some((_, cell)) => write_csv_text(cell, text),
        None => *text += "\"\"",
    }
}

/// A cell that stays text in a spreadsheet.
///
/// It is always quoted, so that where Excel splits at semicolons no formula can begin within it.
#[inline]
pub fn write_csv_text(cell: &str, text: &mut String) {
    text.push('"');
    if is_formula(cell) {
        text.push('\'');
    }
    if cell.bytes().any(|byte| byte == b'"') {
        *text += &cell.replace('"', "\"\"");
    } else {
        *text += cell;
    }
    text.push('"');
}

#[inline]
fn is_formula(cell: &str) -> bool {
    // Rust also takes words such as "-inf" for numbers, and a spreadsheet does not.
    let is_number = || {
        cell.ends_with(|c: char| c.is_ascii_digit())
            && cell.replacen(',', ".", 1).parse::<f64>().is_ok()
    };
    // With their full-width forms, which a Korean Excel takes too.
    let signs = ['-', '=', '+', '@', '\u{ff0d}', '\u{ff1d}', '\u{ff0b}', '\u{ff20}'];
    cell.trim_start_matches(|c: char| c.is_whitespace() || c.is_control()).starts_with(signs)
        && !is_number()
        && cell != "-" // a gradebook's "no mark", which a spreadsheet leaves as text
}

fn json_key(name: &str) -> String {
    let mut key = ", ".to_owned();
    write_json_text(name, &mut key);
    key + ": "
}

#[inline]
fn write_json_field(key: &str, cell: Option<(CellKind, &str)>, text: &mut String) {
    let Some((kind, cell)) = cell else { return };
    *text += key;
    match kind {
        CellKind::Text => write_json_text(cell, text),
        CellKind::Null => *text += "null",
        // Within JSON a line end or a tab can only be spacing.
        CellKind::Number | CellKind::Json => {
            cell.encode_utf16()
                .filter(|&unit| unit >= 0x20)
                .for_each(|unit| write_in_ascii(unit, text));
        }
    }
}

fn write_json_text(cell: &str, text: &mut String) {
    text.push('"');
    for unit in cell.encode_utf16() {
        if unit == u16::from(b'"') || unit == u16::from(b'\\') {
            text.push('\\');
        }
        write_in_ascii(unit, text);
    }
    text.push('"');
}

/// That is safe in any terminal and any encoding.
#[inline]
fn write_in_ascii(unit: u16, text: &mut String) {
    match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') => text.push(byte.into()),
        _ => *text += &format!("\\u{unit:04x}"),
    }
}
