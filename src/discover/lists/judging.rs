//! What a proposal must pass before it is called a law: all examples, fresh and larger ones, and an attack.

use super::attack::{Attack, attack};
use super::claim::ListClaim;
use super::evidence::{Evidence, ExactValues};
use super::guess::Proposal;
use super::guess::text::Text;
use super::guess::writing::Writer;
use super::proving::{ListProof, prove};
use super::shrinking::exact_counterexample;
use super::subject::{ListSubject, Point};
use crate::base::message::{LawText, ListText, ListWords, TitleText};
use crate::base::{Basis, Budget, Cause, Message, Result};
use crate::law::{About, AxisKind, Truth, Written};

/// The search for fresh examples: for the first proposal that gets so far, and for each later one.
const STEPS_TO_CONFIRM: u64 = 20_000_000;
const STEPS_TO_CONFIRM_AGAIN: u64 = 8_000_000;
const STEPS_TO_ATTACK: u64 = 16_000_000;
const STEPS_TO_SHRINK: u64 = 12_000_000;
/// A law must be much shorter than what it explains: it needs so many examples for each unit of its cost.
const EXAMPLES_PER_COST: usize = 8;
/// So many of the examples that refute a proposal join those that the next is fitted to.
const MOST_COUNTEREXAMPLES: usize = 16;

pub(crate) struct ListLaw {
    pub claim: ListClaim,
    pub words: Option<Message>,
    pub reason: Message,
    /// Or what stands in its way. Outcomes that follow from the values have the proof of those.
    pub proof: Result<ListProof, Message>,
    pub(super) proposal: Proposal,
    /// What is said of the empty list, if the proposal does not cover it.
    pub(super) on_empty: Option<Truth>,
}

pub(super) enum Judgement {
    Stands(Box<ListLaw>),
    /// There may be no point that search can reach.
    Refuted(Vec<Point>),
    /// Nothing speaks against it, but nothing was tested where this number of the rule comes into play.
    Untested(i64),
}

impl ListLaw {
    pub fn basis(&self) -> Basis {
        if self.proof.is_ok() { Basis::Proved } else { Basis::Conjectured }
    }

    pub(super) fn follows_from_values(&self) -> bool {
        self.claim.about != self.proposal.about
    }
    /// The outcomes that a law of values gives.
    pub(super) fn zeros(&self, subject: &ListSubject, budget: &Budget) -> Result<ListLaw> {
        let claim = stated(&self.proposal, About::Outcomes, self.on_empty.as_ref(), subject, budget)?;
        let words = in_words(&self.proposal, About::Outcomes, self.on_empty.as_ref(), subject);
        Ok(ListLaw {
            claim,
            words,
            reason: if self.proof.is_ok() { LawText::FollowsFromValues.into() } else { self.reason.clone() },
            proof: self.proof.clone(),
            proposal: self.proposal.clone(),
            on_empty: self.on_empty.clone(),
        })
    }
}

/// A proposal of values may be stated as one of outcomes.
fn stated(
    proposal: &Proposal,
    about: About,
    on_empty: Option<&Truth>,
    subject: &ListSubject,
    budget: &Budget,
) -> Result<ListClaim> {
    let mut writer = Writer::new(subject, proposal.about);
    let own = proposal.write(&mut writer);
    let (mut formula, definitions) = writer.finish(own);
    if about != proposal.about {
        formula = formula.compared("==", Text::atom(0));
    }
    if let (Some(truth), Some(axis)) = (on_empty, subject.flat_lists().next()) {
        let length = |sign| Text::call("len", &subject.axes[axis].name).compared(sign, Text::atom(0));
        formula = match (about, truth) {
            (About::Values, Truth::Value(value)) => length("==").choosing(Text::atom(value), formula),
            _ if truth.is_lost() => length("==").or(formula),
            _ => length(">").and(formula),
        };
    }
    let unhidden = |text: &str| subject.rules.with_builtins_unhidden(text, budget);
    let written = Written { formula: unhidden(&formula.to_string())?, definitions: unhidden(&definitions)? };
    ListClaim::new(subject, about, written, TitleText::Law, budget)
}

fn in_words(proposal: &Proposal, about: About, on_empty: Option<&Truth>, subject: &ListSubject) -> Option<Message> {
    let sentence = proposal.words(about, subject)?;
    Some(match on_empty {
        None => sentence,
        Some(truth) if about == About::Outcomes && truth.is_lost() => ListWords::LostWhenEmptyOr { sentence }.into(),
        Some(_) => ListWords::UnlessEmpty { sentence }.into(),
    })
}

impl Evidence<'_> {
    pub fn judge(&mut self, proposal: &Proposal, values: &mut dyn ExactValues, budget: &Budget) -> Result<Judgement> {
        let (subject, about) = (self.subject, proposal.about);
        let mut claim = match stated(proposal, about, None, subject, budget) {
            // The text of a summand may use a name that is taken here.
            Err(error) if error.cause() == Cause::Input => return Ok(Judgement::Refuted(Vec::new())),
            claim => claim?,
        };
        let mut on_empty = None;
        if let Some(truth) = self.truth_of_empty()
            && self.wrong_points(&claim, budget)?.iter().any(|point| self.has_empty_list(point))
        {
            claim = stated(proposal, about, Some(&truth), subject, budget)?;
            on_empty = Some(truth);
        }
        let wrong = self.wrong_points(&claim, budget)?;
        log::info!(
            "{}: `{}` is wrong at {} of {} positions",
            subject.text,
            claim.written.formula,
            wrong.len(),
            self.examples.len()
        );
        if !wrong.is_empty() {
            return Ok(Judgement::Refuted(spread_out(wrong)));
        }
        let proof = prove(subject, &claim, values, budget)?;
        let words = in_words(proposal, about, on_empty.as_ref(), subject);
        let reason = match &proof {
            Ok(proof) => proof.reason.clone(),
            Err(_) => match self.tested(&claim, proposal, values, budget)? {
                Ok(reason) => reason,
                Err(judgement) => return Ok(judgement),
            },
        };
        Ok(Judgement::Stands(Box::new(ListLaw { claim, words, reason, proof, proposal: proposal.clone(), on_empty })))
    }

    /// What a claim that fits all the examples has passed beyond them, or how it has failed.
    fn tested(
        &mut self,
        claim: &ListClaim,
        proposal: &Proposal,
        values: &mut dyn ExactValues,
        budget: &Budget,
    ) -> Result<Result<Message, Judgement>> {
        let is_first = !std::mem::replace(&mut self.has_confirmed, true);
        self.extend(if is_first { STEPS_TO_CONFIRM } else { STEPS_TO_CONFIRM_AGAIN }, values, budget)?;
        let wrong = self.wrong_points(claim, budget)?;
        let is_thin = self.examples.len() < EXAMPLES_PER_COST * proposal.cost as usize && !self.is_exhausted();
        if !wrong.is_empty() || is_thin || self.cycle.is_some() {
            return Ok(Err(Judgement::Refuted(spread_out(wrong))));
        }
        let attack = attack(claim, self, usize::MAX, &budget.trial(STEPS_TO_ATTACK))?;
        // Tests that the clock has cut short make no law.
        budget.check()?;
        if let Some(point) = attack.contradiction.clone() {
            let exact = exact_counterexample(claim, point, self, values, &budget.trial(STEPS_TO_SHRINK))?;
            return Ok(Err(Judgement::Refuted(exact.into_iter().collect())));
        }
        Ok(self
            .untested_number(&attack)
            .map_or_else(|| Ok(self.reason(&attack)), |number| Err(Judgement::Untested(number))))
    }

    /// The smallest first.
    pub fn wrong_points(&self, claim: &ListClaim, budget: &Budget) -> Result<Vec<Point>> {
        let (mut reader, mut wrong) = (claim.reader(budget), Vec::new());
        for example in &self.examples {
            if !reader.agrees(&example.point, &example.truth)? {
                wrong.push(example.point.clone());
            }
        }
        Ok(wrong)
    }

    /// The least number of the rule that lies past all that was tested, though the domain goes on.
    pub fn untested_number(&self, attack: &Attack) -> Option<i64> {
        let (numbers, searched) = (&self.subject.numbers, self.extent());
        let are_items_bounded =
            self.subject.axes.iter().all(|axis| axis.items.count().is_some() || axis.kind == AxisKind::Tree);
        let length = searched.length.max(attack.extent.length) as i64;
        // With small items, only a long list can come up to a number.
        let largest = searched.largest.max(attack.extent.largest).max(if are_items_bounded { length } else { 0 });
        let past_items = numbers.sizes.iter().find(|&&size| size > largest);
        let past_lengths = numbers.lengths.iter().find(|&&size| size > length);
        past_items.into_iter().chain(past_lengths).min().copied().filter(|_| !self.is_exhausted())
    }

    pub fn reason(&self, attack: &Attack) -> Message {
        let probed = (attack.confirmed > 0).then(|| ListText::AndProbed { count: attack.confirmed }.into());
        ListText::Tested { range: self.range(), probed }.into()
    }
}

/// The smallest few, and some from among the rest.
fn spread_out(wrong: Vec<Point>) -> Vec<Point> {
    let stride = wrong.len().div_ceil(MOST_COUNTEREXAMPLES / 2).max(1);
    let is_kept = |index: usize| index < MOST_COUNTEREXAMPLES / 2 || index.is_multiple_of(stride);
    wrong.into_iter().enumerate().filter(|(index, _)| is_kept(*index)).map(|(_, point)| point).collect()
}
