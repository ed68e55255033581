//! Rules that pass the checker, but fail or look mistaken at some position.

super::catalogue! {
    EvaluationText {
        WhileEvaluating { position: String } => "while evaluating {position}",
        CircularConstant => "this constant is defined in terms of itself",

        // Integers.
        DivisionByZero => "division by zero",
        GuardIt => "guard it with `if`, or bound the game with `where`",
        NegativeExponent { number: String } => "the exponent {number} is negative",
        NegativeShift { number: String } => "the shift {number} is negative",
        NoFractions => "all numbers are integers, so it must be at least 0",
        Undefined { function: &'static str, argument: String } => "`{function}({argument})` is undefined",
        LeastArgument { least: u32 } =>
            "its argument must be at least {least}: guard it with `if`, or bound the game with `where`",
        BaseTooSmall { base: String } => "`digits` needs a base of at least 2, not {base}",
        TooLargeToFactor => "a number past 2^64 with no small factor cannot be factored or shown prime",

        // Lists.
        EmptyList { function: &'static str } => "`{function}` of an empty list",
        GuardLength => "guard it with `if len(...) > 0`",
        NegativeChoice { size: String } => "`choose` cannot pick {size} items",
        ZeroStep => "the step of a slice is 0",
        IndexPastOneItem { index: String } => "index {index} is out of range for a list of 1 item",
        IndexPastItems { index: String, length: usize } => "index {index} is out of range for a list of {length} items",
        IndicesStartAtZero => "indices start at 0",
        GuardIndex => "only a literal such as `h[-1]` counts from the end; guard a computed index with `if`",

        // Positions.
        NegativeCopies { count: String } => "a position cannot have {count} copies",
        LeastCopies => "the count must be at least 0",
        Outside { position: String } => "{position} lies outside its game",
        NeedsCondition { condition: String } => "it needs `{condition}`",
        NoNegativeNumber => "a position holds no negative number",
        ZeroForNone => "a position holds no negative number: write 0 for \"none\", and count the others from 1",

        // Warnings.
        PartlyOutside => "a move is dropped because only some of its parts lie outside the game",
        VanishOrRuleOut =>
            "if that part should just vanish, write `max(..., 0)`; if the move is illegal, rule it out with `if`",
        IdleLine => "this line yields no move at any small position",
        WriteZeroForNone =>
            "a position holds no negative number, so write 0 for \"none\"; or check the line's conditions",
        WouldLeave { from: String, part: String } => "from {from} it would leave {part}, which lies outside its game",
    }
}
