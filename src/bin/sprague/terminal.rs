//! Progress, colour and Ctrl-C.

use std::io::{self, BufWriter, IsTerminal, StdoutLock};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anstream::AutoStream;
use anstyle::Style;
use clap::ColorChoice;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use sprague::Budget;

use crate::words::{self, GeneralText};

pub const INTERRUPTED: u8 = 130;

/// Work that ends sooner than this shows no progress.
const QUIET: Duration = Duration::from_millis(600);
const TICK: Duration = Duration::from_millis(100);

/// The work stops at its next check. If the program is waiting for input or output, it is ended anyway.
pub fn stop_on_interrupt(budget: Budget) {
    // Without a handler Ctrl-C still ends the program, only less tidily.
    let _ = ctrlc::set_handler(move || {
        budget.cancel();
        thread::sleep(Duration::from_secs(1));
        std::process::exit(INTERRUPTED.into());
    });
}

pub type Screen = BufWriter<AutoStream<StdoutLock<'static>>>;

/// Standard output. A Windows console is told to obey escape codes, and one too old for that is coloured by calls.
pub fn screen() -> Screen {
    BufWriter::with_capacity(1 << 16, AutoStream::always(io::stdout().lock()))
}

/// Colours text for standard output, or leaves it plain.
#[derive(Clone, Copy)]
pub struct Paint {
    pub is_on: bool,
}

impl Paint {
    pub fn new(choice: ColorChoice) -> Paint {
        let by_itself = || AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        Paint { is_on: choice == ColorChoice::Always || choice == ColorChoice::Auto && by_itself() }
    }

    pub fn text(self, style: Style, text: &str) -> String {
        if self.is_on { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }
}

/// When the present work began, and its bar once that is shown.
type Watched = Option<(Instant, Option<ProgressBar>)>;

pub struct Gauge(Arc<Mutex<Watched>>);

impl Gauge {
    pub fn new(budget: &Budget) -> Gauge {
        let watched = Arc::new(Mutex::new(None));
        if io::stderr().is_terminal() {
            let (watched, budget) = (watched.clone(), budget.clone());
            let _ = thread::Builder::new().spawn(move || {
                while let Ok(()) = watched.lock().map(|mut watched| redraw(&mut watched, &budget)) {
                    thread::sleep(TICK);
                }
            });
        }
        Gauge(watched)
    }

    pub fn show_during<T>(&self, work: impl FnOnce() -> T) -> T {
        self.replace(Some((Instant::now(), None)));
        let result = work();
        self.replace(None);
        result
    }

    fn replace(&self, new: Watched) {
        if let Ok(mut watched) = self.0.lock()
            && let Some((_, Some(bar))) = std::mem::replace(&mut *watched, new)
        {
            bar.finish_and_clear();
        }
    }
}

fn redraw(watched: &mut Watched, budget: &Budget) {
    let Some((start, bar)) = watched.as_mut().filter(|(start, _)| start.elapsed() > QUIET) else { return };
    let bar = bar.get_or_insert_with(|| ProgressBar::no_length().with_elapsed(start.elapsed()));
    let progress = budget.progress();
    let (done, unit) = (&HumanCount(progress.done), &progress.unit_in(words::tongue()));
    let (template, message) = match progress.total {
        Some(total) => {
            ("{elapsed} [{bar:30}] {msg}", GeneralText::DoneOfTotal { done, total: &HumanCount(total), unit })
        }
        None if progress.done > 0 => ("{elapsed} {spinner} {msg}", GeneralText::Done { done, unit }),
        None => ("{elapsed} {spinner} {msg}", GeneralText::Working),
    };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style.progress_chars("=> "));
    }
    bar.set_length(progress.total.unwrap_or(0));
    bar.set_position(progress.done);
    bar.set_message(message.to_string());
    bar.tick();
}
