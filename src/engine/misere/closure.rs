//! Some games together with every part that play from them reaches. Each is an atom, and comes after the parts of its
//! options.

use std::ops::Range;

use foldhash::HashSet;

use crate::base::message::{EngineText, QuotientText};
use crate::base::{Budget, Cause, Error, Lease, Message, Meter, Result};
use crate::engine::search::{Interner, Node, cycle_error};
use crate::rules::program::GameId;
use crate::rules::{Flow, Interpreter, Looping, Rules, State, Value, Writer, abridged};
use crate::shape::{HeapCode, Slice};

pub(crate) type Atom = usize;

/// An option is kept with every copy of each part.
const MOST_COPIES: usize = 1 << 12;
/// Options that a code or a list gives take a few nanoseconds each.
const OPTIONS_PER_STEP: usize = 6;

/// The heaps of a take-and-break game, from 0 on.
pub(crate) struct Row {
    pub slice: Slice,
    pub code: HeapCode,
    /// The atom of each heap from the code's least one on.
    atoms: Vec<Atom>,
}

impl Row {
    pub fn new(slice: Slice, code: HeapCode) -> Row {
        Row { slice, code, atoms: Vec::new() }
    }

    /// The first heap that is not among the first so many atoms.
    pub fn end(&self, atoms: usize) -> usize {
        self.code.least_heap + self.atoms.partition_point(|&atom| atom < atoms)
    }

    pub fn atom(&self, heap: usize) -> Option<Atom> {
        self.atoms.get(heap.checked_sub(self.code.least_heap)?).copied()
    }
}

enum Origin {
    Heap {
        row: usize,
        size: usize,
    },
    Nim {
        size: usize,
    },
    /// A position whose moves the interpreter has listed.
    Listed {
        position: Node,
        options: Range<usize>,
    },
}

pub(crate) struct Closure {
    pub rows: Vec<Row>,
    origins: Vec<Origin>,
    /// The atom of each Nim heap from 1 on.
    nim_heaps: Vec<Atom>,
    positions: Interner,
    atom_of_position: Vec<Option<Atom>>,
    options: Vec<Box<[Atom]>>,
    lease: Lease,
}

/// A position whose options are known, while their parts are being added.
struct Frame {
    position: Node,
    options: Vec<Vec<Node>>,
    waiting: Vec<Node>,
}

impl Closure {
    pub fn new(rows: Vec<Row>, budget: &Budget) -> Closure {
        let (origins, nim_heaps, atom_of_position, options) = Default::default();
        let (positions, lease) = (Interner::new(budget), budget.lease());
        Closure { rows, origins, nim_heaps, positions, atom_of_position, options, lease }
    }

    pub fn len(&self) -> usize {
        self.origins.len()
    }

    pub fn add_next_heap(&mut self, row: usize) -> Result<()> {
        let (size, atom) = (self.rows[row].end(usize::MAX), self.len());
        self.lease.push(&mut self.rows[row].atoms, atom)?;
        self.lease.push(&mut self.origins, Origin::Heap { row, size })
    }

    /// Every Nim heap below this is an atom, or is empty.
    pub fn nim_end(&self) -> usize {
        self.nim_heaps.len() + 1
    }

    pub fn nim_heap(&self, size: usize) -> Option<Atom> {
        self.nim_heaps.get(size.checked_sub(1)?).copied()
    }

    pub fn add_nim_heaps(&mut self, end: usize) -> Result<()> {
        (self.nim_end()..end).try_for_each(|size| {
            self.nim_heaps.push(self.origins.len());
            self.lease.push(&mut self.origins, Origin::Nim { size })
        })
    }

    /// The atom of a position that was added by itself, or that play from such a one reaches.
    pub fn listed(&self, game: GameId, arguments: &[Value]) -> Option<Atom> {
        self.atom_at(self.positions.find_state(game, arguments, &mut Vec::new())?)
    }

    pub fn has_positions(&self) -> bool {
        self.positions.len() > 0
    }

    fn atom_at(&self, position: Node) -> Option<Atom> {
        *self.atom_of_position.get(position as usize)?
    }

    /// The position must lie inside its game.
    pub fn add_position(&mut self, rules: &Rules, state: &State, budget: &Budget) -> Result<()> {
        let (mut interpreter, mut frames, mut open) = (Interpreter::new(rules, budget), Vec::new(), HashSet::default());
        let mut next = Some(self.positions.intern_state(state.game, &state.arguments, &mut Vec::new())?);
        loop {
            if let Some(position) = next.filter(|&position| self.atom_at(position).is_none()) {
                if !open.insert(position) {
                    let path = frames.iter().map(|frame: &Frame| frame.position).skip_while(|&own| own != position);
                    let states = path.map(|position| self.positions.state(position)).collect();
                    return Err(cycle_error(states, |state| rules.brief(state.game, &state.arguments)));
                }
                frames.push(self.opened(position, &mut interpreter)?);
            }
            let Some(frame) = frames.last_mut() else { return Ok(()) };
            next = frame.waiting.pop();
            if let Some(frame) = frames.pop_if(|_| next.is_none()) {
                open.remove(&frame.position);
                self.close(frame)?;
            }
        }
    }

    fn opened(&mut self, position: Node, interpreter: &mut Interpreter) -> Result<Frame> {
        let (state, mut options, mut scratch) = (self.positions.state(position), Vec::new(), Vec::new());
        interpreter.moves(state.game, &state.arguments, Looping::ToTheEnd, |interpreter, _, leaves| {
            let mut parts = Vec::new();
            for (game, arguments, copies) in leaves.parts() {
                let too_many = || Error::new(Cause::Method, EngineText::TooManyWildParts { most: MOST_COPIES });
                let copies = copies.to_usize().filter(|&copies| copies <= MOST_COPIES).ok_or_else(too_many)?;
                parts.extend(std::iter::repeat_n(self.positions.intern_state(game, arguments, &mut scratch)?, copies));
            }
            parts.sort_unstable();
            interpreter.meter.tick(8 + parts.len())?;
            self.lease.grow(64 + 16 * parts.len())?;
            options.push(parts);
            Ok(Flow::Next)
        })?;
        options.sort_unstable();
        options.dedup();
        // Small positions tend to come first then, which keeps the first quotients small.
        let waiting = options.iter().flatten().rev().copied().collect();
        self.lease.grow(128).map(|()| Frame { position, options, waiting })
    }

    fn close(&mut self, Frame { position, options, .. }: Frame) -> Result<()> {
        let first = self.options.len();
        for parts in options {
            self.options.push(parts.into_iter().filter_map(|part| self.atom_at(part)).collect());
        }
        self.atom_of_position.resize(self.positions.len(), None);
        self.atom_of_position[position as usize] = Some(self.len());
        self.lease.push(&mut self.origins, Origin::Listed { position, options: first..self.options.len() })
    }

    /// Visits what `add` makes of the parts of each option. An option without parts has the default.
    #[inline]
    pub fn sums<T: Default>(
        &self,
        atom: Atom,
        (value, add): (impl Fn(Atom) -> T, impl Fn(T, T) -> T),
        meter: &mut Meter,
        mut visit: impl FnMut(T),
    ) -> Result<()> {
        let mut count = 0;
        let mut visit = |sum| {
            count += 1;
            visit(sum);
        };
        match &self.origins[atom] {
            Origin::Heap { row, size } => {
                let Row { code, atoms, .. } = &self.rows[*row];
                code.sums(*size, |heap| value(atoms[heap - code.least_heap]), add, visit);
            }
            Origin::Nim { size } => {
                (0..*size).for_each(|left| visit(self.nim_heap(left).map(&value).unwrap_or_default()));
            }
            Origin::Listed { options, .. } => {
                for parts in &self.options[options.clone()] {
                    visit(parts.iter().map(|&part| value(part)).fold(T::default(), &add));
                }
            }
        }
        meter.tick(2 + count / OPTIONS_PER_STEP)
    }

    /// An atom in a message.
    pub fn brief(&self, atom: Atom, writer: Writer) -> Message {
        match self.origins[atom] {
            Origin::Heap { row, size } => {
                QuotientText::HeapOf { size, game: writer.rules.game(self.rows[row].slice.game).name.clone() }.into()
            }
            _ => Message::Verbatim(abridged(self.name(atom, writer))),
        }
    }

    /// A position as the language writes it, or `*3` for a Nim heap.
    pub fn name(&self, atom: Atom, writer: Writer) -> String {
        match &self.origins[atom] {
            Origin::Heap { row, size } => {
                let slice = &self.rows[*row].slice;
                writer.state(slice.game, &slice.arguments(&[*size]))
            }
            Origin::Nim { size } => format!("*{size}"),
            Origin::Listed { position, .. } => {
                let state = self.positions.state(*position);
                writer.state(state.game, &state.arguments)
            }
        }
    }
}
