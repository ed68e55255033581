//! The lost positions of a game with moves along lines, without any values.
//!
//! A lost position makes the rest of each line through it won, so one bit for each line is enough. The bits of
//! the lines that cross a row lie side by side, and the row's lost positions are where none of them is set.

use super::lines::distance;
use super::{Context, advance, volume};
use crate::base::{Lease, Meter, Result, unit};
use crate::rules::Interpreter;
use crate::shape::{Member, Ray};

/// The bits of one ray's lines.
struct Bundle<'r> {
    ray: &'r Ray,
    /// How many rows back the ray starts.
    back: usize,
    /// Rows that are this far apart are crossed by the same lines. 0 if the lines lie within a row.
    sheets: usize,
    /// The words of each sheet.
    width: usize,
    /// The most steps that a line can take.
    most_steps: usize,
    words: Vec<u64>,
    /// For a full word, how far it is to one that may not be. It lets a row skip what is long since won.
    skips: Vec<u32>,
    /// The bit of the present row's first cell.
    origin: usize,
}

impl Bundle<'_> {
    #[inline]
    fn window(&self, at: usize) -> u64 {
        let (word, shift) = ((self.origin + at) / 64, (self.origin + at) % 64);
        self.words[word] >> shift | self.words[word + 1] << 1 << (63 - shift)
    }

    fn close(&mut self, at: usize) {
        let bit = self.origin + at;
        self.words[bit / 64] |= 1 << (bit % 64);
        if self.words[bit / 64] == u64::MAX {
            self.skips[bit / 64] = self.skips[bit / 64].max(1);
        }
    }

    /// A cell from `at` on before which all are closed.
    #[inline]
    fn skip(&mut self, at: usize) -> usize {
        let mut word = (self.origin + at) / 64;
        while self.skips[word] > 0 {
            let next = word + self.skips[word] as usize;
            self.skips[word] += self.skips[next];
            word = next;
        }
        at.max((64 * word).saturating_sub(self.origin))
    }
}

struct Sieve<'a> {
    /// Those whose lines cross rows come first.
    bundles: Vec<Bundle<'a>>,
    crossing: usize,
    length: usize,
    /// The cells of the present row that moves within it have closed, and the words that hold any.
    row: Vec<u64>,
    touched: Vec<usize>,
    /// All cells of the present row from here on are won.
    end: usize,
}

/// Visits the lost cells of a box in row-major order.
pub(super) fn lost(
    member: &Member,
    rays: &[Ray],
    extents: &[usize],
    context: &Context,
    visit: &mut dyn FnMut(&[usize]) -> Result<()>,
) -> Result<()> {
    let (last, budget) = (extents.len() - 1, context.budget);
    let rows = volume(&extents[..last]);
    budget.afford(16.0 * rows as f64)?;
    let mut lease = budget.lease();
    let mut sieve = Sieve::new(rays, extents, &mut lease)?;
    let ring = sieve.bundles.iter().map(|bundle| bundle.back + 1).max().unwrap_or(1);
    lease.grow(ring.saturating_mul(64))?;
    let mut history: Vec<Vec<usize>> = vec![Vec::new(); ring];
    let mut interpreter = Interpreter::new(context.rules, budget);
    interpreter.enter(&[], member.slots);
    let (outer, mut cell): (Vec<_>, _) =
        (extents[..last].iter().map(|extent| 0..=extent - 1).collect(), vec![0; extents.len()]);
    for row in 0..rows {
        if row.is_multiple_of(1024) {
            budget.report(unit::ROWS, row as u64, Some(rows as u64));
        }
        sieve.begin_row(row, &cell[..last]);
        for index in 0..sieve.bundles.len() {
            let Bundle { ray, back, .. } = sieve.bundles[index];
            if back > 0 && ray.start.iter().zip(&cell[..last]).all(|(start, at)| start <= at) {
                history[(row - back) % ring].iter().for_each(|&lost| sieve.close(index, lost));
            }
        }
        let (found, mut from) = (&mut history[row % ring], 0);
        found.clear();
        while let Some(at) = sieve.next_open(from, &mut interpreter.meter)? {
            (cell[last], from) = (at, at + 1);
            if member.admits(&cell, &mut interpreter)? {
                lease.push(found, at)?;
                (0..sieve.bundles.len()).for_each(|index| {
                    if sieve.bundles[index].back == 0 {
                        sieve.close(index, at)
                    }
                });
                visit(&cell)?;
            }
        }
        advance(&mut cell[..last], &outer);
    }
    Ok(())
}

impl<'a> Sieve<'a> {
    fn new(rays: &'a [Ray], extents: &[usize], lease: &mut Lease) -> Result<Sieve<'a>> {
        let last = extents.len() - 1;
        let (outer, length) = (&extents[..last], extents[last]);
        let mut bundles = Vec::new();
        for ray in rays.iter().filter(|ray| ray.start[last] < length) {
            let Some(back) = distance(&ray.start[..last], outer) else { continue };
            let sheets = distance(&ray.step[..last], outer).filter(|_| ray.step[last] < length).unwrap_or(0);
            let most_steps = steps_back(&ray.step, &outer.iter().map(|extent| extent - 1).collect::<Vec<_>>());
            let width = most_steps.saturating_mul(ray.step[last]).saturating_add(length) / 64 + 3;
            let (words, skips) =
                (lease.zeroed(sheets.saturating_mul(width))?, lease.zeroed(sheets.saturating_mul(width))?);
            bundles.push(Bundle { ray, back, sheets, width, most_steps, words, skips, origin: 0 });
        }
        bundles.sort_by_key(|bundle| bundle.sheets == 0);
        let crossing = bundles.partition_point(|bundle| bundle.sheets > 0);
        Ok(Sieve { bundles, crossing, length, row: lease.zeroed(length / 64 + 2)?, touched: Vec::new(), end: length })
    }

    fn begin_row(&mut self, row: usize, outer: &[usize]) {
        self.touched.drain(..).for_each(|word| self.row[word] = 0);
        self.end = self.length;
        for bundle in &mut self.bundles[..self.crossing] {
            let (steps, first) = (steps_back(&bundle.ray.step, outer), row % bundle.sheets * bundle.width);
            if steps == 0 && row >= bundle.sheets {
                bundle.words[first..][..bundle.width].fill(0);
                bundle.skips[first..][..bundle.width].fill(0);
            }
            bundle.origin = 64 * first + (bundle.most_steps - steps) * bundle.ray.step[outer.len()];
        }
    }

    /// Closes what one ray reaches, backward, from a lost cell: its start in the present row, and all beyond.
    fn close(&mut self, bundle: usize, lost: usize) {
        let bundle = &mut self.bundles[bundle];
        let last = bundle.ray.start.len() - 1;
        let at = lost + bundle.ray.start[last];
        let stays_in_row = bundle.ray.step[..last].iter().all(|&step| step == 0);
        match bundle.ray.step[last] {
            _ if at >= self.length => {}
            _ if bundle.sheets > 0 => bundle.close(at),
            1 if stays_in_row => self.end = self.end.min(at),
            step => {
                for at in (at..self.end).step_by(if stays_in_row && step > 0 { step } else { self.length }) {
                    self.touched.extend((self.row[at / 64] == 0).then_some(at / 64));
                    self.row[at / 64] |= 1 << (at % 64);
                }
            }
        }
    }

    fn next_open(&mut self, mut at: usize, meter: &mut Meter) -> Result<Option<usize>> {
        let (crossing, mut windows) = (&mut self.bundles[..self.crossing], 0);
        while at < self.end {
            let own = self.row[at / 64] >> (at % 64) | self.row[at / 64 + 1] << 1 << (63 - at % 64);
            let closed = crossing.iter().fold(own, |closed, bundle| closed | bundle.window(at));
            at += closed.trailing_ones() as usize;
            if closed != u64::MAX {
                break;
            }
            windows += 1;
            if self.end.saturating_sub(at) > 1024 {
                for bundle in crossing.iter_mut() {
                    at = if at < self.end { bundle.skip(at) } else { at };
                }
            }
        }
        meter.tick(1 + windows / 2).map(|()| (at < self.end).then_some(at))
    }
}

/// How many steps can be taken back from a row before leaving the box.
fn steps_back(step: &[usize], outer: &[usize]) -> usize {
    outer.iter().zip(step).filter_map(|(at, step)| at.checked_div(*step)).min().unwrap_or(0)
}
