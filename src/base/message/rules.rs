//! Rules and positions that can be read, but that the checker refuses.

use super::{Setting, TypeText};

super::catalogue! {
    RuleText {
        // Names.
        DeclaredTwice { name: String } => "`{name}` is declared twice",
        FirstDeclared { file: String, line: usize } => "it is first declared at {file}:{line}",
        HidesName { name: String } => "`{name}` is already a name here, and this would hide it",
        RenameVariable => "give the new variable another name",
        UnknownName { name: String } => "unknown name `{name}`",
        IsFunction { usage: String } => "it is a function: {usage}",
        IsGame { usage: String } => "it is a game: {usage}",
        EndIsNoValue => "`end` is a position, and cannot stand for a value",
        BindWithClause { name: String } => "a clause such as `for 1 <= {name} <= 3` would give it values",
        UnknownGame { name: String } => "unknown game `{name}`",
        WhereGamesComeFrom { list: Setting, files: Setting } =>
            "`{list}` lists the built-in games, and `{files}` adds your own",
        UnknownFunction { name: String } => "unknown function `{name}`",
        IsVariable { name: String } => "`{name}` is a variable: write `{name} * (...)` or `{name}[...]`",

        // Functions that other languages have.
        InsteadOfRange => "write `for 0 <= k < n` in place of `for k in range(n)`",
        InsteadOfPow => "a power is written `a ** b`",
        InsteadOfSqrt => "`isqrt(n)` is the square root, rounded down",
        InsteadOfFloor => "all numbers are integers, and `/` rounds down",
        InsteadOfCeil => "`a / b` rounded up is `(a + b - 1) / b`",
        InsteadOfLog => "`bit_length(n) - 1` is the binary logarithm, rounded down",
        InsteadOfMex => "a rule only lists the moves; the solver works out the values",
        InsteadOfEnumerate => "loop over the indices: `for 0 <= i < len(h)`",
        InsteadOfStr => "`digits(n)` lists the digits of a number",
        InsteadOfList => "a list is written `[1, 2]` or `[x for x in h]`",
        InsteadOfSet => "`distinct(h)` lists each item once, so `len(distinct(h))` counts the different ones",
        InsteadOfFibonacci => "`is_fibonacci(n)` and `zeckendorf(n)` are built in; for the sequence, declare \
                               `let fib(n) = if n < 2 then n else fib(n - 1) + fib(n - 2)`",
        InsteadOfMap => "write `[x + 1 for x in h if x > 0]`",
        SpelledHere { usage: &'static str } => "write `{usage}`",

        // Calls and indices.
        ConstantCalled { name: String } => "`{name}` is a constant, and takes no arguments",
        TakesOneArgument { name: String, given: usize } => "`{name}` takes 1 argument, not {given}",
        TakesArguments { name: String, wanted: usize, given: usize } =>
            "`{name}` takes {wanted} arguments, not {given}",
        TakesType { name: &'static str, only: TypeText, given: usize } =>
            "`{name}` takes {only}, not {given} arguments",
        TakesTwoTypes { name: &'static str, first: TypeText, second: TypeText, given: usize } =>
            "`{name}` takes {first} and {second}, not {given} arguments",
        TakesTwoTypesGivenOne { name: &'static str, first: TypeText, second: TypeText } =>
            "`{name}` takes {first} and {second}, not 1 argument",
        TakesOneOrTwoTypes { name: &'static str, first: TypeText, second: TypeText, given: usize } =>
            "`{name}` takes {first} and perhaps {second}, not {given} arguments",
        NeedsArguments { name: String } => "`{name}` needs its arguments",
        Usage { usage: String } => "it is {usage}",
        MissingArgument { name: String, usage: String } => "`{name}` is missing: it is {usage}",
        UsageOfLists { usage: String } => "it is {usage}; only an argument marked `: list` is a list",
        ComputedNegativeIndex => "only a negative literal counts from the end",
        SubtractFromLength { back: String } => "write `len(h) - {back}`",
        IndexIsNeverNegative => "`index` never gives a negative number",
        TestWithIn => "for a missing item it gives `len(h)`; to test for one, write `x not in h`",

        // Positions.
        PositionForValue => "expected a value, found a position",
        RuleOnlyListsMoves => "a rule only lists the moves, one kind a line, and the solver works out who wins; \
                               positions are joined by `+` alone",
        ExpectedPosition => "expected a position",
        HowToWritePosition => "a position is `NAME(arguments)`, `P + Q`, `COUNT * P`, `sum(P for ...)` or `end`",
        PositionNamesGame => "a position names its game, as in `g(n - 1)`",
        CopiesComeFirst => "the number of copies comes first: `3 * nim(5)`",
        LineForEachMove => "write each choice of move on a line of its own",
        PlusJoinsParts => "independent parts are joined by `+`, and the solver takes their xor",
        WinIsALine => "`win if CONDITION` is a line of its own",
        NoLoseLine => "a player with no move loses, so rule out the moves: add `if not (CONDITION)` to each line",
        NoReturn => "a line is just the position that the move leaves",

        // Variants of play.
        MisereInRule { name: String } => "`{name}` asks for misère play, which a rule cannot do",
        WriteNim => "write `nim`",
        AskForMisere { setting: Setting } => "add {setting} for misère play",
        MixedPlay => "this sum mixes a game in misère play with one in normal play",
        SumIsPlayedOneWay => "the whole sum is played one way: write `nim`",
        MisereWithWinLine => "a game with a `win` line has no misère play",
        WinSaysWhoWins => "`win` already says who wins",
        LeaveOut { setting: Setting } => "leave out {setting}",
        EveryPartHasNoValues => "play in every part has no values: it can only be solved position by position",
    }
}
