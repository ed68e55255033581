//! Pieces of text in the rule language that know when they need brackets.

use std::fmt::{self, Display};

use super::syntax::Operation;

/// How tightly the outermost operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(in crate::discover::lists) enum Binding {
    Choice,
    Or,
    And,
    Comparison,
    Bits,
    Sum,
    Product,
    Atom,
}

#[derive(Clone, PartialEq)]
pub(in crate::discover::lists) struct Text {
    text: String,
    binding: Binding,
}

/// The text of a list.
#[derive(Clone)]
pub(super) enum Listing {
    Named(Text),
    Each { item: Text, clauses: String },
}

impl Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

impl Text {
    pub fn new(text: String, binding: Binding) -> Text {
        Text { text, binding }
    }

    pub fn atom(text: impl Display) -> Text {
        Text::new(text.to_string(), Binding::Atom)
    }

    pub fn call(name: &str, arguments: impl Display) -> Text {
        Text::atom(format!("{name}({arguments})"))
    }

    /// A formula of any kind, with `item` between its pieces.
    pub fn filled(pieces: &[String], item: &Text) -> Text {
        match pieces.concat() {
            rest if rest.is_empty() => item.clone(),
            rest if rest.starts_with("if ") => Text::new(pieces.join(&item.within(Binding::Atom)), Binding::Choice),
            _ => Text::new(pieces.join(&item.within(Binding::Atom)), Binding::Or),
        }
    }

    /// In brackets, unless it binds at least so tightly.
    pub fn within(&self, least: Binding) -> String {
        if self.binding >= least { self.text.clone() } else { format!("({})", self.text) }
    }

    pub fn at(self, index: impl Display) -> Text {
        Text::atom(format!("{}[{index}]", self.within(Binding::Atom)))
    }

    pub fn operation(operation: Operation, left: Text, right: Text) -> Text {
        use Binding::{Atom, Bits, Product, Sum};
        let (sign, binding, of_left, of_right) = match operation {
            Operation::Least => return Text::call("min", format!("{left}, {right}")),
            Operation::Greatest => return Text::call("max", format!("{left}, {right}")),
            // The language refuses `n ^ 2`, which looks like a power, and `xor` reads the same in every language.
            Operation::Xor if right.text.parse::<i64>().is_ok_and(|number| number > 1) => {
                return Text::call("xor", format!("{left}, {right}"));
            }
            Operation::Xor => ("^", Bits, Atom, Atom),
            Operation::Plus => ("+", Sum, Sum, Sum),
            Operation::Minus => ("-", Sum, Sum, Product),
            Operation::Times => ("*", Product, Product, Atom),
            Operation::Over => ("/", Product, Product, Atom),
            Operation::Modulo => ("%", Product, Product, Atom),
        };
        Text::new(format!("{} {sign} {}", left.within(of_left), right.within(of_right)), binding)
    }

    pub fn plus(self, number: i64) -> Text {
        match number {
            0 => self,
            1.. => Text::operation(Operation::Plus, self, Text::atom(number)),
            _ => Text::operation(Operation::Minus, self, Text::atom(-number)),
        }
    }

    pub fn modulo(self, modulus: i64) -> Text {
        Text::operation(Operation::Modulo, self, Text::atom(modulus))
    }

    pub fn compared(self, sign: &str, other: Text) -> Text {
        Text::new(format!("{} {sign} {}", self.within(Binding::Sum), other.within(Binding::Sum)), Binding::Comparison)
    }

    /// An `and` inside an `or` gets brackets too, for the reader.
    pub fn or(self, other: Text) -> Text {
        let side = |side: Text| if side.binding == Binding::Or { side.text } else { side.within(Binding::Comparison) };
        Text::new(format!("{} or {}", side(self), side(other)), Binding::Or)
    }

    pub fn and(self, other: Text) -> Text {
        Text::new(format!("{} and {}", self.within(Binding::And), other.within(Binding::And)), Binding::And)
    }

    pub fn choosing(self, then: Text, otherwise: Text) -> Text {
        Text::new(
            format!("if {} then {} else {otherwise}", self.within(Binding::Or), then.within(Binding::Or)),
            Binding::Choice,
        )
    }
}

impl Listing {
    pub fn whole(&self) -> Text {
        match self {
            Listing::Named(text) => text.clone(),
            Listing::Each { .. } => Text::atom(format!("[{}]", self.argument())),
        }
    }

    /// As the only argument of a function, where a comprehension needs no brackets.
    pub fn argument(&self) -> String {
        match self {
            Listing::Named(text) => text.to_string(),
            Listing::Each { item, clauses } => format!("{} {clauses}", item.within(Binding::Or)),
        }
    }
}
