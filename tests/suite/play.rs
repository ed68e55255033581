//! Legal moves, typed moves, and whole games against the solver.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::Value;
use sprague::{ErrorKind, Solver};

#[cfg(feature = "cli")]
use crate::common::command::{Folder, pipe, run};
use crate::common::{for_seeds, game, patient_solver, pick, solver};

const RULES: &str = "
game squares(n):
    squares(n - k * k) for 1 <= k <= isqrt(n)
game half(n):
    half(n - k) for 1 <= k <= n / 2
game pins(n):
    pins(i) + pins(n - k - i) for k in [1, 2] for 0 <= i <= n - k
game ordered(h: list):
    ordered(sorted(replace_at(h, i, lower(h[i], k)))) for 0 <= i < len(h) for 1 <= k <= h[i] if k % 2 == 1
let lower(x, k) = x - k
game race(n):
    win if n == 4
    race(n - k) for k in [1, 3]
game ring(n):
    ring((n + 3) % 7) if n < 7 and n > 1
    ring(n - k) for k in [2, 5]
game coins(s: list):
    coins(s[:i] ++ \"--\" ++ s[i + 2:]) for 0 <= i < len(s) - 1 if s[i:i + 2] == \"++\" as i
";

#[test]
fn a_typed_list_is_what_the_move_leaves_unless_it_is_a_label() {
    let solver = solver(RULES);
    let cases = [
        ("ordered([2, 5])", "[2, 2]", "ordered([2, 2])"),
        ("nim(3) + moore(2, [1, 4, 4])", "[1, 0, 3]", "nim(3) + moore(2, [1, 0, 3])"),
        ("coins(\"+++\")", "\"+--\"", "coins(\"+--\")"),
        ("chomp([3, 3])", "[1, 1]", "chomp([3, 1])"),
        ("chomp([3, 3])", "[3, 2]", "chomp([3, 2])"),
    ];
    for (position, text, after) in cases {
        assert_eq!(solver.turn(position, text).unwrap().after, after);
    }
    let refusal = solver.turn("ordered([2, 5])", "[2, 3]").unwrap_err().to_string();
    assert!(refusal.contains("leaves ordered([2, 3])") && !refusal.contains("label"), "{refusal}");
}

#[test]
fn a_move_is_found_among_any_number() {
    let cases = [
        ("nim(1e18, 1e18)", "take 123456789012345678 from 2", "nim(1000000000000000000, 876543210987654322)"),
        ("bash(1e18, 1e17)", "900000000000000001", "bash(900000000000000001, 100000000000000000)"),
        ("wythoff(1e18, 2e18)", "take 1e18 - 7 from both", "wythoff(7, 1000000000000000007)"),
        ("fibonacci(1e18)", "take 1e17", "fibonacci(900000000000000000, 200000000000000000)"),
        ("kayles(1e18)", "6e17 + 4e17-2", "kayles(399999999999999998) + kayles(600000000000000000)"),
        ("kayles(1e18)", "0 + 1e18-1", "kayles(999999999999999999)"),
        ("ed(1e18, 5)", "ed(3e17, 7e17)", "ed(300000000000000000, 700000000000000000)"),
        ("prime_power(1e18)", "take 999999937 ** 2", "prime_power(125999996031)"),
        ("moore(2, [1e18, 1e18, 1e18])", "1 1e18 2", "moore(2, [1, 1000000000000000000, 2])"),
        ("staircase(0, 1e18)", "4e17 6e17", "staircase(400000000000000000, 600000000000000000)"),
        ("euclid(1e18, 7)", "8 7", "euclid(8, 7)"),
        ("mock_turtles(1e18)", "5e17 + 12", "mock_turtles(12) + mock_turtles(500000000000000000)"),
        ("ruler(1e18)", "1e18-1", "ruler(999999999999999999)"),
        (
            "octal(1e18, \"0.08\")",
            "5 + 6 + 1e18-13",
            "octal(5, \"0.08\") + octal(6, \"0.08\") + octal(999999999999999987, \"0.08\")",
        ),
        ("squares(1e18)", "take 987654321 ** 2", "squares(24538942210028959)"),
        ("pins(1e18)", "pins(1e18 - 2)", "pins(999999999999999998)"),
        ("ordered([5, 1e18])", "3 5", "ordered([3, 5])"),
        ("1e18 * nim(2) + half(9)", "nim(2) -> nim(1)", "999999999999999999 * nim(2) + nim(1) + half(9)"),
        ("nim(3, 4) + half(1e18)", "nim(3, 4) + half(6e17)", "nim(3, 4) + half(600000000000000000)"),
        ("nim(3, 4) + half(1e18)", "１：３，２", "nim(3, 2) + half(1000000000000000000)"),
        ("wythoff(5, 7) + nim(3)", "Take 2 from both", "wythoff(3, 5) + nim(3)"),
        ("turning_corners(1e18, 0) + nim(1)", "take 1", "end"),
        ("chomp(2, 3)", "[1, 1]", "chomp([3, 1])"),
        ("coins(\"++++\")", "as 1", "coins(\"+--+\")"),
        ("race(4) + nim(9)", "win", "end"),
    ];
    let solver = solver(RULES);
    for (position, text, after) in cases {
        assert_eq!(
            solver.turn(position, text).map(|turn| turn.after).map_err(|error| error.to_string()).as_deref(),
            Ok(after)
        );
    }
}

#[test]
fn an_illegal_move_is_explained() {
    let cases = [
        ("nim(1e18, 1e18)", "5 6", "take any amount from one heap"),
        ("squares(1e18)", "take 1e17", "squares(n - k * k) for 1 <= k <= isqrt(n)"),
        ("half(1e18)", "499999999999999999", "no move of half"),
        ("kayles(1e18)", "5e17 + 5e17", "no move of kayles"),
        ("prime_power(1e18)", "take 1e17", "no move of prime_power"),
        ("moore(2, [1e18, 1e18, 1e18])", "1 1 1", "take from up to k heaps"),
        ("fibonacci(10)", "take 10", "no move of fibonacci(10, 9) leaves fibonacci(0, _)"),
        ("nim(3, 4)", "take 4 from 1", "heap 1 holds only 3"),
        ("nim(3, 4)", "take 1 from 3", "there is no heap `3`"),
        ("nim(3, 4)", "take 0", "at least 1"),
        ("nim(3, 4)", "take 1", "more than one move"),
        ("nim(3, 4)", "3 4", "changes nothing"),
        ("nim(3) + kayles(4)", "nim(2) + kayles(3)", "one part of the sum"),
        ("nim(3) + kayles(4)", "nim(7) -> nim(1)", "is not a part"),
        ("nim(3) + nim(4)", "2: take 1 from 1", "heap 1 is in part 1"),
        ("nim(3)", "4: 1", "there is no part 4"),
        ("ed(3, 4)", "ed(0, 4)", "outside its game"),
        ("wythoff(3, 4)", "1 2 3", "do not fit"),
        ("race(5)", "win", "no move wins at once"),
        ("nim(3)", "resign", "not a way to write a move"),
    ];
    let solver = solver(RULES);
    for (position, text, cause) in cases {
        let error = solver.turn(position, text).unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains(cause), "{position}, {text}: {error}");
    }
}

/// Halving drops ranges by their bounds, so it is held against the plain list of moves.
#[test]
fn a_typed_move_is_legal_exactly_if_it_is_listed() {
    let terms = [
        "a - k",
        "b - k",
        "k",
        "j",
        "a - k * j",
        "a / k",
        "b % k",
        "k * k % 7",
        "abs(b - 2 * k)",
        "a - 2 ** j",
        "a >> j",
        "min(k, b)",
        "isqrt(k * j)",
        "a ^ k",
        "f(k, b)",
        "if k < j then a - j else b - k",
        "sorted([k, b, j])[1]",
        "(0 - k) / 3 + 5",
    ];
    let clauses = [
        "for 0 <= j <= 3",
        "for k <= j <= b",
        "let j = k % 4",
        "for j in [1, k]",
        "for j in primes(k)",
        "for 0 <= j < 400 if j <= k",
    ];
    let conditions = ["true", "k + j != 5", "k < 4 or not j >= 2", "k * 2 > a and j <= 6"];
    for_seeds(60, |rng| {
        let (a, b) = (pick(rng, &terms), pick(rng, &terms));
        let line = format!("g({a}, {b}) for 1 <= k <= a {} if {}", pick(rng, &clauses), pick(rng, &conditions));
        let solver = solver(&(game("g(a, b)", &[&line]) + "let f(x, y) = y - x / 2"));
        let position = format!("g({}, {})", rng.u32(4..12), rng.u32(4..12));
        let options = solver.options(&*position, usize::MAX).unwrap();
        let listed: BTreeSet<String> = options.turns.into_iter().map(|turn| turn.after).collect();
        let near = (0..100).map(|cell| format!("g({}, {})", cell / 10, cell % 10));
        for after in near.chain(listed.clone()) {
            let found = solver.turn(&*position, &after).map(|turn| turn.after).map_err(|error| error.kind());
            assert_eq!(
                found,
                if listed.contains(&after) { Ok(after) } else { Err(ErrorKind::Input) },
                "{line} at {position}"
            );
        }
    });
}

#[test]
fn the_solver_has_a_move_in_a_huge_lost_position() {
    let lost = [
        "nim(1e18, 1e18)",
        "moore(2, [1e18, 1e18, 1e18])",
        "2 * ruler(1e18)",
        "prime_power(6e17)",
        "2 * turning_corners(1e9, 1e9)",
    ];
    for position in lost {
        let mut solver = Solver::default();
        let turn = solver.best_turn(position).unwrap().unwrap();
        assert_eq!(solver.turn(position, &format!("1: {}", turn.step.to)).unwrap().after, turn.after);
        assert!(!solver.options(position, 3).unwrap().turns.is_empty(), "{position}");
    }
    assert_eq!(Solver::default().best_turn("nim(0, 0) + turning_corners(1e18, 0)").unwrap(), None);
}

/// Plays `sprague play` through its pipes: each of our moves is one of those that it lists, at random.
#[cfg(feature = "cli")]
fn winner_against_chance(folder: &Folder, arguments: &str, rng: &mut fastrand::Rng) -> String {
    let mut child = folder.command(&format!("play --json -r rules {arguments}")).stdin(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let events = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut last = Value::Null;
    for event in events.take(5000).map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap()) {
        assert_ne!(event["event"], "refused", "{arguments}: {event}");
        if event["event"] == "position" {
            let turn = pick(rng, event["turns"].as_array().unwrap());
            let to = if turn["instant"] == true { "win" } else { turn["to"].as_str().unwrap() };
            writeln!(input, "{}: {to}", turn["part"].as_u64().unwrap() + 1).unwrap();
        }
        last = event;
    }
    drop(input);
    assert!(child.wait().unwrap().success(), "{arguments}");
    last["winner"].as_str().unwrap_or("nobody").to_owned()
}

#[cfg(feature = "cli")]
#[test]
fn the_solver_never_loses_from_a_won_position() {
    let (folder, mut judge) = (Folder::with("rules", RULES), patient_solver(RULES));
    for_seeds(80, |rng| {
        let is_misere = rng.u8(..3) == 0;
        let part = |rng: &mut fastrand::Rng| {
            let [a, b, c] = [(); 3].map(|()| rng.u32(1..9));
            let mut parts = vec![
                format!("nim({a}, {b}, {c})"),
                format!("2 * kayles({a})"),
                format!("pins({a})"),
                format!("wythoff({a}, {b})"),
                format!("fibonacci({a})"),
                format!("ed({a}, {b})"),
                format!("chomp(2, {a})"),
                format!("squares({a}{b})"),
            ];
            parts.extend(
                (!is_misere)
                    .then(|| [format!("race({a})"), format!("splitting({a}, {b}, 1)"), format!("ring({a})")])
                    .into_iter()
                    .flatten(),
            );
            pick(rng, &parts)
        };
        let text = (0..rng.usize(1..3)).map(|_| part(rng)).collect::<Vec<_>>().join(" + ");
        let position = sprague::Position::from(&*text);
        let side = match judge.winner(if is_misere { position.misere() } else { position }).unwrap() {
            sprague::Winner::First => "--second",
            sprague::Winner::Second => "",
            _ => return,
        };
        let arguments = format!("{side} {} '{text}'", if is_misere { "--misere" } else { "" });
        assert_eq!(winner_against_chance(&folder, &arguments, rng), "solver", "{arguments}");
    });
}

#[cfg(feature = "cli")]
#[test]
fn the_solver_wins_at_any_size() {
    let (folder, rng) = (Folder::with("rules", RULES), &mut fastrand::Rng::with_seed(0));
    for position in ["nim 1e18 2e17 5", "--misere nim 1e18 7", "euclid 1e18 7", "half 1e18"] {
        assert_eq!(winner_against_chance(&folder, &format!("--second {position}"), rng), "solver", "{position}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_game_has_hints_undo_and_second_chances() {
    let script = "\u{feff}take 9\r\nundo\r\n#99\r\ntake 1 from 2\r\nundo\r\nhint\r\n\r\n2 2\r\n#1\r\n#1\r\n";
    let text = pipe("play nim 2 3", script).text();
    let said =
        ["no heap holds 9", "no move to take back", "no move #99", "You can win (proved): nim(2, 3) -> nim(2, 2)"];
    assert!(said.iter().all(|words| text.contains(words)), "{text}");
    assert_eq!(text.matches("\nnim(2, 3)\n").count(), 2, "{text}");
    assert!(pipe("play nim 1", "#1\n").text().ends_with("You win.\n"));
    assert!(pipe("play --misere nim 1", "#1\n").text().ends_with("Sprague wins.\n"));
    assert!(pipe("play 反尼姆博弈 2", "1\n").text().ends_with("You win.\n"));
    assert!(pipe("play nim 5", b"\xff\xfe\n".to_vec()).text().ends_with("Stopped at nim(5).\n"));
    run("play nim -1").fails(2, "");
}
