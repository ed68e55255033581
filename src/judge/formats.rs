//! The problems: how each is read, which position it is, and the words of its answer.

use super::input::Input;
use super::{Cases, Judge, Next, Reader, Run, Words};
use crate::base::message::JudgeText;
use crate::base::{Integer, Nimber, Phrase, Result, Winner};
use crate::{Argument, Graph, Position, Region, Solver};

pub(super) static JUDGES: &[Judge] = &[
    Judge {
        name: "hdu-1846",
        game: Phrase::new("Bash's game", "巴什博弈"),
        cases: Cases::Counted,
        words: Words { won: "first", lost: "second" },
        reader: Reader::Position(bash),
    },
    Judge {
        name: "luogu-p4018",
        game: Phrase::new("take a prime power", "取质数的幂"),
        cases: Cases::Counted,
        words: Words { won: "October wins!", lost: "Roy wins!" },
        reader: Reader::Position(prime_power),
    },
    Judge {
        name: "luogu-p2197",
        game: Phrase::new("Nim", "尼姆博弈"),
        cases: Cases::Counted,
        words: Words { won: "Yes", lost: "No" },
        reader: Reader::Position(nim),
    },
    Judge {
        name: "luogu-p4279",
        game: Phrase::new("misère Nim", "反尼姆博弈"),
        cases: Cases::Counted,
        words: Words { won: "John", lost: "Brother" },
        reader: Reader::Position(misere_nim),
    },
    Judge {
        name: "hdu-2516",
        game: Phrase::new("Fibonacci nim", "斐波那契博弈"),
        cases: Cases::Open,
        words: Words { won: "First win", lost: "Second win" },
        reader: Reader::Position(fibonacci),
    },
    Judge {
        name: "poj-1067",
        game: Phrase::new("Wythoff's game", "威佐夫博弈"),
        cases: Cases::Open,
        words: Words { won: "1", lost: "0" },
        reader: Reader::Position(wythoff),
    },
    Judge {
        name: "luogu-p2148",
        game: Phrase::new("E&D", "E&D 游戏"),
        cases: Cases::Counted,
        words: Words { won: "YES", lost: "NO" },
        reader: Reader::Position(pairs),
    },
    Judge {
        name: "luogu-p3185",
        game: Phrase::new("the splitting game", "分裂游戏"),
        cases: Cases::Counted,
        words: Words { won: "", lost: "-1 -1 -1" },
        reader: Reader::Own(least_triple),
    },
    Judge {
        name: "hdu-1536",
        game: Phrase::new("sums of subtraction games", "减法游戏的和"),
        cases: Cases::Open,
        words: Words { won: "W", lost: "L" },
        reader: Reader::Own(subtraction_sums),
    },
    Judge {
        name: "poj-2425",
        game: Phrase::new("tokens on a graph", "有向图上的棋子"),
        cases: Cases::Open,
        words: Words { won: "WIN", lost: "LOSE" },
        reader: Reader::Own(tokens),
    },
    Judge {
        name: "cses-1729",
        game: Phrase::new("every heap of a subtraction game", "减法游戏的每种石子数"),
        cases: Cases::One,
        words: Words { won: "W", lost: "L" },
        reader: Reader::Own(subtraction_heaps),
    },
    Judge {
        name: "cses-1730",
        game: Phrase::new("Nim", "尼姆博弈"),
        cases: Cases::Counted,
        words: Words { won: "first", lost: "second" },
        reader: Reader::Position(nim),
    },
];

fn on_list(game: &str, heaps: Vec<Integer>) -> Position {
    Position::new(game, [Argument::list(heaps)])
}

fn bash(input: &mut Input) -> Result<Option<Position>> {
    Ok(Some(Position::new("bash", [input.number(&JudgeText::HeapN)?, input.at_least(1, &JudgeText::LargestTake)?])))
}

fn prime_power(input: &mut Input) -> Result<Option<Position>> {
    Ok(Some(Position::new("prime_power", [input.number(&JudgeText::Heap)?])))
}

fn nim(input: &mut Input) -> Result<Option<Position>> {
    Ok(Some(on_list("nim", input.heaps()?)))
}

fn misere_nim(input: &mut Input) -> Result<Option<Position>> {
    Ok(nim(input)?.map(Position::misere))
}

fn fibonacci(input: &mut Input) -> Result<Option<Position>> {
    let heap = input.number(&JudgeText::Heap)?;
    Ok((!heap.is_zero()).then(|| Position::new("fibonacci", [heap])))
}

fn wythoff(input: &mut Input) -> Result<Option<Position>> {
    Ok(Some(Position::new("wythoff", [input.number(&JudgeText::Heap)?, input.number(&JudgeText::SecondHeap)?])))
}

fn pairs(input: &mut Input) -> Result<Option<Position>> {
    let count = input.count(&JudgeText::HeapCount)?;
    if count % 2 == 1 {
        return Err(input.error(JudgeText::OddHeapCount { count }));
    }
    Ok(Some(on_list("ed", input.numbers(count, 1, &JudgeText::Heap)?)))
}

/// The first winning move as three bottles, and then the number of winning moves.
fn least_triple(run: &mut Run, words: Words) -> Result<Next> {
    let moves = run.solver.solve(on_list("splitting", run.input.heaps()?))?.winning_moves;
    let least =
        moves.listed.first().and_then(|first| first.label.as_ref()).map(|label| label.replace(['[', ',', ']'], ""));
    run.line(least.as_deref().unwrap_or(words.lost));
    run.line(&moves.count.unwrap_or_default().to_string());
    Ok(Next::Case)
}

fn subtraction_game(input: &mut Input, amounts: usize) -> Result<Region> {
    Ok(Region::new(format!("subtraction(n, {:?})", input.numbers(amounts, 1, &JudgeText::Amount)?).as_str()))
}

/// Far above the problem's limit; a larger heap is asked about by itself.
const LARGEST_TABULATED_HEAP: usize = 1 << 20;

fn subtraction_sums(run: &mut Run, words: Words) -> Result<Next> {
    let amounts = run.input.count(&JudgeText::AmountCount)?;
    if amounts == 0 {
        return Ok(Next::End);
    }
    let game = subtraction_game(&mut run.input, amounts)?;
    let sums: Vec<Vec<Integer>> =
        (0..run.input.count(&JudgeText::PositionCount)?).map(|_| run.input.heaps()).collect::<Result<_>>()?;
    let largest = sums.iter().flatten().max().cloned().unwrap_or_default().min(LARGEST_TABULATED_HEAP.into());
    let mut solver = Solver::default().with_budget(run.budget.clone());
    let table = solver.table(&game.clone().upto(largest))?;
    for sum in sums {
        let mut total = Nimber::default();
        for heap in sum {
            let value = match heap.to_usize().and_then(|heap| table.get(&[heap])) {
                None => solver.table(&game.clone().range("n", heap.clone(), heap))?.get(&[0]),
                tabulated => tabulated,
            };
            total = total ^ value.unwrap_or_default();
        }
        run.output.push_str(words.of(Winner::of(total.is_zero())));
    }
    run.line("");
    Ok(Next::Case)
}

fn subtraction_heaps(run: &mut Run, words: Words) -> Result<Next> {
    let last = run.input.at_least(1, &JudgeText::LargestHeap)?;
    let amounts = run.input.count(&JudgeText::AmountCount)?;
    let table = run.solver.table(&subtraction_game(&mut run.input, amounts)?.range("n", 1, last))?;
    run.output.extend(table.values().map(|value| words.of(Winner::of(value.is_some_and(|value| value.is_zero())))));
    run.line("");
    Ok(Next::Case)
}

fn tokens(run: &mut Run, words: Words) -> Result<Next> {
    let size = run.input.count(&JudgeText::VertexCount)?;
    if size == 0 {
        return Ok(Next::End);
    }
    let vertices = |input: &mut Input, count: usize| -> Result<Vec<u32>> {
        let mut vertex = || {
            let number = input.count(&JudgeText::Vertex)?;
            let error = || input.error(JudgeText::NoSuchVertex { number, last: size - 1 });
            u32::try_from(number).ok().filter(|_| number < size).ok_or_else(error)
        };
        (0..count).map(|_| vertex()).collect()
    };
    let mut successors = Vec::new();
    for _ in 0..size {
        let degree = run.input.count(&JudgeText::EdgeCount)?;
        successors.push(vertices(&mut run.input, degree)?);
    }
    let mut graph = Graph::from_successors(&successors, run.budget)?;
    while let count @ 1.. = run.input.count_or_end(&JudgeText::TokenCount)? {
        let tokens: Vec<String> = vertices(&mut run.input, count)?.iter().map(u32::to_string).collect();
        match graph.solve(&tokens, 0)?.winner {
            Winner::Draw => return Err(run.input.error(JudgeText::TokensDraw)),
            winner => run.line(words.of(winner)),
        }
    }
    Ok(Next::Case)
}
