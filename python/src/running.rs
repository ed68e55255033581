//! Running work without the GIL, so that Ctrl-C stops it; and errors as exceptions.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::prelude::*;
use sprague::{Budget, Error, ErrorKind, Face, Rules, Source};

pyo3::import_exception!(sprague._errors, InputError);
pyo3::import_exception!(sprague._errors, LimitError);

/// How often Ctrl-C is looked for: too soon for a person to notice the wait.
const TICK: Duration = Duration::from_millis(30);
const STACK: usize = 16 << 20;

#[derive(Clone, FromPyObject)]
pub struct Limits {
    timeout: Option<f64>,
    memory: Option<usize>,
    threads: Option<usize>,
}

impl Limits {
    pub fn budget(&self) -> Budget {
        let mut budget = Budget::default();
        if let Some(bytes) = self.memory {
            budget = budget.with_memory(bytes);
        }
        if let Some(threads) = self.threads {
            budget = budget.with_threads(threads);
        }
        if let Some(seconds) = self.timeout {
            // Zero and infinity both mean no limit.
            budget = budget.with_timeout(Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero()));
        }
        budget
    }
}

/// A text with its name, or a file.
#[derive(FromPyObject)]
pub enum Input {
    Text((String, String)),
    File(PathBuf),
}

impl Input {
    pub fn read(&self, budget: &Budget) -> sprague::Result<Source> {
        match self {
            Input::Text((name, text)) => Ok(Source::new(name, text)),
            Input::File(path) => Source::read(path, budget),
        }
    }
}

pub fn load(inputs: &[Input], budget: &Budget) -> sprague::Result<Rules> {
    let sources: Vec<Source> = inputs.iter().map(|input| input.read(budget)).collect::<Result<_, _>>()?;
    if sources.is_empty() { Ok(Rules::default()) } else { Rules::load(&sources, budget) }
}

pub fn raised(error: Error) -> PyErr {
    let error = error.worded_for(Face::Python);
    let report = format!("{error:#}");
    if error.kind() == ErrorKind::Input { InputError::new_err(report) } else { LimitError::new_err(report) }
}

pub fn as_json(value: &impl serde::Serialize) -> String {
    serde_json::json!(value).to_string()
}

/// Python handles signals only on its own thread, so the work has another, and this one keeps looking.
pub fn run<T: Send>(py: Python, budget: &Budget, work: impl FnOnce() -> sprague::Result<T> + Send) -> PyResult<T> {
    py.detach(|| {
        std::thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let worker = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
                let _running = running;
                work()
            })?;
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| budget.cancel())?;
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(raised)
        })
    })
}

#[pyfunction]
pub fn read(input: Input) -> PyResult<(String, String)> {
    let source = input.read(&Budget::default()).map_err(raised)?;
    Ok((source.name().to_owned(), source.text().to_owned()))
}
