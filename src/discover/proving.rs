//! Taking guesses to the prover, and what a proof or a counterexample does to them.

use std::collections::HashSet;
use std::sync::Arc;

use super::candidates::{Candidate, Candidates, Fact, Origin};
use super::induction::Induced;
use super::mending::{Cases, Mending};
use super::prover::{Obstacle, Reading, attempted};
use super::search::Search;
use super::{Finding, Knowledge, Point, Subject};
use crate::base::message::LawText;
use crate::base::{Budget, Result, unless_out_of_reach};
use crate::law::{About, Claim, Machine, Shared, Truth, shared};
use crate::proof::{Argument, Model, Theory, Verdict, WrittenLaw, has_arithmetic_period};
use crate::rules::Interpreter;

/// The first try at a proof gets so many steps, since a wrong guess can take for ever. A late guess gets fewer.
const FIRST_TRY: u64 = 60_000_000;
const LATE_TRY: u64 = 15_000_000;
/// How often a law is mended at a counterexample, and the steps that one mend may take.
const MOST_MENDS: usize = 12;
const STEPS_TO_MEND: u64 = 40_000_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Round {
    /// Larger tables are to come, or the rest of the work goes to a period.
    Usual,
    /// What was too slow is tried again, with all that is left.
    Last,
}

/// What the prover has been given so far.
#[derive(Default)]
pub(super) struct Attempts {
    tried: HashSet<Attempt>,
    mends: usize,
    pub last_obstacle: Option<Obstacle>,
}

#[derive(PartialEq, Eq, Hash)]
struct Attempt {
    about: About,
    /// A candidate for each game.
    ids: Vec<usize>,
    is_retry: bool,
}

/// A candidate that automata can read.
#[derive(Clone)]
struct Choice {
    id: usize,
    pattern: Shared,
    reading: Reading,
    was_too_slow: bool,
}

impl Choice {
    fn goes_with(&self, other: &Choice) -> bool {
        self.reading.numeration.zip(other.reading.numeration).is_none_or(|(own, theirs)| own == theirs)
    }
}

impl Candidates {
    fn readable(&mut self, about: About, model: &Model, budget: &Budget) -> Result<Vec<Choice>> {
        for candidate in self.lists[about].iter_mut().filter(|candidate| candidate.reading.is_none()) {
            let reading = attempted(Reading::of(&candidate.pattern, about, &self.stages.subject, budget))?;
            candidate.reading = Some(reading.and_then(|reading| match reading.numeration {
                Some(own) if !model.allows(own) => Err(LawText::NeedsBinary { digits: own.name() }.into()),
                _ => Ok(reading),
            }));
        }
        let choice = |candidate: &Candidate| {
            Some(Choice {
                id: candidate.id,
                pattern: candidate.pattern.clone(),
                reading: candidate.reading.clone()?.ok()?,
                was_too_slow: self.is_confirmed(candidate) && candidate.obstacle == Some(Obstacle::TooSlow),
            })
        };
        Ok(self.lists[about].iter().filter_map(choice).collect())
    }

    fn obstruct(&mut self, about: About, id: usize, obstacle: &Obstacle) {
        if let Some(candidate) = self.lists[about].iter_mut().find(|candidate| candidate.id == id) {
            candidate.obstacle = Some(obstacle.clone());
        }
    }
}

/// Each choice in turn, with the smallest of each other game that goes with it.
fn teams(choices: &[Vec<Choice>]) -> Vec<Vec<Choice>> {
    if choices.is_empty() {
        return vec![Vec::new()];
    }
    let led_by = |member: usize, lead: &Choice| {
        let partner = |(index, own): (usize, &Vec<Choice>)| {
            if index == member { Some(lead.clone()) } else { own.iter().find(|other| other.goes_with(lead)).cloned() }
        };
        choices.iter().enumerate().map(partner).collect::<Option<Vec<Choice>>>()
    };
    let leads = choices.iter().enumerate().flat_map(|(member, own)| own.iter().map(move |lead| (member, lead)));
    leads.filter_map(|(member, lead)| led_by(member, lead)).collect()
}

impl Search<'_> {
    /// Tries what has not been tried.
    pub fn prove(&mut self, round: Round) -> Result<()> {
        let Ok(model) = self.prover.model.clone() else { return Ok(()) };
        self.prove_arithmetic_period(&model)?;
        for about in About::BOTH {
            while self.wants_proof(about) && self.try_next(&model, about, round)? {}
            self.conclude(&model, about)?;
        }
        Ok(())
    }

    fn wants_proof(&self, about: About) -> bool {
        self.prover.wants_induction(about) && about.told_by().iter().all(|&own| self.proved[own].is_none())
    }

    /// The candidates for the games of the model, in its order.
    fn members(&mut self) -> &mut [Candidates] {
        &mut self.tracked[usize::from(!self.prover.is_plain())..]
    }

    fn prove_arithmetic_period(&mut self, model: &Model) -> Result<()> {
        if model.has_single_parts() || self.proved.values.is_some() {
            return Ok(());
        }
        for candidate in self.tracked[0].lists.values.iter().filter(|own| own.obstacle.is_none()) {
            let Some(period) = candidate.pattern.as_period() else { continue };
            let Some((cycle, Some(saltus))) = period.on_one_axis() else { continue };
            if unless_out_of_reach(has_arithmetic_period(model, period, self.budget))? == Some(true) {
                let argument =
                    Argument::ArithmeticPeriod { values: period.cells().to_vec(), period: cycle.length, saltus };
                let law = candidate.pattern.clone();
                self.proved.values = Some(Finding::proved(law, LawText::ByArithmeticPeriod, Some(argument)));
                break;
            }
        }
        Ok(())
    }

    /// A law for each game that was not tried in this way, and the steps that the try gets.
    fn next_team(&mut self, model: &Model, about: About, round: Round) -> Result<Option<(Vec<Choice>, u64)>> {
        let budget = self.budget;
        let choices: Vec<_> =
            self.members().iter_mut().map(|member| member.readable(about, model, budget)).collect::<Result<_>>()?;
        for team in teams(&choices) {
            let is_retry = round == Round::Last && team.iter().all(|choice| choice.was_too_slow);
            if self.attempts.tried.insert(Attempt { about, ids: team.iter().map(|own| own.id).collect(), is_retry }) {
                let first = if round == Round::Last { LATE_TRY } else { FIRST_TRY };
                return Ok(Some((team, if is_retry { u64::MAX } else { first })));
            }
        }
        Ok(None)
    }

    /// Returns false if nothing is left to try.
    fn try_next(&mut self, model: &Arc<Model>, about: About, round: Round) -> Result<bool> {
        let Some((team, steps)) = self.next_team(model, about, round)? else { return Ok(false) };
        let Ok(measure) = self.prover.measure(model, self.budget)? else { return Ok(false) };
        let (trial, claims) = (self.budget.trial(steps), team.iter().map(|own| own.reading.claim.clone()));
        let claims: Vec<Claim> = claims.collect();
        let theory = Theory::new(model, about, &claims, &trial);
        let outcome = attempted(theory.and_then(|theory| Ok((theory.verdict(&measure, &trial)?, theory))))?;
        log::info!("{}: a try at an induction took {} steps", self.subject().text, trial.steps_spent());
        let subjects = model.slices().map(|slice| Subject::of_slice(&self.subject().rules, slice, self.budget));
        let knowledge = Knowledge { about, laws: subjects.zip(team.iter().map(|own| own.pattern.clone())).collect() };
        match outcome {
            Ok((Verdict::Holds, theory)) => {
                // The subject's axes may have other names than the arguments of its game, by which a certificate goes.
                let renamed = |(choice, (member, _)): (Choice, &(Subject, _))| {
                    let is_renamed = self.prover.is_plain() && member.axes != self.subject().axes;
                    let renamed = is_renamed.then(|| WrittenLaw::new(&choice.reading.claim, &member.axes)).flatten();
                    renamed.unwrap_or(choice.reading.written)
                };
                let written = team.into_iter().zip(&knowledge.laws).map(renamed).collect();
                let induced = Induced { theory: theory.into(), measure, knowledge, written };
                self.prover.inductions[about] = Some(induced.into());
            }
            Ok((Verdict::WrongAt(member, point), theory)) => {
                let refuted = self.accept_counterexample(&theory, member, team[member].id, &point)?;
                if let (Some(refuted), [heap]) = (refuted, &point[..]) {
                    let mending = Mending { model, knowledge: &knowledge, claims: &claims, member, from: heap };
                    self.mend(&refuted, &mending)?;
                }
            }
            Err(obstacle) => {
                self.members()
                    .iter_mut()
                    .zip(&team)
                    .for_each(|(member, own)| member.obstruct(about, own.id, &obstacle));
                self.attempts.last_obstacle = Some(obstacle);
            }
        }
        Ok(true)
    }

    /// The laws are right wherever play leads from the point, so they give the truth there.
    fn accept_counterexample(
        &mut self,
        theory: &Theory,
        member: usize,
        id: usize,
        point: &Point,
    ) -> Result<Option<Candidate>> {
        let budget = self.budget.to_finish(FIRST_TRY);
        let truth = unless_out_of_reach(theory.truth_by_options(member, point, &budget));
        let candidates = &mut self.members()[member];
        let refuted = candidates.refute(theory.about, id, point);
        candidates.suspects.push(point.clone());
        let truth = truth?;
        if let Some(truth) = truth.clone() {
            candidates.learn(Fact { point: point.clone(), truth }, &budget);
        }
        if member > 0 || !self.prover.is_plain() {
            self.pass_to_subject(member, point, truth, &budget);
        }
        Ok(refuted)
    }

    /// What was learnt of another game bears on the subject's guesses, which may be the same law under another name.
    fn pass_to_subject(&mut self, member: usize, point: &Point, truth: Option<Truth>, budget: &Budget) {
        self.constants.note_change(point);
        let state = self.members()[member].subject().state_at(point);
        let own = &mut self.tracked[0];
        let rules = own.subject().rules.clone();
        let named = state.and_then(|state| {
            own.subject().point_naming(state.game, &state.arguments, &mut Interpreter::new(&rules, budget))
        });
        if let Some((point, truth)) = named.zip(truth) {
            own.learn(Fact { point, truth }, budget);
        }
        for about in About::BOTH {
            own.lists[about].iter_mut().for_each(|candidate| candidate.vetted = None);
        }
    }

    fn mend(&mut self, refuted: &Candidate, mending: &Mending) -> Result<()> {
        // Far beyond anything that the rule's numbers make, a counterexample only shows that the guess was a poor one.
        let reach = self.constants.largest() + 2;
        if self.attempts.mends >= MOST_MENDS || *mending.from > &reach * &reach * 8 {
            return Ok(());
        }
        let before = match (&refuted.origin, &mending.claims[mending.member]) {
            (Origin::Mended(cases), _) => cases.clone(),
            (_, Claim::Formula(formula)) => Cases::of(formula.expr.clone()),
            (_, Claim::Automaton(..)) => return Ok(()),
        };
        self.attempts.mends += 1;
        let budget = self.budget;
        let Some(cases) = unless_out_of_reach(mending.continued(&before, &budget.trial(STEPS_TO_MEND)))?.flatten()
        else {
            return Ok(());
        };
        let candidates = &mut self.members()[mending.member];
        let sample = candidates.sample(mending.knowledge.about);
        candidates.offer(cases.pattern(), Origin::Mended(cases), &sample, budget)
    }

    /// Proves a law of the subject from the laws of the games that it is made of.
    fn conclude(&mut self, model: &Model, about: About) -> Result<()> {
        let Some(induced) = self.prover.induction(about).filter(|_| self.proved[about].is_none()).cloned() else {
            return Ok(());
        };
        let budget = &self.budget.trial(FIRST_TRY);
        // The law of a whole game is one of any part of it too.
        let mut law = None;
        if induced.theory.about == about && model.is_plain() {
            // The text in the induction is in the names of the game's arguments.
            let pattern = induced.knowledge.laws[0].1.clone();
            let written =
                unless_out_of_reach(Reading::of(&pattern, about, self.subject(), &budget.to_finish(FIRST_TRY)))?;
            law = written.map(|reading| (pattern, reading.written));
        }
        if law.is_none() {
            law = self
                .candidate_that_follows(&induced.theory, model, about, budget)?
                .map(|own| (own.pattern, own.reading.written));
        }
        if law.is_none() && about == About::Outcomes && self.proved.values.is_none() {
            let lost = self.lost_positions(&induced.theory, budget);
            law = unless_out_of_reach(lost)?.flatten().map(|(pattern, reading)| (pattern, reading.written));
        }
        if let Some((pattern, written)) = law {
            log::info!(
                "{}: proved: {}",
                self.subject().text,
                pattern.statement(self.subject().naming(about)).headline.in_english()
            );
            self.proved[about] =
                Some(Finding::proved(pattern, induced.reason(self.subject()), Some(induced.argument(written))));
        }
        Ok(())
    }

    fn candidate_that_follows(
        &mut self,
        theory: &Theory,
        model: &Model,
        about: About,
        budget: &Budget,
    ) -> Result<Option<Choice>> {
        let candidates = &mut self.tracked[0];
        for choice in candidates.readable(about, model, self.budget)? {
            match attempted(theory.difference(&choice.reading.claim, about, None, budget))? {
                Ok(None) => return Ok(Some(choice)),
                Ok(Some(point)) if candidates.subject().is_outside(&point, budget) => {
                    candidates.obstruct(about, choice.id, &LawText::DomainNotRead.into());
                }
                Ok(Some(point)) => {
                    let budget = budget.to_finish(FIRST_TRY);
                    candidates.refute(about, choice.id, &point);
                    candidates.suspects.push(point.clone());
                    if let Some(truth) = unless_out_of_reach(theory.truth_of_subject(about, &point, &budget))? {
                        candidates.learn(Fact { point, truth }, &budget);
                    }
                }
                Err(obstacle) => candidates.obstruct(about, choice.id, &obstacle),
            }
        }
        Ok(None)
    }

    /// The automaton that the theory makes of the subject. It is turned into a law, so it is proved again as that.
    fn lost_positions(&self, theory: &Theory, budget: &Budget) -> Result<Option<(Shared, Reading)>> {
        let pattern = shared(Machine::of_lost(&*theory.lost(budget)?));
        let reading = Reading::of(&pattern, About::Outcomes, self.subject(), budget)?;
        let difference = theory.difference(&reading.claim, About::Outcomes, None, budget)?;
        Ok(difference.is_none().then_some((pattern, reading)))
    }
}
