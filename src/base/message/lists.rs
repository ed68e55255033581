//! Laws of lists: what they rest on, and why there is none.

use super::{Message, Setting};

super::catalogue! {
    ListText {
        // What was looked at
        Lists { count: usize, length: usize, largest: String } =>
            "{count} positions (lengths up to {length}, items up to {largest})"
            | "{count} 个局面（长度不超过 {length}，元素不超过 {largest}）",
        Trees { count: usize, nodes: usize } => "{count} trees of up to {nodes} nodes"
            | "{count} 棵不超过 {nodes} 个结点的树",
        NoPositions => "no position that a search could settle" | "0 个能靠搜索确定的局面",
        LeavingOutErrors { range: Message, count: usize } => "{range}, leaving out {count} at which the rule fails"
            | "{range}（不含规则出错的 {count} 个）",
        Cycle { range: Message, cycle: Message } => "{range}; some positions have no value, since {cycle}"
            | "{range}；有些局面没有 SG 值，因为 {cycle}",
        AndProbed { count: usize } => ", and consistent with the moves of {count} more, most of them larger"
            | "，并与另外 {count} 个局面（多数更大）的走法相容",
        Tested { range: Message, probed: Option<Message> } =>
            "true for {range}{probed}"
            | "经检验对 {range} 成立{probed}",

        Where { domain: String } => "where {domain}" | "限于 {domain}",

        // What was tried
        Sums => "the xor of one function over the items, gaps, runs, places or subtrees"
            | "对各元素、相邻差、连续段、位置或子树取同一个函数，再求异或和",
        Folds => "formulas in sums, xors, extremes, counts and places of those lists, with up to four cases"
            | "由这些列表的总和、异或和、最值、计数和位置组成的公式，至多分四种情况",
        NarrowerDomain { domain: String } => "the same where {domain}" | "在 {domain} 的条件下做同样的尝试",
        LostByLength => "The first lost positions that were met, by length" | "最先遇到的必败态，按长度排列",
        WonByLength => "Most positions are lost. The first won ones that were met, by length"
            | "大多数局面必败。最先遇到的必胜态，按长度排列",
        ValuesByLength => "The first values, by length" | "开头的 SG 值，按长度排列",

        // Refusals
        ItemsAreIntegers => "a list axis holds integers, or is a tree of nested lists"
            | "列表变量的元素须为整数，或者它是由嵌套列表构成的树",
        RangeOfTree { name: String } => "`{name}` is a tree, which has no items for a range to bound"
            | "`{name}` 是一棵树，没有可以用范围限定的元素",
        RangeTooLarge { name: String } => "the range of `{name}` starts past 2^62, where no position can be searched"
            | "`{name}` 的范围从 2^62 以上开始，那里的局面都无法搜索",
        NothingSettled { position: String } => "no position of {position} could be settled by search"
            | "{position} 没有任何局面能靠搜索确定",
        NarrowTheDomain { time: Setting } => "a range may keep the positions small, and {time} searches longer"
            | "给出范围可以让局面小一些，用 {time} 可以搜索得更久",
        BySearch => "a search" | "搜索",

        // Proofs
        TheSum => "the sum" | "总和",
        TheLength => "the length" | "长度",
        TheItems => "the items, of which one gives way to smaller ones" | "元素（某个元素被换成若干更小的元素）",
        TheLastChanged => "the last item that it changes" | "被改动的最后一个元素",
        TheFirstChanged => "the first item that it changes" | "被改动的第一个元素",
        OrElse { earlier: Message, later: Message } => "{earlier}, or else {later}"
            | "{earlier}，或在其不变时减小 {later}",
        ByItems { reason: Message } => "the list is the sum of its items (Sprague-Grundy), and for one item: {reason}"
            | "列表是各元素的游戏的和（SG 定理），而对单个元素：{reason}",
        ByFolds { measure: Message } =>
            "by induction, as each move lowers {measure}; automata decide it for the few items that a move touches, and the folds of the rest"
            | "通过归纳法，因为每一步都会减小 {measure}；自动机对一步涉及的少数元素和其余元素的汇总量作出判定",
        ProvedUpTo { longest: usize } => "; proved for lists of up to {longest} items of any size"
            | "；对不超过 {longest} 个元素（大小不限）的列表已证明",
        Unproved { tested: Message, short: Option<Message>, obstacle: Message } =>
            "{tested}{short}; not proved in general, because {obstacle}"
            | "{tested}{short}；一般情形尚未证明，因为 {obstacle}",
        NoProofOfTrees => "no method of proof reads trees" | "现有的证明方法都不能处理树",
        NoProofOfRecursion => "no method of proof reads a recursion" | "现有的证明方法都不能处理递归",
    }
}
