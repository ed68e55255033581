//! A board as the search sees it: each region by the least of its images, and without those that a mirror settles.

use fearless_simd::{Level, dispatch};

use super::images::{GROUP, Images};
use super::regions::{BATCH, Links};
use crate::base::{Bits, Budget, Lease, Meter, Result};
use crate::engine::refutation::{Lister, Options, Probe, Space};
use crate::shape::{Board, BoardMove, Lattice, Symmetry};

/// A smaller region is looked up sooner than it is tested for a mirror strategy.
const LEAST_MIRRORED: u32 = 10;
/// To sort the options, store the result and keep the books.
const STEPS_PER_POSITION: usize = 12;
/// To find an option's key and look it up.
const STEPS_PER_OPTION: usize = 2;

/// A move near the middle of a region splits it soonest. On Cram, trying those first halves the search, and does best
/// when a step from the middle weighs as much as two or three cells that are left.
const COST_PER_CELL: u32 = 16;
const COST_PER_STEP: usize = 40;

#[derive(Clone, Copy)]
struct Move<const WORDS: usize> {
    needs: Bits<WORDS>,
    takes: Bits<WORDS>,
    /// The row and the column of its middle, in units of cost. They are 0 off a lattice.
    point: [u32; 2],
}

impl<const WORDS: usize> Move<WORDS> {
    fn new(own: &BoardMove, lattice: Option<&Lattice>) -> Self {
        let middle = |along: &dyn Fn(usize) -> usize| {
            (COST_PER_STEP * own.needs.members().map(along).sum::<usize>()) as u32 / own.needs.len()
        };
        let point =
            lattice.map(|Lattice { stride, .. }| [middle(&|cell| cell / stride), middle(&|cell| cell % stride)]);
        Move { needs: own.needs.resized(), takes: own.takes.resized(), point: point.unwrap_or_default() }
    }
}

pub(super) struct Geometry<const WORDS: usize> {
    cells: Bits<WORDS>,
    moves: Vec<Move<WORDS>>,
    links: Links<WORDS>,
    images: Images<WORDS>,
    level: Level,
    _lease: Lease,
}

impl<const WORDS: usize> Geometry<WORDS> {
    pub fn new(board: &Board, lattice: Option<&Lattice>, symmetries: Vec<Symmetry>, budget: &Budget) -> Result<Self> {
        let links = lattice.map_or_else(|| Links::listed(board), Links::on_lattice);
        let moves = board.moves.iter().map(|own| Move::new(own, lattice));
        let (images, mut lease) = (Images::new(symmetries), budget.lease());
        lease.grow(images.bytes())?;
        budget.spend((images.bytes() / 64) as u64)?;
        let level = budget.instructions().level();
        Ok(Geometry { cells: board.cells.resized(), moves: moves.collect(), links, images, level, _lease: lease })
    }

    /// The keys of the regions of a position that do not cancel, the largest last; and whether a mirror settled any.
    pub fn parts(&self, free: Bits<WORDS>) -> (Vec<Bits<WORDS>>, bool) {
        let mut rest = self.links.living(&[free; BATCH]);
        let (mut parts, mut has_mirror) = (Vec::new(), false);
        while !rest[0].is_empty() {
            let region = self.links.first_regions(&rest)[0];
            rest = [rest[0] ^ region; BATCH];
            match self.key(region) {
                Some(key) if let Some(twin) = parts.iter().position(|&part| part == key) => _ = parts.remove(twin),
                Some(key) => parts.push(key),
                None => has_mirror = true,
            }
        }
        parts.sort_by_key(|part| part.len());
        (parts, has_mirror)
    }

    /// How far a region can slide towards cell 0.
    #[inline(always)]
    fn slack(&self, region: Bits<WORDS>) -> usize {
        if matches!(self.links, Links::Shifts { .. }) { region.least() } else { 0 }
    }

    /// `None` if the second player wins by a mirror strategy.
    #[inline(always)]
    fn key(&self, region: Bits<WORDS>) -> Option<Bits<WORDS>> {
        let own = region >> self.slack(region);
        let (mut least, mut equal) = (own, 0);
        for group in 0..self.images.groups() {
            for image in self.images.of(group, region) {
                // Vectors cannot count trailing zeros, so the compiler must not keep the images in one.
                let image = std::hint::black_box(image);
                let image = image >> self.slack(image);
                least = least.min(image);
                equal += usize::from(image == own);
            }
        }
        let has_mirror = equal > 1 && region.len() >= LEAST_MIRRORED && self.has_mirror(region);
        (!has_mirror).then_some(least)
    }

    /// Whether a symmetry pairs the cells of a region so that each move leaves its own image possible.
    #[inline(never)]
    fn has_mirror(&self, region: Bits<WORDS>) -> bool {
        let lanes = (0..self.images.groups()).flat_map(|group| (0..GROUP).map(move |lane| (group, lane)));
        lanes.skip(1).any(|(group, lane)| {
            let (image, symmetry) = (self.images.of(group, region)[lane], self.images.symmetry(group, lane));
            let partner = |cell: usize| usize::from(symmetry[cell]) + self.slack(region) - self.slack(image);
            let spares_image = |own: &Move<WORDS>| own.needs.members().all(|cell| !own.takes.contains(partner(cell)));
            image >> self.slack(image) == region >> self.slack(region)
                && self.moves.iter().filter(|own| own.needs.is_within(region)).all(spares_image)
                && region.members().all(|cell| partner(partner(cell)) == cell)
        })
    }

    /// A key may have slid across the ends of the rows, where the symmetries do not apply.
    #[inline(always)]
    fn placed(&self, mut key: Bits<WORDS>) -> Bits<WORDS> {
        while !key.is_within(self.cells) {
            key = key << 1;
        }
        key
    }

    /// Adds an empty option for each move, and returns how many. Those nearest the middle come first, since the table
    /// is most likely to hold them.
    #[inline(always)]
    fn add_moves(&self, free: Bits<WORDS>, scratch: &mut Scratch<WORDS>, options: &mut Options<WORDS>) -> usize {
        let (possible, mut count, mut total) = (&mut scratch.possible[..], 0, [0; 2]);
        for (index, own) in self.moves.iter().enumerate() {
            possible[count].0 = index as u32;
            count += usize::from(own.needs.is_within(free));
        }
        let possible = &mut possible[..count];
        for &(index, _) in possible.iter() {
            let [row, column] = self.moves[index as usize].point;
            total = [total[0] + row, total[1] + column];
        }
        let (middle, mut distances) = (total.map(|sum| sum / count.max(1) as u32), 0);
        for (index, distance) in possible.iter_mut() {
            let [row, column] = self.moves[*index as usize].point;
            *distance = row.abs_diff(middle[0]) + column.abs_diff(middle[1]);
            distances += *distance;
        }
        let (near, mut first, mut last) = (distances / count.max(1) as u32, 0, count);
        for &(index, distance) in possible.iter() {
            let is_near = distance <= near;
            last -= usize::from(!is_near);
            let at = std::hint::select_unpredictable(is_near, first, last);
            (scratch.after[at], scratch.penalties[at]) = (free & !self.moves[index as usize].takes, distance);
            first += usize::from(is_near);
        }
        scratch.after[count..count + BATCH].fill(Bits::EMPTY);
        options.add(scratch.penalties[..count].iter().copied());
        count
    }

    /// Returns how many options were split into regions.
    #[inline(always)]
    fn list(
        &self,
        key: Bits<WORDS>,
        scratch: &mut Scratch<WORDS>,
        options: &mut Options<WORDS>,
        probe: &Probe<WORDS>,
    ) -> usize {
        let count = self.add_moves(self.placed(key), scratch, options);
        for (after, first) in scratch.after.as_chunks::<BATCH>().0.iter().zip((0..count).step_by(BATCH)) {
            let mut rest = self.links.living(after);
            let mut lanes = lanes_in_use(&rest);
            while lanes != 0 {
                let regions = self.links.first_regions(&rest);
                for lane in Bits([lanes]).members() {
                    if let Some(key) = self.key(regions[lane % BATCH]) {
                        options.add_or_cancel_part(first + lane, key, COST_PER_CELL * key.len());
                    }
                }
                (0..BATCH).for_each(|lane| rest[lane] = rest[lane] ^ regions[lane]);
                lanes = lanes_in_use(&rest);
            }
            let end = count.min(first + BATCH);
            if probe.is_refuted(options, end) {
                return end;
            }
        }
        count
    }
}

#[inline(always)]
fn lanes_in_use<const WORDS: usize>(batch: &[Bits<WORDS>; BATCH]) -> u64 {
    (0..BATCH).fold(0, |lanes, lane| lanes | u64::from(!batch[lane].is_empty()) << lane)
}

struct Scratch<const WORDS: usize> {
    /// The index of each possible move, and its distance from the middle.
    possible: Vec<(u32, u32)>,
    /// For each option, the cells that are left free, and that distance.
    after: Vec<Bits<WORDS>>,
    penalties: Vec<u32>,
}

struct BoardLister<'a, const WORDS: usize> {
    geometry: &'a Geometry<WORDS>,
    scratch: Scratch<WORDS>,
    meter: Meter<'a>,
}

impl<const WORDS: usize> Lister<WORDS> for BoardLister<'_, WORDS> {
    fn list(&mut self, key: Bits<WORDS>, options: &mut Options<WORDS>, probe: &Probe<WORDS>) -> Result<Option<u32>> {
        let geometry = self.geometry;
        let count = dispatch!(geometry.level, _simd => geometry.list(key, &mut self.scratch, options, probe));
        let each = STEPS_PER_OPTION + geometry.links.steps(key.len() as usize) + WORDS * geometry.images.groups();
        self.meter.tick(STEPS_PER_POSITION + geometry.moves.len() / 16 + count * each).map(|()| None)
    }
}

impl<const WORDS: usize> Space<WORDS> for Geometry<WORDS> {
    fn lister<'a>(&'a self, budget: &'a Budget) -> Result<Box<dyn Lister<WORDS> + 'a>> {
        let room = self.moves.len() + BATCH;
        let scratch =
            Scratch { after: vec![Bits::EMPTY; room], possible: vec![(0, 0); room], penalties: vec![0; room] };
        Ok(Box::new(BoardLister { geometry: self, scratch, meter: Meter::new(budget) }))
    }

    fn longest_play(&self) -> usize {
        Bits::<WORDS>::CAPACITY
    }
}
