//! The response to each question.

use super::request::{Question, Range, Request};
use super::response::{ExportedLaw, Listings, RatedTurn, Response};
use super::tables;
use crate::base::{Integer, Result};
use crate::{Domain, Language, Law, Position, Rules, Solver, Topic};

/// Enough to mark every option in the largest table of Wythoff's game, which moves along three lines of 511 cells.
const OPTIONS_OF_A_CELL: usize = 2000;
/// Each is a button. Any other move can be typed.
const OPTIONS_IN_PLAY: usize = 48;

pub(super) fn answer(request: &Request, solver: &mut Solver) -> Result<Response> {
    let position = request.played(&request.position);
    match &request.question {
        Question::Table { upto } => tables::table(request, *upto, solver),
        Question::Plot(picture) => tables::plot(request, picture, solver),
        Question::Cell { at } => {
            let at: Vec<Integer> = at.iter().map(|&coordinate| coordinate.into()).collect();
            let chosen = solver.position_at(position, &at)?;
            cell(request.played(&chosen), solver)
        }
        Question::Law { ranges, condition } => {
            let laws = solver.law_on(&domain(position, ranges, condition, solver)?)?;
            Ok(Response::Law {
                values: laws.values.map(exported).map(Box::new),
                outcomes: laws.outcomes.map(exported).map(Box::new),
                searched: laws.searched,
                glimpse: laws.glimpse,
                tried: laws.tried,
            })
        }
        Question::Solve => {
            let answer = solver.solve(position)?;
            Ok(Response::Solve { working: solver.working(&answer, request.lang)?, symbol: answer.symbol(), answer })
        }
        Question::Options => Ok(Response::Options { options: solver.options(position, OPTIONS_IN_PLAY)? }),
        Question::Turn { text } => {
            let turn = solver.turn(position, text)?;
            Ok(Response::Turn { options: solver.options(request.played(&turn.after), OPTIONS_IN_PLAY)?, turn })
        }
        Question::Best => best(position, solver),
        Question::Explain { topic } => {
            let blocks = Topic::find(topic, &Rules::default(), request.lang)?.blocks();
            Ok(Response::Explain { topics: Topic::all(request.lang), blocks })
        }
    }
}

fn domain(position: Position, ranges: &[Range], condition: &str, solver: &Solver) -> Result<Domain> {
    let end = |text: &str| (!text.trim().is_empty()).then(|| solver.number(text)).transpose();
    let mut domain = Domain::new(position);
    for Range { axis, from, to } in ranges {
        let from = end(from)?.unwrap_or_default();
        domain = match end(to)? {
            Some(to) => domain.range(axis, from, to),
            None => domain.range_from(axis, from),
        };
    }
    Ok(if condition.trim().is_empty() { domain } else { domain.such_that(condition) })
}

fn cell(position: Position, solver: &mut Solver) -> Result<Response> {
    let answer = solver.verdict(position.clone())?;
    let options = solver.options(position, OPTIONS_OF_A_CELL)?;
    let mut rated = Vec::new();
    for turn in options.turns {
        let after = solver.verdict(Position::played(&turn.after, options.misere))?;
        rated.push(RatedTurn { turn, winner: after.winner, symbol: after.symbol() });
    }
    Ok(Response::Cell { symbol: answer.symbol(), answer, options: rated, complete: options.complete })
}

fn best(position: Position, solver: &mut Solver) -> Result<Response> {
    let answer = solver.verdict(position.clone())?;
    let turn = solver.best_turn(position)?;
    let options = match &turn {
        Some(turn) => Some(solver.options(Position::played(&turn.after, answer.misere), OPTIONS_IN_PLAY)?),
        None => None,
    };
    Ok(Response::Best { winner: answer.winner, basis: answer.basis, turn, options })
}

fn exported(law: Law) -> ExportedLaw {
    let code = Listings {
        cpp: law.export(Language::Cpp).ok(),
        python: law.export(Language::Python).ok(),
        rust: law.export(Language::Rust).ok(),
    };
    ExportedLaw { law, code }
}
