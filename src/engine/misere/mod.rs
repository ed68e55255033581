//! Misère play. Values do not add there, so each part is simplified, and then a whole sum is one position.

mod forms;
mod genus;
mod outcome;
mod reduction;

pub(crate) use forms::{Forms, Shape, ShapeSum, Tame};
