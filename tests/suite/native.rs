//! Code compiled from a rule, against the interpreter.

use crate::common::*;
use fastrand::Rng;
use sprague::{ErrorKind, Nimber};

struct Writer<'a> {
    rng: &'a mut Rng,
    variables: &'a [&'a str],
    /// Whether to write what fails for some values, such as a division by anything.
    is_reckless: bool,
}

const EDGES: [&str; 8] =
    ["(2 ** 63 - 1)", "(-(2 ** 63))", "(2 ** 62)", "(2 ** 64)", "(2 ** 31)", "(2 ** 32 - 1)", "3037000500", "(-1)"];

impl Writer<'_> {
    fn integer(&mut self, depth: u8) -> String {
        if depth == 0 {
            return match self.rng.u8(..12) {
                0 => pick(self.rng, &EDGES).to_owned(),
                1..=4 => format!("({})", self.rng.i8(-4..10)),
                _ => pick(self.rng, self.variables).to_owned(),
            };
        }
        let other_depth = self.rng.u8(..depth);
        let (x, y) = (self.integer(depth - 1), self.integer(other_depth));
        let is_safe = !self.is_reckless || self.rng.bool();
        let natural = if is_safe { format!("abs({x})") } else { x.clone() };
        match self.rng.u8(..20) {
            0..=5 => format!("({x} {} {y})", pick(self.rng, &["+", "-", "-", "*", "*", "&", "|"])),
            6 => format!("(({x} + {}) ^ {y})", self.variables[0]),
            7 => format!("({x} {} {})", pick(self.rng, &["/", "%"]), pick(self.rng, &[-8, -3, -1, 1, 2, 3, 7, 16])),
            8 if is_safe => format!("({x} {} ({y} | 1))", pick(self.rng, &["/", "%"])),
            8 => format!("({x} {} {y})", pick(self.rng, &["/", "%"])),
            9 => format!("({x} {} ({y} % 70 - {}))", pick(self.rng, &["<<", ">>"]), u8::from(!is_safe)),
            10 => format!("({x} {} {})", pick(self.rng, &["<<", ">>"]), pick(self.rng, &[0, 1, 5, 58, 62, 63, 64, 65])),
            11 => format!("({x} ** ({y} % 5 - {}))", u8::from(!is_safe)),
            12 => format!("({}{x})", pick(self.rng, &["-", "~"])),
            13 => format!("{}({x}, {y})", pick(self.rng, &["min", "max", "gcd", "mix"])),
            14 => {
                format!("{}({natural})", pick(self.rng, &["abs", "isqrt", "popcount", "bit_length", "trailing_ones"]))
            }
            15 => format!("trailing_zeros({natural} + 1)"),
            16 => format!("(if {} then {x} else {y})", self.truth(depth - 1)),
            17 => format!("[3, -1, 4, 1, 5][{x} % {}]", if is_safe { 5 } else { 6 }),
            18 => format!("{}({})", pick(self.rng, &["len", "sum", "xor"]), self.list(&x)),
            _ => format!(
                "{}(t{depth} * {y} for 0 <= t{depth} <= {x} % 4)",
                pick(self.rng, &["sum", "max", "min", "xor"])
            ),
        }
    }

    fn list(&mut self, x: &str) -> String {
        match self.rng.u8(..5) {
            0 => format!("digits({x} % 1000, 3)"),
            1 => format!("divisors({x} % 30 + 1)"),
            2 => format!("prime_factors({x} % 30 + 1)"),
            3 => format!("primes({x} % 12)"),
            _ => format!("[{x}, 2, {}]", self.integer(0)),
        }
    }

    fn truth(&mut self, depth: u8) -> String {
        let (x, y) = (self.integer(depth), self.integer(depth.min(1)));
        let sign = pick(self.rng, &["<", "<=", ">", ">=", "==", "!="]);
        match self.rng.u8(..10) {
            0 | 1 if depth > 0 => {
                format!("({} {} {})", self.truth(depth - 1), pick(self.rng, &["and", "or"]), self.truth(depth - 1))
            }
            2 => format!("(not {x} {sign} {y})"),
            3 => format!("is_prime({x} % 1000 - 3)"),
            4 => format!("({x} % 7 {} {})", pick(self.rng, &["in", "not in"]), self.list(&y)),
            5 => format!("(-3 < {x} {sign} {y})"),
            6 => format!("({x} % 3 {sign} 1)"),
            _ => format!("({x} {sign} {y})"),
        }
    }
}

const MIX: &str = "let mix(x, y) = if x < y then x * 3 - y else y + 1\n";

/// Counts the cases that native code answered.
fn natives(seeds: u64, mut case: impl FnMut(&mut Rng) -> Case) -> usize {
    let mut count = 0;
    for_seeds(seeds, |rng| count += usize::from(cites(&case(rng).check(), NATIVE)));
    count
}

#[test]
fn random_expressions_have_the_interpreters_values() {
    // A heap of Nim has its size as its value, so each cell shows the expression's remainder.
    let count = natives(250, |rng| {
        let is_reckless = rng.u8(..5) == 0;
        let expression = Writer { rng, variables: &["a", "b", "(a - 5)", "(3 - b)"], is_reckless }.integer(3);
        let shown = game("g(a, b)", &[format!("h(k) for 0 <= k < {expression} % 13")]);
        let rule = format!("{MIX}{shown}{}", game("h(n)", &["h(k) for 0 <= k < n"]));
        Case { rule, position: "g(a, b)".to_owned(), ranges: vec![("a", 0, 9), ("b", 0, 9)] }
    });
    assert!(count > 180, "only {count} rules ran natively");
}

/// A position that is smaller than `g(a, b)` and `h(a, b)`.
fn random_position(writer: &mut Writer, depth: u8) -> String {
    let (name, x, y) = (pick(writer.rng, &["g", "g", "h", "s"]), writer.integer(1), writer.integer(1));
    match writer.rng.u8(..if depth == 0 { 5 } else { 11 }) {
        0 => format!("{name}(a - k, b)"),
        1 => format!("{name}(a, b - k)"),
        2 => format!("{name}(a - k, {x} % 15 - 1)"),
        3 => format!("{name}(min({x} % 9, a - 1), min(b + k, 20))"),
        4 => format!("{name}(a, b - 1 - {y} % 3)"),
        5 | 6 => format!("{} + {}", random_position(writer, depth - 1), random_position(writer, depth - 1)),
        7 => {
            format!("{} * ({})", pick(writer.rng, &["2", "3", "k", "(k - 1)", "(a << 62)"]), random_position(writer, 0))
        }
        8 => format!("sum({name}(j, b) for a - k <= j < a if {})", writer.truth(0)),
        9 => format!("(if {} then {} else end)", writer.truth(1), random_position(writer, depth - 1)),
        _ => format!("{name}(a - k, b) + {name}(k - 1, b) + g(a - 1, 0)"),
    }
}

fn random_game(rng: &mut Rng, name: &str, is_reckless: bool) -> String {
    let mut outer = Writer { rng, variables: &["a", "b"], is_reckless };
    let bound = if outer.rng.u8(..4) == 0 { format!(" where {}", outer.truth(1)) } else { String::new() };
    let line = |outer: &mut Writer| {
        let (x, y) = (outer.integer(1), outer.integer(1));
        let clause = match outer.rng.u8(..6) {
            0 => "for 1 <= k <= a".to_owned(),
            1 => "for k in [1, 3, 4]".to_owned(),
            2 => format!("for {x} % 3 < k < {y} % 9"),
            3 => format!("for k in divisors({x} % 12 + 1)"),
            4 => format!("let k = {x} % 4 + 1"),
            _ => "for 0 <= i < 3 for i < k <= b".to_owned(),
        };
        let mut inner = Writer { rng: outer.rng, variables: &["a", "b", "k", "k"], is_reckless };
        let guard = if inner.rng.bool() { format!("if {}", inner.truth(1)) } else { String::new() };
        format!("{} {clause} {guard}", random_position(&mut inner, 2))
    };
    let lines: Vec<_> = (0..outer.rng.usize(1..=2)).map(|_| line(&mut outer)).collect();
    game(&format!("{name}(a, b){bound}"), &lines)
}

#[test]
fn random_families_of_games_match_the_interpreter() {
    let count = natives(120, |rng| {
        let is_reckless = rng.u8(..5) == 0;
        let alias =
            pick(rng, &["h(a, b)", "g(a, b / 2) + h(a, b - 1)", "3 * g(a, b)", "if a < b then end else g(a, b)"]);
        let games = random_game(rng, "g", is_reckless) + &random_game(rng, "h", is_reckless);
        let rule = format!("{MIX}{games}game s(a, b) = {alias}\n");
        Case { rule, position: "g(a, b)".to_owned(), ranges: vec![("a", rng.i64(0..4), 8), ("b", rng.i64(0..4), 8)] }
    });
    assert!(count > 70, "only {count} rules ran natively");
}

#[test]
fn loops_near_the_ends_of_a_word_are_exact() {
    for edge in EDGES {
        for line in [
            format!("g(n - 1 - k % 5) for {edge} - n % 4 <= k <= {edge}"),
            format!("g(n - 1 - k % 5) for {edge} <= k <= {edge} + n % 4"),
            format!("g(n - 1 - k % 5) for {edge} < k < {edge} + n % 4"),
            format!("g(n - k) for 1 <= k <= n if k * {edge} / -1 % 3 != n % 2"),
            format!("g(n - k) for 1 <= k <= n if k + {edge} < n + {edge} - n % 7"),
        ] {
            assert!(!Case::heap(&game("g(n)", &[&line]), 30).check().is_empty(), "{line}");
        }
    }
}

#[test]
fn guards_that_bound_a_loop_match_a_plain_filter() {
    type Guard = fn(i64, i64) -> bool;
    let guards: [(&str, Guard); 6] = [
        ("3 * k <= n", |n, k| 3 * k <= n),
        ("2 * k > n - 5", |n, k| 2 * k > n - 5),
        ("n - 4 * k >= -7 and k % 3 != 0", |n, k| n - 4 * k >= -7 && k % 3 != 0),
        ("2 * k == n", |n, k| 2 * k == n),
        ("k * k < n", |n, k| k * k < n),
        ("k < 3 or k > n - 3", |n, k| k < 3 || k > n - 3),
    ];
    for (guard, holds) in guards {
        let expected = brute_force(90, |n, values, seen| {
            (1..=n).filter(|&k| holds(n as i64, k as i64)).for_each(|k| seen.add(values[n - k]))
        });
        let case = Case::heap(&game("g(n)", &[format!("g(n - k) for 1 <= k <= n + 9 if {guard}")]), 90);
        assert_same(&values(&case.table().unwrap()), &expected, guard);
        assert_same(&case.interpreted().unwrap(), &expected, guard);
    }
}

#[test]
fn values_outgrow_narrow_cells() {
    let case = Case::heap(&game("g(n)", &["g(n - k) for 1 <= k <= n if (n ^ k) % 11 != 0"]), 3000);
    let expected = brute_force(3000, |n, values, seen| {
        (1..=n).filter(|k| (n ^ k) % 11 != 0).for_each(|k| seen.add(values[n - k]))
    });
    assert!(expected.iter().max() > Some(&Some(256)));
    let table = case.table().unwrap();
    assert_same(&values(&table), &expected, &case.rule);
    assert!(cites(&table.reasons, NATIVE));
}

#[test]
fn moves_may_leave_the_box() {
    let rules: [&[&str]; 3] = [
        &["g(a - 1, b + a)", "g(a, b - k) for 1 <= k <= b / 2"],
        &["g(a - 2 * i, b + i) for 1 <= i <= a / 2", "g(a + i, b - 2 * i) for 1 <= i <= b / 2"],
        &["g(a - 1, b * 1000 + 1)", "g(a - 2, b + 1)"],
    ];
    for lines in rules {
        let ranges = vec![("a", 0, 12), ("b", 0, 12)];
        assert!(cites(&Case { rule: game("g(a, b)", lines), position: "g(a, b)".into(), ranges }.check(), NATIVE));
    }
}

#[test]
fn an_error_counts_only_where_play_reaches_it() {
    for line in ["g(n - 2) if 10 / (n - 7) != 99", "g(n - 2 * k) for 1 <= k <= 1 + 0 * (10 / (n - 7))"] {
        let rule = game("g(n)", &[line]);
        assert_eq!(solver(&rule).solve("g(200002)").unwrap().value, Some(Nimber::from(1)), "{line}");
        let error = solver(&rule).solve("g(200001)").unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains("g(7)"), "{error}");
    }
}

#[test]
fn a_cycle_is_reported_with_its_positions() {
    let rule = game("g(n)", &["g(n - 1)", "g(n + 2) if n == 40"]);
    assert!(!Case::heap(&rule, 39).check().is_empty());
    for case in [Case::heap(&rule, 50), Case::heap(&rule, 50).on_lists()] {
        let error = solver(&case.rule).summary(&case.region()).unwrap_err().to_string();
        assert!(["cycle", "40)", "41)", "42)"].iter().all(|word| error.contains(word)), "{error}");
    }
}

#[test]
fn depth_does_not_use_the_call_stack() {
    let rule = game("g(n) where n <= 300000", &["g(n + 1)"]);
    assert_eq!(solver(&rule).solve("g(1)").unwrap().value, Some(Nimber::from(1)));
    assert_eq!(solver(&padded(&rule, "pad ++ []")).solve("g([], 1)").unwrap().value, Some(Nimber::from(1)));
}
