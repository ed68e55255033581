//! Pictures of tables and of graphs.

mod bins;
mod diagram;
mod font;
mod heat;
mod legend;
mod palette;
mod raster;
mod ruler;
mod scatter;
mod scene;
mod svg;

pub(crate) use diagram::{Arrow, Diagram, Vertex};

use self::legend::Legend;
use self::palette::INK;
use self::scene::{Anchor, Scene, fitted};
use crate::answer::{Symbol, Table};
use crate::base::message::RenderText;
use crate::base::{Error, Integer, Result};

/// The room above a picture, for its title.
const TOP: f64 = 48.0;
/// The room below it, for its ruler.
const BOTTOM: f64 = 52.0;
const MARGIN: f64 = 18.0;
const TITLE_SIZE: f64 = 16.0;
/// Even a tiny table leaves room for a title.
const LEAST_WIDTH: f64 = 480.0;

/// A picture of a [`Table`]: points for one axis, a heat map for two, and a heat map for each value of any more.
///
/// It needs no font of the system, and its size does not grow with the table. Its legend is in the language of the
/// budget that the table was made under.
///
/// ```
/// use sprague::{Plot, Region, Solver};
///
/// let table = Solver::default().table(&Region::new("kayles(n)").upto(239))?;
/// let svg = Plot::new(&table, "Kayles").wrapped(12).svg()?;
/// assert!(svg.contains("<title>Kayles</title>"));
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Plot<'t> {
    table: &'t Table,
    title: String,
    wrap: Option<usize>,
    is_outcomes_only: bool,
    most: Integer,
    /// Just below the least value, if all values are large; otherwise 0.
    floor: Integer,
}

#[derive(Clone, Copy)]
enum Cell {
    Outside,
    Lost,
    /// With how far its value lies from the floor to the greatest.
    Won(f64),
    Endless,
    Instant,
}

/// What a chart leaves to be drawn, and how far it reaches.
struct Drawn {
    legend: Legend,
    right: f64,
    bottom: f64,
}

impl<'t> Plot<'t> {
    /// A picture under this title.
    pub fn new(table: &'t Table, title: &str) -> Plot<'t> {
        let most = table.values().flatten().max().map(|most| most.0).unwrap_or_default();
        let least = table.values().flatten().min().map(|least| least.0).filter(|least| least * 2 > most);
        let floor = least.map(|least| least - 1).unwrap_or_default();
        Plot { table, title: title.to_owned(), wrap: None, is_outcomes_only: false, most, floor }
    }

    /// Folds a sequence into rows of this length, so that a period which divides it shows as stripes.
    pub fn wrapped(self, length: usize) -> Plot<'t> {
        Plot { wrap: Some(length), ..self }
    }

    /// Gives all the won positions of a heat map one colour.
    pub fn outcomes_only(self) -> Plot<'t> {
        Plot { is_outcomes_only: true, ..self }
    }

    /// The bytes of a PNG file.
    pub fn png(&self) -> Result<Vec<u8>> {
        self.scene().map(|scene| raster::png(&scene))
    }

    /// The text of an SVG file.
    pub fn svg(&self) -> Result<String> {
        self.scene().map(|scene| svg::svg(&scene))
    }

    fn span(&self) -> Integer {
        &self.most - &self.floor
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        let span = self.span();
        self.table.values().enumerate().map(move |(index, value)| match value {
            Some(value) if value.is_zero() => Cell::Lost,
            Some(value) => Cell::Won(ruler::ratio(&(value.heap() - &self.floor), &span)),
            None => match self.table.symbol_at(index) {
                None => Cell::Outside,
                Some(Symbol::InstantWin) => Cell::Instant,
                Some(Symbol::Infinite(_) | Symbol::Genus(_) | Symbol::Foreign(_)) => Cell::Endless,
            },
        })
    }

    fn scene(&self) -> Result<Scene> {
        let mut scene = Scene { title: self.title.clone(), ..Scene::default() };
        let Drawn { legend, right, bottom } = match (self.table.axes.len(), self.wrap) {
            (_, Some(0)) => return Err(Error::invalid(RenderText::EmptyRow)),
            (2.., Some(_)) => return Err(Error::invalid(RenderText::WrapsOneAxis)),
            (1, None) => scatter::draw(self, &mut scene),
            _ => heat::draw(self, &mut scene)?,
        };
        let [legend_right, legend_bottom] = legend.draw([right + 20.0, TOP], self.table.voice, &mut scene);
        scene.width = (legend_right + MARGIN).max(LEAST_WIDTH).ceil();
        scene.height = (bottom + BOTTOM).max(legend_bottom + MARGIN).ceil();
        let title = fitted(&self.title, TITLE_SIZE, scene.width - 24.0);
        scene.write(&title, [12.0, TOP / 2.0], TITLE_SIZE, Anchor::Start, INK);
        Ok(scene)
    }
}
