//! A game on integers with its unchanging arguments folded in, together with the games that it moves to.

use indexmap::IndexMap;

use super::specialise::Specialiser;
use crate::base::{Budget, Result};
use crate::rules::program::{Expr, ExprKind, GameId, Line, Play, Slot};
use crate::rules::{Interpreter, Rules, Value};

/// More axes than this leave no room for a table.
pub(crate) const MAX_AXES: usize = 12;

/// All the positions of one game that share the arguments which no move changes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slice {
    pub game: GameId,
    /// `None` marks an axis.
    pub fixed: Vec<Option<Value>>,
}

impl Slice {
    /// The arguments that are axes, which are also their slots.
    pub fn axes(&self) -> impl Iterator<Item = Slot> {
        self.fixed.iter().enumerate().filter(|(_, fixed)| fixed.is_none()).map(|(slot, _)| slot)
    }

    pub fn arguments(&self, cell: &[usize]) -> Vec<Value> {
        let mut cell = cell.iter();
        self.fixed
            .iter()
            .map(|fixed| fixed.clone().unwrap_or_else(|| cell.next().copied().unwrap_or(0).into()))
            .collect()
    }

    pub fn holds(&self, game: GameId, arguments: &[Value]) -> bool {
        game == self.game
            && self.fixed.iter().zip(arguments).all(|(fixed, own)| fixed.as_ref().is_none_or(|fixed| fixed == own))
    }

    /// A slice for each game that play from this one can reach, but for aliases.
    pub fn reached(&self, rules: &Rules) -> Vec<Slice> {
        let open: Vec<bool> = self.fixed.iter().map(Option::is_none).collect();
        let value = |origin| match origin {
            Origin::Argument(index) => self.fixed[index].clone(),
            Origin::Literal(value) => Some(value),
            Origin::Varying => None,
        };
        let games = origins(rules, self.game, &open).into_iter();
        games
            .filter(|(game, _)| matches!(rules.game(*game).play, Play::Moves(_)))
            .map(|(game, origins)| Slice { game, fixed: origins.into_iter().map(value).collect() })
            .collect()
    }

    /// `None` if an axis is too large to index anything.
    pub fn cell(&self, arguments: &[Value]) -> Option<Vec<usize>> {
        self.axes().map(|slot| arguments[slot].integer().ok()?.to_usize()).collect()
    }
}

/// One game's rule, rewritten for a slice: constants folded, functions and aliases inlined, labels dropped.
/// It has the same moves as the original, and fails wherever the original does.
#[derive(Clone)]
pub(crate) struct Member {
    pub slice: Slice,
    pub axes: Vec<Slot>,
    pub condition: Option<Expr>,
    pub lines: Vec<Line>,
    pub slots: usize,
}

impl Member {
    /// Whether a cell lies inside the game. The interpreter must be in a frame of the member's size,
    /// and is left with the cell's variables set.
    #[inline]
    pub fn admits(&self, cell: &[usize], interpreter: &mut Interpreter) -> Result<bool> {
        self.axes.iter().zip(cell).for_each(|(&slot, &at)| interpreter.set_word(slot, at as i64));
        self.condition.as_ref().map_or(Ok(true), |condition| interpreter.truth(condition))
    }
}

/// The first member is the game that was asked about.
#[derive(Clone)]
pub(crate) struct Family {
    pub members: Vec<Member>,
}

impl Family {
    /// `None` if a list changes in play. Loops over constants are unrolled into at most `most_lines` lines a game.
    pub fn new(rules: &Rules, root: &Slice, most_lines: usize, budget: &Budget) -> Option<Family> {
        let mut members = Vec::new();
        for slice in root.reached(rules) {
            let axes: Vec<Slot> = slice.axes().collect();
            if axes.len() > MAX_AXES || axes.iter().any(|&slot| rules.game(slice.game).parameters[slot].is_list) {
                return None;
            }
            members.push(Specialiser::member(rules, slice, most_lines, budget)?);
        }
        (members.first()?.slice == *root).then_some(Family { members })
    }

    pub fn member_of(&self, game: GameId) -> Option<usize> {
        self.members.iter().position(|member| member.slice.game == game)
    }

    /// The only member, if play never leaves it.
    pub fn into_single(mut self) -> Option<Member> {
        self.members.pop().filter(|_| self.members.is_empty())
    }
}

/// For each argument of `game`, whether it is the same in every position of that game that play reaches.
/// The arguments marked `open` count as changing.
pub(crate) fn unchanging_arguments(rules: &Rules, game: GameId, open: &[bool]) -> Vec<bool> {
    origins(rules, game, open)[0].iter().map(|origin| *origin != Origin::Varying).collect()
}

/// Where an argument's value comes from, in all reachable positions of its game.
#[derive(Clone, PartialEq)]
enum Origin {
    /// An argument of the starting position.
    Argument(usize),
    Literal(Value),
    Varying,
}

fn origins(rules: &Rules, root: GameId, open: &[bool]) -> IndexMap<GameId, Vec<Origin>> {
    let start =
        open.iter().enumerate().map(|(index, &open)| if open { Origin::Varying } else { Origin::Argument(index) });
    let mut known = IndexMap::from([(root, start.collect::<Vec<_>>())]);
    let mut pending = vec![root];
    while let Some(game) = pending.pop() {
        for (callee, arguments) in rules.game(game).forms().iter().flat_map(|form| form.calls()) {
            let origin = |argument: &Expr| match &argument.kind {
                ExprKind::Const(value) => Origin::Literal(value.clone()),
                ExprKind::Local(slot) => known[&game].get(*slot).cloned().unwrap_or(Origin::Varying),
                _ => Origin::Varying,
            };
            let mut passed: Vec<Origin> = arguments.iter().map(origin).collect();
            for (new, old) in passed.iter_mut().zip(known.get(&callee).into_iter().flatten()) {
                if new != old {
                    *new = Origin::Varying;
                }
            }
            if known.insert(callee, passed.clone()) != Some(passed) {
                pending.push(callee);
            }
        }
    }
    known
}
