//! The types of the rule language, and values of the wrong one.

use super::Message;

super::catalogue! {
    TypeText {
        // What is wanted, or what was found.
        AnyValue => "a value",
        Integer => "an integer",
        Truth => "a truth value",
        List => "a list",
        ListOfIntegers => "a list of integers",
        ListOfTruths => "a list of truth values",
        ListOfLists => "a list of lists",
        ListToUnpack { items: usize } => "a list of {items} items to unpack",
        TheInteger { value: String } => "the integer {value}",
        TheTruth { value: String } => "the truth value {value}",
        TheList { value: String } => "the list {value}",

        Mismatch { wanted: Message, found: Message } => "expected {wanted}, found {found}",
        QuoteCharacter => "double quotes make a list; a character has single quotes, as in '.'",
        MarkAsList { name: String } => "an argument is an integer unless it is written `{name}: list`",
        IntegerForTruth => "integers are not truth values: compare, as in `x != 0`",
        TruthForInteger => "truth values are not integers: write `if C then 1 else 0`",
        CountTruths => "`count(x > 1 for x in h)` counts how many are true",
        WhatCountCounts => "`len(h)` counts all items, `count(h, x)` those equal to x, and `count(x > 1 for x in h)` \
                            those that pass a test",
        ListForInteger => "`++` joins lists, `len(h)` counts one, `h[i]` picks from one",
        ListForTruth => "to test for an empty list, write `len(h) == 0`",

        TruthsHaveNoOrder => "truth values have no order",
        Incomparable { left: Message, right: Message } => "cannot compare {left} with {right}",
        StringForCharacter { text: String } => "\"{text}\" is a list; the character is written '{text}'",
        CompareSlice => "to find several items in a row, compare a slice: `s[i:i + 2] == \"ab\"`",
    }
}
