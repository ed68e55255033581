//! The words of the command line.

#[cfg(windows)]
mod quotes;

use std::ffi::OsString;

#[cfg(not(windows))]
pub fn arguments() -> Vec<OsString> {
    std::env::args_os().collect()
}

/// On Windows a program gets one line, and splits it itself. The usual split knows no single quotes, and drops the
/// double quotes inside them.
#[cfg(windows)]
pub fn arguments() -> Vec<OsString> {
    let usual: Vec<OsString> = std::env::args_os().collect();
    if usual.iter().any(|word| word.to_str().is_none()) {
        return usual;
    }
    quotes::split(&winsafe::GetCommandLine()).into_iter().map(OsString::from).collect()
}
