//! The guesses about one subject that no table and no proof has refuted yet.

use std::collections::HashSet;
use std::sync::Arc;

use super::following::{GIVEN_HEAPS, followed};
use super::stages::Stages;
use crate::base::{Budget, Result};
use crate::law::{About, Enumeration, GUESSERS, Sample, Shared, Steps};
use crate::rules::Interpreter;

/// Formulas are listed again on a larger table if the one that was found turns out wrong, but not without end.
const MOST_ENUMERATIONS: usize = 3;
const MOST_FOLLOWS: usize = 2;
const MOST_KEPT: usize = 6;

pub(super) struct Candidate {
    pub pattern: Shared,
    /// The side of the table that it was made from.
    pub fitted: usize,
    /// Why it has no proof, once one was tried.
    pub obstacle: Option<String>,
    pub is_spot_checked: bool,
}

pub(super) struct Candidates {
    pub stages: Stages,
    /// For values and for outcomes, the smallest first.
    pub lists: [Vec<Candidate>; 2],
    /// The statements of all that were ever in a list.
    seen: HashSet<String>,
    enumerations: [usize; 2],
    has_had_formula: [bool; 2],
    follows: usize,
}

impl Candidates {
    pub fn new(stages: Stages) -> Candidates {
        Candidates {
            stages,
            lists: Default::default(),
            seen: HashSet::new(),
            enumerations: [0; 2],
            has_had_formula: [false; 2],
            follows: 0,
        }
    }

    /// Keeps a pattern if it is new and gives the whole table.
    pub fn offer(
        &mut self,
        pattern: Shared,
        fitted: usize,
        sample: &Sample,
        interpreter: &mut Interpreter,
    ) -> Result<()> {
        let statement = format!(
            "{:?} {} {}",
            sample.about,
            pattern.size(),
            pattern.statement(self.stages.subject.naming(sample.about))
        );
        if !self.seen.contains(&statement) && sample.is_given_by(&*pattern, interpreter)? {
            self.seen.insert(statement);
            let list = &mut self.lists[sample.about as usize];
            list.push(Candidate { pattern, fitted, obstacle: None, is_spot_checked: false });
            list.sort_by_key(|candidate| candidate.pattern.size());
        }
        Ok(())
    }

    pub fn sample(&self, about: About) -> Sample {
        if about == About::Values { self.stages.values.clone() } else { self.stages.values.outcomes() }
    }

    /// Drops what the present table refutes. If time runs out, so is what was not yet held against it.
    pub fn review(&mut self, about: About, budget: &Budget) -> Result<()> {
        let untested = std::mem::take(&mut self.lists[about as usize]);
        if untested.is_empty() {
            return Ok(());
        }
        let (sample, mut interpreter) = (self.sample(about), Interpreter::new(&self.stages.subject.rules, budget));
        for candidate in untested {
            if self.lists[about as usize].len() < MOST_KEPT
                && sample.is_given_by(&*candidate.pattern, &mut interpreter)?
            {
                self.lists[about as usize].push(candidate);
            }
        }
        Ok(())
    }

    /// Fits patterns to a table whose side is `margin` times shorter.
    pub fn guess(&mut self, about: About, margin: usize, budget: &Budget) -> Result<()> {
        let (sample, rules) = (self.sample(about), self.stages.subject.rules.clone());
        let (part, mut interpreter) = (sample.corner(sample.side.div_ceil(margin)), Interpreter::new(&rules, budget));
        for guesser in GUESSERS {
            for pattern in guesser(&part, budget)? {
                self.offer(pattern, part.side, &sample, &mut interpreter)?;
            }
        }
        Ok(())
    }

    /// Whether so large a table has shown nothing that a larger one is worth its cost to a mere proof.
    pub fn is_barren(&self) -> bool {
        self.lists.iter().all(Vec::is_empty) && self.stages.values.cells.len() >= 1 << 16
    }

    pub fn has_enumerated(&self) -> bool {
        self.enumerations != [0; 2]
    }

    pub fn enumerate(&mut self, abouts: &[About], constants: &[i64], budget: &Budget) -> Result<()> {
        let (rules, mut enumeration) = (self.stages.subject.rules.clone(), None);
        let mut interpreter = Interpreter::new(&rules, budget);
        for &about in abouts {
            let (list, runs) = (&self.lists[about as usize], self.enumerations[about as usize]);
            let has_lost_it =
                self.has_had_formula[about as usize] && list.iter().all(|own| own.pattern.kind() != "formula");
            if runs > 0 && (runs >= MOST_ENUMERATIONS || !has_lost_it) {
                continue;
            }
            let (most, sample) = (list.first().map_or(usize::MAX, |best| best.pattern.size()), self.sample(about));
            let enumeration =
                enumeration.get_or_insert_with(|| Enumeration::new(&self.stages.values, constants, budget));
            let found = enumeration
                .as_mut()
                .map_or(Ok(Vec::new()), |enumeration| enumeration.find(&sample, most, &mut interpreter))?;
            (self.enumerations[about as usize], self.has_had_formula[about as usize]) = (runs + 1, !found.is_empty());
            found.into_iter().try_for_each(|formula| self.offer(formula, sample.side, &sample, &mut interpreter))?;
        }
        Ok(())
    }

    /// Whether it has held on a table much larger than the one that it was made from.
    pub fn is_confirmed(&self, candidate: &Candidate) -> bool {
        candidate.fitted * self.stages.margin() <= self.stages.values.side
    }

    /// Follows long runs with the rule, once there are any.
    pub fn follow(&mut self, abouts: &[About], budget: &Budget) -> Result<()> {
        let subject = self.stages.subject.clone();
        let is_due = |about: &About| self.best(*about).is_none();
        if self.follows >= MOST_FOLLOWS || !abouts.iter().any(is_due) {
            return Ok(());
        }
        self.follows += 1;
        let Some(runs) = followed(&subject, &self.stages.values, budget)? else { return Ok(()) };
        abouts.iter().try_for_each(|&about| {
            let steps = Arc::new(Steps::new(about, runs.clone()));
            self.offer(steps, GIVEN_HEAPS, &self.sample(about), &mut Interpreter::new(&subject.rules, budget))
        })
    }

    /// The smallest candidate that deserves to be called a conjecture.
    pub fn best(&self, about: About) -> Option<&Candidate> {
        let list = &self.lists[about as usize];
        let is_quiet = !list.is_empty() && self.is_too_quiet(about);
        let sees_far = |candidate: &Candidate| ["runs", "sequence", "steps"].contains(&candidate.pattern.kind());
        list.iter().find(|candidate| self.is_confirmed(candidate) && (!is_quiet || sees_far(candidate)))
    }

    /// A single axis with a few runs that grow long may well change again far beyond the table.
    fn is_too_quiet(&self, about: About) -> bool {
        const FEW: usize = 8;
        let starts = || self.sample(about).changes().map(|run| run.0).take(FEW + 1).collect::<Vec<_>>();
        let is_late = |last: &usize| *last > 64 && last.saturating_mul(*last) > self.stages.values.side;
        self.stages.values.axes == 1 && matches!(&starts()[..], all @ [.., last] if all.len() <= FEW && is_late(last))
    }
}
