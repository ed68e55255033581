//! What the commands print, and how they end.

use std::io::Read;

use crate::common::command::{Folder, Output, pipe, run, search_path};
use serde_json::{Value, json};

#[test]
fn solve_says_who_wins_how_and_why() {
    let text = run("solve nim 3 4 5").text();
    for words in ["first player wins", "Value: 2", "nim(3, 4, 5) -> nim(1, 4, 5)", "proved"] {
        assert!(text.contains(words), "{text}");
    }
    let answer = run("solve --json nim 3 4 5").json();
    let moves = json!({"count": "1", "listed": [{"part": 0, "from": "nim(3, 4, 5)", "to": "nim(1, 4, 5)"}]});
    assert_eq!(answer["winning_moves"], moves);
    assert_eq!([&answer["winner"], &answer["value"], &answer["basis"]], ["first", "2", "proved"]);
    let misere = run("solve --json --misere nim 1 1 1").json();
    assert_eq!((&misere["winner"], &misere["value"]), (&json!("second"), &Value::Null));
}

#[test]
fn the_number_of_listed_moves_can_be_set() {
    for (flag, listed) in [("", 5), ("--moves 0", 0), ("--moves all", 7)] {
        let moves = &run(&format!("solve nim 1 1 1 1 1 1 1 --json {flag}")).json()["winning_moves"];
        assert_eq!((moves["listed"].as_array().unwrap().len(), &moves["count"]), (listed, &json!("7")));
    }
}

#[test]
fn many_positions_give_a_line_each_even_past_an_error() {
    let output = pipe("solve --json", "\u{FEFF}nim 1 1\r\n\r\n# a comment\r\nnmi(2)\r\nkayles(11)");
    output.fails(2, "standard input:4:");
    let values = output.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["value"].clone());
    assert_eq!(values.collect::<Vec<_>>(), [json!("0"), Value::Null, json!("6")]);
}

#[test]
fn tables_come_in_each_format() {
    let table = |flags: &str| run(&format!("table 'ed(a, b)' --range a=0..1 --range b=1..2 {flags}"));
    assert_eq!(table("--format csv").text(), "a,b,value\n0,1,\n0,2,\n1,1,0\n1,2,1\n");
    assert!(table("").text().ends_with("0 | . .\n  1 | 0 1\n"), "{}", table("").text());
    assert_eq!(table("--json").json()["values"], json!([[null, null], [0, 1]]));
    assert_eq!(table("--json").json()["axes"][1], json!({"name": "b", "from": 1, "to": 2}));
    assert_eq!(table("--summary --format csv").text(), "cells,zeros,max,sum\n2,1,1,1\n");
    table("--format bfile").fails(2, "one axis");
    assert_eq!(run("table kayles --range n=3..5 --format bfile").text(), "3 3\n4 1\n5 4\n");
    assert_eq!(run("table wythoff --upto 4 --losing").text(), "0 0\n1 2\n2 1\n");
    assert_eq!(
        run("table 'nim(a, b, c)' --upto 1 --json").json()["values"],
        json!([[[0, 1], [1, 0]], [[1, 0], [0, 1]]])
    );
    assert_eq!(run("table nim(n) --range n=1e20 --format bfile").text(), format!("{0} {0}\n", 10u128.pow(20)));
}

#[test]
fn verbose_names_the_kernel() {
    let output = run("table grundy --upto 50 --summary --verbose");
    assert!(output.status == Some(0) && output.err.contains(crate::common::BREAKING), "{output:?}");
}

#[test]
fn count_filters_and_sums() {
    // Three heaps n, 2n and 3n are lost when n has no two neighbouring ones.
    let lost = || (1..=1024u32).filter(|n| n & (n << 1) == 0);
    let count = run("count 'nim(n, 2 * n, 3 * n)' --upto '2**10' --where 'n >= 1' --sum n --json").json();
    let expected = [lost().count() as u32, 1024 - lost().count() as u32, lost().sum()].map(|n| json!(n.to_string()));
    assert_eq!([&count["losing"], &count["winning"], &count["sum"]], expected.each_ref());
}

#[test]
fn law_proves_known_periods() {
    for (code, period, preperiod) in [("0.77", "12", "71"), ("0.137", "34", "52"), ("0.4", "34", "54")] {
        let law = &run(&format!("law 'octal(n, \"{code}\")' --json")).json()["values"];
        let found = ["period", "preperiod", "basis"].map(|field| law[field].to_string().replace('"', ""));
        assert_eq!(found, [period, preperiod, "proved"], "{code}");
    }
}

#[test]
fn bad_arguments_name_their_cause() {
    let cases = [
        ("solve wythof 1 2", "wythoff"),
        ("solve nim 1 -r missing.game", "missing.game"),
        ("solve nim 1 --memory lots", "512M"),
        ("table kayles(3)", "no free variable"),
        ("table kayles --range m=1..2", "no axis `m`"),
        ("table kayles --range n=5..2", "empty"),
        ("count kayles --where n", "--where"),
        ("games nmi", "nmi"),
    ];
    cases.into_iter().for_each(|(arguments, words)| run(arguments).fails(2, words));
}

#[test]
fn games_shows_built_in_rules_and_the_users() {
    let text = Folder::with("my.game", "game mine(n):\n    mine(n - 1)\n").run("games -r my.game").text();
    assert!(sprague::Rules::default().games().iter().all(|game| text.contains(&game.usage)), "{text}");
    assert!(text.contains("mine(n)"));
    assert!(run("games wythoff").text().contains("wythoff(a - k, b - k)"));
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(run(&format!("completions {shell}")).text().contains("judge"));
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    let mut child = folder.command("table kayles --upto 1e6 --format csv").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 8]).unwrap();
    assert_eq!(Output::from(child.wait_with_output().unwrap()).text(), "");
}

#[test]
fn a_closed_pipe_does_not_change_the_exit_status() {
    let folder = Folder::with("positions", "nmi(2)\nnim(1)\n");
    // More than is buffered, so that the first write fails before the mistake at the end is reported.
    std::fs::write(folder.path("pairs"), "1 2\n".repeat(40_000) + "1 x\n").unwrap();
    folder.run("law 'dawson(n)' --certificate true.json").text();
    let certificate = std::fs::read_to_string(folder.path("true.json")).unwrap();
    std::fs::write(folder.path("false.json"), certificate.replace("\"period\":34", "\"period\":17")).unwrap();
    let cases = [
        ("check 'nim(n)' --value 0", 1),
        ("check 'nim(n)' --value 0 --json", 1),
        ("check 'nim(n)' --value n", 0),
        ("verify false.json", 1),
        ("verify true.json", 0),
        ("stress poj-1067 --runs 1 --time-limit 100 -- sprague games", 1),
        ("solve", 2),
        ("judge poj-1067 pairs", 2),
        ("law 'grundy(n)' --timeout 1 --certificate none.json", 3),
    ];
    for (arguments, status) in cases {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let input = std::fs::File::open(folder.path("positions")).unwrap();
        let output = Output::from(
            folder.command(arguments).env("PATH", search_path()).stdin(input).stdout(writer).output().unwrap(),
        );
        assert_eq!(output.status, Some(status), "{arguments}: {output:?}");
    }
}

#[test]
fn a_device_is_written_to_and_not_replaced() {
    let (folder, device) = (Folder::new(), if cfg!(windows) { "NUL" } else { "/dev/null" });
    folder.run(&format!("law 'bash(n, 3)' --certificate {device}")).text();
    folder.run(&format!("survey --octal 0.0x --upto 50 --out {device}")).fails(2, "not a plain file");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn a_b_file_skips_no_index() {
    let folder = Folder::with("g", "game odd(n) where n % 2 == 1:\n    odd(n - 2)\n");
    let refused = folder.run("table -r g 'odd(n)' --upto 9 --format bfile --plot odd.svg");
    refused.fails(2, "no number at n = 2");
    assert!(refused.out.is_empty() && !folder.path("odd.svg").exists());
    assert_eq!(folder.run("table -r g 'odd(n)' --upto 2 --format bfile").text(), "1 0\n");
    assert_eq!(folder.run("table -r g 'odd(2 * n + 1)' --upto 2 --format bfile").text(), "0 0\n1 1\n2 0\n");
    assert_eq!(folder.run("table -r g 'odd(n)' --upto 9 --format bfile --losing").text(), "1 1\n2 5\n3 9\n");
}
