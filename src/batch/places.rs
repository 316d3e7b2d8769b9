//! Where rows came from. The texts `file:line` are made only when they are asked for.

use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Places {
    /// Each file's name, and the row at which its rows end.
    files: Vec<(String, usize)>,
    /// 0 where the whole file is meant.
    lines: Vec<u64>,
}

impl Places {
    pub fn new(file: String, lines: Vec<u64>) -> Places {
        Places { files: vec![(file, lines.len())], lines }
    }

    pub fn count(&self) -> usize {
        self.lines.len()
    }

    pub fn append(&mut self, other: &Places) {
        let first_row = self.lines.len();
        self.files.extend(other.files.iter().map(|(file, end)| (file.clone(), first_row + end)));
        self.lines.extend(&other.lines);
    }

    /// The file and the line of each of these rows.
    #[inline]
    pub fn each(&self, rows: Range<usize>) -> impl Iterator<Item = (&str, u64)> {
        let mut file = self.files.partition_point(|&(_, end)| end <= rows.start);
        rows.map(move |row| {
            while self.files[file].1 <= row {
                file += 1;
            }
            (self.files[file].0.as_str(), self.lines[row])
        })
    }

    /// Appends what follows the file's name in a source.
    #[inline]
    pub fn write_line(line: u64, to: &mut String) {
        if line > 0 {
            to.push(':');
            to.push_str(itoa::Buffer::new().format(line));
        }
    }
}
