//! Boards beside igsolve, and other searches beside hand-written C++.

use crate::measure::{BINARY, Run, best, header, once};
use crate::tables::compiled_peer;

fn solve(position: &str, threads: usize) -> String {
    format!("solve '{position}' -r boards.game --moves 0 --json --threads {threads}")
}

/// The peer prints its value alone, or after the words that igsolve uses. Returns the ratio on two threads.
fn race(position: &str, peer: (&str, &str)) -> f64 {
    let [theirs, two, one] = best([peer, (BINARY, &solve(position, 2)), (BINARY, &solve(position, 1))]);
    let value = theirs.output.rsplit("initial position:").next().and_then(|rest| rest.split_whitespace().next());
    assert_eq!(two.json()["value"].as_str(), value, "{position}");
    let beside = |run: &Run| format!("{:.3} s, {:.1}x", run.seconds, theirs.seconds / run.seconds);
    let memory = format!("{:.0} MB | {:.0} MB", two.megabytes, theirs.megabytes);
    println!("| `{position}` | {:.2} s | {} | {} | {memory} |", theirs.seconds, beside(&two), beside(&one));
    theirs.seconds / two.seconds
}

pub fn against_igsolve() {
    header(&["position", "igsolve", "two threads", "one thread", "memory", "igsolve's"]);
    let races = [
        ("cram(5, 7)", "cram -r 7 -c 5"),
        ("cram(5, 8)", "cram -r 5 -c 8"),
        ("cram(3, 13)", "cram -r 13 -c 3"),
        ("cram_on_list(5, 7)", "cram -r 7 -c 5"),
        ("cram_on_bits(4, 9)", "cram -r 4 -c 9"),
        ("chomp(12, 12)", "chomp -r 12 -c 12"),
        ("chomp(3, 100)", "chomp -r 3 -c 100"),
    ];
    let ratios = races.map(|(position, peer)| race(position, ("igsolve", &format!("--tt hash-map {peer}"))));
    println!("| geometric mean | | {:.1}x | | | |", ratios.iter().product::<f64>().powf(1.0 / races.len() as f64));
}

pub fn against_cpp() {
    header(&["position", "C++", "two threads", "one thread", "memory", "that of C++"]);
    let (_folder, peer) = compiled_peer("searches.cpp");
    race("heaps_up_to(9)", (&peer, "merge 9"));
    race("crosses(0, 33)", (&peer, "crosses 33"));
}

pub fn long_searches() {
    header(&["position", "value", "time", "memory"]);
    for position in ["cram(5, 9)", "queens(12)", "chomp(14, 14)", "heaps_up_to(11)"] {
        let run = once(BINARY, &solve(position, 2));
        let value = run.json()["value"].as_str().unwrap_or("not known").to_owned();
        println!("| `{position}` | {value} | {:.1} s | {:.0} MB |", run.seconds, run.megabytes);
    }
}
