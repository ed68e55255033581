//! Laws of lists: what they rest on, and why there is none.

use super::{Message, Setting};

super::catalogue! {
    ListText {
        // What was looked at
        Lists { count: usize, length: usize, largest: String } =>
            "{count} positions (lengths up to {length}, items up to {largest})",
        Trees { count: usize, nodes: usize } => "{count} trees of up to {nodes} nodes",
        NoPositions => "no position that a search could settle",
        LeavingOutErrors { range: Message, count: usize } => "{range}, leaving out {count} at which the rule fails",
        Cycle { range: Message, cycle: Message } => "{range}; some positions have no value, since {cycle}",
        AndProbed { count: usize } => ", and consistent with the moves of {count} more, most of them larger",
        Tested { range: Message, probed: Option<Message> } =>
            "true for {range}{probed}",

        Where { domain: String } => "where {domain}",

        // What was tried
        Sums => "the xor of one function over the items, gaps, runs, places or subtrees",
        Folds => "formulas in sums, xors, extremes, counts and places of those lists, with up to four cases",
        NarrowerDomain { domain: String } => "the same where {domain}",
        LostByLength => "The first lost positions that were met, by length",
        WonByLength => "Most positions are lost. The first won ones that were met, by length",
        ValuesByLength => "The first values, by length",

        // Refusals
        ItemsAreIntegers => "a list axis holds integers, or is a tree of nested lists",
        RangeOfTree { name: String } => "`{name}` is a tree, which has no items for a range to bound",
        RangeTooLarge { name: String } => "the range of `{name}` starts past 2^62, where no position can be searched",
        NothingSettled { position: String } => "no position of {position} could be settled by search",
        NarrowTheDomain { time: Setting } => "a range may keep the positions small, and {time} searches longer",
        BySearch => "a search",

        // Proofs
        TheSum => "the sum",
        TheLength => "the length",
        TheItems => "the items, of which one gives way to smaller ones",
        TheLastChanged => "the last item that it changes",
        TheFirstChanged => "the first item that it changes",
        OrElse { earlier: Message, later: Message } => "{earlier}, or else {later}",
        ByItems { reason: Message } => "the list is the sum of its items (Sprague-Grundy), and for one item: {reason}",
        ByFolds { measure: Message } =>
            "by induction, as each move lowers {measure}; automata decide it for the few items that a move touches, and the folds of the rest",
        ProvedUpTo { longest: usize } => "; proved for lists of up to {longest} items of any size",
        Unproved { tested: Message, short: Option<Message>, obstacle: Message } =>
            "{tested}{short}; not proved in general, because {obstacle}",
        NoProofOfTrees => "no method of proof reads trees",
        NoProofOfRecursion => "no method of proof reads a recursion",
    }
}
