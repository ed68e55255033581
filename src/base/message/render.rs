//! Plots and drawings.

use super::Message;

super::catalogue! {
    RenderText {
        EmptyRow => "a row holds at least one value",
        WrapsOneAxis => "only a table with one axis can be wrapped",
        TooManyPanels { most: usize, needed: usize } => "a plot has at most {most} panels, and this needs {needed}",
        OnePanelEach => "there is one for each value of all but the last two axes",

        // Labels in a picture.
        Lost => "lost",
        Won => "won",
        Draw => "draw",
        WithValue { outcome: Message, value: String } => "{outcome}, value {value}",
        Value => "value",
        MeanValue { rows: usize, columns: usize } => "mean value of {rows} × {columns} cells",
        InfiniteValue => "infinite value",
        WonAtOnce => "won at once",
        OutsideGame => "outside the game",
        HoldsLost => "holds a lost position",
        MoreLostThan { percent: u32 } => "more lost than the {percent}% overall",
        ShareOfLost => "share of lost positions",
        OneWonPosition => "1 won position",
        ManyInOnePlace { count: u64 } => "{count} in one place",
        AddedTo { axis: String } => "added to {axis}",
    }
}
