//! A solved graph in the DOT language.

use std::fmt;

use super::palette::{ENDLESS, INK, LOST, MUTED, PALE};
use crate::base::Winner;

#[derive(Default)]
pub(crate) struct Diagram {
    pub vertices: Vec<Vertex>,
    pub arrows: Vec<Arrow>,
    pub is_undirected: bool,
}

pub(crate) struct Vertex {
    pub name: String,
    pub value: Option<String>,
    /// Who wins with one token here.
    pub winner: Option<Winner>,
    pub tokens: usize,
    /// A target, or the ground.
    pub is_goal: bool,
}

pub(crate) struct Arrow {
    pub from: u32,
    pub to: u32,
    pub is_good: bool,
}

/// Graphviz reads backslashes in every string, and character entities in a label.
fn escaped(text: &str, is_label: bool) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '&' if is_label => "&amp;".to_owned(),
        _ if c.is_control() && is_label => c.escape_default().to_string().replace('\\', "\\\\"),
        _ if c.is_control() => c.escape_unicode().to_string(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, edge) = if self.is_undirected { ("graph", "--") } else { ("digraph", "->") };
        writeln!(f, "{kind} {{")?;
        writeln!(
            f,
            r#"  node [shape=box, style="rounded,filled", fillcolor="{PALE}", color="{MUTED}", fontname="sans-serif"];"#
        )?;
        writeln!(f, r#"  edge [color="{MUTED}", arrowsize=0.7];"#)?;
        for Vertex { name, value, winner, tokens, is_goal } in &self.vertices {
            let (outcome, fill) = match winner {
                Some(Winner::First) => (Some("won"), None),
                Some(Winner::Second) => (Some("lost"), Some(LOST.lighter())),
                Some(Winner::Draw) => (Some("draw"), Some(ENDLESS.lighter())),
                None => (None, None),
            };
            let marks = match tokens {
                0..=3 => " ●".repeat(*tokens),
                _ => format!(" ● × {tokens}"),
            };
            write!(f, r#"  "{}" [label="{}{marks}"#, escaped(name, false), escaped(name, true))?;
            match (value, outcome) {
                (Some(value), Some(outcome)) => write!(f, r"\n{outcome}, value {value}")?,
                (None, Some(outcome)) => write!(f, r"\n{outcome}")?,
                _ => {}
            }
            write!(f, "\"")?;
            fill.iter().try_for_each(|fill| write!(f, r#", fillcolor="{fill}""#))?;
            if *tokens > 0 {
                write!(f, r#", color="{INK}", penwidth=2"#)?;
            }
            writeln!(f, "{}];", if *is_goal { ", peripheries=2" } else { "" })?;
        }
        for Arrow { from, to, is_good } in &self.arrows {
            let [from, to] = [from, to].map(|&end| escaped(&self.vertices[end as usize].name, false));
            write!(f, r#"  "{from}" {edge} "{to}""#)?;
            if *is_good { writeln!(f, r#" [color="{LOST}", penwidth=2.5];"#) } else { writeln!(f, ";") }?;
        }
        writeln!(f, "}}")
    }
}
