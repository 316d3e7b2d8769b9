//! Having a batch's next rows fetched from memory while this one is played.
//!
//! A batch is larger than the caches and is read once. The processor reads ahead by itself, but
//! only within a page, and it falls behind when games interrupt the reading.

use std::ops::Range;

const CACHE_LINE: usize = 64;
/// About a row of the contest's size. Twice as far was no better.
const BYTES_AHEAD: usize = 2048;

/// Fetches what lies some way after the start of `items`.
#[inline(always)]
pub fn read_ahead<T>(items: &[T]) {
    prefetch(items.as_ptr().addr() + BYTES_AHEAD);
}

/// Fetches the first of the items.
#[cfg(feature = "python")]
#[inline(always)]
pub fn fetch_start<T>(items: &[T]) {
    prefetch(items.as_ptr().addr());
}

/// Fetches what was allocated some while after `object`, as a pool hands its memory out in order.
#[cfg(feature = "python")]
#[inline(always)]
pub fn read_ahead_of<T>(object: *const T) {
    prefetch(object.addr() + BYTES_AHEAD);
}

/// What [`read_ahead`] does not reach of the next row's list, if that is as long as this row's.
pub struct Following(Range<usize>);

impl Following {
    #[inline(always)]
    pub fn after<T>(list: &[T]) -> Following {
        let end = list.as_ptr_range().end.addr();
        Following(end + BYTES_AHEAD..end + size_of_val(list))
    }

    /// Fetches some more of it. More at once would hold the game up.
    #[inline(always)]
    pub fn fetch<const LINES: usize>(&mut self) {
        if !self.0.is_empty() {
            (0..LINES).for_each(|line| prefetch(self.0.start + line * CACHE_LINE));
            self.0.start += LINES * CACHE_LINE;
        }
    }
}

#[inline(always)]
fn prefetch(_address: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads and writes nothing, so any address will do, and every x86-64
    // processor has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(_address));
    }
}
