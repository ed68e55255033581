//! The kernels for one heap that a move leaves whole: fixed takes, windows and generated subtraction sets.

use crate::common::*;
use fastrand::Rng;
use sprague::Region;

#[track_caller]
fn assert_kernel(kernel: &str, lines: &[&str]) {
    for line in lines {
        let reasons = Case::heap(&game("g(n)", &[line]), 200).check();
        assert!(cites(&reasons, kernel), "{line}: {reasons:?}");
    }
}

#[test]
fn every_spelling_of_a_window_gets_the_kernel() {
    let lines = [
        "g(n - k) for 1 <= k <= n / 2",
        "g(m) for (n + 1) / 2 <= m < n",
        "g(n - k) for 1 <= k <= n if 2 * k <= n",
        "g(m) for 0 <= m < n",
        "g(n - k) for 1 <= k <= isqrt(n)",
        "g(n - k) for 70 <= k <= 150",
        "g(m) for n / 3 <= m <= n / 2 if m < n",
        "g(n - k) for 1 <= k <= min(n, 90)",
        "g(n - k) for 1 <= k <= n if k != 7",
    ];
    assert_kernel(WINDOW, &lines);
}

#[test]
fn every_spelling_of_a_generated_set_gets_the_kernel() {
    let lines = [
        "g(n - k * k) for 1 <= k <= isqrt(n)",
        "g(n - k ** 2) for 1 <= k <= n if k * k <= n",
        "g(n - p) for p in primes(n)",
        "g(n - k) for 1 <= k <= n if is_prime(k)",
        "g(m) for 0 <= m < n if is_prime(n - m)",
        "g(n - 2 ** k) for 0 <= k < bit_length(n)",
        "g(left) for 1 <= k <= n let left = n - k * (k + 1) / 2 if left >= 0",
        "g(n - k) for 1 <= k <= n if popcount(k) == 2",
    ];
    assert_kernel(SUBTRACTION, &lines);
}

fn random_bound(rng: &mut Rng) -> String {
    let (a, b) = (rng.u8(1..5), rng.u8(1..7));
    let bounds = [
        format!("n / {b}"),
        format!("({a} * n - 3) / {}", a + b),
        format!("n - {a}"),
        format!("{}", a * b * 3),
        format!("{a} * isqrt(n)"),
        format!("n % {}", 7 * b),
        format!("min(n / {a}, {})", 9 * b),
        format!("max(n - 40, {b})"),
        format!("abs(n - {})", 20 * b),
        format!("popcount(n) * {b}"),
        format!("(n * n) % {}", 31 * b),
        format!("100 / (n - {})", 60 * b as u32),
        format!("n >> {a}"),
        format!("(if n % 2 == 0 then {a} else n / 2)"),
    ];
    pick(rng, &bounds)
}

fn random_head(rng: &mut Rng) -> &'static str {
    pick(rng, &["g(n)", "g(n)", "g(n)", "g(n) where n >= 3", "g(n) where n % 5 != 1", "g(n) where not is_prime(n)"])
}

#[test]
fn random_windows_match_the_interpreter() {
    let mut recognised = 0;
    for_seeds(200, |rng| {
        let line = |rng: &mut Rng| {
            let (low, high) = (random_bound(rng), random_bound(rng));
            match rng.u8(..7) {
                0 | 1 => format!("g(n - k) for {} <= k <= {high}", rng.u8(1..4)),
                2 => format!("g(n - k) for {low} < k <= {high} if k > 0"),
                3 => format!("g(m) for {low} <= m < n"),
                4 => format!("g(m) for {low} <= m <= {high} if m < n"),
                5 => format!("g({low}) if {low} < n"),
                _ => format!("g(n - 2 * k) for 1 <= k <= {high}"),
            }
        };
        let lines: Vec<_> = (0..rng.usize(1..=2)).map(|_| line(rng)).collect();
        recognised += usize::from(cites(&Case::heap(&game(random_head(rng), &lines), 170).check(), WINDOW));
    });
    assert!(recognised > 60, "only {recognised} rules reached the kernel");
}

#[test]
fn random_sets_match_the_interpreter() {
    let mut recognised = 0;
    for_seeds(300, |rng| {
        let line = |rng: &mut Rng| {
            let amounts =
                ["k * k", "k * (k + 1) / 2", "3 * k * k - 2", "(k * k) % 97 + 1", "k ^ (k >> 1)", "k * k + n % 2"];
            let ends = ["n", "n", "isqrt(n)", "isqrt(2 * n)", "bit_length(n)", "n / 2", "n - 70", "40", "100 - n"];
            let guards = [
                "if k % 3 != 0",
                "if k * k <= n",
                "if k * k < n",
                "if k < 9 or n > 90",
                "if n > 80",
                "if n < 80",
                "if k < 10 and n >= 1",
                "if n != 100",
                "if 100 / (k - 70) != 3",
                "if 2 * k - n <= 70",
            ];
            let guard = if rng.bool() { pick(rng, &guards) } else { "" };
            match rng.u8(..6) {
                0 => format!("g(n - k) for k in primes({}) {guard}", pick(rng, &ends)),
                1 => format!("g(n - k) for 1 <= k <= {} if popcount(k) == 2 {guard}", pick(rng, &ends)),
                _ => format!("g(n - ({})) for 1 <= k <= {} {guard}", pick(rng, &amounts), pick(rng, &ends)),
            }
        };
        let lines: Vec<_> = (0..pick(rng, &[1, 1, 2])).map(|_| line(rng)).collect();
        let case = Case::heap(&game(random_head(rng), &lines), rng.i64(40..200));
        recognised += usize::from(cites(&case.check(), SUBTRACTION));
    });
    assert!(recognised > 30, "only {recognised} rules reached the kernel");
}

fn subtraction_values(amounts: &[usize], last: usize) -> Values {
    brute_force(last, |heap, values, seen| {
        amounts.iter().take_while(|&&amount| amount <= heap).for_each(|amount| seen.add(values[heap - amount]))
    })
}

#[test]
fn large_generated_sets_match_brute_force_on_every_instruction_set() {
    const LAST: usize = 20_000;
    let primes = (2..=LAST).filter(|&p| (2..=p.isqrt()).all(|d| p % d != 0)).collect();
    let sets: [(&str, Vec<usize>); 4] = [
        ("g(n - k * k) for 1 <= k <= isqrt(n)", (1..200).map(|k| k * k).collect()),
        ("g(n - p) for p in primes(n)", primes),
        ("g(n - 3 ** k) for 0 <= k <= bit_length(n)", (0..10).map(|k| 3usize.pow(k)).collect()),
        ("g(n - k * k * k - 4100) for 0 <= k <= n", (0..30).map(|k| k * k * k + 4100).collect()),
    ];
    for (line, amounts) in sets {
        let (case, expected) = (Case::heap(&game("g(n)", &[line]), LAST as i64), subtraction_values(&amounts, LAST));
        assert!(cites(&case.check_outcomes(&expected), SIEVE), "{line}");
        for instructions in INSTRUCTIONS {
            let mut solver = solver(&case.rule).with_budget(budget().with_instructions(instructions));
            let table = solver.table(&case.region()).unwrap();
            assert_same(&values(&table), &expected, &format!("{line}, {instructions:?}"));
            assert!(cites(&table.reasons, SUBTRACTION), "{line}: {:?}", table.reasons);
        }
    }
}

#[test]
fn finite_sets_of_any_size_match_brute_force() {
    for_seeds(40, |rng| {
        let (size, largest) = (pick(rng, &[0, 1, 3, 12, 13, 63, 64, 300]), pick(rng, &[10, 100, 400, 6000]));
        let mut amounts: Vec<usize> = (0..size).map(|_| rng.usize(1..=largest)).collect();
        let position = format!("subtraction(n, {amounts:?})");
        amounts.sort_unstable();
        let table = solver("").table(&Region::new(&*position).upto(15_000)).unwrap();
        assert_same(&values(&table), &subtraction_values(&amounts, 15_000), &position);
    });
}

#[test]
fn values_outgrow_narrow_cells() {
    let nim = Case::heap(&game("g(n)", &["g(m) for 0 <= m < n"]), 300_000).table().unwrap();
    assert_same(&values(&nim), &(0..=300_000).map(Some).collect::<Vec<_>>(), "one heap of Nim");
    for most in [254, 255, 256, 65_534, 65_535, 65_536] {
        let bash = Case::heap(&game("g(n)", &[format!("g(n - k) for 1 <= k <= {most}")]), 150_000).table().unwrap();
        assert_same(&values(&bash), &(0..=150_000).map(|n| Some(n % (most + 1))).collect::<Vec<_>>(), "Bash's game");
    }
}
