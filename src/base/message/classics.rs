//! The built-in games and their theorems.

super::catalogue! {
    ClassicsText {
    }
}
