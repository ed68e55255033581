//! A recursion that asks for its result at each child of a tree more than once.

use super::gathering::is_local;
use crate::base::Source;
use crate::base::message::TitleText;
use crate::rules::Function;
use crate::rules::program::{Clause, Expr, ExprKind, Index, Operator, Slot};

/// The body of a routine with its results for the children of its tree in a variable, so that each is found once.
/// `None` unless each call of itself is for such a child, with the other arguments unchanged.
pub(super) fn with_results_of_children(body: &Expr, routine: usize, parameters: usize) -> Option<Expr> {
    let results = body.slots_needed().max(parameters);
    let (child, first_place) = (results + 1, results + 2);
    (0..parameters).find_map(|tree| {
        let mut sharing = Sharing { routine, tree, results, first_place, children: Vec::new(), is_possible: true };
        let rest = sharing.rewritten(body);
        let arguments = (0..parameters).map(|slot| Expr::local(if slot == tree { child } else { slot })).collect();
        let call = Expr::new(ExprKind::Call(routine, arguments), &body.span);
        let all = ExprKind::Comprehension(Box::new(call), vec![Clause::Each(vec![child], Expr::local(tree))]);
        let both = ExprKind::Let(results, Box::new([Expr::new(all, &body.span), rest]));
        sharing.is_possible.then(|| Expr::new(both, &body.span))
    })
}

struct Sharing {
    routine: usize,
    tree: Slot,
    results: Slot,
    /// The place of the child in the slot `c` is in the slot `first_place + c`.
    first_place: Slot,
    /// The variables in scope that hold a child.
    children: Vec<Slot>,
    is_possible: bool,
}

impl Sharing {
    fn place_of(&self, child: Slot) -> Slot {
        self.first_place + child
    }

    fn at_place_of(&self, list: Expr, child: Slot) -> Expr {
        let (span, place) = (list.span.clone(), Index::FromStart(Expr::local(self.place_of(child))));
        Expr::new(ExprKind::Index(Box::new(list), Box::new(place)), &span)
    }

    fn rewritten(&mut self, expr: &Expr) -> Expr {
        match &expr.kind {
            ExprKind::Call(callee, given) if *callee == self.routine => {
                let child = self.children.iter().copied().find(|&child| is_local(&given[self.tree], &[child]));
                let are_others_kept =
                    given.iter().enumerate().all(|(slot, own)| slot == self.tree || is_local(own, &[slot]));
                self.is_possible &= child.is_some() && are_others_kept;
                // A variable is named as it is spelled.
                let results =
                    Expr::new(ExprKind::Local(self.results), &Source::titled(TitleText::Law, "results").whole());
                self.at_place_of(results, child.unwrap_or_default())
            }
            ExprKind::Comprehension(item, clauses) => {
                let (outer, mut own) = (self.children.len(), Vec::new());
                for clause in clauses {
                    match clause {
                        Clause::Each(slots, list) if slots.len() == 1 && is_local(list, &[self.tree]) => {
                            let last = list.clone().through(Function::Len).by(Operator::Subtract, 1);
                            own.push(Clause::Range(self.place_of(slots[0]), Expr::literal(0), last));
                            own.push(Clause::Let(slots[0], self.at_place_of(list.clone(), slots[0])));
                            self.children.push(slots[0]);
                        }
                        _ => own.push(clause.map(&mut |part| self.rewritten(part))),
                    }
                }
                let item = self.rewritten(item);
                self.children.truncate(outer);
                Expr::new(ExprKind::Comprehension(Box::new(item), own), &expr.span)
            }
            _ => expr.map_children(&mut |child| self.rewritten(child)),
        }
    }
}
