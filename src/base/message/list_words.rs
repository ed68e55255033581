//! The words from which a law of lists is made into a sentence. `items` is a plural noun without an article.

use super::Message;

super::catalogue! {
    ListWords {
        // Sentences
        ValueIs { term: Message } => "the value is {term}" | "SG 值等于 {term}",
        LostWhen { condition: Message } => "the player to move loses exactly when {condition}"
            | "先手必败当且仅当 {condition}",
        LostWhenEmptyOr { sentence: Message } => "{sentence}, and also on the empty list"
            | "{sentence}；此外，列表为空时也必败",
        UnlessEmpty { sentence: Message } => "{sentence}, unless the list is empty" | "{sentence}，但列表为空时除外",
        AlwaysLost => "the player to move always loses" | "先手总是必败",
        AlwaysWon => "the player to move always wins" | "先手总是必胜",
        SumOver { items: Message } => "the {items} are independent games, so their values are combined by xor"
            | "把 {items} 各看作一个独立的游戏，SG 值取异或和",

        // Conditions
        Or { left: Message, right: Message } => "{left}, or {right}" | "{left}，或 {right}",
        And { left: Message, right: Message } => "{left}, and {right}" | "{left}，且 {right}",
        Unless { usual: Message, guard: Message, then: Message } => "{usual}; but if {guard}, exactly when {then}"
            | "{usual}；但若 {guard}，则条件改为 {then}",
        BothOrNeither { left: Message, right: Message } => "both of these hold or neither does: {left}; {right}"
            | "这两条同时成立或同时不成立：（{left}）与（{right}）",
        Is { left: Message, right: Message } => "{left} is {right}" | "{left} 等于 {right}",
        IsNot { left: Message, right: Message } => "{left} is not {right}" | "{left} 不等于 {right}",
        Has { left: Message, quality: Message } => "{left} is {quality}" | "{left} {quality}",
        All { items: Message, quality: Message } => "all {items} are {quality}" | "{items} 全都 {quality}",
        Some { items: Message, quality: Message } => "one of the {items} is {quality}"
            | "{items} 中至少有一个 {quality}",

        // Qualities. Their Chinese has its own verb.
        Even => "even" | "为偶数",
        Odd => "odd" | "为奇数",
        Divisible { bound: Message } => "divisible by {bound}" | "能被 {bound} 整除",
        NotDivisible { bound: Message } => "not divisible by {bound}" | "不能被 {bound} 整除",
        EqualTo { bound: Message } => "equal to {bound}" | "等于 {bound}",
        OtherThan { bound: Message } => "other than {bound}" | "不等于 {bound}",
        Above { bound: Message } => "above {bound}" | "大于 {bound}",
        AtMost { bound: Message } => "at most {bound}" | "不超过 {bound}",
        TheLeast => "the least" | "最小值",
        TheGreatest => "the greatest" | "最大值",

        // Numbers
        Twice { term: Message } => "twice {term}" | "{term} 的两倍",
        Parity { term: Message } => "the parity of {term}" | "{term} 模 2 的余数",
        Plus { left: Message, right: Message } => "{left} plus {right}" | "（{left} 加上 {right}）",
        Minus { left: Message, right: Message } => "{left} minus {right}" | "（{left} 减去 {right}）",
        Length { items: Message } => "the number of {items}" | "{items} 的个数",
        Sum { items: Message } => "the sum of the {items}" | "{items} 的总和",
        Xor { items: Message } => "the xor of the {items}" | "{items} 的异或和",
        Gcd { items: Message } => "the greatest common divisor of the {items}" | "{items} 的最大公约数",
        Least { items: Message } => "the least of the {items}" | "{items} 的最小值",
        Greatest { items: Message } => "the greatest of the {items}" | "{items} 的最大值",
        First { items: Message } => "the first of the {items}" | "{items} 中的第一个",
        Last { items: Message } => "the last of the {items}" | "{items} 中的最后一个",
        Inversions { items: Message } => "the number of pairs of {items} that are out of order" | "{items} 的逆序对数",
        Count { items: Message, quality: Message } => "the number of {items} that are {quality}"
            | "{items} 中 {quality} 的项数",
        Before { items: Message, quality: Message } => "the number of {items} up to, but without, the first that is {quality}"
            | "{items} 中第一个 {quality} 的项之前的项数",

        // Lists
        Items => "items" | "元素",
        Letters => "letters" | "字符",
        ItemsOf { list: String } => "items of {list}" | "{list} 的元素",
        Distinct { items: Message } => "distinct {items}" | "去重后的 {items}",
        Gaps { items: Message } => "gaps between neighbouring {items}" | "{items} 中相邻两项之差",
        Frequencies { items: Message } => "frequencies of the {items}" | "{items} 中每种值的出现次数",
        Columns { items: Message } => "column sums of the {items} in binary" | "{items} 在每个二进制位上的 1 的个数",
        AtEvenPlaces { items: Message } => "{items} at the places 0, 2, 4, ..." | "下标为 0, 2, 4, ... 的 {items}",
        AtOddPlaces { items: Message } => "{items} at the places 1, 3, 5, ..." | "下标为 1, 3, 5, ... 的 {items}",
        AfterFirst { items: Message } => "{items} after the first" | "除第一个以外的 {items}",
        BeforeLast { items: Message } => "{items} before the last" | "除最后一个以外的 {items}",
        Runs { items: Message, quality: Message } => "lengths of the runs of {items} {quality}"
            | "{items} 中 {quality} 的各连续段的长度",
        ThatAre { items: Message, quality: Message } => "{items} that are {quality}" | "{items} 中 {quality} 的项",
    }
}
