//! The words of the command line.

use std::ffi::OsString;

pub fn arguments() -> Vec<OsString> {
    std::env::args_os().collect()
}
