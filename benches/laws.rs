//! The time from a rule to its laws and their proofs.

use crate::measure::{BINARY, header, once};

/// The games of contests.game that have no known law, or are there for their tables.
const LAWLESS: [&str; 6] = ["squares", "mixed", "sheet", "tripled", "five_ways", "any_of_three"];

pub fn contests() {
    survey("contests.game", include_str!("contests.game"));
}

pub fn literature() {
    survey("literature.game", include_str!("literature.game"));
}

fn survey(file: &str, rules: &str) {
    header(&["game", "values", "outcomes", "time", "memory"]);
    let games = rules.lines().filter_map(|line| line.strip_prefix("game ")?.split('(').next());
    let (mut all, mut proved) = (Vec::new(), Vec::new());
    for game in games.filter(|game| !LAWLESS.contains(game)) {
        let run = once(BINARY, &format!("law {game} -r {file} --json"));
        let [values, outcomes] = ["values", "outcomes"].map(|about| match &run.json()[about] {
            serde_json::Value::Null => "none".to_owned(),
            law => format!("{}, {}", law["kind"], law["basis"]).replace('"', ""),
        });
        println!("| {game} | {values} | {outcomes} | {:.2} s | {:.0} MB |", run.seconds, run.megabytes);
        all.push(run.seconds);
        proved.extend(outcomes.ends_with("proved").then_some(run.seconds));
    }
    for (title, mut times) in [("All", all), ("With a proof", proved)] {
        times.sort_by(f64::total_cmp);
        println!(
            "\n{title}: {} games, median {:.2} s, longest {:.2} s.",
            times.len(),
            times[times.len() / 2],
            times[times.len() - 1]
        );
    }
}
