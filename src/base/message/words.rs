//! Laws in plain words.

use super::Message;

super::catalogue! {
    WordText {
        // Whole sentences
        LostWhen { condition: Message } => "lost exactly when {condition}" | "先手必败当且仅当 {condition}",
        AlwaysLost => "every position is lost" | "所有局面都是先手必败",
        NeverLost => "every position is won" | "所有局面都是先手必胜",
        ValueIs { number: Message } => "the value is {number}" | "SG 值等于 {number}",
        ValueIsAlways { value: String } => "the value is always {value}" | "SG 值恒为 {value}",
        ValuesWithOddOnes => "the values are the numbers with an odd count of binary ones, in order"
            | "SG 值从小到大依次取二进制含奇数个 1 的数",
        ValuesWithEvenOnes => "the values are the numbers with an even count of binary ones, in order"
            | "SG 值从小到大依次取二进制含偶数个 1 的数",
        ValuesRepeat { period: String, gain: Option<Message>, start: Option<Message> } =>
            "the values repeat with period {period}{gain}{start}"
            | "SG 值以 {period} 为周期{gain}{start}",
        RisingBy { saltus: String } => ", rising by {saltus} each time" | "，每个周期增加 {saltus}",
        FromOn { axis: String, start: String } => ", from {axis} = {start} on" | "，从 {axis} = {start} 起",

        // Conditions
        Either { one: Message, other: Message } => "{one}, or {other}" | "{one}，或 {other}",
        Both { one: Message, other: Message } => "{one} and {other}" | "{one} 且 {other}",
        Equals { left: Message, right: Message } => "{left} is {right}" | "{left} 等于 {right}",
        AreEqual { left: Message, right: Message } => "{left} equals {right}" | "{left} 等于 {right}",
        Differs { left: Message, right: Message } => "{left} is not {right}" | "{left} 不等于 {right}",
        IsLess { left: Message, right: Message } => "{left} is less than {right}" | "{left} 小于 {right}",
        IsAtMost { left: Message, right: Message } => "{left} is at most {right}" | "{left} 不超过 {right}",
        IsGreater { left: Message, right: Message } => "{left} is greater than {right}" | "{left} 大于 {right}",
        IsAtLeast { left: Message, right: Message } => "{left} is at least {right}" | "{left} 不小于 {right}",
        IsEven { number: Message } => "{number} is even" | "{number} 是偶数",
        IsOdd { number: Message } => "{number} is odd" | "{number} 是奇数",
        IsMultiple { number: Message, of: Message } => "{number} is a multiple of {of}" | "{number} 是 {of} 的倍数",
        IsNoMultiple { number: Message, of: Message } => "{number} is not a multiple of {of}"
            | "{number} 不是 {of} 的倍数",
        Leaves { number: Message, rest: Message, modulus: Message } =>
            "{number} leaves the remainder {rest} when divided by {modulus}"
            | "{number} 除以 {modulus} 余 {rest}",
        OneOf { first: String, last: String } => "{first} or {last}" | "{first} 或 {last}",
        IsPowerOfTwo { number: Message } => "{number} is a power of 2" | "{number} 是 2 的幂",
        IsNoPowerOfTwo { number: Message } => "{number} is not a power of 2" | "{number} 不是 2 的幂",
        IsFibonacci { number: Message } => "{number} is a Fibonacci number" | "{number} 是斐波那契数",
        IsNoFibonacci { number: Message } => "{number} is not a Fibonacci number" | "{number} 不是斐波那契数",
        IsSquare { number: Message } => "{number} is a square" | "{number} 是完全平方数",
        IsNoSquare { number: Message } => "{number} is not a square" | "{number} 不是完全平方数",
        IsPrime { number: Message } => "{number} is prime" | "{number} 是质数",
        IsNoPrime { number: Message } => "{number} is not prime" | "{number} 不是质数",

        // Numbers
        Symbols { text: String } => "{text}" | "{text}",
        Smaller { one: Message, other: Message } => "the smaller of {one} and {other}" | "{one} 与 {other} 中的较小者",
        Larger { one: Message, other: Message } => "the larger of {one} and {other}" | "{one} 与 {other} 中的较大者",
        Difference { one: Message, other: Message } => "the difference between {one} and {other}"
            | "{one} 与 {other} 之差的绝对值",
        Xor { first: Message, last: Message } => "the xor of {first} and {last}" | "{first} 与 {last} 的异或和",
        Remainder { number: Message, modulus: Message } => "the remainder of {number} divided by {modulus}"
            | "{number} 除以 {modulus} 的余数",
        Quotient { number: Message, divisor: Message } => "{number} divided by {divisor}, rounded down"
            | "{number} 除以 {divisor} 的商（向下取整）",
        Ones { number: Message } => "the number of ones in the binary form of {number}"
            | "{number} 的二进制中 1 的个数",
        Digits { number: Message } => "the number of binary digits of {number}" | "{number} 的二进制位数",
        FactorsOfTwo { number: Message } => "the number of times that 2 divides {number}"
            | "{number} 所含因子 2 的个数",
        LastOnes { number: Message } => "the number of ones at the end of the binary form of {number}"
            | "{number} 的二进制末尾连续 1 的个数",
        BitsOfEither { one: Message, other: Message } => "the bitwise or of {one} and {other}"
            | "{one} 与 {other} 按位或的结果",
        BitsOfBoth { one: Message, other: Message } => "the bitwise and of {one} and {other}"
            | "{one} 和 {other} 按位与的结果",
        LowestBit { number: Message } => "the largest power of 2 that divides {number}"
            | "能整除 {number} 的最大的 2 的幂",
        LeastTerm { number: Message } => "the least term of {number} as a sum of Fibonacci numbers, no two of them neighbours"
            | "{number} 的齐肯多夫表示（写成互不相邻的斐波那契数之和）中的最小项",
        PrimeFactors { number: Message } => "the number of prime factors of {number}, with repeats"
            | "{number} 的质因数个数（重复的也计入）",
        DistinctPrimeFactors { number: Message } => "the number of distinct prime factors of {number}"
            | "{number} 的不同质因数的个数",
        Divisors { number: Message } => "the number of divisors of {number}" | "{number} 的约数个数",
        GoldenMultiple { number: Message } => "the golden ratio times {number}, rounded down"
            | "{number} 乘以黄金比再向下取整",
        RootMultiple { square: i64, number: Message } => "the square root of {square} times {number}, rounded down"
            | "{number} 乘以根号 {square} 再向下取整",
    }
}
