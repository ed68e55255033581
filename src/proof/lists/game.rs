//! The game that a position with one list axis names, and the variables that stand for parts of that list.

use super::ListQuestion;
use crate::base::message::ProofText;
use crate::base::{Budget, Result};
use crate::proof::beyond_method;
use crate::proof::translate::quoted;
use crate::rules::program::{Clause, Expr, ExprKind, Form, GameId, GameRule, Play, Slot};
use crate::rules::{Formula, Function, Interpreter, Rules, Value};

/// Each takes two tracks of an automaton: for its place, and for its item.
pub(super) const MOST_CELLS: usize = 3;
pub(super) const MOST_FOLDS: usize = 3;
const MOST_ALIASES: usize = 8;

/// A frame with a list in it, and from `base` on the numbers that stand for that list.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub list: Slot,
    pub base: Slot,
}

impl Frame {
    pub fn length(self) -> Slot {
        self.base
    }

    /// The place of any one item, as a fold or a condition reads it.
    pub fn place(self) -> Slot {
        self.base + 1
    }

    pub fn item(self) -> Slot {
        self.base + 2
    }

    /// A cell is an item that a move reads or changes.
    pub fn cell_item(self, cell: usize) -> Slot {
        self.base + 3 + cell
    }

    pub fn cell_place(self, cell: usize) -> Slot {
        self.cell_item(MOST_CELLS + cell)
    }

    /// What a fold comes to on the whole list.
    pub fn total(self, fold: usize) -> Slot {
        self.cell_place(MOST_CELLS + fold)
    }

    pub fn end(self) -> Slot {
        self.total(MOST_FOLDS)
    }

    pub fn is_list(self, expr: &Expr) -> bool {
        expr.as_local() == Some(self.list)
    }

    pub fn with_length(self, expr: &Expr) -> Expr {
        match &expr.kind {
            ExprKind::Builtin(Function::Len, inner) if self.is_list(&inner[0]) => Expr::local(self.length()),
            _ => expr.map_children(&mut |child| self.with_length(child)),
        }
    }
}

/// A condition on a position, taken apart.
#[derive(Clone, Default)]
pub(super) struct Conditions {
    /// Each holds of every item.
    pub on_items: Vec<Expr>,
    pub on_length: Vec<Expr>,
    pub on_parameters: Vec<Expr>,
    /// Those of no such kind.
    pub others: Vec<Expr>,
}

impl Conditions {
    pub fn of(condition: Option<&Expr>, frame: Frame) -> Conditions {
        let mut all = Conditions::default();
        for conjunct in condition.into_iter().flat_map(Expr::conjuncts) {
            let (kind, expr) = match (of_each_item(conjunct, frame), frame.with_length(conjunct)) {
                (Some(of_item), _) => (&mut all.on_items, of_item),
                (_, whole) if whole.reads(frame.list) => (&mut all.others, conjunct.clone()),
                (_, whole) if whole.reads(frame.length()) => (&mut all.on_length, whole),
                (_, whole) => (&mut all.on_parameters, whole),
            };
            kind.push(expr);
        }
        all
    }

    /// A game's own `where` decides which moves there are, so none of it may be left out.
    pub fn whole(self) -> Result<Conditions> {
        match self.others.first() {
            Some(other) => Err(beyond_method(ProofText::NotPerItem { place: quoted(&other.span) })),
            None => Ok(self),
        }
    }
}

fn of_each_item(condition: &Expr, frame: Frame) -> Option<Expr> {
    let ExprKind::Builtin(Function::All, inner) = &condition.kind else { return None };
    let ExprKind::Comprehension(body, clauses) = &inner[0].kind else { return None };
    let [Clause::Each(slots, list)] = &clauses[..] else { return None };
    (slots.len() == 1 && frame.is_list(list) && !body.reads(frame.list))
        .then(|| body.substituted(&|slot| (slot == slots[0]).then(|| Expr::local(frame.item()))))
}

/// A position that is one game, in which each axis is one argument and the others are constants.
pub(super) struct ListGame<'a> {
    pub rules: &'a Rules,
    pub id: GameId,
    /// In the axes.
    pub arguments: Vec<Expr>,
    /// For each argument, its value unless it is an axis.
    pub fixed: Vec<Option<Value>>,
    /// The game's own frame, followed by the variables that the law and the domain bind.
    pub frame: Frame,
    pub law: Expr,
    pub domain: Option<Expr>,
    pub is_misere: bool,
}

impl<'a> ListGame<'a> {
    pub fn new(question: &ListQuestion<'a>, budget: &Budget) -> Result<ListGame<'a>> {
        let (rules, query, refusal) =
            (question.rules, &question.position.query, || beyond_method(ProofText::NotOneList));
        let (id, arguments) =
            played(rules, &query.whole()).filter(|_| !query.has_instant_wins(rules)).ok_or_else(refusal)?;
        let place_of = |axis| {
            let mut places = (0..arguments.len()).filter(|&place| arguments[place].as_local() == Some(axis));
            places.next().filter(|_| places.next().is_none())
        };
        let places: Vec<Slot> = (0..query.axes.len()).map(place_of).collect::<Option<_>>().ok_or_else(refusal)?;
        let mut interpreter = Interpreter::new(rules, budget);
        let mut value = |argument: &Expr| {
            interpreter.enter(&[], argument.slots_needed());
            argument.as_local().is_none().then(|| interpreter.value(argument)).transpose()
        };
        let fixed: Vec<Option<Value>> = arguments.iter().map(&mut value).collect::<Result<_>>()?;
        if fixed.iter().flatten().any(|value| value.integer().is_ok_and(|number| number.is_negative())) {
            return Err(refusal());
        }
        // A constant of an alias may bind variables, for which the question's frame has no room.
        let evaluated = |(argument, fixed): (Expr, &Option<Value>)| match fixed {
            Some(value) => Expr::new(ExprKind::Const(value.clone()), &argument.span),
            None => argument,
        };
        let arguments = arguments.into_iter().zip(&fixed).map(evaluated).collect();
        let own_slots = rules.game(id).slots;
        let in_frame =
            |formula: &Formula| formula.expr.renumbered(&|slot| places.get(slot).copied().unwrap_or(own_slots + slot));
        let base = own_slots + question.law.slots.max(question.domain.map_or(0, |domain| domain.slots));
        let frame = Frame { list: places[question.list_axis()?], base };
        let (law, domain) = (in_frame(question.law), question.domain.map(in_frame));
        Ok(ListGame { rules, id, arguments, fixed, frame, law, domain, is_misere: query.is_misere })
    }

    pub fn rule(&self) -> &'a GameRule {
        self.rules.game(self.id)
    }

    /// The arguments that are integer axes.
    pub fn parameters(&self) -> impl Iterator<Item = Slot> {
        (0..self.fixed.len()).filter(|&slot| self.fixed[slot].is_none() && slot != self.frame.list)
    }
}

impl ListQuestion<'_> {
    pub(super) fn list_axis(&self) -> Result<usize> {
        let mut lists = (0..self.position.are_lists.len()).filter(|&axis| self.position.are_lists[axis]);
        lists.next().filter(|_| lists.next().is_none()).ok_or_else(|| beyond_method(ProofText::NotOneList))
    }

    /// The game with moves that the position names, with its arguments in the axes and the law in its own frame.
    pub fn in_game(&self, budget: &Budget) -> Result<(GameId, Vec<Expr>, Expr)> {
        ListGame::new(self, budget).map(|game| (game.id, game.arguments, game.law))
    }
}

/// Past any aliases. Each argument is an axis or a constant.
fn played(rules: &Rules, position: &Form) -> Option<(GameId, Vec<Expr>)> {
    let are_plain =
        |arguments: &[Expr]| arguments.iter().all(|own| own.as_local().is_some() || own.free_slots().is_empty());
    let Form::Game(mut id, ref arguments, _) = *position else { return None };
    let mut arguments = Some(arguments.clone()).filter(|arguments| are_plain(arguments))?;
    for _ in 0..MOST_ALIASES {
        match &rules.game(id).play {
            Play::Moves(_) => return Some((id, arguments)),
            Play::Alias(Form::Game(inner, passed, _)) if are_plain(passed) => {
                let pass = |own: &Expr| own.as_local().map_or_else(|| own.clone(), |slot| arguments[slot].clone());
                (id, arguments) = (*inner, passed.iter().map(pass).collect());
            }
            Play::Alias(_) => return None,
        }
    }
    None
}
