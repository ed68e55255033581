//! Machine code for one move: look up its parts, and take the xor of their values.
//!
//! Each move is emitted twice. The quick version assumes that every part is in the table and computed.
//! At the first doubt it leaves for the careful version, which tells a part outside the game (no move)
//! from one that is yet to be computed (a miss, which is recorded for the driver).

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, Type, Value};
use cranelift_frontend::Variable;

use super::emitter::{Emitter, Word, register, trusted};
use super::interface::Status;
use crate::rules::Affine;
use crate::rules::program::{Expr, Form, GameId};

#[derive(Clone, Copy)]
struct Attempt {
    is_careful: bool,
    /// Where the quick version leaves to, and where the careful one drops the move.
    away: Block,
    sum: Variable,
}

impl Emitter<'_> {
    /// Emits `mark` with the raw xor of the parts, whose bits above the value mean nothing.
    pub fn option(&mut self, leaves: &Form, mark: &mut dyn FnMut(&mut Self, Value)) {
        let (careful, dropped, done) = (self.cold_block(), self.cold_block(), self.block());
        let sum = self.attempt(leaves, false, careful);
        mark(self, sum);
        self.jump_then(done, careful);

        // A marked value does no harm after a miss, because the cell is then computed anew.
        self.is_cold = true;
        let misses = self.read(register!(miss_words));
        let sum = self.attempt(leaves, true, dropped);
        mark(self, sum);
        self.jump_then(done, dropped);
        self.write(register!(miss_words), misses);
        self.is_cold = false;
        self.enter(done);
    }

    fn attempt(&mut self, leaves: &Form, is_careful: bool, away: Block) -> Value {
        let sum = self.builder.declare_var(I64);
        let zero = self.constant(0).value;
        self.builder.def_var(sum, zero);
        self.form(leaves, Attempt { is_careful, away, sum });
        self.builder.use_var(sum)
    }

    fn add(&mut self, raw: Value, attempt: Attempt) {
        let before = self.builder.use_var(attempt.sum);
        let after = self.builder.ins().bxor(before, raw);
        self.builder.def_var(attempt.sum, after);
    }

    fn form(&mut self, form: &Form, attempt: Attempt) {
        match form {
            Form::Outside => self.leave(attempt.away),
            Form::Game(game, arguments, _) => self.part(*game, arguments, attempt),
            Form::Sum(parts) => parts.iter().for_each(|part| self.form(part, attempt)),
            Form::Each(inner, clauses) => self.clauses(clauses, &mut |this| this.form(inner, attempt)),
            Form::If(condition, branches) => {
                let (otherwise, done) = (self.block(), self.block());
                self.leave_unless(condition, true, otherwise);
                self.form(&branches[0], attempt);
                self.jump_then(done, otherwise);
                self.form(&branches[1], attempt);
                self.enter(done);
            }
            Form::Copies(count, inner) => {
                let count = self.word(count);
                let count = self.require(count, 0, i64::MAX).value;
                let done = self.block();
                self.leave_when(count, IntCC::Equal, 0, done);
                let one_copy = self.attempt(inner, attempt.is_careful, attempt.away);
                let parity = self.builder.ins().band_imm_s(count, 1);
                let raw = self.builder.ins().imul(one_copy, parity);
                self.add(raw, attempt);
                self.enter(done);
            }
        }
    }

    fn part(&mut self, game: GameId, arguments: &[Expr], attempt: Attempt) {
        let Some(member) = self.members.iter().position(|member| member.slice.game == game) else {
            return self.give_up();
        };
        let cell: Vec<Word> = self.members[member].axes.iter().map(|&slot| self.word(&arguments[slot])).collect();
        if !attempt.is_careful {
            let raw = self.look_up(member, &cell, attempt.away);
            return self.add(raw, attempt);
        }
        for word in cell.iter().filter(|word| word.low < 0) {
            self.leave_when(word.value, IntCC::SignedLessThan, 0, attempt.away);
        }
        let (unknown, done) = (self.cold_block(), self.cold_block());
        let raw = self.look_up(member, &cell, unknown);
        self.add(raw, attempt);
        self.jump_then(done, unknown);
        self.leave_if_outside(member, &cell, attempt.away);
        self.record_miss(member, &cell);
        self.enter(done);
    }

    /// The raw cell, if it is in the slab and computed.
    fn look_up(&mut self, member: usize, cell: &[Word], otherwise: Block) -> Value {
        for (word, &extent) in cell.iter().zip(&self.slabs[member].extents) {
            if word.low < 0 || word.high >= extent as i64 {
                self.leave_when(word.value, IntCC::UnsignedGreaterThanOrEqual, extent as i64, otherwise);
            }
        }
        let address = self.address(member, cell);
        let raw = self.load_cell(address);
        self.leave_when(raw, IntCC::SignedGreaterThanOrEqual, 0, otherwise);
        self.builder.ins().uextend(I64, raw)
    }

    pub fn cell_type(&self) -> Type {
        Type::int_with_byte_size(self.width.bytes() as u16).unwrap_or(I64)
    }

    pub fn load_cell(&mut self, address: Value) -> Value {
        let kind = self.cell_type();
        self.builder.ins().load(kind, trusted(), address, 0)
    }

    /// Terms are added outermost variable first, so that all but the last move out of the loop.
    pub fn address(&mut self, member: usize, cell: &[Word]) -> Value {
        let slab = &self.slabs[member];
        let (mut linear, mut others) = (Affine::default(), Vec::new());
        for (word, &stride) in cell.iter().zip(&slab.strides) {
            let is_at_hand = |form: &&Affine| form.terms.iter().all(|term| self.variables[term.0].is_some());
            match word.form.as_ref().filter(is_at_hand).and_then(|form| linear.plus(stride, form)) {
                Some(sum) => linear = sum,
                None => others.push((word.value, stride)),
            }
        }
        let variables =
            linear.terms.iter().filter_map(|&(slot, factor)| Some((self.variables[slot].as_ref()?.value, factor)));
        let terms: Vec<(Value, i64)> = variables.chain(others).collect();
        let base = self.builder.ins().iconst(I64, slab.address.wrapping_add(linear.constant));
        terms.into_iter().fold(base, |sum, (value, factor)| {
            let term = self.builder.ins().imul_imm_s(value, factor.abs());
            if factor < 0 { self.builder.ins().isub(sum, term) } else { self.builder.ins().iadd(sum, term) }
        })
    }

    /// Tests another position's `where`, in a frame of its own.
    fn leave_if_outside(&mut self, member: usize, cell: &[Word], target: Block) {
        let member = &self.members[member];
        let Some(condition) = &member.condition else { return };
        let variables = std::mem::replace(&mut self.variables, vec![None; member.slots]);
        let bounds = std::mem::replace(&mut self.bounds, vec![Default::default(); member.slots]);
        for (&slot, word) in member.axes.iter().zip(cell) {
            self.define(slot, Word::within(word.value, word.low.max(0), word.high.max(0)));
        }
        self.is_foreign = true;
        self.leave_unless(condition, true, target);
        (self.is_foreign, self.variables, self.bounds) = (false, variables, bounds);
    }

    fn record_miss(&mut self, member: usize, cell: &[Word]) {
        let (used, capacity) = (self.read(register!(miss_words)), self.read(register!(miss_capacity)));
        let needed = self.builder.ins().iadd_imm_s(used, super::record_words(self.members) as i64);
        let is_full = self.builder.ins().icmp(IntCC::UnsignedGreaterThan, needed, capacity);
        let crowded = self.exit(Status::Crowded);
        self.leave_if(is_full, crowded);
        let (list, offset) = (self.read(register!(misses)), self.builder.ins().ishl_imm_s(used, 3));
        let record = self.builder.ins().iadd(list, offset);
        let fields = [self.constant(member as i64).value].into_iter().chain(cell.iter().map(|word| word.value));
        for (index, field) in fields.enumerate() {
            self.builder.ins().store(trusted(), field, record, 8 * index as i32);
        }
        self.write(register!(miss_words), needed);
    }
}
