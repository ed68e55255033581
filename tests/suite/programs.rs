//! Whole programs are compiled and run on inputs at a judge's full limits. This needs g++, python3 and rustc.

use std::process::Command;

use fastrand::Rng;
use sprague::{Basis, Domain, ErrorKind, Language, Position, Problem, Source};

use crate::common::command::Folder;
use crate::common::{game, joined, patient_solver};
use crate::problems::IN_ORDER;

const ALL: [Language; 3] = [Language::Cpp, Language::Python, Language::Rust];

fn output_of(source: &str, language: Language, input: &str) -> String {
    let (file, compiler, flags): (_, _, &[&str]) = match language {
        Language::Cpp => ("main.cpp", Some("g++"), &["-std=c++98", "-O1", "-Wall", "-Werror", "-ftrapv"]),
        Language::Rust => ("main.rs", Some("rustc"), &["-Dwarnings", "-Copt-level=1", "-Coverflow-checks"]),
        _ => ("main.py", None, &[]),
    };
    let folder = Folder::with(file, source);
    let run = |command: &mut Command| {
        let output = command.current_dir(folder.path("")).output().unwrap();
        assert!(output.status.success(), "{}\n{source}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let mut program = Command::new(compiler.map_or("python3".into(), |_| folder.path("main")));
    if let Some(compiler) = compiler {
        run(Command::new(compiler).args(flags).args([file, "-o", "main"]));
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
        assert!(output_of(&program.text, language, input) == expected, "{}", program.text);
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
    assert_programs(&rule, &problem, "\u{feff}1 中.中\r\n2 中 ..\r\n1 .\r\n", &ALL);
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
    let mut solver = patient_solver(SQUARES).with_budget(sprague::Budget::default());
    assert_eq!(solver.program(&problem, Language::Cpp).unwrap().basis, Basis::Computed);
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
