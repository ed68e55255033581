//! One cell of the table, with its options.

use super::boards::Drawing;
use super::request::Request;
use super::response::{RatedTurn, Response};
use super::tables::end_that_fits;
use crate::base::{Integer, Result};
use crate::solver::ReachLimits;
use crate::{Region, Solver};

/// Enough are followed to mark a whole table of one axis. Fewer are written, since each of those is solved.
const LIMITS: ReachLimits = ReachLimits { followed: 100_000, written: 2000 };

/// `upto` is the end of the table's axes.
pub(super) fn cell(request: &Request, at: &[u32], upto: u32, solver: &mut Solver) -> Result<Response> {
    let view = request.played(&request.position);
    let at: Vec<Integer> = at.iter().map(|&coordinate| coordinate.into()).collect();
    let position = request.played(&solver.position_at(view.clone(), &at)?);
    let answer = solver.verdict(position.clone())?;
    let region = Region::new(view);
    let end = end_that_fits(&region, upto, solver)?;
    let reach = solver.reach(&position, &region.upto(end), LIMITS)?;
    let mut options = Vec::new();
    for (turn, cell) in reach.turns {
        let after = solver.verdict(request.played(&turn.after))?;
        options.push(RatedTurn { turn, winner: after.winner, symbol: after.symbol(), cell });
    }
    let moves = options.iter().map(|option| &option.turn.step);
    Ok(Response::Cell {
        symbol: answer.symbol(),
        answer,
        boards: Drawing::new(solver).with_moves(moves).finish(),
        options,
        complete: reach.is_complete,
        count: reach.count,
        marked: reach.cells,
    })
}
