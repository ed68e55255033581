//! Threads, and pools of them that survive a fork.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, mpsc};
use std::thread;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::base::message::{EngineText, Message};
use crate::base::{Cause, Error, Result};

/// A thread of [`stream`] answers whole questions, so it gets more than the main thread usually has.
const STREAM_STACK_BYTES: usize = 16 << 20;

/// Threads that are started on first use, and again in a forked child: it inherits the pool but none of its threads,
/// so work given to that pool would wait for ever.
#[derive(Default)]
pub(crate) struct Pool {
    started: Option<Arc<ThreadPool>>,
    /// The process that the threads run in.
    process: u32,
}

impl Pool {
    /// Runs `work` in the pool; or on this thread, if one is enough or the system will start no more.
    pub fn run<T: Send>(&mut self, threads: usize, work: impl FnOnce() -> T + Send) -> T {
        if threads > 1
            && let Some(pool) = self.started(threads)
        {
            pool.install(work)
        } else {
            work()
        }
    }

    fn started(&mut self, threads: usize) -> Option<Arc<ThreadPool>> {
        self.abandon_if_inherited();
        if self.started.is_none() {
            self.started = ThreadPoolBuilder::new().num_threads(threads).build().ok().map(Arc::new);
            self.process = std::process::id();
        }
        self.started.clone()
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

pub(super) fn cores() -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

pub(super) fn is_in_pool() -> bool {
    rayon::current_thread_index().is_some()
}

pub(super) fn side_by_side<A: Send, B: Send>(a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
    match shared_pair() {
        Some(pool) => pool.join(a, b),
        None => (a(), b()),
    }
}

/// It never waits for the lock, which stays locked in a child that was forked while another thread held it.
fn shared_pair() -> Option<Arc<ThreadPool>> {
    static PAIR: Mutex<Pool> = Mutex::new(Pool { started: None, process: 0 });
    PAIR.try_lock().ok()?.started(2)
}

/// Runs two pieces of work in the caller's pool.
#[inline]
pub(crate) fn join<A: Send, B: Send>(a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
    rayon::join(a, b)
}

/// Visits each item with its index, in the caller's pool.
#[inline]
pub(crate) fn for_each<T: Send>(items: &mut [T], visit: impl Fn((usize, &mut T)) + Send + Sync) {
    items.par_iter_mut().enumerate().for_each(visit);
}

/// Visits each run of `size` items with its index, in the caller's pool.
#[inline]
pub(crate) fn for_each_chunk<T: Send>(items: &mut [T], size: usize, visit: impl Fn((usize, &mut [T])) + Send + Sync) {
    items.par_chunks_mut(size).enumerate().for_each(visit);
}

/// The results of `work` in order, computed in the caller's pool.
#[inline]
pub(crate) fn map_range<T: Send>(range: Range<usize>, work: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
    range.into_par_iter().map(work).collect()
}

/// Runs `work` on this thread, and at the same time on others, up to `threads` in all. Any one of the runs must be able
/// to do the whole job.
pub(crate) fn together(threads: usize, work: impl Fn() -> Result<()> + Sync) -> Result<()> {
    thread::scope(|scope| {
        let others: Vec<_> =
            (1..threads).filter_map(|_| thread::Builder::new().spawn_scoped(scope, &work).ok()).collect();
        let own = work();
        others
            .into_iter()
            .try_for_each(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .and(own)
    })
}

/// Lets the other threads of [`together`] run while this one waits for them.
#[inline]
pub(crate) fn give_way() {
    thread::yield_now();
}

/// Works through `items` on other threads, and hands each result to `visit` on this one, as it is ready.
pub(crate) fn stream<T: Sync, R: Send, E: From<Error>>(
    threads: usize,
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    visit: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let (next, work) = (&AtomicUsize::new(0), &work);
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(threads);
        for sender in vec![sender; threads] {
            let take_items = move || {
                let mut untaken = std::iter::from_fn(|| items.get(next.fetch_add(1, Relaxed)));
                untaken.try_for_each(|item| sender.send(work(item)))
            };
            let spawned = thread::Builder::new().stack_size(STREAM_STACK_BYTES).spawn_scoped(scope, take_items);
            spawned
                .map_err(|cause| Error::new(Cause::Memory, EngineText::NoThread { cause: Message::from(&cause) }))?;
        }
        results.into_iter().try_for_each(visit)
    })
}
