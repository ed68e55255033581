//! A table as aligned columns.

use std::io::{self, Write};

use sprague::{Axis, Integer, Table};

/// A sequence is folded into rows of this many values.
const FOLD: usize = 10;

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

fn digits(axis: &Axis) -> usize {
    axis.from.to_string().len().max(axis.to.to_string().len())
}

struct Layout {
    corner: String,
    margin: usize,
    titles: Vec<String>,
    width: usize,
}

impl Layout {
    fn new(corner: String, rows: &Axis, titles: Vec<String>, table: &Table) -> Layout {
        let widest = match table.has_symbols() {
            true => table.symbols().flatten().map(|symbol| symbol.chars().count()).max(),
            false => table.values().flatten().max().map(|most| most.to_string().len()),
        };
        let width = titles.iter().map(String::len).fold(widest.unwrap_or(1), usize::max);
        Layout { margin: digits(rows).max(corner.chars().count()), corner, titles, width }
    }

    fn heading(&self, out: &mut impl Write) -> io::Result<()> {
        self.row(&self.corner, self.titles.iter().cloned(), out)?;
        writeln!(out, "{}+{}", "-".repeat(self.margin + 1), "-".repeat((self.width + 1) * self.titles.len()))
    }

    fn row(&self, title: &str, cells: impl Iterator<Item = String>, out: &mut impl Write) -> io::Result<()> {
        let padded = |text: &str, width: usize| " ".repeat(width.saturating_sub(text.chars().count())) + text;
        write!(out, "{} |", padded(title, self.margin))?;
        for cell in cells {
            out.write_all(padded(&cell, self.width + 1).as_bytes())?;
        }
        writeln!(out)
    }
}

/// One axis is folded, two are rows and columns, and more give a grid for each value of the first ones.
pub fn print(table: &Table, out: &mut impl Write) -> io::Result<()> {
    let mut cells = table.symbols().map(|symbol| symbol.unwrap_or_else(|| ".".to_owned()));
    let [outer @ .., rows, columns] = &table.axes[..] else {
        let axis = &table.axes[0];
        let titles = (0..FOLD.min(axis.length())).map(|offset| format!("+{offset}")).collect();
        let layout = Layout::new(axis.name.clone(), axis, titles, table);
        layout.heading(out)?;
        let mut starts = (0..axis.length()).step_by(FOLD).map(|offset| &axis.from + Integer::from(offset));
        return starts.try_for_each(|start| layout.row(&start.to_string(), cells.by_ref().take(FOLD), out));
    };
    let titles = |axis: &Axis| {
        (0..axis.length()).map(|offset| (&axis.from + Integer::from(offset)).to_string()).collect::<Vec<_>>()
    };
    let layout = Layout::new(format!("{}\\{}", rows.name, columns.name), rows, titles(columns), table);
    let mut point: Vec<Integer> = outer.iter().map(|axis| axis.from.clone()).collect();
    loop {
        if !outer.is_empty() {
            let fixed: Vec<String> =
                outer.iter().zip(&point).map(|(axis, at)| format!("{} = {at}", axis.name)).collect();
            writeln!(out, "{}", fixed.join(", "))?;
        }
        layout.heading(out)?;
        titles(rows).iter().try_for_each(|title| layout.row(title, cells.by_ref().take(columns.length()), out))?;
        if advance(&mut point, outer) == outer.len() {
            return Ok(());
        }
        writeln!(out)?;
    }
}
