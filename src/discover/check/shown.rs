//! The options that are shown with a counterexample.

use indexmap::IndexMap;

use super::Counterexample;
use crate::base::{Integer, Nimber};
use crate::rules::{Flow, Value};

const MOST_SHOWN: usize = 12;

/// The first few, and one with the claimed value.
pub(crate) struct ShownOptions {
    listed: IndexMap<String, Option<Nimber>>,
    sought: Option<Integer>,
}

impl ShownOptions {
    /// `claimed` is a value, or whether the position is lost.
    pub fn against(claimed: &Value) -> ShownOptions {
        let sought = match claimed {
            Value::Bool(is_lost) => is_lost.then_some(Integer::ZERO),
            _ => claimed.integer().ok().filter(|value| !value.is_negative()).cloned(),
        };
        ShownOptions { listed: IndexMap::new(), sought }
    }

    /// Returns whether more are wanted.
    pub fn offer(&mut self, text: impl FnOnce() -> String, value: Option<Integer>) -> Flow {
        let is_sought = self.sought.take_if(|sought| value.as_ref() == Some(sought)).is_some();
        if is_sought || self.listed.len() < MOST_SHOWN {
            self.listed.insert(text(), value.map(Nimber));
        }
        if self.sought.is_none() && self.listed.len() >= MOST_SHOWN { Flow::Stop } else { Flow::Next }
    }

    /// `are_all` says that every option was offered.
    pub fn add_to(self, failure: &mut Counterexample, are_all: bool) {
        let are_all_known = are_all && self.listed.values().all(Option::is_some);
        failure.unshown = self.sought.filter(|_| !are_all_known);
        failure.options = self.listed.into_iter().collect();
    }
}
