//! Warnings, from a quick look at small positions. Nothing here changes an answer.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use super::Rules;
use super::interpret::{Flow, Interpreter};
use super::position::State;
use super::program::{Expr, Form, GameId, GameRule, Line};
use super::value::Value;
use crate::base::message::EvaluationText;
use crate::base::{Budget, Error, Integer, Result, Warning};

/// For each game. The look comes before every question, and must not be felt.
const STEPS: u64 = 60_000;
/// The small positions that the look starts from. As many again may be reached from them.
const POSITIONS_PER_GAME: usize = 600;
/// At each position, so that one long loop does not use up the steps.
const ATTEMPTS_PER_LINE: usize = 64;
/// These two keep the look short for a generated file or a long sum.
const MOST_GAMES: usize = 32;
const MOST_ASKED_POSITIONS: usize = 8;
/// No argument is tried further: that is four times `SMALL`.
const LONGEST_SIDE: f64 = 48.0;
/// With more arguments, each gets only its first three or four values.
const MOST_COVERED_ARGUMENTS: usize = 3;
/// A generated rule may repeat one slip on thousands of lines.
const MOST_WARNINGS_PER_GAME: usize = 32;
/// A rule with a larger constant may have lines that only start beyond the positions looked at.
const SMALL: i64 = 12;

#[derive(Default)]
struct Finding {
    has_moved: bool,
    /// The first move that was dropped with no part inside its game.
    dropped: Option<Dropped>,
    /// The first that had some part inside.
    dropped_in_part: Option<Dropped>,
}

/// A move that is none, because a part that it leaves lies outside its game.
struct Dropped {
    from: State,
    outside: State,
}

/// Looks at `games` and those that they lead to. `asked` are the positions of the question, which give list arguments a realistic look.
pub(crate) fn warnings(rules: &Rules, games: &[GameId], asked: &[State], budget: &Budget) -> Vec<Warning> {
    let mut found = Vec::new();
    for id in rules.reachable_games(games).into_iter().filter(|&id| rules.is_users(id)).take(MOST_GAMES) {
        let game = rules.game(id);
        let mut findings = HashMap::default();
        // Running out of steps, or meeting an error that the question may never reach, ends the look.
        let is_complete = look(rules, id, asked, &mut findings, &budget.trial(STEPS)).is_ok();
        let warnings = game.lines().iter().enumerate().filter_map(|(index, line)| {
            warning(rules, game, line, findings.remove(&index).unwrap_or_default(), is_complete)
        });
        found.extend(warnings.take(MOST_WARNINGS_PER_GAME));
    }
    found
}

fn look(
    rules: &Rules,
    id: GameId,
    asked: &[State],
    findings: &mut HashMap<usize, Finding>,
    budget: &Budget,
) -> Result<()> {
    let game = rules.game(id);
    let own =
        asked.iter().filter(|state| state.game == id).take(MOST_ASKED_POSITIONS).map(|state| state.arguments.clone());
    let mut queue: VecDeque<Vec<Value>> = small_positions(game, own.clone().next()).into_iter().chain(own).collect();
    let mut seen = HashSet::default();
    let mut interpreter = Interpreter::new(rules, budget);
    interpreter.admits_instant = true;
    while let Some(arguments) = queue.pop_front().filter(|_| seen.len() < 2 * POSITIONS_PER_GAME) {
        if !seen.insert(arguments.clone()) || !interpreter.admits(id, &arguments).unwrap_or(false) {
            continue;
        }
        let here = || State { game: id, arguments: arguments.clone() };
        interpreter.pay_for_pieces(game.lines().len())?;
        interpreter.enter(&arguments, game.slots);
        for (index, line) in game.lines().iter().enumerate() {
            let finding = findings.entry(index).or_default();
            let is_single = matches!(line.leaves, Form::Game(..));
            if finding.has_moved && (is_single || finding.dropped_in_part.is_some()) {
                continue;
            }
            let mut attempts = 0;
            let outcome = interpreter.attempts(line, |inside, stray| {
                if let Some(stray) = stray {
                    let first =
                        if inside.parts().len() > 0 { &mut finding.dropped_in_part } else { &mut finding.dropped };
                    first.get_or_insert_with(|| Dropped { from: here(), outside: stray.state.clone() });
                } else {
                    finding.has_moved = true;
                }
                let has_lists = game.parameters.iter().any(|parameter| parameter.is_list);
                queue.extend(inside.parts().filter(|part| has_lists && part.0 == id).map(|part| part.1.to_vec()));
                attempts += 1;
                if attempts < ATTEMPTS_PER_LINE { Flow::Next } else { Flow::Stop }
            });
            match outcome {
                Err(error) if error.is_out_of_reach() => return Err(error),
                // An error may leave the interpreter in another frame.
                Err(_) => interpreter.enter(&arguments, game.slots),
                Ok(_) => {}
            }
        }
    }
    Ok(())
}

/// Every tuple of small integers, least first. A list is taken from the question.
fn small_positions(game: &GameRule, example: Option<Vec<Value>>) -> Vec<Vec<Value>> {
    let integers = game.parameters.iter().filter(|parameter| !parameter.is_list).count();
    let side = (POSITIONS_PER_GAME as f64).powf(1.0 / integers.max(1) as f64).min(LONGEST_SIDE) as i64;
    let mut tuples = vec![Vec::new()];
    for (index, parameter) in game.parameters.iter().enumerate() {
        let choices: Vec<Value> = if parameter.is_list {
            example.iter().map(|arguments| arguments[index].clone()).collect()
        } else {
            (0..side).map(Value::from).collect()
        };
        if let [only] = &choices[..] {
            tuples.iter_mut().for_each(|tuple: &mut Vec<Value>| tuple.push(only.clone()));
            continue;
        }
        let extended = |tuple: &Vec<Value>, choice: &Value| tuple.iter().chain([choice]).cloned().collect();
        tuples = tuples.iter().flat_map(|tuple| choices.iter().map(move |choice| extended(tuple, choice))).collect();
    }
    tuples.sort_by_key(|tuple| tuple.iter().filter_map(Value::small).sum::<i64>());
    tuples
}

fn warning(rules: &Rules, game: &GameRule, line: &Line, finding: Finding, is_complete: bool) -> Option<Warning> {
    let example = |dropped: &Dropped| {
        let [from, part] = [&dropped.from, &dropped.outside].map(|state| rules.brief(state.game, &state.arguments));
        EvaluationText::WouldLeave { from, part }
    };
    let warning = if let Some(dropped) = finding.dropped_in_part.filter(|_| !is_meant(line)) {
        Error::invalid(EvaluationText::PartlyOutside).note(|| example(&dropped)).hint(EvaluationText::VanishOrRuleOut)
    } else if !finding.has_moved && is_complete && starts_small(rules, game, line, finding.dropped.is_some()) {
        let hint = EvaluationText::WriteZeroForNone;
        let warning = Error::invalid(EvaluationText::IdleLine).hint(hint);
        match &finding.dropped {
            Some(dropped) => warning.note(|| example(dropped)),
            None => warning,
        }
    } else {
        return None;
    };
    Some(warning.at(&line.span).into_warning())
}

/// A fixed extra part, as in `g(n - 3) + g(1)`, is inside whether or not the move can be made.
fn is_meant(line: &Line) -> bool {
    let varies =
        |(_, arguments): &&(GameId, &[Expr])| arguments.iter().any(|argument| !argument.free_slots().is_empty());
    let is_plain = matches!(&line.leaves, Form::Sum(parts) if parts.iter().all(|part| matches!(part, Form::Game(..))));
    is_plain && line.leaves.calls().iter().filter(varies).count() == 1
}

/// Whether the positions looked at were enough for the line to show a move, if it has any.
fn starts_small(rules: &Rules, game: &GameRule, line: &Line, was_tried: bool) -> bool {
    let has_lists = game.parameters.iter().any(|parameter| parameter.is_list);
    if has_lists || game.parameters.len() > MOST_COVERED_ARGUMENTS {
        let is_negative = |argument: &Expr| argument.free_slots().is_empty() && argument.span.text().starts_with('-');
        return was_tried && line.leaves.calls().iter().any(|(_, arguments)| arguments.iter().any(is_negative));
    }
    let bound = Integer::small(SMALL / game.parameters.len().max(1) as i64);
    let roots = line.expressions().into_iter().chain(&game.condition);
    rules.largest_constant(roots).is_some_and(|largest| largest <= bound)
}
