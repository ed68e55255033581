//! Who wins a misère sum. The search stops at the first winning move, and at any sum of tame games.

use super::forms::{Forms, ShapeSum};
use crate::base::{Budget, Meter, Result, unit};

struct Frame {
    sum: ShapeSum,
    /// The options that are not known to be won, the likeliest to be lost last.
    hopes: Vec<ShapeSum>,
    bytes: usize,
}

impl Forms {
    fn is_known_lost(&self, sum: &ShapeSum) -> Option<bool> {
        let searched = || self.sums.get(bytemuck::cast_slice(&sum.0)).map(|node| self.are_lost[node as usize]);
        self.traits(&sum.0).misere_value().map(|value| value == 0).or_else(searched)
    }

    pub fn is_lost(&mut self, root: &ShapeSum, budget: &Budget) -> Result<bool> {
        if let Some(is_lost) = self.is_known_lost(root) {
            return Ok(is_lost);
        }
        let (mut meter, mut lease) = (Meter::new(budget), budget.lease());
        let mut frames = vec![self.opened(root.clone(), &mut meter)?];
        let mut is_lost = false;
        while let Some(frame) = frames.last_mut() {
            match frame.hopes.last().map(|hope| (hope, self.is_known_lost(hope))) {
                Some((hope, None)) => {
                    let opened = self.opened(hope.clone(), &mut meter)?;
                    lease.grow(opened.bytes)?;
                    frames.push(opened);
                }
                Some((_, Some(false))) => drop(frame.hopes.pop()),
                decided => {
                    is_lost = decided.is_none();
                    self.lease.reserve(&mut self.are_lost, 1)?;
                    self.sums.intern(bytemuck::cast_slice(&frame.sum.0))?;
                    self.are_lost.push(is_lost);
                    lease.release(frame.bytes);
                    frames.pop();
                    if self.are_lost.len().is_multiple_of(256) {
                        budget.report(unit::SUMS, self.are_lost.len() as u64, None);
                    }
                }
            }
        }
        Ok(is_lost)
    }

    /// Most large sums are won as in normal play, so the moves that win there are tried first.
    fn opened(&self, sum: ShapeSum, meter: &mut Meter) -> Result<Frame> {
        let (mut hopes, mut seen) = (Vec::new(), 0);
        self.any_option(&sum, |option| {
            seen += 1;
            let is_lost = self.is_known_lost(option);
            if is_lost == Some(true) {
                hopes.clear();
            }
            hopes.extend((is_lost != Some(false)).then(|| option.clone()));
            is_lost == Some(true)
        });
        hopes.sort_by_cached_key(|hope| {
            let traits = self.traits(&hope.0);
            std::cmp::Reverse((traits.value.min(2), traits.height))
        });
        meter.tick(seen * (4 + sum.0.len()))?;
        Ok(Frame { bytes: (hopes.len() + 2) * sum.bytes(), sum, hopes })
    }

    /// The one size of a Nim heap with which the sum is lost.
    pub fn misere_value(&mut self, sum: &ShapeSum, budget: &Budget) -> Result<u32> {
        let traits = self.traits(&sum.0);
        let mut sizes = traits.misere_value().into_iter().chain([traits.value]).chain(0..);
        loop {
            let size = sizes.next().unwrap_or_default();
            let mut with_heap = sum.clone();
            with_heap.add_all(&ShapeSum::heap(size));
            if self.is_lost(&with_heap, budget)? {
                return Ok(size);
            }
        }
    }
}
