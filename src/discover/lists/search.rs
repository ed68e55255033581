//! The search for laws on one domain: propose the cheapest fit, judge it, and fit again with what refuted it.

use foldhash::HashSet;

use super::evidence::{Evidence, ExactValues, Example};
use super::guess::{Cost, Guesser, Proposal, SumOver, Vocabulary, WIDTH};
use super::judging::{Judgement, ListLaw};
use super::subject::{ListSubject, Point};
use super::summand::law_of_summand;
use crate::base::{Budget, Cause, Meter, Result, Rng, unless_out_of_reach};
use crate::law::{About, ByAbout, Truth};
use crate::rules::Value;

const STEPS_FOR_EXAMPLES: u64 = 12_000_000;
/// Where moves are so costly that those steps give too few examples to fit to, the search gets these as well.
const STEPS_FOR_COSTLY_EXAMPLES: u64 = 40_000_000;
const STEPS_FOR_A_SUMMAND: u64 = 120_000_000;
const STEPS_FOR_A_SHORT_SUMMAND: u64 = 6_000_000;
/// A sum may show in several views, most of which are the first in disguise.
const MOST_SUMS: usize = 5;
/// Each refutation lets the next guess adapt to the examples, so after this many a fit would prove little.
const MOST_REFUTATIONS: ByAbout<usize> = ByAbout { values: 5, outcomes: 9 };

/// Terms are built up to a cost, and then a law of a limited cost is looked for among them.
#[derive(Clone, Copy)]
struct Stage {
    level: Cost,
    bound: Cost,
}

const STAGES: [Stage; 6] = [
    Stage { level: 4, bound: 7 },
    Stage { level: 6, bound: 10 },
    Stage { level: 7, bound: 13 },
    Stage { level: 8, bound: 20 },
    Stage { level: 9, bound: 26 },
    Stage { level: 10, bound: 30 },
];
/// The stages that each domain gets before any gets the others. Values get no more once the outcomes have a law.
const QUICK_STAGES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    Quick,
    Full,
}

/// Which laws are asked for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    Both,
    /// Values too, if they come at once.
    Outcomes,
    Values,
}

pub(super) struct Search<'s> {
    pub evidence: Evidence<'s>,
    pub laws: ByAbout<Option<ListLaw>>,
    /// A number of the rule that kept a guess from being tested.
    pub untested: Option<i64>,
    pub wanted: Wanted,
    refutations: ByAbout<usize>,
    counterexamples: HashSet<Point>,
    /// The stages before this one have found nothing.
    stage: usize,
    sums_tried: usize,
}

/// How a pass over the stages ended.
#[derive(PartialEq)]
enum Pass {
    Done,
    /// There are new examples to fit to.
    Again,
}

impl<'s> Search<'s> {
    pub fn new(
        subject: &'s ListSubject,
        wanted: Wanted,
        values: &mut dyn ExactValues,
        budget: &Budget,
    ) -> Result<Search<'s>> {
        let mut evidence = Evidence::new(subject, usize::MAX, budget)?;
        evidence.extend(STEPS_FOR_EXAMPLES, values, budget)?;
        if evidence.examples.len() < WIDTH {
            evidence.extend(STEPS_FOR_COSTLY_EXAMPLES, values, budget)?;
        }
        let (laws, refutations, counterexamples) = Default::default();
        Ok(Search { evidence, laws, untested: None, wanted, refutations, counterexamples, stage: 0, sums_tried: 0 })
    }

    pub fn has_what_is_wanted(&self) -> bool {
        match self.wanted {
            Wanted::Values => self.laws.values.is_some(),
            _ => {
                self.laws.outcomes.is_some() || self.laws.values.is_some() && !self.evidence.subject.has_instant_wins()
            }
        }
    }

    /// `guessing` limits the building and fitting of terms. A proposal is judged in full under `budget`.
    pub fn run(
        &mut self,
        depth: Depth,
        values: &mut dyn ExactValues,
        guessing: &Budget,
        budget: &Budget,
    ) -> Result<()> {
        let stages = if depth == Depth::Quick { QUICK_STAGES } else { STAGES.len() };
        // A law of a tree may speak of itself, so values and outcomes cannot share their terms.
        let groups: &[&[About]] = match self.evidence.subject.tree() {
            Some(_) => &[&[About::Values], &[About::Outcomes]],
            None => &[&About::BOTH],
        };
        let first = self.stage;
        for abouts in groups {
            self.stage = first;
            while unless_out_of_reach(self.pass(abouts, stages, values, guessing, budget))? == Some(Pass::Again) {}
        }
        unless_out_of_reach(self.complete(values, budget)).map(drop)
    }

    fn is_open(&self, about: About) -> bool {
        let is_needed = match (about, &self.laws.values, &self.laws.outcomes) {
            (About::Values, Some(_), _) | (About::Outcomes, _, Some(_)) => false,
            (About::Values, None, None) => true,
            (About::Values, None, Some(_)) => match self.wanted {
                Wanted::Values => true,
                Wanted::Both => self.stage < QUICK_STAGES,
                Wanted::Outcomes => false,
            },
            (About::Outcomes, None, None) => self.wanted != Wanted::Values,
            // The values say nothing of a position that is won at once.
            (About::Outcomes, Some(_), None) if self.evidence.subject.has_instant_wins() => {
                self.wanted != Wanted::Values
            }
            (About::Outcomes, Some(values), None) => {
                self.wanted == Wanted::Both && values.proposal.has_cases() && self.stage < QUICK_STAGES
            }
        };
        is_needed && self.refutations[about] < MOST_REFUTATIONS[about] && self.evidence.cycle.is_none()
    }

    fn pass(
        &mut self,
        abouts: &[About],
        stages: usize,
        values: &mut dyn ExactValues,
        guessing: &Budget,
        budget: &Budget,
    ) -> Result<Pass> {
        let subject = self.evidence.subject;
        let vocabulary = Vocabulary::new(subject, &self.evidence.drawer.pools);
        let Some(examples) = self.fitted_examples() else { return Ok(Pass::Done) };
        let (mut guesser, mut meter) = (Guesser::new(subject, &vocabulary, &examples, abouts[0]), Meter::new(guessing));
        while self.stage < stages && abouts.iter().any(|&about| self.is_open(about)) {
            let Stage { level, bound } = STAGES[self.stage];
            guesser.reach(level, &mut meter)?;
            log::info!("{}: terms of cost {level} are built, in {} steps so far", subject.text, guessing.steps_spent());
            for &about in abouts {
                if self.is_open(about)
                    && let Some(proposal) = guesser.propose(about, bound, &mut meter)?
                    && self.try_out(&proposal, values, budget)? == Pass::Again
                {
                    return Ok(Pass::Again);
                }
                while about == About::Values
                    && self.is_open(about)
                    && self.sums_tried < MOST_SUMS
                    && !subject.is_misere()
                {
                    let Some(sum) = guesser.next_sum(&mut meter)? else { break };
                    self.try_sum(&guesser, &sum, values, budget)?;
                }
            }
            self.stage += 1;
        }
        Ok(Pass::Done)
    }

    fn try_sum(
        &mut self,
        guesser: &Guesser,
        sum: &SumOver,
        values: &mut dyn ExactValues,
        budget: &Budget,
    ) -> Result<()> {
        self.sums_tried += 1;
        log::info!("{}: the values are a sum over a view of cost {}", self.evidence.subject.text, sum.cost);
        let short = guesser.propose_sum(sum, &mut Meter::new(&budget.trial(STEPS_FOR_A_SHORT_SUMMAND)));
        if let Some(proposal) = unless_out_of_reach(short)?.flatten() {
            self.try_out(&proposal, values, budget)?;
        }
        if !self.is_open(About::Values) || sum.reads_places() {
            return Ok(());
        }
        match law_of_summand(&self.evidence, &sum.view, values, &budget.trial(STEPS_FOR_A_SUMMAND)) {
            Ok(Some(summand)) => self.try_out(&Proposal::of_written_sum(sum, summand), values, budget).map(drop),
            Err(error) if error.cause() == Cause::Cancelled => Err(error),
            _ => Ok(()),
        }
    }

    fn try_out(&mut self, proposal: &Proposal, values: &mut dyn ExactValues, budget: &Budget) -> Result<Pass> {
        let about = proposal.about;
        match self.evidence.judge(proposal, values, budget)? {
            Judgement::Stands(law) => self.laws[about] = Some(*law),
            Judgement::Untested(number) => {
                self.untested = Some(number);
                self.refutations[about] = usize::MAX;
            }
            Judgement::Refuted(points) => {
                let known = self.counterexamples.len();
                self.counterexamples.extend(points);
                self.refutations[about] += 1;
                if self.counterexamples.len() > known {
                    return Ok(Pass::Again);
                }
                // With nothing new to fit to, the same guess would come again.
                if !proposal.is_sum() {
                    self.refutations[about] = usize::MAX;
                }
            }
        }
        Ok(Pass::Done)
    }

    /// Gives each law what follows from the other.
    fn complete(&mut self, values: &mut dyn ExactValues, budget: &Budget) -> Result<()> {
        let is_bit = |example: &Example| example.truth.clone().value().is_none_or(|value| value.bit_length() <= 1);
        if let (None, Some(outcomes)) = (&self.laws.values, &self.laws.outcomes)
            && self.wanted != Wanted::Outcomes
            && self.evidence.subject.tree().is_none()
            && self.evidence.examples.iter().all(is_bit)
        {
            self.try_out(&outcomes.proposal.as_values(), values, budget)?;
        }
        if let Some(law) = self.laws.values.as_ref().filter(|_| !self.evidence.subject.has_instant_wins())
            && self.laws.outcomes.as_ref().is_none_or(|outcomes| law.basis() < outcomes.basis())
        {
            self.laws.outcomes = Some(law.zeros(self.evidence.subject, budget)?);
        }
        Ok(())
    }

    /// [`WIDTH`] examples, the smallest first: those that refuted a guess, and then by turns lost and won ones, small and any.
    fn fitted_examples(&self) -> Option<Vec<&Example>> {
        let is_patched = self.evidence.truth_of_empty().is_some();
        let usable = self
            .evidence
            .examples
            .iter()
            .filter(|example| !(is_patched && self.evidence.has_empty_list(&example.point)));
        let (mut chosen, others): (Vec<&Example>, Vec<_>) =
            usable.partition(|example| self.counterexamples.contains(&example.point));
        let (lost, won): (Vec<_>, Vec<_>) = others.into_iter().partition(|example| example.truth == Truth::LOST);
        let mut queues = [lost, won].map(|examples| varied(examples).into_iter());
        while chosen.len() < WIDTH && queues.iter().any(|queue| queue.len() > 0) {
            chosen.extend(queues.iter_mut().filter_map(Iterator::next));
        }
        chosen.truncate(WIDTH);
        chosen.sort_by_key(|example| (example.size.largest.max(example.size.length as i64), example.size));
        (!chosen.is_empty()).then(|| chosen.into_iter().cycle().take(WIDTH).collect())
    }
}

/// A number that looks random and, unlike a hash, is the same on every machine.
fn scrambled(seed: u64, values: &[Value]) -> u64 {
    values.iter().fold(seed, |seed, value| {
        let word = value.small().map_or_else(|| scrambled(seed, value.items()), i64::cast_unsigned);
        Rng::with_seed(seed.wrapping_add(word)).u64(..)
    })
}

/// In an order in which any first few cover the tiny ones and all lengths. It depends on the points alone, so that more
/// examples change little of it.
fn varied(examples: Vec<&Example>) -> Vec<&Example> {
    let mut ranked = Vec::new();
    for same_length in examples.chunk_by(|a, b| a.size.length == b.size.length) {
        let mut shuffled: Vec<_> = same_length.iter().copied().enumerate().collect();
        shuffled.sort_by_cached_key(|(_, example)| scrambled(0, &example.point));
        // Long lists are slow to fit to, and the tiny ones of each length hold most exceptions.
        let weight = 4 + same_length[0].size.length;
        ranked.extend(
            shuffled.into_iter().enumerate().map(|(rank, (place, example))| (rank.min(3 * place) * weight, example)),
        );
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, example)| example).collect()
}
