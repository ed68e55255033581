//! A whole program for a problem: what reads the input, and what says who wins, by laws or else by a table.

mod by_laws;
mod by_table;
mod forms;
mod reader;
mod template;

use serde::Serialize;

use super::Problem;
use super::problem::Checked;
use crate::Solver;
use crate::base::message::JudgeText;
use crate::base::{Basis, Cause, Error, Message, Result, unless_out_of_reach};
use crate::law::{LARGEST_ARGUMENT, Language, Operand, commented};
use crate::rules::abridged;
use crate::rules::program::Slot;

/// A program that answers the input of a [`Problem`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Submission {
    /// Its source, in one file.
    #[serde(rename = "export")]
    pub text: String,
    /// What its answers rest on.
    pub basis: Basis,
    /// The laws or the table that it uses, in words.
    pub reasons: Vec<String>,
    /// What to look at before it is submitted. Its comments say the same, in English.
    pub warnings: Vec<String>,
}

/// The part of a program that says who wins.
struct Decider {
    code: String,
    /// The function of `code` that is called for each question, and the fields that it is given.
    function: &'static str,
    fields: Vec<Slot>,
    basis: Basis,
    reasons: Vec<Message>,
    warnings: Vec<Message>,
}

impl Decider {
    fn is_sure(&self) -> bool {
        self.basis < Basis::Conjectured && self.warnings.is_empty()
    }
}

/// One way to write a decider. `None` if it does not apply.
type Way = fn(&Task, &mut Solver) -> Result<Option<Decider>>;

/// What the ways to write a decider share.
struct Task<'a> {
    checked: &'a Checked<'a>,
    language: Language,
}

impl Task<'_> {
    /// The fields that the position reads.
    fn fields(&self) -> Vec<Slot> {
        (0..self.checked.layout.fields.len()).filter(|&field| self.checked.is_in_position(field)).collect()
    }

    fn operand(&self, field: Slot) -> Operand {
        let (own, range) = (&self.checked.layout.fields[field], self.checked.range(field));
        let widest = if own.is_text { [0, char::MAX as i64] } else { [-LARGEST_ARGUMENT, LARGEST_ARGUMENT] };
        let low = range.and_then(|range| range.from.to_i64()).unwrap_or(widest[0]);
        let high = range.and_then(|range| range.to.as_ref()?.to_i64()).unwrap_or(widest[1].max(low));
        Operand {
            name: self.checked.name(field).to_ascii_lowercase(),
            depth: own.depth(),
            bounds: [low.into(), high.into()],
        }
    }

    fn require_writable(&self) -> Result<()> {
        for (field, own) in self.checked.layout.fields.iter().enumerate() {
            let name = self.checked.name(field).to_owned();
            let mut ends = self.checked.range(field).into_iter().flat_map(|range| range.to.iter().chain([&range.from]));
            if own.depth() > 2 {
                return Err(Error::new(Cause::Method, JudgeText::TooDeepToWrite { name }));
            }
            if self.language != Language::Python && ends.any(|end| end.abs() > LARGEST_ARGUMENT.into()) {
                let error = Error::new(Cause::Method, JudgeText::PastAWord { name });
                return Err(error.hint(crate::base::message::LawText::ExportToPython));
            }
        }
        Ok(())
    }

    /// The first that is sure, and else the first that there is. A law of each part is surer and sooner found than one
    /// of the whole, and a table that is quick enough is exact.
    fn decider(&self, solver: &mut Solver) -> Result<Decider> {
        let is_one_game = self.checked.rules.is_one_part(&self.checked.query.whole());
        let by_table: Way = |task, solver| by_table::decider(task, solver).map(Some);
        let ways: &[Way] = match is_one_game {
            true if by_laws::passes_fields_as_they_are(self) => &[by_laws::of_the_whole, by_table],
            true => &[by_laws::of_the_parts, by_laws::of_the_whole, by_table],
            false => &[by_laws::of_the_parts, by_table],
        };
        let (mut first, mut refusal) = (None, None);
        for way in ways {
            match way(self, solver) {
                Ok(Some(decider)) if decider.is_sure() => return Ok(decider),
                Ok(decider) => first = first.or(decider),
                Err(error) if error.is_out_of_reach() => refusal = refusal.or(Some(error)),
                Err(error) => return Err(error),
            }
        }
        if first.is_none() && !is_one_game {
            first = unless_out_of_reach(by_laws::of_the_whole(self, solver))?.flatten();
        }
        first.ok_or_else(|| refusal.unwrap_or_else(|| self.refusal(JudgeText::TableNeedsRanges)))
    }

    fn refusal(&self, why: impl Into<Message>) -> Error {
        let position = abridged(self.checked.problem.domain.position.text());
        Error::new(Cause::Method, JudgeText::NoProgram { position, why: why.into() })
    }
}

impl Solver {
    /// A whole program for a problem. It uses a law of the position or of each of its parts. Where there is none and
    /// the problem's ranges fit a table, it computes that table.
    pub fn program(&mut self, problem: &Problem, language: Language) -> Result<Submission> {
        let checked = self.budget().run(|budget| Checked::new(problem, self.rules(), budget))?;
        let task = Task { checked: &checked, language };
        task.require_writable()?;
        let reader = self.budget().run(|budget| reader::Reader::new(&task, budget))?;
        let Decider { code, function, fields, basis, reasons, warnings } = task.decider(self)?;
        let position = &problem.domain.position;
        let title = JudgeText::Solves { position: position.text(), layout: problem.layout.clone() };
        let mut remarks = vec![Message::from(title).in_english()];
        remarks.extend(position.is_misere().then(|| Message::from(JudgeText::InMiserePlay).in_english()));
        remarks
            .extend((!problem.domain.ranges.is_empty()).then(|| Message::from(JudgeText::OnlyInRanges).in_english()));
        remarks.extend(warnings.iter().map(Message::in_english));
        let text = commented(remarks.iter(), language) + &reader.program(&code, function, &fields);
        let [reasons, warnings] = [reasons, warnings].map(|all| self.budget().voice().says(&all));
        Ok(Submission { text, basis, reasons, warnings })
    }
}
