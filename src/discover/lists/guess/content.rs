//! Which parts make sense together. A letter's code is no number, and nobody asks for the last of every other item.

use super::syntax::{Fold, ItemMap, ItemTest, Operand, Pairing, Pick, Reshaping, View};
use super::vocabulary::Cost;

/// What a view's items are, or a term's value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Letters,
    Numbers,
}

/// What a fold costs on top where it says something plain in a roundabout way.
const COST_OF_A_DETOUR: Cost = 3;

pub(super) trait Part: Copy {
    /// `None` if it takes either.
    fn takes(self) -> Option<Content>;

    /// Whether what it gives is made of the items that it takes.
    fn keeps_items(self) -> bool;

    fn gives(self, taken: Content) -> Content {
        if self.keeps_items() { taken } else { Content::Numbers }
    }
}

impl ItemTest {
    fn takes(self) -> Option<Content> {
        match self.operand() {
            Operand::Letter(_) => Some(Content::Letters),
            Operand::Own(pick) => Fold::Pick(pick).takes(),
            Operand::Number(_) | Operand::Parameter { .. } => Some(Content::Numbers),
        }
    }
}

impl Part for Reshaping {
    fn takes(self) -> Option<Content> {
        use Reshaping::*;
        match self {
            Filter(test) | Places(test) | RunLengths(Some(test)) => test.takes(),
            Map(ItemMap::With(_, Operand::Letter(_))) => Some(Content::Letters),
            Mirror(Pairing::Distance) => None,
            Gaps | GapsFromZero | BitCounts | Map(_) | WithPlace(_) | Mirror(_) | Neighbours(_) => {
                Some(Content::Numbers)
            }
            Sorted | Stride { .. } | Trim { .. } | Distinct | RunLengths(None) | RunItems | Counts => None,
        }
    }

    fn keeps_items(self) -> bool {
        use Reshaping::*;
        matches!(self, Sorted | Stride { .. } | Trim { .. } | Distinct | RunItems | Filter(_))
    }
}

impl Part for Fold {
    fn takes(self) -> Option<Content> {
        match self {
            Fold::Count(test) | Fold::FirstPlace(test) => test.takes(),
            Fold::Sum | Fold::Mex { .. } | Fold::Pick(Pick::Xor | Pick::Gcd) => Some(Content::Numbers),
            _ => None,
        }
    }

    fn keeps_items(self) -> bool {
        matches!(self, Fold::Pick(_) | Fold::Second | Fold::LastButOne | Fold::Middle { .. })
    }
}

impl Fold {
    pub(super) fn surcharge(self, view: &View) -> Cost {
        let is_one_item = self.keeps_items() && self.takes().is_none();
        match view {
            View::Of(_, Reshaping::Stride { step, .. }) if step.abs() > 1 && (is_one_item || self == Fold::Length) => {
                COST_OF_A_DETOUR
            }
            View::Of(_, Reshaping::Places(test)) if is_one_item && matches!(test.operand(), Operand::Own(_)) => {
                COST_OF_A_DETOUR
            }
            View::Of(_, Reshaping::Gaps) if self == Fold::Length => COST_OF_A_DETOUR,
            _ => 0,
        }
    }
}
