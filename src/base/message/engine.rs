//! Tables, searches and checkpoints.

use super::Message;

super::catalogue! {
    EngineText {
        #[cfg_attr(not(feature = "threads"), allow(dead_code))]
        NoThread { cause: Message } => "cannot start a thread: {cause}",
    }
}
