//! Tests of the core, with no Python.

mod columns;
mod engine;
mod oracle;
mod pairs;
mod reader;
mod trickle;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3190), failure_persistence: None, ..Config::default() }
}
