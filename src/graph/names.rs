//! The names of the vertices.
//!
//! A large file is read as fast as its names are looked up, and a look-up waits for memory. So a short name is its own
//! key, and the table is one flat array, whose slots for many names can be fetched at once.

use std::borrow::Cow;
use std::hash::BuildHasher;

use foldhash::quality::RandomState;

use unicode_normalization::UnicodeNormalization;

use crate::base::message::GraphText;
use crate::base::{Budget, Error, Lease, Result, Warning, fetch, nearest_name, plain_char};
use crate::engine::search::{Node, check_node};
use crate::rules::abridged;

/// Only the first names are compared for a hint or a warning, so that neither slows a large file.
const MOST_COMPARED: usize = 10_000;

/// Enough to show how the names are written, and few enough for one line of a hint.
const MOST_SHOWN: usize = 5;

/// No UTF-8 text has this top byte, which marks a key as a hash.
const HASHED: u64 = 0xff << 56;

/// The array for names that are numbers is made before any is read, so it is kept to 64 MiB.
const MOST_NUMBERED: usize = 1 << 24;

/// The halves of a key, and the vertex plus 1. An empty slot is all zeros.
type Slot = [u32; 3];

pub(super) struct Names {
    text: String,
    /// Vertex `v` is `text[starts[v]..starts[v + 1]]`.
    starts: Vec<usize>,
    /// A power of 2 of them, probed in order.
    slots: Vec<Slot>,
    filled: usize,
    hasher: RandomState,
    /// A name that is a number below their count is not in the slots, but has its vertex plus 1 here.
    numbered: Vec<Node>,
    lease: Lease,
}

/// A name with its full-width letters and digits made plain.
pub(super) fn plain(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.chars().map(plain_char).collect::<String>().into() }
}

fn key_in(slot: Slot) -> u64 {
    u64::from(slot[0]) << 32 | u64::from(slot[1])
}

impl Names {
    /// `expected` bounds the number of names, if that is known.
    pub fn new(expected: usize, budget: &Budget) -> Result<Names> {
        let mut lease = budget.lease();
        let numbered = lease.zeroed(expected.min(MOST_NUMBERED))?;
        Ok(Names {
            text: String::new(),
            starts: vec![0],
            slots: vec![[0; 3]; 16],
            filled: 0,
            hasher: RandomState::default(),
            numbered,
            lease,
        })
    }

    fn number(&self, name: &str) -> Option<usize> {
        let digit = |number: usize, byte: &u8| byte.is_ascii_digit().then(|| 10 * number + usize::from(byte - b'0'));
        match name.as_bytes() {
            digits @ [b'1'..=b'9', ..] if digits.len() <= 8 => {
                digits.iter().try_fold(0, digit).filter(|&number| number < self.numbered.len())
            }
            _ => None,
        }
    }

    /// Returns the new vertex plus 1.
    fn add(&mut self, name: &str) -> Result<Node> {
        check_node(self.len())?;
        self.lease.grow(name.len())?;
        self.lease.push(&mut self.starts, self.text.len() + name.len())?;
        self.text.push_str(name);
        Ok(self.len() as Node)
    }

    fn intern_numbered(&mut self, number: usize, name: &str) -> Result<Node> {
        if self.numbered[number] == 0 {
            self.numbered[number] = self.add(name)?;
        }
        Ok(self.numbered[number] - 1)
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    fn key(&self, name: &str) -> u64 {
        match name.len() <= 8 && !name.starts_with('\0') {
            true => name.bytes().fold(0, |key, byte| key << 8 | u64::from(byte)),
            false => self.hasher.hash_one(name) | HASHED,
        }
    }

    /// By the top bits, so that a larger table is filled in order.
    fn home(&self, key: u64) -> usize {
        (self.hasher.hash_one(key) >> (u64::BITS - self.slots.len().trailing_zeros())) as usize
    }

    /// The first slot from a key's home on that is empty or `holds` the name.
    fn place(&self, key: u64, holds: impl Fn(Node) -> bool) -> usize {
        let mut at = self.home(key);
        while self.slots[at][2] != 0 && !(key_in(self.slots[at]) == key && holds(self.slots[at][2] - 1)) {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }

    fn place_of(&self, key: u64, name: &str) -> usize {
        self.place(key, |vertex| key < HASHED || self.name(vertex) == name)
    }

    fn intern_keyed(&mut self, key: u64, name: &str) -> Result<Node> {
        let at = self.place_of(key, name);
        if let Some(vertex) = self.slots[at][2].checked_sub(1) {
            return Ok(vertex);
        }
        self.slots[at] = [(key >> 32) as u32, key as u32, self.add(name)?];
        self.filled += 1;
        if self.filled > self.slots.len() / 4 * 3 {
            let larger = self.lease.zeroed(2 * self.slots.len())?;
            let old = std::mem::replace(&mut self.slots, larger);
            for &slot in old.iter().filter(|slot| slot[2] != 0) {
                let at = self.place(key_in(slot), |_| false);
                self.slots[at] = slot;
            }
            self.lease.release(size_of_val(&old[..]));
        }
        Ok(self.len() as Node - 1)
    }

    pub fn intern(&mut self, name: &str) -> Result<Node> {
        let name = plain(name);
        match self.number(&name) {
            Some(number) => self.intern_numbered(number, &name),
            None => self.intern_keyed(self.key(&name), &name),
        }
    }

    /// The names must be plain.
    pub fn intern_all(&mut self, names: &[&str]) -> Result<Vec<Node>> {
        let numbers: Vec<usize> = names.iter().filter_map(|name| self.number(name)).collect();
        fetch(numbers.iter().map(|&number| self.numbered[number]));
        if numbers.len() == names.len() {
            return numbers.into_iter().zip(names).map(|(number, name)| self.intern_numbered(number, name)).collect();
        }
        let keys: Vec<u64> = names.iter().map(|name| self.key(name)).collect();
        let homes: Vec<usize> = keys.iter().map(|&key| self.home(key)).collect();
        fetch(homes.iter().map(|&at| self.slots[at][0] ^ self.slots[(at + 1) & (self.slots.len() - 1)][2]));
        let hashed = keys.iter().filter(|&&key| key >= HASHED).map(|&key| self.slots[self.place(key, |_| true)][2]);
        let known: Vec<Node> = hashed.filter_map(|vertex| vertex.checked_sub(1)).collect();
        fetch(
            known
                .iter()
                .filter_map(|&vertex| self.text.as_bytes().get(self.starts[vertex as usize]))
                .map(|&byte| byte.into()),
        );
        let intern = |(key, name): (u64, &&str)| {
            if numbers.is_empty() { self.intern_keyed(key, name) } else { self.intern(name) }
        };
        keys.into_iter().zip(names).map(intern).collect()
    }

    pub fn name(&self, vertex: Node) -> &str {
        &self.text[self.starts[vertex as usize]..self.starts[vertex as usize + 1]]
    }

    pub fn joined(&self, vertices: &[Node]) -> String {
        vertices.iter().map(|&vertex| self.name(vertex)).collect::<Vec<_>>().join(", ")
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len() as Node).map(|vertex| self.name(vertex))
    }

    pub fn get(&self, name: &str) -> Option<Node> {
        let name = plain(name);
        let keyed = || self.slots[self.place_of(self.key(&name), &name)][2];
        self.number(&name).map_or_else(keyed, |number| self.numbered[number]).checked_sub(1)
    }

    /// A quick test that is true if any name holds this text, and seldom otherwise.
    pub fn has_text(&self, text: &str) -> bool {
        self.text.contains(text)
    }

    /// Two words that differ only in their case or a final stop are likely one vertex, mistyped.
    pub fn look_alike(&self) -> Option<Warning> {
        let mut seen = foldhash::HashMap::default();
        // Short names, such as `a` and `A`, often differ by case on purpose.
        let mut words =
            self.iter().take(MOST_COMPARED).filter(|name| name.chars().filter(|c| c.is_alphabetic()).count() > 2);
        let (first, second) =
            words.find_map(|name| Some((seen.insert(name.trim_end_matches('.').to_lowercase(), name)?, name)))?;
        let [first, second] = [first, second].map(|name| abridged(name.to_owned()));
        Some(Error::invalid(GraphText::DifferentVertices { first, second }).into_warning())
    }

    pub fn find(&self, name: &str) -> Result<Node> {
        self.get(name).or_else(|| self.get(&name.nfc().collect::<String>())).ok_or_else(|| {
            let hint = nearest_name(name, self.iter().take(MOST_COMPARED)).unwrap_or_else(|| {
                let first: Vec<&str> = self.iter().take(MOST_SHOWN).collect();
                GraphText::FirstVertices { names: first.join(", ") }.into()
            });
            Error::invalid(GraphText::UnknownVertex { name: name.to_owned() }).hint(hint)
        })
    }
}
