//! Any formula of the rule language, with its definitions, as a function in another language.
//!
//! The formula is rewritten (`program`, `children`, `hoisting`), its types and bounds are found (`analysis`), and a `Writer` spells
//! each routine. The helpers that the text then calls come from `library`.

mod analysis;
mod children;
mod expressions;
mod fact;
mod gathering;
mod glue;
mod hoisting;
mod interval;
mod library;
mod lists;
mod loops;
mod names;
mod program;
mod routines;
#[cfg(test)]
mod tests;
mod writer;

use std::collections::BTreeMap;

use self::analysis::Facts;
use self::fact::Fact;
pub(crate) use self::glue::{Foreign, Glue, Operand, free_names};
use self::interval::UNBOUNDED;
use self::names::Names;
use self::program::{MAIN, Program};
use self::writer::{Context, Writer};
use super::{Exported, LARGEST_ARGUMENT, Language, Returned, comment, cpp};
use crate::base::message::LawText;
use crate::base::{Cause, Error, Result};
use crate::law::{About, AxisKind};
use crate::rules::program::Expr;
use crate::rules::{Rules, Value};

/// Exported C++ and Rust is exact for lists of so many items, and trees of so many nodes. No judge gives more.
const LONGEST_LIST: i128 = 10_000_000;
/// With room for the sums that the helpers form.
const NARROW: i128 = 1 << 62;
const WIDE: i128 = 1 << 126;

const CPP_TREE: &str = "// A tree is the vector of its subtrees.
struct Tree : std::vector<Tree> {
    Tree() {}
    Tree(const std::vector<Tree>& children) : std::vector<Tree>(children) {}
};";
/// C++20 cannot derive the order of a type from itself.
const CPP_TREE_ORDER: &str = "bool operator<(const Tree& x, const Tree& y) {
    return std::lexicographical_compare(x.begin(), x.end(), y.begin(), y.end());
}";
const RUST_TREE: &str = "/// A tree is the vector of its subtrees.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tree(pub Vec<Tree>);
impl std::ops::Deref for Tree { type Target = [Tree]; fn deref(&self) -> &[Tree] { &self.0 } }
impl From<Vec<Tree>> for Tree { fn from(children: Vec<Tree>) -> Tree { Tree(children) } }";

pub(super) struct Transpiled {
    pub code: String,
    /// Whether no number on the way can pass what the code computes with.
    pub is_bounded: bool,
    /// The arguments for which it is exact, for its comment.
    pub range: String,
    returned: Returned,
}

impl Transpiled {
    pub fn under(self, remarks: &[String], language: Language) -> Exported {
        let code = comment(remarks, &self.range, language) + &self.code;
        Exported { code, has_wide_values: self.returned == Returned::Large }
    }
}

pub(super) fn transpiled(
    rules: &Rules,
    formula: &Expr,
    axes: &[(String, AxisKind)],
    about: About,
    language: Language,
) -> Result<Transpiled> {
    let program = Program::new(rules, formula, axes.iter().map(|(name, _)| name.clone()).collect(), &[], language);
    let integer = Fact::up_to(if language == Language::Python { UNBOUNDED } else { LARGEST_ARGUMENT.into() });
    let fact_of = |(_, kind): &(String, AxisKind)| match kind {
        AxisKind::Integer => integer.clone(),
        AxisKind::List => Fact::list(LONGEST_LIST, integer.clone()),
        AxisKind::Tree => Fact::Tree,
    };
    spelled(&program, &axes.iter().map(fact_of).collect::<Vec<_>>(), about, language)
}

fn spelled(program: &Program, axes: &[Fact], about: About, language: Language) -> Result<Transpiled> {
    let facts = Facts::new(program, axes);
    if language != Language::Python {
        refuse_what_needs_python(program, &facts)?;
    }
    let (mut names, is_bounded) = (Names::new(language), language == Language::Python || facts.peak < WIDE);
    let definitions = || program.routines.iter().filter(|(number, _)| **number != MAIN);
    let mut routine_names: BTreeMap<usize, String> =
        program.foreign.iter().map(|(number, own)| (*number, own.name.clone())).collect();
    routine_names.values().for_each(|name| drop(names.fresh(name, "helper")));
    routine_names.extend(definitions().map(|(number, routine)| (*number, names.fresh(&routine.name, "helper"))));
    let is_wide = language != Language::Python && facts.peak >= NARROW;
    let takes_list = |(&number, _): (&usize, _)| facts.has_list_variable(number);
    if is_wide && program.foreign.iter().any(takes_list) {
        return Err(Error::new(Cause::Method, LawText::TooWide).hint(LawText::ExportToPython));
    }
    let context = Context { language, program, facts: &facts, is_wide, routine_names, names };
    let returned = match about {
        About::Outcomes => Returned::Truth,
        About::Values if is_wide && is_bounded && facts.result(MAIN).magnitude() > i64::MAX.into() => Returned::Large,
        About::Values => Returned::Word,
    };
    let mut functions = Vec::new();
    if language == Language::Cpp && definitions().count() > 1 {
        functions.extend(definitions().map(|(number, _)| Writer::new(&context, *number).head() + ";"));
    }
    functions.extend(definitions().flat_map(|(number, _)| Writer::new(&context, *number).definition()));
    let mut main = Writer::new(&context, MAIN);
    let body = main.main_body(returned);
    let helpers = library::needed_by(&[&functions[..], &body].concat().join("\n"), language);
    let has_trees = axes.contains(&Fact::Tree);
    let code = match language {
        Language::Cpp => {
            let lines = [helpers, functions, main.main(returned, body)].concat();
            cpp_file(&context, returned, has_trees, lines.join("\n"))
        }
        Language::Python => main.main(returned, [helpers, functions, body].concat()).join("\n"),
        Language::Rust => {
            let alias = format!("type Int = {};", if is_wide { "i128" } else { "i64" });
            let function = main.main(returned, [vec![alias], helpers, functions, body].concat()).join("\n");
            format!("{}#[allow(unused)]\n{function}", if has_trees { format!("{RUST_TREE}\n") } else { String::new() })
        }
    };
    let has_lists = axes.iter().any(Fact::is_list);
    let range = match (language, is_bounded, returned) {
        (Language::Python, ..) => "any size",
        (_, true, _) if has_lists => "0 to 10^18, and up to 10^7 items",
        (_, true, _) => "0 to 10^18",
        (_, _, Returned::Truth) => "0 to 10^18, as long as no number on the way passes 2^126",
        _ => "0 to 10^18, as long as no number on the way passes 2^126 and the value is below 2^63",
    };
    Ok(Transpiled { code: code + "\n", is_bounded, range: range.to_owned(), returned })
}

fn refuse_what_needs_python(program: &Program, facts: &Facts) -> Result<()> {
    fn is_long(value: &Value) -> bool {
        matches!(value, Value::Int(_) if value.small().is_none()) || value.items().iter().any(is_long)
    }
    let mut has_long_literal = false;
    for routine in program.routines.values() {
        routine.body.walk(&mut |expr| has_long_literal |= expr.constant().is_some_and(is_long));
    }
    let reason = match (has_long_literal, facts.is_untyped) {
        (true, _) => LawText::LiteralTooLong,
        (_, true) => LawText::NoOneType,
        _ => return Ok(()),
    };
    Err(Error::new(Cause::Method, reason).hint(LawText::ExportToPython))
}

/// All but the function's name is kept in a namespace, so that two exports can stand side by side.
fn cpp_file(context: &Context, returned: Returned, has_trees: bool, code: String) -> String {
    let (name, arity) = (returned.function(), context.program.routines[&MAIN].parameters.len());
    let mut opening = Vec::new();
    if context.is_wide {
        opening.push(cpp::wide_type(returned).replace("Wide", "Int"));
        opening.push("inline long long word(Int x) { return x.low; }".to_owned());
    } else {
        opening.push("typedef long long Int;".to_owned());
        opening.extend(library::calls(&code, "word").then(|| "inline long long word(Int x) { return x; }".to_owned()));
    }
    if has_trees {
        opening.extend([CPP_TREE, CPP_TREE_ORDER].map(str::to_owned));
    }
    let code = format!("{}\n{code}", opening.join("\n"));
    let uses = |words: &str| words.split(' ').any(|word| code.contains(&format!("std::{word}")));
    let algorithms = "sort count find min_element max_element lower_bound lexicographical_compare";
    let headers = [("algorithm", algorithms), ("map", "map"), ("set", "set"), ("vector", "vector")];
    let includes: String =
        headers.iter().filter(|(_, words)| uses(words)).map(|(header, _)| format!("#include <{header}>\n")).collect();
    let space = format!("{name}{arity}");
    let tree = if has_trees { format!("\nusing {space}::Tree;") } else { String::new() };
    includes + &cpp::made_portable(&format!("namespace {space} {{\n{code}\n}}\nusing {space}::{name};{tree}"))
}
