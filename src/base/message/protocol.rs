//! Requests of the workbench.

use super::Message;

super::catalogue! {
    ProtocolText {
        BadRequest { cause: Message } => "bad request: {cause}",
        Unwritable { cause: Message } => "the answer cannot be written as JSON: {cause}",
        TooManyAxes { count: usize } => "this has {count} free variables, and a picture has room for two",
        MisereTitle { position: String } => "{position} in misère play",
    }
}
