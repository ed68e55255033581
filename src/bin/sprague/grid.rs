//! A table as aligned columns.

use std::io::{self, Write};

use anstyle::{Ansi256Color, Style};
use sprague::{Axis, Integer, Nimber, Table};

use crate::terminal::Paint;
use crate::words::{self, AnswerText, flush_left, flush_right};

/// A sequence is folded into rows of this many values.
const FOLD: usize = 10;
const OUTSIDE: &str = ".";
/// Backgrounds among a terminal's 256 colours: orange for 0, as in a plot, and blues from light to dark.
const LOST: u8 = 208;
const BLUES: [u8; 8] = [195, 153, 117, 75, 32, 26, 25, 18];
const DARK_BLUES_FROM: usize = 4;
const BLACK: u8 = 16;
const WHITE: u8 = 231;

/// Its text, and its value if it has one.
type Cell = (String, Option<Nimber>);

/// Steps `point` to the next one in row-major order. Returns how many axes went back to their start.
pub fn advance(point: &mut [Integer], axes: &[Axis]) -> usize {
    for (wrapped, (at, axis)) in point.iter_mut().zip(axes).rev().enumerate() {
        if *at < axis.to {
            *at = &*at + 1;
            return wrapped;
        }
        *at = axis.from.clone();
    }
    axes.len()
}

/// What an axis holds at a number of its range.
pub fn label(axis: &Axis, at: &Integer) -> String {
    axis.list(at).unwrap_or_else(|| at.to_string())
}

pub fn labels(axis: &Axis) -> impl Iterator<Item = String> {
    (0..axis.length()).map(|offset| label(axis, &(&axis.from + Integer::from(offset))))
}

fn digits(axis: &Axis) -> usize {
    axis.from.to_string().len().max(axis.to.to_string().len())
}

struct Layout {
    corner: String,
    margin: usize,
    titles: Vec<String>,
    width: usize,
    paint: Paint,
    most: Integer,
}

impl Layout {
    fn new(corner: String, margin: usize, titles: Vec<String>, table: &Table, paint: Paint) -> Layout {
        let most = table.values().flatten().max().map(|most| most.heap().clone()).unwrap_or_default();
        let widest = match table.has_symbols() {
            true => table.symbols().flatten().map(|symbol| symbol.chars().count()).max(),
            false => Some(most.to_string().len()),
        };
        let width = titles.iter().map(|title| words::columns(title)).fold(widest.unwrap_or(1), usize::max);
        Layout { margin: margin.max(words::columns(&corner)), corner, titles, width, paint, most }
    }

    fn style(&self, value: &Nimber) -> Style {
        let scaled = (value.heap() - 1) * Integer::from(BLUES.len());
        let shade = (1..BLUES.len()).take_while(|&shade| scaled >= &self.most * Integer::from(shade)).count();
        match value.is_zero() {
            true => Ansi256Color(BLACK).on(Ansi256Color(LOST)).bold(),
            false => Ansi256Color(if shade < DARK_BLUES_FROM { BLACK } else { WHITE }).on(Ansi256Color(BLUES[shade])),
        }
    }

    fn heading(&self, out: &mut impl Write) -> io::Result<()> {
        self.row(&self.corner, self.titles.iter().map(|title| (title.clone(), None)), out)?;
        writeln!(out, "{}+{}", "-".repeat(self.margin + 1), "-".repeat((self.width + 1) * self.titles.len()))
    }

    fn row(&self, title: &str, cells: impl Iterator<Item = Cell>, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{} |", flush_right(title, self.margin))?;
        for (text, value) in cells {
            let text = flush_right(&text, self.width + 1);
            match value.filter(|_| self.paint.is_on) {
                Some(value) => out.write_all(self.paint.text(self.style(&value), &text).as_bytes())?,
                None => out.write_all(text.as_bytes())?,
            }
        }
        writeln!(out)
    }
}

/// One axis is folded, two are rows and columns, and more give a grid for each value of the first ones.
pub fn print(table: &Table, fold: Option<usize>, paint: Paint, out: &mut impl Write) -> io::Result<()> {
    let mut cells = table.symbols().map(|symbol| symbol.unwrap_or_else(|| OUTSIDE.to_owned())).zip(table.values());
    if table.axes.iter().any(Axis::is_list) {
        return print_lists(table, cells, paint, out);
    }
    let [outer @ .., rows, columns] = &table.axes[..] else {
        let (axis, fold) = (&table.axes[0], fold.unwrap_or(FOLD));
        let titles = (0..fold.min(axis.length())).map(|offset| format!("+{offset}")).collect();
        let layout = Layout::new(axis.name.clone(), digits(axis), titles, table, paint);
        layout.heading(out)?;
        let mut starts = (0..axis.length()).step_by(fold).map(|offset| &axis.from + Integer::from(offset));
        return starts.try_for_each(|start| layout.row(&start.to_string(), cells.by_ref().take(fold), out));
    };
    let layout =
        Layout::new(format!("{}\\{}", rows.name, columns.name), digits(rows), labels(columns).collect(), table, paint);
    let mut point: Vec<Integer> = outer.iter().map(|axis| axis.from.clone()).collect();
    loop {
        if !outer.is_empty() {
            let fixed: Vec<String> =
                outer.iter().zip(&point).map(|(axis, at)| format!("{} = {at}", axis.name)).collect();
            writeln!(out, "{}", fixed.join(", "))?;
        }
        layout.heading(out)?;
        labels(rows).try_for_each(|title| layout.row(&title, cells.by_ref().take(columns.length()), out))?;
        if advance(&mut point, outer) == outer.len() {
            return Ok(());
        }
        writeln!(out)?;
    }
}

/// A last axis of integers gives the columns, and the others a row each time that some cell of it lies in the game.
fn print_lists(
    table: &Table,
    mut cells: impl Iterator<Item = Cell>,
    paint: Paint,
    out: &mut impl Write,
) -> io::Result<()> {
    let names = |axes: &[Axis]| axes.iter().map(|axis| axis.name.as_str()).collect::<Vec<_>>().join(" ");
    let (rows, corner, titles) = match &table.axes[..] {
        [rows @ .., last] if !last.is_list() => {
            (rows, format!("{}\\{}", names(rows), last.name), labels(last).collect())
        }
        all => (all, names(all), vec![AnswerText::ValueColumn.into()]),
    };
    let width = |axis: &Axis| labels(axis).map(|label| words::columns(&label)).max().unwrap_or(0);
    let widths: Vec<usize> = rows.iter().map(width).collect();
    let layout = Layout::new(corner, widths.iter().sum::<usize>() + rows.len() - 1, titles, table, paint);
    layout.heading(out)?;
    let mut point: Vec<Integer> = rows.iter().map(|axis| axis.from.clone()).collect();
    loop {
        let row: Vec<Cell> = cells.by_ref().take(layout.titles.len()).collect();
        if row.iter().any(|(text, _)| text != OUTSIDE) {
            let padded = |((axis, at), width): ((&Axis, &Integer), &usize)| flush_left(&label(axis, at), *width);
            let title = rows.iter().zip(&point).zip(&widths).map(padded).collect::<Vec<_>>().join(" ");
            layout.row(&title, row.into_iter(), out)?;
        }
        if advance(&mut point, rows) == rows.len() {
            return Ok(());
        }
    }
}
