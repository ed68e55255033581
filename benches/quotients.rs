//! Misère quotients.

use crate::measure::{BINARY, best, header, once};

pub fn run() {
    header(&["game", "heaps", "order", "time", "memory"]);
    for (code, last) in [
        ("0.77", None),
        ("0.644", None),
        ("0.07", Some(33)),
        ("0.26", Some(49)),
        ("0.57", Some(49)),
        ("0.26", Some(149)),
    ] {
        let upto = last.map_or(String::new(), |last| format!("--upto {last}"));
        let [run] = best([(BINARY, &format!("quotient 'octal(n, \"{code}\")' {upto} --json"))]);
        let (heaps, order) = (last.map_or("all".to_owned(), |last| format!("to {last}")), &run.json()["order"]);
        println!("| {code} | {heaps} | {} | {:.3} s | {:.0} MB |", order.as_str().unwrap(), run.seconds, run.megabytes);
    }
    println!();
    header(&["survey", "games", "solved", "time", "memory"]);
    for family in ["--octal 0.xy", "--octal 4.xy"] {
        let run = once(BINARY, &format!("survey {family} --ask quotient"));
        let (games, solved) = (run.output.lines().count(), run.output.matches(r#""status":"proved""#).count());
        println!("| `{family}` | {games} | {solved} | {:.0} s | {:.0} MB |", run.seconds, run.megabytes);
    }
}
