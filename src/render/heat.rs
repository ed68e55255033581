//! A table as a heat map: two axes, a folded sequence, or a panel for each value of the first axes.

use super::bins::{Bin, Colouring, Marking};
use super::legend::{Legend, Ramp};
use super::palette::{Colour, ENDLESS, INK, INSTANT, LOST, MUTED, PALE, PAPER};
use super::ruler::{Direction, Ruler, SMALL, Slots, ratio, short};
use super::scene::{Anchor, Area, DENSITY, Pixels, Scene, Shape, fitted};
use super::{Drawn, Plot, TOP, font};
use crate::answer::{Axis, point};
use crate::base::message::RenderText;
use crate::base::{Cause, Error, Integer, Message, Result};

/// The side of a single panel.
const SIDE: f64 = 600.0;
/// Several panels share about this width, but none gets less than [`LEAST_SIDE`], or its rulers would not fit.
const WIDTH_OF_PANELS: f64 = 1.4 * SIDE;
const LEAST_SIDE: f64 = 150.0;
/// A small table is not blown up to fill the panel.
const LARGEST_CELL: f64 = 40.0;
/// Eight by eight of the smallest panels already fill a screen.
const MOST_PANELS: usize = 64;
/// Where a pixel stands for many cells, one lost cell colours it unless that would colour more pixels than this share.
const MOST_MARKED: f64 = 0.2;
/// Smaller digits cannot be read.
const LEAST_DIGIT_SIZE: f64 = 7.0;
const CAPTION_SIZE: f64 = 12.0;
const ROOM_FOR_CAPTION: f64 = 22.0;
const ROOM_FOR_RULER: f64 = 50.0;

/// One direction of a panel.
struct Side {
    cells: usize,
    /// How many cells share a pixel.
    group: usize,
    length: f64,
}

impl Side {
    /// At most `longest` long, with cells of the length `square` unless that would make the picture a sliver.
    fn new(cells: usize, longest: f64, square: f64) -> Side {
        let cell = square.max(longest / 2.0 / cells as f64);
        let group = cells.div_ceil(longest as usize);
        let bins = cells.div_ceil(group) as f64;
        // A whole number of pixels for each cell, or stripes would show that are not in the table.
        let each = (cell * group as f64).clamp(1.0, (longest / bins).clamp(1.0, LARGEST_CELL));
        Side { cells, group, length: bins * (each * DENSITY).floor() / DENSITY }
    }

    fn bins(&self) -> usize {
        self.cells.div_ceil(self.group)
    }

    fn ruler(&self, name: &str, from: &Integer, stride: usize, direction: Direction) -> Ruler {
        let mut ruler = Ruler::new(name, Slots { from, stride, count: &self.cells.into() }, self.length, direction);
        // The last bin may not be full.
        let used = self.cells as f64 / (self.bins() * self.group) as f64;
        for tick in &mut ruler.ticks {
            tick.share *= used;
        }
        ruler
    }
}

/// Where the cells of a table go.
struct Layout<'t> {
    /// The axes that are fixed in each panel.
    outer: &'t [Axis],
    panels: usize,
    panels_across: usize,
    down: Side,
    across: Side,
    beside: Ruler,
    below: Ruler,
}

impl<'t> Layout<'t> {
    fn new(plot: &Plot<'t>) -> Result<Layout<'t>> {
        let axes = &plot.table.axes[..];
        let cells = plot.table.values().len();
        let (rows, columns) = match (axes, plot.wrap) {
            ([.., rows, columns], _) => (rows.length(), columns.length()),
            (_, Some(wrap)) => (cells.div_ceil(wrap), wrap.min(cells)),
            (_, None) => (1, cells),
        };
        let panels = cells.div_ceil(rows * columns);
        if panels > MOST_PANELS {
            let message = RenderText::TooManyPanels { most: MOST_PANELS, needed: panels };
            return Err(Error::new(Cause::Size, message).hint(RenderText::OnePanelEach));
        }
        let panels_across = (1..).find(|across| across * across >= panels).unwrap_or(1);
        let longest = (WIDTH_OF_PANELS / panels_across as f64).clamp(LEAST_SIDE, SIDE);
        let square = longest / rows.max(columns) as f64;
        let down = Side::new(rows, longest, square);
        let across = Side::new(columns, longest, square);
        let (beside, below);
        if let [.., rows, columns] = axes {
            beside = down.ruler(&rows.name, &rows.from, 1, Direction::Down);
            below = across.ruler(&columns.name, &columns.from, 1, Direction::Across);
        } else {
            let Axis { name, from, .. } = &axes[0];
            let offset = Message::from(RenderText::AddedTo { axis: name.clone() });
            beside = down.ruler(name, from, columns, Direction::Down);
            below = across.ruler(&offset.said(plot.table.voice), &Integer::ZERO, 1, Direction::Across);
        }
        let outer = &axes[..axes.len().saturating_sub(2)];
        Ok(Layout { outer, panels, panels_across, down, across, beside, below })
    }

    /// Whether a pixel stands for several cells.
    fn is_grouped(&self) -> bool {
        self.down.group * self.across.group > 1
    }

    fn bins_per_panel(&self) -> usize {
        self.down.bins() * self.across.bins()
    }

    /// Panel by panel, and row by row in each.
    fn bins(&self, plot: &Plot) -> Vec<Bin> {
        let Layout { down, across, .. } = self;
        let mut bins = vec![Bin::default(); self.panels * self.bins_per_panel()];
        for (index, cell) in plot.cells().enumerate() {
            let panel = index / (down.cells * across.cells);
            let row = index / across.cells % down.cells;
            let column = index % across.cells;
            bins[(panel * down.bins() + row / down.group) * across.bins() + column / across.group].add(cell);
        }
        bins
    }

    fn area(&self, panel: usize) -> Area {
        let margin = self.beside.margin();
        let caption = if self.outer.is_empty() { 0.0 } else { ROOM_FOR_CAPTION };
        let left = margin + (panel % self.panels_across) as f64 * (self.across.length + margin);
        let top = TOP + caption + (panel / self.panels_across) as f64 * (self.down.length + caption + ROOM_FOR_RULER);
        Area::new(left, top, self.across.length, self.down.length)
    }

    /// The values of the outer axes, above a panel.
    fn write_caption(&self, panel: usize, area: &Area, scene: &mut Scene) {
        if self.outer.is_empty() {
            return;
        }
        let point = self.outer.iter().zip(point(self.outer, panel));
        let fixed: Vec<String> = point.map(|(axis, at)| format!("{} = {}", axis.name, short(&at))).collect();
        let text = fitted(&fixed.join(", "), CAPTION_SIZE, area.width + self.beside.margin());
        scene.write(&text, [area.left, area.top - CAPTION_SIZE], CAPTION_SIZE, Anchor::Start, INK);
    }
}

pub(super) fn draw(plot: &Plot, scene: &mut Scene) -> Result<Drawn> {
    let layout = Layout::new(plot)?;
    let bins = layout.bins(plot);
    let colouring = colouring(plot, &layout, &bins);
    let mut drawn = Drawn { legend: legend(plot, &layout, &bins, &colouring), right: 0.0, bottom: 0.0 };
    for (panel, bins) in bins.chunks(layout.bins_per_panel()).enumerate() {
        let area = layout.area(panel);
        let colours: Vec<Colour> = bins.iter().map(|bin| colouring.of(bin)).collect();
        let pixels = Pixels { width: layout.across.bins(), colours };
        let shows_values = !layout.is_grouped() && !plot.is_outcomes_only;
        let values = if shows_values { values(plot, panel, &pixels, &area) } else { Vec::new() };
        scene.frame(area, MUTED);
        scene.shapes.push(Shape::Image(area, pixels));
        scene.shapes.extend(values);
        layout.beside.draw(&area, scene);
        layout.below.draw(&area, scene);
        layout.write_caption(panel, &area, scene);
        drawn.right = drawn.right.max(area.right());
        drawn.bottom = area.bottom();
    }
    Ok(drawn)
}

fn cells_inside(bins: &[Bin]) -> f64 {
    bins.iter().map(Bin::inside).sum()
}

fn colouring(plot: &Plot, layout: &Layout, bins: &[Bin]) -> Colouring {
    let has_ramp = !plot.is_outcomes_only && plot.span() > Integer::ONE;
    let with_lost_cell = bins.iter().filter(|bin| bin.lost > 0).count();
    let marking = if !layout.is_grouped() || with_lost_cell as f64 <= MOST_MARKED * bins.len() as f64 {
        Marking::AnyLost
    } else if has_ramp {
        // Orange and blue mix to grey, so values stay blue unless their pixel has more lost cells than is usual.
        Marking::ShareAbove(bins.iter().map(|bin| f64::from(bin.lost)).sum::<f64>() / cells_inside(bins))
    } else {
        Marking::ShareAbove(0.0)
    };
    Colouring { marking, ramp_from: has_ramp.then(|| ratio(&Integer::ONE, &plot.span())) }
}

fn legend(plot: &Plot, layout: &Layout, bins: &[Bin], colouring: &Colouring) -> Legend {
    let has_ramp = colouring.ramp_from.is_some();
    let mut legend = Legend::default();
    let lost = match colouring.marking {
        Marking::AnyLost if layout.is_grouped() => RenderText::HoldsLost,
        Marking::AnyLost => RenderText::Lost,
        Marking::ShareAbove(usual) if has_ramp => {
            RenderText::MoreLostThan { percent: (100.0 * usual).round_ties_even() as u32 }
        }
        Marking::ShareAbove(_) => RenderText::ShareOfLost,
    };
    legend.add(LOST, lost);
    if has_ramp {
        let mean = RenderText::MeanValue { rows: layout.down.group, columns: layout.across.group };
        let title = if layout.is_grouped() { mean } else { RenderText::Value };
        legend.ramp = Some(Ramp { title: title.into(), least: short(&(&plot.floor + 1)), most: short(&plot.most) });
    } else {
        legend.add(PALE, RenderText::Won);
    }
    if bins.iter().any(|bin| bin.endless > 0) {
        legend.add(ENDLESS, RenderText::InfiniteValue);
    }
    if bins.iter().any(|bin| bin.instant > 0) {
        legend.add(INSTANT, RenderText::WonAtOnce);
    }
    if cells_inside(bins) < plot.table.values().len() as f64 {
        legend.add(PAPER, RenderText::OutsideGame);
    }
    legend
}

/// The values of a panel with one cell to a pixel, if the widest fits in its cell.
fn values(plot: &Plot, panel: usize, pixels: &Pixels, area: &Area) -> Vec<Shape> {
    let width = area.width / pixels.width as f64;
    let height = area.height / pixels.height() as f64;
    let size = (height * 0.6).min(0.85 * width / font::width(&short(&plot.most), 1.0)).min(SMALL + 2.0);
    if size < LEAST_DIGIT_SIZE {
        return Vec::new();
    }
    let mut scene = Scene::default();
    // The last row of a folded sequence may be short.
    let indices = panel * pixels.colours.len()..plot.table.values().len();
    for (pixel, (colour, index)) in pixels.colours.iter().zip(indices).enumerate() {
        let Some(value) = plot.table.at(index) else { continue };
        let x = area.left + ((pixel % pixels.width) as f64 + 0.5) * width;
        let y = area.top + ((pixel / pixels.width) as f64 + 0.5) * height;
        scene.write(&short(value.heap()), [x, y], size, Anchor::Middle, colour.ink());
    }
    scene.shapes
}
