//! Where to test a law beyond its table: at every size, where the rule may change, and where the law says something rare.

use indexmap::{IndexMap, IndexSet};

use super::{Point, Sample, Subject};
use crate::base::{Integer, Rng};

/// The points reach past 10^18.
const MOST_BITS: usize = 62;
/// How many points in a row are tried from a landmark on. A change may show only in one residue.
const RUN_ON_ONE_AXIS: i64 = 32;
const RUN_ON_MORE_AXES: i64 = 6;
/// So many of the table's last lost cells are looked at for the steps from one to the next.
const LAST_LOST: usize = 96;
const MOST_STEPS: usize = 12;
const MOST_TRAILS: usize = 3;
/// A lost position lies no farther than this, on each axis, from twice a smaller one.
const DRIFT: i64 = 2;
const STEPS_AFTER_DOUBLING: usize = 2;

pub(super) fn size_of(point: &[Integer]) -> Integer {
    point.iter().fold(Integer::ZERO, |sum, at| sum + at)
}

/// A point of each size from `side` on.
pub(crate) fn scattered_points(subject: &Subject, side: usize) -> Vec<Point> {
    let mut rng = Rng::with_seed(0);
    let point = |bits: usize| {
        let lead = rng.u32(..subject.axes.len().max(1) as u32) as usize;
        let axis = |(axis, &from): (usize, &usize)| {
            let spread = rng.u64(..1 << bits);
            let at = if axis == lead || rng.bool() { (1 << bits) + spread } else { spread >> rng.u32(..bits as u32) };
            Integer::from(from) + Integer::from(at)
        };
        subject.from.iter().enumerate().map(axis).collect()
    };
    (side.max(2).ilog2() as usize..MOST_BITS).map(point).collect()
}

/// A point beside a landmark, and how far past the landmark it lies.
pub(super) struct Beside {
    pub point: Point,
    pub past: i64,
}

impl Subject {
    /// Points with one axis at a landmark and the others small, or with all axes there.
    pub(super) fn points_beside(&self, landmark: &Integer) -> Vec<Beside> {
        let (axes, mut rng, mut all) = (self.axes.len(), Rng::with_seed(0), Vec::new());
        let (run, directions) = if axes == 1 { (RUN_ON_ONE_AXIS, 1) } else { (RUN_ON_MORE_AXES, axes + 1) };
        for past in (0..run).chain([-1]) {
            for lead in 0..directions {
                let axis = |(axis, &from): (usize, &usize)| {
                    let small = Integer::from(from) + rng.i64(0..8);
                    if lead == axis || lead == axes { landmark + past } else { small }
                };
                all.push(Beside { point: self.from.iter().enumerate().map(axis).collect(), past });
            }
        }
        all
    }

    /// The points beside all of some landmarks.
    pub(crate) fn points_at(&self, landmarks: &[Integer]) -> Vec<Point> {
        landmarks.iter().flat_map(|landmark| self.points_beside(landmark)).map(|beside| beside.point).collect()
    }
}

/// The way in which the lost positions leave a table. Where they are rare, a random point is never one of them.
pub(super) struct Trails {
    ends: Vec<Point>,
    /// From a lost cell to the nearest one that is no smaller on any axis; the shortest first.
    steps: Vec<Vec<i64>>,
}

/// Says whether a law calls a point lost. `None` ends the search.
pub(super) type IsLost<'a> = &'a mut dyn FnMut(&[Integer]) -> Option<bool>;

impl Trails {
    pub fn of(values: &Sample) -> Trails {
        // Each branch of the lost set leaves the cube by some face, so the cells nearest to the faces are wanted.
        let mut lost: Vec<Vec<usize>> = values.zeros().rev().take(1 << 16).collect();
        lost.sort_by_key(|cell| std::cmp::Reverse(cell.iter().max().copied()));
        lost.truncate(LAST_LOST);
        let mut steps = IndexMap::<Vec<i64>, usize>::new();
        for from in &lost {
            let step_to = |to: &Vec<usize>| to.iter().zip(from).map(|(&to, &from)| to as i64 - from as i64).collect();
            let onward = lost.iter().map(step_to).filter(|step: &Vec<i64>| step.iter().all(|&by| by >= 0));
            if let Some(step) = onward.filter(|step| step.iter().any(|&by| by > 0)).min_by_key(|step| length(step)) {
                *steps.entry(step).or_default() += 1;
            }
        }
        steps.sort_by(|_, count, _, other| other.cmp(count));
        let mut steps: Vec<Vec<i64>> = steps.into_keys().take(MOST_STEPS).collect();
        steps.sort_by_key(|step| length(step));
        let last_along = |axis: usize| lost.iter().max_by_key(|cell| (cell[axis], cell.iter().sum::<usize>()));
        let ends: IndexSet<_> = (0..values.axes.min(MOST_TRAILS)).filter_map(last_along).collect();
        Trails { ends: ends.into_iter().map(|cell| cell.iter().map(|&at| at.into()).collect()).collect(), steps }
    }

    /// The lost positions that follow the table, up to `count` on each trail, the smallest first.
    pub fn near(&self, count: usize, is_lost: IsLost) -> Vec<Point> {
        let mut found = IndexSet::new();
        for end in &self.ends {
            found.extend(self.onward(end, count, is_lost));
        }
        found.sort_by_cached_key(|point| size_of(point));
        found.into_iter().collect()
    }

    /// A few lost positions of each size on each trail, the smallest first.
    pub fn far(&self, is_lost: IsLost) -> Vec<Point> {
        let mut found = IndexSet::new();
        for end in &self.ends {
            let mut last = end.clone();
            while let Some(next) = doubled(&last, is_lost) {
                found.insert(next.clone());
                found.extend(self.onward(&next, STEPS_AFTER_DOUBLING, is_lost));
                last = next;
            }
        }
        found.sort_by_cached_key(|point| size_of(point));
        found.into_iter().collect()
    }

    fn onward(&self, from: &Point, count: usize, is_lost: IsLost) -> Vec<Point> {
        let next = |from: &Point| first_lost(self.steps.iter().map(|step| shifted(from, step)), is_lost);
        std::iter::successors(Some(from.clone()), next).skip(1).take(count).collect()
    }
}

fn length(step: &[i64]) -> i64 {
    step.iter().map(|by| by.abs()).sum()
}

fn shifted(point: &[Integer], step: &[i64]) -> Point {
    point.iter().zip(step).map(|(at, &by)| at + by).collect()
}

fn first_lost(points: impl Iterator<Item = Point>, is_lost: IsLost) -> Option<Point> {
    for point in points {
        if is_lost(&point)? {
            return Some(point);
        }
    }
    None
}

/// A lost position near twice a point.
fn doubled(point: &Point, is_lost: IsLost) -> Option<Point> {
    let twice: Point = point.iter().map(|at| at * 2).collect();
    let size = size_of(&twice);
    if size.bit_length() > MOST_BITS || size <= (4 * DRIFT * point.len() as i64).into() {
        return None;
    }
    // Only the first axes drift, since the box around a point grows fivefold with each.
    let mut offsets = vec![vec![0; point.len()]];
    for axis in 0..point.len().min(3) {
        let moved = |(offset, by): (&Vec<i64>, i64)| [&offset[..axis], &[by], &offset[axis + 1..]].concat();
        offsets = offsets.iter().flat_map(|offset| (-DRIFT..=DRIFT).map(move |by| (offset, by))).map(moved).collect();
    }
    offsets.sort_by_key(|offset| length(offset));
    first_lost(offsets.iter().map(|offset| shifted(&twice, offset)), is_lost)
}

/// Those of some ascending points that differ from an earlier one on a single axis. Most rules have a move along it.
pub(super) fn in_line_with_another(points: &[Point]) -> impl Iterator<Item = &Point> {
    let mut lines = foldhash::HashSet::default();
    points.iter().filter(move |point| {
        let line = |axis: usize| (axis, [&point[..axis], &point[axis + 1..]].concat());
        let known = (0..point.len()).filter(|&axis| !lines.insert(line(axis))).count();
        point.len() > 1 && known > 0
    })
}
