//! What every other folder may use.

mod basis;
mod bits;
mod budget;
pub(crate) mod cells;
mod error;
mod gcd;
pub(crate) mod held_file;
mod instructions;
mod integer;
pub(crate) mod message;
mod nim_field;
mod nimber;
mod repetition;
mod source;
mod winner;

pub use basis::Basis;
pub(crate) use bits::Bits;
pub use budget::{Budget, Progress};
pub(crate) use budget::{Lease, Meter, Stopwatch, threads, unit};
pub(crate) use cells::volume;
pub(crate) use error::{Cause, nearest_name, unless_out_of_reach};
pub use error::{Error, ErrorKind, Result, Warning};
pub(crate) use gcd::gcd_within;
pub use instructions::Instructions;
pub(crate) use instructions::fetch;
pub use integer::Integer;
pub use message::{Face, Tongue};
pub(crate) use message::{Joint, Message, Phrase, Setting, Voice, abridged};
pub(crate) use nim_field::{nim_inverse, nim_product, nim_product_within};
pub use nimber::Nimber;
pub(crate) use nimber::{Mex, OUTSIDE, mex};
pub(crate) use repetition::shorten_repeating;
pub use source::Source;
pub(crate) use source::{Span, plain_char};
pub use winner::Winner;
