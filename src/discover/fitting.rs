//! When formulas with cases are fitted, and to which table.

use super::candidates::{Candidate, Candidates, Fact, Origin};
use super::guess::{Fit, Observations, Outline, Vocabulary, fit, union_of_cells};
use super::lines::{Lines, Tests};
use super::search::Search;
use super::{Effort, Sample};
use crate::base::{Budget, Integer, Result, unless_out_of_reach};
use crate::law::{About, ByAbout, Claim, Closed, Kind, Shared, Truth, shared};
use crate::rules::Interpreter;
use crate::rules::program::Expr;

/// A formula is fitted again to a larger table if the one that was found turns out wrong, but not without end.
const MOST_FITS: usize = 3;
const STEPS_TO_FIT: u64 = 30_000_000;
/// A formula is fitted to no more of a table, and held to all of it.
const MOST_CELLS: usize = 1 << 15;
const MOST_CELLS_IF_MISLED: usize = 1 << 18;
/// The size of `n % (a + b) / a`. No formula with cases is shorter.
const SHORT: usize = 7;
/// A formula that some lines refute is fitted to those as well, and then needs new ones.
const ROUNDS_OF_LINES: u64 = 2;
/// Guesses that are no formulas are held to so many positions of the lines. A false one is wrong at most of them.
const SAMPLED_FROM_LINES: usize = 256;

/// What has been fitted so far.
#[derive(Default)]
pub(super) struct Fits {
    counts: ByAbout<usize>,
    has_found: ByAbout<bool>,
    /// The least values of the axes from which on a formula fits, if none fits everywhere.
    pub narrower: Option<Vec<usize>>,
}

impl Search<'_> {
    pub fn fit_formulas(&mut self, open: &[About], budget: &Budget) -> Result<()> {
        let outline = super::outline::outline(self.subject(), &self.constants);
        let takes_conjectures = matches!(self.effort, Effort::Full | Effort::Usual);
        let mut due = open.to_vec();
        due.retain(|&about| self.is_fit_due(about) && (takes_conjectures || self.prover.can_prove(about)));
        if due.is_empty() || outline.heaps.is_empty() {
            return Ok(());
        }
        if Lines::are_possible(&outline) && takes_conjectures && self.fits.counts[due[0]] == 0 {
            due.iter().for_each(|&about| self.fits.counts[about] += 1);
            if self.fit_to_lines(&outline, &due, budget)? {
                return Ok(());
            }
        }
        due.into_iter().try_for_each(|about| self.fit_to_table(&outline, about, budget))
    }

    /// The subject's formulas, if another tracked game has as many axes and so may have the same law.
    pub fn formulas_to_lend(&self, index: usize, about: About) -> Vec<Shared> {
        let may_share = index > 0 && self.tracked[index].subject().axes.len() == self.subject().axes.len();
        let formulas =
            self.tracked[0].lists[about].iter().filter(|own| may_share && own.pattern.kind() == Kind::Formula);
        formulas.map(|own| own.pattern.clone()).collect()
    }

    fn is_fit_due(&self, about: About) -> bool {
        let has_formula = self.tracked[0].lists[about].iter().any(|own| own.pattern.kind() == Kind::Formula);
        let count = self.fits.counts[about];
        count == 0 || count < MOST_FITS && self.fits.has_found[about] && !has_formula
    }

    /// Whether a formula with cases could not be better than a guess that there is.
    fn has_short_guess(&self, about: About) -> bool {
        let list = &self.tracked[0].lists[about];
        list.first().is_some_and(|own| own.pattern.size() <= SHORT)
            || list.iter().any(|own| own.pattern.kind() == Kind::Beatty)
    }

    fn fit_to_table(&mut self, outline: &Outline, about: About, budget: &Budget) -> Result<()> {
        self.fits.counts[about] += 1;
        if self.has_short_guess(about) {
            self.fits.has_found[about] = true;
            return Ok(());
        }
        let sample = self.tracked[0].sample(about);
        let observations = Observations::of_table(&sample, MOST_CELLS);
        let vocabulary = Vocabulary::new(outline, &observations, &mut Interpreter::new(&self.subject().rules, budget))?;
        let Some(formula) = self.fitted_formula(&observations, &vocabulary, budget)? else {
            return self.fit_cells(&sample, budget);
        };
        self.fits.has_found[about] = true;
        let origin = Origin::Fitted(sample.side_within(MOST_CELLS));
        self.tracked[0].offer(shared(Closed::new(formula)), origin, &sample, budget)
    }

    /// With many heaps a corner is so short that it may mislead. Then more of the table is used.
    fn fit_cells(&mut self, sample: &Sample, budget: &Budget) -> Result<()> {
        let mut sides = vec![sample.side_within(MOST_CELLS), sample.side_within(MOST_CELLS_IF_MISLED)];
        sides.dedup();
        self.fits.has_found[sample.about] = false;
        for side in sides {
            let found = union_of_cells(&sample.corner(side), &budget.trial(STEPS_TO_FIT));
            let formulas = unless_out_of_reach(found)?.unwrap_or_default();
            if formulas.is_empty() {
                break;
            }
            self.fits.has_found[sample.about] = true;
            let formulas: Vec<Shared> = formulas.into_iter().map(Closed::new).map(shared).collect();
            if self.tracked[0].offer_all(&formulas, side, sample, budget)? {
                break;
            }
        }
        Ok(())
    }

    /// A formula for all of the observations.
    fn fitted_formula(&mut self, all: &Observations, vocabulary: &Vocabulary, budget: &Budget) -> Result<Option<Expr>> {
        let (subject, trial) = (self.tracked[0].subject(), budget.trial(STEPS_TO_FIT));
        let found = unless_out_of_reach(fit(all, vocabulary, &mut Interpreter::new(&subject.rules, &trial)))?.flatten();
        log::info!("{}: fitting a formula with cases took {} steps", subject.text, trial.steps_spent());
        Ok(match found {
            Some(Fit { formula, from: None }) => Some(formula),
            Some(Fit { from, .. }) => {
                self.fits.narrower = self.fits.narrower.take().or(from);
                None
            }
            None => None,
        })
    }

    /// Returns false if the lines are out of reach.
    fn fit_to_lines(&mut self, outline: &Outline, due: &[About], budget: &Budget) -> Result<bool> {
        let subject = self.subject().clone();
        let lines = Lines { subject: &subject, outline };
        let before = budget.steps_spent();
        let Some(fitted) = lines.fitted(self.values, budget)? else { return Ok(false) };
        log::info!("{}: a table for small parameters took {} steps", subject.text, budget.steps_spent() - before);
        let (mut known, mut open) = (fitted.values.clone(), due.to_vec());
        known.extend(&Observations::of_table(&self.tracked[0].stages.values, MOST_CELLS / 4));
        for round in 0..ROUNDS_OF_LINES {
            let mut guessed = Vec::new();
            for about in open {
                self.tracked[0].hold_to(&known.telling(about), budget)?;
                if !self.has_short_guess(about) {
                    let vocabulary = Vocabulary::new(
                        outline,
                        &fitted.values.telling(about),
                        &mut Interpreter::new(&subject.rules, budget),
                    )?;
                    if let Some(formula) = self.fitted_formula(&known.telling(about), &vocabulary, budget)? {
                        let (candidates, formula) = (&mut self.tracked[0], shared(Closed::new(formula)));
                        candidates.offer(
                            formula,
                            Origin::Fitted(candidates.side()),
                            &candidates.sample(about),
                            budget,
                        )?;
                    }
                }
                guessed.extend(self.tracked[0].formulas(about, budget)?.first().map(|_| about));
            }
            if guessed.is_empty() {
                break;
            }
            let before = budget.steps_spent();
            let Some(Tests { values, range }) = lines.tests(round, self.values, budget)? else { break };
            log::info!(
                "{}: a table for {} took {} steps",
                subject.text,
                range.in_english(),
                budget.steps_spent() - before
            );
            open = Vec::new();
            for about in guessed {
                let survivors = self.tracked[0].hold_to(&values.telling(about), budget)?;
                open.extend(survivors.is_empty().then_some(about));
                for candidate in self.tracked[0].lists[about].iter_mut().filter(|own| survivors.contains(&own.id)) {
                    candidate.origin = Origin::Lines { side: fitted.heap_side, tested: range.clone() };
                }
            }
            self.tracked[0].hold_others_to(&values, budget)?;
            known.extend(&values);
        }
        Ok(true)
    }
}

/// A candidate that is one expression.
struct Formula {
    id: usize,
    expr: Expr,
}

impl Candidates {
    fn formulas(&self, about: About, budget: &Budget) -> Result<Vec<Formula>> {
        let mut found = Vec::new();
        for candidate in self.lists[about].iter().filter(|own| own.pattern.kind() == Kind::Formula) {
            if let Some(Claim::Formula(formula)) = candidate.pattern.claim(budget)? {
                found.push(Formula { id: candidate.id, expr: formula.expr });
            }
        }
        Ok(found)
    }

    /// Offers formulas that come from a table with this side. Returns whether one is kept.
    pub fn offer_all(&mut self, formulas: &[Shared], side: usize, sample: &Sample, budget: &Budget) -> Result<bool> {
        let before = self.lists[sample.about].len();
        for formula in formulas {
            self.offer(formula.clone(), Origin::Fitted(side), sample, budget)?;
        }
        Ok(self.lists[sample.about].len() > before)
    }

    /// Holds the guesses that are no formulas, and all later ones, to a sample of some values.
    fn hold_others_to(&mut self, values: &Observations, budget: &Budget) -> Result<()> {
        let (rules, values) = (self.subject().rules.clone(), values.shuffled());
        let mut interpreter = Interpreter::new(&rules, budget);
        for row in values.rows().take(SAMPLED_FROM_LINES) {
            let fact = Fact { point: values.point(row), truth: Truth::Value(Integer::small(values.answers[row])) };
            for about in About::BOTH {
                for place in (0..self.lists[about].len()).rev() {
                    let Candidate { id, pattern, .. } = &self.lists[about][place];
                    if !fact.allows(about, pattern, &mut interpreter)? {
                        self.refute(about, *id, &fact.point);
                    }
                }
            }
            self.on_lines.push(fact);
        }
        Ok(())
    }

    /// Drops the formulas that some observations refute, and returns the ids of the others.
    fn hold_to(&mut self, observations: &Observations, budget: &Budget) -> Result<Vec<usize>> {
        let (rules, about, mut survivors) = (self.subject().rules.clone(), observations.about, Vec::new());
        for Formula { id, expr } in self.formulas(about, budget)? {
            let Some(&row) = observations.mistakes(&expr, 1, &mut Interpreter::new(&rules, budget))?.first() else {
                survivors.push(id);
                continue;
            };
            let (point, truth) =
                (observations.point(row), Truth::given(about, Integer::small(observations.answers[row])));
            self.refute(about, id, &point);
            self.learn(Fact { point, truth }, budget);
        }
        Ok(survivors)
    }
}
