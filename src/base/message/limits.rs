//! The limits of a question.

use super::{Message, Setting};

super::catalogue! {
    LimitText {
        Interrupted => "interrupted",
        OutOfTime { seconds: f64 } => "no answer within the time limit of {seconds} s",
        OutOfWork => "no answer within the work that this gets",
        TooManySteps { steps: String, seconds: f64 } => "{steps} steps cannot be taken within the time limit of {seconds} s",
        TooMuchWork { steps: String } => "{steps} steps are more than the work that this gets",
        CutShort { seconds: f64 } => "the time limit of {seconds} s cut the work short, and this is what was found until then",
        OutOfMemory { limit: Message } => "this needs more than the memory limit of {limit}",
        Bytes { count: usize } => "{count} bytes",
        Mebibytes { count: usize } => "{count} MiB",
        RefusedBySystem => "the system has no more memory to give",
        TooManyBits { bits: usize } => "an integer is past the size limit of {bits} bits",
        TooDeep { levels: usize } => "this is nested past the limit of {levels} levels",
        TooRecursive { levels: usize } => "calls are past the recursion limit of {levels} levels",
        Raises { setting: Setting } => "{setting} raises it",
        GivesMore { setting: Setting } => "{setting} gives it more",
        RaisesIfEnding { setting: Setting } => "if the recursion does end, {setting} raises it",
    }
}
