//! Laws that an induction has proved, and that proof in words and for a certificate.

use std::sync::Arc;

use super::{Knowledge, Subject};
use crate::automata::Linear;
use crate::base::Message;
use crate::base::message::LawText;
use crate::law::spelled;
use crate::proof::{Argument, CertifiedGame, Component, Induction, Measure, Theory, WrittenLaw, WrittenMeasure};

/// Laws for the games that play reaches, with their proof.
pub(crate) struct Induced {
    pub theory: Arc<Theory>,
    pub measure: Measure,
    pub knowledge: Knowledge,
    /// The same laws as a certificate has them.
    pub written: Vec<WrittenLaw>,
}

impl Induced {
    /// For a law of the subject that follows from these.
    pub(super) fn argument(&self, law: WrittenLaw) -> Argument {
        let game = |(member, ((subject, _), law)): (usize, (&(Subject, _), &WrittenLaw))| CertifiedGame {
            position: subject.text.clone(),
            law: law.clone(),
            measure: WrittenMeasure::new(&self.measure, member, subject.axes.len()),
        };
        let games = self.knowledge.laws.iter().zip(&self.written).enumerate().map(game).collect();
        Argument::Induction {
            law,
            induction: Induction { about: self.theory.about, games, pinned: self.theory.model.is_pinned() },
        }
    }

    /// `asked` is the position that the reader knows, whose axes may have names of their own.
    pub fn reason(&self, asked: &Subject) -> Message {
        let digits = self.theory.numeration.name();
        let axes = |game: &Subject| if self.theory.model.is_plain() { asked.axes.clone() } else { game.axes.clone() };
        let method = match &self.knowledge.laws[..] {
            [] => LawText::Automata { digits },
            [(game, _)] if let Some(measure) = measure_in_words(&self.measure, &axes(game)) => {
                LawText::InductionOn { measure, digits }
            }
            _ => LawText::Induction { digits },
        };
        if self.theory.model.rests_on_theorem {
            LawText::ByTheoremsAnd { method: method.into() }.into()
        } else {
            LawText::By { method: method.into() }.into()
        }
    }
}

/// As the first game has it. `None` if it is empty.
pub(super) fn measure_in_words(measure: &Measure, axes: &[String]) -> Option<Message> {
    let name = |component: &Component| match *component {
        Component::Sum(ref forms) if forms[0].as_number().is_some() => None,
        Component::Sum(ref forms) => Some(LawText::Items { items: written(&forms[0], axes) }),
        Component::Rank { from_top, place: 0 } => Some(if from_top { LawText::Largest } else { LawText::Smallest }),
        Component::Rank { from_top: true, place } => Some(LawText::NextLargest { place: place + 1 }),
        Component::Rank { place, .. } => Some(LawText::NextSmallest { place: place + 1 }),
    };
    let then = |earlier: LawText, form: LawText| LawText::ThenOn { earlier: earlier.into(), form: form.into() };
    measure.0.iter().filter_map(name).reduce(then).map(Message::from)
}

fn written(form: &Linear, axes: &[String]) -> String {
    let terms = form.terms().map(|(track, factor)| (factor.clone(), axes[track as usize].clone()));
    let constant = (form.constant.clone(), String::new());
    spelled([constant].into_iter().chain(terms))
}
