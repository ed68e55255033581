//! The quotient of the first atoms of a closure, one atom after another.
//!
//! An atom either gets a level among the [`LostSums`], or a sum of such atoms stands in for it. A later atom may tell the
//! two apart after all. Then the work starts again, and this time the atom gets a level.

use std::collections::BTreeSet;

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::lost::{LostSums, Word};
use super::sets::Set;
use super::stand_ins::{StandIn, StandIns};
use crate::base::message::QuotientText;
use crate::base::{Budget, Cause, Error, Meter, Result};
use crate::engine::misere::{Atom, Closure, Element, MOST_ELEMENTS, Monoid};
use crate::proof::Draft;

/// Stand-ins cost a table of products, so they are looked for only after so many levels that added no element.
const CALM_LEVELS: usize = 6;
/// Each set has an entry for every level below it, and the work recurses through them all.
const MOST_LEVELS: usize = 1500;
/// A wrong stand-in may make a finite quotient infinite. So a level that rests on one gets only this much work, and a
/// multiple of what went before.
const STEPS_ON_TRUST: u64 = 20_000_000;

/// What adding atoms makes of the root of one level.
struct Classes {
    sets: IndexSet<Vec<Set>, FixedState>,
    /// Levels whose atoms generate them all.
    generators: Vec<usize>,
}

/// The present quotient, in the form that stand-ins need.
struct View {
    monoid: Monoid,
    /// Of each atom so far.
    elements: Vec<Element>,
    /// The atom of each level from 1 on, as a sum.
    levels: Vec<StandIn>,
}

pub(super) struct Finder {
    lost: LostSums,
    /// What each atom so far counts as.
    words: Vec<Word>,
    /// The atom of each level from 1 on.
    levels: Vec<Atom>,
    /// The atoms that have a move, and a stand-in.
    replaced: Vec<Atom>,
    /// Those that may not have one.
    irreplaceable: BTreeSet<Atom>,
    order: usize,
    /// What the order is at least, by the last level that was given up and that rested on no stand-in.
    pub least_order: usize,
    calm_levels: usize,
    view: Option<(View, StandIns)>,
}

impl Finder {
    pub fn new(bound: usize, budget: &Budget) -> Finder {
        let (words, levels, replaced, irreplaceable) = Default::default();
        Finder {
            lost: LostSums::new(bound, budget),
            least_order: 0,
            words,
            levels,
            replaced,
            irreplaceable,
            order: 1,
            calm_levels: 0,
            view: None,
        }
    }

    /// How many atoms it has taken in.
    pub fn len(&self) -> usize {
        self.words.len()
    }

    pub fn bound(&self) -> usize {
        self.lost.bound
    }

    /// Takes in the next atom. After a failure, the earlier ones still stand.
    pub fn advance(&mut self, closure: &Closure, budget: &Budget) -> Result<()> {
        let (last, mut irreplaceable) = (self.len(), self.irreplaceable.clone());
        let mut misjudged = self.try_next(closure, budget)?;
        while !misjudged.is_empty() {
            log::info!("the quotient is found again, since {} atoms differ from their stand-ins", misjudged.len());
            irreplaceable.extend(std::mem::take(&mut misjudged));
            let mut again = Finder { irreplaceable: irreplaceable.clone(), ..Finder::new(self.lost.bound, budget) };
            while misjudged.is_empty() && again.len() <= last {
                misjudged = again.try_next(closure, budget).inspect_err(|_| self.least_order = again.least_order)?;
            }
            if misjudged.is_empty() {
                *self = again;
            }
        }
        Ok(())
    }

    /// Returns the atoms whose stand-ins are in the way, if any are. Then the atom is not taken in.
    fn try_next(&mut self, closure: &Closure, budget: &Budget) -> Result<Vec<Atom>> {
        let (atom, meter) = (self.len(), &mut Meter::new(budget));
        if self.calm_levels >= CALM_LEVELS && !self.irreplaceable.contains(&atom) && self.replace(closure, meter)? {
            return Ok(Vec::new());
        }
        let options = self.options(closure, meter)?;
        if options.is_empty() {
            self.view = None;
            self.words.push(Word::new());
            return Ok(Vec::new());
        }
        if self.levels.len() >= MOST_LEVELS {
            return Err(Error::new(Cause::Size, QuotientText::TooManyKinds { most: MOST_LEVELS }));
        }
        let steps = if self.replaced.is_empty() { u64::MAX } else { STEPS_ON_TRUST + 2 * budget.steps_spent() };
        let order = match self.add_level(options, &mut Meter::new(&budget.trial(steps))) {
            Err(error) if error.cause() == Cause::Work && !self.replaced.is_empty() => {
                return budget.spend(0).map(|()| self.replaced.clone());
            }
            Err(error) if self.replaced.is_empty() => {
                // With more values, each element has several sets.
                self.least_order = if self.lost.bound == 1 { self.lost.sets.width() } else { 0 };
                return Err(error);
            }
            order => order?,
        };
        self.words.push(vec![self.lost.top()]);
        self.levels.push(atom);
        let misjudged =
            if order == self.order { self.extend_view(closure, meter) } else { self.misjudged(closure, meter) };
        if misjudged.as_ref().is_ok_and(Vec::is_empty) {
            self.calm_levels = if order == self.order { self.calm_levels + 1 } else { 0 };
            self.order = order;
        } else {
            (_, _, self.view) = (self.words.pop(), self.levels.pop(), None);
        }
        misjudged
    }

    fn options(&self, closure: &Closure, meter: &mut Meter) -> Result<Vec<Word>> {
        let (mut options, as_words) = (Vec::new(), (|part: Atom| self.words[part].clone(), |a, b| [a, b].concat()));
        closure.sums(self.len(), as_words, meter, |option: Word| options.push(option))?;
        meter.tick(8 * options.len())?;
        options.iter_mut().for_each(|option| option.sort_unstable());
        options.sort_unstable();
        options.dedup();
        Ok(options)
    }

    /// Returns the new order.
    fn add_level(&mut self, options: Vec<Word>, meter: &mut Meter) -> Result<usize> {
        self.lost.keep_up_to(self.levels.len());
        self.lost.add(options, meter)?;
        Ok(self.classes(self.lost.top(), meter)?.sets.len())
    }

    fn beside(&mut self, level: usize, sets: &[Set], added: &[usize], meter: &mut Meter) -> Result<Vec<Set>> {
        meter.tick(4 + sets.len())?;
        sets.iter().map(|&set| self.lost.sets.beside_all(level, set, added, meter)).collect()
    }

    fn classes(&mut self, level: usize, meter: &mut Meter) -> Result<Classes> {
        let root = self.lost.root(level);
        let mut classes = Classes { sets: [root.clone()].into_iter().collect(), generators: Vec::new() };
        for added in 1..=level {
            if classes.sets.contains(&self.beside(level, &root, &[added], meter)?) {
                continue;
            }
            classes.generators.push(added);
            let mut next = 0;
            while let Some(sets) = classes.sets.get_index(next) {
                classes.sets.insert(self.beside(level, sets, &[added], meter)?);
                if classes.sets.len() > MOST_ELEMENTS {
                    return Err(Error::new(Cause::Size, QuotientText::TooManyElements { most: MOST_ELEMENTS }));
                }
                next += 1;
            }
        }
        Ok(classes)
    }

    /// The quotient of the first so many atoms.
    pub fn draft(&mut self, atoms: usize, meter: &mut Meter) -> Result<Draft> {
        let level = self.levels.partition_point(|&atom| atom < atoms);
        let (Classes { sets: classes, generators }, root) = (self.classes(level, meter)?, self.lost.root(level));
        meter.tick(classes.len() * level * root.len() / 8)?;
        let value = |sets: &Vec<Set>| {
            sets.iter().position(|&set| self.lost.sets.holds_zero(level, set)).unwrap_or(sets.len()) as u16
        };
        let (values, words) = (classes.iter().map(value).collect(), self.words[..atoms].to_vec());
        let mut element = |sets: &[Set], added: &[usize]| -> Result<Element> {
            Ok(classes.get_index_of(&self.beside(level, sets, added, meter)?).unwrap_or_default() as Element)
        };
        let mut action = |generator: usize| classes.iter().map(|sets| element(sets, &[generator])).collect();
        let actions = generators.into_iter().map(&mut action).collect::<Result<_>>()?;
        let elements = words.iter().map(|word| element(&root, word)).collect::<Result<_>>()?;
        Ok(Draft { actions, values, bound: self.lost.bound, elements })
    }

    /// The elements of all the atoms so far.
    pub fn elements(&mut self, meter: &mut Meter) -> Result<Vec<Element>> {
        match &self.view {
            Some((view, _)) => meter.tick(self.len() / 16).map(|()| view.elements.clone()),
            None => Ok(self.draft(self.len(), meter)?.elements),
        }
    }

    fn new_view(&mut self, closure: &Closure, meter: &mut Meter) -> Result<View> {
        let draft = self.draft(self.len(), meter)?;
        let mut view = View { monoid: draft.monoid(meter.budget)?, elements: draft.elements, levels: Vec::new() };
        self.levels.iter().try_for_each(|&atom| view.add_level(closure, atom, meter))?;
        Ok(view)
    }

    /// Takes in the next atom, if it has a stand-in or no move.
    fn replace(&mut self, closure: &Closure, meter: &mut Meter) -> Result<bool> {
        if self.view.is_none() {
            let view = self.new_view(closure, meter)?;
            let mut stand_ins = StandIns::new(&view.monoid, meter);
            view.levels.iter().try_for_each(|level| stand_ins.add(level, &view.monoid, meter))?;
            self.view = Some((view, stand_ins));
        }
        let atom = self.len();
        let Some((View { monoid, elements, .. }, stand_ins)) = &mut self.view else { return Ok(false) };
        let stand_in = match monoid.wins_of(closure, atom, elements, meter)? {
            None => Some(StandIn::nothing(monoid)),
            Some(wins) => stand_ins.find(&wins, monoid, meter)?.inspect(|_| self.replaced.push(atom)),
        };
        let Some(StandIn { word, element, .. }) = stand_in else { return Ok(false) };
        elements.push(element);
        self.words.push(word);
        Ok(true)
    }

    /// After a level that left the quotient as it was, and so misjudged no atom. The numbers of the elements stay too.
    fn extend_view(&mut self, closure: &Closure, meter: &mut Meter) -> Result<Vec<Atom>> {
        if let Some((mut view, mut stand_ins)) = self.view.take() {
            let (level, atom) = (self.lost.top(), self.len() - 1);
            let own = self.beside(level, &self.lost.root(level), &[level], meter)?;
            view.elements.push(self.classes(level, meter)?.sets.get_index_of(&own).unwrap_or_default() as Element);
            view.add_level(closure, atom, meter)?;
            stand_ins.add(&view.levels[level - 1], &view.monoid, meter)?;
            self.view = Some((view, stand_ins));
        }
        Ok(Vec::new())
    }

    /// The atoms that a grown quotient tells from their stand-ins.
    fn misjudged(&mut self, closure: &Closure, meter: &mut Meter) -> Result<Vec<Atom>> {
        self.view = None;
        if self.replaced.is_empty() {
            return Ok(Vec::new());
        }
        let (View { monoid, elements, levels }, mut misjudged) = (self.new_view(closure, meter)?, Vec::new());
        for &atom in &self.replaced {
            let mut parts = self.words[atom].iter().map(|level| &levels[level - 1]);
            let first = parts.next().cloned().unwrap_or_else(|| StandIn::nothing(&monoid));
            let stand_in = parts.try_fold(first, |sum, part| sum.plus(part, &monoid, meter))?;
            if !monoid.wins_of(closure, atom, &elements, meter)?.is_some_and(|wins| stand_in.fits(&wins, &monoid)) {
                misjudged.push(atom);
            }
        }
        Ok(misjudged)
    }
}

impl View {
    fn add_level(&mut self, closure: &Closure, atom: Atom, meter: &mut Meter) -> Result<()> {
        let (word, element) = (vec![self.levels.len() + 1], self.elements[atom]);
        let wins = self.monoid.wins_of(closure, atom, &self.elements, meter)?;
        self.levels.extend(wins.map(|wins| StandIn { word, element, stuck: self.monoid.stuck(element, &wins) }));
        Ok(())
    }
}
