//! Graph files, and play on them.

super::catalogue! {
    GraphText {
    }
}
