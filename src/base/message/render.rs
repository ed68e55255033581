//! Plots and drawings.

use super::Message;

super::catalogue! {
    RenderText {
        EmptyRow => "a row holds at least one value" | "每行至少要有一个值",
        WrapsOneAxis => "only a table with one axis can be wrapped" | "只有一维的表才能折行",
        TooManyPanels { most: usize, needed: usize } => "a plot has at most {most} panels, and this needs {needed}"
            | "一张图最多有 {most} 个子图，而这里需要 {needed} 个",
        OnePanelEach => "there is one for each value of all but the last two axes"
            | "除最后两个坐标轴外，其余坐标轴的每组取值各占一个子图",

        // Labels in a picture.
        Lost => "lost" | "必败",
        Won => "won" | "必胜",
        Draw => "draw" | "和局",
        WithValue { outcome: Message, value: String } => "{outcome}, value {value}" | "{outcome}，SG 值 {value}",
        Value => "value" | "SG 值",
        MeanValue { rows: usize, columns: usize } => "mean value of {rows} × {columns} cells"
            | "{rows} × {columns} 格的平均 SG 值",
        InfiniteValue => "infinite value" | "SG 值无穷",
        WonAtOnce => "won at once" | "立即获胜",
        OutsideGame => "outside the game" | "不在游戏内",
        HoldsLost => "holds a lost position" | "含有必败态",
        MoreLostThan { percent: u32 } => "more lost than the {percent}% overall" | "必败态比例高于整体的 {percent}%",
        ShareOfLost => "share of lost positions" | "必败态的比例",
        OneWonPosition => "1 won position" | "1 个必胜态",
        ManyInOnePlace { count: u64 } => "{count} in one place" | "{count} 个重叠在一处",
        AddedTo { axis: String } => "added to {axis}" | "加到 {axis} 上",
    }
}
