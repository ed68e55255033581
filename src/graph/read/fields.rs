//! One line of an edge list, cut into fields.
//!
//! A CSV reader would do for what programs write. Typed files also have arrows, comments, brackets, full-width
//! punctuation and a separator that changes from line to line, and one file may be both.

use std::borrow::Cow;

use super::require_text;
use crate::base::message::GraphText;
use crate::base::{Error, Result, plain_char};

const ARROWS: &[&str] = &["-->", "->", "=>", "→", "－＞", UNDIRECTED];
const UNDIRECTED: &str = " -- ";
/// In the order in which they are tried: `1,5;2,5` has two fields.
const SEPARATORS: [char; 4] = [';', ',', '\t', '|'];

/// What stands between the names on a line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Separator {
    Arrow,
    Char(char),
    Space,
}

pub(super) struct Fields<'t> {
    /// Without their quotes, and without empty ones at the end.
    pub cells: Vec<Cow<'t, str>>,
    pub separator: Separator,
    /// Whether it is written `a -- b`.
    pub is_undirected: bool,
}

impl<'t> Fields<'t> {
    /// Finds the separator from the line alone.
    pub fn of(line: &'t str) -> Result<Fields<'t>> {
        let text = unwrapped(without_closing(uncommented(line)?).trim_start());
        if let Some(edge) = Fields::before_attributes(text) {
            return Ok(edge);
        }
        let fields = Fields::of_bare(text)?;
        let is_pair = |cell: &Cow<str>| cell.contains(',') && unwrapped(cell).len() < cell.len();
        if fields.separator == Separator::Char(',') && !text.contains('"') && fields.cells.iter().all(is_pair) {
            return Err(Error::invalid(GraphText::EdgesOrPairs).hint(GraphText::HeaderForPairs));
        }
        Ok(fields)
    }

    /// networkx ends a line with the edge's attributes: `3 2 {'weight': 7}`.
    fn before_attributes(text: &'t str) -> Option<Fields<'t>> {
        if !text.ends_with('}') {
            return None;
        }
        // Each of the two vertices may be an empty set.
        let mut starts = text.match_indices('{').map(|(at, _)| at).filter(|&at| is_attributes(&text[at..])).take(3);
        starts.find_map(|start| {
            let gap = &text[without_closing(&text[..start]).len()..start];
            let edge = Fields::of_bare(&text[..start - gap.len()]).ok()?;
            let is_same_gap = match edge.separator {
                Separator::Char(own) => gap.contains(own),
                Separator::Space | Separator::Arrow => !gap.is_empty() && gap.trim().is_empty(),
            };
            (is_same_gap && edge.cells.len() == 2).then_some(edge)
        })
    }

    fn of_bare(text: &'t str) -> Result<Fields<'t>> {
        let bare: String = visible(text).map(|(_, c)| c).collect();
        if bare.contains("<-") || bare.contains('←') {
            return Err(Error::invalid(GraphText::BackwardArrow));
        }
        if ARROWS.iter().any(|arrow| bare.contains(arrow)) {
            require_plain_chain(&bare)?;
            let is_undirected = bare.contains(UNDIRECTED);
            return Ok(Fields { cells: cut(text, Separator::Arrow), separator: Separator::Arrow, is_undirected });
        }
        let separator = match SEPARATORS.into_iter().find(|&c| bare.contains(c)) {
            // Nobody types a tab inside a name, so commas between tabs belong to the names.
            _ if bare.contains('\t') && bare.split('\t').all(|part| !has_loose_punctuation(part)) => {
                if bare.contains("\t\t") { Separator::Space } else { Separator::Char('\t') }
            }
            Some(c) => Separator::Char(c),
            None if bare.split_whitespace().next().is_some_and(|first| first.ends_with(':')) => {
                return Err(Error::invalid(GraphText::Successors).hint(GraphText::OneEdgeALine));
            }
            None => Separator::Space,
        };
        Ok(Fields::from_cells(cut(text, separator), separator))
    }

    pub fn from_cells(mut cells: Vec<Cow<'t, str>>, separator: Separator) -> Fields<'t> {
        while cells.pop_if(|last| last.is_empty()).is_some() {}
        Fields { cells, separator, is_undirected: false }
    }
}

/// Between arrows all is one name, so whatever else stood there would become part of it.
fn require_plain_chain(bare: &str) -> Result<()> {
    let chain = ARROWS.iter().fold(bare.to_owned(), |chain, arrow| chain.replace(arrow, "\n"));
    let names: Vec<&str> = chain.split('\n').collect();
    // In `a->b c->d` the space parts two edges; in `a -> b c -> d` it is inside a name.
    let is_two_ends = |name: &&str| name.trim().len() == name.len() && name.contains(' ');
    if names.iter().any(|name| name.trim().contains([',', ';', '\t']))
        || !bare.contains(UNDIRECTED) && names.len() > 2 && names[1..names.len() - 1].iter().any(is_two_ends)
    {
        return Err(Error::invalid(GraphText::ArrowToMany).hint(GraphText::SeparateEdges));
    }
    Ok(())
}

/// Whether a comma or semicolon at its start or end shows that those are the separators.
pub(super) fn has_loose_punctuation(part: &str) -> bool {
    let is_punctuation = |c| matches!(plain_char(c), ',' | ';');
    part.trim().starts_with(is_punctuation) || part.trim().ends_with(is_punctuation)
}

pub(super) fn has_arrow(text: &str) -> bool {
    ARROWS.iter().any(|arrow| text.contains(arrow))
}

/// All the cells, empty ones too.
pub(super) fn cut(text: &str, separator: Separator) -> Vec<Cow<'_, str>> {
    let (mut cells, mut start) = (Vec::new(), 0);
    for (at, c) in visible(text) {
        let own_width = || text[at..].chars().next().map(char::len_utf8);
        let width = match separator {
            _ if c == '"' || at < start => None,
            Separator::Arrow => ARROWS.iter().find(|arrow| text[at..].starts_with(**arrow)).map(|arrow| arrow.len()),
            Separator::Char(own) if c == own => own_width(),
            Separator::Space if c.is_whitespace() => own_width(),
            Separator::Char(_) | Separator::Space => None,
        };
        if let Some(width) = width {
            if separator != Separator::Space || at > start {
                cells.push(unquoted(&text[start..at]));
            }
            start = at + width;
        }
    }
    cells.push(unquoted(&text[start..]));
    cells
}

/// Each character's place and plain form. What is in quotes shows as `"`.
fn outside_quotes(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_quoted = false;
    text.char_indices().map(move |(at, c)| {
        let c = plain_char(c);
        is_quoted ^= c == '"';
        (at, if is_quoted { '"' } else { c })
    })
}

/// The same, and so does what is in the brackets of names such as `(0, 1)` or `nim(1, 2)`.
fn visible(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (hides_brackets, mut depth) = (has_tuple(text), 0);
    outside_quotes(text).map(move |(at, c)| {
        if hides_brackets {
            depth += nesting(c);
        }
        (at, if depth > 0 { '"' } else { c })
    })
}

fn nesting(c: char) -> isize {
    match c {
        '(' | '[' | '{' => 1,
        ')' | ']' | '}' => -1,
        _ => 0,
    }
}

/// Names may be strings of brackets, as in `((,))`, so a tuple has a letter, a digit or a quote besides its comma.
fn has_tuple(text: &str) -> bool {
    let (mut depth, mut has_comma, mut has_item) = (0, false, false);
    for (_, c) in outside_quotes(text) {
        depth += nesting(c);
        if depth < 0 {
            return false;
        }
        has_comma |= depth > 0 && c == ',';
        has_item |= depth > 0 && (c.is_alphanumeric() || c == '"');
    }
    depth == 0 && has_comma && has_item
}

/// A `#` with a blank on each side starts a comment.
pub(super) fn uncommented(line: &str) -> Result<&str> {
    require_text(line)?;
    let mut previous = '"';
    for (at, c) in outside_quotes(line) {
        if c == '#' && matches!(previous, ' ' | '\t') && line[at..].chars().nth(1).is_none_or(char::is_whitespace) {
            return Ok(&line[..at]);
        }
        previous = c;
    }
    if has_open_quote(line) { Err(Error::invalid(GraphText::OpenQuote)) } else { Ok(line) }
}

pub(super) fn has_open_quote(text: &str) -> bool {
    text.chars().filter(|&c| plain_char(c) == '"').count() % 2 == 1
}

pub(super) fn without_closing(text: &str) -> &str {
    text.trim_end_matches(|c| matches!(plain_char(c), ',' | ';' | ' ' | '\t'))
}

/// `a, b` for `(a, b)` or `[a, b]`.
pub(super) fn unwrapped(text: &str) -> &str {
    for (open, close) in [('(', ')'), ('[', ']')] {
        let Some(inner) = text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close)) else { continue };
        if !inner.contains(close) {
            return inner.trim();
        }
    }
    text
}

fn unquoted(field: &str) -> Cow<'_, str> {
    let field = field.trim_matches(|c| plain_char(c).is_whitespace());
    let between = |quote| field.strip_prefix(|c| plain_char(c) == quote)?.strip_suffix(|c| plain_char(c) == quote);
    match between('"').or_else(|| between('\'')) {
        Some(inner) if inner.contains("\"\"") => inner.trim().replace("\"\"", "\"").into(),
        Some(inner) => inner.trim().into(),
        None => field.into(),
    }
}

/// Whether it is a dictionary, as Python or JSON writes one.
pub(super) fn is_attributes(text: &str) -> bool {
    let Some(inside) = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) else { return false };
    inside.is_empty() || inside.starts_with(['\'', '"']) && inside.contains(':')
}

pub(super) fn is_whole_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim();
    line.starts_with(['#', '%'])
        || line.starts_with("//")
        || line.starts_with("```")
        || line.starts_with("sep=") && line.len() <= 5
}

pub(super) fn is_blank(line: &str) -> bool {
    is_comment(line) || line.chars().all(|c| c.is_whitespace() || matches!(plain_char(c), ',' | ';' | ' ' | '"'))
}

/// Takes the first line off a text. A quoted cell may hold line ends, as a note in a spreadsheet does.
pub(super) fn take_line<'t>(rest: &mut &'t str, separator: Separator) -> &'t str {
    let line_end = |from: usize| rest[from..].find('\n').map_or(rest.len(), |length| from + length);
    let mut end = line_end(0);
    if let Separator::Char(separator) = separator
        && has_open_quote(&rest[..end])
        && !is_comment(&rest[..end])
        && uncommented(&rest[..end]).is_err()
        && let Some(closing) = end_of_cell(rest, end, separator)
    {
        end = line_end(closing);
    }
    let line = &rest[..end];
    *rest = rest.get(end + 1..).unwrap_or_default();
    line
}

/// The place after the quote that closes the cell which is open at `from`, unless the quotes are stray ones.
fn end_of_cell(text: &str, from: usize, separator: char) -> Option<usize> {
    let mut at = from;
    loop {
        at += text[at..].find('"')? + 1;
        match text[at..].chars().next() {
            Some('"') => at += 1,
            next => {
                let is_opened = text.starts_with('"') || text[..from].contains(&format!("{separator}\""));
                return (is_opened && next.is_none_or(|c| c == separator || c == '\n')).then_some(at);
            }
        }
    }
}
