//! Seeded random formulas, exported and run, against the interpreter. Each compiler runs once for all of them.

use std::process::Command;

use fastrand::Rng;

use super::magnitude::magnitude;
use super::{LARGEST_ARGUMENT, Language, function};
use crate::base::{Budget, Integer};
use crate::law::{About, Closed, Naming, Pattern};
use crate::rules::program::{Comparison, Expr, Operator};
use crate::rules::{Function, Interpreter, Rules};

const FORMULAS: usize = 120;
const POINTS: usize = 12;
const CONTEST_PRELUDE: &str = include_str!("../../../tests/suite/fixtures/contest.h");
/// Names of the C library, of `std`, of macros, of keywords and of our own variables and helpers.
const AXES: [&str; 14] =
    ["n", "x", "y", "y1", "j0", "left", "size", "low", "class", "int", "max", "table1", "lambda", "石子"];

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn constant(rng: &mut Rng) -> i64 {
    pick(rng, &[0, 1, 2, 3, 5, 7, 64, -1, -6, 100_000, (1 << 31) - 1, 1 << 31, -(1 << 40), LARGEST_ARGUMENT])
}

fn number(rng: &mut Rng, depth: usize) -> Expr {
    use Operator::*;
    if depth == 0 {
        return if rng.u8(..3) == 0 { Expr::literal(constant(rng)) } else { Expr::local(rng.usize(..2)) };
    }
    let inner = |rng: &mut Rng| {
        let less = rng.usize(1..=depth.min(2));
        number(rng, depth - less)
    };
    let (x, y) = (inner(rng), inner(rng));
    match rng.u8(..14) {
        0..3 => x.with(pick(rng, &[Add, Subtract, And, Or, Xor, Min, Max]), y),
        3..6 => x.with(Multiply, y),
        6 | 7 => x.with(pick(rng, &[Divide, Remainder]), y),
        8 => x.with(ShiftRight, y.by(Remainder, 140)),
        9 => Expr::literal(2).with(Power, y.by(Remainder, pick(rng, &[40, 100]))),
        10 => {
            use Function::*;
            x.through(Abs).through(pick(rng, &[Isqrt, Isqrt, Popcount, BitLength, TrailingZeros, TrailingOnes]))
        }
        11 => truth(rng, depth - 1).choosing(x, y),
        12 => x.by(Remainder, 3).picking([constant(rng), constant(rng), constant(rng)]),
        _ => Expr::literal(0).with(Subtract, x),
    }
}

fn truth(rng: &mut Rng, depth: usize) -> Expr {
    use Comparison::*;
    match rng.u8(..6) {
        0 if depth > 0 => truth(rng, depth - 1).and(truth(rng, depth - 1)),
        1 if depth > 0 => truth(rng, depth - 1).or(truth(rng, depth - 1)),
        2 => number(rng, depth).by(Operator::Remainder, 5).among([0, 3, constant(rng)]),
        _ => {
            let comparison = pick(rng, &[Less, AtMost, Greater, AtLeast, Equal, Unequal]);
            number(rng, depth).compared(comparison, number(rng, depth))
        }
    }
}

fn argument(rng: &mut Rng) -> i64 {
    match rng.u8(..5) {
        0 => rng.i64(0..5),
        1 => LARGEST_ARGUMENT - rng.i64(0..2),
        2 => (1 << rng.u32(..60)) - rng.i64(0..2),
        _ => rng.i64(0..LARGEST_ARGUMENT),
    }
}

/// A program in each language, and what they all must print: the two halves of each result.
#[derive(Default)]
pub(super) struct Programs {
    pub cases: usize,
    pub cpp: String,
    pub cpp_main: String,
    pub python: String,
    pub rust: String,
    pub rust_main: String,
    pub input: String,
    expected: String,
}

impl Programs {
    /// Begins the next case.
    pub fn define(&mut self, mut export: impl FnMut(Language) -> String) {
        let case = self.cases;
        self.cpp += &format!("namespace case{case} {{\n{}}}\n", export(Language::Cpp));
        self.python += &export(Language::Python);
        self.rust += &format!("mod case{case} {{\n{}}}\n", export(Language::Rust).replace("\nfn ", "\npub fn "));
        self.cases += 1;
    }

    pub fn expect(&mut self, value: &Integer) {
        self.expected += &format!("{} {}\n", value >> 64, value & Integer::from(u64::MAX));
    }

    pub fn run(self, commands: &[&str]) {
        let Programs { cpp, cpp_main, python, rust, rust_main, input, expected, .. } = self;
        assert!(!cpp.contains("__int128") && !cpp.contains("__builtin") && !python.contains("import"));
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, text: String| std::fs::write(folder.path().join(name), text).unwrap();
        write("law.cpp", format!("{CONTEST_PRELUDE}{cpp}{CPP_SHOW}signed main() {{\n{cpp_main}}}\n"));
        write("law.py", format!("{PYTHON_SHOW}{python}"));
        write("law.rs", format!("{rust}{RUST_SHOW}\nfn main() {{\n{rust_main}}}\n"));
        write("input", input);
        for command in commands {
            let output =
                Command::new("sh").args(["-c", &format!("{command} < input")]).current_dir(&folder).output().unwrap();
            assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
            let printed = String::from_utf8(output.stdout).unwrap();
            assert_eq!(printed.lines().count(), expected.lines().count(), "{command}");
            for (line, (found, wanted)) in printed.lines().zip(expected.lines()).enumerate() {
                assert_eq!(found, wanted, "{command}: result {line}");
            }
        }
    }

    fn add(&mut self, expr: Expr, about: About, rng: &mut Rng) {
        let case = self.cases;
        let (rules, budget) = (Rules::default(), Budget::default());
        let mut interpreter = Interpreter::new(&rules, &budget);
        let axes: Vec<String> = rng.choose_multiple(AXES, 2).into_iter().map(String::from).collect();
        let (law, naming) = (Closed::new(expr), Naming { about, axes: &axes });
        let remarks = ["decoding: g ??/".to_owned()];
        let mut export = |language| function(&law, (naming, language), &remarks, &mut interpreter).unwrap().code;
        let most_bits = if export(Language::Rust).contains("-> i128") { 127 } else { 63 };
        self.define(export);
        for _ in 0..POINTS {
            let point = [argument(rng), argument(rng)];
            let value = law.at(&point.map(Integer::from), &mut interpreter);
            let Some(value) = value.filter(|value| value.bit_length() <= most_bits) else { continue };
            self.expect(&value);
            let (name, [a, b]) = (if about == About::Values { "grundy" } else { "loses" }, point);
            self.cpp_main += &format!("show(case{case}::{name}({a}LL, {b}LL));\n");
            self.python += &format!("show({name}({a}, {b}))\n");
            self.rust_main += &format!("show(case{case}::{name}({a}, {b}) as i128);\n");
        }
    }
}

const CPP_SHOW: &str = r#"
void show(long long value) { printf("%d %llu\n", value < 0 ? -1 : 0, (unsigned long long)value); }
void show(bool value) { printf("0 %d\n", value); }
template <class T> void show(T value) {
#ifdef __SIZEOF_INT128__
    printf("%lld %llu\n", (long long)(value >> 64), (unsigned long long)value);
#else
    printf("%llu %llu\n", value.high_, value.low_);
#endif
}
"#;
const PYTHON_SHOW: &str = "show = lambda value: print(*divmod(value, 2 ** 64))\n";
const RUST_SHOW: &str = r#"fn show(value: i128) { println!("{} {}", value >> 64, value as u64) }"#;

#[test]
fn random_formulas_give_what_the_interpreter_gives() {
    let (mut rng, mut programs) = (Rng::with_seed(0), Programs::default());
    let rounds = std::env::var("SPRAGUE_TEST_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    while programs.cases < FORMULAS * rounds {
        let (about, expr) = match rng.u8(..4) {
            0 => (About::Outcomes, truth(&mut rng, 2)),
            _ => (About::Values, number(&mut rng, 3).through(Function::Abs)),
        };
        if magnitude(&expr).peak < 2f64.powi(126) {
            programs.add(expr, about, &mut rng);
        }
    }
    let expected = &programs.expected;
    assert!(expected.lines().count() > FORMULAS * POINTS / 2 && expected.lines().any(|line| !line.starts_with("0 ")));
    // Warnings are let through: a random formula may well divide by 0, or compare a number with itself.
    programs.run(&[
        "python3 law.py",
        "g++ -std=c++98 -U__SIZEOF_INT128__ -ftrapv law.cpp -o law && ./law",
        "g++ -std=c++20 -fsanitize=undefined -fsanitize-undefined-trap-on-error law.cpp -o law && ./law",
        "rustc --cap-lints allow -Coverflow-checks law.rs -o law && ./law",
    ]);
}
