//! Intersection, union, complement, projection and renaming.

use indexmap::IndexSet;

use super::dfa::{Alphabet, DEAD, Dfa, Rows, State, Track};
use super::numeration::Numeration;
use crate::base::message::AutomataText;
use crate::base::{Budget, Cause, Error, Meter, Result};

impl Dfa {
    /// `keeps` must be false where neither accepts.
    fn product(&self, other: &Dfa, keeps: fn(bool, bool) -> bool, budget: &Budget) -> Result<Dfa> {
        if self.numeration() != other.numeration() {
            let message =
                AutomataText::NumerationsDoNotMix { one: self.numeration().name(), other: other.numeration().name() };
            return Err(Error::new(Cause::Method, message));
        }
        let alphabet = Alphabet::new(self.numeration(), [self.tracks(), other.tracks()].concat())?;
        let (own, theirs) = (alphabet.restricted_to(self.tracks()), alphabet.restricted_to(other.tracks()));
        let (needs_own, needs_theirs) = (!keeps(false, true), !keeps(true, false));
        let step = |&(a, b): &(State, State), letter: usize| {
            let (a, b) = (self.row(a)[own[letter]], other.row(b)[theirs[letter]]);
            let is_dead = a == DEAD && (needs_own || b == DEAD) || b == DEAD && needs_theirs;
            (!is_dead).then_some((a, b))
        };
        let accepts = |&(a, b): &(State, State)| keeps(self.accepts(a), other.accepts(b));
        Dfa::explore(alphabet, (self.start(), other.start()), step, accepts, budget)
    }

    pub fn and(&self, other: &Dfa, budget: &Budget) -> Result<Dfa> {
        self.product(other, |a, b| a && b, budget)
    }

    pub fn or(&self, other: &Dfa, budget: &Budget) -> Result<Dfa> {
        let either = self.product(other, |a, b| a || b, budget)?;
        if self.tracks() == other.tracks() { Ok(either) } else { either.only_greedy(budget) }
    }

    pub fn complement(&self, budget: &Budget) -> Result<Dfa> {
        Dfa::everything(self.alphabet.clone(), budget)?.product(self, |all, own| all && !own, budget)
    }

    pub(super) fn only_greedy(self, budget: &Budget) -> Result<Dfa> {
        match self.numeration() {
            Numeration::Base(_) => Ok(self),
            _ => self.and(&Dfa::everything(self.alphabet.clone(), budget)?, budget),
        }
    }

    /// The same set with more tracks, which may hold anything.
    pub fn widened(&self, tracks: impl IntoIterator<Item = Track>, budget: &Budget) -> Result<Dfa> {
        self.and(&Dfa::everything(Alphabet::new(self.numeration(), tracks)?, budget)?, budget)
    }

    /// Each track in turn reads one of `tracks`, which may repeat.
    pub fn reading(&self, tracks: &[Track], budget: &Budget) -> Result<Dfa> {
        assert_eq!(tracks.len(), self.tracks().len());
        let alphabet = Alphabet::new(self.numeration(), tracks.iter().copied())?;
        if alphabet.tracks() == tracks {
            return Ok(Dfa { alphabet, ..self.clone() });
        }
        let own = alphabet.restricted_to(tracks);
        let mut rows = Rows::new(alphabet, budget);
        for state in 1..self.states() as State {
            rows.push(self.accepts(state), |letter| self.row(state)[own[letter]])?;
        }
        Ok(rows.finish())
    }

    /// The tuples that some numbers on the `hidden` tracks complete.
    pub fn without(&self, hidden: &[Track], budget: &Budget) -> Result<Dfa> {
        let kept = self.tracks().iter().copied().filter(|track| !hidden.contains(track));
        let alphabet = Alphabet::new(self.numeration(), kept)?;
        let mut spellings = vec![Vec::new(); alphabet.letters()];
        for (letter, kept) in self.alphabet.restricted_to(alphabet.tracks()).into_iter().enumerate() {
            spellings[kept].push(letter);
        }
        // A hidden number may be longer than all the others.
        let start = self.closure(&spellings[0]).into_boxed_slice();
        let mut subsets: IndexSet<Box<[State]>, foldhash::fast::RandomState> = [start].into_iter().collect();
        let (mut rows, mut meter, mut lease) = (Rows::new(alphabet, budget), Meter::new(budget), budget.lease());
        let (mut is_target, mut targets) = (vec![false; self.states()], Vec::new());
        is_target[DEAD as usize] = true;
        while let Some(subset) = subsets.get_index(rows.len()).cloned() {
            meter.tick(subset.len() * self.alphabet.letters() / 4)?;
            lease.grow(64 + 4 * subset.len())?;
            rows.push(subset.iter().any(|&state| self.accepts(state)), |letter| {
                targets.clear();
                for row in subset.iter().map(|&state| self.row(state)) {
                    let reached = spellings[letter].iter().map(|&spelling| row[spelling]);
                    targets.extend(reached.filter(|&to| !std::mem::replace(&mut is_target[to as usize], true)));
                }
                if targets.is_empty() {
                    return DEAD;
                }
                targets.iter().for_each(|&to| is_target[to as usize] = false);
                targets.sort_unstable();
                let known = subsets.get_index_of(&targets[..]);
                known.unwrap_or_else(|| subsets.insert_full(targets[..].into()).0) as State + 1
            })?;
        }
        Ok(rows.finish())
    }

    /// The live states that words of some letters reach from the start, ascending.
    pub fn closure(&self, letters: &[usize]) -> Vec<State> {
        let mut reached: IndexSet<State, foldhash::fast::RandomState> = [self.start()].into_iter().collect();
        let mut done = 0;
        while let Some(&state) = reached.get_index(done) {
            reached.extend(letters.iter().map(|&letter| self.row(state)[letter]));
            done += 1;
        }
        let mut live: Vec<State> = reached.into_iter().filter(|&state| state != DEAD).collect();
        live.sort_unstable();
        live
    }
}
