//! The ways in which people meet the solver, and what each of them calls a setting.

use std::fmt;

use super::{Tongue, Voice, Worded};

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
    /// The way to solve one position.
    Solve,
    /// The way to read about misère quotients.
    QuotientLesson,
}

super::catalogue! {
    /// What the page calls its fields and buttons.
    PageText {
        Range => "“range”" | "“范围”",
        Filter => "“where”" | "“条件”",
        Upto => "“up to”" | "“上限”",
        Check => "“Check”" | "“验证”",
        QuotientLesson => "misère quotients under “Learn”" | "“讲解”中的反常商",
    }
}

impl Setting {
    /// The command's name for it, and Python's.
    fn in_code(self) -> (&'static str, Option<&'static str>) {
        match self {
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
            Setting::Solve => ("solve", Some("solve")),
            Setting::QuotientLesson => ("`sprague explain quotient`", Some("`sprague explain quotient`")),
        }
    }

    /// The flag with the word that the command's Chinese help has for its value.
    fn in_chinese_help(self) -> Option<&'static str> {
        match self {
            Setting::Timeout => Some("--timeout 秒数"),
            Setting::Memory => Some("--memory 大小"),
            Setting::RuleFiles => Some("-r 文件"),
            _ => None,
        }
    }

    fn on_page(self) -> Option<PageText> {
        match self {
            Setting::Range => Some(PageText::Range),
            Setting::Filter => Some(PageText::Filter),
            Setting::Upto => Some(PageText::Upto),
            Setting::Value | Setting::Loses => Some(PageText::Check),
            Setting::QuotientLesson => Some(PageText::QuotientLesson),
            _ => None,
        }
    }
}

impl Worded for Setting {
    fn write(&self, voice: Voice, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (flag, argument) = self.in_code();
        match voice.face {
            Face::Page if let Some(field) = self.on_page() => field.write(voice, out),
            Face::Python if let Some(argument) = argument => out.write_str(argument),
            _ if voice.tongue == Tongue::Chinese => out.write_str(self.in_chinese_help().unwrap_or(flag)),
            _ => out.write_str(flag),
        }
    }

    fn suits(&self, face: Face) -> bool {
        match face {
            Face::Command => true,
            Face::Python => self.in_code().1.is_some(),
            Face::Page => self.on_page().is_some(),
        }
    }
}
