//! The list that a move leaves, as the items that it removes and those that it adds.

use super::local::{Draft, Localiser, inside, not_local};
use crate::base::{Result, Span};
use crate::proof::translate::each;
use crate::rules::program::{Clause, Comparison, Expr, ExprKind, Index, Operator, Slot};
use crate::rules::{Affine, Function};

#[derive(Clone, Default)]
pub(super) struct Edited {
    /// Whether it has the items that the move does not remove.
    pub has_rest: bool,
    /// Cells. A move is read only if it is shown that no two of them are one.
    pub removed: Vec<usize>,
    pub added: Vec<Added>,
    /// Conditions on an item, which drop those of the rest that fail them.
    pub filters: Vec<Expr>,
    /// The index of each `remove_at` so far. `None` once the places of the items are not known.
    gone: Option<Vec<Expr>>,
    /// Whether the added items may stand in another order than they are written in.
    is_shuffled: bool,
}

#[derive(Clone)]
pub(super) struct Added {
    /// The variable that holds it.
    pub slot: Slot,
    /// The cell whose place it takes, if the edit keeps places.
    pub cell: Option<usize>,
}

type Alternatives = Vec<(Draft, Edited)>;

impl Edited {
    /// Whether every item of the rest stays where it was.
    pub fn keeps_places(&self) -> bool {
        self.gone.as_ref().is_some_and(Vec::is_empty)
    }

    /// Without what the filters drop.
    pub fn growth(&self) -> i64 {
        self.added.len() as i64 - self.removed.len() as i64
    }

    fn reordered(self) -> Edited {
        Edited { gone: None, is_shuffled: true, ..self }
    }
}

fn operands(list: &Expr) -> Vec<&Expr> {
    match &list.kind {
        ExprKind::Concat(pair) => pair.iter().flat_map(operands).collect(),
        _ => vec![list],
    }
}

fn under(mut draft: Draft, condition: Expr) -> Draft {
    draft.clauses.push(Clause::If(condition));
    draft
}

impl Localiser<'_> {
    /// Whether an expression is a list that is made from the whole of ours.
    pub(super) fn is_whole_list(&self, expr: &Expr, draft: &Draft) -> bool {
        match &expr.kind {
            ExprKind::Local(slot) => *slot == self.frame.list || draft.lists.iter().any(|(own, _)| own == slot),
            ExprKind::Replace(inner, ..) | ExprKind::Slice(inner, _) => self.is_whole_list(inner, draft),
            ExprKind::Builtin(Function::Sorted | Function::Reversed, inner) => self.is_whole_list(&inner[0], draft),
            ExprKind::Concat(pair) => pair.iter().any(|side| self.is_whole_list(side, draft)),
            ExprKind::If(three) => self.is_whole_list(&three[1], draft),
            ExprKind::Comprehension(_, clauses) => clauses
                .iter()
                .flat_map(Clause::expressions)
                .any(|own| own.reads(self.frame.list) || self.is_whole_list(own, draft)),
            _ => false,
        }
    }

    /// The alternatives exclude each other, and leave nothing out.
    pub(super) fn edited(&mut self, list: &Expr, mut draft: Draft) -> Result<Alternatives> {
        let span = &list.span;
        if let Some(items) = list.written_items() {
            let added = items.iter().map(|item| Ok(Added { slot: self.named(item, &mut draft)?, cell: None }));
            let edited = Edited { added: added.collect::<Result<_>>()?, ..Edited::default() };
            return Ok(vec![(draft, edited)]);
        }
        match &list.kind {
            _ if self.frame.is_list(list) => {
                Ok(vec![(draft, Edited { has_rest: true, gone: Some(Vec::new()), ..Edited::default() })])
            }
            ExprKind::Local(slot) => {
                let (_, edited) =
                    draft.lists.iter().find(|(own, _)| own == slot).cloned().ok_or_else(|| not_local(span))?;
                Ok(vec![(draft, edited)])
            }
            ExprKind::If(three) => {
                let test = self.integer(&three[0], &mut draft)?;
                let branches = [(test.clone(), &three[1]), (test.negated(), &three[2])];
                each(branches, |(test, branch)| self.edited(branch, under(draft.clone(), test)))
            }
            ExprKind::Builtin(Function::Sorted | Function::Reversed, inner) => Ok(self
                .edited(&inner[0], draft)?
                .into_iter()
                .map(|(draft, edited)| (draft, edited.reordered()))
                .collect()),
            ExprKind::Replace(inner, index, item) => each(self.edited(inner, draft)?, |(mut draft, mut edited)| {
                self.replace(index, item.as_deref(), &mut draft, &mut edited, span)?;
                Ok(vec![(draft, edited)])
            }),
            ExprKind::Concat(_) | ExprKind::Slice(..) => self.joined(&operands(list), draft, span),
            ExprKind::Comprehension(body, clauses) => match self.as_replacement(body, clauses) {
                Some(replacement) => self.edited(&Expr::new(replacement, span), draft),
                None => self.filtered(body, clauses, draft, span),
            },
            _ => Err(not_local(span)),
        }
    }

    fn named(&mut self, item: &Expr, draft: &mut Draft) -> Result<Slot> {
        let (value, slot) = (self.integer(item, draft)?, self.new_slot());
        draft.clauses.push(Clause::Let(slot, value));
        Ok(slot)
    }

    fn replace(
        &mut self,
        index: &Index,
        item: Option<&Expr>,
        draft: &mut Draft,
        edited: &mut Edited,
        span: &Span,
    ) -> Result<()> {
        let (frame, gone) = (self.frame, edited.gone.clone().ok_or_else(|| not_local(span))?);
        // The first item that is equal to the loop's own stands for it, but perhaps at another place.
        let equal = self.place_of_equal(index, draft).filter(|_| edited.removed.is_empty());
        let length = self.length().by(Operator::Subtract, gone.len());
        let place = equal.clone().map_or_else(|| self.place(index, &length, draft, span), Ok)?;
        draft.require(&inside(&place, &length), frame, span);
        let original = gone.iter().rfold(place.clone(), |place, gap| {
            let next = place.clone().by(Operator::Add, 1);
            match (draft.shows(&next, gap, frame), draft.shows(gap, &place, frame)) {
                (true, _) => place,
                (_, true) => next,
                _ => place.clone().compared(Comparison::Less, gap.clone()).choosing(place, next),
            }
        });
        let cell = draft.cell(original, span)?;
        edited.removed.push(cell);
        match item {
            Some(item) => edited.added.push(Added { slot: self.named(item, draft)?, cell: Some(cell) }),
            None => edited.gone = Some([gone, vec![place]].concat()),
        }
        edited.gone = edited.gone.take().filter(|_| equal.is_none());
        Ok(())
    }

    /// For `index(h, x)` in a loop `for x in h`, the place of that turn.
    fn place_of_equal(&self, index: &Index, draft: &Draft) -> Option<Expr> {
        let ExprKind::Builtin(Function::IndexOf, arguments) = &index.expression()?.kind else { return None };
        let (_, place) = draft.places.iter().find(|(item, _)| Some(*item) == arguments[1].as_local())?;
        self.frame.is_list(&arguments[0]).then(|| Expr::local(*place))
    }

    /// `[if j == i then x else h[j] for 0 <= j < len(h)]`, or `[h[j] for 0 <= j < len(h) if j != i]`.
    fn as_replacement(&self, body: &Expr, clauses: &[Clause]) -> Option<ExprKind> {
        let (Clause::Range(slot, low, high), rest) = clauses.split_first()? else { return None };
        let last = Affine::variable(self.frame.length()).shifted(-1);
        (low.small() == Some(0) && Affine::of(&self.frame.with_length(high)) == last).then_some(())?;
        let is_own_item = |expr: &Expr| {
            matches!(&expr.kind, ExprKind::Index(list, index)
            if self.frame.is_list(list) && index.expression().and_then(Expr::as_local) == Some(*slot))
        };
        let picked = |test: &Expr, wanted: Comparison| match &test.kind {
            ExprKind::Compare(comparison, sides) if *comparison == wanted => {
                let own = sides.iter().position(|side| side.as_local() == Some(*slot))?;
                Some(sides[1 - own].clone()).filter(|place| !place.reads(*slot))
            }
            _ => None,
        };
        let (place, item) = match (&body.kind, rest) {
            (_, [Clause::If(test)]) if is_own_item(body) => (picked(test, Comparison::Unequal)?, None),
            (ExprKind::If(three), []) if is_own_item(&three[2]) => {
                (picked(&three[0], Comparison::Equal)?, Some(&three[1]))
            }
            (ExprKind::If(three), []) if is_own_item(&three[1]) => {
                (picked(&three[0], Comparison::Unequal)?, Some(&three[2]))
            }
            _ => return None,
        };
        let item = item.map(|item| Box::new(item.substituted(&|own| (own == *slot).then(|| place.clone()))));
        Some(ExprKind::Replace(Box::new(Expr::local(self.frame.list)), Box::new(Index::FromStart(place)), item))
    }

    /// `[x for x in list if test]`.
    fn filtered(&mut self, body: &Expr, clauses: &[Clause], draft: Draft, span: &Span) -> Result<Alternatives> {
        let [Clause::Each(slots, inner), Clause::If(test)] = clauses else { return Err(not_local(span)) };
        let is_known = |slot: &Slot| slots.contains(slot) || *slot < self.game.fixed.len() && *slot != self.frame.list;
        if slots.len() != 1 || body.as_local() != Some(slots[0]) || !test.free_slots().iter().all(is_known) {
            return Err(not_local(span));
        }
        let keeps = |item: Slot| test.substituted(&|slot| (slot == slots[0]).then(|| Expr::local(item)));
        let item = self.frame.item();
        each(self.edited(inner, draft)?, |(draft, mut edited)| {
            let added = std::mem::take(&mut edited.added);
            edited.filters.extend(edited.has_rest.then(|| keeps(item)));
            added.into_iter().try_fold(vec![(draft, edited.reordered())], |alternatives, added| {
                each(alternatives, |(draft, without): (Draft, Edited)| {
                    let mut with = without.clone();
                    with.added.push(added.clone());
                    Ok(vec![
                        (under(draft.clone(), keeps(added.slot)), with),
                        (under(draft, keeps(added.slot).negated()), without),
                    ])
                })
            })
        })
    }

    /// Lists that follow each other. The rest stands in one of them, or is cut into slices with short gaps between.
    fn joined(&mut self, operands: &[&Expr], mut draft: Draft, span: &Span) -> Result<Alternatives> {
        let frame = self.frame;
        let slice_of = |operand: &Expr| match &operand.kind {
            ExprKind::Slice(list, ends) if frame.is_list(list) => Some(Ok(ends.clone())),
            ExprKind::Slice(..) => Some(Err(not_local(span))),
            _ => None,
        };
        let slices: Vec<_> = operands.iter().filter_map(|operand| slice_of(operand)).collect::<Result<_>>()?;
        let gaps = self.gaps(slices.iter().map(|ends| &**ends), &mut draft, span)?;
        let start = Edited {
            has_rest: !slices.is_empty(),
            removed: gaps.concat(),
            gone: (!slices.is_empty()).then(Vec::new),
            ..Edited::default()
        };
        let (mut alternatives, mut gap) = (vec![(draft, start)], 0);
        for operand in operands {
            if slice_of(operand).is_some() {
                gap += 1;
                continue;
            }
            alternatives = each(alternatives, |(draft, before)| {
                each(self.edited(operand, draft)?, |(draft, more)| {
                    Ok(vec![(draft, before.clone().followed_by(more, gaps.get(gap)).ok_or_else(|| not_local(span))?)])
                })
            })?;
        }
        for (_, edited) in &mut alternatives {
            let fills_gaps = edited.growth() == 0 && edited.added.iter().all(|added| added.cell.is_some());
            edited.gone = edited.gone.take().filter(|_| fills_gaps && !edited.is_shuffled);
        }
        Ok(alternatives)
    }

    /// The cells before the first slice, between each two, and after the last.
    fn gaps<'e>(
        &mut self,
        slices: impl Iterator<Item = &'e [Index; 2]>,
        draft: &mut Draft,
        span: &Span,
    ) -> Result<Vec<Vec<usize>>> {
        let mut borders = vec![Expr::literal(0)];
        for end in slices.flatten() {
            borders.push(self.place(end, &self.length(), draft, span)?);
        }
        if borders.len() == 1 {
            return Ok(Vec::new());
        }
        borders.push(self.length());
        draft.require(&borders, self.frame, span);
        let mut gap = |ends: &[Expr]| {
            let width =
                Affine::of(&ends[1]).zip(Affine::of(&ends[0])).and_then(|(to, from)| to.minus(&from)?.as_number());
            let places = 0..width.filter(|&width| width >= 0).ok_or_else(|| not_local(span))?;
            places.map(|offset| draft.cell(ends[0].clone().by(Operator::Add, offset), span)).collect()
        };
        borders.chunks(2).map(&mut gap).collect()
    }
}

impl Edited {
    /// `None` if both have the rest. The new items take the places of those cells of a gap that are still free.
    fn followed_by(mut self, more: Edited, gap: Option<&Vec<usize>>) -> Option<Edited> {
        if self.has_rest && more.has_rest {
            return None;
        }
        for Added { slot, .. } in more.added {
            let is_free = |cell: &&usize| self.added.iter().all(|added| added.cell != Some(**cell));
            let cell = gap.and_then(|gap| gap.iter().find(is_free)).copied();
            self.added.push(Added { slot, cell });
        }
        self.has_rest |= more.has_rest;
        self.is_shuffled |= more.is_shuffled;
        self.removed.extend(more.removed);
        self.filters.extend(more.filters);
        Some(self)
    }
}
