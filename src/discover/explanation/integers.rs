//! The lesson for a law on integer axes.

use super::moves::Wins;
use super::rule::Rule;
use super::{Lesson, STEPS_TO_EXPLAIN};
use crate::base::message::LessonText;
use crate::base::{Basis, Budget, Integer, Message, Result, Rng, Setting, unless_out_of_reach};
use crate::discover::induction::measure_in_words;
use crate::discover::stated::Rebuilt;
use crate::discover::{Finding, Findings, Knowledge, Subject, Thesis, arguments_at};
use crate::law::{About, Claim};
use crate::proof::{Abstraction, Argument, Question, WrittenLaw};
use crate::rules::{Interpreter, Move, Value};
use crate::shape::unchanging_arguments;

const SAMPLED_POSITIONS: usize = 600;
/// Heaps must hold a few periods, and parameters be small beside them.
const LARGEST_HEAP: usize = 40;
const LARGEST_PARAMETER: usize = 7;

/// `finding` is one of the laws.
pub(in crate::discover) fn of_integers(findings: &Findings, finding: &Finding, budget: &Budget) -> Result<Message> {
    let (subject, budget, mut lesson) = (&findings.subject, &budget.trial(STEPS_TO_EXPLAIN), Lesson::default());
    if finding.basis() != Basis::Proved {
        return Ok(LessonText::NoProof { reason: findings.reason(finding) }.into());
    }
    let proved = |about: About| findings.laws[about].as_ref().filter(|law| law.basis() == Basis::Proved);
    let (values, outcomes) = (proved(About::Values), proved(About::Outcomes));
    if let Some(law) = values {
        lesson.say(LessonText::ClaimOfValues { law: law.statement(subject.naming(About::Values)).headline });
    }
    if let Some(law) = outcomes {
        lesson.say(LessonText::ClaimOfOutcomes { law: law.statement(subject.naming(About::Outcomes)).headline });
    }
    subject.exceptions().for_each(|exception| lesson.say(exception));
    if subject.is_misere() {
        lesson.say(LessonText::EndsOfMiserePlay);
    }
    let main = values.or(outcomes).unwrap_or(finding);
    let direct =
        outcomes.map(|law| unless_out_of_reach(directly(subject, law, &mut lesson, budget))).transpose()?.flatten();
    let is_told = direct.flatten().is_some();
    match main.argument() {
        Some(Argument::Induction { .. } | Argument::Residues { .. }) if is_told => {
            values.iter().for_each(|_| lesson.step(LessonText::ValuesLikewise))
        }
        Some(Argument::Induction { induction, .. }) => {
            by_induction(induction.about, induction.games.iter().map(|game| (&game.position, &game.law)), &mut lesson)
        }
        Some(Argument::Residues { abstraction, .. }) => {
            let about = if values.is_some() { About::Values } else { About::Outcomes };
            by_induction(about, abstraction.others.iter().map(|game| (&game.position, &game.law)), &mut lesson);
        }
        Some(Argument::RisingLimit) => {
            [LessonText::WindowHasEachValue, LessonText::WindowMoves, LessonText::WindowWins]
                .into_iter()
                .for_each(|step| lesson.step(step))
        }
        Some(Argument::Period { preperiod, period }) => {
            lesson.step(LessonText::RepeatsForEver { period: *period, preperiod: *preperiod })
        }
        Some(Argument::QuotientPeriod { .. }) => {
            lesson.step(LessonText::QuotientRepeats { lesson: Setting::QuotientLesson })
        }
        Some(Argument::ArithmeticPeriod { period, saltus, .. }) => {
            lesson.step(LessonText::RisesForEver { period: *period, saltus: *saltus })
        }
        Some(Argument::Theorem { .. }) if !is_told => lesson.step(LessonText::BuiltInTheorem),
        Some(Argument::Table { .. }) => lesson.step(LessonText::EveryPositionTried),
        _ => {}
    }
    if !is_told && let Some(law) = values.or(outcomes) {
        let about = if values.is_some() { About::Values } else { About::Outcomes };
        lesson.details(unless_out_of_reach(example(subject, about, law, budget))?.flatten());
    }
    lesson.say(LessonText::Decided { reason: findings.reason(main) });
    Ok(lesson.whole())
}

fn by_induction<'g>(
    about: About,
    games: impl ExactSizeIterator<Item = (&'g String, &'g WrittenLaw)>,
    lesson: &mut Lesson,
) {
    if games.len() > 1 {
        lesson.step(LessonText::GamesTogether);
        lesson.details(games.map(|(position, law)| match law {
            WrittenLaw::Formula(formula) if about == About::Values => {
                LessonText::GameHasValue { position: position.clone(), formula: formula.clone() }
            }
            WrittenLaw::Formula(formula) => {
                LessonText::GameIsLost { position: position.clone(), formula: formula.clone() }
            }
            WrittenLaw::Automaton { .. } => LessonText::GameHasAutomaton { position: position.clone() },
        }));
    }
    let steps = match about {
        About::Values => [LessonText::PlayEnds, LessonText::NoMoveKeepsValue, LessonText::MovesReachLower],
        About::Outcomes => [LessonText::PlayEnds, LessonText::NoneStaysLost, LessonText::SomeMoveWins],
    };
    steps.into_iter().for_each(|step| lesson.step(step));
}

/// Proves the law of the outcomes by itself, from the rule, and tells that. `None` unless the subject is one game.
fn directly(subject: &Subject, finding: &Finding, lesson: &mut Lesson, budget: &Budget) -> Result<Option<()>> {
    let Some(slice) = subject.played() else { return Ok(None) };
    let stated = finding.wording.expr.as_ref().and(finding.wording.written.as_ref());
    let claim = match stated {
        Some(written) => {
            Some(WrittenLaw::Formula(written.formula.clone()).claim(About::Outcomes, &subject.query, budget)?)
        }
        None => finding.pattern.claim(budget)?,
    };
    let Some(law) = claim else { return Ok(None) };
    let question = Question { theorems: |_, _, _| None, ..subject.question() };
    let thesis = Thesis { question, ..Thesis::new(subject, About::Outcomes, &law) };
    // The one game without axes that is likely is the end of misère play.
    let (abstraction, _) = thesis.by_residues(&|_| None, &mut |_, _| Ok(Integer::ONE), budget)?;
    let rebuilt = thesis.rebuilt(&abstraction, budget)?;
    if !rebuilt.model.is_plain() || rebuilt.model.slices().skip(1).any(|other| other.axes().count() > 0) {
        return Ok(None);
    }
    let (game, slots): (_, Vec<usize>) = (subject.rules.game(slice.game), slice.axes().collect());
    let in_frame = |slot: usize| slots.get(slot).copied().unwrap_or(game.slots + slot);
    let is_lost = if let Claim::Formula(formula) = &law { Some(formula.expr.renumbered(&in_frame)) } else { None };
    let rule = Rule { rules: &subject.rules, id: slice.game, is_lost };
    // The lines speak of the game's own arguments, and those of a spread list are not the user's.
    let has_own_names =
        game.packing.is_none() && slots.iter().map(|&slot| &game.parameters[slot].name).eq(&subject.axes);
    lesson.step(
        measure_in_words(&rebuilt.measure, &subject.axes)
            .map_or(LessonText::PlayEnds, |measure| LessonText::PlayEndsBy { measure }),
    );
    lesson.step(LessonText::NoneStaysLost);
    lesson.details(rule.written_lines().filter(|_| has_own_names).filter_map(|line| rule.why_none_stays_lost(line)));
    lesson.step(if subject.is_misere() { LessonText::SomeMoveWinsOrNone } else { LessonText::SomeMoveWins });
    let winning = unless_out_of_reach(winning_move(&thesis, &abstraction, &rule, finding, has_own_names, budget))?;
    lesson.details(winning.unwrap_or_default());
    Ok(Some(()))
}

fn winning_move(
    thesis: &Thesis,
    abstraction: &Abstraction,
    rule: &Rule,
    law: &Finding,
    has_names: bool,
    budget: &Budget,
) -> Result<Vec<LessonText>> {
    let wins = wins(thesis.subject, About::Outcomes, law, rule, budget)?;
    let mut texts = None;
    if let Some(strategy) = rule.strategy(&wins, budget)?.filter(|_| has_names) {
        let Rebuilt { model, others, .. } = thesis.rebuilt(abstraction, budget)?;
        let holds = unless_out_of_reach(model.proves_by(thesis.law, &others, &strategy.lines(rule), budget))?;
        texts = strategy.in_words(rule).filter(|_| holds == Some(true));
    }
    Ok(texts.unwrap_or(vec![LessonText::NoFormulaForMove]).into_iter().chain(wins.example).collect())
}

fn example(subject: &Subject, about: About, law: &Finding, budget: &Budget) -> Result<Option<LessonText>> {
    let Some(slice) = subject.played() else { return Ok(None) };
    Ok(wins(subject, about, law, &Rule { rules: &subject.rules, id: slice.game, is_lost: None }, budget)?.example)
}

fn wins(subject: &Subject, about: About, law: &Finding, rule: &Rule, budget: &Budget) -> Result<Wins> {
    let (mut rng, mut reader) = (Rng::with_seed(0), Interpreter::new(&subject.rules, budget));
    let Some(slice) = subject.played() else { return rule.wins(std::iter::empty(), &mut |_| false, budget) };
    let unchanging = unchanging_arguments(&subject.rules, slice.game, &vec![false; slice.fixed.len()]);
    let mut draw = |index: usize| {
        // The first positions make the example, so they are no special cases; later ones are small.
        let (least, largest) =
            if index < SAMPLED_POSITIONS / 30 { (3, LARGEST_HEAP) } else { (0, [6, LARGEST_HEAP][index % 2]) };
        let at = |slot: usize| rng.usize(least..=if unchanging[slot] { LARGEST_PARAMETER } else { largest }).into();
        slice.axes().map(at).collect::<Vec<Integer>>()
    };
    let points = (0..SAMPLED_POSITIONS).map(&mut draw).filter(|point| !subject.is_outside(point, budget));
    let positions: indexmap::IndexSet<Vec<Value>> = points.map(|point| arguments_at(slice, &point)).collect();
    let knowledge = Knowledge::of(about, subject, &law.pattern);
    let mut is_lost =
        |leaves: &Move| knowledge.of_sum(leaves.parts(), &mut reader).is_some_and(|truth| truth.is_lost());
    rule.wins(positions.into_iter(), &mut is_lost, budget)
}
