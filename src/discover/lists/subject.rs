//! What a law of lists is about: a position with list axes, on a domain.

use super::domain::{Items, Restriction};
use super::numbers::RuleNumbers;
use crate::base::message::TitleText;
use crate::base::{Budget, Integer, Result};
use crate::law::AxisKind;
use crate::rules::program::{ExprKind, GameId};
use crate::rules::{Formula, Interpreter, ListQuery, Parts, Rules, Type, Value};

/// A value for each axis.
pub(crate) type Point = Vec<Value>;

#[derive(Clone)]
pub(crate) struct Axis {
    pub name: String,
    pub kind: AxisKind,
    /// The values of an integer axis, or the items of a list.
    pub items: Items,
}

#[derive(Clone)]
pub(crate) struct ListSubject {
    pub rules: Rules,
    pub position: ListQuery,
    pub text: String,
    pub axes: Vec<Axis>,
    pub numbers: RuleNumbers,
    /// Whether items are shown as characters.
    pub is_text: bool,
    /// In the rule language, beside the ranges of the axes.
    pub conditions: Vec<String>,
    compiled: Vec<Formula>,
}

/// Where a point lies.
pub(crate) enum Place {
    Outside,
    WonAtOnce,
    Inside(Parts),
}

/// How the arguments of a game give back the point: the place of each axis among them.
#[derive(Clone)]
pub(crate) struct Inverse {
    game: GameId,
    places: Vec<usize>,
}

impl Inverse {
    /// The other arguments may differ from those of the subject.
    pub(super) fn axes_among(&self, game: GameId, arguments: &[Value]) -> Option<Point> {
        (game == self.game).then(|| self.places.iter().map(|&place| arguments[place].clone()).collect())
    }
}

impl ListSubject {
    /// On all lists and all natural numbers.
    pub fn new(rules: &Rules, position: ListQuery, text: String, budget: &Budget) -> ListSubject {
        let axis = |(name, &is_list): (String, &bool)| Axis {
            name,
            kind: if is_list { AxisKind::List } else { AxisKind::Integer },
            items: Items::NATURAL,
        };
        let axes = position.query.axis_names().into_iter().zip(&position.are_lists).map(axis).collect();
        let numbers = RuleNumbers::of(rules, &position.query.whole(), budget);
        let is_text = !numbers.letters.is_empty();
        let (conditions, compiled) = Default::default();
        ListSubject { rules: rules.clone(), position, text, axes, numbers, is_text, conditions, compiled }
    }

    pub fn is_misere(&self) -> bool {
        self.position.query.is_misere
    }

    pub fn has_instant_wins(&self) -> bool {
        self.position.query.has_instant_wins(&self.rules)
    }

    pub fn names(&self) -> Vec<String> {
        self.position.query.axis_names()
    }

    /// The axes that are lists of integers.
    pub fn flat_lists(&self) -> impl Iterator<Item = usize> {
        (0..self.axes.len()).filter(|&axis| self.axes[axis].kind == AxisKind::List)
    }

    pub fn tree(&self) -> Option<usize> {
        self.axes.iter().position(|axis| axis.kind == AxisKind::Tree)
    }

    /// Takes the axes to be trees where a point has trees. Returns false if it has lists that no axis can hold.
    pub fn take_kinds_from(&mut self, point: &[Value]) -> bool {
        for (axis, value) in self.axes.iter_mut().zip(point) {
            if value.items().iter().any(|item| item.integer().is_err()) {
                if !is_tree(value) {
                    return false;
                }
                axis.kind = AxisKind::Tree;
            }
        }
        true
    }

    /// Leaves out the positions where a condition fails.
    pub fn require(&mut self, condition: &str, budget: &Budget) -> Result<()> {
        self.compiled.push(self.rules.list_formula(
            TitleText::Condition,
            condition,
            &self.position,
            &Type::Bool,
            budget,
        )?);
        self.conditions.push(self.rules.uncommented(condition, budget)?);
        Ok(())
    }

    pub fn restricted(&self, restrictions: &[Restriction], budget: &Budget) -> Result<ListSubject> {
        let mut subject = self.clone();
        for restriction in restrictions {
            for axis in self.flat_lists() {
                restriction.apply(&mut subject, axis, budget)?;
            }
        }
        Ok(subject)
    }

    /// The whole domain as one condition. `None` if nothing is left out.
    pub fn domain(&self) -> Option<String> {
        let ranges = self.axes.iter().filter_map(|axis| axis.items.condition(axis, self));
        let is_alone = ranges.clone().count() + self.conditions.len() == 1;
        let conditions = self.conditions.iter().zip(&self.compiled).map(|(text, formula)| {
            if matches!(formula.expr.kind, ExprKind::Or(_) | ExprKind::If(_)) && !is_alone {
                format!("({text})")
            } else {
                text.clone()
            }
        });
        Some(ranges.chain(conditions).collect::<Vec<_>>().join(" and ")).filter(|domain| !domain.is_empty())
    }

    /// A name that no axis has: the first of `wanted` that is free, or one made from the last.
    pub fn free_name(&self, wanted: &[&str]) -> String {
        let is_free = |name: &String| self.axes.iter().all(|axis| axis.name != *name) && !self.rules.declares(name);
        let numbered = (2..).map(|number| format!("{}{number}", wanted[wanted.len() - 1]));
        wanted.iter().map(|&name| name.to_owned()).chain(numbered).find(is_free).expect("the names never end")
    }

    /// Whether a point lies in the domain. It may still lie outside the game.
    pub fn contains(&self, point: &[Value], interpreter: &mut Interpreter) -> Result<bool> {
        for (axis, value) in self.axes.iter().zip(point) {
            interpreter.meter.tick(value.items().len() / 4)?;
            let fits = match axis.kind {
                AxisKind::Integer => axis.items.contains(value),
                AxisKind::List => value.items().iter().all(|item| axis.items.contains(item)),
                AxisKind::Tree => is_tree(value),
            };
            if !fits {
                return Ok(false);
            }
        }
        for condition in &self.compiled {
            interpreter.enter(point, condition.slots);
            match interpreter.truth(&condition.expr) {
                Ok(true) => {}
                // A condition such as `h[0] > 1` leaves out the empty list too.
                Err(error) if !error.is_in_rule() => return Err(error),
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Where a point lies in the game, whatever the domain.
    pub fn place(&self, point: &[Value], interpreter: &mut Interpreter) -> Result<Place> {
        let query = &self.position.query;
        let was_admitting = std::mem::replace(&mut interpreter.admits_instant, true);
        interpreter.enter(point, query.slots);
        let parts = interpreter.parts(&query.whole());
        interpreter.admits_instant = was_admitting;
        let Ok(parts) = parts? else { return Ok(Place::Outside) };
        for part in &parts.0 {
            if interpreter.wins_at_once(&part.state)? {
                return Ok(Place::WonAtOnce);
            }
        }
        Ok(Place::Inside(parts))
    }

    /// Read off some points whose positions are single games. `None` unless each axis is an argument there.
    pub fn inverse<'p>(
        &self,
        points: impl Iterator<Item = &'p Point>,
        interpreter: &mut Interpreter,
    ) -> Option<Inverse> {
        let placed = |point: &'p Point| match self.place(point, interpreter) {
            Ok(Place::Inside(Parts(mut parts))) if parts.len() == 1 => Some((point, parts.pop()?.state)),
            _ => None,
        };
        let seen: Vec<_> = points.filter_map(placed).collect();
        let first = &seen.first()?.1;
        let place_of = |axis: usize| {
            let holds_axis =
                |place: &usize| seen.iter().all(|(point, state)| state.arguments.get(*place) == Some(&point[axis]));
            (0..first.arguments.len()).find(holds_axis)
        };
        Some(Inverse { game: first.game, places: (0..self.axes.len()).map(place_of).collect::<Option<_>>()? })
    }

    /// The point of the domain whose position is this one, if there is one.
    pub fn point_of(
        &self,
        inverse: &Inverse,
        game: GameId,
        arguments: &[Value],
        interpreter: &mut Interpreter,
    ) -> Result<Option<Point>> {
        let Some(point) = inverse.axes_among(game, arguments) else { return Ok(None) };
        if !self.contains(&point, interpreter)? {
            return Ok(None);
        }
        let Place::Inside(Parts(parts)) = self.place(&point, interpreter)? else { return Ok(None) };
        let is_same = matches!(&parts[..], [only] if only.state.game == game
            && only.copies == Integer::ONE
            && only.state.arguments == arguments);
        Ok(is_same.then_some(point))
    }

    /// A value as the user would write it.
    pub fn written(&self, value: &Value) -> String {
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = value.write(&mut text, self.is_text);
        text
    }

    /// The position with the point's values in place of the axes.
    pub fn written_at(&self, point: &[Value], budget: &Budget) -> Result<String> {
        let values: Vec<_> =
            self.axes.iter().zip(point).map(|(axis, value)| (axis.name.as_str(), self.written(value))).collect();
        let (text, are_used) = self.rules.substituted(&self.text, &values, budget)?;
        // A bare name stands for the game with all its arguments.
        let arguments = || values.iter().map(|(_, value)| value.as_str()).collect::<Vec<_>>().join(", ");
        Ok(if are_used.contains(&true) { text } else { format!("{}({})", text.trim(), arguments()) })
    }

    /// An item as the user would write it.
    pub fn item_text(&self, item: i64) -> String {
        let letter = u32::try_from(item).ok().and_then(char::from_u32);
        match letter.filter(|&c| self.is_text && (c.is_ascii_graphic() || c.is_alphanumeric()) && !"'\\".contains(c)) {
            Some(letter) => format!("'{letter}'"),
            None => item.to_string(),
        }
    }
}

pub(crate) fn is_tree(value: &Value) -> bool {
    let mut pending = vec![value];
    while let Some(node) = pending.pop() {
        let Value::List(children) = node else { return false };
        pending.extend(children.iter());
    }
    true
}

/// The items of a list, or the nodes of a tree below its root.
pub(crate) fn length_of(value: &Value) -> usize {
    value.items().iter().map(|item| 1 + length_of(item)).sum()
}

/// Orders points so that the simplest come first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Size {
    pub length: usize,
    pub largest: i64,
    pub total: i64,
}

impl Size {
    pub fn of(point: &[Value]) -> Size {
        let numbers = || point.iter().flat_map(|value| value.items().iter().chain([value])).filter_map(Value::small);
        Size {
            length: point.iter().map(length_of).max().unwrap_or(0),
            largest: numbers().max().unwrap_or(0),
            total: numbers().fold(0, i64::saturating_add),
        }
    }
}
