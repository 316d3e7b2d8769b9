//! A game second by second, written a straight run at a time.

use std::mem::take;

use crate::case::geometry::Pose;
use crate::{Case, Cause, Engine, Poll, Stopped, Storage, Way};

/// The rows still to be written. All the columns are of one length.
pub struct TraceRows<'a> {
    /// The case's position, the second, the row, the column and the length.
    pub numbers: [&'a mut [i64]; 5],
    /// Two bits each, from the lowest: the heading, the event and the turn.
    pub codes: &'a mut [u8],
}

const APPLE: u8 = 1 << 2;
const WALL: u8 = 2 << 2;
const BODY: u8 = 3 << 2;
const LEFT: u8 = 1 << 4;
const RIGHT: u8 = 2 << 4;

/// A longer run is written in pieces, to answer the poll between them.
const PIECE: u64 = 1 << 16;

impl TraceRows<'_> {
    /// Writes the game from second `first` on, to its crash or until there is no more room.
    pub fn write(
        &mut self,
        position: usize,
        case: &Case,
        first: u64,
        engine: &mut Engine,
        poll: Poll,
    ) -> Result<(), Stopped> {
        engine.load(case.view(), Storage::suiting(case.view()), poll)?;
        engine.advance_to(first.saturating_sub(1), case.view(), poll)?;
        let (mut done, mut polled) = (0, 0);
        if first == 0 && !self.codes.is_empty() {
            self.put(0, Pose::START, 1, 0);
            done = 1;
        }
        while done < self.codes.len() && engine.snake.crash.is_none() {
            done += self.write_run(done, case, engine, poll)?;
            if (done - polled) as u64 >= PIECE {
                poll()?;
                polled = done;
            }
        }
        let [positions, seconds, ..] = &mut self.numbers;
        positions[..done].fill(position as i64);
        seconds[..done].iter_mut().zip(first as i64..).for_each(|(to, second)| *to = second);
        for column in &mut self.numbers {
            *column = &mut take(column)[done..];
        }
        self.codes = &mut take(&mut self.codes)[done..];
        Ok(())
    }

    /// Plays one straight run, and gives the number of rows that it made.
    fn write_run(
        &mut self,
        at: usize,
        case: &Case,
        engine: &mut Engine,
        poll: Poll,
    ) -> Result<usize, Stopped> {
        let before = engine.snake;
        let turn = case.turns.get(before.turns_made);
        let reach = turn
            .map_or(PIECE, |turn| PIECE.min(turn.second() - before.time))
            .min(before.head.room(case.n).into())
            .min((self.codes.len() - at) as u64);
        // The apples are looked at before the engine eats them. TraceRows past a bite are written over.
        let mut length = before.length;
        for step in 0..reach as u32 {
            let head = before.head.moved(step + 1);
            let eats = engine.has_apple(head.cell());
            length += u32::from(eats);
            self.put(at + step as usize, head, length, APPLE * u8::from(eats));
        }
        engine.advance_to(before.time + reach.max(1), case.view(), poll)?;
        let after = engine.snake;
        let moved = (after.time - before.time) as usize;
        if let Some(cause) = after.crash {
            let event = if cause == Cause::Wall { WALL } else { BODY };
            self.put(at + moved, after.head.moved(1), after.length, event);
            return Ok(moved + 1);
        }
        if let Some(turn) = turn.filter(|_| after.turns_made > before.turns_made) {
            let code = &mut self.codes[at + moved - 1];
            let way = if turn.way() == Way::Left { LEFT } else { RIGHT };
            *code = *code & APPLE | way | after.head.heading();
        }
        Ok(moved)
    }

    #[inline(always)]
    fn put(&mut self, at: usize, head: Pose, length: u32, event: u8) {
        let [_, _, rows, cols, lengths] = &mut self.numbers;
        let cell = head.cell();
        (rows[at], cols[at], lengths[at]) = (cell.row.into(), cell.col.into(), length.into());
        self.codes[at] = event | head.heading();
    }
}
