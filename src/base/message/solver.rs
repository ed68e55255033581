//! Questions about positions and regions, and what their answers rest on.

use super::{Message, Setting};
use crate::base::Integer;

super::catalogue! {
    SolverText {
        // What an answer rests on.
        ByRetrograde => "retrograde analysis of every position that play can reach",
        ByGeneralisedValues => "the generalised Sprague-Grundy values (Smith, Fraenkel)",
        GeneralisedSince { cycle: Message } => "generalised values, since {cycle}",
        BySuspense => "the part that lasts longest decides (Smith's suspense numbers)",
        ByWinLine => "a `win` line of the rule",
        ByTameSum =>
            "a sum of tame games is won like Nim, but the other way round when no heap is above 1 (Bouton, Conway)",
        BySimplifiedSums => "a search of the sums that play can reach, each simplified",

        // Sums.
        OnlyOutcomeKnown { part: String } => "this sum depends on the value of {part}, and only its outcome is known",
        ToComputeValue { obstacle: Message } => "to compute the value, {obstacle}",
        NoFormulaForValues => "no formula is known for these values",
        AllowLargerTable { memory: Setting, timeout: Setting } => "{memory} and {timeout} allow a larger table",
        MustListAll { cycle: Message } => "all positions must be listed, since {cycle}",
        WinLineInEveryPart => "a game with a `win` line cannot be played in every part at once",
        HeapsBesideWildGame { largest: usize } =>
            "beside a game that is not tame, only one Nim heap may be above {largest}",

        // Regions.
        NoFreeVariable => "this position has no free variable to serve as an axis",
        WriteVariable =>
            "write a variable where a number should vary, as in `kayles(n)`; `solve` takes a single position",
        UnknownAxis { name: String } => "there is no axis `{name}`",
        AxesAre { names: String } => "the axes are {names}",
        TwoRanges { name: String } => "the axis `{name}` is given two ranges",
        EmptyRange { name: String, from: Integer, to: Integer } =>
            "the range of `{name}` is empty: it runs from {from} to {to}",
        CellsMisfitAxes => "a table needs an axis, and one cell for each point of its axes",
        BadTuples => "the number of heaps must be at least 0, and the modulus at least 1",
        MisereTuples => "tuples of heaps are counted only in normal play",
        TupleValuesTooLarge { bits: usize } => "tuples are counted only for values below 2^{bits}",
        GivesRemainder { setting: Setting } => "{setting} gives the remainder",
    }
}
