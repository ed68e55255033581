//! The state of code generation, and the small steps that all of it is made of.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{AbiParam, Block, InstBuilder, MemFlagsData, Signature, Value, types::I64};
use cranelift_codegen::isa::CallConv;
use cranelift_frontend::FunctionBuilder;

use super::functions::Subject;
use super::interface::{Escape, SlabInfo, Status, Wanted, Width};
use super::runtime;
use super::search::Program;
use crate::rules::Affine;
use crate::rules::program::{Expr, Slot};
use crate::shape::Member;

/// A machine integer, with what is known of it at compile time. That removes most checks.
#[derive(Clone)]
pub(super) struct Word {
    pub value: Value,
    pub low: i64,
    pub high: i64,
    /// What it equals, in terms of axes and loop variables.
    pub form: Option<Affine>,
    /// Forms that it is known not to exceed.
    pub ceilings: Vec<Affine>,
}

impl Word {
    pub fn within(value: Value, low: i64, high: i64) -> Word {
        Word { value, low, high, form: None, ceilings: Vec::new() }
    }

    pub fn unknown(value: Value) -> Word {
        Word::within(value, i64::MIN, i64::MAX)
    }

    pub fn as_constant(&self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn upper_forms(&self) -> Vec<Affine> {
        self.form.iter().chain(&self.ceilings).cloned().collect()
    }
}

/// The bounds of a loop variable, in terms of those outside it.
#[derive(Clone, Default)]
pub(super) struct Bounds {
    pub floor: Option<Affine>,
    pub ceilings: Vec<Affine>,
}

pub(super) struct Emitter<'a> {
    pub builder: FunctionBuilder<'a>,
    pub convention: CallConv,
    /// These three are of the code of a table.
    pub members: &'a [Member],
    pub slabs: &'a [SlabInfo],
    pub width: Width,
    /// Of the code of a search, which has lists of its own and leaves no variable to the interpreter.
    pub program: Option<&'a mut Program>,
    pub registers: Value,
    /// A variable without a word lives in the interpreter's frame, or in a search is stored as a value of any type.
    pub variables: Vec<Option<Word>>,
    pub stored: Vec<Option<Value>>,
    pub bounds: Vec<Bounds>,
    pub loop_depth: usize,
    /// The variable of the loop that is worth unrolling.
    pub unrolled: Option<Slot>,
    /// Set while emitting code that rarely runs, to keep it out of the way of the loops.
    pub is_cold: bool,
    /// Set while the expressions are those of another frame, where the interpreter cannot help.
    pub is_foreign: bool,
    pub escapes: Vec<Escape>,
    pub lists: Vec<Vec<i64>>,
    pub exits: Vec<(Status, Block)>,
}

/// The offset of a field of `Registers`.
macro_rules! register {
    ($($field:ident).+) => {
        std::mem::offset_of!(super::interface::Registers, $($field).+) as i32
    };
}
pub(super) use register;

pub(super) fn trusted() -> MemFlagsData {
    MemFlagsData::new().with_notrap()
}

impl<'a> Emitter<'a> {
    pub fn new(builder: FunctionBuilder<'a>, convention: CallConv, registers: Value, subject: Subject<'a>) -> Self {
        let Subject { members, slabs, width, program } = subject;
        Emitter {
            builder,
            convention,
            members,
            slabs,
            width,
            program,
            registers,
            variables: Vec::new(),
            stored: Vec::new(),
            bounds: Vec::new(),
            loop_depth: 0,
            unrolled: None,
            is_cold: false,
            is_foreign: false,
            escapes: Vec::new(),
            lists: Vec::new(),
            exits: Vec::new(),
        }
    }

    /// Emits the blocks that `exit` has promised.
    pub fn end_exits(&mut self, returned: fn(Status) -> i64) {
        for (status, block) in std::mem::take(&mut self.exits) {
            self.builder.switch_to_block(block);
            let word = self.constant(returned(status)).value;
            self.builder.ins().return_(&[word]);
        }
    }

    pub fn constant(&mut self, number: i64) -> Word {
        let value = self.builder.ins().iconst(I64, number);
        Word { form: Affine::number(0).shifted(number), ..Word::within(value, number, number) }
    }

    pub fn read(&mut self, register: i32) -> Value {
        self.builder.ins().load(I64, trusted(), self.registers, register)
    }

    pub fn write(&mut self, register: i32, value: Value) {
        self.builder.ins().store(trusted(), value, self.registers, register);
    }

    pub fn block(&mut self) -> Block {
        if self.is_cold { self.cold_block() } else { self.builder.create_block() }
    }

    pub fn cold_block(&mut self) -> Block {
        let block = self.builder.create_block();
        self.builder.set_cold_block(block);
        block
    }

    /// The block that returns `status`.
    pub fn exit(&mut self, status: Status) -> Block {
        if let Some(&(_, block)) = self.exits.iter().find(|exit| exit.0 == status) {
            return block;
        }
        let block = self.cold_block();
        self.exits.push((status, block));
        block
    }

    /// Ends the present block with a jump, and goes on in `next`.
    pub fn jump_then(&mut self, target: Block, next: Block) {
        self.builder.ins().jump(target, &[]);
        self.builder.switch_to_block(next);
    }

    pub fn enter(&mut self, block: Block) {
        self.jump_then(block, block);
    }

    /// Jumps away for good; what is emitted next is never reached.
    pub fn leave(&mut self, target: Block) {
        let unreachable = self.block();
        self.jump_then(target, unreachable);
    }

    pub fn leave_if(&mut self, condition: Value, target: Block) {
        let next = self.block();
        self.builder.ins().brif(condition, target, &[], next, &[]);
        self.builder.switch_to_block(next);
    }

    pub fn leave_when(&mut self, value: Value, test: IntCC, bound: i64, target: Block) {
        let condition = self.builder.ins().icmp_imm_s(test, value, bound);
        self.leave_if(condition, target);
    }

    pub fn interpret_when(&mut self, value: Value, test: IntCC, bound: i64) {
        let target = self.exit(Status::Interpret);
        self.leave_when(value, test, bound, target);
    }

    /// The word, known from here on to lie in `low..=high`; otherwise the interpreter takes the cell.
    pub fn require(&mut self, word: Word, low: i64, high: i64) -> Word {
        if word.low < low {
            self.interpret_when(word.value, IntCC::SignedLessThan, low);
        }
        if word.high > high {
            self.interpret_when(word.value, IntCC::SignedGreaterThan, high);
        }
        Word { low: word.low.clamp(low, high), high: word.high.clamp(low, high), ..word }
    }

    pub fn call(&mut self, function: *const (), arguments: &[Value]) -> Value {
        let address = self.builder.ins().iconst(I64, function.expose_provenance() as i64);
        self.call_at(address, arguments)
    }

    pub fn call_at(&mut self, address: Value, arguments: &[Value]) -> Value {
        let mut signature = Signature::new(self.convention);
        signature.params = vec![AbiParam::new(I64); arguments.len()];
        signature.returns.push(AbiParam::new(I64));
        let signature = self.builder.import_signature(signature);
        let call = self.builder.ins().call_indirect(signature, address, arguments);
        self.builder.inst_results(call)[0]
    }

    /// Has the interpreter evaluate `expr`, and returns the result register.
    pub fn escape(&mut self, expr: &Expr, wanted: Wanted) -> Value {
        if self.program.is_some() {
            return self.in_heap(expr, wanted);
        }
        if self.is_foreign {
            self.give_up();
            return self.constant(0).value;
        }
        let free = expr.free_slots();
        let inputs: Vec<(Slot, Value)> =
            free.iter().filter_map(|&slot| Some((slot, self.variables[slot].as_ref()?.value))).collect();
        let is_reusable = matches!(wanted, Wanted::Words) && inputs.len() == free.len();
        let passed = self.read(register!(passed));
        for &(slot, value) in &inputs {
            self.builder.ins().store(trusted(), value, passed, 8 * slot as i32);
        }
        let index = self.constant(self.escapes.len() as i64).value;
        let inputs = inputs.iter().map(|input| input.0).collect();
        self.escapes.push(Escape { expr: expr.clone(), inputs, wanted, is_reusable });
        let succeeded = self.call(runtime::escape as *const (), &[self.registers, index]);
        self.interpret_when(succeeded, IntCC::Equal, 0);
        self.read(register!(result))
    }

    /// The address of a list that lives as long as the code.
    pub fn keep(&mut self, words: Vec<i64>) -> Value {
        let address = words.as_ptr().expose_provenance() as i64;
        self.lists.push(words);
        self.constant(address).value
    }

    /// An upper bound of a form, found by replacing each variable by its own bound, innermost first.
    pub fn greatest(&self, form: &Affine, depth: usize) -> Option<i64> {
        let Some(&(slot, coefficient)) = form.terms.last() else { return Some(form.constant) };
        let (word, bounds) = (self.variables[slot].as_ref()?, &self.bounds[slot]);
        let (number, forms) =
            if coefficient > 0 { (word.high, &bounds.ceilings[..]) } else { (word.low, bounds.floor.as_slice()) };
        let forms = forms.iter().take(if depth < 4 { 3 } else { 0 }).cloned().chain([Affine::number(number)]);
        forms.filter_map(|bound| self.greatest(&form.substitute(slot, &bound)?, depth + 1)).min()
    }

    /// Narrows a word's range by what the loops around it imply.
    pub fn refined(&self, mut word: Word) -> Word {
        if let Some(form) = &word.form {
            word.high = word.high.min(self.greatest(form, 0).unwrap_or(i64::MAX));
            word.low = word
                .low
                .max(form.times(-1).and_then(|negated| self.greatest(&negated, 0)).map_or(i64::MIN, |most| -most));
            // An empty range belongs to a loop that never runs.
            word.high = word.high.max(word.low);
        }
        word
    }
}
