//! A number for each cell, on the board or off it. Most are 0.

use foldhash::HashMap;

/// A row and a column. A wrong game may leave the board on any side.
pub type Spot = (i32, i32);

/// The cells of a contest's board and its walls lie in an array. Others are hashed.
const NEAR: usize = 128;

pub struct CellMap {
    /// Each value with the `generation` in which it was set, so that clearing touches none.
    near: Box<[(u32, i32); NEAR * NEAR]>,
    generation: u32,
    far: HashMap<Spot, i32>,
}

impl Default for CellMap {
    fn default() -> CellMap {
        let near = vec![(0, 0); NEAR * NEAR].try_into().expect("it has that length");
        CellMap { near, generation: 1, far: HashMap::default() }
    }
}

#[inline(always)]
fn near_index((row, col): Spot) -> Option<usize> {
    (((row | col) as usize) < NEAR).then(|| row as usize * NEAR + col as usize)
}

impl CellMap {
    #[inline]
    pub fn clear(&mut self) {
        match self.generation.checked_add(1) {
            Some(next) => self.generation = next,
            None => *self = CellMap::default(),
        }
        if !self.far.is_empty() {
            self.far = HashMap::default();
        }
    }

    #[inline(always)]
    pub fn get(&self, spot: Spot) -> i32 {
        match near_index(spot).map(|index| self.near[index]) {
            Some((generation, value)) => value * i32::from(generation == self.generation),
            None => self.get_far(spot),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, spot: Spot, value: i32) {
        match near_index(spot) {
            Some(index) => self.near[index] = (self.generation, value),
            None => self.set_far(spot, value),
        }
    }

    #[cold]
    fn get_far(&self, spot: Spot) -> i32 {
        self.far.get(&spot).copied().unwrap_or(0)
    }

    #[cold]
    fn set_far(&mut self, spot: Spot, value: i32) {
        if value == 0 {
            self.far.remove(&spot);
        } else {
            self.far.insert(spot, value);
        }
    }
}
