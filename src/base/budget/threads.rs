//! All that the library does with threads. Without the feature `threads` the same calls run on the calling thread.

#[cfg(feature = "threads")]
mod parallel;
#[cfg(not(feature = "threads"))]
mod serial;

#[cfg(feature = "threads")]
use self::parallel as chosen;
#[cfg(not(feature = "threads"))]
use self::serial as chosen;
use super::Budget;

pub(crate) use self::chosen::{Pool, for_each, for_each_chunk, give_way, join, map_range, stream, together};

impl Budget {
    /// How many threads a question may use.
    pub(crate) fn threads(&self) -> usize {
        let cores = chosen::cores();
        if self.threads == 0 { cores } else { self.threads.min(cores) }
    }

    /// Whether the caller runs in a [`Pool`] and may use it. Only then may it call [`join`], [`for_each`],
    /// [`for_each_chunk`] or [`map_range`]: elsewhere they would start threads that no budget limits.
    pub(crate) fn may_share_work(&self) -> bool {
        chosen::is_in_pool() && self.threads() > 1
    }

    /// Runs two pieces of work, side by side if there may be two threads.
    pub(crate) fn both<A: Send, B: Send>(&self, a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
        if self.threads() > 1 { chosen::side_by_side(a, b) } else { (a(), b()) }
    }
}
