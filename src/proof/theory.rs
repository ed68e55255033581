//! A law for each game of a model, as automata; the induction that proves them; and what follows for the subject.

use std::sync::Arc;

use super::measure::{Component, Measure};
use super::model::{Member, Model, Way};
use super::translate::{Path, Symbol, Translator, each, not_linear, on_axes};
use super::{FIRST_FREE_TRACK, beyond_method};
use crate::automata::{Decider, Dfa, Linear, Logic, Numeration, Track, binary};
use crate::base::message::ProofText;
use crate::base::{Budget, Integer, Result};
use crate::law::{About, Claim, Scale};
use crate::rules::Rules;
use crate::rules::program::Expr;

/// Outside base 2, xor is an automaton only as a table, which is made for values below this.
const MOST_TABULATED_VALUES: usize = 16;

pub(crate) enum Verdict {
    Holds,
    /// The member, and the axes of a position where its law is wrong, while no law is wrong where play leads from it.
    WrongAt(usize, Vec<Integer>),
}

/// Laws that are taken for granted. Only [`Theory::verdict`] says whether they are true.
pub(crate) struct Theory {
    pub model: Arc<Model>,
    pub about: About,
    pub numeration: Numeration,
    pub(super) scale: Scale,
    /// For each member, its lost positions, or its positions with their values.
    pub(super) laws: Vec<Arc<Dfa>>,
    /// The statements that those were made from.
    pub(super) claims: Vec<Stated>,
    /// Missing if no move needs it, or values have no xor on their scale.
    xor: Option<Arc<Dfa>>,
}

/// What the moves from each position lead to.
pub(super) struct Reached {
    pub maybe: Arc<Dfa>,
    pub surely: Arc<Dfa>,
}

/// The positions at which an induction fails.
pub(super) struct Objections {
    /// The law gives nothing.
    pub is_undefined: Logic,
    /// A move keeps the value, or leads from a lost position to a lost one.
    pub is_kept: Logic,
    /// No move reaches some lower value, or leads from a won position to a lost one.
    pub is_unreached: Logic,
}

impl Objections {
    pub fn any(self) -> Logic {
        Logic::any([self.is_undefined, self.is_kept, self.is_unreached])
    }
}

/// A claim as a statement about the axes, and about the next track if it is one of values.
#[derive(Clone)]
pub(super) struct Stated {
    pub holds: Logic,
    /// Where it is an error.
    pub gaps: Logic,
    pub scale: Scale,
}

pub(super) fn stated(claim: &Claim, about: About, axes: usize, rules: &Rules, budget: &Budget) -> Result<Stated> {
    if axes > super::MOST_AXES {
        return Err(beyond_method(ProofText::TooManyTracks));
    }
    let formula = match claim {
        Claim::Formula(formula) => formula,
        Claim::Automaton(dfa, scale) if dfa.tracks().len() == axes + usize::from(about == About::Values) => {
            let holds = Logic::holds(dfa, (0..dfa.tracks().len() as Track).collect());
            return Ok(Stated { holds, gaps: Logic::truth(false), scale: *scale });
        }
        Claim::Automaton(..) => return Err(beyond_method(ProofText::WrongTracks)),
    };
    Translator::run((rules, budget), FIRST_FREE_TRACK, |translator| {
        translator.reads_law = true;
        translator.stated(&formula.expr, about, Path::new(Symbol::axes(axes), formula.slots), axes as Track)
    })
}

impl Translator<'_> {
    /// An expression as a statement about the tracks of its variables, and about `value` if it is one of values.
    pub(super) fn stated(&mut self, expr: &Expr, about: About, start: Path, value: Track) -> Result<Stated> {
        let earlier_faults = self.faults.len();
        let (holds, scale) = match about {
            About::Values => graph(self, expr, start, value)?,
            About::Outcomes => {
                let cases = self.truth(expr, start)?;
                (Logic::any(cases.iter().filter(|case| case.1).map(|case| case.0.taken())), Scale::Plain)
            }
        };
        let gaps = Logic::any(self.faults.drain(earlier_faults..).map(|fault| on_axes(fault.0)));
        Ok(Stated { holds, gaps, scale })
    }
}

fn graph(translator: &mut Translator, expr: &Expr, start: Path, value: Track) -> Result<(Logic, Scale)> {
    let (cases, span) = (translator.value(expr, start)?, &expr.span);
    let scale = if cases.iter().any(|case| matches!(case.1, Symbol::Ones(_))) { Scale::Ones } else { Scale::Plain };
    let written = each(cases, |(path, symbol)| match (scale, &symbol, symbol.number().and_then(Integer::to_usize)) {
        (Scale::Plain, ..) => Ok(vec![(path, symbol.linear())]),
        (Scale::Ones, Symbol::Ones(ones), _) => {
            let powers = translator.power_of_two(ones, path, span)?;
            Ok(powers.into_iter().map(|(path, power)| (path, power.linear().map(|power| power + -1))).collect())
        }
        (Scale::Ones, _, ones) => {
            Ok(vec![(path, ones.filter(|&ones| ones <= 64).map(|ones| Linear::number(&Integer::ONE << ones) + -1))])
        }
    })?;
    let case = |(path, form): (Path, Option<Linear>)| {
        Some(on_axes(path.given.into_iter().chain([Logic::equal(&Linear::track(value), &form?)])))
    };
    Ok((Logic::any(written.into_iter().map(case).collect::<Option<Vec<_>>>().ok_or_else(|| not_linear(span))?), scale))
}

impl Theory {
    /// There is a claim for each member.
    pub fn new(model: &Arc<Model>, about: About, claims: &[Claim], budget: &Budget) -> Result<Theory> {
        let state = |(claim, member): (&Claim, &Member)| stated(claim, about, member.axes, &model.rules, budget);
        Theory::of(model, about, claims.iter().zip(&model.members).map(state).collect::<Result<_>>()?, budget)
    }

    pub(super) fn of(model: &Arc<Model>, about: About, claims: Vec<Stated>, budget: &Budget) -> Result<Theory> {
        assert_eq!(claims.len(), model.members.len());
        if about == About::Outcomes && !model.has_single_parts() {
            return Err(beyond_method(ProofText::SeveralParts));
        }
        let numeration = claims.iter().find_map(|claim| claim.holds.numeration()).unwrap_or(Numeration::BINARY);
        let scale = claims.first().map_or(Scale::Plain, |claim| claim.scale);
        if claims.iter().any(|claim| claim.scale != scale) || scale == Scale::Ones && numeration != Numeration::BINARY {
            return Err(beyond_method(ProofText::ScalesDiffer));
        }
        let mut theory = Theory { model: model.clone(), about, numeration, scale, laws: Vec::new(), claims, xor: None };
        let mut decider = Decider::new(numeration, budget);
        for (claim, member) in theory.claims.iter().zip(&model.members) {
            let tracks = member.axes + usize::from(about == About::Values);
            theory.laws.push(decider.relation(&Logic::all([member.domain.clone(), claim.holds.clone()]), tracks)?);
        }
        if scale == Scale::Plain && !model.has_single_parts() {
            theory.xor = theory.xor_of_values(&mut decider)?;
        }
        Ok(theory)
    }

    fn xor_of_values(&self, decider: &mut Decider) -> Result<Option<Arc<Dfa>>> {
        if self.numeration == Numeration::BINARY {
            return decider.relation(&binary::bitwise([0, 1, 2], |a, b| a ^ b, decider.budget)?, 3).map(Some);
        }
        let reaches = |bound: usize| {
            let exceeds = |law: &Arc<Dfa>| {
                let value = Linear::track(law.tracks().len() as Track - 1);
                Logic::exists(
                    |_| true,
                    [Logic::holds(law, law.tracks().to_vec()), Logic::at_most(&Linear::number(bound), &value)],
                )
            };
            Logic::any(self.laws.iter().map(exceeds))
        };
        for bound in (1..=MOST_TABULATED_VALUES.ilog2()).map(|bits| 1 << bits).filter(|_| !self.model.rests_on_theorem)
        {
            if !decider.is_possible([reaches(bound)])? {
                let is = |(track, number): (Track, usize)| Logic::equal(&Linear::track(track), &Linear::number(number));
                let row = |a: usize| (0..bound).map(move |b| Logic::all((0..).zip([a, b, a ^ b]).map(is)));
                return decider.relation(&Logic::any((0..bound).flat_map(row)), 3).map(Some);
            }
        }
        Ok(None)
    }

    /// That a way is taken and leaves the value on a track; or without one, that it leaves a lost position.
    /// The tracks from `free` on are used up in it, and all others stay free.
    pub(super) fn leaving(&self, way: &Way, value: Option<Track>, free: Track) -> Result<Vec<Logic>> {
        let (mut statements, mut next_track) = (way.given.clone(), free);
        let mut track_of = |form: Option<&Linear>, statements: &mut Vec<Logic>| {
            form.and_then(Linear::as_track).unwrap_or_else(|| {
                statements.extend(form.map(|form| Logic::equal(&Linear::track(next_track), form)));
                next_track += 1;
                next_track - 1
            })
        };
        if let (None, [heap], 1) = (value, &way.heaps[..], way.terms()) {
            statements.push(heap.is_zero.clone());
            return Ok(statements);
        }
        if value.is_some() && self.about == About::Outcomes {
            return Err(beyond_method(ProofText::NoValues));
        }
        let total = value.unwrap_or_else(|| track_of(Some(&Linear::default()), &mut statements));
        let mut values = Vec::new();
        for part in way.odd_parts() {
            let mut tracks: Vec<Track> =
                part.arguments.iter().map(|form| track_of(Some(form), &mut statements)).collect();
            values.push(if way.terms() == 1 { total } else { track_of(None, &mut statements) });
            tracks.extend(values.last().filter(|_| self.about == About::Values));
            statements.push(Logic::holds(&self.laws[part.member], tracks));
        }
        for heap in &way.heaps {
            let form = heap.value.as_ref().filter(|_| self.scale == Scale::Plain);
            values.push(track_of(Some(form.ok_or_else(|| beyond_method(ProofText::Logarithmic))?), &mut statements));
        }
        let mut sum = values.pop().map_or_else(Linear::default, Linear::track);
        while let Some(next) = values.pop() {
            let xor = self.xor.as_ref().ok_or_else(|| beyond_method(ProofText::NoXor))?;
            let result = if values.is_empty() { total } else { track_of(None, &mut statements) };
            let so_far = track_of(Some(&sum), &mut statements);
            statements.push(Logic::holds(xor, vec![so_far, next, result]));
            sum = Linear::track(result);
        }
        statements.push(Logic::equal(&sum, &Linear::track(total)));
        Ok(statements)
    }

    /// The same for any of some ways, as a statement about the axes and the value.
    pub(super) fn any_leaving(&self, ways: &[Way], value: Option<Track>) -> Result<Logic> {
        let ways = ways.iter().map(|way| self.leaving(way, value, self.model.last_track + 1).map(on_axes));
        Ok(Logic::any(ways.collect::<Result<Vec<_>>>()?))
    }

    /// What a member's moves lead to, and what its sure moves do: a lost position, or the value on the next track.
    pub(super) fn options(&self, index: usize, decider: &mut Decider) -> Result<Reached> {
        let member = &self.model.members[index];
        let value = (self.about == About::Values).then_some(member.axes as Track);
        let mut reached = |ways| decider.relation(&self.any_leaving(ways, value)?, member.axes + value.iter().len());
        let maybe = reached(&member.moves)?;
        let surely = member.sure_moves.as_deref().map_or_else(|| Ok(maybe.clone()), reached)?;
        Ok(Reached { maybe, surely })
    }

    /// Each way in which a member's law can disagree with what the laws say of the options, as a statement on the axes.
    pub(super) fn objections(&self, index: usize, options: &Reached, budget: &Budget) -> Result<Objections> {
        let (claimed, is_undefined) = (Logic::of(&self.laws[index]), self.claims[index].gaps.clone());
        if self.about == About::Outcomes {
            return Ok(Objections {
                is_undefined,
                is_kept: Logic::all([claimed.clone(), Logic::of(&options.maybe)]),
                is_unreached: Logic::all([claimed.not(), Logic::of(&options.surely).not()]),
            });
        }
        let value = self.model.members[index].axes as Track;
        let lower = value + 1;
        let is_value =
            |track| if self.scale == Scale::Ones { binary::is_mask(track, budget) } else { Ok(Logic::truth(true)) };
        let with_claim = |more: Logic| Logic::exists(|track| track >= value, [claimed.clone(), more]);
        let is_lower = Logic::less(&Linear::track(lower), &Linear::track(value));
        let is_skipped = Logic::exists(|track| track == value, [claimed.clone(), is_lower]);
        let is_reached = Logic::moved(&options.surely, |track| if track == value { lower } else { track });
        Ok(Objections {
            is_undefined: Logic::any([
                is_undefined,
                with_claim(Logic::truth(true)).not(),
                with_claim(is_value(value)?.not()),
            ]),
            is_kept: with_claim(Logic::of(&options.maybe)),
            is_unreached: Logic::exists(|track| track == lower, [is_skipped, is_value(lower)?, is_reached.not()]),
        })
    }

    /// The positions of a member at which its law disagrees with what the laws say of the options.
    fn failures(&self, index: usize, decider: &mut Decider) -> Result<Arc<Dfa>> {
        let member = &self.model.members[index];
        let objections = self.objections(index, &self.options(index, decider)?, decider.budget)?;
        decider.relation(&Logic::all([member.domain.clone(), objections.any()]), member.axes)
    }

    /// The measure must hold for the model.
    pub fn verdict(&self, measure: &Measure, budget: &Budget) -> Result<Verdict> {
        let mut decider = Decider::new(self.numeration, budget);
        let failures: Vec<_> =
            (0..self.laws.len()).map(|index| self.failures(index, &mut decider)).collect::<Result<_>>()?;
        if failures.iter().all(|failures| failures.is_empty()) {
            return Ok(Verdict::Holds);
        }
        let lowest = measure.lowest(failures, &mut decider)?.ok_or_else(|| beyond_method(ProofText::FailsSomewhere))?;
        Ok(Verdict::WrongAt(lowest.0, lowest.1))
    }

    /// Whether each position is equal to the Nim heap of its value in misère play too. By the misère mex rule it is, if no
    /// move splits, and each position of value 0 has a move to value 1 or no move at all.
    pub fn plays_as_nim_heap(&self, budget: &Budget) -> Result<bool> {
        let is_whole =
            |way: &Way| way.parts.len() <= 1 && way.parts.iter().all(|part| part.copies.number == Some(Integer::ONE));
        if self.about != About::Values || !self.model.members.iter().flat_map(|member| &member.moves).all(is_whole) {
            return Ok(false);
        }
        let mut decider = Decider::new(self.numeration, budget);
        for (member, law) in self.model.members.iter().zip(&self.laws) {
            let value = member.axes as Track;
            let valued = |statement: Logic, number: i64| {
                Logic::exists(
                    |track| track == value,
                    [statement, Logic::equal(&Linear::track(value), &Linear::number(number))],
                )
            };
            let is_zero = valued(Logic::holds(law, law.tracks().to_vec()), 0);
            let has_move = Logic::any(member.moves.iter().map(|way| on_axes(way.given.clone())));
            if decider.is_possible([
                is_zero,
                has_move,
                valued(self.any_leaving(&member.moves, Some(value))?, 1).not(),
            ])? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The subject's lost positions, or its positions with their values.
    pub(super) fn conclusion(&self, about: About) -> Result<Logic> {
        self.any_leaving(&self.model.subject, (about == About::Values).then_some(self.model.axes as Track))
    }

    pub fn lost(&self, budget: &Budget) -> Result<Arc<Dfa>> {
        Decider::new(self.numeration, budget).relation(&self.conclusion(About::Outcomes)?, self.model.axes)
    }

    /// The points at which a claim about the subject differs from what these laws make of it.
    pub(super) fn disagreement(&self, claim: Stated, about: About) -> Result<Logic> {
        if about == About::Values && claim.scale != self.scale {
            return Err(beyond_method(ProofText::ScalesDiffer));
        }
        let is_value = |track| track as usize >= self.model.axes;
        let differs = Logic::exists(is_value, [claim.holds.differs(&self.conclusion(about)?)]);
        Ok(Logic::all([self.model.domain(), Logic::any([differs, claim.gaps])]))
    }

    /// The least point at which a claim about the subject differs from what these laws make of it.
    pub fn difference(
        &self,
        claim: &Claim,
        about: About,
        measure: Option<&Measure>,
        budget: &Budget,
    ) -> Result<Option<Vec<Integer>>> {
        let (axes, mut decider) = (self.model.axes, Decider::new(self.numeration, budget));
        let claim = stated(claim, about, axes, &self.model.rules, budget)?;
        let wrong = decider.relation(&self.disagreement(claim, about)?, axes)?;
        let total = Measure(vec![Component::Sum(vec![Linear::weighted(vec![Integer::ONE; axes])])]);
        Ok(measure
            .filter(|_| self.model.is_plain())
            .unwrap_or(&total)
            .lowest(vec![wrong], &mut decider)?
            .map(|(_, point)| point))
    }

    /// The numeration that a claim needs, if it needs one. An error if automata cannot read it.
    pub fn numeration_of(
        claim: &Claim,
        about: About,
        axes: usize,
        rules: &Rules,
        budget: &Budget,
    ) -> Result<Option<Numeration>> {
        Ok(stated(claim, about, axes, rules, budget)?.holds.numeration())
    }

    pub fn automaton(
        claim: &Claim,
        about: About,
        axes: usize,
        rules: &Rules,
        budget: &Budget,
    ) -> Result<(Arc<Dfa>, Scale)> {
        let claim = stated(claim, about, axes, rules, budget)?;
        let mut decider = Decider::new(claim.holds.numeration().unwrap_or(Numeration::BINARY), budget);
        Ok((decider.relation(&claim.holds, axes + usize::from(about == About::Values))?, claim.scale))
    }

    /// A value as it stands on a track.
    pub(super) fn written(&self, value: &Integer) -> Option<Integer> {
        match self.scale {
            Scale::Plain => Some(value.clone()),
            Scale::Ones => value.to_usize().filter(|&ones| ones < 1 << 16).map(|ones| (&Integer::ONE << ones) - 1),
        }
    }
}
