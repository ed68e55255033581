//! Text that cannot be read.

use super::Message;

super::catalogue! {
    SyntaxText {
        // Characters, numbers and strings.
        NotUtf8 => "this is not UTF-8 text" | "这不是 UTF-8 文本",
        SaveAsUtf8 => "save it as UTF-8" | "请用 UTF-8 编码保存",
        UnexpectedCharacter { quoted: String } => "unexpected character {quoted}" | "意外的字符 {quoted}",
        NoBraces => "lists are written `[1, 2]`, and moves are indented lines without braces"
            | "列表写作 `[1, 2]`；走法写成缩进的行，不用花括号",
        NoSemicolons => "a line needs no `;`, and each move has a line of its own"
            | "行尾不需要 `;`，每种走法单独写一行",
        NoDots => "there are no methods or fractions: write `len(h)`, or `for 1 <= k <= n` for a range"
            | "这里没有方法调用，也没有小数：请写 `len(h)`，范围则写作 `for 1 <= k <= n`",
        NotAnInteger { text: String } => "`{text}` is not an integer" | "`{text}` 不是整数",
        HowToWriteRange => "a range is written `for 1 <= k <= n`" | "范围写作 `for 1 <= k <= n`",
        NoFractions => "all numbers are integers; an octal code goes in quotes, as in \"0.77\""
            | "所有的数都是整数；八进制游戏的代码要加引号，例如 \"0.77\"",
        ProductNeedsSign => "a product needs its sign, as in `2 * k`" | "乘号不能省略，例如 `2 * k`",
        UnclosedQuote { quote: char } => "this {quote} is never closed" | "这个 {quote} 没有闭合",
        NotOneCharacter => "single quotes hold exactly one character" | "单引号中必须恰好有一个字符",
        HowToWriteString => "a string goes in double quotes" | "字符串要用双引号",
        UnknownEscape => "unknown escape" | "未知的转义",
        KnownEscapes => r#"the escapes are \\ \" \' \n and \t"# | "可用的转义是 \\\\ \\\" \\' \\n 和 \\t",

        // A token that does not belong, and what was wanted in its place.
        Expected { wanted: Message, found: String } => "expected {wanted}, found `{found}`"
            | "应为 {wanted}，却是 `{found}`",
        ExpectedAtEnd { wanted: Message } => "expected {wanted}, but the text ends here"
            | "应为 {wanted}，但文本到这里就结束了",
        Symbol { symbol: &'static str } => "`{symbol}`" | "`{symbol}`",
        EitherSymbol { one: &'static str, other: &'static str } => "`{one}` or `{other}`" | "`{one}` 或 `{other}`",
        ColonAfterHeader => "`:` to end the game's first line" | "游戏第一行末尾的 `:`",
        PositionOfMove => "the position that the move leaves" | "这一步留下的局面",
        EndOfLine => "the end of the line" | "行尾",
        Name => "a name" | "一个名字",
        Value => "a value" | "一个值",

        // Declarations.
        HowToDeclare =>
            "a rule starts `game NAME(n):` with its moves indented below; a function is `let f(x) = ...`"
            | "规则以 `game 游戏名(n):` 开头，走法缩进写在下面；函数写作 `let f(x) = ...`",
        GameListsArguments { name: String } => "a game lists its arguments: `game {name}(n):`"
            | "游戏要列出它的参数：`game {name}(n):`",
        UnknownType { name: String } => "unknown type `{name}`" | "未知的类型 `{name}`",
        KnownTypes => "an argument is an integer, or a list (or string) when written `h: list`"
            | "参数默认是整数，写成 `h: list` 时是列表（或字符串）",
        NoMoves { name: String } => "`{name}` has no moves" | "`{name}` 没有走法",
        IndentMoves => "write each move on an indented line below this one" | "请在这一行下面缩进，每行写一种走法",
        NoBlocks => "there are no blocks: the position comes first and its clauses follow, on the same line or \
                     indented deeper, as in `g(n - k) for 1 <= k <= 3 if k != 2`"
            | "这里没有语句块：先写局面，再在同一行或缩进更深的行写子句，例如 `g(n - k) for 1 <= k <= 3 if k != 2`",
        ExpectedAtEndOfLine { wanted: Message } => "expected {wanted}, but the line ends here"
            | "这一行到此结束，但还缺少 {wanted}",
        ContinuesLine => "this continues the line above, which is indented less or has a bracket open"
            | "这一行被当作上一行的延续，因为上一行缩进更少，或有括号没有闭合",

        // Expressions and clauses.
        HowToWriteEquality => "equality is written `==`" | "相等写作 `==`",
        HowToWriteChoice => "a choice is written `if C then A else B`" | "条件表达式写作 `if C then A else B`",
        HowToWriteFactorial => "a factorial is written `factorial(20)`" | "阶乘写作 `factorial(20)`",
        WhereCommasGo => "a list goes in `[ ]`; each move has a line of its own; `+` joins parts"
            | "列表要写在 `[ ]` 中；每种走法单独写一行；子游戏用 `+` 连接",
        CaretLooksLikePower => "`^` is xor, and this looks like a power" | "`^` 是异或，而这里看起来像乘方",
        PowerOrXor => "write `**` for a power; for xor, put spaces around `^`, or write `xor(3, 5)`"
            | "乘方请写 `**`；异或请在 `^` 两边加空格，或写 `xor(3, 5)`",
        WhereClausesGo => "clauses follow a move, or stand in a list: `[x for x in h]`"
            | "子句要跟在走法后面，或写在列表中：`[x for x in h]`",
        ClausesAmongItems => "an item with clauses must be alone in its list" | "带子句的元素必须独占它所在的列表",
        JoinLists => "join lists with `++`" | "请用 `++` 连接列表",
        LoopWithoutVariable => "this `for` names no variable" | "这个 `for` 没有指明变量",
        HowToWriteLoop => "write `for LOW <= x <= HIGH` or `for x in LIST`"
            | "请写 `for 下界 <= x <= 上界` 或 `for x in 列表`",
        RangeRunsUpward => "a range runs upward: `for 1 <= x <= n`" | "范围要从小写到大：`for 1 <= x <= n`",
    }
}
