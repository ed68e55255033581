//! Certificates that no search has written, so that the prover meets false laws too.

use serde_json::{Value, json};
use sprague::{Budget, Source, Verification};

/// `proof` lacks only what it is about, which is the values unless it says otherwise.
pub fn forged(rule: &str, position: &str, mut proof: Value) -> Value {
    proof.as_object_mut().unwrap().entry("about").or_insert("values".into());
    let rules = [json!({"name": "rules", "text": rule})];
    json!({"format": "sprague certificate", "version": 2, "rules": rules, "position": position, "proofs": [proof]})
}

pub fn verified(certificate: &Value) -> sprague::Result<Verification> {
    Verification::of(&Source::new("certificate", certificate.to_string()), &Budget::default())
}

pub fn holds(certificate: &Value) -> bool {
    verified(certificate).is_ok_and(|verification| verification.holds)
}
