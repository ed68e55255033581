//! A problem of the user's own: its layout, its input, and the test of a program on it.

use fastrand::Rng;
use sprague::{Basis, Domain, Ending, ErrorKind, Failure, Problem, Reply, Source, Stress};

use crate::common::{game, joined, patient_solver};

pub const IN_ORDER: &str =
    "game g(h: list):\n    g(h[1:]) if len(h) > 0\n    g([x] ++ h[1:]) if len(h) > 0 for 1 <= x < h[0]";

fn judged(rule: &str, domain: impl Into<Domain>, layout: &str, input: &str) -> sprague::Result<String> {
    let problem = Problem::new(domain, layout).with_words("W", "L").with_word_for_draws("D");
    Ok(patient_solver(rule).judge(&problem, &Source::new("input", input))?.lines.concat())
}

#[test]
fn each_form_of_a_layout_reads_its_input() {
    let cases = [
        ("nim(a, b)", "a b", "3 3", "L"),
        ("nim(a, b)", "{ a, b }", "3 3\r\n1 2\r\n", "LW"),
        ("nim(a, b)", "{ a b } 0 0", "0 1\n2 2\n0 0\n", "WL"),
        ("nim(a)", "T { a }", "0", ""),
        ("nim(h)", "T { n h[2 * n] }", "2\n1\n5 5\n0\n", "LL"),
        ("sum(bash(x, k) for x in h)", "T k T { n h[n] }", "2 3\n1 4\n2 1 2", "LW"),
        ("sum(subtraction(x, s) for x in h)", "k s[k] m { l h[l] }", "2 2 5\n3\n2 5 12\n3 2 4 7\n4 2 3 7 12", "LWW"),
        ("sum(nim(abs(a - b)) for a, b in e)", "n e[n - 1][2]", "3\n-1 2\n7 4", "L"),
        ("nim(count(s, '中'))", "{ s:text }", "\u{feff}ab 中文", "LW"),
        ("sum(nim(count(r, '#')) for r in g)", "n m g[n]:text[m]", "2 3\n#.#\n.##", "L"),
        ("if t == 1 then nim(a) else bash(a, 1)", "｛ t a ｝", "1 2 2 2", "WL"),
    ];
    for (position, layout, input, answers) in cases {
        assert_eq!(judged("", position, layout, input).unwrap(), answers, "{layout}");
    }
}

#[test]
fn a_bad_layout_is_refused_with_its_cause() {
    let cases = [
        ("", "must read something"),
        ("T { }", "must read something"),
        ("T { n h[n }", "expected `]`"),
        ("T { n", "expected `}`"),
        ("T { m { n } }", "cannot hold questions"),
        ("n n", "`n` twice"),
        ("h[n] n", "`n`"),
        ("n:string", "only `text`"),
        ("T { n } m", "cannot go on"),
        ("k h[k] { n }", "number of questions"),
        ("T { m }", "does not read `n`"),
    ];
    for (layout, words) in cases {
        let error = judged("", "nim(n)", layout, "1 1").unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.message().contains(words), "{layout}: {error}");
    }
}

#[test]
fn bad_input_is_refused_with_its_line_and_the_name_being_read() {
    let rule = game("g(n) where n >= 2", &["g(n - 1)"]);
    let domain = || Domain::new("sum(g(x) for x in h)").range("h", -5, 99).such_that("len(h) != 4");
    let cases = [
        ("2\n1\n5\n3\n4 4\n", 5, "ends where `h[2]` should be"),
        ("1\n2\n5 five\n", 3, "a number for `h[1]`, found `five`"),
        ("2\n1\n5\n2\n7\n1\n", 6, "with this `h`, g(1) lies outside"),
        ("1\n2\n5\n-3\n", 4, "with this `h`, g(-3) lies outside"),
        ("1\n1\n100\n", 3, "`h[0]` lies outside its range"),
        ("1\n4\n2 2 2 2\n", 3, "`h` does not meet"),
        ("1\n-1\n", 2, "`h` cannot have the length -1"),
        ("1\n1000000000000000000\n5", 3, "ends where `h[1]` should be"),
        ("-1\n", 1, "`T` must be at least 0"),
        ("1\n1\n5\n6\n", 4, "goes on after"),
    ];
    for (input, line, words) in cases {
        let error = judged(&rule, domain(), "T { n h[n] }", input).unwrap_err();
        let place = serde_json::json!(error)["place"].clone();
        assert!(error.message().contains(words) && place["source"] == "input" && place["start"][0] == line, "{error}");
    }
    assert!(judged("", "nim(1)", "{ h[0] }", "1").is_err());
}

#[test]
fn many_questions_share_one_law_in_the_parameters() {
    let mut rng = Rng::with_seed(0);
    let questions: Vec<[u64; 2]> = (0..5000).map(|_| [rng.u64(..1 << 60), rng.u64(1..6).pow(rng.u32(1..9))]).collect();
    let input = joined(questions.iter().flatten(), " ");
    let expected: String = questions.iter().map(|[n, m]| if n % (m + 1) == 0 { 'L' } else { 'W' }).collect();
    let rule = game("g(n, m) where m >= 1", &["g(n - k, m) for 1 <= k <= m"]);
    assert_eq!(judged(&rule, "g(n, m)", "{ n m }", &input).unwrap(), expected);
}

#[test]
fn answers_that_rest_on_a_conjecture_say_so() {
    let (problem, mut rng) = (Problem::new("g(h)", "{ n h[n] }"), Rng::with_seed(0));
    let lists: Vec<Vec<u64>> =
        (0..300).map(|_| (0..rng.usize(1..9)).map(|_| rng.u64(1..1 << 30).pow(rng.u32(..2))).collect()).collect();
    let input: String = lists.iter().map(|list| format!("{} {}\n", list.len(), joined(list, " "))).collect();
    let judgement = patient_solver(IN_ORDER).judge(&problem, &Source::new("input", input)).unwrap();
    let wins = |list: &Vec<u64>| list.iter().position(|&heap| heap > 1).map_or(list.len() % 2 == 1, |at| at % 2 == 0);
    assert_eq!(
        judgement.lines,
        lists.iter().map(|list| if wins(list) { "first" } else { "second" }).collect::<Vec<_>>()
    );
    assert_eq!(judgement.basis, Basis::Conjectured);
}

#[test]
fn draws_instant_wins_and_misere_play_are_judged() {
    let looping = game("g(n)", &["g(n) if n == 2", "g(n - 1)"]);
    assert_eq!(judged(&looping, "g(n)", "{ n }", "0 1 2 3").unwrap(), "LWDD");
    let instant = game("g(n)", &["win if n == 3", "g(n - 1)"]);
    assert_eq!(judged(&instant, "g(a) + g(b)", "{ a b }", "3 3 1 1 4 0").unwrap(), "WLL");
    let misere = sprague::Position::from("nim(h)").misere();
    assert_eq!(judged("", misere, "{ n h[n] }", "2 1 1 2 2 2").unwrap(), "WL");
}

fn stressed(rule: &str, problem: Problem, program: impl Fn(Vec<&str>) -> String) -> Option<Failure> {
    let mut reply = |input: &str, _| {
        Ok(Reply { ending: Ending::Answered, output: program(input.lines().collect()), errors: String::new() })
    };
    Stress::new(30, 0).on_problem(&problem, &mut patient_solver(rule), &mut reply).unwrap()
}

fn numbers(line: &str) -> Vec<u64> {
    line.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn for_each_list(wins: fn(&[u64]) -> bool) -> impl Fn(Vec<&str>) -> String {
    move |lines| {
        assert_eq!(lines.len() as u64, 1 + 2 * numbers(lines[0])[0]);
        let answer = |pair: &[&str]| {
            assert_eq!(numbers(pair[0]), [numbers(pair[1]).len() as u64]);
            if wins(&numbers(pair[1])) { "first\n" } else { "second\n" }
        };
        lines[1..].chunks(2).map(answer).collect()
    }
}

#[test]
fn a_right_program_passes_and_a_wrong_one_gets_a_small_input() {
    let problem = || Problem::new(Domain::new("g(h)").range("h", 1, 9), "T { n h[n] }");
    let right = |list: &[u64]| list.iter().position(|&heap| heap > 1).map_or(list.len() % 2 == 1, |at| at % 2 == 0);
    assert!(stressed(IN_ORDER, problem(), for_each_list(right)).is_none());
    let counts_all_ones = |list: &[u64]| {
        list.iter().filter(|&&heap| heap == 1).count() % 2 == usize::from(list.iter().all(|&heap| heap == 1))
    };
    let failure = stressed(IN_ORDER, problem(), for_each_list(counts_all_ones)).unwrap();
    assert_eq!([&*failure.input, &*failure.expected, &*failure.output], ["1\n2\n2 1\n", "first\n", "second\n"]);
}

#[test]
fn inputs_keep_to_the_ranges_the_conditions_and_the_game() {
    let rule = game("g(h: list) where all(x != 5 for x in h)", &["g(h[1:]) if len(h) > 0"]);
    let domain = Domain::new("g(h)").range("n", 2, 6).range("h", 3, 40).such_that("all(x > 0 for x in gaps(h))");
    let checks = |list: &[u64]| {
        assert!((2..=6).contains(&list.len()) && list.is_sorted_by(|a, b| a < b), "{list:?}");
        assert!(list.iter().all(|item| (3..=40).contains(item) && *item != 5), "{list:?}");
        list.len() % 2 == 1
    };
    assert!(stressed(&rule, Problem::new(domain, "T { n h[n] }"), for_each_list(checks)).is_none());
}

#[test]
fn a_number_that_nothing_reads_is_the_length_of_the_word() {
    let rule = game("g(s: list)", &["g(remove_at(s, i)) for 0 <= i < len(s) if s[i] == '1'"]);
    let failure = stressed(&rule, Problem::new("g(s)", "n s:text"), |lines| {
        assert_eq!(numbers(lines[0]), [lines[1].len() as u64]);
        (if lines[1].matches('1').count() == 1 { "first" } else { "second" }).to_owned()
    });
    assert_eq!(failure.unwrap().input, "3\n111\n");
}

#[test]
fn a_problem_without_a_valid_input_is_refused() {
    let problem = Problem::new(Domain::new("nim(a)").such_that("a < 0"), "a");
    let error = Stress::new(2, 0).on_problem(&problem, &mut patient_solver(""), &mut |_, _| panic!()).unwrap_err();
    assert!(error.message().contains("no input was found"), "{error}");
}

#[cfg(feature = "cli")]
#[test]
fn the_command_judges_and_stresses_with_its_flags() {
    use crate::common::command::{BINARY, pipe, run};
    let problem = "'sum(bash(x, 3) for x in h)' --input 'T { n h[n] }' --first '-1' --second 'Bob wins'";
    assert_eq!(pipe(&format!("judge {problem}"), "2 1 4 1 5").text(), "Bob wins\n-1\n");
    let stress = format!("stress {problem} --runs 3 --time-limit 100 --json -- '{BINARY}' judge {problem}");
    assert_eq!(run(&stress).json()["passed"], true);
    run("judge 'nim(a)'").fails(2, "needs --input");
    run("judge poj-1067 --range a=1..2").fails(2, "go with --input");
    run("law 'nim(a)' --input a").fails(2, "--export");
}
