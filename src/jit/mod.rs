//! Rules to machine code: for each game a function that fills a row of its table, or one that lists a position's options.
//!
//! The loops that call the code are in `engine/table/native/` and `engine/compiled.rs`. Without the feature `jit` only
//! the types that the two sides share are built, and [`compile`] and [`compile_search`] decline every rule.
#![cfg_attr(not(feature = "jit"), allow(dead_code, reason = "much of what is shared is read by the code alone"))]

mod cost;
mod heap;
mod interface;
mod lister;
mod packing;

#[cfg(not(feature = "jit"))]
mod absent;
#[cfg(feature = "jit")]
mod arithmetic;
#[cfg(feature = "jit")]
mod compile;
#[cfg(feature = "jit")]
mod emitter;
#[cfg(feature = "jit")]
mod expressions;
#[cfg(feature = "jit")]
mod functions;
#[cfg(feature = "jit")]
mod helpers;
#[cfg(feature = "jit")]
mod lists;
#[cfg(feature = "jit")]
mod loops;
#[cfg(feature = "jit")]
mod moves;
#[cfg(feature = "jit")]
mod runtime;
#[cfg(feature = "jit")]
mod search;

#[cfg(not(feature = "jit"))]
pub(crate) use self::absent::{Code, SearchCode, compile, compile_search};
pub(crate) use self::cost::Cost;
pub(crate) use self::heap::Heap;
pub(crate) use self::interface::{Registers, SlabInfo, Status, Width, record_words};
pub(crate) use self::lister::{OptionLister, not_compiled};
#[cfg(feature = "jit")]
pub(crate) use self::{
    compile::compile,
    runtime::{Code, SearchCode},
    search::compile_search,
};

/// Whether this build has a code generator.
pub(crate) const IS_BUILT: bool = cfg!(feature = "jit");
