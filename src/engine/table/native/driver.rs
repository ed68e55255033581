//! Runs compiled code, and does what it asks for: other cells first, wider cells, or the interpreter.

use super::NativeTable;
use super::layout::OPEN;
use crate::base::{Budget, Lease, Result, mex, unit};
use crate::engine::search::{PositionSearch, cycle_error};
use crate::jit::{Registers, Status, record_words};
use crate::rules::{Flow, Interpreter, Looping, Rules};
use crate::shape::MAX_AXES;

/// Set in the first word of a record on the stack once the cells that it needs have been pushed above it.
const IS_OPEN: usize = 1 << (usize::BITS - 1);

pub(super) struct Driver<'a> {
    table: &'a mut NativeTable,
    rules: &'a Rules,
    /// Takes the positions that lie too far from the box.
    search: &'a mut PositionSearch,
    budget: &'a Budget,
    registers: Registers<'a>,
    record: usize,
    /// The cells that wait to be computed, as records.
    stack: Vec<usize>,
    misses: Vec<usize>,
    order: Vec<(usize, usize)>,
    passed: Vec<i64>,
    demanded: u64,
    lease: Lease,
}

impl<'a> Driver<'a> {
    pub fn new(
        table: &'a mut NativeTable,
        rules: &'a Rules,
        search: &'a mut PositionSearch,
        budget: &'a Budget,
    ) -> Self {
        let slots = table.family.members.iter().map(|member| member.slots).max().unwrap_or(0);
        let mut registers = Registers::new(rules, budget);
        registers.host.interpreter.enter(&[], slots);
        let (record, lease, passed) = (record_words(&table.family.members), budget.lease(), vec![0; slots]);
        let (stack, misses, order) = Default::default();
        Driver { table, rules, search, budget, registers, record, stack, misses, order, passed, demanded: 0, lease }
    }

    /// Computes the first member's cells from `first` to `last` on the last axis.
    pub fn sweep(mut self, first: &[usize], last: usize) -> Result<()> {
        let outcome = self.sweep_row(first, last);
        for record in self.stack.chunks_exact(self.record).filter(|record| record[0] & IS_OPEN != 0) {
            let slab = &mut self.table.slabs[record[0] & !IS_OPEN];
            if let Some(index) = slab.index(&record[1..]).filter(|&index| slab.raw(index) == OPEN) {
                slab.set_raw(index, 0);
            }
        }
        outcome.and_then(|()| self.registers.settle())
    }

    fn sweep_row(&mut self, first: &[usize], last: usize) -> Result<()> {
        let axis = first.len().max(1) - 1;
        let mut cell = [0; MAX_AXES];
        cell[..first.len()].copy_from_slice(first);
        while cell[axis] <= last {
            let status = self.run(0, &cell, last)?;
            if status == Status::Done {
                break;
            }
            cell = self.registers.cell;
            self.lease.reserve(&mut self.stack, self.record)?;
            self.stack.push(0);
            self.stack.extend_from_slice(&cell[..self.record - 1]);
            self.drain_stack(status)?;
            cell[axis] += 1;
        }
        Ok(())
    }

    /// `first_status` is what the code has already said of the cell on top.
    fn drain_stack(&mut self, first_status: Status) -> Result<()> {
        let mut said = Some(first_status);
        while let Some(top) = self.stack.len().checked_sub(self.record) {
            let member = self.stack[top] & !IS_OPEN;
            let mut cell = [0; MAX_AXES];
            cell[..self.record - 1].copy_from_slice(&self.stack[top + 1..]);
            let slab = &self.table.slabs[member];
            let last = cell[slab.extents.len().max(1) - 1];
            let status = match said.take() {
                Some(status) => status,
                None if slab.index(&cell).and_then(|index| slab.value(index)).is_some() => Status::Done,
                None => self.run(member, &cell, last)?,
            };
            let is_computed = match status {
                Status::Done => true,
                Status::Missing if self.follow_misses() => false,
                _ => self.interpret(member, &cell)?,
            };
            if is_computed {
                self.stack.truncate(top);
            } else {
                self.open(top, member, &cell)?;
            }
        }
        Ok(())
    }

    /// Returns `Done`, `Missing` or `Interpret`, and deals with the rest.
    fn run(&mut self, member: usize, cell: &[usize; MAX_AXES], last: usize) -> Result<Status> {
        (self.registers.cell, self.registers.last) = (*cell, last);
        loop {
            if self.registers.fuel < 0 {
                self.registers.settle()?;
            }
            if self.table.stamp >= u8::MAX.into() {
                self.table.marks.fill(0);
                self.table.stamp = 0;
            }
            let registers = &mut self.registers;
            (registers.marks, registers.stamp) = (self.table.marks.as_mut_ptr(), self.table.stamp);
            (registers.misses, registers.miss_capacity) = (self.misses.as_mut_ptr(), self.misses.len());
            (registers.miss_words, registers.passed) = (0, self.passed.as_mut_ptr());
            if self.table.codes[member].is_none() {
                self.budget.check()?;
            }
            let status = self.table.code(member, self.budget).map_or(Status::Interpret, |code| code.run(registers));
            self.table.stamp = registers.stamp;
            if let Some(failure) = registers.host.failure.take() {
                return Err(failure);
            }
            match status {
                Status::Pause => {}
                Status::Crowded => self.enlarge_misses()?,
                Status::Widen => self.table.widen(self.budget)?,
                _ => return Ok(status),
            }
        }
    }

    fn enlarge_misses(&mut self) -> Result<()> {
        let more = self.misses.len().max(64 * self.record);
        self.lease.reserve(&mut self.misses, more)?;
        self.misses.resize(self.misses.len() + more, 0);
        Ok(())
    }

    /// Whether all the missing cells are in their slabs, once those have grown as far as is wise.
    fn follow_misses(&mut self) -> bool {
        let mut records = self.misses[..self.registers.miss_words].chunks_exact(self.record).rev();
        records.all(|record| self.table.follow(record[0], &record[1..], self.budget))
    }

    /// Pushes the misses of the cell on top. The farthest go first: they tend to need the fewest others.
    fn open(&mut self, top: usize, member: usize, cell: &[usize]) -> Result<()> {
        self.stack[top] |= IS_OPEN;
        let slab = &mut self.table.slabs[member];
        slab.index(cell).into_iter().for_each(|index| slab.set_raw(index, OPEN));
        self.order.clear();
        self.lease.reserve(&mut self.order, self.registers.miss_words / self.record)?;
        for start in (0..self.registers.miss_words).step_by(self.record) {
            let (slab, missing) = (&self.table.slabs[self.misses[start]], &self.misses[start + 1..start + self.record]);
            if slab.index(missing).is_some_and(|index| slab.raw(index) == OPEN) {
                return Err(self.cycle(self.misses[start], &missing[..slab.extents.len()]));
            }
            let distance = missing.iter().zip(cell).take(slab.extents.len()).map(|(a, b)| a.abs_diff(*b)).sum();
            self.order.push((distance, start));
        }
        self.order.sort_unstable();
        self.lease.reserve(&mut self.stack, self.registers.miss_words)?;
        for &(_, start) in &self.order {
            self.stack.extend_from_slice(&self.misses[start..start + self.record]);
        }
        self.registers.fuel -= 16 * self.order.len() as i64;
        self.demanded += self.order.len() as u64;
        if self.registers.fuel < 0 && self.budget.progress().total.is_none() {
            self.budget.report(unit::CELLS, self.demanded, None);
        }
        Ok(())
    }

    fn cycle(&self, member: usize, cell: &[usize]) -> crate::Error {
        let open = self.stack.chunks_exact(self.record).filter(|record| record[0] & IS_OPEN != 0);
        let path = open.skip_while(|record| record[0] & !IS_OPEN != member || record[1..=cell.len()] != *cell);
        cycle_error(path.collect(), |record| {
            let slice = &self.table.family.members[record[0] & !IS_OPEN].slice;
            self.rules.brief(slice.game, &slice.arguments(&record[1..]))
        })
    }

    /// Computes a cell from the rule as it was written, or lists its misses and returns false.
    fn interpret(&mut self, member: usize, cell: &[usize]) -> Result<bool> {
        let slice = &self.table.family.members[member].slice;
        let (game, arguments) = (slice.game, slice.arguments(cell));
        let mut interpreter = Interpreter::new(self.rules, self.budget);
        self.registers.fuel -= 1024;
        if !interpreter.admits(game, &arguments)? {
            return Ok(true);
        }
        self.registers.miss_words = 0;
        let (mut values, mut lease) = (Vec::new(), self.budget.lease());
        interpreter.moves(game, &arguments, Looping::ToTheEnd, |_, _, leaves| {
            let mut sum = 0;
            for (game, arguments, copies) in leaves.parts() {
                let value = self.part(game, arguments)?;
                sum ^= if copies.is_odd() { value } else { 0 };
            }
            lease.push(&mut values, sum).map(|()| Flow::Next)
        })?;
        self.table.interpreted_work += (self.rules.game(game).lines().len() + values.len()) as u64;
        if self.registers.miss_words > 0 {
            return Ok(false);
        }
        let value = mex(&values);
        while value >= self.table.slabs[member].width.limit.into() {
            self.table.widen(self.budget)?;
        }
        let slab = &mut self.table.slabs[member];
        slab.index(cell).into_iter().for_each(|index| slab.set_value(index, value as u32));
        self.table.interpreted += 1;
        Ok(true)
    }

    /// The value of a part; or 0, with the part added to the misses.
    fn part(&mut self, game: usize, arguments: &[crate::rules::Value]) -> Result<u64> {
        let family = &self.table.family;
        let place =
            family.member_of(game).and_then(|member| Some((member, family.members[member].slice.cell(arguments)?)));
        let Some((member, cell)) = place.filter(|(member, cell)| self.table.follow(*member, cell, self.budget)) else {
            return self.search.value(self.rules, game, arguments, self.budget);
        };
        let slab = &self.table.slabs[member];
        if let Some(value) = slab.index(&cell).and_then(|index| slab.value(index)) {
            return Ok(value.into());
        }
        let start = self.registers.miss_words;
        if start + self.record > self.misses.len() {
            self.enlarge_misses()?;
        }
        self.misses[start] = member;
        self.misses[start + 1..][..cell.len()].copy_from_slice(&cell);
        self.registers.miss_words += self.record;
        Ok(0)
    }
}
