//! The code of a search: a function for each game, which lists the options of a position, and one for each function
//! of the rule that they call.

use std::sync::Arc;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, Value};

use super::cost::Cost;
use super::emitter::{Emitter, Word, register, trusted};
use super::functions::{Functions, Subject};
use super::heap::Heap;
use super::helpers;
use super::interface::Width;
use super::runtime::{self, NO_WORD, SearchCode};
use crate::base::Budget;
use crate::rules::program::{Clause, Definition, Expr, Form, GameId, Parameter, Play};
use crate::rules::{Interpreter, Rules};
use crate::shape::Slice;

/// A constant that takes longer leaves the search to the interpreter.
const STEPS_FOR_CONSTANTS: u64 = 4_000_000;
/// Each is written out in place, so an alias must not name itself.
const MOST_ALIASES: usize = 16;

/// What the functions of a search share while they are emitted.
pub(super) struct Program {
    rules: Rules,
    slices: Arc<[Slice]>,
    /// For the constants.
    trial: Budget,
    constants: Heap,
    expressions: Vec<Arc<Expr>>,
    /// The definitions that some code calls.
    called: indexmap::IndexSet<usize>,
    /// The table that will hold the address of each definition's code.
    addresses: i64,
    aliases: usize,
}

impl Program {
    fn subject(&mut self) -> Subject<'_> {
        Subject { members: &[], slabs: &[], width: Width::NARROWEST, program: Some(self) }
    }
}

/// `None` if the rule is too large, or the machine cannot run generated code.
pub(crate) fn compile_search(rules: &Rules, slices: &[Slice], budget: &Budget) -> Option<SearchCode> {
    let cost = Cost::of_search(rules, slices[0].game);
    if !cost.is_worth_paying(budget.steps_left(), budget) || budget.spend(cost.steps()).is_err() {
        return None;
    }
    let (mut module, mut definitions) = (Functions::new()?, vec![std::ptr::null::<u8>(); rules.definitions().len()]);
    let mut program = Program {
        rules: rules.clone(),
        slices: slices.into(),
        trial: budget.trial(STEPS_FOR_CONSTANTS),
        constants: Heap::allocated(),
        expressions: Vec::new(),
        called: Default::default(),
        addresses: definitions.as_ptr().expose_provenance() as i64,
        aliases: 0,
    };
    for slice in slices {
        module.define(program.subject(), 0, |emitter, _| emitter.options(slice))?;
    }
    let mut defined = 0;
    while let Some(&index) = program.called.get_index(defined) {
        let definition = &rules.definitions()[index];
        module.define(program.subject(), definition.parameters.len(), |emitter, words| {
            emitter.definition(definition, words)
        })?;
        defined += 1;
    }
    let mut members = module.entries()?;
    program.called.iter().zip(members.split_off(slices.len())).for_each(|(&index, entry)| definitions[index] = entry);
    Some(SearchCode {
        members,
        most_axes: slices.iter().map(|slice| slice.axes().count()).max().unwrap_or(0),
        constants: program.constants.words[..program.constants.top].to_vec(),
        _pointed_to: (module, definitions, program.expressions),
    })
}

impl Emitter<'_> {
    fn program(&mut self) -> &mut Program {
        self.program.as_mut().expect("only the code of a search has values of any type")
    }

    pub fn constant_value(&mut self, expr: &Expr) -> Value {
        let program = self.program();
        let value = Interpreter::new(&program.rules, &program.trial).value(expr);
        match value.ok().and_then(|value| program.constants.stored(&value)) {
            Some(word) => self.constant(word).value,
            None => self.no_value(),
        }
    }

    /// The address of an expression that lives as long as the code.
    pub fn keep_expression(&mut self, expr: Expr) -> Value {
        let expr = Arc::new(expr);
        let address = Arc::as_ptr(&expr).expose_provenance() as i64;
        self.program().expressions.push(expr);
        self.constant(address).value
    }

    fn add_to(&mut self, register: i32, amount: i64) -> Value {
        let before = self.read(register);
        let after = self.builder.ins().iadd_imm_s(before, amount);
        self.write(register, after);
        after
    }

    /// Emits `body` in a frame of its own.
    fn in_frame(
        &mut self,
        arguments: &[Word],
        parameters: &[Parameter],
        slots: usize,
        body: &mut dyn FnMut(&mut Self),
    ) {
        let variables = std::mem::replace(&mut self.variables, vec![None; slots]);
        let stored = std::mem::replace(&mut self.stored, vec![None; slots]);
        let bounds = std::mem::replace(&mut self.bounds, vec![Default::default(); slots]);
        for (slot, (word, parameter)) in arguments.iter().zip(parameters).enumerate() {
            if parameter.is_list { self.stored[slot] = Some(word.value) } else { self.define(slot, word.clone()) }
        }
        body(self);
        (self.variables, self.stored, self.bounds) = (variables, stored, bounds);
    }

    fn definition(&mut self, definition: &Definition, arguments: &[Value]) {
        for counter in [register!(calls_left), register!(depth_left)] {
            let left = self.add_to(counter, -1);
            self.interpret_when(left, IntCC::SignedLessThan, 0);
        }
        self.pay(2);
        // A loop in it may be inside one of its caller.
        self.loop_depth = 1;
        let arguments: Vec<Word> = arguments.iter().map(|&word| Word::unknown(word)).collect();
        self.in_frame(&arguments, &definition.parameters, definition.slots, &mut |this| {
            let result = this.any_value(&definition.body);
            this.add_to(register!(depth_left), 1);
            this.builder.ins().return_(&[result]);
        });
        self.end_exits(|_| NO_WORD);
    }

    pub fn call_definition(&mut self, index: usize, arguments: &[Expr]) -> Value {
        let program = self.program();
        program.called.insert(index);
        let (rules, place) = (program.rules.clone(), program.addresses + 8 * index as i64);
        let parameters = &rules.definitions()[index].parameters;
        let mut words = vec![self.registers];
        words.extend(
            arguments.iter().zip(parameters).map(|(argument, parameter)| self.argument(argument, parameter).value),
        );
        let place = self.constant(place).value;
        let address = self.builder.ins().load(I64, trusted(), place, 0);
        let result = self.call_at(address, &words);
        self.interpret_when(result, IntCC::Equal, NO_WORD);
        result
    }

    fn options(&mut self, slice: &Slice) {
        let rules = self.program().rules.clone();
        let game = rules.game(slice.game);
        let (passed, mut axis, mut arguments) = (self.read(register!(passed)), 0, Vec::new());
        for (fixed, parameter) in slice.fixed.iter().zip(&game.parameters) {
            arguments.push(match fixed {
                Some(value) => self.argument(&Expr::literal(value.clone()), parameter),
                None => Word::within(self.builder.ins().load(I64, trusted(), passed, 8 * axis), 0, i64::MAX),
            });
            axis += i32::from(fixed.is_none());
        }
        self.in_frame(&arguments, &game.parameters, game.slots, &mut |this| {
            for line in game.lines() {
                this.program().aliases = 0;
                this.line(&line.clauses, &line.leaves);
            }
        });
        let done = self.constant(0).value;
        self.builder.ins().return_(&[done]);
        self.end_exits(|_| NO_WORD);
    }

    /// What is built for one way through a clause is garbage after it.
    fn line(&mut self, clauses: &[Clause], leaves: &Form) {
        let top = self.read(register!(host.heap.top));
        match clauses.split_at_checked(1) {
            Some((first, rest)) => self.clauses(first, &mut |this| this.line(rest, leaves)),
            None => self.listed_move(leaves),
        }
        self.write(register!(host.heap.top), top);
    }

    fn listed_move(&mut self, leaves: &Form) {
        let (parts, one, dropped, done) =
            (self.read(register!(parts)), self.constant(1).value, self.block(), self.block());
        self.leave_parts(leaves, one, dropped);
        self.add_to(register!(host.listing.options), 1);
        self.jump_then(done, dropped);
        self.write(register!(parts), parts);
        self.enter(done);
        // One move may take as long as a whole loop of a table.
        let (fuel, empty, ready) = (self.read(register!(fuel)), self.cold_block(), self.block());
        self.leave_when(fuel, IntCC::SignedLessThan, 0, empty);
        self.jump_then(ready, empty);
        let refuelled = self.call(runtime::refuel as *const (), &[self.registers]);
        self.interpret_when(refuelled, IntCC::Equal, 0);
        self.enter(ready);
    }

    /// Only the lowest bit of `copies` counts. It goes to `dropped` at a part that lies outside its game.
    fn leave_parts(&mut self, form: &Form, copies: Value, dropped: Block) {
        match form {
            Form::Outside => self.leave(dropped),
            Form::Game(game, arguments, _) => self.leave_game(*game, arguments, copies, dropped),
            Form::Sum(parts) => parts.iter().for_each(|part| self.leave_parts(part, copies, dropped)),
            Form::Each(inner, clauses) => self.clauses(clauses, &mut |this| this.leave_parts(inner, copies, dropped)),
            Form::If(condition, branches) => {
                let (otherwise, done) = (self.block(), self.block());
                self.leave_unless(condition, true, otherwise);
                self.leave_parts(&branches[0], copies, dropped);
                self.jump_then(done, otherwise);
                self.leave_parts(&branches[1], copies, dropped);
                self.enter(done);
            }
            Form::Copies(count, inner) => {
                let (count, done) = (self.word(count), self.block());
                let count = self.require(count, 0, i64::MAX).value;
                self.leave_when(count, IntCC::Equal, 0, done);
                let copies = self.builder.ins().band(copies, count);
                self.leave_parts(inner, copies, dropped);
                self.enter(done);
            }
        }
    }

    fn leave_game(&mut self, id: GameId, arguments: &[Expr], copies: Value, dropped: Block) {
        let (rules, slices) = (self.program().rules.clone(), self.program().slices.clone());
        let (game, member) = (rules.game(id), slices.iter().position(|slice| slice.game == id));
        let mut words: Vec<Word> =
            arguments.iter().zip(&game.parameters).map(|(own, kind)| self.argument(own, kind)).collect();
        for (word, _) in words.iter_mut().zip(&game.parameters).filter(|(word, kind)| !kind.is_list && word.low < 0) {
            self.leave_when(word.value, IntCC::SignedLessThan, 0, dropped);
            (word.low, word.high) = (0, word.high.max(0));
        }
        match member {
            Some(member) => self.add_part(member, &slices[member], &words, copies, dropped),
            None => {
                for (word, _) in words.iter().zip(&game.parameters).filter(|(_, kind)| kind.is_list) {
                    let has_negative = self.helper(helpers::has_negative as *const (), &[word.value]);
                    self.leave_if(has_negative, dropped);
                }
            }
        }
        self.in_frame(&words, &game.parameters, game.slots, &mut |this| {
            game.condition.iter().for_each(|condition| this.leave_unless(condition, true, dropped));
            if let Play::Alias(named) = &game.play {
                this.program().aliases += 1;
                if this.program().aliases > MOST_ALIASES {
                    this.give_up()
                } else {
                    this.leave_parts(named, copies, dropped)
                }
            }
        });
    }

    fn add_part(&mut self, member: usize, slice: &Slice, arguments: &[Word], copies: Value, dropped: Block) {
        if slice.fixed.iter().flatten().any(|fixed| fixed.has_negative()) {
            return self.leave(dropped);
        }
        let (member, start) = (self.constant(member as i64).value, self.stack_top());
        slice.axes().for_each(|slot| self.push(arguments[slot].value));
        let is_inside = self.helper(helpers::add_part as *const (), &[member, start, copies]);
        self.leave_when(is_inside, IntCC::Equal, 0, dropped);
    }
}
