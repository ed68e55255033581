//! Learning an automaton over the digits of all axes from a table.
//!
//! The table is first folded into a graph in which equal blocks are one node. A prefix of digits names a block of
//! each size that fits, and two prefixes become one state if they name the same blocks as far as the table goes.

use indexmap::IndexSet;

use crate::automata::{Alphabet, Dfa, Numeration, State, Track};
use crate::base::{Budget, Meter, Result};
use crate::discover::Sample;
use crate::law::{About, Graph, Machine, Scale, Shared, shared};

const NUMERATIONS: [Numeration; 9] = {
    use Numeration::*;
    [Base(2), Metallic(1), Base(3), Metallic(2), Base(5), Metallic(3), Base(6), Base(7), Base(10)]
};
/// To spell, sort and fold one cell.
const STEPS_PER_CELL: u64 = 5;
/// An automaton that so many cells do not show has too many states to be of use.
const MOST_CELLS: usize = 1 << 18;
const MOST_LETTERS: usize = 256;
const MOST_STATES: usize = 300;
const FEWEST_PLACES: usize = 3;
/// With more values than this, they are read as digits and not given by the state.
const MOST_OUTPUTS: u32 = 32;

/// Where the value stands.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Output,
    Track(Scale),
}

pub(super) fn guess(sample: &Sample, budget: &Budget) -> Result<Vec<Shared>> {
    let largest = |sample: &Sample| sample.inside().map(|(_, value)| value).max().unwrap_or(0);
    let (most, is_growing) = (largest(sample), largest(sample) > largest(&sample.corner(sample.side / 4)));
    let mut found = Vec::new();
    budget.spend(sample.cells.len() as u64 / 8)?;
    // A table that is larger still would be cut down to one that was already tried.
    for numeration in NUMERATIONS.into_iter().filter(|_| sample.cells.len() <= 2 * MOST_CELLS) {
        let is_open = sample.about == About::Values && is_growing;
        let readings = [
            (Reading::Output, most < MOST_OUTPUTS),
            (Reading::Track(Scale::Plain), is_open || most >= MOST_OUTPUTS),
            (Reading::Track(Scale::Ones), is_open && most < MOST_OUTPUTS && numeration == Numeration::BINARY),
        ];
        for (reading, _) in readings.into_iter().filter(|reading| reading.1) {
            found.extend(learned(sample, numeration, reading, budget)?);
        }
    }
    Ok(found)
}

fn learned(sample: &Sample, numeration: Numeration, reading: Reading, budget: &Budget) -> Result<Option<Shared>> {
    let tracks = sample.axes + usize::from(reading != Reading::Output);
    let Some(alphabet) = Alphabet::new(numeration, 0..tracks as Track).ok().filter(|all| all.letters() <= MOST_LETTERS)
    else {
        return Ok(None);
    };
    let fits = |&(places, side): &(usize, usize)| {
        side <= sample.side
            && side.saturating_pow(sample.axes as u32) <= MOST_CELLS
            && (alphabet.letters() as u64).checked_pow(places as u32).is_some()
    };
    let sides = numeration.weights().map(|weight| weight.clamped(usize::MAX)).enumerate();
    let Some((places, side)) = sides.take_while(fits).last().filter(|&(places, _)| places >= FEWEST_PLACES) else {
        return Ok(None);
    };
    budget.spend(STEPS_PER_CELL * side.pow(sample.axes as u32) as u64)?;
    let blocks = Blocks::new(words(sample, &alphabet, side, reading), places, alphabet.letters());
    let Some((next, outputs)) = blocks.states(&mut Meter::new(budget))? else { return Ok(None) };
    Ok(match reading {
        Reading::Output => Some(shared(Machine::new(sample.about, alphabet, next, outputs))),
        Reading::Track(scale) => {
            let accepts: Vec<bool> = outputs.iter().map(|&output| output == 1).collect();
            Graph::new(Dfa::from_table(alphabet, &next, &accepts, budget)?, scale).map(shared)
        }
    })
}

/// Each word whose output is not 0, as a number in the base of the alphabet, with that output.
fn words(sample: &Sample, alphabet: &Alphabet, side: usize, reading: Reading) -> Vec<(u64, u32)> {
    let (letters, radix) = (alphabet.letters() as u64, alphabet.numeration.radix() as u64);
    // The word of each number on the first track. A greedy digit is one more than that of the number a weight less.
    let mut spread = vec![0u64];
    let weights: Vec<usize> =
        alphabet.numeration.weights().map(|w| w.clamped(side)).take_while(|&w| w < side).collect();
    for number in 1..side {
        let place = weights.partition_point(|&weight| weight <= number) - 1;
        spread.push(spread[number - weights[place]] + letters.pow(place as u32));
    }
    let word = |index: usize, value: u32| {
        let axes = sample.point(index).zip(0..).map(|(at, track)| spread[at] * radix.pow(track)).sum::<u64>();
        let number = match reading {
            Reading::Output => return (value > 0).then_some((axes, value)),
            Reading::Track(Scale::Plain) => value as usize,
            Reading::Track(Scale::Ones) => (1 << value) - 1,
        };
        Some((axes + spread.get(number)? * radix.pow(sample.axes as u32), 1))
    };
    let cells = sample.indices(&vec![side; sample.axes]).into_iter().map(|index| (index, sample.cells[index]));
    let inside = cells.filter(|&(_, value)| value != crate::base::OUTSIDE);
    let mut words: Vec<_> = inside.filter_map(|(index, value)| word(index, value)).collect();
    words.sort_unstable();
    words
}

/// For each number of places, the distinct blocks, each as its children that are not all 0. Block 0 is all 0.
/// A block of no places is an output.
struct Blocks {
    levels: Vec<IndexSet<Vec<(u32, u32)>, foldhash::fast::RandomState>>,
    root: u32,
    letters: usize,
}

impl Blocks {
    fn new(mut words: Vec<(u64, u32)>, places: usize, letters: usize) -> Blocks {
        let (mut levels, base, mut children) = (Vec::new(), letters as u64, Vec::new());
        for _ in 0..places {
            let mut level: IndexSet<_, _> = [Vec::new()].into_iter().collect();
            let block = |siblings: &[(u64, u32)]| {
                children.clear();
                children.extend(siblings.iter().map(|&(word, child)| ((word % base) as u32, child)));
                let index = level.get_index_of(&children).unwrap_or_else(|| level.insert_full(children.clone()).0);
                (siblings[0].0 / base, index as u32)
            };
            words = words.chunk_by(|a, b| a.0 / base == b.0 / base).map(block).collect();
            levels.push(level);
        }
        Blocks { levels, root: words.first().map_or(0, |word| word.1), letters }
    }

    fn child(&self, places: usize, block: u32, letter: usize) -> u32 {
        let children = &self.levels[places - 1][block as usize];
        children.binary_search_by_key(&(letter as u32), |child| child.0).map_or(0, |at| children[at].1)
    }

    /// The transitions and the outputs. State 0 gives 0 for ever, and state 1 is the start.
    fn states(&self, meter: &mut Meter) -> Result<Option<(Vec<State>, Vec<u32>)>> {
        let places = self.levels.len();
        let mut start = vec![self.root; places + 1];
        (1..=places).rev().for_each(|size| start[size - 1] = self.child(size, start[size], 0));
        // For each state, the block of each size that its shortest prefix names.
        let (mut states, mut next) = (vec![vec![0; places + 1], start], vec![0; self.letters]);
        while let Some(blocks) = states.get(next.len() / self.letters).cloned() {
            if blocks.len() <= 1 || states.len() > MOST_STATES {
                return Ok(None);
            }
            meter.tick(self.letters * states.len() / 8)?;
            for letter in 0..self.letters {
                let after: Vec<u32> = (1..blocks.len()).map(|size| self.child(size, blocks[size], letter)).collect();
                let is_padding = next.len() == self.letters;
                let known =
                    if is_padding { Some(1) } else { states.iter().position(|state| state.starts_with(&after)) };
                next.push(known.unwrap_or(states.len()) as State);
                states.extend(known.is_none().then_some(after));
            }
        }
        Ok(Some((next, states.iter().map(|blocks| blocks[0]).collect())))
    }
}
