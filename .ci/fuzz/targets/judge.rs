//! The first byte chooses a judge's format, and the rest is its input.
#![no_main]

use sprague::Judge;
use sprague_fuzz::{budget, shown, source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, text)) = bytes.split_first() else { return };
    let judges: Vec<&Judge> = Judge::all().collect();
    shown(judges[usize::from(choice) % judges.len()].answer(&source(text), &mut String::new(), &budget()));
});
