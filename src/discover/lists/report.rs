//! What a search for laws of lists has found, and where it found none, the first positions laid out for the eye.

use super::evidence::{Evidence, Example};
use super::judging::ListLaw;
use super::proving::{ListThesis, unproved};
use super::search::{Search, Wanted};
use super::subject::{Inverse, ListSubject};
use crate::base::message::{LawText, ListText};
use crate::base::{Basis, Budget, Cause, Error, Joint, Message, Result, Setting, Voice};
use crate::discover::origin::{LawParts, Proved};
use crate::discover::{Glimpse, Law, Laws};
use crate::law::{About, ByAbout, Naming};
use crate::proof::Certificate;
use crate::rules::{Value, abridged};

/// What a glimpse shows: so many lengths, each on a line of about so many characters.
const SHOWN_LENGTHS: usize = 6;
const LINE_WIDTH: usize = 100;

pub(crate) struct ListFindings {
    pub subject: ListSubject,
    pub laws: ByAbout<Option<ListLaw>>,
    pub inverse: Option<Inverse>,
    /// How far the search looked, and what stood in its way.
    pub searched: Message,
    tried: Vec<Message>,
    glimpse: Vec<Glimpse>,
}

impl ListFindings {
    /// `others` are the narrower domains that had no law either.
    pub(super) fn new(search: Search, others: &[ListSubject], budget: &Budget) -> Result<ListFindings> {
        let Search { evidence, mut laws, untested, wanted, .. } = search;
        evidence.require_examples()?;
        // An answer is not kept waiting for a remark.
        for about in About::BOTH.into_iter().filter(|_| wanted == Wanted::Both) {
            let of_values = laws.values.as_ref().map(|values| values.reason.clone());
            let Some(law) = &mut laws[about] else { continue };
            let Err(obstacle) = law.proof.clone() else { continue };
            law.reason = match of_values.filter(|_| law.follows_from_values()) {
                Some(reason) => reason,
                None => unproved(law.reason.clone(), obstacle, evidence.subject, &law.claim, budget)?,
            };
        }
        let mut searched = evidence.range();
        if let Some(cycle) = &evidence.cycle {
            searched = ListText::Cycle { range: searched, cycle: cycle.reason() }.into();
        } else if let Some(number) = untested {
            searched = LawText::Untestable {
                range: searched,
                landmark: LawText::Constant { number: number.to_string() }.into(),
            }
            .into();
        }
        let missing: Vec<About> = About::BOTH.into_iter().filter(|&about| laws[about].is_none()).collect();
        let narrower = others.iter().filter_map(ListSubject::domain).map(|domain| ListText::NarrowerDomain { domain });
        let tried = [ListText::Sums, ListText::Folds].into_iter().chain(narrower).map(Message::from);
        Ok(ListFindings {
            subject: evidence.subject.clone(),
            inverse: evidence.inverse.clone(),
            searched,
            tried: tried.filter(|_| !missing.is_empty()).collect(),
            glimpse: missing.iter().map(|&about| evidence.glimpse(about, budget.voice())).collect(),
            laws,
        })
    }

    /// As the library returns them. `limits` are those of later exports.
    pub fn report(self, weakest: Basis, limits: &Budget) -> Laws {
        let law = |about: About| {
            let law = self.laws[about].as_ref().filter(|law| law.basis() <= weakest)?;
            Some(Law::from_parts(self.parts(law, limits), limits))
        };
        let proof = |about: About| {
            let law = self.laws[about].as_ref().filter(|law| !law.follows_from_values())?;
            Some((about, law.proof.as_ref().ok()?.argument.clone()))
        };
        let (subject, proofs) = (&self.subject, About::BOTH.into_iter().filter_map(proof).collect());
        let certificate =
            Certificate::new(&subject.rules, (subject.text.clone(), subject.is_misere()), subject.domain(), proofs);
        let laws = ByAbout { values: law(About::Values), outcomes: law(About::Outcomes) };
        let mut laws = Laws::from_parts(laws, self.searched.said(limits.voice()), certificate);
        (laws.tried, laws.glimpse) = (limits.voice().says(&self.tried), self.glimpse);
        laws
    }

    /// The reason of an answer that rests on a law.
    pub fn citation(&self, law: &ListLaw) -> Message {
        let (written, names) = (&law.claim.written, self.subject.names());
        let headline = written.statement(Naming { about: law.claim.about, axes: &names }).headline;
        let definitions = written.definitions.lines().map(|line| Message::Verbatim(line.to_owned()));
        let domain = self.subject.domain().map(|domain| ListText::Where { domain }.into());
        let stated = Message::joined([headline].into_iter().chain(definitions).chain(domain), Joint::Comma);
        LawText::Cited { game: abridged(self.subject.text.clone()), law: stated, reason: law.reason.clone() }.into()
    }

    fn proved(&self, budget: &Budget) -> Option<Proved> {
        let thesis = |about: About| {
            let law = self.laws[about].as_ref()?;
            Some((ListThesis::of(&self.subject, &law.claim, budget).ok()?, law.proof.clone().ok()?))
        };
        let mut theses = About::BOTH.into_iter().filter_map(thesis);
        let (thesis, proof) = theses.next()?;
        Some(Proved { thesis, proof, of_outcomes: theses.next().map(|(thesis, _)| thesis) })
    }

    fn parts(&self, law: &ListLaw, limits: &Budget) -> LawParts {
        let subject = &self.subject;
        LawParts {
            kind: "formula",
            position: subject.text.clone(),
            is_misere: subject.is_misere(),
            about: law.claim.about,
            axes: subject.axes.iter().map(|axis| (axis.name.clone(), axis.kind)).collect(),
            law: law.claim.written.clone(),
            words: law.words.clone(),
            domain: subject.domain(),
            basis: law.basis(),
            proved: law.proof.is_ok().then(|| limits.run(|budget| self.proved(budget))).flatten(),
            reason: law.reason.clone(),
        }
    }
}

impl Evidence<'_> {
    /// Fails with the reason if there is next to nothing to speak of.
    pub fn require_examples(&self) -> Result<()> {
        let has_items = self.examples.iter().any(|example| example.size.length > 0);
        let position = self.subject.text.clone();
        match (&self.rule_error, &self.cycle) {
            (Some(error), _) if !has_items => Err(error.clone().note(|| ListText::ItemsAreIntegers)),
            (Some(error), _) if self.rule_errors > self.examples.len() => Err(error.clone()),
            _ if !self.examples.is_empty() => Ok(()),
            (_, Some(cycle)) => Err(cycle.clone()),
            _ if self.has_given_up() => Err(Error::new(Cause::Method, ListText::NothingSettled { position })
                .hint(ListText::NarrowTheDomain { time: Setting::Timeout })),
            _ => Err(Error::invalid(match self.subject.domain() {
                Some(domain) => LawText::NoPositionWhere { position, domain },
                None => LawText::NoPositionFound { position },
            })),
        }
    }

    /// The examples in words.
    pub fn range(&self) -> Message {
        let (count, extent) = (self.examples.len(), self.extent());
        let range = match self.subject.tree() {
            _ if count == 0 => ListText::NoPositions,
            Some(_) => ListText::Trees { count, nodes: extent.length + 1 },
            None => ListText::Lists { count, length: extent.length, largest: self.subject.item_text(extent.largest) },
        };
        match self.rule_errors {
            0 => range.into(),
            count => ListText::LeavingOutErrors { range: range.into(), count }.into(),
        }
    }

    fn glimpse(&self, about: About, voice: Voice) -> Glimpse {
        let is_mostly_lost =
            3 * self.examples.iter().filter(|example| example.truth.is_lost()).count() > 2 * self.examples.len();
        // Where the order of the items does not matter, one order is enough.
        let is_order_free = self.is_order_free();
        let shown = |example: &Example| {
            let arguments: Vec<String> =
                example.point.iter().map(|value| self.subject.written(value).replace(", ", ",")).collect();
            let position =
                if let [only] = &arguments[..] { only.clone() } else { format!("({})", arguments.join(", ")) };
            match about {
                _ if is_order_free && !example.point.iter().all(|value| value.items().is_sorted()) => None,
                About::Values => Some(format!("{position}={}", example.truth.clone().value()?)),
                About::Outcomes => (example.truth.is_lost() != is_mostly_lost).then_some(position),
            }
        };
        let line = |same_length: &[Example]| {
            let mut line = format!("{:>2}:", same_length[0].size.length);
            let start = line.len();
            for position in same_length.iter().filter_map(shown) {
                if line.len() + position.len() >= LINE_WIDTH {
                    break;
                }
                line = format!("{line} {position}");
            }
            (line.len() > start).then_some(line)
        };
        let lengths =
            self.examples.chunk_by(|a, b| a.size.length == b.size.length).filter(|same| same[0].size.length > 0);
        let title = match about {
            About::Values => ListText::ValuesByLength,
            About::Outcomes if is_mostly_lost => ListText::WonByLength,
            About::Outcomes => ListText::LostByLength,
        };
        Glimpse::new(about, &title.into(), lengths.filter_map(line).take(SHOWN_LENGTHS).collect(), voice)
    }

    fn is_order_free(&self) -> bool {
        let sorted = |example: &Example| -> Vec<Vec<Value>> {
            let sorted = |value: &Value| {
                let mut items = value.list().map_or_else(|_| vec![value.clone()], |items| items.to_vec());
                items.sort_unstable();
                items
            };
            example.point.iter().map(sorted).collect()
        };
        let mut truths = foldhash::HashMap::default();
        self.examples.iter().all(|example| *truths.entry(sorted(example)).or_insert(&example.truth) == &example.truth)
            && truths.len() < self.examples.len()
    }
}
