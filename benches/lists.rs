//! Laws of lists: how many known problems get one and how soon, how often a conjecture is false, and a huge position.

use std::path::Path;

use fastrand::Rng;
use serde_json::Value;

use crate::measure::{BINARY, Run, header, once, with_input};
use crate::random_lists::{Heaps, Rule, Search};

const RANDOM_RULES: u64 = 200;
/// Lengths, and the largest item that is aimed at for each. Each gets as many moves as the whole search for a law has.
const SHAPES: [(usize, u32); 9] =
    [(1, 20000), (2, 1500), (3, 200), (4, 60), (5, 30), (7, 10), (10, 5), (16, 3), (48, 1)];
const MOVES_PER_SHAPE: usize = 1_000_000;
/// A formula is held to the last so many positions that were settled at each length, which are the largest.
const POSITIONS_PER_SHAPE: usize = 150;
/// What the game that evaluates a formula gives outside the law's domain.
const OUTSIDE: u64 = 1 << 40;

pub fn known_problems() {
    survey("lists.game", include_str!("lists.game"));
}

pub fn unseen_problems() {
    survey("unseen.game", include_str!("unseen.game"));
}

fn survey(file: &str, rules: &str) {
    header(&["position", "law", "time", "memory"]);
    let mut runs: Vec<Run> = Vec::new();
    for line in rules.lines().filter_map(|line| line.strip_prefix("# law ")) {
        let run = once(BINARY, &format!("law {line} -r {file} --json"));
        let (position, law) = (line.split('\'').nth(1).unwrap(), formula(&run.json()).unwrap_or("none".to_owned()));
        println!("| `{position}` | `{law}` | {:.2} s | {:.0} MB |", run.seconds, run.megabytes);
        runs.push(run);
    }
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    println!(
        "\n{} of {} have a law; median {:.2} s, longest {:.2} s, most memory {:.0} MB.",
        runs.iter().filter(|run| formula(&run.json()).is_some()).count(),
        runs.len(),
        runs[runs.len() / 2].seconds,
        runs[runs.len() - 1].seconds,
        runs.iter().map(|run| run.megabytes).fold(0.0, f64::max)
    );
}

fn formula(laws: &Value) -> Option<String> {
    ["outcomes", "values"].iter().find_map(|about| laws[about]["formula"].as_str()).map(str::to_owned)
}

pub fn huge_positions() {
    header(&["game", "heaps", "winning moves listed", "time", "memory"]);
    let mut rng = Rng::with_seed(0);
    let heaps: Vec<u32> = (0..100_000).map(|_| rng.u32(1..=1_000_000_000)).collect();
    for game in ["odd_amounts", "nimble", "towers", "smallest", "and_smaller"] {
        let run = with_input(BINARY, "solve -r lists.game --json", &format!("{game}({heaps:?})\n"));
        let moves = run.json()["winning_moves"]["listed"].as_array().map_or(0, Vec::len);
        println!("| `{game}` | {} | {moves} | {:.2} s | {:.0} MB |", heaps.len(), run.seconds, run.megabytes);
    }
}

pub fn false_conjectures() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("random.game");
    let (mut with_law, mut wrong, mut tested) = (0, 0, 0);
    for seed in 0..RANDOM_RULES {
        let mut rng = Rng::with_seed(seed);
        let rule = Rule::random(&mut rng);
        std::fs::write(&file, rule.text()).unwrap();
        let play = if rule.is_misere { "--misere" } else { "" };
        let laws = once(BINARY, &format!("law 'g(h)' -r {} --json {play}", file.display())).json();
        eprintln!("{seed}: {}", formula(&laws).unwrap_or_default());
        if formula(&laws).is_none() {
            continue;
        }
        let truths = largest_settled(&rule, &mut rng);
        let mistake =
            ["values", "outcomes"].iter().find_map(|about| first_mistake(&laws[about], about, &truths, &file));
        if let Some(mistake) = &mistake {
            println!("Seed {seed} {play}: {mistake}\n{}", rule.text());
        }
        (with_law, wrong, tested) = (with_law + 1, wrong + usize::from(mistake.is_some()), tested + truths.len());
    }
    println!(
        "{with_law} of {RANDOM_RULES} rules have a law, tested at {tested} positions in all; {wrong} have a false one."
    );
}

/// Positions of each length with their values. The items grow until the search gives up.
fn largest_settled(rule: &Rule, rng: &mut Rng) -> Vec<(Heaps, u32)> {
    let (mut search, mut all) = (Search::new(rule), Vec::new());
    for (length, largest) in SHAPES {
        search.moves_left = MOVES_PER_SHAPE;
        let mut settled = Vec::new();
        for draw in 1..=10 * POSITIONS_PER_SHAPE {
            let bound = (f64::from(largest).powf(draw as f64 / (9 * POSITIONS_PER_SHAPE) as f64) as u32).min(largest);
            let least = rng.u32(..=1);
            let heaps: Heaps = (0..length + rng.usize(..=length / 7)).map(|_| rng.u32(least..=bound)).collect();
            let Some(value) = search.value(&heaps) else { break };
            settled.push((heaps, value));
        }
        all.extend(settled.into_iter().rev().take(POSITIONS_PER_SHAPE));
    }
    all
}

/// Sprague evaluates the formula, as the size of a Nim heap.
fn first_mistake(law: &Value, about: &str, truths: &[(Heaps, u32)], file: &Path) -> Option<String> {
    let text = |field: &str, missing: &'static str| law[field].as_str().unwrap_or(missing).to_owned();
    let formula = law["formula"].as_str()?;
    let size = if about == "values" { formula.to_owned() } else { format!("if ({formula}) then 0 else 1") };
    let (definitions, domain) = (text("definitions", ""), text("domain", "true"));
    let said = format!("{definitions}\ngame said(h: list) = nim(if ({domain}) then ({size}) else {OUTSIDE})\n");
    std::fs::write(file, said).unwrap();
    let questions: String = truths.iter().map(|(heaps, _)| format!("said({heaps:?})\n")).collect();
    let answers = with_input(BINARY, &format!("solve -r {} --json --moves 0", file.display()), &questions).output;
    assert_eq!(answers.lines().count(), truths.len());
    answers.lines().zip(truths).find_map(|(answer, (heaps, value))| {
        let said = serde_json::from_str::<Value>(answer).unwrap()["value"].as_str().unwrap().parse::<u64>().unwrap();
        let truth = u64::from(if about == "values" { *value } else { (*value).min(1) });
        (said != OUTSIDE && said != truth).then(|| format!("`{formula}` is false at {heaps:?}"))
    })
}
