//! The limits of a question.

use super::{Message, Setting};

super::catalogue! {
    LimitText {
        Interrupted => "interrupted" | "已中断",
        OutOfTime { seconds: f64 } => "no answer within the time limit of {seconds} s"
            | "在 {seconds} 秒的时间限制内没有得出答案",
        OutOfWork => "no answer within the work that this gets" | "在分配的计算量内没有得出答案",
        TooManySteps { steps: String, seconds: f64 } => "{steps} steps cannot be taken within the time limit of {seconds} s"
            | "{steps} 步无法在 {seconds} 秒的时间限制内完成",
        TooMuchWork { steps: String } => "{steps} steps are more than the work that this gets"
            | "{steps} 步超出了分配的计算量",
        CutShort { seconds: f64 } => "the time limit of {seconds} s cut the work short, and this is what was found until then"
            | "{seconds} 秒的时间限制使计算提前结束，这是到那时为止的结果",
        OutOfMemory { limit: Message } => "this needs more than the memory limit of {limit}"
            | "所需内存超过了 {limit} 的限制",
        Bytes { count: usize } => "{count} bytes" | "{count} 字节",
        Mebibytes { count: usize } => "{count} MiB" | "{count} MiB",
        RefusedBySystem => "the system has no more memory to give" | "系统已没有更多内存可用",
        TooManyBits { bits: usize } => "an integer is past the size limit of {bits} bits"
            | "有整数超过了 {bits} 个二进制位的大小限制",
        TooDeep { levels: usize } => "this is nested past the limit of {levels} levels"
            | "嵌套超过了 {levels} 层的限制",
        TooRecursive { levels: usize } => "calls are past the recursion limit of {levels} levels"
            | "调用超过了 {levels} 层的递归限制",
        Raises { setting: Setting } => "{setting} raises it" | "用 {setting} 可以放宽限制",
        GivesMore { setting: Setting } => "{setting} gives it more" | "用 {setting} 可以多分配一些",
        RaisesIfEnding { setting: Setting } => "if the recursion does end, {setting} raises it"
            | "如果递归确实会结束，用 {setting} 可以放宽限制",
    }
}
