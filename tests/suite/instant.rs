//! Moves that end the whole sum, against plain search.

use crate::common::command::Folder;
use crate::common::whole::*;
use crate::common::*;
use sprague::{Basis, ErrorKind, Graph, Hypothesis, Position, Region, Winner};

#[test]
fn win_lines_match_plain_search() {
    for_seeds(400, |rng| {
        let is_looping = rng.u8(..3) == 0;
        let mut small = if is_looping { Small::looping(rng, 9) } else { Small::ending(rng, 9, 2) };
        small.hot.iter_mut().for_each(|is_hot| *is_hot = rng.u8(..5) == 0);
        let sum = small.random_sum(rng, 3);
        let truth = small.outcomes(&sum, false);
        let answer =
            solver(&small.rule()).with_listed_moves(usize::MAX).with_lengths(true).solve(&*text(&sum)).unwrap();
        assert_eq!((answer.winner, answer.length), truth[&sorted(sum.clone())], "{small:?} {sum:?}");
        let instant = answer.winning_moves.listed.iter().filter(|step| step.instant).map(|step| step.part);
        assert!(instant.eq((0..sum.len()).filter(|&at| small.hot[sum[at]])), "{small:?} {answer:?}");
        let expected =
            small.steps_to(&sum, &truth, if answer.winner == Winner::Draw { Winner::Draw } else { Winner::Second });
        let may_loop = is_looping && answer.winner == Winner::First;
        assert!(
            if may_loop { listed(&answer).is_subset(&expected) } else { listed(&answer) == expected },
            "{small:?} {answer:?}"
        );
    });
}

#[test]
fn targets_match_plain_search() {
    for_seeds(1000, |rng| {
        let (small, targets) = (Small::looping(rng, 10), [rng.usize(..10), rng.usize(..10)]);
        let sum = small.random_sum(rng, 3);
        let is_over = |sum: &[usize]| sum.iter().any(|token| targets.contains(token));
        let truth = outcomes(&sum, false, |sum| if is_over(sum) { Vec::new() } else { small.options(sum) });
        let graph = Graph::from_successors(&small.successors(), &budget()).unwrap().with_lengths(true);
        let mut graph = graph.with_targets(&targets.map(|target| target.to_string())).unwrap();
        let answer = graph.solve(&sum.iter().map(usize::to_string).collect::<Vec<_>>(), usize::MAX).unwrap();
        assert_eq!((answer.winner, answer.length), truth[&sorted(sum.clone())], "{small:?} {targets:?} {sum:?}");
        match answer.winner {
            Winner::First => {
                assert!(answer.instant || !listed(&answer).is_empty());
                assert!(
                    listed(&answer).is_subset(&small.steps_to(&sum, &truth, Winner::Second)),
                    "{small:?} {answer:?}"
                );
            }
            Winner::Draw => assert_eq!(listed(&answer), small.steps_to(&sum, &truth, Winner::Draw)),
            _ => assert!(listed(&answer).is_empty()),
        }
    });
}

#[test]
fn treblecross_is_the_octal_game_that_the_literature_names() {
    let mut solver = solver(
        "game row(cells: list):
            win for 0 <= i < len(cells) - 2 if sum(cells[i:i + 3]) == 2
            row(replace_at(cells, i, 1)) for 0 <= i < len(cells) if cells[i] == 0",
    );
    let values = |solver: &mut sprague::Solver, position| {
        values(&solver.table(&Region::new(position).range("n", 3, 15)).unwrap())
    };
    assert_eq!(values(&mut solver, "row([0 for 1 <= i <= n])"), values(&mut solver, "octal(n + 2, \"0.007\")"));
}

const TAKE: &str = "game g(n):\n    win if n <= 3\n    g(n - k) for 1 <= k <= 3";

#[test]
fn tables_counts_and_claims_know_of_instant_wins() {
    let mut solver = patient_solver(TAKE);
    let table = solver.table(&Region::new("g(n)").range("n", 3, 5)).unwrap();
    assert_eq!(joined(table.symbols().flatten(), " "), "win 0 1");
    let count = solver.count(&Region::new("g(n)").upto(4_000_000_000_000u64), None, None).unwrap();
    assert_eq!((count.losing, count.winning), (1_000_000_000_000u64.into(), Some(3_000_000_000_001u64.into())));
    let count = solver.count(&Region::new("g(a) + g(b)").upto(5), None, None).unwrap();
    assert_eq!((count.losing, count.winning), (2.into(), Some(34.into())));
    assert_eq!(solver.check("g(n)", &Hypothesis::loses("n % 4 == 0")).unwrap().failure.unwrap().position, "g(0)");
    let check = solver.check("g(n)", &Hypothesis::loses("n > 0 and n % 4 == 0")).unwrap();
    assert_eq!((check.holds, check.basis), (true, Basis::Proved));
    assert!(solver.law("g(n)").unwrap().outcomes.unwrap().statement.contains("`win`"));
    assert_eq!(solver.solve("g(1e18 + 1) + nim(1)").unwrap().winner, Winner::Second);
    assert_eq!(solver.solve(Position::from("g(9)").misere()).unwrap_err().kind(), ErrorKind::Input);
}

#[cfg(feature = "cli")]
#[test]
fn win_is_a_line_of_its_own_and_no_reserved_name() {
    Folder::with("g.game", "game g(n):\n    g(n - 1) + win").run("solve -r g.game g 3").fails(2, "a line of its own");
    assert_eq!(solver("game win(n):\n    win(n - 1)").winner("win(4)").unwrap(), Winner::Second);
}

#[test]
fn two_copies_of_a_cycle_do_not_cancel_beside_an_instant_win() {
    let mut solver = solver(&game("g(n)", &["win if n == 1", "g(0) if n == 1", "g(2) if n == 2"]));
    let moves = solver.solve("g(1) + 2 * g(2)").unwrap().winning_moves.listed;
    assert_eq!(moves.iter().map(|step| step.instant).collect::<Vec<_>>(), [true]);
}

#[test]
fn a_line_that_moves_only_beside_a_win_gets_no_warning() {
    let rule = "game g(n):\n    win if n == 3\n    g(0) if n == 3\n    g(n - 1)";
    assert!(crate::common::solver(rule).warnings("g(n)").is_empty());
}
