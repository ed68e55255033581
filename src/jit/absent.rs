//! Stands for the code generator in a build that has none.

use super::interface::{Registers, SlabInfo, Status, Width};
use crate::shape::Family;

pub(crate) enum Code {}

impl Code {
    pub fn run(&self, _: &mut Registers) -> Status {
        match *self {}
    }
}

pub(crate) fn compile(_: &Family, _member: usize, _: &[SlabInfo], _: Width) -> Option<Code> {
    None
}
