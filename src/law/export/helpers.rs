//! The functions that exported code defines for itself. `Int` stands for its type of integer.

use super::Language;

/// The name, and the definition in C++, Python and Rust. None is needed where a language has the function.
const HELPERS: [(&str, [&str; 3]); 12] = [
    ("abs", ["[](Int x) { return x < 0 ? -x : x; }", "", "|x: Int| x.abs()"]),
    ("min", ["[](Int x, Int y) { return x < y ? x : y; }", "", "|x: Int, y: Int| x.min(y)"]),
    ("max", ["[](Int x, Int y) { return x < y ? y : x; }", "", "|x: Int, y: Int| x.max(y)"]),
    (
        "floor_div",
        [
            "[](Int x, Int y) { return x / y - (x % y != 0 && (x < 0) != (y < 0)); }",
            "",
            "|x: Int, y: Int| x / y - (x % y != 0 && (x < 0) != (y < 0)) as Int",
        ],
    ),
    ("floor_mod", ["[](Int x, Int y) { return (x % y + y) % y; }", "", "|x: Int, y: Int| (x % y + y) % y"]),
    (
        "shift_down",
        [
            "[](Int x, Int y) -> Int { return y < Int(8 * sizeof x) ? x >> y : -(x < 0); }",
            "",
            "|x: Int, y: Int| x >> y.min(Int::BITS as Int - 1)",
        ],
    ),
    ("power_of_two", ["[](Int x) { return Int(1) << x; }", "", "|x: Int| (1 as Int) << x"]),
    (
        "popcount",
        [
            "[](Int x) { Int k = 0; for (; x > 0; x >>= 1) k += x & 1; return k; }",
            "lambda x: bin(x).count('1')",
            "|x: Int| x.count_ones() as Int",
        ],
    ),
    (
        "bit_length",
        [
            "[](Int x) { Int k = 0; for (; x > 0; x >>= 1) ++k; return k; }",
            "int.bit_length",
            "|x: Int| (Int::BITS - x.leading_zeros()) as Int",
        ],
    ),
    (
        "trailing_zeros",
        [
            "[](Int x) { Int k = 0; for (; x > 0 && x % 2 == 0; x >>= 1) ++k; return k; }",
            "lambda x: (x & -x).bit_length() - 1",
            "|x: Int| x.trailing_zeros() as Int",
        ],
    ),
    (
        "trailing_ones",
        [
            "[](Int x) { Int k = 0; for (; x % 2 == 1; x >>= 1) ++k; return k; }",
            "lambda x: (~x & (x + 1)).bit_length() - 1",
            "|x: Int| x.trailing_ones() as Int",
        ],
    ),
    (
        "isqrt",
        [
            "[](Int x) { Int r = x, s = x - x / 2; while (s < r) r = s, s = (r + x / r) / 2; return r; }",
            "__import__('math').isqrt",
            "|x: Int| { let (mut r, mut s) = (x, x - x / 2); while s < r { r = s; s = (r + x / r) / 2; } r }",
        ],
    ),
];

pub(super) fn is_helper(name: &str) -> bool {
    HELPERS.iter().any(|helper| helper.0 == name)
}

/// The statement that defines a function, unless the language has it.
pub(super) fn definition(name: &str, language: Language) -> Option<String> {
    let [cpp, python, rust] = HELPERS.iter().find(|helper| helper.0 == name)?.1;
    match language {
        Language::Cpp => Some(format!("auto {name} = {cpp};")),
        Language::Python => (!python.is_empty()).then(|| format!("{name} = {python}")),
        Language::Rust => Some(format!("let {name} = {rust};")),
    }
}
