//! The proof that play ends: natural numbers, compared lexicographically, that are lower on every part a move leaves.

use std::sync::Arc;

use super::model::{Member, Model};
use super::{FIRST_FREE_TRACK, beyond_method};
use crate::automata::{Decider, Dfa, Linear, Logic, Numeration, Track, Tuple};
use crate::base::message::ProofText;
use crate::base::{Budget, Integer, Result};

/// The heights of a position and of a part that a move leaves. `Track::MAX` is the automata's own.
const HEIGHTS: [Track; 2] = [Track::MAX - 2, Track::MAX - 1];
/// A rank is stated through all the subsets of the axes.
const MOST_RANKED_AXES: usize = 6;

#[derive(Clone)]
pub(crate) struct Measure(pub Vec<Component>);

#[derive(Clone)]
pub(crate) enum Component {
    /// A linear form in the axes of each member.
    Sum(Vec<Linear>),
    /// The argument with so many above it, or below it; 0 if there are too few. These fall where a sum of squares
    /// falls or rises: as heaps are evened out, or as one grows at the cost of another.
    Rank { from_top: bool, place: usize },
}

impl Component {
    /// That it has the value on a track, at these arguments of a member.
    fn has_height(&self, member: usize, arguments: &[Linear], height: Track) -> Logic {
        let height = Linear::track(height);
        let (from_top, place) = match *self {
            Component::Sum(ref forms) => return Logic::equal(&forms[member].of(arguments), &height),
            Component::Rank { place, .. } if place >= arguments.len() => {
                return Logic::equal(&Linear::default(), &height);
            }
            Component::Rank { from_top, place } => (from_top, place),
        };
        let some_reach = |count: usize, are_above: bool| {
            let reaches = |form| if are_above { Logic::at_most(&height, form) } else { Logic::at_most(form, &height) };
            let all_of = |set: u32| {
                Logic::all(
                    arguments.iter().zip(0..).filter(|(_, at)| set >> at & 1 == 1).map(|(form, _)| reaches(form)),
                )
            };
            Logic::any((0..1u32 << arguments.len()).filter(|set| set.count_ones() as usize == count).map(all_of))
        };
        Logic::all([some_reach(place + 1, from_top), some_reach(arguments.len() - place, !from_top)])
    }

    /// A statement about how far it falls from a position of the first member to a part of the second.
    pub(super) fn with_fall(&self, step: &Step, statement: impl Fn(&Linear) -> Logic) -> Logic {
        if let Some(fall) = self.linear_fall(step) {
            return statement(&fall);
        }
        let [before, after] = HEIGHTS;
        let heights = [
            self.has_height(step.ends[0], &axes(step.axes), before),
            self.has_height(step.ends[1], step.arguments, after),
        ];
        let fall = &Linear::track(before) - &Linear::track(after);
        Logic::exists(|track| HEIGHTS.contains(&track), heights.into_iter().chain([statement(&fall)]))
    }

    fn linear_fall(&self, step: &Step) -> Option<Linear> {
        let Component::Sum(forms) = self else { return None };
        Some(&forms[step.ends[0]] - &forms[step.ends[1]].of(step.arguments))
    }

    pub(super) fn is_negative(&self, member: usize) -> Logic {
        match self {
            Component::Sum(forms) => Logic::less(&forms[member], &Linear::default()),
            Component::Rank { .. } => Logic::truth(false),
        }
    }

    fn fits(&self, model: &Model) -> bool {
        let is_on_axes = |(form, member): (&Linear, &Member)| form.tracks().all(|track| (track as usize) < member.axes);
        match self {
            Component::Sum(forms) => {
                forms.len() == model.members.len() && forms.iter().zip(&model.members).all(is_on_axes)
            }
            Component::Rank { .. } => model.members.iter().all(|member| member.axes <= MOST_RANKED_AXES),
        }
    }
}

fn axes(count: usize) -> Vec<Linear> {
    (0..count as Track).map(Linear::track).collect()
}

/// From a position of one member, which has so many axes, to a part of another.
pub(super) struct Step<'m> {
    pub ends: [usize; 2],
    pub axes: usize,
    pub arguments: &'m [Linear],
}

/// The moves that make a step, as far as the components so far do not fall on them.
struct Edge<'m> {
    step: Step<'m>,
    moves: Arc<Dfa>,
}

impl Edge<'_> {
    fn limited_to(&self, component: &Component, statement: impl Fn(&Linear) -> Logic) -> Logic {
        Logic::all([Logic::of(&self.moves), component.with_fall(&self.step, statement)])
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
                let step = Step { ends: [from, part.member], axes: member.axes, arguments: &part.arguments };
                edges.extend((!moves.is_empty()).then_some(Edge { step, moves }));
            }
        }
        Ok(Descent { model, decider, edges })
    }

    fn flaw(&mut self, component: &Component) -> Result<Option<Flaw>> {
        for (index, member) in self.model.members.iter().enumerate() {
            if self.decider.is_possible([member.domain.clone(), component.is_negative(index)])? {
                return Ok(Some(Flaw::Negative));
            }
        }
        for (index, edge) in self.edges.iter().enumerate() {
            let rises = edge.limited_to(component, |fall| Logic::less(fall, &Linear::default()));
            if let Some(rising) = self.decider.automaton(&rises)?.shortest() {
                return Ok(Some(Flaw::Rises(index, rising)));
            }
        }
        Ok(None)
    }

    /// Drops the moves that lower a component without a flaw, and tells whether there were any.
    fn descend(&mut self, component: &Component) -> Result<bool> {
        let (zero, mut has_fallen) = (Linear::default(), false);
        for edge in &mut self.edges {
            has_fallen |= self.decider.is_possible([edge.limited_to(component, |fall| Logic::less(&zero, fall))])?;
            edge.moves = self.decider.automaton(&edge.limited_to(component, |fall| Logic::equal(fall, &zero)))?;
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
                let rises_there = |(edge, tuple): &(usize, Tuple)| {
                    component.linear_fall(&descent.edges[*edge].step).is_some_and(|fall| fall.at(tuple).is_negative())
                };
                if rising.iter().any(rises_there) {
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
            if !component.fits(model) || descent.flaw(component)?.is_some() {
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
        for component in &self.0 {
            let mut measured = Vec::new();
            for (member, set) in sets.iter().enumerate() {
                let has_height = component.has_height(member, &axes(set.tracks().len()), HEIGHT);
                measured.push(decider.automaton(&Logic::all([Logic::of(set), has_height]))?);
            }
            let heights = measured.iter().map(|set| set.least(HEIGHT, decider.budget)).collect::<Result<Vec<_>>>()?;
            let is_lowest = Logic::is(HEIGHT, heights.into_iter().flatten().min().unwrap_or_default());
            for (set, measured) in sets.iter_mut().zip(&measured) {
                let lowest = Logic::exists(|track| track == HEIGHT, [Logic::of(measured), is_lowest.clone()]);
                *set = decider.relation(&lowest, set.tracks().len())?;
            }
        }
        let Some(member) = sets.iter().position(|set| !set.is_empty()) else { return Ok(None) };
        Ok(sets[member].first(1, decider.budget)?.pop().map(|tuple| (member, tuple.into_values().collect())))
    }
}

/// The same weights for the axes of all members, the likeliest first; then each member before the others; then ranks.
fn candidates(model: &Model, largest: &Integer) -> Vec<Component> {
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
    // A parameter adds nothing to a measure, unless play counts up to it.
    let is_parameter = |axis: usize| {
        let mut parts = model.members.iter().flat_map(|member| &member.moves).flat_map(|way| &way.parts);
        parts.all(|part| part.arguments.get(axis).is_none_or(|form| form.as_track() == Some(axis as Track)))
    };
    let heaps: Vec<i64> = (0..axes).map(|axis| i64::from(!is_parameter(axis))).collect();
    let cost = |weights: &Vec<i64>| weights.iter().map(|&weight| if weight < 0 { 16 } else { weight }).sum::<i64>();
    weights.sort_by_key(|weights| {
        (weights.iter().any(|&weight| weight != 1), cost(weights), std::cmp::Reverse(weights.clone()))
    });
    weights.splice(..0, (weights[0] != heaps).then_some(heaps));
    let component = |weights: &Vec<i64>| {
        let ceiling = Linear::number(largest * weights.iter().filter(|&&weight| weight < 0).count() as i64);
        let form = |axes: usize| &Linear::weighted(weights[..axes].iter().map(|&weight| weight.into())) + &ceiling;
        model.members.iter().map(|member| form(member.axes)).collect()
    };
    let members = 0..model.members.len();
    let firsts =
        members.clone().map(|first| members.clone().map(|member| Linear::number(u32::from(member == first))).collect());
    let places = 0..if (2..=MOST_RANKED_AXES).contains(&axes) { axes } else { 0 };
    let ranks = places.flat_map(|place| [true, false].map(|from_top| Component::Rank { from_top, place }));
    weights.iter().map(component).chain(firsts).map(Component::Sum).chain(ranks).collect()
}
