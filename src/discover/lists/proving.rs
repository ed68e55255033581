//! Taking a law of lists to the prover.

use super::claim::ListClaim;
use super::evidence::ExactValues;
use super::subject::ListSubject;
use crate::base::message::{ListText, ProofText, TitleText};
use crate::base::{Budget, Cause, Error, Message, Result, unless_out_of_reach};
use crate::discover::prover::{Obstacle, attempted};
use crate::discover::scope::Scope;
use crate::discover::{Subject, Thesis};
use crate::law::{About, Claim};
use crate::proof::{Argument, Ending, ItemGame, ListQuestion, WrittenLaw, longest_proved};
use crate::rules::{Formula, Type};

/// For each of the two methods. A false law may take for ever.
const STEPS_TO_PROVE: u64 = 60_000_000;
/// Short lists are only a remark on a conjecture.
const STEPS_FOR_SHORT_LISTS: u64 = 12_000_000;

#[derive(Clone)]
pub(crate) struct ListProof {
    pub reason: Message,
    pub argument: Argument,
}

/// A law as the prover reads it.
pub(crate) struct ListThesis {
    pub subject: ListSubject,
    pub about: About,
    pub written: WrittenLaw,
    law: Formula,
    domain: Option<Formula>,
}

impl Ending {
    pub(crate) fn in_words(orders: &[Ending]) -> Message {
        let name = |order: &Ending| match order {
            Ending::Sum => ListText::TheSum,
            Ending::Length => ListText::TheLength,
            Ending::Items => ListText::TheItems,
            Ending::LastChanged => ListText::TheLastChanged,
            Ending::FirstChanged => ListText::TheFirstChanged,
        };
        let then = |earlier, later| ListText::OrElse { earlier: Message::from(earlier), later: Message::from(later) };
        orders.iter().map(name).reduce(then).unwrap_or(ListText::TheSum).into()
    }
}

impl ListThesis {
    pub fn new(
        subject: &ListSubject,
        about: About,
        written: WrittenLaw,
        law: Formula,
        budget: &Budget,
    ) -> Result<ListThesis> {
        if subject.tree().is_some() {
            return Err(Error::new(Cause::Method, ListText::NoProofOfTrees));
        }
        let read = |text: String| {
            subject.rules.list_formula(TitleText::Condition, &text, &subject.position, &Type::Bool, budget)
        };
        Ok(ListThesis {
            subject: subject.clone(),
            about,
            written,
            law,
            domain: subject.domain().map(read).transpose()?,
        })
    }

    /// The formula of a claim is the one that was read from its text.
    pub fn of(subject: &ListSubject, claim: &ListClaim, budget: &Budget) -> Result<ListThesis> {
        if !claim.written.definitions.is_empty() && subject.tree().is_none() {
            return Err(Error::new(Cause::Method, ListText::NoProofOfRecursion));
        }
        let written = WrittenLaw::Formula(claim.written.formula.clone());
        ListThesis::new(subject, claim.about, written, claim.formula.clone(), budget)
    }

    pub fn question(&self) -> ListQuestion<'_> {
        let (rules, position) = (&self.subject.rules, &self.subject.position);
        ListQuestion { rules, position, domain: self.domain.as_ref(), about: self.about, law: &self.law }
    }

    /// One item as a game of its own, and its law.
    pub fn item(&self, budget: &Budget) -> Result<(Subject, Claim)> {
        let ItemGame { rules, query, scope, law } = ItemGame::of(&self.question(), budget)?;
        let mut subject = Subject::new(&rules, query, self.subject.text.clone(), budget)?;
        subject.scope = scope.map(|condition| Scope { text: self.subject.domain().unwrap_or_default(), condition });
        Ok((subject, Claim::Formula(law)))
    }

    fn by_items(&self, values: &mut dyn ExactValues, budget: &Budget) -> Result<ListProof> {
        let (mut subject, law) = self.item(budget)?;
        // A reason speaks of the item, which is no longer the list.
        if let Some(axis) = self.subject.flat_lists().next() {
            subject.axes[axis] = self.subject.free_name(&["x", "item"]);
        }
        let mut proof = Err(Error::new(Cause::Method, ProofText::ItemLawFails));
        values.with_rules(&subject.rules, budget, &mut |values| {
            proof = Thesis::new(&subject, About::Values, &law).prove_of_item(values, budget);
        });
        let (item, reason) = proof?;
        Ok(ListProof {
            reason: ListText::ByItems { reason }.into(),
            argument: Argument::Items { law: self.written.clone(), item },
        })
    }

    fn by_folds(&self, budget: &Budget) -> Result<ListProof> {
        let measure = Ending::in_words(&self.question().by_folds(None, budget)?);
        Ok(ListProof {
            reason: ListText::ByFolds { measure }.into(),
            argument: Argument::Folds { law: self.written.clone() },
        })
    }

    /// The greatest length up to which the law is proved, in words. One item alone is not worth a word.
    pub fn on_short_lists(&self, budget: &Budget) -> Result<Option<Message>> {
        let longest = longest_proved(&self.question(), &budget.to_finish(STEPS_FOR_SHORT_LISTS))?;
        Ok(longest.filter(|&longest| longest >= 2).map(|longest| ListText::ProvedUpTo { longest }.into()))
    }
}

/// A proof, or what stands in its way.
pub(super) fn prove(
    subject: &ListSubject,
    claim: &ListClaim,
    values: &mut dyn ExactValues,
    budget: &Budget,
) -> Result<Result<ListProof, Message>> {
    let proof = attempted(ListThesis::of(subject, claim, budget).and_then(|thesis| {
        let trial = budget.trial(STEPS_TO_PROVE);
        let by_items = match thesis.by_items(values, &trial) {
            // The item may meet an error of the rule that no list in the domain does.
            Err(error) if error.cause() != Cause::Cancelled => None,
            proof => unless_out_of_reach(proof)?,
        };
        let folding = budget.trial(STEPS_TO_PROVE);
        let proof = by_items.map_or_else(|| thesis.by_folds(&folding), Ok);
        log::info!("{}: a try at a proof took {} steps", subject.text, trial.steps_spent() + folding.steps_spent());
        proof
    }))?;
    Ok(proof.map_err(Obstacle::message))
}

/// Why a law that passed its tests is only a conjecture, and how far it is proved.
pub(super) fn unproved(
    tested: Message,
    obstacle: Message,
    subject: &ListSubject,
    claim: &ListClaim,
    budget: &Budget,
) -> Result<Message> {
    let thesis = unless_out_of_reach(ListThesis::of(subject, claim, budget))?;
    let short = thesis.map(|thesis| thesis.on_short_lists(budget)).transpose()?.flatten();
    Ok(ListText::Unproved { tested, short, obstacle }.into())
}
