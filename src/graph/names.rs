//! The names of the vertices.

use std::borrow::Cow;

use crate::base::{Budget, Error, Lease, Result, nearest_name, plain_char};
use crate::search::{Interner, Node};

pub(super) struct Names {
    interner: Interner,
    /// For a name that is a small number, its vertex plus 1. Most large files have such names, and this spares a hash.
    by_number: Vec<Node>,
    lease: Lease,
}

/// A name with its full-width letters and digits made plain.
pub(super) fn plain(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.chars().map(plain_char).collect::<String>().into() }
}

fn small_number(name: &str) -> Option<usize> {
    let digit = |number: usize, byte: &u8| byte.is_ascii_digit().then(|| 10 * number + usize::from(byte - b'0'));
    match name.as_bytes() {
        digits @ [b'1'..=b'9', ..] if digits.len() <= 7 => digits.iter().try_fold(0, digit),
        _ => None,
    }
}

impl Names {
    pub fn new(budget: &Budget) -> Names {
        Names { interner: Interner::new(budget), by_number: Vec::new(), lease: budget.lease() }
    }

    pub fn len(&self) -> usize {
        self.interner.len()
    }

    pub fn intern(&mut self, name: &str) -> Result<Node> {
        let Some(number) = small_number(name) else { return self.interner.intern(plain(name).as_bytes()) };
        if number >= self.by_number.len() {
            let missing = number + 1 - self.by_number.len();
            self.lease.reserve(&mut self.by_number, missing)?;
            self.by_number.resize(number + 1, 0);
        }
        if self.by_number[number] == 0 {
            self.by_number[number] = self.interner.intern(name.as_bytes())? + 1;
        }
        Ok(self.by_number[number] - 1)
    }

    pub fn name(&self, vertex: Node) -> &str {
        str::from_utf8(self.interner.key(vertex)).unwrap_or_default()
    }

    pub fn joined(&self, vertices: &[Node]) -> String {
        vertices.iter().map(|&vertex| self.name(vertex)).collect::<Vec<_>>().join(", ")
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len() as Node).map(|vertex| self.name(vertex))
    }

    pub fn get(&self, name: &str) -> Option<Node> {
        self.interner.get(plain(name).as_bytes())
    }

    pub fn find(&self, name: &str) -> Result<Node> {
        self.get(name).ok_or_else(|| {
            let some: Vec<&str> = self.iter().take(5).collect();
            let hint = nearest_name(name, self.iter().take(10_000)).unwrap_or_else(|| {
                format!("its first vertices are {}; a vertex without edges needs a line of its own", some.join(", "))
            });
            Error::input(format!("the graph has no vertex `{name}`")).hint(hint)
        })
    }
}
