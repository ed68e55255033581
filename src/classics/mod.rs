//! The built-in games. Each is a rule in `games/`, and most have a theorem that holds at any size.

mod bash;
mod catalogue;
mod ed;
mod fibonacci;
mod nim;
mod prime_power;
mod splitting;
mod wythoff;

pub use catalogue::GameInfo;
pub(crate) use catalogue::{explain_outside, formula, is_nim, oracle, theorem};
pub(crate) use nim::MisereNim;

use crate::base::{Integer, Meter, Result};
use crate::rules::Value;
use crate::rules::program::{Expr, Operator};

/// What a theorem says of positions that lie inside its game. Each move leaves one position of the same game.
pub(crate) trait Theorem: Sync {
    fn statement(&self) -> &'static str;

    /// Whether it gives every value, and not only tells 0 from the rest.
    fn gives_values(&self) -> bool {
        true
    }

    /// The value as an expression of the arguments, where the language can write it.
    fn formula(&self, _arguments: &[Expr]) -> Option<Expr> {
        None
    }

    /// `None` for a position that is won, with a value that the theorem does not give.
    fn value(&self, arguments: &[Value], meter: &mut Meter) -> Result<Option<Integer>>;

    /// Adds the moves to positions of value `target`, which is 0 unless the theorem gives values.
    fn moves_to(&self, arguments: &[Value], target: &Integer, found: &mut Found, meter: &mut Meter) -> Result<()>;
}

/// Counts moves, and lists the first few.
pub(crate) struct Found {
    /// `None` if they cannot be counted.
    pub count: Option<Integer>,
    /// The arguments that a move leaves, and its label.
    pub listed: Vec<(Vec<Value>, Option<Value>)>,
    wanted: usize,
    weight: usize,
}

impl Found {
    pub fn new(wanted: usize) -> Found {
        Found { count: Some(Integer::ZERO), listed: Vec::new(), wanted, weight: 0 }
    }

    fn is_full(&self) -> bool {
        self.listed.len() >= self.wanted
    }

    fn count(&mut self, more: &Integer) {
        self.count = self.count.take().map(|count| count + more);
    }

    fn list(&mut self, arguments: Vec<Value>, label: Option<Value>, meter: &mut Meter) -> Result<()> {
        let weight: usize = arguments.iter().map(Value::weight).sum();
        // Each is held again as text, before and after the move.
        self.weight += 256 + 4 * weight;
        self.listed.push((arguments, label));
        meter.tick(weight / 16)?;
        meter.budget.fits(self.weight)
    }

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
    (terms.len() <= 64).then(|| terms.reduce(|all, next| all.with(Operator::Xor, next)))?
}

fn heaps(arguments: &[Value]) -> Result<Vec<Integer>> {
    arguments[0].list()?.integers()
}

/// The one argument of a game on a list of heaps, with some heaps replaced from `at` on.
fn with_heaps(heaps: &[Integer], at: usize, new: &[Integer]) -> Vec<Value> {
    vec![Value::List([&heaps[..at], new, &heaps[at + new.len()..]].into_iter().flatten().cloned().collect())]
}
