//! Boards, and the searches that are faster than the interpreter's.

use super::{Message, Setting};

super::catalogue! {
    SearchText {
        // What an answer rests on.
        OnBoard { cells: usize, moves: usize, likeness: Message } =>
            "a search of a board of {cells} cells and {moves} moves, split into independent regions{likeness}",
        NoLikeness => "",
        AlikeWhenMoved => ", which count as one when they are shifted, turned or mirrored",
        AlikeBySymmetries { count: usize } => ", with {count} symmetries",
        ByMirror => "a mirror strategy: the board is symmetric, and no move touches its own image",
        ByMoveToMirror => "a move to a board that a mirror strategy or a brief search shows to be lost",
        OnDiagrams { count: u64 } => "a table of all {count} partitions that fit inside the position",
        Compiled => "a search with machine code compiled from the rule",

        // Why one does not do.
        NotFollowed => "the rule cannot be followed with unknown cells",
        NeedsInterpreter => "only the interpreter can take this position",
        TooDeep => "play is too long for this search",
        FirstWinsByMirror { time: Setting } =>
            "the first player wins, and only the value is missing; without {time}, the winner and a move are given",
    }
}
