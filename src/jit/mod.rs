//! Rules to machine code: a function for each game, which fills a row of its table.
//!
//! The table and the loop that calls the code are in `engine/table/native/`. Without the feature `jit` only the types
//! that the two sides share are built, and [`compile`] declines every rule.
#![cfg_attr(not(feature = "jit"), allow(dead_code, reason = "much of what is shared is read by the code alone"))]

mod cost;
mod interface;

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
mod loops;
#[cfg(feature = "jit")]
mod moves;
#[cfg(feature = "jit")]
mod runtime;

#[cfg(not(feature = "jit"))]
pub(crate) use self::absent::{Code, compile};
pub(crate) use self::cost::Cost;
pub(crate) use self::interface::{FUEL, Host, Registers, SlabInfo, Status, Width, record_words};
#[cfg(feature = "jit")]
pub(crate) use self::{compile::compile, runtime::Code};

/// Whether this build has a code generator.
pub(crate) const IS_BUILT: bool = cfg!(feature = "jit");
