//! The functions of `parallel.rs`, all on the calling thread.

use std::ops::Range;

use crate::base::Result;

#[derive(Default)]
pub(crate) struct Pool {}

impl Pool {
    pub fn run<T>(&mut self, _threads: usize, work: impl FnOnce() -> T) -> T {
        work()
    }
}

pub(super) fn cores() -> usize {
    1
}

pub(super) fn is_in_pool() -> bool {
    false
}

pub(super) fn side_by_side<A, B>(a: impl FnOnce() -> A, b: impl FnOnce() -> B) -> (A, B) {
    join(a, b)
}

pub(crate) fn join<A, B>(a: impl FnOnce() -> A, b: impl FnOnce() -> B) -> (A, B) {
    (a(), b())
}

pub(crate) fn for_each<T>(items: &mut [T], visit: impl Fn((usize, &mut T))) {
    items.iter_mut().enumerate().for_each(visit);
}

pub(crate) fn for_each_chunk<T>(items: &mut [T], size: usize, visit: impl Fn((usize, &mut [T]))) {
    items.chunks_mut(size).enumerate().for_each(visit);
}

pub(crate) fn map_range<T>(range: Range<usize>, work: impl Fn(usize) -> T) -> Vec<T> {
    range.map(work).collect()
}

pub(crate) fn together(_threads: usize, work: impl Fn() -> Result<()>) -> Result<()> {
    work()
}

pub(crate) fn give_way() {}

pub(crate) fn stream<T, R, E>(
    _threads: usize,
    items: &[T],
    work: impl Fn(&T) -> R,
    visit: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    items.iter().map(work).try_for_each(visit)
}
