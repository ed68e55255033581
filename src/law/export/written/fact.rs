//! What is known of all the values that an expression takes: their type, and bounds on their numbers and lengths.

use super::interval::{Interval, UNBOUNDED};
use crate::rules::Value;

/// No law nests its lists deeper, and a recursion that builds ever deeper ones must be given up somewhere.
const DEEPEST: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Fact {
    /// It has no value, as an item of `[]` has none.
    #[default]
    Nothing,
    Integer(Interval),
    Truth,
    List {
        longest: i128,
        item: Box<Fact>,
    },
    Tree,
    /// Values of several types.
    Mixed,
}

impl Fact {
    pub fn up_to(high: i128) -> Fact {
        Fact::Integer(Interval::up_to(high))
    }

    pub fn list(longest: i128, item: Fact) -> Fact {
        match item {
            Fact::Mixed => Fact::Mixed,
            _ if item.is_tree() => Fact::List { longest, item: Box::new(Fact::Tree) },
            _ if item.depth() >= DEEPEST => Fact::Mixed,
            _ => Fact::List { longest, item: Box::new(item) },
        }
    }

    pub fn of(value: &Value) -> Fact {
        match value {
            Value::Int(number) => Fact::Integer(match number.to_i64() {
                Some(word) => Interval::new(word.into(), word.into()),
                None => Interval::new(-UNBOUNDED, UNBOUNDED),
            }),
            Value::Bool(_) => Fact::Truth,
            Value::List(items) => {
                Fact::list(items.len() as i128, items.iter().fold(Fact::Nothing, |all, item| all.join(&Fact::of(item))))
            }
        }
    }

    fn depth(&self) -> usize {
        if let Fact::List { item, .. } = self { 1 + item.depth() } else { 0 }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Fact::List { .. } | Fact::Tree)
    }

    /// A list of trees is a tree.
    pub fn is_tree(&self) -> bool {
        self.item() == Fact::Tree
    }

    pub fn is_list_of_integers(&self) -> bool {
        matches!(self.item(), Fact::Integer(_))
    }

    /// Whether only its surroundings can tell its type, as for `[]`.
    pub fn is_open(&self) -> bool {
        matches!(self, Fact::List { item, .. } if **item == Fact::Nothing || item.is_open())
    }

    pub fn item(&self) -> Fact {
        match self {
            Fact::List { item, .. } => (**item).clone(),
            Fact::Tree => Fact::Tree,
            Fact::Nothing => Fact::Nothing,
            _ => Fact::Mixed,
        }
    }

    pub fn longest(&self) -> i128 {
        match self {
            Fact::List { longest, .. } => *longest,
            Fact::Nothing => 0,
            _ => super::LONGEST_LIST,
        }
    }

    pub fn interval(&self) -> Interval {
        match self {
            Fact::Integer(interval) => *interval,
            Fact::Nothing => Interval::up_to(0),
            _ => Interval::new(-UNBOUNDED, UNBOUNDED),
        }
    }

    /// The largest number in it.
    pub fn magnitude(&self) -> i128 {
        match self {
            Fact::Integer(interval) => interval.magnitude(),
            Fact::List { item, .. } => item.magnitude(),
            _ => 0,
        }
    }

    pub fn join(&self, other: &Fact) -> Fact {
        match (self, other) {
            (Fact::Nothing, known) | (known, Fact::Nothing) => known.clone(),
            (Fact::Integer(x), Fact::Integer(y)) => Fact::Integer(x.join(*y)),
            _ if self == other => self.clone(),
            _ if self.is_list() && other.is_list() => {
                Fact::list(self.longest().max(other.longest()), self.item().join(&other.item()))
            }
            _ => Fact::Mixed,
        }
    }

    /// What has grown since `before` is taken to grow for ever.
    pub fn widened(&self, before: &Fact) -> Fact {
        match (self, before) {
            (Fact::Integer(now), Fact::Integer(before)) => Fact::Integer(now.widened(*before)),
            (Fact::List { longest, item }, Fact::List { .. }) => {
                Fact::list(if *longest > before.longest() { UNBOUNDED } else { *longest }, item.widened(&before.item()))
            }
            _ => self.clone(),
        }
    }
}
