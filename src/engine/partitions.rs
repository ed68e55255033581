//! A dense table of all the partitions inside a diagram.
//!
//! A partition's rank is a sum of one term for each row. So a move lowers the rank by an amount that depends only on the
//! rows that it changes, and most of those amounts stay the same from one partition to the next.

use super::refutation::Terms;
use crate::base::{Budget, Lease, Result, unit};
use crate::shape::Diagram;

/// A look-up takes about a nanosecond, and the rest of a position's work as long as forty.
const LOOKUPS_PER_STEP: usize = 10;
const STEPS_PER_POSITION: usize = 4;
/// How often the limits are looked at.
const POSITIONS_PER_RUN: usize = 1 << 12;

pub(crate) struct PartitionTable {
    pub diagram: Diagram,
    /// For each row and each of its lengths. The first row counts fastest.
    terms: Vec<Vec<usize>>,
    pub count: usize,
    /// Those of the first partitions.
    values: Vec<u16>,
    lease: Lease,
}

impl PartitionTable {
    /// `None` if the partitions are too many to number.
    pub fn new(diagram: Diagram, budget: &Budget) -> Option<PartitionTable> {
        // For each size, the ways to fill the rows so far with at least that many cells in each.
        let mut ways = vec![1usize; diagram.rows.first()? + 1];
        let mut terms: Vec<Vec<usize>> = Vec::new();
        for &row in &diagram.rows {
            let above = ways[..=row].to_vec();
            ways.truncate(row + 1);
            for size in (0..row).rev() {
                ways[size] = ways[size].checked_add(ways[size + 1])?;
            }
            // Before a partition come those that agree with it below a row and are shorter in it. Summed over the
            // rows, that count telescopes.
            terms.push((0..=row).map(|size| (ways[0] - ways[size]).wrapping_sub(above[0] - above[size])).collect());
        }
        Some(PartitionTable { diagram, terms, count: ways[0], values: Vec::new(), lease: budget.lease() })
    }

    fn rank(&self, rows: &[usize]) -> usize {
        self.terms.iter().zip(rows).fold(0, |rank, (terms, &size)| rank.wrapping_add(terms[size]))
    }

    /// The partition of a rank.
    fn rows(&self, rank: usize) -> Vec<usize> {
        let mut rows = vec![0; self.terms.len()];
        for row in (0..rows.len()).rev() {
            while rows[row] < self.diagram.rows[row] {
                let mut longer = rows.clone();
                longer[..=row].fill(rows[row] + 1);
                if self.rank(&longer) > rank {
                    break;
                }
                rows = longer;
            }
        }
        rows
    }

    pub fn known(&self, rows: &[usize]) -> Option<u32> {
        self.values.get(self.rank(rows)).map(|&value| value.into())
    }

    /// Names the table in a checkpoint.
    pub fn identity(&self) -> String {
        let row = |row: &Vec<bool>| row.iter().map(|&is_move| if is_move { '.' } else { '#' }).collect::<String>();
        format!("the partitions of a diagram\n{}", self.diagram.is_move.iter().map(row).collect::<Vec<_>>().join("/"))
    }

    pub fn value(&mut self, rows: &[usize], terms: &mut Terms) -> Result<u32> {
        let (rank, budget) = (self.rank(rows), terms.budget);
        let missing = (rank + 1).saturating_sub(self.values.len());
        let steps_each = STEPS_PER_POSITION + self.diagram.rows.iter().sum::<usize>() / 2 / LOOKUPS_PER_STEP;
        budget.afford(missing as f64 * steps_each as f64)?;
        self.lease.reserve(&mut self.values, missing)?;
        if let Some(checkpoint) = terms.checkpoint.as_ref().filter(|_| self.values.is_empty()) {
            self.lease.reserve(&mut self.values, checkpoint.saved())?;
            checkpoint.each_value(&mut |value| self.values.push(value as u16))?;
        }
        let mut walk = Walk::new(self, self.rows(self.values.len()));
        while self.values.len() <= rank {
            let count = POSITIONS_PER_RUN.min(rank + 1 - self.values.len());
            walk.extend(self, count);
            budget.report(unit::POSITIONS, self.values.len() as u64, Some(rank as u64 + 1));
            let allowed = budget.spend((count * steps_each) as u64);
            let is_last = allowed.is_err() || self.values.len() > rank;
            if let Some(checkpoint) = terms.checkpoint.as_mut().filter(|checkpoint| is_last || checkpoint.is_due()) {
                checkpoint.save_more(self.values[checkpoint.saved()..].iter().map(|&value| value.into()).collect())?;
            }
            allowed?;
        }
        Ok(self.values[rank].into())
    }
}

/// Goes through the partitions in the order of their ranks.
struct Walk {
    rows: Vec<usize>,
    /// For each cell, by how much the rank falls if it is taken.
    falls: Vec<Vec<usize>>,
    /// The same for the cells that are moves, last row first; and where each row's start.
    moves: Vec<usize>,
    starts: Vec<usize>,
    is_option: Vec<u8>,
}

impl Walk {
    fn new(table: &PartitionTable, rows: Vec<usize>) -> Walk {
        let bounds = &table.diagram.rows;
        let falls = bounds.iter().map(|&row| vec![0; row]).collect();
        let mut walk =
            Walk { falls, moves: Vec::new(), starts: vec![0; rows.len()], is_option: vec![0; 1 << 16], rows };
        walk.renew(table, bounds.len() - 1);
        walk
    }

    /// After a change of this row and those above it.
    #[inline]
    fn renew(&mut self, table: &PartitionTable, changed: usize) {
        self.moves.truncate(self.starts[changed]);
        for row in (0..=changed).rev() {
            let (size, terms) = (self.rows[row], &table.terms[row]);
            let (own, lower) = self.falls[row..].split_at_mut(1);
            let own = &mut own[0][..size];
            own.iter_mut().zip(terms).for_each(|(fall, term)| *fall = terms[size].wrapping_sub(*term));
            if let Some(below) = lower.first() {
                own.iter_mut()
                    .zip(&below[..self.rows[row + 1]])
                    .for_each(|(fall, more)| *fall = fall.wrapping_add(*more));
            }
            self.starts[row] = self.moves.len();
            let is_move = &table.diagram.is_move[row][..size];
            match is_move.iter().position(|&is_move| is_move) {
                Some(first) if !is_move[first..].contains(&false) => self.moves.extend_from_slice(&own[first..]),
                _ => self.moves.extend(own.iter().zip(is_move).filter(|(_, is_move)| **is_move).map(|(fall, _)| fall)),
            }
        }
    }

    fn extend(&mut self, table: &mut PartitionTable, count: usize) {
        for _ in 0..count {
            let value = self.mex(&table.values);
            table.values.push(value);
            if let Some(row) = self.rows.iter().zip(&table.diagram.rows).position(|(size, most)| size < most) {
                let size = self.rows[row] + 1;
                self.rows[..=row].fill(size);
                self.renew(table, row);
            }
        }
    }

    /// The value of the partition that comes after those with these values.
    #[inline]
    fn mex(&mut self, values: &[u16]) -> u16 {
        let is_option = &mut self.is_option[..1 << 16];
        // A larger value may stay marked from an earlier partition, since the mex is at most the number of moves.
        let eights = self.moves.len() / 8 + 1;
        is_option[..8 * eights].fill(0);
        for fall in &self.moves {
            is_option[usize::from(values[values.len() - fall])] = u8::MAX;
        }
        let words = is_option.as_chunks::<8>().0.iter().map(|&eight| u64::from_le_bytes(eight));
        let (at, word) = words.enumerate().find(|(_, word)| *word != u64::MAX).unwrap_or_default();
        (8 * at) as u16 + word.trailing_ones() as u16 / 8
    }
}
