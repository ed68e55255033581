//! Whole programs are compiled and run on inputs at a judge's full limits. This needs g++, python3 and rustc.

use std::process::Command;

use fastrand::Rng;
use sprague::{Domain, ErrorKind, Language, Position, Problem, Source};

use crate::common::command::Folder;
use crate::common::{game, joined, patient_solver};
use crate::problems::IN_ORDER;

const ALL: [Language; 3] = [Language::Cpp, Language::Python, Language::Rust];

/// What a program prints, or its errors if it fails.
fn outcome_of(source: &str, language: Language, input: &str) -> Result<String, String> {
    let (file, compiler, flags): (_, _, &[&str]) = match language {
        Language::Cpp => ("main.cpp", Some("g++"), &["-std=c++98", "-O1", "-Wall", "-Werror", "-ftrapv"]),
        Language::Rust => ("main.rs", Some("rustc"), &["-Dwarnings", "-Copt-level=1", "-Coverflow-checks"]),
        _ => ("main.py", None, &[]),
    };
    let folder = Folder::with(file, source);
    let run = |command: &mut Command| {
        let output = command.current_dir(folder.path("")).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    };
    let mut program = Command::new(compiler.map_or("python3".into(), |_| folder.path("main")));
    if let Some(compiler) = compiler {
        run(Command::new(compiler).args(flags).args([file, "-o", "main"])).unwrap();
    }
    std::fs::write(folder.path("input"), input).unwrap();
    run(program.arg(file).stdin(std::fs::File::open(folder.path("input")).unwrap()))
}

/// Each program must print what the solver answers. Returns the reasons of the last.
#[track_caller]
fn assert_programs(rule: &str, problem: &Problem, input: &str, languages: &[Language]) -> String {
    let mut solver = patient_solver(rule);
    let lines = solver.judge(problem, &Source::new("input", input)).unwrap().lines;
    assert!(lines.iter().any(|line| *line != lines[0]), "all the answers are {}", lines[0]);
    let (expected, mut reasons) = (joined(lines, "\n") + "\n", String::new());
    for &language in languages {
        let program = solver.program(problem, language).unwrap();
        assert!(outcome_of(&program.text, language, input).unwrap() == expected, "{}", program.text);
        reasons = program.reasons.join("\n");
    }
    reasons
}

/// Many short lists, of which some are lost, and then a long one.
fn lists(rng: &mut Rng, longest: usize, item: fn(&mut Rng) -> u64) -> String {
    let lengths = (0..200).map(|at| 1 + at % 4).chain([longest]);
    let list = |length| format!("{length}\n{}\n", joined((0..length).map(|_| item(rng)), " "));
    format!("201\n{}", lengths.map(list).collect::<String>())
}

#[test]
fn a_law_of_a_list_becomes_a_program_in_the_users_words() {
    let problem = Problem::new(Domain::new("g(h)").range_from("h", 1), "T { n h[n] }");
    let problem = problem.with_words("\"); system(\"x\"); //??/ %s {} $a$ \\", "后手 */ ''' \u{7}1");
    let input = lists(&mut Rng::with_seed(0), 200_000, |rng| rng.u64(1..=1_000_000_000).pow(rng.u32(..2)));
    assert_programs(IN_ORDER, &problem, &input, &ALL);
}

#[test]
fn a_sum_over_a_list_uses_the_law_of_its_parts() {
    let problem = Problem::new("sum(kayles(x) for x in h)", "T { n h[n] }");
    let input = lists(&mut Rng::with_seed(0), 200_000, |rng| rng.u64(..=10u64.pow(18)));
    assert!(assert_programs("", &problem, &input, &ALL).contains("kayles(n)"));
}

#[test]
fn several_games_in_rows_each_get_their_law() {
    let mut rng = Rng::with_seed(0);
    let question = |_| format!("2 {}\n{}\n", rng.u8(1..4), joined((0..4).map(|_| rng.u64(..10u64.pow(9))), " "));
    let problem = Problem::new("sum(bash(a * b, class) + 3 * dawson(a) for a, b in e)", "{ int class e[int][2] } 0 0");
    assert_programs("", &problem, &((0..300).map(question).collect::<String>() + "0 0\n"), &ALL);
}

#[test]
fn a_program_reads_words_as_code_points() {
    let rule = game("g(s: list)", &["g(remove_at(s, i)) for 0 <= i < len(s) if s[i] == '中'"]);
    let problem = Problem::new("sum(g(s) for s in rows)", "{ n rows[n]:text }");
    assert_programs(&rule, &problem, "\u{feff}1 中z中\r\n2 中 .a\r\n1 .\r\n", &ALL);
}

#[test]
fn built_in_games_instant_wins_and_misere_play_get_programs() {
    let input = lists(&mut Rng::with_seed(0), 1000, |rng| rng.u64(1..4));
    let misere = Problem::new(Position::from("nim(h)").misere(), "T { n h[n] }");
    assert_programs("", &misere, &input, &[Language::Python]);
    let instant = game("g(n)", &["win if n % 7 == 3", "g(n - 1)", "g(n - 2)"]);
    assert_programs(&instant, &Problem::new("g(n)", "{ n }"), &joined(0..60, " "), &[Language::Cpp]);
}

const SQUARES: &str = "game g(n):\n    g(n - k * k) for 1 <= k <= isqrt(n)";

#[test]
fn without_a_law_the_program_computes_a_table() {
    let problem = Problem::new(Domain::new("sum(g(x) for x in h)").range("h", 1, 20_000), "T { n h[n] }");
    let input = lists(&mut Rng::with_seed(0), 100_000, |rng| rng.u64(1..=20_000));
    assert!(assert_programs(SQUARES, &problem, &input, &[Language::Rust, Language::Python]).contains("computes"));
}

#[test]
fn a_table_is_made_anew_for_each_set_that_the_input_gives() {
    let mut rng = Rng::with_seed(0);
    let question = |_| format!("3 {} {}\n", joined((0..3).map(|_| rng.u8(1..30)), " "), rng.u32(..=3000));
    let problem = Problem::new(Domain::new("subtraction(n, s)").range("n", 0, 3000), "{ k s[k] n }");
    assert_programs("", &problem, &(0..40).map(question).collect::<String>(), &[Language::Cpp]);
}

#[test]
fn few_lost_positions_of_a_slow_table_are_listed() {
    let problem = Problem::new(Domain::new("grundy(n)").range("n", 1, 1_000_000), "T { n }");
    let input = format!("1301\n{}\n1000000\n", joined(1..=1300, "\n"));
    assert!(assert_programs("", &problem, &input, &[Language::Cpp]).contains("lists the 41 lost"));
}

#[test]
fn no_program_is_written_that_could_be_wrong() {
    let refusal = |rule: &str, domain: Domain, layout: &str| {
        patient_solver(rule).program(&Problem::new(domain, layout), Language::Cpp).unwrap_err()
    };
    let error = refusal(SQUARES, Domain::new("g(n)"), "n");
    assert!(error.kind() == ErrorKind::Limit && error.message().contains("no upper bounds"), "{error}");
    let error = refusal("", Domain::new("nim(n)").range("n", 1, 10u64.pow(19)), "n");
    assert!(error.message().contains("can pass 10^18"), "{error}");
    let unlike = game("g(s: list)", &["g(s[:i] ++ s[i + 2:]) for 0 <= i < len(s) - 1 if s[i] != s[i + 1]"]);
    let error = refusal(&unlike, Domain::new("g(s)"), "s:text");
    assert!(error.message().contains("letters of `s`"), "{error}");
}

const ONE_OR_TWO: &str = "game t(n):\n    t(n - k) for k in [1, 2]";

#[test]
fn negative_inputs_and_quotients_are_read_as_the_rule_language_reads_them() {
    let signed = Domain::new("t(abs(a - b))").range("a", -100, 100).range("b", -100, 100);
    assert_programs(ONE_OR_TWO, &Problem::new(signed, "{ a b }"), "-1 2 -7 -3 5 -1", &[Language::Cpp]);
    let halved = Problem::new("sum(t(x) for x in h)", "T { n h[(n - 1) / 2 + 1] }");
    assert_programs(ONE_OR_TWO, &halved, "2 0 1 4", &[Language::Cpp, Language::Rust]);
}

#[test]
fn an_argument_past_a_word_is_never_cut_silently() {
    let (mut solver, position) = (patient_solver(ONE_OR_TWO), Domain::new("t(a * b) + t(1)"));
    let ranged = Problem::new(position.range("a", 1, 10u64.pow(10)).range("b", 1, 10u64.pow(10)), "{ a b }");
    assert_programs(ONE_OR_TWO, &ranged, "4000000000 5000000000 10000000000 10000000000", &[Language::Python]);
    let open = solver.program(&Problem::new(Domain::new("t(a * b) + t(1)"), "{ a b }"), Language::Cpp).unwrap();
    assert!(open.warnings[0].contains("may pass 10^18"), "{:?}", open.warnings);
    match solver.program(&ranged, Language::Cpp) {
        Ok(program) => {
            assert_eq!(outcome_of(&program.text, Language::Cpp, "4000000000 5000000000").unwrap(), "first\n")
        }
        Err(error) => assert!(error.message().contains("can pass 10^18"), "{error}"),
    }
}

#[test]
fn a_law_of_fewer_positions_than_the_input_has_is_a_warning() {
    let moves = [
        "d(a - k, b) for 1 <= k <= a if a <= b",
        "d(a, b - k) for 1 <= k <= b - a",
        "d(a - k * k, b) for 1 <= k <= isqrt(max(a - b, 0))",
    ];
    let problem = Problem::new(Domain::new("d(a, b)").range_from("a", 0).range_from("b", 0), "{ a b }");
    let warnings = patient_solver(&game("d(a, b)", &moves)).program(&problem, Language::Cpp).unwrap().warnings;
    assert!(warnings[0].contains("only where a <= b"), "{warnings:?}");
}

#[test]
fn a_table_stops_where_it_would_overflow_or_never_end() {
    let moves = [
        "g(n - k * k) for 1 <= k <= isqrt(n) if n < 5000",
        "g(n * 1000003) if 4000 < n < 5000",
        "g(n * n % 3) if n >= 5000",
    ];
    let problem = Problem::new(Domain::new("sum(g(x) for x in h)").range("h", 1, 4500), "n h[n]");
    let program = patient_solver(&game("g(n)", &moves)).program(&problem, Language::Cpp).unwrap();
    assert!(outcome_of(&program.text, Language::Cpp, "1 4400").unwrap_err().contains("may overflow"));
    let mut solver = patient_solver(&(game("g(n, s: list)", &["g(n - k, s) for k in s"]) + &game("z()", &["end"])));
    let ranged = |position| Problem::new(Domain::new(position).range("n", 0, 100).range("s", 0, 5), "k s[k] n");
    for language in ALL {
        let program = solver.program(&ranged("g(n, s)"), language).unwrap();
        assert!(outcome_of(&program.text, language, "2 0 1 3").unwrap_err().contains("cycle"));
    }
    let program = solver.program(&ranged("g(n, s) + g(n, [1, 4])"), Language::Cpp).unwrap();
    assert!(program.warnings[0].contains("filled anew"), "{:?}", program.warnings);
    assert_eq!(solver.program(&ranged("g(n, s) + z()"), Language::Cpp).unwrap_err().kind(), ErrorKind::Limit);
}
