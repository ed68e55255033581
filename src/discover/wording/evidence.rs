//! What a law gives at some points of its game. Other forms of it are fitted to a few of those, and held to all.

use crate::base::{Integer, Result, Rng};
use crate::discover::{Point, Subject};
use crate::law::Pattern;
use crate::rules::{Affine, Interpreter};

/// The cube at the origin has at most so many points.
const NEAR_POINTS: usize = 4096;
/// Points of each size beyond it, which tell a true form from one that fits small numbers.
const FAR_POINTS: usize = 192;
const MOST_FAR_BITS: u32 = 20;
/// Sums of small multiples of larger numbers could overflow.
pub(super) const LARGEST: i64 = 1 << 40;
const WORDS: usize = 4;
/// The rest of the lanes are kept for counterexamples.
const FIRST_LANES: usize = 64 * WORDS - 16;

#[derive(Clone, PartialEq)]
pub(super) struct Example {
    pub point: Vec<i64>,
    pub given: i64,
}

pub(super) struct Evidence {
    /// The smallest first.
    all: Vec<Example>,
    /// Those that forms are fitted to.
    pub lanes: Vec<Example>,
}

/// A set of lanes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Set([u64; WORDS]);

impl Set {
    pub fn of(lanes: usize, test: impl Fn(usize) -> bool) -> Set {
        let mut set = Set::default();
        (0..lanes).for_each(|lane| set.0[lane / 64] |= u64::from(test(lane)) << (lane % 64));
        set
    }

    pub fn and(self, other: Set) -> Set {
        Set(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn without(self, other: Set) -> Set {
        Set(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn is_within(self, other: Set) -> bool {
        self.without(other).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == [0; WORDS]
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn has(self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    pub fn lanes(self) -> impl Iterator<Item = usize> + Clone {
        (0..64 * WORDS).filter(move |&lane| self.has(lane))
    }
}

impl Example {
    /// `None` outside the game, and where numbers are too large to fit anything to.
    pub fn of(
        law: &dyn Pattern,
        subject: &Subject,
        point: &[Integer],
        interpreter: &mut Interpreter,
    ) -> Option<Example> {
        let word = |number: &Integer| number.to_i64().filter(|&word| (0..LARGEST).contains(&word));
        subject.parts_at(point, interpreter).ok()??;
        let given = word(&law.at(point, interpreter)?)?;
        Some(Example { point: point.iter().map(word).collect::<Option<_>>()?, given })
    }

    pub fn place(&self) -> Point {
        self.point.iter().map(|&at| at.into()).collect()
    }
}

impl Evidence {
    pub fn of(law: &dyn Pattern, subject: &Subject, interpreter: &mut Interpreter) -> Result<Evidence> {
        let (axes, mut rng) = (subject.axes.len(), Rng::with_seed(0));
        let fits = |side: &usize| side.checked_pow(axes as u32).is_some_and(|cells| cells <= NEAR_POINTS);
        let side = (1..=NEAR_POINTS).take_while(fits).last().unwrap_or(1);
        let digits = |index: usize| (0..axes as u32).map(move |axis| index / side.pow(axis) % side);
        let mut points: Vec<Vec<usize>> = (0..side.pow(axes as u32)).map(|index| digits(index).collect()).collect();
        points.sort_by_key(|point| point.iter().sum::<usize>());
        for turn in 0..FAR_POINTS as u32 {
            let bound = 8usize << (turn * (MOST_FAR_BITS - 3) / FAR_POINTS as u32);
            points.push((0..axes).map(|_| rng.usize(..side + bound)).collect());
        }
        let mut all = Vec::new();
        for point in points {
            interpreter.meter.tick(16)?;
            let point: Point = point.iter().zip(&subject.from).map(|(at, from)| (at + from).into()).collect();
            all.extend(Example::of(law, subject, &point, interpreter));
        }
        interpreter.meter.budget.spend(0)?;
        Ok(Evidence::from(all, &mut rng))
    }

    fn from(all: Vec<Example>, rng: &mut Rng) -> Evidence {
        let lanes = telling(&all, rng).into_iter().map(|index| all[index].clone()).collect();
        Evidence { all, lanes }
    }

    /// The smallest example that a form gets wrong.
    pub fn against(&self, form: &dyn Pattern, interpreter: &mut Interpreter) -> Result<Option<Example>> {
        let is_wrong = |example: &&Example| form.at(&example.place(), interpreter) != Some(example.given.into());
        let wrong = self.all.iter().find(is_wrong).cloned();
        interpreter.meter.budget.spend(0).map(|()| wrong)
    }

    /// Returns whether it is a new lane.
    pub fn learn(&mut self, example: Example) -> bool {
        let is_new = self.lanes.len() < 64 * WORDS && !self.lanes.contains(&example);
        self.lanes.extend(is_new.then_some(example));
        is_new
    }

    /// Only the examples at some points. `None` if that is all of them, or too few to tell a true form from a false one.
    pub fn within(&self, has: impl Fn(&[i64]) -> bool) -> Option<Evidence> {
        let all: Vec<Example> = self.all.iter().filter(|example| has(&example.point)).cloned().collect();
        (FIRST_LANES..self.all.len()).contains(&all.len()).then(|| Evidence::from(all, &mut Rng::with_seed(0)))
    }

    pub fn is_always_negative(&self, sum: &Affine) -> bool {
        let at = |point: &[i64]| {
            let terms =
                sum.terms.iter().map(|&(axis, factor)| Some(i128::from(factor) * i128::from(*point.get(axis)?)));
            Some(terms.sum::<Option<i128>>()? + i128::from(sum.constant))
        };
        !self.all.is_empty() && self.all.iter().all(|example| at(&example.point).is_some_and(|value| value < 0))
    }

    pub fn every_lane(&self) -> Set {
        Set::of(self.lanes.len(), |_| true)
    }
}

/// The first examples, some where the law gives 0 and some where it does not, since either may be rare, and any others.
fn telling(all: &[Example], rng: &mut Rng) -> Vec<usize> {
    let share = FIRST_LANES / 4;
    let mut shuffled: Vec<usize> = (0..all.len()).collect();
    rng.shuffle(&mut shuffled);
    let with_zero = |is_zero: bool| shuffled.iter().copied().filter(move |&at| (all[at].given == 0) == is_zero);
    let mut chosen: indexmap::IndexSet<usize> = (0..all.len().min(share)).collect();
    chosen.extend(with_zero(true).take(share).chain(with_zero(false).take(share)).chain(shuffled.iter().copied()));
    chosen.into_iter().take(FIRST_LANES).collect()
}
