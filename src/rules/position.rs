//! Evaluated positions, and their text.

use std::fmt::Write;

use indexmap::IndexMap;

use super::Rules;
use super::interpret::Stray;
use super::program::GameId;
use super::value::{Value, write_items};
use crate::base::message::EvaluationText;
use crate::base::{Cause, Error, Integer, abridged};

/// One game with its arguments.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct State {
    pub game: GameId,
    pub arguments: Vec<Value>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Part {
    pub state: State,
    pub copies: Integer,
}

/// A sum of games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Parts(pub Vec<Part>);

impl Parts {
    pub fn of(states: impl IntoIterator<Item = State>) -> Parts {
        Parts(states.into_iter().map(|state| Part { state, copies: Integer::ONE }).collect())
    }

    /// Each part's game, arguments and number of copies.
    pub fn items(&self) -> impl Iterator<Item = (GameId, &[Value], &Integer)> {
        self.0.iter().map(|part| (part.state.game, &part.state.arguments[..], &part.copies))
    }

    /// Equal parts joined into one, where the first of them stood.
    pub fn merged(&self) -> Parts {
        let mut totals: IndexMap<&State, Integer, foldhash::fast::RandomState> = IndexMap::default();
        for part in &self.0 {
            let total = totals.entry(&part.state).or_default();
            *total = &*total + &part.copies;
        }
        Parts(totals.into_iter().map(|(state, copies)| Part { state: state.clone(), copies }).collect())
    }

    /// The same for every order and grouping of the same parts.
    pub fn canonical(&self) -> Parts {
        let mut merged = if self.0.len() > 1 { self.merged() } else { self.clone() };
        merged.0.sort_unstable();
        merged
    }
}

/// Writes positions as text that the parser reads back.
#[derive(Clone, Copy)]
pub(crate) struct Writer<'a> {
    pub rules: &'a Rules,
    /// The games that the question gave a string or a character.
    pub textual: &'a [GameId],
}

impl Writer<'_> {
    pub fn is_textual(&self, game: GameId) -> bool {
        self.textual.contains(&game) || self.rules.is_textual(game)
    }

    pub fn state(&self, id: GameId, arguments: &[Value]) -> String {
        let game = self.rules.game(id);
        if self.rules.is_misere_end(id) {
            return "end".to_owned();
        }
        let list = |items: Vec<Value>| Value::List(items.into_iter().collect());
        let packed = game.packing.as_ref().map(|packing| packing.packed(arguments.iter().cloned(), list));
        let arguments = packed.as_deref().unwrap_or(arguments);
        let shown = match arguments {
            [Value::List(items)] if game.is_variadic && items.iter().all(|item| item.integer().is_ok()) => items,
            _ => arguments,
        };
        let mut text = format!("{}(", game.name);
        // Writing to a string cannot fail.
        let _ = write_items(&mut text, shown, self.is_textual(id)).and_then(|()| text.write_char(')'));
        text
    }

    pub fn part(&self, part: &Part) -> String {
        let state = self.state(part.state.game, &part.state.arguments);
        if part.copies == Integer::ONE { state } else { format!("{} * {state}", part.copies) }
    }

    pub fn parts(&self, parts: &Parts) -> String {
        let texts: Vec<String> = parts.0.iter().map(|part| self.part(part)).collect();
        if texts.is_empty() { "end".to_owned() } else { texts.join(" + ") }
    }

    /// What a position that lies outside its game lacks.
    pub fn needs(&self, stray: &Stray) -> EvaluationText {
        let State { game, arguments } = &stray.state;
        match self.rules.game(*game).bounds() {
            Some(condition) if !arguments.iter().any(Value::has_negative) => {
                let condition = condition.span.text().split_whitespace().collect::<Vec<_>>().join(" ");
                EvaluationText::NeedsCondition { condition }
            }
            _ if arguments.iter().any(|argument| argument.small() == Some(-1)) => EvaluationText::ZeroForNone,
            _ => EvaluationText::NoNegativeNumber,
        }
    }

    /// The error for a position that the user typed and that lies outside its game.
    pub fn outside(&self, stray: &Stray) -> Error {
        let State { game, arguments } = &stray.state;
        Error::invalid(EvaluationText::Outside { position: abridged(self.state(*game, arguments)) })
            .at(&stray.span)
            .hint(self.needs(stray))
    }
}

impl Rules {
    pub(crate) fn writer(&self) -> Writer<'_> {
        Writer { rules: self, textual: &[] }
    }

    /// A position in a message.
    pub(crate) fn brief(&self, game: GameId, arguments: &[Value]) -> String {
        abridged(self.writer().state(game, arguments))
    }

    #[cold]
    pub(crate) fn while_evaluating(&self, error: Error, game: GameId, arguments: &[Value]) -> Error {
        if error.cause() == Cause::Cancelled {
            return error;
        }
        error.note(|| EvaluationText::WhileEvaluating { position: self.brief(game, arguments) })
    }
}
