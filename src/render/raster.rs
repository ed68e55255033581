//! A scene as a PNG file.

use std::ops::Range;

use super::font;
use super::palette::{Colour, PAPER};
use super::scene::{Anchor, Area, DENSITY, Label, Pixels, Scene, Shape};

pub(super) fn png(scene: &Scene) -> Vec<u8> {
    let [width, height] = [scene.width, scene.height].map(|side| (side * DENSITY).ceil() as usize);
    let mut canvas = Pixels { width, colours: vec![PAPER; width * height] };
    for shape in &scene.shapes {
        match shape {
            Shape::Box(area, colour) => canvas.paint(area, |_| *colour),
            Shape::Image(area, image) => canvas.paint(area, |[across, down]| {
                image.colours
                    [(down * image.height() as f64) as usize * image.width + (across * image.width as f64) as usize]
            }),
            Shape::Dot { at, radius, colour } => canvas.dot(at.map(|at| at * DENSITY), radius * DENSITY, *colour),
            Shape::Label(label) => canvas.write(label),
        }
    }
    canvas.encoded()
}

fn covered(from: f64, to: f64) -> Range<i64> {
    (from * DENSITY).round() as i64..(to * DENSITY).round() as i64
}

impl Pixels {
    fn blend(&mut self, [x, y]: [i64; 2], colour: Colour, share: f64) {
        if (0..self.width as i64).contains(&x)
            && y >= 0
            && let Some(pixel) = self.colours.get_mut(y as usize * self.width + x as usize)
        {
            *pixel = if share >= 1.0 { colour } else { pixel.mixed(colour, share) };
        }
    }

    /// `colour` is given how far across and down the area a pixel lies, each below 1.
    fn paint(&mut self, area: &Area, colour: impl Fn([f64; 2]) -> Colour) {
        let (columns, rows) = (covered(area.left, area.right()), covered(area.top, area.bottom()));
        let share = |at: i64, all: &Range<i64>| ((at - all.start) as f64 + 0.5) / (all.end - all.start) as f64;
        for y in rows.clone() {
            columns.clone().for_each(|x| self.blend([x, y], colour([share(x, &columns), share(y, &rows)]), 1.0));
        }
    }

    fn dot(&mut self, centre: [f64; 2], radius: f64, colour: Colour) {
        let [columns, rows] = centre.map(|at| (at - radius - 1.0) as i64..=(at + radius + 1.0) as i64);
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let distance = (x as f64 + 0.5 - centre[0]).hypot(y as f64 + 0.5 - centre[1]);
            self.blend([x, y], colour, (radius + 0.5 - distance).clamp(0.0, 1.0));
        }
    }

    fn write(&mut self, Label { text, at, size, anchor, colour }: &Label) {
        let ([left, top], size) = (at.map(|at| (at * DENSITY).round() as i64), size * DENSITY);
        let before = match anchor {
            Anchor::Start => 0,
            Anchor::Middle | Anchor::Upright => (font::width(text, size) / 2.0) as i64,
            Anchor::End => font::width(text, size) as i64,
        };
        font::draw(text, size, |[x, y], share| {
            let pixel =
                if *anchor == Anchor::Upright { [left + y, top + before - x] } else { [left + x - before, top + y] };
            self.blend(pixel, *colour, share);
        });
    }

    pub fn encoded(&self) -> Vec<u8> {
        let (mut file, bytes) = (Vec::new(), self.colours.iter().flat_map(|colour| colour.0).collect::<Vec<u8>>());
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Rgb);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&bytes));
        written.expect("the picture is not empty, and memory takes every write");
        file
    }
}
