//! Results as the lines that `snake-dummy solve` prints.

use crate::batch::Outcomes;
use crate::read::{CellKind, Cells, Places};

/// A batch that has been played.
pub struct Answered<'a> {
    pub places: &'a Places,
    pub outcomes: &'a Outcomes,
    /// The message of each row that has no outcome.
    pub errors: &'a Cells,
}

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

    /// The source, the columns `before`, the results, and the columns `after`.
    pub fn csv(&self, before: &[&Cells], after: &[&Cells]) -> String {
        let rows = || 0..self.outcomes.causes.len();
        let mut before: Vec<_> = before.iter().map(|cells| cells.each(rows())).collect();
        let mut after: Vec<_> =
            [self.errors].iter().chain(after).map(|cells| cells.each(rows())).collect();
        let (mut text, mut file) = (String::new(), Escaped::new(write_csv_text));
        for (row, (name, line)) in self.places.each(rows()).enumerate() {
            file.write_source(name, line, &mut text);
            before.iter_mut().for_each(|cells| write_csv_cell(cells.next().flatten(), &mut text));
            if self.outcomes.causes[row] == 0 {
                text += r#","","","","","""#;
            } else {
                self.write_results(row, [",", ",\"", "\",", ",", ","], &mut text);
            }
            after.iter_mut().for_each(|cells| write_csv_cell(cells.next().flatten(), &mut text));
            text.push('\n');
        }
        text
    }

    /// An object to a line, which ends with the columns `after` under their keys.
    pub fn json_lines(&self, after: &[(&str, &Cells)]) -> String {
        let rows = || 0..self.outcomes.causes.len();
        let mut errors = self.errors.each(rows());
        let mut after: Vec<_> =
            after.iter().map(|(key, cells)| (key, cells.each(rows()))).collect();
        let (mut text, mut file) = (String::new(), Escaped::new(write_json_text));
        for (row, (name, line)) in self.places.each(rows()).enumerate() {
            text += r#"{"source": "#;
            file.write_source(name, line, &mut text);
            if let Some((_, message)) = errors.next().flatten() {
                text += r#", "error": "#;
                write_json_text(message, &mut text);
            } else {
                self.write_results(
                    row,
                    [
                        r#", "time": "#,
                        r#", "cause": ""#,
                        r#"", "cell": ["#,
                        ", ",
                        r#"], "length": "#,
                    ],
                    &mut text,
                );
            }
            for (key, cells) in &mut after {
                text.extend([", \"", key, "\": "]);
                match cells.next().flatten() {
                    Some((CellKind::Text, cell)) => write_json_text(cell, &mut text),
                    Some((_, cell)) => text += cell,
                    None => text += "null",
                }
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
    let are_digits =
        |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_negative_number =
        || cell.strip_prefix('-').is_some_and(|rest| rest.splitn(2, '.').all(are_digits));
    // With their full-width forms, which a Korean Excel takes too.
    let signs = ['-', '=', '+', '@', '\u{ff0d}', '\u{ff1d}', '\u{ff0b}', '\u{ff20}'];
    cell.trim_start_matches(|c: char| c.is_whitespace() || c.is_control()).starts_with(signs)
        && !is_negative_number()
}

/// In ASCII, which is safe in any terminal and any encoding.
fn write_json_text(cell: &str, text: &mut String) {
    text.push('"');
    for unit in cell.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ (b'"' | b'\\')) => text.extend(['\\', byte.into()]),
            Ok(byte @ b' '..=b'~') => text.push(byte.into()),
            _ => *text += &format!("\\u{unit:04x}"),
        }
    }
    text.push('"');
}
