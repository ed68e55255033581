//! Drawing random questions, of which about half are lost.

use super::datum::Datum;
use super::{Case, Choices, Dice, OwnInputs, Verdict};
use crate::base::{Integer, Result, Winner};
use crate::judge::layout::Questions;
use crate::rules::program::Slot;

/// How far past the start of its range a number, an item and a length go at the full size.
const MOST_NUMBERS: u64 = 2000;
const MOST_ITEMS: u64 = 200;
const MOST_LENGTHS: u64 = 14;
const MOST_QUESTIONS: u64 = 20;
/// So many questions are drawn for each that is wanted, and of those that are valid the first few may be passed over.
const MOST_DRAWS: usize = 300;
const MOST_PASSED_OVER: usize = 5;
/// A header may leave no valid question.
const MOST_HEADERS: usize = 8;
/// The size falls quickly where search does not keep up, and rises slowly.
const SIZE_AFTER_FAILURE: f64 = 0.85;
const GAIN_AFTER_SUCCESS: f64 = 0.002;

impl OwnInputs<'_> {
    pub(super) fn cases(&mut self, dice: &mut Dice) -> Result<Vec<Case>> {
        let layout = &self.checked.layout;
        let count = match layout.questions {
            Questions::One => 1,
            Questions::Counted(field) => dice.cases(MOST_QUESTIONS).min(self.choices[field].count()),
            Questions::Until(_) => dice.cases(MOST_QUESTIONS),
        };
        for _ in 0..MOST_HEADERS {
            let mut header = Vec::new();
            if self.extend(&mut header, layout.header, count, dice).is_none() {
                continue;
            }
            let count = self.count_field().and_then(|field| self.point(&header)[field].small()).unwrap_or(count as i64);
            let mut cases = Vec::new();
            while (cases.len() as i64) < count
                && let Some(case) = self.question(&header, dice)?
            {
                cases.push(case);
            }
            if !cases.is_empty() {
                return Ok(cases);
            }
        }
        Ok(Vec::new())
    }

    fn question(&mut self, header: &[Datum], dice: &mut Dice) -> Result<Option<Case>> {
        let (wants_lost, mut found, mut passed_over) = (dice.rng.bool(), None, 0);
        for _ in 0..MOST_DRAWS {
            let (mut case, size) = (header.to_vec(), dice.size.min(self.ceiling));
            if self.extend(&mut case, self.choices.len(), 0, &mut Dice { rng: dice.rng, size }).is_none() {
                continue;
            }
            match self.verdict(&self.point(&case))? {
                Verdict::Invalid => {}
                Verdict::TooLarge if size < GAIN_AFTER_SUCCESS => break,
                Verdict::TooLarge => self.ceiling = size * SIZE_AFTER_FAILURE,
                Verdict::Settled(winner) => {
                    (found, self.ceiling) = (Some(case), self.ceiling + GAIN_AFTER_SUCCESS);
                    passed_over += 1;
                    if wants_lost == (winner == Winner::Second) || passed_over > MOST_PASSED_OVER {
                        break;
                    }
                }
            }
        }
        Ok(found)
    }

    /// Draws the fields up to `end`. Long lists get small items, and short ones large items.
    fn extend(&mut self, case: &mut Case, end: Slot, questions: u64, dice: &mut Dice) -> Option<()> {
        let for_lengths = dice.rng.f64();
        let (of_lengths, of_items) = (dice.size * for_lengths.sqrt(), dice.size * (1.0 - 0.8 * for_lengths));
        for field in case.len()..end {
            let (shape, count) = (self.shape(field, case)?, self.choices[field].count());
            let mut number = |size, limit: u64| Dice { rng: dice.rng, size }.number(limit.min(count));
            let datum = match &self.choices[field] {
                Choices::Range { from, .. } if Some(field) == self.count_field() => {
                    Datum::Choice((Integer::from(questions) - from).to_u64().unwrap_or(0).min(count - 1))
                }
                _ if self.is_size(field) && shape.is_empty() => Datum::Choice(number(of_lengths, MOST_LENGTHS) - 1),
                // A parameter beside a heap is of interest where it is much smaller.
                _ if shape.is_empty() => Datum::Choice(number(of_items.max(dice.size * for_lengths), MOST_NUMBERS) - 1),
                choices => {
                    let spread = match choices {
                        Choices::Letters(_) if count <= 4 => count,
                        _ => number(of_items, MOST_ITEMS).max(count.min(2)),
                    };
                    let mut dice = Dice { rng: dice.rng, size: of_lengths };
                    list(&shape, spread, count, &mut dice)
                }
            };
            case.push(datum);
        }
        self.fit(case, 0..0).then_some(())
    }
}

/// Its items lie below `spread` as a rule, and always below `count`. Problems often want them in order, or distinct.
fn list(shape: &[Option<usize>], spread: u64, count: u64, dice: &mut Dice) -> Datum {
    let Some((length, inner)) = shape.split_first() else { return Datum::Choice(dice.rng.u64(..spread)) };
    let length = length.unwrap_or_else(|| dice.number(MOST_LENGTHS) as usize);
    let mut items: Vec<Datum> = (0..length).map(|_| list(inner, spread, count, dice)).collect();
    let style = if inner.is_empty() { dice.rng.u8(..12) } else { u8::MAX };
    if style <= 3 {
        items.sort();
    }
    if (2..=3).contains(&style) && length as u64 <= count {
        for (at, item) in (0..).zip(&mut items) {
            item.choices().into_iter().for_each(|place| *place = (*place / 2).min(count - length as u64) + at);
        }
    }
    match style {
        1 => items.reverse(),
        3 => dice.rng.shuffle(&mut items),
        _ => {}
    }
    Datum::List(items)
}
