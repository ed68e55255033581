//! What the colours of a picture mean.

use super::font;
use super::palette::{Colour, INK, MUTED, RULED, ramp};
use super::ruler::SMALL;
use super::scene::{Anchor, Area, Pixels, Scene, Shape};

const SWATCH: f64 = 14.0;
const RAMP_HEIGHT: f64 = 150.0;

#[derive(Default)]
pub(super) struct Legend {
    pub swatches: Vec<(Colour, String)>,
    /// A title, and the labels of the lightest and the darkest blue.
    pub ramp: Option<[String; 3]>,
}

impl Legend {
    /// Returns its bottom right corner.
    pub fn draw(&self, [left, mut top]: [f64; 2], scene: &mut Scene) -> [f64; 2] {
        let mut right = left;
        let mut write = |text: &str, at: [f64; 2], colour, scene: &mut Scene| {
            right = right.max(at[0] + font::width(text, SMALL));
            scene.write(text, at, (SMALL, Anchor::Start), colour);
        };
        let beside = left + SWATCH + 7.0;
        for (colour, text) in &self.swatches {
            let swatch = Area::new(left, top, SWATCH, SWATCH);
            scene.frame(swatch, RULED);
            scene.fill(swatch, *colour);
            write(text, [beside, top + SWATCH / 2.0], INK, scene);
            top += SWATCH + 9.0;
        }
        if let Some([title, least, most]) = &self.ramp {
            write(title, [left, top + 14.0], INK, scene);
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
