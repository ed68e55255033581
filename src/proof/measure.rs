//! The proof that play ends: natural numbers, compared lexicographically, that are lower on every part a move leaves.

use std::sync::Arc;

use super::model::Model;
use super::{FIRST_FREE_TRACK, beyond_method};
use crate::automata::{Decider, Dfa, Linear, Logic, Numeration, Track, Tuple};
use crate::base::message::ProofText;
use crate::base::{Budget, Integer, Result};

/// Each component has a linear form in the axes of each member.
#[derive(Clone)]
pub(crate) struct Measure(pub Vec<Vec<Linear>>);

/// The moves from one member that leave a certain part, as far as the components so far do not fall on them.
struct Edge<'m> {
    ends: [usize; 2],
    arguments: &'m [Linear],
    moves: Arc<Dfa>,
}

impl Edge<'_> {
    fn fall(&self, component: &[Linear]) -> Linear {
        &component[self.ends[0]] - &component[self.ends[1]].of(self.arguments)
    }

    fn limited_to(&self, statement: Logic) -> Logic {
        Logic::all([Logic::holds(&self.moves, self.moves.tracks().to_vec()), statement])
    }
}

struct Descent<'m, 'b> {
    model: &'m Model,
    decider: Decider<'b>,
    edges: Vec<Edge<'m>>,
}

/// Why a component is of no use.
enum Flaw {
    /// A move on the edge of that index raises it.
    Rises(usize, Tuple),
    Negative,
}

impl<'m, 'b> Descent<'m, 'b> {
    fn new(model: &'m Model, budget: &'b Budget) -> Result<Self> {
        let (mut decider, mut edges) = (Decider::new(Numeration::BINARY, budget), Vec::new());
        for (from, member) in model.members.iter().enumerate() {
            for (way, part) in member.moves.iter().flat_map(|way| way.parts.iter().map(move |part| (way, part))) {
                let is_read = |track| {
                    track < FIRST_FREE_TRACK || part.arguments.iter().any(|form| form.tracks().any(|own| own == track))
                };
                let moves = decider.automaton(&Logic::exists(|track| !is_read(track), way.given.clone()))?;
                edges.extend((!moves.is_empty()).then_some(Edge {
                    ends: [from, part.member],
                    arguments: &part.arguments,
                    moves,
                }));
            }
        }
        Ok(Descent { model, decider, edges })
    }

    fn flaw(&mut self, component: &[Linear]) -> Result<Option<Flaw>> {
        let zero = Linear::default();
        for (member, form) in self.model.members.iter().zip(component) {
            if self.decider.is_possible([member.domain.clone(), Logic::less(form, &zero)])? {
                return Ok(Some(Flaw::Negative));
            }
        }
        for (index, edge) in self.edges.iter().enumerate() {
            if let Some(rising) =
                self.decider.automaton(&edge.limited_to(Logic::less(&edge.fall(component), &zero)))?.shortest()
            {
                return Ok(Some(Flaw::Rises(index, rising)));
            }
        }
        Ok(None)
    }

    /// Drops the moves that lower a component without a flaw, and tells whether there were any.
    fn descend(&mut self, component: &[Linear]) -> Result<bool> {
        let mut has_fallen = false;
        for edge in &mut self.edges {
            let is_level = Logic::equal(&edge.fall(component), &Linear::default());
            has_fallen |= self.decider.is_possible([edge.limited_to(is_level.not())])?;
            edge.moves = self.decider.automaton(&edge.limited_to(is_level))?;
        }
        self.edges.retain(|edge| !edge.moves.is_empty());
        Ok(has_fallen)
    }
}

impl Measure {
    /// `largest` bounds the rule's constants, for games that count up to one.
    pub fn find(model: &Model, largest: &Integer, budget: &Budget) -> Result<Measure> {
        let (mut descent, mut components) = (Descent::new(model, budget)?, Vec::new());
        let mut candidates = candidates(model, largest);
        while !descent.edges.is_empty() {
            let mut rising: Vec<(usize, Tuple)> = Vec::new();
            let mut chosen = None;
            for (index, component) in candidates.iter().enumerate() {
                if rising.iter().any(|(edge, tuple)| descent.edges[*edge].fall(component).at(tuple).is_negative()) {
                    continue;
                }
                match descent.flaw(component)? {
                    Some(Flaw::Rises(edge, tuple)) => rising.push((edge, tuple)),
                    None if descent.descend(component)? => {
                        chosen = Some(index);
                        break;
                    }
                    _ => {}
                }
            }
            components.push(candidates.remove(chosen.ok_or_else(|| beyond_method(ProofText::NoMeasure))?));
        }
        Ok(Measure(components))
    }

    pub fn holds(&self, model: &Model, budget: &Budget) -> Result<bool> {
        let mut descent = Descent::new(model, budget)?;
        for component in &self.0 {
            let is_on_axes = |(form, member): (&Linear, &super::model::Member)| {
                form.tracks().all(|track| (track as usize) < member.axes)
            };
            let is_whole =
                component.len() == model.members.len() && component.iter().zip(&model.members).all(is_on_axes);
            if !is_whole || descent.flaw(component)?.is_some() {
                return Ok(false);
            }
            descent.descend(component)?;
        }
        Ok(descent.edges.is_empty())
    }

    /// Of some positions of each member, one that is lowest, so that play from it reaches none of the others.
    pub(super) fn lowest(
        &self,
        mut sets: Vec<Arc<Dfa>>,
        decider: &mut Decider,
    ) -> Result<Option<(usize, Vec<Integer>)>> {
        const HEIGHT: Track = FIRST_FREE_TRACK;
        let at_height = |decider: &mut Decider, set: &Arc<Dfa>, form: &Linear, height: &Linear| {
            decider.automaton(&Logic::all([Logic::holds(set, set.tracks().to_vec()), Logic::equal(form, height)]))
        };
        for component in &self.0 {
            let mut heights = Vec::new();
            for (set, form) in sets.iter().zip(component) {
                heights.extend(at_height(decider, set, form, &Linear::track(HEIGHT))?.least(HEIGHT, decider.budget)?);
            }
            let lowest = Linear::number(heights.into_iter().min().unwrap_or_default());
            for (set, form) in sets.iter_mut().zip(component) {
                *set = at_height(decider, set, form, &lowest)?.widened(set.tracks().to_vec(), decider.budget)?.into();
            }
        }
        let Some(member) = sets.iter().position(|set| !set.is_empty()) else { return Ok(None) };
        Ok(sets[member].first(1, decider.budget)?.pop().map(|tuple| (member, tuple.into_values().collect())))
    }
}

/// The same weights for the axes of all members, the likeliest first; and then each member before the others.
fn candidates(model: &Model, largest: &Integer) -> Vec<Vec<Linear>> {
    let axes = model.members.iter().map(|member| member.axes).max().unwrap_or(0);
    let choices: &[i64] = match axes {
        ..=4 => &[0, 1, 2, 3, -1],
        5..=8 => &[0, 1],
        _ => &[1],
    };
    let longer = |all: Vec<Vec<i64>>, _| {
        all.iter().flat_map(|start| choices.iter().map(move |&next| [&start[..], &[next]].concat())).collect()
    };
    let mut weights: Vec<Vec<i64>> = (0..axes).fold(vec![Vec::new()], longer);
    weights.extend([(1..=axes as i64).collect(), (1..=axes as i64).rev().collect()]);
    let cost = |weights: &Vec<i64>| weights.iter().map(|&weight| if weight < 0 { 16 } else { weight }).sum::<i64>();
    weights.sort_by_key(|weights| {
        (weights.iter().any(|&weight| weight != 1), cost(weights), std::cmp::Reverse(weights.clone()))
    });
    let component = |weights: &Vec<i64>| {
        let ceiling = Linear::number(largest * weights.iter().filter(|&&weight| weight < 0).count() as i64);
        let form = |axes: usize| &Linear::weighted(weights[..axes].iter().map(|&weight| weight.into())) + &ceiling;
        model.members.iter().map(|member| form(member.axes)).collect()
    };
    let members = 0..model.members.len();
    let ranks =
        members.clone().map(|first| members.clone().map(|member| Linear::number(u32::from(member == first))).collect());
    weights.iter().map(component).chain(ranks).collect()
}
