//! The limits that one question runs under, its cancellation and its progress.

mod allowance;
mod clock;
mod lease;
mod meter;
pub(crate) mod threads;
pub(crate) mod unit;
mod work;

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use allowance::Allowance;
use clock::Deadline;
pub(crate) use clock::Stopwatch;
pub(crate) use lease::Lease;
pub(crate) use meter::Meter;

use super::message::LimitText;
use super::{Cause, Error, Face, Instructions, Phrase, Result, Setting, Tongue, Voice};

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
    voice: Voice,
    deadline: Option<Arc<Deadline>>,
    /// The steps of the present question, or of a trial within it.
    allowance: Option<Arc<Allowance>>,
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
    phrase: Phrase,
}

impl Progress {
    /// The unit in a language, as it follows a number.
    pub fn unit_in(&self, tongue: Tongue) -> &'static str {
        self.phrase.said(tongue)
    }
}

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
            voice: Voice::default(),
            deadline: None,
            allowance: None,
            shared: Arc::default(),
        }
    }
}

impl Budget {
    /// The time that each question may take; `None` for no limit. A search for a law, which otherwise
    /// stops after a few seconds' worth of work, then gets as much as that time stands for.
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

    /// The language of the words in answers: laws, reasons and warnings. An error is put in one by [`Error::in_tongue`].
    pub fn with_tongue(self, tongue: Tongue) -> Self {
        Budget { voice: Voice { tongue, ..self.voice }, ..self }
    }

    pub(crate) fn with_face(self, face: Face) -> Self {
        Budget { voice: Voice { face, ..self.voice }, ..self }
    }

    pub(crate) fn voice(&self) -> Voice {
        self.voice
    }

    /// Makes the present question, and every later one, end with [`ErrorKind::Cancelled`](crate::ErrorKind).
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// How far the work has come.
    pub fn progress(&self) -> Progress {
        self.shared.progress.lock().map(|progress| *progress).unwrap_or_default()
    }

    /// Runs one question: the clock and the count of steps start, and the stack has room for the deepest expression.
    pub(crate) fn run<T>(&self, question: impl FnOnce(&Budget) -> T) -> T {
        let deadline = self.timeout.map(|time| Arc::new(Deadline::after(time)));
        self.with_stack(|| question(&Budget { deadline, ..self.trial(u64::MAX) }))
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

    pub(crate) fn instructions(&self) -> Instructions {
        self.instructions
    }

    pub(crate) fn report(&self, unit: Phrase, done: u64, total: Option<u64>) {
        if let Ok(mut progress) = self.shared.progress.lock() {
            *progress = Progress { unit: unit.said(Tongue::English), done, total, phrase: unit };
        }
    }

    /// Fails if [`Budget::cancel`] was called.
    pub fn check_cancelled(&self) -> Result<()> {
        if self.shared.cancelled.load(Relaxed) {
            Err(Error::new(Cause::Cancelled, LimitText::Interrupted))
        } else {
            Ok(())
        }
    }

    pub(crate) fn out_of_memory(&self) -> Error {
        let limit = match self.memory {
            count @ ..0x10_0000 => LimitText::Bytes { count },
            bytes => LimitText::Mebibytes { count: bytes >> 20 },
        };
        Error::new(Cause::Memory, LimitText::OutOfMemory { limit: limit.into() })
            .hint(LimitText::Raises { setting: Setting::Memory })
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
        let error = Error::new(Cause::Size, LimitText::TooManyBits { bits: self.max_bits });
        Err(error.hint(LimitText::Raises { setting: Setting::MaxBits }))
    }

    #[inline]
    pub(crate) fn check_nesting(&self, levels: usize) -> Result<()> {
        if levels <= self.max_nesting {
            return Ok(());
        }
        let error = Error::new(Cause::Size, LimitText::TooDeep { levels: self.max_nesting });
        Err(error.hint(LimitText::Raises { setting: Setting::MaxNesting }))
    }

    #[inline]
    pub(crate) fn check_recursion(&self, levels: usize) -> Result<()> {
        if levels <= self.max_recursion {
            return Ok(());
        }
        let error = Error::new(Cause::Size, LimitText::TooRecursive { levels: self.max_recursion });
        Err(error.hint(LimitText::RaisesIfEnding { setting: Setting::MaxRecursion }))
    }
}
