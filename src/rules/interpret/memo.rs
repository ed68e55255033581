//! The results of calls, so that a recursion such as `fib(n - 1) + fib(n - 2)` takes polynomial time.
//!
//! They are forgotten when the outermost call ends. So what a call costs never depends on what came before it, which
//! might differ with the threads.

use foldhash::HashMap;

use super::Interpreter;
use crate::base::{Lease, Result};
use crate::rules::program::Definition;
use crate::rules::value::Value;

/// A call that leads to fewer calls is about as quick to repeat as to store.
const LEAST_CALLS: u64 = 16;
/// Heavier arguments, such as a whole tree, take as long to hash as to walk.
const MOST_ARGUMENT_BYTES: usize = 2 << 10;
/// About a million results. Past that, no more are kept.
const MOST_BYTES: usize = 128 << 20;
/// A key's allocation, and its place in a hash table that may be half empty.
const BYTES_PER_ENTRY: usize = 96;

#[derive(Default)]
pub(super) struct Memo {
    /// For each function, by its arguments.
    results: HashMap<usize, HashMap<Box<[Value]>, Value>>,
    lease: Option<Lease>,
    bytes: usize,
    /// How many calls are under way.
    depth: usize,
    calls: u64,
    /// The calls that the innermost one has made itself.
    branches: usize,
}

impl Interpreter<'_> {
    /// The result of the function whose frame has just begun.
    pub(super) fn result_of(&mut self, function: usize, definition: &Definition) -> Result<Value> {
        self.memo.calls += 1;
        self.memo.branches += 1;
        if !self.memo.results.is_empty()
            && let Some(known) = self.remembered(function, definition)?
        {
            return Ok(known);
        }
        let (calls_before, siblings) = (self.memo.calls, std::mem::take(&mut self.memo.branches));
        self.memo.depth += 1;
        let result = self.value(&definition.body);
        self.memo.depth -= 1;
        // Only a recursion that branches can come to the same call twice.
        let has_branched = std::mem::replace(&mut self.memo.branches, siblings) > 1;
        if self.memo.depth == 0 {
            if self.memo.lease.is_some() {
                self.memo = Memo::default();
            }
        } else if has_branched && self.memo.calls - calls_before >= LEAST_CALLS {
            return result.and_then(|result| self.remember(function, definition, result));
        }
        result
    }

    #[inline(never)]
    fn remembered(&mut self, function: usize, definition: &Definition) -> Result<Option<Value>> {
        let arguments = &self.variables[self.frame..][..definition.parameters.len()];
        let (Some(results), Some(bytes)) = (self.memo.results.get(&function), weight_of(arguments)) else {
            return Ok(None);
        };
        self.meter.tick(bytes / size_of::<Value>())?;
        Ok(results.get(arguments).cloned())
    }

    #[inline(never)]
    fn remember(&mut self, function: usize, definition: &Definition, result: Value) -> Result<Value> {
        let arguments = &self.variables[self.frame..][..definition.parameters.len()];
        let Some(key_bytes) = weight_of(arguments) else { return Ok(result) };
        let bytes = result.weight().saturating_add(key_bytes + BYTES_PER_ENTRY);
        if bytes <= MOST_BYTES - self.memo.bytes {
            self.meter.tick((key_bytes + BYTES_PER_ENTRY) / size_of::<Value>())?;
            self.memo.lease.get_or_insert_with(|| self.meter.budget.lease()).grow(bytes)?;
            self.memo.bytes += bytes;
            self.memo.results.entry(function).or_default().insert(arguments.into(), result.clone());
        }
        Ok(result)
    }
}

/// `None` if they are too heavy to be a key.
fn weight_of(arguments: &[Value]) -> Option<usize> {
    Some(arguments.iter().map(Value::weight).fold(0, usize::saturating_add)).filter(|&all| all <= MOST_ARGUMENT_BYTES)
}
