//! Lines and indentation: tokens to declarations.

use super::lexer::Token;
use super::parser::Parser;
use super::syntax::{Body, Declaration};
use crate::base::message::SyntaxText;
use crate::base::{Budget, Error, Result};

/// Parses a rule file. Where tabs and spaces are mixed, a tab has whichever usual width makes sense.
pub(crate) fn declarations(tokens: &[Token], budget: &Budget) -> Result<Vec<Declaration>> {
    let with_tab = |tab| Lines { tokens, tab }.declarations(budget);
    // If no width makes sense, the error is that of the commonest.
    with_tab(4).or_else(|error| with_tab(8).or_else(|_| with_tab(2)).map_err(|_| error))
}

struct Lines<'t> {
    tokens: &'t [Token],
    tab: usize,
}

impl<'t> Lines<'t> {
    fn indent(&self, token: &Token) -> usize {
        let before = &token.span.source.text()[..token.span.start];
        let margin = &before[before.rfind('\n').map_or(0, |newline| newline + 1)..];
        margin.chars().fold(0, |column, c| match c {
            '\t' => (column / self.tab + 1) * self.tab,
            // The full-width space of Chinese keyboards.
            '\u{3000}' => column + 2,
            _ => column + 1,
        })
    }

    /// Takes one line with its continuations. A game's header stops at its colon.
    fn take(&mut self, indent: usize) -> &'t [Token] {
        let is_header = self.tokens[0].is("game");
        let mut open = 0usize;
        let mut length = 0;
        for token in self.tokens {
            if length > 0 && token.starts_line && (token.is("game") || open == 0 && self.indent(token) <= indent) {
                break;
            }
            length += 1;
            open = token.brackets_after(open);
            if is_header && open == 0 && token.is(":") {
                break;
            }
        }
        self.tokens.split_off(..length).unwrap_or_default()
    }

    fn declarations(mut self, budget: &Budget) -> Result<Vec<Declaration>> {
        let mut declarations = Vec::new();
        while let Some(first) = self.tokens.first() {
            budget.check()?;
            let indent = self.indent(first);
            let mut declaration = Parser::new(self.take(indent), &first.span, budget).declaration()?;
            if let Body::Moves(lines) = &mut declaration.body {
                while let Some(next) = self.tokens.first().filter(|next| !next.is("game")) {
                    let depth = if next.starts_line { self.indent(next) } else { indent };
                    if next.starts_line && depth <= indent {
                        break;
                    }
                    budget.check()?;
                    let line = Parser::new(self.take(depth), &next.span, budget).move_line()?;
                    declaration.span = declaration.span.to(&line.span);
                    lines.push(line);
                }
                if lines.is_empty() {
                    let error = Error::invalid(SyntaxText::NoMoves { name: declaration.name.text });
                    return Err(error.at(&declaration.span).hint(SyntaxText::IndentMoves));
                }
            }
            declarations.push(declaration);
        }
        Ok(declarations)
    }
}
