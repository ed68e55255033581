//! Conditions for the lost positions: tests of the vocabulary's terms, a few of them joined by `and` and `or`.

use super::evidence::{Evidence, Set};
use super::terms::{Extremes, Term, Vocabulary};
use crate::base::{Meter, Result};
use crate::law::{reading_effort, simplified};
use crate::rules::Function;
use crate::rules::program::{Comparison, Comparison::*, Expr};

/// Each term is compared with the numbers below this, and an axis with more.
const USUAL_NUMBERS: i64 = 3;
const NUMBERS_FOR_AN_AXIS: i64 = 9;
/// Each term is compared with so many of the easiest.
const PARTNERS: usize = 8;
/// So many of the easiest tests are joined in pairs, and so many such clauses tried in a union.
const PAIRED_TESTS: usize = 500;
const MOST_CLAUSES: usize = 200;
const LONGEST_UNION: usize = 3;
/// Of a comparison's sign, and of `and` or `or`.
const SIGN: usize = 2;
const LANES_PER_STEP: usize = 8;

#[derive(Clone, Copy)]
enum Kind<'v> {
    Number(Comparison, i64),
    Term(Comparison, &'v Term),
    /// The term is a remainder, and one of those that it has in these lanes.
    Among(Set),
    Property(Function),
    Lacks(Function),
}

/// A test holds and fails only where it has a value.
#[derive(Clone, Copy)]
struct Test<'v> {
    term: &'v Term,
    kind: Kind<'v>,
    holds: Set,
    fails: Set,
    effort: usize,
}

/// Tests that hold together.
#[derive(Clone)]
struct Clause<'v> {
    tests: Vec<Test<'v>>,
    holds: Set,
    effort: usize,
}

impl<'v> Test<'v> {
    fn new(term: &'v Term, kind: Kind<'v>, test: impl Fn(usize) -> bool) -> Test<'v> {
        let (defined, effort) = match kind {
            Kind::Term(_, other) => (term.defined.and(other.defined), other.effort + SIGN),
            Kind::Among(lanes) => (term.defined, 1 + SIGN + remainders(term, lanes).len()),
            _ => (term.defined, 2 * SIGN),
        };
        let holds = Set::of(term.row.len(), test).and(defined);
        Test { term, kind, holds, fails: defined.without(holds), effort: term.effort + effort }
    }

    fn against_number(term: &'v Term, comparison: Comparison, number: i64) -> Test<'v> {
        Test::new(term, Kind::Number(comparison, number), |lane| comparison.holds(term.row[lane].cmp(&number)))
    }

    fn negated(self) -> Test<'v> {
        let kind = match self.kind {
            Kind::Number(comparison, number) => Kind::Number(comparison.negated(), number),
            Kind::Term(comparison, other) => Kind::Term(comparison.negated(), other),
            Kind::Among(_) => Kind::Among(self.fails),
            Kind::Property(function) => Kind::Lacks(function),
            Kind::Lacks(function) => Kind::Property(function),
        };
        Test { kind, holds: self.fails, fails: self.holds, ..self }
    }

    fn expression(&self) -> Expr {
        let own = self.term.expr.clone();
        match self.kind {
            Kind::Number(comparison, number) => own.compared(comparison, Expr::literal(number)),
            Kind::Term(comparison, other) => other.expr.clone().compared(comparison, own),
            Kind::Among(lanes) => own.among(remainders(self.term, lanes)),
            Kind::Property(function) => own.through(function),
            Kind::Lacks(function) => own.through(function).negated(),
        }
    }

    fn is_partial(&self) -> bool {
        let is_partial = |term: &Term| term.defined.len() < term.row.len();
        is_partial(self.term) || matches!(self.kind, Kind::Term(_, other) if is_partial(other))
    }
}

fn remainders(term: &Term, lanes: Set) -> std::collections::BTreeSet<i64> {
    lanes.lanes().map(|lane| term.row[lane]).collect()
}

/// Where a formula of values may need a case of its own: the least values of each axis, the order of two, and parities.
pub(super) fn splits(vocabulary: &Vocabulary, all: Set) -> Vec<(Expr, Set)> {
    let (axes, mut tests) = (&vocabulary.axes, Vec::new());
    for (at, axis) in axes.iter().enumerate() {
        let least = axis.row.iter().copied().min().unwrap_or(0);
        tests.push(Test::against_number(axis, Equal, least));
        tests.extend((2..=4).map(|past| Test::against_number(axis, Less, least + past)).take(4 / axes.len()));
        for other in &axes[at + 1..] {
            tests.extend([Equal, Less, Greater].map(|comparison| compared(other, comparison, axis)));
        }
    }
    tests.extend(edges(vocabulary));
    let parities = vocabulary.terms.iter().filter(|term| term.modulus == Some(2) && term.defined == all);
    tests.extend(parities.take(axes.len() + 1).map(|term| Test::against_number(term, Equal, 0)));
    tests.sort_by_key(|test| test.effort);
    tests
        .iter()
        .filter(|test| !test.holds.is_empty() && test.holds != all)
        .map(|test| (test.expression(), test.holds))
        .collect()
}

/// That some axis has its least value, and that all have one of their first two.
fn edges(vocabulary: &Vocabulary) -> impl Iterator<Item = Test<'_>> {
    vocabulary.extremes.iter().flat_map(|Extremes { smallest, largest }| {
        let least = smallest.row.iter().copied().min().unwrap_or(0);
        [Test::against_number(smallest, Equal, least), Test::against_number(largest, Less, least + 2)]
    })
}

/// `partner` stands on the left.
fn compared<'v>(term: &'v Term, comparison: Comparison, partner: &'v Term) -> Test<'v> {
    Test::new(term, Kind::Term(comparison, partner), |lane| comparison.holds(partner.row[lane].cmp(&term.row[lane])))
}

/// The easiest test for each way to part the lanes, the easiest first. The opposite of each is among them.
fn tests<'v>(vocabulary: &'v Vocabulary, lost: Set, most: usize, meter: &mut Meter) -> Result<Vec<Test<'v>>> {
    let mut all = Vec::new();
    let partners = &vocabulary.arguments[..vocabulary.arguments.len().min(PARTNERS)];
    for term in vocabulary.terms.iter().filter(|term| term.effort + 2 * SIGN < most) {
        let before = all.len();
        let numbers = if term.expr.children().is_empty() { NUMBERS_FOR_AN_AXIS } else { USUAL_NUMBERS };
        all.extend((0..numbers).map(|number| Test::against_number(term, Equal, number)));
        all.extend((2..=numbers).map(|number| Test::against_number(term, Less, number)));
        if let Some(first) = lost.and(term.defined).lanes().last() {
            all.push(Test::against_number(term, Equal, term.row[first]));
        }
        if term.modulus.is_some_and(|modulus| modulus > 3) {
            for (lanes, is_wanted) in [(lost, true), (term.defined.without(lost), false)] {
                let met = lanes.and(term.defined).lanes().fold(0u128, |met, lane| met | 1 << term.row[lane]);
                let has = |lane: usize| (met >> term.row[lane] & 1 == 1) == is_wanted;
                all.push(Test::new(term, Kind::Among(Set::of(term.row.len(), has).and(term.defined)), has));
            }
        }
        for partner in partners.iter().filter(|partner| partner.effort <= term.effort) {
            all.extend([Equal, Less, AtMost].map(|comparison| compared(term, comparison, partner)));
        }
        meter.tick((all.len() - before) * term.row.len() / LANES_PER_STEP)?;
    }
    for term in &vocabulary.arguments {
        for function in [Function::IsFibonacci, Function::IsSquare, Function::IsPrime] {
            let holds = |&value: &i64| function.on_integer(&value.into(), meter)?.truth();
            let holds = term.row.iter().map(holds).collect::<Result<Vec<bool>>>()?;
            all.push(Test::new(term, Kind::Property(function), |lane| holds[lane]));
        }
    }
    all.retain(|test| !test.holds.is_empty() && !test.fails.is_empty());
    // `n % 2 == 1` reads better than `n % 2 != 0`.
    let opposites: Vec<Test> = all.iter().map(|test| test.negated()).collect();
    all.extend(opposites);
    all.sort_by_key(|test| test.effort);
    let mut seen = foldhash::HashSet::default();
    all.retain(|test| seen.insert((test.holds, test.fails)));
    Ok(all)
}

/// The easiest that holds in just the lost lanes, if it takes less effort than `most`.
pub(super) fn fitted(
    evidence: &Evidence,
    vocabulary: &Vocabulary,
    most: usize,
    meter: &mut Meter,
) -> Result<Option<Expr>> {
    let all = evidence.every_lane();
    let lost = Set::of(evidence.lanes.len(), |lane| evidence.lanes[lane].given == 1);
    if lost.is_empty() || lost == all {
        return Ok(Some(Expr::truth(lost == all)));
    }
    let tests = tests(vocabulary, lost, most, meter)?;
    if let Some(whole) = fitted_on(all, lost, &tests, most, meter)? {
        return Ok(Some(whole));
    }
    // The edge of a game often has a law of its own, as in misère play.
    for edge in edges(vocabulary) {
        let room = most.saturating_sub(edge.effort);
        let Some(no) = fitted_on(edge.fails, lost, &tests, room, meter)? else { continue };
        let Some(yes) = fitted_on(edge.holds, lost, &tests, room, meter)? else { continue };
        let cases = simplified(&edge.expression().choosing(yes, no));
        if reading_effort(&cases) < most {
            return Ok(Some(cases));
        }
    }
    Ok(None)
}

/// The same for some of the lanes.
fn fitted_on(all: Set, lost: Set, tests: &[Test], most: usize, meter: &mut Meter) -> Result<Option<Expr>> {
    let lost = lost.and(all);
    if lost.is_empty() || lost == all {
        return Ok(Some(Expr::truth(lost == all)));
    }
    let mut seen = foldhash::HashSet::default();
    let masked = tests.iter().map(|test| Test { holds: test.holds.and(all), fails: test.fails.and(all), ..*test });
    let tests: Vec<Test> = masked.filter(|test| seen.insert((test.holds, test.fails))).collect();
    let of_lost =
        union(&tests, lost, most, meter)?.map(|clauses| written(clauses, Expr::or, Expr::and, Test::expression));
    let opposite = |test: &Test| test.negated().expression();
    let of_won =
        union(&tests, all.without(lost), most, meter)?.map(|clauses| written(clauses, Expr::and, Expr::or, opposite));
    let found = of_lost.into_iter().chain(of_won).flatten().map(|expr| simplified(&expr));
    Ok(found.min_by_key(reading_effort).filter(|best| reading_effort(best) < most))
}

/// A test that is an error somewhere stands last, where the others may guard it.
fn written<'v>(
    mut clauses: Vec<Clause<'v>>,
    outer: fn(Expr, Expr) -> Expr,
    inner: fn(Expr, Expr) -> Expr,
    expression: impl Fn(&Test<'v>) -> Expr,
) -> Option<Expr> {
    clauses.iter_mut().for_each(|clause| clause.tests.sort_by_key(|test| (test.is_partial(), test.effort)));
    clauses.sort_by_key(|clause| (clause.tests.iter().any(Test::is_partial), clause.effort));
    clauses.iter().filter_map(|clause| clause.tests.iter().map(&expression).reduce(inner)).reduce(outer)
}

/// The easiest few clauses that together hold in just the lanes of the goal.
fn union<'v>(tests: &[Test<'v>], goal: Set, most: usize, meter: &mut Meter) -> Result<Option<Vec<Clause<'v>>>> {
    let (inside, across): (Vec<&Test>, Vec<&Test>) =
        tests.iter().filter(|test| !test.holds.and(goal).is_empty()).partition(|test| test.holds.is_within(goal));
    let single = |test: &&Test<'v>| Clause { tests: vec![**test], holds: test.holds, effort: test.effort };
    let mut clauses: Vec<Clause> = inside.iter().map(single).collect();
    // A test that all of the goal passes is worth pairing, however hard it is.
    let covering = across.iter().skip(PAIRED_TESTS).filter(|test| goal.is_within(test.holds)).take(PAIRED_TESTS / 4);
    let paired: Vec<&Test> = across.iter().take(PAIRED_TESTS).chain(covering).copied().collect();
    meter.tick(paired.len() * paired.len() / 2)?;
    let mut seen = foldhash::HashMap::<Set, usize>::default();
    for (at, second) in paired.iter().enumerate() {
        for first in &paired[..at] {
            let (holds, effort) = (first.holds.and(second.holds), first.effort + second.effort + SIGN);
            if effort < most
                && !holds.is_empty()
                && holds.is_within(goal)
                && seen.get(&holds).is_none_or(|&known| effort < known)
            {
                seen.insert(holds, effort);
                clauses.push(Clause { tests: vec![**first, **second], holds, effort });
            }
        }
    }
    clauses.sort_by_key(|clause| (clause.effort, std::cmp::Reverse(clause.holds.len())));
    meter.tick(clauses.len() * MOST_CLAUSES / 16)?;
    let mut kept: Vec<Clause> = Vec::new();
    for clause in clauses {
        let has_room = kept.len() < MOST_CLAUSES || 2 * clause.holds.len() > goal.len();
        if has_room && kept.iter().all(|easier| !clause.holds.is_within(easier.holds)) {
            kept.push(clause);
        }
    }
    let mut cover = Cover { clauses: &kept, chosen: Vec::new(), best: None, most };
    cover.extend(goal, 0, meter)?;
    Ok(cover.best.map(|places| places.into_iter().map(|place| kept[place].clone()).collect()))
}

struct Cover<'c, 'v> {
    /// The easiest first.
    clauses: &'c [Clause<'v>],
    chosen: Vec<usize>,
    best: Option<Vec<usize>>,
    most: usize,
}

impl Cover<'_, '_> {
    fn extend(&mut self, left: Set, effort: usize, meter: &mut Meter) -> Result<()> {
        let Some(lane) = left.lanes().last() else {
            (self.best, self.most) = (Some(self.chosen.clone()), effort.saturating_sub(SIGN));
            return Ok(());
        };
        meter.tick(16 + self.clauses.len() / 4)?;
        let is_last = self.chosen.len() + 1 == LONGEST_UNION;
        for (place, clause) in self.clauses.iter().enumerate() {
            if effort + clause.effort >= self.most {
                break;
            }
            if clause.holds.has(lane) && (!is_last || left.is_within(clause.holds)) {
                self.chosen.push(place);
                self.extend(left.without(clause.holds), effort + clause.effort + SIGN, meter)?;
                self.chosen.pop();
            }
        }
        Ok(())
    }
}
