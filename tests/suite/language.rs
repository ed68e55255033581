//! What expressions and rules mean, and how slips in them are reported.

use crate::common::*;
use sprague::{ErrorKind, Region, Rules, Solver};

#[test]
fn expressions_have_pythons_meaning() {
    let truths = [
        "1_000 == 1e3 and 'x' == 120 and \"+-\" == [43, 45]",
        "-7 / 2 == -4 and -7 % 2 == 1 and 7 % -2 == -1 and 7 // 2 == 3",
        "-2 ** 2 == -4 and 2 ** 3 ** 2 == 512 and 0 ** 0 == 1 and ~5 == -6",
        "1 + 2 << 3 == 24 and 1 | 6 & 3 == 3 and -5 >> 1 == -3 and -1 & 2 ** 70 == 2 ** 70",
        "2 ** 63 - 1 + 1 == 1 << 63 and -(2 ** 63) / -1 == 2 ** 63 and abs(-(2 ** 63)) > 0",
        "factorial(25) == 15511210043330985984000000",
        "1 < 2 <= 2 != 3 and not 1 < 3 < 2 and 4 not in h and !(1 > 2) && (false || true)",
        "(true or 1 / 0 == 0) and not (false and 1 / 0 == 0)",
        "h[-1] == 2 and h[1:] == [1, 2] and h[:-1] == [3, 1] and h[2:99] == [2] and h[2:1] == []",
        "sorted(h) ++ reversed(h) == [1, 2, 3, 2, 1, 3] and remove_at(replace_at(h, 0, 9), 1) == [9, 2]",
        "choose(h, 2) == [[3, 1], [3, 2], [1, 2]] and choose(h, 0) == [[]] and choose(h, 4) == []",
        "[x * y for x, y in [[1, 2], [3, 4]] let z = x + y if z > 3] == [12]",
        "sum(k for 0 < k < 5) == 10 and xor(h) == 0 and all(k > 0 for k in h) and not any(k > 3 for k in h)",
        "gcd(-12, 18) == 6 and isqrt(10 ** 40 - 1) == 10 ** 20 - 1 and min(3, 1, 2) == 1 and max(h) == 3",
        "popcount(255) == 8 and bit_length(256) == 9 and trailing_zeros(40) == 3 and trailing_ones(23) == 3",
        "primes(11) == [2, 3, 5, 7, 11] and divisors(12) == [1, 2, 3, 4, 6, 12] and prime_factors(12) == [2, 2, 3]",
        "digits(120) == [1, 2, 0] and digits(6, 2) == [1, 1, 0] and digits(0) == []",
        "is_prime(2 ** 61 - 1) and not is_prime(3215031751) and not is_prime(1) and not is_prime(-7)",
    ];
    assert_all_hold("let factorial(k) = if k <= 1 then 1 else k * factorial(k - 1)\nlet h = [3, 1, 2]", &truths);
}

#[track_caller]
fn assert_all_hold(definitions: &str, truths: &[&str]) {
    let solver = solver(definitions);
    for truth in truths {
        let value = solver.number(&format!("if {truth} then 1 else 0")).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(value, 1.into(), "{truth}");
    }
}

#[test]
fn the_words_of_laws_mean_what_the_manual_says() {
    let truths = [
        "count(h, 3) == 3 and count(h, 9) == 0 and count(x > 1 for x in h) == 4 and count([]) == 0",
        "distinct(h) == [3, 1, 4, 0] and distinct([[1], [], [1]]) == [[1], []]",
        "index(h, 1) == 2 and index(h, 9) == 6 and index([x < 3 for x in h], true) == 2",
        "product(h[:5]) == 108 and product([]) == 1 and product(2 ** 40, -(2 ** 40)) == -(2 ** 80)",
        "mex(h) == 2 and mex([]) == 0 and mex(1, 0, -2, 2 ** 70) == 2 and gcd([]) == 0 and gcd([12, 18]) == 6",
        "inversions(h) == 8 and inversions([]) == 0 and inversions([9 - k / 2 for 0 <= k < 10]) == 40",
        "runs(h) == [[3, 3], [1], [4], [3], [0]] and runs([]) == [] and gaps(h) == [0, -2, 3, -1, -3] and gaps([]) == []",
        "h[1::2] == [3, 4, 0] and h[::-1] == reversed(h) and h[::-2] == [0, 4, 3] and h[-2::-2] == [3, 1, 3]",
        "h[1:5:3] == [3, 3] and h[4:1:-2] == [3, 1] and h[99:-99:-5] == [0, 3] and h[1:4:-1] == [] and h[::] == h",
        "h[2:2 - 3:-1] == [1, 3, 3] and h[-99::-1] == [] and h[::2 ** 70] == [3] and [][::-1] == []",
        "factorial(0) == 1 and factorial(25) == 15511210043330985984000000",
        "zeckendorf(0) == [] and zeckendorf(1) == [1] and zeckendorf(100) == [3, 8, 89]",
        "sum(zeckendorf(10 ** 30)) == 10 ** 30 and all(is_fibonacci(x) for x in zeckendorf(10 ** 30))",
        "[n for -9 <= n <= 30 if is_fibonacci(n)] == [0, 1, 2, 3, 5, 8, 13, 21]",
        "[n for -9 <= n <= 20 if is_square(n)] == [0, 1, 4, 9, 16] and not is_square(10 ** 40 - 1)",
    ];
    assert_all_hold("let h = [3, 3, 1, 4, 3, 0]", &truths);
    let hiding = "let count = 2\nlet index(runs) = sum(gaps for 0 <= gaps <= runs)\ngame mex(product):\n    end";
    assert_all_hold(hiding, &["index(count) == 3"]);
}

/// Each of these would run for hours if its calls were repeated.
#[test]
fn work_is_not_repeated_for_each_item_or_call() {
    let definitions = "let long = [k * k % 100003 for 0 <= k < 100000]
let fib(n) = if n < 2 then n else fib(n - 1) + fib(n - 2)
let paths(a, b) = if a == 0 or b == 0 then 1 else paths(a - 1, b) + paths(a, b - 1)
let least(h: list) = count(h[i] == min(h) and max([0] ++ h) > 0 for 0 <= i < len(h))
let single(h: list) = [x for x in h if count(sorted(h), x) == 1 and x in h and index(h, x) < 9]
let shifted(h: list) = [count(x == max(y >> b for y in h) for x in h) for 0 <= b < 2]
let guarded(h: list) = any(x < 0 and 1 / (len(h) - len(h)) > 0 for x in h)
let nested(h: list, k) = if k == 0 then 0 else sum(len(h) + k + nested(h, k - 1) for 0 <= i < 2)";
    let truths = [
        "fib(90) == 2880067194370816120 and paths(40, 40) == factorial(80) / factorial(40) ** 2",
        "least(long) == 1 and single(long) == [0, 1, 4, 9] and not guarded(long)",
        "shifted(long) == [count(long, max(long)), count(long, max(long) / 2)]",
        "nested(long, 2) == 2 * (100002 + 2 * 100001)",
    ];
    assert_all_hold(definitions, &truths);
}

#[track_caller]
fn assert_reports(report: &str, words: &[&str]) {
    assert!(words.iter().all(|word| report.contains(word)), "expected {words:?} in\n{report}");
}

#[track_caller]
fn report(rule: &str, position: &str) -> String {
    let Err(error) = Rules::parse(rule).and_then(|rules| Solver::new(rules).solve(position)) else {
        panic!("{rule} was accepted");
    };
    assert_eq!(error.kind(), ErrorKind::Input, "{error}");
    error.to_string()
}

#[test]
fn slips_in_a_move_are_refused_with_their_place_and_a_hint() {
    let slips = [
        ("g(n - 1, s) or g(n - 2, s)", "line"),
        ("end if g(n - 1, s) == 0", "found a position"),
        ("end if s[0] == \".\"", "'.'"),
        ("end if \"XXX\" in s", "hint"),
        ("end if 1 and 5", "x != 0"),
        ("g(n - 1, s) for 1 <= n <= 3", "another name"),
        ("g(x, s) for n >= x >= 1", "hint"),
        ("g(n - 1, s) n", "found `n`"),
        ("g(k, s) for k in range(n)", "<="),
        ("for k in [1, 2]:", "hint"),
        ("g(n - pow(2, 1), s)", "**"),
        ("g(n - 1 if n > 0 else 0, s)", "then"),
        ("g(n - k^2, s) for 1 <= k <= n", "**"),
        ("g(2*10^9, s)", "**"),
        ("end if n = 1", "=="),
        ("g(n - 1)", "g(n, s"),
        ("g(n - isqr(n), s)", "isqrt"),
        ("kayle(n)", "kayles"),
        ("g(n - 1, s) * 2", "comes first"),
        ("g(n - 1.5, s)", "not an integer"),
        ("end if len(set(s)) > 1", "distinct(h)"),
        ("end if sum(x > 1 for x in s) > 1", "count(x > 1 for"),
        ("end if count(x + 1 for x in s) > 1", "len(h)"),
        ("end if any(x % 2 for x in s)", "x != 0"),
        ("lose if n == 0", "no move loses"),
        ("g(n - 1, s) if n < 20!", "factorial(20)"),
        ("g(n! - 1, s)", "factorial(20)"),
        ("end if index(s, 1) == -1", "not in"),
        ("g(None, s)", "0 for \"none\""),
        ("g(n - lowbit(n), s)", "n & -n"),
    ];
    for (line, hint) in slips {
        assert_reports(&report(&game("g(n, s: list)", &[line]), "g(3, [1])"), &["rules:2:", line, "^", hint]);
    }
    let twice = game("g(n)", &["end"]).repeat(2);
    assert_reports(&report(&twice, "g(1)"), &["rules:3:6", "declared twice"]);
    assert_reports(&report("game g(n):\n", "g(1)"), &["rules:1:", "has no moves"]);
}

#[test]
fn a_missing_mark_is_blamed_on_the_line_that_lacks_it() {
    let cases = [
        ("game g(n)\n    g(n - 1)", 1),
        ("game g(n) where n > 0  # no colon\n\n    g(n - 1)", 1),
        ("game g(n):\n    g(n - 1\n    g(n - 2)", 2),
        ("game g(n):\n    g((n - 1)\n    g(n - 2)", 2),
    ];
    for (rule, line) in cases {
        let error = serde_json::json!(sprague::Rules::parse(rule).unwrap_err());
        assert_eq!(error["place"]["start"][0], line, "{error}");
    }
}

#[test]
fn errors_in_play_name_the_position() {
    let faults = [
        ("g(n - 1) if 1 / (n - 3) != 9", "division by zero"),
        ("g(n - 1) if 2 ** (n - 4) > 0", "negative"),
        ("(2 * n - 7) * g(n - 1)", "at least 0"),
        ("g(n - 1) if trailing_zeros(n - 3) >= 0", "trailing_zeros(0)"),
        ("g(n - 1) if popcount(n - 4) >= 0", "popcount(-1)"),
        ("g(max([k for 3 <= k < n]))", "empty list"),
        ("g(n - 1) if [1, 1, 1][6 - n] > 0", "out of range"),
        ("g(n - 1) if [1, 1, 1][n - 4] > 0", "index -1"),
        ("g(n - 1) if len([1][::n - 3]) > 0", "step"),
        ("g(n - 1) if factorial(n - 4) > 0", "factorial(-1)"),
        ("g(n - 1) if len(zeckendorf(n - 4)) >= 0", "zeckendorf(-1)"),
    ];
    for (line, cause) in faults {
        assert_reports(&report(&game("g(n)", &[line]), "g(5)"), &["rules:2:", cause, "g(3)"]);
    }
}

#[test]
fn a_typed_position_must_lie_inside_its_game() {
    for position in ["nim(1, -1)", "bash(5, 0)", "ed(1, 2, 3)", "ed(0, 1)", "octal(3, \"1.7\")", "subtraction(3, [0])"]
    {
        assert_reports(&report("", position), &["outside"]);
    }
    let opening = game("g(n, last)", &["g(n - 1, 1)"]) + "\ngame start(n) = g(n, -1)";
    assert_reports(&report(&opening, "start(5)"), &["outside", "0 for \"none\""]);
}

#[test]
fn likely_slips_are_warned_of() {
    let warnings = |head, line| joined(solver(&game(head, &[line])).warnings("g"), "\n");
    assert_reports(&warnings("g(n)", "g(i - 1) + g(n - i - 2) for 0 <= i < n"), &["rules:2:", "only some", "max("]);
    assert_reports(&warnings("g(n, last)", "g(n - 1, -1)"), &["rules:2:", "yields no move"]);
    for sound in ["g(i) + g(n - i - 2) for 0 <= i <= n - 2", "g(n - 1000)", "g(n - 2) if n >= 10 ** 12"] {
        assert_eq!(warnings("g(n)", sound), "");
    }
    for game in Rules::default().games() {
        assert_eq!(joined(solver(&game.rule).warnings(&*game.name), "\n"), "");
    }
}

#[test]
fn how_a_file_was_saved_makes_no_difference() {
    let rule = "# Kayles\ngame pins(n):\n    pins(i) + pins(n - k - i)\n        for k in [1, 2] for 0 <= i <= n - k\n";
    let widen = |c: char| if c.is_ascii_graphic() && !c.is_alphabetic() { c as u32 + 0xFEE0 } else { c as u32 };
    let variants = [
        rule.to_owned(),
        format!("\u{FEFF}{rule}"),
        rule.replace('\n', "\r\n"),
        rule.replace('\n', "\r"),
        rule.replace('\n', "  \n\n"),
        rule.replace("    ", "\t"),
        rule.replace(' ', "\u{A0}"),
        rule.replace(' ', "\u{3000}"),
        rule.trim_end().to_owned(),
        rule.chars().filter_map(|c| char::from_u32(widen(c))).collect(),
    ];
    for variant in variants {
        let table = solver(&variant).table(&Region::new("pins(n)").upto(30)).unwrap();
        assert_same(&values(&table), &octal_values("0.77", 30), &variant);
    }
    for position in ["nim 3 4 5", "NIM(3, 4, 5)", "尼姆博弈（３，４，５）", "nim([3, 4, 5])"] {
        assert_eq!(solver("").solve(position).unwrap().value, Some(2.into()), "{position}");
    }
}

#[test]
fn moves_are_the_same_if_their_parts_and_labels_are() {
    let count = |label: &str| {
        let rule = game("g(n)", &[format!("nim(i) + nim(1 - i) + nim(1) for 0 <= i <= 1 {label}")]);
        solver(&rule).solve("g(0)").unwrap().winning_moves.count
    };
    assert_eq!([count(""), count("as 7"), count("as i")], [1, 1, 2].map(|count| Some(count.into())));
}

#[test]
fn a_declaration_hides_a_built_in_name_only_from_the_user() {
    let mut solver = solver("let min(a, b) = 0\ngame nim(n):\n    nim(n - 1 - min(5, 6))");
    assert_eq!(solver.solve("nim(6)").unwrap().value, Some(0.into()));
    assert_eq!(solver.solve("wythoff(1, 1)").unwrap().value, Some(2.into()));
}

#[test]
fn a_mangled_rule_is_answered_or_refused() {
    let rules: Vec<_> = Rules::default().games();
    let scraps =
        ["(", ")", "[", "]", ":", ",", "\n", " if ", " for ", "-", "0", "1e30", "n", "\"", "'", "é", "**", " end "];
    let positions = ["nim([2, 3])", "bash(9, 2)", "octal(7, \"0.7\")", "ed([3, 4])", "kayles(300)", "wythoff(40, 50)"];
    let mut refused = 0;
    for_seeds(1000, |rng| {
        let position = pick(rng, &positions);
        let mut text = rules.iter().find(|game| position.starts_with(&game.name)).unwrap().rule.clone();
        let at = rng.usize(..text.len() - 2);
        text.replace_range(at..at + rng.usize(..3), pick(rng, &scraps));
        let budget = budget().with_memory(4 << 20).with_timeout(Some(std::time::Duration::from_millis(100)));
        if let Err(error) = Rules::parse(&text).and_then(|rules| Solver::new(rules).with_budget(budget).solve(position))
        {
            assert!(error.to_string().starts_with("error"), "{text}\n{error}");
            refused += 1;
        }
    });
    assert!(refused > 300, "only {refused} were refused");
}
