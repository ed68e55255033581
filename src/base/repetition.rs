//! Sequences that repeat from some place on.

/// `items` ends with one period, which begins at `start`. Cuts it to the least such form, and gives the new start.
pub(crate) fn shorten_repeating<T: PartialEq>(items: &mut Vec<T>, mut start: usize) -> usize {
    let cycle = &items[start..];
    let repeats =
        |&period: &usize| cycle.len().is_multiple_of(period) && cycle[period..] == cycle[..cycle.len() - period];
    items.truncate(start + (1..cycle.len()).find(repeats).unwrap_or(cycle.len()));
    while start > 0 && items.last() == Some(&items[start - 1]) {
        items.pop();
        start -= 1;
    }
    start
}
