//! Guessing a law of lists from examples. A law is built from views of the lists, folds of those, and arithmetic,
//! and the cheapest one that fits is proposed.

mod bank;
mod cases;
mod content;
mod meaning;
mod polishing;
mod sets;
mod sums;
pub(super) mod syntax;
pub(super) mod text;
mod views;
mod vocabulary;
mod words;
pub(super) mod writing;

use std::sync::Arc;

use self::bank::{Bank, Column};
use self::cases::Fitter;
use self::sets::Set;
use self::sums::{Reads, Summand};
use self::syntax::{Guess, View};
use self::text::Text;
use self::views::Views;
use self::writing::Writer;
pub(super) use self::{sets::WIDTH, vocabulary::Cost, vocabulary::Vocabulary};
use super::evidence::Example;
use super::subject::ListSubject;
use crate::base::{Message, Meter, Result};
use crate::law::{About, AxisKind};

/// The formula of a summand is looked for up to this cost of a term.
const LEVELS_FOR_A_SUMMAND: Cost = 10;
/// Sums wait for these levels, since a plain fold often says the same better: those over items, and those whose
/// summand also reads its place.
const LEVEL_FOR_SUMS: Cost = 6;
const LEVEL_FOR_PLACES: Cost = 7;
const COSTLIEST_PLACED_VIEW: Cost = 4;

/// A law that fits the examples it was made from.
#[derive(Clone)]
pub(super) struct Proposal {
    pub about: About,
    pub cost: Cost,
    shape: Shape,
}

#[derive(Clone)]
enum Shape {
    Cases(Guess),
    /// In the summand, the view's first axis stands for the item, and the one past all axes for its place.
    Sum {
        view: Arc<View>,
        reads: Reads,
        summand: Guess,
    },
    /// The summand is text in one variable.
    WrittenSum {
        view: Arc<View>,
        summand: WrittenSummand,
    },
}

#[derive(Clone)]
pub(super) struct WrittenSummand {
    /// The pieces of its text between the places of the item.
    pub pieces: Vec<String>,
    pub definitions: String,
}

/// A view over which the values are a sum.
pub(super) struct SumOver {
    pub view: Arc<View>,
    pub cost: Cost,
    reads: Reads,
    summands: Vec<Summand>,
}

impl SumOver {
    pub fn reads_places(&self) -> bool {
        self.reads == Reads::ItemAndPlace
    }
}

pub(super) struct Guesser<'a> {
    subject: &'a ListSubject,
    vocabulary: &'a Vocabulary,
    bank: Bank<'a>,
    lost: Set,
    /// So many views were tried as sums, and so many as sums that read the places.
    summed_views: usize,
    placed_views: usize,
}

fn integer_axes(subject: &ListSubject) -> Vec<usize> {
    (0..subject.axes.len()).filter(|&axis| subject.axes[axis].kind == AxisKind::Integer).collect()
}

impl<'a> Guesser<'a> {
    /// There are [`WIDTH`] examples, the smallest first. `about` is what a law may ask of a tree's subtrees.
    pub fn new(
        subject: &'a ListSubject,
        vocabulary: &'a Vocabulary,
        examples: &[&Example],
        about: About,
    ) -> Guesser<'a> {
        let values = Column::of(|example| examples[example].truth.clone().value()?.to_i64());
        let bank =
            Bank::new(vocabulary, Views::new(subject, examples, about, vocabulary), values, &integer_axes(subject));
        Guesser {
            subject,
            vocabulary,
            bank,
            lost: Set::of(|example| examples[example].truth.is_lost()),
            summed_views: 0,
            placed_views: 0,
        }
    }

    /// Builds all terms up to a cost.
    pub fn reach(&mut self, level: Cost, meter: &mut Meter) -> Result<()> {
        while self.bank.level < level {
            self.bank.grow(meter)?;
        }
        Ok(())
    }

    /// The cheapest that is found below `bound`.
    pub fn propose(&self, about: About, bound: Cost, meter: &mut Meter) -> Result<Option<Proposal>> {
        let fit = Fitter::new(&self.bank, about, self.lost).fit(bound, meter)?;
        Ok(fit.map(|fit| Proposal { about, cost: fit.cost, shape: Shape::Cases(fit.guess.polished()) }))
    }

    /// The next view, in order of cost, over which the values are a sum.
    pub fn next_sum(&mut self, meter: &mut Meter) -> Result<Option<SumOver>> {
        let Bank { views, values, level, .. } = &self.bank;
        let summed = if *level >= LEVEL_FOR_SUMS { views.all.len() } else { 0 };
        let placed = views.all.partition_point(|seen| *level >= LEVEL_FOR_PLACES && seen.cost <= COSTLIEST_PLACED_VIEW);
        let kinds =
            [(Reads::Item, &mut self.summed_views, summed), (Reads::ItemAndPlace, &mut self.placed_views, placed)];
        for (reads, tried, available) in kinds {
            for seen in &views.all[(*tried).min(available)..available] {
                *tried += 1;
                if let Some(summands) = sums::summands(&seen.lists, reads, values, &views.parameters, meter)? {
                    return Ok(Some(SumOver { view: seen.view.clone(), cost: seen.cost, reads, summands }));
                }
            }
        }
        Ok(None)
    }

    /// The sum with a short formula for its summand, if there is one.
    pub fn propose_sum(&self, sum: &SumOver, meter: &mut Meter) -> Result<Option<Proposal>> {
        let item_axis = sum.view.first_axis();
        let summand = |example: usize| &sum.summands[example % sum.summands.len()];
        let numbers = |example: usize| {
            let mut numbers = summand(example).parameters.clone();
            numbers[item_axis] = summand(example).item;
            numbers.push(summand(example).place as i64);
            numbers
        };
        let (views, values) =
            (Views::of_numbers((0..WIDTH).map(numbers).collect()), Column::of(|example| Some(summand(example).value)));
        let axes = [vec![item_axis, self.subject.axes.len()], integer_axes(self.subject)].concat();
        let mut bank = Bank::new(self.vocabulary, views, values, &axes);
        // A formula must be much shorter than the table that it stands for.
        let bound = 4 + sum.summands.len().min(48) as Cost / 2;
        while bank.level < LEVELS_FOR_A_SUMMAND.min(bound) {
            bank.grow(meter)?;
            if let Some(fit) = Fitter::new(&bank, About::Values, Set::NONE).fit(bound.min(3 * bank.level), meter)? {
                let shape = Shape::Sum { view: sum.view.clone(), reads: sum.reads, summand: fit.guess.polished() };
                return Ok(Some(Proposal { about: About::Values, cost: sum.cost + fit.cost, shape }));
            }
        }
        Ok(None)
    }
}

impl Proposal {
    pub fn of_written_sum(sum: &SumOver, summand: WrittenSummand) -> Proposal {
        Proposal { about: About::Values, cost: sum.cost, shape: Shape::WrittenSum { view: sum.view.clone(), summand } }
    }

    /// A proposal of outcomes as one of values, where those are only 0 and 1.
    pub fn as_values(&self) -> Proposal {
        let shape = if let Shape::Cases(guess) = &self.shape {
            Shape::Cases(guess.as_values().polished())
        } else {
            self.shape.clone()
        };
        Proposal { about: About::Values, cost: self.cost, shape }
    }

    pub fn is_sum(&self) -> bool {
        !matches!(self.shape, Shape::Cases(_))
    }

    pub fn has_cases(&self) -> bool {
        matches!(self.shape, Shape::Cases(Guess::Cases(..)))
    }

    pub fn write(&self, writer: &mut Writer) -> Text {
        match &self.shape {
            Shape::Cases(guess) => writer.guess(guess),
            Shape::Sum { view, reads, summand } => writer.summed(view, *reads, summand),
            Shape::WrittenSum { view, summand } => writer.summed_as_written(view, summand),
        }
    }

    /// The law as a sentence, if its parts have names. With `About::Outcomes`, a law of values says where it gives 0.
    pub fn words(&self, about: About, subject: &ListSubject) -> Option<Message> {
        match &self.shape {
            Shape::Cases(guess) => words::sentence(guess, about, subject),
            Shape::Sum { view, .. } | Shape::WrittenSum { view, .. } => words::of_sum(view, about, subject),
        }
    }
}
