//! Tables and counts over lists, strings and trees.

use std::collections::BTreeSet;

use sprague::{ErrorKind, Region, Table};

use crate::common::command::Folder;
use crate::common::solver;

const RULES: &str = "game heaps(h: list, k):
    heaps(replace_at(h, i, h[i] - d), k) for 0 <= i < len(h) for 1 <= d <= min(k, h[i])
game flip(s: list):
    flip(s[:i] ++ \"--\" ++ s[i + 2:]) for 0 <= i < len(s) if s[i:i + 2] == \"++\"
game prune(t: list):
    prune(u) for u in pruned(t)
let pruned(t: list) = [remove_at(t, i) for 0 <= i < len(t)]
    ++ [replace_at(t, i, c) for 0 <= i < len(t) for c in pruned(t[i])]
game race(h: list) where len(h) > 0:
    win if h[0] == 2
    race([h[0] - 1] ++ h[1:])
game turn(h: list):
    turn(reversed(h)) if h != reversed(h)";

fn lists(table: &Table) -> Vec<String> {
    (0..).map_while(|number: u32| table.axes[0].list(&number.into())).collect()
}

#[test]
fn each_list_stands_once_with_the_value_that_solve_gives() {
    let cases = [
        (Region::new("heaps(h, 2)").upto(3).range("h", 1, 4), "heaps({}, 2)", 1 + 4 + 16 + 64),
        (Region::new("flip(s)").upto(5), "flip({})", 63),
        (Region::new("prune(t)").upto(5), "prune({})", 1 + 1 + 2 + 5 + 14 + 42),
        (Region::new("sum(kayles(x) for x in h)").upto(2), "sum(kayles(x) for x in {})", 13),
    ];
    for (region, position, count) in cases {
        let (table, mut single) = (solver(RULES).table(&region).unwrap(), solver(RULES));
        let lists = lists(&table);
        assert_eq!([lists.len(), BTreeSet::from_iter(&lists).len()], [count; 2], "{position}");
        for (list, value) in lists.iter().zip(table.values()) {
            assert_eq!(single.verdict(&*position.replace("{}", list)).unwrap().value, value, "{position} at {list}");
        }
    }
}

#[test]
fn lists_are_counted_in_normal_and_misere_play() {
    let mut solver = solver(RULES);
    let nim = |position| Region::new(position).upto(4).range("h", 0, 3);
    let count = solver.count(&nim("heaps(h, 3)".into()), Some("len(h) == 4"), Some("len(h)")).unwrap();
    assert_eq!((count.losing, count.winning, count.sum), (64.into(), Some(192.into()), Some(256.into())));
    let misere = nim(sprague::Position::from("heaps(h, 3)").misere());
    let unlike_bouton = "if max(h ++ [0]) <= 1 then xor(h) == 0 else xor(h) != 0";
    let count = solver.count(&misere, Some(unlike_bouton), None).unwrap();
    assert_eq!((count.losing, count.winning), (0.into(), Some((341 - 85).into())));
    assert_eq!(solver.summary(&misere).unwrap().zeros, 85.into());
    let pairs = solver.count_tuples(&nim("heaps(h, 3)".into()), Some("len(h) == 1"), 2, None).unwrap();
    assert_eq!(pairs.losing, 4.into());
}

#[test]
fn tables_of_lists_have_symbols_and_limits() {
    let mut solver = solver(RULES);
    let mut symbols =
        |region| solver.table(&region).unwrap().symbols().map(Option::unwrap_or_default).collect::<Vec<_>>();
    assert_eq!(symbols(Region::new("race(h)").upto(1).range("h", 0, 3)), ["", "0", "1", "win", "0"]);
    assert!(symbols(Region::new("turn(h)").upto(2).range("h", 0, 1))[4].starts_with('∞'));
    for (position, length) in [("heaps(h, 1)", 9), ("heaps(h, 1)", 30), ("prune(t)", 40), ("flip(s)", i64::MAX)] {
        let error = solver.count(&Region::new(position).upto(length), None, None).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    }
    for region in [
        Region::new("prune(t)").range("t", 0, 1),
        Region::new("flip(s)").upto(-1),
        Region::new("turn(h)").range("h", -1, 1),
    ] {
        assert_eq!(solver.table(&region).unwrap_err().kind(), ErrorKind::Input);
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_command_writes_lists_in_each_format() {
    let folder = Folder::with("g.game", RULES);
    let table = |arguments: &str| folder.run(&format!("table -r g.game {arguments}"));
    let json = table("heaps --upto 1 --range h=1..2 --range k=1..2 --json").json();
    assert_eq!(json["axes"][0], serde_json::json!({"name": "h", "from": 0, "to": 2, "lists": [[], [1], [2]]}));
    assert_eq!(json["values"], serde_json::json!([[0, 0], [1, 1], [0, 2]]));
    assert_eq!(table("flip --upto 1 --losing --json").json()["losing"], serde_json::json!([[""], ["+"], ["-"]]));
    assert_eq!(
        table("prune --upto 2 --format csv").text(),
        "t,value\n\"[]\",0\n\"[[]]\",1\n\"[[], []]\",0\n\"[[[]]]\",2\n"
    );
    assert_eq!(table("race --upto 1").text(), "  h | value\n----+------\n[0] |     0\n[1] |     1\n");
    table("flip --format bfile").fails(2, "integer axes");
}
