//! Formulas for values: sums, xors and short tables of the vocabulary's terms, and two cases of those.

use super::conditions;
use super::evidence::{Evidence, Set};
use super::sums;
use super::terms::{Term, Vocabulary};
use crate::base::{Meter, Result};
use crate::law::{reading_effort, simplified};
use crate::rules::program::{Expr, Operator};

/// A table is taken from lanes that show each of its entries so often on average.
const LANES_PER_ENTRY: usize = 3;
/// Each split costs two searches.
const MOST_SPLITS: usize = 20;
/// Of `if n == 0 then 0 else n`.
const EASIEST_CASES: usize = 14;

struct Fitter<'a> {
    vocabulary: &'a Vocabulary,
    target: Vec<i64>,
}

/// The easiest that gives every lane, if it takes less effort than `most`.
pub(super) fn fitted(
    evidence: &Evidence,
    vocabulary: &Vocabulary,
    most: usize,
    meter: &mut Meter,
) -> Result<Option<Expr>> {
    let fitter = Fitter { vocabulary, target: evidence.lanes.iter().map(|lane| lane.given).collect() };
    let all = evidence.every_lane();
    if let Some(whole) = fitter.without_cases(all, most, meter)? {
        return Ok(Some(whole));
    }
    let (mut best, mut most) = (None, most);
    for (test, lanes) in conditions::splits(vocabulary, all).into_iter().take(MOST_SPLITS) {
        if most <= EASIEST_CASES {
            break;
        }
        let room = most.saturating_sub(reading_effort(&test));
        let Some(no) = fitter.without_cases(all.without(lanes), room, meter)? else { continue };
        let Some(yes) = fitter.without_cases(lanes, room, meter)? else { continue };
        let cases = test.choosing(yes, no);
        if reading_effort(&cases) < most {
            (most, best) = (reading_effort(&cases), Some(cases));
        }
    }
    Ok(best)
}

impl Fitter<'_> {
    fn without_cases(&self, lanes: Set, most: usize, meter: &mut Meter) -> Result<Option<Expr>> {
        let is_usable = |term: &&Term| term.effort < most && lanes.is_within(term.defined);
        let terms: Vec<&Term> = self.vocabulary.terms.iter().filter(is_usable).collect();
        let mut found = sums::reaching(&self.vocabulary.axes, &terms, &self.target, lanes, meter)?;
        meter.tick(8 * terms.len())?;
        let listed: Vec<usize> = lanes.lanes().collect();
        let is_target = |term: &&&Term| listed.iter().all(|&lane| term.row[lane] == self.target[lane]);
        found.extend(terms.iter().find(is_target).map(|term| term.expr.clone()));
        found.extend(terms.iter().find_map(|term| self.table(term, &listed)));
        found.extend(self.xor(&terms, &listed));
        Ok(found.iter().map(simplified).min_by_key(reading_effort).filter(|best| reading_effort(best) < most))
    }

    /// An entry for each remainder.
    fn table(&self, term: &Term, lanes: &[usize]) -> Option<Expr> {
        let size = usize::try_from(term.modulus?).ok().filter(|&size| size <= lanes.len() / LANES_PER_ENTRY)?;
        let mut entries = vec![None; size];
        for &lane in lanes {
            if *entries[term.row[lane] as usize].get_or_insert(self.target[lane]) != self.target[lane] {
                return None;
            }
        }
        Some(term.expr.clone().picking(entries.into_iter().map(Option::unwrap_or_default)))
    }

    fn xor(&self, terms: &[&Term], lanes: &[usize]) -> Option<Expr> {
        // It is linear over the bits, so that of one term says what that of the other must be.
        let digest = |row: &[i64]| {
            lanes.iter().rev().take(48).fold(0u64, |digest, &lane| digest.rotate_left(7) ^ row[lane] as u64)
        };
        let (wanted, mut earlier) = (digest(&self.target), foldhash::HashMap::<u64, &Term>::default());
        terms.iter().find_map(|&term| {
            let own = digest(&term.row);
            let other = earlier.get(&(own ^ wanted)).copied();
            earlier.entry(own).or_insert(term);
            let other = other
                .filter(|other| lanes.iter().all(|&lane| other.row[lane] ^ term.row[lane] == self.target[lane]))?;
            let mut sides = [other.expr.clone(), term.expr.clone()];
            sides.sort_by_key(Expr::free_slots);
            let [first, second] = sides;
            Some(first.with(Operator::Xor, second))
        })
    }
}
