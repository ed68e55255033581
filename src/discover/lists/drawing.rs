//! Random points of a domain. Uniform lists seldom show what a law turns on, so lists are drawn in several styles.

use super::domain::Items;
use super::subject::{ListSubject, Point};
use crate::base::{Budget, Result, Rng};
use crate::law::AxisKind;
use crate::rules::{Interpreter, Value};

/// How often a point is drawn before a shape is taken to have none in the domain.
const MOST_ATTEMPTS: usize = 40;
/// A range of up to so many items is searched for those that the conditions allow, with so many short lists.
const LARGEST_SEARCHED_RANGE: u64 = 128;
const LISTS_FOR_ALPHABET: usize = 4000;
/// Half of all parameters are among so many least values, where patterns show on small heaps.
const SMALL_PARAMETERS: u64 = 4;

/// The size of the points that are drawn.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub length: usize,
    /// Items are among so many least values.
    pub spread: u64,
}

#[derive(Clone, Copy)]
enum Style {
    Uniform,
    FewValues,
    /// Each value stands several times, so that the counts of the items vary.
    Repeated,
    Paired,
    MostlyLeast,
    Distinct,
    Stretches,
    Mirrored,
}

#[derive(Clone, Copy)]
enum Order {
    AsDrawn,
    Ascending,
    Descending,
    UnequalNeighbours,
}

/// A style and an order.
#[derive(Clone, Copy)]
struct Manner(Style, Order);

pub(super) struct Drawer<'s> {
    subject: &'s ListSubject,
    /// For each axis, the values that are drawn.
    pub pools: Vec<Items>,
    pub rng: Rng,
    /// Some that the domain has accepted. A narrow domain accepts few.
    accepted: Vec<Manner>,
}

impl ListSubject {
    /// Short lists of the domain with small items, in at most so many draws. The first have three items.
    pub fn small_points(&self, draws: usize, budget: &Budget) -> Result<Vec<Point>> {
        let (mut drawer, mut interpreter) = (Drawer::new(self, budget)?, Interpreter::new(&self.rules, budget));
        let mut points = indexmap::IndexSet::new();
        for draw in 0..draws {
            let shape = Shape { length: [3, 4, 2, 5, 1][draw / 8 % 5], spread: [12, 6, 3, 2][draw / 2 % 4] };
            points.extend(drawer.draw(shape, &mut interpreter)?);
        }
        Ok(points.into_iter().collect())
    }
}

impl<'s> Drawer<'s> {
    pub fn new(subject: &'s ListSubject, budget: &Budget) -> Result<Drawer<'s>> {
        let mut drawer = Drawer::plain(subject);
        if !subject.conditions.is_empty() {
            drawer.narrow_to_allowed_items(budget)?;
        }
        Ok(drawer)
    }

    /// For a domain whose conditions leave out no items.
    pub fn plain(subject: &'s ListSubject) -> Drawer<'s> {
        let pools = subject.axes.iter().map(|axis| axis.items.clone()).collect();
        Drawer { subject, pools, rng: Rng::with_seed(0), accepted: Vec::new() }
    }

    /// With a condition such as `all(c in "ox" for c in s)`, nearly all long lists from a range would be rejected.
    fn narrow_to_allowed_items(&mut self, budget: &Budget) -> Result<()> {
        let mut interpreter = Interpreter::new(&self.subject.rules, budget);
        for axis in self.subject.flat_lists() {
            let spread = self.pools[axis].count().unwrap_or(u64::MAX);
            let searched = spread.min(LARGEST_SEARCHED_RANGE);
            let mut seen = std::collections::BTreeSet::new();
            for attempt in 0..LISTS_FOR_ALPHABET {
                let point = self.any(Shape { length: 1 + attempt % 4, spread: searched });
                if self.subject.contains(&point, &mut interpreter)? {
                    seen.extend(point[axis].items().iter().filter_map(Value::small));
                }
            }
            // An open range keeps its large items, unless the condition asks for letters.
            let is_sparse = !seen.is_empty() && (seen.len() as u64) * 2 <= searched;
            if is_sparse && (spread == searched || seen.iter().all(|item| (32..127).contains(item))) {
                self.pools[axis] = Items::Alphabet(seen.into_iter().collect());
            }
        }
        Ok(())
    }

    /// The spread past which the points are the same.
    pub fn widest_spread(&self) -> u64 {
        let axes = self.subject.axes.iter().zip(&self.pools).filter(|(axis, _)| axis.kind != AxisKind::Tree);
        axes.map(|(_, pool)| pool.count().unwrap_or(u64::MAX)).max().unwrap_or(1)
    }

    /// `None` if the domain seems to have no point of this shape.
    pub fn draw(&mut self, shape: Shape, interpreter: &mut Interpreter) -> Result<Option<Point>> {
        for attempt in 0..MOST_ATTEMPTS {
            interpreter.meter.tick(shape.length + 1)?;
            let manner = match self.rng.choice(&self.accepted) {
                Some(&known) if attempt % 2 == 1 => known,
                _ => self.manner(),
            };
            let point = self.point(shape, manner);
            if self.subject.contains(&point, interpreter)? {
                // Very short lists pass in every manner.
                if shape.length > 3 && self.accepted.len() < 64 {
                    self.accepted.push(manner);
                }
                return Ok(Some(point));
            }
        }
        Ok(None)
    }

    /// A point within the ranges, whatever the conditions say.
    pub fn any(&mut self, shape: Shape) -> Point {
        let manner = self.manner();
        self.point(shape, manner)
    }

    fn manner(&mut self) -> Manner {
        use {Order::*, Style::*};
        const STYLES: [Style; 11] = [
            Uniform,
            Uniform,
            Uniform,
            FewValues,
            FewValues,
            Repeated,
            Paired,
            MostlyLeast,
            Distinct,
            Stretches,
            Mirrored,
        ];
        const ORDERS: [Order; 8] =
            [AsDrawn, AsDrawn, AsDrawn, AsDrawn, AsDrawn, Ascending, Descending, UnequalNeighbours];
        Manner(STYLES[self.rng.usize(..STYLES.len())], ORDERS[self.rng.usize(..ORDERS.len())])
    }

    fn point(&mut self, shape: Shape, manner: Manner) -> Point {
        let (subject, mut has_full_length) = (self.subject, false);
        let value = |axis: usize| {
            let pool = self.pools[axis].clone();
            let spread = shape.spread.min(pool.count().unwrap_or(u64::MAX)).max(1);
            // Two lists of one position most often have the same length.
            let length =
                if has_full_length && self.rng.u8(..4) == 0 { self.rng.usize(..=shape.length) } else { shape.length };
            match self.subject.axes[axis].kind {
                AxisKind::Integer => {
                    let reach = if self.rng.bool() { SMALL_PARAMETERS } else { spread.max(shape.length as u64) + 1 };
                    pool.nth(self.rng.u64(..=reach)).into()
                }
                AxisKind::List => {
                    has_full_length = true;
                    let places = self.places(length, spread, pool.count().unwrap_or(u64::MAX), manner);
                    // The rule's own letters may lie anywhere in the pool.
                    let letters = self.subject.numbers.letters.iter().copied();
                    let mut first: Vec<i64> = letters.filter(|&letter| pool.contains(&letter.into())).collect();
                    self.rng.shuffle(&mut first);
                    first.truncate(if pool.count() > Some(spread) || pool.count().is_none() {
                        self.rng.u64(..=spread).min(first.len() as u64) as usize
                    } else {
                        0
                    });
                    let item = |place: u64| {
                        usize::try_from(place)
                            .ok()
                            .and_then(|at| first.get(at).copied())
                            .unwrap_or_else(|| pool.nth(place))
                    };
                    Value::List(places.into_iter().map(item).collect())
                }
                AxisKind::Tree => self.tree(length),
            }
        };
        (0..subject.axes.len()).map(value).collect()
    }

    /// The places of the items in a pool of `available` values.
    fn places(&mut self, length: usize, spread: u64, available: u64, Manner(style, order): Manner) -> Vec<u64> {
        let rng = &mut self.rng;
        let uniform = |count: usize, rng: &mut Rng| (0..count).map(|_| rng.u64(..spread)).collect::<Vec<_>>();
        let mut places = uniform(length, rng);
        match style {
            Style::Uniform => {}
            Style::FewValues => {
                let values = uniform(rng.usize(1..=3), rng);
                places.fill_with(|| values[rng.usize(..values.len())]);
            }
            Style::Repeated => {
                let mut start = 0;
                while start < length {
                    let (end, place) =
                        ((start + rng.usize(2..=5)).min(length), (places[start] + start as u64) % spread);
                    places[start..end].fill(place);
                    start = end;
                }
                rng.shuffle(&mut places);
            }
            Style::Paired => {
                (0..length / 2).for_each(|pair| places[2 * pair + 1] = places[2 * pair]);
                rng.shuffle(&mut places);
            }
            Style::MostlyLeast => {
                let (least, others) = (rng.u64(1..=2).min(spread), rng.usize(..=2));
                places.iter_mut().skip(others).for_each(|place| *place = rng.u64(..least));
                rng.shuffle(&mut places);
            }
            Style::Distinct => {
                places.sort_unstable();
                places.iter_mut().zip(0..).for_each(|(place, rank)| *place = (*place + rank).min(available - 1));
                rng.shuffle(&mut places);
            }
            Style::Stretches => (1..length).filter(|_| rng.u8(..3) > 0).for_each(|at| places[at] = places[at - 1]),
            Style::Mirrored => (0..length / 2).for_each(|at| places[length - 1 - at] = places[at]),
        }
        match order {
            Order::AsDrawn => {}
            Order::Ascending => places.sort_unstable(),
            Order::Descending => places.sort_unstable_by(|a, b| b.cmp(a)),
            Order::UnequalNeighbours => {
                for at in 1..length {
                    if places[at] == places[at - 1] && spread > 1 {
                        places[at] = (places[at] + rng.u64(1..spread)) % spread;
                    }
                }
            }
        }
        places
    }

    /// With so many nodes below the root. Parents are near the newest node in some trees, which makes them deep.
    fn tree(&mut self, nodes: usize) -> Value {
        let reach = [2, 4, nodes + 1][self.rng.usize(..3)];
        let mut children: Vec<Vec<Value>> = vec![Vec::new(); nodes + 1];
        for node in (1..=nodes).rev() {
            let subtree = Value::List(std::mem::take(&mut children[node]).into_iter().collect());
            children[self.rng.usize(node.saturating_sub(reach)..node)].push(subtree);
        }
        Value::List(children.swap_remove(0).into_iter().collect())
    }
}
