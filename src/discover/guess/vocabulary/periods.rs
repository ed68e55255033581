//! Periods that depend on the parameters: each choice of them has its own, and a small formula gives many of those.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::{Phrase, Vocabulary};
use crate::base::{Budget, OUTSIDE, Result};
use crate::discover::Sample;
use crate::discover::guess::observations::Observations;
use crate::discover::guess::period::fitted;
use crate::rules::program::Operator::*;

/// A law has a period for each of its cases.
const MOST_MODULI: usize = 3;
/// Some formula gives any two periods.
const LEAST_EXPLAINED: usize = 3;
const FACTORS: [i64; 6] = [0, 1, 2, 3, 4, -1];
const NUMBERS: [i64; 7] = [0, 1, -1, 2, -2, 3, 4];
/// The cost of `2 * p + 2 * q + 1`, and a little more.
const DEAREST_FORM: usize = 11;

/// The period of one choice of the parameters.
struct Line {
    parameters: Vec<i64>,
    period: i64,
    saltus: i64,
}

/// A number that the parameters make, at each line.
#[derive(Clone)]
struct Form {
    phrase: Phrase,
    at: Vec<i64>,
}

impl Vocabulary {
    pub(super) fn add_periods(
        &mut self,
        heap: usize,
        parameters: &[usize],
        observations: &Observations,
        budget: &Budget,
    ) -> Result<()> {
        let lines = lines(heap, parameters, observations, budget)?;
        let (heap, forms) = (Phrase::axis(heap), forms(parameters, &lines));
        budget.spend((forms.len() * (lines.len() + 64)) as u64)?;
        let mut open: Vec<usize> = (0..lines.len()).collect();
        for _ in 0..MOST_MODULI {
            let Some(modulus) = likeliest(&forms, &open, |line| lines[line].period) else { break };
            let is_explained = |line: &usize| modulus.at[*line] > 0 && modulus.at[*line] % lines[*line].period == 0;
            let (explained, rest): (Vec<usize>, Vec<usize>) = open.into_iter().partition(is_explained);
            open = rest;
            let gain = |line: usize| lines[line].saltus * (modulus.at[line] / lines[line].period);
            if let Some(gain) = likeliest(&forms, &explained, gain) {
                self.trends.push(heap.with(Divide, &modulus.phrase).with(Multiply, &gain.phrase));
            }
            self.add_residues(&heap, &modulus.phrase, parameters);
        }
        Ok(())
    }

    fn add_residues(&mut self, heap: &Phrase, modulus: &Phrase, parameters: &[usize]) {
        if modulus.expr.small().is_some() {
            self.divisors.push(modulus.clone());
            return;
        }
        let residue = |of: Phrase, cost| of.with(Remainder, modulus).costing(cost);
        let own = residue(heap.clone(), 2);
        self.quantities.extend([own.clone(), residue(heap.by(Subtract, 1), 4), residue(heap.by(Add, 1), 4)]);
        for parameter in parameters.iter().copied().map(Phrase::axis) {
            self.quantities.extend([residue(heap.with(Subtract, &parameter), 4), own.with(Subtract, &parameter)]);
            self.cases.push(own.compared(crate::rules::program::Comparison::Less, &parameter));
        }
        self.terms.push(heap.with(Divide, modulus).by(Remainder, 2).costing(5));
        self.bounds.extend([modulus.clone().costing(3), modulus.by(Subtract, 1).costing(4)]);
    }
}

/// The cheapest of the forms that give the most of some positive numbers.
fn likeliest<'f>(forms: &'f [Form], lines: &[usize], wanted: impl Fn(usize) -> i64) -> Option<&'f Form> {
    let hits = |form: &Form| lines.iter().filter(|&&line| form.at[line] > 0 && form.at[line] == wanted(line)).count();
    let best = forms.iter().min_by_key(|form| (Reverse(hits(form)), form.phrase.cost))?;
    (hits(best) >= LEAST_EXPLAINED).then_some(best)
}

fn lines(heap: usize, parameters: &[usize], observations: &Observations, budget: &Budget) -> Result<Vec<Line>> {
    let mut cells = IndexMap::<Vec<i64>, Vec<u32>>::new();
    budget.spend(4 * observations.answers.len() as u64)?;
    for row in observations.rows() {
        let line = cells.entry(parameters.iter().map(|&axis| observations.axes[axis][row]).collect()).or_default();
        let at = observations.axes[heap][row] as usize;
        line.resize(line.len().max(at + 1), OUTSIDE);
        line[at] = observations.answers[row] as u32;
    }
    let mut lines = Vec::new();
    for (parameters, cells) in cells {
        let period = fitted(&Sample { about: observations.about, axes: 1, side: cells.len(), cells }, budget)?;
        if let Some((cycle, Some(saltus))) = period.and_then(|period| period.on_one_axis()) {
            lines.push(Line { parameters, period: cycle.length as i64, saltus: saltus.into() });
        }
    }
    Ok(lines)
}

/// Sums of small multiples of the parameters, or of the lesser and the greater of two, with perhaps a parity or a product.
fn forms(parameters: &[usize], lines: &[Line]) -> Vec<Form> {
    let form = |phrase, at: &dyn Fn(&[i64]) -> i64| Form {
        phrase,
        at: lines.iter().map(|line| at(&line.parameters)).collect(),
    };
    let plain: Vec<Form> =
        (0..parameters.len()).map(|own| form(Phrase::axis(parameters[own]), &|at| at[own])).collect();
    let mut bases = vec![plain.clone()];
    for (own, Form { phrase, .. }) in plain.iter().enumerate() {
        let products =
            (0..=own).map(|other| form(plain[other].phrase.with(Multiply, phrase), &|at| at[other] * at[own]));
        for extra in products.chain([form(phrase.by(Remainder, 2), &|at| at[own] % 2)]) {
            bases.push(plain.iter().cloned().chain([extra]).collect());
        }
    }
    if let [first, second] = &plain[..] {
        let least = form(first.phrase.with(Min, &second.phrase), &|at| at[0].min(at[1]));
        bases.push(vec![least, form(first.phrase.with(Max, &second.phrase), &|at| at[0].max(at[1]))]);
    }
    bases.iter().flat_map(|basis| sums(basis, lines.len())).collect()
}

fn sums(basis: &[Form], lines: usize) -> Vec<Form> {
    let cost = |factors: &[i64]| -> usize {
        let used = factors.iter().zip(basis).filter(|(factor, _)| **factor != 0);
        used.map(|(factor, form)| form.phrase.cost + if factor.abs() == 1 { 1 } else { 3 }).sum()
    };
    let mut choices: Vec<Vec<i64>> = vec![Vec::new()];
    for _ in basis {
        choices = choices.iter().flat_map(|before| FACTORS.map(|factor| [&before[..], &[factor]].concat())).collect();
        choices.retain(|factors| cost(factors) < DEAREST_FORM);
    }
    let sum = |factors: &[i64], number: i64| {
        let at = |line: usize| number + factors.iter().zip(basis).map(|(by, form)| by * form.at[line]).sum::<i64>();
        let phrase = Phrase::linear(factors.iter().copied().zip(basis.iter().map(|form| &form.phrase)), number);
        Form { phrase, at: (0..lines).map(at).collect() }
    };
    choices.iter().flat_map(|factors| NUMBERS.map(|number| sum(factors, number))).collect()
}
