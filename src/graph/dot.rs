//! The part of Graphviz's DOT language that says which edges there are. Attributes are passed over.

use super::Builder;
use crate::base::{Error, Result, Source, Span, plain_char};
use crate::engine::search::Node;

#[derive(Clone, PartialEq)]
enum Token {
    /// A bare word, which may be a keyword.
    Word(String),
    Quoted(String),
    Arrow,
    Line,
    Sign(char),
    End,
}

struct Reader<'s> {
    source: &'s Source,
    at: usize,
    token: Token,
    token_start: usize,
}

pub(super) fn is_dot(source: &Source) -> bool {
    let mut reader = Reader::new(source);
    reader.advance().is_ok() && reader.header().is_ok()
}

pub(super) fn read(source: &Source, builder: &mut Builder) -> Result<()> {
    let mut reader = Reader::new(source);
    reader.advance()?;
    reader.header()?;
    reader.statements(builder, 0)?;
    if reader.token == Token::End { Ok(()) } else { Err(reader.expected("the end of the file")) }
}

impl<'s> Reader<'s> {
    fn new(source: &'s Source) -> Self {
        Reader { source, at: 0, token: Token::End, token_start: 0 }
    }

    fn place(&self) -> Span {
        self.source.span(self.token_start..self.at)
    }

    fn expected(&self, wanted: &str) -> Error {
        Error::input(format!("expected {wanted} in this DOT graph")).at(&self.place())
    }

    fn rest(&self) -> &'s str {
        &self.source.text()[self.at..]
    }

    fn skip_blanks(&mut self) {
        loop {
            let rest = self.rest().trim_start();
            let after = |close: &str| rest[1..].split_once(close).map_or("", |(_, after)| after);
            let next = match rest.as_bytes() {
                [b'#', ..] | [b'/', b'/', ..] => after("\n"),
                [b'/', b'*', ..] => after("*/"),
                _ => rest,
            };
            self.at = self.source.text().len() - next.len();
            if next.len() == rest.len() {
                return;
            }
        }
    }

    /// Returns the token that was current.
    fn advance(&mut self) -> Result<Token> {
        self.skip_blanks();
        self.token_start = self.at;
        let rest = self.rest();
        let mut chars = rest.chars().map(|c| (plain_char(c), c.len_utf8()));
        let (token, length) = match (chars.next(), chars.next()) {
            (None, _) => (Token::End, 0),
            (Some(('-', a)), Some(('>', b))) => (Token::Arrow, a + b),
            (Some(('-', a)), Some(('-', b))) => (Token::Line, a + b),
            (Some(('"' | '<', _)), _) => quoted(rest).ok_or_else(|| self.expected("this to be closed"))?,
            (Some((c, width)), _) if is_word(c) || c == '-' => {
                let length = rest[width..].find(|c| !is_word(plain_char(c))).map_or(rest.len(), |end| width + end);
                (Token::Word(rest[..length].to_owned()), length)
            }
            (Some((c, width)), _) => (Token::Sign(c), width),
        };
        self.at += length;
        if rest[..length].contains(char::REPLACEMENT_CHARACTER) {
            return Err(Error::input("this is not UTF-8 text").at(&self.place()).hint("save it as UTF-8"));
        }
        Ok(std::mem::replace(&mut self.token, token))
    }

    fn eat(&mut self, sign: char) -> Result<bool> {
        if self.token == Token::Sign(sign) { self.advance().map(|_| true) } else { Ok(false) }
    }

    fn keyword(&mut self, keywords: &[&str]) -> Result<bool> {
        let found =
            matches!(&self.token, Token::Word(word) if keywords.iter().any(|key| key.eq_ignore_ascii_case(word)));
        if found { self.advance().map(|_| true) } else { Ok(false) }
    }

    fn name(&mut self) -> Result<String> {
        let (Token::Word(name) | Token::Quoted(name)) = self.token.clone() else { return Err(self.expected("a name")) };
        self.advance().map(|_| name)
    }

    /// An optional name, then the brace that opens a body.
    fn open_body(&mut self) -> Result<()> {
        if matches!(self.token, Token::Word(_) | Token::Quoted(_)) {
            self.advance()?;
        }
        if self.eat('{')? { Ok(()) } else { Err(self.expected("`{`")) }
    }

    fn header(&mut self) -> Result<()> {
        self.keyword(&["strict"])?;
        if self.keyword(&["digraph", "graph"])? { self.open_body() } else { Err(self.expected("`digraph`")) }
    }

    /// Reads up to the closing brace, and returns the vertices named on the way.
    fn statements(&mut self, builder: &mut Builder, depth: usize) -> Result<Vec<Node>> {
        builder.meter.budget.check_nesting(depth).map_err(|error| error.at(&self.place()))?;
        let mut named = Vec::new();
        while !self.eat('}')? {
            if self.token == Token::End {
                return Err(self.expected("`}`"));
            }
            if !self.keyword(&["graph", "node", "edge"])? && self.token != Token::Sign(';') {
                let mut from = self.vertices(builder, depth)?;
                named.extend(from.iter().filter(|_| depth > 0));
                while matches!(self.token, Token::Arrow | Token::Line) {
                    if self.token == Token::Line {
                        builder.lacks_direction(|| self.place());
                    }
                    self.advance()?;
                    let to = self.vertices(builder, depth)?;
                    from.iter().try_for_each(|&from| to.iter().try_for_each(|&to| builder.edge(from, to)))?;
                    named.extend(to.iter().filter(|_| depth > 0));
                    from = to;
                }
            }
            while self.eat('[')? {
                while !self.eat(']')? {
                    if self.advance()? == Token::End {
                        return Err(self.expected("`]`"));
                    }
                }
            }
            self.eat(';')?;
        }
        Ok(named)
    }

    /// One end of an edge: vertices or a subgraph. `name = value` gives none.
    fn vertices(&mut self, builder: &mut Builder, depth: usize) -> Result<Vec<Node>> {
        if self.keyword(&["subgraph"])? || self.token == Token::Sign('{') {
            self.open_body()?;
            return self.statements(builder, depth + 1);
        }
        let mut vertices = Vec::new();
        loop {
            let name = self.name()?;
            if self.eat('=')? {
                return self.name().map(|_| vertices);
            }
            vertices.push(builder.vertex(&name)?);
            while self.eat(':')? {
                self.name()?;
            }
            if !self.eat(',')? {
                return Ok(vertices);
            }
        }
    }
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.' || !c.is_ascii()
}

/// A string in quotes or in nested angle brackets, and its length in the text.
fn quoted(text: &str) -> Option<(Token, usize)> {
    let mut chars = text.char_indices();
    let opening = chars.next()?.1;
    let is_html = plain_char(opening) == '<';
    let (mut inner, mut depth) = (String::new(), 1);
    while let Some((at, c)) = chars.next() {
        // Inside plain quotes, typographic ones are part of the name.
        match if opening.is_ascii() { c } else { plain_char(c) } {
            '\\' if !is_html => {
                inner.extend(chars.next().map(|(_, escaped)| escaped).filter(|&escaped| escaped != '\n'));
                continue;
            }
            '<' if is_html => depth += 1,
            '>' if is_html => depth -= 1,
            '"' if !is_html => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return Some((Token::Quoted(inner), at + c.len_utf8()));
        }
        inner.push(c);
    }
    None
}
