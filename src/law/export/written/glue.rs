//! A function of a whole program, which may call functions that are written apart from it.

use super::analysis::Facts;
use super::fact::Fact;
use super::interval::Interval;
use super::names::Names;
use super::program::Program;
use super::{LONGEST_LIST, spelled};
use crate::base::message::LawText;
use crate::base::{Cause, Error, Result};
use crate::law::{About, Language};
use crate::rules::Rules;
use crate::rules::program::Expr;

/// An integer, a list of them, or a list of such lists.
#[derive(Clone)]
pub(crate) struct Operand {
    pub name: String,
    pub depth: usize,
    /// Of each of its integers. Both ends are included.
    pub bounds: [i128; 2],
}

/// A function that is written elsewhere. An expression calls the k-th as the k-th definition past those of its rules.
#[derive(Clone)]
pub(crate) struct Foreign {
    pub name: String,
    /// Its largest result; `None` if that is true or false.
    pub largest: Option<i128>,
}

pub(crate) struct Glue<'a> {
    pub rules: &'a Rules,
    pub expr: Expr,
    pub operands: Vec<Operand>,
    pub foreign: Vec<Foreign>,
}

impl Glue<'_> {
    fn program(&self, language: Language) -> (Program, Vec<Fact>) {
        let fact = |Operand { depth, bounds: [low, high], .. }: &Operand| {
            (0..*depth).fold(Fact::Integer(Interval::new(*low, *high)), |item, _| Fact::list(LONGEST_LIST, item))
        };
        let names = self.operands.iter().map(|own| own.name.clone()).collect();
        (Program::new(self.rules, &self.expr, names, &self.foreign, language), self.operands.iter().map(fact).collect())
    }

    /// The bounds of each argument that a foreign function is called with; for a list, those of its items.
    pub fn bounds_of(&self, foreign: usize, arity: usize) -> Vec<[i128; 2]> {
        let (program, operands) = self.program(Language::Python);
        let facts = Facts::new(&program, &operands);
        let bounds = |slot| {
            let fact = facts.variable(self.rules.definitions().len() + foreign, slot);
            let Interval { low, high } = if fact.is_list() { fact.item() } else { fact }.interval();
            [low, high]
        };
        (0..arity).map(bounds).collect()
    }

    /// As `grundy` or `loses`. It is refused where some number may pass what the language computes with.
    pub fn written(&self, about: About, language: Language) -> Result<String> {
        let (program, operands) = self.program(language);
        let function = spelled(&program, &operands, about, language)?;
        if !function.is_bounded {
            return Err(Error::new(Cause::Method, LawText::TooWide).hint(LawText::ExportToPython));
        }
        Ok(function.code)
    }
}

/// A name for each of the wishes that is free in the language, and is none of `taken`.
pub(crate) fn free_names<'w>(wishes: impl Iterator<Item = &'w str>, taken: &[&str], language: Language) -> Vec<String> {
    let mut names = Names::new(language);
    taken.iter().for_each(|name| drop(names.fresh(name, name)));
    wishes.map(|wish| names.fresh(&wish.to_ascii_lowercase(), "given")).collect()
}
