//! Memoised search over the positions of a rule.

use super::interner::Interner;
use super::walk::{Node, Options, Space, Walk};
use crate::base::{Budget, Meter, Result};
use crate::rules::program::GameId;
use crate::rules::{Flow, Interpreter, Looping, Rules, State, Value};

/// The value of a position by a theorem, where one applies. It must be below 2^63.
pub(crate) type Oracle = fn(&Rules, &State, &mut Meter) -> Option<u64>;

pub(crate) struct PositionSearch {
    interner: Interner,
    walk: Walk,
    oracle: Oracle,
    /// Whether any value here rests on the oracle.
    pub used_oracle: bool,
    scratch: Vec<u8>,
}

impl PositionSearch {
    pub fn new(oracle: Oracle, budget: &Budget) -> Self {
        let (interner, walk) = (Interner::new(budget), Walk::new(budget));
        PositionSearch { interner, walk, oracle, used_oracle: false, scratch: Vec::new() }
    }

    pub fn known(&mut self, game: GameId, arguments: &[Value]) -> Option<u64> {
        self.walk.known(self.interner.find_state(game, arguments, &mut self.scratch)?)
    }

    pub fn largest_value(&self) -> u64 {
        self.walk.largest
    }

    /// The position must lie inside its game.
    pub fn value(&mut self, rules: &Rules, game: GameId, arguments: &[Value], budget: &Budget) -> Result<u64> {
        let node = self.interner.intern_state(game, arguments, &mut self.scratch)?;
        if let Some(value) = self.walk.known(node) {
            return Ok(value);
        }
        let PositionSearch { interner, oracle, used_oracle, scratch, .. } = self;
        let interpreter = Interpreter::new(rules, budget);
        self.walk.value(&mut RuleSpace { interner, interpreter, oracle: *oracle, used_oracle, scratch }, node, budget)
    }
}

/// What it costs to look a position up: among so many that they fit the processor's cache, and among more.
const CACHED_POSITIONS: usize = 1 << 18;
const STEPS_PER_LOOKUP: usize = 3;
const STEPS_PER_MISS: usize = 24;

struct RuleSpace<'a> {
    interner: &'a mut Interner,
    interpreter: Interpreter<'a>,
    oracle: Oracle,
    used_oracle: &'a mut bool,
    scratch: &'a mut Vec<u8>,
}

impl Space for RuleSpace<'_> {
    fn expand(&mut self, node: Node, options: &mut Options) -> Result<Option<u64>> {
        let state = self.interner.state(node);
        if let Some(value) = (self.oracle)(self.interpreter.rules, &state, &mut self.interpreter.meter) {
            *self.used_oracle = true;
            return Ok(Some(value));
        }
        self.interpreter.meter.tick(4)?;
        self.interpreter.moves(state.game, &state.arguments, Looping::ToTheEnd, |interpreter, _, leaves| {
            let steps = if self.interner.len() > CACHED_POSITIONS { STEPS_PER_MISS } else { STEPS_PER_LOOKUP };
            interpreter.meter.tick(steps * leaves.parts().len())?;
            for (game, arguments, copies) in leaves.parts() {
                options.part(self.interner.intern_state(game, arguments, self.scratch)?, copies.is_odd())?;
            }
            options.end_move().map(|()| Flow::Next)
        })?;
        Ok(None)
    }

    fn describe(&self, node: Node) -> String {
        let state = self.interner.state(node);
        self.interpreter.rules.brief(state.game, &state.arguments)
    }
}
