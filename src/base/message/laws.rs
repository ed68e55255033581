//! Laws: what they say, and what they rest on.

super::catalogue! {
    LawText {
    }
}
