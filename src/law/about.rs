//! The two things that a law can tell.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::base::Integer;

/// What a law tells. A law of outcomes is a function too: 1 where a position is lost, and 0 where it is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum About {
    Values,
    Outcomes,
}

impl About {
    pub const BOTH: [About; 2] = [About::Values, About::Outcomes];

    /// The laws that tell this much, the most direct first.
    pub fn told_by(self) -> &'static [About] {
        match self {
            About::Values => &[About::Values],
            About::Outcomes => &[About::Outcomes, About::Values],
        }
    }
}

/// One thing for the values, and one for the outcomes.
#[derive(Clone, Default)]
pub(crate) struct ByAbout<T> {
    pub values: T,
    pub outcomes: T,
}

impl<T> Index<About> for ByAbout<T> {
    type Output = T;

    fn index(&self, about: About) -> &T {
        match about {
            About::Values => &self.values,
            About::Outcomes => &self.outcomes,
        }
    }
}

impl<T> IndexMut<About> for ByAbout<T> {
    fn index_mut(&mut self, about: About) -> &mut T {
        match about {
            About::Values => &mut self.values,
            About::Outcomes => &mut self.outcomes,
        }
    }
}

/// What is known, or said, of one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Truth {
    Value(Integer),
    /// The value is not 0.
    Won,
}

impl Truth {
    pub const LOST: Truth = Truth::Value(Integer::ZERO);

    /// What a law means when it gives a number.
    pub fn given(about: About, number: Integer) -> Truth {
        match about {
            About::Values => Truth::Value(number),
            About::Outcomes if number.is_zero() => Truth::Won,
            About::Outcomes => Truth::LOST,
        }
    }

    pub fn is_lost(&self) -> bool {
        *self == Truth::LOST
    }

    pub fn value(self) -> Option<Integer> {
        match self {
            Truth::Value(value) => Some(value),
            Truth::Won => None,
        }
    }

    /// The sum of two positions. `None` if that needs a value which is not known.
    pub fn beside(self, other: Truth) -> Option<Truth> {
        match (self, other) {
            (Truth::Value(own), Truth::Value(theirs)) => Some(Truth::Value(own ^ theirs)),
            (own, theirs) => (own.is_lost() || theirs.is_lost()).then_some(Truth::Won),
        }
    }

    /// Whether both can hold of one position.
    pub fn agrees_with(&self, other: &Truth) -> bool {
        match (self, other) {
            (Truth::Value(own), Truth::Value(theirs)) => own == theirs,
            _ => self.is_lost() == other.is_lost(),
        }
    }
}
