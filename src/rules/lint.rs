//! Warnings, from a quick look at small positions. Nothing here changes an answer.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use super::Rules;
use super::interpret::{Flow, Interpreter};
use super::position::State;
use super::program::{Expr, Form, Game, GameId, Line};
use super::value::Value;
use crate::base::{Budget, Error, Integer, Result, Warning};

const STEPS: u64 = 60_000;
const POSITIONS_PER_GAME: usize = 600;
const ATTEMPTS_PER_LINE: usize = 64;
/// A generated rule may repeat one slip on thousands of lines.
const MOST_WARNINGS_PER_GAME: usize = 32;
/// A rule with a larger constant may have lines that only start beyond the positions looked at.
const SMALL: i64 = 12;

#[derive(Default)]
struct Finding {
    has_moved: bool,
    /// The first position at which a move was dropped, and the part that lay outside.
    dropped: Option<(State, State)>,
    dropped_in_part: Option<(State, State)>,
}

/// Looks at `games` and those that they lead to. `asked` are the positions of the question, which give list arguments a realistic look.
pub(crate) fn warnings(rules: &Rules, games: &[GameId], asked: &[State], budget: &Budget) -> Vec<Warning> {
    let mut found = Vec::new();
    for id in rules.reachable_games(games).into_iter().filter(|&id| rules.is_users(id)).take(32) {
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
    let own = asked.iter().filter(|state| state.game == id).take(8).map(|state| state.arguments.clone());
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
                let pair = |stray: &super::Stray| (here(), stray.state.clone());
                match stray {
                    None => finding.has_moved = true,
                    Some(stray) if inside.parts().len() > 0 => {
                        _ = finding.dropped_in_part.get_or_insert_with(|| pair(stray))
                    }
                    Some(stray) => _ = finding.dropped.get_or_insert_with(|| pair(stray)),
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
fn small_positions(game: &Game, example: Option<Vec<Value>>) -> Vec<Vec<Value>> {
    let integers = game.parameters.iter().filter(|parameter| !parameter.is_list).count();
    let side = (POSITIONS_PER_GAME as f64).powf(1.0 / integers.max(1) as f64).min(48.0) as i64;
    let mut tuples = vec![Vec::new()];
    for (index, parameter) in game.parameters.iter().enumerate() {
        let choices: Vec<Value> = match parameter.is_list {
            true => example.iter().map(|arguments| arguments[index].clone()).collect(),
            false => (0..side).map(Value::from).collect(),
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

fn warning(rules: &Rules, game: &Game, line: &Line, finding: Finding, is_complete: bool) -> Option<Warning> {
    let example = |(from, part): &(State, State)| {
        let [from, part] = [from, part].map(|state| rules.brief(state.game, &state.arguments));
        format!("from {from} it would leave {part}, which lies outside its game")
    };
    let warning = if let Some(dropped) = finding.dropped_in_part.filter(|_| !is_meant(line)) {
        Error::input("a move is dropped because only some of its parts lie outside the game")
            .note(|| example(&dropped))
            .hint("if that part should just vanish, write `max(..., 0)`; if the move is illegal, rule it out with `if`")
    } else if !finding.has_moved && is_complete && starts_small(rules, game, line, finding.dropped.is_some()) {
        let hint = "a position holds no negative number, so write 0 for \"none\"; or check the line's conditions";
        let warning = Error::input("this line yields no move at any small position").hint(hint);
        finding.dropped.iter().fold(warning, |warning, dropped| warning.note(|| example(dropped)))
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
fn starts_small(rules: &Rules, game: &Game, line: &Line, was_tried: bool) -> bool {
    let has_lists = game.parameters.iter().any(|parameter| parameter.is_list);
    if has_lists || game.parameters.len() > 3 {
        let is_negative = |argument: &Expr| argument.free_slots().is_empty() && argument.span.text().starts_with('-');
        return was_tried && line.leaves.calls().iter().any(|(_, arguments)| arguments.iter().any(is_negative));
    }
    let bound = Integer::small(SMALL / game.parameters.len().max(1) as i64);
    let roots = line.expressions().into_iter().chain(&game.condition);
    rules.largest_constant(roots).is_some_and(|largest| largest <= bound)
}
