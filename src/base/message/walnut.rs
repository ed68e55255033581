//! What the variables of a proof for Walnut stand for.

super::catalogue! {
    WalnutText {
        Game { law: String, game: String } => "`{law}` and the definitions beside it are about the game `{game}`:",
        Argument { variable: String, name: String } => "  {variable} is its argument {name}",
        Remainder { variable: String, dividend: String, modulus: String } =>
            "  {variable} stands for the remainder of {dividend} by {modulus}, or 0 where that is not positive",
        Lost => "  the law holds of the lost positions",
        Value { variable: String } => "  {variable} is the value",
        Ones { variable: String } => "  {variable} is 2^value - 1",
        Dividend { variable: String, divisor: String } => "  the value is {variable} divided by {divisor}, rounded down",
    }
}
