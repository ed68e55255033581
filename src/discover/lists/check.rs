//! Testing a user's own formula on lists.

use super::attack::attack;
use super::claim::ListClaim;
use super::evidence::{Evidence, ExactValues, truth_at};
use super::proving::{prove, unproved};
use super::shrinking::{exact_counterexample, shrunk};
use super::subject::{ListSubject, Place, Point};
use crate::base::message::{LawText, ListText, TitleText};
use crate::base::{Basis, Budget, Cause, Error, Joint, Message, Nimber, Result, Setting, unless_out_of_reach};
use crate::discover::{Check, Counterexample, Hypothesis, ShownOptions};
use crate::law::{About, Truth, Written};
use crate::rules::{Interpreter, Looping, Value, Writer, abridged};

/// Most false claims fail on the first examples, so those are few.
const ROUNDS: [u64; 3] = [1_000_000, 12_000_000, 40_000_000];
const STEPS_TO_ATTACK: u64 = 30_000_000;
const STEPS_TO_SHRINK: u64 = 20_000_000;

impl ListSubject {
    /// The hypothesis's own limit bounds the length of the lists.
    pub fn check(&self, hypothesis: &Hypothesis, values: &mut dyn ExactValues, budget: &Budget) -> Result<Check> {
        let (about, longest) =
            (hypothesis.about(), hypothesis.last().map_or(usize::MAX, |last| last.clamped(usize::MAX)));
        let setting = if about == About::Values { Setting::Value } else { Setting::Loses };
        let written = Written { formula: hypothesis.text().to_owned(), definitions: String::new() };
        let claim = ListClaim::new(self, about, written, TitleText::Given { setting }, budget)?;
        let mut evidence = Evidence::new(self, longest, budget)?;
        let bought = budget.is_open_ended().then(|| budget.share(50).steps_left());
        let mut obstacle = None;
        for steps in ROUNDS.into_iter().chain(bought) {
            evidence.extend(steps, values, budget)?;
            if let Some(wrong) = evidence.wrong_points(&claim, &budget.to_finish(STEPS_TO_ATTACK))?.into_iter().next() {
                return self.refuted(&claim, wrong, values, budget);
            }
            // Anything would be true of a domain with no position.
            if obstacle.is_none() && !evidence.examples.is_empty() {
                match prove(self, &claim, values, budget)? {
                    Ok(proof) => return Ok(Check::new(Basis::Proved, proof.reason, None, budget)),
                    Err(why) => obstacle = Some(why),
                }
            }
        }
        evidence.require_examples()?;
        if let Some(cycle) = evidence.cycle {
            return Err(cycle);
        }
        let attack = attack(&claim, &mut evidence, longest, &budget.trial(STEPS_TO_ATTACK))?;
        if let Some(point) = attack.contradiction.clone() {
            if let Some(wrong) =
                exact_counterexample(&claim, point.clone(), &mut evidence, values, &budget.trial(STEPS_TO_SHRINK))?
            {
                return self.refuted(&claim, wrong, values, budget);
            }
            let position = abridged(self.written_at(&point, &budget.to_finish(STEPS_TO_SHRINK))?);
            claim
                .reader(budget)
                .said(&point)
                .map_err(|error| error.note(|| LawText::At { place: position.clone() }))?;
            return Err(Error::new(Cause::Method, LawText::ContradictsItself { position })
                .note(|| LawText::CounterexampleOutOfReach { range: evidence.range() }));
        }
        let beyond = |number: i64| {
            LawText::LiesBeyond { landmark: LawText::Constant { number: number.to_string() }.into() }.into()
        };
        let reason = Message::joined(
            [evidence.reason(&attack)].into_iter().chain(evidence.untested_number(&attack).map(beyond)),
            Joint::Nothing,
        );
        let reason =
            obstacle.map_or(Ok(reason.clone()), |obstacle| unproved(reason, obstacle, self, &claim, budget))?;
        let mut check = Check::new(Basis::Conjectured, reason, None, budget);
        (check.searched, check.timed_out) = (Some(evidence.range().said(budget.voice())), budget.cut_short().is_some());
        Ok(check)
    }

    fn refuted(&self, claim: &ListClaim, wrong: Point, values: &mut dyn ExactValues, budget: &Budget) -> Result<Check> {
        let (trial, finishing) = (budget.trial(STEPS_TO_SHRINK), budget.to_finish(STEPS_TO_SHRINK));
        let mut reader = claim.reader(&finishing);
        let is_wrong = |point: &Point| match truth_at(self, point, values, &trial) {
            Ok(Some(truth)) => Ok(!reader.agrees(point, &truth)?),
            Err(error) if !matches!(error.cause(), Cause::Input | Cause::Cycle) => Err(error),
            _ => Ok(false),
        };
        let point = shrunk(self, wrong, &trial, is_wrong)?;
        let position = self.written_at(&point, &finishing)?;
        let said =
            reader.said(&point).map_err(|error| error.note(|| LawText::At { place: abridged(position.clone()) }))?;
        let claimed = match said {
            Truth::Value(value) if claim.about == About::Values => Value::Int(value),
            said => Value::Bool(said.is_lost()),
        };
        let mut failure = Counterexample::at(&self.names(), &point, position, claimed.to_string());
        failure.value = truth_at(self, &point, values, &finishing)?.and_then(Truth::value).map(Nimber);
        self.show_options(&mut failure, &claimed, &point, values, &finishing)?;
        Ok(Check::new(Basis::Computed, LawText::By { method: ListText::BySearch.into() }, Some(failure), budget))
    }

    fn show_options(
        &self,
        failure: &mut Counterexample,
        claimed: &Value,
        point: &Point,
        values: &mut dyn ExactValues,
        budget: &Budget,
    ) -> Result<()> {
        let (mut interpreter, mut options) = (Interpreter::new(&self.rules, budget), ShownOptions::against(claimed));
        let Place::Inside(parts) = self.place(point, &mut interpreter)? else { return Ok(()) };
        let [only] = &parts.0[..] else { return Ok(()) };
        let textual = if self.is_text { vec![only.state.game] } else { Vec::new() };
        let writer = Writer { rules: &self.rules, textual: &textual };
        let flow = interpreter.moves(only.state.game, &only.state.arguments, Looping::MayStop, |_, _, leaves| {
            let leaves = leaves.to_parts();
            Ok(options.offer(|| writer.parts(&leaves), Some(values.value(&leaves, self.is_misere(), budget)?)))
        });
        options.add_to(failure, unless_out_of_reach(flow)?.is_some());
        Ok(())
    }
}
