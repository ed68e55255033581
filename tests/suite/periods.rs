//! What is answered from a proved period: far values, counts, sums and winning moves.

use std::collections::BTreeSet;

use crate::common::*;
use fastrand::Rng;
use sprague::{Basis, Region};

#[test]
fn proved_periods_hold_far_beyond_their_proofs() {
    let mut proved = 0;
    for_seeds(80, |rng| {
        let code = random_octal(rng);
        let table = solver("").table(&Region::new(&*format!("octal(n, \"{code}\")")).upto(2500)).unwrap();
        assert_same(&values(&table), &octal_values(&code, 2500), &code);
        proved += usize::from(table.basis == Basis::Proved);
    });
    assert!(proved > 20, "only {proved} periods were proved");
}

#[test]
fn leading_zeros_prove_no_period() {
    for code in ["0.4", "0.04", "0.004", "0.0004", "0.00000004"] {
        let (mut solver, expected) = (solver(""), octal_values(code, 1500));
        // Each short table is a chance to take the first few values for a period.
        for last in (0..30).chain([1500]) {
            let table = solver.table(&Region::new(&*format!("octal(n, \"{code}\")")).upto(last)).unwrap();
            assert_same(&values(&table), &expected[..=last], code);
        }
    }
}

#[test]
fn a_rule_that_changes_late_is_followed_there() {
    for_seeds(40, |rng| {
        let (late, sign) = (rng.u32(200..900), pick(rng, &["==", ">=", "<"]));
        let change = pick(rng, &["g(n - 2)", "end", "g(n - 400)", "g(5) + g(n - 9)"]);
        let usual = pick(rng, &["g(n - 1)", "g(n - k) for k in [1, 3, 4]", "g(i) + g(n - 1 - i) for 0 <= i < n"]);
        let rule = game("g(n)", &[usual, &format!("{change} if n {sign} {late} and n > 9")]);
        // A move that never happens but is not linear keeps the rule from every kernel.
        let plain = Case::heap(&format!("{rule}    g(0) if n * n == 2\n"), 4000).table().unwrap();
        assert!(cites(&plain.reasons, NATIVE));
        assert_same(&values(&Case::heap(&rule, 4000).table().unwrap()), &values(&plain), &rule);
    });
}

#[test]
fn huge_heaps_take_their_values_from_the_period() {
    for (name, code, period) in [("kayles", "0.77", 12), ("dawson", "0.137", 34)] {
        let (mut solver, expected) = (solver(""), octal_values(code, 11 * period));
        for offset in 0..period {
            let answer = solver.solve(&*format!("{name}({period} * 10 ** 30 + {offset})")).unwrap();
            assert_eq!(answer.value, expected[10 * period + offset].map(Into::into));
            assert_eq!(answer.basis, Basis::Proved);
        }
    }
}

#[test]
fn the_moves_of_large_heaps_match_a_scan() {
    for_seeds(14, |rng| {
        let (take, least, heap) = (rng.usize(..3), rng.usize(1..4), rng.usize(65_536..66_000));
        let (single, is_unequal, beside) = (rng.usize(1..4), rng.u8(..4) == 0, rng.u64(..4));
        let guard = if is_unequal { format!("if 2 * i != n - {take}") } else { String::new() };
        let split = format!("g(i) + g(n - {take} - i) for {least} <= i <= n - {take} - {least} {guard}");
        let rule = game("g(n)", &[format!("g(n - k) for 1 <= k <= {single}"), split]);
        let mut solver = solver(&rule);
        let table = values(&solver.table(&Region::new("g(n)").upto(heap)).unwrap());
        let rest = heap - take;
        let splits = (least..=(rest - usize::from(is_unequal)) / 2).map(|small| vec![small, rest - small]);
        let wins = |parts: &Vec<usize>| parts.iter().fold(beside, |sum, &part| sum ^ table[part].unwrap()) == 0;
        let expected: BTreeSet<_> = (1..=single).map(|k| vec![heap - k]).chain(splits).filter(wins).collect();

        let position = format!("g({heap}) + nim({beside})");
        let all = solver.with_listed_moves(usize::MAX).solve(&*position).unwrap().winning_moves;
        let heaps = |text: &str| {
            let mut heaps: Vec<usize> = text.split(['(', ')']).filter_map(|piece| piece.parse().ok()).collect();
            heaps.resize(if text.starts_with("2 *") { 2 } else { heaps.len() }, heaps[0]);
            heaps.sort_unstable();
            heaps
        };
        let listed: BTreeSet<_> = all.listed.iter().filter(|one| one.part == 0).map(|one| heaps(&one.to)).collect();
        assert!(listed == expected, "{rule}{position}: {} moves for {}", listed.len(), expected.len());
        assert_eq!(all.count, Some((expected.len() + usize::from(table[heap].unwrap() < beside)).into()));
    });
}

/// A random condition and summand, each as text and as a function.
type Formulas = (String, Box<dyn Fn(i128) -> bool>, String, Box<dyn Fn(i128) -> i128>);

fn random_formulas(rng: &mut Rng) -> Formulas {
    let (m, c) = (rng.i128(2..9), rng.i128(..).rem_euclid(4_300_000));
    let (filter, passes): (String, Box<dyn Fn(i128) -> bool>) = match rng.u8(..7) {
        0 => (format!("n % {m} == 1"), Box::new(move |n| n % m == 1)),
        1 => (format!("{m} * n >= {c} and n != {c}"), Box::new(move |n| m * n >= c && n != c)),
        2 => (format!("n / {m} % 3 == 0 or n < {c}"), Box::new(move |n| n / m % 3 == 0 || n < c)),
        3 => (format!("abs(n - {c}) > 1000 * {m}"), Box::new(move |n| (n - c).abs() > 1000 * m)),
        4 => (format!("n & 7 not in [1, {m}]"), Box::new(move |n| ![1, m].contains(&(n & 7)))),
        5 => (format!("({c} - n) % -{m} == -1"), Box::new(move |n| (n - c).rem_euclid(m) == 1)),
        _ => (format!("not 17 < n <= {c}"), Box::new(move |n| !(17 < n && n <= c))),
    };
    let (sum, term): (String, Box<dyn Fn(i128) -> i128>) = match rng.u8(..5) {
        0 => ("n ** 3 - n".to_owned(), Box::new(|n| n * n * n - n)),
        1 => (format!("n * (n + 1) / {m}"), Box::new(move |n| n * (n + 1) / m)),
        2 => (format!("min(n, {c}) * max(-n, -{m})"), Box::new(move |n| n.min(c) * (-n).max(-m))),
        3 => (format!("({c} - n) / {m}"), Box::new(move |n| (c - n).div_euclid(m))),
        _ => (format!("if n % 2 == 0 then n else {m}"), Box::new(move |n| if n % 2 == 0 { n } else { m })),
    };
    (filter, passes, sum, term)
}

#[test]
fn counts_over_a_period_match_enumeration() {
    // Long enough to be counted in closed form.
    const LAST: usize = 4_300_000;
    for (position, code, period) in [("dawson(n)", "0.137", 34), ("subtraction(n, [1, 3, 4])", "0.3033", 7)] {
        let (mut solver, start) = (solver(""), octal_values(code, 21 * period));
        let value = |n: usize| start[if n < start.len() { n } else { 20 * period + n % period }].unwrap();
        let values: Vec<u8> = (0..=LAST).map(|n| value(n) as u8).collect();
        for_seeds(10, |rng| {
            let (from, to) = (rng.usize(..100), LAST - rng.usize(..100));
            let (region, (filter, passes, sum, term)) =
                (Region::new(position).range("n", from, to), random_formulas(rng));
            let (mut lost, mut won, mut total) = (0u64, 0u64, 0);
            for n in (from..=to).filter(|&n| passes(n as i128)) {
                match values[n] {
                    0 => (lost, total) = (lost + 1, total + term(n as i128)),
                    _ => won += 1,
                }
            }
            let count = solver.count(&region, Some(&filter), Some(&sum)).unwrap();
            let found = (count.losing, count.winning, count.sum.unwrap().to_string(), count.basis);
            assert_eq!(found, (lost.into(), Some(won.into()), total.to_string(), Basis::Proved), "{filter}; {sum}");
        });
        let summary = solver.summary(&Region::new(position).upto(LAST)).unwrap();
        assert_eq!(summary.zeros, values.iter().filter(|&&value| value == 0).count().into());
        assert_eq!(summary.sum, values.iter().map(|&value| u64::from(value)).sum::<u64>().into());
        assert_eq!(summary.max, values.iter().max().map(|&max| u64::from(max).into()));
    }
}
