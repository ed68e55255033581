//! A formula as a person would put it: how hard it is to read, a plainer form of it, its text, and its words.

mod effort;
mod simplify;
mod text;
mod words;

pub(crate) use effort::reading_effort;
pub(crate) use simplify::{in_order, is_same, simplified, sum_of, without_negative_bits};
pub(crate) use text::{LONGEST_READABLE, for_people};
pub(crate) use words::in_words;
