//! Text to tokens.

use super::value::Value;
use crate::base::message::SyntaxText;
use crate::base::{Budget, Error, Integer, Meter, Result, Source, Span, plain_char};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TokenKind {
    Number(Integer),
    /// A character or a string.
    Quoted(Value),
    Name(String),
    /// Punctuation or a keyword, in its standard spelling.
    Symbol(&'static str),
}

impl std::fmt::Display for TokenKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            TokenKind::Number(number) => number.fmt(f),
            TokenKind::Quoted(value) => value.fmt(f),
            TokenKind::Name(name) => f.write_str(name),
            TokenKind::Symbol(symbol) => f.write_str(symbol),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub kind: TokenKind,
    pub span: Span,
    pub starts_line: bool,
}

impl Token {
    pub fn is(&self, symbol: &str) -> bool {
        matches!(self.kind, TokenKind::Symbol(own) if own == symbol)
    }

    /// How many brackets are open after this token, if `open` were before it.
    pub fn brackets_after(&self, open: usize) -> usize {
        (open + usize::from(self.is("(") || self.is("["))).saturating_sub(usize::from(self.is(")") || self.is("]")))
    }
}

const KEYWORDS: &[&str] =
    &["game", "let", "where", "for", "in", "if", "then", "else", "and", "or", "not", "as", "true", "false"];

/// Longer symbols come first.
const SYMBOLS: &[&str] = &[
    "**", "++", "<<", ">>", "<=", ">=", "==", "!=", "+", "-", "*", "/", "%", "<", ">", "=", "&", "|", "^", "~", "(",
    ")", "[", "]", ",", ":",
];

/// Other spellings, each with the standard one. They are tried before the symbols, so `!=` stands ahead of `!`.
const SYNONYMS: &[(&str, &str)] =
    &[("&&", "and"), ("||", "or"), ("//", "/"), ("!=", "!="), ("!", "not"), ("≤", "<="), ("≥", ">="), ("≠", "!=")];

/// `odd_names` are names that hold punctuation, and are one token all the same.
pub(crate) fn tokenize(span: &Span, odd_names: &[&'static str], budget: &Budget) -> Result<Vec<Token>> {
    let mut lexer = Lexer { source: &span.source, at: span.start, end: span.end, odd_names, budget };
    let mut tokens = Vec::new();
    let mut starts_line = true;
    let (mut meter, mut held) = (Meter::new(budget), 0);
    while let Some(c) = lexer.peek() {
        let start = lexer.at;
        if c.is_whitespace() {
            starts_line |= c == '\n';
            lexer.bump();
        } else if c == '#' {
            lexer.take_while(|c| c != '\n');
        } else {
            let kind = lexer.token(c).map_err(|error| error.at(&span.source.span(start..lexer.at)))?;
            let digits = if let TokenKind::Number(number) = &kind { number.heap_bytes() } else { 0 };
            tokens.push(Token { kind, span: span.source.span(start..lexer.at), starts_line });
            starts_line = false;
            // The syntax tree and the checked program are a few times the size of the tokens.
            held += 4 * size_of::<Token>() + digits;
            budget.fits(held)?;
            meter.tick(1 + digits)?;
        }
    }
    Ok(tokens)
}

struct Lexer<'a> {
    source: &'a Source,
    at: usize,
    end: usize,
    odd_names: &'a [&'static str],
    budget: &'a Budget,
}

impl Lexer<'_> {
    fn rest(&self) -> &str {
        &self.source.text()[self.at..self.end]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next().map(plain_char)
    }

    /// The next character, as it was typed.
    fn bump(&mut self) -> Option<char> {
        let c = self.rest().chars().next()?;
        self.at += c.len_utf8();
        Some(c)
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let mut taken = String::new();
        while let Some(c) = self.peek().filter(|&c| wanted(c)) {
            taken.push(c);
            self.bump();
        }
        taken
    }

    fn eat(&mut self, text: &str) -> bool {
        let mut rest = self.rest().chars();
        let found = text.chars().all(|c| rest.next().is_some_and(|own| plain_char(own).eq_ignore_ascii_case(&c)));
        if found {
            self.at = self.end - rest.as_str().len();
        }
        found
    }

    fn token(&mut self, first: char) -> Result<TokenKind> {
        if first.is_ascii_digit() {
            return self.number().map(TokenKind::Number);
        }
        if first == '"' || first == '\'' {
            return self.quoted(first).map(TokenKind::Quoted);
        }
        if first.is_alphabetic() || first == '_' {
            if let Some(name) = self.odd_names.iter().find(|name| self.eat(name)) {
                return Ok(TokenKind::Name((*name).to_owned()));
            }
            let name = self.take_while(|c| c.is_alphanumeric() || c == '_');
            return Ok(KEYWORDS
                .iter()
                .find(|word| **word == name)
                .map_or(TokenKind::Name(name), |w| TokenKind::Symbol(w)));
        }
        let mut spellings = SYNONYMS.iter().copied().chain(SYMBOLS.iter().map(|&symbol| (symbol, symbol)));
        if let Some((_, symbol)) = spellings.find(|(spelling, _)| spelling.starts_with(first) && self.eat(spelling)) {
            return Ok(TokenKind::Symbol(symbol));
        }
        self.bump();
        Err(unexpected(first))
    }

    fn number(&mut self) -> Result<Integer> {
        let mut text = self.take_while(|c| c.is_alphanumeric() || c == '_' || c == '.');
        if text.ends_with(['e', 'E']) && !text.starts_with("0x") && matches!(self.peek(), Some('+' | '-')) {
            text.extend(self.bump().map(plain_char));
            text += &self.take_while(|c| c.is_ascii_digit());
        }
        // A decimal digit has over 3 bits. An absurd number is refused by its length, before it is converted.
        self.budget.check_bits(text.len().saturating_sub(2).saturating_mul(3))?;
        let digits = text.replace('_', "").to_ascii_lowercase();
        let number = match digits.split_at_checked(2) {
            Some(("0x", rest)) => Integer::from_digits(rest, 16),
            Some(("0b", rest)) => Integer::from_digits(rest, 2),
            _ => self.decimal(&digits)?,
        };
        number.ok_or_else(|| {
            let hint = if text.contains("..") {
                SyntaxText::HowToWriteRange
            } else if text.contains('.') {
                SyntaxText::NoFractions
            } else {
                SyntaxText::ProductNeedsSign
            };
            Error::invalid(SyntaxText::NotAnInteger { text }).hint(hint)
        })
    }

    /// `12`, `1e18` or `2.5e6`.
    fn decimal(&self, text: &str) -> Result<Option<Integer>> {
        let Some((mantissa, exponent)) = text.split_once('e') else { return Ok(Integer::from_digits(text, 10)) };
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let (Some(digits), Some(exponent)) =
            (Integer::from_digits(&[whole, fraction].concat(), 10), Integer::from_digits(exponent, 10))
        else {
            return Ok(None);
        };
        let zeros = exponent - Integer::from(fraction.len());
        if zeros.is_negative() {
            return Ok(None);
        }
        let zeros = zeros.clamped(usize::MAX);
        self.budget.check_bits((zeros as f64 * 10f64.log2()) as usize)?;
        Ok(Some(digits * Integer::small(10).pow(zeros)))
    }

    fn quoted(&mut self, quote: char) -> Result<Value> {
        self.bump();
        let mut codes = Vec::new();
        loop {
            let c = match self.peek() {
                None | Some('\n') => return Err(Error::invalid(SyntaxText::UnclosedQuote { quote })),
                Some(c) if c == quote => break,
                Some(char::REPLACEMENT_CHARACTER) => return Err(unexpected(char::REPLACEMENT_CHARACTER)),
                Some(_) if self.rest().starts_with('\\') => self.escape()?,
                Some(c) => self.bump().unwrap_or(c),
            };
            codes.push(u32::from(c));
        }
        self.bump();
        match codes[..] {
            _ if quote == '"' => Ok(Value::List(codes.into_iter().collect())),
            [code] => Ok(code.into()),
            _ => Err(Error::invalid(SyntaxText::NotOneCharacter).hint(SyntaxText::HowToWriteString)),
        }
    }

    fn escape(&mut self) -> Result<char> {
        self.bump();
        match self.bump() {
            Some('n') => Ok('\n'),
            Some('t') => Ok('\t'),
            Some(c @ ('\\' | '"' | '\'')) => Ok(c),
            _ => Err(Error::invalid(SyntaxText::UnknownEscape).hint(SyntaxText::KnownEscapes)),
        }
    }
}

fn unexpected(c: char) -> Error {
    if matches!(c, char::REPLACEMENT_CHARACTER | '\0') {
        return Error::invalid(SyntaxText::NotUtf8).hint(SyntaxText::SaveAsUtf8);
    }
    let hint = match c {
        '{' | '}' => Some(SyntaxText::NoBraces),
        ';' => Some(SyntaxText::NoSemicolons),
        '?' => Some(SyntaxText::HowToWriteChoice),
        '.' => Some(SyntaxText::NoDots),
        _ => None,
    };
    Error::invalid(SyntaxText::UnexpectedCharacter { quoted: format!("{c:?}") }).maybe_hint(hint)
}
