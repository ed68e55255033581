//! The statements and types of a routine, in any of the three languages.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::analysis::Facts;
use super::fact::Fact;
use super::names::Names;
use super::program::{Program, Routine};
use crate::law::Language::{self, Cpp, Python, Rust};
use crate::law::export::infix::Level;
use crate::rules::program::{Expr, ExprKind, Slot};

/// The text of an expression.
#[derive(Clone)]
pub(super) struct Piece {
    pub text: String,
    pub level: Level,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// A number as it is written, which C++ and Rust take for one of 32 bits if nothing says otherwise.
    Literal,
    /// A variable or an item of one, which is cheap to repeat and can be borrowed.
    Stored,
    Computed,
}

impl Piece {
    pub fn new(text: String, level: Level) -> Piece {
        Piece { text, level, origin: Origin::Computed }
    }

    pub fn atom(text: String) -> Piece {
        Piece::new(text, Level::Atom)
    }

    pub fn stored(text: String) -> Piece {
        Piece { text, level: Level::Atom, origin: Origin::Stored }
    }

    pub fn literal(number: impl ToString) -> Piece {
        let text = number.to_string();
        Piece { level: if text.starts_with('-') { Level::Sum } else { Level::Atom }, text, origin: Origin::Literal }
    }

    pub fn call(function: &str, arguments: &[String]) -> Piece {
        Piece::atom(format!("{function}({})", arguments.join(", ")))
    }

    /// In brackets, unless it holds together at least so tightly.
    pub fn within(&self, least: Level) -> String {
        if self.level < least { format!("({})", self.text) } else { self.text.clone() }
    }
}

/// What all the routines of an export share.
pub(super) struct Context<'a> {
    pub language: Language,
    pub program: &'a Program,
    pub facts: &'a Facts,
    pub is_wide: bool,
    pub routine_names: BTreeMap<usize, String>,
    pub names: Names,
}

impl Context<'_> {
    /// Whether Python has it as a generator, which yields its calls to `run`.
    pub fn is_generator(&self, routine: usize) -> bool {
        self.program.is_recursive(routine) && self.facts.gathering(self.program, routine).is_none()
    }
}

/// A variable that is evaluated when it is first read.
#[derive(Clone)]
pub(super) struct Lazy<'a> {
    pub value: &'a Expr,
    /// The name of the variable that says whether that has happened.
    pub flag: String,
}

pub(super) struct Writer<'a> {
    pub context: &'a Context<'a>,
    pub language: Language,
    pub number: usize,
    pub routine: &'a Routine,
    pub names: Names,
    pub variables: HashMap<Slot, String>,
    pub lazy: HashMap<Slot, Lazy<'a>>,
    pub lines: Vec<String>,
    /// Whether this is inside a comprehension of Python's, where no statement can stand.
    pub is_inline: bool,
    /// Whether this is evaluated before a loop that might never have reached it.
    pub is_ahead: bool,
}

pub(super) fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("    {line}"))
}

impl<'a> Writer<'a> {
    pub fn new(context: &'a Context<'a>, number: usize) -> Writer<'a> {
        let (routine, mut names) = (&context.program.routines[&number], context.names.clone());
        let variables = routine.parameters.iter().map(|name| names.fresh(name, "axis")).enumerate().collect();
        let (language, lazy, lines) = (context.language, HashMap::default(), Vec::new());
        Writer { context, language, number, routine, names, variables, lazy, lines, is_inline: false, is_ahead: false }
    }

    pub fn fact(&self, expr: &Expr) -> Fact {
        self.context.facts.of(expr)
    }

    pub fn fresh(&mut self, name: &str) -> String {
        self.names.fresh(name, name)
    }

    /// Names a variable of the formula, as it is spelled where it is read.
    pub fn bind(&mut self, slot: Slot, otherwise: &str) -> String {
        let mut spelling = "";
        self.routine.body.walk(&mut |expr| {
            if matches!(expr.kind, ExprKind::Local(own) if own == slot) {
                spelling = expr.span.text();
            }
        });
        let name = self.names.fresh(spelling, otherwise);
        self.variables.insert(slot, name.clone());
        name
    }

    /// The type of a variable in C++ or Rust.
    pub fn type_of(&self, fact: &Fact) -> String {
        match (fact, self.language) {
            (Fact::Truth, _) => "bool".to_owned(),
            (_, Cpp) if fact.is_list() => format!("std::vector{}", self.in_angles(&self.item_type_of(&fact.item()))),
            _ if fact.is_list() => format!("Vec<{}>", self.item_type_of(&fact.item())),
            _ => "Int".to_owned(),
        }
    }

    /// A tree is a vector of trees, but as an item it needs a name.
    pub fn item_type_of(&self, fact: &Fact) -> String {
        if fact.is_tree() { "Tree".to_owned() } else { self.type_of(fact) }
    }

    /// C++98 reads `>>` as a shift.
    pub fn in_angles(&self, types: &str) -> String {
        if self.language == Cpp && types.ends_with('>') { format!("<{types} >") } else { format!("<{types}>") }
    }

    /// As an argument, which is only read.
    pub fn lent(&self, piece: &Piece, fact: &Fact) -> String {
        if self.language == Rust && fact.is_list() {
            format!("&{}", piece.within(Level::Atom))
        } else {
            piece.text.clone()
        }
    }

    /// As a value of the type `type_of`, which is kept.
    pub fn owned(&self, piece: &Piece, fact: &Fact) -> String {
        let needs_copy = self.language == Rust && fact.is_list() && (piece.origin == Origin::Stored || fact.is_tree());
        if needs_copy { format!("{}.to_vec()", piece.within(Level::Atom)) } else { piece.text.clone() }
    }

    /// As a value of the type `item_type_of`.
    pub fn as_item(&self, piece: &Piece, fact: &Fact) -> String {
        let owned = self.owned(piece, fact);
        if fact.is_tree() && self.language != Python { format!("Tree({owned})") } else { owned }
    }

    /// A literal as the export's own type of integer.
    pub fn typed(&self, piece: Piece) -> Piece {
        match (piece.origin, self.language) {
            (Origin::Literal, Cpp) => Piece::atom(format!("Int({})", piece.text)),
            (Origin::Literal, Rust) => Piece::atom(format!("({} as Int)", piece.text)),
            _ => piece,
        }
    }

    pub fn truth(&self, holds: bool) -> Piece {
        let words = if self.language == Python { ["False", "True"] } else { ["false", "true"] };
        Piece::atom(words[usize::from(holds)].to_owned())
    }

    pub fn negated(&self, piece: &Piece) -> Piece {
        let sign = if self.language == Python { "not " } else { "!" };
        Piece::new(format!("{sign}{}", piece.within(Level::Atom)), Level::Comparison)
    }

    pub fn statement(&mut self, text: String) {
        self.lines.push(if self.language == Python { text } else { text + ";" });
    }

    pub fn assign(&mut self, name: &str, value: &str) {
        self.statement(format!("{name} = {value}"));
    }

    pub fn push(&mut self, list: &str, item: &str) {
        let method = match self.language {
            Cpp => "push_back",
            Python => "append",
            Rust => "push",
        };
        self.statement(format!("{list}.{method}({item})"));
    }

    /// A variable that may change. Without a value it is 0, false or empty.
    pub fn declare(&mut self, name: &str, kind: &str, value: Option<&str>) {
        self.statement(match (self.language, value) {
            (Python, _) => format!("{name} = {}", value.unwrap_or("None")),
            (Cpp, Some(value)) => format!("{kind} {name} = {value}"),
            (Cpp, None) if kind.starts_with("std::") => format!("{kind} {name}"),
            (Cpp, None) => format!("{kind} {name} = {kind}()"),
            (Rust, _) => format!("let mut {name}: {kind} = {}", value.unwrap_or("Default::default()")),
        });
    }

    /// A variable that never changes. A list that is stored already is not copied.
    pub fn define(&mut self, name: &str, piece: &Piece, fact: &Fact) {
        let (kind, text) = (self.type_of(fact), &piece.text);
        let is_borrowed = fact.is_list() && piece.origin == Origin::Stored;
        self.statement(match self.language {
            Python => format!("{name} = {text}"),
            Cpp if is_borrowed => format!("const {kind}& {name} = {text}"),
            Cpp => format!("{kind} {name} = {text}"),
            Rust if is_borrowed => format!("let {name} = &{text}"),
            Rust => format!("let {name}: {kind} = {}", self.owned(piece, fact)),
        });
    }

    /// The same value in a form that is cheap to repeat.
    pub fn kept(&mut self, piece: Piece, fact: &Fact, name: &str) -> Piece {
        if piece.origin != Origin::Computed || self.is_inline {
            return piece;
        }
        let name = self.fresh(name);
        self.define(&name, &piece, fact);
        Piece::stored(name)
    }

    /// The statements that `write` adds, which are then taken back, and its result.
    pub fn captured<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (Vec<String>, T) {
        let start = self.lines.len();
        let result = write(self);
        (self.lines.split_off(start), result)
    }

    /// `head` has no brace or colon.
    pub fn block(&mut self, head: String, body: impl FnOnce(&mut Self)) {
        let (lines, ()) = self.captured(body);
        self.lines.push(head + if self.language == Python { ":" } else { " {" });
        self.lines.extend(indented(lines));
        if self.language != Python {
            self.lines.push("}".to_owned());
        }
    }

    pub fn when(&mut self, test: &Piece, body: impl FnOnce(&mut Self)) {
        let head = if self.language == Cpp {
            format!("if ({})", test.text)
        } else {
            format!("if {}", test.within(Level::Logic))
        };
        self.block(head, body);
    }

    /// Follows `when`.
    pub fn otherwise(&mut self, body: impl FnOnce(&mut Self)) {
        let closing = if self.language == Python { None } else { self.lines.pop() };
        self.block(closing.map_or("else".to_owned(), |brace| brace + " else"), body);
    }
}
