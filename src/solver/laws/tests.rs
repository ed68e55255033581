//! The hunt for a false proof: everything that the prover says of seeded random rules is held against the interpreter.
//! `SPRAGUE_TEST_ROUNDS=100` runs a hundred times as many.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;

use super::findings::Knowledge;
use super::search::{BOTH, Effort};
use super::subject::{Subject, arguments_at};
use crate::base::message::TitleText;
use crate::base::{Basis, Budget, Integer, OUTSIDE};
use crate::classics;
use crate::engine::search::PositionSearch;
use crate::law::{About, Claim, Period, Sample, Scale};
use crate::proof::{Model, Options, Theory, has_arithmetic_period};
use crate::rules::{Interpreter, Rules, State, Type, Value};
use crate::solver::evaluator::Evaluator;
use crate::solver::sums::{scan_lines, scan_moves};
use crate::{Hypothesis, Region, Solver};

/// Returns how many of the cases had something to test, for each round.
fn count_seeds(seeds: u64, mut case: impl FnMut(&mut Rng) -> bool) -> u64 {
    let rounds = std::env::var("SPRAGUE_TEST_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    (0..seeds * rounds).filter(|&seed| case(&mut Rng::with_seed(seed))).count() as u64 / rounds
}

fn pick<'t>(rng: &mut Rng, choices: &[&'t str]) -> &'t str {
    choices[rng.usize(..choices.len())]
}

fn brief() -> Budget {
    Budget::default().within(Duration::from_secs(2))
}

fn subject(rule: &str, position: &str) -> Subject {
    let rules = Rules::parse(rule).unwrap_or_else(|error| panic!("{rule}\n{error}"));
    Subject::typed(&rules, &position.into(), &Budget::default()).unwrap()
}

fn points(axes: usize, side: usize) -> Vec<Vec<Integer>> {
    let cube = Sample { about: About::Values, axes, side, cells: Vec::new() };
    (0..side.pow(axes as u32)).map(|index| cube.point(index).map(Integer::from).collect()).collect()
}

fn random_number(rng: &mut Rng, depth: usize) -> String {
    if depth == 0 {
        return pick(rng, &["a", "a", "b", "b", "0", "1", "2", "3", "7", "(-2)", "30"]).to_owned();
    }
    let (x, y, c) = (random_number(rng, depth - 1), random_number(rng, (depth - 1) / 2), rng.u8(1..5));
    let count = pick(rng, &["popcount", "bit_length", "trailing_zeros", "trailing_ones"]);
    match rng.u8(..17) {
        0..=2 => format!("({x} {} {y})", pick(rng, &["+", "-", "-", "&", "|"])),
        3 => format!("xor({x}, {y})"),
        4..=6 => format!("({x} {} {})", pick(rng, &["*", "/", "%", "<<", ">>", "&"]), c - u8::from(rng.u8(..9) == 0)),
        7 => format!("{}({x}, {y})", pick(rng, &["min", "max"])),
        8 => format!("abs({x})"),
        9 => format!("(if {} then {x} else {y})", random_test(rng, depth - 1)),
        10 => format!("(({count}({x}) + {}) % {c})", rng.i8(-2..3)),
        11 => format!("(2 ** ({count}({x}) + {}))", rng.i8(-1..2)),
        12 => format!("[5, 0, {y}, 5][{x}{}]", pick(rng, &[" % 4", " % 4", " + 0"])),
        13 => format!("{}({x} + i for 0 <= i < {c})", pick(rng, &["sum", "min", "max"])),
        14 => format!("twice({x})"),
        15 => format!("({c} << {count}({x}))"),
        _ => format!("(~{x})"),
    }
}

fn random_test(rng: &mut Rng, depth: usize) -> String {
    let (x, y) = (random_number(rng, depth), random_number(rng, depth / 2));
    let (sign, count) = (pick(rng, &["<", "<=", "==", "!=", ">", ">="]), pick(rng, &["bit_length", "trailing_ones"]));
    match rng.u8(if depth == 0 { ..4 } else { ..10 }) {
        0..=2 => format!("{x} {sign} {y}"),
        3 => format!("{x} in [1, 4, {y}]"),
        4 => format!("({} {} not {})", random_test(rng, depth - 1), pick(rng, &["and", "or"]), random_test(rng, 0)),
        5 => format!("{}({x}) {sign} {}", pick(rng, &["popcount", count]), rng.i8(-1..4)),
        6 => format!("{count}({x}) - 1 {sign} bit_length({y})"),
        7 => format!("{}(3 * j {sign} {x} for {y} - 3 <= j <= a)", pick(rng, &["any", "all"])),
        8 => format!("any(2 ** j {sign} {x} for {} <= j < {count}({y}))", rng.i8(-1..2)),
        _ => format!("0 <= {x} {sign} {y}"),
    }
}

#[test]
fn expressions_mean_to_automata_what_they_mean_to_the_interpreter() {
    let subject = subject("let twice(x) = x + x", "wythoff(a, b)");
    let read = count_seeds(300, |rng| {
        let about = BOTH[rng.usize(..2)];
        let depth = rng.usize(1..=2);
        let (text, kind) = match about {
            About::Values => (random_number(rng, depth), Type::Int),
            About::Outcomes => (random_test(rng, depth), Type::Bool),
        };
        let budget = Budget::default();
        let formula = subject.rules.formula(TitleText::Law, &text, &subject.query.axes, &kind, &budget).unwrap();
        let claim = Claim::Formula(formula.clone());
        let Ok((dfa, Scale::Plain)) = Theory::automaton(&claim, (about, 2), &subject.rules, &brief()) else {
            return false;
        };
        let mut interpreter = Interpreter::new(&subject.rules, &budget);
        for point in points(2, 13) {
            interpreter.enter(&point.iter().cloned().map(Value::Int).collect::<Vec<_>>(), formula.slots);
            match interpreter.value(&formula.expr) {
                Ok(Value::Bool(holds)) => assert_eq!(dfa.contains(&point), Some(holds), "{text} at {point:?}"),
                Ok(Value::Int(value)) => {
                    for other in (0..40).map(Integer::small).chain([value.abs()]) {
                        let is_in = dfa.contains(&[&point[..], std::slice::from_ref(&other)].concat());
                        assert_eq!(is_in, Some(other == value), "{text} at {point:?} with {other}");
                    }
                }
                _ => {}
            }
        }
        true
    });
    assert!(read > 200, "only {read} were read");
}

fn random_move(rng: &mut Rng, axes: usize) -> String {
    let (c, d) = (rng.u8(1..4), rng.u8(2..5));
    let step = match (axes, rng.u8(..12)) {
        (1, 0..=2) => format!("g(a - {})", rng.u8(1..6)),
        (1, 3) => format!("g(a / {d}) if a > 0"),
        (1, 4) => format!("g(a - k) for {c} <= k <= a / {d}"),
        (1, 5) => format!("g(k) for a / {d} <= k < a - {c}"),
        (1, 6) => format!("g(a - {c} * 2 ** k) for 0 <= k < bit_length(a)"),
        (1, 7) => format!("g(k) + g(a - k - {c}) for 0 <= k <= {}", pick(rng, &["a", "2", "a / 2"])),
        (1, 8) => format!("{} * g(a / 2) if a > 0", pick(rng, &["2", "3", "a", "(a % 3)"])),
        (1, 9) => "g(a & (a - 1)) if a > 0".to_owned(),
        (1, 10) => format!("h(a - {c})"),
        (1, _) => "g(k) for 0 <= k < a".to_owned(),
        (_, 0..=2) => "g(k, b) for 0 <= k < a".to_owned(),
        (_, 3..=5) => format!("g(a, b - k) for 1 <= k <= {}", pick(rng, &["b", "b", "2", "a"])),
        (_, 6) => "g(a - k, b - k) for 1 <= k <= a".to_owned(),
        (_, 7) => format!("g(a - {c}, b - {})", rng.i8(-1..3)),
        (_, 8) => format!("g(a - {d} * k, b + k) for 1 <= k <= a"),
        (_, 9) => "g(k, min(k, b)) for 0 <= k < a".to_owned(),
        (_, 10) => "g(x, y - 1) for x, y in [[a, b], [b, a]]".to_owned(),
        _ => "end if a + b > 0".to_owned(),
    };
    step + pick(
        rng,
        &["", "", "", "", "", " if a % 2 == 0", " if a % 3 != 1", " if a > 5", " if a < 70", " if a != 300"],
    )
}

fn random_game(rng: &mut Rng) -> (String, Subject) {
    let axes = rng.usize(1..=2);
    let position = ["g(a)", "g(a, b)"][axes - 1];
    let bound =
        pick(rng, &["", "", "", " where a >= 1", " where a != 4", [" where a % 5 != 3", " where b <= a"][axes - 1]]);
    let lines: Vec<String> = (0..rng.usize(axes..=3)).map(|_| random_move(rng, axes)).collect();
    let other = ["game h(a):\n    g(a)\n    h(a - 2)\n", ""][axes - 1];
    let rule = format!("game {position}{bound}:\n    {}\n{other}", lines.join("\n    "));
    (rule.clone(), subject(&rule, position))
}

#[test]
fn what_is_proved_of_random_rules_is_true() {
    let proved = count_seeds(24, |rng| {
        let ((rule, subject), budget) = (random_game(rng), Budget::default());
        let (rules, slice) = (&subject.rules, subject.slice.clone().unwrap());
        let Ok(findings) = Evaluator::new(rules.clone(), &budget).find_laws(subject.clone(), Effort::Usual, &brief())
        else {
            return false;
        };
        let (mut search, mut interpreter) =
            (PositionSearch::new(classics::oracle, &budget), Interpreter::new(rules, &budget));
        let mut is_proved = false;
        for about in BOTH {
            let Some(found) = findings.found(about).filter(|found| found.basis() == Basis::Proved) else { continue };
            let knowledge = Knowledge::of(about, &subject, &found.pattern);
            for point in points(subject.axes.len(), [700, 30][subject.axes.len() - 1]) {
                let arguments = arguments_at(&slice, &point);
                if interpreter.admits(slice.game, &arguments).unwrap() {
                    let value = search.value(rules, slice.game, &arguments, &budget).unwrap();
                    let expected = if about == About::Values { value } else { value.min(1) };
                    assert_eq!(
                        knowledge.at(slice.game, &arguments, &mut interpreter),
                        Some(expected.into()),
                        "{rule}{point:?}"
                    );
                }
            }
            if let Ok(Some((theory, knowledge))) = findings.theory(about, &brief()) {
                moves_agree_with_a_scan(&theory, &knowledge, &subject, rng);
                counts_agree_with_a_table(&theory, &subject, &rule);
            }
            is_proved = true;
        }
        is_proved
    });
    assert!(proved >= 10, "only {proved} were proved");
}

fn moves_agree_with_a_scan(theory: &Theory, knowledge: &Knowledge, subject: &Subject, rng: &mut Rng) {
    let (rules, slice, budget) = (&subject.rules, subject.slice.as_ref().unwrap(), Budget::default());
    for _ in 0..4 {
        let point: Vec<Integer> = subject.axes.iter().map(|_| rng.u32(..400).into()).collect();
        let (state, mut reader) =
            (State { game: slice.game, arguments: arguments_at(slice, &point) }, Interpreter::new(rules, &budget));
        let target = Integer::from(if theory.about == About::Values { rng.u32(..3) } else { 0 });
        if !reader.admits(state.game, &state.arguments).unwrap() {
            continue;
        }
        let mut hits = |leaves: &crate::rules::Move| Ok(knowledge.after(leaves, &mut reader).unwrap() == target);
        let expected = scan_moves(rules.writer(), &state, 3, &budget, &mut hits).unwrap();
        let mut options = Options::new(theory, &state, &target, &budget).unwrap();
        let found = scan_lines(&options.lines(6).unwrap().0, rules.writer(), &state, 3, &budget, &mut hits).unwrap();
        assert!(found.listed == expected.listed, "{:?} at {point:?}", rules.sources()[0].text());
        assert!(
            options.count().unwrap().is_none_or(|count| Some(count) == expected.count),
            "{}{point:?}",
            rules.sources()[0].text()
        );
    }
}

fn counts_agree_with_a_table(theory: &Theory, subject: &Subject, rule: &str) {
    let (budget, filter, sum) = (Budget::default(), "a % 3 != 2 or a < 9", "a * a - 3 * (a / 2) + min(a, 20)");
    let formula =
        |text, kind| subject.rules.formula(TitleText::Law, text, &subject.query.axes, &kind, &budget).unwrap();
    let ranges = vec![[2.into(), 61.into()]; subject.axes.len()];
    let tally =
        theory.tally(&ranges, [Some(&formula(filter, Type::Bool)), Some(&formula(sum, Type::Int))], &budget).unwrap();
    let region = subject.axes.iter().fold(Region::new(&*subject.text), |region, axis| region.range(axis, 2, 61));
    let count = Solver::new(subject.rules.clone()).count(&region, Some(filter), Some(sum)).unwrap();
    assert_eq!((tally.lost, Some(tally.won), Some(tally.sum)), (count.losing, count.winning, count.sum), "{rule}");
}

#[test]
fn a_proved_formula_that_is_altered_at_one_far_position_is_refuted_there() {
    let refuted = count_seeds(24, |rng| {
        let (rule, subject) = random_game(rng);
        let mut solver = Solver::new(subject.rules.clone());
        let findings = solver.evaluator.find_laws(subject.clone(), Effort::Usual, &brief());
        let Some(found) =
            findings.ok().and_then(|findings| findings.outcomes).filter(|found| found.basis() == Basis::Proved)
        else {
            return false;
        };
        let statement = found.pattern.statement(subject.naming(About::Outcomes));
        let Some(claim) = statement.strip_prefix("lost exactly when ").filter(|claim| !claim.contains(['\n', 'g']))
        else {
            return false;
        };
        let far = [5 * rng.u64(1 << 30..1 << 50) + 1, rng.u64(..1 << 20)];
        let is_there: Vec<String> = subject.axes.iter().zip(far).map(|(axis, at)| format!("{axis} == {at}")).collect();
        let altered = format!("if {} then not ({claim}) else ({claim})", is_there.join(" and "));
        let Ok(check) = solver.check(&*subject.text, &Hypothesis::loses(&altered)) else { return false };
        let point = check
            .failure
            .map(|failure| failure.point.into_iter().map(|(_, at)| at.to_u64().unwrap()).collect::<Vec<_>>());
        assert!(
            check.basis == Basis::Conjectured || point.as_deref() == Some(&far[..subject.axes.len()]),
            "{rule}{altered}: {point:?}"
        );
        point.is_some()
    });
    assert!(refuted >= 6, "only {refuted} were refuted");
}

#[test]
fn an_arithmetic_period_of_a_hexadecimal_game_is_proved_only_if_it_lasts() {
    let budget = Budget::default();
    let proved = count_seeds(60, |rng| {
        let code: String = (0..rng.usize(1..=3))
            .map(|place| char::from_digit(rng.u32(..16) | if place == 0 { 8 } else { 0 }, 16).unwrap())
            .collect();
        let position = format!("octal(n, \"0.{}\")", code.chars().rev().collect::<String>());
        let table = Solver::default().table(&Region::new(&*position).upto(300)).unwrap();
        let cells: Vec<u32> =
            table.values().map(|value| value.map_or(OUTSIDE, |value| value.heap().clamped(1 << 20) as u32)).collect();
        let subject = subject("", &position);
        let model = Arc::new(
            Model::new(&subject.rules, &subject.query, classics::formulas(subject.query.is_misere), &budget).unwrap(),
        );
        let mut is_proved = false;
        // Short tables suggest periods that do not last, and those are the ones to be refused.
        for (length, start) in (1..=12).flat_map(|length| [0, 3, 9, 20].map(|start| (length, start))) {
            let saltus = cells[start + length].wrapping_sub(cells[start]);
            let holds_to =
                |end: usize| (start..end - length).all(|at| cells[at + length] == cells[at].wrapping_add(saltus));
            if saltus.is_power_of_two() && holds_to(start + 2 * length) {
                let period = Period::of_values(cells[..start + length].to_vec(), length, saltus);
                let holds = has_arithmetic_period(&model, &period, &budget).unwrap();
                assert_eq!(holds, holds_to(cells.len()), "{position} with period {length} from {start}");
                is_proved |= holds;
            }
        }
        is_proved
    });
    assert!(proved >= 5, "only {proved} were proved");
}
