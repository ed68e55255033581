//! Contest problems: their inputs, and the programs for them.

use super::{Message, Setting};

super::catalogue! {
    JudgeText {
        UnknownJudge { name: String } => "unknown judge format `{name}`" | "未知的题目格式 `{name}`",
        EndsEarly { what: Message } => "the input ends where {what} should be" | "输入在应当出现 {what} 的地方结束了",
        NotANumber { what: Message, found: String } => "expected {what}, found `{found}`"
            | "应为 {what}，却读到 `{found}`",
        TooSmall { what: Message, least: u32, found: String } => "{what} must be at least {least}, not {found}"
            | "{what} 至少为 {least}，不能是 {found}",
        TooLarge { what: Message } => "{what} is too large" | "{what} 太大",
        GoesOn => "the input goes on after its last case" | "最后一组数据之后还有多余的输入",
        OddHeapCount { count: usize } => "the heaps come in pairs, so their number must be even, not {count}"
            | "石子堆两两一组，所以堆数须为偶数，不能是 {count}",
        NoSuchVertex { number: usize, last: usize } => "there is no vertex {number}: they run from 0 to {last}"
            | "没有顶点 {number}：顶点的编号是 0 到 {last}",
        TokensDraw => "these tokens draw, since the graph has a cycle" | "图中有环，这些棋子的结果是和局",

        // A layout
        HowToWriteLayout => "write it like `T {{ n h[n] }}`, `n m g[n]:text` or `{{ a b }}`"
            | "写法如 `T {{ n h[n] }}`、`n m g[n]:text` 或 `{{ a b }}`",
        Unclosed { symbol: &'static str } => "expected `{symbol}`" | "应为 `{symbol}`",
        LayoutGoesOn => "the layout cannot go on with this" | "输入格式的这里不能接这样的内容",
        EmptyQuestion => "a question must read something" | "每组询问必须读入一些内容",
        NestedQuestions => "questions cannot hold questions" | "询问中不能再嵌套询问",
        CountIsNoNumber => "the name before the braces is the number of questions, so it cannot be a list or a word"
            | "花括号前的名字是询问的组数，所以不能是列表或字符串",
        OnlyText => "only `text` can follow a colon" | "冒号后面只能是 `text`",
        ReadTwice { name: String } => "the layout reads `{name}` twice" | "输入格式两次读入了 `{name}`",
        NotInLayout { name: String } => "the layout does not read `{name}`" | "输入格式没有读入 `{name}`",

        // An input that has a layout
        Named { name: String } => "`{name}`" | "`{name}`",
        NoNumberFor { what: Message, found: String } => "expected a number for {what}, found `{found}`"
            | "{what} 应为一个数，却读到 `{found}`",
        OutOfRange { what: Message, found: String } => "{what} lies outside its range: it is `{found}`"
            | "{what} 超出了范围：它是 `{found}`",
        OtherLength { what: Message, wanted: usize, found: usize } => "{what} must have {wanted} letters, not {found}"
            | "{what} 应有 {wanted} 个字符，而不是 {found} 个",
        NoSuchLength { name: String, length: String } => "`{name}` cannot have the length {length}"
            | "`{name}` 的长度不能是 {length}",
        FailsCondition { name: String, condition: String } => "`{name}` does not meet the condition `{condition}`"
            | "`{name}` 不满足条件 `{condition}`",
        PutsOutside { name: String, outside: Message } => "with this `{name}`, {outside}"
            | "`{name}` 取这个值时，{outside}",
        InQuestion { number: usize } => "in question {number}" | "在第 {number} 组询问中",
        ReadAt { name: String, line: usize, source: String } => "for the `{name}` on line {line} of {source}"
            | "对应 {source} 第 {line} 行的 `{name}`",

        // Testing a program
        WrongAnswer => "a wrong answer" | "答案错误",
        Crash { status: String } => "a failure ({status})" | "运行出错（{status}）",
        TooSlow { seconds: f64 } => "no end within {seconds} s" | "未在 {seconds} 秒内结束",
        NoValidInput => "no input was found that is valid, and small enough for an exact search"
            | "没有找到既合法、又小到可以精确搜索的输入",
        SayWhatIsValid { range: Setting, filter: Setting } => "{range} and {filter} say which inputs are valid"
            | "用 {range} 和 {filter} 说明哪些输入合法",
        NoLetters { name: String } => "the letters of `{name}` are not known" | "不知道 `{name}` 由哪些字符组成",
        GiveLetters { name: String, range: Setting } => "give them with {range}, as from 'a' to 'z' for {name}"
            | "请用 {range} 给出，例如让 {name} 从 'a' 到 'z'",

        // Writing a program
        Solves { position: String, layout: String } => "Who wins {position}, for the input `{layout}`."
            | "对输入 `{layout}`，判断 {position} 谁获胜。",
        InMiserePlay => "It is played so that the player who cannot move wins." | "规则是无法操作者获胜。",
        NoProgram { position: String, why: Message } => "no law of {position} was found, and {why}"
            | "没有找到 {position} 的规律，而且 {why}",
        TableNeedsRanges => "no table can stand in for one, since the input has no upper bounds"
            | "输入没有上界，无法用打表代替",
        GiveRanges { range: Setting } => "with the problem's limits in {range}, the program may compute a table"
            | "在 {range} 中给出题目的数据范围后，程序也许可以打表",
        TableTooLarge { most: u64 } => "its range is too large for a table of {most} cells"
            | "它的范围太大，{most} 格的表放不下",
        TableTooSlow { moves: String } => "a table of its range takes about {moves} moves"
            | "对它的范围打表大约要枚举 {moves} 步",
        TableOfLists => "no table holds lists that change in play" | "对局中会变化的列表无法打表",
        TableOfMisereSums => "no table gives the winner of a sum in misère play"
            | "反常规则下，游戏的和的胜负无法靠打表得出",
        HasDraws => "some positions of its range are draws" | "它的范围内有些局面是和局",
        TableRefilled => "the table is filled anew whenever a part has other parameters than the last, which may be slow"
            | "每当子游戏的参数与上一个不同，就要重新打表，可能很慢",
        ArgumentPastAWord { game: String } => "an argument of {game} can pass 10^18" | "{game} 的参数可能超过 10^18",
        KeepArgumentInAWord { game: String } => "no argument of {game} may pass 10^18: see that the problem promises this"
            | "{game} 的参数不得超过 10^18：请确认题目保证了这一点",
        AliasesTooDeep => "its aliases nest too deep" | "它的别名嵌套太深",
        SizeNotWritten { size: String } => "a program cannot be written for the length `{size}`"
            | "无法为长度 `{size}` 生成程序",
        TooDeepToWrite { name: String } => "a program cannot be written for `{name}`, whose lists nest more than twice"
            | "`{name}` 的列表嵌套超过两层，无法为它生成程序",
        PastAWord { name: String } => "`{name}` can pass 10^18" | "`{name}` 可能超过 10^18",
        ComputesTable { cells: u64 } => "the program computes the values itself, in a table of {cells} cells"
            | "程序自己打表计算 SG 值，表有 {cells} 格",
        ListsLost { count: usize } => "the program lists the {count} lost positions of the range, which a table gave"
            | "程序列出了范围内的 {count} 个必败态，它们由打表得出",
        MayBeSlow { moves: String } => "at the full range, the program makes about {moves} moves"
            | "数据取到上限时，程序大约要枚举 {moves} 步",
        HoldsOnlyWhere { domain: String } => "the law holds only where {domain}: see that the problem promises this"
            | "规律只适用于 {domain} 的情形：请确认题目保证了这一点",
        OnlyInRanges => "It is only for inputs within the ranges that were given." | "它只适用于所给范围内的输入。",

        // The names of the numbers in an input, which stand for `what`.
        CaseCount => "the number of cases" | "数据组数",
        HeapCount => "the number of heaps" | "堆数",
        Heap => "a heap" | "一堆的石子数",
        HeapN => "the heap n" | "石子数 n",
        SecondHeap => "the second heap" | "第二堆的石子数",
        LargestHeap => "the largest heap n" | "最大的石子数 n",
        LargestTake => "the largest take m" | "每次最多取的个数 m",
        AmountCount => "the number of amounts" | "取法的种数",
        Amount => "an amount" | "可取的个数",
        PositionCount => "the number of positions" | "局面数",
        VertexCount => "the number of vertices" | "顶点数",
        Vertex => "a vertex" | "顶点编号",
        EdgeCount => "a vertex's number of edges" | "顶点的出边数",
        TokenCount => "the number of tokens" | "棋子数",
    }
}
