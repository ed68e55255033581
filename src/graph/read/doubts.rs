//! Signs that an edge list, though it could be read, may not have been read as it was meant.

use super::fields::{Fields, Separator, is_comment, is_whole_number};
use super::layout::Layout;
use crate::base::message::{GraphText, Setting};
use crate::base::{Error, Source};
use crate::graph::Builder;
use crate::rules::abridged;

/// What R, pandas, SQL and Excel write in an empty cell.
const MISSING: &[&str] = &["NA", "<NA>", "NaN", "nan", "None", "NULL", "#N/A", "\\N"];
/// Titles that say nothing of their columns. pandas numbers them, and R writes `V1` or `X1`.
const BLAND_TITLES: &[[&str; 2]] =
    &[["0", "1"], ["V1", "V2"], ["X1", "X2"], ["u", "v"], ["node1", "node2"], ["Column1", "Column2"]];

pub(super) fn warn(source: &Source, layout: &Layout, builder: &mut Builder) {
    let doubts = [
        title_as_edge(source, layout, builder),
        repeated_header(source, layout, builder),
        edge_as_comment(source, layout, builder),
        missing_value(builder),
        number_in_two_forms(builder),
    ];
    for doubt in doubts.into_iter().flatten() {
        builder.warn(doubt);
    }
}

/// The first edge is joined to no other, and is unlike the others.
fn title_as_edge(source: &Source, layout: &Layout, builder: &Builder) -> Option<Error> {
    let sample = layout.sample();
    let [line, next, ..] = sample[..] else { return None };
    let (first, second) = (layout.fields(line).ok()?, layout.fields(next).ok()?);
    let [from, to] = &first.cells[..] else { return None };
    if layout.table.is_some() || first.separator == Separator::Arrow {
        return None;
    }
    let is_numeric = |fields: &Fields| fields.cells.iter().all(|cell| is_whole_number(cell));
    let is_bland = BLAND_TITLES.contains(&[&**from, &**to]) && !(is_numeric(&first) && is_numeric(&second));
    let is_unlike = second.cells.len() > 1 && first.separator != second.separator
        || is_numeric(&second) && !is_whole_number(from) && !is_whole_number(to);
    // Its ends are the first two vertices.
    let is_apart = || builder.edges.iter().skip(1).all(|&(from, to)| from > 1 && to > 1);
    ((is_bland || is_unlike) && is_apart()).then(|| {
        let doubt = Error::invalid(GraphText::MayBeTitle);
        doubt.at(&source.span_of(line.trim())).hint(GraphText::IfSoAdd { setting: Setting::Header })
    })
}

fn repeated_header(source: &Source, layout: &Layout, builder: &Builder) -> Option<Error> {
    let header = layout.table.as_ref()?.header.trim();
    let titles = Fields::of(header).ok()?;
    let is_vertex = |title: &str| !is_whole_number(title) && builder.names.get(title).is_some();
    // One title may be a vertex by chance; two look like an edge.
    (titles.cells.iter().filter(|title| is_vertex(title)).count() >= 2).then(|| {
        let doubt = Error::invalid(GraphText::TitlesAreVertices);
        doubt.at(&source.span_of(header)).hint(GraphText::KeepOneHeader)
    })
}

/// A name such as `#1` is a vertex at the end of a line, and starts a comment at its beginning.
fn edge_as_comment(source: &Source, layout: &Layout, builder: &Builder) -> Option<Error> {
    if !builder.names.has_text("#") && !builder.names.has_text("%") && !builder.names.has_text("//") {
        return None;
    }
    let starts_with_vertex = |line: &&str| {
        let is_vertex = |name: &str| name.len() > 1 && builder.names.get(name).is_some();
        layout.fields(line).is_ok_and(|fields| layout.ends(&fields).first().is_some_and(|name| is_vertex(name)))
    };
    let line = layout.body.lines().filter(|line| is_comment(line)).find(starts_with_vertex)?;
    let doubt = Error::invalid(GraphText::CommentMayBeEdge);
    Some(doubt.at(&source.span_of(line)).hint(GraphText::QuoteIfEdge))
}

fn missing_value(builder: &Builder) -> Option<Error> {
    let &name = MISSING.iter().find(|name| builder.names.get(name).is_some())?;
    let doubt = Error::invalid(GraphText::MayBeEmptyCell { name });
    Some(doubt.hint(GraphText::LeaveCellEmpty))
}

/// pandas writes `2.0` in a column with an empty cell, and R writes `1e+05`.
fn number_in_two_forms(builder: &Builder) -> Option<Error> {
    if !builder.names.has_text(".0") && !builder.names.has_text("e+") {
        return None;
    }
    builder.names.iter().filter(|name| name.ends_with(".0") || name.contains("e+")).find_map(|name| {
        let whole = name.parse::<f64>().ok()?.to_string();
        builder.names.get(&whole)?;
        let [first, second] = [whole, name.to_owned()].map(abridged);
        let doubt = Error::invalid(GraphText::DifferentVertices { first, second });
        Some(doubt.hint(GraphText::SaveAsIntegers))
    })
}
