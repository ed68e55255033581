//! The moves of a take-and-break game, in words.

use super::Message;

super::catalogue! {
    ShapeText {
        NoMove => "large heaps have no move",
        Take { amounts: Message } => "take {amounts}",
        Amount { amount: usize } => "{amount}",
        Amounts { first: usize, last: usize } => "{first} to {last}",
        Either { one: Message, other: Message } => "{one} or {other}",
        TakeOneOf { count: usize } => "take one of {count} amounts",
        Split => "split in two",
        SplitUnequally => "split in two unequal heaps",
        TakeAndSplit { take: usize } => "take {take} and split in two",
        TakeAndSplitUnequally { take: usize } => "take {take} and split in two unequal heaps",
    }
}
