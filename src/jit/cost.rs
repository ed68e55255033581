//! What compiling a rule costs, and when that is worth paying.
//!
//! The code generator cannot be stopped, and its time and memory grow with the square of a function's size. So the size
//! is counted first: a small rule is compiled at once, a larger one after the interpreter has worked about as long as
//! compiling takes, and a huge one never.

use crate::base::Budget;
use crate::rules::Rules;
use crate::rules::program::{Clause, Expr, ExprKind, Form, GameId, GameRule, Line};
use crate::shape::Family;

/// Sizes are in expressions. A look-up in the table, with its careful version, makes as much code as this many.
const PART: u64 = 16;
/// And so does a loop.
const LOOP: u64 = 16;
/// A constant list is only copied, and its size counts once for this many items.
const ITEMS_PER_UNIT: u64 = 1024;
/// About 75 plain lines, which compile in under a tenth of a second.
const MOST_AT_ONCE: u64 = 2000;
/// About 600 plain lines, past which compiling would overrun a short time limit.
const MOST_EVER: u64 = 16_000;
/// Compiling a unit takes about as long as interpreting this many lines.
const LINES_PER_UNIT: u64 = 256;
const STEPS_PER_UNIT: u64 = 2000;
/// Where values may be lists, each expression checks types and indices, and makes so many times the code.
const FOR_LISTS: u64 = 2;
/// The code generator's peak at the largest size, for each unit.
const BYTES_PER_UNIT: u64 = 6 << 10;

/// The size of the code of all the games of a family, which are compiled anew together.
pub(crate) struct Cost {
    size: u64,
}

impl Cost {
    pub fn of(family: &Family) -> Cost {
        let conditions = family.members.iter().map(|member| member.condition.as_ref().map_or(0, size_of_expression));
        let mut size = conditions.clone().sum();
        // Each part repeats the `where` of its game.
        let part = PART + conditions.max().unwrap_or(0);
        size +=
            family.members.iter().flat_map(|member| &member.lines).map(|line| size_of_line(line, part)).sum::<u64>();
        Cost { size }
    }

    /// Of the code of a search from a game, in which each alias is written out where it is named.
    pub fn of_search(rules: &Rules, root: GameId) -> Cost {
        let games: Vec<&GameRule> = rules.reachable_games(&[root]).into_iter().map(|game| rules.game(game)).collect();
        let (aliases, played): (Vec<&GameRule>, Vec<&GameRule>) =
            games.iter().partition(|game| game.lines().is_empty());
        let conditions = played.iter().flat_map(|game| &game.condition).map(size_of_expression);
        let named = aliases.iter().flat_map(|alias| alias.expressions()).map(size_of_expression);
        let part = PART + conditions.max().unwrap_or(0) + named.sum::<u64>();
        let lines = played.iter().flat_map(|game| game.lines()).map(|line| size_of_line(line, part));
        let definitions = rules.reachable_definitions(games.iter().flat_map(|game| game.expressions()));
        let bodies = definitions.iter().map(|definition| size_of_expression(&definition.body));
        Cost { size: FOR_LISTS * lines.chain(bodies).sum::<u64>() }
    }

    pub fn steps(&self) -> u64 {
        self.size * STEPS_PER_UNIT
    }

    /// `interpreted` counts the lines and moves that the interpreter has gone through for want of the code.
    pub fn is_worth_paying(&self, interpreted: u64, budget: &Budget) -> bool {
        if self.size <= MOST_AT_ONCE {
            return true;
        }
        self.size <= MOST_EVER
            && interpreted >= self.size * LINES_PER_UNIT
            && self.size * BYTES_PER_UNIT <= budget.memory_left() as u64
    }
}

fn size_of_loops(clauses: &[Clause]) -> u64 {
    LOOP * clauses.iter().filter(|clause| matches!(clause, Clause::Range(..) | Clause::Each(..))).count() as u64
}

fn size_of_expression(expr: &Expr) -> u64 {
    let mut size = 0;
    expr.walk(&mut |expr| {
        size += 1 + match &expr.kind {
            ExprKind::Const(value) => value.items().len() as u64 / ITEMS_PER_UNIT,
            ExprKind::Comprehension(_, clauses) => size_of_loops(clauses),
            _ => 0,
        }
    });
    size
}

fn size_of_line(line: &Line, part: u64) -> u64 {
    let mut size = line.expressions().into_iter().map(size_of_expression).sum::<u64>() + size_of_loops(&line.clauses);
    line.leaves.walk(&mut |form| {
        size += match form {
            Form::Game(..) => part,
            Form::Each(_, clauses) => size_of_loops(clauses),
            _ => 1,
        }
    });
    size
}
