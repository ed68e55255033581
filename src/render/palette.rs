//! Colours that differ in lightness as well as hue, so that they hold under every common colour blindness.

use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Colour(pub [u8; 3]);

pub(super) const PAPER: Colour = Colour([255, 255, 255]);
pub(super) const INK: Colour = Colour([28, 35, 48]);
pub(super) const MUTED: Colour = Colour([110, 119, 133]);
pub(super) const RULED: Colour = Colour([228, 231, 236]);
pub(super) const PALE: Colour = Colour([226, 238, 247]);
/// The only warm colour.
pub(super) const LOST: Colour = Colour([240, 110, 0]);
pub(super) const ENDLESS: Colour = Colour([140, 140, 140]);
pub(super) const INSTANT: Colour = Colour([0, 0, 0]);

const RAMP: [Colour; 5] =
    [PALE, Colour([160, 205, 226]), Colour([78, 158, 204]), Colour([34, 98, 170]), Colour([16, 42, 102])];

/// From light to dark blue, as `share` goes from 0 to 1.
pub(super) fn ramp(share: f64) -> Colour {
    let at = share.clamp(0.0, 1.0) * (RAMP.len() - 1) as f64;
    let below = (at as usize).min(RAMP.len() - 2);
    RAMP[below].mixed(RAMP[below + 1], at - below as f64)
}

impl Colour {
    pub fn mixed(self, other: Colour, share: f64) -> Colour {
        let channel =
            |at: usize| (f64::from(self.0[at]) * (1.0 - share) + f64::from(other.0[at]) * share).round() as u8;
        Colour([0, 1, 2].map(channel))
    }

    pub fn lighter(self) -> Colour {
        self.mixed(PAPER, 0.55)
    }

    /// The colour of text on this one.
    pub fn ink(self) -> Colour {
        let [red, green, blue] = self.0.map(u32::from);
        // The eye is most sensitive to green, and least to blue.
        let lightness = (3 * red + 6 * green + blue) as f64 / 10.0;
        if lightness > 130.0 { INK } else { PAPER }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}
