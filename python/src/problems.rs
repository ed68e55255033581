//! A contest problem as Python gives it, and a program under test that is a Python function.

use std::time::Duration;

use pyo3::prelude::*;
use sprague::{Domain, Ending, Error, Language, Problem, Reply};

/// The layout of the input, and the words for the first player, the second and a draw.
#[derive(FromPyObject)]
pub struct Format(String, String, String, String);

impl Format {
    pub fn problem(&self, domain: Domain) -> Problem {
        let Format(layout, first, second, draw) = self;
        Problem::new(domain, layout).with_words(first, second).with_word_for_draws(draw)
    }
}

pub fn language(name: &str) -> Option<Language> {
    match name {
        "cpp" | "c++" => Some(Language::Cpp),
        "python" => Some(Language::Python),
        "rust" => Some(Language::Rust),
        _ => None,
    }
}

#[derive(FromPyObject)]
struct Ran {
    output: String,
    errors: String,
    failure: Option<String>,
    /// In seconds, if it was stopped there.
    time_limit: Option<f64>,
}

/// Calls a function from an input to a `Ran`. What that raises is kept, to be raised again once the work has stopped.
pub struct Tested {
    pub function: Py<PyAny>,
    pub raised: Option<PyErr>,
}

impl Tested {
    pub fn reply(&mut self, input: &str) -> sprague::Result<Reply> {
        let ran = Python::attach(|py| self.function.call1(py, (input,))?.extract::<Ran>(py));
        let Ran { output, errors, failure, time_limit } = ran.map_err(|raised| {
            let error = Error::input(raised.to_string());
            self.raised = Some(raised);
            error
        })?;
        let ending = match (time_limit, failure) {
            (Some(seconds), _) => Ending::TooSlow(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
            (_, Some(failure)) => Ending::Failed(failure),
            _ => Ending::Answered,
        };
        Ok(Reply { ending, output, errors })
    }
}
