//! A sequence as points, or as their density where they are too many.

use super::legend::Legend;
use super::palette::{ENDLESS, INSTANT, LOST, MUTED, PAPER, RULED, ramp};
use super::ruler::{Ruler, ratio};
use super::scene::{Area, Pixels, Scene, Shape};
use super::{Cell, Plot, TOP};
use crate::base::Integer;

const WIDTH: usize = 760;
const HEIGHT: usize = 420;
const MOST_DOTS: usize = 4000;
/// Room around the points, so that none lies on the frame.
const PADDING: f64 = 8.0;
/// The lightest blue would not show on white.
const LIGHTEST: f64 = 0.45;

pub(super) fn draw(plot: &Plot, scene: &mut Scene) -> (Legend, [f64; 2]) {
    let (axis, cells, levels) = (&plot.table.axes[0], plot.table.values().len(), plot.span() + 1);
    let beside = Ruler::new("value", (&plot.floor, 1, &levels), HEIGHT as f64, false);
    let below = Ruler::new(&axis.name, (&axis.from, 1, &cells.into()), WIDTH as f64, true);
    let area = Area::new(beside.margin() + PADDING, TOP + PADDING, WIDTH as f64, HEIGHT as f64);
    let (slot, scale) = (ratio(&Integer::ONE, &levels), ratio(&plot.span(), &levels));
    let level = |height: f64| height * scale + slot / 2.0;
    let points = || plot.cells().enumerate().map(|(index, cell)| ((index as f64 + 0.5) / cells as f64, cell));
    let mut legend = Legend { swatches: vec![(LOST, "lost".to_owned())], ramp: None };

    let (is_dense, mut marks) = (cells > MOST_DOTS, indexmap::IndexSet::new());
    if is_dense {
        // Few values each get the middle one of some rows, so that their bands are as thin as that of the lost points.
        let rows = levels.clamped(HEIGHT / 2);
        let rows = rows * ((HEIGHT / 5 / rows) | 1);
        let columns = if rows == HEIGHT / 2 && cells < 100 * WIDTH { WIDTH / 2 } else { WIDTH };
        let mut counts = vec![0u64; columns * rows];
        for (across, cell) in points() {
            if let Cell::Won(height) = cell {
                let row = ((1.0 - level(height)) * rows as f64) as usize;
                counts[row.min(rows - 1) * columns + (across * columns as f64) as usize] += 1;
            }
        }
        let most = counts.iter().copied().max().unwrap_or(0).max(2);
        let shade = |count: u64| ramp(LIGHTEST + (1.0 - LIGHTEST) * (count as f64).ln() / (most as f64).ln());
        let colours = counts.iter().map(|&count| if count == 0 { PAPER } else { shade(count) }).collect();
        scene.shapes.push(Shape::Image(area, Pixels { width: columns, colours }));
        legend
            .swatches
            .extend([(shade(1), "1 won position".to_owned()), (shade(most), format!("{most} in one place"))]);
    } else {
        for (share, _) in &beside.ticks {
            scene.fill(
                Area::new(
                    area.left - PADDING,
                    area.bottom() - share * area.height - 0.5,
                    area.width + 2.0 * PADDING,
                    1.0,
                ),
                RULED,
            );
        }
        legend.swatches.push((ramp(0.75), "won".to_owned()));
    }

    let radius = (0.45 * area.width / cells as f64).clamp(1.6, 4.5);
    for (across, cell) in points() {
        let (colour, height, name) = match cell {
            Cell::Won(height) if !is_dense => (ramp(0.75), level(height), None),
            Cell::Lost => (LOST, level(0.0), None),
            // They have no value, so they stand in the margin above all that do.
            Cell::Endless => (ENDLESS, 1.0 + PADDING / 2.0 / area.height, Some("infinite value")),
            Cell::Instant => (INSTANT, 1.0 + PADDING / 2.0 / area.height, Some("won at once")),
            _ => continue,
        };
        if is_dense && !marks.insert((colour.0, (across * area.width) as usize)) {
            continue;
        }
        if let Some(name) = name.filter(|_| legend.swatches.iter().all(|swatch| swatch.0 != colour)) {
            legend.swatches.push((colour, name.to_owned()));
        }
        let at = [area.left + across * area.width, area.bottom() - height * area.height];
        scene.shapes.push(Shape::Dot { at, radius: if colour == LOST { radius.max(2.4) } else { radius }, colour });
    }

    let framed = Area::new(area.left - PADDING, TOP, area.width + 2.0 * PADDING, area.height + 2.0 * PADDING);
    scene.frame(framed, MUTED);
    beside.draw_beside(&Area { left: framed.left, ..area }, false, scene);
    below.draw_below(&Area { height: area.height + PADDING, ..area }, scene);
    (legend, [framed.right(), framed.bottom()])
}
