//! The first comments of a file, kept to say so if its only case turns out to be among them.

use crate::io::{Options, Reader};

const MOST_BYTES: usize = 1 << 16;

#[derive(Default)]
pub struct Comments {
    text: String,
    /// The file's line for each line of the text.
    lines: Vec<u64>,
}

impl Comments {
    pub fn keep(&mut self, line: u64, comment: &str) {
        let text = comment.trim_start_matches(|c: char| c.is_whitespace() || "#/,".contains(c));
        if !text.is_empty() && self.text.len() + text.len() < MOST_BYTES {
            self.text.extend([text, "\n"]);
            self.lines.push(line);
        }
    }

    /// The line on which the first case among them begins.
    pub fn first_case(&self) -> Option<u64> {
        if self.lines.is_empty() {
            return None;
        }
        let mut reader = Reader::new(self.text.as_bytes(), Options::default());
        let line = reader.find_map(|rows| {
            let rows = rows.ok()?;
            (0..rows.len()).find(|&row| rows.cases.is_sound(row)).map(|row| rows.lines[row])
        })?;
        self.lines.get(line as usize - 1).copied()
    }
}
