//! Proving a law for lists of every length. A rule whose moves touch a few items is rewritten for those items alone
//! (`local`). Then either the list is the sum of its items (`items`), or the law reads all the others through a few
//! folds (`folds`, `induction`). Failing both, short lists are so many integers (`lengths`).

mod closure;
mod edits;
mod ending;
mod folds;
mod game;
mod induction;
mod items;
mod lengths;
mod local;

pub(crate) use ending::Ending;
pub(crate) use items::ItemGame;
pub(crate) use lengths::longest_proved;

use crate::law::About;
use crate::rules::{Formula, ListQuery, Rules};

/// A law of a position with a list axis.
#[derive(Clone, Copy)]
pub(crate) struct ListQuestion<'a> {
    pub rules: &'a Rules,
    pub position: &'a ListQuery,
    /// The points that the law speaks of.
    pub domain: Option<&'a Formula>,
    pub about: About,
    pub law: &'a Formula,
}
