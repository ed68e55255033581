//! The kernel for moves along lines. Each line keeps the set of values on it so far, so no cell scans its moves.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, dispatch, u8x64};

use super::{Context, OUTSIDE, advance, volume};
use crate::base::{Budget, Lease, Result};
use crate::rules::Interpreter;
use crate::shape::{Member, Ray};

/// Sets of values are scanned this many words at a time.
const CHUNK: usize = 8;
type Chunk = [u64; CHUNK];
/// For each word, a chunk that is all ones there and empty elsewhere.
static SELECTS: [Chunk; CHUNK] = {
    let (mut selects, mut word) = ([[0; CHUNK]; CHUNK], 0);
    while word < CHUNK {
        selects[word][word] = u64::MAX;
        word += 1;
    }
    selects
};

/// The sets of all the lines of one ray that are under way.
///
/// A cell and the one a step before it are `sets` apart in row-major order, so a cell's index modulo that names its line.
struct Track {
    ray: Ray,
    /// How far back in row-major order the ray starts. 0 if it starts one step back, where no history is needed.
    back: usize,
    sets: usize,
    /// Where its sets start among all of them, and the set of the present cell.
    first: usize,
    present: usize,
    /// In the present row, lines begin before this cell, and the ray has a start from that one on.
    begins_before: usize,
    starts_from: usize,
}

pub(super) struct Lines<'m> {
    member: &'m Member,
    extents: Vec<usize>,
    tracks: Vec<Track>,
    /// Each set is this many chunks.
    width: usize,
    chunks: Vec<Chunk>,
    /// For each set, how many of its first chunks are known to be full.
    full: Vec<u32>,
    /// The most recent values, in a ring whose length is a power of two.
    history: Vec<u32>,
    index: usize,
    cell: Vec<usize>,
    lease: Lease,
}

/// How far apart two cells are in row-major order. `None` if no two cells of the box are that far apart.
pub(super) fn distance(offset: &[usize], extents: &[usize]) -> Option<usize> {
    offset
        .iter()
        .zip(extents)
        .try_fold(0usize, |index, (&at, &extent)| index.checked_mul(extent)?.checked_add(at).filter(|_| at < extent))
}

impl<'m> Lines<'m> {
    pub fn new(member: &'m Member, rays: &[Ray], extents: &[usize], budget: &Budget) -> Result<Lines<'m>> {
        budget.afford(volume(extents) as f64)?;
        let (mut tracks, mut sets) = (Vec::new(), 0usize);
        for ray in rays {
            let Some(back) = distance(&ray.start, extents) else { continue };
            // A single move is a line that begins anew at each cell.
            let apart = distance(&ray.step, extents).filter(|&apart| apart > 0);
            let step = if apart.is_some() { ray.step.clone() } else { extents.to_vec() };
            let back = if step == ray.start { 0 } else { back };
            let ray = Ray { start: ray.start.clone(), step };
            tracks.push(Track {
                ray,
                back,
                sets: apart.unwrap_or(1),
                first: sets,
                present: sets,
                begins_before: 0,
                starts_from: 0,
            });
            sets = sets.saturating_add(apart.unwrap_or(1));
        }
        let mut lease = budget.lease();
        let history = lease.zeroed(tracks.iter().map(|track| track.back + 1).max().unwrap_or(1).next_power_of_two())?;
        let (chunks, full, cell) = (lease.zeroed(sets)?, lease.zeroed(sets)?, vec![0; extents.len()]);
        Ok(Lines { member, extents: extents.to_vec(), tracks, width: 1, chunks, full, history, index: 0, cell, lease })
    }

    /// Computes the next cells, which must lie in one row. If `is_known`, `out` holds their values already.
    pub fn next(&mut self, out: &mut [u32], is_known: bool, context: &Context) -> Result<()> {
        let last = self.cell.len() - 1;
        if self.cell[last] == 0 {
            for track in &mut self.tracks {
                let fits = |offset: &[usize]| offset[..last].iter().zip(&self.cell).all(|(offset, at)| offset <= at);
                track.begins_before = if fits(&track.ray.step) { track.ray.step[last] } else { usize::MAX };
                track.starts_from =
                    if track.back > 0 && fits(&track.ray.start) { track.ray.start[last] } else { usize::MAX };
            }
        }
        // A cell costs a step on each line, and one more for each ten chunks of that line's set.
        context.budget.spend(out.len() as u64 * (self.tracks.len().max(1) * (10 + self.width)) as u64 / 10)?;
        if !is_known {
            out.fill(0);
            self.mark_outside(out, context)?;
        }
        let mut done = 0;
        while done < out.len() {
            let rest = &mut out[done..];
            // With their number known, the loops over the tracks are unrolled.
            done += dispatch!(context.budget.instructions().level(), simd => match self.tracks.len() {
                2 => self.run(simd, 2, rest, is_known),
                3 => self.run(simd, 3, rest, is_known),
                count => self.run(simd, count, rest, is_known),
            });
            if done < out.len() {
                self.widen()?;
            }
        }
        self.cell[last] -= 1;
        advance(&mut self.cell, &self.extents.iter().map(|extent| 0..=extent - 1).collect::<Vec<_>>());
        Ok(())
    }

    fn mark_outside(&self, out: &mut [u32], context: &Context) -> Result<()> {
        if self.member.condition.is_none() {
            return Ok(());
        }
        let mut interpreter = Interpreter::new(context.rules, context.budget);
        interpreter.enter(&[], self.member.slots);
        let mut cell = self.cell.clone();
        for value in out {
            let is_inside = self.member.admits(&cell, &mut interpreter)?;
            *value = if is_inside { 0 } else { OUTSIDE };
            cell[self.cell.len() - 1] += 1;
        }
        Ok(())
    }

    /// Returns how many cells it computed before one needed wider sets.
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, count: usize, out: &mut [u32], is_known: bool) -> usize {
        let Lines { tracks, chunks, full, history, index, cell, .. } = self;
        let (tracks, chunks, full, history) = (&mut tracks[..count], &mut chunks[..], &mut full[..], &mut history[..]);
        let (width, ring, last) = (self.width, history.len() - 1, cell.len() - 1);
        let insert = |chunks: &mut [Chunk], set: usize, value: u32| {
            if value != OUTSIDE {
                // The next cell loads this chunk whole, which would stall after the store of a single word.
                let (own, bit) = (&mut chunks[set * width + value as usize / (64 * CHUNK)], 1 << (value % 64));
                let selects = &SELECTS[value as usize / 64 % CHUNK];
                (0..CHUNK).for_each(|word| own[word] |= selects[word] & bit);
            }
        };
        for (done, value) in out.iter_mut().enumerate() {
            let (at, mut chunk) = (cell[last], 0);
            for track in tracks.iter() {
                if at < track.begins_before {
                    chunks[track.present * width..][..width].fill([0; CHUNK]);
                    full[track.present] = 0;
                }
                if at >= track.starts_from {
                    insert(chunks, track.present, history[(*index - track.back) & ring]);
                }
                chunk = chunk.max(full[track.present] as usize);
            }
            if !is_known && *value != OUTSIDE {
                *value = mex(simd, tracks, (chunks, width), full, chunk);
            }
            if *value != OUTSIDE && *value as usize >= 64 * CHUNK * width {
                return done;
            }
            for track in tracks.iter_mut() {
                if track.back == 0 {
                    insert(chunks, track.present, *value);
                }
                track.present =
                    if track.present + 1 == track.first + track.sets { track.first } else { track.present + 1 };
            }
            history[*index & ring] = *value;
            *index += 1;
            cell[last] += 1;
        }
        out.len()
    }

    fn widen(&mut self) -> Result<()> {
        let width = self.width + self.width.div_ceil(2);
        let mut wider: Vec<Chunk> = self.lease.zeroed(self.full.len().saturating_mul(width))?;
        for (new, old) in wider.chunks_exact_mut(width).zip(self.chunks.chunks_exact(self.width)) {
            new.iter_mut().zip(old).filter(|(_, old)| **old != [0; CHUNK]).for_each(|(new, old)| *new = *old);
        }
        self.lease.release(self.chunks.len() * size_of::<Chunk>());
        (self.chunks, self.width) = (wider, width);
        Ok(())
    }
}

/// The least value in none of the present sets, all of whose chunks before `first` are full between them.
#[inline(always)]
fn mex<S: Simd>(simd: S, tracks: &[Track], (chunks, width): (&[Chunk], usize), full: &mut [u32], first: usize) -> u32 {
    for chunk in first..width {
        let mut union = [0; CHUNK];
        for track in tracks {
            let own = &chunks[track.present * width + chunk];
            (0..CHUNK).for_each(|word| union[word] |= own[word]);
        }
        let bytes = u8x64::load_array_ref(simd, bytemuck::cast_ref(&union));
        let open = !bytes.simd_eq(u8x64::splat(simd, u8::MAX)).to_bitmask();
        if open != 0 {
            let word = open.trailing_zeros() as usize / 8;
            return (64 * (CHUNK * chunk + word)) as u32 + union[word].trailing_ones();
        }
        if chunk == first {
            for track in tracks {
                let known = &mut full[track.present];
                *known += u32::from(
                    chunks[track.present * width + *known as usize].iter().fold(u64::MAX, |all, word| all & word)
                        == u64::MAX,
                );
            }
        }
    }
    (64 * CHUNK * width) as u32
}
