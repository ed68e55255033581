//! `sprague graph`.

use std::io::Write;

use serde_json::json;
use sprague::{Basis, Error, Graph};

use crate::arguments;
use crate::session::{Outcome, Session, printable, remark};

pub fn run(options: &arguments::Graph, session: &mut Session) -> Outcome {
    let source = session.read(&options.file)?;
    let mut graph = session.watch(|| Graph::parse(&source, options.header, &session.budget))?;
    graph.warnings().iter().for_each(remark);
    drop(source);
    if options.tokens.is_empty() {
        return every_vertex(&mut graph, session);
    }
    let mut tokens = Vec::new();
    for list in &options.tokens {
        // A vertex's own name may hold a comma.
        if list.contains(',') && graph.vertices().any(|name| name == list) {
            tokens.push(list.as_str());
        } else {
            tokens.extend(list.split([',', '，', '、']).map(str::trim).filter(|name| !name.is_empty()));
        }
    }
    if tokens.is_empty() {
        return Err(Error::input("--tokens names no vertex").into());
    }
    let answer = session.watch(|| graph.solve(&tokens, options.listing.moves))?;
    crate::solve::print(&answer, session)
}

fn every_vertex(graph: &mut Graph, session: &mut Session) -> Outcome {
    let values = session.watch(|| graph.values())?;
    let vertices = graph.vertices().zip(values);
    if session.common.json {
        let vertices: Vec<_> = vertices.map(|(name, value)| json!({ "name": name, "value": value })).collect();
        return session.print_json(&json!({ "vertices": vertices, "basis": Basis::Computed }));
    }
    let width = graph.vertices().map(|name| name.chars().count()).fold(6, usize::max).min(40);
    writeln!(session.out, "{:width$}  value", "vertex")?;
    Ok(vertices
        .into_iter()
        .try_for_each(|(name, value)| writeln!(session.out, "{:width$}  {value}", printable(name)))?)
}
