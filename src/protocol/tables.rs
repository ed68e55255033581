//! The table that the page draws, and the same table as a file.

use std::iter::successors;

use base64::Engine;

use super::request::{Picture, Request};
use super::response::{Cell, Extent, Listed, Response};
use crate::answer::{cell_count, point};
use crate::base::message::ProtocolText;
use crate::base::{Budget, Error, Message, Nimber, Result};
use crate::{Axis, Plot, Region, Rules, Solver, Table};

/// The last value of an axis, in a table of one and of two. The page draws the table anew after each key.
const END_OF_A_LINE: u32 = 99_999;
const END_OF_A_SQUARE: u32 = 511;
/// A picture has room for two arguments of a game. The others are held at a number that is small, but leaves moves.
const MOST_AXES: usize = 2;
const HELD_AT: &str = "3";
/// Positions with a list are shown as text, so a few hundred fill the panel. Only two letters get to this length.
const MOST_LISTED: usize = 800;
const LONGEST_LISTED: u32 = 8;
/// Under a second's work, and several seconds'.
const HASTY_STEPS: u64 = 25_000_000;
const PATIENT_STEPS: u64 = 300_000_000;
/// A table that cannot be had whole grows by this part of its side at a time.
const GROWTH: u32 = 8;
/// From here on, a number in JavaScript may be rounded.
const FIRST_INEXACT_NUMBER: u64 = 1 << 53;

pub(super) fn table(request: &Request, upto: u32, is_hasty: bool, near: &str, solver: &mut Solver) -> Result<Response> {
    let given = Some(request.position.clone()).filter(|view| !view.trim().is_empty());
    let view = given.or_else(|| first_view(solver)).or_else(|| view_near(near, solver));
    let Some(view) = view else { return Ok(Response::NoTable { view: () }) };
    let warnings = solver.warnings(request.played(&view));
    let region = Region::new(request.played(&view));
    if solver.axes(&region)?.iter().any(Axis::is_list) {
        let table = solver.table(&fitting_the_panel(region, upto, solver))?;
        let names = table.axes.iter().map(|axis| axis.name.clone()).collect();
        return Ok(Response::Lists { view, names, warnings, listed: listed(&table) });
    }
    let end = end_that_fits(&region, upto, solver)?;
    let table = as_far_as_possible(&region, end, if is_hasty { HASTY_STEPS } else { PATIENT_STEPS }, solver)?;
    Ok(Response::Table {
        partial: table.axes[0].to < end.into(),
        view,
        axes: table.axes.iter().map(|axis| Extent { name: axis.name.clone(), length: axis.length() }).collect(),
        warnings,
        cells: cells(&table),
    })
}

pub(super) fn plot(request: &Request, picture: &Picture, solver: &mut Solver) -> Result<Response> {
    let region = Region::new(request.played(&request.position));
    let end = end_that_fits(&region, picture.upto, solver)?;
    let table = solver.table(&region.upto(end))?;
    let position = request.position.clone();
    let title = if request.misere {
        Message::from(ProtocolText::MisereTitle { position }).said(solver.budget().voice())
    } else {
        position
    };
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

pub(super) fn end_that_fits(region: &Region, upto: u32, solver: &Solver) -> Result<u32> {
    let axes = solver.axes(region)?;
    if let Some(axis) = axes.iter().find(|axis| axis.is_list()) {
        return Err(Error::invalid(ProtocolText::ListInPicture { name: axis.name.clone() }));
    }
    let end = match axes.len() {
        ..MOST_AXES => END_OF_A_LINE,
        MOST_AXES => END_OF_A_SQUARE,
        count => return Err(Error::invalid(ProtocolText::TooManyAxes { count })),
    };
    Ok(upto.min(end))
}

/// The whole table if that takes no more than so many steps, and otherwise the largest that half as many more give.
fn as_far_as_possible(region: &Region, end: u32, steps: u64, solver: &mut Solver) -> Result<Table> {
    let upto = |end: u32, trial: &Budget, solver: &mut Solver| {
        solver.under(trial, |solver| solver.table(&region.clone().upto(end)))
    };
    let limit = match upto(end, &solver.budget().trial(steps), solver) {
        Err(limit) if limit.is_out_of_reach() => limit,
        whole => return whole,
    };
    let (trial, mut largest) = (solver.budget().trial(steps / 2), Err(limit));
    for last in successors(Some(0), |&last| (last < end).then(|| end.min(last + 1 + last / GROWTH))) {
        match upto(last, &trial, solver) {
            Ok(table) => largest = Ok(table),
            Err(error) if error.is_out_of_reach() => break,
            // A small table may have no position inside the game.
            Err(error) if largest.is_err() && !error.is_in_rule() => {}
            Err(error) => return Err(error),
        }
    }
    largest
}

/// Up to the greatest length that gives few enough positions.
fn fitting_the_panel(region: Region, upto: u32, solver: &Solver) -> Region {
    let fits =
        |&length: &u32| solver.axes(&region.clone().upto(length)).is_ok_and(|axes| cell_count(&axes) <= MOST_LISTED);
    let length = (1..=upto.min(LONGEST_LISTED)).take_while(fits).last().unwrap_or(0);
    region.upto(length)
}

fn listed(table: &Table) -> Vec<Listed> {
    let labels = |index: usize| {
        let places = table.axes.iter().zip(point(&table.axes, index));
        places.map(|(axis, at)| axis.list(&at).unwrap_or_else(|| at.to_string())).collect()
    };
    table
        .symbols()
        .enumerate()
        .filter_map(|(index, symbol)| Some(Listed { symbol: symbol?, at: labels(index) }))
        .collect()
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

/// The first of the user's games that has a table, as a position with free variables. One on integers comes first.
fn first_view(solver: &Solver) -> Option<String> {
    let built_in = Rules::default().games().len();
    let own = solver.rules().games().into_iter().skip(built_in);
    let views = own.filter_map(|game| view_of(&game.usage));
    let with_axes = views.filter_map(|view| Some((solver.axes(&Region::new(view.as_str())).ok()?, view)));
    let mut of_lists = None;
    for (axes, view) in with_axes {
        if !axes.iter().any(Axis::is_list) {
            return Some(view);
        }
        of_lists.get_or_insert(view);
    }
    of_lists
}

/// The first part of a position that has heaps, with a free variable for each.
fn view_near(position: &str, solver: &Solver) -> Option<String> {
    let mut families = solver.options(position, 0).ok()?.parts.into_iter().filter_map(|piece| piece.family);
    families.find(|family| end_that_fits(&Region::new(family.as_str()), 0, solver).is_ok())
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
