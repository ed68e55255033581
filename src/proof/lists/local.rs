//! A line of a rule on a list, rewritten for the few items that it touches. What is left reads only integers.

use super::edits::Edited;
use super::folds::Folds;
use super::game::{Conditions, Frame, ListGame, MOST_CELLS};
use crate::base::message::ProofText;
use crate::base::{Error, Result, Span};
use crate::law::is_same;
use crate::proof::beyond_method;
use crate::proof::translate::{each, quoted};
use crate::rules::Affine;
use crate::rules::program::{Clause, Comparison, Expr, ExprKind, Form, Index, Line, Operator, Slot};

/// Each way through the clauses is a legal move.
pub(super) struct LocalMove {
    pub clauses: Vec<Clause>,
    /// The place of each cell. That of one which is not removed may lie outside the list, where the cell is not read.
    pub cells: Vec<Expr>,
    pub edited: Edited,
}

/// A move, as far as it is read.
#[derive(Clone)]
pub(super) struct Draft {
    pub clauses: Vec<Clause>,
    pub cells: Vec<Expr>,
    /// The variables that stand for edited lists.
    pub lists: Vec<(Slot, Edited)>,
    /// Each variable of a loop over the items, with one for the place of that item.
    pub places: Vec<(Slot, Slot)>,
}

pub(super) struct Localiser<'a> {
    pub game: &'a ListGame<'a>,
    pub frame: Frame,
    pub folds: Folds,
    /// The game's `where`.
    pub bounds: Conditions,
    /// The size of a frame for all the moves so far.
    pub slots: usize,
}

pub(super) fn not_local(span: &Span) -> Error {
    beyond_method(ProofText::NotLocal { place: quoted(span) })
}

impl Draft {
    /// Whether the bounds of the loops so far show that `low <= high`.
    pub fn shows(&self, low: &Expr, high: &Expr, frame: Frame) -> bool {
        let excess = Affine::of(low).zip(Affine::of(high)).and_then(|(low, high)| low.minus(&high));
        let largest = self.clauses.iter().rev().fold(excess, |excess, clause| match (excess?, clause) {
            (excess, Clause::Range(slot, low, high)) if excess.coefficient(*slot) != 0 => {
                excess.substitute(*slot, &Affine::of(if excess.coefficient(*slot) > 0 { high } else { low })?)
            }
            (excess, _) => Some(excess),
        });
        let is_at_most_zero = |excess: Affine| {
            excess.coefficient(frame.length()) <= 0
                && excess.without(frame.length()).as_number().is_some_and(|rest| rest <= 0)
        };
        largest.is_some_and(is_at_most_zero)
    }

    /// That the numbers ascend, where that is not plain to see.
    pub fn unless_shown(&self, ascending: &[Expr], frame: Frame) -> Option<Expr> {
        let open = ascending.windows(2).filter(|pair| !self.shows(&pair[0], &pair[1], frame));
        open.map(|pair| pair[0].clone().compared(Comparison::AtMost, pair[1].clone())).reduce(Expr::and)
    }

    /// From here on it is a fault unless they do.
    pub fn require(&mut self, ascending: &[Expr], frame: Frame, span: &Span) {
        self.clauses
            .extend(self.unless_shown(ascending, frame).map(|test| Clause::If(Expr::truth(true).only_if(test, span))));
    }

    pub fn cell(&mut self, place: Expr, span: &Span) -> Result<usize> {
        let is_equal =
            |own: &Expr| is_same(own, &place) || Affine::of(own).is_some_and(|own| Some(own) == Affine::of(&place));
        if let Some(cell) = self.cells.iter().position(is_equal) {
            return Ok(cell);
        }
        self.cells.push(place);
        if self.cells.len() > MOST_CELLS { Err(not_local(span)) } else { Ok(self.cells.len() - 1) }
    }
}

/// The bounds that an index of a list with this length must keep to.
pub(super) fn inside(place: &Expr, length: &Expr) -> [Expr; 3] {
    [Expr::literal(0), place.clone(), length.clone().by(Operator::Subtract, 1)]
}

impl<'a> Localiser<'a> {
    pub fn new(game: &'a ListGame<'a>) -> Result<Localiser<'a>> {
        let frame = game.frame;
        let bounds = Conditions::of(game.rule().condition.as_ref(), frame).whole()?;
        Ok(Localiser { game, frame, folds: Folds::new(frame, game.fixed.len()), bounds, slots: frame.end() })
    }

    pub fn new_slot(&mut self) -> Slot {
        self.slots += 1;
        self.slots - 1
    }

    pub fn length(&self) -> Expr {
        Expr::local(self.frame.length())
    }

    /// Together they have the moves of the lines, and every error that those have.
    pub fn moves(&mut self, lines: &[Line]) -> Result<Vec<LocalMove>> {
        each(lines, |line| {
            let start = Draft { clauses: Vec::new(), cells: Vec::new(), lists: Vec::new(), places: Vec::new() };
            let drafts = line
                .clauses
                .iter()
                .try_fold(vec![start], |drafts, clause| each(drafts, |draft| self.clause(clause, draft)))?;
            each(drafts, |draft| self.leaving(&line.leaves, draft, &line.span))
        })
    }

    fn clause(&mut self, clause: &Clause, mut draft: Draft) -> Result<Vec<Draft>> {
        match clause {
            Clause::Each(slots, list) if self.frame.is_list(list) && slots.len() == 1 => {
                let place = self.new_slot();
                draft.clauses.push(Clause::Range(place, Expr::literal(0), self.length().by(Operator::Subtract, 1)));
                let cell = draft.cell(Expr::local(place), &list.span)?;
                draft.clauses.push(Clause::Let(slots[0], Expr::local(self.frame.cell_item(cell))));
                draft.places.push((slots[0], place));
            }
            Clause::Let(slot, value) if self.is_whole_list(value, &draft) => {
                let named = |(mut draft, edited): (Draft, Edited)| {
                    draft.lists.push((*slot, edited));
                    draft
                };
                return Ok(self.edited(value, draft)?.into_iter().map(named).collect());
            }
            _ => {
                let parts = clause.expressions().into_iter().map(|expr| self.integer(expr, &mut draft));
                let mut parts = parts.collect::<Result<Vec<_>>>()?.into_iter();
                draft.clauses.push(clause.map(&mut |_| parts.next().expect("each expression has one")));
            }
        }
        Ok(vec![draft])
    }

    /// An expression that reads the list only through its length, its folds and a few items.
    pub fn integer(&mut self, expr: &Expr, draft: &mut Draft) -> Result<Expr> {
        if let Some(slot) = expr.as_local() {
            let is_list = slot == self.frame.list || draft.lists.iter().any(|(own, _)| *own == slot);
            return if is_list { Err(not_local(&expr.span)) } else { Ok(expr.clone()) };
        }
        if let Some(total) = expr.reads(self.frame.list).then(|| self.folds.of_whole(expr)).flatten() {
            return Ok(total);
        }
        if let ExprKind::Index(list, index) = &expr.kind
            && self.frame.is_list(list)
        {
            let place = self.place(index, &self.length(), draft, &expr.span)?;
            let test = draft.unless_shown(&inside(&place, &self.length()), self.frame);
            let item = Expr::new(ExprKind::Local(self.frame.cell_item(draft.cell(place, &expr.span)?)), &expr.span);
            return Ok(test.into_iter().fold(item, |item, test| item.only_if(test, &expr.span)));
        }
        let children = expr.children().into_iter().map(|child| self.integer(child, draft));
        let mut children = children.collect::<Result<Vec<_>>>()?.into_iter();
        Ok(expr.map_children(&mut |_| children.next().expect("each child has one")))
    }

    /// An index into a list of some length. It must be the same wherever the line evaluates it.
    pub fn place(&mut self, index: &Index, length: &Expr, draft: &mut Draft, span: &Span) -> Result<Expr> {
        let place = match index {
            Index::FromStart(at) => self.integer(at, draft)?,
            Index::FromEnd(back) => length.clone().by(Operator::Subtract, *back),
        };
        let is_settled = |slot: &Slot| {
            *slot < self.game.fixed.len()
                || (self.frame.base..self.frame.end()).contains(slot)
                || draft.clauses.iter().any(|clause| clause.slots().contains(slot))
        };
        if place.free_slots().iter().all(is_settled) { Ok(place) } else { Err(not_local(span)) }
    }

    fn leaving(&mut self, form: &Form, mut draft: Draft, span: &Span) -> Result<Vec<LocalMove>> {
        let list = self.frame.list;
        let stays = |(slot, argument): (Slot, &Expr)| slot == list || argument.as_local() == Some(slot);
        match form {
            Form::If(test, branches) => {
                let test = self.integer(test, &mut draft)?;
                each([test.clone(), test.negated()].into_iter().zip(branches.iter()), |(test, branch)| {
                    let mut draft = draft.clone();
                    draft.clauses.push(Clause::If(test));
                    self.leaving(branch, draft, span)
                })
            }
            Form::Game(id, arguments, _) if *id == self.game.id && arguments.iter().enumerate().all(stays) => {
                each(self.edited(&arguments[list], draft)?, |(draft, edited)| {
                    Ok(vec![self.legal(draft, edited, span)?])
                })
            }
            _ => Err(not_local(span)),
        }
    }

    /// With the conditions under which what it leaves lies inside the game.
    fn legal(&self, mut draft: Draft, edited: Edited, span: &Span) -> Result<LocalMove> {
        let (frame, bounds) = (self.frame, &self.bounds);
        if !edited.has_rest || edited.removed.is_empty() || !(edited.filters.is_empty() || bounds.on_length.is_empty())
        {
            return Err(not_local(span));
        }
        let with = |slot: Slot, meaning: Expr| {
            move |test: &Expr| test.substituted(&|own| (own == slot).then(|| meaning.clone()))
        };
        let added = || edited.added.iter().map(|added| Expr::local(added.slot));
        let are_natural = added().map(|item| item.compared(Comparison::AtLeast, Expr::literal(0)));
        let are_allowed = added().flat_map(|item| bounds.on_items.iter().map(with(frame.item(), item)));
        let is_long_enough =
            bounds.on_length.iter().map(with(frame.length(), self.length().by(Operator::Add, edited.growth())));
        draft.clauses.extend(are_natural.chain(are_allowed).chain(is_long_enough).map(Clause::If));
        Ok(LocalMove { clauses: draft.clauses, cells: draft.cells, edited })
    }
}
