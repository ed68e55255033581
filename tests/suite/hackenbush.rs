//! Hackenbush against plain search over the sets of edges that still stand.

use std::collections::{BTreeSet, HashMap};

use crate::common::command::Folder;
use crate::common::*;
use sprague::Graph;

type Edges = [(usize, usize)];

/// The vertices below `ground` are on the ground.
fn standing(edges: &Edges, ground: usize, set: u32) -> u32 {
    let (mut joined, mut held) = ((1u32 << ground) - 1, 0);
    for _ in edges {
        for (at, &(a, b)) in edges.iter().enumerate() {
            if set >> at & 1 == 1 && joined & (1 << a | 1 << b) != 0 {
                (joined, held) = (joined | 1 << a | 1 << b, held | 1 << at);
            }
        }
    }
    held
}

fn value(edges: &Edges, ground: usize, set: u32, known: &mut HashMap<u32, u64>) -> u64 {
    let set = standing(edges, ground, set);
    if !known.contains_key(&set) {
        let cuts = (0..edges.len()).filter(|at| set >> at & 1 == 1);
        let seen: Vec<u64> = cuts.map(|at| value(edges, ground, set ^ 1 << at, known)).collect();
        known.insert(set, (0..).find(|value| !seen.contains(value)).unwrap());
    }
    known[&set]
}

#[test]
fn random_graphs_match_plain_search() {
    for_seeds(600, |rng| {
        let (vertices, ground) = (rng.usize(2..11), pick(rng, &[1, 1, 1, 2]));
        let mut edges: Vec<_> = (1..vertices).map(|to| (rng.usize(to.saturating_sub(2)..to), to)).collect();
        edges.extend((0..rng.usize(..5)).map(|_| (rng.usize(..vertices), rng.usize(..vertices))));
        edges.extend((rng.u8(..9) == 0).then_some((20, 21)));
        rng.shuffle(&mut edges);
        let graph = Graph::from_edges(edges.iter().map(|(a, b)| (a.to_string(), b.to_string())), &budget()).unwrap();
        let answer = graph.hackenbush(&["0", "1"][..ground], usize::MAX).unwrap();

        let (all, mut known) = (standing(&edges, ground, u32::MAX), HashMap::new());
        assert_eq!(answer.value, Some(value(&edges, ground, all, &mut known).into()), "{edges:?}");
        let ends = |(a, b): (usize, usize)| (a.min(b), a.max(b));
        let wins = |at: &usize| all >> at & 1 == 1 && value(&edges, ground, all ^ 1 << at, &mut known) == 0;
        let expected: BTreeSet<_> = (0..edges.len()).filter(wins).map(|at| ends(edges[at])).collect();
        let found =
            answer.winning_moves.listed.iter().map(|cut| ends((cut.from.parse().unwrap(), cut.to.parse().unwrap())));
        assert_eq!(found.collect::<BTreeSet<_>>(), expected, "{edges:?} on {ground}");
        assert_eq!(answer.winning_moves.count, Some(expected.len().into()));
    });
}

#[test]
fn a_long_odd_cycle_is_won_by_cutting_its_top() {
    let edges = (0..200_001).map(|at| (at.to_string(), ((at + 1) % 200_001).to_string()));
    let moves = Graph::from_edges(edges, &budget()).unwrap().hackenbush(&["0"], 5).unwrap().winning_moves;
    assert_eq!((moves.count, &*moves.listed[0].from), (Some(1.into()), "100000"));
}

#[cfg(feature = "cli")]
#[test]
fn edges_may_be_written_without_a_direction() {
    for file in ["a -- b\nb -- c -- d\n", "graph { a -- b -- c; d -- c }", "b,a\nc,b\nc,d\n"] {
        assert_eq!(Folder::with("edges", file).run("graph edges --hackenbush a --json").json()["value"], "3");
    }
    Folder::with("edges", "a b").run("graph edges --hackenbush a --misere").fails(2, "normal play");
}
