//! Structure in a rule, recognised from what the rule says and never from its name.

mod family;
mod mirror;
mod specialise;

pub(crate) use family::{Family, MAX_AXES, Member, Slice, unchanging_arguments};
pub(crate) use mirror::fold_mirror;
