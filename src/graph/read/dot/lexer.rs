//! The tokens of DOT.
//!
//! Graphviz takes every character outside ASCII for a letter. So do we, except for the full-width forms of the
//! punctuation that a statement needs, which come from typing with a Chinese keyboard.

use crate::base::message::GraphText;
use crate::base::{Error, Result, Source, Span, plain_char};
use crate::graph::read::require_text;

#[derive(Clone, PartialEq)]
pub(super) enum Token {
    /// A bare word, which may be a keyword.
    Word(String),
    /// What stood in quotes or angle brackets. As in Graphviz, only `\"` and a backslash at a line's end are escapes.
    Quoted(String),
    Arrow,
    Line,
    Sign(char),
    End,
}

pub(super) struct Lexer<'s> {
    source: &'s Source,
    pub token: Token,
    token_start: usize,
    at: usize,
    /// Whether nothing stands between the token and the one before it.
    pub is_attached: bool,
}

impl<'s> Lexer<'s> {
    pub fn new(source: &'s Source) -> Result<Self> {
        let mut lexer = Lexer { source, token: Token::End, token_start: 0, at: 0, is_attached: false };
        lexer.advance()?;
        Ok(lexer)
    }

    pub fn place(&self) -> Span {
        self.source.span(self.token_start..self.at)
    }

    /// The token as it is written.
    pub fn text(&self) -> &'s str {
        &self.source.text()[self.token_start..self.at]
    }

    /// The file from the token on.
    pub fn onwards(&self) -> &'s str {
        &self.source.text()[self.token_start..]
    }

    /// An error at the current token.
    pub fn error(&self, message: GraphText) -> Error {
        Error::invalid(message).at(&self.place())
    }

    fn skip_blanks(&mut self) {
        loop {
            let rest = self.source.text()[self.at..].trim_start();
            let after = |opening: usize, close: &str| rest[opening..].split_once(close).map_or("", |(_, after)| after);
            let next = match rest.as_bytes() {
                // Backquotes are the fence of a block in Markdown.
                [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => after(1, "\n"),
                [b'/', b'*', ..] => after(2, "*/"),
                _ => rest,
            };
            self.at = self.source.text().len() - next.len();
            if next.len() == rest.len() {
                return;
            }
        }
    }

    /// Returns the token that was current.
    pub fn advance(&mut self) -> Result<Token> {
        let previous_end = self.at;
        self.skip_blanks();
        self.is_attached = self.at == previous_end;
        self.token_start = self.at;
        let rest = self.onwards();
        let (token, length) = match rest.chars().next() {
            None => (Token::End, 0),
            Some(_) if let Some(edge) = edge_sign(rest) => edge,
            Some(c) if c == '<' || plain_char(c) == '"' => {
                quoted(rest).ok_or_else(|| self.error(GraphText::ExpectedClosing))?
            }
            Some(c) if is_letter(c) || c == '-' => {
                let mut later = rest.char_indices().skip(1);
                let end = later.find(|&(at, c)| !is_letter(c) || edge_sign(&rest[at..]).is_some());
                let length = end.map_or(rest.len(), |(at, _)| at);
                (Token::Word(rest[..length].to_owned()), length)
            }
            Some(c) => (Token::Sign(plain_char(c)), c.len_utf8()),
        };
        self.at += length;
        require_text(self.text()).map_err(|error| error.at(&self.place()))?;
        Ok(std::mem::replace(&mut self.token, token))
    }

    pub fn eat(&mut self, sign: char) -> Result<bool> {
        let is_there = self.token == Token::Sign(sign);
        if is_there {
            self.advance()?;
        }
        Ok(is_there)
    }

    pub fn keyword(&mut self, keywords: &[&str]) -> Result<bool> {
        let is_there =
            matches!(&self.token, Token::Word(word) if keywords.iter().any(|key| key.eq_ignore_ascii_case(word)));
        if is_there {
            self.advance()?;
        }
        Ok(is_there)
    }

    pub fn is_at_name(&self) -> bool {
        matches!(self.token, Token::Word(_) | Token::Quoted(_))
    }

    /// A word, or strings that are joined by `+`.
    pub fn name(&mut self) -> Result<String> {
        match self.token.clone() {
            Token::Word(name) => self.advance().map(|_| name),
            Token::Quoted(mut name) => {
                self.advance()?;
                while self.eat('+')? {
                    let Token::Quoted(more) = &self.token else { return Err(self.error(GraphText::ExpectedString)) };
                    name.push_str(more);
                    self.advance()?;
                }
                Ok(name)
            }
            _ => Err(self.error(GraphText::ExpectedName)),
        }
    }
}

fn is_letter(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_alphanumeric() || c == '_' || c == '.'
    } else {
        !matches!(plain_char(c), ' ' | '"' | ';' | ',' | '=' | '{' | '}' | '[' | ']')
    }
}

/// `->` or `--` at the start of a text, and its length.
fn edge_sign(text: &str) -> Option<(Token, usize)> {
    let mut chars = text.chars();
    let first = chars.next().filter(|&c| plain_char(c) == '-')?;
    let second = chars.next()?;
    let length = first.len_utf8() + second.len_utf8();
    match plain_char(second) {
        '>' => Some((Token::Arrow, length)),
        '-' => Some((Token::Line, length)),
        _ => None,
    }
}

/// A string in quotes or in nested angle brackets, and its length in the text.
fn quoted(text: &str) -> Option<(Token, usize)> {
    let mut chars = text.char_indices();
    let opening = chars.next()?.1;
    let is_html = opening == '<';
    let (mut inner, mut depth) = (String::new(), 1);
    while let Some((at, c)) = chars.next() {
        if c == '\\' && !is_html {
            match chars.next()?.1 {
                '\n' => {}
                '"' => inner.push('"'),
                other => inner.extend(['\\', other]),
            }
            continue;
        }
        // Inside plain quotes, typographic ones are part of the name.
        match if opening.is_ascii() { c } else { plain_char(c) } {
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
