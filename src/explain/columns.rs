//! Text in columns, and numbers in binary one above the other.

use unicode_width::UnicodeWidthStr;

use super::Block;
use crate::base::Integer;

/// More rows than a screen holds, or more binary digits than a wide one does, cannot be read as columns.
const MOST_ROWS: usize = 40;
const MOST_DIGITS: usize = 128;
/// More digits than this are set without spaces, so that a row still fits a line.
const MOST_SPACED_DIGITS: usize = 24;
/// A position or a number is cut here, to leave room for the rest of its line.
const LONGEST_TEXT: usize = 60;

pub(super) struct Row {
    pub title: String,
    pub number: Integer,
}

#[derive(Clone, Copy)]
pub(super) enum Flush {
    Left,
    Right,
}

pub(super) fn xor(rows: &[Row]) -> Integer {
    rows.iter().fold(Integer::ZERO, |total, row| total ^ &row.number)
}

/// The start of a long text.
pub(super) fn brief(text: impl ToString) -> String {
    let text = text.to_string();
    match text.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// Lines of cells, each column as wide as its widest. There is one `Flush` for each column.
pub(super) fn aligned(lines: &[Vec<String>], columns: &[Flush]) -> Vec<String> {
    let widest = |column: usize| lines.iter().filter_map(|line| line.get(column)).map(|cell| cell.width()).max();
    let widths: Vec<usize> = (0..columns.len()).map(|column| widest(column).unwrap_or(0)).collect();
    let padded = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - cell.width());
        match columns[column] {
            Flush::Left => format!("{cell}{padding}"),
            Flush::Right => format!("{padding}{cell}"),
        }
    };
    let joined = |line: &Vec<String>| {
        let cells: Vec<String> = line.iter().enumerate().map(padded).collect();
        cells.join("  ").trim_end().to_owned()
    };
    lines.iter().map(joined).collect()
}

/// The rows in binary, a rule, and their total. Where that is too much to read, the total alone.
pub(super) fn binary_columns(rows: &[Row], total: &Row) -> Block {
    let all = || rows.iter().chain([total]);
    let digits = all().map(|row| row.number.bit_length()).fold(1, usize::max);
    if rows.len() > MOST_ROWS || digits > MOST_DIGITS {
        return Block::Code(format!("{} = {}", total.title, brief(&total.number)));
    }
    let between_digits = if digits > MOST_SPACED_DIGITS { "" } else { " " };
    let cells = |Row { title, number }: &Row| {
        let bits: Vec<String> = format!("{number:0digits$b}").chars().map(String::from).collect();
        vec![brief(title), number.to_string(), "=".to_owned(), bits.join(between_digits)]
    };
    let cells: Vec<Vec<String>> = all().map(cells).collect();
    let mut lines = aligned(&cells, &[Flush::Left, Flush::Right, Flush::Right, Flush::Right]);
    let rule = "-".repeat(lines[rows.len()].width());
    lines.insert(rows.len(), rule);
    Block::Code(lines.join("\n"))
}

pub(super) fn xor_columns(rows: &[Row]) -> Block {
    binary_columns(rows, &Row { title: "xor".to_owned(), number: xor(rows) })
}
