//! A solved graph in the DOT language.

use std::fmt;

use super::palette::{ENDLESS, INK, LOST, MUTED, PALE};
use crate::base::message::RenderText;
use crate::base::{Message, Voice, Winner};

/// More tokens on a vertex are not taken in at a glance, so they are written as a number.
const MOST_DOTS: usize = 3;

#[derive(Default)]
pub(crate) struct Diagram {
    pub vertices: Vec<Vertex>,
    pub arrows: Vec<Arrow>,
    pub is_undirected: bool,
    pub voice: Voice,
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

/// Graphviz reads backslashes in every string.
fn escaped_name(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => c.escape_unicode().to_string(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

/// In a label it also reads character entities.
fn escaped_label(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '&' => "&amp;".to_owned(),
        _ if c.is_control() => c.escape_default().to_string().replace('\\', "\\\\"),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

impl Vertex {
    /// The second line of its label.
    fn verdict(&self) -> Option<Message> {
        let outcome = Message::from(match self.winner? {
            Winner::First => RenderText::Won,
            Winner::Second => RenderText::Lost,
            Winner::Draw => RenderText::Draw,
        });
        Some(match self.value.clone() {
            Some(value) => RenderText::WithValue { outcome, value }.into(),
            None => outcome,
        })
    }

    fn write(&self, voice: Voice, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#""{}" [label="{}"#, escaped_name(&self.name), escaped_label(&self.name))?;
        if self.tokens <= MOST_DOTS {
            f.write_str(&" ●".repeat(self.tokens))?;
        } else {
            write!(f, " ● × {}", self.tokens)?;
        }
        if let Some(verdict) = self.verdict() {
            write!(f, r"\n{}", verdict.said(voice))?;
        }
        f.write_str("\"")?;
        match self.winner {
            Some(Winner::Second) => write!(f, r#", fillcolor="{}""#, LOST.lighter())?,
            Some(Winner::Draw) => write!(f, r#", fillcolor="{}""#, ENDLESS.lighter())?,
            Some(Winner::First) | None => {}
        }
        if self.tokens > 0 {
            write!(f, r#", color="{INK}", penwidth=2"#)?;
        }
        if self.is_goal {
            f.write_str(", peripheries=2")?;
        }
        f.write_str("]")
    }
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
        for vertex in &self.vertices {
            writeln!(f, "  {};", fmt::from_fn(|f| vertex.write(self.voice, f)))?;
        }
        for Arrow { from, to, is_good } in &self.arrows {
            let [from, to] = [from, to].map(|&end| escaped_name(&self.vertices[end as usize].name));
            write!(f, r#"  "{from}" {edge} "{to}""#)?;
            if *is_good {
                write!(f, r#" [color="{LOST}", penwidth=2.5]"#)?;
            }
            writeln!(f, ";")?;
        }
        writeln!(f, "}}")
    }
}
