//! Each theorem against its rule, and every listed winning move.

use std::collections::BTreeSet;

use crate::common::*;
use fastrand::Rng;
use sprague::{Answer, Basis, ErrorKind, Integer, Position, Rules, Solver, Winner};

/// A user's copy of a built-in rule hides that game, and has no theorem.
fn without_theorems() -> Solver {
    let rules = Rules::default().games().into_iter().filter(|game| game.theorem.is_some()).map(|game| game.rule);
    solver(&joined(rules, "\n")).with_listed_moves(usize::MAX)
}

fn list(rng: &mut Rng, length: usize, range: std::ops::Range<u32>) -> String {
    format!("[{}]", joined((0..length).map(|_| rng.u32(range.clone())), ", "))
}

fn random_part(rng: &mut Rng) -> String {
    let length = rng.usize(..5);
    match rng.u8(..14) {
        0 => format!("nim({})", list(rng, length, 0..8)),
        1 => format!("bash({}, {})", rng.u8(..40), rng.u8(1..9)),
        2 => format!("prime_power({})", rng.u8(..130)),
        3 => format!("fibonacci({}, {})", rng.u8(..60), rng.u8(..25)),
        4 => format!("wythoff({}, {})", rng.u8(..22), rng.u8(..22)),
        5 => format!("ed({})", list(rng, length / 2 * 2, 1..12)),
        6 => format!("staircase({})", list(rng, length, 0..4)),
        7 => format!("moore({}, {})", rng.u8(1..4), list(rng, length, 0..6)),
        8 => format!("lasker({})", rng.u8(..70)),
        9 => format!("euclid({}, {})", rng.u8(1..60), rng.u8(1..60)),
        10 => format!("mock_turtles({})", rng.u8(..30)),
        11 => format!("ruler({})", rng.u8(1..34)),
        12 => format!("turning_corners({}, {})", rng.u8(..12), rng.u8(..12)),
        _ => format!("splitting({})", list(rng, length, 0..3)),
    }
}

/// Lists are compared by their items, since only a built-in game is written without the brackets.
fn moves(answer: &Answer) -> BTreeSet<(usize, String, Option<String>)> {
    let listed = answer.winning_moves.listed.iter();
    listed.map(|one| (one.part, one.to.replace(['[', ']'], ""), one.label.clone())).collect()
}

#[track_caller]
fn assert_agree(proved: &Answer, computed: &Answer) {
    assert_eq!((proved.basis, computed.basis), (Basis::Proved, Basis::Computed), "{}", proved.position);
    assert_eq!((proved.winner, &proved.value), (computed.winner, &computed.value), "{}", proved.position);
    assert_eq!(proved.winning_moves.count, computed.winning_moves.count, "{}", proved.position);
    assert_eq!(moves(proved), moves(computed), "{}", proved.position);
}

#[test]
fn theorems_give_the_values_and_moves_of_their_rules() {
    let (mut theorems, mut rules) = (solver("").with_listed_moves(usize::MAX), without_theorems());
    for_seeds(3000, |rng| {
        let term = |rng: &mut Rng| pick(rng, &["", "", "", "2 * ", "3 * "]).to_owned() + &random_part(rng);
        let sum = joined((0..pick(rng, &[1, 1, 2, 3])).map(|_| term(rng)), " + ");
        assert_agree(&theorems.solve(&*sum).unwrap(), &rules.solve(&*sum).unwrap());
    });
}

#[test]
fn misere_sums_of_nim_heaps_match_search() {
    let (mut theorems, mut rules) = (solver("").with_listed_moves(usize::MAX), without_theorems());
    for_seeds(500, |rng| {
        let term = |rng: &mut Rng| {
            let (length, most) = (rng.usize(..3), pick(rng, &[2, 2, 3, 5]));
            let parts = [
                format!("nim({})", list(rng, length, 0..most)),
                format!("staircase({})", list(rng, length + 2, 0..3)),
                format!("bash({}, {most} - 1)", rng.u8(..12)),
                format!("prime_power({})", rng.u8(..20)),
            ];
            format!("{} * {}", rng.u8(1..3), pick(rng, &parts))
        };
        let sum = joined((0..rng.usize(1..=2)).map(|_| term(rng)), " + ") + pick(rng, &["", "", " + kayles(5)"]);
        let sum = Position::from(&*sum).misere();
        assert_agree(&theorems.solve(sum.clone()).unwrap(), &rules.solve(sum).unwrap());
    });
}

/// Plays each listed move, and reads the result back.
#[track_caller]
fn assert_moves_win(solver: &mut Solver, terms: &[String]) {
    let answer = solver.solve(&*terms.join(" + ")).unwrap();
    assert_eq!(answer.winning_moves.listed.is_empty(), answer.winner == Winner::Second, "{terms:?}");
    assert_eq!(solver.solve(&*answer.position).unwrap().value, answer.value, "{terms:?}");
    for one in answer.winning_moves.listed {
        let mut after = terms.to_vec();
        after[one.part] = one.to;
        assert_eq!(solver.winner(&*after.join(" + ")).unwrap(), Winner::Second, "{terms:?} to {after:?}");
    }
}

#[test]
fn listed_moves_read_back_as_lost_positions() {
    let mut solver = solver("game both(n) = kayles(n) + nim(n, 1)");
    for_seeds(300, |rng| {
        let term = |rng: &mut Rng| {
            let (size, huge) = (rng.u8(..50), rng.u128(..));
            let parts = [
                random_part(rng),
                format!("nim({huge}, {huge} + {size})"),
                format!("bash({huge}, {size} + 1)"),
                format!("ed({huge} + 1, {size} + 1)"),
                format!("kayles({huge})"),
                format!("lasker({huge})"),
                format!("mock_turtles({huge})"),
                format!("euclid({huge} + 1, {size} + 1)"),
                format!("staircase(1, {huge}, {huge}, {size})"),
                format!("dawson({size})"),
                format!("grundy({size})"),
                format!("both({size})"),
                format!("octal({size}, \"{}\")", random_octal(rng)),
                format!("subtraction({huge}, [2, 5, 7])"),
            ];
            pick(rng, &["", "", "3 * ", "1e30 * ", "(1e30 + 1) * "]).to_owned() + &pick(rng, &parts)
        };
        assert_moves_win(&mut solver, &(0..rng.usize(1..4)).map(|_| term(rng)).collect::<Vec<_>>());
    });
}

#[test]
fn games_with_only_outcomes_have_legal_winning_moves_at_any_size() {
    let mut solver = solver("");
    let arguments = |text: &str| -> Vec<u128> { text.split(['(', ',', ' ', ')']).flat_map(str::parse).collect() };
    for_seeds(100, |rng| {
        let (a, b) = (rng.u128(1..1 << 100), rng.u128(1..1 << 100));
        let (wythoff, fibonacci) = (format!("wythoff({a}, {b})"), format!("fibonacci({a}, {b})"));
        for one in solver.solve(&*wythoff).unwrap().winning_moves.listed {
            let takes = (a - arguments(&one.to)[0], b - arguments(&one.to)[1]);
            assert!(takes != (0, 0) && (takes.0 == 0 || takes.1 == 0 || takes.0 == takes.1), "{one:?}");
        }
        for one in solver.solve(&*fibonacci).unwrap().winning_moves.listed {
            let take = a - arguments(&one.to)[0];
            assert!((1..=b).contains(&take) && arguments(&one.to)[1] == 2 * take, "{one:?}");
        }
        [wythoff, fibonacci].into_iter().for_each(|position| assert_moves_win(&mut solver, &[position]));
    });
}

#[test]
fn moves_of_moores_game_and_of_coins_are_found_at_any_size() {
    let mut solver = solver("");
    for_seeds(6, |rng| {
        let heaps: Vec<u64> = (0..rng.usize(1..40)).map(|_| rng.u64(..)).collect();
        assert_moves_win(&mut solver, &[format!("moore({}, {heaps:?})", rng.u8(1..9))]);
        assert_moves_win(&mut solver, &[format!("turning_corners({}, {})", rng.u64(..), rng.u64(..))]);
    });
    assert_moves_win(&mut solver, &["ruler(4096)".to_owned(), "nim(1000)".to_owned()]);
}

#[test]
fn chomp_is_won_by_the_first_player_and_a_square_by_its_bite_beside_the_corner() {
    assert_eq!(solver("").solve("chomp(5, 5)").unwrap().winning_moves.listed[0].to, "chomp([5, 1, 1, 1, 1])");
    assert_eq!(solver("").winner("chomp([9, 8]) + chomp(1, 1)").unwrap(), Winner::Second);
}

#[test]
fn each_copy_counts_its_own_moves() {
    let answer = solver("").solve("(1e30 + 1) * nim(3, 4, 5) + 1e40 * nim(1)").unwrap();
    assert_eq!(answer.value, Some(2.into()));
    assert_eq!(answer.winning_moves.count, Some((10u128.pow(30) + 1).to_string().parse::<Integer>().unwrap()));
}

#[test]
fn a_value_that_is_not_known_is_not_invented() {
    let mut solver = solver("");
    let answer = solver.solve("wythoff(1e30, 5)").unwrap();
    assert_eq!((answer.winner, answer.value), (Winner::First, None));
    assert_eq!(solver.winner("2 * wythoff(1e30, 5)").unwrap(), Winner::Second);
    assert_eq!(solver.solve("wythoff(1e30, 1e29) + nim(1)").unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn the_mistakes_of_tutorials_are_not_made() {
    let mut solver = solver("");
    assert_eq!(solver.winner("wythoff(165580140, 267914295)").unwrap(), Winner::Second);
    assert_eq!(joined(moves(&solver.solve("fibonacci(12)").unwrap()).iter().map(|one| &one.1), ""), "fibonacci(11, 2)");
    assert_eq!(solver.winner(Position::from("kayles(1) + kayles(5)").misere()).unwrap(), Winner::Second);
    assert_eq!(solver.winner(Position::from("kayles(8)").misere()).unwrap(), Winner::First);
}
