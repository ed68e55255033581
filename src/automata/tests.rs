//! Every operation against brute force, on seeded random statements.

use fastrand::Rng;

use super::*;
use crate::base::{Budget, Integer};

const NUMERATIONS: [Numeration; 6] = [
    Numeration::BINARY,
    Numeration::Base(3),
    Numeration::ZECKENDORF,
    Numeration::PELL,
    Numeration::Metallic(3),
    Numeration::Paired(4),
];
const SIDE: i64 = 14;

type Test = Box<dyn Fn([i64; 3]) -> bool>;

fn random_form(rng: &mut Rng) -> (Linear, impl Fn([i64; 3]) -> i64 + use<>) {
    let (weights, constant) = ([(); 3].map(|()| rng.i64(-2..=2)), rng.i64(-40..=40) / rng.i64(1..=8));
    let form = Linear::weighted(weights.map(Integer::small)) + constant;
    (form, move |point| constant + weights.iter().zip(point).map(|(weight, at)| weight * at).sum::<i64>())
}

fn within_side(track: Track) -> Logic {
    Logic::less(&Linear::track(track), &Linear::number(SIDE))
}

fn random_statement(rng: &mut Rng, depth: usize) -> (Logic, Test) {
    let (form, value) = random_form(rng);
    match rng.usize(if depth == 0 { 0..3 } else { 3..7 }) {
        0 => (Logic::equal(&form, &Linear::default()), Box::new(move |point| value(point) == 0)),
        1 => (Logic::at_most(&form, &Linear::default()), Box::new(move |point| value(point) <= 0)),
        2 => (Logic::multiple(form, 3.into()), Box::new(move |point| value(point) % 3 == 0)),
        kind => {
            let ((a, first), (b, second)) = (random_statement(rng, depth - 1), random_statement(rng, depth - 1));
            match kind {
                3 => (a.not(), Box::new(move |point| !first(point))),
                4 => (Logic::all([a, b]), Box::new(move |point| first(point) && second(point))),
                5 => (Logic::any([a, b]), Box::new(move |point| first(point) || second(point))),
                _ => (
                    Logic::exists(|track| track == 1, [a, b, within_side(1)]),
                    Box::new(move |[x, _, z]| (0..SIDE).any(|y| first([x, y, z]) && second([x, y, z]))),
                ),
            }
        }
    }
}

#[test]
fn statements_agree_with_brute_force() {
    let budget = Budget::default();
    for seed in 0..100 {
        let (statement, test) = random_statement(&mut Rng::with_seed(seed), seed as usize / 5 % 3);
        let mut decider = Decider::new(NUMERATIONS[seed as usize % 5], &budget);
        let dfa = decider.relation(&statement, 3).unwrap();
        let points = (0..SIDE.pow(3)).map(|index| [index / SIDE / SIDE, index / SIDE % SIDE, index % SIDE]);
        for point in points.clone() {
            assert_eq!(dfa.contains(&point.map(Integer::small)), Some(test(point)), "{seed} at {point:?}");
        }
        let members: Vec<[i64; 3]> = points.filter(|&point| test(point)).collect();
        let boxed = decider.relation(&Logic::all((0..3).map(within_side).chain([statement])), 3).unwrap();
        assert_eq!(boxed.count(&budget).unwrap(), Some(members.len().into()));
        let moment: i64 = members.iter().map(|[x, _, z]| x * z * z).sum();
        assert_eq!(boxed.sum(&[0, 2, 2], &budget).unwrap(), Some(moment.into()));
        assert_eq!(boxed.least(2, &budget).unwrap(), members.iter().map(|point| point[2].into()).min());
        let numbers = |tuple: Tuple| std::array::from_fn(|track| tuple[&(track as Track)].to_i64().unwrap());
        let first: Vec<[i64; 3]> = boxed.first(4, &budget).unwrap().into_iter().map(numbers).collect();
        assert_eq!(first, members[..members.len().min(4)]);
        assert!(boxed.shortest().map_or(members.is_empty(), |tuple| members.contains(&numbers(tuple))));
        assert_eq!(dfa.complement(&budget).unwrap().complement(&budget).unwrap(), *dfa);
    }
}

#[test]
fn huge_numbers_are_added_and_hidden_ones_may_be_the_longest() {
    let budget = Budget::default();
    let [x, y, z] = [0, 1, 2].map(Linear::track);
    let big = Integer::small(10).pow(30);
    for numeration in NUMERATIONS {
        let mut decider = Decider::new(numeration, &budget);
        let sum = decider.automaton(&Logic::equal(&(&x + &y), &(&z + &Linear::number(big.clone())))).unwrap();
        assert_eq!(sum.contains(&[&big * 3 + 7, &big + 5, &big * 3 + 12]), Some(true));
        assert_eq!(sum.contains(&[&big * 3 + 7, &big + 5, &big * 3 + 13]), Some(false));
        assert_eq!(sum.count(&budget).unwrap(), None);
        let has_larger = Logic::exists(|track| track == 1, [Logic::less(&(&x * 9), &y)]);
        assert!(!decider.is_possible([has_larger.not()]).unwrap());
        assert_eq!(numeration.number(numeration.digits(&big).unwrap()), big);
    }
}

#[test]
fn binary_relations_agree_with_machine_words() {
    let budget = Budget::default();
    type Expected = fn(u32, u32) -> bool;
    let cases: [(Logic, Expected); 6] = [
        (binary::bitwise([1, 0, 1], |a, b| a & b, &budget).unwrap(), |x, y| x & y == y),
        (binary::is_mask(1, &budget).unwrap(), |_, y| y & (y + 1) == 0),
        (binary::covers(0, 1, &budget).unwrap(), |x, y| y + 1 == (x + 1).next_power_of_two()),
        (binary::ends_in(0, 1, &budget).unwrap(), |x, y| y + 1 == 1 << x.trailing_ones()),
        (binary::has_ones(0, 3, &budget).unwrap(), |x, _| x.count_ones() >= 3),
        (binary::has_ones_modulo(0, 3, 1, &budget).unwrap(), |x, _| x.count_ones() % 3 == 1),
    ];
    for (statement, expected) in cases {
        let dfa = Decider::new(Numeration::BINARY, &budget).relation(&statement, 2).unwrap();
        for (x, y) in (0..64 * 64).map(|index| (index / 64, index % 64)) {
            assert_eq!(dfa.contains(&[x.into(), y.into()]), Some(expected(x, y)), "{x}, {y}");
        }
    }
}

#[test]
fn digits_spell_their_number() {
    for numeration in [Numeration::BINARY, Numeration::Base(10), Numeration::ZECKENDORF, Numeration::PELL] {
        for number in (0..200).chain([(1 << 56) - 1, 1 << 56, i64::MAX]).map(Integer::small) {
            assert_eq!(numeration.number(numeration.digits(&number).unwrap()), number);
        }
    }
}
