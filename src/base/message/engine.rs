//! Tables, searches and checkpoints.

super::catalogue! {
    EngineText {
    }
}
