//! What the items of a list may be, and the natural ways in which a domain of lists is narrowed.

use super::subject::{Axis, ListSubject};
use crate::base::{Budget, Result};
use crate::law::AxisKind;
use crate::rules::Value;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Items {
    /// Both ends are included.
    Range { from: i64, to: Option<i64> },
    /// Ascending, and not empty.
    Alphabet(Vec<i64>),
}

impl Items {
    pub const NATURAL: Items = Items::Range { from: 0, to: None };

    /// How many there are, if they end.
    pub fn count(&self) -> Option<u64> {
        match self {
            Items::Range { from, to } => Some(to.as_ref()?.abs_diff(*from) + 1),
            Items::Alphabet(letters) => Some(letters.len() as u64),
        }
    }

    /// In ascending order. Past the end it is the last.
    pub fn nth(&self, place: u64) -> i64 {
        match self {
            Items::Range { from, to } => from.saturating_add_unsigned(place).min(to.unwrap_or(i64::MAX)),
            Items::Alphabet(letters) => letters[place.min(letters.len() as u64 - 1) as usize],
        }
    }

    /// Whether it is a stretch of digits or of letters, which is no range of heaps by chance.
    pub fn are_letters(&self) -> bool {
        let Items::Range { from, to: Some(to) } = *self else { return false };
        let is_within =
            |class: &std::ops::RangeInclusive<u8>| from >= i64::from(*class.start()) && to <= i64::from(*class.end());
        [b'0'..=b'9', b'A'..=b'Z', b'a'..=b'z'].iter().any(is_within)
    }

    pub fn contains(&self, value: &Value) -> bool {
        match (self, value.small()) {
            (Items::Range { from, to }, Some(item)) => *from <= item && to.is_none_or(|to| item <= to),
            (Items::Range { to: None, .. }, None) => value.integer().is_ok_and(|large| !large.is_negative()),
            (Items::Alphabet(letters), Some(item)) => letters.binary_search(&item).is_ok(),
            _ => false,
        }
    }

    /// In the rule language. `None` if it leaves out no natural number.
    pub(super) fn condition(&self, axis: &Axis, subject: &ListSubject) -> Option<String> {
        let is_list = axis.kind != AxisKind::Integer;
        let item =
            if is_list { subject.free_name(&[if subject.is_text { "c" } else { "x" }]) } else { axis.name.clone() };
        let text = |number: &i64| if is_list { subject.item_text(*number) } else { number.to_string() };
        let test = match self {
            Items::Range { from: 0, to: None } => return None,
            Items::Range { from, to: None } => format!("{item} >= {}", text(from)),
            Items::Range { from: 0, to: Some(to) } => format!("{item} <= {}", text(to)),
            Items::Range { from, to: Some(to) } => format!("{} <= {item} <= {}", text(from), text(to)),
            Items::Alphabet(letters) => {
                format!("{item} in {}", subject.written(&Value::List(letters.iter().copied().collect())))
            }
        };
        // Capitals get past a declaration that hides the built-in function.
        let all = if subject.rules.declares("all") { "ALL" } else { "all" };
        Some(if is_list { format!("{all}({test} for {item} in {})", axis.name) } else { test })
    }
}

/// A property that the lists of a problem often have, and that a law may need.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Restriction {
    Positive,
    Alphabet(Vec<i64>),
    StrictlyAscending,
    Ascending,
    StrictlyDescending,
    Descending,
    Distinct,
    UnequalNeighbours,
    EvenLength,
}

impl Restriction {
    /// Those that play may keep. Each stands before those that it implies.
    pub const ORDERS: [Restriction; 6] = [
        Restriction::StrictlyAscending,
        Restriction::StrictlyDescending,
        Restriction::Ascending,
        Restriction::Descending,
        Restriction::Distinct,
        Restriction::UnequalNeighbours,
    ];

    pub(super) fn apply(&self, subject: &mut ListSubject, axis: usize, budget: &Budget) -> Result<()> {
        let (list, place) = (subject.axes[axis].name.clone(), subject.free_name(&["i", "j"]));
        let between_neighbours =
            |sign: &str| format!("all({list}[{place} - 1] {sign} {list}[{place}] for 1 <= {place} < len({list}))");
        let condition = match self {
            Restriction::Positive => {
                subject.axes[axis].items = Items::Range { from: 1, to: None };
                return Ok(());
            }
            Restriction::Alphabet(letters) => {
                subject.axes[axis].items = Items::Alphabet(letters.clone());
                return Ok(());
            }
            Restriction::StrictlyAscending => between_neighbours("<"),
            Restriction::StrictlyDescending => between_neighbours(">"),
            Restriction::Ascending => between_neighbours("<="),
            Restriction::Descending => between_neighbours(">="),
            Restriction::UnequalNeighbours => between_neighbours("!="),
            Restriction::Distinct => format!("distinct({list}) == {list}"),
            Restriction::EvenLength => format!("len({list}) % 2 == 0"),
        };
        let condition = subject.rules.with_builtins_unhidden(&condition, budget)?;
        subject.require(&condition, budget)
    }
}
