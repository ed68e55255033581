//! Boards and fast searches, as a solver uses them.

use std::collections::HashMap;
use std::time::Duration;

use crate::common::command::Folder;
use crate::common::*;
use sprague::{Answer, Budget, ErrorKind, Graph, Nimber, Solver, Tongue, Winner};

const DOMINOES: &str = "game cells(b: list, w):
    cells(replace_at(replace_at(b, i, 0), i + 1, 0), w) for 0 <= i < len(b) - 1 if i % w < w - 1 and b[i] + b[i + 1] == 2
    cells(replace_at(replace_at(b, i, 0), i + w, 0), w) for 0 <= i < len(b) - w if b[i] + b[i + w] == 2
game dominoes(r, c) = cells([1 for 0 <= i < r * c], c)";

const MERGE: &str = "game merge(h: list):
    merge(sorted([x for x in replace_at(h, i, h[i] - 1) if x > 0])) for 0 <= i < len(h)
    merge(sorted(remove_at(remove_at(h, j), i) ++ [h[i] + h[j]])) for 0 <= j < len(h) for 0 <= i < j";

fn solved(rule: &str, position: &str, budget: Budget) -> Answer {
    solver(rule).with_budget(budget).with_listed_moves(usize::MAX).solve(position).unwrap()
}

#[test]
fn cram_has_the_published_values_as_it_is_built_in_and_as_a_user_writes_it() {
    for (size, value) in [("4, 5", 2), ("2, 17", 1), ("3, 9", 1), ("5, 5", 0), ("4, 7", 3)] {
        for game in ["cram", "dominoes"] {
            let answer = solver(DOMINOES).verdict(&*format!("{game}({size})")).unwrap();
            assert_eq!(answer.value, Some(Nimber::from(value)), "{game}({size})");
            assert!(cites(&answer.reasons, "a board of"), "{:?}", answer.reasons);
        }
    }
    let flags = "game flags(b: list):\n    flags([b[k] and k != i and k != i + 1 for 0 <= k < len(b)]) for 0 <= i < len(b) - 1 if b[i] and b[i + 1]";
    let answer = solver(flags).verdict("flags([true for 0 <= i < 41])").unwrap();
    assert!(cites(&answer.reasons, "a board of 41") && answer.value == octal_values("0.07", 41)[41].map(Nimber::from));
    assert_eq!(solver("").solve(r#"cram(["..", "..."])"#).unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn the_winning_moves_of_a_sum_are_those_that_leave_the_value_0() {
    let mut solver = patient_solver(MERGE).with_listed_moves(usize::MAX);
    for position in ["cram(3, 7) + nim(3)", "chomp(4, 9) + nim(2)", "merge([1, 2, 3, 4, 5, 6, 7]) + nim(1)"] {
        let winning = solver.solve(position).unwrap().winning_moves;
        let turns = solver.options(position, usize::MAX).unwrap().turns;
        let lost = turns.into_iter().filter(|turn| solver.verdict(&*turn.after).unwrap().winner == Winner::Second);
        let lost: Vec<String> = lost.map(|turn| turn.step.to).collect();
        assert_eq!(winning.listed.into_iter().map(|step| step.to).collect::<Vec<_>>(), lost, "{position}");
    }
}

#[test]
fn a_mirror_strategy_settles_what_no_search_can() {
    let even = patient_solver(DOMINOES).solve("dominoes(10, 12)").unwrap();
    assert_eq!((even.value, even.winning_moves.count), (Some(Nimber::from(0)), Some(0.into())));
    assert!(cites(&even.reasons, "a mirror strategy"));
    let torus = "game torus(m, r, c):\n    torus(m | p, r, c) for 0 <= y < r for 0 <= x < c
        for other in [y * c + (x + 1) % c, (y + 1) % r * c + x] let p = 1 << y * c + x | 1 << other if m & p == 0";
    assert!(cites(&solver(torus).solve("torus(0, 8, 7)").unwrap().reasons, "a mirror strategy"));
    let odd = patient_solver("").solve("cram(8, 9)").unwrap();
    assert_eq!((odd.winner, odd.value), (Winner::First, None));
    assert_eq!(odd.winning_moves.listed[0].label.as_deref(), Some("[[3, 4], [4, 4]]"));
    let hurried = Budget::default().with_timeout(Some(Duration::from_secs(1)));
    assert_eq!(Solver::default().with_budget(hurried).solve("cram(8, 9)").unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn threads_and_a_small_memory_change_nothing_in_an_answer() {
    for position in ["cram(3, 11)", "merge([1, 2, 3, 4, 5, 6, 7])"] {
        let text = |budget| serde_json::to_string(&solved(MERGE, position, budget)).unwrap();
        assert_eq!(text(Budget::default().with_threads(1)), text(Budget::default()));
    }
    let [cramped, roomy] = [2 << 20, 1 << 30].map(|bytes| solved("", "cram(5, 6)", budget().with_memory(bytes)));
    assert_eq!((cramped.value, cramped.winning_moves.listed), (Some(Nimber::from(2)), roomy.winning_moves.listed));
}

#[test]
fn a_search_goes_on_from_its_checkpoint() {
    let searches = ["cram(4, 7)", "chomp(6, 9)", "merge([1, 2, 3, 4, 5, 6, 7, 8])"];
    for position in searches.into_iter().take(if cfg!(feature = "jit") { 3 } else { 2 }) {
        let (folder, mut sizes) = (Folder::new(), Vec::new());
        let saving = |budget| solver(MERGE).with_budget(budget).with_checkpoint(folder.path("saved")).unwrap();
        for _ in 0..2 {
            let mut solver = saving(budget());
            assert_eq!(solver.verdict(position).unwrap().value, patient_solver(MERGE).verdict(position).unwrap().value);
            assert!(!solver.has_idle_checkpoint(), "{position}");
            sizes.push(std::fs::metadata(folder.path("saved")).unwrap().len());
        }
        // A second search would have added its own entries.
        assert!(sizes[0] > 0 && sizes[0] == sizes[1], "{position}: {sizes:?}");
        assert_eq!(saving(budget()).verdict("cram(3, 9)").unwrap_err().kind(), ErrorKind::Input);
    }
}

#[test]
fn a_fault_or_a_cycle_deep_in_a_long_search_is_still_reported() {
    let walk = "game g(h: list):\n    g(replace_at(h, i, k)) for 0 <= i < len(h) for 0 <= k < h[i]";
    let faulty = format!("{walk}\n    g([1 / (h[0] - 20)]) if h[1:] == [20, 20] and h[0] <= 20");
    let error = solver(&faulty).solve("g([22, 21, 21])").unwrap_err();
    assert!(error.to_string().contains("division by zero"), "{error}");
    let wide = format!("{walk}\n    end if h[0] << 70 == 5");
    assert_eq!(solver(&wide).verdict("g([22, 21, 21])").unwrap().value, Some(Nimber::from(22)));
    let looping = format!("{walk}\n    g(h) if h == [20, 20, 20]");
    assert!(cites(&solver(&looping).verdict("g([22, 21, 21])").unwrap().reasons, "cycle"));
}

#[test]
fn node_kayles_matches_plain_search_on_random_graphs() {
    fn value(free: u32, closed: &[u32], known: &mut HashMap<u32, u32>) -> u32 {
        if let Some(&value) = known.get(&free) {
            return value;
        }
        let options = (0..closed.len()).filter(|vertex| free >> vertex & 1 == 1);
        let seen = options.fold(0u32, |seen, vertex| seen | 1 << value(free & !closed[vertex], closed, known));
        *known.entry(free).or_insert(seen.trailing_ones())
    }
    for_seeds(150, |rng| {
        let (count, copies) = (rng.u32(1..9), rng.u32(1..3));
        let mut edges: Vec<[u32; 2]> =
            (0..rng.u32(..2 * count)).map(|_| [rng.u32(..count), rng.u32(..count)]).collect();
        if copies == 2 {
            let images: Vec<_> = edges.iter().map(|edge| edge.map(|end| end + count)).collect();
            edges.extend(
                images.into_iter().chain((0..rng.u32(..3)).map(|_| rng.u32(..count)).map(|at| [at, at + count])),
            );
        }
        let mut successors = vec![Vec::new(); (count * copies) as usize];
        let mut closed: Vec<u32> = (0..count * copies).map(|vertex| 1 << vertex).collect();
        for [a, b] in edges {
            successors[a as usize].push(b);
            closed[a as usize] |= 1 << b;
            closed[b as usize] |= 1 << a;
        }
        let (all, known) = ((1 << closed.len()) - 1, &mut HashMap::new());
        let answer = Graph::from_successors(&successors, &budget()).unwrap().node_kayles(usize::MAX).unwrap();
        assert_eq!(answer.value, Some(u64::from(value(all, &closed, known)).into()), "{successors:?}");
        let winning = (0..closed.len()).filter(|&vertex| value(all & !closed[vertex], &closed, known) == 0);
        assert_eq!(joined(answer.winning_moves.listed.iter().map(|step| &step.from), " "), joined(winning, " "));
    });
    let path: Vec<Vec<u32>> = (0..300).map(|vertex| vec![(vertex + 1).min(299)]).collect();
    assert_eq!(Graph::from_successors(&path, &budget()).unwrap().node_kayles(1).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_board_is_drawn_in_rows_to_the_end_of_its_game() {
    let mut solver = solver(DOMINOES);
    let rows = |solver: &Solver, position| solver.options(position, 0).unwrap().parts[0].board.clone();
    assert_eq!(rows(&solver, "dominoes(2, 4)").unwrap(), ["....", "...."]);
    assert_eq!(rows(&solver, "cells([1, 1, 0, 0, 0, 0, 0, 1], 4)").unwrap(), ["..##", "###."]);
    assert_eq!(rows(&solver, r#"cram([".x", ".."])"#).unwrap(), [".x", ".."]);
    assert_eq!(rows(&solver, "nim(1, 1, 1, 1, 1, 1, 1, 1)"), None);
    let answer = solver.solve("cram(2, 3)").unwrap();
    assert_eq!(solver.working(&answer, Tongue::English).unwrap()[1].text(), "   0 1 2\n0  . . .\n1  . . .");
}
