//! Text that cannot be read.

use super::Message;

super::catalogue! {
    SyntaxText {
        // Characters, numbers and strings.
        NotUtf8 => "this is not UTF-8 text",
        SaveAsUtf8 => "save it as UTF-8",
        UnexpectedCharacter { quoted: String } => "unexpected character {quoted}",
        NoBraces => "lists are written `[1, 2]`, and moves are indented lines without braces",
        NoSemicolons => "a line needs no `;`, and each move has a line of its own",
        NoDots => "there are no methods or fractions: write `len(h)`, or `for 1 <= k <= n` for a range",
        NotAnInteger { text: String } => "`{text}` is not an integer",
        HowToWriteRange => "a range is written `for 1 <= k <= n`",
        NoFractions => "all numbers are integers; an octal code goes in quotes, as in \"0.77\"",
        ProductNeedsSign => "a product needs its sign, as in `2 * k`",
        UnclosedQuote { quote: char } => "this {quote} is never closed",
        NotOneCharacter => "single quotes hold exactly one character",
        HowToWriteString => "a string goes in double quotes",
        UnknownEscape => "unknown escape",
        KnownEscapes => r#"the escapes are \\ \" \' \n and \t"#,

        // A token that does not belong, and what was wanted in its place.
        Expected { wanted: Message, found: String } => "expected {wanted}, found `{found}`",
        ExpectedAtEnd { wanted: Message } => "expected {wanted}, but the text ends here",
        Symbol { symbol: &'static str } => "`{symbol}`",
        EitherSymbol { one: &'static str, other: &'static str } => "`{one}` or `{other}`",
        ColonAfterHeader => "`:` to end the game's first line",
        PositionOfMove => "the position that the move leaves",
        EndOfLine => "the end of the line",
        Name => "a name",
        Value => "a value",

        // Declarations.
        HowToDeclare =>
            "a rule starts `game NAME(n):` with its moves indented below; a function is `let f(x) = ...`",
        GameListsArguments { name: String } => "a game lists its arguments: `game {name}(n):`",
        UnknownType { name: String } => "unknown type `{name}`",
        KnownTypes => "an argument is an integer, or a list (or string) when written `h: list`",
        NoMoves { name: String } => "`{name}` has no moves",
        IndentMoves => "write each move on an indented line below this one",
        NoBlocks => "there are no blocks: the position comes first and its clauses follow, on the same line or \
                     indented deeper, as in `g(n - k) for 1 <= k <= 3 if k != 2`",
        ExpectedAtEndOfLine { wanted: Message } => "expected {wanted}, but the line ends here"
            | "这一行到此结束，但还缺少{wanted}",
        ContinuesLine => "this continues the line above, which is indented less or has a bracket open",

        // Expressions and clauses.
        HowToWriteEquality => "equality is written `==`",
        HowToWriteChoice => "a choice is written `if C then A else B`",
        HowToWriteFactorial => "a factorial is written `factorial(20)`",
        WhereCommasGo => "a list goes in `[ ]`; each move has a line of its own; `+` joins parts",
        CaretLooksLikePower => "`^` is xor, and this looks like a power",
        PowerOrXor => "write `**` for a power; for xor, put spaces around `^`, or write `xor(3, 5)`",
        WhereClausesGo => "clauses follow a move, or stand in a list: `[x for x in h]`",
        ClausesAmongItems => "an item with clauses must be alone in its list",
        JoinLists => "join lists with `++`",
        LoopWithoutVariable => "this `for` names no variable",
        HowToWriteLoop => "write `for LOW <= x <= HIGH` or `for x in LIST`",
        RangeRunsUpward => "a range runs upward: `for 1 <= x <= n`",
    }
}
