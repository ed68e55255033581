//! What a report calls a text that is no file. The text that a setting was given is called by that setting.

use super::Setting;

super::catalogue! {
    TitleText {
        Rules => "rules" | "规则",
        BuiltIn { game: &'static str } => "built-in {game}" | "内置的 {game}",
        Position => "position" | "局面",
        Layout => "layout" | "输入格式",
        Move => "move" | "走法",
        Number => "number" | "数",
        Law => "law" | "规律",
        Range => "range" | "范围",
        Values => "values" | "SG 值",
        Condition => "where" | "条件",
        Given { setting: Setting } => "{setting}" | "{setting}",
    }
}
