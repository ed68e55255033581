//! A law in words.

use super::About;
use crate::base::message::LawText;
use crate::base::{Integer, Joint, Message};

/// The words for a statement.
#[derive(Clone, Copy)]
pub(crate) struct Naming<'a> {
    pub about: About,
    pub axes: &'a [String],
}

impl Naming<'_> {
    pub(super) fn call(&self) -> String {
        format!("g({})", self.axes.join(", "))
    }

    /// That a formula is the law.
    pub(super) fn stating(&self, formula: String) -> LawText {
        match self.about {
            About::Values => LawText::Equation { left: self.call(), right: formula },
            About::Outcomes => LawText::LostWhen { condition: formula },
        }
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct Statement {
    /// One line, by which the law is cited.
    pub headline: Message,
    pub details: Vec<Message>,
}

impl Statement {
    pub fn new(headline: impl Into<Message>) -> Statement {
        Statement { headline: headline.into(), details: Vec::new() }
    }

    pub fn and(mut self, line: impl Into<Message>) -> Statement {
        self.details.push(line.into());
        self
    }

    pub fn whole(self) -> Message {
        Message::joined([self.headline].into_iter().chain(self.details), Joint::Line)
    }
}

/// A list for people, with the end of a long one left out.
pub(super) fn listed<T: ToString>(items: impl ExactSizeIterator<Item = T>) -> Message {
    const SHOWN: usize = 40;
    let more = items.len().saturating_sub(SHOWN);
    let items = items.take(SHOWN).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    if more > 0 { LawText::ItemsAndMore { items, more } } else { LawText::Items { items } }.into()
}

/// A sum for people, such as `2 * a - b + 1`. An empty name stands for 1.
pub(crate) fn spelled(terms: impl IntoIterator<Item = (impl Into<Integer>, String)>) -> String {
    let mut text = String::new();
    for (factor, name) in terms.into_iter().map(|(factor, name)| (factor.into(), name)) {
        if factor.is_zero() {
            continue;
        }
        text += match (text.is_empty(), factor.is_negative()) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += &match factor.abs() {
            size if name.is_empty() => size.to_string(),
            size if size == Integer::ONE => name,
            size => format!("{size} * {name}"),
        };
    }
    if text.is_empty() { "0".to_owned() } else { text }
}
