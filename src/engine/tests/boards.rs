use fastrand::Rng;

use super::{Case, for_seeds, pick};
use crate::base::{Budget, Instructions};
use crate::engine::board::BoardSearch;
use crate::engine::refutation::Terms;
use crate::shape::RuleBoard;

type Shape = &'static [[i64; 2]];

const SHAPES: [Shape; 7] = [
    &[[0, 0], [0, 1]],
    &[[0, 0], [1, 0]],
    &[[0, 0], [1, 1]],
    &[[0, 0], [1, -1]],
    &[[0, 0], [0, 1], [1, 0]],
    &[[0, 0], [0, 1], [0, 2]],
    &[[0, 0], [0, 1], [1, 0], [0, -1], [-1, 0]],
];

/// A way to write a board of `R` rows and `C` columns: its parameter, the start, whether the cell `i` is free, and the
/// board without the cells in the list `t`. `open` lists the cells that are free at the start.
const WRITINGS: [[&str; 4]; 8] = [
    ["b: list", "[i not in open for 0 <= i < R * C]", "not b[i]", "[b[i] or i in t for 0 <= i < len(b)]"],
    ["b", "sum(1 << i for i in open)", "b >> i & 1 == 1", "b & ~sum(1 << i for i in t)"],
    ["b", "sum(2 ** i for 0 <= i < R * C if i not in open)", "b / 2 ** i % 2 == 0", "b | xor(1 << i for i in t)"],
    [
        "b: list",
        "[if i in open then 1 else 0 for 0 <= i < R * C]",
        "b[i] > 0",
        "[if i in t then 0 else b[i] for 0 <= i < len(b)]",
    ],
    ["b: list", "open", "i in b", "[i for i in b if i not in t]"],
    [
        "b: list",
        "[[i / C, i % C] for i in open]",
        "count(b, [i / C, i % C]) == 1",
        "[[y, x] for y, x in b if y * C + x not in t]",
    ],
    [
        "b: list",
        "[[if y * C + x in open then '.' else 'x' for 0 <= x < C] for 0 <= y < R]",
        "b[i / C][i % C] == '.'",
        "[[if y * C + x in t and b[y][x] == '.' then '#' else b[y][x] for 0 <= x < C] for 0 <= y < R]",
    ],
    [
        "b: list",
        "[sum(1 << x for 0 <= x < C if y * C + x in open) for 0 <= y < R]",
        "b[i / C] & 1 << i % C != 0",
        "[b[y] - (b[y] & sum(1 << i % C for i in t if i / C == y)) for 0 <= y < R]",
    ],
];

/// Conditions that hold at the start, and that no board has later.
const TWISTS: [&str; 3] = [
    "count(free(b, j) for 0 <= j < R * C) != 4",
    "free(b, 0) == free(b, 1) or free(b, 2)",
    "i % 3 != 0 or count(free(b, j) for j in open) % 4 == len(open) % 4",
];

fn random_rule(rng: &mut Rng, twist: &str) -> Case {
    let [rows, columns] = pick(rng, &[[3, 4], [4, 3], [2, 4], [1, 9], [3, 3], [2, 5], [4, 2]]);
    // The interpreter visits every set of free cells.
    let holes = (rows * columns - 9).max(0) as usize + pick(rng, &[0, 0, 1]);
    let holes = rng.choose_multiple(0..rows * columns, holes);
    let [parameter, start, is_free, without] = pick(rng, &WRITINGS);
    // On a cylinder no shape has the same offsets everywhere.
    let within = pick(rng, &["0 <= i % C + x < C", "0 <= i % C + x < C", "true"]);
    let mut rule = format!(
        "let R = {rows}\nlet C = {columns}\nlet open = [i for 0 <= i < R * C if i not in {holes:?}]
let around(i, s: list) = distinct([(i / C + y) * C + (i + x) % C for y, x in s if 0 <= i / C + y < R and {within}])
let free({parameter}, i) = {is_free}\nlet without({parameter}, t: list) = {without}\ngame g({parameter}):\n"
    );
    for _ in 0..rng.usize(1..=3) {
        let shape = pick(rng, &SHAPES);
        let (takes, needs) = match rng.u8(..6) {
            0 => ("t", "free(b, i)".to_owned()),
            1 => ("[i]", "all(free(b, j) for j in t)".to_owned()),
            2 => ("t", "any(free(b, j) for j in t)".to_owned()),
            _ => ("t", format!("len(t) == {} and all(free(b, j) for j in t)", shape.len())),
        };
        rule += &format!(
            "    g(without(b, {takes})) for 0 <= i < R * C let t = around(i, {shape:?}) if {needs} if {twist}\n"
        );
    }
    Case::new(&rule, &format!("g({start})"))
}

/// Returns whether the rule was taken for a board, and for a lattice.
fn check(mut case: Case, rng: &mut Rng) -> Option<bool> {
    let instructions = pick(rng, &[Instructions::Best, Instructions::Narrow, Instructions::Portable]);
    let budget = &Budget::default().with_instructions(instructions);
    let rule = RuleBoard::recognise(&case.rules, &case.start, budget).unwrap()?;
    let mut search = BoardSearch::new(&rule.board, Some(&rule.places), budget).unwrap();
    for (state, value) in case.play(rng) {
        let (free, terms) =
            (rule.free_cells(state.game, &state.arguments).unwrap(), &mut Terms { budget, checkpoint: None });
        let asked = rng.u32(..4);
        assert_eq!(search.has_value(free, asked, terms).unwrap(), asked == value, "{}\n{state:?}", case.text);
        assert_eq!(search.value(free, terms).unwrap(), value, "{}\n{state:?}", case.text);
    }
    Some(search.is_lattice)
}

#[test]
fn a_board_has_the_values_of_its_rule_however_it_is_written() {
    let mut found = Vec::new();
    for_seeds(70, |rng| found.push(check(random_rule(rng, "true"), rng)));
    let share = |kind| 100 * found.iter().filter(|own| **own == kind).count() / found.len();
    assert!(share(Some(true)) > 25 && share(Some(false)) > 15 && share(None) < 15, "{found:?}");
}

#[test]
fn a_rule_that_only_starts_like_a_board_is_not_taken_for_one() {
    let mut found = Vec::new();
    for_seeds(40, |rng| {
        let twist = pick(rng, &TWISTS);
        found.push(check(random_rule(rng, twist), rng));
    });
    assert!(2 * found.iter().filter(|own| own.is_none()).count() > found.len(), "{found:?}");
}

#[test]
fn a_board_of_several_words_has_the_values_of_the_heap_that_it_is() {
    let rule = "game row(m):\n    row(m & ~(7 << i >> 1)) for 0 <= i < bit_length(m) if m >> i & 1 == 1
game ring(m, n):\n    ring(m & ~(1 << i | 1 << (i + 1) % n), n) for 0 <= i < n if m >> i & m >> (i + 1) % n & 1 == 1";
    for cells in [63, 64, 65, 127, 129, 256] {
        let heap = |size: usize| {
            let mut case = Case::new("", &format!("octal({size}, \"0.07\")"));
            case.value(&case.start.clone()).unwrap()
        };
        let row = (format!("row(2 ** {cells} - 1)"), heap(cells + 1));
        for (position, value) in [row, (format!("ring(2 ** {cells} - 1, {cells})"), u32::from(heap(cells - 2) == 0))] {
            let (case, budget) = (Case::new(rule, &position), &Budget::default());
            let rule = RuleBoard::recognise(&case.rules, &case.start, budget).unwrap().expect(&position);
            let mut search = BoardSearch::new(&rule.board, Some(&rule.places), budget).unwrap();
            assert_eq!(
                search.value(rule.board.cells, &mut Terms { budget, checkpoint: None }).unwrap(),
                value,
                "{position}"
            );
        }
    }
}

#[test]
fn cells_that_no_possible_move_joins_are_apart() {
    let rule = "game strip(m, n, wraps):\n    strip(m | p, n, wraps) for k in [1, 4] for 0 <= i < n if wraps == 1 or i + k <= n
        let p = sum(1 << (i + j) % n for 0 <= j < k) if m & p == 0";
    let heap = |size: usize| {
        let mut case = Case::new("", &format!("octal({size}, \"0.7007\")"));
        case.value(&case.start.clone()).unwrap()
    };
    let of_ring = (0..).find(|value| ![heap(59), heap(56)].contains(value)).unwrap();
    for (position, value) in [("strip(0, 60, 0)", heap(60)), ("strip(0, 60, 1)", of_ring)] {
        let (case, budget) = (Case::new(rule, position), &Budget::default().trial(200_000_000));
        let rule = RuleBoard::recognise(&case.rules, &case.start, budget).unwrap().expect(position);
        let mut search = BoardSearch::new(&rule.board, Some(&rule.places), budget).unwrap();
        assert_eq!(search.value(rule.board.cells, &mut Terms { budget, checkpoint: None }).unwrap(), value);
    }
}
