//! Tables, beside hand-written C++ and beside ogsolve.

use crate::measure::{BINARY, best, header, once};

fn summary(position: &str, last: u64, flags: &str) -> String {
    format!("table '{position}' -r contests.game --upto {last} --summary --json {flags}")
}

fn octal(code: &str) -> String {
    format!("octal(n, \"{code}\")")
}

/// The program lasts as long as its folder.
pub fn compiled_peer(source: &str) -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let peer = folder.path().join("peer").display().to_string();
    once("g++", &format!("-O2 {source} -o '{peer}'"));
    (folder, peer)
}

pub fn against_cpp() {
    let (_folder, peer) = compiled_peer("peer.cpp");
    header(&["game", "up to", "threads", "Sprague", "C++", "ratio", "memory"]);
    let games = [
        ("sheet", 1000, 1),
        ("mixed", 40_000, 1),
        ("queen", 1000, 2),
        ("half", 100_000, 2),
        ("squares", 1_000_000, 2),
        ("grundy", 100_000, 2),
        ("0.007", 70_000, 2),
    ];
    for (game, last, threads) in games {
        let position = if game.contains('.') { octal(game) } else { game.to_owned() };
        let [ours, theirs] = best([
            (BINARY, &summary(&position, last, &format!("--threads {threads}"))),
            (&peer, &format!("{game} {last}")),
        ]);
        assert_eq!(ours.json()["sum"], theirs.output.trim(), "{game}");
        let (own, other) = (ours.seconds, theirs.seconds);
        println!(
            "| {game} | {last} | {threads} | {own:.3} s | {other:.2} s | {:.1}x | {:.0} MB |",
            other / own,
            ours.megabytes
        );
    }
}

pub fn against_ogsolve() {
    header(&["code", "up to", "ogsolve", "two threads", "one thread", "two, AVX2", "memory"]);
    let games = [
        ("0.6", 300_000, "rcs"),
        ("0.161", 700_000, "rcs"),
        ("0.376", 300_000, "rcs"),
        ("0.354", 2_000_000, "rcs"),
        ("0.106", 10_000_000, "rc2"),
    ];
    let mut products = [1.0; 3];
    for (code, last, method) in games {
        let lines =
            ["--threads 2", "--threads 1", "--threads 2 --simd avx2"].map(|flags| summary(&octal(code), last, flags));
        let peer = format!("{code} -m {method} -n {last}");
        let [theirs, ours @ ..] =
            best([("ogsolve", &peer), (BINARY, &lines[0]), (BINARY, &lines[1]), (BINARY, &lines[2])]);
        print!("| {code} | {last} | {:.2} s |", theirs.seconds);
        for (run, product) in ours.iter().zip(&mut products) {
            *product *= theirs.seconds / run.seconds;
            print!(" {:.3} s, {:.1}x |", run.seconds, theirs.seconds / run.seconds);
        }
        println!(" {:.0} MB |", ours[0].megabytes);
    }
    let [two, one, avx2] = products.map(|product: f64| product.powf(1.0 / games.len() as f64));
    println!("| geometric mean | | | {two:.1}x | {one:.1}x | {avx2:.1}x | |");
}

pub fn growth() {
    header(&["game", "up to", "time", "memory", "with ten times the cells", "memory"]);
    let heaps = [
        (octal("0.6"), 1_000_000),
        (octal("0.106"), 10_000_000),
        ("grundy".into(), 1_000_000),
        ("half".into(), 10_000_000),
        ("squares".into(), 1_000_000),
    ];
    for (position, last, larger) in
        heaps.into_iter().map(|(position, last)| (position, last, 10 * last)).chain([("queen".into(), 3000, 9487)])
    {
        let [small, large] = [last, larger].map(|last| once(BINARY, &summary(&position, last, "")));
        println!(
            "| `{position}` | {last} | {:.2} s | {:.0} MB | {:.2} s | {:.0} MB |",
            small.seconds, small.megabytes, large.seconds, large.megabytes
        );
    }
}

pub fn sieves() {
    header(&["problem", "cells", "time", "memory"]);
    let problems = [
        ("Project Euler 260", "10^9", "any_of_three --upto 1000 --where 'a <= b <= c' --sum 'a + b + c'"),
        ("Project Euler 665", "10^14", "five_ways --upto 1e7 --where 'a <= b and a + b <= 1e7' --sum 'a + b'"),
    ];
    for (problem, cells, line) in problems {
        let run = once(BINARY, &format!("count -r contests.game {line}"));
        println!("| {problem} | {cells} | {:.1} s | {:.0} MB |", run.seconds, run.megabytes);
    }
}
