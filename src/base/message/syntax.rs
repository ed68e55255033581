//! Text that cannot be read.

super::catalogue! {
    SyntaxText {
    }
}
