//! A rule as the prover reads it, the laws that it can read, and why it sometimes cannot.

use std::sync::Arc;

use super::Subject;
use super::induction::Induced;
use crate::automata::Numeration;
use crate::base::message::LawText;
use crate::base::{Budget, Cause, Error, Integer, Message, Result};
use crate::law::{About, ByAbout, Claim, Shared};
use crate::proof::{Measure, Model, Theory, WrittenLaw};

/// Why there is no proof.
#[derive(Clone, PartialEq)]
pub(super) enum Obstacle {
    /// With more steps there may be one.
    TooSlow,
    Other(Message),
}

impl Obstacle {
    pub fn message(self) -> Message {
        match self {
            Obstacle::TooSlow => LawText::ProofTooSlow.into(),
            Obstacle::Other(why) => why,
        }
    }
}

impl From<LawText> for Obstacle {
    fn from(why: LawText) -> Obstacle {
        Obstacle::Other(why.into())
    }
}

/// Turns a limit into an obstacle.
pub(super) fn attempted<T>(outcome: Result<T>) -> Result<Result<T, Obstacle>> {
    match outcome {
        Ok(done) => Ok(Ok(done)),
        Err(error) if matches!(error.cause(), Cause::Time | Cause::Work) => Ok(Err(Obstacle::TooSlow)),
        Err(error) if error.is_out_of_reach() => Ok(Err(Obstacle::Other(error.reason()))),
        Err(error) => Err(error),
    }
}

/// A law as the prover takes it.
#[derive(Clone)]
pub(super) struct Reading {
    pub claim: Claim,
    /// The digits that it needs, if it needs certain ones.
    pub numeration: Option<Numeration>,
    /// As it stands in a certificate.
    pub written: WrittenLaw,
}

impl Reading {
    /// A formula is read back from the text that is printed, so that nothing lies between the proof and the reader.
    pub fn of(pattern: &Shared, about: About, subject: &Subject, budget: &Budget) -> Result<Reading> {
        let unreadable = || Error::new(Cause::Method, LawText::UnreadableKind { kind: pattern.kind().name() });
        let own = pattern.claim(budget)?.ok_or_else(unreadable)?;
        let numeration = Theory::numeration_of(&own, about, subject.axes.len(), &subject.rules, budget)?;
        let written = WrittenLaw::new(&own, &subject.axes).ok_or_else(unreadable)?;
        let claim = match own {
            Claim::Automaton(..) => own,
            Claim::Formula(_) => match written.claim(about, &subject.query, budget) {
                Err(error) if error.cause() == Cause::Input => return Err(unreadable()),
                claim => claim?,
            },
        };
        Ok(Reading { claim, numeration, written })
    }
}

pub(super) struct Prover {
    pub model: Result<Arc<Model>, Obstacle>,
    pub inductions: ByAbout<Option<Arc<Induced>>>,
    /// Play that counts up is taken to stop below this.
    ceiling: Integer,
    measure: Option<Result<Measure, Obstacle>>,
    has_scope: bool,
}

impl Prover {
    /// `known` is the subject's model, if that has been built.
    pub fn new(
        subject: &Subject,
        known: Option<Arc<Model>>,
        largest_constant: &Integer,
        budget: &Budget,
    ) -> Result<Prover> {
        let model = match known {
            Some(model) => Ok(model),
            None => attempted(subject.model(&budget.share(50)))?.map(Arc::new),
        };
        if let Err(obstacle) = &model {
            log::info!("{}: no proof by induction, because {}", subject.text, obstacle.clone().message().in_english());
        }
        let (ceiling, has_scope) = (largest_constant + 1, subject.scope.is_some());
        Ok(Prover { model, inductions: ByAbout::default(), ceiling, measure: None, has_scope })
    }

    /// Whether a law of the subject is one of the first game of the model, and of all of that.
    pub fn is_plain(&self) -> bool {
        !self.has_scope && self.model.as_ref().is_ok_and(|model| model.is_plain())
    }

    /// The games that need laws of their own.
    pub fn other_subjects(&self, subject: &Subject, budget: &Budget) -> Vec<Subject> {
        let slices = self.model.iter().flat_map(|model| model.slices()).skip(usize::from(self.is_plain()));
        slices.map(|slice| Subject::of_slice(&subject.rules, slice, budget)).collect()
    }

    pub fn needs_values(&self) -> bool {
        self.model.as_ref().is_ok_and(|model| !model.has_single_parts())
    }

    /// What stands in the way of any law of this kind, as far as is known.
    pub fn obstacle(&self, about: About) -> Option<Obstacle> {
        match (&self.model, &self.measure) {
            (Err(obstacle), _) | (_, Some(Err(obstacle))) => Some(obstacle.clone()),
            _ if about == About::Outcomes && self.needs_values() => Some(LawText::ProofNeedsValues.into()),
            _ => None,
        }
    }

    pub fn can_prove(&self, about: About) -> bool {
        self.obstacle(about).is_none()
    }

    /// An induction that tells this much.
    pub fn induction(&self, about: About) -> Option<&Arc<Induced>> {
        about.told_by().iter().find_map(|&own| self.inductions[own].as_ref())
    }

    pub fn wants_induction(&self, about: About) -> bool {
        self.can_prove(about) && self.induction(about).is_none()
    }

    /// The proof that play ends.
    pub fn measure(&mut self, model: &Model, budget: &Budget) -> Result<Result<Measure, Obstacle>> {
        if let Some(known) = &self.measure {
            return Ok(known.clone());
        }
        let found = attempted(Measure::find(model, &self.ceiling, budget))?;
        Ok(self.measure.insert(found).clone())
    }
}
