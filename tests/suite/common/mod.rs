//! What the test files share: solvers, the interpreter as an oracle, and brute force in plain Rust.

pub mod certificate;
pub mod command;
pub mod whole;

use std::time::Duration;

use fastrand::Rng;
use sprague::{Budget, Instructions, Region, Rules, Solver, Table};

pub const INSTRUCTIONS: [Instructions; 4] =
    [Instructions::Best, Instructions::Avx2, Instructions::Narrow, Instructions::Portable];

/// What `reasons` calls each method.
pub const BREAKING: &str = "take-and-break kernel";
pub const FIXED_TAKES: &str = "kernel for fixed takes";
pub const WINDOW: &str = "window kernel";
pub const SUBTRACTION: &str = "subtraction kernel";
pub const LINES: &str = "set of values for each line";
pub const SIEVE: &str = "the lost positions of";
/// The method for a rule that fits no kernel.
pub const NATIVE: &str = if cfg!(feature = "jit") { "native code" } else { "by the interpreter (no kernel fits" };

/// `None` is a cell outside the game.
pub type Values = Vec<Option<u64>>;

/// Runs `case` once for each seed. `SPRAGUE_TEST_ROUNDS=100` runs a hundred times as many.
pub fn for_seeds(seeds: u64, mut case: impl FnMut(&mut Rng)) {
    let rounds = std::env::var("SPRAGUE_TEST_ROUNDS").map_or(1, |rounds| rounds.parse().expect("a number of rounds"));
    (0..seeds * rounds).for_each(|seed| case(&mut Rng::with_seed(seed)));
}

pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

pub fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Turns a hang into a failure.
pub fn budget() -> Budget {
    Budget::default().with_timeout(Some(Duration::from_secs(120))).with_memory(1 << 30)
}

pub fn solver(rule: &str) -> Solver {
    Solver::new(Rules::parse(rule).unwrap_or_else(|error| panic!("{rule}\n{error}"))).with_budget(budget())
}

/// The text of a game, from what follows `game` in its first line, and its moves.
pub fn game<T: AsRef<str>>(head: &str, lines: &[T]) -> String {
    format!("game {head}:\n    {}\n", joined(lines.iter().map(AsRef::as_ref), "\n    "))
}

pub fn values(table: &Table) -> Values {
    table.values().map(|value| value.map(|value| value.heap().to_u64().unwrap())).collect()
}

pub fn cites(reasons: &[String], method: &str) -> bool {
    reasons.iter().any(|reason| reason.contains(method))
}

#[track_caller]
pub fn assert_same(found: &[Option<u64>], expected: &[Option<u64>], context: &str) {
    assert_eq!(found.len(), expected.len(), "{context}");
    if let Some(cell) = (0..found.len()).find(|&cell| found[cell] != expected[cell]) {
        panic!("cell {cell} is {:?}, and should be {:?}\n{context}", found[cell], expected[cell]);
    }
}

/// A position with free variables, in rules whose games have names of one letter.
pub struct Case {
    pub rule: String,
    pub position: String,
    pub ranges: Vec<(&'static str, i64, i64)>,
}

impl Case {
    pub fn heap(rule: &str, last: i64) -> Case {
        Case { rule: rule.to_owned(), position: "g(n)".to_owned(), ranges: vec![("n", 0, last)] }
    }

    pub fn region(&self) -> Region {
        self.ranges.iter().fold(Region::new(&*self.position), |region, &(axis, from, to)| region.range(axis, from, to))
    }

    pub fn table(&self) -> sprague::Result<Table> {
        solver(&self.rule).table(&self.region())
    }

    /// Each cell's coordinates, in row-major order.
    pub fn points(&self) -> Vec<Vec<i64>> {
        self.ranges.iter().fold(vec![Vec::new()], |points, &(_, from, to)| {
            points.iter().flat_map(|point| (from..=to).map(move |at| [&point[..], &[at]].concat())).collect()
        })
    }

    /// The same games with a list that every move rebuilds. No table can hold those, so they are interpreted.
    pub fn on_lists(&self) -> Case {
        let (rule, position) = (padded(&self.rule, "pad ++ []"), padded(&self.position, "[]"));
        Case { rule, position, ranges: self.ranges.clone() }
    }

    pub fn interpreted(&self) -> sprague::Result<Values> {
        let table = self.on_lists().table()?;
        assert!(!cites(&table.reasons, "table"), "the oracle must be the interpreter: {:?}", table.reasons);
        Ok(values(&table))
    }

    /// Holds the table and the lost positions against the interpreter, and returns the table's reasons.
    /// Where the interpreter finds an error in the rule, so must the table; then there are no reasons.
    #[track_caller]
    pub fn check(&self) -> Vec<String> {
        let (table, expected) = match (self.table(), self.interpreted()) {
            (Ok(table), Ok(expected)) => (table, expected),
            (Err(found), Err(expected)) => {
                assert_eq!(found.kind(), expected.kind(), "{self}\n{found}\n{expected}");
                return Vec::new();
            }
            (Ok(table), Err(error)) => panic!("{self}\n{:?} missed this:\n{error}", table.reasons),
            (Err(error), Ok(_)) => panic!("{self}\nthe interpreter does not meet this:\n{error}"),
        };
        assert_same(&values(&table), &expected, &format!("{self}\n{:?}", table.reasons));
        self.check_outcomes(&expected);
        table.reasons
    }

    /// Holds `losing` and `count` against the values, and returns the reasons of the first.
    #[track_caller]
    pub fn check_outcomes(&self, expected: &[Option<u64>]) -> Vec<String> {
        let points = self.points().into_iter().zip(expected);
        let lost: Vec<_> = points.filter(|(_, value)| **value == Some(0)).map(|(point, _)| point).collect();
        let losing = solver(&self.rule).losing(&self.region()).unwrap_or_else(|error| panic!("{self}\n{error}"));
        let found: Vec<Vec<_>> =
            losing.positions().map(|point| point.iter().map(|at| at.to_i64().unwrap()).collect()).collect();
        assert!(found == lost, "{self}\n{:?}\n{found:?}\n{lost:?}", losing.reasons);
        let count = solver(&self.rule).count(&self.region(), None, None).unwrap();
        let won = expected.iter().flatten().count() - lost.len();
        assert_eq!((count.losing, count.winning), (lost.len().into(), Some(won.into())), "{self}");
        losing.reasons
    }
}

impl std::fmt::Display for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}\n{} over {:?}", self.rule, self.position, self.ranges)
    }
}

/// Gives each game with a name of one letter a first argument.
pub fn padded(text: &str, argument: &str) -> String {
    let mut out = String::new();
    for (at, c) in text.char_indices() {
        out.push(c);
        let before = &text[..at];
        let stem = before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
        if c == '(' && before.len() - stem.len() == 1 {
            out += if stem.ends_with("game ") { "pad: list" } else { argument };
            out += ", ";
        }
    }
    out
}

/// The values of the heaps up to `last`. `options` adds the values of a heap's options, given those below it.
pub fn brute_force(last: usize, mut options: impl FnMut(usize, &[u32], &mut Seen)) -> Values {
    let (mut values, mut seen) = (Vec::new(), Seen { marks: vec![0; 2 * last + 4], stamp: 0 });
    for heap in 0..=last {
        seen.stamp += 1;
        options(heap, &values, &mut seen);
        values.push(seen.marks.iter().take_while(|&&mark| mark == seen.stamp).count() as u32);
    }
    values.into_iter().map(|value| Some(value.into())).collect()
}

pub struct Seen {
    marks: Vec<u32>,
    stamp: u32,
}

impl Seen {
    #[inline(always)]
    pub fn add(&mut self, value: u32) {
        self.marks[value as usize] = self.stamp;
    }

    /// Each way to leave `rest` in two heaps of at least `least`.
    pub fn add_splits(&mut self, values: &[u32], rest: usize, least: usize, is_unequal: bool) {
        let (mut small, mut large) = (least, rest.saturating_sub(least));
        while small + usize::from(is_unequal) <= large {
            self.marks[(values[small] ^ values[large]) as usize] = self.stamp;
            (small, large) = (small + 1, large - 1);
        }
    }
}

pub fn octal_values(code: &str, last: usize) -> Values {
    let digits: Vec<u32> = code.chars().filter_map(|c| c.to_digit(8)).collect();
    brute_force(last, |heap, values, seen| {
        for (take, digit) in digits.iter().enumerate().take(heap + 1) {
            let rest = heap - take;
            if digit & if rest == 0 { 1 } else { 2 } != 0 {
                seen.add(values[rest]);
            }
            if digit & 4 != 0 {
                seen.add_splits(values, rest, 1, false);
            }
        }
    })
}

pub fn random_octal(rng: &mut Rng) -> String {
    format!("{}.{}", pick(rng, &[0, 0, 0, 4]), joined((0..rng.usize(1..=4)).map(|_| rng.u8(..8)), ""))
}

/// A chosen timeout would make the search for laws use all of it.
pub fn patient_solver(rule: &str) -> Solver {
    solver(rule).with_budget(Budget::default())
}
