//! Where cells lie in memory, and how a value is held in one.

use crate::base::{Budget, Lease, Result, volume};
use crate::jit::Width;

/// A cell is 0 until it is computed, and [`OPEN`] while the cells that it needs are. Then its sign bit
/// is set and the other bits are the value, so one test tells whether any number of cells are known.
pub(super) const OPEN: i32 = 1;

/// The cells of one game, in row-major order.
pub(super) struct Slab {
    pub extents: Vec<usize>,
    pub width: Width,
    /// Words, so that cells of every width are aligned.
    words: Vec<u32>,
    _lease: Lease,
}

impl Slab {
    pub fn new(extents: Vec<usize>, width: Width, budget: &Budget) -> Result<Slab> {
        let mut lease = budget.lease();
        let words = lease.zeroed(volume(&extents).saturating_mul(width.bytes()).div_ceil(4).max(1))?;
        Ok(Slab { extents, width, words, _lease: lease })
    }

    /// The same cells in a box that is no smaller, and no narrower.
    pub fn enlarged(&self, extents: Vec<usize>, width: Width, budget: &Budget) -> Result<Slab> {
        let mut new = Slab::new(extents, width, budget)?;
        let length = self.extents.last().copied().unwrap_or(1);
        let mut cell = vec![0; self.extents.len()];
        for row in 0..volume(&self.extents).checked_div(length).unwrap_or(0) {
            let mut rest = row;
            for (coordinate, extent) in cell.iter_mut().zip(&self.extents).rev().skip(1) {
                (*coordinate, rest) = (rest % extent, rest / extent);
            }
            let (from, to) = (row * length, new.index(&cell).unwrap_or(0));
            // Writing only what was computed keeps the pages of a sparse table untouched.
            for offset in (0..length).filter(|offset| self.raw(from + offset) != 0) {
                match self.value(from + offset) {
                    Some(value) => new.set_value(to + offset, value),
                    None => new.set_raw(to + offset, OPEN),
                }
            }
        }
        Ok(new)
    }

    #[inline]
    pub fn index(&self, cell: &[usize]) -> Option<usize> {
        cell.iter().zip(&self.extents).try_fold(0, |index, (&at, &extent)| (at < extent).then(|| index * extent + at))
    }

    /// The bytes between neighbours along each axis.
    pub fn strides(&self) -> Vec<i64> {
        (1..=self.extents.len()).map(|axis| (volume(&self.extents[axis..]) * self.width.bytes()) as i64).collect()
    }

    pub fn address(&mut self) -> *mut u8 {
        self.words.as_mut_ptr().cast()
    }

    #[inline]
    pub fn raw(&self, index: usize) -> i32 {
        match self.width.bytes() {
            1 => bytemuck::cast_slice::<_, i8>(&self.words)[index].into(),
            2 => bytemuck::cast_slice::<_, i16>(&self.words)[index].into(),
            _ => self.words[index] as i32,
        }
    }

    #[inline]
    pub fn set_raw(&mut self, index: usize, raw: i32) {
        match self.width.bytes() {
            1 => bytemuck::cast_slice_mut(&mut self.words)[index] = raw as i8,
            2 => bytemuck::cast_slice_mut(&mut self.words)[index] = raw as i16,
            _ => self.words[index] = raw as u32,
        }
    }

    #[inline]
    pub fn value(&self, index: usize) -> Option<u32> {
        let raw = self.raw(index);
        (raw < 0).then_some(raw as u32 & (self.width.limit - 1))
    }

    pub fn set_value(&mut self, index: usize, value: u32) {
        self.set_raw(index, value as i32 | -1 << (8 * self.width.bytes() - 1));
    }
}
