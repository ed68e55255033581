//! Some moves of a position that has too many: each long loop of the rule is tried only at a few numbers.

use crate::base::{Integer, Result};
use crate::rules::program::{Clause, Line};
use crate::rules::{Flow, Interpreter, Looping, Move, State};

/// Chooses the numbers of a loop, given its two ends. `None` asks for all of them.
pub(crate) type Guide<'g> = dyn FnMut(&Integer, &Integer) -> Option<Vec<Integer>> + 'g;

pub(crate) struct GuidedWalk<'w, 'a> {
    pub state: &'w State,
    pub interpreter: &'w mut Interpreter<'a>,
    pub guide: &'w mut Guide<'w>,
    /// Whether no number was left out so far.
    pub is_whole: bool,
}

/// Gets the interpreter in the frame of the move, for its label.
type Visit<'v, 'a> = dyn FnMut(&mut Interpreter<'a>, &Line, &Move) -> Result<Flow> + 'v;

impl<'a> GuidedWalk<'_, 'a> {
    /// The interpreter makes each move, so each is legal.
    pub fn run(&mut self, visit: &mut Visit<'_, 'a>) -> Result<Flow> {
        let game = self.interpreter.rules.game(self.state.game);
        for line in game.lines() {
            self.interpreter.enter(&self.state.arguments, game.slots);
            if self.along(line, &line.clauses, visit)? == Flow::Stop {
                return Ok(Flow::Stop);
            }
        }
        Ok(Flow::Next)
    }

    fn along(&mut self, line: &Line, clauses: &[Clause], visit: &mut Visit<'_, 'a>) -> Result<Flow> {
        let Some(at) = clauses.iter().position(|clause| matches!(clause, Clause::Range(..))) else {
            return self.interpreter.moves_in_frame(line, clauses, visit);
        };
        let GuidedWalk { state, interpreter, guide, is_whole } = self;
        let Clause::Range(slot, low, high) = &clauses[at] else { unreachable!("it was found as a range") };
        let mut inside: &mut dyn FnMut(&mut Interpreter<'a>) -> Result<Flow> = &mut |interpreter| {
            let (low, high) = (interpreter.integer(low)?, interpreter.integer(high)?);
            let chosen = if low <= high { guide(&low, &high) } else { None };
            *is_whole &= chosen.is_none();
            let numbers: Box<dyn Iterator<Item = Integer>> = match chosen {
                Some(chosen) => Box::new(chosen.into_iter().filter(|number| (&low..=&high).contains(&number))),
                None => Box::new(
                    std::iter::successors(Some(low.clone()), |last| Some(last + 1)).take_while(|at| *at <= high),
                ),
            };
            for number in numbers {
                interpreter.meter.tick(1)?;
                interpreter.set(*slot, number.into());
                let mut rest = GuidedWalk { state, interpreter, guide, is_whole: true };
                let flow = rest.along(line, &clauses[at + 1..], visit)?;
                *is_whole &= rest.is_whole;
                if flow == Flow::Stop {
                    return Ok(Flow::Stop);
                }
            }
            Ok(Flow::Next)
        };
        interpreter.each(&clauses[..at], Looping::MayStop, &mut inside)
    }
}
