//! Laws of positions with list axes. Examples come from exact search, a guess is built from views and folds of the
//! lists, and it must survive larger examples and an attack. Unless it is proved, it is a conjecture.

mod attack;
mod check;
mod claim;
mod domain;
mod drawing;
mod evidence;
mod guess;
mod guided;
mod judging;
mod natural;
mod numbers;
mod proving;
mod report;
mod search;
mod shrinking;
mod subject;
mod summand;

pub(crate) use self::attack::{Listing, Probe, Verdict};
pub(crate) use self::claim::ListClaim;
pub(crate) use self::domain::Items;
pub(crate) use self::evidence::ExactValues;
pub(crate) use self::guided::GuidedWalk;
pub(crate) use self::numbers::RuleNumbers;
pub(crate) use self::proving::{ListProof, ListThesis};
pub(crate) use self::report::ListFindings;
pub(crate) use self::search::Wanted;
use self::search::{Depth, Search};
pub(crate) use self::subject::{ListSubject, length_of};
use crate::base::{Budget, Result};

/// What guessing gets on each domain at first, and then on all of them together unless a timeout buys more.
const STEPS_TO_GUESS_QUICKLY: u64 = 60_000_000;
const STEPS_TO_GUESS: u64 = 200_000_000;

/// The laws on the first of the domains that has any. Each is tried briefly before any is tried at length.
pub(crate) fn find_list_laws(
    domains: &[ListSubject],
    wanted: Wanted,
    values: &mut dyn ExactValues,
    budget: &Budget,
) -> Result<ListFindings> {
    let mut searches: Vec<Search> = Vec::new();
    for subject in domains {
        let mut search = Search::new(subject, wanted, values, budget)?;
        search.run(Depth::Quick, values, &budget.trial(STEPS_TO_GUESS_QUICKLY), budget)?;
        if search.has_what_is_wanted() {
            return ListFindings::new(search, &[], budget);
        }
        searches.push(search);
        if budget.check().is_err() {
            break;
        }
    }
    let guessing = if budget.is_open_ended() { budget.share(70) } else { budget.trial(STEPS_TO_GUESS) };
    for index in 0..searches.len() {
        let share = if index + 1 == searches.len() { 100 } else { 50 };
        searches[index].run(Depth::Full, values, &guessing.share(share), budget)?;
        if searches[index].has_what_is_wanted() {
            return ListFindings::new(searches.swap_remove(index), &[], budget);
        }
    }
    let with_values = searches.iter().position(|search| search.laws.values.is_some());
    let first =
        with_values.or_else(|| searches.iter().position(|search| !search.evidence.examples.is_empty())).unwrap_or(0);
    ListFindings::new(searches.swap_remove(first), &domains[first + 1..], budget)
}
