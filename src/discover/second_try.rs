//! The methods of proof that need a law in its final form, or that give one without a guess.

use super::findings::Wording;
use super::search::{Effort, Search};
use super::stated::Thesis;
use super::wording::transcribed;
use super::{Finding, Subject};
use crate::base::message::LawText;
use crate::base::{Basis, Budget, Result, unless_out_of_reach};
use crate::law::{About, Claim, Closed, Rising, in_language, in_words, shared};
use crate::proof::{Argument, WrittenLaw, has_no_error, rising_limit};
use crate::rules::program::Expr;

/// A proof by residues takes a few million steps. One that takes more than this is seldom coming.
const STEPS_TO_PROVE: u64 = 40_000_000;

impl Subject {
    /// Whether the rule takes from 1 to a slowly rising number.
    pub fn has_rising_limit(&self) -> bool {
        self.played().is_some_and(|slice| rising_limit(&self.rules, slice).is_some())
    }

    /// The proved law of the values of such a rule.
    pub fn rising(&self, budget: &Budget) -> Result<Option<Rising>> {
        let Some((slice, rising)) = self.played().and_then(|slice| Some((slice, rising_limit(&self.rules, slice)?)))
        else {
            return Ok(None);
        };
        let is_sound =
            unless_out_of_reach(has_no_error(self.question(), slice, &rising, &budget.to_finish(STEPS_TO_PROVE)))?;
        Ok((is_sound == Some(true)).then_some(rising))
    }
}

impl Search<'_> {
    pub fn rising_finding(&self, rising: Rising) -> Finding {
        let (subject, limit) = (self.subject(), rising.limit(Expr::local(rising.heap)));
        let reason = LawText::ByRisingLimit { limit: in_language(&limit, &subject.axes).unwrap_or_default() };
        let mut finding = Finding::proved(shared(rising), reason, Some(Argument::RisingLimit));
        finding.wording.written = transcribed(&finding.pattern, About::Values, subject, self.budget);
        finding
    }

    /// Replaces a conjecture by the same law with a proof, if there is one. Returns whether it did.
    pub fn prove_as_stated(&mut self, about: About, finding: &mut Finding) -> Result<bool> {
        if finding.basis() == Basis::Proved || self.effort == Effort::OutcomesProved || finding.was_too_slow() {
            return Ok(false);
        }
        let (tracked, budget) = (&self.tracked, &self.budget.to_finish(STEPS_TO_PROVE));
        let subject = tracked[0].subject();
        let written = match (&finding.wording.expr, &finding.wording.written) {
            (Some(_), Some(written)) => Some(WrittenLaw::Formula(written.formula.clone())),
            _ => unless_out_of_reach(finding.pattern.claim(budget))?
                .flatten()
                .and_then(|own| WrittenLaw::new(&own, &subject.axes)),
        };
        let Some((Ok(claim), written)) = written.map(|written| (written.claim(about, &subject.query, budget), written))
        else {
            return Ok(false);
        };
        let others = |game: &Subject| {
            let own = tracked[1..].iter().find(|own| own.subject().slice == game.slice)?;
            own.lists[about].iter().find_map(|guess| WrittenLaw::new(&guess.pattern.claim(budget).ok()??, &game.axes))
        };
        let proof = Thesis::new(subject, about, &claim).prove(written, &others, self.values, budget);
        let Some((argument, reason)) = unless_out_of_reach(proof)? else { return Ok(false) };
        log::info!("{}: proved as stated, in {} steps", subject.text, budget.steps_spent());
        // What was proved is the text, and the guess that it came from may differ from that.
        *finding = match claim {
            Claim::Formula(formula) => Finding {
                wording: Wording {
                    words: finding.wording.expr.as_ref().and_then(|expr| in_words(expr, subject.naming(about))),
                    ..finding.wording.clone()
                },
                ..Finding::proved(shared(Closed::of(formula).called(finding.kind())), reason, Some(argument))
            },
            Claim::Automaton(..) => Finding::proved(finding.pattern.clone(), reason, Some(argument)),
        };
        Ok(true)
    }
}
