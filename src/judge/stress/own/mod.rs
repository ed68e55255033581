//! Small valid inputs for a problem of the user's own, with their answers from exact search.

mod datum;
mod drawing;
mod text;

use self::datum::{Choices, Datum};
use super::{Dice, Inputs, Shrinker, Test};
use crate::Solver;
use crate::base::message::JudgeText;
use crate::base::{Budget, Cause, Error, Integer, Result, Setting, Winner};
use crate::discover::lists::RuleNumbers;
use crate::judge::layout::Questions;
use crate::judge::problem::Checked;
use crate::rules::program::Slot;
use crate::rules::{Interpreter, Value};

/// A few milliseconds. What earlier questions have searched is kept, so later ones get further.
const STEPS_PER_QUESTION: u64 = 300_000;
/// No list is made longer, whatever its size comes to.
const LONGEST_LIST: usize = 4096;

/// A datum for each field.
type Case = Vec<Datum>;

pub(super) struct OwnInputs<'a> {
    checked: &'a Checked<'a>,
    solver: &'a mut Solver,
    interpreter: Interpreter<'a>,
    choices: Vec<Choices>,
    /// For each field of words, the number that is taken for their length, as nothing else reads it.
    implied_lengths: Vec<Option<Slot>>,
    /// The largest size at which search has lately kept up.
    ceiling: f64,
    /// Why a question was last found not to be valid.
    last_error: Option<Error>,
}

/// What came of asking for the answer to a question.
enum Verdict {
    Invalid,
    TooLarge,
    Settled(Winner),
}

impl<'a> OwnInputs<'a> {
    pub fn new(checked: &'a Checked<'a>, solver: &'a mut Solver, budget: &'a Budget) -> Result<OwnInputs<'a>> {
        let fields = &checked.layout.fields;
        let letters = RuleNumbers::of(&checked.rules, &checked.query.whole(), budget).alphabet();
        let choices = (0..fields.len()).map(|field| choices(checked, field, &letters)).collect::<Result<_>>()?;
        let interpreter = Interpreter::new(&checked.rules, budget);
        let mut inputs = OwnInputs {
            checked,
            solver,
            interpreter,
            choices,
            implied_lengths: Vec::new(),
            ceiling: 1.0,
            last_error: None,
        };
        let mut last = None;
        for (field, own) in fields.iter().enumerate() {
            let is_free = |&earlier: &Slot| {
                fields[earlier].depth() == 0
                    && !checked.is_in_position(earlier)
                    && !inputs.is_size(earlier)
                    && Some(earlier) != inputs.count_field()
            };
            let lacks_length = own.is_text && own.letters.is_none();
            if lacks_length {
                last = (0..field).find(is_free).or(last);
            }
            inputs.implied_lengths.push(last.filter(|_| lacks_length));
        }
        Ok(inputs)
    }

    fn count_field(&self) -> Option<Slot> {
        if let Questions::Counted(field) = self.checked.layout.questions { Some(field) } else { None }
    }

    /// Whether the length of some list or word depends on it.
    fn is_size(&self, field: Slot) -> bool {
        let mut sizes = self.checked.layout.fields.iter().flat_map(|own| own.sizes.iter().chain(&own.letters));
        sizes.any(|size| size.expr.reads(field)) || self.implied_lengths.contains(&Some(field))
    }

    /// Of the first fields, or of all.
    fn point(&self, case: &[Datum]) -> Vec<Value> {
        case.iter().zip(&self.choices).map(|(datum, choices)| choices.value(datum)).collect()
    }

    /// The length of each level of a field's lists, with `None` for words of any length. `None` if there is no such list.
    fn shape(&mut self, field: Slot, case: &[Datum]) -> Option<Vec<Option<usize>>> {
        let (own, mut shape) = (&self.checked.layout.fields[field], Vec::new());
        let point = if own.depth() > 0 { self.point(&case[..field]) } else { Vec::new() };
        let as_length = |number: &Integer| number.to_usize().filter(|&length| length <= LONGEST_LIST);
        for size in own.sizes.iter().chain(&own.letters) {
            self.interpreter.enter(&point, size.slots);
            shape.push(Some(as_length(&self.interpreter.integer(&size.expr).ok()?)?));
        }
        if shape.len() < own.depth() {
            let implied = self.implied_lengths[field].map(|length| as_length(point[length].integer().ok()?));
            shape.push(if let Some(length) = implied { Some(length?) } else { None });
        }
        let items = shape.iter().flatten().try_fold(1usize, |items, &length| items.checked_mul(length))?;
        (items <= LONGEST_LIST).then_some(shape)
    }

    /// Cuts the lists down to the lengths that they must have, by dropping what stands for the places `cut`.
    /// Returns false if some list is too short.
    fn fit(&mut self, case: &mut Case, cut: std::ops::Range<usize>) -> bool {
        for field in 0..case.len() {
            let Some(shape) = self.shape(field, case) else { return false };
            for (depth, length) in shape.into_iter().enumerate() {
                let is_word = depth == self.checked.layout.fields[field].sizes.len();
                for list in case[field].lists(depth) {
                    let Some(excess) = list.len().checked_sub(length.unwrap_or(list.len())) else { return false };
                    let start = (cut.start * (excess / cut.len().max(1))).min(list.len() - excess);
                    list.drain(start..start + excess);
                    if is_word && list.is_empty() {
                        return false;
                    }
                }
            }
        }
        true
    }

    fn verdict(&mut self, point: &[Value]) -> Result<Verdict> {
        let Checked { problem, query, .. } = self.checked;
        let winner = match self.checked.failed_condition(point, &mut self.interpreter) {
            Ok(Some(_)) => return Ok(Verdict::Invalid),
            Ok(None) => self.solver.searched_winner(&problem.domain.position, query, point, STEPS_PER_QUESTION),
            Err(error) => Err(error),
        };
        match winner {
            Ok(winner) => Ok(winner.map_or(Verdict::TooLarge, Verdict::Settled)),
            Err(error) if error.cause() == Cause::Input => {
                self.last_error = Some(error);
                Ok(Verdict::Invalid)
            }
            Err(error) => Err(error),
        }
    }
}

/// Without a range, numbers start at 1 and words have the rule's letters, as in most problems.
fn choices(checked: &Checked, field: Slot, letters: &[i64]) -> Result<Choices> {
    let range = checked.range(field);
    let (from, to) = range.map_or((Integer::ONE, None), |range| (range.from.clone(), range.to.clone()));
    let count = to.map_or(u64::MAX, |to| (to - &from + 1).to_u64().unwrap_or(u64::MAX));
    if !checked.layout.fields[field].is_text {
        return Ok(Choices::Range { from, count });
    }
    let is_letter = |code: &i64| {
        u32::try_from(*code).ok().and_then(char::from_u32).is_some_and(|c| !c.is_whitespace() && !c.is_control())
    };
    let letters: Vec<i64> = match (range, from.to_i64()) {
        (None, _) if letters.is_empty() => vec![b'a'.into(), b'b'.into()],
        (None, _) => letters.iter().copied().filter(is_letter).collect(),
        (_, first) => {
            first.into_iter().flat_map(|first| first..).take(count.min(128) as usize).filter(is_letter).collect()
        }
    };
    if letters.is_empty() {
        let name = checked.name(field).to_owned();
        return Err(Error::invalid(JudgeText::NoLetters { name: name.clone() })
            .hint(JudgeText::GiveLetters { name, range: Setting::Range }));
    }
    Ok(Choices::Letters(letters))
}

impl Inputs for OwnInputs<'_> {
    type Case = Case;

    fn draw(&mut self, dice: &mut Dice) -> Result<Vec<Case>> {
        self.cases(dice)
    }

    fn refusal(&mut self) -> Error {
        let error = Error::invalid(JudgeText::NoValidInput);
        let error = self.last_error.take().into_iter().fold(error, |error, last| error.because(last.reason()));
        error.hint(JudgeText::SayWhatIsValid { range: Setting::Range, filter: Setting::Filter })
    }

    fn test_of(&mut self, cases: &[Case]) -> Result<Option<Test>> {
        let (layout, mut points, mut expected) = (&self.checked.layout, Vec::new(), String::new());
        for case in cases {
            let (mut fitted, mut point) = (case.clone(), self.point(case));
            if !self.fit(&mut fitted, 0..0) || fitted != *case || case[..layout.header] != cases[0][..layout.header] {
                return Ok(None);
            }
            if let Some(field) = self.count_field() {
                let is_too_few = self.checked.range(field).is_some_and(|range| range.from > cases.len().into());
                if is_too_few || self.is_size(field) && point[field] != cases.len().into() {
                    return Ok(None);
                }
                point[field] = cases.len().into();
            }
            let Verdict::Settled(winner) = self.verdict(&point)? else { return Ok(None) };
            expected.extend([self.checked.problem.word(winner), "\n"]);
            points.push(point);
        }
        let input = text::written(layout, &points);
        // A question that reads as the mark of the end would be none.
        let is_mark = |point: &Vec<Value>| match &layout.questions {
            Questions::Until(marks) if !marks.is_empty() => {
                text::written(layout, std::slice::from_ref(point)).split_whitespace().take(marks.len()).eq(marks)
            }
            _ => false,
        };
        Ok((!points.iter().any(is_mark)).then_some(Test { input, expected }))
    }

    fn size(case: &Case) -> usize {
        case.iter().map(Datum::size).sum()
    }

    fn shrink(shrinker: &mut Shrinker<Self>, case: usize) -> Result<()> {
        let fields = &shrinker.inputs.checked.layout.fields;
        for (field, own) in fields.iter().enumerate() {
            if Some(field) == shrinker.inputs.count_field() {
                continue;
            }
            if let Datum::Choice(_) = shrinker.cases[case][field]
                && shrinker.inputs.is_size(field)
            {
                shorten(shrinker, case, field)?;
                continue;
            }
            let words = if own.is_text { shrinker.cases[case][field].lists(own.sizes.len()).len() } else { 0 };
            for word in 0..words {
                shrinker.thin(|cases| cases[case][field].lists(own.sizes.len()).swap_remove(word))?;
            }
            for at in 0..shrinker.cases[case][field].choices().len() {
                shrinker.lower(|cases| cases[case][field].choices().swap_remove(at))?;
            }
        }
        // Who wins often hangs on several numbers at once, so equal ones are also lowered together.
        let sizes: Vec<bool> = (0..fields.len()).map(|field| shrinker.inputs.is_size(field)).collect();
        let numbers = |case: &mut Case| -> Vec<u64> { others(case, &sizes).map(|number| *number).collect() };
        let distinct: std::collections::BTreeSet<u64> = numbers(&mut shrinker.cases[case]).into_iter().collect();
        for number in distinct.into_iter().filter(|&number| number > 0) {
            for lower in [0, number / 2, number - 1] {
                let change = |cases: &mut Vec<Case>| {
                    others(&mut cases[case], &sizes).filter(|own| **own == number).for_each(|own| *own = lower);
                };
                if numbers(&mut shrinker.cases[case]).iter().filter(|own| **own == number).count() > 1 {
                    shrinker.tries(change)?;
                }
            }
        }
        Ok(())
    }
}

/// The numbers of a case that are no sizes.
fn others<'c>(case: &'c mut Case, sizes: &[bool]) -> impl Iterator<Item = &'c mut u64> {
    case.iter_mut().zip(sizes).filter(|(_, is_size)| !**is_size).flat_map(|(datum, _)| datum.choices())
}

/// Lowers a size, and with it drops ever shorter runs from the lists that have it.
fn shorten(shrinker: &mut Shrinker<OwnInputs>, case: usize, field: Slot) -> Result<()> {
    let spare = |shrinker: &mut Shrinker<OwnInputs>| *shrinker.cases[case][field].choices()[0] as usize;
    for run in (1..=spare(shrinker)).rev().filter(|run| run.is_power_of_two() || *run == 3) {
        let length = shrinker.inputs.point(&shrinker.cases[case])[field].small().unwrap_or(0).max(0) as usize;
        for start in (0..=length.saturating_sub(run)).rev() {
            let Some(left) = spare(shrinker).checked_sub(run) else { break };
            let mut shorter = shrinker.cases[case].clone();
            shorter[field] = Datum::Choice(left as u64);
            if shrinker.inputs.fit(&mut shorter, start..start + run) {
                shrinker.tries(|cases| cases[case] = shorter)?;
            }
        }
    }
    Ok(())
}
