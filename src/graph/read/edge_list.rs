//! Edge lists, as people type them and as spreadsheets, pandas, R and networkx save them.

use std::sync::LazyLock;

use super::fields::{Fields, Separator, cut, is_blank, uncommented, unwrapped, without_closing};
use super::layout::Layout;
use super::{dot, doubts};
use crate::base::message::{GraphText, Setting};
use crate::base::{Error, Joint, Message, Result, Source};
use crate::graph::Builder;
use crate::graph::names::plain;

/// A line of counts may declare this many vertices that no edge names.
const MOST_DECLARED: usize = 1 << 28;
/// A declared vertex's name, its start and its slot.
const BYTES_PER_DECLARED: usize = 40;
/// So many lines are worth handing to another thread.
const BATCH: usize = 1 << 15;

pub(super) fn read(source: &Source, has_header: bool, builder: &mut Builder) -> Result<()> {
    let listed = inside_list(source.text());
    let text = listed.unwrap_or(source.text());
    let layout = Layout::of(source, text, has_header, builder)?;
    let mut has_doubted = false;
    let mut rest = layout.body;
    while !rest.is_empty() {
        read_plain_edges(&mut rest, &layout, builder)?;
        let line = layout.take_line(&mut rest);
        if is_blank(line) {
            continue;
        }
        let at_line = |error: Error| error.at(&source.span_of(line.trim()));
        if listed.is_some() {
            require_pair(line).map_err(at_line)?;
        }
        if dot::is_opening(line) {
            return Err(at_line(Error::invalid(GraphText::LateDot).hint(GraphText::RemoveAbove)));
        }
        let row = layout.fields(line).map_err(at_line)?;
        let ends = ends(line, &row, &layout).map_err(at_line)?;
        if !has_doubted && let Some(doubt) = doubt_about(line, &row, &layout) {
            builder.warn(at_line(doubt));
            has_doubted = true;
        }
        if row.is_undirected {
            builder.lacks_direction(|| source.span_of(line.trim()));
        }
        let mut previous = None;
        for name in ends {
            let vertex = builder.vertex(name)?;
            if let Some(from) = previous.replace(vertex) {
                builder.edge(from, vertex)?;
            }
        }
    }
    if layout.table.is_none()
        && let Some(first) = text.lines().map(str::trim).find(|line| !is_blank(line))
    {
        read_counts(first, has_header, source, builder)?;
    }
    doubts::warn(source, &layout, builder);
    Ok(())
}

/// The text between the brackets of a list of pairs, as JSON and Python write one.
fn inside_list(text: &str) -> Option<&str> {
    let inside = text.trim().strip_prefix('[')?.strip_suffix(']')?;
    let first_line = inside.lines().next()?;
    let is_left_open = first_line.matches('[').count() >= first_line.matches(']').count();
    (inside.trim_start().starts_with(['(', '[']) && is_left_open).then_some(inside)
}

fn require_pair(line: &str) -> Result<()> {
    let item = without_closing(line).trim_start();
    if unwrapped(item).len() == item.len() {
        return Err(Error::invalid(GraphText::NotOnePair).hint(GraphText::OneEdgeALine));
    }
    Ok(())
}

/// The vertices that a row names, each with an edge to the next.
fn ends<'f>(line: &str, row: &'f Fields, layout: &Layout) -> Result<Vec<&'f str>> {
    let mut ends = layout.ends(row);
    if row.separator == Separator::Arrow {
        let has_attributes =
            |name: &&str| name.ends_with(']') && name.split_once('[').is_some_and(|(_, list)| list.contains('='));
        if ends.iter().any(|name| has_attributes(name) && !line.contains(&format!("\"{name}\""))) {
            return Err(Error::invalid(GraphText::EdgeWithAttributes).hint(GraphText::WrapInDigraph));
        }
    } else if ends.len() > 2 {
        let hints = [GraphText::EdgesOrHeader, GraphText::SkipsFirstLine { setting: Setting::Header }];
        return Err(Error::invalid(GraphText::TooManyFields { count: ends.len() })
            .hint(Message::joined(hints, Joint::Semicolon)));
    }
    // R puts quotes around all text, so a bare NA is an empty cell.
    if layout.table.as_ref().is_some_and(|table| table.is_quoted) && ends.contains(&"NA") && !line.contains("\"NA\"") {
        ends.retain(|name| *name != "NA");
    }
    if ends.contains(&"") {
        return Err(Error::invalid(GraphText::NamelessVertex));
    }
    if ends.iter().any(|name| name.contains('\n')) {
        return Err(Error::invalid(GraphText::NameOverLines));
    }
    Ok(ends)
}

/// Why a row that is unlike the rest of its file may have been misread.
fn doubt_about(line: &str, row: &Fields, layout: &Layout) -> Option<Error> {
    if row.separator == Separator::Arrow {
        return None;
    }
    let is_parted_by_spaces = row.separator == Separator::Space && layout.separator != Separator::Space;
    if is_parted_by_spaces && row.cells.len() > 1 && layout.names_have_spaces {
        return Some(Error::invalid(GraphText::PartedAtSpace).hint(GraphText::QuoteIfInName));
    }
    let table = layout.table.as_ref()?;
    if row.cells.len() > table.width {
        return Some(Error::invalid(GraphText::LongRow).hint(GraphText::TitleAndQuote));
    }
    let text = uncommented(line).ok().filter(|text| text.len() < line.len())?;
    let is_cut_short = layout.separator != Separator::Space
        && cut(text, layout.separator).len() < table.width
        && cut(line, layout.separator).len() == table.width;
    is_cut_short.then(|| Error::invalid(GraphText::RowCutByComment).hint(GraphText::QuoteIfInName))
}

/// Reads up to the first line that is not plain. In a long run, one batch is split while another is looked up.
fn read_plain_edges(rest: &mut &str, layout: &Layout, builder: &mut Builder) -> Result<()> {
    let shape = PlainShape::of(layout);
    let mut split_batch = || {
        let edges = std::iter::from_fn(|| shape.edge(rest).inspect(|(_, after)| *rest = after));
        edges.map(|(ends, _)| ends).take(BATCH).collect::<Vec<_>>()
    };
    let mut batch = split_batch();
    while batch.len() == BATCH {
        let (added, next) = builder.meter.budget.both(|| builder.edges_between(&batch), &mut split_batch);
        batch = added.map(|()| next)?;
    }
    builder.edges_between(&batch)
}

/// A plain line is only simple names with equal gaps. Large files are all such lines, and need no more than one look.
#[derive(Clone, Copy)]
struct PlainShape {
    columns: [usize; 2],
    width: usize,
    has_header: bool,
    /// The first byte of every gap, where another would be a doubt.
    gap: Option<u8>,
}

impl PlainShape {
    fn of(layout: &Layout) -> PlainShape {
        let gap = match layout.separator {
            Separator::Char(own) if layout.names_have_spaces || layout.names_have_commas => Some(own as u8),
            _ if layout.names_have_spaces => Some(b'-'),
            _ => None,
        };
        match &layout.table {
            Some(table) => PlainShape { columns: [table.from, table.to], width: table.width, has_header: true, gap },
            None => PlainShape { columns: [0, 1], width: 2, has_header: false, gap },
        }
    }

    /// The ends of the edge on the first line and the text after it, if that line is plain.
    fn edge(self, text: &str) -> Option<([&str; 2], &str)> {
        static IS_SIMPLE: LazyLock<[bool; 256]> = LazyLock::new(|| {
            std::array::from_fn(|byte| matches!(byte as u8, b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'.'))
        });
        let is_simple = &*IS_SIMPLE;
        let (mut ends, mut rest, mut usual) = ([""; 2], text, self.gap);
        for column in 0..self.width {
            let length = rest.bytes().position(|byte| !is_simple[usize::from(byte)]).unwrap_or(rest.len());
            let (name, after) = rest.split_at_checked(length).filter(|_| length > 0)?;
            if self.has_header && name == "NA" {
                return None;
            }
            (0..2).filter(|&end| self.columns[end] == column).for_each(|end| ends[end] = name);
            let gap = match after.as_bytes() {
                [] | [b'\n', ..] if column >= self.columns[0].max(self.columns[1]) => {
                    return Some((ends, after.get(1..).unwrap_or_default()));
                }
                // networkx writes this for an edge without attributes.
                [b' ', b'{', b'}', b'\n', ..] if !self.has_header && column == 1 && usual == Some(b' ') => {
                    return Some((ends, &after[4..]));
                }
                [b' ', b'-', b'>', b' ', ..] if !self.has_header => 4,
                [b'-', b'>', ..] if !self.has_header => 2,
                [b',' | b';', b' ', ..] => 2,
                [b',' | b';' | b' ' | b'\t', ..] => 1,
                _ => return None,
            };
            if *usual.get_or_insert(after.as_bytes()[0]) != after.as_bytes()[0] {
                return None;
            }
            rest = &after[gap..];
        }
        None
    }
}

/// A first line of numbers may be the counts of vertices and edges, as in a contest's input.
fn read_counts(line: &str, has_header: bool, source: &Source, builder: &mut Builder) -> Result<()> {
    let at_line = |error: Error| error.at(&source.span_of(line));
    let Ok(fields) = Fields::of(line) else { return Ok(()) };
    let counts: Option<Vec<usize>> = fields.cells.iter().map(|cell| plain(cell).parse().ok()).collect();
    let Some(&[vertices, edges, ..]) = counts.as_deref() else { return Ok(()) };
    // pandas gives columns without names the titles 0 and 1, and no graph has an edge but no vertex.
    if has_header && [vertices, edges] != [0, 1] {
        return declare(vertices, edges, builder).map_err(at_line);
    }
    // With a count of 0 or 1, too many true first edges would look like counts.
    if edges > 1 && edges == builder.edges.len().saturating_sub(1) && vertices >= builder.names.len() - 1 {
        let doubt = Error::invalid(GraphText::MayBeCounts);
        builder.warn(at_line(doubt.hint(GraphText::IfSoAdd { setting: Setting::Header })));
    }
    Ok(())
}

/// Checks a line of counts, and adds the numbered vertices that have no edge.
fn declare(vertices: usize, edges: usize, builder: &mut Builder) -> Result<()> {
    if edges != builder.edges.len() {
        return Err(Error::invalid(GraphText::WrongEdgeCount { announced: edges, found: builder.edges.len() }));
    }
    let first = usize::from(builder.names.get("0").is_none());
    let numbers = first..first + vertices.min(MOST_DECLARED);
    if builder.names.iter().all(|name| name.parse().is_ok_and(|number: usize| numbers.contains(&number))) {
        builder.meter.budget.fits(numbers.len() * BYTES_PER_DECLARED)?;
        numbers.into_iter().try_for_each(|number| builder.vertex(&number.to_string()).map(drop))?;
    }
    Ok(())
}
