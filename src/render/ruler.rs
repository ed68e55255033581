//! An axis of a picture: its title, and ticks at round numbers.

use super::font;
use super::palette::{INK, MUTED};
use super::scene::{Anchor, Area, Scene, fitted};
use crate::base::Integer;

pub(super) const SMALL: f64 = 11.0;
/// An axis that starts at a longer number is counted from its start.
const LONGEST_START: usize = 9;
/// A number with more digits is rounded, so that labels leave room for the picture.
const LONGEST_LABEL: usize = 12;
const TITLE_SIZE: f64 = 13.0;

pub(super) struct Ruler {
    title: String,
    direction: Direction,
    pub ticks: Vec<Tick>,
}

pub(super) struct Tick {
    /// How far along it is, from 0 to 1.
    pub share: f64,
    label: String,
}

/// Which way the numbers grow.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Across,
    Up,
    Down,
}

/// `count` slots side by side, of which the first stands for `from` and each for `stride` more than the last.
pub(super) struct Slots<'n> {
    pub from: &'n Integer,
    pub stride: usize,
    pub count: &'n Integer,
}

/// `part / whole`, for integers of any size.
pub(super) fn ratio(part: &Integer, whole: &Integer) -> f64 {
    let excess = whole.bit_length().max(part.bit_length()).saturating_sub(60);
    let [part, whole] = [part, whole].map(|number| (number >> excess).to_i64().unwrap_or(0) as f64);
    if whole == 0.0 { 0.0 } else { part / whole }
}

/// A long number is rounded, as in `1.5e17`.
pub(super) fn short(number: &Integer) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    if digits.len() <= LONGEST_LABEL {
        return text;
    }
    let sign = &text[..text.len() - digits.len()];
    let about = if digits.trim_end_matches('0').len() <= 4 { "" } else { "≈" };
    let mantissa = format!("{}.{}", &digits[..1], &digits[1..4]);
    let mantissa = mantissa.trim_end_matches('0').trim_end_matches('.');
    format!("{about}{sign}{mantissa}e{}", digits.len() - 1)
}

/// The least of 1, 2, 5, 10, 20, ... that gives at most `most` steps.
fn round_step(count: &Integer, most: usize) -> Integer {
    let least = (count + Integer::from(most) - 1).div_rem_floor(&most.into()).0.max(Integer::ONE);
    let power = Integer::small(10).pow(least.to_string().len() - 1);
    [1, 2, 5].into_iter().map(|factor| &power * factor).find(|step| *step >= least).unwrap_or(power * 10)
}

impl Ruler {
    pub fn new(name: &str, Slots { from, stride, count }: Slots, length: f64, direction: Direction) -> Ruler {
        let (title, from) = if from.to_string().len() <= LONGEST_START {
            (name.to_owned(), from.clone())
        } else if from.is_negative() {
            (format!("{name} + {}", from.abs()), Integer::ZERO)
        } else {
            (format!("{name} − {from}"), Integer::ZERO)
        };
        let number = |slot: &Integer| &from + slot * Integer::from(stride);
        let widest = [Integer::ZERO, count - 1].map(|slot| font::width(&short(&number(&slot)), SMALL));
        let room = if direction == Direction::Across { widest[0].max(widest[1]) + 22.0 } else { 32.0 };
        let step = round_step(count, ((length / room) as usize).max(1));
        let first = if stride == 1 { (-&from).div_rem_floor(&step).1 } else { Integer::ZERO };
        let slots = std::iter::successors(Some(first), |slot| Some(slot + &step)).take_while(|slot| slot < count);
        let tick = |slot: Integer| Tick { share: ratio(&(&slot * 2 + 1), &(count * 2)), label: short(&number(&slot)) };
        Ruler { title, direction, ticks: slots.map(tick).collect() }
    }

    /// The room that it needs on the left of a picture.
    pub fn margin(&self) -> f64 {
        self.ticks.iter().map(|tick| font::width(&tick.label, SMALL)).fold(0.0, f64::max).ceil() + 40.0
    }

    pub fn draw(&self, area: &Area, scene: &mut Scene) {
        match self.direction {
            Direction::Across => self.draw_below(area, scene),
            Direction::Up | Direction::Down => self.draw_beside(area, scene),
        }
    }

    fn draw_below(&self, area: &Area, scene: &mut Scene) {
        for Tick { share, label } in &self.ticks {
            let x = area.left + share * area.width;
            scene.fill(Area::new(x - 0.5, area.bottom(), 1.0, 5.0), MUTED);
            scene.write(label, [x, area.bottom() + 14.0], SMALL, Anchor::Middle, MUTED);
        }
        let at = [area.left + area.width / 2.0, area.bottom() + 33.0];
        scene.write(&fitted(&self.title, TITLE_SIZE, area.width + 60.0), at, TITLE_SIZE, Anchor::Middle, INK);
    }

    fn draw_beside(&self, area: &Area, scene: &mut Scene) {
        for Tick { share, label } in &self.ticks {
            let y = area.top + area.height * if self.direction == Direction::Down { *share } else { 1.0 - share };
            scene.fill(Area::new(area.left - 5.0, y - 0.5, 5.0, 1.0), MUTED);
            scene.write(label, [area.left - 8.0, y], SMALL, Anchor::End, MUTED);
        }
        let at = [area.left - self.margin() + 18.0, area.top + area.height / 2.0];
        scene.write(&fitted(&self.title, TITLE_SIZE, area.height + 60.0), at, TITLE_SIZE, Anchor::Upright, INK);
    }
}
