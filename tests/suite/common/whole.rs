//! Small random games, and plain search on a whole sum of them as an oracle.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use sprague::{Answer, Winner};

use super::{game, joined};

/// The parts of a sum, in order.
pub type Sum = Vec<usize>;

/// A game on the numbers from 0 on.
#[derive(Clone, Debug)]
pub struct Small {
    pub moves: Vec<Vec<Sum>>,
    /// The positions with an instant win.
    pub hot: Vec<bool>,
}

/// Who wins each sum, and in how many turns.
pub type Outcomes = BTreeMap<Sum, (Winner, Option<u64>)>;

pub fn sorted(mut sum: Sum) -> Sum {
    sum.sort_unstable();
    sum
}

pub fn text(sum: &[usize]) -> String {
    if sum.is_empty() { "end".to_owned() } else { joined(sum.iter().map(|part| format!("g({part})")), " + ") }
}

/// The parts that a text such as `2 * g(3) + g(1)`, or a vertex's name, stands for.
pub fn parts(text: &str) -> Sum {
    let numbers = |term: &str| term.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect::<Vec<usize>>();
    text.split('+')
        .flat_map(|term| if let [copies, part] = numbers(term)[..] { vec![part; copies] } else { numbers(term) })
        .collect()
}

impl Small {
    /// Each move leaves at most `most_parts` smaller positions.
    pub fn ending(rng: &mut Rng, size: usize, most_parts: usize) -> Small {
        let leaves = |rng: &mut Rng, from: usize| {
            let first = rng.usize(from.saturating_sub(3)..from);
            let count = if rng.u8(..8) == 0 { 0 } else { rng.usize(1..=most_parts) };
            sorted(
                [first].into_iter().chain(std::iter::repeat_with(|| rng.usize(..from - first))).take(count).collect(),
            )
        };
        let moves =
            (0..size).map(|from| (0..rng.usize(from.min(1)..=from.min(4))).map(|_| leaves(rng, from)).collect());
        Small { moves: moves.collect(), hot: vec![false; size] }
    }

    /// Each move leaves one position, and a few lead upward.
    pub fn looping(rng: &mut Rng, size: usize) -> Small {
        let upward = rng.u8(2..8);
        let to = |rng: &mut Rng, from: usize| {
            let bound = if from == 0 || rng.u8(..upward) == 0 { size } else { from };
            vec![rng.usize(..bound)]
        };
        let moves = (0..size).map(|from| (0..rng.usize(..=from.min(4))).map(|_| to(rng, from)).collect());
        Small { moves: moves.collect(), hot: vec![false; size] }
    }

    pub fn rule(&self) -> String {
        let moves = self
            .moves
            .iter()
            .enumerate()
            .flat_map(|(from, all)| all.iter().map(move |to| format!("{} if n == {from}", text(to))));
        let wins = (0..self.hot.len()).filter(|&at| self.hot[at]).map(|at| format!("win if n == {at}"));
        game("g(n)", &moves.chain(wins).chain(["end if n < 0".to_owned()]).collect::<Vec<_>>())
    }

    pub fn successors(&self) -> Vec<Vec<u32>> {
        self.moves.iter().map(|all| all.iter().map(|to| to[0] as u32).collect()).collect()
    }

    pub fn random_sum(&self, rng: &mut Rng, most_parts: usize) -> Sum {
        (0..rng.usize(1..=most_parts)).map(|_| rng.usize(..self.moves.len())).collect()
    }

    /// Each distinct move, as the index of a part and what it leaves.
    pub fn steps(&self, sum: &[usize]) -> BTreeSet<(usize, Sum)> {
        sum.iter().enumerate().flat_map(|(at, &part)| self.moves[part].iter().map(move |to| (at, to.clone()))).collect()
    }

    pub fn options(&self, sum: &[usize]) -> Vec<Sum> {
        let instant = sum.iter().any(|&part| self.hot[part]).then(Vec::new);
        self.steps(sum).iter().map(|step| after(sum, step)).chain(instant).collect()
    }

    pub fn outcomes(&self, sum: &[usize], is_misere: bool) -> Outcomes {
        outcomes(sum, is_misere, |sum| self.options(sum))
    }

    /// The moves to positions with a given winner.
    pub fn steps_to(&self, sum: &[usize], outcomes: &Outcomes, winner: Winner) -> BTreeSet<(usize, Sum)> {
        self.steps(sum).into_iter().filter(|step| outcomes[&after(sum, step)].0 == winner).collect()
    }
}

pub fn after(sum: &[usize], (at, leaves): &(usize, Sum)) -> Sum {
    sorted([&sum[..*at], leaves, &sum[at + 1..]].concat())
}

/// Round k decides the sums in which best play lasts k turns.
pub fn outcomes(root: &[usize], is_misere: bool, options: impl Fn(&[usize]) -> Vec<Sum>) -> Outcomes {
    let (mut open, mut pending) = (BTreeMap::new(), vec![sorted(root.to_vec())]);
    while let Some(sum) = pending.pop() {
        open.entry(sum).or_insert_with_key(|sum| {
            options(sum).into_iter().inspect(|option| pending.push(option.clone())).collect::<Vec<_>>()
        });
    }
    let mut known = Outcomes::new();
    for length in 0.. {
        let is = |option: &Sum, winner| known.get(option).is_some_and(|own| own.0 == winner);
        let decided = |(sum, options): (&Sum, &Vec<Sum>)| {
            let is_won = options.iter().any(|option| is(option, Winner::Second)) || is_misere && options.is_empty();
            let winner = if is_won { Winner::First } else { Winner::Second };
            (is_won || options.iter().all(|option| is(option, Winner::First)))
                .then(|| (sum.clone(), (winner, Some(length))))
        };
        let new: Vec<_> = open.iter().filter_map(decided).collect();
        if new.is_empty() {
            break;
        }
        known.extend(new);
        open.retain(|sum, _| !known.contains_key(sum));
    }
    known.extend(open.into_keys().map(|sum| (sum, (Winner::Draw, None))));
    known
}

/// The moves that an answer lists, but for instant wins. They must be all that it counts.
#[track_caller]
pub fn listed(answer: &Answer) -> BTreeSet<(usize, Sum)> {
    let moves = answer.drawing_moves.as_ref().unwrap_or(&answer.winning_moves);
    assert!(moves.count.as_ref().is_none_or(|count| *count == moves.listed.len().into()), "{answer:?}");
    moves.listed.iter().filter(|step| !step.instant).map(|step| (step.part, sorted(parts(&step.to)))).collect()
}
