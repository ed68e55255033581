//! A game against the solver.

super::catalogue! {
    PlayText {
        YouStart => "You start" | "你先走",
        SolverStarts { position } => "Sprague starts from {position}" | "Sprague 从 {position} 先走",
        NormalStart { who } => "{who}. Whoever cannot move loses. `help` shows how to move."
            | "{who}。无法操作者输。输入“帮助”查看走法怎么写。",
        MisereStart { who } => "{who}. Whoever cannot move wins. `help` shows how to move."
            | "{who}。无法操作者胜。输入“帮助”查看走法怎么写。",
        YourMove { step } => "You: {step}" | "你：{step}",
        SolversMove { step } => "Sprague: {step}" | "Sprague：{step}",
        Stopped { position } => "Stopped at {position}." | "对局停在 {position}。",
        YouWin => "You win." | "你赢了。",
        SolverWins => "Sprague wins." | "Sprague 赢了。",
        FirstLegalMove { cause } => "the solver plays its first legal move, because {cause}"
            | "求解器只好走第一个合法走法，原因是：{cause}",

        // The position.
        Part { number, position } => "part {number}: {position}" | "子游戏 {number}：{position}",
        Copies { count } => ", {count} copies" | "，共 {count} 份",
        Heap { number } => "heap {number:<2}" | "第 {number:>2} 堆：",

        // Advice.
        CanWin { basis, step } => "You can win ({basis}): {step}" | "你可以获胜（{basis}）：{step}",
        MustLose { basis, step } => "Every move loses against best play ({basis}). This one gives little away: {step}"
            | "对手不出错的话怎么走都会输（{basis}）。可以这样拖延：{step}",
        CanDraw { basis, step } => "You can hold a draw, but not force a win ({basis}): {step}"
            | "你可以保持和局，但无法强行取胜（{basis}）：{step}",
        MoreMoves => "There are more, and you may type any of them." | "还有更多走法，可以直接输入。",
        Help => "Write a move in any of these ways:
  take 2 from 1       from heap 1; also `take 2` and `take 2 from 1 and 2`
  1 4 5               the heaps that are left; `3 + 5` for a heap that splits
  nim(1, 4, 5)        what one part becomes, or the whole position
  2: 3 + 5            in part 2; also `kayles(9) -> 3 + 5`
  as [0, 2]           by the label that the rule gives it; `win` to win at once
  #3                  the third of `moves`
Or ask for `moves` (`moves 100` for more), `hint`, `undo` or `quit`."
            | "走法有以下几种写法：
  从第1堆取2个        也可以写 `从 1 取 2`、`取 2` 或 `两堆各取2个`
  1 4 5               走完后各堆剩下的数量；一堆分成两堆写作 `3 + 5`
  nim(1, 4, 5)        走完后的某个子游戏，或整个局面
  2: 3 + 5            在第 2 个子游戏里走；也可以写 `kayles(9) -> 3 + 5`
  as [0, 2]           按规则给走法起的标签；能立即获胜时写 `获胜`
  #3                  “走法”列出的第 3 种
还可以输入“走法”（“走法 100”列出更多）、“提示”、“悔棋”或“退出”。",

        // Refusals.
        Refused { why } => "Refused: {why}\nTry again, or ask for `moves` or `help`."
            | "无法执行：{why}\n请重新输入，或者输入“走法”、“帮助”。",
        BadNumber { cause, line } => "{cause} in `{line}`" | "`{line}` 中的数{cause}",
        NothingToUndo => "you have made no move to take back" | "你还没有走过，无法悔棋",
        NoSuchMove { number } => "there is no move #{number}; `moves` lists them"
            | "没有第 {number} 种走法；输入“走法”可以列出它们",
    }
}
