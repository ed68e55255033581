//! `sprague table`.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use sprague::{Axis, Error, Integer, Losing, Plot, Summary, Table};

use crate::arguments::{Axes, Saving, count};
use crate::session::{Outcome, Session};
use crate::words::{GeneralText, TableText};
use crate::{files, grid};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    axes: Axes,
    /// Print only the number of cells and of zeros, the greatest value and the sum
    #[arg(long, conflicts_with = "losing")]
    summary: bool,
    /// Print only the lost positions; in a plot, give all the others one colour
    #[arg(long)]
    losing: bool,
    /// Print each position's genus, which says how it plays in misère sums
    #[arg(long, conflicts_with_all = ["summary", "losing"])]
    genus: bool,
    /// How to print it [default: grid]
    #[arg(long, value_enum, conflicts_with = "json")]
    format: Option<Format>,
    /// Draw it instead, to a .png or an .svg file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["summary", "genus"])]
    plot: Option<PathBuf>,
    /// Fold a sequence into rows of N, so that a period shows as stripes
    #[arg(long, value_name = "N", value_parser = count, conflicts_with = "summary")]
    wrap: Option<usize>,
    #[command(flatten)]
    saving: Saving,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Aligned columns, for people
    Grid,
    /// One row for each position
    Csv,
    /// An OEIS b-file: an index and a number on each line
    #[value(alias = "b-file")]
    Bfile,
    /// The same as --json
    Json,
}

pub fn run(options: &Options, session: &mut Session) -> Outcome {
    let format = if session.common.json { Format::Json } else { options.format.unwrap_or(Format::Grid) };
    let mut solver = session.solver_saving(&options.saving)?;
    let region = options.axes.region(&solver)?;
    session.warn_about(&solver, options.axes.subject.position());
    let needs_integers = format == Format::Bfile || options.wrap.is_some() || options.plot.is_some();
    if needs_integers && solver.axes(&region)?.iter().any(Axis::is_list) {
        return Err(Error::input(TableText::NeedsIntegerAxes).into());
    }
    if format == Format::Bfile && (options.summary || options.genus || solver.axes(&region)?.len() > 1) {
        return Err(Error::input(TableText::OneSequence).into());
    }
    if options.wrap == Some(0) || options.wrap.is_some() && solver.axes(&region)?.len() > 1 {
        return Err(Error::input(TableText::BadWrap).into());
    }
    options.plot.as_deref().map(is_svg).transpose()?;
    if options.summary {
        let summary = session.watch(|| solver.summary(&region))?;
        session.conclude(&solver, &summary.reasons);
        return if format == Format::Json {
            session.print_json(&summary)
        } else {
            Ok(totals(&summary, format, &mut session.out)?)
        };
    }
    if options.losing && options.plot.is_none() {
        let losing = session.watch(|| solver.losing(&region))?;
        session.conclude(&solver, &losing.reasons);
        return Ok(lost_positions(&losing, format, &mut session.out)?);
    }
    let table = session.watch(|| if options.genus { solver.genus_table(&region) } else { solver.table(&region) })?;
    session.conclude(&solver, &table.reasons);
    drop(solver);
    if format == Format::Bfile {
        require_no_gap(&table)?;
    }
    if let Some(path) = &options.plot {
        session.watch(|| plot(&table, options, path))?;
        if options.format.is_none() && !session.common.json {
            return Ok(());
        }
    }
    Ok(match format {
        Format::Grid => grid::print(&table, options.wrap, session.paint(), &mut session.out),
        Format::Json => json(&table, &mut session.out),
        Format::Csv | Format::Bfile => rows(&table, format, &mut session.out),
    }?)
}

/// A b-file may start and end at any index, but may not skip one.
fn require_no_gap(table: &Table) -> sprague::Result<()> {
    let mut cells = table.values().enumerate().skip_while(|(_, value)| value.is_none());
    let Some((gap, _)) = cells.find(|(_, value)| value.is_none()) else { return Ok(()) };
    if cells.all(|(_, value)| value.is_none()) {
        return Ok(());
    }
    let Axis { name, from, .. } = &table.axes[0];
    Err(Error::input(TableText::Gap { name, at: &(from + &Integer::from(gap)) }))
}

fn is_svg(path: &Path) -> sprague::Result<bool> {
    match path.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "svg" || ending == "png" => Ok(ending == "svg"),
        _ => Err(Error::input(TableText::BadPlotFile { file: &path.display() })),
    }
}

fn plot(table: &Table, options: &Options, path: &Path) -> sprague::Result<()> {
    let plot = options.wrap.into_iter().fold(Plot::new(table, &options.axes.subject.title()), Plot::wrapped);
    let plot = if options.losing { plot.outcomes_only() } else { plot };
    files::replace(path, &if is_svg(path)? { plot.svg()?.into_bytes() } else { plot.png()? })
}

fn totals(summary: &Summary, format: Format, out: &mut impl Write) -> io::Result<()> {
    let Summary { cells, zeros, sum, .. } = summary;
    let max = summary.max.as_ref().map(Integer::to_string);
    if format == Format::Csv {
        return writeln!(out, "cells,zeros,max,sum\n{cells},{zeros},{},{sum}", max.unwrap_or_default());
    }
    let max = &max.unwrap_or_else(|| GeneralText::Nothing.into());
    writeln!(out, "{}", TableText::Summary { cells, zeros, max, sum })
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn names(axes: &[Axis], separator: &str) -> String {
    joined(axes.iter().map(|axis| &axis.name), separator)
}

/// Cells and axes are JSON numbers of any size, which `serde_json` does not write.
fn open_json(axes: &[Axis], basis: sprague::Basis, out: &mut impl Write) -> io::Result<()> {
    let axis = |axis: &Axis| {
        let lists = axis.is_list().then(|| format!(r#","lists":[{}]"#, joined(grid::labels(axis), ",")));
        let (name, Axis { from, to, .. }) = (serde_json::json!(axis.name), axis);
        format!(r#"{{"name":{name},"from":{from},"to":{to}{}}}"#, lists.unwrap_or_default())
    };
    write!(out, r#"{{"axes":[{}],"basis":"{basis}","#, joined(axes.iter().map(axis), ","))
}

/// The value of an axis. In CSV a list is quoted, for its commas.
fn field(axis: &Axis, at: &Integer, format: Format) -> String {
    let label = grid::label(axis, at);
    if axis.is_list() && format == Format::Csv { format!("\"{}\"", label.replace('"', "\"\"")) } else { label }
}

fn lost_positions(losing: &Losing, format: Format, out: &mut impl Write) -> io::Result<()> {
    match format {
        Format::Json => open_json(&losing.axes, losing.basis, out).and_then(|()| write!(out, r#""losing":["#))?,
        Format::Csv => writeln!(out, "{}", names(&losing.axes, ","))?,
        Format::Grid | Format::Bfile => {}
    }
    for (index, position) in losing.positions().enumerate() {
        let labels = losing.axes.iter().zip(&position).map(|(axis, at)| field(axis, at, format));
        match format {
            Format::Json => write!(out, "{}[{}]", if index == 0 { "" } else { "," }, joined(labels, ","))?,
            Format::Csv => writeln!(out, "{}", joined(labels, ","))?,
            Format::Bfile => writeln!(out, "{} {}", index + 1, position[0])?,
            Format::Grid => writeln!(out, "{}", joined(labels, " "))?,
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

/// A line for each position. A b-file leaves out those outside the game, which are at its ends; CSV leaves their value empty.
fn rows(table: &Table, format: Format, out: &mut impl Write) -> io::Result<()> {
    let mut symbols = (format == Format::Csv && table.has_symbols()).then(|| table.symbols());
    if format == Format::Csv {
        writeln!(out, "{},value{}", names(&table.axes, ","), if symbols.is_some() { ",symbol" } else { "" })?;
    }
    let separator = if format == Format::Csv { ',' } else { ' ' };
    let mut point: Vec<Integer> = table.axes.iter().map(|axis| axis.from.clone()).collect();
    for value in table.values() {
        if value.is_some() || format == Format::Csv {
            for (axis, at) in table.axes.iter().zip(&point) {
                if axis.is_list() {
                    write!(out, "{}{separator}", field(axis, at, format))?;
                } else {
                    write!(out, "{at}{separator}")?;
                }
            }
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
