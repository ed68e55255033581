//! Single positions: who wins one, and a game from it.

use super::boards::{self, Drawing};
use super::request::Request;
use super::response::Response;
use crate::base::Result;
use crate::{Options, Solver, Turn};

/// Each is a button. Any other move can be typed.
const OPTIONS_IN_PLAY: usize = 48;
/// A move on a board is picked from these by its cells.
const OPTIONS_ON_A_BOARD: usize = 1000;

pub(super) fn solve(request: &Request, solver: &mut Solver) -> Result<Response> {
    let answer = solver.solve(request.played(&request.position))?;
    Ok(Response::Solve {
        working: solver.working(&answer, request.lang)?,
        symbol: answer.symbol(),
        boards: Drawing::new(solver).with_moves(answer.good_moves()).finish(),
        answer,
    })
}

pub(super) fn begin(request: &Request, solver: &Solver) -> Result<Response> {
    recall_boards(request, solver)?;
    let options = options(request, &request.position, solver)?;
    Ok(Response::Options { boards: drawn(Some(&options), None, solver), options })
}

pub(super) fn turn(request: &Request, text: &str, solver: &Solver) -> Result<Response> {
    recall_boards(request, solver)?;
    let turn = solver.turn(request.played(&request.position), text)?;
    let options = options(request, &turn.after, solver)?;
    Ok(Response::Turn { boards: drawn(Some(&options), Some(&turn), solver), options, turn })
}

pub(super) fn best(request: &Request, solver: &mut Solver) -> Result<Response> {
    recall_boards(request, solver)?;
    let position = request.played(&request.position);
    let answer = solver.verdict(position.clone())?;
    let turn = solver.best_turn(position)?;
    let options = turn.as_ref().map(|turn| options(request, &turn.after, solver)).transpose()?;
    let boards = drawn(options.as_ref(), turn.as_ref(), solver);
    Ok(Response::Best { winner: answer.winner, basis: answer.basis, turn, options, boards })
}

/// The last moves of a game no longer show the rows of its board, but a solver keeps those that it has seen.
fn recall_boards(request: &Request, solver: &Solver) -> Result<()> {
    request.start.iter().try_for_each(|start| solver.options(request.played(start), 0).map(drop))
}

fn options(request: &Request, position: &str, solver: &Solver) -> Result<Options> {
    let options = solver.options(request.played(position), OPTIONS_IN_PLAY)?;
    if options.complete || options.parts.iter().all(|piece| boards::rows(piece).is_none()) {
        return Ok(options);
    }
    solver.options(request.played(position), OPTIONS_ON_A_BOARD)
}

fn drawn(options: Option<&Options>, last: Option<&Turn>, solver: &Solver) -> boards::Boards {
    let (parts, turns) = options.map_or((&[][..], &[][..]), |options| (&options.parts, &options.turns));
    Drawing::new(solver).with_pieces(parts).with_moves(turns.iter().chain(last).map(|turn| &turn.step)).finish()
}
