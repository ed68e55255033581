//! The ways in which people meet the solver, and what each of them calls a setting.

use std::fmt;

use super::{Voice, Worded};

/// Where a message is read. A hint names a setting as that face does, and is left out where it has no such setting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Face {
    /// The `sprague` command.
    #[default]
    Command,
    /// The Python package.
    Python,
    /// The workbench.
    Page,
}

/// Something that a user can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Timeout,
    Memory,
    MaxBits,
    MaxNesting,
    MaxRecursion,
    Upto,
    Range,
    Explain,
    Modulus,
    Filter,
    Sum,
    Value,
    Loses,
    Misere,
    RuleFiles,
    Header,
    /// The way to list the built-in games.
    GameList,
}

impl Setting {
    fn name(self, face: Face) -> Option<&'static str> {
        let (flag, argument) = match self {
            Setting::Timeout => ("--timeout SECONDS", Some("timeout=")),
            Setting::Memory => ("--memory SIZE", Some("memory=")),
            Setting::MaxBits => ("--max-bits N", None),
            Setting::MaxNesting => ("--max-nesting N", None),
            Setting::MaxRecursion => ("--max-recursion N", None),
            Setting::Upto => ("--upto N", Some("upto=")),
            Setting::Range => ("--range", Some("axes=")),
            Setting::Explain => ("solve --explain", None),
            Setting::Modulus => ("--mod M", Some("mod=")),
            Setting::Filter => ("--where", Some("where=")),
            Setting::Sum => ("--sum", Some("sum=")),
            Setting::Value => ("--value", Some("value=")),
            Setting::Loses => ("--loses", Some("loses=")),
            Setting::Misere => ("--misere", Some("misere=True")),
            Setting::RuleFiles => ("-r FILE", Some("rules=")),
            Setting::Header => ("--header", None),
            Setting::GameList => ("sprague games", Some("Solver().games()")),
        };
        match face {
            Face::Command => Some(flag),
            Face::Python => argument,
            Face::Page => None,
        }
    }
}

impl Worded for Setting {
    fn write(&self, voice: Voice, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name(voice.face).or(self.name(Face::Command)).unwrap_or_default())
    }

    fn suits(&self, face: Face) -> bool {
        self.name(face).is_some()
    }
}
