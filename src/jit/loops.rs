//! Machine code for clauses.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};

use super::emitter::{Bounds, Emitter, Word, register};
use super::interface::{Status, Wanted};
use super::runtime;
use crate::rules::Affine;
use crate::rules::program::{Clause, Expr, ExprKind, Slot};

/// A longer loop goes to the interpreter, which watches the budget as it runs.
const LONGEST_LOOP: i64 = 1 << 29;
/// Bounds within this leave room to count past the end and to subtract.
const LARGEST_BOUND: i64 = 1 << 61;
const UNROLLING: i64 = 4;
const LEAST_UNROLLED: i64 = 200;

impl Emitter<'_> {
    /// Emits `body` once, inside the loops and tests of the clauses.
    pub fn clauses(&mut self, clauses: &[Clause], body: &mut dyn FnMut(&mut Self)) {
        let Some((clause, rest)) = clauses.split_first() else { return body(self) };
        match clause {
            Clause::If(condition) => {
                let after = self.block();
                self.leave_unless(condition, true, after);
                self.clauses(rest, body);
                self.enter(after);
            }
            Clause::Let(slot, value) => {
                self.bind(*slot, value);
                self.clauses(rest, body);
            }
            Clause::Range(slot, low, high) => {
                let (low, high) = (self.word(low), self.word(high));
                self.bounds[*slot] = Bounds { floor: low.form.clone(), ceilings: high.upper_forms() };
                let is_long = high.high.saturating_sub(low.low) >= LEAST_UNROLLED && self.unrolled == Some(*slot);
                self.count(low, high, if is_long { UNROLLING } else { 1 }, &mut |this, number| {
                    this.define(*slot, number);
                    this.clauses(rest, body);
                });
            }
            Clause::Each(slots, list)
                if self.program.is_some() && (slots.len() > 1 || list.constant_words().is_none()) =>
            {
                self.each_value(slots, list, &mut |this| this.clauses(rest, body));
            }
            Clause::Each(slots, list) => match slots[..] {
                [slot] => self.each_item(list, &mut |this, item| {
                    this.define(slot, item);
                    this.clauses(rest, body);
                }),
                _ => self.each_tuple(slots, list, &mut |this| this.clauses(rest, body)),
            },
        }
    }

    pub fn define(&mut self, slot: Slot, word: Word) {
        self.variables[slot] = Some(Word { form: Some(Affine::variable(slot)), ceilings: Vec::new(), ..word });
    }

    /// The body is emitted `copies` times in a row, and once more for the steps that are left over.
    fn count(&mut self, low: Word, high: Word, copies: i64, body: &mut dyn FnMut(&mut Self, Word)) {
        let [low, high] = [low, high].map(|bound| self.require(bound, -LARGEST_BOUND, LARGEST_BOUND));
        let after = self.block();
        let span = self.builder.ins().isub(high.value, low.value);
        self.leave_when(span, IntCC::SignedLessThan, 0, after);
        if high.high - low.low > LONGEST_LOOP {
            self.interpret_when(span, IntCC::SignedGreaterThan, LONGEST_LOOP);
        }
        self.burn(span);

        let counter = self.builder.declare_var(I64);
        self.builder.def_var(counter, low.value);
        self.loop_depth += 1;
        for stride in [copies, 1].into_iter().skip(usize::from(copies == 1)) {
            let (head, done) = (self.block(), self.block());
            let last_start = self.builder.ins().iadd_imm_s(high.value, 1 - stride);
            let repeat = |this: &mut Self| {
                let number = this.builder.use_var(counter);
                let goes_on = this.builder.ins().icmp(IntCC::SignedLessThanOrEqual, number, last_start);
                this.builder.ins().brif(goes_on, head, &[], done, &[]);
            };
            repeat(self);
            self.builder.switch_to_block(head);
            let first = self.builder.use_var(counter);
            for step in 0..stride {
                let number = self.builder.ins().iadd_imm_s(first, step);
                body(self, Word::within(number, low.low, high.high.max(low.low)));
            }
            let next = self.builder.ins().iadd_imm_s(first, stride);
            self.builder.def_var(counter, next);
            repeat(self);
            self.builder.switch_to_block(done);
        }
        self.loop_depth -= 1;
        self.enter(after);
    }

    /// Pays for a call that takes as long as so many turns of a plain loop.
    pub fn pay(&mut self, turns: i64) {
        let fuel = self.read(register!(fuel));
        let left = self.builder.ins().iadd_imm_s(fuel, -turns);
        self.write(register!(fuel), left);
    }

    /// Pays for a loop before it starts. Only an inner loop stops to refuel: an outer one ends soon enough.
    fn burn(&mut self, span: Value) {
        let fuel = self.read(register!(fuel));
        let steps = self.builder.ins().iadd_imm_s(span, 1);
        let left = self.builder.ins().isub(fuel, steps);
        self.write(register!(fuel), left);
        if self.loop_depth > 0 {
            let (empty, ready) = (self.cold_block(), self.block());
            self.leave_when(left, IntCC::SignedLessThan, 0, empty);
            self.jump_then(ready, empty);
            let refuelled = self.call(runtime::refuel as *const (), &[self.registers]);
            let stop = self.exit(Status::Interpret);
            self.builder.ins().brif(refuelled, ready, &[], stop, &[]);
            self.builder.switch_to_block(ready);
        }
    }

    /// A loop over a list of machine integers.
    pub fn each_item(&mut self, list: &Expr, body: &mut dyn FnMut(&mut Self, Word)) {
        if let ExprKind::Comprehension(item, clauses) = &list.kind {
            return self.clauses(clauses, &mut |this| {
                let item = this.word(item);
                body(this, item);
            });
        }
        let (address, length, low, high) = match list.constant_words() {
            Some(words) => {
                let (low, high) = (words.iter().min().copied(), words.iter().max().copied());
                let length = self.constant(words.len() as i64).value;
                (self.keep(words), length, low.unwrap_or(0), high.unwrap_or(0))
            }
            None if self.program.is_some() => {
                let list = self.list(list);
                return self.each_index(list.length.value, &mut |this, index| {
                    let item = this.load_item(list.items, index.value);
                    let item = this.as_integer(item);
                    body(this, item);
                });
            }
            None => {
                let length = self.escape(list, Wanted::Words);
                (self.read(register!(items)), length, i64::MIN, i64::MAX)
            }
        };
        self.each_index(length, &mut |this, index| {
            let item = this.load_item(address, index.value);
            body(this, Word::within(item, low, high));
        });
    }

    pub fn each_index(&mut self, length: Value, body: &mut dyn FnMut(&mut Self, Word)) {
        let (first, last) = (self.constant(0), self.builder.ins().iadd_imm_s(length, -1));
        self.count(first, Word::within(last, -1, LARGEST_BOUND), 1, body);
    }

    /// A loop over a constant list of tuples, which is kept as one column for each variable.
    fn each_tuple(&mut self, slots: &[Slot], list: &Expr, body: &mut dyn FnMut(&mut Self)) {
        let column = |field: usize| -> Option<Vec<i64>> {
            let tuples = list.constant()?.list().ok()?;
            tuples
                .iter()
                .map(|tuple| tuple.list().ok().filter(|tuple| tuple.len() == slots.len())?[field].small())
                .collect()
        };
        let Some(columns) = (0..slots.len()).map(column).collect::<Option<Vec<_>>>() else { return self.give_up() };
        let length = self.constant(columns[0].len() as i64).value;
        let addresses: Vec<Value> = columns.into_iter().map(|column| self.keep(column)).collect();
        self.each_index(length, &mut |this, index| {
            for (&slot, &address) in slots.iter().zip(&addresses) {
                let field = this.load_item(address, index.value);
                this.define(slot, Word::unknown(field));
            }
            body(this);
        });
    }
}
