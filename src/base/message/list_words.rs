//! The words from which a law of lists is made into a sentence. `items` is a plural noun without an article.

use super::Message;

super::catalogue! {
    ListWords {
        // Sentences
        ValueIs { term: Message } => "the value is {term}",
        LostWhen { condition: Message } => "the player to move loses exactly when {condition}",
        LostWhenEmptyOr { sentence: Message } => "{sentence}, and also on the empty list",
        UnlessEmpty { sentence: Message } => "{sentence}, unless the list is empty",
        AlwaysLost => "the player to move always loses",
        AlwaysWon => "the player to move always wins",
        SumOver { items: Message } => "the {items} are independent games, so their values are combined by xor",

        // Conditions
        Or { left: Message, right: Message } => "{left}, or {right}",
        And { left: Message, right: Message } => "{left}, and {right}",
        Unless { usual: Message, guard: Message, then: Message } => "{usual}; but if {guard}, exactly when {then}",
        BothOrNeither { left: Message, right: Message } => "both of these hold or neither does: {left}; {right}",
        Is { left: Message, right: Message } => "{left} is {right}",
        IsNot { left: Message, right: Message } => "{left} is not {right}",
        All { items: Message, quality: Message } => "all {items} are {quality}",
        Some { items: Message, quality: Message } => "one of the {items} is {quality}",

        // Qualities
        Even => "even",
        Odd => "odd",
        Divisible { bound: Message } => "divisible by {bound}",
        NotDivisible { bound: Message } => "not divisible by {bound}",
        EqualTo { bound: Message } => "equal to {bound}",
        OtherThan { bound: Message } => "other than {bound}",
        Above { bound: Message } => "above {bound}",
        AtMost { bound: Message } => "at most {bound}",
        TheLeast => "the least",
        TheGreatest => "the greatest",

        // Numbers
        Twice { term: Message } => "twice {term}",
        Parity { term: Message } => "the parity of {term}",
        Plus { left: Message, right: Message } => "{left} plus {right}",
        Minus { left: Message, right: Message } => "{left} minus {right}",
        Length { items: Message } => "the number of {items}",
        Sum { items: Message } => "the sum of the {items}",
        Xor { items: Message } => "the xor of the {items}",
        Gcd { items: Message } => "the greatest common divisor of the {items}",
        Least { items: Message } => "the least of the {items}",
        Greatest { items: Message } => "the greatest of the {items}",
        First { items: Message } => "the first of the {items}",
        Last { items: Message } => "the last of the {items}",
        Inversions { items: Message } => "the number of pairs of {items} that are out of order",
        Count { items: Message, quality: Message } => "the number of {items} that are {quality}",
        Before { items: Message, quality: Message } => "the number of {items} up to, but without, the first that is {quality}",

        // Lists
        Items => "items",
        Letters => "letters",
        ItemsOf { list: String } => "items of {list}",
        Distinct { items: Message } => "distinct {items}",
        Gaps { items: Message } => "gaps between neighbouring {items}",
        Frequencies { items: Message } => "frequencies of the {items}",
        Columns { items: Message } => "column sums of the {items} in binary",
        AtEvenPlaces { items: Message } => "{items} at the places 0, 2, 4, ...",
        AtOddPlaces { items: Message } => "{items} at the places 1, 3, 5, ...",
        AfterFirst { items: Message } => "{items} after the first",
        BeforeLast { items: Message } => "{items} before the last",
        Runs { items: Message, quality: Message } => "lengths of the runs of {items} {quality}",
        ThatAre { items: Message, quality: Message } => "{items} that are {quality}",
    }
}
