//! Random rules on a list of heaps, each as text for Sprague and as plain Rust for an independent search.

use std::collections::HashMap;

use fastrand::Rng;

pub type Heaps = Vec<u32>;

/// Which heaps a move may use. The number is the line's own.
#[derive(Clone, Copy)]
enum Choice {
    Any,
    First,
    Last,
    Largest,
    Smallest,
    EvenPlace,
    Odd,
    Above(u32),
    Below(u32),
    AboveNext,
    SumNoMultiple(u32),
    LongerThan(u32),
}

#[derive(Clone, Copy)]
enum Action {
    TakeAny,
    TakeUpTo(u32),
    TakeOneOr(u32),
    TakeExactly(u32),
    TakeUpToHalf,
    Halve,
    MoveLeft,
    MoveOneLeft,
    Remove,
    Merge,
    Swap,
    TakeFromPair,
}

pub struct Rule {
    lines: Vec<(Choice, Action)>,
    pub is_misere: bool,
}

impl Choice {
    fn random(rng: &mut Rng) -> Choice {
        use Choice::*;
        // Some rules change only at a size that small examples do not reach.
        let late = if rng.bool() { rng.u32(1..5) } else { rng.u32(5..40) };
        let rare = [
            EvenPlace,
            Odd,
            Above(late),
            Below(late + 1),
            AboveNext,
            SumNoMultiple(rng.u32(3..9)),
            LongerThan(late / 3),
        ];
        let all: Vec<Choice> =
            [Any, Any, Any, Any, Any, Any, First, Last, Largest, Smallest].into_iter().chain(rare).collect();
        all[rng.usize(..all.len())]
    }

    fn text(self) -> String {
        match self {
            Choice::Any => "true".to_owned(),
            Choice::First => "sum(h[:i]) == 0".to_owned(),
            Choice::Last => "sum(h[i + 1:]) == 0".to_owned(),
            Choice::Largest => "h[i] == max(h)".to_owned(),
            Choice::Smallest => "all(x == 0 or x >= h[i] for x in h)".to_owned(),
            Choice::EvenPlace => "i % 2 == 0".to_owned(),
            Choice::Odd => "h[i] % 2 == 1".to_owned(),
            Choice::Above(bound) => format!("h[i] > {bound}"),
            Choice::Below(bound) => format!("h[i] < {bound}"),
            Choice::AboveNext => "h[i] > sum(h[i + 1:i + 2])".to_owned(),
            Choice::SumNoMultiple(modulus) => format!("sum(h) % {modulus} != 0"),
            Choice::LongerThan(length) => format!("len(h) > {length}"),
        }
    }

    fn allows(self, h: &[u32], i: usize) -> bool {
        match self {
            Choice::Any => true,
            Choice::First => h[..i].iter().all(|&x| x == 0),
            Choice::Last => h[i + 1..].iter().all(|&x| x == 0),
            Choice::Largest => h.iter().all(|&x| x <= h[i]),
            Choice::Smallest => h.iter().all(|&x| x == 0 || x >= h[i]),
            Choice::EvenPlace => i.is_multiple_of(2),
            Choice::Odd => h[i] % 2 == 1,
            Choice::Above(bound) => h[i] > bound,
            Choice::Below(bound) => h[i] < bound,
            Choice::AboveNext => h[i] > h.get(i + 1).copied().unwrap_or(0),
            Choice::SumNoMultiple(modulus) => !h.iter().sum::<u32>().is_multiple_of(modulus),
            Choice::LongerThan(length) => h.len() > length as usize,
        }
    }
}

impl Action {
    fn random(rng: &mut Rng) -> Action {
        use Action::*;
        let amounts = [TakeUpTo(rng.u32(1..7)), TakeOneOr(rng.u32(2..9)), TakeExactly(rng.u32(1..4))];
        let others = [TakeAny, TakeAny, TakeUpToHalf, Halve, MoveLeft, MoveOneLeft, Remove, Merge, Swap, TakeFromPair];
        let all: Vec<Action> = amounts.into_iter().chain(others).collect();
        all[rng.usize(..all.len())]
    }

    /// The list that is left, and the clauses that follow the choice of a heap.
    fn text(self) -> (&'static str, String) {
        const TAKEN: &str = "replace_at(h, i, h[i] - k)";
        const MOVED: &str = "replace_at(replace_at(h, i, h[i] - k), i - 1, h[i - 1] + k)";
        match self {
            Action::TakeAny => (TAKEN, "for 1 <= k <= h[i]".to_owned()),
            Action::TakeUpTo(most) => (TAKEN, format!("for 1 <= k <= {most}")),
            Action::TakeOneOr(other) => (TAKEN, format!("for k in [1, {other}]")),
            Action::TakeExactly(amount) => (TAKEN, format!("let k = {amount}")),
            Action::TakeUpToHalf => (TAKEN, "for 1 <= k <= h[i] / 2".to_owned()),
            Action::Halve => (TAKEN, "let k = (h[i] + 1) / 2".to_owned()),
            Action::MoveLeft => (MOVED, "if i > 0 for 1 <= k <= h[i]".to_owned()),
            Action::MoveOneLeft => (MOVED, "if i > 0 let k = 1".to_owned()),
            Action::Remove => ("remove_at(h, i)", String::new()),
            Action::Merge => ("h[:i - 1] ++ [h[i - 1] + h[i]] ++ h[i + 1:]", "if i > 0".to_owned()),
            Action::Swap => ("h[:i - 1] ++ [h[i], h[i - 1]] ++ h[i + 1:]", "if i > 0 and h[i - 1] < h[i]".to_owned()),
            Action::TakeFromPair => ("h[:i - 1] ++ [h[i - 1] - 1, h[i] - 1] ++ h[i + 1:]", "if i > 0".to_owned()),
        }
    }

    fn options(self, h: &[u32], i: usize) -> Vec<Heaps> {
        let taken = |amounts: &mut dyn Iterator<Item = u32>| {
            amounts.filter(|&k| k <= h[i]).map(|k| [&h[..i], &[h[i] - k], &h[i + 1..]].concat()).collect()
        };
        let for_pair = |new: &[u32]| [&h[..i - 1], new, &h[i + 1..]].concat();
        match self {
            Action::TakeAny => taken(&mut (1..=h[i])),
            Action::TakeUpTo(most) => taken(&mut (1..=most)),
            Action::TakeOneOr(other) => taken(&mut [1, other].into_iter()),
            Action::TakeExactly(amount) => taken(&mut [amount].into_iter()),
            Action::TakeUpToHalf => taken(&mut (1..=h[i] / 2)),
            Action::Halve => taken(&mut [h[i].div_ceil(2)].into_iter()),
            Action::Remove => vec![[&h[..i], &h[i + 1..]].concat()],
            _ if i == 0 => Vec::new(),
            Action::MoveLeft => (1..=h[i]).map(|k| for_pair(&[h[i - 1] + k, h[i] - k])).collect(),
            Action::MoveOneLeft => vec![for_pair(&[h[i - 1] + 1, h[i] - 1])],
            Action::Merge => vec![for_pair(&[h[i - 1] + h[i]])],
            Action::Swap if h[i - 1] < h[i] => vec![for_pair(&[h[i], h[i - 1]])],
            Action::TakeFromPair if h[i - 1] > 0 => vec![for_pair(&[h[i - 1] - 1, h[i] - 1])],
            Action::Swap | Action::TakeFromPair => Vec::new(),
        }
    }
}

impl Rule {
    pub fn random(rng: &mut Rng) -> Rule {
        let count = if rng.u8(..3) == 0 { 2 } else { 1 };
        Rule {
            lines: (0..count).map(|_| (Choice::random(rng), Action::random(rng))).collect(),
            is_misere: rng.u8(..5) == 0,
        }
    }

    /// The game `g(h)`.
    pub fn text(&self) -> String {
        let line = |(choice, action): &(Choice, Action)| {
            let (left, clauses) = action.text();
            format!("    g({left}) for 0 <= i < len(h) if h[i] > 0 and {} {clauses}\n", choice.text())
        };
        format!("game g(h: list):\n{}", self.lines.iter().map(line).collect::<String>())
    }

    fn options(&self, h: &[u32]) -> Vec<Heaps> {
        let of_line = |&(choice, action): &(Choice, Action)| {
            (0..h.len()).filter(move |&i| h[i] > 0 && choice.allows(h, i)).flat_map(move |i| action.options(h, i))
        };
        self.lines.iter().flat_map(of_line).collect()
    }
}

/// A search with a memory, which gives up when it has made so many moves.
pub struct Search<'r> {
    rule: &'r Rule,
    pub values: HashMap<Heaps, u32>,
    pub moves_left: usize,
}

impl Search<'_> {
    pub fn new(rule: &Rule) -> Search<'_> {
        Search { rule, values: HashMap::new(), moves_left: 0 }
    }

    pub fn value(&mut self, h: &[u32]) -> Option<u32> {
        if let Some(&known) = self.values.get(h) {
            return Some(known);
        }
        let options = self.rule.options(h);
        self.moves_left = self.moves_left.checked_sub(options.len())?;
        let mut is_seen = vec![false; options.len() + 1];
        for option in &options {
            let value = stacker::maybe_grow(1 << 16, 1 << 22, || self.value(option))?;
            is_seen[(value as usize).min(options.len())] = true;
        }
        let mex = is_seen[..options.len()].iter().take_while(|&&is_seen| is_seen).count() as u32;
        let value = if options.is_empty() { u32::from(self.rule.is_misere) } else { mex };
        self.values.insert(h.to_vec(), value);
        Some(value)
    }
}
