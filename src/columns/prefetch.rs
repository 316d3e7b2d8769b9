//! Having numbers fetched from memory while earlier games are played.
//!
//! A batch is larger than the caches and is read once. The processor reads ahead by itself, but
//! only within a page, and it falls behind when games interrupt the reading.

/// About a row of the contest's size. Twice as far was no better.
const BYTES_AHEAD: usize = 2048;

/// Fetches what lies some way after `item`. On Arrow's lists this saves up to a tenth of the time.
#[inline(always)]
pub fn read_ahead<T>(item: &T) {
    prefetch(std::ptr::from_ref(item).wrapping_byte_add(BYTES_AHEAD));
}

/// Fetches the cache line. For the next of contest-sized padded rows, this saves up to a third.
#[inline(always)]
pub fn prefetch<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads and writes nothing, so any address will do, and every x86-64
    // processor has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}
