//! Automata in the formats of other programs.

use std::fmt::Write;

use crate::automata::{Alphabet, DEAD, Dfa, Numeration, State};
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
pub(crate) fn draw(dfa: &Dfa, names: &[String], format: AutomatonFormat) -> Result<String> {
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = match format {
        AutomatonFormat::Dot => dot(dfa, names, &mut text),
        AutomatonFormat::Walnut => walnut(dfa, walnut_system(dfa.numeration())?, &mut text),
    };
    Ok(text)
}

fn dot(dfa: &Dfa, names: &[String], out: &mut String) -> std::fmt::Result {
    let title = format!("{} digits of {}, highest first", dfa.numeration(), names.join(", "));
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

fn walnut_system(numeration: Numeration) -> Result<String> {
    match numeration {
        Numeration::Base(base) => Ok(format!("msd_{base}")),
        Numeration::ZECKENDORF => Ok("msd_fib".to_owned()),
        Numeration::PELL => Ok("msd_pell".to_owned()),
        other => Err(Error::new(Cause::Method, LawText::NoWalnutName { digits: other.name() })),
    }
}

/// Walnut starts in state 0.
fn walnut(dfa: &Dfa, system: String, out: &mut String) -> std::fmt::Result {
    writeln!(out, "{}", vec![system; dfa.tracks().len()].join(" "))?;
    for state in dfa.start()..dfa.states() as State {
        writeln!(out, "\n{} {}", state - dfa.start(), u8::from(dfa.accepts(state)))?;
        for (digits, to) in transitions(dfa.alphabet(), dfa.row(state)) {
            writeln!(out, "{} -> {}", digits.join(" "), to - 1)?;
        }
    }
    Ok(())
}
