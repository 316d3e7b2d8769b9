#![no_main]

#[allow(dead_code)]
#[path = "../tests/rust/trickle.rs"]
mod trickle;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| trickle::check_any_bytes(bytes));
