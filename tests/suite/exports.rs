//! Exported laws are compiled and run in each language. This needs g++, python3 and rustc.

use std::process::Command;

use fastrand::Rng;
use sprague::{AutomatonFormat, Language, Winner};

use crate::common::command::Folder;
use crate::common::{joined, patient_solver};
use crate::laws::{HALF, QUEEN};

const CONTEST_PRELUDE: &str = include_str!("fixtures/contest.h");

/// A rule, a position with `{}` for each axis, and the kind of law that it gets.
const CASES: [(&str, &str, &str); 13] = [
    ("", "kayles({})", "period"),
    ("", "octal({}, \"0.b8\")", "period"),
    ("", "bash({}, {})", "formula"),
    ("game g(a, b):\n  g(a - 1, b)\n  g(a - 3, b)\n  g(a - 4, b)\n  g(a, b - 1)\n  g(a, b - 4)", "g({}, {})", "period"),
    (HALF, "g({})", "recurrence"),
    (
        "game g(a, b) where a > 0 and b > 0:\n  g(a - k * b, b) for 0 < k <= a\n  g(a, b - k * a) for 0 < k <= b",
        "g({}, {})",
        "formula",
    ),
    (QUEEN, "q({}, {})", "beatty"),
    ("game g(n):\n  g(n - 1)\n  g(n - 2)\n  g(n / 3) if n > 0", "g({})", "automaton"),
    ("game g(n):\n  g(i) + g(j) for 0 <= i < n for 0 <= j <= i", "g({})", "formula"),
    ("game g(n):\n  g(n - k) for 1 <= k <= n / 3", "g({})", "recurrence"),
    ("game g(n):\n  g(n - k) for 1 <= k <= isqrt(n)", "g({})", "recurrence"),
    ("game g(n) where n > 0:\n  g((n + k - 1) / k) for 2 <= k <= 7 if n > 1", "g({})", "runs"),
    ("game g(n):\n  g(n - k) for 1 <= k <= 2 * n / 3", "g({})", "recurrence"),
];

fn filled<T: ToString>(position: &str, arguments: &[T]) -> String {
    arguments.iter().fold(position.to_owned(), |text, argument| text.replacen("{}", &argument.to_string(), 1))
}

fn output_of(folder: &Folder, command: &[&str]) -> String {
    let output = Command::new(command[0]).args(&command[1..]).current_dir(folder.path("")).output();
    let output = output.unwrap_or_else(|error| panic!("this test needs {}: {error}", command[0]));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn exported_functions_give_what_the_solver_gives() {
    let (mut rng, mut expected) = (Rng::with_seed(0), String::new());
    let (mut cpp, mut python, mut rust) = (String::from(CONTEST_PRELUDE), String::new(), String::new());
    let (mut cpp_main, mut rust_main) = (String::new(), String::new());
    for (index, (rule, position, kind)) in CASES.into_iter().enumerate() {
        let mut solver = patient_solver(rule).with_listed_moves(0);
        // The second name is a keyword in two of the languages.
        let axes = &["n", "class"][..position.matches("{}").count()];
        let laws = solver.law(&*filled(position, axes)).unwrap();
        let (name, law) = laws.values.map_or_else(|| ("loses", laws.outcomes.unwrap()), |law| ("grundy", law));
        assert_eq!(law.kind, kind, "{rule}");
        cpp += &format!("namespace case{index} {{\n{}}}\n", law.export(Language::Cpp).unwrap());
        rust +=
            &format!("mod case{index} {{\n{}}}\n", law.export(Language::Rust).unwrap().replace("\nfn ", "\npub fn "));
        python += &law.export(Language::Python).unwrap();
        for round in 0..24 {
            let range = [1..=12, 1..=40, 1 << 50..=10u64.pow(18), 10u64.pow(18)..=10u64.pow(18)]
                [[0, 0, 1, 1, 1, 2, 2, 3][round % 8]]
                .clone();
            let point: Vec<u64> = axes.iter().map(|_| rng.u64(range.clone())).collect();
            let answer = solver.verdict(&*filled(position, &point)).unwrap();
            expected += &match name {
                "grundy" => format!("{}\n", answer.value.unwrap()),
                _ => format!("{}\n", u8::from(answer.winner == Winner::Second)),
            };
            let call = format!("{name}({})", joined(point, ", "));
            cpp_main += &format!("std::printf(\"%lld\\n\", (long long)case{index}::{call});\n");
            rust_main += &format!("println!(\"{{}}\", case{index}::{call} as i64);\n");
            python += &format!("print(int({call}))\n");
        }
    }
    let folder = Folder::with("law.py", python);
    std::fs::write(folder.path("law.cpp"), format!("{cpp}signed main() {{\n{cpp_main}}}\n")).unwrap();
    std::fs::write(folder.path("law.rs"), format!("{rust}fn main() {{\n{rust_main}}}\n")).unwrap();
    assert!(!cpp.contains("__int128") && !cpp.contains("__builtin"));
    for (standard, program) in [("-std=c++98", "from_cpp98"), ("-std=c++20", "from_cpp20")] {
        output_of(&folder, &["g++", standard, "-Wall", "-Werror", "-ftrapv", "law.cpp", "-o", program]);
    }
    output_of(&folder, &["rustc", "-Dwarnings", "-Coverflow-checks", "law.rs", "-o", "from_rust"]);
    for command in [&["python3", "law.py"][..], &["./from_cpp98"], &["./from_cpp20"], &["./from_rust"]] {
        let program =
            if command.len() == 1 { folder.path(command[0]).display().to_string() } else { command[0].to_owned() };
        assert_eq!(output_of(&folder, &[&[&*program], &command[1..]].concat()), expected, "{command:?}");
    }
}

#[test]
fn automata_are_written_for_graphviz_and_walnut() {
    let law = patient_solver(HALF).law("g(n)").unwrap().outcomes.unwrap();
    assert_eq!(law.automaton(AutomatonFormat::Walnut).unwrap(), "msd_2\n\n0 1\n0 -> 0\n1 -> 1\n\n1 1\n1 -> 1\n");
    let dot = law.automaton(AutomatonFormat::Dot).unwrap();
    assert!(dot.starts_with("digraph") && dot.contains("1 -> 2 [label=\"1\"];"), "{dot}");
}

#[cfg(feature = "cli")]
#[test]
fn a_walnut_export_says_when_its_last_track_is_not_the_value() {
    let logarithmic = Folder::with("g.game", "game g(n):\n  g(k) for 0 <= k <= n / 2 if n > 0");
    let output = logarithmic.run("law g -r g.game --export walnut");
    assert!(output.out.starts_with("msd_2 msd_2\n") && output.err.contains("last track is 2^value - 1"), "{output:?}");
    assert_eq!(logarithmic.run("law g -r g.game --export walnut --json").json()["tracks"][1], "2 ** value - 1");
    Folder::with("g.game", "game g(n):\n  g(n - 1)").run("law g -r g.game --export walnut").text();
}
