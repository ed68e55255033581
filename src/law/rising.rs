//! The values of taking from 1 to f(n) stones, where f rises by at most 1 at a time.
//!
//! The heaps from n - f(n) to n have each value from 0 to f(n) once. So where f rises the value is f(n), which is new,
//! and elsewhere it is that of the heap which has just dropped out, n - f(n) - 1. A *level* is a stretch with one f.

use super::{Code, Kind, Naming, Pattern, Statement, Written, in_language, sum_of};
use crate::base::message::LawText;
use crate::base::{Integer, Meter, Result};
use crate::rules::program::{Comparison, Expr, Operator, Slot};
use crate::rules::{Affine, Function, Interpreter};

/// One step from the heap to the limit. Its forms are in the other axes.
#[derive(Clone, PartialEq)]
pub(crate) enum Link {
    Plus(Affine),
    Times(i64),
    Over(Affine),
    Root,
    Bits,
    AtMost(Affine),
    AtLeast(Affine),
}

#[derive(Clone)]
pub(crate) struct Rising {
    pub heap: Slot,
    pub links: Vec<Link>,
}

/// The limit at one choice of the parameters, held between 0 and the heap.
struct Levels<'a> {
    /// Each link with the value of its form.
    links: Vec<(&'a Link, Integer)>,
}

/// A heap, by its level and by how far it lies past the start of that, modulo the level plus 1.
struct Place {
    level: Integer,
    rest: Integer,
}

fn floor(dividend: &Integer, divisor: &Integer) -> Integer {
    dividend.div_rem_floor(divisor).0
}

fn written(form: &Affine) -> Expr {
    sum_of(form.terms.iter().map(|&(slot, factor)| (factor, Expr::local(slot))), form.constant)
}

impl Levels<'_> {
    fn level(&self, heap: &Integer) -> Integer {
        let limit = self.links.iter().fold(heap.clone(), |so_far, (link, number)| match link {
            Link::Plus(_) => so_far + number,
            Link::Times(_) => so_far * number,
            Link::Over(_) => floor(&so_far, number),
            Link::Root => so_far.isqrt(),
            Link::Bits => so_far.bit_length().into(),
            Link::AtMost(_) => so_far.min(number.clone()),
            Link::AtLeast(_) => so_far.max(number.clone()),
        });
        limit.clamp(Integer::ZERO, heap.clone())
    }

    /// The first heap of a level that some heap has. Also whether, from that level on, this is one polynomial.
    fn start_and_form(&self, level: &Integer) -> (Integer, bool) {
        let is_smooth = !self.links.iter().any(|(link, _)| matches!(link, Link::Times(_) | Link::Bits));
        let mut least = level.clone();
        for (link, number) in self.links.iter().rev() {
            least = match link {
                Link::Plus(_) => least - number,
                Link::Over(_) => least * number,
                Link::Root if least > Integer::ZERO => &least * &least,
                Link::AtMost(_) => least,
                Link::AtLeast(_) if least > *number => least,
                Link::Times(_) => floor(&(least + number - 1), number),
                Link::Bits if least > Integer::ZERO => &Integer::ONE << (least - 1).clamped(usize::MAX),
                // Every heap passes this link with enough.
                _ => return (level.clone(), false),
            };
        }
        if least < *level || level.is_zero() { (level.clone(), false) } else { (least, is_smooth) }
    }

    fn start(&self, level: &Integer) -> Integer {
        self.start_and_form(level).0
    }

    fn place(&self, heap: &Integer) -> Place {
        let level = self.level(heap);
        Place { rest: (heap - self.start(&level)).div_rem_floor(&(&level + 1)).1, level }
    }

    /// Going down a level adds the length of that level less 1 to the rest, modulo the present level. Under one square
    /// root the lengths are linear in the level, so that this is a constant. `None` unless that holds from `lowest` on,
    /// where two more levels must follow.
    fn drift(&self, lowest: &Integer) -> Option<Integer> {
        let (first, is_smooth) = self.start_and_form(lowest);
        if !is_smooth || self.links.iter().filter(|(link, _)| **link == Link::Root).count() != 1 {
            return None;
        }
        let (second, third) = (self.start(&(lowest + 1)), self.start(&(lowest + 2)));
        let length = &second - first;
        let growth = third - second - &length;
        Some(length - growth * (lowest + 1) - 1)
    }

    /// A lower place with the same value, as far down as the rest does not wrap around.
    fn skipped_down(&self, place: Place) -> Place {
        let Place { level, rest } = &place;
        let Some(drift) = self.drift(level) else { return place };
        let mut levels =
            if drift.is_negative() { floor(&(rest - 1), &drift.abs()) } else { floor(&(level - rest), &(&drift + 1)) };
        while !levels.is_zero() && self.drift(&(level - &levels)).is_none() {
            levels = &levels >> 1;
        }
        Place { level: level - &levels, rest: rest + drift * levels }
    }

    /// A higher one, up to a level.
    fn skipped_up(&self, place: Place, highest: &Integer) -> Place {
        let Place { level, rest } = &place;
        let Some(drift) = self.drift(level).filter(|_| !rest.is_zero()) else { return place };
        let room = match &drift {
            drift if *drift > Integer::ZERO => Some(floor(&(rest - 1), drift)),
            drift if *drift < Integer::small(-1) => Some(floor(&(level - rest), &(drift.abs() - 1))),
            _ => None,
        };
        let levels = room.into_iter().fold(highest - level, Integer::min);
        Place { level: level + &levels, rest: rest - drift * levels }
    }

    fn value(&self, heap: &Integer, meter: &mut Meter) -> Result<Integer> {
        let mut place = self.place(heap);
        while !place.rest.is_zero() {
            meter.tick(8 + place.level.heap_bytes())?;
            let Place { level, rest } = self.skipped_down(place);
            place = self.place(&(self.start(&level) + rest - level - 1));
        }
        Ok(place.level)
    }

    /// The last heap up to `end` that has the value of a place.
    fn last_by(&self, Place { level, rest }: &Place, end: &Integer) -> Integer {
        end - (end - self.start(level) - rest).div_rem_floor(&(level + 1)).1
    }

    /// The last heap up to this one that has a value, if some heap does.
    fn last_with(&self, value: &Integer, heap: &Integer, meter: &mut Meter) -> Result<Option<Integer>> {
        let highest = self.level(heap);
        if *value > highest {
            return Ok(None);
        }
        let mut place = Place { level: value.clone(), rest: Integer::ZERO };
        loop {
            place = self.skipped_up(place, &highest);
            if place.level == highest {
                return Ok(Some(self.last_by(&place, heap)));
            }
            let last = self.last_by(&place, &(self.start(&(&place.level + 1)) - 1));
            // The value comes back at the first heap that no longer reaches this one.
            let mut next = &last + 1;
            while next <= *heap && &next - self.level(&next) <= last {
                meter.tick(8 + next.heap_bytes())?;
                next = &last + 1 + self.level(&next);
            }
            if next > *heap {
                return Ok(Some(last));
            }
            place = self.place(&next);
        }
    }
}

impl Rising {
    /// `None` if a divisor is 0.
    fn levels(&self, point: &[Integer]) -> Option<Levels<'_>> {
        let at = |form: &Affine| {
            form.terms.iter().fold(Integer::small(form.constant), |sum, &(slot, factor)| sum + &point[slot] * factor)
        };
        let number = |link: &Link| match link {
            Link::Over(form) => Some(at(form)).filter(|divisor| !divisor.is_zero()),
            Link::Plus(form) | Link::AtMost(form) | Link::AtLeast(form) => Some(at(form)),
            Link::Times(factor) => Some(Integer::small(*factor)),
            Link::Root | Link::Bits => Some(Integer::ZERO),
        };
        Some(Levels { links: self.links.iter().map(|link| Some((link, number(link)?))).collect::<Option<_>>()? })
    }

    /// Whether the limit grows without end, and more slowly than the heap. Other limits have plainer laws.
    pub fn is_fractal(&self) -> bool {
        let slows = |link: &Link| matches!(link, Link::Over(_) | Link::Root | Link::Bits);
        let ends = |link: &Link| matches!(link, Link::AtMost(form) if form.as_number().is_some());
        self.links.iter().any(slows) && !self.links.iter().any(ends)
    }

    /// The limit of a heap, which is from 0 to that heap.
    pub fn limit(&self, heap: Expr) -> Expr {
        let limit = self.links.iter().fold(heap.clone(), |so_far, link| match link {
            Link::Plus(form) => sum_of(
                [(1, so_far)].into_iter().chain(form.terms.iter().map(|&(slot, factor)| (factor, Expr::local(slot)))),
                form.constant,
            ),
            Link::Times(factor) => Expr::literal(*factor).with(Operator::Multiply, so_far),
            Link::Over(form) => so_far.with(Operator::Divide, written(form)),
            Link::Root => so_far.through(Function::Isqrt),
            Link::Bits => so_far.through(Function::BitLength),
            Link::AtMost(form) => so_far.with(Operator::Min, written(form)),
            Link::AtLeast(form) => so_far.with(Operator::Max, written(form)),
        });
        // A limit that is 0 at 0 stays between the two by itself.
        let at_zero = self.unclamped_at_zero();
        let limit =
            if at_zero.as_ref().is_some_and(|first| !first.is_negative()) { limit } else { limit.by(Operator::Max, 0) };
        if at_zero.is_some_and(|first| first <= Integer::ZERO) { limit } else { limit.with(Operator::Min, heap) }
    }

    /// The limit of the heap 0 before it is held to that heap, unless it depends on a parameter.
    fn unclamped_at_zero(&self) -> Option<Integer> {
        self.links.iter().try_fold(Integer::ZERO, |so_far, link| {
            Some(match link {
                Link::Plus(form) => so_far + form.as_number()?,
                Link::Times(factor) => so_far * *factor,
                Link::Over(_) if so_far.is_zero() => so_far,
                Link::Over(form) => floor(&so_far, &form.as_number()?.into()),
                Link::Root => so_far.isqrt(),
                Link::Bits => so_far.bit_length().into(),
                Link::AtMost(form) => so_far.min(form.as_number()?.into()),
                Link::AtLeast(form) => so_far.max(form.as_number()?.into()),
            })
        })
    }

    /// That the limit is new at the heap.
    fn is_new(&self) -> Expr {
        let heap = || Expr::local(self.heap);
        match &self.links[..] {
            [Link::Over(divisor)] => heap().with(Operator::Remainder, written(divisor)).equals(0),
            [Link::Root] => heap().through(Function::IsSquare),
            _ => heap()
                .equals(0)
                .or(self.limit(heap()).compared(Comparison::Greater, self.limit(heap().by(Operator::Subtract, 1)))),
        }
    }

    /// The recursion, with this name for the values.
    fn recursion(&self, name: &str, axes: &[String]) -> Option<String> {
        let (heap, text) = (Expr::local(self.heap), |expr: &Expr| in_language(expr, axes));
        let limit = self.limit(heap.clone());
        let mut arguments = axes.to_vec();
        // Of an odd heap, that leaves the half itself.
        let is_half = self.links == [Link::Over(Affine::number(2))];
        let dropped = heap.with(Operator::Subtract, limit.clone()).by(Operator::Subtract, 1);
        arguments[self.heap] = text(if is_half { &limit } else { &dropped })?;
        Some(format!("if {} then {} else {name}({})", text(&self.is_new())?, text(&limit)?, arguments.join(", ")))
    }

    /// The first heap of a level, if that is a product and a square.
    fn start(&self, level: Expr) -> Option<Expr> {
        self.links.iter().rev().try_fold(level, |least, link| match link {
            Link::Over(divisor) => Some(least.with(Operator::Multiply, written(divisor))),
            Link::Root => Some(least.clone().with(Operator::Multiply, least)),
            _ => None,
        })
    }
}

impl Pattern for Rising {
    fn kind(&self) -> Kind {
        Kind::Recurrence
    }

    fn size(&self) -> usize {
        6 + 6 * self.links.len()
    }

    fn at(&self, point: &[Integer], interpreter: &mut Interpreter) -> Option<Integer> {
        self.levels(point)?.value(&point[self.heap], &mut interpreter.meter).ok()
    }

    fn statement(&self, naming: Naming) -> Statement {
        Statement::new(LawText::Equation {
            left: naming.call(),
            right: self.recursion("g", naming.axes).unwrap_or_default(),
        })
    }

    fn written(&self, naming: Naming, helper: &str, _: &mut Interpreter) -> Option<Written> {
        let formula = format!("{helper}({})", naming.axes.join(", "));
        Some(Written { definitions: format!("let {formula} = {}", self.recursion(helper, naming.axes)?), formula })
    }

    fn amounts_to(&self, point: &[Integer], value: &Integer, meter: &mut Meter) -> Option<Vec<Integer>> {
        let heap = &point[self.heap];
        let left = self.levels(point)?.last_with(value, heap, meter).ok()?.filter(|left| left < heap);
        Some(left.into_iter().flat_map(|left| [heap - &left, left]).collect())
    }

    fn write(&self, code: &mut Code) -> Option<String> {
        let names = [code.axes(), &["level".to_owned()]].concat();
        let (heap, own) = (&names[self.heap], || Expr::local(self.heap));
        let limit = code.expression_of(&self.limit(own()), &names)?;
        let Some(start) = self.start(Expr::local(names.len() - 1)) else {
            let before =
                code.expression_of(&self.limit(own().by(Operator::Subtract, 1).by(Operator::Max, 0)), &names)?;
            let is_old = format!("({heap} > 0) & ({limit} == {before})");
            code.repeat(&is_old, |code| code.set(heap, &format!("{heap} - ({limit}) - 1")));
            return Some(limit);
        };
        // The level is below the heap, which the bounds of an expression do not know.
        let start = in_language(&start, &names)?;
        let rest = format!("({heap} - {start}) % (level + 1)");
        code.variable("level", &limit);
        code.variable("rest", &rest);
        code.repeat("rest > 0", |code| {
            if self.links == [Link::Root] {
                code.set("level", &format!("level - {}", code.quotient("(rest - 1)", "2")));
                code.set("rest", "2 - rest % 2");
            }
            code.set(heap, &format!("{start} + rest - level - 1"));
            code.set("level", &limit);
            code.set("rest", &rest);
        });
        Some("level".to_owned())
    }
}
