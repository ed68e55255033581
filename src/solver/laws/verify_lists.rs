//! Proving the laws of a certificate afresh, where its position has a list axis.

use super::verify::{Verification, period_near, require_same_rules, unless_method_fails};
use crate::base::message::{LawText, ProofText, TitleText};
use crate::base::{Budget, Error, Message, Result};
use crate::discover::Thesis;
use crate::discover::lists::{ListSubject, ListThesis};
use crate::law::{About, Cycle, Naming, Written};
use crate::proof::{Argument, Certificate, ItemArgument, WrittenLaw};
use crate::rules::program::Form;
use crate::rules::{ListQuery, Position, Rules, Type};

pub(super) fn checked(
    certificate: &Certificate,
    rules: &Rules,
    position: &Position,
    query: ListQuery,
    expected: Option<&Rules>,
    budget: &Budget,
) -> Result<Verification> {
    let form_under = |rules: &Rules| {
        let query = rules.list_query(position, budget)?.ok_or_else(|| Error::invalid(ProofText::MethodDoesNotFit))?;
        let Some(domain) = &certificate.domain else { return Ok(query.query.whole()) };
        let condition = rules.list_formula(TitleText::Condition, domain, &query, &Type::Bool, budget)?;
        Ok(Form::If(condition.expr, Box::new([query.query.whole(), Form::Outside])))
    };
    expected.map_or(Ok(()), |expected| require_same_rules(form_under, rules, expected))?;
    let mut subject = ListSubject::new(rules, query, position.text(), budget);
    certificate.domain.iter().try_for_each(|domain| subject.require(domain, budget))?;
    let verdicts = certificate.proofs.iter().map(|proof| verified(&proof.argument, proof.about, &subject, budget));
    let declares = rules.declared_for(&form_under(rules)?).into_keys().collect();
    Verification::new(certificate, rules, subject.domain(), declares, verdicts.collect::<Result<_>>()?, budget)
}

/// What is proved, or why it is not.
fn verified(
    argument: &Argument,
    about: About,
    subject: &ListSubject,
    budget: &Budget,
) -> Result<Result<Message, Message>> {
    let (Argument::Items { law: law @ WrittenLaw::Formula(text), .. }
    | Argument::Folds { law: law @ WrittenLaw::Formula(text) }) = argument
    else {
        return Err(Error::invalid(ProofText::MethodDoesNotFit));
    };
    let thesis = ListThesis::new(subject, about, law.clone(), law.of_lists(about, &subject.position, budget)?, budget)?;
    let holds = match argument {
        Argument::Items { item, .. } => item_has_its_law(&thesis, item, budget),
        _ => thesis.question().by_folds(None, budget).map(|_| true),
    };
    let written = Written { formula: Rules::default().uncommented(text, budget)?, definitions: String::new() };
    let mut statement = written.statement(Naming { about, axes: &subject.names() });
    statement.details.extend(subject.domain().map(|domain| LawText::OnlyWhere { domain }.into()));
    Ok(unless_method_fails(holds, ProofText::ItemLawFails)?.map(|()| statement.whole()))
}

fn item_has_its_law(thesis: &ListThesis, argument: &ItemArgument, budget: &Budget) -> Result<bool> {
    let (subject, law) = thesis.item(budget)?;
    let of_item = Thesis::new(&subject, About::Values, &law);
    match argument {
        ItemArgument::Theorem => Ok(of_item.by_theorem().is_some()),
        ItemArgument::Residues(abstraction) => of_item.follows_by(abstraction, budget),
        ItemArgument::Period { preperiod, period } => {
            let proved = period_near(Cycle { start: *preperiod, length: *period }, &subject, budget)?;
            proved.map_or(Ok(false), |proved| of_item.is_period(proved, budget))
        }
    }
}
