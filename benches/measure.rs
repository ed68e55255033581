//! Wall time and peak memory of a command.

use std::process::Command;
use std::time::Instant;

pub const BINARY: &str = env!("CARGO_BIN_EXE_sprague");

pub struct Run {
    pub seconds: f64,
    pub megabytes: f64,
    pub output: String,
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.output).unwrap()
    }
}

/// `line` is split as a shell would split it, and runs in this folder.
pub fn once(program: &str, line: &str) -> Run {
    with_input(program, line, "")
}

pub fn with_input(program: &str, line: &str, input: &str) -> Run {
    let mut command = assert_cmd::Command::new("time");
    command.write_stdin(input);
    command.args(["-f", "%M", program]).args(shlex::split(line).unwrap());
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/benches"));
    let started = Instant::now();
    let output = command.output().expect("GNU time is needed");
    let (seconds, remarks) = (started.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{program} {line}: {remarks}");
    let kilobytes: f64 = remarks.lines().last().unwrap().parse().unwrap();
    Run { seconds, megabytes: kilobytes / 1024.0, output: String::from_utf8(output.stdout).unwrap() }
}

/// The best of three runs of each command. They take turns, so that a busy moment hits them alike.
pub fn best<const N: usize>(commands: [(&str, &str); N]) -> [Run; N] {
    let round = || commands.map(|(program, line)| once(program, line));
    let mut best = round();
    for runs in [round(), round()] {
        best.iter_mut().zip(runs).filter(|(best, run)| run.seconds < best.seconds).for_each(|(best, run)| *best = run);
    }
    best
}

/// The median time of many runs, without the wrapper that measures memory.
pub fn bare(line: &str) -> f64 {
    let timed = |_| {
        let started = Instant::now();
        assert!(Command::new(BINARY).args(line.split(' ')).output().unwrap().status.success());
        started.elapsed().as_secs_f64()
    };
    let mut times: Vec<f64> = (0..101).map(timed).collect();
    times.sort_by(f64::total_cmp);
    times[50]
}

pub fn header(titles: &[&str]) {
    println!("| {} |\n|{}", titles.join(" | "), " --- |".repeat(titles.len()));
}
