//! A quotient as an answer, and as a certificate that is checked.

use super::subject::Subject;
use crate::answer::{Classified, Quotient};
use crate::base::message::QuotientText;
use crate::base::{Basis, Budget, Error, Integer, Message, Meter, Result};
use crate::discover::quotient::Presentation;
use crate::engine::table::Period;
use crate::law::About;
use crate::proof::{Argument, Certificate, ProvedQuotient, WrittenQuotient};
use crate::rules::{Position, Rules};

fn period_of(proved: &ProvedQuotient) -> Option<Period> {
    *proved.periods.first()?
}

fn lost_count(proved: &ProvedQuotient) -> usize {
    proved.monoid.elements().filter(|&element| proved.monoid.is_lost(element)).count()
}

/// `end` is the first value of the axis that it was not found with.
pub(super) fn written(
    subject: &Subject,
    proved: &ProvedQuotient,
    end: usize,
    limit: Option<Error>,
    budget: &Budget,
) -> Result<Quotient> {
    let (monoid, period, axis) = (&proved.monoid, period_of(proved), subject.axis());
    let presentation = Presentation::new(monoid, &proved.draft.elements, &mut Meter::new(budget))?;
    let lost = presentation.sorted.iter().filter(|&&element| monoid.is_lost(element));
    let is_partial = axis.is_some() && period.is_none() && end < subject.end;
    let reason = period.map_or(QuotientText::Checked, |period| QuotientText::CheckedWithPeriod {
        period: period.proof(&proved.closure.rows[0].code).into(),
    });
    let writer = subject.query.writer(subject.rules);
    let quotient = WrittenQuotient::new(proved, axis.is_some().then_some(end), writer);
    let proofs = vec![(About::Outcomes, Argument::Quotient { quotient })];
    let certificate = Certificate::new(subject.rules, (subject.text.clone(), true), None, proofs);
    Ok(Quotient {
        position: subject.rules.uncommented(&subject.text, budget)?,
        order: monoid.order().into(),
        lost: lost_count(proved).into(),
        period: period.map(|period| period.length.into()),
        preperiod: period.map(|period| period.start.into()),
        basis: Basis::Proved,
        reason: Message::from(reason).said(budget.voice()),
        partial: is_partial,
        upto: is_partial.then(|| Integer::from(end) - 1),
        limit: limit.filter(|_| is_partial).map(|limit| limit.in_voice(budget.voice())),
        generators: presentation.generators(),
        generated_by: presentation.first_given.iter().map(|&atom| proved.closure.name(atom, writer)).collect(),
        relations: presentation.relations(),
        p_portion: lost.map(|&element| presentation.word(element)).collect(),
        elements: classified(subject, proved, period.map_or(end, |own| own.start + own.length), &presentation, budget)?,
        axis,
        certificate: certificate.map(|certificate| certificate.text()).unwrap_or_default(),
    })
}

fn classified(
    subject: &Subject,
    proved: &ProvedQuotient,
    end: usize,
    presentation: &Presentation,
    budget: &Budget,
) -> Result<Vec<Classified>> {
    let (writer, mut all) = (subject.query.writer(subject.rules), Vec::new());
    if subject.axis().is_none() {
        for (atom, &element) in proved.draft.elements.iter().enumerate() {
            all.push(Classified {
                heap: None,
                position: proved.closure.name(atom, writer),
                element: presentation.word(element),
            });
        }
        return Ok(all);
    }
    let first = proved.closure.rows.first().map_or(0, |row| row.code.least_heap);
    for heap in first..end {
        let Some(parts) = subject.parts_at(heap, budget)? else { continue };
        let element = proved.of_sum(parts.items()).map(|element| presentation.word(element));
        all.extend(element.map(|element| Classified { heap: Some(heap), position: writer.parts(&parts), element }));
    }
    Ok(all)
}

/// What a certificate's quotient shows. One that does not hold is an error of method.
pub(in crate::solver) fn verified(
    written: &WrittenQuotient,
    rules: &Rules,
    position: &Position,
    budget: &Budget,
) -> Result<Message> {
    let (subject, end) = (Subject::new(rules, position, budget)?, written.end.unwrap_or(1).max(1));
    let proved = written.proved(
        About::Outcomes,
        subject.closure_below(end, written.len(), &budget.patient())?,
        subject.query.writer(rules),
        budget,
    )?;
    let statement = QuotientText::Statement { order: proved.monoid.order(), lost: lost_count(&proved) }.into();
    Ok(match (period_of(&proved), subject.axis()) {
        (Some(Period { length, start, .. }), _) => {
            QuotientText::StatementWithPeriod { statement, length, start }.into()
        }
        (None, Some(axis)) => QuotientText::StatementUpTo { statement, axis, last: end - 1 }.into(),
        (None, None) => statement,
    })
}
