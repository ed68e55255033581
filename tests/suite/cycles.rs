//! Draws, lengths of play and play in every part, in rules and in graphs, against plain search on the whole sum.

use std::collections::BTreeSet;

use crate::common::command::Folder;
use crate::common::whole::*;
use crate::common::*;
use sprague::{Answer, ErrorKind, Graph, Position, Region, Winner};

fn graph(small: &Small) -> Graph {
    Graph::from_successors(&small.successors(), &budget()).unwrap()
}

fn names(sum: &[usize]) -> Vec<String> {
    sum.iter().map(usize::to_string).collect()
}

/// Every listed move must keep the outcome, and a winner who makes any of them each time must win in the end.
fn assert_sound(small: &Small, root: &[usize], is_misere: bool, solve: &mut dyn FnMut(&[usize]) -> Answer) {
    let (truth, mut kept) = (small.outcomes(root, is_misere), std::collections::BTreeMap::new());
    for (sum, &(winner, length)) in &truth {
        let answer = solve(sum);
        assert_eq!(answer.winner, winner, "{small:?} {sum:?}");
        assert!(answer.length.is_none() || answer.length == length, "{small:?} {answer:?}");
        let found = listed(&answer);
        match winner {
            Winner::First => {
                assert!(found.is_subset(&small.steps_to(sum, &truth, Winner::Second)), "{small:?} {answer:?}")
            }
            Winner::Draw => assert_eq!(found, small.steps_to(sum, &truth, Winner::Draw), "{small:?} {answer:?}"),
            _ => assert!(found.is_empty()),
        }
        let steps = if winner == Winner::First { found } else { small.steps(sum) };
        assert_eq!(steps.is_empty(), small.steps(sum).is_empty(), "{small:?} {answer:?}");
        kept.extend(
            (winner != Winner::Draw).then(|| (sum, steps.iter().map(|step| after(sum, step)).collect::<Vec<_>>())),
        );
    }
    while !kept.is_empty() {
        let open: BTreeSet<&Sum> = kept.keys().copied().collect();
        kept.retain(|_, options| options.iter().any(|option| open.contains(option)));
        assert!(kept.len() < open.len(), "play can go on for ever among {open:?} in {small:?}");
    }
}

#[test]
fn tokens_on_graphs_with_cycles_match_plain_search() {
    for_seeds(400, |rng| {
        let (small, is_misere) = (Small::looping(rng, 9), rng.u8(..5) == 0);
        let mut graph = if is_misere { graph(&small).misere() } else { graph(&small) };
        assert_sound(&small, &small.random_sum(rng, 3), is_misere, &mut |sum| {
            graph.solve(&names(sum), usize::MAX).unwrap()
        });
    });
}

#[test]
fn rules_with_cycles_match_plain_search() {
    for_seeds(150, |rng| {
        let (small, is_misere) = (Small::looping(rng, 8), rng.u8(..4) == 0);
        let mut solver = solver(&small.rule()).with_listed_moves(usize::MAX);
        assert_sound(&small, &small.random_sum(rng, 3), is_misere, &mut |sum| {
            let position = Position::from(&*text(sum));
            solver.solve(if is_misere { position.misere() } else { position }).unwrap()
        });
    });
}

#[test]
fn lengths_of_sums_match_plain_search() {
    for_seeds(100, |rng| {
        let (looping, splitting) = (Small::looping(rng, 8), Small::ending(rng, 8, 2));
        let sum = looping.random_sum(rng, 3);
        let expected = |small: &Small| small.outcomes(&sum, false)[&sorted(sum.clone())].1;
        assert_eq!(graph(&looping).with_lengths(true).solve(&names(&sum), 0).unwrap().length, expected(&looping));
        for small in [looping, splitting] {
            assert_eq!(solver(&small.rule()).with_lengths(true).solve(&*text(&sum)).unwrap().length, expected(&small));
        }
    });
}

/// What a turn in every part can leave.
fn turns(small: &Small, sum: &[usize]) -> Vec<Sum> {
    let moving: Vec<_> = sum.iter().map(|&part| &small.moves[part]).filter(|moves| !moves.is_empty()).collect();
    let start = if moving.is_empty() { BTreeSet::new() } else { BTreeSet::from([Vec::new()]) };
    let extended = |all: BTreeSet<Sum>, moves: &&Vec<Sum>| {
        all.iter().flat_map(|sum| moves.iter().map(|to| sorted([&sum[..], to].concat()))).collect()
    };
    moving.iter().fold(start, extended).into_iter().collect()
}

#[test]
fn play_in_every_part_matches_plain_search() {
    for_seeds(300, |rng| {
        let (is_graph, is_misere) = (rng.bool(), rng.u8(..3) == 0);
        let mut small = Small::ending(rng, 9, if is_graph { 1 } else { 2 });
        small.moves.iter_mut().for_each(|moves| moves.retain(|to| !is_graph || !to.is_empty()));
        let sum = small.random_sum(rng, 3);
        let (graph, position) =
            (is_graph.then(|| graph(&small).in_every_part()), Position::from(&*text(&sum)).in_every_part());
        let answer = match graph {
            Some(graph) => if is_misere { graph.misere() } else { graph }.solve(&names(&sum), 5),
            None => solver(&small.rule()).solve(if is_misere { position.misere() } else { position }),
        };
        let (answer, truth) = (answer.unwrap(), outcomes(&sum, is_misere, |sum| turns(&small, sum)));
        assert_eq!(answer.winner, truth[&sorted(sum.clone())].0, "{small:?} {sum:?}");
        if answer.winner == Winner::First && answer.length != Some(0) {
            let left = sorted(answer.winning_moves.listed.iter().flat_map(|step| parts(&step.to)).collect());
            assert!(turns(&small, &sum).contains(&left) && truth[&left].0 == Winner::Second, "{small:?} {answer:?}");
        }
    });
}

const RING: &str = "game g(n) where n < 5:\n    g((n + 1) % 4) if n < 4\n    g(n) if n == 4\n    nim(2) if n == 4";

#[test]
fn a_part_with_a_cycle_adds_to_parts_of_any_size() {
    let mut solver = solver(RING);
    let answer = solver.solve("g(4) + nim(1e18, 1e18 + 2)").unwrap();
    assert_eq!((answer.winner, answer.symbol().as_deref()), (Winner::First, Some("∞(0)")));
    assert_eq!(solver.winner("g(4) + nim(1e18)").unwrap(), Winner::Draw);
    assert_eq!(solver.winner("1e30 * g(1)").unwrap(), Winner::Draw);
}

#[test]
fn a_table_shows_infinite_values_and_other_questions_name_the_cycle() {
    let (mut solver, region) = (solver(RING), Region::new("g(n)").range("n", 3, 5));
    let table = solver.table(&region).unwrap();
    assert_eq!(table.symbols().collect::<Vec<_>>(), [Some("∞".to_owned()), Some("∞(2)".to_owned()), None]);
    let errors = [solver.law("g(n)").unwrap_err(), solver.solve(Position::from("g(0)").in_every_part()).unwrap_err()];
    assert!(
        errors.iter().all(|error| error.kind() == ErrorKind::Limit && error.message().contains("cycle")),
        "{errors:?}"
    );
}

#[cfg(feature = "cli")]
#[test]
fn a_cycle_among_endless_positions_is_past_a_limit() {
    let folder = Folder::with("g.game", "game g(n):\n    g(n - k) for 0 <= k <= 3");
    folder.run("solve -r g.game 'g(1e18)' --timeout 2").fails(3, "cycle");
}
