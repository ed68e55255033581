//! Machine code for values of any type, in a search. It stands where the code of a table calls the interpreter.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};

use super::emitter::{Emitter, Word, register, trusted};
use super::expressions::condition_code;
use super::heap::{FALSE, FIRST_LIST, HEAP_WORDS, LEAST_INTEGER, STACK_END, TRUE};
use super::helpers;
use super::interface::Wanted;
use crate::rules::Function;
use crate::rules::program::{Comparison, Expr, ExprKind, Index, Parameter, Slot};

/// A list in the heap.
pub(super) struct Listed {
    word: Value,
    /// The address of its first item.
    pub items: Value,
    pub length: Word,
}

impl Emitter<'_> {
    /// What `escape` returns, without the interpreter.
    pub fn in_heap(&mut self, expr: &Expr, wanted: Wanted) -> Value {
        match (wanted, &expr.kind) {
            (Wanted::Stored(slot), _) => {
                let word = self.any_value(expr);
                self.stored[slot] = Some(word);
                word
            }
            (Wanted::Truth, ExprKind::Compare(comparison, pair)) => self.compare_values(*comparison, pair),
            (Wanted::Truth, ExprKind::Contains(pair)) => self.count_of(&pair[0], &pair[1]),
            (Wanted::Truth, _) => {
                let word = self.compound(expr);
                self.interpret_when(word, IntCC::SignedGreaterThan, TRUE);
                self.builder.ins().iadd_imm_s(word, -FALSE)
            }
            (Wanted::Word | Wanted::Words, _) => {
                let word = self.compound(expr);
                self.as_integer(word).value
            }
        }
    }

    pub fn as_integer(&mut self, word: Value) -> Word {
        self.require(Word::unknown(word), LEAST_INTEGER, i64::MAX)
    }

    pub fn any_value(&mut self, expr: &Expr) -> Value {
        if self.is_word(expr) { self.integer_value(expr).value } else { self.compound(expr) }
    }

    fn integer_value(&mut self, expr: &Expr) -> Word {
        let word = self.word(expr);
        self.require(word, LEAST_INTEGER, i64::MAX)
    }

    /// An argument of the type that its parameter has.
    pub fn argument(&mut self, expr: &Expr, parameter: &Parameter) -> Word {
        if parameter.is_list { Word::unknown(self.list(expr).word) } else { self.integer_value(expr) }
    }

    pub fn list(&mut self, expr: &Expr) -> Listed {
        let word = self.any_value(expr);
        self.as_list(word)
    }

    fn as_list(&mut self, word: Value) -> Listed {
        let first = self.constant(FIRST_LIST).value;
        let index = self.builder.ins().isub(word, first);
        self.interpret_when(index, IntCC::UnsignedGreaterThanOrEqual, HEAP_WORDS as i64);
        let address = self.address_of(index);
        let length = self.builder.ins().load(I64, trusted(), address, 0);
        let items = self.builder.ins().iadd_imm_s(address, 8);
        Listed { word, items, length: Word::within(length, 0, HEAP_WORDS as i64) }
    }

    fn address_of(&mut self, index: Value) -> Value {
        let (memory, offset) = (self.read(register!(memory)), self.builder.ins().ishl_imm_s(index, 3));
        self.builder.ins().iadd(memory, offset)
    }

    pub fn helper(&mut self, function: *const (), arguments: &[Value]) -> Value {
        self.call_on_words(function, &[&[self.registers], arguments].concat()).value
    }

    pub fn stack_top(&mut self) -> Value {
        self.read(register!(host.heap.stack_top))
    }

    pub fn push(&mut self, word: Value) {
        let top = self.stack_top();
        self.interpret_when(top, IntCC::UnsignedGreaterThanOrEqual, STACK_END as i64);
        let (address, next) = (self.address_of(top), self.builder.ins().iadd_imm_s(top, 1));
        self.builder.ins().store(trusted(), word, address, 0);
        self.write(register!(host.heap.stack_top), next);
    }

    /// A value whose form does not show that it is an integer, or that the code for integers does not cover.
    fn compound(&mut self, expr: &Expr) -> Value {
        match &expr.kind {
            ExprKind::Const(_) | ExprKind::Global(_) => self.constant_value(expr),
            ExprKind::Local(slot) => match (&self.variables[*slot], self.stored[*slot]) {
                (Some(word), _) => self.require(word.clone(), LEAST_INTEGER, i64::MAX).value,
                (None, Some(word)) => word,
                (None, None) => self.no_value(),
            },
            ExprKind::Let(slot, pair) => {
                self.bind(*slot, &pair[0]);
                self.any_value(&pair[1])
            }
            ExprKind::If(three) => {
                self.either(&three[0], &mut |this, holds| this.any_value(&three[2 - usize::from(holds)]))
            }
            _ if is_condition(expr) => {
                self.either(expr, &mut |this, holds| this.constant(if holds { TRUE } else { FALSE }).value)
            }
            ExprKind::Call(index, arguments) => self.call_definition(*index, arguments),
            ExprKind::Index(list, index) => {
                let list = self.list(list);
                let at = self.place(index, list.length.value);
                self.load_item(list.items, at)
            }
            ExprKind::Builtin(Function::Count, pair) if pair.len() == 2 => self.count_of(&pair[1], &pair[0]),
            _ if is_built_on_stack(expr) => {
                let start = self.stack_top();
                self.push_items(expr);
                self.helper(helpers::finish as *const (), &[start])
            }
            _ => self.interpreted(expr),
        }
    }

    pub fn no_value(&mut self) -> Value {
        self.give_up();
        self.constant(0).value
    }

    fn either(&mut self, condition: &Expr, branch: &mut dyn FnMut(&mut Self, bool) -> Value) -> Value {
        let (result, otherwise, done) = (self.builder.declare_var(I64), self.block(), self.block());
        self.leave_unless(condition, true, otherwise);
        let yes = branch(self, true);
        self.builder.def_var(result, yes);
        self.jump_then(done, otherwise);
        let no = branch(self, false);
        self.builder.def_var(result, no);
        self.enter(done);
        self.builder.use_var(result)
    }

    /// The operands are computed here, and the interpreter does the one operation.
    fn interpreted(&mut self, expr: &Expr) -> Value {
        let start = self.stack_top();
        for child in expr.children() {
            let operand = self.any_value(child);
            self.push(operand);
        }
        let mut slots = 0..;
        let operation = self.keep_expression(expr.map_children(&mut |_| Expr::local(slots.next().unwrap_or(0))));
        self.helper(helpers::interpret as *const (), &[operation, start])
    }

    /// An index into a list of this length.
    fn place(&mut self, index: &Index, length: Value) -> Value {
        let at = match index {
            Index::FromStart(at) => self.word(at).value,
            Index::FromEnd(back) => self.builder.ins().iadd_imm_s(length, -((*back).min(HEAP_WORDS + 1) as i64)),
        };
        let is_outside = self.builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, at, length);
        self.interpret_when(is_outside, IntCC::NotEqual, 0);
        at
    }

    /// An end of a slice.
    fn border(&mut self, index: &Index, length: Value) -> Value {
        let at = match index {
            Index::FromStart(at) => self.word(at).value,
            Index::FromEnd(back) => self.builder.ins().iadd_imm_s(length, -((*back).min(HEAP_WORDS + 1) as i64)),
        };
        let (zero, within) = (self.constant(0).value, self.builder.ins().smin(at, length));
        self.builder.ins().smax(within, zero)
    }

    /// A list that is only joined to another, or changed, is never put in the heap.
    fn push_items(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::List(items) => items.iter().for_each(|item| {
                let word = self.any_value(item);
                self.push(word);
            }),
            ExprKind::Concat(pair) => pair.iter().for_each(|side| self.push_items(side)),
            ExprKind::Comprehension(body, clauses) => self.clauses(clauses, &mut |this| {
                let word = this.any_value(body);
                this.push(word);
            }),
            ExprKind::Slice(list, ends) => {
                let list = self.list(list);
                let [from, to] = ends.each_ref().map(|end| self.border(end, list.length.value));
                let from = self.builder.ins().smin(from, to);
                self.helper(helpers::push_stretch as *const (), &[list.word, from, to]);
            }
            ExprKind::Replace(list, index, item) => self.push_replaced(list, index, item.as_deref()),
            ExprKind::Builtin(function @ (Function::Sorted | Function::Reversed), list) => {
                let start = self.stack_top();
                self.push_items(&list[0]);
                let reorder = if *function == Function::Sorted { helpers::sort } else { helpers::reverse };
                self.helper(reorder as *const (), &[start]);
            }
            _ => {
                let (list, zero) = (self.list(expr), self.constant(0).value);
                self.helper(helpers::push_stretch as *const (), &[list.word, zero, list.length.value]);
            }
        }
    }

    fn push_replaced(&mut self, list: &Expr, index: &Index, item: Option<&Expr>) {
        let start = self.stack_top();
        self.push_items(list);
        let top = self.stack_top();
        let length = self.builder.ins().isub(top, start);
        let at = self.place(index, length);
        let at = self.builder.ins().iadd(start, at);
        match item {
            Some(item) => {
                let (word, address) = (self.any_value(item), self.address_of(at));
                self.builder.ins().store(trusted(), word, address, 0);
            }
            None => _ = self.helper(helpers::remove as *const (), &[at]),
        }
    }

    fn count_of(&mut self, sought: &Expr, list: &Expr) -> Value {
        let (sought, list) = (self.any_value(sought), self.any_value(list));
        self.helper(helpers::count as *const (), &[list, sought])
    }

    fn compare_values(&mut self, comparison: Comparison, pair: &[Expr; 2]) -> Value {
        let [a, b] = pair.each_ref().map(|side| self.any_value(side));
        let (holds, of_others, done) = (self.builder.declare_var(I64), self.block(), self.block());
        let set = |this: &mut Self, a, b| {
            let flag = this.builder.ins().icmp(condition_code(comparison), a, b);
            let flag = this.builder.ins().uextend(I64, flag);
            this.builder.def_var(holds, flag);
        };
        let least = self.builder.ins().smin(a, b);
        self.leave_when(least, IntCC::SignedLessThan, LEAST_INTEGER, of_others);
        set(self, a, b);
        self.jump_then(done, of_others);
        let (order, zero) = (self.helper(helpers::compare as *const (), &[a, b]), self.constant(0).value);
        set(self, order, zero);
        self.enter(done);
        self.builder.use_var(holds)
    }

    /// A loop over a list of any items, each of which is unpacked if there are several slots.
    pub fn each_value(&mut self, slots: &[Slot], list: &Expr, body: &mut dyn FnMut(&mut Self)) {
        let list = self.list(list);
        self.each_index(list.length.value, &mut |this, index| {
            let item = this.load_item(list.items, index.value);
            let tuple = (slots.len() > 1).then(|| this.as_list(item));
            if let Some(tuple) = &tuple {
                this.interpret_when(tuple.length.value, IntCC::NotEqual, slots.len() as i64);
            }
            for (field, &slot) in (0..).zip(slots) {
                let word = tuple
                    .as_ref()
                    .map_or(item, |tuple| this.builder.ins().load(I64, trusted(), tuple.items, 8 * field));
                (this.variables[slot], this.stored[slot]) = (None, Some(word));
            }
            body(this);
        });
    }
}

fn is_condition(expr: &Expr) -> bool {
    use ExprKind::*;
    match &expr.kind {
        Compare(..) | Contains(_) | Not(_) | And(_) | Or(_) | Builtin(Function::IsPrime, _) => true,
        Builtin(Function::Any | Function::All, list) => matches!(list[0].kind, Comprehension(..)),
        _ => false,
    }
}

fn is_built_on_stack(expr: &Expr) -> bool {
    use ExprKind::*;
    matches!(
        expr.kind,
        List(_)
            | Concat(_)
            | Comprehension(..)
            | Slice(..)
            | Replace(..)
            | Builtin(Function::Sorted | Function::Reversed, _)
    )
}
