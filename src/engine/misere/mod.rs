//! Misère play. Values do not add there, so each part is simplified, and then a whole sum is one position. Or all the
//! sums of a [`Closure`] are mapped to a [`Monoid`], their quotient.

mod closure;
mod forms;
mod genus;
mod monoid;
mod outcome;
mod reduction;

pub(crate) use closure::{Atom, Closure, Row};
pub(crate) use forms::{Forms, Shape, ShapeSum, Tame};
pub(crate) use monoid::{Company, Element, IDENTITY, MOST_ELEMENTS, Monoid};
