//! Looking for an item in a list. A long list that is searched again and again gets an index, so that
//! `count(h, x) for x in h` takes linear time.

use foldhash::HashMap;

use super::Interpreter;
use crate::base::{Meter, Result};
use crate::rules::program::Expr;
use crate::rules::value::{List, Value};

/// In a shorter list, work that is repeated for each item costs less than avoiding it would.
pub(super) const LONG_LIST: usize = 64;
/// Making an index costs about as much as this many searches.
const SEARCHES_BEFORE_INDEX: usize = 4;
/// A formula seldom searches more lists by turns.
const MOST_LISTS: usize = 4;
/// An entry of an index, with the room that a hash table keeps free.
const BYTES_PER_ITEM: usize = 96;

#[derive(Clone, Copy)]
struct Occurrences {
    /// The length of the list, if there is none.
    first: usize,
    count: usize,
}

struct Tally {
    list: List,
    searches: usize,
    /// Only a list of integers gets one: among other items a search may meet an error.
    index: Option<HashMap<Value, Occurrences>>,
}

/// The long lists that were last searched in the present loop, the latest first.
#[derive(Default)]
pub(super) struct Tallies(Vec<Tally>);

impl Tallies {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// `None` if the list has no index yet.
    fn look_up(&mut self, list: &List, sought: &Value, meter: &mut Meter) -> Result<Option<Occurrences>> {
        match self.0.iter().position(|tally| std::ptr::eq(tally.list.as_ptr(), list.as_ptr())) {
            Some(place) => self.0[..=place].rotate_right(1),
            None => {
                self.0.truncate(MOST_LISTS - 1);
                self.0.insert(0, Tally { list: list.clone(), searches: 0, index: None });
            }
        }
        let tally = &mut self.0[0];
        tally.searches += 1;
        if tally.searches == SEARCHES_BEFORE_INDEX && list.iter().all(|item| matches!(item, Value::Int(_))) {
            meter.budget.fits(list.len() * BYTES_PER_ITEM)?;
            meter.tick(list.len() * SEARCHES_BEFORE_INDEX)?;
            let index = tally.index.insert(HashMap::default());
            for (first, item) in list.iter().enumerate() {
                index.entry(item.clone()).or_insert(Occurrences { first, count: 0 }).count += 1;
            }
        }
        let absent = Occurrences { first: list.len(), count: 0 };
        Ok(tally.index.as_ref().map(|index| index.get(sought).copied().unwrap_or(absent)))
    }
}

impl Interpreter<'_> {
    #[inline(never)]
    pub(super) fn contains(&mut self, sought: &Expr, list: &Expr) -> Result<bool> {
        let (sought, list) = (self.value(sought)?, self.value(list)?);
        let list = list.list()?;
        Ok(self.first_place(list, &sought)? < list.len())
    }

    pub(super) fn index_of(&mut self, list: &Expr, sought: &Expr) -> Result<usize> {
        let (list, sought) = (self.value(list)?, self.value(sought)?);
        self.first_place(list.list()?, &sought)
    }

    pub(super) fn count(&mut self, list: &Expr, sought: &Expr) -> Result<usize> {
        let (list, sought) = (self.value(list)?, self.value(sought)?);
        let list = list.list()?;
        if let Some(found) = self.occurrences(list, &sought)? {
            return Ok(found.count);
        }
        self.meter.tick(list.len())?;
        list.iter().map(|item| Ok(usize::from(sought.compare(item)?.is_eq()))).sum()
    }

    fn first_place(&mut self, list: &List, sought: &Value) -> Result<usize> {
        if let Some(found) = self.occurrences(list, sought)? {
            return Ok(found.first);
        }
        self.meter.tick(list.len())?;
        for (place, item) in list.iter().enumerate() {
            if sought.compare(item)?.is_eq() {
                return Ok(place);
            }
        }
        Ok(list.len())
    }

    fn occurrences(&mut self, list: &List, sought: &Value) -> Result<Option<Occurrences>> {
        if self.invariants.is_empty() || list.len() < LONG_LIST || !matches!(sought, Value::Int(_)) {
            return Ok(None);
        }
        self.tallies.look_up(list, sought, &mut self.meter)
    }
}
