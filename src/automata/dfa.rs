//! Minimal deterministic automata, and how they are built.

use std::hash::Hash;

use indexmap::IndexSet;

use super::minimise::minimised;
use super::numeration::Numeration;
use crate::base::message::AutomataText;
use crate::base::{Budget, Cause, Error, Integer, Meter, Result};

/// A variable, which an automaton reads as one row of digits.
pub(crate) type Track = u32;
pub(crate) type State = u32;

/// The state that accepts nothing.
pub(crate) const DEAD: State = 0;

/// A wrong guess tends to give automata without end, so their size has a limit of its own.
const MOST_TRANSITIONS: usize = 1 << 25;
const MOST_STATES: usize = 1 << 20;
/// Each state has a row of this length. In binary that is 14 numbers at once.
const MOST_LETTERS: usize = 1 << 14;
/// A transition, and what minimising keeps about it.
const BYTES_PER_TRANSITION: usize = 20;

/// A letter holds a digit of each track, with that of the first track as its least significant one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Alphabet {
    pub numeration: Numeration,
    tracks: Vec<Track>,
    letters: usize,
}

impl Alphabet {
    pub fn new(numeration: Numeration, tracks: impl IntoIterator<Item = Track>) -> Result<Alphabet> {
        let mut tracks: Vec<Track> = tracks.into_iter().collect();
        tracks.sort_unstable();
        tracks.dedup();
        let letters = tracks.iter().fold(1, |letters: usize, _| letters.saturating_mul(numeration.radix()));
        if letters > MOST_LETTERS {
            return Err(Error::new(Cause::Method, AutomataText::TooManyTracks { tracks: tracks.len() }));
        }
        Ok(Alphabet { numeration, tracks, letters })
    }

    /// Ascending.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    pub fn letters(&self) -> usize {
        self.letters
    }

    /// The digit of each track, in order.
    pub fn digits(&self, letter: usize) -> impl Iterator<Item = u8> + use<> {
        let radix = self.numeration.radix();
        (0..self.tracks.len() as u32).map(move |place| (letter / radix.pow(place) % radix) as u8)
    }

    /// For each letter, the letter that some of its tracks make in the order given.
    pub(super) fn restricted_to(&self, tracks: &[Track]) -> Vec<usize> {
        let radix = self.numeration.radix();
        let place = |track: &Track| self.tracks.iter().position(|own| own == track).expect("it is one of the tracks");
        let units: Vec<usize> = tracks.iter().map(|track| radix.pow(place(track) as u32)).collect();
        (0..self.letters).map(|letter| units.iter().rfold(0, |own, unit| own * radix + letter / unit % radix)).collect()
    }

    /// The letters that spell a number on each of the first tracks, and 0 on the rest. The most significant is first.
    pub fn word(&self, numbers: &[Integer]) -> Option<Vec<usize>> {
        let mut word = Vec::new();
        for (number, place) in numbers.iter().zip(0..) {
            let digits = self.numeration.digits(number)?;
            word.resize(word.len().max(digits.len()), 0);
            let unit = self.numeration.radix().pow(place);
            word.iter_mut().zip(digits).for_each(|(letter, digit)| *letter += unit * usize::from(digit));
        }
        word.reverse();
        Some(word)
    }
}

/// A set of tuples. It is minimal and its states are numbered in a fixed way, so equal sets are equal values.
///
/// It accepts only greedy digits, and leading zeros make no difference to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dfa {
    pub(super) alphabet: Alphabet,
    /// A row for each state.
    pub(super) next: Vec<State>,
    pub(super) accepts: Vec<bool>,
}

impl Dfa {
    /// The automaton of the states that `step` reaches. The caller sees to digits that are not greedy, and to zeros.
    pub(super) fn explore<S: Hash + Eq + Clone>(
        alphabet: Alphabet,
        start: S,
        mut step: impl FnMut(&S, usize) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
        budget: &Budget,
    ) -> Result<Dfa> {
        let mut states: IndexSet<S, foldhash::fast::RandomState> = [start].into_iter().collect();
        let mut rows = Rows::new(alphabet, budget);
        while let Some(state) = states.get_index(rows.len()).cloned() {
            let target = |letter| step(&state, letter).map_or(DEAD, |next| states.insert_full(next).0 as State + 1);
            rows.push(accepts(&state), target)?;
        }
        Ok(rows.finish())
    }

    /// From a table that comes from elsewhere: state 0 is dead and state 1 is the start, to which zeros must lead back.
    pub fn from_table(alphabet: Alphabet, next: &[State], accepts: &[bool], budget: &Budget) -> Result<Dfa> {
        let letters = alphabet.letters();
        let is_whole = next.len() == accepts.len() * letters && next.iter().all(|&to| (to as usize) < accepts.len());
        if !is_whole || next.get(letters).is_some_and(|&after_zeros| after_zeros != 1) {
            return Err(Error::invalid(AutomataText::Malformed));
        }
        let mut rows = Rows::new(alphabet, budget);
        for (row, &accepts) in next.chunks(letters).zip(accepts).skip(1) {
            rows.push(accepts, |letter| row[letter])?;
        }
        rows.finish().only_greedy(budget)
    }

    /// All tuples.
    pub fn everything(alphabet: Alphabet, budget: &Budget) -> Result<Dfa> {
        let numeration = alphabet.numeration;
        if let Numeration::Base(_) = numeration {
            return Dfa::explore(alphabet, (), |(), _| Some(()), |()| true, budget);
        }
        let letters: Vec<Vec<u8>> = (0..alphabet.letters()).map(|letter| alphabet.digits(letter).collect()).collect();
        // The state has a bit for each track.
        let step = |&tight: &u32, letter: usize| {
            letters[letter].iter().zip(0..).try_fold(0, |next, (&digit, track)| {
                Some(next | u32::from(numeration.is_tight_after(tight >> track & 1 == 1, digit)?) << track)
            })
        };
        Dfa::explore(alphabet, 0, step, |&tight| tight == 0 || numeration.may_end_tight(), budget)
    }

    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    pub fn tracks(&self) -> &[Track] {
        self.alphabet.tracks()
    }

    pub fn numeration(&self) -> Numeration {
        self.alphabet.numeration
    }

    /// With the dead one.
    pub fn states(&self) -> usize {
        self.accepts.len()
    }

    pub fn is_empty(&self) -> bool {
        self.states() == 1
    }

    pub fn start(&self) -> State {
        if self.is_empty() { DEAD } else { 1 }
    }

    #[inline]
    pub fn row(&self, state: State) -> &[State] {
        &self.next[state as usize * self.alphabet.letters..][..self.alphabet.letters]
    }

    pub fn accepts(&self, state: State) -> bool {
        self.accepts[state as usize]
    }

    /// `None` if a number cannot be written.
    pub fn contains(&self, tuple: &[Integer]) -> Option<bool> {
        let word = self.alphabet.word(tuple)?;
        Some(self.accepts(word.into_iter().fold(self.start(), |state, letter| self.row(state)[letter])))
    }
}

/// An automaton under construction. Its first row is that of state 1, the start.
pub(super) struct Rows<'b> {
    unfinished: Dfa,
    meter: Meter<'b>,
}

impl<'b> Rows<'b> {
    pub fn new(alphabet: Alphabet, budget: &'b Budget) -> Self {
        let unfinished = Dfa { next: vec![DEAD; alphabet.letters()], accepts: vec![false], alphabet };
        Rows { unfinished, meter: Meter::new(budget) }
    }

    pub fn len(&self) -> usize {
        self.unfinished.states() - 1
    }

    pub fn push(&mut self, is_accepting: bool, target: impl FnMut(usize) -> State) -> Result<()> {
        let Dfa { alphabet, next, accepts } = &mut self.unfinished;
        if next.len() > MOST_TRANSITIONS || accepts.len() > MOST_STATES {
            return Err(Error::new(Cause::Method, AutomataText::TooManyStates { states: accepts.len() - 1 }));
        }
        self.meter.budget.fits(next.len() * BYTES_PER_TRANSITION)?;
        next.extend((0..alphabet.letters()).map(target));
        accepts.push(is_accepting);
        // This also pays for looking the state up, and for minimising it later.
        self.meter.tick(24 + 2 * alphabet.letters())
    }

    pub fn finish(self) -> Dfa {
        minimised(self.unfinished)
    }
}
