//! Cases on their way out to Arrow.

use crate::Case;

/// Cases laid out as Arrow's lists. The offsets count pairs.
pub struct Exported {
    pub n: Vec<i64>,
    pub apple_offsets: Vec<i32>,
    pub cells: Vec<i64>,
    pub turn_offsets: Vec<i32>,
    pub seconds: Vec<i64>,
    pub letters: Vec<u8>,
}

impl Exported {
    pub fn of(cases: &[&Case]) -> Exported {
        let offsets = |count: fn(&Case) -> usize| {
            let ends = cases.iter().scan(0, |end, case| {
                *end += count(case) as i32;
                Some(*end)
            });
            std::iter::once(0).chain(ends).collect::<Vec<_>>()
        };
        let (apple_offsets, turn_offsets) =
            (offsets(|case| case.apples.len()), offsets(|case| case.turns.len()));
        let turns = turn_offsets[cases.len()] as usize;
        let mut cells = Vec::with_capacity(apple_offsets[cases.len()] as usize);
        let (mut seconds, mut letters) = (Vec::with_capacity(turns), Vec::with_capacity(turns));
        for case in cases {
            cells.extend(case.apples.iter().map(|cell| [cell.row.into(), cell.col.into()]));
            seconds.extend(case.turns.iter().map(|turn| turn.second() as i64));
            letters.extend(case.turns.iter().map(|turn| turn.way().letter().as_bytes()[0]));
        }
        let n = cases.iter().map(|case| case.n.into()).collect();
        Exported { n, apple_offsets, cells: cells.into_flattened(), turn_offsets, seconds, letters }
    }
}
