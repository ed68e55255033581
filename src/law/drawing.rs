//! Automata in the formats of other programs.

use std::fmt::Write;

use crate::automata::{Alphabet, DEAD, Dfa, State, walnut_automaton, walnut_system};
use crate::base::message::LawText;
use crate::base::{Cause, Error, Result};

/// A format for the automaton of a law.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AutomatonFormat {
    /// Graphviz.
    Dot,
    /// A file for the automata library of the prover Walnut.
    Walnut,
}

/// The digits and the target of each step of a row that does not lead to the dead state.
pub(super) fn transitions(alphabet: &Alphabet, row: &[State]) -> impl Iterator<Item = (Vec<String>, State)> {
    let live = row.iter().enumerate().filter(|(_, to)| **to != DEAD);
    live.map(|(letter, &to)| (alphabet.digits(letter).map(|digit| digit.to_string()).collect(), to))
}

/// `names` are those of the tracks.
pub(crate) fn draw(dfa: &Dfa, names: &[String], domain: Option<&str>, format: AutomatonFormat) -> Result<String> {
    if format == AutomatonFormat::Walnut {
        let unnamed = || Error::new(Cause::Method, LawText::NoWalnutName { digits: dfa.numeration().name() });
        return Ok(walnut_automaton(dfa, &walnut_system(dfa.numeration()).ok_or_else(unnamed)?));
    }
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = dot(dfa, names, domain, &mut text);
    Ok(text)
}

fn dot(dfa: &Dfa, names: &[String], domain: Option<&str>, out: &mut String) -> std::fmt::Result {
    let domain = domain.map(|domain| format!(", where {domain}")).unwrap_or_default();
    let title =
        format!("{} digits of {}, highest first{domain}", dfa.numeration().name().in_english(), names.join(", "));
    writeln!(out, "digraph law {{\n  rankdir=LR;\n  label=\"{}\";", title.replace(['"', '\\'], ""))?;
    writeln!(out, "  start [shape=point];\n  start -> 1;")?;
    for state in 1..dfa.states() as State {
        writeln!(out, "  {state} [shape={}circle];", if dfa.accepts(state) { "double" } else { "" })?;
        for (digits, to) in transitions(dfa.alphabet(), dfa.row(state)) {
            writeln!(out, "  {state} -> {to} [label=\"{}\"];", digits.join(","))?;
        }
    }
    writeln!(out, "}}")
}
