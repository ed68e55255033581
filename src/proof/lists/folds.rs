//! Reading an expression as one in a few folds. A fold adds up, or xors, one term for each item of the list; the term may
//! read the item's place and the length. Counts, `all`, `any` and bounds on the extremes are sums too.

use super::game::{Frame, MOST_FOLDS};
use crate::base::Result;
use crate::base::message::ProofText;
use crate::law::in_language;
use crate::proof::beyond_method;

use crate::rules::program::{Clause, Comparison, Expr, ExprKind, Index, Operator, Slot, Stride};
use crate::rules::{Affine, Function, cannot_fail};

#[derive(Clone)]
pub(super) struct Fold {
    pub is_xor: bool,
    /// In the frame's item, place and length, and in the parameters.
    pub term: Expr,
    /// Two folds that are written alike are one.
    text: Option<String>,
}

#[derive(Clone)]
pub(super) struct Folds {
    frame: Frame,
    /// The game's arguments stand before this slot.
    arguments: usize,
    pub list: Vec<Fold>,
}

/// A list with at most one item for each item of the frame's list.
struct View {
    /// Conditions and names only.
    clauses: Vec<Clause>,
    item: Expr,
    /// `None` where they are not known.
    places: Option<Places>,
}

/// Where an item stands in a view, and how long that is.
struct Places {
    place: Expr,
    length: Expr,
}

fn one_if(condition: Expr) -> Expr {
    condition.choosing(Expr::literal(1), Expr::literal(0))
}

fn is_positive(number: Expr) -> Expr {
    number.compared(Comparison::Greater, Expr::literal(0))
}

impl View {
    fn only_where(mut self, condition: Expr) -> View {
        self.clauses.push(Clause::If(condition));
        self
    }

    fn term(&self, of_item: impl FnOnce(Expr) -> Expr) -> Expr {
        self.clauses.iter().rfold(of_item(self.item.clone()), |inner, clause| match clause {
            Clause::Let(slot, value) => Expr::new(ExprKind::Let(*slot, Box::new([value.clone(), inner])), &value.span),
            clause => clause.expressions()[0].clone().choosing(inner, Expr::literal(0)),
        })
    }

    fn sliced(mut self, [from, to]: &[Index; 2]) -> Option<View> {
        let Places { place, length } = self.places.take()?;
        let border = |index: &Index| match index {
            Index::FromStart(at) => at.small().filter(|&at| at >= 0).map(Expr::literal),
            Index::FromEnd(back) => Some(length.clone().by(Operator::Subtract, *back).by(Operator::Max, 0)),
        };
        let (start, mut end) = (border(from)?, length.clone());
        if !matches!(to, Index::FromEnd(0)) {
            end = border(to)?.with(Operator::Min, end);
            self = self.only_where(place.clone().compared(Comparison::Less, end.clone()));
        }
        let length = end.with(Operator::Subtract, start.clone()).by(Operator::Max, 0);
        let places = Some(Places { place: place.clone().with(Operator::Subtract, start.clone()), length });
        Some(View { places, ..self.only_where(place.compared(Comparison::AtLeast, start)) })
    }

    fn stepped(mut self, stride: &Stride) -> Option<View> {
        let (Places { place, length }, step) = (self.places.take()?, stride.step.small().filter(|&step| step != 0)?);
        let distance = match (&stride.from, &stride.to, step > 0) {
            (None, None, true) => place,
            (Some(Index::FromStart(at)), None, true) => place.by(Operator::Subtract, at.small().filter(|&at| at >= 0)?),
            (None, None, false) => length.by(Operator::Subtract, 1).with(Operator::Subtract, place),
            (Some(Index::FromEnd(back)), None, false) if *back > 0 => {
                length.by(Operator::Subtract, *back).with(Operator::Subtract, place)
            }
            _ => return None,
        };
        let is_hit = distance.clone().by(Operator::Remainder, step.checked_abs()?).equals(0);
        Some(self.only_where(distance.compared(Comparison::AtLeast, Expr::literal(0)).and(is_hit)))
    }
}

impl Folds {
    pub fn new(frame: Frame, arguments: usize) -> Folds {
        Folds { frame, arguments, list: Vec::new() }
    }

    pub fn any_reads(&self, slot: Slot) -> bool {
        self.list.iter().any(|fold| fold.term.reads(slot))
    }

    /// The expression with a total in place of each fold. It fails if the list is read in any other way.
    pub fn folded(&mut self, expr: &Expr) -> Result<Expr> {
        let folded = self.replaced(expr);
        match folded.reads(self.frame.list) {
            true => Err(beyond_method(ProofText::NotFolds)),
            false => Ok(folded),
        }
    }

    fn replaced(&mut self, expr: &Expr) -> Expr {
        if !expr.reads(self.frame.list) {
            return expr.clone();
        }
        self.of_whole(expr)
            .or_else(|| self.of_one_item(expr))
            .unwrap_or_else(|| expr.map_children(&mut |child| self.replaced(child)))
    }

    /// `None` unless the expression itself is a fold, or a test of one.
    pub fn of_whole(&mut self, expr: &Expr) -> Option<Expr> {
        match &expr.kind {
            ExprKind::Builtin(Function::Len, inner) if self.frame.is_list(&inner[0]) => {
                Some(Expr::local(self.frame.length()))
            }
            ExprKind::Builtin(function, arguments) => {
                let view = self.view(&arguments[0])?;
                match (function, arguments.get(1)) {
                    (Function::Sum | Function::Xor, None) => {
                        self.total(*function == Function::Xor, view.term(|item| item))
                    }
                    (Function::Len, None) => self.count(&view, |_| Expr::truth(true)),
                    (Function::Count, None) => self.count(&view, |item| item),
                    (Function::Count, Some(sought)) => self.count_equal(&view, sought),
                    (Function::All, None) => Some(self.count(&view, Expr::negated)?.equals(0)),
                    (Function::Any, None) => self.count(&view, |item| item).map(is_positive),
                    _ => None,
                }
            }
            ExprKind::Contains(pair) => self.count_equal(&self.view(&pair[1])?, &pair[0]).map(is_positive),
            ExprKind::Compare(comparison, pair) => self
                .of_extreme(*comparison, [&pair[0], &pair[1]])
                .or_else(|| self.of_extreme(comparison.mirrored(), [&pair[1], &pair[0]])),
            _ => None,
        }
    }

    fn count_equal(&mut self, view: &View, sought: &Expr) -> Option<Expr> {
        // Anything else might be an error, also where the list is empty.
        matches!(sought.kind, ExprKind::Const(_) | ExprKind::Local(_)).then_some(())?;
        self.count(view, |item| item.compared(Comparison::Equal, sought.clone()))
    }

    /// A comparison of the greatest or the least item with a constant.
    fn of_extreme(&mut self, comparison: Comparison, [extreme, bound]: [&Expr; 2]) -> Option<Expr> {
        let ExprKind::Builtin(function @ (Function::Max | Function::Min), inner) = &extreme.kind else { return None };
        let (view, is_max) = (self.view(&inner[0])?, *function == Function::Max);
        bound.small()?;
        let (beyond, reaching) =
            if is_max { (Comparison::Greater, Comparison::AtLeast) } else { (Comparison::Less, Comparison::AtMost) };
        let mut some = |test: Comparison| self.count(&view, |item| item.compared(test, bound.clone())).map(is_positive);
        let holds = match comparison {
            _ if comparison == beyond || comparison == reaching => some(comparison)?,
            Comparison::Equal => some(reaching)?.and(some(beyond)?.negated()),
            Comparison::Unequal => some(reaching)?.negated().or(some(beyond)?),
            _ => some(comparison.negated())?.negated(),
        };
        let length = match view.places.as_ref() {
            Some(places) => places.length.clone(),
            None => self.count(&view, |_| Expr::truth(true))?,
        };
        Some(holds.only_if(is_positive(length), &extreme.span))
    }

    /// An item at a fixed distance from an end is the xor of that item alone.
    fn of_one_item(&mut self, expr: &Expr) -> Option<Expr> {
        let ExprKind::Index(list, index) = &expr.kind else { return None };
        let length = Some(Expr::local(self.frame.length())).filter(|_| self.frame.is_list(list))?;
        let (place, needed) = match &**index {
            Index::FromStart(at) => (at.clone(), at.small().filter(|&at| at >= 0)?.checked_add(1)?),
            Index::FromEnd(back) => {
                (length.clone().by(Operator::Subtract, *back), i64::try_from(*back).ok().filter(|&back| back > 0)?)
            }
        };
        let view = self.view(list)?.only_where(Expr::local(self.frame.place()).compared(Comparison::Equal, place));
        Some(
            self.total(true, view.term(|item| item))?
                .only_if(length.compared(Comparison::AtLeast, Expr::literal(needed)), &expr.span),
        )
    }

    fn count(&mut self, view: &View, test: impl FnOnce(Expr) -> Expr) -> Option<Expr> {
        // The item is still evaluated, since it may be an error.
        let named = |item: Expr| match item.kind {
            ExprKind::Local(_) => one_if(test(item)),
            _ => {
                let (slot, span) = (self.frame.cell_item(0), item.span.clone());
                Expr::new(ExprKind::Let(slot, Box::new([item, one_if(test(Expr::local(slot)))])), &span)
            }
        };
        self.total(false, view.term(named))
    }

    fn total(&mut self, is_xor: bool, term: Expr) -> Option<Expr> {
        let frame = self.frame;
        let is_known = |slot: &Slot| {
            *slot < self.arguments && *slot != frame.list || (frame.length()..=frame.item()).contains(slot)
        };
        term.free_slots().iter().all(is_known).then_some(())?;
        let text = in_language(&term, &(0..frame.end()).map(|slot| format!("v{slot}")).collect::<Vec<_>>());
        // Text has each name's value where it is read, which may be nowhere, and so it may leave out an error.
        let mut hides_error = false;
        term.walk(&mut |inner| {
            hides_error |=
                matches!(&inner.kind, ExprKind::Let(_, pair) if !cannot_fail(&pair[0], &pair[0].free_slots()))
        });
        let text = text.filter(|_| !hides_error);
        let known = self.list.iter().position(|fold| fold.is_xor == is_xor && fold.text == text && text.is_some());
        let index = known.or((self.list.len() < MOST_FOLDS).then_some(self.list.len()))?;
        self.list.extend(known.is_none().then_some(Fold { is_xor, term, text }));
        Some(Expr::local(frame.total(index)))
    }

    fn view(&self, list: &Expr) -> Option<View> {
        let frame = self.frame;
        match &list.kind {
            _ if frame.is_list(list) => {
                let places = Places { place: Expr::local(frame.place()), length: Expr::local(frame.length()) };
                Some(View { clauses: Vec::new(), item: Expr::local(frame.item()), places: Some(places) })
            }
            ExprKind::Builtin(Function::Sorted, inner) => Some(View { places: None, ..self.view(&inner[0])? }),
            ExprKind::Builtin(Function::Reversed, inner) => {
                let mut view = self.view(&inner[0])?;
                if let Some(Places { place, length }) = &mut view.places {
                    *place = length.clone().by(Operator::Subtract, 1).with(Operator::Subtract, place.clone());
                }
                Some(view)
            }
            ExprKind::Slice(inner, ends) => self.view(inner)?.sliced(ends),
            ExprKind::Stepped(inner, stride) => self.view(inner)?.stepped(stride),
            ExprKind::Comprehension(body, clauses) => self.comprehended(body, clauses),
            _ => None,
        }
    }

    fn comprehended(&self, body: &Expr, clauses: &[Clause]) -> Option<View> {
        let (frame, (first, rest)) = (self.frame, clauses.split_first()?);
        let (mut view, meaning) = match first {
            Clause::Each(slots, list) if slots.len() == 1 => {
                let mut view = self.view(list)?;
                if view.item.as_local().is_none() {
                    view.clauses.push(Clause::Let(slots[0], std::mem::replace(&mut view.item, Expr::local(slots[0]))));
                }
                let item = view.item.clone();
                (view, item)
            }
            Clause::Range(_, low, high) => {
                let (place, high) = (Expr::local(frame.place()), frame.with_length(high));
                let spare = Affine::variable(frame.length())
                    .minus(&Affine::of(&high)?)?
                    .as_number()
                    .filter(|&spare| spare >= 1)?;
                let mut view = self.view(&Expr::local(frame.list))?;
                if low.small().filter(|&low| low >= 0)? > 0 {
                    view = view.only_where(place.clone().compared(Comparison::AtLeast, low.clone()));
                }
                (
                    if spare > 1 { view.only_where(place.clone().compared(Comparison::AtMost, high)) } else { view },
                    place,
                )
            }
            _ => return None,
        };
        let named = |expr: &Expr| expr.substituted(&|slot| (slot == first.slots()[0]).then(|| meaning.clone()));
        let mut rewritten = |expr: &Expr| with_own_item(&frame.with_length(&named(expr)), frame);
        for clause in rest {
            matches!(clause, Clause::If(_) | Clause::Let(..)).then_some(())?;
            view.clauses.push(clause.map(&mut rewritten));
        }
        Some(View { item: rewritten(body), places: None, clauses: view.clauses })
    }
}

/// With the item in place of `h[place]`.
fn with_own_item(expr: &Expr, frame: Frame) -> Expr {
    match &expr.kind {
        ExprKind::Index(list, index)
            if frame.is_list(list) && index.expression().and_then(Expr::as_local) == Some(frame.place()) =>
        {
            Expr::local(frame.item())
        }
        _ => expr.map_children(&mut |child| with_own_item(child, frame)),
    }
}
