//! What is proved of random rules, and what follows from it.

use fastrand::Rng;

use super::{brief, count_seeds, laws_of, pick, points, subject};
use crate::base::message::TitleText;
use crate::base::{Basis, Budget, Integer, OUTSIDE};
use crate::discover::{Decided, Knowledge, Subject, arguments_at};
use crate::engine::search::PositionSearch;
use crate::law::{About, Period, Truth};
use crate::proof::{Options, Theory, has_arithmetic_period};
use crate::rules::{Interpreter, State, Type};
use crate::solver::sums::{scan_lines, scan_moves};
use crate::{Hypothesis, Region, Solver, classics};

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
        let Ok(findings) = laws_of(&subject) else { return false };
        let (mut search, mut interpreter) =
            (PositionSearch::new(classics::oracle, &budget), Interpreter::new(rules, &budget));
        let mut is_proved = false;
        for about in About::BOTH {
            let Some(found) = findings.laws[about].as_ref().filter(|found| found.basis() == Basis::Proved) else {
                continue;
            };
            let knowledge = Knowledge::of(about, &subject, &found.pattern);
            for point in points(subject.axes.len(), [700, 30][subject.axes.len() - 1]) {
                let arguments = arguments_at(&slice, &point);
                if interpreter.admits(slice.game, &arguments).unwrap() {
                    let value = search.value(rules, slice.game, &arguments, &budget).unwrap();
                    let expected =
                        if about == About::Values || value == 0 { Truth::Value(value.into()) } else { Truth::Won };
                    assert_eq!(
                        knowledge.at(slice.game, &arguments, &mut interpreter),
                        Some(expected),
                        "{rule}{point:?}"
                    );
                }
            }
            if let Ok(Some(Decided { theory, knowledge })) = findings.decided(about, &brief()) {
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
        let mut hits = |leaves: &crate::rules::Move| {
            Ok(knowledge.of_sum(leaves.parts(), &mut reader).unwrap() == Truth::Value(target.clone()))
        };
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
        let findings = laws_of(&subject);
        let Some(found) =
            findings.ok().and_then(|findings| findings.laws.outcomes).filter(|found| found.basis() == Basis::Proved)
        else {
            return false;
        };
        let statement = found.pattern.statement(subject.naming(About::Outcomes)).whole().in_english();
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
        let model = subject.model(&budget).unwrap();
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
