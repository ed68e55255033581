//! A law for short lists, with items of any size. Each length is a game on so many integers.

use std::sync::Arc;

use super::ListQuestion;
use super::game::ListGame;
use crate::automata::{Linear, Logic, Track};
use crate::base::message::ProofText;
use crate::base::{Budget, Cause, Integer, Result, unless_out_of_reach};
use crate::law::About;
use crate::proof::model::{Member, Model, Part, Way, check_faults};
use crate::proof::theory::{Stated, Theory, Verdict};
use crate::proof::translate::{Copies, Leaf, Path, Symbol, Translator, each, on_axes};
use crate::proof::{FIRST_FREE_TRACK, Measure, beyond_method};
use crate::rules::program::Expr;
use crate::shape::Slice;

/// Each item is a track, and a move needs a few more.
const LONGEST: usize = 6;

/// The greatest length up to which the law is proved within the budget. Play must not make a list longer.
pub(crate) fn longest_proved(question: &ListQuestion, budget: &Budget) -> Result<Option<usize>> {
    let Some(game) = unless_out_of_reach(ListGame::new(question, budget))? else { return Ok(None) };
    let (mut proved, mut domains) = (None, vec![None]);
    domains.extend(game.domain.as_ref().map(Some));
    for longest in 1..=LONGEST {
        // A domain is assumed as long as play is seen to keep to it.
        while let Some(&domain) = domains.last() {
            match (Lengths { game: &game, about: question.about, domain, longest }).hold(budget) {
                Ok(true) => break,
                Err(error) if error.cause() != Cause::Method => {
                    return unless_out_of_reach(Err::<(), _>(error)).map(|_| proved);
                }
                _ => drop(domains.pop()),
            }
        }
        if domains.is_empty() {
            break;
        }
        proved = Some(longest);
    }
    Ok(proved)
}

struct Lengths<'a> {
    game: &'a ListGame<'a>,
    about: About,
    domain: Option<&'a Expr>,
    longest: usize,
}

impl Lengths<'_> {
    fn hold(&self, budget: &Budget) -> Result<bool> {
        let rules = self.game.rules;
        let (model, claims) = Translator::run((rules, budget), FIRST_FREE_TRACK, |translator| {
            translator.flattens = true;
            let (members, claims) =
                each(0..=self.longest, |length| Ok(vec![self.member(length, translator)?]))?.into_iter().unzip();
            check_faults(translator, budget)?;
            Ok((Model::of_members(rules, members, translator.new_track()), claims))
        })?;
        if !model.keeps_to_domains(budget)? {
            return Ok(false);
        }
        let measure = Measure::find(&model, &Integer::ZERO, budget)?;
        Ok(matches!(
            Theory::of(&Arc::new(model), self.about, claims, budget)?.verdict(&measure, budget)?,
            Verdict::Holds
        ))
    }

    /// Its axes are the parameters, and then the items.
    fn member(&self, length: usize, translator: &mut Translator) -> Result<(Member, Stated)> {
        let (game, parameters) = (self.game, self.game.parameters().count());
        let (axes, mut tracks) = (parameters + length, Symbol::axes(parameters + length));
        let items = Symbol::List(tracks.split_off(parameters));
        let mut tracks = tracks.into_iter();
        let mut argument = |slot: usize| match &game.fixed[slot] {
            _ if slot == game.frame.list => Some(items.clone()),
            fixed => fixed.clone().map(Symbol::Known).or_else(|| tracks.next()),
        };
        let arguments: Vec<Symbol> = (0..game.fixed.len()).filter_map(&mut argument).collect();
        let start = Path::new(arguments.clone(), game.frame.base);
        let mut inside = Some(start.clone());
        if let Some(domain) = self.domain {
            // Where the domain is an error, the list is left out.
            inside = start.clone().assuming(translator.stated(domain, About::Outcomes, start.clone(), 0)?.holds);
        }
        let inside = inside.map(|path| translator.admitted(game.id, &arguments, path)).transpose()?.flatten();
        let domain = inside.as_ref().map_or(Logic::truth(false), Path::taken);
        let mut moves = each(inside, |inside| self.moves(inside, translator))?;
        if game.is_misere {
            let is_over = Logic::any(moves.iter().map(|way| on_axes(way.given.clone()))).not();
            moves.push(way(vec![domain.clone(), is_over], Vec::new()));
        }
        let slice = Slice { game: game.id, fixed: game.fixed.clone() };
        let claim = translator.stated(&game.law, self.about, start, axes as Track)?;
        Ok((Member { slice, axes, domain, moves, sure_moves: None }, claim))
    }

    fn moves(&self, inside: Path, translator: &mut Translator) -> Result<Vec<Way>> {
        each(self.game.rule().lines(), |line| {
            let paths = translator.clauses(&line.clauses, inside.clone())?;
            each(each(paths, |path| translator.leaves(&line.leaves, |_, _, _| None, path))?, |(path, leaves)| {
                let is_whole = matches!(&leaves[..], [(_, copies)] if copies.number == Some(Integer::ONE));
                let parts: Option<Vec<Part>> =
                    leaves.into_iter().map(|(leaf, copies)| self.part(leaf, copies)).collect();
                let parts = parts.filter(|_| is_whole || !self.game.is_misere);
                Ok(vec![way(path.given, parts.ok_or_else(|| beyond_method(ProofText::MoveWithoutLaw))?)])
            })
        })
    }

    fn part(&self, leaf: Leaf, copies: Copies) -> Option<Part> {
        let (game, Leaf::Game(id, symbols, _)) = (self.game, leaf) else { return None };
        let stays = |(fixed, symbol): (&Option<_>, &Symbol)| {
            fixed.as_ref().is_none_or(|fixed| matches!(symbol, Symbol::Known(own) if own == fixed))
        };
        (id == game.id && game.fixed.iter().zip(&symbols).all(stays)).then_some(())?;
        let items = symbols[game.frame.list].items().filter(|items| items.len() <= self.longest)?;
        let forms: Option<Vec<Linear>> =
            game.parameters().map(|slot| &symbols[slot]).chain(&items).map(Symbol::linear).collect();
        Some(Part { member: items.len(), arguments: forms?, copies })
    }
}

fn way(given: Vec<Logic>, parts: Vec<Part>) -> Way {
    Way { given, parts, heaps: Vec::new(), line: 0, loops: Vec::new() }
}
