//! A search that runs out of steps ends at the same place on any machine.

use super::super::exact::with_exact_values;
use super::subject;
use crate::base::{Basis, Budget, Instructions};
use crate::discover::{Effort, find_laws};
use crate::solver::evaluator::Evaluator;
use crate::{Laws, Rules};

/// The JSON of the laws, and the steps that they took.
fn searched(rule: &str, position: &str, limits: &Budget) -> (String, u64) {
    let (mut evaluator, budget) = (Evaluator::new(Rules::parse(rule).unwrap(), limits), limits.trial(25_000_000));
    let findings =
        with_exact_values(&mut evaluator, |values| find_laws(subject(rule, position), Effort::Full, values, &budget));
    (serde_json::to_string(&Laws::new(findings.unwrap(), Basis::Conjectured, limits)).unwrap(), budget.steps_spent())
}

#[test]
fn neither_threads_nor_instructions_change_a_law_or_its_steps() {
    let cases = [
        ("game g(n):\n    g(n - k * k) for 1 <= k <= isqrt(n)", "g(n)"),
        ("", "octal(n, \"0.007\")"),
        ("", "grundy(n)"),
        ("", "wythoff(a, b)"),
    ];
    let narrow = Budget::default().with_threads(1).with_instructions(Instructions::Narrow);
    for (rule, position) in cases {
        assert_eq!(searched(rule, position, &Budget::default()), searched(rule, position, &narrow), "{position}");
    }
}

#[test]
fn a_search_among_boards_shows_the_values_that_are_in_reach() {
    let (laws, steps) = searched("", "cram(r, c)", &Budget::default());
    let laws: serde_json::Value = serde_json::from_str(&laws).unwrap();
    assert!(laws["values"].is_null() && laws["outcomes"].is_null(), "{laws}");
    let row: Vec<&str> = laws["glimpse"][0]["lines"][4].as_str().unwrap().split_whitespace().collect();
    assert_eq!(row[..7], ["c", "=", "3:", "0", "1", "1", "0"]);
    assert!(laws["tried"][0].as_str().unwrap().contains("too much work"), "{laws}");
    assert!(steps < 15_000_000, "{steps}");
}
