//! A judge's input, read number by number.

use std::iter::Peekable;
use std::str::SplitWhitespace;

use sprague::{Error, Integer, Result, Source};

pub struct Input<'s> {
    source: &'s Source,
    words: Peekable<SplitWhitespace<'s>>,
    last: &'s str,
}

impl<'s> Input<'s> {
    pub fn new(source: &'s Source) -> Self {
        Input { source, words: source.text().split_whitespace().peekable(), last: &source.text()[..0] }
    }

    pub fn is_at_end(&mut self) -> bool {
        self.words.peek().is_none()
    }

    /// An error at the word that was read last.
    pub fn error(&self, message: impl Into<String>) -> Error {
        self.source.error_at(self.last, message)
    }

    /// `what` names the number in an error.
    pub fn at_least(&mut self, least: u32, what: &str) -> Result<Integer> {
        self.last = self.words.next().ok_or_else(|| self.error(format!("the input ends where {what} should be")))?;
        let shown = || self.last.chars().take(40).collect::<String>();
        match self.last.parse::<Integer>() {
            Ok(number) if number >= least.into() => Ok(number),
            Ok(_) => Err(self.error(format!("{what} must be at least {least}, not {}", shown()))),
            Err(_) => Err(self.error(format!("expected {what}, found `{}`", shown()))),
        }
    }

    pub fn number(&mut self, what: &str) -> Result<Integer> {
        self.at_least(0, what)
    }

    pub fn count(&mut self, what: &str) -> Result<usize> {
        let count = self.number(what)?.to_u64().and_then(|count| usize::try_from(count).ok());
        count.ok_or_else(|| self.error(format!("{what} is too large")))
    }

    /// A count, or 0 at the end of the input.
    pub fn count_or_end(&mut self, what: &str) -> Result<usize> {
        if self.is_at_end() { Ok(0) } else { self.count(what) }
    }

    pub fn numbers(&mut self, count: usize, least: u32, what: &str) -> Result<Vec<Integer>> {
        (0..count).map(|_| self.at_least(least, what)).collect()
    }

    /// A count, then that many heaps.
    pub fn heaps(&mut self) -> Result<Vec<Integer>> {
        let count = self.count("the number of heaps")?;
        self.numbers(count, 0, "a heap")
    }

    pub fn finish(&mut self) -> Result<()> {
        let Some(extra) = self.words.next() else { return Ok(()) };
        Err(self.source.error_at(extra, "the input goes on after its last case"))
    }
}
