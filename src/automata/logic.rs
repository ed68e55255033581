//! First-order statements about natural numbers, and the automata that decide them.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;

use super::arithmetic::Sign;
use super::dfa::{Alphabet, Dfa, Track};
use super::linear::Linear;
use super::numeration::Numeration;
use crate::base::message::AutomataText;
use crate::base::{Budget, Cause, Error, Integer, Result};

/// A statement. Clones share it, and are decided once.
#[derive(Clone, Debug)]
pub(crate) struct Logic(Arc<Node>);

#[derive(Debug)]
struct Node {
    kind: Kind,
    free: BTreeSet<Track>,
    /// The numeration that its automata are written in, if it has any.
    numeration: Option<Numeration>,
}

#[derive(Debug)]
pub(super) enum Kind {
    Zero(Linear),
    Natural(Linear),
    Multiple(Linear, Integer),
    Holds(Arc<Dfa>, Vec<Track>),
    Not(Logic),
    /// Some numbers on the tracks make all of the statements true.
    All(Vec<Track>, Vec<Logic>),
    Any(Vec<Logic>),
}

impl Logic {
    fn new(kind: Kind) -> Logic {
        let inner = match &kind {
            Kind::Not(inner) => std::slice::from_ref(inner),
            Kind::All(_, inner) | Kind::Any(inner) => inner,
            _ => &[],
        };
        let mut free: BTreeSet<Track> = inner.iter().flat_map(Logic::tracks).collect();
        let mut numeration = inner.iter().find_map(Logic::numeration);
        match &kind {
            Kind::Zero(form) | Kind::Natural(form) | Kind::Multiple(form, _) => free.extend(form.tracks()),
            Kind::Holds(dfa, tracks) => (free, numeration) = (tracks.iter().copied().collect(), Some(dfa.numeration())),
            Kind::All(hidden, _) => free.retain(|track| !hidden.contains(track)),
            Kind::Not(_) | Kind::Any(_) => {}
        }
        Logic(Arc::new(Node { kind, free, numeration }))
    }

    pub(super) fn kind(&self) -> &Kind {
        &self.0.kind
    }

    pub fn truth(holds: bool) -> Logic {
        Logic::new(if holds { Kind::All(Vec::new(), Vec::new()) } else { Kind::Any(Vec::new()) })
    }

    /// Its truth, if that is plain without an automaton.
    pub fn as_truth(&self) -> Option<bool> {
        match &self.0.kind {
            Kind::All(_, inner) if inner.is_empty() => Some(true),
            Kind::Any(inner) if inner.is_empty() => Some(false),
            _ => None,
        }
    }

    /// The free ones, ascending.
    pub fn tracks(&self) -> impl Iterator<Item = Track> {
        self.0.free.iter().copied()
    }

    pub fn numeration(&self) -> Option<Numeration> {
        self.0.numeration
    }

    pub fn equal(left: &Linear, right: &Linear) -> Logic {
        let difference = left - right;
        match difference.as_number() {
            Some(number) => Logic::truth(number.is_zero()),
            None => Logic::new(Kind::Zero(difference)),
        }
    }

    pub fn at_most(left: &Linear, right: &Linear) -> Logic {
        match right - left {
            room if room.is_natural() => Logic::truth(true),
            room if (&room * -1 + -1).is_natural() => Logic::truth(false),
            room => Logic::new(Kind::Natural(room)),
        }
    }

    pub fn less(left: &Linear, right: &Linear) -> Logic {
        Logic::at_most(&(left.clone() + 1), right)
    }

    /// The modulus is positive.
    pub fn multiple(form: Linear, modulus: Integer) -> Logic {
        Logic::new(Kind::Multiple(form, modulus))
    }

    /// The automaton accepts the numbers on these tracks, taken in the order of its own.
    pub fn holds(dfa: &Arc<Dfa>, tracks: Vec<Track>) -> Logic {
        Logic::new(Kind::Holds(dfa.clone(), tracks))
    }

    pub fn not(&self) -> Logic {
        self.as_truth().map_or_else(|| Logic::new(Kind::Not(self.clone())), |holds| Logic::truth(!holds))
    }

    pub fn all(statements: impl IntoIterator<Item = Logic>) -> Logic {
        Logic::exists(|_| false, statements)
    }

    /// Some numbers on the tracks that `is_hidden` picks make all of the statements true.
    pub fn exists(is_hidden: impl Fn(Track) -> bool, statements: impl IntoIterator<Item = Logic>) -> Logic {
        let open: Vec<Logic> = statements.into_iter().filter(|one| one.as_truth() != Some(true)).collect();
        let hidden: BTreeSet<Track> = open.iter().flat_map(Logic::tracks).filter(|&track| is_hidden(track)).collect();
        match &open[..] {
            _ if open.iter().any(|one| one.as_truth().is_some()) => Logic::truth(false),
            [one] if hidden.is_empty() => one.clone(),
            _ => Logic::new(Kind::All(hidden.into_iter().collect(), open)),
        }
    }

    pub fn any(statements: impl IntoIterator<Item = Logic>) -> Logic {
        let open: Vec<Logic> = statements.into_iter().filter(|one| one.as_truth() != Some(false)).collect();
        match &open[..] {
            _ if open.iter().any(|one| one.as_truth().is_some()) => Logic::truth(true),
            [one] => one.clone(),
            _ => Logic::new(Kind::Any(open)),
        }
    }

    /// That a track holds a number.
    pub fn is(track: Track, number: impl Into<Integer>) -> Logic {
        Logic::equal(&Linear::track(track), &Linear::number(number))
    }

    /// The automaton accepts what stands on its own tracks.
    pub fn of(dfa: &Arc<Dfa>) -> Logic {
        Logic::holds(dfa, dfa.tracks().to_vec())
    }

    /// The same, with each of its tracks moved to another.
    pub fn moved(dfa: &Arc<Dfa>, place: impl Fn(Track) -> Track) -> Logic {
        Logic::holds(dfa, dfa.tracks().iter().map(|&track| place(track)).collect())
    }

    /// Exactly one of the two holds.
    pub fn differs(&self, other: &Logic) -> Logic {
        Logic::any([Logic::all([self.clone(), other.not()]), Logic::all([self.not(), other.clone()])])
    }
}

/// Turns statements into automata of one numeration.
pub(crate) struct Decider<'b> {
    pub numeration: Numeration,
    pub budget: &'b Budget,
    /// By address. Each statement is kept, so that its address is not used again.
    decided: HashMap<usize, (Logic, Arc<Dfa>)>,
}

impl<'b> Decider<'b> {
    pub fn new(numeration: Numeration, budget: &'b Budget) -> Self {
        Decider { numeration, budget, decided: HashMap::default() }
    }

    pub fn is_possible(&mut self, statements: impl IntoIterator<Item = Logic>) -> Result<bool> {
        Ok(!self.automaton(&Logic::exists(|_| true, statements))?.is_empty())
    }

    /// The automaton of a statement on tracks 0, 1, ..., which must include all of its free ones.
    pub fn relation(&mut self, statement: &Logic, tracks: usize) -> Result<Arc<Dfa>> {
        assert!(statement.tracks().all(|track| (track as usize) < tracks));
        Ok(self.automaton(statement)?.widened(0..tracks as Track, self.budget)?.into())
    }

    /// Its tracks are the statement's free ones.
    pub fn automaton(&mut self, statement: &Logic) -> Result<Arc<Dfa>> {
        let address = Arc::as_ptr(&statement.0) as usize;
        if let Some((_, known)) = self.decided.get(&address) {
            return Ok(known.clone());
        }
        let dfa = Arc::new(self.budget.with_stack(|| self.build(statement))?);
        if Arc::strong_count(&statement.0) > 1 {
            self.decided.insert(address, (statement.clone(), dfa.clone()));
        }
        Ok(dfa)
    }

    fn build(&mut self, statement: &Logic) -> Result<Dfa> {
        let (numeration, budget) = (self.numeration, self.budget);
        match &statement.0.kind {
            Kind::Zero(form) => Dfa::linear(numeration, form, Sign::Zero, budget),
            Kind::Natural(form) => Dfa::linear(numeration, form, Sign::AtLeastZero, budget),
            Kind::Multiple(form, modulus) => Dfa::multiple(numeration, form, modulus, budget),
            Kind::Holds(dfa, tracks) if dfa.numeration() == numeration => dfa.reading(tracks, budget),
            Kind::Holds(dfa, _) => {
                let message =
                    AutomataText::NeedsTwoNumerations { one: numeration.name(), other: dfa.numeration().name() };
                Err(Error::new(Cause::Method, message))
            }
            Kind::Not(inner) => self.automaton(inner)?.complement(budget),
            Kind::Any(inner) => {
                let nothing = self.everything()?.complement(budget)?;
                inner.iter().try_fold(nothing, |union, one| union.or(&*self.automaton(one)?, budget))
            }
            Kind::All(hidden, inner) => {
                let factors = inner.iter().map(|one| self.automaton(one)).collect::<Result<_>>()?;
                self.eliminate(hidden.clone(), factors)
            }
        }
    }

    fn everything(&self) -> Result<Dfa> {
        Dfa::everything(Alphabet::new(self.numeration, [])?, self.budget)
    }

    /// Hides first the track that joins the fewest others, since the work is exponential in the tracks read at once.
    fn eliminate(&self, mut hidden: Vec<Track>, mut factors: Vec<Arc<Dfa>>) -> Result<Dfa> {
        loop {
            let joined = |track: &Track| -> BTreeSet<Track> {
                let readers = factors.iter().filter(|factor| factor.tracks().contains(track));
                readers.flat_map(|factor| factor.tracks()).copied().collect()
            };
            let Some(tracks) = hidden.iter().rev().map(joined).min_by_key(BTreeSet::len) else {
                return self.intersect(factors);
            };
            let within = factors.extract_if(.., |factor| factor.tracks().iter().all(|track| tracks.contains(track)));
            let product = self.intersect(within.collect())?;
            let is_done = |track: &mut Track| factors.iter().all(|factor| !factor.tracks().contains(track));
            let done: Vec<Track> = hidden.extract_if(.., is_done).collect();
            factors.push(product.without(&done, self.budget)?.into());
        }
    }

    fn intersect(&self, mut factors: Vec<Arc<Dfa>>) -> Result<Dfa> {
        factors.sort_by_key(|factor| factor.states());
        let Some((first, rest)) = factors.split_first() else { return self.everything() };
        rest.iter().try_fold(Dfa::clone(first), |product, factor| product.and(factor, self.budget))
    }
}
