//! Positions in which a free variable stands for a list, and formulas in such variables.

use super::check::{Author, Type, is_builtin_function};
use super::formula::Formula;
use super::lexer::{TokenKind, tokenize};
use super::parser::Parser;
use super::{Position, Query, Rules};
use crate::base::message::TitleText;
use crate::base::{Budget, Result, Source};

/// A checked position with at least one list axis.
#[derive(Clone)]
pub(crate) struct ListQuery {
    pub query: Query,
    /// For each axis, whether it is a list.
    pub are_lists: Vec<bool>,
}

impl Rules {
    /// `None` unless some free variable can only be a list. One that may be either, as in `nim(h)`, is an integer.
    pub(crate) fn list_query(&self, position: &Position, budget: &Budget) -> Result<Option<ListQuery>> {
        let open = self.open_terms(position, budget)?;
        let count = open.axes.len();
        let is_known_list = |axis: usize| position.list_names.contains(&open.axes[axis].text);
        if count == 0 || !(0..count).any(is_known_list) && self.checked(&open, &vec![Type::Int; count], budget).is_ok()
        {
            return Ok(None);
        }
        let fits = |axis: usize, kind: Type| {
            let mut kinds = vec![Type::Any; count];
            kinds[axis] = kind;
            self.checked(&open, &kinds, budget).is_ok()
        };
        let are_lists: Vec<bool> = (0..count)
            .map(|axis| is_known_list(axis) || !fits(axis, Type::Int) && fits(axis, Type::any_list()))
            .collect();
        if !are_lists.contains(&true) {
            return Ok(None);
        }
        let kinds: Vec<Type> = are_lists.iter().map(|&is_list| Type::of_parameter(is_list)).collect();
        Ok(Some(ListQuery { query: self.checked(&open, &kinds, budget)?, are_lists }))
    }

    /// An expression in the axes of a list query. `title` is what an error calls the text.
    pub(crate) fn list_formula(
        &self,
        title: TitleText,
        text: &str,
        position: &ListQuery,
        kind: &Type,
        budget: &Budget,
    ) -> Result<Formula> {
        let span = Source::titled(title, text).whole();
        let node = Parser::new(&tokenize(&span, &[], budget)?, &span, budget).whole()?;
        let mut checker = self.checker(&[], budget)?;
        for (axis, &is_list) in position.query.axes.iter().zip(&position.are_lists) {
            checker.bind(axis, Type::of_parameter(is_list))?;
        }
        Ok(Formula { expr: checker.typed(&node, kind)?, slots: checker.slots })
    }

    /// Whether a game, a function or a constant has this name.
    pub(crate) fn declares(&self, name: &str) -> bool {
        self.names().meaning(name, Author::User).is_some()
    }

    /// Text in which each built-in function keeps its meaning beside these rules. Its name may be in any case, so
    /// capitals get past a declaration that hides it.
    pub(crate) fn with_builtins_unhidden(&self, text: &str, budget: &Budget) -> Result<String> {
        let span = Source::titled(TitleText::Condition, text).whole();
        let mut unhidden = span.text().to_owned();
        for pair in tokenize(&span, &[], budget)?.windows(2) {
            if let TokenKind::Name(name) = &pair[0].kind
                && pair[1].is("(")
                && is_builtin_function(name)
                && self.declares(name)
            {
                unhidden[pair[0].span.start..pair[0].span.end].make_ascii_uppercase();
            }
        }
        Ok(unhidden)
    }
}
