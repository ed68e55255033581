//! Shifted copies of a bit set, joined by `or`: the inner loop of the bit-parallel kernels.

use fearless_simd::Simd;
use fearless_simd::prelude::*;
use fearless_simd::u8x64;

/// Sets each bit of `into` that is set in any window of `bytes`. A window starts `shift` bits (below 8)
/// into the byte at one of `starts`. It reads `VECTORS * 64` bytes, and `into` has one word fewer than that.
///
/// Windows that share a shift are joined first, so that each costs only its loads.
#[inline(always)]
pub(super) fn or_windows<S: Simd, const VECTORS: usize>(
    simd: S,
    bytes: &[u8],
    starts: impl Iterator<Item = usize>,
    shift: u32,
    into: &mut [u64],
) {
    let mut joined = [u8x64::splat(simd, 0); VECTORS];
    for start in starts {
        let (window, _) = bytes[start..start + 64 * VECTORS].as_chunks::<64>();
        for index in 0..VECTORS {
            joined[index] |= u8x64::load_array_ref(simd, &window[index]);
        }
    }
    let mut words = [[0u64; 8]; VECTORS];
    for index in 0..VECTORS {
        joined[index].store_slice(bytemuck::cast_slice_mut(&mut words[index]));
    }
    let (words, into) = (words.as_flattened(), &mut into[..8 * VECTORS - 1]);
    for index in 0..8 * VECTORS - 1 {
        into[index] |= words[index].to_le() >> shift | words[index + 1].to_le() << 1 << (63 - shift);
    }
}

/// The places of the bits that are set, ascending.
#[inline]
pub(super) fn ones(word: u64) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)))
        .take_while(|&word| word != 0)
        .map(|word| word.trailing_zeros() as usize)
}

/// Swaps bit j of word i with bit i of word j.
pub(super) fn transpose(words: &mut [u64; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for pair in words.chunks_exact_mut(2 * half) {
            let (front, back) = pair.split_at_mut(half);
            for (a, b) in front.iter_mut().zip(back) {
                let swapped = (*a >> half ^ *b) & low_halves;
                (*a, *b) = (*a ^ swapped << half, *b ^ swapped);
            }
        }
    }
}
