//! `stress`, on right and wrong programs. This needs g++.

use std::time::Duration;

use serde_json::Value;

use crate::common::command::{BINARY, Folder, Output, run, search_path};

fn counterexample(output: Output) -> Value {
    assert_eq!(output.status, Some(1), "{output:?}");
    serde_json::from_str::<Value>(&output.out).unwrap()["counterexample"].clone()
}

fn stress(problem: &str, program: &str) -> Output {
    Folder::with_contestant().run(&format!("stress {problem} --json --time-limit 100 -- ./contestant {program}"))
}

#[test]
fn a_right_program_passes_on_every_judge() {
    for name in crate::judges::SAMPLES.map(|sample| sample.0) {
        let line = format!("stress {name} --runs 5 --time-limit 100 --json -- '{BINARY}' judge {name}");
        assert_eq!(run(&line).json()["passed"], true, "{name}");
    }
}

#[test]
fn carriage_returns_are_no_fault() {
    assert_eq!(stress("hdu-1846 --runs 5", "bash").json()["passed"], true);
}

#[test]
fn a_wrong_answer_is_made_small() {
    let found = counterexample(stress("luogu-p4279", "normal-nim"));
    assert_eq!([&found["input"], &found["expected"]], ["1\n1\n1\n", "Brother\n"]);
    assert_eq!(found["output"], if cfg!(windows) { "John\r\n" } else { "John\n" });
}

#[test]
fn wythoff_in_floating_point_is_caught() {
    let found = counterexample(stress("poj-1067 --runs 3", "wythoff-in-doubles"));
    assert_eq!(found["input"].as_str().unwrap().split_whitespace().filter(|heap| heap.len() > 7).count(), 2, "{found}");
}

#[test]
fn crashes_and_hangs_are_faults() {
    assert_eq!(counterexample(stress("hdu-1846", "complain odd"))["errors"], "[odd]");
    let output = Folder::with_contestant().run("stress hdu-2516 --time-limit 0.05 -- ./contestant hang");
    assert!(output.status == Some(1) && output.out.contains("no end within"), "{output:?}");
}

#[test]
fn what_the_program_started_ends_with_it() {
    let folder = Folder::with_contestant();
    let long_run = "sprague table grundy --upto 1e9 --summary --threads 1 --timeout 120 --checkpoint held";
    let line = format!("stress hdu-2516 --runs 1 --time-limit 100 --json -- ./contestant abandon '{long_run}' held");
    // It prints nothing, which is wrong.
    let output = folder.command(&line).env("PATH", search_path()).output().unwrap();
    assert_eq!(counterexample(output.into())["output"], "");
    assert!(folder.path("held").exists());
    let is_free = |_| {
        std::thread::sleep(Duration::from_millis(10));
        sprague::Solver::default().with_checkpoint(folder.path("held")).is_ok()
    };
    assert!((0..3000).any(is_free));
}

#[test]
fn no_shell_reads_the_command() {
    let folder = Folder::new();
    folder.run("stress hdu-1846 -- 'mkdir made && cd made'").fails(2, "cannot run");
    assert!(!folder.path("made").exists());
}

#[test]
fn a_shell_line_gives_the_program_its_own_arguments() {
    let line = r#"sprague stress 'nim(a, b)' --input 'a b' --json --time-limit 100 -- ./contestant complain 'x y' "z""#;
    let found = counterexample(Folder::with_contestant().shell(line));
    assert_eq!(found["errors"], if cfg!(windows) { "['x][y'][z]" } else { "[x y][z]" });
}
