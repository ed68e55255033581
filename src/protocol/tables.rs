//! The table that the page draws, and the same table as a file.

use base64::Engine;

use super::request::{Picture, Request};
use super::response::{Cell, Extent, Response};
use crate::base::message::ProtocolText;
use crate::base::{Error, Face, Message, Nimber, Result};
use crate::{Plot, Position, Region, Rules, Solver, Table};

/// The last value of an axis, in a table of one and of two. The page draws the table anew after each key.
const END_OF_A_LINE: u32 = 99_999;
const END_OF_A_SQUARE: u32 = 511;
/// A picture has room for two arguments of a game. The others are held at a number that is small, but leaves moves.
const MOST_AXES: usize = 2;
const HELD_AT: &str = "3";
/// From here on, a number in JavaScript may be rounded.
const FIRST_INEXACT_NUMBER: u64 = 1 << 53;

pub(super) fn table(request: &Request, upto: u32, solver: &mut Solver) -> Result<Response> {
    let view = if request.position.trim().is_empty() { first_view(solver) } else { Some(request.position.clone()) };
    let Some(view) = view else { return Ok(Response::NoTable { view: () }) };
    let warnings = solver.warnings(request.played(&view));
    let table = tabulated(request.played(&view), upto, solver)?;
    Ok(Response::Table {
        view,
        axes: table.axes.iter().map(|axis| Extent { name: axis.name.clone(), length: axis.length() }).collect(),
        warnings: warnings.into_iter().map(|warning| warning.worded_for(Face::Page)).collect(),
        cells: cells(&table),
    })
}

pub(super) fn plot(request: &Request, picture: &Picture, solver: &mut Solver) -> Result<Response> {
    let table = tabulated(request.played(&request.position), picture.upto, solver)?;
    let position = request.position.clone();
    let title =
        if request.misere { Message::from(ProtocolText::MisereTitle { position }).to_string() } else { position };
    let mut plot = Plot::new(&table, &title);
    if let Some(row_length) = picture.wrap {
        plot = plot.wrapped(row_length);
    }
    if picture.outcomes {
        plot = plot.outcomes_only();
    }
    let file = if picture.svg { plot.svg()?.into_bytes() } else { plot.png()? };
    Ok(Response::Plot { file: base64::engine::general_purpose::STANDARD.encode(file) })
}

fn tabulated(view: Position, upto: u32, solver: &mut Solver) -> Result<Table> {
    let region = Region::new(view);
    let axes = solver.axes(&region)?;
    if let Some(axis) = axes.iter().find(|axis| axis.is_list()) {
        return Err(Error::invalid(ProtocolText::ListInPicture { name: axis.name.clone() }));
    }
    let end = match axes.len() {
        ..MOST_AXES => END_OF_A_LINE,
        MOST_AXES => END_OF_A_SQUARE,
        count => return Err(Error::invalid(ProtocolText::TooManyAxes { count })),
    };
    solver.table(&region.upto(upto.min(end)))
}

fn cells(table: &Table) -> Vec<Option<Cell>> {
    let exact = |value: Nimber| value.heap().to_u64().filter(|&number| number < FIRST_INEXACT_NUMBER);
    let mut cells: Vec<Option<Cell>> = table.values().map(|value| value.and_then(exact).map(Cell::Number)).collect();
    // Symbols are a string for every cell, which most tables can do without.
    if cells.iter().any(Option::is_none) {
        for (cell, symbol) in cells.iter_mut().zip(table.symbols()) {
            if cell.is_none() {
                *cell = symbol.map(Cell::Symbol);
            }
        }
    }
    cells
}

/// The first of the user's games that has a table, as a position with free variables.
fn first_view(solver: &Solver) -> Option<String> {
    let built_in = Rules::default().games().len();
    let own = solver.rules().games().into_iter().skip(built_in);
    own.filter_map(|game| view_of(&game.usage)).find(|view| solver.axes(&Region::new(view.as_str())).is_ok())
}

/// `g(a, b, 3)` for the usage `g(a, b, c)`.
fn view_of(usage: &str) -> Option<String> {
    let (name, parameters) = usage.trim_end_matches(')').split_once('(')?;
    let mut arguments: Vec<&str> = parameters.split(", ").collect();
    for argument in arguments.iter_mut().skip(MOST_AXES) {
        *argument = HELD_AT;
    }
    Some(format!("{name}({})", arguments.join(", ")))
}
