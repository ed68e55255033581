//! The library's only reading of the time. It ends questions and paces the saving of files, and chooses nothing.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
use hosted::Instant;

/// Bare WebAssembly has no clock, so whoever runs the module lends it one.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod hosted {
    use std::time::Duration;

    #[allow(unsafe_code, reason = "an import cannot be declared without it")]
    #[link(wasm_import_module = "sprague")]
    unsafe extern "C" {
        /// Since any fixed moment, as `performance.now()` gives them.
        safe fn milliseconds() -> f64;
    }

    #[derive(Clone, Copy, Debug)]
    pub struct Instant(f64);

    impl Instant {
        pub fn now() -> Instant {
            Instant(milliseconds())
        }

        pub fn elapsed(self) -> Duration {
            Duration::from_micros(((milliseconds() - self.0) * 1000.0) as u64)
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch(Instant::now())
    }

    pub fn has_passed(self, time: Duration) -> bool {
        self.0.elapsed() >= time
    }
}

/// The end of one question's time.
#[derive(Debug)]
pub(super) struct Deadline {
    started: Stopwatch,
    pub time: Duration,
    has_stopped_work: AtomicBool,
}

impl Deadline {
    pub fn after(time: Duration) -> Deadline {
        Deadline { started: Stopwatch::start(), time, has_stopped_work: AtomicBool::new(false) }
    }

    /// Whether the work must stop now.
    pub fn stops_work(&self) -> bool {
        let is_late = self.started.has_passed(self.time);
        if is_late {
            self.has_stopped_work.store(true, Relaxed);
        }
        is_late
    }

    pub fn has_stopped_work(&self) -> bool {
        self.has_stopped_work.load(Relaxed)
    }
}
