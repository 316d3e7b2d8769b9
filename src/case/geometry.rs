//! Cells, and a head's place and heading.

/// A place on the board, counted from 1. A wall has a 0 or an `n + 1` in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: u32,
    pub col: u32,
}

impl Cell {
    pub const START: Cell = Cell { row: 1, col: 1 };

    pub fn pair(self) -> (u32, u32) {
        (self.row, self.col)
    }

    /// The cell's position among those of an `n` by `n` board, row after row.
    pub fn index(self, n: usize) -> usize {
        (self.row as usize - 1) * n + self.col as usize - 1
    }
}

/// Which way a turn goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Left,
    Right,
}

impl Way {
    #[inline]
    pub fn from_letter(letter: u8) -> Option<Way> {
        (Way::stray_bits(letter) == 0)
            .then_some(Way::of_odd_quarters(Way::quarters_of_letter(letter)))
    }

    /// The letter is known to be L or D, in either case. Their codes happen to hold the answer.
    #[inline(always)]
    pub(crate) fn quarters_of_letter(letter: u8) -> u8 {
        letter >> 2
    }

    /// 0 just for L and D in either case, which differ from each other in two bits.
    #[inline(always)]
    pub(crate) fn stray_bits(letter: u8) -> u8 {
        (letter | 0x28) ^ b'l'
    }

    /// 1 is right and -1 is left, as in arrays.
    #[inline]
    pub fn from_sign(sign: i64) -> Option<Way> {
        (Way::stray_sign_bits(sign) == 0).then_some(Way::of_odd_quarters(sign as u8))
    }

    /// 0 just for 1 and -1.
    #[inline(always)]
    pub(crate) fn stray_sign_bits(sign: i64) -> i64 {
        sign.wrapping_add(1) & !2
    }

    /// The quarter turns are known to be odd. Whole turns do not count.
    #[inline(always)]
    pub(crate) fn of_odd_quarters(quarters: u8) -> Way {
        // Not a `match`: turns are random, and a branch on which one it is would be mispredicted.
        if quarters & 2 == 0 { Way::Right } else { Way::Left }
    }

    /// Quarter turns clockwise.
    #[inline]
    pub fn quarters(self) -> u8 {
        if self == Way::Right { 1 } else { 3 }
    }

    pub fn from_quarters(quarters: u8) -> Option<Way> {
        [Way::Left, Way::Right].into_iter().find(|way| way.quarters() == quarters)
    }

    pub fn letter(self) -> &'static str {
        match self {
            Way::Left => "L",
            Way::Right => "D",
        }
    }

    pub fn opposite(self) -> Way {
        match self {
            Way::Left => Way::Right,
            Way::Right => Way::Left,
        }
    }
}

/// A place and a heading, told from the line of travel so that one formula serves all four ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    /// The row when travelling sideways, the column when travelling up or down.
    pub line: u32,
    /// The other coordinate: the one that changes.
    pub along: u32,
    pub vertical: bool,
    /// 1 going right or down, -1 going left or up.
    pub step: i32,
}

impl Pose {
    pub const START: Pose = Pose { line: 1, along: 1, vertical: false, step: 1 };

    pub fn at(Cell { row, col }: Cell, heading: u8) -> Pose {
        let vertical = heading % 2 == 1;
        let (line, along) = if vertical { (col, row) } else { (row, col) };
        Pose { line, along, vertical, step: if heading < 2 { 1 } else { -1 } }
    }

    pub fn cell(self) -> Cell {
        let (row, col) =
            if self.vertical { (self.along, self.line) } else { (self.line, self.along) };
        Cell { row, col }
    }

    /// Quarter turns clockwise from going right.
    pub fn heading(self) -> u8 {
        u8::from(self.vertical) + 2 * u8::from(self.step < 0)
    }

    pub fn direction(self) -> &'static str {
        ["right", "down", "left", "up"][usize::from(self.heading())]
    }

    pub fn moved(self, cells: u32) -> Pose {
        Pose { along: self.along.wrapping_add_signed(self.step * cells as i32), ..self }
    }

    pub fn turned(self, way: Way) -> Pose {
        let flips = (way == Way::Right) == self.vertical;
        let step = if flips { -self.step } else { self.step };
        Pose { line: self.along, along: self.line, vertical: !self.vertical, step }
    }

    pub fn reversed(self) -> Pose {
        Pose { step: -self.step, ..self }
    }

    /// How many cells lie between here and the wall ahead.
    pub fn room(self, n: u32) -> u32 {
        std::hint::select_unpredictable(self.step > 0, n - self.along, self.along - 1)
    }

    /// The lowest and highest `along` of the next `cells` cells, which is at least one.
    pub fn span(self, cells: u32) -> (u32, u32) {
        let (first, last) = (self.moved(1).along, self.moved(cells).along);
        (first.min(last), first.max(last))
    }

    /// How many cells come before the one at `along`. Huge if that one is not ahead.
    pub fn gap_to(self, along: u32) -> u32 {
        ((along as i32 - self.along as i32) * self.step - 1) as u32
    }
}
