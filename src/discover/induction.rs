//! Laws that an induction has proved, and that proof in words and for a certificate.

use std::sync::Arc;

use super::Knowledge;
use crate::automata::Linear;
use crate::base::Message;
use crate::base::message::LawText;
use crate::law::spelled;
use crate::proof::{Argument, Induction, Measure, Theory, WrittenLaw};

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
        let games = self.knowledge.laws.iter().zip(&self.written);
        let games = games.map(|((subject, _), law)| (subject.text.clone(), subject.axes.len(), law.clone()));
        Argument::Induction { law, induction: Induction::new(self.theory.about, games.collect(), &self.measure) }
    }

    pub fn reason(&self) -> Message {
        let digits = self.theory.numeration.name();
        let method = match &self.knowledge.laws[..] {
            [] => LawText::Automata { digits },
            [(subject, _)] if !self.measure.0.is_empty() => {
                let mut forms = self.measure.0.iter().map(|component| written(&component[0], &subject.axes));
                let first = LawText::Items { items: forms.next().unwrap_or_default() };
                let measure = forms.fold(first, |earlier, form| LawText::ThenOn { earlier: earlier.into(), form });
                LawText::InductionOn { measure: measure.into(), digits }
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

fn written(form: &Linear, axes: &[String]) -> String {
    let terms = form.terms().map(|(track, factor)| (factor.clone(), axes[track as usize].clone()));
    let constant = (form.constant.clone(), String::new());
    spelled([constant].into_iter().chain(terms))
}
