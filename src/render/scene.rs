//! A picture as shapes, which both file formats draw. Lengths are in points from the top left.

use super::font;
use super::palette::Colour;

/// A PNG file has so many pixels to a point.
pub(super) const DENSITY: f64 = 2.0;

#[derive(Clone, Copy)]
pub(super) struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub fn new(left: f64, top: f64, width: f64, height: f64) -> Area {
        Area { left, top, width, height }
    }

    pub fn right(&self) -> f64 {
        self.left + self.width
    }

    pub fn bottom(&self) -> f64 {
        self.top + self.height
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
    /// In the middle, and read from the bottom up.
    Upright,
}

pub(super) struct Label {
    pub text: String,
    /// The second is the middle of the line's height.
    pub at: [f64; 2],
    pub size: f64,
    pub anchor: Anchor,
    pub colour: Colour,
}

pub(super) struct Pixels {
    pub width: usize,
    /// Row by row.
    pub colours: Vec<Colour>,
}

impl Pixels {
    pub fn height(&self) -> usize {
        self.colours.len() / self.width
    }
}

pub(super) enum Shape {
    Box(Area, Colour),
    Dot {
        at: [f64; 2],
        radius: f64,
        colour: Colour,
    },
    /// Stretched over the area without smoothing.
    Image(Area, Pixels),
    Label(Label),
}

#[derive(Default)]
pub(super) struct Scene {
    pub width: f64,
    pub height: f64,
    pub title: String,
    pub shapes: Vec<Shape>,
}

impl Scene {
    pub fn fill(&mut self, area: Area, colour: Colour) {
        self.shapes.push(Shape::Box(area, colour));
    }

    pub fn frame(&mut self, Area { left, top, width, height }: Area, colour: Colour) {
        // Four lines of one point, just outside the area.
        self.fill(Area::new(left - 1.0, top - 1.0, width + 2.0, 1.0), colour);
        self.fill(Area::new(left - 1.0, top + height, width + 2.0, 1.0), colour);
        self.fill(Area::new(left - 1.0, top - 1.0, 1.0, height + 2.0), colour);
        self.fill(Area::new(left + width, top - 1.0, 1.0, height + 2.0), colour);
    }

    pub fn write(&mut self, text: &str, at: [f64; 2], size: f64, anchor: Anchor, colour: Colour) {
        self.shapes.push(Shape::Label(Label { text: printable(text), at, size, anchor, colour }));
    }
}

/// XML has no way to hold a control character.
pub(super) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

/// The text, or as much of it as fits with an ellipsis.
pub(super) fn fitted(text: &str, size: f64, room: f64) -> String {
    let mut used = 0.0;
    let mut advance = |c: char| {
        used += font::width(c.encode_utf8(&mut [0; 4]), size);
        used <= room - size
    };
    match text.char_indices().find(|&(_, c)| !advance(c)) {
        Some((end, _)) if text[end..].chars().nth(1).is_some() => format!("{}…", &text[..end]),
        _ => text.to_owned(),
    }
}
