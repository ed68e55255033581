//! The problems: how each is read, which position it is, and the words of its answer.

use sprague::{Argument, Budget, Graph, Integer, Nimber, Position, Region, Result, Solver, Winner};

use super::input::Input;

pub struct Format {
    pub name: &'static str,
    pub game: &'static str,
    cases: Cases,
    /// What is printed when the first player wins, and when the second does.
    words: [&'static str; 2],
    reader: Reader,
}

enum Cases {
    One,
    /// Their number comes first.
    Counted,
    /// Until the input ends, or a case says that it is the end.
    Open,
}

enum Reader {
    /// Reads one case as a position; `None` ends the input.
    Position(fn(&mut Input) -> Result<Option<Position>>),
    /// Reads and answers one case; false ends the input.
    Own(fn(&mut Case, [&str; 2]) -> Result<bool>),
}

pub struct Case<'s> {
    pub input: Input<'s>,
    pub solver: Solver,
    pub budget: Budget,
    pub output: String,
}

const fn format(
    name: &'static str,
    game: &'static str,
    cases: Cases,
    words: [&'static str; 2],
    reader: Reader,
) -> Format {
    Format { name, game, cases, words, reader }
}

pub const FORMATS: &[Format] = &[
    format("hdu-1846", "Bash's game", Cases::Counted, ["first", "second"], Reader::Position(bash)),
    format(
        "luogu-p4018",
        "take a prime power",
        Cases::Counted,
        ["October wins!", "Roy wins!"],
        Reader::Position(prime_power),
    ),
    format("luogu-p2197", "Nim", Cases::Counted, ["Yes", "No"], Reader::Position(nim)),
    format("luogu-p4279", "misère Nim", Cases::Counted, ["John", "Brother"], Reader::Position(misere_nim)),
    format("hdu-2516", "Fibonacci nim", Cases::Open, ["First win", "Second win"], Reader::Position(fibonacci)),
    format("poj-1067", "Wythoff's game", Cases::Open, ["1", "0"], Reader::Position(wythoff)),
    format("luogu-p2148", "E&D", Cases::Counted, ["YES", "NO"], Reader::Position(pairs)),
    format("luogu-p3185", "the splitting game", Cases::Counted, ["", "-1 -1 -1"], Reader::Own(least_triple)),
    format("hdu-1536", "sums of subtraction games", Cases::Open, ["W", "L"], Reader::Own(subtraction_sums)),
    format("poj-2425", "tokens on a graph", Cases::Open, ["WIN", "LOSE"], Reader::Own(tokens)),
    format("cses-1729", "every heap of a subtraction game", Cases::One, ["W", "L"], Reader::Own(subtraction_heaps)),
    format("cses-1730", "Nim", Cases::Counted, ["first", "second"], Reader::Position(nim)),
];

impl Format {
    pub fn answer_all(&self, case: &mut Case) -> Result<()> {
        let count = match self.cases {
            Cases::One => 1,
            Cases::Counted => case.input.count("the number of cases")?,
            Cases::Open => usize::MAX,
        };
        for _ in 0..count {
            if matches!(self.cases, Cases::Open) && case.input.is_at_end() || !self.answer_one(case)? {
                break;
            }
        }
        case.input.finish()
    }

    fn answer_one(&self, case: &mut Case) -> Result<bool> {
        let read = match self.reader {
            Reader::Own(answer) => return answer(case, self.words),
            Reader::Position(read) => read,
        };
        let Some(position) = read(&mut case.input)? else { return Ok(false) };
        let winner = case.solver.winner(position)?;
        case.line(word(self.words, winner));
        Ok(true)
    }
}

impl Case<'_> {
    fn line(&mut self, text: &str) {
        self.output.extend([text, "\n"]);
    }
}

fn word(words: [&str; 2], winner: Winner) -> &str {
    words[usize::from(winner != Winner::First)]
}

fn on_list(game: &str, heaps: Vec<Integer>) -> Position {
    Position::new(game, [Argument::list(heaps)])
}

fn bash(input: &mut Input) -> Result<Option<Position>> {
    Ok(Some(Position::new("bash", [input.number("the heap n")?, input.at_least(1, "the largest take m")?])))
}

fn prime_power(input: &mut Input) -> Result<Option<Position>> {
    Ok(Some(Position::new("prime_power", [input.number("a heap")?])))
}

fn nim(input: &mut Input) -> Result<Option<Position>> {
    Ok(Some(on_list("nim", input.heaps()?)))
}

fn misere_nim(input: &mut Input) -> Result<Option<Position>> {
    Ok(nim(input)?.map(Position::misere))
}

fn fibonacci(input: &mut Input) -> Result<Option<Position>> {
    let heap = input.number("a heap")?;
    Ok((!heap.is_zero()).then(|| Position::new("fibonacci", [heap])))
}

fn wythoff(input: &mut Input) -> Result<Option<Position>> {
    Ok(Some(Position::new("wythoff", [input.number("a heap")?, input.number("the second heap")?])))
}

fn pairs(input: &mut Input) -> Result<Option<Position>> {
    let count = input.count("the number of heaps")?;
    if count % 2 == 1 {
        return Err(input.error(format!("the heaps come in pairs, so their number must be even, not {count}")));
    }
    Ok(Some(on_list("ed", input.numbers(count, 1, "a heap")?)))
}

fn least_triple(case: &mut Case, [_, none]: [&str; 2]) -> Result<bool> {
    let moves = case.solver.solve(on_list("splitting", case.input.heaps()?))?.winning_moves;
    let least =
        moves.listed.first().and_then(|first| first.label.as_ref()).map(|label| label.replace(['[', ',', ']'], ""));
    case.line(least.as_deref().unwrap_or(none));
    case.line(&moves.count.unwrap_or_default().to_string());
    Ok(true)
}

fn subtraction_game(input: &mut Input, amounts: usize) -> Result<Region> {
    Ok(Region::new(format!("subtraction(n, {:?})", input.numbers(amounts, 1, "an amount")?).as_str()))
}

/// Far above the problem's limit; a larger heap is asked about by itself.
const LARGEST_TABULATED_HEAP: usize = 1 << 20;

fn subtraction_sums(case: &mut Case, words: [&str; 2]) -> Result<bool> {
    let amounts = case.input.count("the number of amounts")?;
    if amounts == 0 {
        return Ok(false);
    }
    let game = subtraction_game(&mut case.input, amounts)?;
    let sums: Vec<Vec<Integer>> =
        (0..case.input.count("the number of positions")?).map(|_| case.input.heaps()).collect::<Result<_>>()?;
    let largest = sums.iter().flatten().max().cloned().unwrap_or_default().min(LARGEST_TABULATED_HEAP.into());
    let mut solver = Solver::default().with_budget(case.budget.clone());
    let table = solver.table(&game.clone().upto(largest))?;
    for sum in sums {
        let mut total = Nimber::default();
        for heap in sum {
            let value = match heap.to_u64().and_then(|heap| table.get(&[usize::try_from(heap).ok()?])) {
                None => solver.table(&game.clone().range("n", heap.clone(), heap))?.get(&[0]),
                tabulated => tabulated,
            };
            total = total ^ value.unwrap_or_default();
        }
        case.output += words[usize::from(total.is_zero())];
    }
    case.line("");
    Ok(true)
}

fn subtraction_heaps(case: &mut Case, [won, lost]: [&str; 2]) -> Result<bool> {
    let (last, amounts) = (case.input.at_least(1, "the largest heap n")?, case.input.count("the number of amounts")?);
    let table = case.solver.table(&subtraction_game(&mut case.input, amounts)?.range("n", 1, last))?;
    case.output.extend(table.values().map(|value| if value.is_some_and(|value| value.is_zero()) { lost } else { won }));
    case.line("");
    Ok(true)
}

fn tokens(case: &mut Case, words: [&str; 2]) -> Result<bool> {
    let size = case.input.count("the number of vertices")?;
    if size == 0 {
        return Ok(false);
    }
    let vertices = |input: &mut Input, count: usize| -> Result<Vec<u32>> {
        let mut vertex = || {
            let number = input.count("a vertex")?;
            let error = || input.error(format!("there is no vertex {number}: they run from 0 to {}", size - 1));
            u32::try_from(number).ok().filter(|_| number < size).ok_or_else(error)
        };
        (0..count).map(|_| vertex()).collect()
    };
    let mut successors = Vec::new();
    for _ in 0..size {
        let degree = case.input.count("a vertex's number of edges")?;
        successors.push(vertices(&mut case.input, degree)?);
    }
    let mut graph = Graph::from_successors(&successors, &case.budget)?;
    while let count @ 1.. = case.input.count_or_end("the number of tokens")? {
        let tokens: Vec<String> = vertices(&mut case.input, count)?.iter().map(u32::to_string).collect();
        match graph.solve(&tokens, 0)?.winner {
            Winner::Draw => return Err(case.input.error("these tokens draw, since the graph has a cycle")),
            winner => case.line(word(words, winner)),
        }
    }
    Ok(true)
}
