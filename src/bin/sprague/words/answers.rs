//! Who wins a position, and how: `solve` and `graph`.

use sprague::Winner;

super::catalogue! {
    AnswerText {
        // The position.
        InMiserePlay { position } => "{position} in misère play" | "{position}（反常规则）",
        InEveryPart { position } => "{position}, moving in every part" | "{position}，每个能走的子游戏都要走",

        // The answer.
        FirstPlayerWins { position } => "{position}: the first player wins." | "{position}：先手必胜。",
        SecondPlayerWins { position } => "{position}: the second player wins." | "{position}：后手必胜。",
        NobodyWins { position } => "{position}: a draw; neither player can force an end."
            | "{position}：和局，双方都无法强行取胜。",
        Value { value } => "Value: {value}" | "SG 值：{value}",
        UnknownValue => "Value: not 0, but not known" | "SG 值：不为 0，具体的值未知",
        LastsOneTurn => "Best play lasts 1 turn." | "双方都按最优策略走，共 1 步。",
        Lasts { turns } => "Best play lasts {turns} turns." | "双方都按最优策略走，共 {turns} 步。",

        // Its moves.
        WinningMoves => "Winning moves" | "必胜走法",
        DrawingMoves => "Moves that keep the draw" | "保持和局的走法",
        WinningTurn => "A winning turn:" | "一种必胜的走法：",
        NoMoveWins => "There is no move to make, which wins." | "已经无法操作，因此获胜。",
        AllMoves { title, count } => "{title}: {count}" | "{title}：{count} 种",
        SomeMoves { title, count } => "{title}: {count}, among them" | "{title}：{count} 种，其中有",
        UnknownMoves { title } => "{title}: not known" | "{title}：未知",
        UncountedMoves { title } => "{title}: not counted, among them" | "{title}：未计数，其中有",
        WinsAtOnce => "wins at once" | "立即获胜",

        // One line of many.
        FirstWins => "first wins" | "先手必胜",
        SecondWins => "second wins" | "后手必胜",
        Drawn => "a draw" | "和局",
        WithValue { verdict, value } => "{verdict}, value {value}" | "{verdict}，SG 值 {value}",
        Line { position, verdict, basis } => "{position}: {verdict} ({basis})" | "{position}：{verdict}（{basis}）",
        FailedLine => "error" | "错误",

        // The table of a graph's vertices.
        VertexColumn => "vertex" | "顶点",
        WinnerColumn => "winner" | "胜者",
        LengthColumn => "length" | "步数",
        ValueColumn => "value" | "SG 值",
        First => "first" | "先手",
        Second => "second" | "后手",
        Draw => "draw" | "和局",
        InstantWin => "win" | "立即获胜",

        // Bad input.
        NoPosition => "give a position, as in `sprague solve nim 3 4 5`, or pipe in one a line"
            | "请给出一个局面，如 `sprague solve nim 3 4 5`，或者用管道传入，每行一个",
        OnlyOnePosition => "--explain and --dot take one position, and not standard input"
            | "--explain 和 --dot 只接受一个局面，不能从标准输入读取",
        NoVertex { list } => "`{list}` names no vertex" | "`{list}` 中没有任何顶点名",
    }
}

impl AnswerText<'_> {
    pub fn of_winner(winner: Winner) -> AnswerText<'static> {
        match winner {
            Winner::First => AnswerText::First,
            Winner::Second => AnswerText::Second,
            _ => AnswerText::Draw,
        }
    }
}
