//! The law of one summand, by the search for laws on integers. If the values are a sum over a view, a list with a single
//! part has the summand as its value, and its options follow from smaller summands. That reaches far past exact search.

use std::ops::Range;

use foldhash::HashMap;

use super::evidence::{Evidence, ExactValues};
use super::guess::WrittenSummand;
use super::guess::syntax::{ItemTest, Operand, Reshaping, View};
use super::subject::{Axis, Inverse, ListSubject, Place};
use crate::base::message::LawText;
use crate::base::{Basis, Budget, Cause, Error, Integer, Meter, OUTSIDE, Result};
use crate::discover::{Effort, Laws, Look, PeriodSearch, Subject, Values, find_laws};
use crate::law::AxisKind;
use crate::rules::program::GameId;
use crate::rules::{Flow, Interpreter, Looping, Parts, Position, Value};

/// What each item of the view is in the list.
#[derive(Clone, Copy)]
enum Part {
    Item,
    /// A run of this letter.
    Run(i64),
    /// The place of this letter among others.
    Place {
        letter: i64,
        other: i64,
    },
}

/// The summands, each computed from those before it.
struct BySummands<'s> {
    subject: &'s ListSubject,
    /// `None` where the position is no single game, such as a sum that is written out. Its values are then searched.
    inverse: Option<&'s Inverse>,
    exact: &'s mut dyn ExactValues,
    axis: usize,
    part: Part,
    least: usize,
    /// For the values of the integer axes, the summands from `least` on.
    tables: HashMap<Vec<Value>, Vec<u32>>,
}

/// `None` unless a list with a single part can be written, and the summand has a formula.
pub(super) fn law_of_summand(
    evidence: &Evidence,
    view: &View,
    exact: &mut dyn ExactValues,
    budget: &Budget,
) -> Result<Option<WrittenSummand>> {
    let (subject, inverse, axis) = (evidence.subject, evidence.inverse.as_ref(), view.first_axis());
    let (Some(part), 1) = (Part::of(view, subject), subject.flat_lists().count()) else { return Ok(None) };
    let (rules, variable) = (&subject.rules, subject.free_name(&["x", "y"]));
    let single = part.single(&variable, &subject.free_name(&["i", "j"]));
    let (text, _) = rules.substituted(&subject.text, &[(&subject.axes[axis].name, single)], budget)?;
    let mut integers = Subject::new(rules, rules.open_query(&Position::from(text.as_str()), budget)?, text, budget)?;
    let first_of = |axis: &Axis| usize::try_from(axis.items.nth(0)).ok();
    let least = if let Part::Item = part { first_of(&subject.axes[axis]) } else { Some(0) };
    let least_of = |name: &String| subject.axes.iter().find(|own| own.name == *name).map_or(least, first_of);
    let (Some(least), Some(from)) = (least, integers.axes.iter().map(least_of).collect()) else { return Ok(None) };
    integers.from = from;
    let mut values = BySummands { subject, inverse, exact, axis, part, least, tables: HashMap::default() };
    let laws = Laws::new(find_laws(integers, Effort::Usual, &mut values, budget)?, Basis::Conjectured, budget);
    let Some((Some(formula), definitions)) = laws.values.map(|law| (law.formula, law.definitions)) else {
        return Ok(None);
    };
    // No text of the language has this character.
    let (marked, _) = rules.substituted(&formula, &[(&variable, "\0".to_owned())], budget)?;
    Ok(Some(WrittenSummand {
        pieces: marked.split('\0').map(str::to_owned).collect(),
        definitions: definitions.unwrap_or_default(),
    }))
}

impl Part {
    fn of(view: &View, subject: &ListSubject) -> Option<Part> {
        let items = &subject.axes[view.first_axis()].items;
        let (source, reshaping) = match view {
            View::Axis(_) => return Some(Part::Item),
            View::Of(source, reshaping) => (source, reshaping),
            _ => return None,
        };
        let (Reshaping::RunLengths(Some(test)) | Reshaping::Places(test), View::Axis(_)) = (reshaping, &**source)
        else {
            return None;
        };
        let ItemTest::Is(Operand::Number(letter) | Operand::Letter(letter)) = *test else { return None };
        let other = (0..2).map(|place| items.nth(place)).find(|&other| other != letter)?;
        Some(if let Reshaping::Places(_) = reshaping { Part::Place { letter, other } } else { Part::Run(letter) })
    }

    /// The text of a list whose only part is `size`.
    fn single(self, size: &str, place: &str) -> String {
        match self {
            Part::Item => format!("[{size}]"),
            Part::Run(letter) => format!("[{letter} for 0 <= {place} < {size}]"),
            Part::Place { letter, other } => format!("([{other} for 0 <= {place} < {size}] ++ [{letter}])"),
        }
    }

    fn list(self, size: usize) -> Value {
        Value::List(match self {
            Part::Item => [size].into_iter().collect(),
            Part::Run(letter) => std::iter::repeat_n(letter, size).collect(),
            Part::Place { letter, other } => std::iter::repeat_n(other, size).chain([letter]).collect(),
        })
    }

    /// The sizes of the parts of a list.
    fn sizes(self, items: &[Value]) -> Vec<usize> {
        let is = |letter: i64, item: &Value| item.small() == Some(letter);
        match self {
            Part::Item => {
                items.iter().map(|item| item.integer().map_or(usize::MAX, |size| size.clamped(usize::MAX))).collect()
            }
            Part::Run(letter) => {
                items.split(|item| !is(letter, item)).map(<[Value]>::len).filter(|&length| length > 0).collect()
            }
            Part::Place { letter, .. } => (0..items.len()).filter(|&at| is(letter, &items[at])).collect(),
        }
    }
}

fn not_a_sum() -> Error {
    Error::new(Cause::Method, LawText::ReachedGameHasNoLaw)
}

impl BySummands<'_> {
    /// The point with an empty list, which names a table.
    fn key(&self, point: &[Value]) -> Vec<Value> {
        let mut key = point.to_vec();
        key[self.axis] = Value::List(std::iter::empty::<Value>().collect());
        key
    }

    /// Extends the table of a key past a size.
    fn reach(&mut self, key: &[Value], size: usize, budget: &Budget) -> Result<()> {
        budget.afford(size as f64)?;
        let (subject, mut meter) = (self.subject, Meter::new(budget));
        let mut interpreter = Interpreter::new(&subject.rules, budget);
        while let next = self.least + self.tables.get(key).map_or(0, Vec::len)
            && next <= size
        {
            let mut point = key.to_vec();
            point[self.axis] = self.part.list(next);
            let value = match subject.place(&point, &mut interpreter)? {
                Place::Inside(parts) if self.inverse.is_none() => {
                    let value = self.exact.value(&parts, false, budget)?.to_i64();
                    value.and_then(|value| u32::try_from(value).ok()).ok_or_else(not_a_sum)?
                }
                Place::Inside(Parts(parts)) if parts.len() == 1 => {
                    let mut options = Vec::new();
                    interpreter.moves(
                        parts[0].state.game,
                        &parts[0].state.arguments,
                        Looping::ToTheEnd,
                        |_, _, leaves| {
                            options.push(self.known(leaves.parts(), &mut meter)?);
                            Ok(Flow::Next)
                        },
                    )?;
                    options.sort_unstable();
                    options.dedup();
                    options.iter().zip(0..).take_while(|&(&value, place)| value == place).count() as u32
                }
                _ => OUTSIDE,
            };
            self.tables.entry(key.to_vec()).or_default().push(value);
        }
        Ok(())
    }

    /// The xor of the summands, all of which must be in the tables.
    fn known<'p>(
        &self,
        parts: impl Iterator<Item = (GameId, &'p [Value], &'p Integer)>,
        meter: &mut Meter,
    ) -> Result<u32> {
        let mut total = 0;
        for (game, arguments, _) in parts.filter(|(.., copies)| copies.is_odd()) {
            let point = self.inverse.and_then(|inverse| inverse.axes_among(game, arguments)).ok_or_else(not_a_sum)?;
            meter.tick(4 + point[self.axis].items().len() / 4)?;
            let table = self.tables.get(&self.key(&point)).map_or(&[][..], Vec::as_slice);
            for size in self.part.sizes(point[self.axis].items()) {
                // An item below the domain is taken for a part without moves. The law is tested apart from this.
                let Some(place) = size.checked_sub(self.least) else { continue };
                total ^= table.get(place).filter(|&&value| value != OUTSIDE).ok_or_else(not_a_sum)?;
            }
        }
        Ok(total)
    }
}

impl Values for BySummands<'_> {
    fn block(&mut self, integers: &Subject, ranges: &[Range<usize>], budget: &Budget) -> Result<Vec<u32>> {
        let extents: Vec<usize> = ranges.iter().map(Range::len).collect();
        let count = extents.iter().try_fold(1usize, |count, &extent| count.checked_mul(extent)).unwrap_or(usize::MAX);
        budget.afford(count as f64)?;
        let mut cells = Vec::new();
        for mut index in 0..count {
            let (mut key, mut size) = (self.key(&vec![Value::ZERO; self.subject.axes.len()]), 0);
            for (axis, name) in integers.axes.iter().enumerate().rev() {
                let at = ranges[axis].start + index % extents[axis];
                index /= extents[axis];
                match self.subject.axes.iter().position(|own| own.name == *name && own.kind == AxisKind::Integer) {
                    Some(own) => key[own] = at.into(),
                    None => size = at,
                }
            }
            budget.spend(4)?;
            self.reach(&key, size, budget)?;
            cells.push(self.tables[&key][size - self.least]);
        }
        Ok(cells)
    }

    fn value(&mut self, _: &Subject, parts: &Parts, budget: &Budget) -> Result<Integer> {
        let Some(inverse) = self.inverse else { return self.exact.value(parts, false, budget) };
        for (game, arguments, _) in parts.items() {
            let point = inverse.axes_among(game, arguments).ok_or_else(not_a_sum)?;
            let largest = self.part.sizes(point[self.axis].items()).into_iter().max().unwrap_or(0);
            self.reach(&self.key(&point), largest, budget)?;
        }
        Ok(self.known(parts.items(), &mut Meter::new(budget))?.into())
    }

    fn may_have_period(&mut self, _: &Subject, _: &Budget) -> Result<bool> {
        Ok(false)
    }

    fn period(&mut self, _: &Subject, _: Look, _: &Budget) -> Result<PeriodSearch> {
        Ok(PeriodSearch::default())
    }
}
