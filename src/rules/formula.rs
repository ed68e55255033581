//! Expressions that come with a question: formulas in its axes, constants, and text with parameters filled in.

use super::Rules;
use super::check::Type;
use super::interpret::Interpreter;
use super::lexer::{TokenKind, tokenize};
use super::parser::Parser;
use super::program::Expr;
use super::syntax::Name;
use super::value::List;
use crate::base::message::TitleText;
use crate::base::{Budget, Integer, Result, Source, Span};

/// An expression whose first variables are a query's axes.
#[derive(Clone)]
pub(crate) struct Formula {
    pub expr: Expr,
    pub slots: usize,
}

/// A name that a question gives a value of some type.
#[derive(Clone)]
pub(crate) struct Variable {
    /// Where it is named.
    pub span: Span,
    pub kind: Type,
}

impl Variable {
    pub fn name(&self) -> &str {
        self.span.text()
    }

    pub(super) fn declared(&self) -> Name {
        Name { text: self.name().to_owned(), span: self.span.clone() }
    }
}

impl Rules {
    /// An expression whose first variables are these.
    pub(crate) fn formula_in(
        &self,
        text: &Span,
        variables: &[Variable],
        kind: &Type,
        budget: &Budget,
    ) -> Result<Formula> {
        let node = Parser::new(&tokenize(text, &[], budget)?, text, budget).whole()?;
        let mut checker = self.checker(&[], budget)?;
        variables.iter().try_for_each(|own| checker.bind(&own.declared(), own.kind.clone()).map(drop))?;
        Ok(Formula { expr: checker.typed(&node, kind)?, slots: checker.slots })
    }
    /// `title` is what an error calls the text.
    pub(crate) fn formula(
        &self,
        title: TitleText,
        text: &str,
        axes: &[Name],
        kind: &Type,
        budget: &Budget,
    ) -> Result<Formula> {
        let span = Source::titled(title, text).whole();
        let node = Parser::new(&tokenize(&span, &[], budget)?, &span, budget).whole()?;
        let mut checker = self.checker(axes, budget)?;
        Ok(Formula { expr: checker.typed(&node, kind)?, slots: checker.slots })
    }

    /// A formula in variables of these types, with `let` lines of its own and no game.
    pub(crate) fn with_formula(
        definitions: &str,
        text: &str,
        variables: &[(&str, Type)],
        kind: &Type,
        budget: &Budget,
    ) -> Result<(Rules, Formula)> {
        let rules = Rules::compile(&[], &[Source::titled(TitleText::Law, definitions)], budget)?;
        let span = Source::titled(TitleText::Law, text).whole();
        let node = Parser::new(&tokenize(&span, &[], budget)?, &span, budget).whole()?;
        let mut checker = rules.checker(&[], budget)?;
        for (name, kind) in variables {
            checker.bind(&Name { text: (*name).to_owned(), span: span.clone() }, kind.clone())?;
        }
        let formula = Formula { expr: checker.typed(&node, kind)?, slots: checker.slots };
        Ok((rules, formula))
    }

    /// Text with other text in place of some variables. Also which of those it has.
    pub(crate) fn substituted(
        &self,
        text: &str,
        values: &[(&str, String)],
        budget: &Budget,
    ) -> Result<(String, Vec<bool>)> {
        let span = Source::titled(TitleText::Position, text).whole();
        let tokens = tokenize(&span, &self.0.odd_names, budget)?;
        let (mut result, mut done, mut are_used) = (String::new(), 0, vec![false; values.len()]);
        for (at, token) in tokens.iter().enumerate() {
            let is_call = tokens.get(at + 1).is_some_and(|next| next.is("("));
            if let TokenKind::Name(name) = &token.kind
                && let Some(index) = values.iter().position(|own| own.0 == name && !is_call)
            {
                result.extend([&span.text()[done..token.span.start], &values[index].1]);
                (done, are_used[index]) = (token.span.end, true);
            }
        }
        Ok((result + &span.text()[done..], are_used))
    }

    /// A position on one line and without comments, so that all of it counts.
    pub(crate) fn uncommented(&self, position: &str, budget: &Budget) -> Result<String> {
        let span = Source::titled(TitleText::Position, position).whole();
        let (mut text, mut done) = (String::new(), 0);
        for token in tokenize(&span, &self.0.odd_names, budget)? {
            if token.span.start > done && !text.is_empty() {
                text.push(' ');
            }
            text.push_str(token.span.text());
            done = token.span.end;
        }
        Ok(text)
    }

    /// The items of a list expression.
    pub(crate) fn items(&self, title: TitleText, text: &str, budget: &Budget) -> Result<List> {
        self.constant(title, text, &Type::Any, budget, |interpreter, expr| {
            interpreter.value(expr)?.list().cloned().map_err(|error| error.at(&expr.span))
        })
    }

    /// A condition whose first variables have these names, and may hold any kind of value.
    pub(crate) fn condition(&self, text: &str, variables: &[&str], budget: &Budget) -> Result<Formula> {
        let span = Source::titled(TitleText::Condition, text).whole();
        let node = Parser::new(&tokenize(&span, &[], budget)?, &span, budget).whole()?;
        let mut checker = self.checker(&[], budget)?;
        for &variable in variables {
            checker.bind(&Name { text: variable.to_owned(), span: span.clone() }, Type::Any)?;
        }
        Ok(Formula { expr: checker.typed(&node, &Type::Bool)?, slots: checker.slots })
    }

    /// The value of an expression such as `2 ** 30` or `1e7`.
    pub(crate) fn number(&self, title: TitleText, text: &str, budget: &Budget) -> Result<Integer> {
        self.constant(title, text, &Type::Int, budget, |interpreter, expr| interpreter.integer(expr))
    }

    pub(crate) fn holds(&self, title: TitleText, condition: &str, budget: &Budget) -> Result<bool> {
        self.constant(title, condition, &Type::Bool, budget, |interpreter, expr| interpreter.truth(expr))
    }

    fn constant<T>(
        &self,
        title: TitleText,
        text: &str,
        kind: &Type,
        budget: &Budget,
        read: impl FnOnce(&mut Interpreter, &Expr) -> Result<T>,
    ) -> Result<T> {
        let (formula, mut interpreter) =
            (self.formula(title, text, &[], kind, budget)?, Interpreter::new(self, budget));
        interpreter.enter(&[], formula.slots);
        read(&mut interpreter, &formula.expr)
    }
}
