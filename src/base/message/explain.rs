//! Finding a topic. The lessons themselves have both their languages in `explain/`.

use super::{Message, Setting};

super::catalogue! {
    ExplainText {
        UnknownTopic { name: String, topics: Message } => "there is no page on `{name}`; the topics are {topics}"
            | "没有关于 `{name}` 的讲解；现有的主题是 {topics}",
        OwnGame { name: String } => "`{name}` is a game of your own, and has no page"
            | "`{name}` 是你自己定义的游戏，没有讲解",
        ShowsWorking { setting: Setting } => "`law` looks for its theorem, and `{setting}` shows the working"
            | "`law` 可以寻找它的规律，`{setting}` 可以显示计算过程",
    }
}
