//! Stands for the code generator in a build that has none.

use super::interface::{Registers, SlabInfo, Status, Width};
use crate::base::Budget;
use crate::rules::Rules;
use crate::shape::{Family, Slice};

pub(crate) enum Code {}

impl Code {
    pub fn run(&self, _: &mut Registers) -> Status {
        match *self {}
    }
}

pub(crate) fn compile(_: &Family, _member: usize, _: &[SlabInfo], _: Width) -> Option<Code> {
    None
}

pub(crate) enum SearchCode {}

impl SearchCode {
    pub(super) fn constants(&self) -> &[i64] {
        match *self {}
    }

    pub(super) fn most_passed(&self) -> usize {
        match *self {}
    }

    pub(super) fn run(&self, _member: usize, _passed: &mut [i64], _: &mut Registers) -> bool {
        match *self {}
    }
}

pub(crate) fn compile_search(_: &Rules, _: &[Slice], _: &Budget) -> Option<SearchCode> {
    None
}
