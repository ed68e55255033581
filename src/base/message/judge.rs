//! Contest problems: their inputs, and the programs for them.

use super::{Message, Setting};

super::catalogue! {
    JudgeText {
        UnknownJudge { name: String } => "unknown judge format `{name}`",
        EndsEarly { what: Message } => "the input ends where {what} should be",
        NotANumber { what: Message, found: String } => "expected {what}, found `{found}`",
        TooSmall { what: Message, least: u32, found: String } => "{what} must be at least {least}, not {found}",
        TooLarge { what: Message } => "{what} is too large",
        GoesOn => "the input goes on after its last case",
        OddHeapCount { count: usize } => "the heaps come in pairs, so their number must be even, not {count}",
        NoSuchVertex { number: usize, last: usize } => "there is no vertex {number}: they run from 0 to {last}",
        TokensDraw => "these tokens draw, since the graph has a cycle",

        // A layout
        HowToWriteLayout => "write it like `T {{ n h[n] }}`, `n m g[n]:text` or `{{ a b }}`",
        Unclosed { symbol: &'static str } => "expected `{symbol}`",
        LayoutGoesOn => "the layout cannot go on with this",
        EmptyQuestion => "a question must read something",
        NestedQuestions => "questions cannot hold questions",
        CountIsNoNumber => "the name before the braces is the number of questions, so it cannot be a list or a word",
        OnlyText => "only `text` can follow a colon",
        ReadTwice { name: String } => "the layout reads `{name}` twice",
        NotInLayout { name: String } => "the layout does not read `{name}`",

        // An input that has a layout
        Named { name: String } => "`{name}`",
        NoNumberFor { what: Message, found: String } => "expected a number for {what}, found `{found}`",
        OutOfRange { what: Message, found: String } => "{what} lies outside its range: it is `{found}`",
        OtherLength { what: Message, wanted: usize, found: usize } => "{what} must have {wanted} letters, not {found}",
        NoSuchLength { name: String, length: String } => "`{name}` cannot have the length {length}",
        FailsCondition { name: String, condition: String } => "`{name}` does not meet the condition `{condition}`",
        PutsOutside { name: String, outside: Message } => "with this `{name}`, {outside}",
        InQuestion { number: usize } => "in question {number}",
        ReadAt { name: String, line: usize, source: String } => "for the `{name}` on line {line} of {source}",

        // Testing a program
        WrongAnswer => "a wrong answer",
        Crash { status: String } => "a failure ({status})",
        TooSlow { seconds: f64 } => "no end within {seconds} s",
        NoValidInput => "no input was found that is valid, and small enough for an exact search",
        SayWhatIsValid { range: Setting, filter: Setting } => "{range} and {filter} say which inputs are valid",
        NoLetters { name: String } => "the letters of `{name}` are not known",
        GiveLetters { name: String, range: Setting } => "give them with {range}, as from 'a' to 'z' for {name}",

        // Writing a program
        Solves { position: String, layout: String } => "Who wins {position}, for the input `{layout}`.",
        InMiserePlay => "It is played so that the player who cannot move wins.",
        NoProgram { position: String, why: Message } => "no law of {position} was found, and {why}",
        TableNeedsRanges => "no table can stand in for one, since the input has no upper bounds",
        GiveRanges { range: Setting } => "with the problem's limits in {range}, the program may compute a table",
        TableTooLarge { most: u64 } => "its range is too large for a table of {most} cells",
        TableTooSlow { moves: String } => "a table of its range takes about {moves} moves",
        TableOfLists => "no table holds lists that change in play",
        TableOfMisereSums => "no table gives the winner of a sum in misère play",
        HasDraws => "some positions of its range are draws",
        TableRefilled => "the table is filled anew whenever a part has other parameters than the last, which may be slow",
        ArgumentPastAWord { game: String } => "an argument of {game} can pass 10^18",
        KeepArgumentInAWord { game: String } => "no argument of {game} may pass 10^18: see that the problem promises this",
        AliasesTooDeep => "its aliases nest too deep",
        SizeNotWritten { size: String } => "a program cannot be written for the length `{size}`",
        TooDeepToWrite { name: String } => "a program cannot be written for `{name}`, whose lists nest more than twice",
        PastAWord { name: String } => "`{name}` can pass 10^18",
        ComputesTable { cells: u64 } => "the program computes the values itself, in a table of {cells} cells",
        ListsLost { count: usize } => "the program lists the {count} lost positions of the range, which a table gave",
        MayBeSlow { moves: String } => "at the full range, the program makes about {moves} moves",
        HoldsOnlyWhere { domain: String } => "the law holds only where {domain}: see that the problem promises this",
        OnlyInRanges => "It is only for inputs within the ranges that were given.",

        // The names of the numbers in an input, which stand for `what`.
        CaseCount => "the number of cases",
        HeapCount => "the number of heaps",
        Heap => "a heap",
        HeapN => "the heap n",
        SecondHeap => "the second heap",
        LargestHeap => "the largest heap n",
        LargestTake => "the largest take m",
        AmountCount => "the number of amounts",
        Amount => "an amount",
        PositionCount => "the number of positions",
        VertexCount => "the number of vertices",
        Vertex => "a vertex",
        EdgeCount => "a vertex's number of edges",
        TokenCount => "the number of tokens",
    }
}
