//! The search of any rule, with machine code that lists the options.
//!
//! A position's key is its packed bits. If they are too many, they are kept apart, and the key is their number.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::refutation::{LARGEST_VALUE, Lister, Options, Probe, Refutation, Space, Style, Terms};
use super::search::{Interner, Oracle};
use crate::base::{Bits, Budget, Meter, Result};
use crate::jit::{Heap, OptionLister, SearchCode, compile_search, not_compiled};
use crate::rules::program::GameId;
use crate::rules::{Rules, State, Value};
use crate::shape::Slice;

/// A deeper search would need too much stack, and may be going round a cycle.
const LONGEST_PLAY: usize = 20_000;
/// Sizes are added to a penalty of 0, in 32 bits.
const LARGEST_COST: u64 = 1 << 31;

struct CompiledGame {
    rules: Rules,
    slices: Vec<Slice>,
    code: SearchCode,
    /// For each slice, what may give a value without a search.
    oracles: Vec<Option<Oracle>>,
    long_keys: Mutex<Interner>,
    spare_heaps: Mutex<Vec<Heap>>,
}

enum Keys {
    Narrow(Refutation<2>),
    Wide(Refutation<4>),
}

macro_rules! with_keys {
    ($keys:expr, $search:ident => $body:expr) => {
        match $keys {
            Keys::Narrow($search) => $body,
            Keys::Wide($search) => $body,
        }
    };
}

pub(crate) struct CompiledSearch {
    game: CompiledGame,
    keys: Keys,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl CompiledSearch {
    /// `None` if the rule or the position cannot be compiled. `oracle_of` is asked about each game that play reaches.
    pub fn new(
        rules: &Rules,
        slice: &Slice,
        start: &State,
        style: Style,
        oracle_of: impl Fn(GameId) -> Option<Oracle>,
        budget: &Budget,
    ) -> Option<CompiledSearch> {
        let slices = slice.reached(rules);
        let game = CompiledGame {
            code: compile_search(rules, &slices, budget)?,
            oracles: slices.iter().map(|slice| oracle_of(slice.game)).collect(),
            rules: rules.clone(),
            slices,
            long_keys: Mutex::new(Interner::new(budget)),
            spare_heaps: Mutex::default(),
        };
        // Later positions may be a little longer than the first.
        let is_narrow = match game.lister(budget).options.packed(start.game, &start.arguments)? {
            [_] => true,
            [_, last] => *last < 1 << 32,
            words => words.len() > 8,
        };
        let keys = if is_narrow { Keys::Narrow(Refutation::new(style)) } else { Keys::Wide(Refutation::new(style)) };
        Some(CompiledSearch { game, keys })
    }

    /// Whether play from the first position could come to a game with these unchanging arguments.
    pub fn covers(&self, game: GameId, arguments: &[Value]) -> bool {
        self.game.slices.iter().any(|slice| slice.holds(game, arguments))
    }

    pub fn may_use_oracle(&self) -> bool {
        self.game.oracles.iter().any(Option::is_some)
    }

    /// Names the keys in a checkpoint.
    pub fn identity(&self) -> String {
        let CompiledGame { rules, slices, .. } = &self.game;
        let words = if matches!(self.keys, Keys::Narrow(_)) { 2 } else { 4 };
        let fixed = slices[0].fixed.iter().map(|fixed| fixed.as_ref().map_or("_".to_owned(), Value::to_string));
        let (name, fixed) = (&rules.game(slices[0].game).name, fixed.collect::<Vec<_>>().join(", "));
        format!("a search of {name}({fixed})\n{words}\n{}", rules.fingerprint(slices[0].game))
    }

    pub fn known(&self, game: GameId, arguments: &[Value], budget: &Budget) -> Option<u32> {
        with_keys!(&self.keys, search => search.known(&[self.game.key_of(game, arguments, budget).ok()?]))
    }

    pub fn value(&mut self, game: GameId, arguments: &[Value], terms: &mut Terms) -> Result<u32> {
        with_keys!(&mut self.keys, search => {
            search.value(&self.game, &[self.game.key_of(game, arguments, terms.budget)?], terms)
        })
    }

    pub fn has_value(&mut self, game: GameId, arguments: &[Value], value: u32, terms: &mut Terms) -> Result<bool> {
        with_keys!(&mut self.keys, search => {
            search.has_value(&self.game, &[self.game.key_of(game, arguments, terms.budget)?], value, terms)
        })
    }
}

impl CompiledGame {
    fn lister<'a>(&'a self, budget: &'a Budget) -> CompiledLister<'a> {
        let heap = locked(&self.spare_heaps).pop().unwrap_or_else(Heap::allocated);
        let options = OptionLister::new(&self.code, &self.slices, heap, &self.rules, budget);
        CompiledLister { game: self, options, long_key: Vec::new(), meter: Meter::new(budget) }
    }

    fn key_of<const WORDS: usize>(&self, game: GameId, arguments: &[Value], budget: &Budget) -> Result<Bits<WORDS>> {
        self.key(self.lister(budget).options.packed(game, arguments).ok_or_else(not_compiled)?)
    }

    /// Packed bits start with a one, and the number of a long key with a zero.
    #[inline(always)]
    fn key<const WORDS: usize>(&self, words: &[u64]) -> Result<Bits<WORDS>> {
        if words.len() <= WORDS {
            return Ok(Bits(std::array::from_fn(|word| words.get(word).copied().unwrap_or(0))));
        }
        let number = locked(&self.long_keys).intern(bytemuck::cast_slice(words))?;
        Ok(Bits([2 * (u64::from(number) + 1)]).resized())
    }
}

impl<const WORDS: usize> Space<WORDS> for CompiledGame {
    fn lister<'a>(&'a self, budget: &'a Budget) -> Result<Box<dyn Lister<WORDS> + 'a>> {
        Ok(Box::new(self.lister(budget)))
    }

    fn longest_play(&self) -> usize {
        LONGEST_PLAY
    }

    fn is_lasting(&self, key: Bits<WORDS>) -> bool {
        key.contains(0)
    }
}

struct CompiledLister<'a> {
    game: &'a CompiledGame,
    options: OptionLister<'a>,
    long_key: Vec<u64>,
    meter: Meter<'a>,
}

impl Drop for CompiledLister<'_> {
    fn drop(&mut self) {
        locked(&self.game.spare_heaps).push(self.options.take_heap());
    }
}

impl<const WORDS: usize> Lister<WORDS> for CompiledLister<'_> {
    fn list(&mut self, key: Bits<WORDS>, options: &mut Options<WORDS>, _: &Probe<WORDS>) -> Result<Option<u32>> {
        if !key.contains(0) {
            let long_keys = locked(&self.game.long_keys);
            let (words, _) = long_keys.key((key.0[0] / 2 - 1) as u32).as_chunks();
            self.long_key.clear();
            self.long_key.extend(words.iter().map(|&bytes| u64::from_ne_bytes(bytes)));
        }
        let member = self.options.load(if key.contains(0) { &key.0 } else { &self.long_key })?;
        if let Some(oracle) = self.game.oracles[member] {
            let value = self.options.state(member).and_then(|state| oracle(&self.game.rules, &state, &mut self.meter));
            return value
                .filter(|&value| value <= LARGEST_VALUE.into())
                .map(|value| Some(value as u32))
                .ok_or_else(not_compiled);
        }
        let listing = self.options.list(member)?;
        options.add(std::iter::repeat_n(0, listing.options));
        for part in &listing.parts {
            let key = self.game.key(listing.words(part))?;
            // Two copies cancel only if play in them ends, so they are evaluated all the same.
            for _ in 0..2 - usize::from(part.is_odd) {
                options.add_part(part.option, key, part.size.min(LARGEST_COST) as u32);
            }
        }
        Ok(None)
    }
}
