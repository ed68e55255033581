//! Misère play against plain search on the whole sum, and against the literature.

use std::collections::HashMap;

use crate::common::whole::*;
use crate::common::*;
use sprague::{Basis, Budget, Hypothesis, Position, Region, Solver, Source, Verification, Winner};

fn misere(text: &str) -> Position {
    Position::from(text).misere()
}

/// The misère value of a sum with `twos` Nim heaps of size 2 and `ones` of size 1 beside it.
fn value(small: &Small, (sum, twos, ones): (Sum, usize, usize), known: &mut HashMap<(Sum, usize, usize), u64>) -> u64 {
    if let Some(&value) = known.get(&(sum.clone(), twos, ones)) {
        return value;
    }
    let mut options: Vec<_> = small.options(&sum).into_iter().map(|option| (option, twos, ones)).collect();
    options.extend(
        twos.checked_sub(1).into_iter().flat_map(|twos| [ones, ones + 1].map(|ones| (sum.clone(), twos, ones))),
    );
    options.extend(ones.checked_sub(1).map(|ones| (sum.clone(), twos, ones)));
    let seen: Vec<u64> = options.into_iter().map(|option| value(small, option, known)).collect();
    let value = if seen.is_empty() { 1 } else { (0..).find(|value| !seen.contains(value)).unwrap() };
    known.insert((sum, twos, ones), value);
    value
}

#[test]
fn sums_of_random_games_match_plain_search() {
    for_seeds(300, |rng| {
        let most_parts = rng.usize(1..=3);
        let small = Small::ending(rng, 11, most_parts);
        let (mut solver, mut known) = (solver(&small.rule()).with_listed_moves(usize::MAX), HashMap::new());
        for _ in 0..6 {
            let sum = small.random_sum(rng, 3);
            let mut is_lost = |sum: Sum| value(&small, (sorted(sum), 0, 0), &mut known) == 0;
            let answer = solver.solve(misere(&text(&sum))).unwrap();
            assert_eq!(answer.winner == Winner::Second, is_lost(sum.clone()), "{small:?} {sum:?}");
            let winning = small.steps(&sum).into_iter().filter(|step| is_lost(after(&sum, step))).collect();
            assert_eq!(listed(&answer), winning, "{small:?} {sum:?}");
        }
    });
}

#[test]
fn misere_values_and_genera_match_plain_search() {
    for_seeds(100, |rng| {
        let most_parts = rng.usize(1..=2);
        let (small, mut known) = (Small::ending(rng, 11, most_parts), HashMap::new());
        let (mut solver, region) = (solver(&small.rule()), Region::new(misere("g(n)")).upto(10));
        let mut expected = |heap: usize, twos| value(&small, (vec![heap], twos, 0), &mut known);
        let table = values(&solver.table(&region).unwrap());
        assert_eq!(table, (0..=10).map(|heap| Some(expected(heap, 0))).collect::<Vec<_>>(), "{small:?}");
        for (heap, genus) in solver.genus_table(&region).unwrap().symbols().flatten().enumerate() {
            let mut digits: Vec<u64> =
                genus.split_once('^').unwrap().1.bytes().map(|digit| u64::from(digit - b'0')).collect();
            (0..3).for_each(|_| digits.push(digits[digits.len() - 2]));
            assert_eq!(
                digits,
                (0..digits.len()).map(|twos| expected(heap, twos)).collect::<Vec<_>>(),
                "{small:?} {heap}"
            );
        }
    });
}

#[test]
fn genera_are_those_of_the_literature() {
    let genera = |position| {
        solver("").genus_table(&Region::new(position).upto(13)).unwrap().symbols().flatten().collect::<Vec<_>>()
    };
    assert_eq!(genera("kayles(n)")[..6], ["0^120", "1^031", "2^20", "3^31", "1^031", "4^146"]);
    assert_eq!(genera("grundy(n)")[13], "3^1431");
    assert_eq!(genera("nim(n)")[13], "13^(13 15)");
}

#[test]
fn single_heaps_of_kayles_are_lost_where_sibert_and_conway_say() {
    let losing = solver("").losing(&Region::new(misere("kayles(n)")).upto(32)).unwrap();
    assert_eq!(joined(losing.positions().flatten(), " "), "1 4 9 12 20");
}

#[test]
fn a_large_heap_beside_a_wild_game_needs_no_search() {
    let answer = solver("").solve(misere("kayles(5) + nim(1e18)")).unwrap();
    assert_eq!((answer.winning_moves.count, &*answer.winning_moves.listed[0].to), (Some(1.into()), "nim(1)"));
    let count = |large| solver("").solve(misere(&format!("kayles(25) + nim({large}, 3)"))).unwrap().winning_moves.count;
    assert_eq!([count("1e18"), count("40")], [Some(1.into()), Some(1.into())]);
}

#[test]
fn a_law_shows_that_a_game_plays_as_a_nim_heap_at_any_size() {
    let mut solver = patient_solver("game g(n):\n    g(n - k) for k in [1, 3, 4]");
    for (heap, other) in [(0, 0), (1, 1), (4, 2), (5, 2), (6, 0), (2, 1)] {
        let sum = |periods| misere(&format!("g(7 * {periods} + {heap}) + nim({other}) + kayles(5)"));
        let (large, small) = (solver.solve(sum("1e17")).unwrap(), solver.solve(sum("3")).unwrap());
        assert_eq!((large.winner, large.winning_moves.count), (small.winner, small.winning_moves.count));
        assert_eq!(large.basis, Basis::Proved);
    }
}

#[test]
fn a_game_that_is_no_nim_heap_is_not_taken_for_one() {
    // The values are 0, 1, 2 over and over, but a lost heap has only a move to the value 2.
    let mut solver = patient_solver("game g(n):\n    g(n - 1)\n    g(n - 2) if n % 3 == 2");
    let mut brief = Solver::new(solver.rules().clone()).with_budget(Budget::default().with_memory(1 << 27));
    assert!(brief.solve(misere("g(3e17) + nim(1)")).is_err());
    assert_eq!(solver.winner(misere("g(3)")).unwrap(), Winner::Second);
}

#[test]
fn misere_outcomes_get_laws_proofs_and_certificates() {
    let mut solver = patient_solver("game g(n):\n    g(n - k) for 1 <= k <= 3\n    end if n == 6");
    let check = solver.check(misere("g(n)"), &Hypothesis::loses("n % 4 == 1")).unwrap();
    assert_eq!((check.holds, check.basis), (true, Basis::Proved));
    let failure = solver.check(misere("g(n)"), &Hypothesis::loses("n % 4 == 0")).unwrap().failure.unwrap();
    assert_eq!((&*failure.position, failure.options.len()), ("g(0)", 0));
    let answer = solver.solve(misere("g(1e18)")).unwrap();
    assert_eq!((answer.basis, &*answer.winning_moves.listed[0].to), (Basis::Proved, "g(999999999999999997)"));

    let certificate = solver.law(misere("wythoff(a, b)")).unwrap().certificate().unwrap();
    let holds = |text: String| Verification::of(&Source::new("certificate", text), &budget()).unwrap().holds;
    assert!(holds(certificate.clone()) && !holds(certificate.replace(r#""misere":true"#, r#""misere":false"#)));
}

#[test]
fn a_claim_about_a_game_that_splits_is_tested_on_misere_values() {
    let claim = Hypothesis::loses("n in [1, 4, 9, 12]").upto(24);
    assert_eq!(solver("").check(misere("kayles(n)"), &claim).unwrap().failure.unwrap().position, "kayles(20)");
}

#[test]
fn a_proved_outcome_is_not_weakened_by_a_guess_at_the_values() {
    assert_eq!(patient_solver(crate::laws::HALF).solve(misere("g(1e18)")).unwrap().basis, Basis::Proved);
}
