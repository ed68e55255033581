//! A table as a heat map: two axes, a folded sequence, or a panel for each value of the first axes.

use super::legend::Legend;
use super::palette::{Colour, ENDLESS, INK, INSTANT, LOST, MUTED, PALE, PAPER, ramp};
use super::ruler::{Ruler, SMALL, short};
use super::scene::{Anchor, Area, DENSITY, Pixels, Scene, Shape, fitted};
use super::{Cell, Plot, TOP, font};
use crate::base::{Cause, Error, Integer, Result};

const SIDE: f64 = 600.0;
const LARGEST_CELL: f64 = 40.0;
const MOST_PANELS: usize = 64;
/// Where a pixel stands for many cells, one lost cell colours it unless that would colour more pixels than this share.
const MOST_MARKED: f64 = 0.2;

/// The cells that share a pixel.
#[derive(Clone, Copy, Default)]
struct Bin {
    lost: u32,
    won: u32,
    endless: u32,
    instant: u32,
    heights: f32,
}

impl Bin {
    fn add(&mut self, cell: Cell) {
        match cell {
            Cell::Outside => {}
            Cell::Lost => self.lost = self.lost.saturating_add(1),
            Cell::Endless => self.endless = self.endless.saturating_add(1),
            Cell::Instant => self.instant = self.instant.saturating_add(1),
            Cell::Won(height) => (self.won, self.heights) = (self.won.saturating_add(1), self.heights + height as f32),
        }
    }

    fn inside(&self) -> f64 {
        [self.lost, self.won, self.endless, self.instant].into_iter().map(f64::from).sum()
    }

    /// It turns orange as its share of lost cells rises above `usual`; without that, any lost cell makes it so.
    fn colour(&self, usual: Option<f64>, blue: impl Fn(f64) -> Colour) -> Colour {
        let others = [
            (self.won, blue(f64::from(self.heights) / f64::from(self.won.max(1)))),
            (self.endless, ENDLESS),
            (self.instant, INSTANT),
        ];
        let (share, usual_share) = (f64::from(self.lost) / self.inside(), usual.unwrap_or(0.0));
        match others.into_iter().max_by_key(|other| other.0) {
            _ if self.lost > 0 && (usual.is_none() || share == 1.0) => LOST,
            Some((_, colour)) if self.inside() > 0.0 => {
                colour.mixed(LOST, ((share - usual_share) / (1.0 - usual_share)).max(0.0))
            }
            _ => PAPER,
        }
    }
}

/// One direction of a panel.
struct Side {
    cells: usize,
    /// How many cells share a pixel.
    group: usize,
    length: f64,
}

impl Side {
    fn new(cells: usize, most: f64, cell: f64) -> Side {
        let group = cells.div_ceil(most as usize);
        let bins = cells.div_ceil(group) as f64;
        // A whole number of pixels for each cell, or stripes would show that are not in the table.
        let each = (cell * group as f64).clamp(1.0, (most / bins).clamp(1.0, LARGEST_CELL));
        Side { cells, group, length: bins * (each * DENSITY).floor() / DENSITY }
    }

    fn bins(&self) -> usize {
        self.cells.div_ceil(self.group)
    }

    fn ruler(&self, name: &str, from: &Integer, stride: usize, is_across: bool) -> Ruler {
        let mut ruler = Ruler::new(name, (from, stride, &self.cells.into()), self.length, is_across);
        let used = self.cells as f64 / (self.bins() * self.group) as f64;
        ruler.ticks.iter_mut().for_each(|tick| tick.0 *= used);
        ruler
    }
}

pub(super) fn draw(plot: &Plot, scene: &mut Scene) -> Result<(Legend, [f64; 2])> {
    let (axes, cells) = (&plot.table.axes[..], plot.table.values().len());
    let (outer, [rows, columns]) = match (axes, plot.wrap) {
        ([outer @ .., rows, columns], _) => (outer, [rows.length(), columns.length()]),
        (_, wrap) => (&[][..], wrap.map_or([1, cells], |wrap| [cells.div_ceil(wrap), wrap.min(cells)])),
    };
    let panels = cells.div_ceil(rows * columns);
    if panels > MOST_PANELS {
        let message = format!("a plot has at most {MOST_PANELS} panels, and this needs {panels}");
        return Err(Error::new(Cause::Size, message).hint("there is one for each value of all but the last two axes"));
    }
    let across = (1..).find(|across| across * across >= panels).unwrap_or(1);
    let most = (SIDE * 1.4 / across as f64).clamp(150.0, SIDE);
    // Cells are square, unless that would make the picture a sliver.
    let square = most / rows.max(columns) as f64;
    let [down, right] = [rows, columns].map(|cells| Side::new(cells, most, square.max(most / 2.0 / cells as f64)));
    let (beside, below) = match axes {
        [.., rows, columns] => {
            (down.ruler(&rows.name, &rows.from, 1, false), right.ruler(&columns.name, &columns.from, 1, true))
        }
        _ => (
            down.ruler(&axes[0].name, &axes[0].from, columns, false),
            right.ruler(&format!("added to {}", axes[0].name), &Integer::ZERO, 1, true),
        ),
    };

    let mut bins = vec![Bin::default(); panels * down.bins() * right.bins()];
    for (index, cell) in plot.cells().enumerate() {
        let (panel, row, column) = (index / (rows * columns), index / columns % rows, index % columns);
        bins[(panel * down.bins() + row / down.group) * right.bins() + column / right.group].add(cell);
    }
    let is_grouped = down.group * right.group > 1;
    let marks_any =
        !is_grouped || bins.iter().filter(|bin| bin.lost > 0).count() as f64 <= MOST_MARKED * bins.len() as f64;
    let has_ramp = !plot.is_outcomes_only && plot.span() > Integer::ONE;
    let inside: f64 = bins.iter().map(Bin::inside).sum();
    // Orange and blue mix to grey, so values stay blue unless their pixel has more lost cells than is usual.
    let overall = bins.iter().map(|bin| f64::from(bin.lost)).sum::<f64>() / inside;
    let usual = (!marks_any).then_some(if has_ramp { overall } else { 0.0 });
    let least = super::ruler::ratio(&Integer::ONE, &plot.span());
    let blue = |height: f64| if has_ramp { ramp((height - least) / (1.0 - least)) } else { PALE };

    let (margin, caption) = (beside.margin(), if outer.is_empty() { 0.0 } else { 22.0 });
    let mut corner = [0.0f64; 2];
    for (panel, bins) in bins.chunks(down.bins() * right.bins()).enumerate() {
        let left = margin + (panel % across) as f64 * (right.length + margin);
        let top = TOP + caption + (panel / across) as f64 * (down.length + caption + 50.0);
        let area = Area::new(left, top, right.length, down.length);
        let colours: Vec<Colour> = bins.iter().map(|bin| bin.colour(usual, blue)).collect();
        let numbers = if is_grouped || plot.is_outcomes_only {
            Vec::new()
        } else {
            numbers(plot, panel, &colours, &area, columns)
        };
        scene.frame(area, MUTED);
        scene.shapes.push(Shape::Image(area, Pixels { width: right.bins(), colours }));
        scene.shapes.extend(numbers);
        beside.draw_beside(&area, true, scene);
        below.draw_below(&area, scene);
        let point = outer.iter().zip(crate::answer::point(outer, panel));
        let fixed: Vec<String> = point.map(|(axis, at)| format!("{} = {}", axis.name, short(&at))).collect();
        if !fixed.is_empty() {
            scene.write(
                &fitted(&fixed.join(", "), 12.0, area.width + margin),
                [left, top - 12.0],
                (12.0, Anchor::Start),
                INK,
            );
        }
        corner = [corner[0].max(area.right()), area.bottom()];
    }

    let more_than_usual = format!("more lost than the {:.0}% overall", 100.0 * overall);
    let lost = match () {
        () if !is_grouped => "lost",
        () if marks_any => "holds a lost position",
        () if has_ramp => &more_than_usual,
        () => "share of lost positions",
    };
    let has = |count: fn(&Bin) -> u32| bins.iter().any(|bin| count(bin) > 0);
    let swatches = [
        (true, LOST, lost),
        (!has_ramp, PALE, "won"),
        (has(|bin| bin.endless), ENDLESS, "infinite value"),
        (has(|bin| bin.instant), INSTANT, "won at once"),
        (inside < cells as f64, PAPER, "outside the game"),
    ];
    let title =
        if is_grouped { format!("mean value of {} × {} cells", down.group, right.group) } else { "value".to_owned() };
    let legend = Legend {
        swatches: swatches.into_iter().filter(|it| it.0).map(|(_, colour, text)| (colour, text.to_owned())).collect(),
        ramp: has_ramp.then(|| [title, short(&(&plot.floor + 1)), short(&plot.most)]),
    };
    Ok((legend, corner))
}

/// The values themselves, if the widest fits in its cell.
fn numbers(plot: &Plot, panel: usize, colours: &[Colour], area: &Area, columns: usize) -> Vec<Shape> {
    let [width, height] = [area.width / columns as f64, area.height / (colours.len() / columns) as f64];
    let size = (height * 0.6).min(0.85 * width / font::width(&short(&plot.most), 1.0)).min(SMALL + 2.0);
    let (mut scene, first) = (Scene::default(), panel * colours.len());
    for (index, colour) in colours.iter().enumerate().filter(|_| size >= 7.0) {
        let at = [
            area.left + ((index % columns) as f64 + 0.5) * width,
            area.top + ((index / columns) as f64 + 0.5) * height,
        ];
        if let Some(value) = (first + index < plot.table.values().len()).then(|| plot.table.at(first + index)).flatten()
        {
            scene.write(&short(value.heap()), at, (size, Anchor::Middle), colour.ink());
        }
    }
    scene.shapes
}
