//! Rules that pass the checker, but fail or look mistaken at some position.

super::catalogue! {
    EvaluationText {
        WhileEvaluating { position: String } => "while evaluating {position}" | "发生在计算 {position} 时",
        CircularConstant => "this constant is defined in terms of itself" | "这个常量的定义用到了它自己",

        // Integers.
        DivisionByZero => "division by zero" | "除以零",
        GuardIt => "guard it with `if`, or bound the game with `where`"
            | "请用 `if` 排除这种情况，或用 `where` 限定游戏的范围",
        NegativeExponent { number: String } => "the exponent {number} is negative" | "指数 {number} 是负数",
        NegativeShift { number: String } => "the shift {number} is negative" | "移位的位数 {number} 是负数",
        NoFractions => "all numbers are integers, so it must be at least 0" | "所有的数都是整数，所以它至少为 0",
        Undefined { function: &'static str, argument: String } => "`{function}({argument})` is undefined"
            | "`{function}({argument})` 没有定义",
        LeastArgument { least: u32 } =>
            "its argument must be at least {least}: guard it with `if`, or bound the game with `where`"
            | "它的参数至少为 {least}：请用 `if` 排除其他情况，或用 `where` 限定游戏的范围",
        BaseTooSmall { base: String } => "`digits` needs a base of at least 2, not {base}"
            | "`digits` 的进制至少为 2，不能是 {base}",
        TooLargeToFactor => "a number past 2^64 with no small factor cannot be factored or shown prime"
            | "超过 2^64 且没有小因子的数，无法分解，也无法判定为质数",

        // Lists.
        EmptyList { function: &'static str } => "`{function}` of an empty list" | "对空列表求 `{function}`",
        GuardLength => "guard it with `if len(...) > 0`" | "请用 `if len(...) > 0` 排除这种情况",
        NegativeChoice { size: String } => "`choose` cannot pick {size} items" | "`choose` 不能选出 {size} 个元素",
        ZeroStep => "the step of a slice is 0" | "切片的步长是 0",
        IndexPastOneItem { index: String } => "index {index} is out of range for a list of 1 item"
            | "下标 {index} 越界：列表只有 1 个元素",
        IndexPastItems { index: String, length: usize } => "index {index} is out of range for a list of {length} items"
            | "下标 {index} 越界：列表有 {length} 个元素",
        IndicesStartAtZero => "indices start at 0" | "下标从 0 开始",
        GuardIndex => "only a literal such as `h[-1]` counts from the end; guard a computed index with `if`"
            | "只有 `h[-1]` 这样的字面量才从末尾数起；算出来的下标请用 `if` 加以限制",

        // Positions.
        NegativeCopies { count: String } => "a position cannot have {count} copies" | "局面不能有 {count} 份",
        LeastCopies => "the count must be at least 0" | "份数至少为 0",
        Outside { position: String } => "{position} lies outside its game" | "{position} 不在游戏内",
        NeedsCondition { condition: String } => "it needs `{condition}`" | "它须满足 `{condition}`",
        NoNegativeNumber => "a position holds no negative number" | "局面中不能有负数",
        ZeroForNone => "a position holds no negative number: write 0 for \"none\", and count the others from 1"
            | "局面中不能有负数：请用 0 表示“无”，其余从 1 开始编号",

        // Warnings.
        PartlyOutside => "a move is dropped because only some of its parts lie outside the game"
            | "有一种走法只是部分子游戏不在游戏内，却因此整个被舍弃",
        VanishOrRuleOut =>
            "if that part should just vanish, write `max(..., 0)`; if the move is illegal, rule it out with `if`"
            | "如果那个子游戏应当直接消失，请写 `max(..., 0)`；如果这种走法不合法，请用 `if` 排除",
        IdleLine => "this line yields no move at any small position" | "这一行在任何小局面上都不产生走法",
        WriteZeroForNone =>
            "a position holds no negative number, so write 0 for \"none\"; or check the line's conditions"
            | "局面中不能有负数，所以请用 0 表示“无”；或者检查这一行的条件",
        WouldLeave { from: String, part: String } => "from {from} it would leave {part}, which lies outside its game"
            | "从 {from} 出发会留下 {part}，而它不在游戏内",
    }
}
