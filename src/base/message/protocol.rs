//! Requests of the workbench.

use super::Message;

super::catalogue! {
    ProtocolText {
        BadRequest { cause: Message } => "bad request: {cause}",
        Unwritable { cause: Message } => "the answer cannot be written as JSON: {cause}",
        TooManyAxes { count: usize } => "this has {count} free variables, and a picture has room for two",
        ListInPicture { name: String } => "`{name}` is a list, and the axes of a picture are integers",
        MisereTitle { position: String } => "{position} in misère play",
    }
}
