//! Sums in misère play: Nim by its theorem, and everything else by search.

use super::answer::{Winner, WinningMoves};
use super::grounds::Grounds;
use super::scan::scan_moves;
use super::terms::{PartMoves, Terms};
use crate::base::{Basis, Budget, Meter, Result};
use crate::classics::{self, Found, MisereNim};
use crate::rules::{Parts, Rules, Writer};
use crate::search::MisereSearch;

pub(super) enum Misere<'a> {
    Nim(MisereNim),
    Search(Box<MisereSearch<'a>>),
}

impl<'a> Misere<'a> {
    pub fn new(terms: &Terms, rules: &'a Rules, grounds: &mut Grounds, budget: &'a Budget) -> Result<Misere<'a>> {
        if terms.all_parts().all(|part| classics::is_nim(rules, part.state.game)) {
            grounds.add(Basis::Proved, MisereNim::STATEMENT);
            return MisereNim::new(terms.all_parts()).map(Misere::Nim);
        }
        grounds.add(Basis::Computed, "a search of every sum that play can reach");
        Ok(Misere::Search(Box::new(MisereSearch::new(rules, budget))))
    }

    pub fn winner(&mut self, terms: &Terms) -> Result<Winner> {
        Ok(Winner::of(match self {
            Misere::Nim(nim) => nim.is_lost(),
            Misere::Search(search) => search.is_lost(terms.all_parts())?,
        }))
    }

    pub fn winning_moves(
        &mut self,
        terms: &Terms,
        (writer, texts): (Writer, &[String]),
        wanted: usize,
        budget: &Budget,
    ) -> Result<WinningMoves> {
        terms.winning_moves((writer, texts), wanted, |state, wanted| match self {
            Misere::Nim(nim) => {
                let mut found = Found::new(wanted);
                nim.winning_moves(&state.arguments, &mut found, &mut Meter::new(budget))?;
                Ok(PartMoves::from_theorem(found, state))
            }
            Misere::Search(search) => {
                let mut others = Parts(terms.all_parts().cloned().collect());
                if let Some(moved) = others.0.iter_mut().find(|part| part.state == *state) {
                    moved.copies = &moved.copies - 1;
                }
                scan_moves(writer, state, wanted, budget, |leaves| {
                    search.is_lost(others.0.iter().chain(&leaves.to_parts().0))
                })
            }
        })
    }
}
