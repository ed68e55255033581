//! The cells that share a pixel of a heat map, and the colour that they get.

use super::Cell;
use super::palette::{Colour, ENDLESS, INSTANT, LOST, PALE, PAPER, ramp};

/// The cells that share a pixel.
#[derive(Clone, Copy, Default)]
pub(super) struct Bin {
    pub lost: u32,
    won: u32,
    pub endless: u32,
    pub instant: u32,
    /// The sum over the won cells.
    heights: f32,
}

impl Bin {
    pub fn add(&mut self, cell: Cell) {
        match cell {
            Cell::Outside => {}
            Cell::Lost => self.lost = self.lost.saturating_add(1),
            Cell::Endless => self.endless = self.endless.saturating_add(1),
            Cell::Instant => self.instant = self.instant.saturating_add(1),
            Cell::Won(height) => {
                self.won = self.won.saturating_add(1);
                self.heights += height as f32;
            }
        }
    }

    /// How many of its cells lie inside the game.
    pub fn inside(&self) -> f64 {
        [self.lost, self.won, self.endless, self.instant].into_iter().map(f64::from).sum()
    }
}

/// When a pixel turns orange.
#[derive(Clone, Copy)]
pub(super) enum Marking {
    AnyLost,
    /// By degrees, as its share of lost cells rises above this.
    ShareAbove(f64),
}

pub(super) struct Colouring {
    pub marking: Marking,
    /// The height of the least value, which gets the lightest blue. `None` if all won cells have one colour.
    pub ramp_from: Option<f64>,
}

impl Colouring {
    pub fn of(&self, bin: &Bin) -> Colour {
        if bin.inside() == 0.0 {
            return PAPER;
        }
        let share = f64::from(bin.lost) / bin.inside();
        match self.marking {
            Marking::AnyLost if bin.lost > 0 => LOST,
            Marking::AnyLost => self.unmarked(bin),
            Marking::ShareAbove(_) if share == 1.0 => LOST,
            Marking::ShareAbove(usual) => self.unmarked(bin).mixed(LOST, ((share - usual) / (1.0 - usual)).max(0.0)),
        }
    }

    /// The colour of the commonest kind of cell that is not lost.
    fn unmarked(&self, bin: &Bin) -> Colour {
        if bin.instant >= bin.won.max(bin.endless) {
            return INSTANT;
        }
        if bin.endless >= bin.won {
            return ENDLESS;
        }
        let height = f64::from(bin.heights) / f64::from(bin.won);
        match self.ramp_from {
            Some(least) => ramp((height - least) / (1.0 - least)),
            None => PALE,
        }
    }
}
