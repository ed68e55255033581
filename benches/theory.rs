//! Large graphs, and misère sums.

use std::fmt::Write;

use fastrand::Rng;

use crate::measure::{BINARY, best, header};

/// The file of a graph with so many vertices.
type Text = fn(usize) -> String;

/// Ten edges for each vertex, at random, between vertices in a random order.
fn random_graph(vertices: usize, prefix: &str, has_cycles: bool) -> String {
    let (mut rng, mut names, mut text) = (Rng::with_seed(0), (1..=vertices).collect::<Vec<_>>(), String::new());
    rng.shuffle(&mut names[..vertices - 1]);
    for _ in 0..10 * vertices {
        // With cycles, a tenth of the vertices have no move, so that not every vertex is a draw.
        let from = rng.usize(if has_cycles { vertices / 10 } else { 1 }..vertices);
        let to = rng.usize(..if has_cycles { vertices } else { from });
        writeln!(text, "{prefix}{} {prefix}{}", names[from], names[to]).unwrap();
    }
    text
}

fn path(vertices: usize) -> String {
    (1..vertices).map(|from| format!("{} {from}\n", from + 1)).collect()
}

pub fn graphs() {
    header(&["graph", "question", "vertices", "time", "memory", "with a tenth of the size"]);
    let file = tempfile::NamedTempFile::new().unwrap();
    let cases: [(&str, &str, usize, Text); 6] = [
        ("acyclic", "--tokens TOP", 1_000_000, |size| random_graph(size, "", false)),
        ("with cycles", "--tokens TOP", 1_000_000, |size| random_graph(size, "", true)),
        ("with cycles, names like `v17`", "--tokens vTOP", 1_000_000, |size| random_graph(size, "v", true)),
        ("with cycles", "--tokens TOP,1,2", 1_000_000, |size| random_graph(size, "", true)),
        ("with cycles", "--hackenbush TOP", 1_000_000, |size| random_graph(size, "", true)),
        ("a path", "--tokens TOP", 10_000_000, path),
    ];
    for (title, flags, vertices, text) in cases {
        let [large, small] = [vertices, vertices / 10].map(|size| {
            std::fs::write(&file, text(size)).unwrap();
            let line = format!("graph '{}' {}", file.path().display(), flags.replace("TOP", &size.to_string()));
            let [run] = best([(BINARY, &line)]);
            run
        });
        let (seconds, megabytes) = (large.seconds, large.megabytes);
        println!("| {title} | `{flags}` | {vertices} | {seconds:.2} s | {megabytes:.0} MB | {:.2} s |", small.seconds);
    }
}

pub fn misere() {
    header(&["command", "time", "memory"]);
    let lines = [
        "solve --misere 'kayles(19) + kayles(20) + kayles(21)'",
        "solve --misere 'grundy(28) + grundy(32)'",
        "solve --misere 'kayles(1e18) + kayles(25) + nim(3)'",
        "table --misere 'kayles(n)' --upto 1e6 --losing",
        r#"table --misere 'octal(n, "0.15")' --upto 1e6 --summary"#,
        "law --misere kayles",
        "table --genus 'kayles(n)' --upto 50",
        "law --misere wythoff",
    ];
    for line in lines {
        let [run] = best([(BINARY, line)]);
        println!("| `{line}` | {:.2} s | {:.0} MB |", run.seconds, run.megabytes);
    }
}
