//! The body of a function, written statement by statement in the part that three languages have in common.
//!
//! Every variable is an integer of one type. Numbers that are divided must not be negative.

use indexmap::IndexSet;

use super::helpers::{definition, is_helper};
use super::infix::Printer;
use super::magnitude::magnitude;
use super::{About, Language, Naming, Returned, cpp};
use crate::automata::Numeration;
use crate::law::spelled;
use crate::rules::program::Expr;

/// With room for the sums that the helpers form.
const NARROW: f64 = (1u64 << 62) as f64;
const WIDE: f64 = (1u128 << 126) as f64;
const NUMBERS_PER_LINE: usize = 24;

/// Names that are known to be free in all three languages, beside those of one letter and perhaps a digit.
const SAFE_NAMES: &str = "low high limit left right width height heap size most least stones coins total take \
    rows columns length side top bottom small large step turn red blue black white";

pub(crate) struct Code {
    pub(super) language: Language,
    pub about: About,
    axes: Vec<String>,
    helpers: IndexSet<&'static str>,
    tables: Vec<String>,
    lines: Vec<String>,
    depth: usize,
    /// The bounds on the result and on all the steps to it, if the function is one expression.
    bounds: Option<[f64; 2]>,
    /// Whether the law itself ends a little beyond 10^18.
    pub(super) is_limited: bool,
}

impl Code {
    pub(super) fn new(language: Language, naming: Naming) -> Code {
        let is_safe = |name: &String| match name.as_bytes() {
            [b'a'..=b'z'] | [b'a'..=b'z', b'0'..=b'9'] => true,
            _ => SAFE_NAMES.split_whitespace().any(|safe| safe == name) && !is_helper(name),
        };
        let name = |(index, name)| if is_safe(name) { String::clone(name) } else { format!("axis{}", index + 1) };
        let axes = naming.axes.iter().enumerate().map(name).collect();
        let (helpers, tables, lines) = Default::default();
        Code { language, about: naming.about, axes, helpers, tables, lines, depth: 1, bounds: None, is_limited: false }
    }

    fn choose(&self, [cpp, python, rust]: [String; 3]) -> String {
        match self.language {
            Language::Cpp => cpp,
            Language::Python => python,
            Language::Rust => rust,
        }
    }

    fn line(&mut self, texts: [String; 3]) {
        self.lines.push("    ".repeat(self.depth) + &self.choose(texts));
    }

    fn block(&mut self, heads: [String; 3], body: impl FnOnce(&mut Code)) {
        self.line(heads);
        self.depth += 1;
        body(self);
        self.depth -= 1;
        if self.language != Language::Python {
            self.line(["}", "", "}"].map(String::from));
        }
    }

    pub fn limit_to_usual_range(&mut self) {
        self.is_limited = true;
    }

    pub fn axes(&self) -> &[String] {
        &self.axes
    }

    pub fn axis(&self, index: usize) -> String {
        self.axes[index].clone()
    }

    pub fn variable(&mut self, name: &str, value: &str) {
        self.line([
            format!("Int {name} = {value};"),
            format!("{name} = {value}"),
            format!("let mut {name}: Int = {value};"),
        ]);
    }

    pub fn set(&mut self, place: &str, value: &str) {
        self.line([";", "", ";"].map(|end| format!("{place} = {value}{end}")));
    }

    /// Zeros that can be changed.
    pub fn array(&mut self, name: &str, length: usize) {
        let rust = format!("let mut {name} = [0 as Int; {length}];");
        self.line([format!("Int {name}[{length}] = {{}};"), format!("{name} = [0] * {length}"), rust]);
    }

    /// An item of an array.
    pub fn place(&self, array: &str, index: &str) -> String {
        self.choose([
            if self.is_wide() { format!("{array}[Int({index}).low]") } else { format!("{array}[{index}]") },
            format!("{array}[{index}]"),
            format!("{array}[({index}) as usize]"),
        ])
    }

    /// Constants.
    pub fn table(&mut self, name: &str, items: Vec<i64>) {
        let row = |row: &[i64]| row.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
        let rows: Vec<String> = items.chunks(NUMBERS_PER_LINE).map(row).collect();
        let all =
            if let [only] = &rows[..] { only.clone() } else { format!("\n        {}\n    ", rows.join(",\n        ")) };
        let cpp = format!("static const long long {name}[] = {{{all}}};");
        self.tables.push(self.choose([cpp, format!("{name} = ({all},)"), format!("let {name}: &[i64] = &[{all}];")]));
    }

    /// An item of a table.
    pub fn item(&self, table: &str, index: &str) -> String {
        let place = self.place(table, index);
        if self.language == Language::Rust { format!("({place} as Int)") } else { place }
    }

    fn unnamed_table(&mut self, items: Vec<i64>) -> String {
        let name = format!("table{}", self.tables.len() + 1);
        self.table(&name, items);
        name
    }

    pub(super) fn look_up(&mut self, items: Vec<i64>, index: &str) -> String {
        let table = self.unnamed_table(items);
        self.item(&table, index)
    }

    /// Whether a number is among the items, of which there is at least one.
    pub(super) fn search(&mut self, items: Vec<i64>, number: &str) -> String {
        let count = items.len();
        let table = self.unnamed_table(items);
        self.require("contains");
        self.choose([
            format!("contains({table}, {count}, {number})"),
            format!("{number} in {table}"),
            format!("{table}.iter().any(|&item| item as Int == {number})"),
        ])
    }

    pub fn quotient(&self, x: &str, y: &str) -> String {
        self.choose(["/", "//", "/"].map(|sign| format!("{x} {sign} {y}")))
    }

    pub fn repeat(&mut self, test: &str, body: impl FnOnce(&mut Code)) {
        self.block([format!("while ({test}) {{"), format!("while {test}:"), format!("while {test} {{")], body);
    }

    pub fn when(&mut self, test: &str, body: impl FnOnce(&mut Code)) {
        self.block([format!("if ({test}) {{"), format!("if {test}:"), format!("if {test} {{")], body);
    }

    /// With a variable that runs from 0 to below `end`.
    pub fn count(&mut self, name: &str, end: usize, body: impl FnOnce(&mut Code)) {
        let cpp = format!("for (Int {name} = 0; {name} < {end}; {name} = {name} + 1) {{");
        self.block([cpp, format!("for {name} in range({end}):"), format!("for {name} in 0..{end} as Int {{")], body);
    }

    /// Runs `body` for each place from the highest, with `letter` and `weight` set. `lead` places of zeros come first.
    pub fn each_letter(&mut self, numeration: Numeration, lead: usize, body: impl FnOnce(&mut Code)) {
        let ((a, b), axes) = (numeration.recurrence(), self.axes.clone());
        let rise = |code: &mut Code| {
            code.variable("other", &spelled([(a, "above".to_owned()), (b, "weight".to_owned())]));
            code.set("weight", "above");
            code.set("above", "other");
            code.set("places", "places + 1");
        };
        self.variable("weight", "1");
        self.variable("above", &numeration.second_weight().to_string());
        self.variable("places", "1");
        self.repeat(&format!("above <= {}", axes.join(" + ")), rise);
        if lead > 0 {
            self.count("place", lead, rise);
        }
        self.repeat("places > 0", |code| {
            let digit = |(track, axis): (usize, &String)| {
                (numeration.radix().pow(track as u32) as i64, format!("({})", code.quotient(axis, "weight")))
            };
            code.variable("letter", &spelled(axes.iter().enumerate().map(digit)));
            axes.iter().for_each(|axis| code.set(axis, &format!("{axis} % weight")));
            body(code);
            let below = if b == 0 {
                code.quotient("weight", &a.to_string())
            } else {
                spelled([(b, "above".to_owned()), (-a * b, "weight".to_owned())])
            };
            code.variable("other", &below);
            code.set("above", "weight");
            code.set("weight", "other");
            code.set("places", "places - 1");
        });
    }

    pub(super) fn require(&mut self, helper: &'static str) {
        self.helpers.insert(helper);
    }

    /// An expression of the axes that is the whole function. `None` if it may overflow.
    pub fn expression(&mut self, expr: &Expr) -> Option<String> {
        let own = magnitude(expr);
        self.bounds = Some([own.bound, own.peak]);
        self.expression_of(expr, &self.axes.clone())
    }

    pub fn expression_of(&mut self, expr: &Expr, variables: &[String]) -> Option<String> {
        let fits = self.language == Language::Python || magnitude(expr).peak < WIDE;
        Printer { names: variables, code: Some(self) }.whole(expr).filter(|_| fits)
    }

    /// Whether the result may need more than 64 bits, for all that its form shows.
    pub(super) fn may_be_large(&self) -> bool {
        self.bounds.is_none_or(|[result, _]| result >= NARROW)
    }

    /// Whether 64 bits may be too few on the way to the result.
    pub(super) fn is_wide(&self) -> bool {
        self.bounds.is_none_or(|[_, peak]| peak >= NARROW)
    }

    pub(super) fn finish(self, returned: Returned, result: &str) -> String {
        let helpers = self.helpers.iter().filter_map(|helper| definition(helper, self.language));
        let opening = helpers.chain(self.tables.iter().cloned()).map(|line| format!("    {line}"));
        let body: String = opening.chain(self.lines.iter().cloned()).map(|line| line + "\n").collect();
        match self.language {
            Language::Cpp => cpp::Function { returned, axes: &self.axes, is_wide: self.is_wide(), body, result }.text(),
            Language::Python => {
                format!("def {}({}):\n{body}    return {result}\n", returned.function(), self.axes.join(", "))
            }
            Language::Rust => self.rust_function(returned, &body, result),
        }
    }

    fn rust_function(&self, returned: Returned, body: &str, result: &str) -> String {
        let (kind, result) = match returned {
            Returned::Truth => ("bool", result.to_owned()),
            Returned::Word => ("i64", format!("({result}) as i64")),
            Returned::Large => ("i128", format!("({result}) as i128")),
        };
        let parameters: Vec<String> = self.axes.iter().map(|axis| format!("{axis}: i64")).collect();
        let head = format!("fn {}({}) -> {kind}", returned.function(), parameters.join(", "));
        let int = if self.is_wide() { "i128" } else { "i64" };
        let axes: String = self.axes.iter().map(|axis| format!("    let mut {axis} = {axis} as Int;\n")).collect();
        format!("#[allow(unused)]\n{head} {{\n    type Int = {int};\n{axes}{body}    {result}\n}}\n")
    }
}
