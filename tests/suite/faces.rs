//! Each face of the solver words its own hints.

use sprague::{Budget, Error, Face, Position, Region, Rules, Solver};

use crate::common::solver;

/// An error whose hint names a setting.
struct Advice {
    error: Error,
    flag: &'static str,
    /// `None` if Python has no such setting.
    argument: Option<&'static str>,
}

fn refusal(mut solver: Solver, position: impl Into<Position>) -> Error {
    solver.solve(position).unwrap_err()
}

fn advice() -> Vec<Advice> {
    let misere = |error| Advice { error, flag: "--misere", argument: Some("misere=True") };
    let instant = solver("game g(n):\n    g(n - 1)\n    win if n == 2");
    vec![
        misere(Rules::parse("game g(n):\n    反尼姆博弈(n)").unwrap_err()),
        misere(refusal(solver(""), "反尼姆博弈(1) + nim(2)")),
        misere(refusal(instant, Position::from("g(5)").misere())),
        Advice {
            error: refusal(solver(""), "nim(sum(1 for 0 < k < 1e18))"),
            flag: "--timeout",
            argument: Some("timeout="),
        },
        Advice {
            error: refusal(solver("").with_budget(Budget::default().with_memory(1 << 20)), "nim([0 for 0 < k < 1e9])"),
            flag: "--memory",
            argument: Some("memory="),
        },
        Advice { error: refusal(solver(""), "nim(2 ** 2 ** 40)"), flag: "--max-bits", argument: None },
        Advice { error: refusal(solver(""), "backgammon(3)"), flag: "-r FILE", argument: Some("rules=") },
    ]
}

fn assert_names_no_flag(report: &str) {
    let is_flag = |word: &str| word.starts_with('-') && word.trim_start_matches('-').starts_with(char::is_alphabetic);
    assert!(!report.split([' ', '`']).any(is_flag), "{report}");
}

#[test]
fn the_command_names_its_flags() {
    for Advice { error, flag, .. } in advice() {
        assert!(error.to_string().contains(flag), "{error}");
    }
}

#[test]
fn python_names_its_own_arguments() {
    for Advice { error, argument, .. } in advice() {
        let report = error.worded_for(Face::Python).to_string();
        assert_names_no_flag(&report);
        assert!(report.contains(argument.unwrap_or("error: ")), "{report}");
        assert_eq!(report.contains("hint: "), argument.is_some(), "{report}");
    }
}

#[test]
fn the_page_advises_no_setting() {
    for Advice { error, argument, .. } in advice() {
        let error = error.worded_for(Face::Page);
        for report in [error.to_string(), serde_json::to_string(&error).unwrap()] {
            assert_names_no_flag(&report);
            assert!(argument.is_none_or(|argument| !report.contains(argument)), "{report}");
        }
    }
}

#[test]
fn a_hint_keeps_the_half_that_names_no_setting() {
    let error = refusal(solver(""), "反尼姆博弈(1) + nim(2)").worded_for(Face::Page);
    assert_eq!(serde_json::json!(error)["hint"], "the whole sum is played one way: write `nim`");
}

#[test]
fn a_formula_is_called_by_its_setting() {
    let error = solver("").count(&Region::new("kayles(n)").upto(9), Some("n <"), None).unwrap_err();
    assert!(error.to_string().contains("--> --where:1:3"), "{error}");
    let report = error.worded_for(Face::Python).to_string();
    assert!(report.contains("--> where=:1:3"), "{report}");
}

#[test]
fn the_alternate_form_leaves_out_only_the_level() {
    let error = refusal(solver(""), "nmi(3)");
    assert_eq!(format!("error: {error:#}"), error.to_string());
    let warnings = solver("game g(n):\n    g(n - 1)\n    g(n - 2) if n < 0").warnings("g(5)");
    assert_eq!(format!("warning: {:#}", warnings[0]), warnings[0].to_string());
}

#[test]
fn python_keeps_the_words_of_its_user() {
    let report = refusal(solver(""), "nim(3, --misere)").worded_for(Face::Python).to_string();
    assert!(report.contains("nim(3, --misere)"), "{report}");
}
