//! Positions that no one table or law of their own game answers.

use sprague::{Basis, Domain, Hypothesis, Problem, Region, Source, Winner};

use crate::common::{for_seeds, game, joined, patient_solver, pick};

const UP_OR_DIVIDE: &str = "game g(n) where n >= 1:\n    g(n + 1) if n > 1\n    g(n / p) for p in prime_factors(n)";
const LOOPING: &str = "game g(n):\n    g(n) if n % 5 == 2\n    g(n - 1)\n    g(n - 4) if n > 9";

#[test]
fn a_game_that_moves_into_another_uses_its_period() {
    let rules =
        game("ring(n)", &["kayles(n - 1)", "kayles(n - 2)"]) + &game("g(k, n)", &["g(k - 1, n)", "kayles(n + k)"]);
    let mut solver = patient_solver(&rules);
    // Both heaps lie at the same place of the period, and search reaches the smaller.
    for (far, near) in [("ring(1e18)", "ring(88)"), ("g(9, 1e18)", "g(9, 88)")] {
        let (answer, expected) = (solver.solve(far).unwrap(), patient_solver(&rules).solve(near).unwrap());
        assert_eq!((answer.value, answer.basis), (expected.value, Basis::Proved), "{far}");
        assert_eq!(answer.winning_moves.count, expected.winning_moves.count, "{far}");
    }
}

#[test]
fn a_row_of_a_game_without_a_formula_has_a_law() {
    let answer = patient_solver("").solve("wythoff(3, 1e18) + nim(999999999999999998)").unwrap();
    assert_eq!((answer.winner, answer.basis), (Winner::Second, Basis::Proved));
}

#[test]
fn a_short_forced_win_settles_a_game_with_no_end_of_positions() {
    let divides_first = "game g(n) where n >= 1:\n    g(n / p) for p in prime_factors(n)\n    g(n + 1) if n > 1";
    for rule in [UP_OR_DIVIDE, divides_first] {
        let mut solver = patient_solver(rule);
        let answer = solver.solve("g(48)").unwrap();
        assert_eq!((answer.winner, answer.basis), (Winner::First, Basis::Computed));
        assert_eq!(solver.winner(answer.winning_moves.listed[0].to.as_str()).unwrap(), Winner::Second);
    }
}

#[test]
fn a_search_for_the_winner_alone_agrees_with_the_values() {
    let moves = [
        "g(replace_at(h, i, h[i] - 1)) for 0 <= i < len(h)",
        "g(h[:i]) + g(h[i + 1:]) for 0 <= i < len(h) if h[i] % 2 == 0",
        "g(reversed(h)) if sum(h) % 3 == 0",
        "g(remove_at(h, i)) for 0 <= i < len(h) if h[i] > 1",
        "g(h[1:] ++ h[:1]) if len(h) == 3",
    ];
    for_seeds(40, |rng| {
        let rule = game("g(h: list)", &[pick(rng, &moves), pick(rng, &moves)]);
        let position = format!("g([{}])", joined((0..rng.usize(..5)).map(|_| rng.u8(..4)), ", "));
        let expected = patient_solver(&rule).solve(&*position).unwrap().winner;
        assert_eq!(patient_solver(&rule).winner(&*position).unwrap(), expected, "{rule}{position}");
    });
}

#[test]
fn a_long_sum_is_answered_by_one_law() {
    let heaps: Vec<u64> = (1..=3000).map(|at| at * at * 1_000_003).collect();
    let mut solver = patient_solver(&game("g(n)", &["g(n - 2 ** k) for 0 <= k < bit_length(n)"]));
    let answer = solver.solve(&*format!("nim(4) + sum(g(x) for x in {heaps:?})")).unwrap();
    let value = heaps.iter().fold(4, |total, heap| total ^ (heap % 3));
    assert_eq!((answer.value, answer.basis), (Some(value.into()), Basis::Proved));
    assert_eq!(answer.winning_moves.listed[0].to, format!("nim({})", value ^ 4));
}

#[test]
fn moves_that_are_not_asked_for_are_counted_only_if_that_is_free() {
    let mut solver = patient_solver("").with_listed_moves(0).with_move_counts(false);
    assert_eq!(solver.solve("nim(3, 5, 7)").unwrap().winning_moves.count, Some(3.into()));
    assert_eq!(solver.solve("grundy(20000)").unwrap().winning_moves.count, None);
    assert!(solver.with_move_counts(true).solve("grundy(20000)").unwrap().winning_moves.count.is_some());
}

#[test]
fn counts_and_lost_positions_keep_draws_apart() {
    let (mut solver, region) = (patient_solver(LOOPING), Region::new("g(n)").upto(40));
    let winners: Vec<Winner> = (0..=40).map(|heap| solver.solve(&*format!("g({heap})")).unwrap().winner).collect();
    let count_of = |winner| Some(winners.iter().filter(|own| **own == winner).count().into());
    let count = solver.count(&region, None, None).unwrap();
    assert_eq!(
        [Some(count.losing), count.winning, count.drawn],
        [Winner::Second, Winner::First, Winner::Draw].map(count_of)
    );
    let lost: Vec<usize> =
        solver.losing(&region).unwrap().positions().map(|point| point[0].to_u64().unwrap() as usize).collect();
    assert_eq!(lost, (0..=40).filter(|&heap| winners[heap] == Winner::Second).collect::<Vec<_>>());
    assert_eq!(patient_solver("").count(&Region::new("nim(n)"), None, None).unwrap().drawn, None);
}

#[test]
fn a_claim_about_a_game_with_cycles_is_tested_and_on_finitely_many_positions_proved() {
    let failure = patient_solver(LOOPING).check("g(n)", &Hypothesis::loses("n % 2 == 0")).unwrap().failure.unwrap();
    assert_eq!((failure.position.as_str(), failure.winner), ("g(2)", Some(Winner::Draw)));
    let (rule, claim) = (game("g(n)", &["g(n) if n % 2 == 1", "g(n - 1)"]), Hypothesis::loses("n % 2 == 0"));
    let check = patient_solver(&rule).check("g(n)", &claim.clone().upto(50)).unwrap();
    assert_eq!((check.holds, check.basis), (true, Basis::Conjectured));
    let check = patient_solver(&rule).check_on(&Domain::new("g(n)").range("n", 0, 50), &claim).unwrap();
    assert_eq!((check.holds, check.basis), (true, Basis::Proved));
}

#[test]
fn a_counterexample_shows_the_option_that_refutes_the_claim() {
    let nim = game("g(n)", &["g(n - k) for 1 <= k <= n"]);
    let cases = [
        (Hypothesis::loses("n == 0 or n == 100"), "g(0)", 0),
        (Hypothesis::value("if n == 100 then 7 else n"), "g(7)", 7),
        (Hypothesis::value("if n == 1e15 then 123456789 else n"), "g(123456789)", 123_456_789),
    ];
    for (claim, option, value) in cases {
        let failure = patient_solver(&nim).check("g(n)", &claim).unwrap().failure.unwrap();
        assert!(failure.options.contains(&(option.to_owned(), Some(value.into()))), "{failure:?}");
    }
}

#[test]
fn a_fault_at_a_position_that_no_start_reaches_does_not_stop_the_law() {
    let faults = ["g(n - 1) if 6 / n > 6", "g(n) if n == 0"];
    for fault in faults {
        let rule = game("g(n)", &["g(n - k) for 1 <= k < n if k % 2 == 1", fault]);
        assert_eq!(patient_solver(&rule).verdict("g(1e18)").unwrap().value, Some(1.into()), "{rule}");
        assert!(patient_solver(&rule).law("g(n)").unwrap().values.unwrap().domain.is_some(), "{rule}");
    }
}

#[test]
fn words_after_a_game_on_one_list_are_its_items() {
    let mut solver = patient_solver(&game("g(h: list)", &["g(h[1:]) if len(h) > 0"]));
    for (short, position) in [("g 3 4 5", "g([3, 4, 5])"), ("g 3", "g([3])"), ("g [3, 4]", "g([3, 4])")] {
        assert_eq!(solver.solve(short).unwrap().position, position);
    }
    assert!(solver.solve("g(3, 4)").is_err());
    assert_eq!(solver.solve("chomp 3 4").unwrap().position, "chomp(3, 4)");
    let keeps_length = game("g(h: list)", &["g(replace_at(h, i, x)) for 0 <= i < len(h) for 0 <= x < h[i]"]);
    assert_eq!(patient_solver(&keeps_length).solve("g 3 4 5").unwrap().value, Some(2.into()));
}

#[cfg(feature = "cli")]
#[test]
fn a_line_of_a_batch_shows_only_the_change_in_a_long_position() {
    let line = crate::common::command::pipe("solve", format!("nim {} 9\n", "1 ".repeat(50_000))).text();
    assert!(line.len() < 400 && line.ends_with("1, 1, 0)\n"), "{line}");
}

#[test]
fn a_forced_win_lists_no_move_that_only_leads_back() {
    let moves = [
        "g(0) if n == 1",
        "g(1) if n == 3",
        "g(k) for k in [2, 3, 5] if n == 4",
        "g(4) if n == 2",
        "g(n + 1) if n > 4",
    ];
    let listed = patient_solver(&game("g(n)", &moves)).solve("g(4)").unwrap().winning_moves.listed;
    assert_eq!(listed.iter().map(|own| &own.to).collect::<Vec<_>>(), ["g(3)"]);
}

#[test]
fn what_an_abandoned_method_learnt_from_a_conjecture_stays_conjectured() {
    let rules = game("c(n)", &["c(n - 1)", "c(n - 2) if len(digits(n)) + popcount(n * n) > 0"])
        + &game("mid(n)", &["c(n)"])
        + &game("top(n)", &["mid(n)", "end", "top(n)"]);
    let problem = Problem::new("if t == 0 then top(n) else mid(n)", "{ t n }");
    let input = Source::new("input", "1 1000000000000 0 1000000000000");
    assert_eq!(patient_solver(&rules).judge(&problem, &input).unwrap().basis, Basis::Conjectured);
}
