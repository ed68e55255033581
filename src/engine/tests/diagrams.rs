use fastrand::Rng;

use super::{Case, for_seeds, pick};
use crate::base::Budget;
use crate::engine::partitions::PartitionTable;
use crate::engine::refutation::Terms;
use crate::shape::Diagram;

/// The last is written with the longest row last.
const CUTS: [&str; 4] = [
    "g(h[:i] ++ [min(r, j) for r in h[i:]]) for 0 <= i < len(h) for 0 <= j < h[i]",
    "g([r for r in h[:i] ++ [min(r, j) for r in h[i:]] if r > 0]) for 0 <= i < len(h) for 0 <= j < h[i]",
    "g([if k >= i and h[k] > j then j else h[k] for 0 <= k < len(h)]) for 0 <= i < len(h) for 0 <= j < 9 if j < h[i]",
    "g([min(r, j) for r in h[:i + 1]] ++ h[i + 1:]) for 0 <= i < len(h) for 0 <= j < h[i]",
];

/// Returns whether the rule was taken for a diagram.
fn check(rng: &mut Rng, conditions: &[&str]) -> bool {
    let cut = rng.usize(..CUTS.len());
    let mut rows: Vec<u8> = (0..rng.usize(2..=5)).map(|_| rng.u8(2..=7)).collect();
    rows.sort_by(|a, b| if cut == 3 { a.cmp(b) } else { b.cmp(a) });
    let mut case = Case::new(
        &format!("game g(h: list):\n    {} if {}", CUTS[cut], pick(rng, conditions)),
        &format!("g({rows:?})"),
    );
    let budget = &Budget::default();
    let Some(diagram) = Diagram::recognise(&case.rules, &case.start, budget).unwrap() else { return false };
    let mut table = PartitionTable::new(diagram, budget).unwrap();
    // The smallest comes first, so that the table has to go on from where it stopped.
    for (state, value) in case.play(rng).into_iter().rev() {
        let rows = table.diagram.rows_of(state.game, &state.arguments).unwrap();
        assert_eq!(
            table.value(&rows, &mut Terms { budget, checkpoint: None }).unwrap(),
            value,
            "{}\n{state:?}",
            case.text
        );
    }
    true
}

#[test]
fn a_table_of_partitions_has_the_values_of_the_rule() {
    for_seeds(60, |rng| assert!(check(rng, &["true", "i + j > 0", "(i + j) % 3 != 1", "j != 1"])));
}

#[test]
fn a_move_that_depends_on_more_than_its_cell_is_no_cut() {
    let mut found = Vec::new();
    for_seeds(60, |rng| found.push(check(rng, &["sum(h) != 3", "h[i] - j <= 2", "len(h) != 1 or j > 0", "h[0] != 1"])));
    assert!(2 * found.iter().filter(|is_diagram| !**is_diagram).count() > found.len());
}
