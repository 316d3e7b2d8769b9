//! The first comments of a file, kept to say so if its only case turns out to be among them.

use super::{Reader, Tables};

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
        let mut entries =
            (!self.lines.is_empty()).then(|| Reader::new(self.text.as_bytes(), Tables::Never))?;
        let entry = entries.find_map(Result::ok)?;
        self.lines.get(entry.line as usize - 1).copied()
    }
}
