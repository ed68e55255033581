//! How many threads a question may use, and pools of them that survive a fork.

use std::sync::{Arc, LazyLock, Mutex};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Budget;

/// Threads that are started on first use, and again in a forked child: it inherits the pool but none of its threads,
/// so work given to that pool would wait for ever.
#[derive(Default)]
pub(crate) struct Pool {
    started: Option<Arc<ThreadPool>>,
    /// The process that the threads run in.
    process: u32,
}

impl Pool {
    /// The threads of this process. `None` if the system will start none.
    pub fn started(&mut self, threads: usize) -> Option<Arc<ThreadPool>> {
        self.abandon_if_inherited();
        if self.started.is_none() {
            self.started = ThreadPoolBuilder::new().num_threads(threads).build().ok().map(Arc::new);
            self.process = std::process::id();
        }
        self.started.clone()
    }

    /// How many threads the work had.
    pub fn threads(&self) -> usize {
        self.started.as_ref().map_or(1, |pool| pool.current_num_threads())
    }

    /// Shutting an inherited pool down takes locks that its lost threads may have held.
    fn abandon_if_inherited(&mut self) {
        if self.process != std::process::id() {
            std::mem::forget(self.started.take());
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.abandon_if_inherited();
    }
}

impl Budget {
    pub(crate) fn threads(&self) -> usize {
        static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        if self.threads == 0 { *CORES } else { self.threads.min(*CORES) }
    }

    /// Runs two pieces of work, side by side if there may be two threads.
    pub(crate) fn both<A: Send, B: Send>(&self, a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
        if self.threads() > 1
            && let Some(pool) = shared_pair()
        {
            pool.join(a, b)
        } else {
            (a(), b())
        }
    }
}

/// It never waits for the lock, which stays locked in a child that was forked while another thread held it.
fn shared_pair() -> Option<Arc<ThreadPool>> {
    static PAIR: Mutex<Pool> = Mutex::new(Pool { started: None, process: 0 });
    PAIR.try_lock().ok()?.started(2)
}
