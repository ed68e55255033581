//! One heap, where a move leaves any heap between two bounds that depend on it.

use super::constraints::Constraints;
use super::family::Member;
use super::pieces::{Atoms, Linearizer};
use crate::rules::Affine;
use crate::rules::program::Slot;

/// The kernel works out the bounds of every window at every heap, so with more it gains little.
const MOST_WINDOWS: usize = 24;

/// Stands for the heap that a move leaves.
pub(crate) const TARGET: Slot = Slot::MAX;

pub(crate) struct Windows {
    /// Constraints on [`TARGET`], the axis and the atoms.
    pub windows: Vec<Constraints>,
    pub atoms: Atoms,
}

impl Windows {
    pub fn recognise(member: &Member) -> Option<Windows> {
        let mut linearizer = Linearizer::new(member);
        linearizer.atoms = Some(Atoms::new());
        let pieces = linearizer.moves().filter(|pieces| member.axes.len() == 1 && pieces.len() <= MOST_WINDOWS)?;
        let target = Affine::variable(TARGET);
        let mut windows = Vec::new();
        for piece in &pieces {
            let [part] = &piece.parts[..] else { return None };
            windows.push(match piece.variables[..] {
                [] => piece.constraints.with([target.minus(&part[0])?, part[0].minus(&target)?]),
                [slot] => piece.in_terms_of(&part[0])?.constraints.substitute(slot, &target)?,
                _ => return None,
            });
        }
        pieces.iter().any(|piece| !piece.variables.is_empty()).then_some(Windows { windows, atoms: linearizer.atoms? })
    }
}
