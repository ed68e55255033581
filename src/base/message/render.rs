//! Plots and drawings.

super::catalogue! {
    RenderText {
    }
}
