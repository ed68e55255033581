//! Moves along lines: the kernel for values, and the sieve for outcomes.

use crate::common::*;
use fastrand::Rng;
use sprague::{ErrorKind, Region, Winner};

const AXES: [&str; 4] = ["a", "b", "c", "d"];

fn case(head: &str, lines: &[impl AsRef<str>], lasts: &[i64]) -> Case {
    let position = format!("g({})", AXES[..lasts.len()].join(", "));
    let ranges = AXES.into_iter().zip(lasts).map(|(axis, &last)| (axis, 0, last)).collect();
    Case { rule: game(&format!("{position}{head}"), lines), position, ranges }
}

#[test]
fn every_spelling_gets_the_kernel_and_the_sieve() {
    let spellings: &[&[&str]] = &[
        &["g(a - k, b) for 1 <= k <= a", "g(a, b - k) for 1 <= k <= b", "g(a - k, b - k) for 1 <= k <= min(a, b)"],
        &["g(x, b) for 0 <= x < a", "g(a, y) for 0 <= y < b", "g(x, b - a + x) for 0 <= x < a"],
        &["g(a - i * k, b - j * k) for i, j in [[0, 1], [1, 0], [1, 1]] for 1 <= k <= max(a, b)"],
        &["g(a - i * k, b - j * k) for i in [0, 1] for j in [0, 1] if i + j > 0 for 1 <= k <= a + b"],
        &["g(x, y) for 0 <= x <= a for 0 <= y <= b if x + y < a + b and (x == a or y == b or a - x == b - y)"],
        &["g(a - k, b - 2 * k) for 1 <= k <= a", "g(a - 2 * k, b - k) for 1 <= k <= a / 2"],
        &["g(a - k, b) for 3 <= k <= a", "g(a - 1, b - k) for 0 <= k <= b", "g(a - 2, b - 1)"],
    ];
    for lines in spellings {
        let case = case("", lines, &[11, 14]);
        let reasons = case.check();
        assert!(cites(&reasons, LINES), "{lines:?}: {reasons:?}");
        assert!(cites(&case.check_outcomes(&case.interpreted().unwrap()), SIEVE), "{lines:?}");
    }
}

fn random_line(rng: &mut Rng, axes: &[&str], is_exact: bool) -> String {
    let mut offsets = |choices: &[u8]| axes.iter().map(|_| pick(rng, choices)).collect::<Vec<_>>();
    let (mut start, step) = (offsets(&[0, 0, 0, 0, 1, 2, 7]), offsets(&[0, 0, 0, 1, 1, 1, 2, 3]));
    let first = rng.u8(..3);
    if (0..axes.len()).all(|axis| start[axis] + first * step[axis] == 0) {
        start[rng.usize(..axes.len())] = 1;
    }
    let left = (0..axes.len()).map(|axis| format!("{} - {} - {} * k", axes[axis], start[axis], step[axis]));
    let whole = format!("{} + 2", axes.join(" + "));
    let ends = [&*whole, &whole, "a", "b", "min(a, b)", "max(a, b)", "a / 2", "b - 1", "4"];
    let guards = ["", "", "", "if k != 2", "if k % 2 == 1", "if a >= 1", "if a < b", "if a != b", "if k < 4 or k > 3"];
    let (end, guard) = if is_exact { (&*whole, "") } else { (pick(rng, &ends), pick(rng, &guards)) };
    format!("g({}) for {first} <= k <= {end} {guard}", joined(left, ", "))
}

fn random_case(rng: &mut Rng, is_exact: bool) -> Case {
    let shapes: [&[i64]; 7] = [&[14, 14], &[3, 70], &[70, 3], &[1, 140], &[6, 5, 7], &[2, 2, 66], &[3, 4, 3, 4]];
    let lasts = pick(rng, &shapes);
    let line = |index| {
        let is_exact = is_exact || index > 0;
        random_line(rng, &AXES[..lasts.len()], is_exact)
    };
    let lines: Vec<_> = (0..4).map(line).collect();
    let head = pick(rng, &["", "", "", " where a != b", " where a <= b + 3", " where (a + 2 * b) % 5 != 1"]);
    let mut case = case(head, &lines[..rng.usize(1..=4)], lasts);
    if rng.u8(..3) == 0 {
        case.ranges.iter_mut().for_each(|range| range.1 = rng.i64(0..range.2));
    }
    case
}

#[test]
fn random_lines_match_the_interpreter() {
    let mut recognised = 0;
    for_seeds(150, |rng| recognised += usize::from(cites(&random_case(rng, true).check(), LINES)));
    assert!(recognised > 100, "only {recognised} rules reached the kernel");
}

#[test]
fn rules_just_off_the_shape_match_the_interpreter() {
    let mut declined = 0;
    for_seeds(120, |rng| declined += usize::from(cites(&random_case(rng, false).check(), NATIVE)));
    assert!(declined > 30, "only {declined} rules were off the shape");
}

#[test]
fn wide_value_sets_are_right_on_every_instruction_set() {
    let nim = case("", &["g(x, b) for 0 <= x < a", "g(a, y) for 0 <= y < b"], &[530, 2100]);
    let expected: Values = (0..=530).flat_map(|a| (0..=2100).map(move |b| Some(a ^ b))).collect();
    for instructions in INSTRUCTIONS {
        let table = solver(&nim.rule).with_budget(budget().with_instructions(instructions)).table(&nim.region());
        assert_same(&values(&table.unwrap()), &expected, &format!("{instructions:?}"));
    }
}

#[test]
fn the_sieve_matches_the_values_on_long_rows() {
    let mut sieved = 0;
    for_seeds(20, |rng| {
        let lines: Vec<_> = (0..rng.usize(2..=5)).map(|_| random_line(rng, &AXES[..2], true)).collect();
        let case = case(pick(rng, &["", "", " where a != b"]), &lines, &[rng.i64(20..50), rng.i64(1100..2500)]);
        sieved += usize::from(cites(&case.check_outcomes(&values(&case.table().unwrap())), SIEVE));
    });
    assert!(sieved > 12, "only {sieved} rules reached the sieve");
}

#[test]
fn the_sieve_finds_wythoffs_pairs_without_a_square_table() {
    let lines = ["g(x, b) for 0 <= x < a", "g(a, y) for 0 <= y < b", "g(a - k, b - k) for 1 <= k <= a"];
    let mut solver = solver(&case("", &lines, &[0, 0]).rule).with_budget(budget().with_memory(64 << 20));
    let lower = |k: u64| (k + (5 * k * k).isqrt()) / 2;
    let pairs: Vec<_> = (0..).map(|k| (lower(k), lower(k) + k)).take_while(|pair| pair.1 <= 100_000).collect();
    let count = solver.count(&Region::new("g(a, b)").upto(100_000), Some("a <= b"), Some("a + 2 * b")).unwrap();
    assert_eq!(count.losing, pairs.len().into());
    assert_eq!(count.sum, Some(pairs.iter().map(|(a, b)| a + 2 * b).sum::<u64>().into()));
    let (a, b) = pairs[pairs.len() - 1];
    assert_eq!(solver.winner(&*format!("g({a}, {b})")).unwrap(), Winner::Second);
    assert_eq!(solver.winner(&*format!("g({a}, {b} - 1)")).unwrap(), Winner::First);
}

#[test]
fn a_negative_fixed_argument_leaves_nothing_to_count() {
    let rule = game("g(a, b, m)", &["g(x, b, m) for 0 <= x < a", "g(a, y, m) for 0 <= y < b"]);
    let error = solver(&rule).count(&Region::new("g(a, b, -1)").upto(5), None, None).unwrap_err();
    assert!(error.kind() == ErrorKind::Input && error.to_string().contains("no negative number"), "{error}");
}
