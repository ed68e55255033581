//! Conway's genus: the misère values of a game with 0, 1, 2, ... Nim heaps of size 2 beside it.

use super::forms::{Forms, ShapeSum, Tame};
use crate::base::{Budget, Integer, Meter, Mex, Result, unit};

/// The last two values repeat for ever.
#[derive(Clone)]
pub(super) struct Genus(Vec<u32>);

impl Genus {
    fn at(&self, heaps: usize) -> u32 {
        let last = self.0.len() - 1;
        self.0[if heaps <= last { heaps } else { last - (heaps - last) % 2 }]
    }

    fn of_options(options: &[Genus], mex: &mut Mex) -> Genus {
        let settled = options.iter().map(|genus| genus.0.len()).max().unwrap_or(0).max(2);
        let (mut values, mut seen) = (Vec::<u32>::new(), Vec::new());
        // Once the options alternate, a value follows from the one before it, so a repeat goes on for ever.
        while values.len() <= settled || values[values.len() - 1] != values[values.len() - 3] {
            seen.clear();
            seen.extend(options.iter().map(|genus| genus.at(values.len())));
            seen.extend(values.last().into_iter().flat_map(|&last| [last, last ^ 1]));
            values.push(mex.of(seen.iter().map(|&value| value.into())) as u32);
        }
        while values.len() > 2 && values[values.len() - 1] == values[values.len() - 3] {
            values.pop();
        }
        Genus(values)
    }

    /// As in `4^146`, and with spaces between the misère values if one has two digits.
    fn symbol(value: &Integer, misere_values: &[Integer]) -> String {
        let digits: Vec<String> = misere_values.iter().map(Integer::to_string).collect();
        if digits.iter().all(|digit| digit.len() == 1) {
            format!("{value}^{}", digits.concat())
        } else {
            format!("{value}^({})", digits.join(" "))
        }
    }
}

/// What the misère values of a tame game differ from its value by.
fn tame_genus(is_firm: bool) -> &'static [u32] {
    if is_firm { &[0, 2] } else { &[1, 2, 0] }
}

impl Tame {
    pub fn genus(&self) -> String {
        let changes = tame_genus(!self.firm_parts.is_zero()).iter();
        Genus::symbol(&self.value, &changes.map(|&change| &self.value ^ i64::from(change)).collect::<Vec<_>>())
    }
}

impl Forms {
    /// A heap of 1 flips the last bit of each value, so only sums without one are kept.
    fn known_genus(&self, sum: &ShapeSum) -> Result<Genus, ShapeSum> {
        let traits = self.traits(&sum.0);
        match &sum.0[..] {
            _ if traits.is_tame => {
                Ok(Genus(tame_genus(traits.is_firm).iter().map(|change| traits.value ^ change).collect()))
            }
            [1, rest @ ..] => self
                .known_genus(&ShapeSum(rest.to_vec()))
                .map(|genus| Genus(genus.0.iter().map(|value| value ^ 1).collect())),
            _ => self.genera.get(sum).cloned().ok_or_else(|| sum.clone()),
        }
    }

    pub fn genus(&mut self, root: &ShapeSum, budget: &Budget) -> Result<String> {
        let (mut meter, mut mex, mut lease) = (Meter::new(budget), Mex::default(), budget.lease());
        let mut pending = Vec::new();
        loop {
            let Some(sum) = pending.last() else {
                match self.known_genus(root) {
                    Ok(Genus(values)) => {
                        let values: Vec<Integer> = values.into_iter().map(Integer::from).collect();
                        return Ok(Genus::symbol(&self.traits(&root.0).value.into(), &values));
                    }
                    Err(missing) => pending.push(missing),
                }
                continue;
            };
            let options = if self.genera.contains_key(sum) { Vec::new() } else { self.options(sum) };
            meter.tick(1 + options.len() * (8 + sum.0.len()))?;
            lease.resize(pending.len() * sum.bytes())?;
            let (mut known, before) = (Vec::new(), pending.len());
            for option in &options {
                self.known_genus(option).map_or_else(|missing| pending.push(missing), |genus| known.push(genus));
            }
            let is_ready = pending.len() == before;
            if let Some(sum) = pending.pop_if(|_| is_ready).filter(|_| !known.is_empty()) {
                self.lease.grow(96 + sum.bytes())?;
                self.genera.insert(sum, Genus::of_options(&known, &mut mex));
                budget.report(unit::SUMS, self.genera.len() as u64, None);
            }
        }
    }
}
