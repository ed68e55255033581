//! Graph files. Each gives the graph that its writer meant, or a message that says why it may not.

mod dot;
mod doubts;
mod edge_list;
mod fields;
mod foreign;
mod layout;

use super::Builder;
use crate::base::{Error, Result, Source};

const ONE_EDGE_A_LINE: &str = "write one edge a line: `a b`";

pub(super) fn read(source: &Source, has_header: bool, builder: &mut Builder) -> Result<()> {
    if dot::is_dot(source) {
        dot::read(source, builder)?;
    } else {
        foreign::refuse(source)?;
        edge_list::read(source, has_header, builder)?;
    }
    if builder.names.len() == 0 {
        return Err(Error::input(format!("{} has no edges", source.name())).hint(ONE_EDGE_A_LINE));
    }
    if builder.edges.is_empty() {
        builder.warn(Error::input(format!("{} names vertices, but no edge", source.name())).hint(ONE_EDGE_A_LINE));
    }
    builder.warnings.extend(builder.names.look_alike());
    Ok(())
}

/// A piece of the file that was not decoded is no name.
fn require_text(piece: &str) -> Result<()> {
    if piece.contains([char::REPLACEMENT_CHARACTER, '\0']) {
        return Err(Error::input("this is not UTF-8 text").hint("save it as UTF-8"));
    }
    Ok(())
}
