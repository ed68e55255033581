//! Teaching, in English and Chinese: a page on each topic, and the working of one answer.

mod block;
mod columns;
mod theorems;
mod tongue;
mod topics;
mod working;

pub use block::Block;
pub use topics::Topic;

use crate::base::Tongue;
