//! The fonts inside the program: DejaVu Sans, and a spare one for what that lacks, such as Chinese.

#[cfg_attr(all(target_family = "wasm", target_os = "unknown"), path = "font/hosted.rs")]
#[cfg_attr(not(all(target_family = "wasm", target_os = "unknown")), path = "font/unifont.rs")]
mod spare;

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, PxScale, ScaleFont, point};

static SANS: LazyLock<FontRef<'static>> =
    LazyLock::new(|| FontRef::try_from_slice(dejavu::sans::regular()).expect("the font is valid"));

/// How far the baseline lies below the middle of a digit, as a share of the size.
pub(super) const BASELINE: f64 = 0.36;

fn scale(size: f64) -> PxScale {
    PxScale::from(size as f32 * SANS.height_unscaled() / SANS.units_per_em().unwrap_or(2048.0))
}

fn spare_glyph(c: char) -> Option<spare::Glyph> {
    (SANS.glyph_id(c).0 == 0).then(|| spare::Glyph::of(c))?
}

fn advance(c: char, size: f64) -> f64 {
    match spare_glyph(c) {
        Some(glyph) => glyph.width(size),
        None => SANS.as_scaled(scale(size)).h_advance(SANS.glyph_id(c)).into(),
    }
}

pub(super) fn width(text: &str, size: f64) -> f64 {
    text.chars().map(|c| advance(c, size)).sum()
}

/// Visits the pixels that a text covers, from the middle of its left end, each with how much of it is covered.
pub(super) fn draw(text: &str, size: f64, mut cover: impl FnMut([i64; 2], f64)) {
    let mut pen = 0.0;
    for c in text.chars() {
        if let Some(glyph) = spare_glyph(c) {
            for [x, y] in (0..size as i64).flat_map(|y| (0..glyph.width(size) as i64).map(move |x| [x, y])) {
                cover([pen as i64 + x, y - (size / 2.0) as i64], glyph.coverage([x, y], size));
            }
        } else {
            let origin = point(pen as f32, (BASELINE * size).round() as f32);
            if let Some(outline) = SANS.outline_glyph(SANS.glyph_id(c).with_scale_and_position(scale(size), origin)) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, share| {
                    cover([corner.x as i64 + i64::from(x), corner.y as i64 + i64::from(y)], share.into());
                });
            }
        }
        pen += advance(c, size);
    }
}
