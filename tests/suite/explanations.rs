//! `explain`, and the working of `solve --explain`.

use crate::common::command::{Folder, run};
use crate::common::{for_seeds, pick};

#[test]
fn every_built_in_game_has_a_page_in_both_languages() {
    let games = run("games --json").json();
    for game in games["games"].as_array().unwrap() {
        let name = game["name"].as_str().unwrap();
        for (lang, headings) in [("en", ["Rule", "Example"]), ("zh", ["规则", "例子"])] {
            let page = run(&format!("explain {name} --lang {lang}")).text();
            assert!(headings.iter().all(|heading| page.lines().any(|line| line == *heading)), "{name}: {page}");
        }
        for alias in game["aliases"].as_array().unwrap() {
            assert!(run(&format!("explain {alias}")).text().contains("\n证明\n"), "{alias}");
        }
    }
}

#[test]
fn topics_are_found_as_people_spell_them() {
    let spellings = [
        ("Sprague-Grundy", "sprague_grundy"),
        ("misère nim", "misere_nim"),
        ("--misere nim", "misere_nim"),
        ("--misere kayles", "misere"),
        ("反尼姆博弈", "misere_nim"),
        ("partizan", "impartial"),
        ("'wythoff(a, b)'", "wythoff"),
        ("'E&D'", "ed"),
    ];
    for (typed, topic) in spellings {
        assert_eq!(run(&format!("explain --json {typed}")).json()["topic"], topic);
    }
    assert!(run("explain").text().contains("zeckendorf"));
    run("explain chess").fails(2, "there is no page on `chess`");
    Folder::with("g", "game mine(n):\n    mine(n - 1)").run("explain -r g mine").fails(2, "a game of your own");
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let output = run("explain 'x\u{1b}[2J'");
    output.fails(2, "there is no page on");
    assert!(!output.err.contains('\u{1b}'), "{output:?}");
}

#[test]
fn the_working_shows_the_theorem_of_each_game() {
    let cases = [
        ("nim 3 4 5", "xor     2  =  0 1 0"),
        ("fibonacci 100", "100 = 89 + 8 + 3"),
        ("fibonacci 89", "is above the limit of 88"),
        ("wythoff 165580140 267914295", "= 165580140\n"),
        ("bash 1e18 6", "= 142857142857142857 × 7 + 1"),
        ("ed 4 6", "has the value 3"),
        ("splitting 1 0 3 2", "bottle 0  4"),
        ("'moore(2, [3, 5, 6])'", "hold 2 2 2 ones"),
        ("kayles 5", "their mex, is 4"),
        ("'kayles(1e18)'", "= g(76)"),
        ("'fibonacci(1e18) + fibonacci(1e18)'", "is 0, so the first player loses"),
        ("'fibonacci(1e18) + nim(2, 2)'", "So the sum is won"),
        ("--misere nim 1 1 1", "It is 3."),
        ("--misere kayles 4", "Every option is won"),
        ("--every 'kayles(3) + nim(4)'", "The longest lasts 2"),
        ("kayles 5 --lang zh", "（mex）是 4"),
    ];
    for (position, shown) in cases {
        let text = run(&format!("solve --explain {position}")).text();
        assert!(text.contains(shown), "{position}: {text}");
    }
}

#[test]
fn the_binary_columns_end_in_the_value_of_the_answer() {
    for_seeds(24, |rng| {
        let mut part = || {
            let [a, b, c] = [(); 3].map(|()| rng.u32(1..40));
            let parts = [
                format!("nim({a}, {b})"),
                format!("ed({a}, {b}, {c}, 1)"),
                format!("splitting({a}, {b}, {c}, 0)"),
                format!("staircase({a}, {b}, {c})"),
            ];
            pick(rng, &parts)
        };
        for position in [part(), format!("{} + 3 * {} + 2 * kayles(9)", part(), part())] {
            let answer = run(&format!("solve --explain --json '{position}'")).json();
            let columns = answer["working"].as_array().unwrap().iter().rfind(|block| block["kind"] == "code").unwrap();
            let total = columns["text"].as_str().unwrap().lines().last().unwrap().split_whitespace().nth(1);
            assert_eq!(total, answer["value"].as_str(), "{position}");
        }
    });
}
