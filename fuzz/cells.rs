#![no_main]

#[allow(dead_code)]
#[path = "../tests/rust/trickle.rs"]
mod trickle;

libfuzzer_sys::fuzz_target!(|text: &str| {
    trickle::check_any_cell(text);
    if let Some((first, second)) = text.split_once('#') {
        trickle::check_any_two_cells(first, second);
    }
});
