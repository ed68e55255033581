//! Lost sets of several heaps that are unions of cells. A cell is a few linear equations and inequalities, and comes with
//! its images under the symmetries of the table, such as the turns of a ring.

use super::linear::balanced;
use super::vocabulary::Phrase;
use crate::base::{Budget, Result, Rng};
use crate::discover::Sample;
use crate::law::About;
use crate::rules::program::{Clause, Comparison, Expr, Operator};

const AXES: std::ops::RangeInclusive<usize> = 3..=6;
/// A condition has no more heaps than this. With more, some condition fits any few points.
const MOST_TERMS: usize = 5;
const MOST_CONDITIONS: usize = 6;
/// Cells that are not images of each other, and all cells.
const MOST_KINDS: usize = 3;
const MOST_CELLS: usize = 16;
/// Fewer images are shorter written out.
const LEAST_FOLDED: usize = 3;
/// A cell is grown around so many lost points, since some of those satisfy an equation by chance.
const SEEDS: usize = 12;
/// A cell must explain so many lost points for each of its conditions.
const POINTS_PER_CONDITION: usize = 8;

/// Cells are fitted to a part of the won points, and then again with so many of those at which they were wrong.
const MOST_ROUNDS: usize = 4;
const MISTAKES_PER_ROUND: usize = 256;

/// A bit for each point.
type Points = Vec<u64>;

fn count(points: &[u64], among: &[u64]) -> usize {
    points.iter().zip(among).map(|(x, y)| (x & y).count_ones() as usize).sum()
}

fn both(points: &[u64], others: &[u64]) -> Points {
    points.iter().zip(others).map(|(x, y)| x & y).collect()
}

fn has(points: &[u64], point: usize) -> bool {
    points[point / 64] >> (point % 64) & 1 == 1
}

#[derive(Clone, Copy, PartialEq)]
enum Relation {
    SumIsZero,
    SumIsNotNegative,
    SumIsPositive,
    XorIsZero,
}

#[derive(Clone)]
struct Condition {
    /// -1, 0 or 1 for each heap.
    factors: Vec<i64>,
    relation: Relation,
}

impl Condition {
    fn holds(&self, point: &[usize]) -> bool {
        let terms = self.factors.iter().zip(point).map(|(factor, &at)| factor * at as i64);
        match self.relation {
            Relation::SumIsZero => terms.sum::<i64>() == 0,
            Relation::SumIsNotNegative => terms.sum::<i64>() >= 0,
            Relation::SumIsPositive => terms.sum::<i64>() > 0,
            Relation::XorIsZero => terms.fold(0, |all, term| all ^ term) == 0,
        }
    }

    fn terms(&self) -> usize {
        self.factors.iter().filter(|&&factor| factor != 0).count()
    }

    /// The same, said of the heaps in another order.
    fn moved(&self, order: &[usize]) -> Condition {
        let mut moved = self.clone();
        order.iter().zip(&self.factors).for_each(|(&axis, &factor)| moved.factors[axis] = factor);
        moved
    }

    fn expression(&self, heaps: &[Phrase]) -> Expr {
        let compared = |comparison| balanced(heaps, &self.factors, 0, comparison);
        match self.relation {
            Relation::SumIsZero => compared(Comparison::Equal),
            Relation::SumIsNotNegative => compared(Comparison::AtLeast),
            Relation::SumIsPositive => compared(Comparison::Greater),
            Relation::XorIsZero => {
                let used = heaps.iter().zip(&self.factors).filter(|(_, factor)| **factor != 0);
                Phrase::folded(Operator::Xor, used.map(|(heap, _)| heap.clone())).equals(0).expr
            }
        }
    }

    /// The shortest first.
    fn all(axes: usize) -> Vec<Condition> {
        let mut all = Vec::new();
        for code in 1..3usize.pow(axes as u32) {
            let factors: Vec<i64> = (0..axes).map(|axis| [0, 1, -1][code / 3usize.pow(axis as u32) % 3]).collect();
            let [added, taken] = [1, -1].map(|sign| factors.iter().filter(|&&factor| factor == sign).count());
            let leads = factors.iter().find(|&&factor| factor != 0) == Some(&1);
            let relations = [
                (Relation::SumIsZero, leads && (taken > 0 || added == 1)),
                (Relation::SumIsNotNegative, added > 0 && taken > 0),
                (Relation::SumIsPositive, added == 1 && taken <= 1),
                (Relation::XorIsZero, taken == 0 && added > 2),
            ];
            let possible = relations.into_iter().filter(|&(_, is_possible)| is_possible && added + taken <= MOST_TERMS);
            all.extend(possible.map(|(relation, _)| Condition { factors: factors.clone(), relation }));
        }
        all.sort_by_key(Condition::terms);
        all
    }
}

struct Table {
    points: Vec<Vec<usize>>,
    lost: Points,
    won: Points,
    conditions: Vec<Condition>,
    /// Where each of those holds.
    extents: Vec<Points>,
}

fn set_of(points: &[Vec<usize>], test: impl Fn(&[usize]) -> bool) -> Points {
    let word = |chunk: &[Vec<usize>]| chunk.iter().rev().fold(0, |word, point| word << 1 | u64::from(test(point)));
    points.chunks(64).map(word).collect()
}

impl Table {
    /// The `telling` points, all lost ones that there is room for, and won ones: first those next to a lost one.
    fn new(sample: &Sample, telling: &[usize], budget: &Budget) -> Result<Table> {
        const MOST_OF_A_KIND: usize = 1536;
        let is_lost = |index: usize| sample.cells.get(index) == Some(&1);
        let is_near = |index: usize| {
            (0..sample.axes)
                .map(|axis| sample.stride(axis))
                .any(|by| is_lost(index + by) || is_lost(index.wrapping_sub(by)))
        };
        let mut indices: Vec<usize> = sample.inside().map(|(index, _)| index).collect();
        Rng::with_seed(0).shuffle(&mut indices);
        let kind = |test: &dyn Fn(usize) -> bool| -> Vec<usize> {
            indices.iter().copied().filter(|&index| test(index)).take(MOST_OF_A_KIND).collect()
        };
        let chosen =
            [kind(&is_lost), kind(&|at| !is_lost(at) && is_near(at)), kind(&|at| !is_lost(at) && !is_near(at))];
        let points: Vec<Vec<usize>> =
            chosen.iter().flatten().chain(telling).map(|&index| sample.point(index).collect()).collect();
        let conditions = Condition::all(sample.axes);
        budget.spend((conditions.len() * points.len() + 4 * indices.len()) as u64)?;
        let is_lost_at = |point: &[usize]| is_lost(sample.index(point.iter().copied()));
        Ok(Table {
            lost: set_of(&points, is_lost_at),
            won: set_of(&points, |point| !is_lost_at(point)),
            extents: conditions.iter().map(|condition| set_of(&points, |point| condition.holds(point))).collect(),
            conditions,
            points,
        })
    }

    fn extent(&self, cell: &[usize]) -> Points {
        cell.iter().fold(vec![u64::MAX; self.lost.len()], |all, &condition| both(&all, &self.extents[condition]))
    }

    /// Adds the condition that best tells the open points from the won ones, until none of those is left.
    fn cell_around(&self, seed: usize, open: &[u64], budget: &Budget) -> Result<Option<Vec<usize>>> {
        let possible: Vec<usize> = (0..self.conditions.len()).filter(|&own| has(&self.extents[own], seed)).collect();
        let (mut cell, mut wanted, mut unwanted) = (Vec::new(), open.to_vec(), self.won.clone());
        while count(&unwanted, &unwanted) > 0 {
            budget.spend((possible.len() * wanted.len()) as u64)?;
            // The logarithm of the share of wanted points, in sixteenths of a bit.
            let purity =
                |good: usize, bad: usize| i64::from((((good << 6) / (good + bad).max(1)) as u128 + 1).pow(16).ilog2());
            let before = purity(count(&wanted, &wanted), count(&unwanted, &unwanted));
            let gain = |own: usize| {
                let (good, bad) = (count(&wanted, &self.extents[own]), count(&unwanted, &self.extents[own]));
                let is_progress = bad < count(&unwanted, &unwanted);
                is_progress.then(|| {
                    good as i64 * (purity(good, bad) - before + 1) * 64 / (8 + self.conditions[own].terms() as i64)
                })
            };
            let best = possible.iter().rev().filter_map(|&own| Some((own, gain(own)?))).max_by_key(|&(_, gain)| gain);
            let Some((best, _)) = best.filter(|_| cell.len() < 2 * MOST_CONDITIONS) else { return Ok(None) };
            (wanted, unwanted) = (both(&wanted, &self.extents[best]), both(&unwanted, &self.extents[best]));
            cell.push(best);
        }
        Ok(Some(self.widened(cell, &possible, budget)?).filter(|cell| cell.len() <= MOST_CONDITIONS))
    }

    /// Drops conditions, or trades them for weaker ones, for as long as no won point gets in.
    fn widened(&self, mut cell: Vec<usize>, possible: &[usize], budget: &Budget) -> Result<Vec<usize>> {
        let mut place = 0;
        while place < cell.len() {
            budget.spend((possible.len() * self.lost.len()) as u64)?;
            let others = self.extent(&[&cell[..place], &cell[place + 1..]].concat());
            let (wanted, unwanted) = (both(&others, &self.lost), both(&others, &self.won));
            let worth = |&own: &usize| (count(&wanted, &self.extents[own]), std::cmp::Reverse(own));
            let best =
                possible.iter().copied().filter(|&own| count(&unwanted, &self.extents[own]) == 0).max_by_key(worth);
            match best {
                _ if count(&unwanted, &unwanted) == 0 => drop(cell.remove(place)),
                Some(best) if best != cell[place] => (cell[place], place) = (best, 0),
                _ => place += 1,
            }
        }
        cell.sort_by_key(|&own| (self.conditions[own].relation != Relation::SumIsZero, own));
        Ok(cell)
    }
}

/// The orders of the axes that leave the table as it is.
fn symmetries(sample: &Sample, budget: &Budget) -> Result<Vec<Vec<usize>>> {
    let mut orders: Vec<Vec<usize>> = vec![Vec::new()];
    for axis in 0..sample.axes {
        let with_axis = |order: &Vec<usize>, place: usize| [&order[..place], &[axis], &order[place..]].concat();
        orders = orders.iter().flat_map(|order| (0..=axis).rev().map(move |place| with_axis(order, place))).collect();
    }
    let lost: Vec<Vec<usize>> =
        sample.inside().filter(|cell| cell.1 == 1).map(|cell| sample.point(cell.0).collect()).collect();
    let mut looks = 0;
    orders.retain(|order| {
        let is_lost = |point: &Vec<usize>| sample.cells[sample.index(order.iter().map(|&axis| point[axis]))] == 1;
        lost.iter().rev().inspect(|_| looks += 1).all(is_lost)
    });
    budget.spend(looks).map(|()| orders)
}

/// A cell, and the orders of the axes that give those of its images that are needed.
struct Orbit {
    cell: Vec<Condition>,
    orders: Vec<Vec<usize>>,
}

impl Orbit {
    fn images(&self) -> impl Iterator<Item = Vec<Condition>> {
        self.orders.iter().map(|order| self.cell.iter().map(|condition| condition.moved(order)).collect())
    }

    fn written_out(&self) -> Option<Expr> {
        let image = |order: &Vec<usize>| {
            let heaps: Vec<Phrase> = order.iter().copied().map(Phrase::axis).collect();
            self.cell.iter().map(|condition| condition.expression(&heaps)).reduce(Expr::and)
        };
        self.orders.iter().filter_map(image).reduce(Expr::or)
    }

    /// The cell once, with a loop over the orders.
    fn folded(&self) -> Option<Expr> {
        let axes = self.orders.first()?.len();
        if self.orders.len() < LEAST_FOLDED {
            return self.written_out();
        }
        let heaps: Vec<Phrase> = (axes..2 * axes).map(Phrase::axis).collect();
        let cell = self.cell.iter().map(|condition| condition.expression(&heaps)).reduce(Expr::and)?;
        let lists = self.orders.iter().map(|order| Expr::list(order.iter().copied().map(Expr::local).collect()));
        Some(cell.for_some(&[Clause::Each((axes..2 * axes).collect(), Expr::list(lists.collect()))]))
    }
}

/// The same condition in a short form, and in one without loops.
pub(crate) fn union_of_cells(sample: &Sample, budget: &Budget) -> Result<Vec<Expr>> {
    if sample.about == About::Values || !AXES.contains(&sample.axes) {
        return Ok(Vec::new());
    }
    let (orders, mut telling) = (symmetries(sample, budget)?, Vec::new());
    for _ in 0..MOST_ROUNDS {
        let Some(orbits) = covering(&Table::new(sample, &telling, budget)?, &orders, budget)? else { break };
        let wrong = mistakes(&orbits, sample, budget)?;
        if wrong.is_empty() {
            let union = |form: fn(&Orbit) -> Option<Expr>| orbits.iter().filter_map(form).reduce(Expr::or);
            return Ok(union(Orbit::folded).into_iter().chain(union(Orbit::written_out)).collect());
        }
        telling.extend(wrong.iter().step_by(wrong.len().div_ceil(MISTAKES_PER_ROUND)));
    }
    Ok(Vec::new())
}

fn mistakes(orbits: &[Orbit], sample: &Sample, budget: &Budget) -> Result<Vec<usize>> {
    let cells: Vec<Vec<Condition>> = orbits.iter().flat_map(Orbit::images).collect();
    budget.spend((sample.cells.len() * (4 + cells.len())) as u64)?;
    let is_wrong = |&(index, outcome): &(usize, u32)| {
        let point: Vec<usize> = sample.point(index).collect();
        cells.iter().any(|cell| cell.iter().all(|condition| condition.holds(&point))) != (outcome == 1)
    };
    Ok(sample.inside().filter(is_wrong).map(|(index, _)| index).collect())
}

/// A few cells whose images hold all of a table's lost points, and none of its won ones.
fn covering(table: &Table, orders: &[Vec<usize>], budget: &Budget) -> Result<Option<Vec<Orbit>>> {
    let (mut open, mut orbits) = (table.lost.clone(), Vec::new());
    for _ in 0..MOST_KINDS {
        let mut grown = Vec::new();
        for seed in (0..table.points.len()).filter(|&point| has(&open, point)).take(SEEDS) {
            grown.extend(table.cell_around(seed, &open, budget)?);
        }
        let worth = |cell: &Vec<usize>| (count(&table.extent(cell), &open), std::cmp::Reverse(cell.len()));
        let best = grown.into_iter().max_by_key(worth);
        let Some(cell) =
            best.filter(|cell| count(&table.extent(cell), &table.lost) >= POINTS_PER_CONDITION * cell.len())
        else {
            break;
        };
        let cell: Vec<Condition> = cell.into_iter().map(|own| table.conditions[own].clone()).collect();
        let mut needed = Vec::new();
        for order in orders {
            budget.spend((table.points.len() * cell.len()) as u64)?;
            let image: Vec<Condition> = cell.iter().map(|condition| condition.moved(order)).collect();
            let extent = set_of(&table.points, |point| image.iter().all(|condition| condition.holds(point)));
            if count(&extent, &open) > 0 {
                open.iter_mut().zip(&extent).for_each(|(open, own)| *open &= !own);
                needed.push(order.clone());
            }
        }
        orbits.push(Orbit { cell, orders: needed });
        if orbits.iter().map(|orbit| orbit.orders.len()).sum::<usize>() > MOST_CELLS {
            break;
        }
        if count(&open, &open) == 0 {
            return Ok(Some(orbits));
        }
    }
    Ok(None)
}
