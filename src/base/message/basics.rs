//! Files, names, nimbers and the processor.

use super::Message;

super::catalogue! {
    BasicText {
        Unreadable { name: String, cause: Message } => "cannot read {name}: {cause}",
        WhileReading { name: String } => "while reading {name}",
        DidYouMean { name: String } => "did you mean `{name}`?",
        NegativeNimber => "a nimber cannot be negative",
        NimProductTooLarge { bits: usize } => "a nim product is limited to {bits} bits",
        InstructionSet { name: &'static str } => "{name}",
        PortableCode => "portable code",
    }
}
