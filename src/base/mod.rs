//! What every other folder may use.

mod basis;
mod budget;
mod error;
mod instructions;
mod integer;
mod nimber;
mod source;

pub use basis::Basis;
pub use budget::{Budget, Progress};
pub(crate) use budget::{Lease, Meter};
pub(crate) use error::{Cause, nearest_name};
pub use error::{Error, ErrorKind, Result, Warning};
pub use instructions::Instructions;
pub use integer::Integer;
pub use nimber::Nimber;
pub(crate) use nimber::{Mex, OUTSIDE, mex};
pub use source::Source;
pub(crate) use source::{Span, plain_char};
