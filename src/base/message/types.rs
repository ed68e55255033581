//! The types of the rule language, and values of the wrong one.

use super::Message;

super::catalogue! {
    TypeText {
        // What is wanted, or what was found.
        AnyValue => "a value" | "一个值",
        Integer => "an integer" | "整数",
        Truth => "a truth value" | "布尔值",
        List => "a list" | "列表",
        ListOfIntegers => "a list of integers" | "整数列表",
        ListOfTruths => "a list of truth values" | "布尔值列表",
        ListOfLists => "a list of lists" | "列表的列表",
        ListToUnpack { items: usize } => "a list of {items} items to unpack" | "可以拆成 {items} 个元素的列表",
        TheInteger { value: String } => "the integer {value}" | "整数 {value}",
        TheTruth { value: String } => "the truth value {value}" | "布尔值 {value}",
        TheList { value: String } => "the list {value}" | "列表 {value}",

        Mismatch { wanted: Message, found: Message } => "expected {wanted}, found {found}"
            | "应为 {wanted}，却是 {found}",
        QuoteCharacter => "double quotes make a list; a character has single quotes, as in '.'"
            | "双引号表示列表；字符要用单引号，例如 '.'",
        MarkAsList { name: String } => "an argument is an integer unless it is written `{name}: list`"
            | "参数默认是整数，除非写成 `{name}: list`",
        IntegerForTruth => "integers are not truth values: compare, as in `x != 0`"
            | "整数不是布尔值：请写成比较，例如 `x != 0`",
        TruthForInteger => "truth values are not integers: write `if C then 1 else 0`"
            | "布尔值不是整数：请写 `if C then 1 else 0`",
        CountTruths => "`count(x > 1 for x in h)` counts how many are true"
            | "`count(x > 1 for x in h)` 统计有多少个为真",
        WhatCountCounts => "`len(h)` counts all items, `count(h, x)` those equal to x, and `count(x > 1 for x in h)` \
                            those that pass a test"
            | "`len(h)` 统计所有元素，`count(h, x)` 统计等于 x 的元素，`count(x > 1 for x in h)` 统计满足条件的元素",
        ListForInteger => "`++` joins lists, `len(h)` counts one, `h[i]` picks from one"
            | "`++` 连接列表，`len(h)` 求长度，`h[i]` 取元素",
        ListForTruth => "to test for an empty list, write `len(h) == 0`" | "要判断列表是否为空，请写 `len(h) == 0`",

        TruthsHaveNoOrder => "truth values have no order" | "布尔值不能比较大小",
        Incomparable { left: Message, right: Message } => "cannot compare {left} with {right}"
            | "无法比较 {left} 与 {right}",
        StringForCharacter { text: String } => "\"{text}\" is a list; the character is written '{text}'"
            | "\"{text}\" 是列表；字符要写成 '{text}'",
        CompareSlice => "to find several items in a row, compare a slice: `s[i:i + 2] == \"ab\"`"
            | "要查找连续的多个元素，请比较切片：`s[i:i + 2] == \"ab\"`",
    }
}
