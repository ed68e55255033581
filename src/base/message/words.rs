//! Laws in plain words.

use super::Message;

super::catalogue! {
    WordText {
        // Whole sentences
        LostWhen { condition: Message } => "lost exactly when {condition}",
        AlwaysLost => "every position is lost",
        NeverLost => "every position is won",
        ValueIs { number: Message } => "the value is {number}",
        ValueIsAlways { value: String } => "the value is always {value}",
        ValuesWithOddOnes => "the values are the numbers with an odd count of binary ones, in order",
        ValuesWithEvenOnes => "the values are the numbers with an even count of binary ones, in order",
        ValuesRepeat { period: String, gain: Option<Message>, start: Option<Message> } =>
            "the values repeat with period {period}{gain}{start}",
        RisingBy { saltus: String } => ", rising by {saltus} each time",
        FromOn { axis: String, start: String } => ", from {axis} = {start} on",

        // Conditions
        Either { one: Message, other: Message } => "{one}, or {other}",
        Both { one: Message, other: Message } => "{one} and {other}",
        Equals { left: Message, right: Message } => "{left} is {right}",
        AreEqual { left: Message, right: Message } => "{left} equals {right}",
        Differs { left: Message, right: Message } => "{left} is not {right}",
        IsLess { left: Message, right: Message } => "{left} is less than {right}",
        IsAtMost { left: Message, right: Message } => "{left} is at most {right}",
        IsGreater { left: Message, right: Message } => "{left} is greater than {right}",
        IsAtLeast { left: Message, right: Message } => "{left} is at least {right}",
        IsEven { number: Message } => "{number} is even",
        IsOdd { number: Message } => "{number} is odd",
        IsMultiple { number: Message, of: Message } => "{number} is a multiple of {of}",
        IsNoMultiple { number: Message, of: Message } => "{number} is not a multiple of {of}",
        Leaves { number: Message, rest: Message, modulus: Message } =>
            "{number} leaves the remainder {rest} when divided by {modulus}",
        OneOf { first: String, last: String } => "{first} or {last}",
        IsPowerOfTwo { number: Message } => "{number} is a power of 2",
        IsNoPowerOfTwo { number: Message } => "{number} is not a power of 2",
        IsFibonacci { number: Message } => "{number} is a Fibonacci number",
        IsNoFibonacci { number: Message } => "{number} is not a Fibonacci number",
        IsSquare { number: Message } => "{number} is a square",
        IsNoSquare { number: Message } => "{number} is not a square",
        IsPrime { number: Message } => "{number} is prime",
        IsNoPrime { number: Message } => "{number} is not prime",

        // Numbers
        Symbols { text: String } => "{text}",
        Smaller { one: Message, other: Message } => "the smaller of {one} and {other}",
        Larger { one: Message, other: Message } => "the larger of {one} and {other}",
        Difference { one: Message, other: Message } => "the difference between {one} and {other}",
        Xor { first: Message, last: Message } => "the xor of {first} and {last}",
        Remainder { number: Message, modulus: Message } => "the remainder of {number} divided by {modulus}",
        Quotient { number: Message, divisor: Message } => "{number} divided by {divisor}, rounded down",
        Ones { number: Message } => "the number of ones in the binary form of {number}",
        Digits { number: Message } => "the number of binary digits of {number}",
        FactorsOfTwo { number: Message } => "the number of times that 2 divides {number}",
        LastOnes { number: Message } => "the number of ones at the end of the binary form of {number}",
        BitsOfEither { one: Message, other: Message } => "the bitwise or of {one} and {other}",
        BitsOfBoth { one: Message, other: Message } => "the bitwise and of {one} and {other}",
        LowestBit { number: Message } => "the largest power of 2 that divides {number}",
        LeastTerm { number: Message } => "the least term of {number} as a sum of Fibonacci numbers, no two of them neighbours",
        PrimeFactors { number: Message } => "the number of prime factors of {number}, with repeats",
        DistinctPrimeFactors { number: Message } => "the number of distinct prime factors of {number}",
        Divisors { number: Message } => "the number of divisors of {number}",
        GoldenMultiple { number: Message } => "the golden ratio times {number}, rounded down",
        RootMultiple { square: i64, number: Message } => "the square root of {square} times {number}, rounded down",
    }
}
