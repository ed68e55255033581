//! The facts that took long to find, in a checkpoint. What lies below them is quick to find again.

use std::sync::Mutex;

use super::facts::Facts;
use super::table::Table;
use crate::base::{Bits, Result};
use crate::engine::table::Checkpoint;

/// A few milliseconds of search, so that the file grows by some kilobytes a second.
const LEAST_EFFORT: u32 = 11;

/// Each entry is the halves of its key's words, and then its facts.
pub(super) struct Journal<'c>(Option<Mutex<Pages<'c>>>);

struct Pages<'c> {
    checkpoint: &'c mut Checkpoint,
    unsaved: Vec<u32>,
}

impl<'c> Journal<'c> {
    /// Without a checkpoint it keeps nothing.
    pub fn new(checkpoint: Option<&'c mut Checkpoint>) -> Journal<'c> {
        Journal(checkpoint.map(|checkpoint| Mutex::new(Pages { checkpoint, unsaved: Vec::new() })))
    }

    pub fn is_worth_keeping(facts: Facts) -> bool {
        facts.effort() >= LEAST_EFFORT
    }

    pub fn add<const WORDS: usize>(&self, key: Bits<WORDS>, facts: Facts) -> Result<()> {
        let Some(Ok(mut pages)) = self.0.as_ref().map(Mutex::lock) else { return Ok(()) };
        pages.unsaved.extend(key.0.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).chain([facts.0]));
        if pages.checkpoint.is_due() { pages.save() } else { Ok(()) }
    }

    pub fn save(&self) -> Result<()> {
        let Some(Ok(mut pages)) = self.0.as_ref().map(Mutex::lock) else { return Ok(()) };
        pages.save()
    }
}

impl Pages<'_> {
    fn save(&mut self) -> Result<()> {
        self.checkpoint.save_more(std::mem::take(&mut self.unsaved))
    }
}

/// About the bytes of a table that holds all the entries of a checkpoint.
pub(super) fn room_for(checkpoint: &Checkpoint) -> usize {
    16 * checkpoint.saved()
}

pub(super) fn restore<const WORDS: usize>(checkpoint: &Checkpoint, table: &Table<WORDS>) -> Result<()> {
    let mut entry = Vec::new();
    checkpoint.each_value(&mut |value| {
        if entry.len() < 2 * WORDS {
            return entry.push(u64::from(value));
        }
        table.add(Bits(std::array::from_fn(|word| entry[2 * word] | entry[2 * word + 1] << 32)), Facts(value));
        entry.clear();
    })
}
