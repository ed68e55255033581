//! Memory that counts against a budget.

use std::sync::atomic::Ordering::Relaxed;

use super::Budget;
use crate::base::message::LimitText;
use crate::base::{Cause, Error, Result};

/// A claim on the memory limit that ends when it is dropped.
#[derive(Debug)]
pub(crate) struct Lease {
    bytes: usize,
    budget: Budget,
}

impl Lease {
    pub(super) fn new(budget: Budget) -> Lease {
        Lease { bytes: 0, budget }
    }

    pub fn resize(&mut self, bytes: usize) -> Result<()> {
        self.release(self.bytes.saturating_sub(bytes));
        self.grow(bytes - self.bytes)
    }

    pub fn release(&mut self, bytes: usize) {
        let bytes = bytes.min(self.bytes);
        self.budget.shared.leased.fetch_sub(bytes, Relaxed);
        self.bytes -= bytes;
    }

    pub fn grow(&mut self, bytes: usize) -> Result<()> {
        self.budget.fits(bytes)?;
        self.budget.shared.leased.fetch_add(bytes, Relaxed);
        self.bytes += bytes;
        Ok(())
    }

    /// Adds to the claim and allocates. Pages that are never written cost nothing.
    pub fn zeroed<T: bytemuck::Zeroable>(&mut self, len: usize) -> Result<Vec<T>> {
        self.grow(len.saturating_mul(size_of::<T>()))?;
        bytemuck::allocation::try_zeroed_vec(len).map_err(|()| refused_by_system())
    }

    /// Makes room in a vector whose capacity this lease covers.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<()> {
        if items.capacity() - items.len() >= more { Ok(()) } else { self.enlarge(items, more) }
    }

    #[cold]
    fn enlarge<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<()> {
        let more = more.max(items.len() / 4).max(16);
        self.grow((more - (items.capacity() - items.len())).saturating_mul(size_of::<T>()))?;
        items.try_reserve_exact(more).map_err(|_| refused_by_system())
    }

    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<()> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }
}

fn refused_by_system() -> Error {
    Error::new(Cause::Memory, LimitText::RefusedBySystem)
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.release(self.bytes);
    }
}
