//! A law as a function in another programming language.

mod code;
mod cpp;
mod helpers;
mod infix;
mod magnitude;
mod spelling;
#[cfg(test)]
mod tests;
mod written;

pub(crate) use code::Code;
pub(crate) use spelling::in_language;
pub(crate) use written::{Foreign, Glue, Operand, free_names};

use super::{About, AxisKind, Claim, Naming, Pattern, Written};
use crate::base::message::LawText;
use crate::base::{Budget, Cause, Error, Integer, Result};
use crate::rules::{Formula, Interpreter, Rules, Type};

/// Exported C++ and Rust is exact for arguments up to this.
pub(crate) const LARGEST_ARGUMENT: i64 = 1_000_000_000_000_000_000;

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

/// One function, under a comment.
#[derive(Debug)]
pub(crate) struct Exported {
    pub code: String,
    /// Whether it returns 128 bits.
    pub has_wide_values: bool,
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
) -> Result<Exported> {
    let mut code = Code::new(language, naming);
    let Some(result) = pattern.write(&mut code) else {
        return as_formula(pattern, (naming, language), remarks, interpreter);
    };
    let is_large =
        naming.about == About::Values && code.may_be_large() && has_large_values(pattern, naming, interpreter);
    let range = match language {
        Language::Python if !code.is_limited => "any size".to_owned(),
        _ if is_large || naming.about == About::Outcomes || !code.may_be_large() => "0 to 10^18".to_owned(),
        _ => "0 to 10^18, as long as the value is below 2^63".to_owned(),
    };
    let returned = match naming.about {
        About::Outcomes => Returned::Truth,
        About::Values if is_large => Returned::Large,
        About::Values => Returned::Word,
    };
    let code = comment(remarks, &range, language) + &code.finish(returned, &result);
    Ok(Exported { code, has_wide_values: is_large && language != Language::Python })
}

/// For a law that is more than plain arithmetic within 128 bits.
fn as_formula(
    pattern: &dyn Pattern,
    (naming, language): (Naming, Language),
    remarks: &[String],
    interpreter: &Interpreter,
) -> Result<Exported> {
    let too_wide = || Error::new(Cause::Method, LawText::TooWide).hint(LawText::ExportToPython);
    let is_arithmetic = pattern.write(&mut Code::new(Language::Python, naming)).is_some();
    let Some(Claim::Formula(formula)) = pattern.claim(interpreter.meter.budget)? else {
        return Err(if is_arithmetic { too_wide() } else { Error::new(Cause::Method, LawText::FunctionNotExported) });
    };
    let axes: Vec<_> = naming.axes.iter().map(|axis| (axis.clone(), AxisKind::Integer)).collect();
    let function = written::transpiled(interpreter.rules, &formula.expr, &axes, naming.about, language)?;
    if is_arithmetic && !function.is_bounded {
        return Err(too_wide());
    }
    Ok(function.under(remarks, language))
}

/// The same for a law that is given as text.
pub(crate) fn export_written(
    law: &Written,
    axes: &[(String, AxisKind)],
    about: About,
    language: Language,
    remarks: &[String],
    budget: &Budget,
) -> Result<Exported> {
    let (rules, formula) = checked(law, axes, about, budget)?;
    let function = written::transpiled(&rules, &formula.expr, axes, about, language)?;
    Ok(function.under(remarks, language))
}

fn checked(law: &Written, axes: &[(String, AxisKind)], about: About, budget: &Budget) -> Result<(Rules, Formula)> {
    let variables: Vec<(&str, Type)> =
        axes.iter().map(|(name, kind)| (name.as_str(), Type::of_parameter(*kind != AxisKind::Integer))).collect();
    let kind = if about == About::Values { Type::Int } else { Type::Bool };
    Rules::with_formula(&law.definitions, &law.formula, &variables, &kind, budget)
}

fn comment(remarks: &[String], range: &str, language: Language) -> String {
    let exactness = format!("Exact for positions inside the game, with arguments of {range}.");
    commented(remarks.iter().chain([&exactness]), language)
}

/// Any text, as lines of comment.
pub(crate) fn commented<'r>(remarks: impl Iterator<Item = &'r String>, language: Language) -> String {
    let marker = if language == Language::Python { "#" } else { "//" };
    remarks.flat_map(|text| text.lines()).map(|line| format!("{marker} {}\n", plain(line))).collect()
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
