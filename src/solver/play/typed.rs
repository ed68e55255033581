//! Telling which way of writing a move a person has used.

use super::listing::{DistinctMoves, Quota};
use super::matching::cannot_tell;
use super::{Choice, Situation, in_chinese};
use crate::base::message::SolverText;
use crate::base::{Error, Result, plain_char};
use crate::rules::{Course, Parts, abridged};
use crate::solver::sums::Step;

const WIN: &str = "win";
const TAKE: &str = "take ";
const AS: &str = "as ";

/// A text, without the `2:` or `kayles(9) ->` that says where to move.
struct Placed<'t> {
    part: Option<usize>,
    text: &'t str,
}

impl Situation<'_> {
    pub(super) fn typed(&self, text: &str) -> Result<Choice> {
        let text: String = text.replace('→', "->").chars().map(plain_char).collect();
        let Placed { part: chosen, text } = self.placed(text.trim())?;
        if text.is_empty() {
            return Err(Error::invalid(SolverText::NoMoveGiven));
        }
        let parts: Vec<usize> = match chosen {
            Some(part) => vec![part],
            None => self.distinct().collect(),
        };
        if parts.is_empty() {
            return Err(Error::invalid(SolverText::NothingToMoveIn));
        }
        let lower = text.to_lowercase();
        let text = if lower.starts_with(TAKE) || lower == WIN { &lower } else { text };
        if let Some(choice) = self.named(&parts, text)? {
            return Ok(choice);
        }
        if text.starts_with(['[', '"']) {
            return self.left_as_lists(&parts, text);
        }
        if let Some(rest) = text.strip_prefix(TAKE) {
            return self.legal_reading(&self.read_take(&parts, rest)?);
        }
        if text == in_chinese::WIN {
            return self.named(&parts, WIN)?.ok_or_else(|| Error::invalid(SolverText::NoInstantWin));
        }
        let no_position = match self.parsed(text) {
            Ok(typed) => return self.legal_reading(&self.read_position(&parts, &typed, chosen)?),
            Err(error) => error,
        };
        // Only now, since the name of a game may have such words too.
        if let Some(rest) = in_chinese::take(text) {
            return self.legal_reading(&self.read_take(&parts, &rest)?);
        }
        if let Some(readings) = self.read_numbers(&parts, text)? {
            return self.legal_reading(&readings);
        }
        // What the parser says helps only with a text that was meant as a position.
        if text.contains(['(', ' ']) {
            return Err(no_position);
        }
        Err(Error::invalid(SolverText::NotAMove { text: abridged(text.to_owned()) }))
    }

    /// A text in brackets or quotes that is no move's label.
    fn left_as_lists(&self, parts: &[usize], text: &str) -> Result<Choice> {
        let no_label = SolverText::NoSuchLabel { label: abridged(text.to_owned()) };
        let Some(readings) = self.read_lists(parts, text)? else { return Err(Error::invalid(no_label)) };
        let has_labels = parts.iter().any(|&part| self.has_labels(part));
        self.legal_reading(&readings).map_err(|error| if has_labels { error.because(no_label) } else { error })
    }

    fn has_labels(&self, part: usize) -> bool {
        self.rules.game(self.state(part).game).lines().iter().any(|line| line.label.is_some())
    }

    fn placed<'t>(&self, text: &'t str) -> Result<Placed<'t>> {
        if let Some((number, rest)) = text.split_once(':')
            && let Ok(number) = number.trim().parse::<usize>()
        {
            let count = self.parts.0.len();
            if !(1..=count).contains(&number) {
                return Err(Error::invalid(SolverText::NoSuchPart { number, count }));
            }
            return Ok(Placed { part: Some(number - 1), text: rest.trim() });
        }
        // The arrow may also stand inside a string.
        let mut arrows = text.match_indices("->").map(|(at, _)| (text[..at].trim(), text[at + 2..].trim()));
        let Some((from, to)) = arrows.find(|(from, _)| from.matches('"').count() % 2 == 0) else {
            return Ok(Placed { part: None, text });
        };
        let from = self.parsed(from)?;
        let part = self.parts.0.iter().position(|part| from == Parts::of([part.state.clone()]));
        if part.is_none() && from.canonical() != self.parts.canonical() {
            return Err(Error::invalid(SolverText::NotAPart { text: abridged(self.writer().parts(&from)) }));
        }
        Ok(Placed { part, text: to })
    }

    /// The move that wins at once, or that has this label. Without `as`, a number is a heap and a call is a position.
    fn named(&self, parts: &[usize], text: &str) -> Result<Option<Choice>> {
        let is_label = text.starts_with(AS);
        let name = text.strip_prefix(AS).unwrap_or(text);
        let is_number_or_call = name.starts_with(|c: char| c.is_ascii_digit()) || name.contains('(');
        let may_be_label = (is_label || !is_number_or_call) && !name.starts_with(TAKE);
        let wanted = name.replace(' ', "");
        let has_label = |step: &Step| Ok(step.label.as_ref().is_some_and(|own| own.replace(' ', "") == wanted));

        let mut choices = Vec::new();
        let mut is_unsure = false;
        for &part in parts {
            let state = self.state(part);
            let game = self.rules.game(state.game);
            let mut moves = DistinctMoves::default();
            if name == WIN && game.instant.is_some() {
                self.gather(state, Course::Forwards, Quota::of(1), &mut moves, |step| Ok(step.is_instant))?;
            } else if may_be_label && self.has_labels(part) {
                self.gather(state, Course::Forwards, Quota::TO_SHOW_AMBIGUITY, &mut moves, has_label)?;
            }
            is_unsure |= moves.is_cut_short;
            choices.extend(moves.steps().map(|step| Choice { part, step }));
        }
        match self.only(choices)? {
            None if name == WIN => Err(Error::invalid(SolverText::NoInstantWin)),
            None if is_label && is_unsure => Err(cannot_tell()),
            None if is_label => Err(Error::invalid(SolverText::NoSuchLabel { label: abridged(name.to_owned()) })),
            only => Ok(only),
        }
    }
}
