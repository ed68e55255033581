//! Inputs for each judge's problem, within its limits. About half of the positions are made to be lost, as few random
//! ones are.

use super::{Dice, Inputs, Shrinker, Test};
use crate::base::message::JudgeText;
use crate::base::{Budget, Cause, Error, Result, Source};
use crate::judge::Judge;

/// The numbers of one case, without the counts that its lists are written with.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Case {
    head: Vec<u64>,
    lists: Vec<Vec<u64>>,
    queries: Vec<Vec<u64>>,
}

impl Case {
    fn of<const N: usize>(head: [u64; N]) -> Case {
        Case { head: head.into(), ..Case::default() }
    }

    fn listing(list: Vec<u64>) -> Case {
        Case { lists: vec![list], ..Case::default() }
    }

    /// The lists, and then the queries.
    fn row(&mut self, index: usize) -> &mut Vec<u64> {
        if index < self.lists.len() { &mut self.lists[index] } else { &mut self.queries[index - self.lists.len()] }
    }

    /// How many numbers it is written with.
    fn size(&self) -> usize {
        let in_rows: usize = self.lists.iter().chain(&self.queries).map(|row| row.len() + 1).sum();
        self.head.len() + in_rows
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut u64> {
        self.head.iter_mut().chain(self.lists.iter_mut().chain(&mut self.queries).flatten())
    }
}

impl Dice<'_> {
    fn numbers(&mut self, most: u64, limit: u64) -> Vec<u64> {
        (0..self.number(most)).map(|_| self.number(limit)).collect()
    }

    fn distinct(&mut self, most: u64, limit: u64) -> Vec<u64> {
        let mut seen = std::collections::HashSet::new();
        self.numbers(most, limit).into_iter().filter(|&number| seen.insert(number)).collect()
    }

    /// Half of the time a multiple of `unit`, if there is one.
    fn near_multiple(&mut self, unit: u64, limit: u64) -> u64 {
        let number = self.number(limit);
        if number >= unit && self.rng.bool() { number - number % unit } else { number }
    }

    fn heaps(&mut self, most: u64, limit: u64) -> Case {
        let limit = if self.rng.u8(..4) == 0 { 1 } else { limit };
        let mut heaps = self.numbers(most, limit);
        let xor = heaps.iter().fold(0, |xor, heap| xor ^ heap);
        match self.rng.u8(..4) {
            0 => heaps[0] = self.number(3),
            1 => {}
            _ => heaps
                .iter_mut()
                .find(|heap| (1..**heap).contains(&(**heap ^ xor)))
                .into_iter()
                .for_each(|heap| *heap ^= xor),
        }
        Case::listing(heaps)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// The number of cases comes first.
    Counted,
    /// There is one case.
    Single,
    /// The cases end with the input.
    Open,
    /// A 0 ends the cases.
    Closed,
    /// The queries of each case are counted, and a 0 ends the cases.
    Sums,
    /// Each case counts its lists and ends its queries with a 0.
    Graph,
}

struct Problem {
    name: &'static str,
    layout: Layout,
    most_cases: u64,
    /// The least number of a head or a list.
    least: u64,
    case: fn(&mut Dice) -> Case,
    /// Cases that solutions are known to get wrong, smallest first.
    hard: fn() -> Vec<Case>,
}

const fn problem(
    name: &'static str,
    layout: Layout,
    most_cases: u64,
    least: u64,
    case: fn(&mut Dice) -> Case,
) -> Problem {
    Problem { name, layout, most_cases, least, case, hard: Vec::new }
}

const PROBLEMS: &[Problem] = &[
    problem("hdu-1846", Layout::Counted, 100, 1, bash),
    problem("luogu-p4018", Layout::Counted, 100_000, 1, |dice| Case::of([dice.near_multiple(6, 50_000_000)])),
    problem("luogu-p2197", Layout::Counted, 10, 1, |dice| dice.heaps(10_000, 9_999)),
    problem("luogu-p4279", Layout::Counted, 500, 1, |dice| dice.heaps(50, 5000)),
    Problem { hard: near_fibonacci, ..problem("hdu-2516", Layout::Closed, 1000, 2, fibonacci) },
    Problem { hard: near_rounding, ..problem("poj-1067", Layout::Open, 10_000, 0, wythoff) },
    problem("luogu-p2148", Layout::Counted, 20, 1, pairs),
    problem("luogu-p3185", Layout::Counted, 10, 0, beans),
    problem("hdu-1536", Layout::Sums, 3, 1, subtraction_sums),
    problem("poj-2425", Layout::Graph, 2, 0, graph),
    problem("cses-1729", Layout::Single, 1, 1, sticks),
    problem("cses-1730", Layout::Counted, 100, 1, |dice| dice.heaps(2000, 1_000_000_000)),
];

impl Problem {
    /// Whether a case that was made smaller still keeps to the problem, in all that the solver itself would let pass.
    fn allows(&self, case: &Case) -> bool {
        let is_set = |list: &Vec<u64>| list.iter().collect::<std::collections::HashSet<_>>().len() == list.len();
        let is_formed = match self.layout {
            Layout::Graph => !case.queries.is_empty() && case.lists.iter().all(is_set) && is_acyclic(&case.lists),
            Layout::Sums => {
                !case.queries.is_empty() && matches!(&case.lists[..], [list] if !list.is_empty() && is_set(list))
            }
            Layout::Single => {
                matches!(&case.lists[..], [list] if is_set(list) && list.iter().max().is_some_and(|most| *most <= case.head[0]))
            }
            _ => {
                !case.head.is_empty() || matches!(&case.lists[..], [list] if list.len() > usize::from(self.least == 0))
            }
        };
        is_formed
            && case.queries.iter().all(|query| !query.is_empty())
            && case.head.iter().chain(case.lists.iter().flatten()).all(|&number| number >= self.least)
    }

    fn text(&self, cases: &[Case]) -> String {
        let line = |numbers: &[u64]| numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(" ") + "\n";
        let inline = |list: &Vec<u64>| line(&[&[list.len() as u64], &list[..]].concat());
        let rows = |lists: &[Vec<u64>]| lists.iter().map(inline).collect::<String>();
        let case = |Case { head, lists, queries }: &Case| match (self.layout, &lists[..]) {
            (Layout::Graph, _) => format!("{}\n{}{}0\n", lists.len(), rows(lists), rows(queries)),
            (Layout::Sums, _) => format!("{}{}\n{}", rows(lists), queries.len(), rows(queries)),
            (_, [list]) => line(&[&head[..], &[list.len() as u64]].concat()) + &line(list),
            _ => line(head),
        };
        let body: String = cases.iter().map(case).collect();
        match self.layout {
            Layout::Counted => format!("{}\n{body}", cases.len()),
            Layout::Closed | Layout::Sums => body + "0\n",
            Layout::Single | Layout::Open | Layout::Graph => body,
        }
    }
}

pub(super) struct NamedInputs<'a> {
    judge: &'a Judge,
    problem: &'static Problem,
    budget: &'a Budget,
}

impl<'a> NamedInputs<'a> {
    pub fn new(judge: &'a Judge, budget: &'a Budget) -> Result<NamedInputs<'a>> {
        let unknown = || Error::invalid(JudgeText::UnknownJudge { name: judge.name().to_owned() });
        let problem = PROBLEMS.iter().find(|problem| problem.name == judge.name()).ok_or_else(unknown)?;
        Ok(NamedInputs { judge, problem, budget })
    }
}

impl Inputs for NamedInputs<'_> {
    type Case = Case;

    fn draw(&mut self, dice: &mut Dice) -> Result<Vec<Case>> {
        Ok((0..dice.cases(self.problem.most_cases)).map(|_| (self.problem.case)(dice)).collect())
    }

    fn hard_cases(&self) -> Vec<Case> {
        (self.problem.hard)()
    }

    fn test_of(&mut self, cases: &[Case]) -> Result<Option<Test>> {
        if !cases.iter().all(|case| self.problem.allows(case)) {
            return Ok(None);
        }
        let (input, mut expected) = (self.problem.text(cases), String::new());
        match self.judge.answer(&Source::new("input", &input), &mut expected, self.budget) {
            Err(error) if error.cause() == Cause::Input => Ok(None),
            answered => answered.map(|()| Some(Test { input, expected })),
        }
    }

    fn size(case: &Case) -> usize {
        case.size()
    }

    fn shrink(shrinker: &mut Shrinker<Self>, case: usize) -> Result<()> {
        shrinker.thin(|cases| &mut cases[case].queries)?;
        shrinker.thin(|cases| &mut cases[case].lists)?;
        // Who wins often hangs on several numbers at once, so they are also halved together.
        let halve = |cases: &mut Vec<Case>| {
            cases[case].numbers().for_each(|number| *number = (*number / 2).max(1).min(*number))
        };
        while shrinker.cases[case].numbers().any(|number| *number > 1) && shrinker.tries(halve)? {}
        for row in 0..shrinker.cases[case].lists.len() + shrinker.cases[case].queries.len() {
            shrinker.thin(|cases| cases[case].row(row))?;
            (0..shrinker.cases[case].row(row).len())
                .try_for_each(|at| shrinker.lower(|cases| &mut cases[case].row(row)[at]))?;
        }
        (0..shrinker.cases[case].head.len()).try_for_each(|at| shrinker.lower(|cases| &mut cases[case].head[at]))
    }
}

fn bash(dice: &mut Dice) -> Case {
    let most = dice.number(1000);
    Case::of([dice.near_multiple(most + 1, 1000), most])
}

const LARGEST_FIBONACCI_HEAP: u64 = (1 << 31) - 1;

fn fibonacci_numbers(limit: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some((2, 3)), |&(a, b)| Some((b, a + b)))
        .map(|pair| pair.0)
        .take_while(move |&number| number <= limit)
}

fn fibonacci(dice: &mut Dice) -> Case {
    let heap = dice.number(LARGEST_FIBONACCI_HEAP).max(2);
    Case::of([fibonacci_numbers(heap).last().filter(|_| dice.rng.bool()).unwrap_or(heap)])
}

fn near_fibonacci() -> Vec<Case> {
    let heaps = fibonacci_numbers(LARGEST_FIBONACCI_HEAP).flat_map(|number| (number - 1).max(2)..=number + 1);
    heaps.chain([LARGEST_FIBONACCI_HEAP]).map(|heap| Case::of([heap])).collect()
}

const LARGEST_WYTHOFF_HEAP: u64 = 1_000_000_000;

/// The lost pair with a given difference, and its neighbours.
fn around_lost_pair(difference: u64) -> [Case; 3] {
    let smaller = (difference + (5 * difference * difference).isqrt()) / 2;
    [smaller, smaller + 1, smaller.saturating_sub(1)].map(|smaller| Case::of([smaller, smaller + difference]))
}

fn wythoff(dice: &mut Dice) -> Case {
    let mut case = match dice.rng.usize(..5) {
        0 => Case::of([dice.number(LARGEST_WYTHOFF_HEAP) - 1, dice.number(LARGEST_WYTHOFF_HEAP)]),
        choice => around_lost_pair(dice.number(LARGEST_WYTHOFF_HEAP * 38 / 100) - 1)[choice % 3].clone(),
    };
    dice.rng.shuffle(&mut case.head);
    case
}

/// At small multiples of Fibonacci numbers, the difference times phi is so near an integer that a double rounds across it.
fn near_rounding() -> Vec<Case> {
    let mut differences: Vec<u64> =
        fibonacci_numbers(LARGEST_WYTHOFF_HEAP).flat_map(|number| (1..=8).map(move |times| number * times)).collect();
    differences.retain(|&difference| difference < LARGEST_WYTHOFF_HEAP);
    differences.sort_unstable();
    differences.into_iter().flat_map(around_lost_pair).filter(|case| case.head[1] <= LARGEST_WYTHOFF_HEAP).collect()
}

/// Many trailing zeros give a pair a large value, and a pair that comes twice cancels.
fn pairs(dice: &mut Dice) -> Case {
    let mut heaps = Vec::new();
    for _ in 0..dice.number(5000) {
        let unit = 1 << dice.rng.u32(..31);
        heaps.extend([dice.near_multiple(unit, 2_000_000_000), dice.number(2_000_000_000)]);
    }
    if dice.rng.bool() {
        heaps.extend(heaps.clone().into_iter().rev());
    }
    Case::listing(heaps)
}

fn beans(dice: &mut Dice) -> Case {
    let unit = dice.rng.u64(1..=2);
    Case::listing((0..=dice.number(20)).map(|_| (dice.number(10_001) - 1) / unit * unit).collect())
}

fn subtraction_sums(dice: &mut Dice) -> Case {
    let largest = if dice.rng.bool() { 30 } else { 10_000 };
    let query = |dice: &mut Dice| {
        let most = if dice.rng.bool() { 2 } else { 100 };
        dice.numbers(most, 10_000)
    };
    Case { queries: (0..dice.number(100)).map(|_| query(dice)).collect(), ..Case::listing(dice.distinct(100, largest)) }
}

fn sticks(dice: &mut Dice) -> Case {
    let (last, largest) = (dice.number(1_000_000), if dice.rng.bool() { 200 } else { 1_000_000 });
    let mut amounts = dice.distinct(100, largest);
    amounts.retain(|&amount| amount <= last);
    amounts.extend(amounts.is_empty().then_some(last));
    Case { head: vec![last], ..Case::listing(amounts) }
}

/// The vertices are shuffled, so that their numbers are no order of play.
fn graph(dice: &mut Dice) -> Case {
    let mut order: Vec<u64> = (0..dice.number(1000)).collect();
    dice.rng.shuffle(&mut order);
    let (mut lists, density) = (vec![Vec::new(); order.len()], dice.rng.f64().powi(2).max(2.0 / order.len() as f64));
    for (rank, &vertex) in order.iter().enumerate() {
        lists[vertex as usize].extend(order[..rank].iter().filter(|_| dice.rng.f64() < density));
    }
    let query = |dice: &mut Dice| (0..dice.number(10)).map(|_| dice.rng.u64(..order.len() as u64)).collect();
    Case { queries: (0..dice.number(100) + 4).map(|_| query(dice)).collect(), lists, head: Vec::new() }
}

/// Whether the lists are the successors of some vertices, with no cycle among them.
fn is_acyclic(lists: &[Vec<u64>]) -> bool {
    let mut degrees = vec![0; lists.len()];
    if lists.iter().flatten().any(|&to| degrees.get_mut(to as usize).map(|degree| *degree += 1).is_none()) {
        return false;
    }
    let (mut free, mut placed) = ((0..lists.len()).filter(|&vertex| degrees[vertex] == 0).collect::<Vec<_>>(), 0);
    while let Some(vertex) = free.pop() {
        placed += 1;
        for &to in &lists[vertex] {
            degrees[to as usize] -= 1;
            free.extend((degrees[to as usize] == 0).then_some(to as usize));
        }
    }
    placed > 0 && placed == lists.len()
}
