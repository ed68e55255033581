//! `sprague table`.

use std::fmt::Display;
use std::io::{self, Write};

use sprague::{Axis, Error, Integer, Losing, Summary, Table};

use crate::arguments::{self, Format};
use crate::grid;
use crate::session::{Outcome, Session};

pub fn run(options: &arguments::Table, session: &mut Session) -> Outcome {
    let format = if session.common.json { Format::Json } else { options.format.unwrap_or(Format::Grid) };
    let mut solver = session.solver_saving(&options.saving)?;
    let region = options.axes.region(&solver)?;
    session.warn_about(&solver, options.axes.subject.position());
    if format == Format::Bfile && (options.summary || options.genus || solver.axes(&region)?.len() > 1) {
        return Err(Error::input("a b-file holds one sequence: give one axis, and no --summary or --genus").into());
    }
    if options.summary {
        let summary = session.watch(|| solver.summary(&region))?;
        session.conclude(&solver, &summary.reasons);
        return if format == Format::Json {
            session.print_json(&summary)
        } else {
            Ok(totals(&summary, format, &mut session.out)?)
        };
    }
    if options.losing {
        let losing = session.watch(|| solver.losing(&region))?;
        session.conclude(&solver, &losing.reasons);
        return Ok(lost_positions(&losing, format, &mut session.out)?);
    }
    let table = session.watch(|| if options.genus { solver.genus_table(&region) } else { solver.table(&region) })?;
    session.conclude(&solver, &table.reasons);
    drop(solver);
    Ok(match format {
        Format::Grid => grid::print(&table, &mut session.out),
        Format::Json => json(&table, &mut session.out),
        Format::Csv | Format::Bfile => rows(&table, format, &mut session.out),
    }?)
}

fn totals(summary: &Summary, format: Format, out: &mut impl Write) -> io::Result<()> {
    let Summary { cells, zeros, sum, .. } = summary;
    let max = summary.max.as_ref().map(Integer::to_string);
    if format == Format::Csv {
        return writeln!(out, "cells,zeros,max,sum\n{cells},{zeros},{},{sum}", max.unwrap_or_default());
    }
    writeln!(out, "cells  {cells}\nzeros  {zeros}\nmax    {}\nsum    {sum}", max.as_deref().unwrap_or("none"))
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn names(axes: &[Axis], separator: &str) -> String {
    joined(axes.iter().map(|axis| &axis.name), separator)
}

/// Cells and axes are JSON numbers of any size, which `serde_json` does not write.
fn open_json(axes: &[Axis], basis: sprague::Basis, out: &mut impl Write) -> io::Result<()> {
    let axis =
        |axis: &Axis| format!(r#"{{"name":{},"from":{},"to":{}}}"#, serde_json::json!(axis.name), axis.from, axis.to);
    write!(out, r#"{{"axes":[{}],"basis":"{basis}","#, joined(axes.iter().map(axis), ","))
}

fn lost_positions(losing: &Losing, format: Format, out: &mut impl Write) -> io::Result<()> {
    match format {
        Format::Json => open_json(&losing.axes, losing.basis, out).and_then(|()| write!(out, r#""losing":["#))?,
        Format::Csv => writeln!(out, "{}", names(&losing.axes, ","))?,
        Format::Grid | Format::Bfile => {}
    }
    for (index, position) in losing.positions().enumerate() {
        match format {
            Format::Json => write!(out, "{}[{}]", if index == 0 { "" } else { "," }, joined(position, ","))?,
            Format::Csv => writeln!(out, "{}", joined(position, ","))?,
            Format::Bfile => writeln!(out, "{} {}", index + 1, position[0])?,
            Format::Grid => writeln!(out, "{}", joined(position, " "))?,
        }
    }
    if format == Format::Json { writeln!(out, "]}}") } else { Ok(()) }
}

fn json(table: &Table, out: &mut impl Write) -> io::Result<()> {
    open_json(&table.axes, table.basis, out)?;
    nested("values", table.values(), &table.axes, out)?;
    if table.has_symbols() {
        write!(out, ",")?;
        nested("symbols", table.symbols().map(|symbol| symbol.map(serde_json::Value::String)), &table.axes, out)?;
    }
    writeln!(out, "}}")
}

fn nested(
    name: &str,
    cells: impl Iterator<Item = Option<impl Display>>,
    axes: &[Axis],
    out: &mut impl Write,
) -> io::Result<()> {
    let depth = axes.len();
    write!(out, r#""{name}":{}"#, "[".repeat(depth))?;
    let mut point: Vec<Integer> = axes.iter().map(|axis| axis.from.clone()).collect();
    for value in cells {
        match value {
            Some(value) => write!(out, "{value}")?,
            None => out.write_all(b"null")?,
        }
        match grid::advance(&mut point, axes) {
            0 => out.write_all(b",")?,
            wrapped if wrapped < depth => write!(out, "{},{}", "]".repeat(wrapped), "[".repeat(wrapped))?,
            _ => {}
        }
    }
    write!(out, "{}", "]".repeat(depth))
}

/// A line for each position. A b-file leaves out those outside the game; CSV leaves their value empty.
fn rows(table: &Table, format: Format, out: &mut impl Write) -> io::Result<()> {
    let mut symbols = (format == Format::Csv && table.has_symbols()).then(|| table.symbols());
    if format == Format::Csv {
        writeln!(out, "{},value{}", names(&table.axes, ","), if symbols.is_some() { ",symbol" } else { "" })?;
    }
    let separator = if format == Format::Csv { ',' } else { ' ' };
    let mut point: Vec<Integer> = table.axes.iter().map(|axis| axis.from.clone()).collect();
    for value in table.values() {
        if value.is_some() || format == Format::Csv {
            point.iter().try_for_each(|at| write!(out, "{at}{separator}"))?;
            value.iter().try_for_each(|value| write!(out, "{value}"))?;
            symbols
                .iter_mut()
                .try_for_each(|symbols| write!(out, ",{}", symbols.next().flatten().unwrap_or_default()))?;
            writeln!(out)?;
        }
        grid::advance(&mut point, &table.axes);
    }
    Ok(())
}
