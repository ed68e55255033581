//! Dense tables for any rule on integers, filled by machine code compiled from the rule, or by the interpreter
//! where there is none.
//!
//! Cells are computed on demand, so the order of evaluation follows from the rule, and a cell that the
//! question does not reach is never touched. The box grows when a move leaves it.

mod driver;
mod layout;

use self::layout::Slab;
use super::{Context, OUTSIDE};
use crate::base::message::EngineText;
use crate::base::{Budget, Cause, Error, Result, volume};
use crate::jit::{self, Code, Cost, SlabInfo, Width};
use crate::shape::{Family, fold_mirror};

/// A box this small may always grow; a larger one only by [`MOST_GROWTH`] at a time.
const SMALL_BOX: usize = 1 << 22;
const MOST_GROWTH: usize = 32;

pub(crate) struct NativeTable {
    family: Family,
    slabs: Vec<Slab>,
    /// Compiled once that is worth its cost, and dropped whenever a slab moves. `Some(None)` if it cannot be compiled.
    codes: Vec<Option<Option<Code>>>,
    cost: Cost,
    /// The lines and moves that were interpreted since the code was last dropped.
    interpreted_work: u64,
    /// Whether any machine code has run.
    has_compiled: bool,
    marks: Vec<u8>,
    stamp: usize,
    /// The cells that the interpreter had to compute.
    interpreted: u64,
}

impl NativeTable {
    pub fn new(mut family: Family, budget: &Budget) -> Result<NativeTable> {
        family.members.iter_mut().flat_map(|member| &mut member.lines).for_each(fold_mirror);
        let slab = |axes: usize| Slab::new(vec![1; axes], Width::NARROWEST, budget);
        let slabs = family.members.iter().map(|member| slab(member.axes.len())).collect::<Result<Vec<_>>>()?;
        let codes = slabs.iter().map(|_| None).collect();
        let cost = Cost::of(&family);
        Ok(NativeTable {
            family,
            slabs,
            codes,
            cost,
            interpreted_work: 0,
            has_compiled: false,
            marks: Vec::new(),
            stamp: 0,
            interpreted: 0,
        })
    }

    /// Whether the cells came from machine code, from the interpreter, or from both.
    pub fn method(&self) -> EngineText {
        if !jit::IS_BUILT || (self.interpreted > 0 && !self.has_compiled) {
            return EngineText::Interpreter;
        }
        match self.interpreted {
            0 => EngineText::NativeCode,
            1 => EngineText::NativeCodeButOneCell,
            count => EngineText::NativeCodeButCells { count },
        }
    }

    /// Makes room for all cells up to `corner`.
    pub fn reserve(&mut self, corner: &[usize], budget: &Budget) -> Result<()> {
        if self.slabs[0].index(corner).is_some() {
            return Ok(());
        }
        // Near the memory limit it still grows by a share, or each row would copy all the others.
        self.enlarge(0, self.roomy(0, corner), budget).or_else(|_| {
            let grown = |(&extent, &at): (&usize, &usize)| {
                if at < extent { extent } else { (at + 1).max(extent + extent / 32) }
            };
            self.enlarge(0, self.slabs[0].extents.iter().zip(corner).map(grown).collect(), budget)
        })
    }

    pub fn known(&self, cell: &[usize]) -> Option<u32> {
        self.slabs[0].value(self.slabs[0].index(cell)?)
    }

    /// Computes the cells from `first` along the last axis, as many as `out` has room for.
    pub fn row(&mut self, first: &[usize], out: &mut [u32], context: &mut Context) -> Result<()> {
        let mut corner = first.to_vec();
        let last = corner.last_mut().map_or(0, |last| {
            *last += out.len() - 1;
            *last
        });
        self.reserve(&corner, context.budget)?;
        driver::Driver::new(self, context.rules, context.search, context.budget).sweep(first, last)?;
        let start = self.slabs[0].index(first).unwrap_or(0);
        out.iter_mut().zip(start..).for_each(|(value, index)| *value = self.slabs[0].value(index).unwrap_or(OUTSIDE));
        Ok(())
    }

    /// Takes in the values of the cells from `first` along the last axis.
    pub fn restore(&mut self, first: &[usize], values: &[u32], budget: &Budget) -> Result<()> {
        let start = self.slabs[0].index(first).unwrap_or(0);
        for (index, &value) in (start..).zip(values).filter(|(_, value)| **value != OUTSIDE) {
            while value >= self.slabs[0].width.limit {
                self.widen(budget)?;
            }
            self.slabs[0].set_value(index, value);
        }
        Ok(())
    }

    /// Extents that hold `cell`, with room to spare on the axes that have to grow.
    fn roomy(&self, member: usize, cell: &[usize]) -> Vec<usize> {
        let grown = |(&extent, &at): (&usize, &usize)| if at < extent { extent } else { (at + 1).max(2 * extent) };
        self.slabs[member].extents.iter().zip(cell).map(grown).collect()
    }

    /// Grows a slab to hold a cell that a move reached, unless that would make it mostly empty.
    fn follow(&mut self, member: usize, cell: &[usize], budget: &Budget) -> bool {
        if self.slabs[member].index(cell).is_some() {
            return true;
        }
        let extents = self.roomy(member, cell);
        let largest = self.slabs.iter().map(|slab| volume(&slab.extents)).max().unwrap_or(1);
        let cells = volume(&extents);
        cells <= SMALL_BOX.max(largest.saturating_mul(MOST_GROWTH))
            && cells.saturating_mul(2 * self.slabs[member].width.bytes()) <= budget.memory_left()
            && self.enlarge(member, extents, budget).is_ok()
    }

    fn enlarge(&mut self, member: usize, extents: Vec<usize>, budget: &Budget) -> Result<()> {
        self.slabs[member] = self.slabs[member].enlarged(extents, self.slabs[member].width, budget)?;
        self.drop_codes();
        Ok(())
    }

    fn widen(&mut self, budget: &Budget) -> Result<()> {
        let width = self.slabs[0].width.wider().ok_or_else(|| Error::new(Cause::Method, EngineText::ValueTooLarge))?;
        let wider = self.slabs.iter().map(|slab| slab.enlarged(slab.extents.clone(), width, budget));
        self.slabs = wider.collect::<Result<_>>()?;
        (self.marks, self.stamp) = (vec![0; width.limit as usize + 16], 0);
        self.drop_codes();
        Ok(())
    }

    fn drop_codes(&mut self) {
        if self.codes.iter().any(Option::is_some) {
            self.codes.fill_with(|| None);
            self.interpreted_work = 0;
        }
    }

    /// `None` leaves the cell to the interpreter.
    fn code(&mut self, member: usize, budget: &Budget) -> Option<&Code> {
        if self.codes[member].is_none() && self.cost.is_worth_paying(self.interpreted_work, budget) {
            let info = |slab: &mut Slab| SlabInfo {
                address: slab.address().expose_provenance() as i64,
                extents: slab.extents.clone(),
                strides: slab.strides(),
            };
            let slabs: Vec<SlabInfo> = self.slabs.iter_mut().map(info).collect();
            self.codes[member] = Some(jit::compile(&self.family, member, &slabs, self.slabs[0].width));
            self.has_compiled |= matches!(self.codes[member], Some(Some(_)));
        }
        self.codes[member].as_ref()?.as_ref()
    }
}
