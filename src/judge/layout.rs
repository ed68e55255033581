//! The layout of a problem's input, such as `T { n h[n] }`.

use crate::base::message::{JudgeText, TitleText};
use crate::base::{Budget, Error, Result, Source, Span, plain_char};
use crate::rules::{Formula, Rules, Type, Variable};

pub(super) struct Layout {
    pub fields: Vec<Field>,
    /// One for each field.
    pub variables: Vec<Variable>,
    /// So many fields are read once, before the questions.
    pub header: usize,
    pub questions: Questions,
    /// Whether it says where its lines end.
    pub has_line_ends: bool,
}

pub(super) struct Field {
    /// The length of each level of lists, from the outermost, in the earlier fields.
    pub sizes: Vec<Formula>,
    /// Whether words are read in place of numbers.
    pub is_text: bool,
    /// The length of each word, if it is given.
    pub letters: Option<Formula>,
    pub ends_line: bool,
}

pub(super) enum Questions {
    One,
    /// By the field that holds their number.
    Counted(usize),
    /// Until the input ends, or these words come, if there are any.
    Until(Vec<String>),
}

impl Field {
    /// How deep its lists nest. A word is a list too.
    pub fn depth(&self) -> usize {
        self.sizes.len() + usize::from(self.is_text)
    }
}

/// The text that is still to be read.
struct Scanner<'s> {
    source: &'s Source,
    rest: &'s str,
}

impl<'s> Scanner<'s> {
    fn take_while(&mut self, mut belongs: impl FnMut(char) -> bool) -> &'s str {
        let length = self.rest.find(|c| !belongs(plain_char(c))).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn peek(&mut self) -> Option<char> {
        self.take_while(|c| c.is_whitespace() || c == ',');
        self.rest.chars().next().map(plain_char)
    }

    fn eat(&mut self, symbol: char) -> bool {
        let mut is_first = self.peek() == Some(symbol);
        !self.take_while(|_| std::mem::take(&mut is_first)).is_empty()
    }

    fn word(&mut self) -> &'s str {
        self.peek();
        self.take_while(|c| c.is_alphanumeric() || c == '_' || c == '-')
    }

    /// What stands between the next brackets, if there are any.
    fn bracketed(&mut self) -> Result<Option<Span>> {
        if !self.eat('[') {
            return Ok(None);
        }
        let mut open = 1;
        let inner = self.take_while(|c| {
            open += i32::from(c == '[') - i32::from(c == ']');
            open > 0
        });
        if self.eat(']') {
            Ok(Some(self.source.span_of(inner)))
        } else {
            Err(self.error(JudgeText::Unclosed { symbol: "]" }))
        }
    }

    /// At the next character.
    fn error(&self, message: JudgeText) -> Error {
        let next = &self.rest[..self.rest.chars().next().map_or(0, char::len_utf8)];
        Error::invalid(message).at(&self.source.span_of(next)).hint(JudgeText::HowToWriteLayout)
    }
}

impl Layout {
    pub fn parse(text: &str, rules: &Rules, budget: &Budget) -> Result<Layout> {
        let source = Source::titled(TitleText::Layout, text);
        let scanner = &mut Scanner { source: &source, rest: source.text() };
        let (fields, variables, has_line_ends) = Default::default();
        let mut layout = Layout { fields, variables, header: 0, questions: Questions::One, has_line_ends };
        let last = layout.read_fields(scanner, rules, budget)?;
        if scanner.peek() == Some('{') {
            layout.header = layout.fields.len();
            if last.is_some_and(|count| layout.fields[count].depth() > 0) {
                return Err(scanner.error(JudgeText::CountIsNoNumber));
            }
            scanner.eat('{');
            layout.read_fields(scanner, rules, budget)?;
            if scanner.peek() == Some('{') {
                return Err(scanner.error(JudgeText::NestedQuestions));
            }
            if !scanner.eat('}') {
                return Err(scanner.error(JudgeText::Unclosed { symbol: "}" }));
            }
            layout.questions = last.map_or_else(|| Questions::Until(end_marks(scanner)), Questions::Counted);
        }
        match scanner.peek() {
            Some(_) => Err(scanner.error(JudgeText::LayoutGoesOn)),
            None if layout.fields.len() == layout.header => Err(scanner.error(JudgeText::EmptyQuestion)),
            None => Ok(layout),
        }
    }

    /// Up to a brace or the end. Returns the field that was named last.
    fn read_fields(&mut self, scanner: &mut Scanner, rules: &Rules, budget: &Budget) -> Result<Option<usize>> {
        let mut last = None;
        while scanner.peek().is_some_and(|next| next.is_alphabetic() || "_;".contains(next)) {
            if scanner.eat(';') {
                self.has_line_ends = true;
                self.fields.last_mut().into_iter().for_each(|field| field.ends_line = true);
                continue;
            }
            let name = scanner.take_while(|c| c.is_alphanumeric() || c == '_');
            last = self.variables.iter().position(|own| own.name() == name);
            if last.is_none() {
                last = Some(self.fields.len());
                self.read_field(scanner.source.span_of(name), scanner, rules, budget)?;
            } else if scanner.peek() != Some('{') {
                let error = Error::invalid(JudgeText::ReadTwice { name: name.to_owned() });
                return Err(error.at(&scanner.source.span_of(name)));
            }
        }
        Ok(last)
    }

    fn read_field(&mut self, span: Span, scanner: &mut Scanner, rules: &Rules, budget: &Budget) -> Result<()> {
        let size = |scanner: &mut Scanner| {
            scanner.bracketed()?.map(|text| rules.formula_in(&text, &self.variables, &Type::Int, budget)).transpose()
        };
        let sizes: Vec<Formula> = std::iter::from_fn(|| size(scanner).transpose()).collect::<Result<_>>()?;
        budget.check_nesting(sizes.len())?;
        let is_text = scanner.eat(':');
        if is_text
            && let before = scanner.rest
            && scanner.word() != "text"
        {
            scanner.rest = before;
            return Err(scanner.error(JudgeText::OnlyText));
        }
        let letters = if is_text { size(scanner)? } else { None };
        let field = Field { sizes, is_text, letters, ends_line: false };
        self.variables.push(Variable { span, kind: (0..field.depth()).fold(Type::Int, |item, _| Type::list_of(item)) });
        self.fields.push(field);
        Ok(())
    }
}

fn end_marks(scanner: &mut Scanner) -> Vec<String> {
    let is_next = |scanner: &mut Scanner| scanner.peek().is_some_and(|next| next.is_ascii_digit() || next == '-');
    std::iter::from_fn(|| is_next(scanner).then(|| scanner.word().chars().map(plain_char).collect())).collect()
}
