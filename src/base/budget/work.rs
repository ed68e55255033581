//! Sharing out a question's work among its methods. Every choice depends on these counts alone.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::{Allowance, Budget};
use crate::base::message::LimitText;
use crate::base::{Cause, Error, Message, Result, Setting};

/// What a second of a timeout buys. It is less than a usual machine does, so that the steps run out before the clock.
const STEPS_PER_SECOND: f64 = 5e7;
/// More steps than any machine takes in a second.
const MOST_STEPS_PER_SECOND: f64 = 1e9;
/// What a search that may never end gets, unless a timeout was chosen: a few seconds' worth.
const PATIENCE: u64 = 400_000_000;
/// Reading the size of the process is a system call.
const POLLS_PER_MEMORY_READING: u64 = 256;
/// What the program itself and its stacks hold, beside the memory that the limit is about.
const PROCESS_OVERHEAD: usize = 32 << 20;

impl Budget {
    /// A budget that also runs out after some steps, for a method that is only worth so much.
    pub(crate) fn trial(&self, steps: u64) -> Budget {
        Budget { allowance: Some(Allowance::new(steps, self.allowance.clone())), ..self.clone() }
    }

    /// A trial with a part of the steps that are left, or that the timeout still buys.
    pub(crate) fn share(&self, percent: u64) -> Budget {
        self.trial(self.steps_left().min(self.steps_bought()) / 100 * percent)
    }

    /// The budget of a search that may never end.
    pub(crate) fn patient(&self) -> Budget {
        if self.is_timeout_chosen { self.share(100) } else { self.share(100).trial(PATIENCE) }
    }

    /// A shorter time limit, unless one was chosen. A search that may never end gets no more work from it.
    pub(crate) fn by_default_within(self, time: Duration) -> Budget {
        if self.is_timeout_chosen { self } else { Budget { timeout: Some(time), ..self } }
    }

    /// Some steps for putting together what was found, even if the work or the time has run out.
    pub(crate) fn to_finish(&self, steps: u64) -> Budget {
        Budget { allowance: Some(Allowance::new(steps, None)), deadline: None, ..self.clone() }
    }

    /// Whether searches that may never end are to use all the steps that the timeout buys.
    pub(crate) fn is_open_ended(&self) -> bool {
        self.is_timeout_chosen
    }

    /// Whether steps can end the work, and not the clock alone.
    pub(crate) fn is_counted(&self) -> bool {
        self.steps_left() < u64::MAX / 2
    }

    /// For work whose steps vary with the threads, so that no later choice depends on them.
    pub(crate) fn uncounted(&self) -> Budget {
        Budget { allowance: None, ..self.clone() }
    }

    pub(crate) fn steps_left(&self) -> u64 {
        self.allowance.as_ref().map_or(u64::MAX, |allowance| allowance.left())
    }

    /// Since the question or the trial began.
    pub(crate) fn steps_spent(&self) -> u64 {
        self.allowance.as_ref().map_or(0, |allowance| allowance.spent())
    }

    /// The steps that the timeout stands for, less those that the question has spent. Only the clock enforces it.
    fn steps_bought(&self) -> u64 {
        let bought = self.timeout.map_or(u64::MAX, |time| (time.as_secs_f64() * STEPS_PER_SECOND) as u64);
        bought.saturating_sub(self.allowance.as_ref().map_or(0, |allowance| allowance.spent_in_all()))
    }

    /// Counts steps, and returns whether they were allowed.
    pub(super) fn charge(&self, steps: u64) -> bool {
        self.allowance.as_ref().is_none_or(|allowance| allowance.charge(steps))
    }

    /// Counts steps, and fails if the work must stop.
    pub(crate) fn spend(&self, steps: u64) -> Result<()> {
        if !self.charge(steps) {
            return Err(out_of_work(LimitText::OutOfWork));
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

    /// Refuses at once a loop that no machine could end within the limits.
    pub(crate) fn afford(&self, steps: f64) -> Result<()> {
        let written = || format!("{steps:.1e}");
        if let Some(deadline) = &self.deadline
            && steps / MOST_STEPS_PER_SECOND > deadline.time.as_secs_f64()
        {
            let refusal = LimitText::TooManySteps { steps: written(), seconds: deadline.time.as_secs_f64() };
            return Err(Error::new(Cause::Work, refusal).hint(LimitText::Raises { setting: Setting::Timeout }));
        }
        if steps > self.steps_left() as f64 {
            return Err(out_of_work(LimitText::TooMuchWork { steps: written() }));
        }
        Ok(())
    }

    /// Fails if the work is cancelled or out of time.
    pub(crate) fn check(&self) -> Result<()> {
        self.check_cancelled()?;
        match &self.deadline {
            Some(deadline) if deadline.stops_work() => {
                let error = Error::new(Cause::Time, LimitText::OutOfTime { seconds: deadline.time.as_secs_f64() });
                Err(error.hint(LimitText::Raises { setting: Setting::Timeout }))
            }
            _ => Ok(()),
        }
    }

    /// What an answer must add if the clock stopped some of the work on it, since a faster machine may say more.
    pub(crate) fn cut_short(&self) -> Option<Message> {
        let deadline = self.deadline.as_ref().filter(|deadline| deadline.has_stopped_work())?;
        Some(LimitText::CutShort { seconds: deadline.time.as_secs_f64() }.into())
    }
}

fn out_of_work(message: LimitText) -> Error {
    Error::new(Cause::Work, message).hint(LimitText::GivesMore { setting: Setting::Timeout })
}
