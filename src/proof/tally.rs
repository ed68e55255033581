//! Counting the lost positions of a box, and summing a polynomial over them, from a law.

use super::model::check_faults;
use super::theory::Theory;
use super::translate::{Cases, Path, Symbol, Translator, each, not_linear};
use super::{FIRST_FREE_TRACK, beyond_method};
use crate::automata::{Decider, Linear, Logic, Track};
use crate::base::message::ProofText;
use crate::base::{Budget, Integer, Result};
use crate::law::About;
use crate::rules::Formula;
use crate::rules::program::{Expr, ExprKind, Operator};

const HIGHEST_DEGREE: usize = 6;
const MOST_MONOMIALS: usize = 256;

pub(crate) struct Tally {
    pub lost: Integer,
    pub won: Integer,
    pub sum: Integer,
}

/// The coefficient of each product of tracks.
type Polynomial = std::collections::BTreeMap<Vec<Track>, Integer>;

impl Theory {
    /// Each range has natural ends, which it includes.
    pub fn tally(
        &self,
        ranges: &[[Integer; 2]],
        [filter, summand]: [Option<&Formula>; 2],
        budget: &Budget,
    ) -> Result<Tally> {
        let (model, mut decider) = (&self.model, Decider::new(self.numeration, budget));
        let bounds = ranges.iter().zip(0..).flat_map(|([from, to], track)| {
            let axis = Linear::track(track);
            [Logic::at_most(&Linear::number(from.clone()), &axis), Logic::at_most(&axis, &Linear::number(to.clone()))]
        });
        let bounds: Vec<Logic> = bounds.collect();
        // Errors are looked for in the whole box, since statements about the law may be in another numeration.
        let start =
            |formula: &Formula| Path { given: bounds.clone(), ..Path::new(Symbol::axes(model.axes), formula.slots) };
        let (passes, terms) = Translator::run((&model.rules, budget), model.last_track + 1, |translator| {
            let mut passes = Logic::all(bounds.clone());
            if let Some(filter) = filter {
                let cases = translator.truth(&filter.expr, start(filter))?;
                passes = Logic::any(cases.iter().filter(|case| case.1).map(|case| case.0.taken()));
            }
            let terms = summand.map_or(Ok(Vec::new()), |summand| {
                each(start(summand).assuming(passes.clone()), |path| polynomial(translator, &summand.expr, path))
            })?;
            check_faults(translator, budget).map(|()| (passes, terms))
        })?;
        let is_lost = Logic::all([self.conclusion(About::Outcomes)?, passes.clone()]);
        let endless = || beyond_method(ProofText::EndlessSum);
        let mut count = |statement: &Logic| decider.relation(statement, model.axes)?.count(budget)?.ok_or_else(endless);
        let (lost, inside) = (count(&is_lost)?, count(&Logic::all([model.domain(), passes]))?);
        let mut sum = Integer::ZERO;
        for (path, polynomial) in terms {
            // The other tracks are fixed by the axes, so keeping them adds no tuples.
            let is_hidden =
                |track| track >= FIRST_FREE_TRACK && polynomial.keys().all(|factors| !factors.contains(&track));
            let tuples =
                decider.automaton(&Logic::exists(is_hidden, path.given.into_iter().chain([is_lost.clone()])))?;
            for (factors, coefficient) in polynomial.iter().filter(|_| !tuples.is_empty()) {
                sum = sum + tuples.sum(factors, budget)?.ok_or_else(endless)? * coefficient;
            }
        }
        Ok(Tally { won: inside - &lost, lost, sum })
    }
}

fn polynomial(translator: &mut Translator, expr: &Expr, path: Path) -> Result<Cases<Polynomial>> {
    let mut combined = |pair: [&Expr; 2], join: &dyn Fn(&Polynomial, &Polynomial) -> Option<Polynomial>| {
        each(polynomial(translator, pair[0], path.clone())?, |(path, left)| {
            each(polynomial(translator, pair[1], path)?, |(path, right)| {
                Ok(vec![(path, join(&left, &right).ok_or_else(|| not_linear(&expr.span))?)])
            })
        })
    };
    let one = Polynomial::from([(Vec::new(), Integer::ONE)]);
    match &expr.kind {
        ExprKind::Arithmetic(Operator::Add, pair) => combined(pair.each_ref(), &|x, y| Some(plus(x, 1, y))),
        ExprKind::Arithmetic(Operator::Subtract, pair) => combined(pair.each_ref(), &|x, y| Some(plus(x, -1, y))),
        ExprKind::Arithmetic(Operator::Multiply, pair) => combined(pair.each_ref(), &times),
        ExprKind::Arithmetic(Operator::Power, pair) if let Some(power @ 0..=6) = pair[1].small() => {
            combined(pair.each_ref(), &|base, _| (0..power).try_fold(one.clone(), |product, _| times(&product, base)))
        }
        _ => each(translator.value(expr, path)?, |(path, value)| {
            let form = value.linear().ok_or_else(|| not_linear(&expr.span))?;
            let terms = form.terms().map(|(track, coefficient)| (vec![track], coefficient.clone()));
            Ok(vec![(path, terms.chain([(Vec::new(), form.constant.clone())]).collect())])
        }),
    }
}

fn plus(x: &Polynomial, sign: i64, y: &Polynomial) -> Polynomial {
    let mut sum = x.clone();
    for (factors, coefficient) in y {
        let own = sum.entry(factors.clone()).or_default();
        *own = &*own + coefficient * sign;
    }
    sum
}

fn times(x: &Polynomial, y: &Polynomial) -> Option<Polynomial> {
    let mut product = Polynomial::new();
    for ((left, a), (right, b)) in x.iter().flat_map(|left| y.iter().map(move |right| (left, right))) {
        let mut factors = [&left[..], right].concat();
        factors.sort_unstable();
        let own = product.entry(factors).or_default();
        *own = &*own + a * b;
    }
    (product.len() <= MOST_MONOMIALS && product.keys().all(|factors| factors.len() <= HIGHEST_DEGREE))
        .then_some(product)
}
