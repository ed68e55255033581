//! Misère play. A position that never splits is normal play of a rewritten rule. In a sum, each part becomes Nim heaps
//! and simplified games; if all of those are tame the rule of misère Nim decides, and otherwise a search.

use foldhash::HashMap;

use super::answer::Answer;
use super::evaluator::Evaluator;
use super::scan::scan_moves;
use super::terms::{PartMoves, Terms};
use crate::base::unless_out_of_reach;
use crate::base::{Basis, Budget, Cause, Error, Integer, Meter, Result, Winner};
use crate::classics::{self, Found};
use crate::engine::misere::{Forms, Shape, Sum, Tame};
use crate::rules::program::Form;
use crate::rules::{Interpreter, Parts, Query, State};

const TAME: &str =
    "a sum of tame games is won like Nim, but the other way round when no heap is above 1 (Bouton, Conway)";
/// A part is simplified for so long before a law is asked whether it is a Nim heap.
const FIRST_STEPS: u64 = 4_000_000;
/// A larger Nim heap is not searched.
const LARGEST_SEARCHED_HEAP: usize = 1 << 12;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Piece {
    Heap(Integer),
    Shape(Shape),
}

/// Pieces with their numbers of copies, which are negative for pieces that are taken away.
type Pieces = Vec<(Piece, Integer)>;

/// A sum, with totals that make a change to a tame one cheap.
#[derive(Default)]
struct Mix {
    pieces: Pieces,
    tame: Tame,
    wild: Integer,
}

impl Mix {
    fn new(pieces: Pieces, forms: &Forms) -> Mix {
        let (tame, wild) = Mix::default().totals(&pieces, forms);
        Mix { pieces, tame, wild }
    }

    fn totals(&self, change: &Pieces, forms: &Forms) -> (Tame, Integer) {
        let (mut tame, mut wild) = (self.tame.clone(), self.wild.clone());
        for (piece, copies) in change {
            match piece {
                Piece::Heap(size) => tame.add(&Tame::heap(size), copies),
                Piece::Shape(shape) if let Some(own) = forms.tame(*shape) => tame.add(&own, copies),
                Piece::Shape(_) => wild = wild + copies,
            }
        }
        (tame, wild)
    }

    /// For a search: all but one Nim heap that is too large for it.
    fn searchable(&self, change: &Pieces) -> Result<(Sum, Option<Integer>)> {
        let mut totals = std::collections::BTreeMap::<&Piece, Integer>::new();
        for (piece, copies) in self.pieces.iter().chain(change) {
            let total = totals.entry(piece).or_default();
            *total = &*total + copies;
        }
        let (mut sum, mut large) = (Sum::default(), None);
        for (piece, copies) in totals.into_iter().filter(|(_, copies)| !copies.is_zero()) {
            match piece {
                Piece::Shape(shape) => sum.add_copies(&Sum::of(*shape), &copies)?,
                Piece::Heap(size) => match size.to_usize().filter(|&size| size <= LARGEST_SEARCHED_HEAP) {
                    Some(size) => sum.add_copies(&Sum::heap(size as u32), &copies)?,
                    None if large.is_none() && copies == Integer::ONE => large = Some(size.clone()),
                    None => return Err(too_large()),
                },
            }
        }
        Ok((sum, large))
    }

    fn is_lost(&self, change: &Pieces, forms: &mut Forms, budget: &Budget) -> Result<bool> {
        let (tame, wild) = self.totals(change, forms);
        if wild.is_zero() {
            return Ok(tame.misere_value().is_zero());
        }
        match self.searchable(change)? {
            (sum, None) => forms.is_lost(&sum, budget),
            (sum, Some(heap)) => Ok(heap == forms.misere_value(&sum, budget)?.into()),
        }
    }

    /// The size of the Nim heap with which the changed sum is lost.
    fn value(&self, change: &Pieces, forms: &mut Forms, budget: &Budget) -> Result<Integer> {
        match self.totals(change, forms) {
            (tame, wild) if wild.is_zero() => Ok(tame.misere_value()),
            _ => Ok(forms.misere_value(&self.small(change)?, budget)?.into()),
        }
    }

    fn small(&self, change: &Pieces) -> Result<Sum> {
        let (sum, large) = self.searchable(change)?;
        large.map_or(Ok(sum), |_| Err(too_large()))
    }
}

fn too_large() -> Error {
    let message = format!("beside a game that is not tame, only one Nim heap may be above {LARGEST_SEARCHED_HEAP}");
    Error::new(Cause::Method, message)
}

fn times(pieces: Vec<Piece>, copies: &Integer) -> impl Iterator<Item = (Piece, Integer)> {
    pieces.into_iter().map(move |piece| (piece, copies.clone()))
}

impl Evaluator {
    /// Runs `work` on the evaluator of the rules that are rewritten for misère play.
    pub fn rewritten<T>(&mut self, budget: &Budget, work: impl FnOnce(&mut Evaluator) -> T) -> T {
        let twin = self.twin.get_or_insert_with(|| Box::new(Evaluator::new(self.rules.for_misere_play(), budget)));
        twin.begin_question();
        twin.laws.trust = self.laws.trust;
        let result = work(twin);
        self.grounds = std::mem::take(&mut twin.grounds);
        result
    }

    /// Whether the rewritten rules are the best way to answer a query.
    pub fn prefers_rewritten(&self, query: &Query) -> bool {
        let [term @ Form::Game(game, arguments, _)] = &query.terms[..] else { return false };
        query.is_misere
            && self.rules.has_misere_rule(term)
            && classics::formulas(true)(&self.rules, *game, arguments).is_none()
    }

    fn heaps_by_theorem(&mut self, state: &State, budget: &Budget) -> Result<Option<Vec<Integer>>> {
        let Some(theorem) = classics::theorem(&self.rules, state.game) else { return Ok(None) };
        let heaps = theorem.nim_heaps(&state.arguments, &mut Meter::new(budget))?;
        Ok(heaps.inspect(|_| self.grounds.add(Basis::Proved, theorem.statement())))
    }

    /// Heaps only where a theorem or a law shows them, and otherwise shapes.
    fn pieces(&mut self, state: &State, budget: &Budget) -> Result<Vec<Piece>> {
        if let Some(heaps) = self.heaps_by_theorem(state, budget)? {
            return Ok(heaps.into_iter().map(Piece::Heap).collect());
        }
        let quick = unless_out_of_reach(self.forms.reduce(&self.rules, state, &budget.trial(FIRST_STEPS)))?;
        if let Some(heap) = quick.is_none().then(|| self.heap_by_law(state, budget)).transpose()?.flatten() {
            return Ok(vec![Piece::Heap(heap)]);
        }
        let sum = quick.map_or_else(|| self.forms.reduce(&self.rules, state, budget), Ok)?;
        self.grounds.add(Basis::Computed, "a search of the sums that play can reach, each simplified");
        Ok(sum.shapes().iter().copied().map(Piece::Shape).collect())
    }

    fn all_pieces(&mut self, parts: &Parts, budget: &Budget) -> Result<Pieces> {
        let mut all = Vec::new();
        for part in &parts.0 {
            all.extend(times(self.pieces(&part.state, budget)?, &part.copies));
        }
        Ok(all)
    }

    fn mix(&mut self, pieces: Pieces) -> Mix {
        let mix = Mix::new(pieces, &self.forms);
        // Like the xor of values in normal play, this rule alone does not make an answer rest on a theorem.
        if mix.wild.is_zero() {
            self.grounds.add(Basis::Computed, TAME);
        }
        mix
    }

    pub fn misere_value(&mut self, parts: &Parts, budget: &Budget) -> Result<Integer> {
        let pieces = self.all_pieces(parts, budget)?;
        self.mix(pieces).value(&Vec::new(), &mut self.forms, budget)
    }

    pub fn genus(&mut self, parts: &Parts, budget: &Budget) -> Result<String> {
        let pieces = self.all_pieces(parts, budget)?;
        let mix = self.mix(pieces);
        if mix.wild.is_zero() { Ok(mix.tame.genus()) } else { self.forms.genus(&mix.small(&Vec::new())?, budget) }
    }

    pub fn misere(&mut self, terms: &Terms) -> Result<Answer> {
        let budget = terms.budget;
        if let Some(state) = terms.only_part().filter(|_| self.prefers_rewritten(terms.query)) {
            if !Interpreter::new(terms.rules, budget).has_move(state)? {
                return Ok(Answer::new(Winner::First));
            }
            return self
                .rewritten(budget, |twin| {
                    let rules = twin.rules.clone();
                    twin.normal(&Terms {
                        rules: &rules,
                        parts: terms.parts.clone(),
                        texts: terms.texts.clone(),
                        ..*terms
                    })
                })
                .map(|answer| Answer { value: None, ..answer });
        }
        let (mut of_parts, mut pieces) = (HashMap::default(), Vec::new());
        for part in terms.all_parts() {
            let own = of_parts.remove(&part.state).map_or_else(|| self.pieces(&part.state, budget), Ok)?;
            pieces.extend(times(own.clone(), &part.copies));
            of_parts.insert(&part.state, own);
        }
        let mix = self.mix(pieces);
        let winner = Winner::of(mix.is_lost(&Vec::new(), &mut self.forms, budget)?);
        Answer::new(winner).with_moves(|| {
            terms.moves(|state, wanted| {
                let moves = self.misere_moves(terms, &mix, (state, &of_parts[state]), wanted);
                Ok(unless_out_of_reach(moves)?.unwrap_or(PartMoves::UNKNOWN))
            })
        })
    }

    fn misere_moves(
        &mut self,
        terms: &Terms,
        mix: &Mix,
        (state, own): (&State, &[Piece]),
        wanted: usize,
    ) -> Result<PartMoves> {
        let (budget, less) = (terms.budget, &Integer::small(-1));
        if !matches!(own.first(), Some(Piece::Heap(_))) {
            return scan_moves(terms.writer(), state, wanted, budget, |leaves| {
                let mut change = self.all_pieces(&leaves.to_parts(), budget)?;
                change.extend(times(own.to_vec(), less));
                mix.is_lost(&change, &mut self.forms, budget)
            });
        }
        let size = |heap: &Piece| mix.value(&vec![(heap.clone(), less.clone())], &mut self.forms, budget);
        let sizes: Vec<Integer> = own.iter().map(size).collect::<Result<_>>()?;
        let Some(theorem) = classics::theorem(&self.rules, state.game) else {
            return self.moves_to(terms.writer(), state, &sizes[0], wanted, budget);
        };
        let mut found = Found::new(wanted);
        theorem.resize_heaps(&state.arguments, &sizes, &mut found, &mut Meter::new(budget))?;
        Ok(PartMoves::from_theorem(found, state, &self.rules))
    }
}
