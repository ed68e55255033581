//! The moves of a take-and-break game, in words.

use super::Message;

super::catalogue! {
    ShapeText {
        NoMove => "large heaps have no move" | "较大的堆无法操作",
        Take { amounts: Message } => "take {amounts}" | "取 {amounts} 个",
        Amount { amount: usize } => "{amount}" | "{amount}",
        Amounts { first: usize, last: usize } => "{first} to {last}" | "{first} 到 {last}",
        Either { one: Message, other: Message } => "{one} or {other}" | "{one} 或 {other}",
        TakeOneOf { count: usize } => "take one of {count} amounts" | "按 {count} 种个数之一取",
        Split => "split in two" | "分成两堆",
        SplitUnequally => "split in two unequal heaps" | "分成大小不同的两堆",
        TakeAndSplit { take: usize } => "take {take} and split in two" | "取 {take} 个并分成两堆",
        TakeAndSplitUnequally { take: usize } => "take {take} and split in two unequal heaps"
            | "取 {take} 个并分成大小不同的两堆",
    }
}
