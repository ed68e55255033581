use fastrand::Rng;

use super::{Case, for_seeds, pick};
use crate::base::{Budget, Cause};
use crate::engine::compiled::CompiledSearch;
use crate::engine::refutation::{Style, Terms};
use crate::shape::{Slice, unchanging_arguments};

const FUNCTIONS: &str = "let steps = [2, 1, 4]
let weight(h: list) = if h == [] then 0 else h[0] % 3 + weight(h[1:])
let doubled(h: list, x) = h ++ [x, x]
let is_small(x) = x < 3
game named(h: list, n) where len(h) != 4 = g(h[:4], n, 2)";

fn list(rng: &mut Rng, depth: u8) -> String {
    if depth == 0 {
        return pick(rng, &["h", "h", "h", "steps", "[]", "[k, n]"]).to_owned();
    }
    let (a, b, x, y) = (list(rng, depth - 1), list(rng, 0), integer(rng, depth - 1), integer(rng, 0));
    match rng.u8(..15) {
        0 => format!("({a} ++ {b})"),
        1 => format!("{a}[{x}:{y} + 2]"),
        2 => format!("{a}[{}]", pick(rng, &[":-1", "-2:", "::2", "::-1", "1:"])),
        3 => format!("{}({a})", pick(rng, &["sorted", "reversed", "distinct", "gaps"])),
        4 => format!("replace_at({a} ++ [1], {}, {x})", pick(rng, &["0", "-1", "k % 2"])),
        5 => format!("remove_at([5] ++ {a}, {})", pick(rng, &["0", "-1", "k % 2"])),
        6 => format!("[v{depth} - {y} for v{depth} in {a} if v{depth} != {x}]"),
        7 => format!("(if {} then {a} else {b})", truth(rng, depth - 1)),
        8 => format!("doubled({a}, {x})"),
        9 => format!("[len(r{depth}) for r{depth} in runs({a})]"),
        10 => format!("[p{depth} ^ q{depth} for p{depth}, q{depth} in choose({a}, 2)]"),
        11 => format!("sorted([{a}, {b}, [{x}]])[1]"),
        12 => format!("{}(abs({x}) + 1)", pick(rng, &["divisors", "digits", "prime_factors"])),
        13 => format!("[j{depth} * {y} for 0 <= j{depth} < {x} % 4]"),
        _ => format!("[{x}, {y}]"),
    }
}

fn integer(rng: &mut Rng, depth: u8) -> String {
    if depth == 0 {
        return pick(rng, &["k", "k", "n", "c", "1", "3", "len(h)", "(-1)"]).to_owned();
    }
    let (a, x, y) = (list(rng, depth - 1), integer(rng, depth - 1), integer(rng, 0));
    match rng.u8(..8) {
        0 => format!("({x} {} {y})", pick(rng, &["+", "-", "*", "^", "&"])),
        1 => format!("{}({a})", pick(rng, &["len", "sum", "xor", "weight", "mex", "inversions"])),
        2 => format!("{}({a} ++ [{y}])", pick(rng, &["min", "max", "gcd"])),
        3 => format!("({a} ++ [2, 0])[{}]", pick(rng, &["0", "-1", "-2", "k"])),
        4 => format!("count({a}, {x})"),
        5 => format!("count(u{depth} > {y} for u{depth} in {a})"),
        6 => format!("(if {} then {x} else {y})", truth(rng, depth - 1)),
        _ => format!("({x} % 4)"),
    }
}

fn truth(rng: &mut Rng, depth: u8) -> String {
    let (a, b, x, sign) =
        (list(rng, depth), list(rng, 0), integer(rng, depth), pick(rng, &["<", "<=", "==", "!=", ">"]));
    match rng.u8(..7) {
        0 => format!("{a} {sign} {b}"),
        1 => format!("{x} in {a}"),
        2 => format!("{a} not in [{b}, [1]]"),
        3 => format!("{}(w{depth} {sign} {x} for w{depth} in {a})", pick(rng, &["any", "all"])),
        4 => format!("is_small({x}) != (k > 0)"),
        5 => format!("({a} ++ [1])[0] {sign} ({b} ++ [2])[-1]"),
        _ => format!("{x} {sign} 2"),
    }
}

/// `n` ends play, and `c` never changes.
fn random_case(rng: &mut Rng) -> Case {
    let part = |rng: &mut Rng| {
        let list = format!("[min(item, 5) for item in {}[:5]]", list(rng, 2));
        if rng.u8(..5) == 0 { format!("named({list}, n - 1)") } else { format!("g({list}, n - {}, 2)", rng.u8(1..3)) }
    };
    let mut rule = format!("{FUNCTIONS}\ngame g(h: list, n, c) where {}:\n", pick(rng, &["true", "sum(h) % 7 != 6"]));
    for _ in 0..rng.usize(1..=3) {
        let (one, other) = (part(rng), part(rng));
        let leaves = match rng.u8(..8) {
            0 => format!("{one} + {other}"),
            1 => format!("k * {one}"),
            2 => format!("sum({one} for z in h[:2])"),
            3 => format!("(if {} then {one} else end)", truth(rng, 1)),
            _ => one,
        };
        let clause = pick(rng, &["0 <= k < 3", "k in h", "k in steps", "0 <= k < len(h)"]);
        rule += &format!("    {leaves} for {clause} if k == 1 or {}\n", truth(rng, 1));
    }
    Case::new(&rule, "g([3, 1, 1, 4, 0], 4, 2)")
}

fn compiled(case: &Case, style: Style, budget: &Budget) -> CompiledSearch {
    let start = &case.start;
    let unchanging = unchanging_arguments(&case.rules, start.game, &vec![false; start.arguments.len()]);
    let fixed = start.arguments.iter().zip(unchanging).map(|(value, is_fixed)| is_fixed.then(|| value.clone()));
    let slice = Slice { game: start.game, fixed: fixed.collect() };
    CompiledSearch::new(&case.rules, &slice, start, style, |_| None, budget).expect(&case.text)
}

/// Returns whether the rule is free of errors.
fn check(mut case: Case, rng: &mut Rng) -> bool {
    let (budget, start) = (&Budget::default(), case.start.clone());
    let terms = &mut Terms { budget, checkpoint: None };
    if case.value(&start).is_err() {
        let failure = compiled(&case, Style::Exhaustive, budget).value(start.game, &start.arguments, terms).err();
        assert_eq!(failure.map(|error| error.cause()), Some(Cause::Shape), "{}", case.text);
        return false;
    }
    let mut search = compiled(&case, pick(rng, &[Style::Refuting, Style::Exhaustive]), budget);
    for (state, value) in case.play(rng) {
        let asked = rng.u32(..3);
        let has_value = search.has_value(state.game, &state.arguments, asked, terms);
        assert_eq!(has_value.ok(), Some(asked == value), "{}\n{state:?}", case.text);
        assert_eq!(search.value(state.game, &state.arguments, terms).ok(), Some(value), "{}\n{state:?}", case.text);
    }
    true
}

#[test]
fn machine_code_on_lists_has_the_values_and_the_errors_of_the_interpreter() {
    let mut are_sound = Vec::new();
    for_seeds(100, |rng| are_sound.push(check(random_case(rng), rng)));
    assert!((50..100).contains(&(100 * are_sound.iter().filter(|is_sound| **is_sound).count() / are_sound.len())));
}

#[test]
fn trees_long_keys_and_large_values_are_searched_too() {
    let cuts = "let cuts(t: list) = [remove_at(t, i) for 0 <= i < len(t)] ++ [replace_at(t, i, c) for 0 <= i < len(t) for c in cuts(t[i])]";
    let cases = [
        (format!("{cuts}\ngame g(t: list):\n    g(u) for u in cuts(t)"), "g([[[], [[], []]], [[[[]], []]], []])"),
        (
            "game g(s: list):\n    g(s[k:]) for 1 <= k <= s[0] % 3 + 1 if k < len(s)\n    g(s[:-1]) if len(s) > 1"
                .to_owned(),
            "g([i * i % 97 for 0 <= i < 90])",
        ),
        (
            "game g(h: list):\n    g(replace_at(h, i, k)) for 0 <= i < len(h) for 0 <= k < h[i]".to_owned(),
            "g([45, 20])",
        ),
        (
            "game g(n):\n    g(n / d) for d in divisors(n) if d > 1 and d % 4 != 0".to_owned(),
            "g(2 ** 9 * 3 ** 5 * 1000003 ** 2)",
        ),
    ];
    for (rule, position) in cases {
        (0..3).for_each(|seed| assert!(check(Case::new(&rule, position), &mut Rng::with_seed(seed))));
    }
}
