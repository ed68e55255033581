//! A list whose length no move changes is so many integers. Rules that are rewritten that way get the tables, the laws
//! and the proofs of games on integers.

use indexmap::{IndexMap, IndexSet};

use super::{Bindings, FOLDING_STEPS, Specialiser};
use crate::base::Budget;
use crate::rules::program::{Expr, ExprKind, Form, GameId, GameRule, Packing, Parameter, Play, Slot};
use crate::rules::{Interpreter, Query, Rules, tighten};
use crate::shape::unchanging_arguments;

/// With more items, a table that fits in memory has too short a side to show anything.
const LONGEST_SPREAD: usize = 6;
/// For each line of the rule: enough for three nested loops over the places of six items.
const MOST_LINES: usize = 256;

/// The length of each list argument that is spread.
type Lengths = IndexMap<(GameId, Slot), usize>;

enum Failure {
    /// One more list turned out to change, so that the calls which were rewritten so far are out of date.
    Longer((GameId, Slot), usize),
    Unspreadable,
}

/// `None` unless the position gives one of the user's games a short list, and play from it keeps the length of each
/// list that it changes.
pub(crate) fn with_lists_spread(rules: &Rules, query: &Query, budget: &Budget) -> Option<Rules> {
    let mut lengths = Lengths::new();
    let mut roots = Vec::new();
    for term in &query.terms {
        let Form::Game(game, arguments, _) = term else { return None };
        roots.push(*game);
        let own = rules.game(*game);
        if own.packing.is_some() || !rules.is_users(*game) || !own.parameters.iter().any(|own| own.is_list) {
            continue;
        }
        let unchanging = unchanging_arguments(rules, *game, &vec![false; arguments.len()]);
        for (slot, argument) in arguments.iter().enumerate().filter(|&(slot, _)| own.parameters[slot].is_list) {
            if !unchanging[slot] || !argument.free_slots().is_empty() {
                let items = argument.written_items().filter(|items| (1..=LONGEST_SPREAD).contains(&items.len()))?;
                let is_flat = items.iter().all(|item| item.is_plainly_integer(&|_| true));
                (is_flat && *lengths.entry((*game, slot)).or_insert(items.len()) == items.len()).then_some(())?;
            }
        }
    }
    // A game may be named twice, once with a list that was not looked at.
    let fits = |(game, arguments): (GameId, &[Expr])| {
        let mut spread = lengths.iter().filter(|((own, _), _)| *own == game);
        spread.all(|((_, slot), &length)| arguments[*slot].written_items().is_some_and(|items| items.len() == length))
    };
    let builds_list = |game: &GameRule| {
        let arguments = game.forms().into_iter().flat_map(Form::calls).flat_map(|(_, arguments)| arguments);
        arguments.into_iter().any(|argument| matches!(argument.kind, ExprKind::List(_)))
    };
    let has_list =
        !lengths.is_empty() || roots.iter().any(|&game| rules.is_users(game) && builds_list(rules.game(game)));
    if !has_list || !query.terms.iter().flat_map(Form::calls).all(fits) || query.has_instant_wins(rules) {
        return None;
    }
    let trial = budget.trial(FOLDING_STEPS);
    loop {
        match spread_games(rules, &roots, &lengths, &trial) {
            Ok(games) => {
                let has_moves =
                    |(_, game): (_, &GameRule)| game.packing.is_some() && matches!(game.play, Play::Moves(_));
                return games.iter().any(has_moves).then(|| rules.with_only(games));
            }
            Err(Failure::Longer(list, length)) if !roots.contains(&list.0) => drop(lengths.insert(list, length)),
            Err(_) => return None,
        }
    }
}

/// The user's games that play reaches.
fn spread_games(
    rules: &Rules,
    roots: &[GameId],
    lengths: &Lengths,
    budget: &Budget,
) -> Result<IndexMap<GameId, GameRule>, Failure> {
    let mut reached: IndexSet<GameId> = roots.iter().copied().filter(|&game| rules.is_users(game)).collect();
    let mut games = IndexMap::new();
    while let Some(&id) = reached.get_index(games.len()) {
        let game = spread_game(rules, id, lengths, budget)?;
        let callees = game.forms().into_iter().flat_map(Form::calls).map(|(callee, _)| callee);
        reached.extend(callees.filter(|&callee| rules.is_users(callee)));
        games.insert(id, game);
    }
    Ok(games)
}

fn spread_game(rules: &Rules, id: GameId, lengths: &Lengths, budget: &Budget) -> Result<GameRule, Failure> {
    let game = rules.game(id);
    let (mut parameters, mut bindings): (Vec<Parameter>, Bindings) = (Vec::new(), vec![None; game.slots]);
    let packing = Packing((0..game.parameters.len()).map(|slot| lengths.get(&(id, slot)).copied()).collect());
    for (slot, (own, length)) in game.parameters.iter().zip(&packing.0).enumerate() {
        let first = parameters.len();
        let local = |slot| Expr::new(ExprKind::Local(slot), &game.span);
        bindings[slot] =
            Some(length.map_or(local(first), |length| Expr::list((first..first + length).map(local).collect())));
        match length {
            None => parameters.push(own.clone()),
            Some(length) => parameters.extend((0..*length).map(|at| item_of(own, at, game))),
        }
    }
    let is_integer = parameters.iter().map(|parameter| !parameter.is_list).collect();
    let mut this =
        Specialiser { knows_lists: true, ..Specialiser::new(rules, Interpreter::new(rules, budget), is_integer) };
    let condition =
        game.condition.as_ref().map(|own| Expr { span: own.span.clone(), ..this.expression(own, &mut bindings) });
    let condition_slots = this.is_integer.len();
    let play = match &game.play {
        Play::Alias(form) => {
            let mut form = this.form(form, &mut bindings).ok_or(Failure::Unspreadable)?;
            this.spread_calls(&mut form, lengths)?;
            Play::Alias(form)
        }
        Play::Moves(own) => {
            let integers: Vec<Slot> = (0..parameters.len()).filter(|&slot| !parameters[slot].is_list).collect();
            let mut lines = Vec::new();
            for line in own {
                this.unroll(line, 0, Vec::new(), MOST_LINES, &mut bindings, &mut lines).ok_or(Failure::Unspreadable)?;
            }
            for line in &mut lines {
                this.spread_calls(&mut line.leaves, lengths)?;
                tighten(line, &integers);
            }
            Play::Moves(lines)
        }
    };
    let packing = packing.0.iter().any(Option::is_some).then_some(packing);
    Ok(GameRule { parameters, condition, condition_slots, play, slots: this.is_integer.len(), packing, ..game.clone() })
}

/// `h0` for the first item of `h`, unless an argument begins like that.
fn item_of(list: &Parameter, at: usize, game: &GameRule) -> Parameter {
    let mut stem = list.name.clone();
    let is_taken = |stem: &str| game.parameters.iter().any(|own| own.name != list.name && own.name.starts_with(stem));
    while is_taken(&stem) {
        stem.push('_');
    }
    Parameter { name: format!("{stem}{at}"), is_list: false }
}

impl Specialiser<'_> {
    fn spread_calls(&self, form: &mut Form, lengths: &Lengths) -> Result<(), Failure> {
        let (game, arguments) = match form {
            Form::Game(game, arguments, _) if self.rules.is_users(*game) => (*game, arguments),
            Form::Game(..) | Form::Outside => return Ok(()),
            Form::Sum(parts) => return parts.iter_mut().try_for_each(|part| self.spread_calls(part, lengths)),
            Form::If(_, branches) => return branches.iter_mut().try_for_each(|own| self.spread_calls(own, lengths)),
            Form::Copies(_, inner) | Form::Each(inner, _) => return self.spread_calls(inner, lengths),
        };
        for (slot, argument) in std::mem::take(arguments).into_iter().enumerate() {
            let is_handed_on = matches!(argument.kind, ExprKind::Const(_) | ExprKind::Local(_));
            match (lengths.get(&(game, slot)), self.integers(&argument)) {
                (Some(&length), Some(items)) if items.len() == length => arguments.extend(items),
                (None, _) if is_handed_on || !self.rules.game(game).parameters[slot].is_list => {
                    arguments.push(argument)
                }
                (None, Some(items)) if (1..=LONGEST_SPREAD).contains(&items.len()) => {
                    return Err(Failure::Longer((game, slot), items.len()));
                }
                _ => return Err(Failure::Unspreadable),
            }
        }
        Ok(())
    }
}
