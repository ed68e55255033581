//! Boards, and the searches that are faster than the interpreter's.

use super::{Message, Setting};

super::catalogue! {
    SearchText {
        // What an answer rests on.
        OnBoard { cells: usize, moves: usize, likeness: Message } =>
            "a search of a board of {cells} cells and {moves} moves, split into independent regions{likeness}"
            | "搜索有 {cells} 个格子、{moves} 种走法的棋盘，并拆分成独立的区域{likeness}",
        NoLikeness => "" | "",
        AlikeWhenMoved => ", which count as one when they are shifted, turned or mirrored"
            | "，经平移、旋转或翻转后相同的区域算作同一个",
        AlikeBySymmetries { count: usize } => ", with {count} symmetries" | "，利用了 {count} 种对称",
        ByMirror => "a mirror strategy: the board is symmetric, and no move touches its own image"
            | "对称策略：棋盘是对称的，且任何一步都不与自己的像重叠",
        ByMoveToMirror => "a move to a board that a mirror strategy or a brief search shows to be lost"
            | "走一步后得到的棋盘，由对称策略或简短的搜索可知是必败态",
        OnDiagrams { count: u64 } => "a table of all {count} partitions that fit inside the position"
            | "对这个局面所包含的全部 {count} 个整数分拆打表",
        Compiled => "a search with machine code compiled from the rule" | "用由规则编译出的机器码搜索",

        // Why one does not do.
        NotFollowed => "the rule cannot be followed with unknown cells" | "格子的内容未知时，无法推演这条规则",
        NeedsInterpreter => "only the interpreter can take this position" | "只有解释器能处理这个局面",
        TooDeep => "play is too long for this search" | "对局太长，这种搜索无法处理",
        FirstWinsByMirror { time: Setting } =>
            "the first player wins, and only the value is missing; without {time}, the winner and a move are given"
            | "先手必胜，只是 SG 值还没有算出；去掉 {time} 就会给出胜者和一种走法",
    }
}
