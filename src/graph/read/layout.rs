//! What the first lines of an edge list say of the rest: its header, its separator, and the columns of an edge's ends.

use std::borrow::Cow;

use foldhash::HashSet;

use super::fields::{
    Fields, Separator, cut, has_arrow, has_loose_punctuation, is_blank, is_whole_number, take_line, uncommented,
    unwrapped, without_closing,
};
use crate::base::message::GraphText;
use crate::base::{Error, Result, Source};
use crate::graph::Builder;
use crate::graph::names::plain;

/// Enough to show a file's habits, and few enough to cost nothing.
pub(super) const SAMPLED_LINES: usize = 200;
/// A report may have a title, a date and a remark above its table.
const MOST_LINES_ABOVE_HEADER: usize = 3;

/// Of several such titles in a header, the one that comes first here counts.
const SOURCE_TITLES: &[&str] = &["from", "source", "src", "tail", "parent", "origin", "起点", "start"];
const TARGET_TITLES: &[&str] = &["to", "target", "dst", "dest", "destination", "head", "child", "终点", "end"];

pub(super) struct Layout<'t> {
    /// The text below the header.
    pub body: &'t str,
    /// That of the header, or else of the first line.
    pub separator: Separator,
    pub table: Option<Table<'t>>,
    pub names_have_commas: bool,
    pub names_have_spaces: bool,
}

/// Columns under a header.
pub(super) struct Table<'t> {
    pub header: &'t str,
    pub from: usize,
    pub to: usize,
    /// The number of cells in a full row.
    pub width: usize,
    /// Whether the titles are in quotes, as R writes all text.
    pub is_quoted: bool,
    /// Whether the header starts with empty cells between tabs, so that a tab before a row is no indentation.
    pub is_indented: bool,
}

impl<'t> Layout<'t> {
    /// `skips_first` says that a first line which is not recognised as a header is no edge either.
    pub fn of(source: &Source, text: &'t str, skips_first: bool, builder: &mut Builder) -> Result<Layout<'t>> {
        let mut layout = Layout {
            body: text,
            separator: Separator::Space,
            table: None,
            names_have_commas: false,
            names_have_spaces: false,
        };
        let lines = layout.sample();
        if let Some((header, titles)) = header(&lines) {
            layout.separator = titles.separator;
            layout.skip_past(header);
            // The rule below the header of a table in Markdown.
            if let Some(rule) = layout.sample().first().filter(|line| is_rule(line)) {
                layout.skip_past(rule);
            }
            layout.read_header(header, &titles, source, builder)?;
        } else {
            if let Some(first) = lines.first().filter(|_| skips_first) {
                layout.skip_past(first);
            }
            let sample = layout.sample();
            let first_edge =
                sample.iter().filter_map(|line| Fields::of(line).ok()).find(|fields| fields.cells.len() > 1);
            layout.separator = first_edge.map_or(Separator::Space, |fields| fields.separator);
        }
        let rows = layout.sampled_rows();
        let ends = rows.iter().filter(|row| row.cells.len() > 1).flat_map(|row| layout.ends(row));
        let ends: Vec<&str> = ends.collect();
        layout.names_have_commas = ends.iter().any(|name| name.contains(','));
        layout.names_have_spaces = ends.iter().any(|name| name.contains(' '));
        Ok(layout)
    }

    fn skip_past(&mut self, line: &str) {
        let start = line.as_ptr().addr() - self.body.as_ptr().addr();
        self.body = &self.body[start + line.len()..];
    }

    /// The first lines of the body that are not blank.
    pub fn sample(&self) -> Vec<&'t str> {
        let mut rest = self.body;
        let lines = std::iter::from_fn(|| (!rest.is_empty()).then(|| self.take_line(&mut rest)));
        lines.filter(|line| !is_blank(line)).take(SAMPLED_LINES).collect()
    }

    fn sampled_rows(&self) -> Vec<Fields<'t>> {
        self.sample().into_iter().filter_map(|line| self.fields(line).ok()).collect()
    }

    pub fn take_line(&self, rest: &mut &'t str) -> &'t str {
        take_line(rest, if self.table.is_some() { self.separator } else { Separator::Space })
    }

    /// The file's own separator is tried first, so that any other may be part of a name.
    pub fn fields(&self, line: &'t str) -> Result<Fields<'t>> {
        let text = uncommented(line)?;
        if let Some(fields) = self.by_own_separator(text) {
            return Ok(fields);
        }
        let whole = without_closing(text).trim_start();
        let fields = Fields::of(line)?;
        let is_one_name = self.names_have_commas
            && self.separator != Separator::Char(',')
            && fields.separator == Separator::Char(',')
            && (unwrapped(whole).len() < whole.len() || self.separator == Separator::Char('\t'));
        Ok(if is_one_name { Fields::from_cells(vec![whole.into()], self.separator) } else { fields })
    }

    fn by_own_separator(&self, text: &'t str) -> Option<Fields<'t>> {
        let Separator::Char(separator) = self.separator else { return None };
        let tidy = unwrapped(without_closing(text).trim_start_matches(' '));
        let Some(table) = &self.table else {
            let cells = cut(tidy.trim_start(), self.separator);
            let is_edge = cells.len() == 2 && !cells.iter().any(|cell| has_loose_punctuation(cell));
            // With commas, a tab or a pair is more likely the line's own way to part two names.
            let is_doubtful = has_arrow(text) || tidy.contains("<-") || tidy.contains('←') || tidy.ends_with('}');
            let is_doubtful =
                is_doubtful || separator != '\t' && (tidy.trim().contains('\t') || tidy.ends_with([')', ']']));
            if is_edge && !is_doubtful {
                return Some(Fields::from_cells(cells, self.separator));
            }
            let has_no_target =
                self.names_have_spaces && cells.len() == 1 && text.trim_end_matches(' ').ends_with(separator);
            return (has_no_target && !is_doubtful).then(|| Fields::from_cells(cells, self.separator));
        };
        // Untidied, a row keeps its empty cells at the end.
        [tidy, text].into_iter().find_map(|row| {
            let cells = cut(row, self.separator);
            let is_full = cells.len() >= table.width;
            let fields = Fields::from_cells(cells, self.separator);
            let has_source = fields.cells.get(table.from).is_some_and(|name| !name.is_empty());
            (is_full && has_source && (fields.cells.len() <= table.width || table.is_indented)).then_some(fields)
        })
    }

    /// The names on a row, in the order in which a token visits them.
    pub fn ends<'f>(&self, row: &'f Fields) -> Vec<&'f str> {
        let Some(table) = self.table.as_ref().filter(|_| row.separator != Separator::Arrow) else {
            return row.cells.iter().map(|cell| &**cell).collect();
        };
        let cell = |column: usize| row.cells.get(column).map_or("", |cell| &**cell);
        match cell(table.to) {
            "" => vec![cell(table.from)],
            to => vec![cell(table.from), to],
        }
    }

    fn read_header(&mut self, header: &'t str, titles: &Fields, source: &Source, builder: &mut Builder) -> Result<()> {
        let place = source.span_of(header.trim());
        let width = titles.cells.len();
        let (from, to) = titled_columns(titles).unwrap_or((width - 2, width - 1));
        let is_quoted = header.trim_start().starts_with('"');
        self.table = Some(Table { header, from, to, width, is_quoted, is_indented: false });

        let lines = self.sample();
        let tabs = |text: &str| text.matches('\t').count();
        let has_every_cell = lines.iter().all(|line| tabs(line) >= tabs(header.trim_end()));
        let indent = tabs(header.trim_end()) - tabs(header.trim());
        if self.separator == Separator::Char('\t') && indent > 0 && has_every_cell {
            self.table = Some(Table {
                header,
                from: from + indent,
                to: to + indent,
                width: width + indent,
                is_quoted,
                is_indented: true,
            });
        } else {
            let is_set_in = |line: &str| line.starts_with([' ', '\t']);
            let is_marked = is_quoted || is_set_in(header) && !lines.iter().all(|line| is_set_in(line));
            let rows: Vec<Fields> =
                lines.iter().filter_map(|line| uncommented(line).ok()).map(|line| self.cells_of(line)).collect();
            let shift = match untitled_column(&rows, (from, to), width, is_marked) {
                Untitled::None => None,
                Untitled::First => Some(1),
                Untitled::Last => Some(0),
                Untitled::LikelyLast => {
                    builder.warn(
                        Error::invalid(GraphText::UntitledLastColumn).at(&place).hint(GraphText::TitleEveryColumn),
                    );
                    Some(0)
                }
                Untitled::Either => {
                    return Err(Error::invalid(GraphText::UntitledEitherColumn)
                        .at(&place)
                        .hint(GraphText::TitleEveryColumn));
                }
            };
            if let Some(shift) = shift {
                self.table = Some(Table {
                    header,
                    from: from + shift,
                    to: to + shift,
                    width: width + 1,
                    is_quoted,
                    is_indented: false,
                });
            }
        }

        // Gephi gives each edge's kind in a column.
        let says_undirected = |cell: &Cow<str>| cell.eq_ignore_ascii_case("undirected");
        if let Some(title) = titles.cells.iter().position(|title| title.eq_ignore_ascii_case("type")) {
            let column = title + self.table.as_ref().map_or(0, |table| table.from - from);
            let is_undirected =
                |line: &&str| self.fields(line).is_ok_and(|row| row.cells.get(column).is_some_and(says_undirected));
            if let Some(line) = lines.into_iter().find(is_undirected) {
                builder.lacks_direction(|| source.span_of(line));
            }
        }
        Ok(())
    }

    fn cells_of(&self, line: &'t str) -> Fields<'t> {
        let line = if self.separator == Separator::Char('\t') { line.trim() } else { line };
        Fields::from_cells(cut(without_closing(line), self.separator), self.separator)
    }
}

/// The line that names the columns, with its titles.
fn header<'t>(lines: &[&'t str]) -> Option<(&'t str, Fields<'t>)> {
    let top: Vec<Fields> =
        lines.iter().take(MOST_LINES_ABOVE_HEADER + 1).map_while(|line| Fields::of(line).ok()).collect();
    let at = match top.iter().position(|fields| titled_columns(fields).is_some()) {
        Some(at) => at,
        None if stands_above_numbered_rows(lines) => 0,
        None => return None,
    };
    let is_edge = |above: &Fields| {
        above.separator == Separator::Arrow || above.separator == top[at].separator && above.cells.len() == 2
    };
    if top[..at].iter().any(is_edge) {
        return None;
    }
    Some((lines[at], top.into_iter().nth(at)?))
}

/// The columns of the two ends, if the fields are titles for them.
fn titled_columns(fields: &Fields) -> Option<(usize, usize)> {
    // `start` and `end` are likely names of vertices, so by themselves they are no header.
    if let [from, to] = &fields.cells[..]
        && (from.eq_ignore_ascii_case("start") || to.eq_ignore_ascii_case("end"))
    {
        return None;
    }
    let word = |cell: &Cow<str>| {
        let title = plain(cell).to_lowercase();
        // R makes `from.node` of `from node`.
        let trimmed = ["id", "node", "vertex"]
            .into_iter()
            .fold(&*title, |title, ending| title.trim_end_matches(ending).trim_end_matches([' ', '_', '-', '.']));
        trimmed.to_owned()
    };
    let words: Vec<String> = fields.cells.iter().map(word).collect();
    let column = |titles: &[&str]| titles.iter().find_map(|title| words.iter().position(|word| word == title));
    Some((column(SOURCE_TITLES)?, column(TARGET_TITLES)?))
}

/// Whether the first line is two titles of any kind, with a gap above the row numbers, as pandas and R write them.
fn stands_above_numbered_rows(lines: &[&str]) -> bool {
    let [first, rows @ ..] = lines else { return false };
    let Ok(titles) = Fields::of(first) else { return false };
    let Ok(rows) = rows.iter().map(|row| Fields::of(row)).collect::<Result<Vec<_>>>() else { return false };
    let has_gap = match &titles.cells[..] {
        [gap, _, _] => gap.is_empty(),
        [_, _] => first.starts_with([' ', '\t']) || first.starts_with("\"V1\"") || first.starts_with("\"X1\""),
        _ => false,
    };
    let is_like_titles = |row: &Fields| row.separator == titles.separator && row.separator != Separator::Arrow;
    // A matrix has the same names along its top and down its side.
    let is_matrix = || rows.iter().map(|row| &row.cells[0]).eq(&titles.cells[titles.cells.len() - 2..]);
    has_gap
        && rows.first().is_some_and(|row| row.cells.len() == 3)
        && rows.iter().all(|row| is_like_titles(row) && row.cells.len() <= 3)
        && starts_with_distinct(&rows)
        && rows.iter().all(|row| is_whole_number(&row.cells[0]))
        && !(is_matrix()
            && rows
                .iter()
                .flat_map(|row| &row.cells[1..])
                .all(|cell| cell.parse::<f64>().is_ok_and(|entry| entry <= 1.0)))
}

fn is_rule(line: &str) -> bool {
    line.contains('|') && line.contains("--") && line.chars().all(|c| "-|:+ ".contains(c))
}

/// Which column has no title, where rows are one cell longer than their header.
enum Untitled {
    None,
    /// Row names, which R gives no title.
    First,
    /// A weight or a label.
    Last,
    LikelyLast,
    Either,
}

/// `is_marked` says that the header is written as R or pandas write one above row names.
fn untitled_column(rows: &[Fields], (from, to): (usize, usize), width: usize, is_marked: bool) -> Untitled {
    let longer: Vec<&Fields> = rows.iter().filter(|row| row.cells.len() == width + 1).collect();
    // A row is short where its last cell is empty, but most are full.
    if longer.is_empty() || 2 * longer.len() < rows.len() || rows.iter().any(|row| row.cells.len() > width + 1) {
        return Untitled::None;
    }
    let is_numbered = rows.iter().all(|row| row.cells.first().is_some_and(|cell| is_whole_number(cell)));
    // Both ends of an edge are usually numbers, or neither is.
    let has_like_ends = |shift: usize| {
        let is_number = |row: &Fields, column: usize| is_whole_number(&row.cells[column + shift]);
        longer.iter().all(|row| is_number(row, from) == is_number(row, to) || row.cells[to + shift] == "NA")
    };
    let has_text_in_front = longer.iter().all(|row| !is_whole_number(&row.cells[0]));
    if is_numbered && (is_marked && starts_with_distinct(rows) || has_like_ends(1) && !has_like_ends(0)) {
        return Untitled::First;
    }
    if !starts_with_distinct(rows) || has_like_ends(0) && !has_like_ends(1) {
        return Untitled::Last;
    }
    let counts_from = |first: usize| rows.iter().zip(first..).all(|(row, number)| row.cells[0] == number.to_string());
    if counts_from(0) || counts_from(1) || is_marked && has_text_in_front {
        Untitled::Either
    } else {
        Untitled::LikelyLast
    }
}

fn starts_with_distinct(rows: &[Fields]) -> bool {
    let mut seen = HashSet::default();
    rows.iter().all(|row| row.cells.first().is_some_and(|cell| seen.insert(cell)))
}
