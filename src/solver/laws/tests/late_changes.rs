//! Rules that change at a constant beyond the first tables: in their moves, in their domain or in a `win` line.
//! All that is printed or exported of them, proved or not, is held against the interpreter to twice that constant.

use std::fmt::Write as _;
use std::io::Write as _;
use std::process::{Command, Stdio};

use fastrand::Rng;

use super::{count_seeds, laws_of, pick, subject};
use crate::base::message::TitleText;
use crate::base::{Basis, Budget, Integer};
use crate::discover::Subject;
use crate::engine::search::PositionSearch;
use crate::law::About;
use crate::rules::{Interpreter, Type, Value};
use crate::{Hypothesis, Language, Law, Laws, Solver, Source, Verification, classics};

/// The value of each heap, with `None` outside the game.
type Truths = Vec<Option<u64>>;

fn late_test(rng: &mut Rng, constant: usize) -> String {
    format!("n {} {constant}", pick(rng, &["<", ">", "==", "!=", ">=", "!="]))
}

fn random_rule(rng: &mut Rng, constant: usize) -> String {
    let (modulus, residue) = (rng.u8(3..7), rng.u8(..3));
    let mut lines: Vec<String> = (0..rng.usize(1..=2))
        .map(|_| match rng.u8(..10) {
            0 => "g(n - k) for 1 <= k <= n".to_owned(),
            1 => format!("g(n - k) for 1 <= k <= {modulus}"),
            2 | 3 => format!("g(n - {}) if n % {modulus} != {}", rng.u8(1..4), rng.u8(..3)),
            4 => "g(n / 2) if n > 0".to_owned(),
            // Outside the arithmetic of the prover, so that there are conjectures too.
            5 => format!("g(n - {}) if n * n % 3 != 2", rng.u8(1..3)),
            _ => format!("g(n - {})", rng.u8(1..5)),
        })
        .collect();
    let (late, mut bound) = (late_test(rng, constant), String::new());
    match rng.u8(..6) {
        0 | 1 => bound = format!(" where n % {modulus} != {residue} or {late}"),
        2 => lines.push(format!("win if n % {modulus} == {residue} and {late}")),
        3 => lines.push(format!("g(n - {}) if {late}", rng.u8(1..5))),
        _ => write!(lines[0], " if {late}").unwrap(),
    }
    format!("game g(n){bound}:\n    {}\n", lines.join("\n    "))
}

fn truths(subject: &Subject, heaps: usize) -> Truths {
    let budget = Budget::default();
    let (mut search, mut interpreter) =
        (PositionSearch::new(classics::oracle, &budget), Interpreter::new(&subject.rules, &budget));
    let value = |heap: usize| {
        let state = subject.state_at(&[heap.into()]).unwrap();
        let is_inside = interpreter.admits(state.game, &state.arguments).unwrap();
        is_inside.then(|| search.value(&subject.rules, state.game, &state.arguments, &budget).unwrap())
    };
    (0..heaps).map(value).collect()
}

fn inside(truths: &Truths) -> impl Iterator<Item = (usize, u64)> {
    truths.iter().enumerate().filter_map(|(heap, value)| Some((heap, (*value)?)))
}

/// The formula in a statement, as a reader would copy it.
fn stated_formula(law: &Law, about: About) -> Option<&str> {
    let start = if about == About::Values { "g(n) = " } else { "lost exactly when " };
    let is_formula = |text: &&str| !text.contains("g(") && !text.contains("t(") && !text.contains(" is ");
    law.statement.lines().find_map(|line| line.strip_prefix(start).filter(is_formula))
}

fn assert_formula(formula: &str, about: About, subject: &Subject, truths: &Truths, rule: &str) {
    let (budget, kind) = (Budget::default(), if about == About::Values { Type::Int } else { Type::Bool });
    let read = subject.rules.formula(TitleText::Law, formula, &subject.query.axes, &kind, &budget).unwrap();
    let mut interpreter = Interpreter::new(&subject.rules, &budget);
    for (heap, value) in inside(truths) {
        interpreter.enter(&[heap.into()], read.slots);
        let expected = if about == About::Values { Value::Int(value.into()) } else { Value::Bool(value == 0) };
        assert!(interpreter.value(&read.expr).unwrap() == expected, "{rule}{formula} at {heap}");
    }
}

fn assert_period(law: &Law, truths: &Truths, rule: &str) {
    let numbers = [&law.period, &law.preperiod, &law.saltus].map(|number| number.as_ref().and_then(Integer::to_usize));
    let [Some(period), Some(preperiod), Some(saltus)] = numbers else { return };
    for (heap, value) in inside(truths).filter(|&(heap, _)| heap >= preperiod) {
        let later = truths.get(heap + period).copied().flatten();
        assert!(later.is_none_or(|later| later == value + saltus as u64), "{rule}{law:?} at {heap}");
    }
}

/// `check` must not refute a true formula, and must refute it once it is altered past the constant, and just there.
fn assert_checks(formula: &str, subject: &Subject, truths: &Truths, rule: &str) {
    let (mut solver, last) = (Solver::new(subject.rules.clone()), truths.len() - 1);
    let check = solver.check("g(n)", &Hypothesis::value(formula).upto(last)).unwrap();
    assert!(check.holds, "{rule}{formula}: {check:?}");
    let Some((heap, value)) = inside(truths).last() else { return };
    let altered = Hypothesis::value(&format!("({formula}) + (if n == {heap} then 1 else 0)")).upto(last);
    let failure = solver.check("g(n)", &altered).unwrap().failure.unwrap();
    assert_eq!((&failure.point[0].1, failure.value), (&heap.into(), Some(value.into())), "{rule}{formula}");
}

fn python_assertion(law: &Law, about: About, truths: &Truths, rule: &str) -> String {
    let (heaps, values): (Vec<usize>, Vec<u64>) = inside(truths).unzip();
    let agrees = if about == About::Values { "grundy(n) == g" } else { "loses(n) == (g == 0)" };
    let code = law.export(Language::Python).unwrap();
    format!("{code}\nfor n, g in zip({heaps:?}, {values:?}):\n    assert {agrees}, ({rule:?}, n)\n")
}

fn assert_python_passes(script: &str) {
    let mut python = Command::new("python3").stdin(Stdio::piped()).spawn().unwrap();
    python.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    assert!(python.wait().unwrap().success());
}

#[test]
fn statements_exports_and_checks_agree_with_the_interpreter_past_a_late_constant() {
    let (mut script, mut conjectured) = (String::new(), 0);
    let proved = count_seeds(60, |rng| {
        let constant = rng.usize(1100..1500);
        let rule = random_rule(rng, constant);
        let subject = subject(&rule, "g(n)");
        let truths = truths(&subject, 2 * constant + 100);
        let laws = Laws::new(laws_of(&subject).unwrap(), Basis::Conjectured, &Budget::default());
        for (about, law) in [(About::Values, &laws.values), (About::Outcomes, &laws.outcomes)] {
            let Some(law) = law else { continue };
            conjectured += usize::from(law.basis == Basis::Conjectured);
            assert_period(law, &truths, &rule);
            script += &python_assertion(law, about, &truths, &rule);
            let Some(formula) = stated_formula(law, about) else { continue };
            assert_formula(formula, about, &subject, &truths, &rule);
            if about == About::Values && law.basis == Basis::Proved {
                assert_checks(formula, &subject, &truths, &rule);
            }
        }
        let Some(certificate) = laws.certificate() else { return false };
        assert!(
            Verification::of(&Source::new("certificate", certificate), &Budget::default()).unwrap().holds,
            "{rule}"
        );
        true
    });
    assert_python_passes(&script);
    assert!(proved >= 30 && conjectured > 0, "{proved} were proved, and {conjectured} conjectured");
}
