//! The limits that one question runs under, its cancellation and its progress.

mod lease;
mod meter;
mod threads;

use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub(crate) use lease::Lease;
pub(crate) use meter::Meter;
pub(crate) use threads::Pool;

use super::{Cause, Error, Instructions, Result};

/// Limits of time, memory and size, with a switch to cancel and a gauge of progress.
///
/// Clones share the switch, the gauge and the memory in use, so another thread can watch or stop
/// the work. The time limit starts anew with each question.
///
/// ```
/// use std::time::Duration;
/// use sprague::{Budget, ErrorKind, Rules, Solver};
///
/// let endless = Rules::parse("game up(n):\n    up(n + 1)")?;
/// let budget = Budget::default().with_timeout(Some(Duration::from_millis(20)));
/// let failure = Solver::new(endless).with_budget(budget).solve("up(0)").unwrap_err();
/// assert_eq!(failure.kind(), ErrorKind::Limit);
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    timeout: Option<Duration>,
    /// Whether the user chose the timeout, and so wants open-ended searches to use it up.
    is_timeout_chosen: bool,
    memory: usize,
    instructions: Instructions,
    /// How many budgets like this one share the process, if that is watched.
    sharers: Option<usize>,
    threads: usize,
    max_bits: usize,
    max_nesting: usize,
    max_recursion: usize,
    deadline: Option<Instant>,
    /// Whether the deadline is that of one method, and comes before the question's own.
    is_narrowed: bool,
    /// The steps left to a trial.
    allowance: Option<Arc<AtomicI64>>,
    shared: Arc<Shared>,
}

#[derive(Debug, Default)]
struct Shared {
    cancelled: Arc<AtomicBool>,
    leased: AtomicUsize,
    polls: AtomicU64,
    progress: Mutex<Progress>,
}

/// How far the present stage of the work has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being counted, such as `cells`. Empty before any work.
    pub unit: &'static str,
    /// How many are done.
    pub done: u64,
    /// How many there are, if that is known.
    pub total: Option<u64>,
}

/// More steps than any machine interprets in a second.
const STEPS_PER_SECOND: f64 = 1e9;
const POLLS_PER_MEMORY_READING: u64 = 256;
/// What the program itself and its stacks hold, beside the memory that the limit is about.
const PROCESS_OVERHEAD: usize = 32 << 20;
const PATIENCE: Duration = Duration::from_secs(5);
const STACK_PER_LEVEL: usize = 4 << 10;

impl Default for Budget {
    /// One hour, 4 GiB, all cores, integers of 2^22 bits, 1,000 levels of nesting and 100,000 of recursion.
    fn default() -> Self {
        Budget {
            timeout: Some(Duration::from_secs(3600)),
            memory: usize::try_from(4u64 << 30).unwrap_or(1 << 30),
            is_timeout_chosen: false,
            instructions: Instructions::Best,
            sharers: None,
            threads: 0,
            max_bits: 1 << 22,
            max_nesting: 1000,
            max_recursion: 100_000,
            deadline: None,
            is_narrowed: false,
            allowance: None,
            shared: Arc::default(),
        }
    }
}

impl Budget {
    /// The time that each question may take; `None` for no limit. A search for a law, which
    /// otherwise stops after a few seconds, then uses all of it.
    pub fn with_timeout(self, timeout: Option<Duration>) -> Self {
        Budget { timeout, is_timeout_chosen: true, ..self }
    }

    /// The bytes that tables and searches may hold.
    pub fn with_memory(self, bytes: usize) -> Self {
        Budget { memory: bytes, ..self }
    }

    /// Also holds the resident size of the whole process to the memory limit. That catches what a
    /// rule allocates in many small pieces, and suits a process that does nothing else.
    pub fn watching_process(self) -> Self {
        Budget { sharers: Some(1), ..self }
    }

    /// The most threads to use; 0 for one per core.
    pub fn with_threads(self, threads: usize) -> Self {
        Budget { threads, ..self }
    }

    /// The widest vector instructions to use.
    pub fn with_instructions(self, instructions: Instructions) -> Self {
        Budget { instructions, ..self }
    }

    /// The most binary digits of an integer.
    pub fn with_max_bits(self, max_bits: usize) -> Self {
        Budget { max_bits, ..self }
    }

    /// How deep expressions and lists may nest, at most 100,000.
    pub fn with_max_nesting(self, levels: usize) -> Self {
        Budget { max_nesting: levels.min(100_000), ..self }
    }

    /// How deep a rule's functions may call each other.
    pub fn with_max_recursion(self, max_recursion: usize) -> Self {
        Budget { max_recursion, ..self }
    }

    /// Makes the present question, and every later one, end with [`ErrorKind::Cancelled`](crate::ErrorKind).
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// How far the work has come.
    pub fn progress(&self) -> Progress {
        self.shared.progress.lock().map(|progress| *progress).unwrap_or_default()
    }

    /// Runs one question: the clock starts, and the stack has room for the deepest expression.
    pub(crate) fn run<T>(&self, question: impl FnOnce(&Budget) -> T) -> T {
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        self.with_stack(|| question(&Budget { deadline, ..self.clone() }))
    }

    pub(crate) fn with_stack<T>(&self, work: impl FnOnce() -> T) -> T {
        let room = (256 << 10) + self.max_nesting * STACK_PER_LEVEL;
        stacker::maybe_grow(room, 4 * room, work)
    }

    /// The same limits on one thread, for one of `count` questions that run side by side. Only the switch is shared.
    pub(crate) fn one_of(&self, count: usize, default_timeout: Duration) -> Budget {
        Budget {
            timeout: if self.is_timeout_chosen { self.timeout } else { Some(default_timeout) },
            threads: 1,
            sharers: self.sharers.map(|_| count),
            shared: Arc::new(Shared { cancelled: self.shared.cancelled.clone(), ..Shared::default() }),
            ..self.clone()
        }
    }

    /// A budget that also runs out after some steps, for a method that is only worth a short try.
    pub(crate) fn trial(&self, steps: u64) -> Budget {
        let steps = i64::try_from(steps.min(self.steps_left())).unwrap_or(i64::MAX);
        Budget { allowance: Some(Arc::new(AtomicI64::new(steps))), ..self.clone() }
    }

    pub(crate) fn steps_left(&self) -> u64 {
        self.allowance.as_ref().map_or(u64::MAX, |left| left.load(Relaxed).max(0) as u64)
    }

    /// A budget that also runs out after some time.
    pub(crate) fn within(&self, time: Duration) -> Budget {
        let deadline = [Instant::now().checked_add(time), self.deadline].into_iter().flatten().min();
        Budget { deadline, is_narrowed: self.is_narrowed || deadline != self.deadline, ..self.clone() }
    }

    /// A budget with a part of the time that is left.
    pub(crate) fn share(&self, part: f64) -> Budget {
        self.time_left().map_or_else(|| self.clone(), |left| self.within(left.mul_f64(part)))
    }

    /// A budget with some time from now, even if this one has run out: for putting together what was found.
    pub(crate) fn after(&self, time: Duration) -> Budget {
        Budget { deadline: Instant::now().checked_add(time), ..self.clone() }
    }

    /// Whether searches that may never end are to use up the timeout.
    pub(crate) fn is_open_ended(&self) -> bool {
        self.is_timeout_chosen
    }

    /// The budget of a search that may never end: a few seconds, or nearly all of a timeout that was chosen.
    pub(crate) fn patient(&self) -> Budget {
        match self.time_left() {
            _ if !self.is_timeout_chosen => self.within(PATIENCE),
            Some(left) => self.within(left.mul_f64(0.95)),
            None => self.clone(),
        }
    }

    pub(crate) fn instructions(&self) -> Instructions {
        self.instructions
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn report(&self, unit: &'static str, done: u64, total: Option<u64>) {
        if let Ok(mut progress) = self.shared.progress.lock() {
            *progress = Progress { unit, done, total };
        }
    }

    /// Fails if [`Budget::cancel`] was called.
    pub fn check_cancelled(&self) -> Result<()> {
        if self.shared.cancelled.load(Relaxed) { Err(Error::new(Cause::Cancelled, "interrupted")) } else { Ok(()) }
    }

    /// Fails if the work is cancelled or out of time.
    pub(crate) fn check(&self) -> Result<()> {
        self.check_cancelled()?;
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(self.out_of_time("no answer"));
        }
        Ok(())
    }

    /// Accounts for steps of work, each about one expression interpreted.
    pub(crate) fn spend(&self, steps: u64) -> Result<()> {
        let steps = i64::try_from(steps).unwrap_or(i64::MAX);
        if self.allowance.as_ref().is_some_and(|left| left.fetch_sub(steps, Relaxed) < steps) {
            return Err(self.out_of_time("no answer"));
        }
        if let Some(sharers) = self.sharers
            && (self.shared.polls.fetch_add(1, Relaxed) + 1).is_multiple_of(POLLS_PER_MEMORY_READING)
            && memory_stats::memory_stats().is_some_and(|used| {
                used.physical_mem > self.memory.saturating_add(PROCESS_OVERHEAD).saturating_mul(sharers)
            })
        {
            return Err(self.out_of_memory());
        }
        self.check()
    }

    /// Refuses at once a loop that cannot end in the time that is left.
    pub(crate) fn afford(&self, steps: f64) -> Result<()> {
        let past_trial = self.allowance.as_ref().is_some_and(|left| steps > left.load(Relaxed) as f64);
        if past_trial || self.time_left().is_some_and(|left| steps / STEPS_PER_SECOND > left.as_secs_f64()) {
            return Err(self.out_of_time(&format!("{steps:.1e} steps cannot be taken")));
        }
        Ok(())
    }

    fn out_of_time(&self, what: &str) -> Error {
        if self.is_narrowed && !self.is_timeout_chosen {
            return Error::new(Cause::Time, format!("{what} within the few seconds that this gets by default"))
                .hint("--timeout SECONDS gives it more");
        }
        let limit = self.timeout.map_or(String::new(), |time| format!(" of {} s", time.as_secs_f64()));
        Error::new(Cause::Time, format!("{what} within the time limit{limit}")).hint("--timeout SECONDS raises it")
    }

    pub(crate) fn out_of_memory(&self) -> Error {
        let limit = match self.memory {
            bytes @ ..0x10_0000 => format!("{bytes} bytes"),
            bytes => format!("{} MiB", bytes >> 20),
        };
        Error::new(Cause::Memory, format!("this needs more than the memory limit of {limit}"))
            .hint("--memory SIZE raises it")
    }

    pub(crate) fn memory_left(&self) -> usize {
        self.memory.saturating_sub(self.shared.leased.load(Relaxed))
    }

    /// Checks the room for something short-lived.
    pub(crate) fn fits(&self, bytes: usize) -> Result<()> {
        if bytes > self.memory_left() { Err(self.out_of_memory()) } else { Ok(()) }
    }

    /// An empty claim on the memory limit, for something long-lived.
    pub(crate) fn lease(&self) -> Lease {
        Lease::new(self.clone())
    }

    #[inline]
    pub(crate) fn check_bits(&self, bits: usize) -> Result<()> {
        if bits <= self.max_bits {
            return self.fits(bits / 2);
        }
        let message = format!("an integer is past the size limit of {} bits", self.max_bits);
        Err(Error::new(Cause::Size, message).hint("--max-bits N raises it"))
    }

    #[inline]
    pub(crate) fn check_nesting(&self, levels: usize) -> Result<()> {
        if levels <= self.max_nesting {
            return Ok(());
        }
        let message = format!("this is nested past the limit of {} levels", self.max_nesting);
        Err(Error::new(Cause::Size, message).hint("--max-nesting N raises it"))
    }

    #[inline]
    pub(crate) fn check_recursion(&self, levels: usize) -> Result<()> {
        if levels <= self.max_recursion {
            return Ok(());
        }
        let message = format!("calls are past the recursion limit of {} levels", self.max_recursion);
        Err(Error::new(Cause::Size, message).hint("if the recursion does end, --max-recursion N raises it"))
    }
}
