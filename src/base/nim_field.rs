//! Conway's nim product.
//!
//! The numbers of 2w bits, for w a power of 2, are a field: that of w bits with T = 2^w, where T * T = T + T / 2.

use std::sync::LazyLock;

use super::message::BasicText;
use super::{Cause, Error, Integer, Meter, Result};

/// The product is linear in each factor, so those of the single bits give all the others.
static OF_BYTES: LazyLock<Vec<[u8; 256]>> = LazyLock::new(|| {
    let mut table = vec![[0; 256]; 256];
    let lowest = |number: usize| number & number.wrapping_neg();
    for (a, b) in (1..256).flat_map(|a| (1..256).map(move |b| (a, b))) {
        table[a][b] = match (a - lowest(a), b - lowest(b)) {
            (0, 0) => by_halves(&a.into(), &b.into(), 8, 1).clamped(255) as u8,
            (0, rest) => table[a][rest] ^ table[a][b - rest],
            (rest, _) => table[rest][b] ^ table[a - rest][b],
        };
    }
    table
});

fn halves(number: &Integer, half: usize) -> (Integer, Integer) {
    let high = number >> half;
    (number ^ (&high << half), high)
}

/// The factors have at most `width` bits. At `leaf` bits the product is looked up.
fn by_halves(a: &Integer, b: &Integer, width: usize, leaf: usize) -> Integer {
    if *a <= Integer::ONE || *b <= Integer::ONE {
        return a * b;
    }
    if width <= leaf {
        return u32::from(OF_BYTES[a.clamped(255)][b.clamped(255)]).into();
    }
    let half = width / 2;
    let times = |a: &Integer, b: &Integer| by_halves(a, b, half, leaf);
    let ((a_low, a_high), (b_low, b_high)) = (halves(a, half), halves(b, half));
    let lows = times(&a_low, &b_low);
    let high = times(&(a_low ^ &a_high), &(b_low ^ &b_high)) ^ &lows;
    (&high << half) | (lows ^ times(&times(&a_high, &b_high), &(&Integer::ONE << (half - 1))))
}

fn width(number: &Integer) -> usize {
    number.bit_length().next_power_of_two()
}

/// Neither factor may be negative.
pub(crate) fn nim_product(a: &Integer, b: &Integer) -> Integer {
    by_halves(a, b, width(a.max(b)), 8)
}

/// The same, unless it would take longer than the budget allows.
pub(crate) fn nim_product_within(a: &Integer, b: &Integer, meter: &mut Meter) -> Result<Integer> {
    const MOST_BITS: usize = 1 << 16;
    let bits = width(a.max(b));
    if bits > MOST_BITS {
        return Err(Error::new(Cause::Size, BasicText::NimProductTooLarge { bits: MOST_BITS }));
    }
    meter.tick((bits / 4).pow(2)).map(|()| nim_product(a, b))
}

/// The inverse of a positive number: its conjugate, over its norm in the smaller field.
pub(crate) fn nim_inverse(number: &Integer) -> Integer {
    if *number <= Integer::ONE {
        return number.clone();
    }
    let half = width(number) / 2;
    let (low, high) = halves(number, half);
    let both = &low ^ &high;
    let norm = nim_product(&low, &both) ^ nim_product(&nim_product(&high, &high), &(&Integer::ONE << (half - 1)));
    let scale = nim_inverse(&norm);
    (&nim_product(&high, &scale) << half) | nim_product(&both, &scale)
}
