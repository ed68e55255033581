//! All views of the examples' lists, cheapest first. Of views that agree on every example only the first is kept.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashSet;
use foldhash::fast::FixedState;

use super::content::{Content, Part};
use super::meaning::extend;
use super::sets::Set;
use super::syntax::{Measure, Pairing, Reshaping, View};
use super::vocabulary::{Cost, Priced, Vocabulary};
use crate::base::{Meter, Result};
use crate::discover::lists::evidence::Example;
use crate::discover::lists::subject::ListSubject;
use crate::law::{About, AxisKind};
use crate::rules::Value;

/// All views together hold at most so many numbers, which take 160 MB.
const MOST_STORED: usize = 20_000_000;

/// One list for each example.
#[derive(Default, PartialEq, Hash)]
pub(super) struct Lists {
    items: Vec<i64>,
    ends: Vec<u32>,
    /// Where the view is an error. The list is empty there.
    pub undefined: Set,
}

pub(super) struct Seen {
    pub view: Arc<View>,
    pub cost: Cost,
    pub content: Content,
    pub lists: Lists,
}

pub(super) struct Views {
    /// In order of cost.
    pub all: Vec<Seen>,
    /// For each example, the value of each integer axis.
    pub parameters: Vec<Vec<i64>>,
    /// Those of the first views that cost more than has been reached.
    waiting: Vec<Seen>,
    hashes: HashSet<u64>,
    stored: usize,
}

impl Lists {
    /// `fill` appends the list of one example.
    fn build(count: usize, mut fill: impl FnMut(usize, &mut Vec<i64>) -> Option<()>) -> Lists {
        let mut lists = Lists::default();
        for example in 0..count {
            let start = lists.items.len();
            if fill(example, &mut lists.items).is_none() {
                lists.items.truncate(start);
                lists.undefined.insert(example);
            }
            lists.ends.push(lists.items.len() as u32);
        }
        lists
    }

    #[inline]
    pub fn get(&self, example: usize) -> Option<&[i64]> {
        let start = if example == 0 { 0 } else { self.ends[example - 1] };
        (!self.undefined.contains(example)).then(|| &self.items[start as usize..self.ends[example] as usize])
    }

    /// The steps of one pass over them.
    pub fn steps(&self) -> usize {
        (self.items.len() + 2 * self.ends.len()) / 4
    }

    /// Whether it is an error or empty so often that no law could be told from it.
    fn says_little(&self) -> bool {
        self.undefined.len() as usize > self.ends.len() / 2 || self.items.len() < self.ends.len() / 8
    }
}

impl Views {
    /// `about` is what a tree's subtrees tell.
    pub fn new(subject: &ListSubject, examples: &[&Example], about: About, vocabulary: &Vocabulary) -> Views {
        let parameters = |example: &&Example| example.point.iter().map(|value| value.small().unwrap_or(0)).collect();
        let mut waiting = Vec::new();
        let mut add = |view: View, cost, fill: &dyn Fn(&Example, &mut Vec<i64>) -> Option<()>| {
            let lists = Lists::build(examples.len(), |example, out| fill(examples[example], out));
            let is_of_items = matches!(view, View::Axis(_) | View::Joined(..));
            let content = if is_of_items { vocabulary.content_of(view.first_axis()) } else { Content::Numbers };
            waiting.push(Seen { view: Arc::new(view), cost, content, lists });
        };
        let items =
            |example: &Example, axis: usize| example.point[axis].items().iter().map(Value::small).collect::<Vec<_>>();
        let flat: Vec<usize> = subject.flat_lists().collect();
        for (rank, &axis) in flat.iter().enumerate() {
            add(View::Axis(axis), 1, &|example, out| extend(out, items(example, axis).into_iter()));
            for &other in &flat[rank + 1..] {
                let (left, right) = (Arc::new(View::Axis(axis)), Arc::new(View::Axis(other)));
                add(View::Joined(left.clone(), right.clone()), 3, &|example, out| {
                    extend(out, items(example, axis).into_iter().chain(items(example, other)))
                });
                for pairing in [Pairing::Distance, Pairing::Minus, Pairing::Plus, Pairing::Least] {
                    add(View::Zipped(left.clone(), right.clone(), pairing), 3, &|example, out| {
                        let pairs = items(example, axis).into_iter().zip(items(example, other));
                        extend(out, pairs.map(|(a, b)| pairing.of(a?, b?)))
                    });
                }
            }
        }
        for axis in (0..subject.axes.len()).filter(|&axis| subject.axes[axis].kind == AxisKind::Tree) {
            for measure in [Measure::Depths, Measure::Sizes, Measure::Degrees, Measure::Leaves] {
                add(View::Tree(axis, measure), 2, &|example, out| {
                    measure.apply(&example.point[axis], 0, out);
                    Some(())
                });
            }
        }
        if let Some(axis) = subject.tree() {
            add(View::Tree(axis, Measure::Subtrees), 2, &|example, out| {
                let told = example.subtrees.as_ref()?.iter().map(|truth| match about {
                    About::Values => truth.clone().value()?.to_i64(),
                    About::Outcomes => Some(truth.is_lost().into()),
                });
                extend(out, told)
            });
        }
        Views {
            all: Vec::new(),
            parameters: examples.iter().map(parameters).collect(),
            waiting,
            hashes: HashSet::default(),
            stored: 0,
        }
    }

    /// For examples that have no lists.
    pub fn of_numbers(parameters: Vec<Vec<i64>>) -> Views {
        Views { all: Vec::new(), parameters, waiting: Vec::new(), hashes: HashSet::default(), stored: 0 }
    }

    /// Adds those of this cost. All cheaper ones must be there.
    pub fn grow(&mut self, cost: Cost, vocabulary: &Vocabulary, meter: &mut Meter) -> Result<()> {
        let sources = self.all.len();
        for seen in self.waiting.extract_if(.., |seen| seen.cost == cost).collect::<Vec<_>>() {
            self.keep(seen);
        }
        for source in 0..sources {
            if self.stored > MOST_STORED {
                break;
            }
            let Seen { cost: own_cost, content, .. } = self.all[source];
            let fits =
                |priced: &&Priced<Reshaping>| own_cost + priced.cost == cost && vocabulary.allows(priced.part, content);
            for reshaping in vocabulary.reshapings.iter().filter(fits) {
                let Seen { view, lists, .. } = &self.all[source];
                meter.tick(2 * lists.steps())?;
                let lists = Lists::build(self.parameters.len(), |example, out| {
                    reshaping.part.apply(lists.get(example)?, &self.parameters[example], out)
                });
                let view = Arc::new(View::Of(view.clone(), reshaping.part));
                self.keep(Seen { view, cost, content: reshaping.part.gives(content), lists });
            }
        }
        Ok(())
    }

    fn keep(&mut self, mut seen: Seen) {
        if !seen.lists.says_little() && self.hashes.insert(FixedState::default().hash_one(&seen.lists)) {
            seen.lists.items.shrink_to_fit();
            self.stored += seen.lists.items.len() + seen.lists.ends.len() / 2;
            self.all.push(seen);
        }
    }
}
