//! Some functions in machine code, with all that they point to.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, Value};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module};

use super::emitter::Emitter;
use super::interface::{Escape, SlabInfo, Width};
use super::search::Program;
use crate::shape::Member;

/// What a function is about: a table, or a search.
pub(super) struct Subject<'a> {
    pub members: &'a [Member],
    pub slabs: &'a [SlabInfo],
    pub width: Width,
    pub program: Option<&'a mut Program>,
}

pub(super) struct Functions {
    /// It is there until it is dropped.
    pub module: Option<JITModule>,
    defined: Vec<FuncId>,
    /// Of the last function.
    pub escapes: Vec<Escape>,
    /// The constant lists that the code points into.
    lists: Vec<Vec<i64>>,
}

impl Functions {
    /// `None` where there is no code generator for the machine.
    pub fn new() -> Option<Functions> {
        let mut flags = settings::builder();
        flags.set("opt_level", "speed").ok()?;
        // Windows grows a stack by one page at a time, so a large frame must touch its pages in order.
        flags.set("enable_probestack", "true").ok()?;
        flags.set("probestack_strategy", "inline").ok()?;
        flags.set("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }).ok()?;
        let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
        if isa.pointer_type() != I64 || isa.name() == "s390x" {
            return None;
        }
        let module = JITModule::new(JITBuilder::with_isa(isa, cranelift_module::default_libcall_names()));
        Some(Functions { module: Some(module), defined: Vec::new(), escapes: Vec::new(), lists: Vec::new() })
    }

    /// Adds a function from the registers and so many more words to a word. `emit` gets those words.
    pub fn define(&mut self, subject: Subject, words: usize, emit: impl FnOnce(&mut Emitter, &[Value])) -> Option<()> {
        let module = self.module.as_mut()?;
        let mut context = module.make_context();
        context.func.signature.params = vec![AbiParam::new(I64); 1 + words];
        context.func.signature.returns.push(AbiParam::new(I64));

        let mut scratch = FunctionBuilderContext::new();
        let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
        let entry = builder.create_block();
        builder.append_block_params_for_function_params(entry);
        builder.switch_to_block(entry);
        let arguments = builder.block_params(entry).to_vec();
        let mut emitter = Emitter::new(builder, module.target_config().default_call_conv, arguments[0], subject);
        emit(&mut emitter, &arguments[1..]);
        emitter.builder.seal_all_blocks();
        emitter.builder.finalize(module.target_config());
        self.escapes = emitter.escapes;
        self.lists.extend(emitter.lists);

        let function = module.declare_anonymous_function(&context.func.signature).ok()?;
        let defined = module.define_function(function, &mut context);
        debug_assert!(defined.is_ok(), "{defined:?}");
        self.defined.push(function);
        defined.ok()
    }

    /// Makes the functions ready to run, unless the system forbids it.
    pub fn entries(&mut self) -> Option<Vec<*const u8>> {
        let module = self.module.as_mut()?;
        module.finalize_definitions().ok()?;
        Some(self.defined.iter().map(|&function| module.get_finalized_function(function)).collect())
    }
}
