//! Telling whether Arrow's pairs and letters lie end to end, as a flat array would have them.

use std::num::Wrapping;
use std::ops::{BitOr, BitXor, Sub};

use multiversion::multiversion;

/// Whether each of Arrow's lists or strings with these offsets has `step` items.
#[multiversion(targets("x86_64+avx2"))]
pub fn evenly_spaced<T>(offsets: &[T], step: T) -> bool
where
    T: Copy + Default + PartialEq + BitOr<Output = T> + BitXor<Output = T>,
    Wrapping<T>: Sub<Output = Wrapping<T>>,
{
    let pairs = offsets.iter().zip(offsets.get(1..).unwrap_or_default());
    let strays = pairs.map(|(&start, &end)| (Wrapping(end) - Wrapping(start)).0 ^ step);
    strays.fold(T::default(), T::bitor) == T::default()
}
