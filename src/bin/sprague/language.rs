//! Which language a run speaks: that of `--lang`, or for plain text that of SPRAGUE_LANG.

use std::ffi::{OsStr, OsString};

use clap::ValueEnum;
use sprague::Tongue;

use crate::session::{printable, warn};
use crate::words::GeneralText;

#[derive(Clone, Copy, ValueEnum)]
pub enum Lang {
    /// English
    En,
    /// 中文
    #[value(alias = "zh-CN", alias = "cn")]
    Zh,
}

impl Lang {
    fn named(name: &OsStr) -> Option<Lang> {
        Lang::from_str(name.to_str()?, true).ok()
    }
}

pub fn choose(flag: Option<Lang>, is_json: bool) -> Tongue {
    match flag.or_else(|| if is_json { None } else { of_environment() }) {
        Some(Lang::Zh) => Tongue::Chinese,
        Some(Lang::En) | None => Tongue::English,
    }
}

fn of_environment() -> Option<Lang> {
    let name = std::env::var_os("SPRAGUE_LANG").filter(|name| !name.is_empty())?;
    let lang = Lang::named(&name);
    if lang.is_none() {
        warn(GeneralText::UnknownLanguage { value: &printable(&name.to_string_lossy()) });
    }
    lang
}

/// Takes `--lang` out of a command line that clap did not read to its end, as it stops at `--help` or at a fault.
pub fn take_flag(line: &mut Vec<OsString>) -> Option<Lang> {
    let (words, lang) =
        line.iter().enumerate().take_while(|(_, word)| *word != "--").find_map(|(at, word)| {
            match word.to_str()?.split_once('=') {
                Some(("--lang", name)) => Some((at..at + 1, Lang::named(name.as_ref())?)),
                None if word == "--lang" => Some((at..at + 2, Lang::named(line.get(at + 1)?)?)),
                _ => None,
            }
        })?;
    line.drain(words);
    Some(lang)
}
