//! Formulas on lists and trees, exported and run, against the interpreter. Each compiler runs once for all of them.

use fastrand::Rng;

use crate::base::Budget;
use crate::law::export::checked;
use crate::law::export::tests::Programs;
use crate::law::{About, AxisKind, Language, Written, export_written, in_language};
use crate::rules::{Interpreter, Value};

/// In these, `h` is a list, `t` a tree, and `a` and `b` are integers. Definitions stand before a `;`.
const VALUES: &[&str] = &[
    "xor(h[1::2]) + xor(x % (a + 1) for x in h) + xor(gaps([0] ++ h)[::-2]) % 1000",
    "xor(len(r) for r in runs(h) if r[0] == 1) + index(h, min(h)) + mex(h) + inversions(h) + len(distinct(h))",
    "sum(h) * 3 + count(x == max(h) for x in h) + sum(index(sorted(h), x) for x in h if x + 1 not in h)",
    "sum(x / (y - 3) + x % (y - 3) for x, y in choose(h, 2) if y != 3) % 1000",
    "sum(y * k for 1 <= k <= 3 let y = k + a % 7 if y > 2) + product(x % 3 + 1 for x in h[:5]) + factorial(b % 9)",
    "sum(h[a % 9 - 4:b % 9 - 2]) + sum(h[a % 9 - 3:b % 9 - 4:-2]) + len(h[::if a % 2 == 0 then -3 else 2]) + h[-1]",
    "sum(reversed(replace_at(remove_at(h, 0), -1, 7))[-3:-1]) + [5, 7, 9][a % 3] + (-a >> b) % 5 + (1 << a % 70) % 9",
    "len(prime_factors(a + 1)) + divisors(b + 1)[-1] + sum(primes(a % 50)) + len(divisors(a + 1)) + sum(digits(a))",
    "sum(zeckendorf(a)[::2]) + len(digits(b, 3)) + popcount(a) + trailing_zeros(a + 1) + trailing_ones(b) + isqrt(a)",
    "nim_product(a, b) + gcd(a, b) + (a % 5) ** (b % 9) + count([is_prime(a), is_square(b), is_fibonacci(a)])",
    "(isqrt(404 * (a - b) * (a - b)) + a) / 2 + isqrt(5 * a ** 2)",
    "sum(if b > 0 and len(h) > 2 then x / gcd([h[2] / b, 1]) + count(h[a / b % 2:], x) else 1 for x in h)",
    "sum(count(r, x) + max(r) for r in runs([y / 2 for y in h]) for x in r) + len([[], [a]] ++ runs(h) ++ [])",
    "sum(h[1:popcount(a)]) + sum(h[::bit_length(b) + 1]) + index([x > 1 for x in h], true) + mex([0] ++ h)",
    "sum(h[i] + h[len(h) - 1 - i] for 0 <= i < len(h) / 2) % 9 + xor(sum(x >> k & 1 for x in h) for 0 <= k < bit_length(sum(h)))",
    "let depths(t: list) = [0] ++ [d + 1 for c in t for d in depths(c)]; xor(depths(t))",
    "let leaves(t: list) = if len(t) == 0 then [0] else [d + 1 for c in t for d in leaves(c)]; sum(leaves(t))",
    "let degrees(t: list) = [len(t)] ++ [d for c in t for d in degrees(c)]; sum(degrees(t)[1::2])",
    "let f(k, t: list) = if any(f(k, c) == k for c in t) then count(f(k, c) > len(c) for c in t) else k; f(a % 3, t)",
    "let f(t: list, k) = sum(f(c, k + 1) + f(c, k + 2) for c in t) + k; f(t, 1)",
    "let value(t: list) = xor(value(c) + 1 for c in t); value(t)",
    "let f(t: list) = sum(f(c) % 7 + 1 for c in t if f(c) != 2); f(t) + len(distinct(t)) + count(t, []) + len(runs(t))",
    "let fib(n) = if n < 2 then n else fib(n - 1) + fib(n - 2)\nlet lambda = 80; fib(a % lambda)",
    "let odd(n, s: list) = if n == 0 then s else even(n - 1, s ++ [n])\nlet even(n, s: list) = odd(n / 2, s); sum(odd(a, []))",
];
const OUTCOMES: &[&str] = &[
    "if max(h) <= 1 then len(h) % 2 == 1 else xor(h) == 0",
    "all(sum(x >> k & 1 for x in h) % 3 == 0 for 0 <= k < bit_length(max(h ++ [0])))",
    "all(count(h, x) % 2 == 0 for x in h) or (max(h) / gcd(h) - len(h)) % 2 == 0",
    "h == reversed(sorted(h)) or h[1:] < h and not any(0 < x % 5 <= a for x in h if x in [1, 2, 3])",
    "let even(t: list) = all(not even(c) for c in t); even(t) == (sorted(t) == t) or [[]] in t and len(t[0]) > 0",
];
/// Each would take hours if its time were quadratic. The value is that on `LONG` items 0, 1, 2, ...
const LINEAR: &str =
    "count(x == max(h) or count(h, x) == 1 and index(h, x) == sorted(h)[x] for x in h) + inversions(h)";
/// The same on a path, where it gives twice the length.
const DEEP: &str = "let depths(t: list) = [0] ++ [d + 1 for c in t for d in depths(c)]
let height(t: list) = if any(height(c) >= 0 for c in t) then max(height(c) for c in t) + 1 else 0; max(depths(t)) + height(t)";
const LONG: usize = 20_000;
const POINTS: usize = 24;

fn axes() -> Vec<(String, AxisKind)> {
    let kinds = [("h", AxisKind::List), ("t", AxisKind::Tree), ("a", AxisKind::Integer), ("b", AxisKind::Integer)];
    kinds.map(|(name, kind)| (name.to_owned(), kind)).to_vec()
}

fn written(text: &str) -> Written {
    let (definitions, formula) = text.split_once("; ").unwrap_or(("", text));
    Written { formula: formula.to_owned(), definitions: definitions.to_owned() }
}

fn exported(text: &str, about: About, language: Language) -> String {
    export_written(&written(text), &axes(), about, language, &[], &Budget::default()).unwrap().code
}

fn tree(rng: &mut Rng, depth: usize) -> Value {
    Value::List((0..rng.usize(..=depth)).map(|_| tree(rng, depth - 1)).collect())
}

fn point(rng: &mut Rng) -> [Value; 4] {
    let most = [2, 5, 40, 1_000_000, super::LARGEST_ARGUMENT][rng.usize(..5)];
    let list = Value::List((0..rng.usize(..9)).map(|_| rng.i64(0..=most)).collect());
    [list, tree(rng, 3), rng.i64(0..=most).into(), rng.i64(0..=most).into()]
}

/// A point as numbers: a list is its length and then its items.
fn flattened(value: &Value) -> String {
    match value {
        Value::List(items) => items.iter().fold(items.len().to_string(), |text, item| text + " " + &flattened(item)),
        _ => value.to_string(),
    }
}

const CPP_READERS: &str = "int number() { int v; std::cin >> v; return v; }
std::vector<int> numbers() { std::vector<int> v; for (int k = number(); k > 0; k--) v.push_back(number()); return v; }
template <class T> T tree() { T v; for (int k = number(); k > 0; k--) v.push_back(tree<T>()); return v; }
";
const PYTHON_READERS: &str = "words = map(int, open(0).read().split())
number = lambda: next(words)
numbers = lambda: [number() for _ in range(number())]
tree = lambda: [tree() for _ in range(number())]
";
const RUST_READERS: &str = "fn number() -> i64 { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); s.trim().parse().unwrap() }
fn numbers() -> Vec<i64> { (0..number()).map(|_| number()).collect() }
fn tree<T: From<Vec<T>>>() -> Vec<T> { (0..number()).map(|_| T::from(tree())).collect() }
";

fn add(programs: &mut Programs, text: &str, about: About, points: Vec<[Value; 4]>) {
    let (budget, case) = (Budget::default(), programs.cases);
    let (rules, formula) = checked(&written(text), &axes(), about, &budget).unwrap();
    let mut interpreter = Interpreter::new(&rules, &budget);
    let mut count = 0;
    for point in &points {
        interpreter.enter(point, formula.slots);
        let Ok(value) = interpreter.value(&formula.expr) else { continue };
        programs
            .expect(&value.truth().map_or_else(|_| value.integer().unwrap().clone(), |lost| u32::from(lost).into()));
        programs.input += &(point.each_ref().map(flattened).join(" ").replace(' ', "\n") + "\n");
        count += 1;
    }
    assert!(count * 2 > points.len(), "{text}");
    programs.define(|language| exported(text, about, language));
    let name = if about == About::Values { "grundy" } else { "loses" };
    programs.cpp_main += &format!(
        "for (int k = 0; k < {count}; k++) {{ using namespace case{case}; std::vector<int> h = numbers(); \
         Tree_ t = tree<Tree_>(); int a = number(), b = number(); show({name}(h, t, a, b)); }}\n"
    );
    programs.python += &format!("for _ in range({count}): show({name}(numbers(), tree(), number(), number()))\n");
    programs.rust_main += &format!(
        "for _ in 0..{count} {{ show(case{case}::{name}(&numbers(), &tree(), number(), number()) as i128); }}\n"
    );
}

#[test]
fn formulas_on_lists_and_trees_give_what_the_interpreter_gives() {
    let mut rng = Rng::with_seed(0);
    let mut programs = Programs::default();
    programs.cpp += CPP_READERS;
    programs.python += PYTHON_READERS;
    programs.rust += RUST_READERS;
    for (texts, about) in [(VALUES, About::Values), (OUTCOMES, About::Outcomes)] {
        for text in texts {
            add(&mut programs, text, about, (0..POINTS).map(|_| point(&mut rng)).collect());
        }
    }
    let long = [Value::List((0..LONG).collect()), tree(&mut rng, 0), Value::ZERO, Value::ZERO];
    add(&mut programs, LINEAR, About::Values, vec![long]);
    programs.python += &exported(DEEP, About::Values, Language::Python);
    programs.python += "t = []\nfor _ in range(50000): t = [t]\nassert grundy([], t, 0, 0) == 100000\n";
    programs.run(&[
        "python3 law.py",
        "g++ -std=c++98 -Wall -Werror -ftrapv law.cpp -o law && ./law",
        "rustc -Dwarnings -Coverflow-checks law.rs -o law && ./law",
    ]);
}

#[test]
fn an_export_has_only_what_it_needs() {
    let code = |text, language| {
        let code = exported(text, About::Outcomes, language);
        code[code.find("\n").unwrap() + 1..].to_owned()
    };
    assert_eq!(
        code("count(x == max(h) for x in h) % 2 == 0", Language::Python),
        "def loses(h, t, a, b):\n    largest = max(h, default=0)\n    return sum(x == largest for x in h) % 2 == 0\n"
    );
    assert!(code("xor(h) == 0", Language::Rust).contains("type Int = i64;"));
    assert!(
        code("let d(t: list) = [0] ++ [x + 1 for c in t for x in d(c)]; sum(d(t)) == 0", Language::Rust)
            .contains("i64;")
    );
    assert!(code("sum(h) % 2 == 0", Language::Rust).contains("type Int = i128;"));
    assert!(code("let f(t: list) = xor(f(c) + 1 for c in t); f(t) == 0", Language::Rust).contains("type Int = i64;"));
}

#[test]
fn an_export_says_when_it_may_overflow_and_refuses_what_has_no_type() {
    assert!(
        exported("product(h)", About::Values, Language::Cpp).contains("as long as no number on the way passes 2^126")
    );
    assert!(!exported("isqrt(404 * a * a)", About::Values, Language::Cpp).contains("as long as"));
    for text in ["len([a, h])", "a % 100000000000000000000"] {
        let export =
            |language| export_written(&written(text), &axes(), About::Values, language, &[], &Budget::default());
        assert!(export(Language::Cpp).is_err() && export(Language::Rust).is_err() && export(Language::Python).is_ok());
    }
}

#[test]
fn a_formula_is_spelled_as_one_that_reads_back() {
    let (budget, mut rng) = (Budget::default(), Rng::with_seed(0));
    let names: Vec<String> = axes().into_iter().map(|(name, _)| name).collect();
    for (texts, about) in [(VALUES, About::Values), (OUTCOMES, About::Outcomes)] {
        for text in texts.iter().filter(|text| written(text).definitions.is_empty()) {
            let (rules, formula) = checked(&written(text), &axes(), about, &budget).unwrap();
            let spelled = in_language(&formula.expr, &names).unwrap();
            let (_, again) = checked(&written(&spelled), &axes(), about, &budget).unwrap();
            let mut interpreter = Interpreter::new(&rules, &budget);
            for point in (0..POINTS).map(|_| point(&mut rng)) {
                let [first, second] = [&formula, &again].map(|formula| {
                    interpreter.enter(&point, formula.slots);
                    interpreter.value(&formula.expr).ok()
                });
                assert_eq!(first, second, "{spelled}");
            }
        }
    }
}
