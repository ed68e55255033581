//! A sequence as points, or as their density where they are too many.

use foldhash::HashSet;

use super::legend::Legend;
use super::palette::{ENDLESS, INSTANT, LOST, MUTED, PAPER, RULED, ramp};
use super::ruler::{Direction, Ruler, Slots, ratio};
use super::scene::{Area, Pixels, Scene, Shape};
use super::{Cell, Drawn, Plot, TOP};
use crate::base::message::RenderText;
use crate::base::{Integer, Message};

const WIDTH: usize = 760;
const HEIGHT: usize = 420;
/// More dots hide each other, and make an SVG file grow with the table.
const MOST_DOTS: usize = 4000;
/// Room around the points, so that none lies on the frame.
const PADDING: f64 = 8.0;
/// The lightest blue would not show on white.
const LIGHTEST: f64 = 0.45;
const BLUE_OF_DOTS: f64 = 0.75;
/// With fewer points than this to a column of pixels, single pixels would be too faint, so they are made square.
const POINTS_FOR_NARROW_COLUMN: usize = 100;
/// Lost positions are what one looks for, so their dots stay this large.
const LEAST_LOST_RADIUS: f64 = 2.4;

/// Where the cells of a sequence go.
struct Chart<'p> {
    plot: &'p Plot<'p>,
    area: Area,
    cells: usize,
    /// How many values the height has room for.
    levels: Integer,
    /// The share of the height that each of them gets.
    slot: f64,
    /// The share from the middle of the lowest slot to that of the highest.
    scale: f64,
}

pub(super) fn draw(plot: &Plot, scene: &mut Scene) -> Drawn {
    let axis = &plot.table.axes[0];
    let cells = plot.table.values().len();
    let levels = plot.span() + 1;
    let values = Slots { from: &plot.floor, stride: 1, count: &levels };
    let beside =
        Ruler::new(&Message::from(RenderText::Value).said(plot.table.voice), values, HEIGHT as f64, Direction::Up);
    let positions = Slots { from: &axis.from, stride: 1, count: &cells.into() };
    let below = Ruler::new(&axis.name, positions, WIDTH as f64, Direction::Across);
    let area = Area::new(beside.margin() + PADDING, TOP + PADDING, WIDTH as f64, HEIGHT as f64);
    let framed = Area::new(area.left - PADDING, TOP, area.width + 2.0 * PADDING, area.height + 2.0 * PADDING);
    let chart =
        Chart { plot, area, cells, slot: ratio(&Integer::ONE, &levels), scale: ratio(&plot.span(), &levels), levels };

    let mut legend = Legend::default();
    legend.add(LOST, RenderText::Lost);
    if chart.is_dense() {
        chart.draw_density(&mut legend, scene);
    } else {
        for tick in &beside.ticks {
            scene
                .fill(Area::new(framed.left, area.bottom() - tick.share * area.height - 0.5, framed.width, 1.0), RULED);
        }
        legend.add(ramp(BLUE_OF_DOTS), RenderText::Won);
    }
    chart.draw_dots(&mut legend, scene);

    scene.frame(framed, MUTED);
    beside.draw(&Area { left: framed.left, ..area }, scene);
    below.draw(&Area { height: area.height + PADDING, ..area }, scene);
    Drawn { legend, right: framed.right(), bottom: framed.bottom() }
}

impl Chart<'_> {
    fn is_dense(&self) -> bool {
        self.cells > MOST_DOTS
    }

    /// How far across a cell lies, from 0 to 1.
    fn across(&self, index: usize) -> f64 {
        (index as f64 + 0.5) / self.cells as f64
    }

    /// How far up a value lies, from 0 to 1.
    fn up(&self, height: f64) -> f64 {
        height * self.scale + self.slot / 2.0
    }

    /// The won positions, darker where more of them share a pixel.
    fn draw_density(&self, legend: &mut Legend, scene: &mut Scene) {
        // Few values each get the middle one of some rows, so that their bands are as thin as that of the lost points.
        let bands = self.levels.clamped(HEIGHT / 2);
        let rows = bands * ((HEIGHT / 5 / bands) | 1);
        let is_faint = rows == HEIGHT / 2 && self.cells < POINTS_FOR_NARROW_COLUMN * WIDTH;
        let columns = if is_faint { WIDTH / 2 } else { WIDTH };
        let mut counts = vec![0u64; columns * rows];
        for (index, cell) in self.plot.cells().enumerate() {
            if let Cell::Won(height) = cell {
                let row = ((1.0 - self.up(height)) * rows as f64) as usize;
                let column = (self.across(index) * columns as f64) as usize;
                counts[row.min(rows - 1) * columns + column] += 1;
            }
        }
        let most = counts.iter().copied().max().unwrap_or(0).max(2);
        let shade = |count: u64| ramp(LIGHTEST + (1.0 - LIGHTEST) * (count as f64).ln() / (most as f64).ln());
        let colours = counts.iter().map(|&count| if count == 0 { PAPER } else { shade(count) }).collect();
        scene.shapes.push(Shape::Image(self.area, Pixels { width: columns, colours }));
        legend.add(shade(1), RenderText::OneWonPosition);
        legend.add(shade(most), RenderText::ManyInOnePlace { count: most });
    }

    /// In a dense chart, only for positions that are not won, and one of each colour to a column of pixels.
    fn draw_dots(&self, legend: &mut Legend, scene: &mut Scene) {
        let area = self.area;
        let radius = (0.45 * area.width / self.cells as f64).clamp(1.6, 4.5);
        // Positions without a value stand in the margin, above all that have one.
        let in_margin = 1.0 + PADDING / 2.0 / area.height;
        let mut taken = HashSet::default();
        for (index, cell) in self.plot.cells().enumerate() {
            let (colour, up) = match cell {
                Cell::Won(height) if !self.is_dense() => (ramp(BLUE_OF_DOTS), self.up(height)),
                Cell::Won(_) | Cell::Outside => continue,
                Cell::Lost => (LOST, self.up(0.0)),
                Cell::Endless => {
                    legend.add(ENDLESS, RenderText::InfiniteValue);
                    (ENDLESS, in_margin)
                }
                Cell::Instant => {
                    legend.add(INSTANT, RenderText::WonAtOnce);
                    (INSTANT, in_margin)
                }
            };
            let offset = self.across(index) * area.width;
            if self.is_dense() && !taken.insert((colour.0, offset as usize)) {
                continue;
            }
            let at = [area.left + offset, area.bottom() - up * area.height];
            let radius = if colour == LOST { radius.max(LEAST_LOST_RADIUS) } else { radius };
            scene.shapes.push(Shape::Dot { at, radius, colour });
        }
    }
}
