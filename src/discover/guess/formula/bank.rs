//! All small expressions, with only the smallest kept of those that agree on every lane.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::lanes::{LANES, Lanes, OPERATORS, Row, Unary, apply_to_rows};
use crate::base::{Budget, Lease, Meter, Result};
use crate::rules::program::{Expr, Operator};

const MOST_TERMS: usize = 250_000;
const BYTES_PER_TERM: usize = 2 * size_of::<Row>();

#[derive(Clone, Copy)]
enum Node {
    Axis(usize),
    Unary(Unary, u32),
    Binary(Operator, u32, u32),
}

pub(super) struct Bank {
    rows: Vec<Row>,
    /// `None` for a number.
    nodes: Vec<Option<Node>>,
    /// Each entry has its hash, so that growing reads no row.
    known: HashTable<(u32, u32)>,
    /// Where the terms of each size end. None has size 0.
    ends: Vec<usize>,
    constants: Vec<i16>,
    lease: Lease,
}

/// The terms up to some size, which are numbered from the smallest.
#[derive(Clone, Copy)]
pub(super) struct Terms<'b> {
    bank: &'b Bank,
    pub size: usize,
}

fn hash(row: &Row) -> u32 {
    FixedState::default().hash_one(bytemuck::bytes_of(row)) as u32
}

fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Bank {
    pub fn new(lanes: &Lanes, constants: &[i64], budget: &Budget) -> Bank {
        let constants = constants.iter().filter(|constant| (3..=100).contains(*constant)).take(3);
        let constants = constants.flat_map(|&constant| [constant as i16, constant as i16 + 1]).collect();
        let (rows, nodes, known) = Default::default();
        let mut bank = Bank { rows, nodes, known, ends: vec![0], constants, lease: budget.lease() };
        lanes.axes().enumerate().for_each(|(axis, row)| bank.add(Some(row), Some(Node::Axis(axis))));
        [1, 2].into_iter().for_each(|number| bank.add(Some([number; LANES]), None));
        bank.ends.push(bank.rows.len());
        bank
    }

    fn add(&mut self, row: Option<Row>, node: Option<Node>) {
        let Some(row) = row else { return };
        let own = hash(&row);
        if self.find(&row, own).is_none() {
            self.known.insert_unique(widened(own), (own, self.rows.len() as u32), |entry| widened(entry.0));
            self.nodes.push(node.filter(|_| row != [row[0]; LANES]));
            self.rows.push(row);
        }
    }

    fn find(&self, row: &Row, hash: u32) -> Option<usize> {
        let found = self.known.find(widened(hash), |&(own, term)| own == hash && self.rows[term as usize] == *row);
        found.map(|&(_, term)| term as usize)
    }

    fn of_size(&self, size: usize) -> Range<usize> {
        self.ends[size - 1]..self.ends[size]
    }

    pub fn grow(&mut self, largest: usize, meter: &mut Meter) -> Result<()> {
        for size in self.ends.len()..=largest {
            self.add_size(size, meter)?;
            self.ends.push(self.rows.len());
        }
        Ok(())
    }

    /// It stops where the bank is full.
    fn add_size(&mut self, size: usize, meter: &mut Meter) -> Result<()> {
        std::mem::take(&mut self.constants).into_iter().for_each(|number| self.add(Some([number; LANES]), None));
        let mut has_room = |bank: &mut Bank, work: usize| {
            meter.tick(4 * work)?;
            bank.lease.resize(bank.rows.len() * BYTES_PER_TERM).map(|()| bank.rows.len() < MOST_TERMS)
        };
        for unary in Unary::ALL {
            if !has_room(self, self.of_size(size - 1).len())? {
                return Ok(());
            }
            for term in self.of_size(size - 1) {
                self.add(unary.of_row(&self.rows[term]), Some(Node::Unary(unary, term as u32)));
            }
        }
        for (operator, is_symmetric) in OPERATORS {
            for right_size in (1..size - 1).filter(|right_size| !is_symmetric || 2 * right_size < size) {
                for right in self.of_size(right_size) {
                    let lefts = self.of_size(size - 1 - right_size);
                    if !has_room(self, lefts.len())? {
                        return Ok(());
                    }
                    let is_mirrored = |left: &usize| is_symmetric && 2 * right_size + 1 == size && *left > right;
                    for left in lefts.filter(|left| !is_mirrored(left)) {
                        let row = apply_to_rows(operator, &self.rows[left], &self.rows[right]);
                        self.add(row, Some(Node::Binary(operator, left as u32, right as u32)));
                    }
                }
            }
        }
        Ok(())
    }

    pub fn up_to(&self, size: usize) -> Terms<'_> {
        Terms { bank: self, size }
    }
}

impl<'b> Terms<'b> {
    pub fn up_to(self, size: usize) -> Terms<'b> {
        Terms { size: size.min(self.size), ..self }
    }

    pub fn rows(self) -> &'b [Row] {
        &self.bank.rows[..self.bank.ends[self.size]]
    }

    pub fn size_of(self, term: usize) -> usize {
        self.bank.ends.partition_point(|&end| end <= term)
    }

    pub fn find(self, row: &Row) -> Option<usize> {
        self.bank.find(row, hash(row))
    }

    pub fn expression(self, term: usize) -> Expr {
        let inner = |term: u32| self.expression(term as usize);
        match self.bank.nodes[term] {
            None => Expr::literal(i64::from(self.bank.rows[term][0])),
            Some(Node::Axis(axis)) => Expr::local(axis),
            Some(Node::Unary(unary, x)) => unary.expression(inner(x)),
            Some(Node::Binary(operator, x, y)) => inner(x).with(operator, inner(y)),
        }
    }
}
