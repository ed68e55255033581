//! A proof as a tutorial would give it. Each step that is told has been decided, the winning move included.

mod integers;
mod lists;
mod moves;
mod rule;

pub(super) use integers::of_integers;
pub(super) use lists::of_lists;

use crate::base::message::LessonText;
use crate::base::{Joint, Message};

/// For finding a winning move as a formula, and for proving it.
const STEPS_TO_EXPLAIN: u64 = 200_000_000;

/// Lines of text, of which some are numbered steps.
#[derive(Default)]
struct Lesson {
    lines: Vec<Message>,
    steps: usize,
}

impl Lesson {
    fn say(&mut self, line: impl Into<Message>) {
        self.lines.push(line.into());
    }

    fn step(&mut self, text: LessonText) {
        self.steps += 1;
        self.say(LessonText::Step { number: self.steps, text: text.into() });
    }

    fn details(&mut self, texts: impl IntoIterator<Item = LessonText>) {
        self.lines.extend(texts.into_iter().map(|text| LessonText::Detail { text: text.into() }.into()));
    }

    fn whole(self) -> Message {
        Message::joined(self.lines, Joint::Line)
    }
}
