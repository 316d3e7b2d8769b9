//! Finding the cases among a text file's lines: its count, its notes and its stray numbers.

mod assembly;
pub mod clean;
mod comments;
pub mod lines;
pub mod notes;

use std::io::Read;

use super::ReadError;
use super::input::Input;
use super::rows::{MOST_ROWS, Rows};
use crate::Reach;
use crate::case::tokens;
use assembly::Assembly;
use lines::{Bookmark, Kind, Line, Lines};

#[derive(Default)]
pub struct TextReader {
    lines: Lines,
    assembly: Assembly,
    cases_read: i128,
    /// The number of cases that the file claims, and the line that claims it.
    count: Option<(i128, u64)>,
}

impl TextReader {
    /// Adds one case, and then those that lie whole in the buffer, so that none waits for a pipe.
    /// It adds none only at the end of the input.
    pub fn read_rows(
        &mut self,
        input: &mut Input<impl Read>,
        rows: &mut Rows,
    ) -> Result<(), ReadError> {
        let mut bookmark = Bookmark::default();
        while rows.len() < MOST_ROWS {
            let (mark, cases_read) = (input.mark(), self.cases_read);
            self.lines.save(&mut bookmark);
            input.buffer_only = !rows.is_empty();
            let found = self.read(input, rows);
            input.buffer_only = false;
            match found {
                Ok(true) => {}
                Ok(false) => break,
                Err(ReadError::Invalid { line, error }) if error.reach() == Reach::OneCase => {
                    rows.refuse(line, error)
                }
                Err(ReadError::BufferEnded) => {
                    input.return_to(mark);
                    self.lines.restore(bookmark);
                    self.cases_read = cases_read;
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Adds the next case, and says whether there was one.
    fn read(&mut self, input: &mut Input<impl Read>, rows: &mut Rows) -> Result<bool, ReadError> {
        loop {
            let line = self.lines.next(input)?;
            let fatal = |why: &str| Err(ReadError::fatal(line.number, why));
            match &line.kind {
                Kind::End => return self.check_none_missing().map(|()| false),
                Kind::Note(note) if notes::holds_json(note) => {
                    return fatal(
                        "this note holds a whole case as JSON: JSON needs double quotes \
                         and a file of its own, with no note, comment or ``` before it",
                    );
                }
                Kind::Note(note) if notes::holds_case(note) => {
                    return fatal("this note holds a whole case: put the case on its own line");
                }
                Kind::Note(_) => {}
                Kind::Numbers(_) => return self.read_case(input, &line, rows),
                &Kind::Number(number) => {
                    let opens_file = self.cases_read == 0 && self.count.is_none();
                    if self.begins_case(input)? {
                        return self.read_case(input, &line, rows);
                    } else if line.after_answer_note {
                        continue;
                    } else if opens_file && self.is_count(input)? {
                        self.count = Some((number, line.number));
                    } else if self.cases_read == 0 {
                        // Nothing has been asked yet, so it is no answer: say what the case lacks.
                        return self.read_case(input, &line, rows);
                    } else {
                        let remedy = "if it is the expected answer, put # before it";
                        return match self.assembly.answer() {
                            Some(answer) if i128::from(answer) == number => continue,
                            Some(answer) => fatal(&format!(
                                "a lone number, and the case above ends at {answer}, not {}: {remedy}",
                                tokens::show(number)
                            )),
                            None => fatal(&format!("a lone number: {remedy}")),
                        };
                    }
                }
                other => {
                    return fatal(&format!(
                        "a case begins with n alone on its line, not with {other}"
                    ));
                }
            }
        }
    }

    /// Whether the lines to come are those that follow a case's `n`.
    fn begins_case(&mut self, input: &mut Input<impl Read>) -> Result<bool, ReadError> {
        Ok(match self.lines.peek(input, 0)?.kind {
            Kind::Number(0) => true,
            Kind::Number(_) => !matches!(
                self.lines.peek(input, 1)?.kind,
                Kind::Number(_) | Kind::Numbers(_) | Kind::Note(_) | Kind::End
            ),
            _ => false,
        })
    }

    /// Whether the file's first number, which begins no case, is the count of its cases.
    fn is_count(&mut self, input: &mut Input<impl Read>) -> Result<bool, ReadError> {
        Ok(match self.lines.peek(input, 0)?.kind {
            Kind::Note(_) | Kind::Numbers(_) => true,
            Kind::Number(_) => matches!(self.lines.peek(input, 1)?.kind, Kind::Number(_)),
            _ => false,
        })
    }

    fn read_case(
        &mut self,
        input: &mut Input<impl Read>,
        first: &Line,
        rows: &mut Rows,
    ) -> Result<bool, ReadError> {
        if let Some((count, line)) = self.count.filter(|&(count, _)| count <= self.cases_read) {
            let why =
                format!("more cases than the count of {} on line {line}", tokens::show(count));
            return Err(ReadError::fatal(first.number, why));
        }
        self.cases_read += 1;
        let mut case = self.assembly.read(first, &mut self.lines, input);
        if let Err(ReadError::Invalid { error, .. }) = &mut case
            && error.reach() != Reach::OneCase
            && let (Some((_, line)), 1) = (self.count, self.cases_read)
        {
            let hint = format!(" (line {line} was read as the number of cases)");
            *error = error.clone().with_hint(&hint);
        }
        rows.accept(first.number, case?);
        Ok(true)
    }

    fn check_none_missing(&self) -> Result<(), ReadError> {
        if self.cases_read == 0
            && let Some(line) = self.lines.comments.first_case()
        {
            let why = format!(
                "the only case is inside comments, from line {line}: remove the # or // before each of its lines"
            );
            return Err(ReadError::at_the_end(line, why));
        }
        match self.count {
            Some((count, line)) if count != self.cases_read => {
                let (count, read) = (tokens::show(count), self.cases_read);
                Err(ReadError::at_the_end(
                    line,
                    format!("this counts {count} cases, but the file ends after {read}"),
                ))
            }
            _ => Ok(()),
        }
    }
}
