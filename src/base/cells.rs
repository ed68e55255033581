//! A growing list of values, in the narrowest cells that hold them.

use super::{Lease, OUTSIDE, Result};

/// The number of cells in a box with these sides, or `usize::MAX` if there are more.
pub(crate) fn volume(extents: &[usize]) -> usize {
    extents.iter().fold(1, |cells, &extent| cells.saturating_mul(extent))
}

/// The greatest number of each width stands for [`OUTSIDE`].
#[derive(Clone, Debug)]
pub(crate) enum Cells {
    Bytes(Vec<u8>),
    Shorts(Vec<u16>),
    Words(Vec<u32>),
}

pub(crate) trait Cell:
    Copy + Ord + Default + Send + Sync + Into<u32> + std::ops::BitXor<Output = Self> + bytemuck::Pod
{
    const NONE: Self;

    /// Keeps the low bits, so [`OUTSIDE`] becomes `NONE`.
    fn narrowed(word: u32) -> Self;

    #[inline(always)]
    fn widened(self) -> u32 {
        if self == Self::NONE { OUTSIDE } else { self.into() }
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.into() as usize
    }
}

macro_rules! cell {
    ($($width:ty),*) => {$(
        impl Cell for $width {
            const NONE: Self = <$width>::MAX;

            #[inline(always)]
            fn narrowed(word: u32) -> Self {
                word as $width
            }
        }
    )*};
}

cell!(u8, u16, u32);

/// Runs the same code on the vector, whatever its width.
macro_rules! with_cells {
    ($cells:expr, $items:ident => $body:expr) => {
        match $cells {
            $crate::base::cells::Cells::Bytes($items) => $body,
            $crate::base::cells::Cells::Shorts($items) => $body,
            $crate::base::cells::Cells::Words($items) => $body,
        }
    };
}
pub(crate) use with_cells;

impl Default for Cells {
    fn default() -> Self {
        Cells::Bytes(Vec::new())
    }
}

impl Cells {
    #[inline]
    pub fn len(&self) -> usize {
        with_cells!(self, items => items.len())
    }

    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        with_cells!(self, items => items[index].widened())
    }

    pub fn read(&self, start: usize, out: &mut [u32]) {
        with_cells!(self, items => out.iter_mut().zip(&items[start..]).for_each(|(word, cell)| *word = cell.widened()));
    }

    /// `lease` must be the one that has covered these cells all along.
    pub fn reserve(&mut self, more: usize, lease: &mut Lease) -> Result<()> {
        with_cells!(self, items => lease.reserve(items, more))
    }

    pub fn extend(&mut self, words: &[u32], lease: &mut Lease) -> Result<()> {
        self.widen_for(words.iter().map(|word| word.wrapping_add(1)).max().unwrap_or(0).saturating_sub(1), lease)?;
        self.reserve(words.len(), lease)?;
        with_cells!(self, items => extend_narrowed(items, words.iter().copied()));
        Ok(())
    }

    /// Makes the cells wide enough for `value`.
    pub fn widen_for(&mut self, value: u32, lease: &mut Lease) -> Result<()> {
        match self {
            Cells::Bytes(items) if value >= u8::MAX.into() => *self = Cells::Shorts(widened(items, lease)?),
            Cells::Shorts(items) if value >= u16::MAX.into() => *self = Cells::Words(widened(items, lease)?),
            _ => return Ok(()),
        }
        self.widen_for(value, lease)
    }
}

fn extend_narrowed<C: Cell>(items: &mut Vec<C>, words: impl Iterator<Item = u32>) {
    items.extend(words.map(C::narrowed));
}

fn widened<Narrow: Cell, Wide: Cell>(items: &mut Vec<Narrow>, lease: &mut Lease) -> Result<Vec<Wide>> {
    let mut wide = Vec::new();
    lease.reserve(&mut wide, items.capacity())?;
    extend_narrowed(&mut wide, items.iter().map(|cell| cell.widened()));
    lease.release(items.capacity() * size_of::<Narrow>());
    Ok(wide)
}
