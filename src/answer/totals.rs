//! What is found over a whole region, short of a table of it.

use serde::Serialize;

use super::{Axis, point};
use crate::base::{Basis, Integer};

/// Totals over the cells of a [`Region`](crate::Region) that lie inside the game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// How many there are.
    pub cells: Integer,
    /// How many have the value 0.
    pub zeros: Integer,
    /// The greatest value; `None` if there are no cells.
    pub max: Option<Integer>,
    /// The sum of the values.
    pub sum: Integer,
    /// What the values rest on.
    pub basis: Basis,
    /// The kernels, theorems and laws that were used, in words.
    pub reasons: Vec<String>,
}

/// How many positions of a [`Region`](crate::Region) are lost and won. Those outside the game are left out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// The positions that the player to move loses.
    pub losing: Integer,
    /// Those that the player to move wins; `None` where only the lost ones could be listed.
    pub winning: Option<Integer>,
    /// Those from which neither player can force an end; `None` unless play goes round in cycles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drawn: Option<Integer>,
    /// The sum that was asked for, over the lost positions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sum: Option<Integer>,
    /// What the counts rest on.
    pub basis: Basis,
    /// The kernels, theorems and laws that were used, in words.
    pub reasons: Vec<String>,
}

/// The positions of a [`Region`](crate::Region) that the player to move loses.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Losing {
    /// The axes.
    pub axes: Vec<Axis>,
    /// What the list rests on.
    pub basis: Basis,
    /// The kernels, theorems and laws that were used, in words.
    pub reasons: Vec<String>,
    /// In row-major order.
    pub(crate) indices: Vec<usize>,
    /// Whether some of the other positions are not won.
    pub(crate) has_draws: bool,
}

impl Losing {
    /// Each position as the values of the axes, in ascending order. A list is given by [its number](Axis::list).
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Vec<Integer>> {
        self.indices.iter().map(|&index| point(&self.axes, index).collect())
    }
}
