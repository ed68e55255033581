//! What the variables of a proof for Walnut stand for.

super::catalogue! {
    WalnutText {
        Game { law: String, game: String } => "`{law}` and the definitions beside it are about the game `{game}`:"
            | "`{law}` 及其旁边的定义讨论的是游戏 `{game}`：",
        Argument { variable: String, name: String } => "  {variable} is its argument {name}"
            | "  {variable} 是它的参数 {name}",
        Remainder { variable: String, dividend: String, modulus: String } =>
            "  {variable} stands for the remainder of {dividend} by {modulus}, or 0 where that is not positive"
            | "  {variable} 表示 {dividend} 除以 {modulus} 的余数，除数不为正时取 0",
        Lost => "  the law holds of the lost positions" | "  规律对必败态成立",
        Value { variable: String } => "  {variable} is the value" | "  {variable} 是 SG 值",
        Ones { variable: String } => "  {variable} is 2^value - 1" | "  {variable} 是 2^(SG 值) - 1",
        Dividend { variable: String, divisor: String } => "  the value is {variable} divided by {divisor}, rounded down"
            | "  SG 值是 {variable} 除以 {divisor} 再向下取整",
    }
}
