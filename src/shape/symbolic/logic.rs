//! Conditions on unknown bits, as ordered binary decision diagrams. Equal conditions are one and the same [`Test`], and
//! all work on them is charged to a budget.

use foldhash::HashMap;
use indexmap::IndexSet;

use crate::base::{Budget, Lease, Meter, Result};

/// A new result is hashed twice and kept.
const STEPS_PER_RESULT: usize = 5;
const BYTES_PER_RESULT: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::shape) struct Test(u32);

impl Test {
    pub const FALSE: Test = Test(0);
    pub const TRUE: Test = Test(1);

    pub fn known(self) -> Option<bool> {
        (self.0 < 2).then_some(self == Test::TRUE)
    }
}

impl From<bool> for Test {
    fn from(holds: bool) -> Test {
        Test(holds.into())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    unknown: u32,
    if_clear: Test,
    if_set: Test,
}

pub(in crate::shape) struct Logic<'b> {
    nodes: IndexSet<Node, foldhash::fast::RandomState>,
    results: HashMap<[Test; 3], Test>,
    pub meter: Meter<'b>,
    lease: Lease,
}

impl<'b> Logic<'b> {
    pub fn new(budget: &'b Budget) -> Self {
        let ends = [Test::FALSE, Test::TRUE].map(|own| Node { unknown: u32::MAX, if_clear: own, if_set: own });
        Logic {
            nodes: ends.into_iter().collect(),
            results: HashMap::default(),
            meter: Meter::new(budget),
            lease: budget.lease(),
        }
    }

    pub fn unknown(&mut self, index: usize) -> Test {
        self.test_of(Node { unknown: index as u32, if_clear: Test::FALSE, if_set: Test::TRUE })
    }

    fn test_of(&mut self, node: Node) -> Test {
        if node.if_clear == node.if_set { node.if_set } else { Test(self.nodes.insert_full(node).0 as u32) }
    }

    fn node(&self, test: Test) -> Node {
        self.nodes[test.0 as usize]
    }

    pub fn choose(&mut self, test: Test, yes: Test, no: Test) -> Result<Test> {
        match test {
            _ if yes == no => return Ok(yes),
            Test::TRUE => return Ok(yes),
            Test::FALSE => return Ok(no),
            _ if (yes, no) == (Test::TRUE, Test::FALSE) => return Ok(test),
            _ => {}
        }
        self.meter.tick(1)?;
        if let Some(&result) = self.results.get(&[test, yes, no]) {
            return Ok(result);
        }
        self.meter.tick(STEPS_PER_RESULT)?;
        self.lease.grow(BYTES_PER_RESULT)?;
        let three = [test, yes, no].map(|own| (own, self.node(own)));
        let unknown = three.iter().map(|(_, node)| node.unknown).min().unwrap_or(0);
        let clear = three.map(|(own, node)| if node.unknown == unknown { node.if_clear } else { own });
        let set = three.map(|(own, node)| if node.unknown == unknown { node.if_set } else { own });
        let (if_clear, if_set) = (self.choose(clear[0], clear[1], clear[2])?, self.choose(set[0], set[1], set[2])?);
        let result = self.test_of(Node { unknown, if_clear, if_set });
        self.results.insert([test, yes, no], result);
        Ok(result)
    }

    pub fn not(&mut self, test: Test) -> Result<Test> {
        self.choose(test, Test::FALSE, Test::TRUE)
    }

    pub fn and(&mut self, a: Test, b: Test) -> Result<Test> {
        self.choose(a, b, Test::FALSE)
    }

    /// `a`, and not `b`.
    pub fn unless(&mut self, a: Test, b: Test) -> Result<Test> {
        self.choose(b, Test::FALSE, a)
    }

    pub fn or(&mut self, a: Test, b: Test) -> Result<Test> {
        self.choose(a, Test::TRUE, b)
    }

    pub fn differ(&mut self, a: Test, b: Test) -> Result<Test> {
        if a == b {
            return Ok(Test::FALSE);
        }
        let not_b = self.not(b)?;
        self.choose(a, not_b, b)
    }

    /// Whether no choice of the unknowns passes all the tests. The largest should come last.
    pub fn are_at_odds(&mut self, tests: &[Test]) -> Result<bool> {
        Ok(tests.iter().try_fold(Test::TRUE, |all, &test| self.and(all, test))? == Test::FALSE)
    }

    pub fn holds(&self, mut test: Test, is_set: &dyn Fn(usize) -> bool) -> bool {
        while test.known().is_none() {
            let node = self.node(test);
            test = if is_set(node.unknown as usize) { node.if_set } else { node.if_clear };
        }
        test == Test::TRUE
    }

    /// Unknowns that pass a test, which must not be false, when they alone are set.
    pub fn sparse_example(&self, mut test: Test) -> Vec<usize> {
        let mut set = Vec::new();
        while test.known().is_none() {
            let node = self.node(test);
            test = node.if_clear;
            if test == Test::FALSE {
                set.push(node.unknown as usize);
                test = node.if_set;
            }
        }
        set
    }
}
