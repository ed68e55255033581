//! Finding a topic. The lessons themselves have both their languages in `explain/`.

use super::Setting;

super::catalogue! {
    ExplainText {
        UnknownTopic { name: String, topics: String } => "there is no page on `{name}`; the topics are {topics}",
        OwnGame { name: String } => "`{name}` is a game of your own, and has no page",
        ShowsWorking { setting: Setting } => "`law` looks for its theorem, and `{setting}` shows the working",
    }
}
