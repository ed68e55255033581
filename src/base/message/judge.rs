//! The input files of online judges.

use super::Message;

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
