#![no_main]

#[allow(dead_code)]
#[path = "../tests/rust/trickle.rs"]
mod trickle;

libfuzzer_sys::fuzz_target!(|text: &str| trickle::check_any_cell(text));
