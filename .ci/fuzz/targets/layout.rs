//! The first line is a layout, and the rest is an input for it.
#![no_main]

use sprague::{Problem, Solver};
use sprague_fuzz::{budget, shown, source};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((layout, input)) = text.split_once('\n') else { return };
    let problem = Problem::new("nim(h)", layout);
    shown(Solver::default().with_budget(budget()).judge(&problem, &source(input.as_bytes())));
});
