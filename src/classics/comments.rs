//! The comments of the built-in rules in Chinese.

use crate::base::Tongue;
use crate::rules::LibraryGame;

/// The rule as it is shown. Only its comments depend on the language.
pub(super) fn commented_rule(game: &LibraryGame, tongue: Tongue) -> String {
    let mut comments = match tongue {
        Tongue::English => [].iter(),
        Tongue::Chinese => in_chinese(game.name).iter(),
    };
    let shown = |line: &str| {
        let comment = line.starts_with('#').then(|| comments.next()).flatten();
        comment.map_or_else(|| line.to_owned(), |comment| format!("# {comment}"))
    };
    game.rule.trim_end().lines().map(shown).collect::<Vec<_>>().join("\n")
}

/// One for each line of comment in the game's file.
fn in_chinese(game: &str) -> &'static [&'static str] {
    match game {
        "bash" => &["每次取 1 到 m 个石子。"],
        "chomp" => &[
            "用各行的长度表示巧克力。吃掉第 i 行第 j 列的格子及其外侧的所有格子，但不能吃角上那格。",
            "chomp(rows, columns) 是完整的一块。",
        ],
        "cram" => &["在两个空格上放一张骨牌，空格写作 `.`。", "cram(rows, columns) 是空棋盘。"],
        "dawson" => &["Dawson 棋：拿走一排中的一枚棋子及其相邻的棋子。即八进制游戏 0.137。"],
        "ed" => &["石子堆两两一组。丢掉一组中的一堆，把另一堆分成两堆。"],
        "euclid" => &["从一个数中减去另一个数的倍数，两数须保持为正。"],
        "fibonacci" => {
            &["至多取 `limit` 个；对方下一步至多取这一步的两倍。", "fibonacci(n) 就是这个局面：第一步不能取完。"]
        }
        "grundy" => &["把一堆分成大小不同的两堆。"],
        "kayles" => &["击倒一个球瓶，或相邻的两个。即八进制游戏 0.77。"],
        "lasker" => &["取任意多个，或把这一堆分成两堆。"],
        "mock_turtles" => &["一排硬币从 0 开始编号，其中一枚正面朝上。翻转它，以及它前面的至多两枚。"],
        "moore" => &["从至少一堆、至多 k 堆中各取任意多个。"],
        "nim" => &["从一堆中取任意多个。"],
        "octal" => &[
            "代码的第 k 位表示从一堆中取走 k 个石子后可以剩下什么。",
            "它是 1（不剩）、2（一堆）、4（两堆）、8（三堆）中若干项之和，10 到 15 写作 a 到 f。",
            "小数点前的 0 可以省略。",
        ],
        "prime_power" => &["取 p ** k 个石子，其中 p 是质数，k >= 0。"],
        "ruler" => &["一排硬币从 1 开始编号，其中一枚正面朝上。翻转它，以及紧挨在它前面的连续若干枚。"],
        "splitting" => &["从瓶子 i 中取一颗豆子，往瓶子 j 和瓶子 k 中各放一颗，其中 i < j <= k。"],
        "staircase" => &["把一级台阶上任意多个石子移到下一级。到达第一级的石子不能再动。"],
        "subtraction" => &["取的个数必须在列表中。"],
        "turning_corners" => {
            &["硬币排成网格，从 0 开始编号，其中一枚正面朝上。以它为最远的一角选一个矩形，翻转四角的硬币。"]
        }
        "wythoff" => &["从一堆中取，或从两堆中取同样多个。"],
        _ => &[],
    }
}
