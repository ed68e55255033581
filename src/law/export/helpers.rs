//! The functions that exported code defines for itself. `Int` stands for its type of integer.

use super::Language;

/// The name, and the definition in C++, Python and Rust. None is needed where a language has the function.
const HELPERS: [(&str, [&str; 3]); 13] = [
    ("abs", ["Int operator()(Int x) { return x < 0 ? -x : x; }", "", "|x: Int| x.abs()"]),
    ("min", ["Int operator()(Int x, Int y) { return x < y ? x : y; }", "", "|x: Int, y: Int| x.min(y)"]),
    ("max", ["Int operator()(Int x, Int y) { return x < y ? y : x; }", "", "|x: Int, y: Int| x.max(y)"]),
    (
        "floor_div",
        [
            "Int operator()(Int x, Int y) { return x / y - (x % y != 0 && (x < 0) != (y < 0)); }",
            "",
            "|x: Int, y: Int| x / y - (x % y != 0 && (x < 0) != (y < 0)) as Int",
        ],
    ),
    ("floor_mod", ["Int operator()(Int x, Int y) { return (x % y + y) % y; }", "", "|x: Int, y: Int| (x % y + y) % y"]),
    (
        "shift_down",
        [
            "Int operator()(Int x, Int y) { return y < Int(8 * sizeof x) ? x >> y : Int(x < 0 ? -1 : 0); }",
            "",
            "|x: Int, y: Int| x >> y.min(Int::BITS as Int - 1)",
        ],
    ),
    ("power_of_two", ["Int operator()(Int x) { return Int(1) << x; }", "", "|x: Int| (1 as Int) << x"]),
    (
        "popcount",
        [
            "Int operator()(Int x) { Int k = 0; for (; x > 0; x = x >> 1) k = k + (x & 1); return k; }",
            "popcount = lambda x: bin(x).count('1')",
            "|x: Int| x.count_ones() as Int",
        ],
    ),
    (
        "bit_length",
        [
            "Int operator()(Int x) { Int k = 0; for (; x > 0; x = x >> 1) k = k + 1; return k; }",
            "bit_length = int.bit_length",
            "|x: Int| (Int::BITS - x.leading_zeros()) as Int",
        ],
    ),
    (
        "trailing_zeros",
        [
            "Int operator()(Int x) { Int k = 0; for (; x > 0 && x % 2 == 0; x = x >> 1) k = k + 1; return k; }",
            "trailing_zeros = lambda x: (x & -x).bit_length() - 1",
            "|x: Int| x.trailing_zeros() as Int",
        ],
    ),
    (
        "trailing_ones",
        [
            "Int operator()(Int x) { Int k = 0; for (; x % 2 == 1; x = x >> 1) k = k + 1; return k; }",
            "trailing_ones = lambda x: (~x & (x + 1)).bit_length() - 1",
            "|x: Int| x.trailing_ones() as Int",
        ],
    ),
    (
        "contains",
        [
            "bool operator()(const long long* items, long long count, Int x) {
        while (count > 0) if (x == items[--count]) return true;
        return false;
    }",
            "",
            "",
        ],
    ),
    (
        "isqrt",
        [
            "Int operator()(Int x) {
        Int root = 0, bit = 1;
        while (bit <= x >> 2) bit = bit << 2;
        for (; bit > 0; bit = bit >> 2) {
            Int trial = root + bit;
            root = root >> 1;
            if (trial <= x) x = x - trial, root = root + bit;
        }
        return root;
    }",
            "def isqrt(x):
        root = 1 << (x.bit_length() + 1) // 2
        while root * root > x:
            root = (root + x // root) // 2
        return root",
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
        // C++98 has neither lambdas nor local functions.
        Language::Cpp => Some(format!("struct {{ {cpp} }} {name};")),
        Language::Python => (!python.is_empty()).then(|| python.to_owned()),
        Language::Rust => (!rust.is_empty()).then(|| format!("let {name} = {rust};")),
    }
}
