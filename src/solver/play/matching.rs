//! Finding the one legal move among the readings of a text, or saying why there is none.

use super::listing::{exact_state, without};
use super::readings::Reading;
use super::{Choice, Situation};
use crate::base::message::SolverText;
use crate::base::{Cause, Error, Message, Result};
use crate::classics;
use crate::rules::program::GameId;
use crate::rules::{Part, Parts, Value, Wanted, abridged};
use crate::solver::sums::after_move;

impl Situation<'_> {
    /// There is at least one reading.
    pub(super) fn legal_reading(&self, readings: &[Reading]) -> Result<Choice> {
        let mut choices = Vec::new();
        let mut is_unsure = false;
        for Reading { part, leaves } in readings {
            let shortened = self.without_empty_heaps(leaves)?;
            for wanted in std::iter::once(leaves).chain(&shortened) {
                let moves = self.leaving(self.state(*part), wanted)?;
                is_unsure |= moves.is_undecided();
                // An empty heap stands for nothing at all, but not for any other position without a move.
                let must_leave_nothing = wanted.is_empty() && !leaves.is_empty();
                let steps = moves.steps().filter(|step| !must_leave_nothing || step.leaves.0.is_empty());
                let before = choices.len();
                choices.extend(steps.map(|step| Choice { part: *part, step }));
                if choices.len() > before {
                    break;
                }
            }
        }
        match self.only(choices)? {
            Some(only) => Ok(only),
            None if is_unsure => Err(cannot_tell()),
            None => Err(self.illegal(readings)),
        }
    }

    /// One rule leaves `row(0) + row(5)` where another leaves `row(5)`, and a player need not know which.
    /// `None` if there are no empty heaps.
    fn without_empty_heaps(&self, wanted: &[Wanted]) -> Result<Option<Vec<Wanted>>> {
        let mut kept = Vec::new();
        for part in wanted {
            if let Some(state) = exact_state(part)
                && state.arguments.first() == Some(&Value::ZERO)
                && !self.rules.is_alive(&state, self.budget)?
            {
                continue;
            }
            kept.push(part.clone());
        }
        Ok((kept.len() < wanted.len()).then_some(kept))
    }

    /// The first move, if all lead to the same position.
    pub(super) fn only(&self, choices: Vec<Choice>) -> Result<Option<Choice>> {
        let results = choices.iter().map(|choice| self.result(choice)).collect::<Result<Vec<_>>>()?;
        let Some(other) = results.iter().position(|other| *other != results[0]) else {
            return Ok(choices.into_iter().next());
        };
        let [first, second] = [&choices[0], &choices[other]].map(|Choice { part, step }| {
            format!("{} -> {}", abridged(self.name(*part)), abridged(self.writer().parts(&step.leaves)))
        });
        Err(Error::invalid(SolverText::AmbiguousMove).hint(SolverText::WriteEither { first, second }))
    }

    /// What is left to play after a move. `None` if it wins at once.
    fn result(&self, Choice { part, step }: &Choice) -> Result<Option<Parts>> {
        if step.is_instant {
            return Ok(None);
        }
        Ok(Some(self.living(&after_move(&self.parts, *part, step.leaves.clone()))?.canonical()))
    }

    fn illegal(&self, readings: &[Reading]) -> Error {
        let changes_nothing = |Reading { part, leaves }: &Reading| {
            without(Parts::of([self.state(*part).clone()]), leaves).is_some_and(|rest| rest.0.is_empty())
        };
        if readings.iter().any(changes_nothing) {
            return Error::invalid(SolverText::ChangesNothing);
        }
        let Reading { part, leaves } = &readings[0];
        let from = abridged(self.name(*part));
        let texts: Vec<String> = leaves.iter().map(|wanted| self.wanted_text(wanted)).collect();
        let mut message = if texts.is_empty() {
            SolverText::NoMoveLeavesNothing { from }
        } else {
            SolverText::NoMoveLeaves { from, to: abridged(texts.join(" + ")) }
        };
        if readings.len() > 1 {
            message = SolverText::NorOtherReading { first: message.into() };
        }
        Error::invalid(message).note(|| self.rule_note(self.state(*part).game))
    }

    /// With `_` for an argument that may be anything.
    fn wanted_text(&self, wanted: &Wanted) -> String {
        if let Some(state) = exact_state(wanted) {
            return self.writer().part(&Part { state, copies: wanted.copies.clone() });
        }
        let shown = |argument: &Option<Value>| argument.as_ref().map_or("_".to_owned(), Value::to_string);
        let arguments: Vec<String> = wanted.arguments.iter().map(shown).collect();
        format!("{}({})", self.rules.game(wanted.game).name, arguments.join(", "))
    }

    fn rule_note(&self, game: GameId) -> Message {
        if let Some(summary) = classics::summary(self.rules, game) {
            return SolverText::RuleInWords { summary }.into();
        }
        let mut lines = String::new();
        for line in self.rules.game(game).lines() {
            lines.push('\n');
            lines += &abridged(line.span.text().split_whitespace().collect::<Vec<_>>().join(" "));
        }
        SolverText::RuleInLines { lines }.into()
    }
}

pub(super) fn cannot_tell() -> Error {
    Error::new(Cause::Method, SolverText::MoveNotFound)
}
