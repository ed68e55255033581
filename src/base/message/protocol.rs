//! Requests of the workbench.

use super::Message;

super::catalogue! {
    ProtocolText {
        BadRequest { cause: Message } => "bad request: {cause}" | "请求有误：{cause}",
        Unwritable { cause: Message } => "the answer cannot be written as JSON: {cause}" | "答案无法写成 JSON：{cause}",
        TooManyAxes { count: usize } => "this has {count} free variables, and a picture has room for two"
            | "这里有 {count} 个自由变量，而一张图只能容纳两个",
        ListInPicture { name: String } => "`{name}` is a list, and the axes of a picture are integers"
            | "`{name}` 是列表，而图的坐标轴须为整数",
        MisereTitle { position: String } => "{position} in misère play" | "反常规则下的 {position}",
    }
}
