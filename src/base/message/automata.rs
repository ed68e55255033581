//! Numerations, and automata that cannot be built.

use super::Message;
use crate::base::Integer;

super::catalogue! {
    AutomataText {
        // The names of numerations.
        Binary => "binary" | "二进制",
        Zeckendorf => "Zeckendorf" | "齐肯多夫",
        Pell => "Pell" | "佩尔",
        Base { base: u8 } => "base-{base}" | "{base} 进制",
        Ostrowski { term: u8 } => "Ostrowski [{term}, {term}, ...]" | "Ostrowski [{term}, {term}, ...]",
        PairedOstrowski { term: u8 } => "paired Ostrowski [1, {term}, 1, {term}, ...]"
            | "成对的 Ostrowski [1, {term}, 1, {term}, ...]",

        NeedsTwoNumerations { one: Message, other: Message } => "this needs both {one} and {other} digits"
            | "这里同时需要 {one} 和 {other} 两种数位",
        NumerationsDoNotMix { one: Message, other: Message } => "{one} and {other} digits do not mix"
            | "{one} 和 {other} 两种数位不能混用",
        FactorTooLarge { factor: Integer } => "the factor {factor} is too large for an automaton"
            | "系数 {factor} 对自动机来说太大",
        NumberTooLong => "a number is too long for an automaton" | "有一个数对自动机来说太长",
        TooManyTracks { tracks: usize } => "an automaton would read {tracks} numbers at once"
            | "自动机需要同时读入 {tracks} 个数",
        TooManyStates { states: usize } => "an automaton grew past {states} states" | "自动机的状态数超过了 {states}",
        Malformed => "an automaton lacks a state, or does not ignore leading zeros"
            | "自动机缺少状态，或者没有忽略前导零",
    }
}
