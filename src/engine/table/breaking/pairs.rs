//! The direct search among all the splits of one heap, for one value.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch};

use crate::engine::table::cells::Cell;

/// About how many pairs `smaller[i] ^ larger[len - 1 - i]` come before one that is `wanted`, if any is.
pub(super) fn find_pair<C: Cell>(level: Level, smaller: &[C], larger: &[C], wanted: C) -> Option<usize> {
    let compared = dispatch!(level, simd => by_width(simd, smaller, larger, wanted.into()));
    compared
        .or_else(|done| {
            let mut rest = smaller[done..].iter().zip(larger[..larger.len() - done].iter().rev());
            rest.position(|(&a, &b)| a ^ b == wanted).map(|at| done + at).ok_or(())
        })
        .ok()
}

#[inline(always)]
fn by_width<S: Simd, C: Cell>(simd: S, smaller: &[C], larger: &[C], wanted: u32) -> Result<usize, usize> {
    use bytemuck::cast_slice;
    match size_of::<C>() {
        1 => scan(simd, cast_slice(smaller), cast_slice(larger), S::u8s::splat(simd, wanted as u8)),
        2 => scan(simd, cast_slice(smaller), cast_slice(larger), S::u16s::splat(simd, wanted as u16)),
        _ => Err(0),
    }
}

/// On failure, how many pairs it has compared.
#[inline(always)]
fn scan<S: Simd, V: SimdInt<S>>(
    simd: S,
    smaller: &[V::Element],
    larger: &[V::Element],
    wanted: V,
) -> Result<usize, usize> {
    let step = 4 * V::LEN;
    for (chunk, (front, back)) in smaller.chunks_exact(step).zip(larger.rchunks_exact(step)).enumerate() {
        let mut found = V::Mask::splat(simd, false);
        for at in [0, V::LEN, 2 * V::LEN, 3 * V::LEN] {
            let partners = V::from_slice(simd, &back[step - V::LEN - at..step - at]).reverse();
            found |= (V::from_slice(simd, &front[at..at + V::LEN]) ^ wanted).simd_eq(partners);
        }
        if found.any_true() {
            return Ok(chunk * step);
        }
    }
    Err(smaller.len() / step * step)
}
