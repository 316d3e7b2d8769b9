//! How long work is done: polled, shared among threads, and kind to the processor.

pub mod groups;
pub mod poll;
pub mod prefetch;
pub mod threads;
