//! Numerations, and automata that cannot be built.

use super::Message;
use crate::base::Integer;

super::catalogue! {
    AutomataText {
        // The names of numerations.
        Binary => "binary",
        Zeckendorf => "Zeckendorf",
        Pell => "Pell",
        Base { base: u8 } => "base-{base}",
        Ostrowski { term: u8 } => "Ostrowski [{term}, {term}, ...]",
        PairedOstrowski { term: u8 } => "paired Ostrowski [1, {term}, 1, {term}, ...]",

        NeedsTwoNumerations { one: Message, other: Message } => "this needs both {one} and {other} digits",
        NumerationsDoNotMix { one: Message, other: Message } => "{one} and {other} digits do not mix",
        FactorTooLarge { factor: Integer } => "the factor {factor} is too large for an automaton",
        NumberTooLong => "a number is too long for an automaton",
        TooManyTracks { tracks: usize } => "an automaton would read {tracks} numbers at once",
        TooManyStates { states: usize } => "an automaton grew past {states} states",
        Malformed => "an automaton lacks a state, or does not ignore leading zeros",
    }
}
