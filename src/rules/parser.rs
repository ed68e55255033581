//! The tokens of one line to a syntax tree.

use super::lexer::{Token, TokenKind};
use super::syntax::{Body, COMPARISONS, Clause, Declaration, MoveLine, Name, Node, NodeKind, Parameter};
use super::value::Value;
use crate::base::message::SyntaxText;
use crate::base::{Budget, Error, Result, Span};

/// Binary operators from loosest to tightest. `not` has the empty level.
const LEVELS: &[&[&str]] =
    &[&["or"], &["and"], &[], COMPARISONS, &["|"], &["^"], &["&"], &["<<", ">>"], &["+", "-", "++"], &["*", "/", "%"]];
/// The level of `not`.
const NOT: usize = 2;
/// The first level that is tighter than comparisons, at which the ends of a range are read.
const ARITHMETIC: usize = 4;

pub(crate) struct Parser<'t> {
    tokens: &'t [Token],
    at: usize,
    depth: usize,
    /// The place to blame when there are no tokens.
    origin: &'t Span,
    budget: &'t Budget,
}

impl<'t> Parser<'t> {
    pub fn new(tokens: &'t [Token], origin: &'t Span, budget: &'t Budget) -> Self {
        Parser { tokens, at: 0, depth: 0, origin, budget }
    }

    /// All the tokens as one expression or position.
    pub fn whole(mut self) -> Result<Node> {
        let node = self.expression()?;
        self.finish().map(|()| node)
    }

    /// As `whole`, but a name followed by words is a call: `nim 3 4 5`.
    pub fn position(mut self) -> Result<Node> {
        let [Token { kind: TokenKind::Name(_), span, .. }, second, ..] = self.tokens else { return self.whole() };
        let is_apart = span.end < second.span.start;
        let starts_argument = match second.kind {
            TokenKind::Symbol("[" | "-") => is_apart,
            TokenKind::Symbol(_) => false,
            _ => true,
        };
        if !starts_argument {
            return self.whole();
        }
        let name = self.name()?;
        let mut arguments = Vec::new();
        while self.peek().is_some() {
            let word = self.word();
            arguments.push(Parser::new(word, self.origin, self.budget).whole()?);
            self.eat(",");
        }
        Ok(self.node(0, NodeKind::Call(name, arguments)))
    }

    /// The tokens up to the next space or comma outside brackets.
    fn word(&mut self) -> &'t [Token] {
        let (first, mut open) = (self.at, 0usize);
        while let Some(token) = self.peek() {
            if self.at > first && open == 0 && (token.is(",") || self.tokens[self.at - 1].span.end < token.span.start) {
                break;
            }
            open = token.brackets_after(open);
            self.at += 1;
        }
        &self.tokens[first..self.at]
    }

    /// A declaration; of a game with moves, only the header.
    pub fn declaration(mut self) -> Result<Declaration> {
        let is_game = self.eat("game");
        if !is_game && !self.eat("let") {
            return Err(self
                .expected(SyntaxText::EitherSymbol { one: "game", other: "let" })
                .hint(SyntaxText::HowToDeclare));
        }
        let name = self.name()?;
        let has_parameters = self.eat("(");
        if is_game && !has_parameters {
            return Err(self
                .expected(SyntaxText::Symbol { symbol: "(" })
                .hint(SyntaxText::GameListsArguments { name: name.text }));
        }
        let parameters = if has_parameters { self.separated(")", Self::parameter)? } else { Vec::new() };
        let condition = if is_game && self.eat("where") { Some(self.expression()?) } else { None };
        let body = if is_game && self.eat(":") {
            Body::Moves(Vec::new())
        } else if !self.eat("=") {
            return Err(self.missing(if is_game {
                SyntaxText::ColonAfterHeader
            } else {
                SyntaxText::Symbol { symbol: "=" }
            }));
        } else if is_game {
            Body::Alias(self.expression()?)
        } else if has_parameters {
            Body::Function(self.expression()?)
        } else {
            Body::Constant(self.expression()?)
        };
        self.finish()?;
        Ok(Declaration { name, parameters, condition, body, span: self.since(0) })
    }

    pub fn move_line(mut self) -> Result<MoveLine> {
        let opens_guard = self.sees("if") && self.tokens.iter().all(|token| !token.is("then"));
        if self.sees("for") || self.sees("let") || opens_guard {
            return Err(self.expected(SyntaxText::PositionOfMove).hint(SyntaxText::NoBlocks));
        }
        let position = self.expression()?;
        let clauses = self.clauses()?;
        let label = if self.eat("as") { Some(self.expression()?) } else { None };
        self.finish()?;
        Ok(MoveLine { position, clauses, label, span: self.since(0) })
    }

    fn parameter(&mut self) -> Result<Parameter> {
        let name = self.name()?;
        if !self.eat(":") {
            return Ok(Parameter { name, is_list: false });
        }
        let kind = self.name()?;
        match kind.text.as_str() {
            "list" | "int" => Ok(Parameter { name, is_list: kind.text == "list" }),
            _ => Err(Error::invalid(SyntaxText::UnknownType { name: kind.text })
                .at(&kind.span)
                .hint(SyntaxText::KnownTypes)),
        }
    }

    fn peek(&self) -> Option<&'t Token> {
        self.tokens.get(self.at)
    }

    fn sees(&self, symbol: &str) -> bool {
        self.sees_after(0, symbol)
    }

    fn sees_after(&self, skipped: usize, symbol: &str) -> bool {
        self.tokens.get(self.at + skipped).is_some_and(|token| token.is(symbol))
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let found = self.sees(symbol);
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, symbol: &'static str) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.missing(SyntaxText::Symbol { symbol })) }
    }

    fn since(&self, first: usize) -> Span {
        self.tokens[first].span.to(&self.tokens[self.at - 1].span)
    }

    fn node(&self, first: usize, kind: NodeKind) -> Node {
        Node { kind, span: self.since(first) }
    }

    fn expected(&self, wanted: SyntaxText) -> Error {
        let Some(token) = self.peek() else {
            let last = self.tokens.last().map_or(self.origin, |token| &token.span);
            return Error::invalid(SyntaxText::ExpectedAtEnd { wanted: wanted.into() }).at(last);
        };
        let hint = match token.kind {
            TokenKind::Symbol("=") => Some(SyntaxText::HowToWriteEquality),
            TokenKind::Symbol("if" | "else") => Some(SyntaxText::HowToWriteChoice),
            TokenKind::Symbol("for") => Some(SyntaxText::WhereClausesGo),
            TokenKind::Symbol(",") => Some(SyntaxText::WhereCommasGo),
            TokenKind::Symbol("not") if token.span.text() != "not" && !token.starts_line => {
                Some(SyntaxText::HowToWriteFactorial)
            }
            _ if token.starts_line && self.at > 0 => Some(SyntaxText::ContinuesLine),
            _ => None,
        };
        let found = super::abridged(token.span.text().to_owned());
        Error::invalid(SyntaxText::Expected { wanted: wanted.into(), found }).at(&token.span).maybe_hint(hint)
    }

    /// For a mark that closes something. If the next line has begun, it is missing from the end of the last one.
    fn missing(&self, wanted: SyntaxText) -> Error {
        match self.tokens[..self.at].last().filter(|_| self.peek().is_some_and(|next| next.starts_line)) {
            Some(last) => Error::invalid(SyntaxText::ExpectedAtEndOfLine { wanted: wanted.into() }).at(&last.span),
            None => self.expected(wanted),
        }
    }

    fn finish(&self) -> Result<()> {
        if self.peek().is_none() { Ok(()) } else { Err(self.expected(SyntaxText::EndOfLine)) }
    }

    fn name(&mut self) -> Result<Name> {
        let Some(Token { kind: TokenKind::Name(text), span, .. }) = self.peek() else {
            return Err(self.expected(SyntaxText::Name));
        };
        self.at += 1;
        Ok(Name { text: text.clone(), span: span.clone() })
    }

    fn separated<T>(&mut self, close: &'static str, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(",") && !self.sees(close) {
                return Err(self.missing(SyntaxText::EitherSymbol { one: ",", other: close }));
            }
        }
        Ok(items)
    }

    fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        let place = self.peek().map_or(self.origin, |token| &token.span);
        self.budget.check_nesting(self.depth).map_err(|error| error.at(place))
    }

    fn expression(&mut self) -> Result<Node> {
        self.binary(0)
    }

    fn operator(&self) -> Option<(usize, &'static str)> {
        let TokenKind::Symbol(symbol) = self.peek()?.kind else { return None };
        let symbol = if symbol == "not" && self.sees_after(1, "in") { "not in" } else { symbol };
        LEVELS.iter().position(|level| level.contains(&symbol)).map(|level| (level, symbol))
    }

    /// An expression whose operators are all of `loosest` level or tighter.
    fn binary(&mut self, loosest: usize) -> Result<Node> {
        let (first, depth) = (self.at, self.depth);
        self.descend()?;
        let mut left = if loosest <= NOT && self.eat("not") {
            let operand = self.binary(NOT)?;
            self.node(first, NodeKind::Unary("not", Box::new(operand)))
        } else {
            self.unary()?
        };
        while let Some((level, _)) = self.operator().filter(|&(level, _)| level >= loosest) {
            let mut rest = Vec::new();
            while let Some((_, symbol)) = self.operator().filter(|&(next, _)| next == level) {
                if symbol == "^" {
                    self.refuse_power()?;
                }
                self.at += 1 + usize::from(symbol == "not in");
                rest.push((symbol, self.binary(level + 1)?));
            }
            left = self.node(first, NodeKind::Chain(Box::new(left), rest));
        }
        self.depth = depth;
        Ok(left)
    }

    /// At a `^` that stands between two numbers, or touches one.
    fn refuse_power(&self) -> Result<()> {
        let [left, caret, right, ..] = &self.tokens[self.at - 1..] else { return Ok(()) };
        let [after_number, before_number] = [left, right].map(|token| matches!(token.kind, TokenKind::Number(_)));
        let touches_base = after_number && left.span.end == caret.span.start;
        let touches_exponent = before_number && caret.span.end == right.span.start;
        if (after_number && before_number) || touches_base || touches_exponent {
            return Err(Error::invalid(SyntaxText::CaretLooksLikePower)
                .at(&left.span.to(&right.span))
                .hint(SyntaxText::PowerOrXor));
        }
        Ok(())
    }

    fn unary(&mut self) -> Result<Node> {
        let first = self.at;
        if let Some(sign) = ["-", "~"].into_iter().find(|sign| self.eat(sign)) {
            let operand = self.binary(LEVELS.len())?;
            return Ok(self.node(first, NodeKind::Unary(sign, Box::new(operand))));
        }
        let mut base = self.primary()?;
        while self.eat("[") {
            self.descend()?;
            let kind = self.subscript(base)?;
            base = self.node(first, kind);
        }
        if !self.eat("**") {
            return Ok(base);
        }
        let exponent = self.binary(LEVELS.len())?;
        Ok(self.node(first, NodeKind::Chain(Box::new(base), vec![("**", exponent)])))
    }

    fn subscript(&mut self, list: Node) -> Result<NodeKind> {
        let from = if self.sees(":") { None } else { Some(Box::new(self.expression()?)) };
        let is_slice = self.eat(":");
        let kind = match from {
            Some(index) if !is_slice => NodeKind::Index(Box::new(list), index),
            from => {
                let to = self.part_of_slice()?;
                let step = if self.eat(":") { self.part_of_slice()? } else { None };
                NodeKind::Slice { list: Box::new(list), from, to, step }
            }
        };
        self.expect("]").map(|()| kind)
    }

    fn part_of_slice(&mut self) -> Result<Option<Box<Node>>> {
        Ok(if self.sees("]") || self.sees(":") { None } else { Some(Box::new(self.expression()?)) })
    }

    fn primary(&mut self) -> Result<Node> {
        let first = self.at;
        let Some(token) = self.peek() else { return Err(self.expected(SyntaxText::Value)) };
        self.at += 1;
        let kind = match &token.kind {
            TokenKind::Number(number) => NodeKind::Literal(Value::Int(number.clone())),
            TokenKind::Quoted(value) => NodeKind::Quoted(value.clone()),
            TokenKind::Symbol(truth @ ("true" | "false")) => NodeKind::Literal(Value::Bool(*truth == "true")),
            TokenKind::Name(text) if self.eat("(") => {
                NodeKind::Call(Name { text: text.clone(), span: token.span.clone() }, self.separated(")", Self::item)?)
            }
            TokenKind::Name(text) => NodeKind::Name(text.clone()),
            TokenKind::Symbol("(") => {
                let inner = self.expression()?;
                self.expect(")")?;
                inner.kind
            }
            TokenKind::Symbol("[") => self.list()?,
            TokenKind::Symbol("if") => {
                let condition = self.expression()?;
                self.expect("then").map_err(|error| error.hint(SyntaxText::HowToWriteChoice))?;
                let yes = self.expression()?;
                self.expect("else").map_err(|error| error.hint(SyntaxText::HowToWriteChoice))?;
                NodeKind::If(Box::new([condition, yes, self.expression()?]))
            }
            TokenKind::Symbol(_) => {
                self.at = first;
                return Err(self.expected(SyntaxText::Value));
            }
        };
        Ok(self.node(first, kind))
    }

    fn list(&mut self) -> Result<NodeKind> {
        let mut items = self.separated("]", |parser| Ok((parser.expression()?, parser.clauses()?)))?;
        if let Some((body, clauses)) = items.pop_if(|(_, clauses)| !clauses.is_empty()) {
            if items.is_empty() {
                return Ok(NodeKind::Comprehension(Box::new(body), clauses));
            }
            items.push((body, clauses));
        }
        if let Some((body, _)) = items.iter().find(|(_, clauses)| !clauses.is_empty()) {
            let error = Error::invalid(SyntaxText::ClausesAmongItems).at(&body.span);
            return Err(error.hint(SyntaxText::JoinLists));
        }
        Ok(NodeKind::List(items.into_iter().map(|(item, _)| item).collect()))
    }

    /// An argument: `f(x for x in h)` is short for `f([x for x in h])`.
    fn item(&mut self) -> Result<Node> {
        let first = self.at;
        let body = self.expression()?;
        let clauses = self.clauses()?;
        Ok(if clauses.is_empty() { body } else { self.node(first, NodeKind::Comprehension(Box::new(body), clauses)) })
    }

    fn clauses(&mut self) -> Result<Vec<Clause>> {
        let depth = self.depth;
        let mut clauses = Vec::new();
        loop {
            clauses.push(if self.eat("for") {
                self.loop_clause()?
            } else if self.eat("if") {
                Clause::If(self.expression()?)
            } else if self.eat("let") {
                let name = self.name()?;
                self.expect("=")?;
                Clause::Let(name, self.expression()?)
            } else {
                self.depth = depth;
                return Ok(clauses);
            });
            self.descend()?;
        }
    }

    fn loop_clause(&mut self) -> Result<Clause> {
        let first = self.at;
        let names = if self.sees("(") && self.sees_after(2, ",") {
            self.at += 1;
            let names = self.separated(")", Self::name)?;
            self.expect("in").map(|()| names)?
        } else if self.sees_after(1, "in") || self.sees_after(1, ",") {
            self.separated("in", Self::name)?
        } else {
            return self.range_clause();
        };
        if names.is_empty() {
            return Err(Error::invalid(SyntaxText::LoopWithoutVariable)
                .at(&self.since(first))
                .hint(SyntaxText::HowToWriteLoop));
        }
        Ok(Clause::Each(names, self.expression()?))
    }

    fn range_clause(&mut self) -> Result<Clause> {
        let low = self.binary(ARITHMETIC)?;
        let low_is_strict = self.ascending_sign()?;
        let name = self.name().map_err(|error| error.hint(SyntaxText::HowToWriteLoop))?;
        let high_is_strict = self.ascending_sign()?;
        Ok(Clause::Range { low, low_is_strict, name, high: self.binary(ARITHMETIC)?, high_is_strict })
    }

    /// Whether the sign is strict.
    fn ascending_sign(&mut self) -> Result<bool> {
        if let Some(sign) = ["<", "<="].into_iter().find(|sign| self.eat(sign)) {
            return Ok(sign == "<");
        }
        let descends = self.sees(">") || self.sees(">=");
        let hint = if descends { SyntaxText::RangeRunsUpward } else { SyntaxText::HowToWriteLoop };
        Err(self.expected(SyntaxText::EitherSymbol { one: "<", other: "<=" }).hint(hint))
    }
}
