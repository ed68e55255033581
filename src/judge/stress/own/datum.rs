//! The fields of a random question, in a form in which lower and shorter is simpler.

use crate::base::Integer;
use crate::rules::Value;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::judge::stress) enum Datum {
    /// By its place among the field's [`Choices`].
    Choice(u64),
    List(Vec<Datum>),
}

/// What the numbers or the letters of a field may be.
pub(super) enum Choices {
    Range { from: Integer, count: u64 },
    Letters(Vec<i64>),
}

impl Choices {
    pub fn count(&self) -> u64 {
        match self {
            Choices::Range { count, .. } => *count,
            Choices::Letters(letters) => letters.len() as u64,
        }
    }

    pub fn value(&self, datum: &Datum) -> Value {
        match (datum, self) {
            (Datum::List(items), _) => Value::List(items.iter().map(|item| self.value(item)).collect()),
            (Datum::Choice(place), Choices::Range { from, .. }) => (from + Integer::from(*place)).into(),
            (Datum::Choice(place), Choices::Letters(letters)) => letters[*place as usize].into(),
        }
    }
}

impl Datum {
    /// In the order in which they are written.
    pub fn choices(&mut self) -> Vec<&mut u64> {
        match self {
            Datum::Choice(place) => vec![place],
            Datum::List(items) => items.iter_mut().flat_map(Datum::choices).collect(),
        }
    }

    pub fn size(&self) -> usize {
        if let Datum::List(items) = self { items.iter().map(Datum::size).sum::<usize>() + 1 } else { 1 }
    }

    /// Its lists that lie so deep.
    pub fn lists(&mut self, depth: usize) -> Vec<&mut Vec<Datum>> {
        let Datum::List(items) = self else { return Vec::new() };
        if depth == 0 { vec![items] } else { items.iter_mut().flat_map(|item| item.lists(depth - 1)).collect() }
    }
}
