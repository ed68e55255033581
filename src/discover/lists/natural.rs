//! The domains that a law is looked for on when none is given. A property counts as natural only if play keeps it.

use std::collections::BTreeSet;

use super::domain::{Items, Restriction};
use super::drawing::{Drawer, Shape};
use super::evidence::{ExactValues, truth_at};
use super::subject::{ListSubject, Place, Point};
use crate::base::{Budget, Cause, Result, unless_out_of_reach};
use crate::law::AxisKind;
use crate::rules::{Flow, Interpreter, Looping, Value};

/// Play is watched from so many short lists, for so many steps.
const WATCHED_POINTS: usize = 60;
const STEPS_TO_WATCH: u64 = 300_000;
/// Fewer moves than this show nothing.
const LEAST_WATCHED_MOVES: usize = 10;
const LARGEST_ALPHABET: usize = 32;
/// A list of this length is not in order by accident.
const TELLING_LENGTH: usize = 8;
const MOST_ORDERS: usize = 3;

/// One move, by the values of the axes before and after it.
struct Step {
    from: Point,
    to: Point,
}

impl ListSubject {
    /// Takes the lists to be trees if the rule fails on lists of integers, and works on trees.
    pub fn find_trees(&mut self, values: &mut dyn ExactValues, budget: &Budget) -> Result<()> {
        let mut works = |subject: &ListSubject| -> Result<bool> {
            let (mut drawer, trial) = (Drawer::new(subject, budget)?, budget.trial(STEPS_TO_WATCH));
            let mut has_failed = false;
            for length in [2, 3, 2, 3, 4, 2, 3, 4] {
                match truth_at(subject, &drawer.any(Shape { length, spread: 3 }), values, &trial) {
                    Ok(Some(_)) => return Ok(true),
                    Err(error) if error.cause() == Cause::Input => has_failed = true,
                    _ => budget.check_cancelled()?,
                }
            }
            Ok(!has_failed)
        };
        if works(self)? {
            return Ok(());
        }
        for axis in self.flat_lists().collect::<Vec<_>>() {
            self.axes[axis].kind = AxisKind::Tree;
            if works(self)? {
                break;
            }
            self.axes[axis].kind = AxisKind::List;
        }
        Ok(())
    }

    /// The whole game first, or the strings in its letters, and then narrower domains.
    pub fn natural_domains(&self, budget: &Budget) -> Result<Vec<ListSubject>> {
        if self.flat_lists().next().is_none() {
            return Ok(vec![self.clone()]);
        }
        let letters: BTreeSet<i64> = self.numbers.alphabet().into_iter().collect();
        let alphabet = if letters.is_empty() { None } else { self.closed_alphabet(letters, budget)? };
        let base = alphabet.clone().map_or(Restriction::Positive, Restriction::Alphabet);
        let mut domains = if alphabet.is_some() { vec![vec![base.clone()]] } else { vec![vec![], vec![base.clone()]] };
        for order in self.kept(&base, &Restriction::ORDERS, budget)?.into_iter().take(MOST_ORDERS) {
            domains.push(vec![base.clone(), order]);
        }
        if alphabet.is_none() && self.only_rearranges(budget)? {
            domains.insert(2, vec![Restriction::Alphabet(vec![0, 1])]);
        }
        domains.iter().map(|restrictions| self.restricted(restrictions, budget)).collect()
    }

    /// Those that hold a point, the likeliest first.
    pub fn domains_around(&self, point: &[Value], budget: &Budget) -> Result<Vec<ListSubject>> {
        let items = || self.flat_lists().flat_map(|axis| point[axis].items());
        let mut letters = BTreeSet::new();
        let is_small = items().all(|item| {
            item.small().is_some_and(|letter| letters.insert(letter) | true) && letters.len() <= LARGEST_ALPHABET
        });
        if letters.is_empty() {
            return Ok(vec![self.clone()]);
        }
        let mut own = self.clone();
        let alphabet = if is_small { self.closed_alphabet(letters, budget)? } else { None };
        let is_of_letters = alphabet.is_some() && (self.is_text || self.only_rearranges(budget)?);
        own.is_text |= is_of_letters && alphabet.iter().flatten().all(|&letter| letter >= i64::from(b' '));
        let alphabet = alphabet.map(Restriction::Alphabet);
        let narrow = alphabet.clone().filter(|_| is_of_letters).unwrap_or(Restriction::Positive);
        let wide: Vec<Restriction> = alphabet.iter().filter(|_| is_of_letters).cloned().collect();

        let mut interpreter = Interpreter::new(&self.rules, budget);
        let mut holds =
            |restrictions: &[Restriction]| own.restricted(restrictions, budget)?.contains(point, &mut interpreter);
        let base = if holds(std::slice::from_ref(&narrow))? { vec![narrow.clone()] } else { Vec::new() };
        let with = |property: &Restriction| [&base[..], std::slice::from_ref(property)].concat();
        let mut domains = vec![wide, base.clone()];
        for order in own.kept(&narrow, &Restriction::ORDERS, budget)? {
            if holds(&with(&order))? {
                // Large numbers are distinct by accident.
                let is_telling = items().count() >= TELLING_LENGTH
                    && (is_of_letters || !matches!(order, Restriction::Distinct | Restriction::UnequalNeighbours));
                domains.insert(if is_telling { 0 } else { 2 }, with(&order));
                break;
            }
        }
        domains.extend(own.kept(&narrow, &[Restriction::EvenLength], budget)?.iter().map(with));
        domains.extend(alphabet.map(|alphabet| vec![alphabet]));
        let mut chosen: Vec<Vec<Restriction>> = Vec::new();
        for domain in domains {
            if !chosen.contains(&domain) && holds(&domain)? {
                chosen.push(domain);
            }
        }
        chosen.iter().map(|restrictions| own.restricted(restrictions, budget)).collect()
    }

    /// Those of the properties that no watched move destroys, on lists that also have `base`.
    fn kept(&self, base: &Restriction, properties: &[Restriction], budget: &Budget) -> Result<Vec<Restriction>> {
        let (mut kept, mut interpreter) = (Vec::new(), Interpreter::new(&self.rules, budget));
        for property in properties {
            let steps = self.restricted(&[base.clone(), property.clone()], budget)?.watched(budget)?;
            let with_property = self.restricted(std::slice::from_ref(property), budget)?;
            let mut is_kept = steps.len() >= LEAST_WATCHED_MOVES;
            for step in &steps {
                is_kept = is_kept && with_property.contains(&step.to, &mut interpreter)?;
            }
            kept.extend(is_kept.then(|| property.clone()));
        }
        Ok(kept)
    }

    /// Whether items are marks and no heaps: a move makes no new number but 0 and 1.
    fn only_rearranges(&self, budget: &Budget) -> Result<bool> {
        let is_old = |step: &Step| {
            let before = self.letters_of(&step.from);
            self.letters_of(&step.to).iter().all(|letter| *letter <= 1 || before.contains(letter))
        };
        Ok(self.watched(budget)?.iter().all(is_old))
    }

    /// With all letters that play adds. `None` if those are many.
    fn closed_alphabet(&self, mut letters: BTreeSet<i64>, budget: &Budget) -> Result<Option<Vec<i64>>> {
        while letters.len() <= LARGEST_ALPHABET {
            let alphabet: Vec<i64> = letters.iter().copied().collect();
            let steps = self.restricted(&[Restriction::Alphabet(alphabet.clone())], budget)?.watched(budget)?;
            letters.extend(steps.iter().flat_map(|step| self.letters_of(&step.to)));
            if letters.len() == alphabet.len() {
                return Ok(Some(alphabet));
            }
        }
        Ok(None)
    }

    fn letters_of(&self, point: &[Value]) -> BTreeSet<i64> {
        self.flat_lists().flat_map(|axis| point[axis].items()).filter_map(Value::small).collect()
    }

    /// The moves from some short lists of the domain to other values of the axes.
    fn watched(&self, budget: &Budget) -> Result<Vec<Step>> {
        let trial = budget.trial(STEPS_TO_WATCH);
        let (mut drawer, mut interpreter) = (Drawer::plain(self), Interpreter::new(&self.rules, &trial));
        let is_alphabet = self.axes.iter().any(|axis| matches!(axis.items, Items::Alphabet(_)));
        let mut points = Vec::new();
        for index in 0..WATCHED_POINTS {
            let shape = Shape { length: 2 + index % 4, spread: if is_alphabet { LARGEST_ALPHABET as u64 } else { 7 } };
            points.extend(unless_out_of_reach(drawer.draw(shape, &mut interpreter))?.flatten());
        }
        let (Some(inverse), mut steps) = (self.inverse(points.iter(), &mut interpreter), Vec::new()) else {
            return Ok(Vec::new());
        };
        for from in &points {
            let Ok(Place::Inside(parts)) = self.place(from, &mut interpreter) else { continue };
            for part in &parts.0 {
                // A rule that fails at one list says nothing of the others.
                let _ = interpreter.moves(part.state.game, &part.state.arguments, Looping::MayStop, |_, _, leaves| {
                    let reached = leaves.parts().filter_map(|(game, arguments, _)| inverse.axes_among(game, arguments));
                    steps.extend(reached.map(|to| Step { from: from.clone(), to }));
                    Ok(Flow::Next)
                });
            }
        }
        budget.check_cancelled().map(|()| steps)
    }
}
