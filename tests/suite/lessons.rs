//! Proofs as they are told to a student, and as they are written for Walnut.

use sprague::{Law, Position};

use crate::common::{game, patient_solver};
use crate::laws::QUEEN;

const TAKE: &str = "game g(n, m) where m >= 1:\n    g(n - k, m) for 1 <= k <= m";

fn outcomes(rule: &str, position: impl Into<Position>) -> Law {
    patient_solver(rule).law(position).unwrap().outcomes.unwrap()
}

#[test]
fn a_lesson_names_the_winning_move_as_a_formula() {
    let lesson = outcomes(TAKE, "g(n, m)").explain().unwrap();
    assert!(lesson.contains("No move leads from a lost") && lesson.contains("choose k = n % (m + 1)"), "{lesson}");
}

#[test]
fn a_lesson_in_misere_play_allows_for_positions_without_a_move() {
    let lesson = outcomes(TAKE, Position::from("g(n, m)").misere()).explain().unwrap();
    assert!(lesson.contains("a position with no move is won"), "{lesson}");
}

#[test]
fn a_move_that_wins_only_at_small_positions_is_not_taught() {
    let lines = [
        "g(n - k) for 1 <= k <= 2 if n < 1000 or not any(n % j == 0 for 1 <= j <= min(n, 5))",
        "g(n - k) for 1 <= k <= 2 if n >= 1000",
    ];
    let lesson = outcomes(&game("g(n)", &lines), "g(n)").explain().unwrap();
    assert!(!lesson.contains("choose k = n % 3 in"), "{lesson}");
}

#[test]
fn a_proof_for_walnut_defines_all_that_it_calls() {
    for (rule, position, system) in [(QUEEN, "q(a, b)", "?msd_fib "), (TAKE, "g(n, m)", "?msd_2 ")] {
        let files = outcomes(rule, position).walnut_proof().unwrap();
        let automata =
            files.iter().filter_map(|(path, _)| path.strip_prefix("Automata Library/")?.strip_suffix(".txt"));
        let (mut defined, mut claims): (Vec<&str>, _) = (automata.collect(), Vec::new());
        for command in files[0].1.lines() {
            let [verb, name, statement] = command.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{command}") };
            assert!(statement.starts_with(&format!("\"{system}")) && statement.ends_with("\";"), "{command}");
            assert_eq!(statement.matches('(').count(), statement.matches(')').count(), "{command}");
            for call in statement.split('$').skip(1) {
                assert!(defined.contains(&call.split('(').next().unwrap()), "{command}");
            }
            if verb == "def" { defined.push(name) } else { claims.push(name) }
        }
        for claim in ["play_ends", "play_stays_inside", "no_move_keeps", "moves_reach_lower"] {
            assert!(claims.contains(&&*format!("sprague_{claim}")), "{claims:?}");
        }
        assert!(files[1].1.contains("a is its argument"), "{}", files[1].1);
    }
}
