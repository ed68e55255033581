//! Games written in Rust.

use crate::common::*;
use sprague::{ErrorKind, Game, Moves, Nimber, Search};

struct Rule(fn(u64, &mut Moves<u64>));

impl Game for Rule {
    type Position = u64;

    fn moves(&self, &position: &u64, moves: &mut Moves<u64>) {
        self.0(position, moves);
    }
}

const KAYLES: Rule = Rule(|pins, moves| {
    for rest in pins.saturating_sub(2)..pins {
        (0..=rest).for_each(|left| moves.to_sum([left, rest - left]));
    }
});

#[test]
fn values_and_distinct_moves_match_the_built_in_game() {
    let (mut search, mut solver, expected) = (Search::new(KAYLES), solver(""), octal_values("0.77", 100));
    for pins in 0..=100 {
        assert_eq!(Some(search.value(&[pins]).unwrap()), expected[pins as usize].map(Nimber::from));
        let moves = search.winning_moves(&[pins, 7]).unwrap();
        let answer = solver.solve(&*format!("kayles({pins}) + kayles(7)")).unwrap();
        assert_eq!(answer.winning_moves.count, Some(moves.len().into()));
        for (part, mut after) in moves {
            after.push([7, pins][part]);
            assert!(search.value(&after).unwrap().is_zero());
        }
    }
}

#[test]
fn a_long_chain_does_not_use_the_call_stack() {
    let mut search = Search::new(Rule(|n, moves| n.checked_sub(1).into_iter().for_each(|left| moves.to(left))));
    assert_eq!(search.value(&[1_000_001]).unwrap(), Nimber::from(1));
}

#[test]
fn a_cycle_is_an_error_each_time() {
    let mut search = Search::new(Rule(|n, moves| moves.to(70 + (n + 1) % 2)));
    for _ in 0..2 {
        let error = search.value(&[5]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert!(["70", "71"].iter().all(|position| error.to_string().contains(position)), "{error}");
    }
}

#[test]
fn endless_play_meets_the_budget() {
    let endless = || Rule(|n, moves| moves.to(n + 1));
    let error = Search::with_budget(endless(), budget().with_memory(1 << 20)).value(&[0]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    let cancelled = budget();
    cancelled.cancel();
    assert_eq!(Search::with_budget(endless(), cancelled).value(&[0]).unwrap_err().kind(), ErrorKind::Cancelled);
}

/// Kayles on the bits of a number, which counts the positions whose moves are asked for.
struct Pins<'c>(&'c std::cell::Cell<usize>);

impl Game for Pins<'_> {
    type Position = u64;

    fn moves(&self, &row: &u64, moves: &mut Moves<u64>) {
        self.0.set(self.0.get() + 1);
        let hits = (0..63).flat_map(|at| [1 << at, 3 << at]);
        hits.filter(|hit| row & hit == *hit).for_each(|hit| moves.to(row ^ hit));
    }

    fn split(&self, &row: &u64) -> Option<Vec<u64>> {
        let without_first_run = |row: &u64| Some(row & (row + (row & row.wrapping_neg()))).filter(|_| *row != 0);
        let rests: Vec<u64> = std::iter::successors(Some(row), without_first_run).collect();
        Some(rests.windows(2).map(|pair| pair[0] ^ pair[1]).collect())
    }

    fn canonical(&self, row: u64) -> u64 {
        row >> row.trailing_zeros()
    }
}

#[test]
fn a_game_that_splits_and_has_a_canonical_form_is_searched_by_its_parts() {
    let asked = std::cell::Cell::new(0);
    let mut search = Search::new(Pins(&asked));
    assert_eq!(Some(search.value(&[(1 << 60) - 1]).unwrap()), octal_values("0.77", 60)[60].map(Nimber::from));
    assert_eq!(asked.get(), 60);
    assert_eq!(search.winning_moves(&[0b1011000]).unwrap(), [(0, vec![0b1010000]), (0, vec![0b1001000])]);
}
