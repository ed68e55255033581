//! Comparisons of small expressions: those that pick out the lost lanes, and those that split a formula into cases.

use foldhash::{HashMap, HashSet};

use super::bank::Terms;
use super::lanes::{LANES, Row, mask};
use crate::rules::program::{Comparison, Comparison::*, Expr};

const MOST_FOUND: usize = 40;
/// The pools from which two conditions are joined, and three.
const POOLS: [usize; 2] = [400, 60];
const MOST_SPLITTERS: usize = 3000;
const MOST_BRANCHES: usize = 1500;
/// A branch that is not tiny must be right on this many lanes to be worth keeping.
const LEAST_AGREEMENT: u32 = 10;

#[derive(Clone, Copy)]
struct Atom {
    lanes: u64,
    size: usize,
    left: usize,
    comparison: Comparison,
    right: Side,
}

#[derive(Clone, Copy)]
enum Side {
    Term(usize),
    Number(i16),
}

/// The smallest comparison for each set of lanes, with the smallest first.
pub(super) struct Conditions<'b> {
    terms: Terms<'b>,
    atoms: Vec<Atom>,
}

impl<'b> Conditions<'b> {
    pub fn new(terms: Terms<'b>) -> Conditions<'b> {
        let mut atoms = Vec::new();
        let mut compare = |left: usize, right: Side, other: &Row, size: usize| {
            let own = &terms.rows()[left];
            let (equal, less) = (mask(|lane| own[lane] == other[lane]), mask(|lane| own[lane] < other[lane]));
            for (comparison, lanes) in [(Equal, equal), (Less, less), (AtMost, less | equal)] {
                atoms.push(Atom { lanes, size, left, comparison, right });
                atoms.push(Atom { lanes: !lanes, size, left, comparison: comparison.negated(), right });
            }
        };
        for left in 0..terms.up_to(4).rows().len() {
            let size = terms.size_of(left);
            compare(left, Side::Number(0), &[0; LANES], size + 2);
            for (right, row) in terms.up_to(5 - size).rows().iter().enumerate().filter(|&(right, _)| right != left) {
                if terms.size_of(right) <= size {
                    compare(left, Side::Term(right), row, size + terms.size_of(right) + 1);
                }
            }
        }
        atoms.sort_by_key(|atom| atom.size);
        let mut seen: HashSet<u64> = [0, u64::MAX].into_iter().collect();
        atoms.retain(|atom| seen.insert(atom.lanes));
        Conditions { terms, atoms }
    }

    fn expression(&self, atom: &Atom) -> Expr {
        let right = match atom.right {
            Side::Term(term) => self.terms.expression(term),
            Side::Number(number) => Expr::literal(i64::from(number)),
        };
        self.terms.expression(atom.left).compared(atom.comparison, right)
    }

    /// Conditions that hold on just the lanes where the target is 1.
    pub fn picking(&self, terms: Terms, target: &Row) -> Vec<Expr> {
        let lost = mask(|lane| target[lane] == 1);
        if lost == 0 || lost == u64::MAX {
            return vec![Expr::truth(lost != 0)];
        }
        let exact = self.atoms.iter().filter(|atom| atom.lanes == lost).map(|atom| self.expression(atom));
        let joined = self.joined(0, lost, Expr::or).into_iter().chain(self.joined(u64::MAX, lost, Expr::and));
        exact.chain(thresholds(terms, lost)).chain(equations(terms, lost)).chain(joined).collect()
    }

    /// Unions of two or three atoms. With `flip` all ones it works on complements, and so finds intersections.
    fn joined(&self, flip: u64, lost: u64, join: fn(Expr, Expr) -> Expr) -> Vec<Expr> {
        let (goal, lanes) = (lost ^ flip, |atom: &Atom| atom.lanes ^ flip);
        let pool: Vec<&Atom> = self.atoms.iter().filter(|atom| lanes(atom) & !goal == 0).take(POOLS[0]).collect();
        let mut found = Vec::new();
        for (at, &last) in pool.iter().enumerate() {
            for (before, &first) in pool[..at].iter().enumerate() {
                let both = lanes(first) | lanes(last);
                let thirds = pool[..if at < POOLS[1] { before } else { 0 }].iter().copied();
                let third = thirds.filter(|_| both != goal).find(|third| lanes(third) | both == goal);
                if (both == goal || third.is_some()) && found.len() < MOST_FOUND {
                    found.extend(third.into_iter().chain([first, last]).map(|atom| self.expression(atom)).reduce(join));
                }
            }
        }
        found
    }

    /// Formulas `if C then A else B` that give the target.
    pub fn splitting(&self, terms: Terms, target: &Row) -> Vec<Expr> {
        let mut seen = HashSet::default();
        let agreements = terms.rows().iter().map(|row| mask(|lane| row[lane] == target[lane])).enumerate();
        let is_useful =
            |&(term, lanes): &(usize, u64)| lanes.count_ones() >= LEAST_AGREEMENT || terms.size_of(term) <= 2;
        let branches: Vec<_> =
            agreements.filter(is_useful).filter(|branch| seen.insert(branch.1)).take(MOST_BRANCHES).collect();
        let covering = |lanes: u64| branches.iter().find(|branch| lanes & !branch.1 == 0).map(|branch| branch.0);
        let split = |atom: &Atom| {
            let (no, yes) = (covering(!atom.lanes)?, covering(atom.lanes)?);
            Some(self.expression(atom).choosing(terms.expression(yes), terms.expression(no)))
        };
        let minorities = self.atoms.iter().filter(|atom| atom.comparison == Equal || atom.lanes.count_ones() <= 32);
        minorities.take(MOST_SPLITTERS).filter_map(split).take(MOST_FOUND).collect()
    }
}

fn on_lanes(row: &Row, lanes: u64) -> impl Iterator<Item = i16> {
    row.iter().enumerate().filter(move |(lane, _)| lanes >> lane & 1 == 1).map(|(_, &value)| value)
}

/// Any term against any number.
fn thresholds(terms: Terms, lost: u64) -> impl Iterator<Item = Expr> {
    let threshold = move |(term, row): (usize, &Row)| {
        let (low, high) = on_lanes(row, lost).fold((i16::MAX, i16::MIN), |(low, high), x| (low.min(x), high.max(x)));
        let (comparison, number) = if low == high && on_lanes(row, !lost).all(|x| x != low) {
            (Equal, low)
        } else if on_lanes(row, !lost).all(|x| x > high) {
            (AtMost, high)
        } else if on_lanes(row, !lost).all(|x| x < low) {
            (AtLeast, low)
        } else {
            return None;
        };
        Some(terms.expression(term).compared(comparison, Expr::literal(i64::from(number))))
    };
    terms.rows().iter().enumerate().filter_map(threshold).take(MOST_FOUND)
}

/// Any two terms that are equal on the lost lanes alone.
fn equations(terms: Terms, lost: u64) -> Vec<Expr> {
    const RIVALS: usize = 4;
    let (mut classes, mut found) = (HashMap::<u64, Vec<usize>>::default(), Vec::new());
    for (term, row) in terms.rows().iter().enumerate() {
        let key =
            on_lanes(row, lost).fold(0u64, |key, x| key.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(x as u64));
        let class = classes.entry(key).or_default();
        let other = class.iter().find(|&&other| mask(|lane| row[lane] == terms.rows()[other][lane]) == lost);
        if let Some(&other) = other.filter(|_| found.len() < MOST_FOUND) {
            found.push(terms.expression(term).compared(Equal, terms.expression(other)));
        }
        class.extend((class.len() < RIVALS).then_some(term));
    }
    found
}
