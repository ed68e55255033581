//! Misère quotients against plain search on whole sums, and against the literature.

use std::collections::HashMap;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::common::certificate::{holds, verified};
use crate::common::whole::*;
use crate::common::*;
use sprague::{Basis, Domain, ErrorKind, Hypothesis, Position, Quotient, Region, Solver, Winner};

/// More copies of a wild game than a search takes, so that a quotient is found and kept.
const MANY: &str = "5000";

fn misere(text: &str) -> Position {
    Position::from(text).misere()
}

/// Soon gives up on an infinite quotient.
fn brief_solver(rule: &str) -> Solver {
    solver(rule).with_budget(budget().with_memory(4 << 20))
}

fn certificate(quotient: &Quotient) -> Value {
    serde_json::from_str(&quotient.certificate()).unwrap()
}

/// Plain search on a sum with Nim heaps beside it.
struct Oracle<'s> {
    small: &'s Small,
    known: HashMap<(Sum, Sum), bool>,
}

impl Oracle<'_> {
    fn is_lost(&mut self, sum: &[usize], heaps: &[usize]) -> bool {
        let key = (sorted(sum.to_vec()), sorted(heaps.to_vec()));
        if let Some(&is_lost) = self.known.get(&key) {
            return is_lost;
        }
        let mut options: Vec<_> = self.small.options(sum).into_iter().map(|option| (option, heaps.to_vec())).collect();
        for (at, &heap) in heaps.iter().enumerate() {
            options.extend((0..heap).map(|left| (sum.to_vec(), after(heaps, &(at, vec![left])))));
        }
        let is_lost = !options.is_empty() && options.iter().all(|(sum, heaps)| !self.is_lost(sum, heaps));
        *self.known.entry(key).or_insert(is_lost)
    }
}

fn octal_game(code: &str, size: usize) -> Small {
    let options = |heap: usize| {
        let mut options = Vec::new();
        for (take, digit) in code.bytes().filter(u8::is_ascii_digit).enumerate().filter(|&(take, _)| take <= heap) {
            let rest = heap - take;
            options.extend((digit & 1 > 0 && rest == 0).then(Vec::new));
            options.extend((digit & 2 > 0 && rest > 0).then(|| vec![rest]));
            options.extend((1..=rest / 2).filter(|_| digit & 4 > 0).map(|part| vec![part, rest - part]));
        }
        options
    };
    Small { moves: (0..size).map(options).collect(), hot: vec![false; size] }
}

/// Whether the certificate's monoid has a sum of `g` lost.
fn is_lost_in(certificate: &Value, sum: &[usize]) -> bool {
    let quotient = &certificate["proofs"][0]["quotient"];
    let actions: Vec<Vec<usize>> = serde_json::from_value(quotient["generators"].clone()).unwrap();
    let (mut words, mut open) = (HashMap::from([(0, Vec::new())]), vec![0]);
    while let Some(from) = open.pop() {
        for action in &actions {
            if !words.contains_key(&action[from]) {
                words.insert(action[from], [&words[&from][..], &[action]].concat());
                open.push(action[from]);
            }
        }
    }
    let word = |part: &usize| &words[&(quotient["elements"][format!("g({part})")].as_u64().unwrap() as usize)];
    let product = sum.iter().flat_map(word).fold(0, |element, action| action[element]);
    quotient["lost"].as_array().unwrap().contains(&json!(product))
}

#[test]
fn the_quotients_of_random_games_have_the_outcomes_of_plain_search() {
    let mut orders = Vec::new();
    for_seeds(60, |rng| {
        let most_parts = rng.usize(1..=2);
        let small = Small::ending(rng, 14, most_parts);
        let quotient = brief_solver(&small.rule()).quotient("g(n)", Some(13.into())).unwrap();
        let (certificate, mut oracle) = (certificate(&quotient), Oracle { small: &small, known: HashMap::new() });
        assert!(holds(&certificate), "{small:?}");
        for _ in 0..30 {
            let sum: Sum = small.random_sum(rng, 4).into_iter().map(|part| part % quotient.elements.len()).collect();
            assert_eq!(is_lost_in(&certificate, &sum), oracle.is_lost(&sum, &[]), "{small:?} {sum:?}");
        }
        orders.push(quotient.order.to_u64().unwrap());
    });
    assert!(orders.iter().filter(|&&order| order > 20).count() >= orders.len() / 10, "{orders:?}");
}

/// Holds winners and moves against plain search, and returns how many rested on a quotient.
fn check_sums(small: &Small, solver: &mut Solver, name: &dyn Fn(usize) -> String, rng: &mut Rng) -> usize {
    let (mut oracle, mut by_quotient) = (Oracle { small, known: HashMap::new() }, 0);
    for _ in 0..8 {
        let heaps: Sum = [pick(rng, &[1, 2, 3, 5, 17]), rng.usize(..2)][..rng.usize(..3)].to_vec();
        let sum = small.random_sum(rng, 3 - heaps.len() / 2);
        let terms = sum.iter().map(|&part| name(part)).chain(heaps.iter().map(|heap| format!("nim({heap})")));
        let text = joined(terms, " + ");
        let answer = solver.solve(misere(&text)).unwrap();
        let in_parts = small.steps(&sum).iter().filter(|step| oracle.is_lost(&after(&sum, step), &heaps)).count();
        let resized = (0..heaps.len()).flat_map(|at| (0..heaps[at]).map(move |left| (at, vec![left])));
        let in_heaps = resized.filter(|step| oracle.is_lost(&sum, &after(&heaps, step))).count();
        let expected = (oracle.is_lost(&sum, &heaps), Some((in_parts + in_heaps).into()));
        assert_eq!((answer.winner == Winner::Second, answer.winning_moves.count), expected, "{small:?} {text}");
        by_quotient += usize::from(cites(&answer.reasons, "quotient"));
    }
    by_quotient
}

#[test]
fn sums_with_nim_heaps_have_the_winners_and_the_moves_of_plain_search() {
    let mut by_quotient = 0;
    for_seeds(60, |rng| {
        let small = Small::ending(rng, 11, 2);
        let mut solver = solver(&small.rule()).with_listed_moves(usize::MAX);
        let all = format!("sum({MANY} * g(n) for 0 <= n <= 10) + nim(99, 1)");
        if brief_solver(&small.rule()).winner(misere(&all)).is_ok() {
            solver.winner(misere(&all)).unwrap();
            by_quotient += check_sums(&small, &mut solver, &|part| format!("g({part})"), rng);
        }
    });
    assert!(by_quotient > 40, "{by_quotient}");
}

#[test]
fn sums_of_octal_games_have_them_too() {
    for code in ["0.75", "0.123", "0.15", "0.34", "0.71", "4.56"] {
        let (mut solver, name) =
            (solver("").with_listed_moves(usize::MAX), |heap| format!("octal({heap}, \"{code}\")"));
        solver.winner(misere(&format!("{} + nim(99, 1)", name(usize::MAX / 2)))).unwrap();
        for_seeds(2, |rng| assert_eq!(check_sums(&octal_game(code, 14), &mut solver, &name, rng), 8));
    }
}

#[test]
fn quotients_are_those_of_plambeck_and_siegel() {
    let published =
        [("0.77", [40, 9, 12, 71]), ("0.123", [20, 5, 5, 5]), ("0.152", [34, 6, 48, 25]), ("4.56", [8, 2, 4, 11])];
    for (code, expected) in published {
        let found = solver(&format!("game g(n) = octal(n, \"{code}\")")).quotient("g(n)", None).unwrap();
        let numbers = [Some(found.order), Some(found.lost), found.period, found.preperiod];
        assert_eq!(numbers, expected.map(|number| Some(number.into())), "{code}");
    }
    let dawson = solver("").quotient(r#"octal(n, "0.07")"#, Some(33.into())).unwrap();
    assert_eq!(
        (dawson.order, dawson.lost, dawson.upto, dawson.period),
        (638.into(), 109.into(), Some(33.into()), None)
    );
    let nim = solver("").quotient("nim(3)", None).unwrap();
    assert_eq!((joined(nim.relations, ", "), joined(nim.p_portion, " ")), ("a^2 = 1, b^3 = b".into(), "a b^2".into()));
}

#[test]
fn a_late_generator_is_found_past_heaps_that_had_stand_ins() {
    let order = |last: i64| solver("").quotient(r#"octal(n, "0.644")"#, Some(last.into())).unwrap().order;
    assert_eq!([order(332), order(333)], [108.into(), 172.into()]);
}

#[test]
fn three_boards_of_notakto_have_the_quotient_of_order_18() {
    let rule = "let lines = [7, 56, 448, 73, 146, 292, 273, 84]
game notakto(m):\n    notakto(m | 1 << i) for 0 <= i < 9 if m >> i & 1 == 0 and all(m & l != l for l in lines)";
    let quotient = solver(rule).quotient("3 * notakto(0)", None).unwrap();
    assert_eq!((quotient.order, quotient.lost, quotient.partial), (18.into(), 4.into(), false));
}

#[test]
fn a_huge_heap_has_the_moves_that_a_scan_finds_a_period_below() {
    let mut solver = solver("");
    let mut count = |heap: &str| {
        let answer = solver.solve(misere(&format!("kayles({heap}) + kayles(25)"))).unwrap();
        for step in &answer.winning_moves.listed {
            let other = if step.part == 0 { "kayles(25)".to_owned() } else { format!("kayles({heap})") };
            assert_eq!(solver.winner(misere(&format!("{} + {other}", step.to))).unwrap(), Winner::Second);
        }
        assert_eq!(answer.basis, Basis::Proved);
        answer.winning_moves.count.unwrap().to_i64().unwrap()
    };
    // The count grows by the same amount with every two periods, and the moves of the first two heaps are scanned.
    let [first, second, huge] = ["1000", "1024", "1000 + 24e15"].map(&mut count);
    assert_eq!(huge, first + (second - first) * 1_000_000_000_000_000);
}

#[test]
fn an_altered_quotient_is_refused() {
    let genuine = certificate(&solver("").quotient("kayles(n)", None).unwrap());
    assert!(
        verified(&genuine).unwrap().proved[0].contains("40 elements, of which 9 are lost, and the heaps' elements")
    );
    let (mut of_values, mut restricted) = (genuine.clone(), genuine.clone());
    of_values["proofs"][0]["about"] = json!("values");
    restricted["domain"] = json!("n > 3");
    assert!(!holds(&of_values) && !holds(&restricted));
    for_seeds(60, |rng| {
        let mut forged = genuine.clone();
        let quotient = &mut forged["proofs"][0]["quotient"];
        match rng.u8(..5) {
            0 => quotient["lost"][rng.usize(..9)] = json!(rng.usize(..42)),
            1 => quotient["generators"][rng.usize(..5)][rng.usize(..40)] = json!(rng.usize(..42)),
            2 => quotient["elements"][format!("kayles({})", rng.usize(..160))] = json!(rng.usize(..42)),
            3 => quotient["end"] = json!(usize::MAX),
            _ => forged["position"] = json!("dawson(n)"),
        }
        assert_eq!(holds(&forged), forged == genuine, "{}", forged["proofs"][0]);
    });
}

#[test]
fn a_smaller_quotient_is_refused_whichever_element_the_next_heap_is_given() {
    let mut faults = std::collections::BTreeSet::new();
    for (last, order) in [(8, 12), (11, 18), (24, 24), (26, 32)] {
        let mut forged = certificate(&solver("").quotient("kayles(n)", Some(last.into())).unwrap());
        forged["proofs"][0]["quotient"]["end"] = json!(last + 2);
        for element in 0..order {
            forged["proofs"][0]["quotient"]["elements"][format!("kayles({})", last + 1)] = json!(element);
            faults.insert(verified(&forged).unwrap().fault.unwrap());
        }
    }
    let expected =
        "a move leads from a lost element to another; some sum is not lost, and yet has no move to a lost one";
    assert_eq!(joined(faults, "; "), expected);
}

#[test]
fn the_finer_quotient_of_the_values_does_not_pass_for_that_of_the_outcomes() {
    let laws = solver("").law(misere(r#"octal(n, "0.53")"#)).unwrap();
    let genuine: Value = serde_json::from_str(&laws.certificate().unwrap()).unwrap();
    let (mut relabelled, mut without_lost) = (genuine.clone(), genuine.clone());
    (relabelled["proofs"][0]["method"], relabelled["proofs"][0]["about"]) = (json!("quotient"), json!("outcomes"));
    without_lost["proofs"][0]["quotient"]["lost"] = json!([]);
    assert_eq!([genuine, relabelled, without_lost].map(|certificate| holds(&certificate)), [true, false, false]);
}

#[test]
fn a_game_with_a_last_position_or_with_no_part_has_a_whole_quotient() {
    for (position, order) in [("kayles(5 - n)", 12), ("end", 1), ("0 * kayles(3)", 1)] {
        let quotient = solver("").quotient(position, None).unwrap();
        assert!(holds(&certificate(&quotient)) && quotient.limit.is_none() && !quotient.partial, "{position}");
        assert_eq!(quotient.order, order.into());
    }
}

#[test]
fn laws_claims_and_counts_of_one_heap_are_proved() {
    let (mut solver, kayles) = (patient_solver(""), misere("kayles(n)"));
    let check = solver.check(kayles.clone(), &Hypothesis::loses("n in [1, 4, 9, 12, 20]")).unwrap();
    assert_eq!((check.holds, check.basis), (true, Basis::Proved));
    let far = solver.check(kayles.clone(), &Hypothesis::loses("n in [1, 4, 9, 12, 20, 10 ** 15]")).unwrap();
    assert_eq!(far.failure.unwrap().position, "kayles(1000000000000000)");
    let late = solver.check_on(&Domain::new(kayles.clone()).range_from("n", 21), &Hypothesis::loses("false")).unwrap();
    assert_eq!((late.holds, late.basis), (true, Basis::Proved));

    let laws = solver.law(kayles.clone()).unwrap();
    assert!(holds(&serde_json::from_str(&laws.certificate().unwrap()).unwrap()));
    let with_values = solver.law(misere(r#"octal(n, "0.15")"#)).unwrap();
    assert!(holds(&serde_json::from_str(&with_values.certificate().unwrap()).unwrap()));
    assert_eq!(with_values.values.map(|law| (law.basis, law.period)), Some((Basis::Proved, Some(10.into()))));
    let lost = solver.losing(&Region::new(kayles.clone()).range("n", 2, 1_000_000)).unwrap();
    assert_eq!(joined(lost.positions().flatten(), " "), "4 9 12 20");
    assert_eq!(
        laws.outcomes.map(|law| (law.basis, law.formula)),
        Some((Basis::Proved, Some("n in [1, 4, 9, 12, 20]".into())))
    );
    let count = solver.count(&Region::new(kayles).upto(u64::MAX), None, Some("n")).unwrap();
    assert_eq!((count.losing, count.sum, count.basis), (5.into(), Some(46.into()), Basis::Proved));
}

#[test]
fn tables_and_tuples_from_a_quotient_match_plain_search() {
    let (small, mut solver) = (octal_game("0.15", 16), solver(""));
    let mut oracle = Oracle { small: &small, known: HashMap::new() };
    let region = |last: i64| Region::new(misere(r#"octal(n, "0.15")"#)).upto(last);
    let (long, summary) = (solver.table(&region(400)).unwrap(), solver.summary(&region(400)).unwrap());
    let cells = || values(&long).into_iter().flatten();
    assert_eq!((summary.max, summary.sum), (cells().max().map(Into::into), cells().sum::<u64>().into()));
    assert_eq!([long.basis, summary.basis], [Basis::Proved; 2]);
    let table = solver.table(&region(15)).unwrap();
    assert!(cites(&table.reasons, "quotient"));
    for (heap, value) in values(&table).into_iter().enumerate() {
        assert!(oracle.is_lost(&[heap], &[value.unwrap() as usize]), "{heap}");
    }
    let triples =
        (0..1000).filter(|digits| oracle.is_lost(&[digits / 100, digits / 10 % 10, digits % 10], &[])).count();
    let count = solver.count_tuples(&region(9), None, 3, Some(97.into())).unwrap();
    assert_eq!((count.losing, count.winning), ((triples % 97).into(), Some(((1000 - triples) % 97).into())));
}

#[test]
fn a_quotient_that_keeps_growing_is_partial_and_serves_the_heaps_within_it() {
    let mut solver = solver("").with_budget(budget().with_memory(16 << 20));
    let quotient = solver.quotient("grundy(n)", None).unwrap();
    assert!(holds(&certificate(&quotient)));
    assert_eq!((quotient.order, quotient.upto, quotient.partial), (48.into(), Some(28.into()), true));
    assert!(quotient.limit.unwrap().message().contains("heap 29 of grundy"));
    assert_eq!(solver.solve(misere("1e18 * grundy(28) + 777 * grundy(13)")).unwrap().basis, Basis::Proved);
    assert_eq!(solver.solve(misere("grundy(1e18) + grundy(5)")).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_question_that_has_no_quotient_says_why() {
    let mut solver =
        solver("game up(n):\n    up((n + 1) % 3)\ngame hot(n):\n    win if n == 3\ngame far(n) where n > 9:\n    end");
    for (position, last, words) in [
        ("wythoff(a, b)", None, "one free variable"),
        ("kayles(5)", Some(3), "needs a position with a free variable"),
        ("kayles(n)", Some(-1), "at least 0"),
        ("up(n)", None, "cycle"),
        ("hot(n)", None, "`win`"),
        ("far(n)", Some(5), "outside"),
        ("bash(n, 0)", None, "bash(n, 0)"),
    ] {
        let error = solver.quotient(position, last.map(Into::into)).unwrap_err().to_string();
        assert!(error.contains(words), "{position}: {error}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_command_writes_certificates_and_surveys() {
    let folder = crate::common::command::Folder::new();
    assert_eq!(folder.run("quotient grundy --upto 20 --certificate q.json --json").json()["upto"], "20");
    assert!(folder.run("verify q.json").text().contains("for n up to 20, the quotient has 48 elements"));
    let partial = folder.run("quotient grundy --memory 8M");
    assert!(
        partial.status == Some(3) && partial.out.starts_with("The partial misère quotient of grundy, for n up to 28")
    );
    let census = folder.run("survey --octal 0.3x --ask quotient --upto 14 --out s.jsonl --json").json();
    assert_eq!((&census["games"], &census["proved"]), (&json!(8), &json!(8)));
}
