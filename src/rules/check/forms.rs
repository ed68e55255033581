//! Checking positions.

use super::{Checker, Meaning, Type};
use crate::base::message::RuleText;
use crate::base::{Error, Joint, Message, Result, Setting, Span, nearest_name};
use crate::rules::functions::Function;
use crate::rules::program::{Expr, ExprKind, Form, GameId};
use crate::rules::syntax::{Name, Node, NodeKind};

impl Checker<'_> {
    pub fn form(&mut self, node: &Node) -> Result<Form> {
        self.deeper(1, &node.span, |this| this.unnested_form(node))
    }

    fn unnested_form(&mut self, node: &Node) -> Result<Form> {
        match &node.kind {
            NodeKind::Name(name) if name == "end" && self.variable(name).is_none() => Ok(Form::Sum(Vec::new())),
            NodeKind::Call(name, arguments) => match (self.meaning(&name.text), &arguments[..]) {
                (Some(Meaning::Game(game)), _) => self.game_call(game, name, arguments, &node.span),
                (None, [Node { kind: NodeKind::Comprehension(body, clauses), .. }])
                    if name.text.eq_ignore_ascii_case("sum") =>
                {
                    self.under(clauses, |this| this.form(body))
                        .map(|(body, clauses)| Form::Each(Box::new(body), clauses))
                }
                (None, _) if Function::NAMED.iter().all(|(known, _)| *known != name.text) => {
                    Err(self.unknown_game(name))
                }
                _ => Err(self.not_a_position(node)),
            },
            NodeKind::Chain(first, rest) if rest.iter().all(|(symbol, _)| *symbol == "+") => {
                let terms = [&**first].into_iter().chain(rest.iter().map(|(_, term)| term));
                terms.map(|term| self.form(term)).collect::<Result<_>>().map(Form::Sum)
            }
            NodeKind::Chain(first, rest) if let [count @ .., ("*", last)] = &rest[..] => {
                if self.names_a_game(first) {
                    return Err(self.not_a_position(node).hint(RuleText::CopiesComeFirst));
                }
                let (count, kind) = self.chain(first, count)?;
                kind.require(&Type::Int, first)?;
                Ok(Form::Copies(count, Box::new(self.form(last)?)))
            }
            NodeKind::If(three) => {
                let condition = self.typed(&three[0], &Type::Bool)?;
                Ok(Form::If(condition, Box::new([self.form(&three[1])?, self.form(&three[2])?])))
            }
            _ => Err(self.not_a_position(node)),
        }
    }

    fn names_a_game(&self, node: &Node) -> bool {
        matches!(&node.kind, NodeKind::Call(name, _) if matches!(self.meaning(&name.text), Some(Meaning::Game(_))))
    }

    fn game_call(&mut self, mut game: GameId, name: &Name, nodes: &[Node], span: &Span) -> Result<Form> {
        let is_misere = self.names.asks_misere(&name.text);
        match &mut self.calls {
            Some(calls) if is_misere => calls.has_misere = true,
            Some(calls) => calls.has_normal = true,
            None if is_misere => {
                let error = Error::invalid(RuleText::MisereInRule { name: name.text.clone() });
                let hint = Message::joined(
                    [RuleText::WriteNim, RuleText::AskForMisere { setting: Setting::Misere }],
                    Joint::Semicolon,
                );
                return Err(error.at(&name.span).hint(hint));
            }
            None => {}
        }
        let games = &self.names.games;
        game = games[game].shorter.filter(|&short| games[short].parameters.len() == nodes.len()).unwrap_or(game);
        let quotes = self.quotes_seen;
        let arguments = if games[game].is_variadic {
            vec![self.heaps(nodes, span)?]
        } else {
            self.arguments(&games[game], nodes, span)?
        };
        if self.quotes_seen > quotes && !self.textual.contains(&game) {
            self.textual.push(game);
        }
        Ok(Form::Game(game, arguments, span.clone()))
    }

    /// The one list of a game such as `nim`, written whole or item by item.
    fn heaps(&mut self, nodes: &[Node], span: &Span) -> Result<Expr> {
        let kind = if let [node] = nodes {
            match self.expression(node)? {
                (single, Type::Int) => ExprKind::List(vec![single]),
                (either, Type::Any) => ExprKind::Builtin(Function::AsList, vec![either]),
                (list, kind) => return kind.require(&Type::list_of(Type::Int), node).map(|()| list),
            }
        } else {
            ExprKind::List(nodes.iter().map(|node| self.typed(node, &Type::Int)).collect::<Result<_>>()?)
        };
        Ok(Expr::new(kind, span))
    }

    fn unknown_game(&self, name: &Name) -> Error {
        let hint = nearest_name(&name.text, self.names.visible(|meaning| matches!(meaning, Meaning::Game(_))))
            .unwrap_or_else(|| {
                RuleText::WhereGamesComeFrom { list: Setting::GameList, files: Setting::RuleFiles }.into()
            });
        Error::invalid(RuleText::UnknownGame { name: name.text.clone() }).at(&name.span).hint(hint)
    }

    fn not_a_position(&self, node: &Node) -> Error {
        let hint = match &node.kind {
            NodeKind::Chain(_, rest) if matches!(rest[0].0, "or" | "|") => RuleText::LineForEachMove,
            NodeKind::Chain(_, rest) if matches!(rest[0].0, "and" | "^" | "&") => RuleText::PlusJoinsParts,
            NodeKind::Call(name, _) if name.text == Function::Mex.name() => RuleText::InsteadOfMex,
            NodeKind::Name(name) => match self.meaning(name) {
                Some(Meaning::Game(game)) => {
                    let error = Error::invalid(RuleText::NeedsArguments { name: name.clone() }).at(&node.span);
                    return error.hint(RuleText::Usage { usage: self.names.games[game].usage() });
                }
                _ if name == "win" => RuleText::WinIsALine,
                _ if ["lose", "loses", "lost", "loss"].contains(&name.as_str()) => RuleText::NoLoseLine,
                _ if name == "return" => RuleText::NoReturn,
                None if self.variable(name).is_none() => {
                    return self.unknown_game(&Name { text: name.clone(), span: node.span.clone() });
                }
                _ => RuleText::PositionNamesGame,
            },
            _ => RuleText::HowToWritePosition,
        };
        Error::invalid(RuleText::ExpectedPosition).at(&node.span).hint(hint)
    }
}
