//! The lesson for a law of lists.

use super::rule::Rule;
use super::{Lesson, STEPS_TO_EXPLAIN};
use crate::base::message::{LawText, LessonText};
use crate::base::{Budget, Message, Result, unless_out_of_reach};
use crate::discover::lists::{ListProof, ListThesis};
use crate::law::{About, Claim, Naming, Written, in_language};
use crate::proof::{Argument, Ending, ListQuestion, WrittenLaw};
use crate::rules::{Formula, Interpreter, Move, Value};

const SAMPLED_POSITIONS: usize = 400;

/// `of_outcomes` is a proved law of the outcomes, beside one of values.
pub(in crate::discover) fn of_lists(
    thesis: &ListThesis,
    proof: &ListProof,
    of_outcomes: Option<&ListThesis>,
    budget: &Budget,
) -> Result<Message> {
    let (subject, budget, mut lesson) = (&thesis.subject, &budget.trial(STEPS_TO_EXPLAIN), Lesson::default());
    let (question, names) = (thesis.question(), subject.names());
    for claim in [thesis].into_iter().chain(of_outcomes) {
        let WrittenLaw::Formula(formula) = &claim.written else { continue };
        let written = Written { formula: formula.clone(), definitions: String::new() };
        let law = written.statement(Naming { about: claim.about, axes: &names }).headline;
        lesson.say(if claim.about == About::Values {
            LessonText::ClaimOfValues { law }
        } else {
            LessonText::ClaimOfOutcomes { law }
        });
    }
    subject.domain().into_iter().for_each(|domain| lesson.say(LawText::OnlyWhere { domain }));
    if subject.is_misere() {
        lesson.say(LessonText::EndsOfMiserePlay);
    }
    let winning = unless_out_of_reach(winning_move(of_outcomes.unwrap_or(thesis), budget))?.unwrap_or_default();
    if let Argument::Items { .. } = proof.argument {
        let (_, item) = thesis.item(budget)?;
        let mut of_item = names.clone();
        let name = subject.free_name(&["x", "item"]);
        subject.flat_lists().for_each(|axis| of_item[axis].clone_from(&name));
        let formula = if let Claim::Formula(law) = item { in_language(&law.expr, &of_item) } else { None };
        lesson.step(LessonText::ItemsAreGames);
        formula.into_iter().for_each(|formula| lesson.step(LessonText::ItemHasValue { name: name.clone(), formula }));
        lesson.step(LessonText::XorChanges);
        lesson.step(LessonText::XorCanBeCleared);
    } else {
        lesson.step(LessonText::PlayEndsBy { measure: Ending::in_words(&question.by_folds(None, budget)?) });
        lesson.step(LessonText::NoneStaysLost);
        lesson.details([LessonText::RestIsFolds]);
        lesson.step(if subject.is_misere() { LessonText::SomeMoveWinsOrNone } else { LessonText::SomeMoveWins });
        lesson.details((!subject.is_misere()).then_some(LessonText::UselessItemsFallShort));
    }
    lesson.details(winning);
    if thesis.about == About::Values && matches!(proof.argument, Argument::Folds { .. }) {
        lesson.step(LessonText::ValuesLikewise);
    }
    lesson.say(LessonText::Decided { reason: proof.reason.clone() });
    Ok(lesson.whole())
}

/// A formula, if one is proved to win, and an example.
fn winning_move(thesis: &ListThesis, budget: &Budget) -> Result<Vec<LessonText>> {
    let stated = thesis.question();
    let is_lost =
        if thesis.about == About::Values { stated.law.expr.clone().equals(0) } else { stated.law.expr.clone() };
    let law = Formula { expr: is_lost, slots: stated.law.slots };
    let question = ListQuestion { about: About::Outcomes, law: &law, ..stated };
    let (id, arguments, is_lost) = question.in_game(budget)?;
    let (rules, subject) = (question.rules, &thesis.subject);
    let mut reader = Interpreter::new(rules, budget);
    let mut positions = Vec::new();
    for point in subject.small_points(SAMPLED_POSITIONS, budget)? {
        reader.enter(&point, question.position.query.slots);
        let own: Vec<Value> = arguments.iter().map(|argument| reader.value(argument)).collect::<Result<_>>()?;
        positions.extend(reader.admits(id, &own)?.then_some(own));
    }
    let mut leaves_lost = |leaves: &Move| {
        leaves.parts().all(|(_, arguments, _)| {
            reader.enter(arguments, is_lost.slots_needed().max(arguments.len()));
            reader.truth(&is_lost).unwrap_or(false)
        })
    };
    let rule = Rule { rules, id, is_lost: Some(is_lost.clone()) };
    let wins = rule.wins(positions.into_iter(), &mut leaves_lost, budget)?;
    let mut texts = None;
    if let Some(strategy) = rule.strategy(&wins, budget)? {
        let holds = unless_out_of_reach(question.by_folds(Some(&strategy.lines(&rule)), budget))?.is_some();
        texts = strategy.in_words(&rule).filter(|_| holds);
    }
    Ok(texts.into_iter().flatten().chain(wins.example).collect())
}
