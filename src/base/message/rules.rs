//! Rules and positions that can be read, but that the checker refuses.

use super::{Message, Setting, TypeText};

super::catalogue! {
    RuleText {
        // Names.
        DeclaredTwice { name: String } => "`{name}` is declared twice" | "`{name}` 声明了两次",
        FirstDeclared { file: Message, line: usize } => "it is first declared at {file}:{line}"
            | "第一次声明在 {file}:{line}",
        HidesName { name: String } => "`{name}` is already a name here, and this would hide it"
            | "这里已经有名字 `{name}`，这样写会遮蔽它",
        RenameVariable => "give the new variable another name" | "请给新变量换一个名字",
        UnknownName { name: String } => "unknown name `{name}`" | "未知的名字 `{name}`",
        IsFunction { usage: String } => "it is a function: {usage}" | "它是一个函数：{usage}",
        IsGame { usage: String } => "it is a game: {usage}" | "它是一个游戏：{usage}",
        EndIsNoValue => "`end` is a position, and cannot stand for a value" | "`end` 是局面，不能当作值",
        BindWithClause { name: String } => "a clause such as `for 1 <= {name} <= 3` would give it values"
            | "加上 `for 1 <= {name} <= 3` 这样的子句可以给它取值",
        UnknownGame { name: String } => "unknown game `{name}`" | "未知的游戏 `{name}`",
        WhereGamesComeFrom { list: Setting, files: Setting } =>
            "`{list}` lists the built-in games, and `{files}` adds your own"
            | "用 `{list}` 可以列出内置的游戏，用 `{files}` 可以加入自己的游戏",
        UnknownFunction { name: String } => "unknown function `{name}`" | "未知的函数 `{name}`",
        IsVariable { name: String } => "`{name}` is a variable: write `{name} * (...)` or `{name}[...]`"
            | "`{name}` 是变量：请写 `{name} * (...)` 或 `{name}[...]`",

        // Functions that other languages have.
        InsteadOfRange => "write `for 0 <= k < n` in place of `for k in range(n)`"
            | "请把 `for k in range(n)` 写成 `for 0 <= k < n`",
        InsteadOfPow => "a power is written `a ** b`" | "乘方写作 `a ** b`",
        InsteadOfSqrt => "`isqrt(n)` is the square root, rounded down" | "`isqrt(n)` 是向下取整的平方根",
        InsteadOfFloor => "all numbers are integers, and `/` rounds down" | "所有的数都是整数，`/` 本身就向下取整",
        InsteadOfCeil => "`a / b` rounded up is `(a + b - 1) / b`" | "`a / b` 向上取整写作 `(a + b - 1) / b`",
        InsteadOfLog => "`bit_length(n) - 1` is the binary logarithm, rounded down"
            | "`bit_length(n) - 1` 是以 2 为底的对数，向下取整",
        InsteadOfMex => "a rule only lists the moves; the solver works out the values"
            | "规则只需列出走法，SG 值由求解器计算",
        InsteadOfEnumerate => "loop over the indices: `for 0 <= i < len(h)`" | "请枚举下标：`for 0 <= i < len(h)`",
        InsteadOfStr => "`digits(n)` lists the digits of a number" | "`digits(n)` 给出一个数的各位数字",
        InsteadOfList => "a list is written `[1, 2]` or `[x for x in h]`" | "列表写作 `[1, 2]` 或 `[x for x in h]`",
        InsteadOfSet => "`distinct(h)` lists each item once, so `len(distinct(h))` counts the different ones"
            | "`distinct(h)` 给出去重后的元素，所以 `len(distinct(h))` 是不同元素的个数",
        InsteadOfFibonacci => "`is_fibonacci(n)` and `zeckendorf(n)` are built in; for the sequence, declare \
                               `let fib(n) = if n < 2 then n else fib(n - 1) + fib(n - 2)`"
            | "内置函数有 `is_fibonacci(n)` 和 `zeckendorf(n)`；需要数列本身时，\
            请声明 `let fib(n) = if n < 2 then n else fib(n - 1) + fib(n - 2)`",
        InsteadOfMap => "write `[x + 1 for x in h if x > 0]`" | "请写 `[x + 1 for x in h if x > 0]`",
        SpelledHere { usage: &'static str } => "write `{usage}`" | "请写 `{usage}`",

        // Calls and indices.
        ConstantCalled { name: String } => "`{name}` is a constant, and takes no arguments"
            | "`{name}` 是常量，不接受参数",
        TakesOneArgument { name: String, given: usize } => "`{name}` takes 1 argument, not {given}"
            | "`{name}` 需要 1 个参数，而不是 {given} 个",
        TakesArguments { name: String, wanted: usize, given: usize } =>
            "`{name}` takes {wanted} arguments, not {given}"
            | "`{name}` 需要 {wanted} 个参数，而不是 {given} 个",
        TakesType { name: &'static str, only: TypeText, given: usize } =>
            "`{name}` takes {only}, not {given} arguments"
            | "`{name}` 的参数是 {only}，这里却给了 {given} 个参数",
        TakesTwoTypes { name: &'static str, first: TypeText, second: TypeText, given: usize } =>
            "`{name}` takes {first} and {second}, not {given} arguments"
            | "`{name}` 的参数是 {first} 和 {second}，这里却给了 {given} 个参数",
        TakesTwoTypesGivenOne { name: &'static str, first: TypeText, second: TypeText } =>
            "`{name}` takes {first} and {second}, not 1 argument"
            | "`{name}` 的参数是 {first} 和 {second}，这里却只给了 1 个参数",
        TakesOneOrTwoTypes { name: &'static str, first: TypeText, second: TypeText, given: usize } =>
            "`{name}` takes {first} and perhaps {second}, not {given} arguments"
            | "`{name}` 的参数是 {first}，还可以再加 {second}，这里却给了 {given} 个参数",
        NeedsArguments { name: String } => "`{name}` needs its arguments" | "`{name}` 缺少参数",
        Usage { usage: String } => "it is {usage}" | "用法是 {usage}",
        MissingArgument { name: String, usage: String } => "`{name}` is missing: it is {usage}"
            | "缺少 `{name}`：用法是 {usage}",
        UsageOfLists { usage: String } => "it is {usage}; only an argument marked `: list` is a list"
            | "用法是 {usage}；只有标了 `: list` 的参数才是列表",
        ComputedNegativeIndex => "only a negative literal counts from the end" | "只有负的字面量才从末尾数起",
        SubtractFromLength { back: String } => "write `len(h) - {back}`" | "请写 `len(h) - {back}`",
        IndexIsNeverNegative => "`index` never gives a negative number" | "`index` 不会返回负数",
        TestWithIn => "for a missing item it gives `len(h)`; to test for one, write `x not in h`"
            | "找不到元素时它返回 `len(h)`；要判断这种情况，请写 `x not in h`",

        // Positions.
        PositionForValue => "expected a value, found a position" | "应为一个值，却是一个局面",
        RuleOnlyListsMoves => "a rule only lists the moves, one kind a line, and the solver works out who wins; \
                               positions are joined by `+` alone"
            | "规则只需列出走法，每行一类，胜负由求解器计算；局面之间只能用 `+` 连接",
        ExpectedPosition => "expected a position" | "应为一个局面",
        HowToWritePosition => "a position is `NAME(arguments)`, `P + Q`, `COUNT * P`, `sum(P for ...)` or `end`"
            | "局面写作 `游戏名(参数)`、`P + Q`、`份数 * P`、`sum(P for ...)` 或 `end`",
        PositionNamesGame => "a position names its game, as in `g(n - 1)`" | "局面要写出游戏的名字，例如 `g(n - 1)`",
        CopiesComeFirst => "the number of copies comes first: `3 * nim(5)`" | "份数要写在前面：`3 * nim(5)`",
        LineForEachMove => "write each choice of move on a line of its own" | "请把每种可选的走法单独写一行",
        PlusJoinsParts => "independent parts are joined by `+`, and the solver takes their xor"
            | "独立的子游戏用 `+` 连接，求解器会求它们的异或和",
        WinIsALine => "`win if CONDITION` is a line of its own" | "`win if 条件` 要单独写一行",
        NoLoseLine => "a player with no move loses, so rule out the moves: add `if not (CONDITION)` to each line"
            | "无法操作者输，所以排除掉走法即可：在每一行加上 `if not (条件)`",
        NoReturn => "a line is just the position that the move leaves" | "每一行只需写出这一步留下的局面",

        // Variants of play.
        MisereInRule { name: String } => "`{name}` asks for misère play, which a rule cannot do"
            | "`{name}` 要求反常规则，而这不能写在游戏的规则里",
        WriteNim => "write `nim`" | "请写 `nim`",
        AskForMisere { setting: Setting } => "add {setting} for misère play" | "要用反常规则，请加上 {setting}",
        MixedPlay => "this sum mixes a game in misère play with one in normal play"
            | "这个和混用了反常规则的游戏与正常规则的游戏",
        SumIsPlayedOneWay => "the whole sum is played one way: write `nim`" | "整个和只能用同一种规则：请写 `nim`",
        MisereWithWinLine => "a game with a `win` line has no misère play" | "有 `win` 行的游戏不能用反常规则",
        WinSaysWhoWins => "`win` already says who wins" | "`win` 已经规定了谁获胜",
        LeaveOut { setting: Setting } => "leave out {setting}" | "请去掉 {setting}",
        EveryPartHasNoValues => "play in every part has no values: it can only be solved position by position"
            | "每回合在所有子游戏中都走一步的玩法没有 SG 值，只能逐个局面求解",
    }
}
