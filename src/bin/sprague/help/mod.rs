//! The help, and the faults of a command line. Clap words them in English only, so the Chinese is made here.

mod faults;
mod page;
mod translation;

use std::ffi::OsString;

use clap::CommandFactory;
use clap::error::ErrorKind;
use sprague::Tongue;

use crate::arguments::Arguments;
use crate::session::remark;
use crate::{language, words};

/// Prints what clap stopped for, in the language that the line asks for, and ends the program.
pub fn exit(stop: clap::Error, mut line: Vec<OsString>) -> ! {
    let is_json = line.iter().any(|word| word == "--json");
    words::speak(language::choose(language::take_flag(&mut line), is_json));
    let is_chinese = words::tongue() == Tongue::Chinese;
    let mut command = if is_chinese { page::in_chinese(Arguments::command()) } else { Arguments::command() };
    // Without `--lang`, which `sprague help` would take for the name of a command.
    let stop = command.try_get_matches_from_mut(&line).err().unwrap_or(stop);
    let is_fault = stop.use_stderr() && stop.kind() != ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand;
    if !(is_chinese && is_fault) {
        stop.exit();
    }
    let named = line.iter().skip(1).find_map(|word| command.find_subcommand(word));
    remark(faults::in_chinese(&stop, named.unwrap_or(&command)));
    std::process::exit(stop.exit_code())
}
