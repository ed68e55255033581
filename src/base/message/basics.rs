//! Files, names, nimbers and the processor.

use super::Message;

super::catalogue! {
    BasicText {
        Unreadable { name: String, cause: Message } => "cannot read {name}: {cause}" | "无法读取 {name}：{cause}",
        WhileReading { name: String } => "while reading {name}" | "发生在读取 {name} 时",
        DidYouMean { name: String } => "did you mean `{name}`?" | "是不是想写 `{name}`？",
        NegativeNimber => "a nimber cannot be negative" | "Nim 数不能是负数",
        NimProductTooLarge { bits: usize } => "a nim product is limited to {bits} bits"
            | "Nim 积最多只能有 {bits} 个二进制位",
        InstructionSet { name: &'static str } => "{name}" | "{name}",
        PortableCode => "portable code" | "通用代码",
    }
}
