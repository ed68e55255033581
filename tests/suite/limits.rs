//! Past a limit the program exits with 3 and names the flag that raises it.

use sprague::Region;

#[cfg(feature = "cli")]
use crate::common::command::{Folder, pipe, run};
use crate::common::{brute_force, budget, cites, game, joined, solver, values};

#[cfg(feature = "cli")]
#[test]
fn deep_input_meets_the_nesting_limit() {
    const DEEP: usize = 50_000;
    for (open, close) in
        [("(", ")"), ("abs(", ")"), ("-", ""), ("[", "][0]"), ("1 ** ", ""), ("if true then ", " else 0")]
    {
        let nested = |depth| format!("nim({}1{})\n", open.repeat(depth), close.repeat(depth));
        pipe("solve", nested(DEEP)).fails(3, "--max-nesting");
        assert!(pipe("solve --max-nesting 100000", nested(5000)).text().contains("value 1"), "{open}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn long_flat_input_is_not_deep() {
    for (piece, last) in [("nim(1) + ", "nim(1)"), ("nim(1, 1) + ", "nim(1)")] {
        assert!(pipe("solve", piece.repeat(50_000) + last).text().contains("value 1"));
    }
    // Whether a long chain counts as nesting is free, but it may not overflow the stack.
    for chain in [" + 0", " * 1", " | 0"] {
        let rule = game("g(n)", &[format!("g(n - 1{})", chain.repeat(100_000))]);
        let output = Folder::with("g.game", rule).run("table -r g.game g --upto 1 --format bfile");
        assert!(output.out == "0 0\n1 1\n" || output.status == Some(3) && output.err.contains("--max-nesting"));
    }
}

#[cfg(feature = "cli")]
#[test]
fn lists_that_deepen_in_play_meet_the_nesting_limit() {
    let folder = Folder::with("g.game", game("g(h: list)", &["g([h])"]));
    folder.run("solve -r g.game g([])").fails(3, "--max-nesting");
}

#[cfg(feature = "cli")]
#[test]
fn huge_integers_meet_the_limit_on_bits() {
    for number in ["2 ** 1e18", "1 << 1e18", "1e999999999999", "9 ** 9 ** 9 ** 9"] {
        run(&format!("solve 'nim({number})'")).fails(3, "--max-bits");
    }
    run("solve 'nim(2 ** 60 * 2 ** 60)' --max-bits 100").fails(3, "--max-bits");
    assert_eq!(run("solve 'bash(2 ** 5000000, 1)' --max-bits 6e6 --json --moves 0").json()["value"], "0");
}

#[cfg(feature = "cli")]
#[test]
fn recursion_is_limited_but_not_by_the_stack() {
    let folder = Folder::with("f.game", "let depth(k) = if k == 0 then 0 else 1 + depth(k - 1)");
    folder.run("solve -r f.game nim(depth(-1))").fails(3, "--max-recursion");
    assert_eq!(folder.run("solve -r f.game nim(depth(300000)) --max-recursion 1e6 --json").json()["value"], "300000");
}

#[cfg(feature = "cli")]
#[test]
fn large_work_meets_the_memory_limit() {
    let folder = Folder::with("g.game", game("g(n)", &["g(n + 1)"]) + &game("h(s: list)", &["h(s ++ s)"]));
    for question in ["table wythoff --upto 1e5", "solve g(0)", "solve h([1])", "solve 'nim([0 for 0 < k < 1e12])'"] {
        folder.run(&format!("{question} -r g.game --memory 48M")).fails(3, "--memory");
    }
}

#[cfg(feature = "cli")]
#[test]
fn long_work_meets_the_time_limit() {
    let idle = game("g(n)", &["g(n - 1) for 0 < k < 1e17 if k * k % 4 == 3"]);
    let folder = Folder::with("g.game", idle);
    for question in ["table grundy --upto 1e8 --summary", "table g", "solve g(5)", "solve --misere grundy(500)"] {
        folder.run(&format!("{question} -r g.game --timeout 0.2")).fails(3, "--timeout");
    }
}

#[cfg(target_os = "linux")]
#[cfg(feature = "cli")]
#[test]
fn a_cap_of_the_system_lowers_the_memory_limit() {
    let folder = Folder::with("f.game", "let depth(k) = if k == 0 then 0 else 1 + depth(k - 1)");
    let script = "ulimit -v 900000; exec \"$0\" solve -r f.game 'nim(depth(5e7))' --max-recursion 1e8";
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", script, crate::common::command::BINARY]).current_dir(folder.path(""));
    let output = shell.timeout(std::time::Duration::from_secs(120)).output().unwrap();
    crate::common::command::Output::from(output).fails(3, "--memory");
}

#[cfg(feature = "cli")]
#[test]
fn tuples_of_large_values_are_refused() {
    run("count 'nim(n)' --upto '2 ** 26' --heaps 3").fails(3, "values below 2^26");
}

fn long_rule(lines: usize) -> String {
    let lines: Vec<String> = (1..=lines).map(|k| format!("g(n - {k}) if n * n % {} != 1", k + 7)).collect();
    game("g(n)", &lines)
}

#[cfg(feature = "jit")]
#[test]
fn a_long_rule_is_compiled_only_if_that_pays_and_fits() {
    for (lines, last, memory, is_compiled) in [
        (20, 99, 1 << 30, true),
        (100, 99, 1 << 30, false),
        (100, 9000, 1 << 30, true),
        (100, 9000, 4 << 20, false),
        (10_000, 99, 1 << 30, false),
    ] {
        let mut solver = solver(&long_rule(lines)).with_budget(budget().with_memory(memory));
        let table = solver.table(&Region::new("g(n)").upto(last)).unwrap();
        let expected = brute_force(last, |n, values, seen| {
            (1..=lines.min(n)).filter(|k| n * n % (k + 7) != 1).for_each(|k| seen.add(values[n - k]));
        });
        assert_eq!(values(&table), expected, "{lines} lines");
        assert_eq!(cites(&table.reasons, "native code"), is_compiled, "{lines} lines up to {last}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn long_work_on_huge_integers_meets_the_time_limit() {
    // Each is many times the limit on any machine.
    for number in ["gcd(3 ** 6e6, 5 ** 4e6)", "if is_prime((1 << 2 ** 25) + 1) then 1 else 0"] {
        run(&format!("solve 'nim({number})' --max-bits 1e8 --timeout 0.5")).fails(3, "--timeout");
    }
}

#[cfg(feature = "cli")]
#[test]
fn huge_literals_meet_the_memory_limit() {
    let rule = game("g(n)", &["g(n - 1) if n < 1e100000"; 100]);
    Folder::with("g.game", rule).run("solve -r g.game g(1) --memory 1M").fails(3, "--memory");
}

#[cfg(feature = "cli")]
#[test]
fn primes_are_sieved_across_segments() {
    let value = |number: &str| run(&format!("solve 'nim({number})' --json --moves 0")).json()["value"].clone();
    assert_eq!(value("len(primes(1e6))"), "78498");
    assert_eq!(value("sum(primes(2e6))"), "142913828922");
    assert_eq!(value("sum(len(primes(k)) for 0 <= k <= 300 if is_prime(k))"), (62 * 63 / 2).to_string());
}

#[cfg(feature = "cli")]
#[test]
fn listing_the_games_of_a_survey_meets_the_limits() {
    let family = "survey --subtraction 1..22 --upto 9";
    run(&format!("{family} --where 'len(amounts) > 22' --timeout 0.01")).fails(3, "--timeout");
    run(&format!("{family} --memory 64M")).fails(3, "--memory");
}

#[cfg(feature = "cli")]
#[test]
fn generated_rules_of_any_length_are_answered() {
    let many = |piece: &dyn Fn(usize) -> String, gap| joined((1..=20_000).map(piece), gap);
    let wins = many(&|k| format!("win if n == {}", 5 + k), "\n  ");
    let parts = many(&|_| "g(n - 1)".to_owned(), " + ");
    let parameters = many(&|k| format!("x{k}"), ", ");
    for (rule, value) in [
        (format!("game g(n):\n  g(n - 1)\n  {wins}"), 1),
        (format!("game g(n):\n  {parts}"), 1),
        (format!("game h({parameters}):\n  end\ngame g(n):\n  h({})", many(&|_| "n".to_owned(), ", ")), 0),
    ] {
        let output = Folder::with("g.game", rule).run("table -r g.game g --upto 3 --format bfile");
        assert!(output.out.ends_with(&format!("3 {value}\n")), "{}", output.err);
    }
}
