//! Gives each distinct position a number, and keeps it as a few bytes.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::walk::{Node, check_node};
use crate::base::{Budget, Integer, Lease, Result};
use crate::rules::program::GameId;
use crate::rules::{List, State, Value};

pub(crate) struct Interner {
    bytes: Vec<u8>,
    /// Node `i` is `bytes[starts[i]..starts[i + 1]]`.
    starts: Vec<usize>,
    /// A node with 32 bits of its hash, so that growing and most probes read no bytes.
    table: HashTable<(Node, u32)>,
    lease: Lease,
}

fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Interner {
    pub fn new(budget: &Budget) -> Interner {
        Interner { bytes: Vec::new(), starts: vec![0], table: HashTable::new(), lease: budget.lease() }
    }

    pub fn len(&self) -> usize {
        self.table.len()
    }

    pub fn get(&self, key: &[u8]) -> Option<Node> {
        self.find(key).ok()
    }

    pub fn key(&self, node: Node) -> &[u8] {
        &self.bytes[self.starts[node as usize]..self.starts[node as usize + 1]]
    }

    /// The key's node, or else its hash.
    #[inline]
    fn find(&self, key: &[u8]) -> Result<Node, u32> {
        let hash = FixedState::default().hash_one(key) as u32;
        self.table
            .find(spread(hash), |&(node, own)| own == hash && self.key(node) == key)
            .map(|entry| entry.0)
            .ok_or(hash)
    }

    pub fn find_state(&self, game: GameId, arguments: &[Value], scratch: &mut Vec<u8>) -> Option<Node> {
        self.find(state_key(game, arguments, scratch)).ok()
    }

    #[inline]
    pub fn intern(&mut self, key: &[u8]) -> Result<Node> {
        self.find(key).or_else(|hash| self.insert(key, hash))
    }

    fn insert(&mut self, key: &[u8], hash: u32) -> Result<Node> {
        check_node(self.table.len())?;
        if self.table.len() == self.table.capacity() {
            // The table doubles, and for a moment holds its old half as well.
            self.lease.grow(self.table.allocation_size() * 3 / 2)?;
        }
        self.lease.reserve(&mut self.bytes, key.len())?;
        self.lease.reserve(&mut self.starts, 1)?;
        let node = self.table.len() as Node;
        self.bytes.extend_from_slice(key);
        self.starts.push(self.bytes.len());
        self.table.insert_unique(spread(hash), (node, hash), |&(_, hash)| spread(hash));
        Ok(node)
    }

    #[inline]
    pub fn intern_state(&mut self, game: GameId, arguments: &[Value], scratch: &mut Vec<u8>) -> Result<Node> {
        self.intern(state_key(game, arguments, scratch))
    }

    pub fn state(&self, node: Node) -> State {
        let mut bytes = self.key(node);
        let game = read_number(&mut bytes) as GameId;
        State { game, arguments: std::iter::from_fn(|| (!bytes.is_empty()).then(|| read_value(&mut bytes))).collect() }
    }
}

#[inline]
fn state_key<'s>(game: GameId, arguments: &[Value], scratch: &'s mut Vec<u8>) -> &'s [u8] {
    scratch.clear();
    write_number(game as u64, scratch);
    arguments.iter().for_each(|argument| write_value(argument, scratch));
    scratch
}

// A value starts with a number. An even one is twice a small integer; an odd one is a kind and a size.
const LIST: u64 = 1;
const TRUTH: u64 = 3;
const BYTES: u64 = 5;

#[inline]
fn write_value(value: &Value, out: &mut Vec<u8>) {
    match value.small() {
        Some(small @ 0..) => write_number((small as u64) << 1, out),
        _ => write_compound(value, out),
    }
}

fn write_compound(value: &Value, out: &mut Vec<u8>) {
    match value {
        Value::Bool(truth) => write_number(u64::from(*truth) << 3 | TRUTH, out),
        Value::List(items) => {
            write_number((items.len() as u64) << 3 | LIST, out);
            items.iter().for_each(|item| write_value(item, out));
        }
        Value::Int(number) => {
            let bytes = number.to_bytes();
            write_number((bytes.len() as u64) << 3 | BYTES, out);
            out.extend_from_slice(&bytes);
        }
    }
}

fn read_value(bytes: &mut &[u8]) -> Value {
    let head = read_number(bytes);
    let size = (head >> 3) as usize;
    match head & 7 {
        LIST => Value::List((0..size).map(|_| read_value(bytes)).collect::<List>()),
        TRUTH => Value::Bool(size == 1),
        BYTES => Integer::from_bytes(bytes.split_off(..size).unwrap_or_default()).into(),
        _ => (head >> 1).into(),
    }
}

#[inline]
pub(crate) fn write_number(mut number: u64, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

pub(crate) fn read_number(bytes: &mut &[u8]) -> u64 {
    let (mut number, mut shift) = (0, 0);
    while let Some(&byte) = bytes.split_off_first() {
        number |= u64::from(byte & 0x7f) << shift;
        shift += 7;
        if byte < 0x80 {
            break;
        }
    }
    number
}
