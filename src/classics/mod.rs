//! The built-in games. Each is a rule in `games/`, and most have a theorem that holds at any size.

mod bash;
mod catalogue;
mod coins;
mod comments;
mod ed;
mod euclid;
mod fibonacci;
mod lasker;
mod moore;
mod nim;
mod prime_power;
mod splitting;
mod staircase;
mod wythoff;

pub use catalogue::GameInfo;
pub(crate) use catalogue::{explain_outside, formulas, name, oracle, summary, theorem};

use crate::base::message::ClassicsText;
use crate::base::{Integer, Meter, Result};
use crate::rules::Value;
use crate::rules::program::{Expr, ExprKind, Operator};

/// The value of an expression that reads no axis.
type Constant<'a> = dyn FnMut(&Expr) -> Option<Integer> + 'a;

fn is_axis(argument: &Expr) -> bool {
    matches!(argument.kind, ExprKind::Local(0))
}

/// What a theorem says of positions that lie inside its game. Each move leaves positions of the same game.
pub(crate) trait Theorem: Sync {
    fn statement(&self) -> ClassicsText;

    /// Whether it gives every value, and not only tells 0 from the rest.
    fn gives_values(&self) -> bool {
        true
    }

    /// The value as an expression of the arguments, where the language can write it.
    fn formula(&self, _arguments: &[Expr]) -> Option<Expr> {
        None
    }

    /// The least period, the preperiod and the saltus along the one axis, where the arguments make them plain to see.
    fn period(&self, _arguments: &[Expr], _constant: &mut Constant) -> Option<[Integer; 3]> {
        None
    }

    /// `None` for a position that is won, with a value that the theorem does not give.
    fn value(&self, arguments: &[Value], meter: &mut Meter) -> Result<Option<Integer>>;

    /// Adds the moves to positions of value `target`, which is 0 unless the theorem gives values.
    fn moves_to(&self, arguments: &[Value], target: &Integer, tally: &mut MoveTally, meter: &mut Meter) -> Result<()>;

    /// Whether this is a move, for a rule that makes a list of all its moves before it yields one.
    fn permits(&self, _from: &[Value], _to: &[Value]) -> Option<bool> {
        None
    }

    /// The Nim heaps that a position is equal to in every sum, in misère play too.
    fn nim_heaps(&self, _arguments: &[Value], _: &mut Meter) -> Result<Option<Vec<Integer>>> {
        Ok(None)
    }

    /// Whether no move makes one of those heaps larger.
    fn only_shrinks_heaps(&self) -> bool {
        false
    }

    /// Those heaps as expressions of the arguments.
    fn heap_formulas(&self, _arguments: &[Expr]) -> Option<Vec<Expr>> {
        None
    }

    /// Adds the moves that give each of those heaps the size that is wanted for it, if that is another.
    fn resize_heaps(
        &self,
        arguments: &[Value],
        sizes: &[Integer],
        tally: &mut MoveTally,
        meter: &mut Meter,
    ) -> Result<()> {
        self.moves_to(arguments, &sizes[0], tally, meter)
    }
}

/// What a move leaves, in the game that it was made in.
pub(crate) enum Left {
    /// The arguments of each part.
    Parts(Vec<Vec<Value>>),
    /// A part for each number of a range that is too long to write out.
    Run(std::ops::Range<Integer>),
}

/// Counts moves, and lists the first few.
pub(crate) struct MoveTally {
    /// `None` if they cannot be counted.
    pub count: Option<Integer>,
    /// What a move leaves, and its label.
    pub listed: Vec<(Left, Option<Value>)>,
    /// How many to list.
    wanted: usize,
    /// The bytes that the listed moves will take.
    weight: usize,
}

impl MoveTally {
    pub fn new(wanted: usize) -> MoveTally {
        MoveTally { count: Some(Integer::ZERO), listed: Vec::new(), wanted, weight: 0 }
    }

    fn is_full(&self) -> bool {
        self.listed.len() >= self.wanted
    }

    fn room(&self) -> usize {
        self.wanted.saturating_sub(self.listed.len())
    }

    /// Lists a move that leaves single numbers, if more moves are wanted.
    fn list_heaps(&mut self, heaps: impl IntoIterator<Item = Integer>, meter: &mut Meter) -> Result<()> {
        if self.is_full() {
            return Ok(());
        }
        self.list_sum(Left::Parts(heaps.into_iter().map(|heap| vec![heap.into()]).collect()), None, meter)
    }

    /// Counts moves without listing them.
    fn count(&mut self, more: &Integer) {
        self.count = self.count.take().map(|count| count + more);
    }

    /// Lists a move that leaves one part, without counting it.
    fn list(&mut self, arguments: Vec<Value>, label: Option<Value>, meter: &mut Meter) -> Result<()> {
        self.list_sum(Left::Parts(vec![arguments]), label, meter)
    }

    fn list_sum(&mut self, left: Left, label: Option<Value>, meter: &mut Meter) -> Result<()> {
        let weight: usize = match &left {
            Left::Parts(parts) => parts.iter().flatten().map(|argument| 16 + argument.weight()).sum(),
            Left::Run(range) => 2 * range.end.heap_bytes(),
        };
        // Each is held again as text, before and after the move.
        self.weight += 256 + 4 * weight;
        self.listed.push((left, label));
        meter.tick(weight / 16)?;
        meter.budget.fits(self.weight)
    }

    /// Counts one move that leaves one part, and lists it if more are wanted.
    fn add(&mut self, arguments: impl FnOnce() -> Vec<Value>, meter: &mut Meter) -> Result<()> {
        self.count(&Integer::ONE);
        if self.is_full() { Ok(()) } else { self.list(arguments(), None, meter) }
    }
}

fn pair(arguments: &[Value]) -> Result<(&Integer, &Integer)> {
    Ok((arguments[0].integer()?, arguments[1].integer()?))
}

/// `None` for so many terms that the expression would be too deep.
fn xor_of(terms: impl ExactSizeIterator<Item = Expr>) -> Option<Expr> {
    const MOST_TERMS: usize = 64;
    if terms.len() > MOST_TERMS {
        return None;
    }
    terms.reduce(|all, next| all.with(Operator::Xor, next))
}

/// The numbers whose bits are among those of `mask`, ascending.
fn subsets(mask: Integer) -> impl Iterator<Item = Integer> {
    std::iter::successors(Some(Integer::ZERO), move |last| Some((last - &mask) & &mask).filter(|next| !next.is_zero()))
}

/// The number with an odd count of ones that has `index` such numbers below it.
fn odious(index: &Integer) -> Integer {
    index * 2 + i64::from(index.count_ones().is_multiple_of(2))
}

fn heaps(arguments: &[Value]) -> Result<Vec<Integer>> {
    arguments[0].list()?.integers()
}

/// The one argument of a game on a list of heaps, with some heaps replaced from `at` on.
fn with_heaps(heaps: &[Integer], at: usize, new: &[Integer]) -> Vec<Value> {
    vec![Value::List([&heaps[..at], new, &heaps[at + new.len()..]].into_iter().flatten().cloned().collect())]
}
