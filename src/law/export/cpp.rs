//! C++ that can be pasted into any contest program: C++98, with no header, no extension but `long long`, and no `int`.

use super::Returned;

/// The definition of `Wide`, up to its closing brace.
const WIDE: &str = include_str!("wide.cpp");

/// Members of `Wide` that hand on a value past 64 bits: as the compiler's own type if it has one.
const WIDE_RESULT: &str = "#ifdef __SIZEOF_INT128__
    typedef signed Value __attribute__((mode(TI)));
    Value value() const { return Value(high) << 64 | low; }
#else
    typedef Wide Value;
    Value value() const { return *this; }
#endif
";

/// The words that are not ours to rename.
const FIXED_WORDS: &str = "bool const else endif false for friend if ifdef long operator return signed sizeof static \
    struct this true typedef unsigned while __SIZEOF_INT128__ __attribute__ mode TI grundy loses";
/// The same for laws that use the standard library.
const LIBRARY_WORDS: &str = "break class continue inline namespace template using void std vector map set pair \
    make_pair begin end rbegin rend back empty push_back insert erase find second const_iterator sort count \
    min_element max_element lower_bound lexicographical_compare";

pub(super) struct Function<'a> {
    pub returned: Returned,
    pub axes: &'a [String],
    pub is_wide: bool,
    /// Whole lines, and then the expression of the result.
    pub body: String,
    pub result: &'a str,
}

impl Function<'_> {
    pub fn text(&self) -> String {
        made_portable(&if self.is_wide { self.wide() } else { self.narrow() })
    }

    fn head(&self, returned: &str, prefix: &str) -> String {
        let parameters: Vec<String> = self.axes.iter().map(|axis| format!("long long {prefix}{axis}")).collect();
        format!("{returned} {}({}) {{\n", self.returned.function(), parameters.join(", "))
    }

    fn narrow(&self) -> String {
        let Function { body, result, .. } = self;
        let head = self.head(if self.returned == Returned::Truth { "bool" } else { "long long" }, "");
        let names_int = body.contains("Int") || result.contains("Int");
        let alias = if names_int { "    typedef long long Int;\n" } else { "" };
        format!("{head}{alias}{body}    return {result};\n}}\n")
    }

    fn wide(&self) -> String {
        let Function { body, result, .. } = self;
        let (returned, result) = match self.returned {
            Returned::Truth => ("bool", (*result).to_owned()),
            Returned::Word => ("long long", format!("(long long)Int({result}).low")),
            Returned::Large => ("Wide::Value", format!("Int({result}).value()")),
        };
        let head = self.head(returned, "given_");
        let is_read = |axis: &&String| body.split(is_gap).chain(result.split(is_gap)).any(|word| word == *axis);
        let axes: String =
            self.axes.iter().filter(is_read).map(|axis| format!("    Int {axis} = given_{axis};\n")).collect();
        let wide = wide_type(self.returned);
        let text = format!("{wide}\n{head}    typedef Wide Int;\n{axes}{body}    return {result};\n}}\n");
        // Functions that can stand side by side get types that can too.
        let stem = if self.returned == Returned::Truth { "Lint" } else { "Gint" };
        text.replace("Wide", &format!("{stem}{}", self.axes.len()))
    }
}

/// The definition of `Wide`.
pub(super) fn wide_type(returned: Returned) -> String {
    format!("{WIDE}{}}};", if returned == Returned::Large { WIDE_RESULT } else { "" })
}

pub(super) fn is_fixed_word(word: &str) -> bool {
    FIXED_WORDS.split_whitespace().chain(LIBRARY_WORDS.split_whitespace()).any(|fixed| fixed == word)
}

fn is_gap(c: char) -> bool {
    !c.is_ascii_alphanumeric() && c != '_'
}

/// Ends each of our names with `_`, out of reach of a program's macros, such as `max`, `x` or `low`. Numbers past 32
/// bits get the suffix that C++98 needs.
pub(super) fn made_portable(code: &str) -> String {
    let mut text = String::new();
    for line in code.split_inclusive('\n') {
        if line.starts_with("//") {
            text += line;
            continue;
        }
        for piece in line.split_inclusive(is_gap) {
            let word = piece.trim_end_matches(is_gap);
            text.extend([word, suffix(word), &piece[word.len()..]]);
        }
    }
    text
}

fn suffix(word: &str) -> &'static str {
    let is_name = word.starts_with(|c: char| !c.is_ascii_digit());
    if is_name && !is_fixed_word(word) {
        "_"
    } else if word.parse::<u64>().is_ok_and(|number| i32::try_from(number).is_err()) {
        "LL"
    } else {
        ""
    }
}
