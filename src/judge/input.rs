//! A judge's input, read number by number.

use std::iter::Peekable;
use std::str::SplitWhitespace;

use crate::base::message::JudgeText;
use crate::base::{Error, Integer, Result, Source};

/// An error quotes only the start of a word, which may be a whole file.
const LONGEST_QUOTE: usize = 40;

/// Wherever a method takes `what`, that names the number in an error.
pub(super) struct Input<'s> {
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
    pub fn error(&self, message: JudgeText) -> Error {
        self.error_at(self.last, message)
    }

    pub fn error_at(&self, word: &str, message: JudgeText) -> Error {
        Error::invalid(message).at(&self.source.span_of(word))
    }

    /// The start of the word that was read last.
    pub fn quoted(&self) -> String {
        self.last.chars().take(LONGEST_QUOTE).collect()
    }

    pub fn word(&mut self) -> Option<&'s str> {
        self.last = self.words.next()?;
        Some(self.last)
    }

    pub fn next_or_last(&mut self) -> &'s str {
        self.words.peek().copied().unwrap_or(self.last)
    }

    /// Whether the input is at its end, or the marks of an end come next. Those are then read.
    pub fn ends_with(&mut self, marks: &[String]) -> bool {
        let is_marked = !marks.is_empty() && self.words.clone().take(marks.len()).eq(marks);
        if is_marked {
            self.words.nth(marks.len() - 1);
        }
        is_marked || self.is_at_end()
    }

    pub fn at_least(&mut self, least: u32, what: &JudgeText) -> Result<Integer> {
        let what = || what.clone().into();
        self.last = self.words.next().ok_or_else(|| self.error(JudgeText::EndsEarly { what: what() }))?;
        let found = || self.quoted();
        match self.last.parse::<Integer>() {
            Ok(number) if number >= least.into() => Ok(number),
            Ok(_) => Err(self.error(JudgeText::TooSmall { what: what(), least, found: found() })),
            Err(_) => Err(self.error(JudgeText::NotANumber { what: what(), found: found() })),
        }
    }

    pub fn number(&mut self, what: &JudgeText) -> Result<Integer> {
        self.at_least(0, what)
    }

    pub fn count(&mut self, what: &JudgeText) -> Result<usize> {
        let count = self.number(what)?.to_usize();
        count.ok_or_else(|| self.error(JudgeText::TooLarge { what: what.clone().into() }))
    }

    /// A count, or 0 at the end of the input.
    pub fn count_or_end(&mut self, what: &JudgeText) -> Result<usize> {
        if self.is_at_end() { Ok(0) } else { self.count(what) }
    }

    pub fn numbers(&mut self, count: usize, least: u32, what: &JudgeText) -> Result<Vec<Integer>> {
        (0..count).map(|_| self.at_least(least, what)).collect()
    }

    /// A count, then that many heaps.
    pub fn heaps(&mut self) -> Result<Vec<Integer>> {
        let count = self.count(&JudgeText::HeapCount)?;
        self.numbers(count, 0, &JudgeText::Heap)
    }

    pub fn finish(&mut self) -> Result<()> {
        let Some(extra) = self.words.next() else { return Ok(()) };
        self.last = extra;
        Err(self.error(JudgeText::GoesOn))
    }
}
