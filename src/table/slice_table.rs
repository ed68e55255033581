//! The table of one slice of one game, filled by the best kernel for its shape.

use std::ops::RangeInclusive;

use super::native::NativeTable;
use super::{Context, Sink, by_runs};
use crate::base::{Basis, Budget, Integer, Result};
use crate::rules::Rules;
use crate::shape::{Family, Slice};

/// More lines than this make compiling slower than the loops that they replace.
const MOST_COMPILED_LINES: usize = 48;

pub(crate) struct SliceTable {
    slice: Slice,
    native: NativeTable,
    uses: u64,
}

impl SliceTable {
    /// `None` if the game fits no table.
    pub fn new(rules: &Rules, slice: &Slice, budget: &Budget) -> Result<Option<SliceTable>> {
        let Some(family) = Family::new(rules, slice, MOST_COMPILED_LINES, budget) else { return Ok(None) };
        Ok(Some(SliceTable { slice: slice.clone(), native: NativeTable::new(family, budget)?, uses: 0 }))
    }

    pub fn is_dense(&self) -> bool {
        false
    }

    pub fn uses(&self) -> u64 {
        self.uses
    }

    pub fn basis(&self) -> Basis {
        Basis::Computed
    }

    pub fn reason(&self, rules: &Rules) -> String {
        format!("a table of {}, by native code compiled from the rule", rules.game(self.slice.game).name)
    }

    pub fn covers(&self, point: &[Integer]) -> bool {
        point
            .iter()
            .map(Integer::to_usize)
            .collect::<Option<Vec<_>>>()
            .is_some_and(|cell| self.native.known(&cell).is_some())
    }

    pub fn value(&mut self, point: &[Integer], context: &mut Context) -> Result<u32> {
        self.uses += 1;
        let cell: Vec<usize> =
            point.iter().map(Integer::to_usize).collect::<Option<_>>().ok_or_else(|| context.budget.out_of_memory())?;
        if let Some(value) = self.native.known(&cell) {
            return Ok(value);
        }
        let mut value = [0];
        self.native.row(&cell, &mut value, context).map(|()| value[0])
    }

    pub fn rows(&mut self, ranges: &[RangeInclusive<usize>], context: &mut Context, sink: Sink) -> Result<()> {
        self.uses += 1;
        self.native.reserve(&ranges.iter().map(|range| *range.end()).collect::<Vec<_>>(), context.budget)?;
        by_runs(ranges, context.budget, sink, |first, out| self.native.row(first, out, context))
    }
}
