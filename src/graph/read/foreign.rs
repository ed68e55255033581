//! Formats that are not read. Many of their lines have two words, and would pass for edges.

use super::fields::{is_attributes, is_whole_number};
use super::layout::SAMPLED_LINES;
use crate::base::message::GraphText;
use crate::base::{Error, Result, Source};

pub(super) fn refuse(source: &Source) -> Result<()> {
    let text = source.text().trim();
    if text.starts_with("PK\u{3}\u{4}") {
        let error = Error::invalid(GraphText::Workbook { file: source.name().to_owned() });
        return Err(error.hint(GraphText::SaveAsCsv));
    }
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).take(SAMPLED_LINES).collect();
    match refusal(source, &lines) {
        Some(refusal) => Err(Error::invalid(refusal).hint(GraphText::SaveAsEdgeList)),
        None => Ok(()),
    }
}

/// Names the format, if the first lines show one.
fn refusal(source: &Source, lines: &[&str]) -> Option<GraphText> {
    let first = lines.first()?.to_lowercase();
    let uncommented: Vec<&str> = lines.iter().copied().filter(|line| !line.starts_with(['#', '%'])).collect();
    let opening = uncommented.first().map(|line| line.to_lowercase()).unwrap_or_default();
    let opens_with = |starts: &[&str]| starts.iter().any(|start| opening.starts_with(start));

    let file = source.name().to_owned();
    Some(if first.starts_with("%%matrixmarket") {
        GraphText::ForeignFormat { file, format: "Matrix Market" }
    } else if first.starts_with('#') && source.name().ends_with(".lgl") {
        // Nothing in its text tells it from an edge list with comments.
        GraphText::ForeignLgl { file }
    } else if opens_with(&["<?xml", "<graphml", "<gexf", "<!doctype", "<html", "<table", "<svg"]) {
        GraphText::ForeignMarkup { file }
    } else if opens_with(&["*vertices", "*network"]) {
        GraphText::ForeignFormat { file, format: "Pajek" }
    } else if opens_with(&[">>graph6<<", ">>digraph6<<", ">>sparse6<<"]) {
        GraphText::ForeignFormat { file, format: "graph6" }
    } else if opens_with(&["leda.graph"]) {
        GraphText::ForeignFormat { file, format: "LEDA" }
    } else if opens_with(&["nodedef>"]) {
        GraphText::ForeignFormat { file, format: "GDF" }
    } else if opens_with(&["dl n=", "dl n ="]) {
        GraphText::ForeignFormat { file, format: "UCINET" }
    } else if is_json(source.text().trim()) {
        GraphText::ForeignJson { file }
    } else if is_gml(&uncommented) {
        GraphText::ForeignFormat { file, format: "GML" }
    } else if is_dimacs(&uncommented) {
        GraphText::ForeignFormat { file, format: "DIMACS" }
    } else if is_mermaid_with_labels(&uncommented) {
        GraphText::ForeignMermaid { file }
    } else if is_multiline_adjacency(&uncommented) {
        GraphText::ForeignAdjacency { file }
    } else if is_trivial_graph_format(source.text(), lines) {
        GraphText::ForeignFormat { file, format: "TGF" }
    } else {
        return None;
    })
}

/// An object, or a list of them. A set such as `{1, 2}` may be a vertex, and a list of pairs is an edge list.
fn is_json(text: &str) -> bool {
    let object = text.strip_prefix('[').unwrap_or(text).trim_start();
    let Some(inside) = object.strip_prefix('{') else { return false };
    inside.split_once('}').is_some_and(|(entries, _)| entries.contains(':'))
}

fn is_gml(lines: &[&str]) -> bool {
    let is_preamble = |line: &&&str| line.starts_with("Creator") || line.starts_with("Version");
    let mut rest = lines.iter().skip_while(is_preamble);
    let Some(after) = rest.next().and_then(|line| line.strip_prefix("graph")) else { return false };
    let after = if after.is_empty() { rest.next().unwrap_or(&"") } else { after.trim_start() };
    after.strip_prefix('[').is_some_and(|body| body.is_empty() || body.starts_with(char::is_whitespace))
}

fn is_dimacs(lines: &[&str]) -> bool {
    let problem = lines.iter().find(|line| !(line.starts_with("c ") || **line == "c"));
    let words: Vec<&str> = problem.map(|line| line.split(' ').collect()).unwrap_or_default();
    matches!(words[..], ["p", _, vertices, edges] if is_whole_number(vertices) && is_whole_number(edges))
}

/// Without labels, its lines are edges with arrows.
fn is_mermaid_with_labels(lines: &[&str]) -> bool {
    let is_opening = |line: &&str| {
        matches!(
            line.trim_end_matches(';').split_once(' '),
            Some(("graph" | "flowchart", "TD" | "TB" | "BT" | "LR" | "RL"))
        )
    };
    lines.iter().take(2).any(is_opening) && lines.iter().any(|line| line.contains(['[', '(', '{', '|', '&']))
}

/// networkx writes a vertex with its number of successors, and then each of those with its attributes.
fn is_multiline_adjacency(lines: &[&str]) -> bool {
    let count = |line: &str| line.rsplit_once(' ')?.1.parse::<usize>().ok();
    let is_successor = |line: &&str| {
        let attributes = line.find(" {").map(|at| &line[at + 1..]);
        attributes.is_some_and(is_attributes)
    };
    let mut rest = lines.iter().skip_while(|line| count(line) == Some(0));
    let Some(successors) = rest.next().and_then(|line| count(line)) else { return false };
    let mut listed = rest.take(successors).peekable();
    listed.peek().is_some() && listed.all(is_successor)
}

/// Numbered labels, a line with only `#`, and then edges between the numbers.
fn is_trivial_graph_format(text: &str, lines: &[&str]) -> bool {
    let is_labelled = |line: &str| {
        line.split_once(' ').is_some_and(|(id, label)| is_whole_number(id) && label.starts_with(char::is_alphabetic))
    };
    if !lines.first().is_some_and(|line| is_labelled(line)) {
        return false;
    }
    let Some((vertices, edges)) = text.split_once("\n#\n") else { return false };
    let ends: Vec<&str> = edges.split_whitespace().take(2).collect();
    ends.len() == 2 && ends.into_iter().all(is_whole_number) && vertices.trim().lines().all(is_labelled)
}
