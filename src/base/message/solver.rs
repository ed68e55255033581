//! Questions about positions and regions, and what their answers rest on.

super::catalogue! {
    SolverText {
    }
}
