//! Where there is no law: the first values and lost positions, laid out so that a pattern may show, and what was tried.

use super::candidates::Candidates;
use super::{Sample, Subject};
use crate::base::message::GlimpseText;
use crate::base::{Message, OUTSIDE};
use crate::law::About;

/// What fits a screen of 80 columns beside a label.
const WIDEST_ROW: usize = 20;
const USUAL_ROW: usize = 10;
const ROWS: usize = 8;
const LISTED_PER_ROW: usize = 12;
/// Rows are matched on so many heaps, and lost positions looked for in a cube of so many cells.
const COMPARED_HEAPS: usize = 2048;
const SEARCHED_CELLS: usize = 1 << 16;
/// Values are shown as runs if those are so long on average.
const LONG_RUN: usize = 8;

pub(crate) struct Layout {
    pub about: About,
    pub title: Message,
    pub lines: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Hints {
    pub tried: Vec<Message>,
    pub layouts: Vec<Layout>,
}

impl Candidates {
    pub(super) fn hints(&self, missing: &[About]) -> Hints {
        let (table, subject) = (&self.stages.values, self.subject());
        if missing.is_empty() || table.inside().next().is_none() {
            return Hints::default();
        }
        let fits = |side: &usize| side.checked_pow(table.axes as u32).is_some_and(|cells| cells <= SEARCHED_CELLS);
        let corner = table.corner((1..=table.side.min(SEARCHED_CELLS)).take_while(fits).last().unwrap_or(1));
        let layout = |&about: &About| match (about, table.axes) {
            (_, 0) => None,
            (About::Values, 1) => Some(runs(&corner, subject).unwrap_or_else(|| folded(&corner, subject))),
            (About::Values, _) => Some(rows_of_values(&corner, subject)),
            (About::Outcomes, 1) => Some(rare_heaps(&corner, subject)),
            (About::Outcomes, _) => Some(lost_tuples(&corner, subject)),
        };
        let layouts = missing.iter().filter_map(layout).filter(|layout| !layout.lines.is_empty()).collect();
        Hints { tried: self.tried(missing), layouts }
    }

    fn tried(&self, missing: &[About]) -> Vec<Message> {
        let (axes, has_outcomes) = (self.stages.values.axes, missing.contains(&About::Outcomes));
        let guesses: usize = missing.iter().map(|&about| self.guesses_made(about)).sum();
        let methods = [
            (GlimpseText::Periods, true),
            (GlimpseText::Formulas, self.has_enumerated()),
            (GlimpseText::Recurrences, axes == 1),
            (GlimpseText::Ratios, has_outcomes && axes <= 2),
            (GlimpseText::Automata, true),
            (GlimpseText::Refuted { guesses }, guesses > 0),
        ];
        methods.into_iter().filter(|(_, applies)| *applies).map(|(method, _)| method.into()).collect()
    }
}

fn shown(value: u32) -> String {
    if value == OUTSIDE { ".".to_owned() } else { value.to_string() }
}

/// Each row after its label, in columns.
fn aligned(rows: Vec<(String, Vec<String>)>) -> Vec<String> {
    let label_width = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
    let width = rows.iter().flat_map(|(_, cells)| cells).map(String::len).max().unwrap_or(0);
    let line = |(label, cells): (String, Vec<String>)| {
        let cells: String = cells.iter().map(|cell| format!(" {cell:>width$}")).collect();
        format!("{label:>label_width$}{cells}").trim_end().to_owned()
    };
    rows.into_iter().map(line).collect()
}

fn runs(table: &Sample, subject: &Subject) -> Option<Layout> {
    let (starts, axis): (Vec<_>, _) = (table.changes().collect(), &subject.axes[0]);
    let rows = starts.chunks(USUAL_ROW).take(ROWS / 2).flat_map(|runs| {
        let (starts, values) = runs.iter().map(|&(start, value)| (start.to_string(), shown(value))).unzip();
        [(format!("{axis}:"), starts), (format!("g({axis}):"), values)]
    });
    let title = GlimpseText::Runs { axis: axis.clone() }.into();
    (starts.len() * LONG_RUN <= table.inside().count()).then(|| Layout {
        about: About::Values,
        title,
        lines: aligned(rows.collect()),
    })
}

/// In rows of the length at which most values equal the one above them.
fn folded(table: &Sample, subject: &Subject) -> Layout {
    let first = table.inside().next().map_or(0, |(heap, _)| heap);
    let cells = &table.cells[first..table.cells.len().min(first + COMPARED_HEAPS)];
    let matches =
        |width: usize| cells.iter().zip(cells.iter().skip(width)).filter(|(above, below)| above == below).count();
    let best = (WIDEST_ROW / 2..=WIDEST_ROW).rev().max_by_key(|&width| matches(width));
    // Where only a few match at any length, ten to a row is the easiest to count in.
    let width = best.filter(|&width| 4 * matches(width) > cells.len()).unwrap_or(USUAL_ROW);
    let start = first - first % width;
    let row = |(row, cells): (usize, &[u32])| {
        (format!("{} = {}:", subject.axes[0], start + row * width), cells.iter().copied().map(shown).collect())
    };
    let lines = aligned(table.cells[start..].chunks(width).take(ROWS).enumerate().map(row).collect());
    Layout { about: About::Values, title: GlimpseText::Folded { width }.into(), lines }
}

/// The lost heaps or the won ones, whichever are fewer, each above its distance from the one before.
fn rare_heaps(table: &Sample, subject: &Subject) -> Layout {
    let shows_lost = 2 * table.zeros().count() <= table.inside().count() || table.inside().all(|(_, value)| value == 0);
    let heaps = table.inside().filter(|&(_, value)| (value == 0) == shows_lost).map(|(heap, _)| heap);
    let heaps: Vec<usize> = heaps.take(LISTED_PER_ROW * (ROWS / 2 - 1)).collect();
    let gap = |at: usize| if at == 0 { String::new() } else { format!("+{}", heaps[at] - heaps[at - 1]) };
    let rows = (0..heaps.len()).step_by(LISTED_PER_ROW).flat_map(|from| {
        let places = from..heaps.len().min(from + LISTED_PER_ROW);
        let numbers = places.clone().map(|at| heaps[at].to_string()).collect();
        [(format!("{}:", subject.axes[0]), numbers), (String::new(), places.map(gap).collect())]
    });
    let title = if shows_lost { GlimpseText::LostHeaps } else { GlimpseText::WonHeaps }.into();
    Layout { about: About::Outcomes, title, lines: aligned(rows.collect()) }
}

/// The lines along the first axis that have a position, the nearest to the origin first; each with its label.
fn lines_along_first_axis<'a>(table: &'a Sample, subject: &'a Subject) -> impl Iterator<Item = (String, Vec<u32>)> {
    let mut starts: Vec<usize> = (0..table.stride(0)).collect();
    starts.sort_by_cached_key(|&start| table.point(start).sum::<usize>());
    let lines = starts.into_iter().map(|start| {
        let others = subject.axes.iter().zip(table.point(start)).skip(1).map(|(name, at)| format!("{name} = {at}"));
        let cells = table.cells[start..].iter().step_by(table.stride(0)).copied().collect::<Vec<u32>>();
        (others.collect::<Vec<_>>().join(", ") + ":", cells)
    });
    lines.filter(|(_, cells)| cells.iter().any(|&cell| cell != OUTSIDE))
}

fn rows_of_values(table: &Sample, subject: &Subject) -> Layout {
    let width = table.side.min(WIDEST_ROW);
    let heading = (format!("{}:", subject.axes[0]), (0..width).map(|at| at.to_string()).collect());
    let row = |(label, cells): (String, Vec<u32>)| (label, cells.into_iter().take(width).map(shown).collect());
    let rows = lines_along_first_axis(table, subject).take(USUAL_ROW).map(row);
    let lines = aligned([heading].into_iter().chain(rows).collect());
    Layout { about: About::Values, title: GlimpseText::FirstValues.into(), lines }
}

/// Along the first axis if its lines have several, as where the other axes are parameters; and otherwise as a list.
fn lost_tuples(table: &Sample, subject: &Subject) -> Layout {
    let lost = |(label, cells): (String, Vec<u32>)| {
        let places = cells.into_iter().enumerate().filter(|&(_, value)| value == 0);
        (label, places.take(LISTED_PER_ROW).map(|(at, _)| at.to_string()).collect::<Vec<_>>())
    };
    let rows: Vec<_> = lines_along_first_axis(table, subject).take(USUAL_ROW).map(lost).collect();
    if 2 * rows.iter().filter(|(_, places)| places.len() > 1).count() > rows.len() {
        let title = GlimpseText::LostAlong { axis: subject.axes[0].clone() }.into();
        return Layout { about: About::Outcomes, title, lines: aligned(rows) };
    }
    let mut tuples: Vec<Vec<usize>> = table.zeros().collect();
    let is_swappable = |tuple: &Vec<usize>| {
        (1..tuple.len()).all(|at| {
            let mut swapped = tuple.clone();
            swapped.swap(at - 1, at);
            table.cells[table.index(swapped)] == 0
        })
    };
    let (is_symmetric, axes) = (tuples.iter().all(is_swappable), subject.axes.join(", "));
    tuples.retain(|tuple| !is_symmetric || tuple.is_sorted());
    tuples.sort_by_key(|tuple| tuple.iter().copied().max());
    let written =
        |tuple: &Vec<usize>| format!("({})", tuple.iter().map(usize::to_string).collect::<Vec<_>>().join(", "));
    let rows = tuples.chunks((WIDEST_ROW / (table.axes + 1)).max(1)).take(ROWS);
    let lines = aligned(rows.map(|row| (String::new(), row.iter().map(written).collect())).collect());
    let title = if is_symmetric { GlimpseText::LostAscending { axes } } else { GlimpseText::LostTuples { axes } };
    Layout { about: About::Outcomes, title: title.into(), lines }
}
