//! What the colours of a picture mean.

use super::font;
use super::palette::{Colour, INK, MUTED, RULED, ramp};
use super::ruler::SMALL;
use super::scene::{Anchor, Area, Pixels, Scene, Shape};
use crate::base::message::RenderText;
use crate::base::{Message, Voice};

const SWATCH: f64 = 14.0;
const RAMP_HEIGHT: f64 = 150.0;

#[derive(Default)]
pub(super) struct Legend {
    swatches: Vec<Swatch>,
    pub ramp: Option<Ramp>,
}

struct Swatch {
    colour: Colour,
    meaning: Message,
}

/// The scale of blues.
pub(super) struct Ramp {
    pub title: Message,
    /// The label of the lightest blue.
    pub least: String,
    /// That of the darkest.
    pub most: String,
}

impl Legend {
    /// Adds a swatch, unless it has one of this colour.
    pub fn add(&mut self, colour: Colour, meaning: RenderText) {
        if self.swatches.iter().all(|swatch| swatch.colour != colour) {
            self.swatches.push(Swatch { colour, meaning: meaning.into() });
        }
    }

    /// Returns its bottom right corner.
    pub fn draw(&self, [left, mut top]: [f64; 2], voice: Voice, scene: &mut Scene) -> [f64; 2] {
        let mut right = left;
        let mut write = |text: &str, at: [f64; 2], colour, scene: &mut Scene| {
            right = right.max(at[0] + font::width(text, SMALL));
            scene.write(text, at, SMALL, Anchor::Start, colour);
        };
        let beside = left + SWATCH + 7.0;
        for Swatch { colour, meaning } in &self.swatches {
            let swatch = Area::new(left, top, SWATCH, SWATCH);
            scene.frame(swatch, RULED);
            scene.fill(swatch, *colour);
            write(&meaning.said(voice), [beside, top + SWATCH / 2.0], INK, scene);
            top += SWATCH + 9.0;
        }
        if let Some(Ramp { title, least, most }) = &self.ramp {
            write(&title.said(voice), [left, top + 14.0], INK, scene);
            let bar = Area::new(left, top + 27.0, SWATCH, RAMP_HEIGHT);
            let colours = (0..=100).rev().map(|step| ramp(f64::from(step) / 100.0)).collect();
            scene.shapes.push(Shape::Image(bar, Pixels { width: 1, colours }));
            write(most, [beside, bar.top + 5.0], MUTED, scene);
            write(least, [beside, bar.bottom() - 5.0], MUTED, scene);
            top = bar.bottom();
        }
        [right, top]
    }
}
