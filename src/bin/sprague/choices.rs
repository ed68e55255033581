//! `--verbose`: the choices that the library logs, on standard error.

use log::{Level, LevelFilter, Log, Metadata, Record};

use crate::session::{printable, remark};

struct Choices;

impl Log for Choices {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= Level::Info && metadata.target().split("::").next() == Some("sprague")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            remark(printable(&record.args().to_string()));
        }
    }

    fn flush(&self) {}
}

pub fn show() {
    if log::set_logger(&Choices).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}
