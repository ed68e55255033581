//! `sprague graph`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use sprague::{Answer, Basis, Error, Graph};

use crate::arguments::Play;
use crate::session::{Outcome, Session, printable, remark};
use crate::words::{self, AnswerText, flush_left, flush_right};

#[derive(Args)]
#[command(after_help = "Examples:
  sprague graph edges.txt --tokens a,b
  sprague graph game.dot              (every vertex)
  sprague graph input.txt --header --tokens 1,5 --target 9
  sprague graph edges.txt --dot | dot -Tsvg > edges.svg
  sprague graph tree.txt --hackenbush 1
  sprague graph edges.txt --node-kayles")]
pub struct Options {
    /// An edge list or a DOT file; - for standard input
    file: PathBuf,
    /// The vertices that hold a token. Without it, every vertex is solved by itself
    #[arg(long, value_name = "A,B,...")]
    tokens: Vec<String>,
    /// Whoever moves a token to one of these vertices wins at once
    #[arg(long, value_name = "V,...")]
    target: Vec<String>,
    /// Cut edges instead: all that is no longer joined to one of these vertices falls
    #[arg(long, value_name = "ROOT,...", conflicts_with_all = ["tokens", "length"])]
    hackenbush: Vec<String>,
    /// Take vertices instead: a move takes one with all its neighbours
    #[arg(long, conflicts_with_all = ["tokens", "length", "hackenbush", "dot"])]
    node_kayles: bool,
    /// The first line is no edge: it counts the vertices and edges, or names the columns
    #[arg(long)]
    header: bool,
    /// Print the graph for Graphviz, with its values and winning moves marked
    #[arg(long, conflicts_with = "json")]
    dot: bool,
    #[command(flatten)]
    play: Play,
}

pub fn run(options: &Options, session: &mut Session) -> Outcome {
    let source = session.read(&options.file)?;
    let graph = session.watch(|| Graph::parse(&source, options.header, &session.budget))?;
    graph.warnings().iter().for_each(remark);
    drop(source);
    let (tokens, ground) = (vertices(&options.tokens, &graph)?, vertices(&options.hackenbush, &graph)?);
    let (targets, play) = (vertices(&options.target, &graph)?, &options.play);
    let graph = graph.with_targets(&targets)?.with_lengths(play.length);
    let graph = if play.misere { graph.misere() } else { graph };
    let mut graph = if play.every { graph.in_every_part() } else { graph };
    if options.dot {
        let text =
            session.watch(|| if ground.is_empty() { graph.dot(&tokens) } else { graph.hackenbush_dot(&ground) })?;
        return Ok(session.out.write_all(text.as_bytes())?);
    }
    if options.node_kayles {
        let answer = session.watch(|| graph.node_kayles(play.moves))?;
        return crate::solve::print(&answer, session);
    }
    if ground.is_empty() && tokens.is_empty() {
        return every_vertex(&mut graph, session);
    }
    let answer = session.watch(|| {
        if ground.is_empty() { graph.solve(&tokens, play.moves) } else { graph.hackenbush(&ground, play.moves) }
    });
    crate::solve::print(&answer?, session)
}

fn vertices<'l>(lists: &'l [String], graph: &Graph) -> sprague::Result<Vec<&'l str>> {
    let mut names = Vec::new();
    for list in lists {
        let before = names.len();
        // A vertex's own name may hold a comma.
        if list.contains(',') && graph.vertices().any(|name| name == list) {
            names.push(list.as_str());
        } else {
            names.extend(list.split([',', '，', '、']).map(str::trim).filter(|name| !name.is_empty()));
        }
        if names.len() == before {
            return Err(Error::input(AnswerText::NoVertex { list: &printable(list) }));
        }
    }
    Ok(names)
}

/// Nothing is printed before the first answer, so that an error leaves no half of a table.
fn every_vertex(graph: &mut Graph, session: &mut Session) -> Outcome {
    let width = graph.vertices().map(words::columns).fold(6, usize::max).min(40);
    let row = |[vertex, winner, length, value]: [String; 4]| {
        format!("{}  {}  {}  {value}", flush_left(&vertex, width), flush_left(&winner, 6), flush_right(&length, 6))
    };
    let (is_json, out, mut is_first) = (session.common.json, &mut session.out, true);
    graph.each_vertex(|answer| -> Outcome {
        let is_first = std::mem::take(&mut is_first);
        if is_json {
            return Ok(write!(out, "{}{}", if is_first { r#"{"vertices":["# } else { "," }, as_json(answer))?);
        }
        if is_first {
            let titles =
                [AnswerText::VertexColumn, AnswerText::WinnerColumn, AnswerText::LengthColumn, AnswerText::ValueColumn];
            writeln!(out, "{}", row(titles.map(String::from)))?;
        }
        let length = answer.length.map_or("-".to_owned(), |length| length.to_string());
        let value = answer
            .symbol()
            .unwrap_or_else(|| if answer.instant { AnswerText::InstantWin.into() } else { "-".to_owned() });
        Ok(writeln!(
            out,
            "{}",
            row([printable(&answer.position), AnswerText::of_winner(answer.winner).into(), length, value])
        )?)
    })?;
    if is_json {
        writeln!(out, r#"],"basis":"{}"}}"#, Basis::Computed)?;
    }
    Ok(())
}

fn as_json(Answer { position, winner, value, infinity, length, .. }: Answer) -> serde_json::Value {
    json!({ "name": position, "winner": winner, "value": value, "infinity": infinity, "length": length })
}
