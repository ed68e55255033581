//! The proof that play on a list ends: a sequence of well-founded orders, of which the first that changes must fall.

use super::induction::{ITEMS, PLACES, Step};
use crate::automata::{Decider, Linear, Logic, Track};
use crate::base::Result;
use crate::base::message::ProofText;
use crate::proof::beyond_method;

/// What a move lowers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ending {
    Sum,
    Length,
    /// The items as a multiset: one is replaced by any number of smaller ones.
    Items,
    /// The last item that changes, in a list that keeps its places.
    LastChanged,
    FirstChanged,
}

impl Ending {
    const ALL: [Ending; 5] = [Ending::Sum, Ending::Length, Ending::Items, Ending::LastChanged, Ending::FirstChanged];

    /// When a move lowers it, and when it is left as it was or lowered. What a filter drops lowers the first three further.
    fn change(self, step: &Step) -> [Logic; 2] {
        let (edited, zero) = (step.edited, Linear::default());
        let old = |cell: usize| Linear::track(ITEMS + cell as Track);
        let by_fall = |fall: Linear| [Logic::less(&zero, &fall), Logic::equal(&zero, &fall)];
        let falls = match self {
            Ending::Sum => {
                let removed = edited.removed.iter().fold(Linear::default(), |sum, &cell| &sum + &old(cell));
                return by_fall(step.added.iter().fold(removed, |fall, item| &fall - item));
            }
            Ending::Length => return by_fall(Linear::number(-edited.growth())),
            Ending::Items => Logic::any(
                edited
                    .removed
                    .iter()
                    .map(|&cell| Logic::all(step.added.iter().map(|item| Logic::less(item, &old(cell))))),
            ),
            _ if !edited.keeps_places() => Logic::truth(false),
            _ => {
                let changes =
                    || edited.added.iter().zip(&step.added).filter_map(|(added, item)| Some((added.cell?, item)));
                let place = |cell: usize| Linear::track(PLACES + cell as Track);
                let outranks = |one, other| {
                    if self == Ending::LastChanged {
                        Logic::less(&place(other), &place(one))
                    } else {
                        Logic::less(&place(one), &place(other))
                    }
                };
                Logic::any(changes().map(|(cell, item)| {
                    let is_harmless = |(other, own): (usize, &Linear)| {
                        Logic::any([outranks(cell, other), Logic::at_most(own, &old(other))])
                    };
                    Logic::all(changes().map(is_harmless).chain([Logic::less(item, &old(cell))]))
                }))
            }
        };
        [falls, Logic::truth(false)]
    }
}

pub(super) fn ending(steps: &[Step], decider: &mut Decider) -> Result<Vec<Ending>> {
    let mut open: Vec<(&Step, Logic)> = steps.iter().map(|step| (step, Logic::all(step.given.clone()))).collect();
    let mut orders = Vec::new();
    'orders: while !open.is_empty() {
        'candidates: for order in Ending::ALL {
            let (mut level, mut has_fallen) = (Vec::new(), false);
            for (step, moves) in &open {
                let [falls, is_level] = order.change(step);
                if orders.contains(&order) || decider.is_possible([moves.clone(), falls.not(), is_level.not()])? {
                    continue 'candidates;
                }
                has_fallen |= decider.is_possible([moves.clone(), falls])?;
                let rest = Logic::all([moves.clone(), is_level]);
                level.extend(decider.is_possible([rest.clone()])?.then_some((*step, rest)));
            }
            if has_fallen {
                orders.push(order);
                open = level;
                continue 'orders;
            }
        }
        return Err(beyond_method(ProofText::NoMeasure));
    }
    Ok(orders)
}
