//! A law as a function in another programming language.

mod code;
mod cpp;
mod helpers;
mod infix;
mod magnitude;
#[cfg(test)]
mod tests;

pub(crate) use code::Code;
pub(crate) use infix::in_language;

use super::{About, AxisKind, Naming, Pattern, Written};
use crate::base::message::LawText;
use crate::base::{Budget, Cause, Error, Integer, Result};
use crate::rules::Interpreter;

/// Exported C++ and Rust is exact for arguments up to this.
const LARGEST_ARGUMENT: i64 = 1_000_000_000_000_000_000;

/// A language that a law can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// C++98 or later, with `long long`.
    Cpp,
    /// Python 3.6 or later.
    Python,
    /// Rust.
    Rust,
}

/// What an exported function returns.
#[derive(Clone, Copy, PartialEq)]
enum Returned {
    Truth,
    Word,
    /// A value that needs 128 bits.
    Large,
}

impl Returned {
    fn function(self) -> &'static str {
        if self == Returned::Truth { "loses" } else { "grundy" }
    }
}

/// One function, under a comment made of `remarks`.
pub(crate) fn function(
    pattern: &dyn Pattern,
    (naming, language): (Naming, Language),
    remarks: &[String],
    interpreter: &mut Interpreter,
) -> Result<String> {
    let mut code = Code::new(language, naming);
    let refusal = || match pattern.write(&mut Code::new(Language::Python, naming)) {
        Some(_) => Error::new(Cause::Method, LawText::TooWide).hint(LawText::ExportToPython),
        None => Error::new(Cause::Method, LawText::FunctionNotExported),
    };
    let result = pattern.write(&mut code).ok_or_else(refusal)?;
    let is_large =
        naming.about == About::Values && code.may_be_large() && has_large_values(pattern, naming, interpreter);
    let range = match language {
        Language::Python if !code.is_limited => "any size".to_owned(),
        _ if is_large || naming.about == About::Outcomes || !code.may_be_large() => "0 to 10^18".to_owned(),
        _ => "0 to 10^18, as long as the value is below 2^63".to_owned(),
    };
    let lines =
        remarks.iter().cloned().chain([format!("Exact for positions inside the game, with arguments of {range}.")]);
    let marker = if language == Language::Python { "#" } else { "//" };
    let comment: String = lines
        .flat_map(|text| text.lines().map(|line| format!("{marker} {}\n", plain(line))).collect::<Vec<_>>())
        .collect();
    let returned = match naming.about {
        About::Outcomes => Returned::Truth,
        About::Values if is_large => Returned::Large,
        About::Values => Returned::Word,
    };
    Ok(comment + &code.finish(returned, &result))
}

/// The same for a law that is given as text.
pub(crate) fn export_written(
    _law: &Written,
    _axes: &[(String, AxisKind)],
    _about: About,
    _language: Language,
    _remarks: &[String],
    _budget: &Budget,
) -> Result<String> {
    Err(Error::new(Cause::Method, LawText::FunctionNotExported))
}

/// A line that stays a comment. In C++ a backslash or its trigraph would join the next line to it, Python reads
/// `coding:` as the encoding of the file, and controls could end the comment.
fn plain(line: &str) -> String {
    let is_unsafe = |c: char| c.is_control() || c == '\\' || !c.is_ascii() && !c.is_alphanumeric();
    line.replace(is_unsafe, " ").replace("??/", "?? /").replace("coding:", "coding :").replace("coding=", "coding =")
}

/// Whether values pass 2^62 at the corners of the range or at points spread through it.
fn has_large_values(pattern: &dyn Pattern, naming: Naming, interpreter: &mut Interpreter) -> bool {
    let mut rng = fastrand::Rng::with_seed(0);
    (0..500).any(|_| {
        let mut argument = |_| match rng.u8(..4) {
            0 => rng.i64(0..4),
            1 => LARGEST_ARGUMENT - rng.i64(0..64),
            2 => (1 << 59) - rng.i64(0..2),
            _ => rng.i64(0..LARGEST_ARGUMENT),
        };
        let point: Vec<Integer> = naming.axes.iter().map(&mut argument).map(Integer::from).collect();
        pattern.at(&point, interpreter).is_some_and(|value| value.bit_length() > 62)
    })
}
