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
        BySearch => "a search of every position that play can reach",
        ByForcedPlay => "a search that stops at the first lost option, until one player can force the end",
        ByReachedTheorems => "the theorems of the built-in games that play reaches",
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
        NegativeItems { name: String } => "the range of `{name}` starts below 0, and a list holds no negative number",
        TooManyLists { name: String, longest: Integer } =>
            "`{name}` cannot run through all lists of lengths up to {longest}",
        HowListsAreBounded { upto: Setting } => "for a list, {upto} is the greatest length, and a range bounds the items",
        CellsMisfitAxes => "a table needs an axis, and one cell for each point of its axes",
        BadTuples => "the number of heaps must be at least 0, and the modulus at least 1",
        TupleValuesTooLarge { bits: usize } => "tuples are counted only for values below 2^{bits}",
        GivesRemainder { setting: Setting } => "{setting} gives the remainder",
        AtPoint { point: String } => "at {point}",
        NoClosedForm { filter: Setting, sum: Setting } =>
            "over a period, {filter} and {sum} are summed in closed form only if they are built of sums, products, \
            linear comparisons and division by constants",
        ExpectedOneAxis => "expected 1 number, for the one axis",
        ExpectedAxes { count: usize } => "expected {count} numbers, one for each axis",
        EveryPartHasNoQuotient => "a quotient is for play in one part at a time",

        // Game graphs.
        EveryPartNotDrawn => "a game graph is drawn for play in one part at a time",
        TooLargeToDraw => "this position is too large for a game graph",
        MostDrawnPositions { count: usize } => "play from it may reach at most {count} positions",

        // Playing move by move.
        EveryPartNotPlayed => "play in every part can be solved, but not played move by move",
        NoGoodMoveFound => "this position is not lost, but no good move was found",
        NoMoveFound => "no move was found, and not all could be tried",
        MoveNotFound => "that move was not found, and not all could be tried",
        NoMoveGiven => "no move is given",
        NothingToMoveIn => "nothing is left to move in",
        NotAMove { text: String } => "`{text}` is not a way to write a move",
        NoSuchPart { number: usize, count: usize } => "there is no part {number}: the position has {count}",
        NotAPart { text: String } => "{text} is not a part of this position",
        NoInstantWin => "no move wins at once here",
        NoSuchLabel { label: String } => "no move was found with the label {label}",
        TakesNothing => "a move takes at least 1",
        NoSuchHeap { word: String, count: usize } => "there is no heap `{word}`: the position has {count}, counted from 1",
        NoHeapToTakeFrom => "there is no heap to take from: write the new position",
        HeapInOtherPart { heap: usize, part: usize } => "heap {heap} is in part {part}: heaps are counted over all parts",
        NoHeapHolds { amount: String } => "no heap holds {amount}",
        HeapHoldsOnly { heap: usize, size: String } => "heap {heap} holds only {size}",
        OnePartOnly => "a turn moves in one part of the sum, and leaves the others as they are",
        NumbersMisfit { part: String } => "these numbers do not fit {part}",
        GiveEachHeap => "give a size for each of its heaps, or write the new position in full",
        AmbiguousMove => "that could be more than one move",
        WriteEither { first: String, second: String } => "write `{first}` or `{second}`",
        ChangesNothing => "that changes nothing, and the rule has no such move",
        NoMoveLeaves { from: String, to: String } => "no move of {from} leaves {to}",
        NoMoveLeavesNothing { from: String } => "no move of {from} leaves nothing",
        NorOtherReading { first: Message } => "{first}, and no other reading of this is a move",
        RuleInWords { summary: Message } => "the rule: {summary}",
        /// Each of the lines comes after a line break.
        RuleInLines { lines: String } => "the rule:{lines}",
    }
}
