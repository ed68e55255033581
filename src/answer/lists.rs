//! The lists that an axis runs over, numbered from 0: shorter ones first, and those of one length in ascending order.

use crate::base::Integer;
use crate::rules::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Lists {
    Flat {
        items: Items,
        is_text: bool,
    },
    /// The length of a tree is the number of its nodes below the root.
    Trees,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Items {
    Range { from: Integer, count: usize },
    Alphabet(Vec<i64>),
}

impl Items {
    fn count(&self) -> usize {
        match self {
            Items::Range { count, .. } => *count,
            Items::Alphabet(letters) => letters.len(),
        }
    }

    fn nth(&self, number: usize) -> Value {
        match self {
            Items::Range { from, .. } => (from + Integer::from(number)).into(),
            Items::Alphabet(letters) => letters[number].into(),
        }
    }
}

impl Lists {
    /// How many there are up to a length. Like every count here, it is `usize::MAX` if there are more.
    pub fn count_up_to(&self, longest: usize) -> usize {
        (0..=longest).map(|length| self.count_of(length)).fold(0, usize::saturating_add)
    }

    fn count_of(&self, length: usize) -> usize {
        match self {
            Lists::Flat { items, .. } => items.count().saturating_pow(length as u32),
            Lists::Trees => catalan(length),
        }
    }

    pub fn nth(&self, mut number: usize) -> Value {
        let mut length = 0;
        while let Some(rest) = number.checked_sub(self.count_of(length)) {
            (number, length) = (rest, length + 1);
        }
        let Lists::Flat { items, .. } = self else { return tree(length, number) };
        let item = |later: usize| items.nth(number / self.count_of(later) % items.count());
        Value::List((0..length).rev().map(item).collect())
    }

    /// As the rule language writes it, which is also JSON.
    pub fn text_of(&self, number: usize) -> String {
        let (list, is_text) = (self.nth(number), matches!(self, Lists::Flat { is_text: true, .. }));
        if is_text && list.items().is_empty() {
            return "\"\"".to_owned();
        }
        let mut text = String::new();
        list.write(&mut text, is_text).expect("a string takes any text");
        text
    }
}

/// How many trees have so many nodes below the root.
fn catalan(nodes: usize) -> usize {
    let next = |count: usize, k: usize| usize::try_from(count as u128 * (4 * k as u128 + 2) / (k as u128 + 2)).ok();
    (0..nodes).try_fold(1, next).unwrap_or(usize::MAX)
}

/// Trees of one size are ordered by the size of the first child, then by that child, and then by the rest.
fn tree(mut nodes: usize, mut number: usize) -> Value {
    let mut children = Vec::new();
    while nodes > 0 {
        let mut inner = 0;
        while let Some(rest) = number.checked_sub(catalan(inner).saturating_mul(catalan(nodes - 1 - inner))) {
            (number, inner) = (rest, inner + 1);
        }
        nodes -= 1 + inner;
        children.push(tree(inner, number / catalan(nodes)));
        number %= catalan(nodes);
    }
    Value::List(children.into_iter().collect())
}
