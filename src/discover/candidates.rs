//! The guesses about one subject that nothing has refuted yet, and what is known to hold them to.

use super::guess::steps::{GIVEN_HEAPS, followed};
use super::guess::{Enumeration, GUESSERS};
use super::mending::Cases;
use super::prover::{Obstacle, Reading};
use super::{Point, Sample, Stages, Subject};
use crate::base::{Budget, Integer, Message, Result};
use crate::law::{About, ByAbout, Kind, Shared, Statement, Steps, Truth, shared};
use crate::rules::Interpreter;

/// Formulas are listed again on a larger table if the one that was found turns out wrong, but not without end.
const MOST_ENUMERATIONS: usize = 3;
/// Following runs fails for the same reason on every table, unless the first showed too few of them.
const MOST_FOLLOWS: usize = 2;
/// Each candidate costs a pass over every later table.
const MOST_KEPT: usize = 6;
/// A game whose table has so many cells and shows no pattern is not worth a larger one to a mere proof.
const BARREN_CELLS: usize = 1 << 16;

pub(super) struct Candidate {
    /// No other candidate of the subject has it.
    pub id: usize,
    pub pattern: Shared,
    pub origin: Origin,
    /// The side of the largest table that it was held against.
    pub held_to: usize,
    /// What automata make of it, once they have tried.
    pub reading: Option<Result<Reading, Obstacle>>,
    /// Why it has no proof, once one was tried.
    pub obstacle: Option<Obstacle>,
    /// At how many of the subject's suspect positions it was probed; `None` before any probe.
    pub probed: Option<usize>,
    pub vetted: Option<Vetted>,
}

#[derive(Clone)]
pub(super) enum Origin {
    /// From a table with this side.
    Fitted(usize),
    /// From a table for small parameters, whose heaps have this side. It holds on lines at larger ones too.
    Lines { side: usize, tested: Message },
    /// From a counterexample that no table reaches, so that only a proof can bear it out.
    Mended(Cases),
}

/// That a candidate passed the thorough tests.
#[derive(Clone)]
pub(super) struct Vetted {
    /// The side of the table at the time.
    pub side: usize,
    pub had_proved_outcomes: bool,
    /// The least place where the rule may change, and at which no test was complete.
    pub untested: Option<Integer>,
}

/// The truth at a position beyond the table.
#[derive(Clone)]
pub(super) struct Fact {
    pub point: Point,
    pub truth: Truth,
}

#[derive(Default)]
struct Enumerations {
    runs: usize,
    found_formula: bool,
}

pub(super) struct Candidates {
    pub stages: Stages,
    /// The smallest first.
    pub lists: ByAbout<Vec<Candidate>>,
    /// Every counterexample so far. A law that one refuted is often guessed again in another form.
    pub facts: Vec<Fact>,
    /// Some positions of the lines at larger parameters, which refute most automata sooner than a try at a proof does.
    pub on_lines: Vec<Fact>,
    /// The positions at which some candidate contradicted itself, so that others are likely to.
    pub suspects: Vec<Point>,
    /// The steps that it took to review the guesses and to make new ones, on the last table.
    pub upkeep: u64,
    /// The size and the statement of all that were ever in a list.
    seen: ByAbout<Vec<(usize, Statement)>>,
    enumerations: ByAbout<Enumerations>,
    follows: usize,
}

impl Fact {
    pub fn allows(&self, about: About, pattern: &Shared, interpreter: &mut Interpreter) -> Result<bool> {
        match pattern.at(&self.point, interpreter) {
            Some(given) => Ok(Truth::given(about, given).agrees_with(&self.truth)),
            // A law that says nothing of a position is not wrong there.
            None => interpreter.meter.budget.spend(0).map(|()| true),
        }
    }
}

impl Candidates {
    pub fn new(stages: Stages) -> Candidates {
        Candidates {
            stages,
            lists: ByAbout::default(),
            facts: Vec::new(),
            on_lines: Vec::new(),
            suspects: Vec::new(),
            upkeep: 0,
            seen: ByAbout::default(),
            enumerations: ByAbout::default(),
            follows: 0,
        }
    }

    pub fn subject(&self) -> &Subject {
        &self.stages.subject
    }

    pub fn side(&self) -> usize {
        self.stages.values.side
    }

    pub fn cells(&self) -> usize {
        self.stages.values.cells.len()
    }

    /// How many positions have told against some guess.
    pub fn evidence(&self) -> usize {
        self.facts.len() + self.suspects.len()
    }

    pub fn sample(&self, about: About) -> Sample {
        if about == About::Values { self.stages.values.clone() } else { self.stages.values.outcomes() }
    }

    /// Keeps a pattern if it is new, and gives every fact and the whole table.
    pub fn offer(&mut self, pattern: Shared, origin: Origin, sample: &Sample, budget: &Budget) -> Result<()> {
        let (about, subject) = (sample.about, &self.stages.subject);
        let identity = (pattern.size(), pattern.statement(subject.naming(about)));
        if self.seen[about].contains(&identity) {
            return Ok(());
        }
        let mut interpreter = Interpreter::new(&subject.rules, budget);
        for fact in self.facts.iter().chain(&self.on_lines) {
            if !fact.allows(about, &pattern, &mut interpreter)? {
                return Ok(());
            }
        }
        if !sample.is_given_by(&*pattern, &mut interpreter)? {
            return Ok(());
        }
        log::info!("{}: a guess that fits the table: {}", subject.text, identity.1.headline.in_english());
        self.seen[about].push(identity);
        let id = self.seen[about].len();
        let (reading, obstacle, probed, vetted) = (None, None, None, None);
        let list = &mut self.lists[about];
        list.push(Candidate { id, pattern, origin, held_to: sample.side, reading, obstacle, probed, vetted });
        list.sort_by_key(|candidate| candidate.pattern.size());
        Ok(())
    }

    /// Drops a candidate that is wrong at a position, or that disagrees there with what it says of the options.
    pub fn refute(&mut self, about: About, id: usize, point: &[Integer]) -> Option<Candidate> {
        let place = self.lists[about].iter().position(|candidate| candidate.id == id)?;
        let (refuted, subject) = (self.lists[about].remove(place), self.subject());
        let headline = refuted.pattern.statement(subject.naming(about)).headline;
        log::info!("{}: false, as {} shows: {}", subject.text, subject.place(point), headline.in_english());
        Some(refuted)
    }

    /// Keeps a counterexample, and holds every candidate to it.
    pub fn learn(&mut self, fact: Fact, budget: &Budget) {
        // This must not be left half done, and a few evaluations are no work to speak of.
        let (rules, budget) = (self.subject().rules.clone(), budget.to_finish(u64::MAX));
        let mut interpreter = Interpreter::new(&rules, &budget);
        for about in About::BOTH {
            let is_wrong = |own: &&Candidate| !fact.allows(about, &own.pattern, &mut interpreter).unwrap_or(false);
            let wrong: Vec<usize> = self.lists[about].iter().filter(is_wrong).map(|own| own.id).collect();
            for id in wrong {
                self.refute(about, id, &fact.point);
            }
        }
        self.facts.push(fact);
    }

    /// Drops what the present table refutes. If the budget runs out, the rest stand on the earlier table.
    pub fn review(&mut self, about: About, budget: &Budget) -> Result<()> {
        if self.lists[about].is_empty() {
            return Ok(());
        }
        let sample = self.sample(about);
        let mut interpreter = Interpreter::new(&self.stages.subject.rules, budget);
        let (list, mut place) = (&mut self.lists[about], 0);
        while let Some(candidate) = list.get_mut(place) {
            if place < MOST_KEPT && sample.is_given_by(&*candidate.pattern, &mut interpreter)? {
                candidate.held_to = sample.side;
                place += 1;
            } else {
                list.remove(place);
            }
        }
        Ok(())
    }

    /// Fits patterns to a table whose side is `margin` times shorter.
    pub fn guess(&mut self, about: About, margin: usize, budget: &Budget) -> Result<()> {
        let sample = self.sample(about);
        let side = sample.side.div_ceil(margin);
        // A scope's holes may hide a pattern that the whole game has.
        let whole = self.stages.unmasked.as_ref().map(|whole| whole.corner(side));
        let whole = whole.map(|whole| if about == About::Values { whole } else { whole.outcomes() });
        let own = sample.corner(side);
        for part in whole.filter(|whole| whole.cells != own.cells).into_iter().chain([own]) {
            budget.spend(part.cells.len() as u64)?;
            for guesser in GUESSERS {
                for pattern in guesser(&part, budget)? {
                    self.offer(pattern, Origin::Fitted(part.side), &sample, budget)?;
                }
            }
        }
        Ok(())
    }

    pub fn guesses_made(&self, about: About) -> usize {
        self.seen[about].len()
    }

    pub fn is_barren(&self) -> bool {
        self.lists.values.is_empty() && self.lists.outcomes.is_empty() && self.cells() >= BARREN_CELLS
    }

    pub fn has_enumerated(&self) -> bool {
        self.enumerations.values.runs + self.enumerations.outcomes.runs > 0
    }

    fn is_enumeration_due(&self, about: About) -> bool {
        let Enumerations { runs, found_formula } = self.enumerations[about];
        let has_lost_it = found_formula && self.lists[about].iter().all(|own| own.pattern.kind() != Kind::Formula);
        runs == 0 || runs < MOST_ENUMERATIONS && has_lost_it
    }

    /// Lists formulas. `constants` are numbers that they are likely to have.
    pub fn enumerate(&mut self, abouts: &[About], constants: &[i64], budget: &Budget) -> Result<()> {
        let due: Vec<About> = abouts.iter().copied().filter(|&about| self.is_enumeration_due(about)).collect();
        if due.is_empty() {
            return Ok(());
        }
        let (rules, mut enumeration) =
            (self.subject().rules.clone(), Enumeration::new(&self.stages.values, constants, budget));
        for about in due {
            let largest_wanted = self.lists[about].first().map_or(usize::MAX, |best| best.pattern.size());
            let sample = self.sample(about);
            let found = match &mut enumeration {
                Some(enumeration) => {
                    enumeration.find(&sample, largest_wanted, &mut Interpreter::new(&rules, budget))?
                }
                None => Vec::new(),
            };
            let runs = self.enumerations[about].runs + 1;
            self.enumerations[about] = Enumerations { runs, found_formula: !found.is_empty() };
            for formula in found {
                self.offer(formula, Origin::Fitted(sample.side), &sample, budget)?;
            }
        }
        Ok(())
    }

    /// Follows long runs with the rule, once there are any.
    pub fn follow(&mut self, abouts: &[About], budget: &Budget) -> Result<()> {
        if self.follows >= MOST_FOLLOWS || abouts.iter().all(|&about| self.best(about).is_some()) {
            return Ok(());
        }
        self.follows += 1;
        let Some(runs) = followed(self.subject(), &self.stages.values, budget)? else { return Ok(()) };
        for &about in abouts {
            let steps = shared(Steps::new(about, runs.clone()));
            self.offer(steps, Origin::Fitted(GIVEN_HEAPS), &self.sample(about), budget)?;
        }
        Ok(())
    }

    /// Whether it has held on a table much larger than the one that it was made from.
    pub fn is_confirmed(&self, candidate: &Candidate) -> bool {
        match candidate.origin {
            // With four axes, half as long a side again makes five times the cells.
            Origin::Fitted(side) if self.stages.values.axes >= 4 => 3 * side <= 2 * candidate.held_to,
            Origin::Fitted(side) => side * self.stages.margin() <= candidate.held_to,
            Origin::Lines { .. } => true,
            Origin::Mended(_) => false,
        }
    }

    /// Whether the smallest guess needs only a larger table to become a conjecture.
    pub fn is_waiting(&self, about: About) -> bool {
        let mut fitted = self.lists[about].iter().filter(|own| !matches!(own.origin, Origin::Mended(_)));
        fitted.next().is_some_and(|smallest| !self.is_confirmed(smallest))
    }

    /// The smallest candidate that the tables bear out.
    pub fn best(&self, about: About) -> Option<&Candidate> {
        let list = &self.lists[about];
        if list.is_empty() || self.stages.values.inside().next().is_none() {
            return None;
        }
        let is_quiet = self.is_too_quiet(about);
        let sees_far = |own: &Candidate| matches!(own.pattern.kind(), Kind::Runs | Kind::Sequence | Kind::Steps);
        list.iter().find(|candidate| self.is_confirmed(candidate) && (!is_quiet || sees_far(candidate)))
    }

    /// A single axis with a few runs that grow long may well change again far beyond the table.
    fn is_too_quiet(&self, about: About) -> bool {
        const FEW_RUNS: usize = 8;
        /// Changes before this heap are the usual start of a game.
        const EARLY: usize = 64;
        if self.stages.values.axes != 1 {
            return false;
        }
        let starts: Vec<usize> = self.sample(about).changes().map(|run| run.0).take(FEW_RUNS + 1).collect();
        let is_late = |&last: &usize| last > EARLY && last.saturating_mul(last) > self.side();
        starts.len() <= FEW_RUNS && starts.last().is_some_and(is_late)
    }
}
