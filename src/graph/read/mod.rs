//! Graph files. Each gives the graph that its writer meant, or a message that says why it may not.

mod dot;
mod doubts;
mod edge_list;
mod fields;
mod foreign;
mod layout;

use super::Builder;
use crate::base::message::GraphText;
use crate::base::{Error, Result, Source};

pub(super) fn read(source: &Source, has_header: bool, builder: &mut Builder) -> Result<()> {
    if dot::is_dot(source) {
        dot::read(source, builder)?;
    } else {
        foreign::refuse(source)?;
        edge_list::read(source, has_header, builder)?;
    }
    if builder.names.len() == 0 {
        return Err(Error::invalid(GraphText::NoEdges { file: source.name().to_owned() }).hint(GraphText::OneEdgeALine));
    }
    if builder.edges.is_empty() {
        let doubt = Error::invalid(GraphText::OnlyVertices { file: source.name().to_owned() });
        builder.warn(doubt.hint(GraphText::OneEdgeALine));
    }
    builder.warnings.extend(builder.names.look_alike());
    Ok(())
}

/// A piece of the file that was not decoded is no name.
fn require_text(piece: &str) -> Result<()> {
    if piece.contains([char::REPLACEMENT_CHARACTER, '\0']) {
        return Err(Error::invalid(GraphText::NotText).hint(GraphText::SaveAsText));
    }
    Ok(())
}
