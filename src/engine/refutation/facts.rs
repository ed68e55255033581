//! What is known of a position's value, in 32 bits.

/// The values below this can be ruled out one by one. A value itself takes as many bits.
pub(super) const WINDOW: u32 = 26;

const PAYLOAD: u32 = (1 << WINDOW) - 1;
const IS_EXACT: u32 = 1 << WINDOW;
const EFFORT_FROM: u32 = WINDOW + 1;

/// The value, or a set of values that it is not; and the logarithm of how many positions that took.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Facts(pub u32);

impl Facts {
    pub const LARGEST_VALUE: u32 = PAYLOAD;

    pub fn exactly(value: u32) -> Facts {
        Facts(IS_EXACT | value)
    }

    /// A larger value is not kept.
    #[inline(always)]
    pub fn other_than(value: u32) -> Facts {
        Facts(1u32.unbounded_shl(value) & PAYLOAD)
    }

    pub fn after(self, positions: u64) -> Facts {
        Facts(self.0 | (positions.max(1).ilog2().min(31)) << EFFORT_FROM)
    }

    pub fn effort(self) -> u32 {
        self.0 >> EFFORT_FROM
    }

    #[inline(always)]
    pub fn value(self) -> Option<u32> {
        (self.0 & IS_EXACT != 0).then_some(self.0 & PAYLOAD)
    }

    /// Whether this is the value, if the facts tell.
    #[inline(always)]
    pub fn answer(self, value: u32) -> Option<bool> {
        match self.value() {
            Some(own) => Some(own == value),
            None => (self.0 & Facts::other_than(value).0 != 0).then_some(false),
        }
    }

    #[inline(always)]
    pub fn and(self, other: Facts) -> Facts {
        let known = match (self.value(), other.value()) {
            (Some(_), _) => self.0,
            (_, Some(_)) => other.0,
            _ => self.0 | other.0,
        };
        Facts(known & (IS_EXACT | PAYLOAD) | self.effort().max(other.effort()) << EFFORT_FROM)
    }
}
