//! GNU Unifont, for what DejaVu Sans lacks.

/// The height of its glyphs in pixels.
const ROWS: f64 = 16.0;

pub(super) struct Glyph(&'static unifont::Glyph);

impl Glyph {
    pub fn of(c: char) -> Option<Glyph> {
        unifont::get_glyph(c).map(Glyph)
    }

    pub fn width(&self, size: f64) -> f64 {
        self.0.get_width() as f64 * size / ROWS
    }

    /// How much of a pixel it covers, counted from its top left corner.
    pub fn coverage(&self, [x, y]: [i64; 2], size: f64) -> f64 {
        let step = ROWS / size;
        let is_set = |[right, down]: &[f64; 2]| {
            self.0.get_pixel(((x as f64 + right) * step) as usize, ((y as f64 + down) * step) as usize)
        };
        let samples = [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]];
        samples.into_iter().filter(is_set).count() as f64 / 4.0
    }
}
