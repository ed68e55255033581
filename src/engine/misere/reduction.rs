//! The simplified form of a position of a rule.

use super::forms::{Forms, ShapeSum, Traits};
use crate::base::message::EngineText;
use crate::base::{Budget, Cause, Error, Integer, Meter, Result, mex};
use crate::engine::search::{Node, cycle_error};
use crate::rules::{Flow, Interpreter, Looping, Rules, State};

const MOST_PARTS: usize = 1 << 12;

struct Frame {
    position: Node,
    /// Parts that its moves leave, and that were not reduced when it was last looked at.
    waiting: Vec<Node>,
}

impl ShapeSum {
    pub fn add_copies(&mut self, other: &ShapeSum, copies: &Integer) -> Result<()> {
        let cancels = other.as_heap().is_some_and(|size| size <= 1);
        let copies = if cancels { usize::from(copies.is_odd()) } else { copies.clamped(MOST_PARTS + 1) };
        if self.0.len() + copies > MOST_PARTS {
            return Err(Error::new(Cause::Method, EngineText::TooManyWildParts { most: MOST_PARTS }));
        }
        (0..copies).for_each(|_| self.add_all(other));
        Ok(())
    }
}

impl Forms {
    /// The position must lie inside its game.
    pub fn reduce(&mut self, rules: &Rules, state: &State, budget: &Budget) -> Result<ShapeSum> {
        let (mut interpreter, mut scratch, mut lease) = (Interpreter::new(rules, budget), Vec::new(), budget.lease());
        let root = self.positions.intern_state(state.game, &state.arguments, &mut scratch)?;
        let (mut frames, mut open) = (Vec::<Frame>::new(), foldhash::HashSet::default());
        let mut next = Some(root);
        loop {
            if let Some(position) = next.take().filter(|&position| self.known(position).is_none()) {
                if !open.insert(position) {
                    let path = frames.iter().map(|frame| frame.position).skip_while(|&own| own != position);
                    let states = path.map(|position| self.positions.state(position)).collect();
                    return Err(cycle_error(states, |state| rules.brief(state.game, &state.arguments)));
                }
                lease.grow(16)?;
                lease.push(&mut frames, Frame { position, waiting: Vec::new() })?;
            }
            let Some(frame) = frames.last_mut() else { return Ok(self.known(root).cloned().unwrap_or_default()) };
            next = frame.waiting.pop();
            if next.is_some() {
                lease.release(8);
                continue;
            }
            let (state, mut options) = (self.positions.state(frame.position), Vec::new());
            interpreter.moves(state.game, &state.arguments, Looping::ToTheEnd, |interpreter, _, leaves| {
                let mut option = ShapeSum::default();
                for (game, arguments, copies) in leaves.parts() {
                    let part = self.positions.intern_state(game, arguments, &mut scratch)?;
                    match self.known(part) {
                        Some(known) => option.add_copies(known, copies)?,
                        None => lease.grow(8).map(|()| frame.waiting.push(part))?,
                    }
                }
                options.extend(frame.waiting.is_empty().then_some(option));
                budget.fits(64 * options.len())?;
                interpreter.meter.tick(8).map(|()| Flow::Next)
            })?;
            if let Some(Frame { position, .. }) = frames.pop_if(|frame| frame.waiting.is_empty()) {
                let reduced = self.simplified(options, &mut interpreter.meter)?;
                self.lease.grow(reduced.bytes())?;
                self.reduced.resize(self.positions.len(), None);
                self.reduced[position as usize] = Some(reduced);
                open.remove(&position);
            }
        }
    }

    fn known(&self, position: Node) -> Option<&ShapeSum> {
        self.reduced.get(position as usize)?.as_ref()
    }

    fn simplified(&mut self, mut options: Vec<ShapeSum>, meter: &mut Meter) -> Result<ShapeSum> {
        options.sort_unstable();
        options.dedup();
        let traits: Vec<Traits> = options.iter().map(|option| self.traits(&option.0)).collect();
        let value = mex(&traits.iter().map(|own| own.value.into()).collect::<Vec<_>>()) as u32;
        // The misère mex rule.
        let heaps: Option<Vec<u32>> = options.iter().map(ShapeSum::as_heap).collect();
        if heaps.is_some_and(|heaps| heaps.iter().min().is_none_or(|&least| least <= 1)) {
            return Ok(ShapeSum::heap(value));
        }
        if let Some(simpler) = self.reversal(&options, &traits, meter)? {
            return Ok(simpler);
        }
        let misere_values: Option<Vec<u64>> = traits.iter().map(|own| own.misere_value().map(u64::from)).collect();
        let misere_value = misere_values.map(|values| mex(&values) as u32);
        let is_firm = misere_value == Some(value);
        let is_tame = is_firm || value <= 1 && misere_value == Some(value ^ 1);
        let height = traits.iter().map(|own| own.height.saturating_add(1)).max().unwrap_or(0);
        self.form(options, Traits { value, height, is_tame, is_firm })
    }

    /// Conway's rule: a game is equal to one whose options it has, if each of its other options has a move to that one.
    /// To be equal to the empty game it must also be won. The highest option is always one of the others.
    fn reversal(&mut self, options: &[ShapeSum], traits: &[Traits], meter: &mut Meter) -> Result<Option<ShapeSum>> {
        let Some((highest, _)) = options.iter().zip(traits).max_by_key(|(_, own)| own.height) else { return Ok(None) };
        for simpler in self.options(highest) {
            meter.tick(4)?;
            if self.any_option(&simpler, |option| options.binary_search(option).is_err()) {
                continue;
            }
            let mut kept = self.options(&simpler);
            kept.sort_unstable();
            meter.tick(8 * options.len())?;
            let mut others = options.iter().filter(|option| kept.binary_search(option).is_err());
            if others.all(|option| self.any_option(option, |back| *back == simpler))
                && (!kept.is_empty()
                    || options.iter().try_fold(false, |is_won, own| Ok(is_won || self.is_lost(own, meter.budget)?))?)
            {
                return Ok(Some(simpler));
            }
        }
        Ok(None)
    }
}
