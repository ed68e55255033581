//! What a report calls a text that is no file. The text that a setting was given is called by that setting.

use super::Setting;

super::catalogue! {
    TitleText {
        Rules => "rules",
        BuiltIn { game: &'static str } => "built-in {game}",
        Position => "position",
        Layout => "layout",
        Move => "move",
        Number => "number",
        Law => "law",
        Range => "range",
        Values => "values",
        Condition => "where",
        Given { setting: Setting } => "{setting}",
    }
}
