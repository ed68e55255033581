//! Proofs and certificates: what was shown, or what stood in the way.

super::catalogue! {
    ProofText {
    }
}
