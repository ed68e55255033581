//! Starting up, each judge's format at its full limits, and problems with a layout.

use fastrand::Rng;

use crate::measure::{BINARY, bare, best, header, with_input};

fn numbers(rng: &mut Rng, count: usize, most: u64) -> String {
    (0..count).map(|_| format!("{} ", rng.u64(1..=most))).collect::<String>() + "\n"
}

fn repeated(rng: &mut Rng, count: usize, case: impl Fn(&mut Rng) -> String) -> String {
    (0..count).map(|_| case(rng)).collect()
}

fn counted(rng: &mut Rng, count: usize, case: impl Fn(&mut Rng) -> String) -> String {
    format!("{count}\n{}", repeated(rng, count, case))
}

fn heaps(rng: &mut Rng, count: usize, most: u64) -> String {
    format!("{count}\n{}", numbers(rng, count, most))
}

fn full_graph(rng: &mut Rng) -> String {
    let edges =
        |from: usize| format!("{} {}\n", 999 - from, (from + 1..1000).map(|to| format!("{to} ")).collect::<String>());
    format!("1000\n{}{}0\n", (0..1000).map(edges).collect::<String>(), repeated(rng, 1000, |rng| heaps(rng, 10, 999)))
}

/// Where a statement does not bound the number of cases, there are as many as in a large test file.
fn inputs(rng: &mut Rng) -> [(&'static str, String); 12] {
    [
        ("hdu-1846", counted(rng, 100, |rng| numbers(rng, 2, 1000))),
        ("luogu-p4018", counted(rng, 100_000, |rng| numbers(rng, 1, 50_000_000))),
        ("luogu-p2197", counted(rng, 10, |rng| heaps(rng, 10_000, 10_000))),
        ("luogu-p4279", counted(rng, 500, |rng| heaps(rng, 50, 5000))),
        ("hdu-2516", numbers(rng, 10_000, (1 << 31) - 1) + "0\n"),
        ("poj-1067", numbers(rng, 100_000, 1_000_000_000)),
        ("luogu-p2148", counted(rng, 20, |rng| heaps(rng, 20_000, 2_000_000_000))),
        ("luogu-p3185", counted(rng, 10, |rng| heaps(rng, 21, 10_000))),
        (
            "hdu-1536",
            repeated(rng, 5, |rng| heaps(rng, 100, 10_000) + &counted(rng, 100, |rng| heaps(rng, 100, 10_000))) + "0\n",
        ),
        ("poj-2425", full_graph(rng)),
        ("cses-1729", format!("1000000 {}", heaps(rng, 100, 1_000_000))),
        ("cses-1730", counted(rng, 200_000, |rng| heaps(rng, 1, 1_000_000_000))),
    ]
}

pub fn run() {
    header(&["command", "time", "memory"]);
    let folder = tempfile::tempdir().unwrap();
    let row = |title: &str, line: &str| {
        let [run] = best([(BINARY, line)]);
        println!("| `{title}` | {:.1} ms | {:.0} MB |", 1000.0 * run.seconds, run.megabytes);
    };
    println!("| `solve nim 3 4 5` | {:.1} ms | |", 1000.0 * bare("solve nim 3 4 5"));
    for (name, input) in inputs(&mut Rng::with_seed(0)) {
        let file = folder.path().join(name);
        std::fs::write(&file, input).unwrap();
        row(&format!("judge {name}"), &format!("judge {name} '{}'", file.display()));
    }
}

/// The times include finding the law.
pub fn own_problems() {
    header(&["command", "input", "time", "memory"]);
    let rng = &mut Rng::with_seed(0);
    let row = |command: &str, about: &str, input: &str| {
        let run = with_input(BINARY, &format!("{command} -r contests.game -r ../examples/stairs.game"), input);
        println!("| `{command}` | {about} | {:.2} s | {:.0} MB |", run.seconds, run.megabytes);
    };
    let (billion, lists) = (1_000_000_000, "--input 'T { n h[n] }'");
    let singles = counted(rng, 1_000_000, |rng| numbers(rng, 1, billion * billion));
    row("judge 'half(n)' --input 'T { n }'", "10^6 heaps up to 10^18", &singles);
    let pairs = counted(rng, 500_000, |rng| numbers(rng, 2, billion));
    row("judge 'take_some(n, m)' --input 'T { n m }'", "500,000 pairs up to 10^9", &pairs);
    let long = counted(rng, 10, |rng| heaps(rng, 100_000, billion));
    row(&format!("judge 'sum(twos(x) for x in h)' {lists}"), "10 lists of 100,000", &long);
    row(&format!("judge 'stairs(h)' {lists}"), "10 lists of 100,000", &long);
    let short = counted(rng, 100_000, |rng| heaps(rng, 9, billion));
    row(&format!("judge 'stairs(h)' {lists}"), "100,000 lists of 9", &short);
    let sum = format!("sum(twos(x) for x in [{}])", numbers(rng, 100_000, billion).trim().replace(' ', ", "));
    row("solve", "one sum of 100,000 heaps of `twos`", &sum);
    row("solve --moves 0", "1,000 lines of `grundy 20000`", &"grundy 20000\n".repeat(1000));
}
