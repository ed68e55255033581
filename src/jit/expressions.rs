//! Machine code for integer expressions and conditions. The rest is handed to the interpreter, piece by piece.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, Value};

use super::emitter::{Emitter, Word, trusted};
use super::interface::{Status, Wanted};
use super::runtime;
use crate::rules::Function;
use crate::rules::program::{Comparison, Expr, ExprKind, Index, Operator, Slot};

/// A longer list is searched by the interpreter.
const MOST_COMPARED: usize = 32;

impl Emitter<'_> {
    pub fn word(&mut self, expr: &Expr) -> Word {
        self.native_word(expr).unwrap_or_else(|| Word::unknown(self.escape(expr, Wanted::Word)))
    }

    /// Emits nothing if it returns `None`.
    fn native_word(&mut self, expr: &Expr) -> Option<Word> {
        Some(match &expr.kind {
            ExprKind::Const(value) => self.constant(value.small()?),
            ExprKind::Local(slot) => self.variables[*slot].clone()?,
            ExprKind::Arithmetic(operator, pair) => {
                let (left, right) = (self.word(&pair[0]), self.word(&pair[1]));
                self.arithmetic(*operator, left, right)
            }
            ExprKind::Let(slot, pair) => {
                self.bind(*slot, &pair[0]);
                self.word(&pair[1])
            }
            ExprKind::If(three) => self.choice(three),
            ExprKind::Index(list, index) => {
                let (words, Index::FromStart(index)) = (list.constant_words()?, &**index) else { return None };
                let (low, high) = (*words.iter().min()?, *words.iter().max()?);
                let index = self.word(index);
                let index = self.require(index, 0, words.len() as i64 - 1);
                let address = self.keep(words);
                Word::within(self.load_item(address, index.value), low, high)
            }
            ExprKind::Builtin(function, arguments) => self.builtin(*function, &arguments[0])?,
            _ => return None,
        })
    }

    pub fn load_item(&mut self, list: Value, index: Value) -> Value {
        let offset = self.builder.ins().ishl_imm_s(index, 3);
        let address = self.builder.ins().iadd(list, offset);
        self.builder.ins().load(I64, trusted(), address, 0)
    }

    pub fn is_word(&self, expr: &Expr) -> bool {
        expr.is_plainly_integer(&|slot| self.variables[slot].is_some())
    }

    pub fn bind(&mut self, slot: Slot, value: &Expr) {
        let is_extreme = matches!(&value.kind, ExprKind::Builtin(Function::Min | Function::Max, _));
        self.variables[slot] = (is_extreme || self.is_word(value)).then(|| self.word(value));
        if self.variables[slot].is_none() {
            self.escape(value, Wanted::Stored(slot));
        }
    }

    fn choice(&mut self, [condition, yes, no]: &[Expr; 3]) -> Word {
        let result = self.builder.declare_var(I64);
        let (otherwise, done) = (self.block(), self.block());
        self.leave_unless(condition, true, otherwise);
        let yes = self.word(yes);
        self.builder.def_var(result, yes.value);
        self.jump_then(done, otherwise);
        let no = self.word(no);
        self.builder.def_var(result, no.value);
        self.enter(done);
        Word::within(self.builder.use_var(result), yes.low.min(no.low), yes.high.max(no.high))
    }

    fn builtin(&mut self, function: Function, argument: &Expr) -> Option<Word> {
        use Function::*;
        match function {
            Abs | Isqrt | Popcount | BitLength | TrailingZeros | TrailingOnes => {
                let argument = self.word(argument);
                Some(self.function(function, argument))
            }
            Len if self.program.is_some() => Some(self.list(argument).length),
            Len | Sum | Xor | Gcd | Min | Max => Some(self.reduce(function, argument)),
            _ => None,
        }
    }

    fn reduce(&mut self, function: Function, list: &Expr) -> Word {
        let start = match function {
            Function::Min => i64::MAX,
            Function::Max => i64::MIN,
            _ => 0,
        };
        let total = self.builder.declare_var(I64);
        let first = self.constant(start).value;
        self.builder.def_var(total, first);
        let step = &mut |this: &mut Self, item: Word| {
            let so_far = Word::unknown(this.builder.use_var(total));
            let next = match function {
                Function::Len => this.builder.ins().iadd_imm_s(so_far.value, 1),
                Function::Gcd => {
                    this.pay(runtime::TURNS_PER_GCD);
                    this.call_on_words(runtime::gcd as *const (), &[so_far.value, item.value]).value
                }
                Function::Sum => this.arithmetic(Operator::Add, so_far, item).value,
                Function::Xor => this.arithmetic(Operator::Xor, so_far, item).value,
                Function::Min => this.arithmetic(Operator::Min, so_far, item).value,
                _ => this.arithmetic(Operator::Max, so_far, item).value,
            };
            this.builder.def_var(total, next);
        };
        match &list.kind {
            ExprKind::List(items) => items.iter().for_each(|item| {
                let item = self.word(item);
                step(self, item);
            }),
            _ => self.each_item(list, step),
        }
        let result = self.builder.use_var(total);
        if start != 0 {
            // The list may have been empty, which is an error.
            self.interpret_when(result, IntCC::Equal, start);
        }
        Word::unknown(result)
    }

    /// Goes on if `condition` has the `wanted` truth, and to `target` if not.
    pub fn leave_unless(&mut self, condition: &Expr, wanted: bool, target: Block) {
        match &condition.kind {
            ExprKind::Not(inner) => self.leave_unless(inner, !wanted, target),
            ExprKind::And(pair) | ExprKind::Or(pair) if matches!(condition.kind, ExprKind::And(_)) == wanted => {
                pair.iter().for_each(|side| self.leave_unless(side, wanted, target));
            }
            ExprKind::And(pair) | ExprKind::Or(pair) => {
                let decided = self.block();
                self.leave_unless(&pair[0], !wanted, decided);
                self.leave_unless(&pair[1], wanted, target);
                self.enter(decided);
            }
            ExprKind::Let(slot, pair) => {
                self.bind(*slot, &pair[0]);
                self.leave_unless(&pair[1], wanted, target);
            }
            ExprKind::If(three) => {
                let (otherwise, done) = (self.block(), self.block());
                self.leave_unless(&three[0], true, otherwise);
                self.leave_unless(&three[1], wanted, target);
                self.jump_then(done, otherwise);
                self.leave_unless(&three[2], wanted, target);
                self.enter(done);
            }
            ExprKind::Builtin(function @ (Function::Any | Function::All), list)
                if let ExprKind::Comprehension(body, clauses) = &list[0].kind =>
            {
                let (deciding, passed) = (*function == Function::Any, self.block());
                let (found, exhausted) = if deciding == wanted { (passed, target) } else { (target, passed) };
                self.clauses(clauses, &mut |this| this.leave_unless(body, !deciding, found));
                self.jump_then(exhausted, passed);
            }
            _ => {
                let holds = self.flag(condition).unwrap_or_else(|| self.escape(condition, Wanted::Truth));
                let next = self.block();
                let (yes, no) = if wanted { (next, target) } else { (target, next) };
                self.builder.ins().brif(holds, yes, &[], no, &[]);
                self.builder.switch_to_block(next);
            }
        }
    }

    /// A simple condition as a value that is not 0 when it holds. Emits nothing if it returns `None`.
    fn flag(&mut self, condition: &Expr) -> Option<Value> {
        match &condition.kind {
            ExprKind::Const(value) => Some(self.constant(value.truth().ok()?.into()).value),
            // If one side is an integer the other must be, or the interpreter will have its say.
            ExprKind::Compare(comparison, pair) if pair.iter().any(|side| self.is_word(side)) => {
                Some(self.compare(*comparison, pair))
            }
            ExprKind::Builtin(Function::IsPrime, argument) => {
                let number = self.word(&argument[0]).value;
                self.pay(runtime::TURNS_PER_PRIME_TEST);
                Some(self.call(runtime::is_prime as *const (), &[number]))
            }
            ExprKind::Contains(pair) => {
                let words = pair[1].constant_words().filter(|words| (1..=MOST_COMPARED).contains(&words.len()))?;
                let item = self.word(&pair[0]).value;
                let tests: Vec<Value> =
                    words.iter().map(|&word| self.builder.ins().icmp_imm_s(IntCC::Equal, item, word)).collect();
                tests.into_iter().reduce(|a, b| self.builder.ins().bor(a, b))
            }
            _ => None,
        }
    }

    fn compare(&mut self, comparison: Comparison, [left, right]: &[Expr; 2]) -> Value {
        let left = match &left.kind {
            ExprKind::Arithmetic(Operator::Remainder, pair)
                if comparison == Comparison::Equal && right.small() == Some(0) =>
            {
                let (number, divisor) = (self.word(&pair[0]), self.word(&pair[1]));
                if let Some(divides) = divisor.as_constant().and_then(|divisor| self.divides(divisor, &number)) {
                    return divides;
                }
                self.arithmetic(Operator::Remainder, number, divisor)
            }
            _ => self.word(left),
        };
        let right = self.word(right);
        self.builder.ins().icmp(condition_code(comparison), left.value, right.value)
    }

    /// Hands the whole cell to the interpreter.
    pub fn give_up(&mut self) {
        let target = self.exit(Status::Interpret);
        self.leave(target);
    }
}

pub(super) fn condition_code(comparison: Comparison) -> IntCC {
    match comparison {
        Comparison::Less => IntCC::SignedLessThan,
        Comparison::AtMost => IntCC::SignedLessThanOrEqual,
        Comparison::Greater => IntCC::SignedGreaterThan,
        Comparison::AtLeast => IntCC::SignedGreaterThanOrEqual,
        Comparison::Equal => IntCC::Equal,
        Comparison::Unequal => IntCC::NotEqual,
    }
}
