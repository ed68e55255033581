//! One function for each game: it walks along a row, and computes each cell that is not yet known.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I8X16, I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, Value};

use super::emitter::{Emitter, Word, register, trusted};
use super::functions::{Functions, Subject};
use super::interface::{SlabInfo, Status, Width};
use super::runtime::Code;
use crate::rules::program::{Clause, Expr, ExprKind};
use crate::shape::Family;

/// Unrolling the loops of a longer rule costs more time to compile than it is likely to save.
const MOST_UNROLLED_LINES: usize = 8;

/// Whether an expression is so cheap that the loop around it matters.
fn is_light(expr: &Expr) -> bool {
    let is_heavy = matches!(expr.kind, ExprKind::Call(..) | ExprKind::Comprehension(..) | ExprKind::List(_));
    !is_heavy && expr.children().into_iter().all(is_light)
}

/// `None` where the machine has no code generator, or the system forbids running generated code.
pub(crate) fn compile(family: &Family, member: usize, slabs: &[SlabInfo], width: Width) -> Option<Code> {
    let mut module = Functions::new()?;
    let subject = Subject { members: &family.members, slabs, width, program: None };
    module.define(subject, 0, |emitter, _| {
        let slots = family.members[member].slots;
        (emitter.variables, emitter.bounds) = (vec![None; slots], vec![Default::default(); slots]);
        emitter.row(member);
        emitter.end_exits(|status| status as i64);
    })?;
    Some(Code { entry: module.entries()?[0], module })
}

impl Emitter<'_> {
    fn row(&mut self, index: usize) {
        let member = &self.members[index];
        let last_axis = register!(cell) + 8 * (member.axes.len().max(1) as i32 - 1);
        let (head, next) = (self.block(), self.block());
        self.enter(head);
        let mut cell = Vec::new();
        for (axis, (&slot, &extent)) in member.axes.iter().zip(&self.slabs[index].extents).enumerate() {
            let value = self.read(register!(cell) + 8 * axis as i32);
            self.define(slot, Word::within(value, 0, extent as i64 - 1));
            cell.extend(self.variables[slot].clone());
        }
        let address = self.address(index, &cell);
        let raw = self.load_cell(address);
        self.leave_when(raw, IntCC::SignedLessThan, 0, next);
        if let Some(condition) = &member.condition {
            self.leave_unless(condition, true, next);
        }

        let value = if self.width == Width::NARROWEST { self.mex_in_register(index) } else { self.mex_in_marks(index) };
        let widen = self.exit(Status::Widen);
        self.leave_when(value, IntCC::UnsignedGreaterThanOrEqual, self.width.limit.into(), widen);
        let raw = self.builder.ins().bor_imm_s(value, -1 << (8 * self.width.bytes() - 1));
        let kind = self.cell_type();
        let narrow = self.builder.ins().ireduce(kind, raw);
        self.builder.ins().store(trusted(), narrow, address, 0);

        self.enter(next);
        self.advance(last_axis, member.lines.len() as i64 + 1, head);
    }

    fn advance(&mut self, last_axis: i32, steps: i64, head: Block) {
        let fuel = self.read(register!(fuel));
        let fuel = self.builder.ins().iadd_imm_s(fuel, -steps);
        self.write(register!(fuel), fuel);
        let (at, last) = (self.read(last_axis), self.read(register!(last)));
        let is_last = self.builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, at, last);
        let (done, pause) = (self.exit(Status::Done), self.exit(Status::Pause));
        self.leave_if(is_last, done);
        let next_cell = self.builder.ins().iadd_imm_s(at, 1);
        self.write(last_axis, next_cell);
        self.leave_when(fuel, IntCC::SignedLessThan, 0, pause);
        self.builder.ins().jump(head, &[]);
    }

    fn mark_options(&mut self, member: usize, mark: &mut dyn FnMut(&mut Self, Value)) {
        let lines = &self.members[member].lines;
        for line in lines {
            self.unrolled = line
                .clauses
                .iter()
                .rev()
                .find(|clause| !matches!(clause, Clause::If(_) | Clause::Let(..)))
                .filter(|_| lines.len() <= MOST_UNROLLED_LINES && line.expressions().iter().all(|expr| is_light(expr)))
                .and_then(|clause| clause.slots().first().copied());
            self.clauses(&line.clauses, &mut |this| this.option(&line.leaves, mark));
        }
        let (misses, missing) = (self.read(register!(miss_words)), self.exit(Status::Missing));
        self.leave_if(misses, missing);
    }

    fn mex_in_register(&mut self, member: usize) -> Value {
        let seen = self.builder.declare_var(I64);
        let none = self.constant(0).value;
        self.builder.def_var(seen, none);
        self.mark_options(member, &mut |this, raw| {
            // A shift reads only the low six bits, which are the value.
            let one = this.constant(1).value;
            let (bit, before) = (this.builder.ins().ishl(one, raw), this.builder.use_var(seen));
            let after = this.builder.ins().bor(before, bit);
            this.builder.def_var(seen, after);
        });
        let seen = self.builder.use_var(seen);
        let unseen = self.builder.ins().bnot(seen);
        self.builder.ins().ctz(unseen)
    }

    fn mex_in_marks(&mut self, member: usize) -> Value {
        let (marks, stamp) = (self.read(register!(marks)), self.read(register!(stamp)));
        let pause = self.exit(Status::Pause);
        self.leave_when(stamp, IntCC::UnsignedGreaterThanOrEqual, u8::MAX.into(), pause);
        let stamp = self.builder.ins().iadd_imm_s(stamp, 1);
        self.write(register!(stamp), stamp);
        // Read back, or the addition would be repeated for each mark.
        let stamp = self.builder.ins().load(I8, trusted(), self.registers, register!(stamp));
        self.mark_options(member, &mut |this, raw| {
            let value = this.builder.ins().band_imm_s(raw, i64::from(this.width.limit) - 1);
            let address = this.builder.ins().iadd(marks, value);
            this.builder.ins().store(trusted(), stamp, address, 0);
        });

        // Sixteen marks at a time. Those past the limit are never set, so the scan ends.
        let (scan, found) = (self.block(), self.block());
        let cursor = self.builder.declare_var(I64);
        self.builder.def_var(cursor, marks);
        let stamps = self.builder.ins().splat(I8X16, stamp);
        self.enter(scan);
        let at = self.builder.use_var(cursor);
        let sixteen = self.builder.ins().load(I8X16, trusted(), at, 0);
        let unmarked = self.builder.ins().icmp(IntCC::NotEqual, sixteen, stamps);
        let bits = self.builder.ins().vhigh_bits(I32, unmarked);
        let next_sixteen = self.builder.ins().iadd_imm_s(at, 16);
        self.builder.def_var(cursor, next_sixteen);
        self.builder.ins().brif(bits, found, &[], scan, &[]);
        self.builder.switch_to_block(found);
        let (whole, lane) = (self.builder.ins().isub(at, marks), self.builder.ins().ctz(bits));
        let lane = self.builder.ins().uextend(I64, lane);
        self.builder.ins().iadd(whole, lane)
    }
}
