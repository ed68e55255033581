//! `stress`, on right and wrong programs.
#![cfg(unix)]

use crate::common::command::{BINARY, Folder, run};

fn counterexample(judge: &str, flags: &str, program: &str) -> serde_json::Value {
    let output =
        Folder::with("solution.py", program).run(&format!("stress {judge} --json {flags} -- python3 solution.py"));
    assert_eq!(output.status, Some(1), "{output:?}");
    serde_json::from_str::<serde_json::Value>(&output.out).unwrap()["counterexample"].clone()
}

#[test]
fn a_right_program_passes_on_every_judge() {
    for name in crate::judges::SAMPLES.map(|sample| sample.0) {
        let line = format!("stress {name} --runs 5 --time-limit 100 --json -- '{BINARY}' judge {name}");
        assert_eq!(run(&line).json()["passed"], true, "{name}");
    }
}

#[test]
fn a_wrong_answer_is_made_small() {
    let normal_play = "import sys, functools
numbers = iter(map(int, sys.stdin.read().split()))
for _ in range(next(numbers)):
    heaps = [next(numbers) for _ in range(next(numbers))]
    print('John' if functools.reduce(lambda a, b: a ^ b, heaps) else 'Brother')";
    let found = counterexample("luogu-p4279", "--time-limit 100", normal_play);
    assert_eq!([&found["input"], &found["expected"], &found["output"]], ["1\n1\n1\n", "Brother\n", "John\n"]);
}

#[test]
fn wythoff_in_floating_point_is_caught() {
    let with_doubles = "import sys
for line in sys.stdin:
    a, b = sorted(map(int, line.split()))
    print(int(int((b - a) * (1 + 5 ** 0.5) / 2) != a))";
    let found = counterexample("poj-1067", "--runs 3 --time-limit 100", with_doubles);
    assert_eq!(found["input"].as_str().unwrap().split_whitespace().filter(|heap| heap.len() > 7).count(), 2, "{found}");
}

#[test]
fn crashes_and_hangs_are_faults() {
    assert!(
        counterexample("hdu-1846", "--time-limit 100", "raise ValueError('odd')")["errors"]
            .as_str()
            .unwrap()
            .contains("odd")
    );
    let output = run("stress hdu-2516 --time-limit 0.05 -- sleep 100");
    assert!(output.status == Some(1) && output.out.contains("no end within"), "{output:?}");
}

#[test]
fn no_shell_reads_the_command() {
    let folder = Folder::new();
    folder.run("stress hdu-1846 -- 'touch made; true'").fails(2, "cannot run");
    assert!(!folder.path("made").exists());
}
