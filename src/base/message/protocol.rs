//! Requests of the workbench.

super::catalogue! {
    ProtocolText {
    }
}
