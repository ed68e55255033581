//! Expressions one step larger than the bank, found from the row that they must give.

use foldhash::HashMap;

use super::bank::Terms;
use super::lanes::{LANES, Row, Unary, apply, apply_to_rows, narrowed};
use crate::base::{Meter, Result};
use crate::rules::program::{Expr, Operator, Operator::*};

/// Of each kind of expression, since the smallest come first.
const MOST_FOUND: usize = 24;

/// Expressions that give the target on every lane.
pub(super) fn reaching(terms: Terms, target: &Row, meter: &mut Meter) -> Result<Vec<Expr>> {
    let mut by_first_lane: HashMap<i16, Vec<u32>> = HashMap::default();
    terms.rows().iter().zip(0..).for_each(|(row, term)| by_first_lane.entry(row[0]).or_default().push(term));
    let mut found = Vec::new();
    for &offset in if terms.size > 5 { &[0][..] } else { &[0, 1, -1] } {
        let Some(target) = narrowed(|lane| i32::from(target[lane]) - offset) else { continue };
        let mut own: Vec<Expr> = terms.find(&target).map(|term| terms.expression(term)).into_iter().collect();
        let scan = Scan { terms, target: &target, by_first_lane: &by_first_lane };
        for unary in Unary::ALL {
            own.extend(
                scan.matching(|row, lane| unary.of(row[lane])).map(|term| unary.expression(terms.expression(term))),
            );
        }
        own.extend(by_inverse(terms, &target));
        scan.binary(&mut own, meter)?;
        found.extend(own.into_iter().map(|expr| expr.by(Add, offset)));
    }
    Ok(found)
}

/// Sums, differences and xors, where one side says what the other must be.
fn by_inverse(terms: Terms, target: &Row) -> Vec<Expr> {
    let smaller = terms.up_to(terms.size.max(4) - 1).rows();
    // The operator, the one that gives the other side, and whether the known side is the left one.
    let inverses = [(Add, Subtract, false), (Subtract, Add, false), (Xor, Xor, false), (Subtract, Subtract, true)];
    let solved = |(operator, inverse, is_left): (Operator, Operator, bool)| {
        let pairs = smaller.iter().enumerate().filter_map(move |(known, row)| {
            let needed =
                if is_left { apply_to_rows(inverse, row, target) } else { apply_to_rows(inverse, target, row) };
            let other = terms.find(&needed?)?;
            Some(if is_left { (known, other) } else { (other, known) })
        });
        pairs.take(MOST_FOUND).map(move |(x, y)| terms.expression(x).with(operator, terms.expression(y)))
    };
    inverses.into_iter().flat_map(solved).collect()
}

struct Scan<'a> {
    terms: Terms<'a>,
    target: &'a Row,
    by_first_lane: &'a HashMap<i16, Vec<u32>>,
}

impl Scan<'_> {
    /// The smallest terms that `step` turns into the target.
    fn matching(&self, step: impl Fn(&Row, usize) -> i32) -> impl Iterator<Item = usize> {
        let (rows, is_hit) =
            (self.terms.rows(), |row: &Row, lane: usize| step(row, lane) == i32::from(self.target[lane]));
        let mut probe = [0; LANES];
        let buckets = self.by_first_lane.iter().filter(|&(&first, _)| {
            probe[0] = first;
            is_hit(&probe, 0)
        });
        let candidates = buckets.flat_map(|(_, terms)| terms).map(|&term| term as usize);
        let mut found: Vec<usize> =
            candidates.filter(|&term| (1..LANES).all(|lane| is_hit(&rows[term], lane))).collect();
        found.sort_unstable();
        found.into_iter().take(2)
    }

    /// Any term with a small one.
    fn binary(&self, found: &mut Vec<Expr>, meter: &mut Meter) -> Result<()> {
        let terms = self.terms;
        for operator in [Remainder, Divide, Multiply, Min, Max, And, Or, ShiftRight] {
            let limit = found.len() + MOST_FOUND;
            for (small, own) in terms.up_to(3).rows().iter().enumerate() {
                if found.len() < limit && (0..LANES).all(|lane| can_give(operator, own[lane], self.target[lane])) {
                    meter.tick(terms.rows().len() / 16)?;
                    let lefts = self.matching(|row, lane| apply(operator, row[lane], own[lane]));
                    found.extend(lefts.map(|left| terms.expression(left).with(operator, terms.expression(small))));
                }
                if matches!(operator, Remainder | Divide | ShiftRight) && terms.size_of(small) <= 2 {
                    let rights = self.matching(|row, lane| apply(operator, own[lane], row[lane]));
                    found.extend(rights.map(|right| terms.expression(small).with(operator, terms.expression(right))));
                }
            }
        }
        Ok(())
    }
}

/// Whether some left side gives the target with this right side.
fn can_give(operator: Operator, right: i16, target: i16) -> bool {
    match operator {
        Remainder => right > target,
        Divide => right > 0,
        Multiply => target == 0 || right > 0 && target % right == 0,
        Min => right >= target,
        Max => right <= target,
        And => right & target == target,
        Or => right | target == target,
        _ => right >= 0 && (right < 15 || target == 0),
    }
}
