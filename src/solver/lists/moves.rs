//! The winning moves of a position that a law of lists has answered. The interpreter makes each one, so each is legal.

use foldhash::HashSet;
use indexmap::IndexSet;

use super::book::Ruling;
use crate::base::{Budget, Integer, Result, unless_out_of_reach};
use crate::discover::lists::{GuidedWalk, ListClaim, length_of};
use crate::law::{About, Truth};
use crate::rules::program::{Expr, ExprKind};
use crate::rules::{Flow, Function, Interpreter, State, Value};
use crate::solver::evaluator::Evaluator;
use crate::solver::sums::{PartMoves, Step, label_text};

/// The winner is known, so moves are worth about half a second.
const STEPS_FOR_MOVES: u64 = 30_000_000;
/// Each move of a longer list takes so long to write and to judge that one is enough.
const LONGEST_FOR_SEVERAL: usize = 200;
/// A loop is walked in full if it has at most so many numbers, in a short list and in a long one.
const LONGEST_WALKED: [i64; 2] = [256, 8];

/// `None` if no such law answered the position.
pub(in crate::solver) fn moves_by_list_law(
    evaluator: &Evaluator,
    state: &State,
    target: &Integer,
    wanted: usize,
    budget: &Budget,
) -> Result<Option<PartMoves>> {
    let Some(Ruling { findings, about, point, truth }) = evaluator.lists.answered.get(state) else { return Ok(None) };
    let target = Truth::Value(target.clone());
    if *truth == target {
        return Ok(Some(PartMoves::NONE));
    }
    let law = findings.laws[*about].as_ref().filter(|_| *about == About::Values || target.is_lost());
    let (Some(law), Some(inverse), 1..) = (law, &findings.inverse, wanted) else { return Ok(Some(PartMoves::UNKNOWN)) };
    let is_long = point.iter().map(length_of).sum::<usize>() > LONGEST_FOR_SEVERAL;
    let trial = budget.trial(if wanted == usize::MAX { 10 * STEPS_FOR_MOVES } else { STEPS_FOR_MOVES });
    let hints = unless_out_of_reach(Hints::new(&law.claim, point, &target, is_long, &trial))?.unwrap_or_default();
    let mut guide = |low: &Integer, high: &Integer| {
        (high - low >= LONGEST_WALKED[usize::from(is_long)].into()).then(|| hints.between(low, high))
    };
    let (mut reader, mut interpreter) = (law.claim.reader(&trial), Interpreter::new(&evaluator.rules, &trial));
    let (mut seen, mut listed, mut are_all_known) = (HashSet::default(), Vec::new(), true);
    let mut walk = GuidedWalk { state, interpreter: &mut interpreter, guide: &mut guide, is_whole: true };
    let flow = walk.run(&mut |interpreter, line, leaves| {
        let said = reader.said_of(leaves, &findings.subject, inverse)?;
        are_all_known &= said.is_some();
        if said.as_ref() != Some(&target) {
            return Ok(Flow::Next);
        }
        let (parts, label) =
            (leaves.to_parts(), line.label.as_ref().map(|label| interpreter.value(label)).transpose()?);
        if seen.insert((parts.canonical(), label.clone())) && listed.len() < wanted {
            listed.push(Step { label: label.map(|label| label_text(line, &label)), ..parts.into() });
        }
        Ok(if is_long { Flow::Stop } else { Flow::Next })
    });
    let is_complete = unless_out_of_reach(flow)? == Some(Flow::Next) && walk.is_whole && are_all_known;
    Ok(Some(PartMoves { count: is_complete.then(|| seen.len().into()), listed }))
}

/// Numbers that a winning move may well use: as a place, as a new item, or as an amount.
#[derive(Default)]
struct Hints(IndexSet<Integer>);

impl Hints {
    fn new(claim: &ListClaim, point: &[Value], target: &Truth, is_long: bool, budget: &Budget) -> Result<Hints> {
        let (mut hints, mut interpreter) = (Hints::default(), Interpreter::new(&claim.rules, budget));
        let length = point.iter().map(|value| value.items().len()).max().unwrap_or(0);
        let mut xored: Vec<&Expr> = Vec::new();
        claim.formula.expr.walk(&mut |expr| match &expr.kind {
            ExprKind::Builtin(Function::Xor, list) if list[0].free_slots().iter().all(|&slot| slot < point.len()) => {
                xored.push(&list[0])
            }
            _ => {}
        });
        for list in xored {
            interpreter.enter(point, claim.formula.slots);
            if let Ok(summands) = interpreter.value(list).and_then(|list| list.list()?.integers()) {
                let wanted = target.clone().value().unwrap_or_default();
                hints.add_for_xor(&summands, wanted, length, if is_long { 1 } else { usize::MAX });
            }
        }
        for items in point.iter().filter_map(|value| value.list().ok()?.integers().ok()) {
            hints.add_extremes(&items);
        }
        budget.check_cancelled().map(|()| hints)
    }

    /// As in Nim, a summand that has the highest bit of the needed change can be lowered to make it.
    fn add_for_xor(&mut self, summands: &[Integer], target: Integer, length: usize, most: usize) {
        let change = summands.iter().fold(target, |total, summand| total ^ summand);
        let Some(bit) = change.bit_length().checked_sub(1) else { return };
        for (place, summand) in summands.iter().enumerate().filter(|(_, summand)| summand.bit(bit)).take(most) {
            let lowered = summand ^ &change;
            // The view may take every other item, from either end.
            let places = if summands.len() == length { vec![place] } else { vec![2 * place, 2 * place + 1, place] };
            self.0.extend(places.into_iter().map(Integer::from));
            self.0.extend([summand - &lowered, lowered, summand.clone()]);
        }
    }

    fn add_extremes(&mut self, items: &[Integer]) {
        let (Some(least), Some(greatest)) = (items.iter().min(), items.iter().max()) else { return };
        let second = items.iter().filter(|item| *item < greatest).max().unwrap_or(least);
        self.0
            .extend([greatest, least].map(|extreme| items.iter().position(|item| item == extreme).unwrap_or(0).into()));
        self.0.extend([second.clone(), least.clone(), greatest - second, greatest - least]);
    }

    /// Each hint as it is and counted from either end of the loop, then the ends, and then their neighbours.
    fn between(&self, low: &Integer, high: &Integer) -> Vec<Integer> {
        let ends = [Integer::ZERO, Integer::ONE];
        let exact =
            self.0.iter().chain(&ends).flat_map(|hint| [hint.clone(), low + hint, high - hint, high + 1 - hint]);
        let mut numbers: IndexSet<Integer> = exact.filter(|number| low <= number && number <= high).collect();
        numbers.extend(self.0.iter().flat_map(|hint| [hint - 1, hint + 1]));
        numbers.into_iter().collect()
    }
}
