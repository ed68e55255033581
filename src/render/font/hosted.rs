//! The browser's own fonts, for what DejaVu Sans lacks. Unifont would add half to the size of the static site.

use unicode_width::UnicodeWidthChar;

#[allow(unsafe_code, reason = "an import cannot be declared without it")]
#[link(wasm_import_module = "sprague")]
unsafe extern "C" {
    safe fn glyph_coverage(code_point: u32, size: f64, x: i32, y: i32) -> f64;
}

pub(super) struct Glyph(char);

impl Glyph {
    pub fn of(c: char) -> Option<Glyph> {
        Some(Glyph(c))
    }

    /// As in Unifont, so that a picture is laid out alike.
    pub fn width(&self, size: f64) -> f64 {
        if self.0.width() == Some(2) { size } else { size / 2.0 }
    }

    /// How much of a pixel it covers, counted from its top left corner.
    pub fn coverage(&self, [x, y]: [i64; 2], size: f64) -> f64 {
        glyph_coverage(self.0.into(), size, x as i32, y as i32)
    }
}
