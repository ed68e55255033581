//! Rules that are read, but are wrong or fail at some position.

super::catalogue! {
    RuleText {
    }
}
