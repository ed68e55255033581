//! Games written in Rust.

use std::fmt::Debug;
use std::hash::Hash;

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::walk::{Node, Options, Space, Walk};
use crate::base::{Budget, Lease, Nimber, Result};

/// An impartial game of your own, in normal play. [`Search`] solves it.
///
/// ```
/// use sprague::{Game, Moves, Nimber, Search};
///
/// /// Knock down one pin or two neighbours; the row may fall into two.
/// struct Kayles;
///
/// impl Game for Kayles {
///     type Position = u32;
///
///     fn moves(&self, &pins: &u32, moves: &mut Moves<u32>) {
///         for rest in pins.saturating_sub(2)..pins {
///             (0..=rest / 2).for_each(|left| moves.to_sum([left, rest - left]));
///         }
///     }
/// }
///
/// let mut search = Search::new(Kayles);
/// assert_eq!(search.value(&[11])?, Nimber::from(6));
/// assert_eq!(search.winning_moves(&[5])?, [(0, vec![2, 2])]);
/// # Ok::<(), sprague::Error>(())
/// ```
pub trait Game {
    /// Equal positions must have the same moves.
    type Position: Clone + Eq + Hash + Debug;

    /// Adds every move from `position`.
    fn moves(&self, position: &Self::Position, moves: &mut Moves<Self::Position>);

    /// The independent parts that a position falls into, or `None` to leave it whole, which is the default. Their sum
    /// must have the value of the position. The parts are not split again.
    fn split(&self, _position: &Self::Position) -> Option<Vec<Self::Position>> {
        None
    }

    /// One position of the same value that stands for all that are alike, such as the least of its mirror images.
    /// By default it is the position itself.
    fn canonical(&self, position: Self::Position) -> Self::Position {
        position
    }
}

/// Collects the moves of one position.
#[derive(Debug)]
pub struct Moves<P> {
    parts: Vec<P>,
    lengths: Vec<usize>,
}

impl<P> Moves<P> {
    /// A move to one position.
    pub fn to(&mut self, position: P) {
        self.to_sum([position]);
    }

    /// A move that leaves any number of independent parts.
    pub fn to_sum(&mut self, parts: impl IntoIterator<Item = P>) {
        let before = self.parts.len();
        self.parts.extend(parts);
        self.lengths.push(self.parts.len() - before);
    }
}

/// Memoised search over a [`Game`]. It uses no call stack for depth, and reports a cycle as an error.
pub struct Search<G: Game> {
    space: Numbered<G>,
    walk: Walk,
    budget: Budget,
}

struct Numbered<G: Game> {
    game: G,
    positions: IndexSet<G::Position, RandomState>,
    lease: Lease,
}

impl<G: Game> Search<G> {
    /// A search under the default [`Budget`].
    pub fn new(game: G) -> Self {
        Search::with_budget(game, Budget::default())
    }

    /// The memory limit counts each position at its `size_of`, without what it points to.
    pub fn with_budget(game: G, budget: Budget) -> Self {
        let space = Numbered { game, positions: IndexSet::default(), lease: budget.lease() };
        Search { space, walk: Walk::new(&budget), budget }
    }

    /// The Sprague-Grundy value of a sum of positions. The player to move loses exactly when it is 0.
    pub fn value(&mut self, sum: &[G::Position]) -> Result<Nimber> {
        self.budget.clone().run(|budget| self.total(sum, budget)).map(Nimber::from)
    }

    /// Each distinct winning move in a sum: the index of a part, and the parts that replace it.
    pub fn winning_moves(&mut self, sum: &[G::Position]) -> Result<Vec<(usize, Vec<G::Position>)>> {
        self.budget.clone().run(|budget| {
            let total = self.total(sum, budget)?;
            let mut winning = Vec::new();
            for (index, position) in sum.iter().enumerate() {
                let target = total ^ self.total(std::slice::from_ref(position), budget)?;
                let (mut seen, mut as_given) = (foldhash::HashSet::default(), IndexSet::<_, RandomState>::default());
                for parts in moves_of(&self.space.game, position) {
                    let mut leaves: Vec<usize> =
                        parts.iter().map(|part| as_given.insert_full(part.clone()).0).collect();
                    leaves.sort_unstable();
                    if self.total(&parts, budget)? == target && seen.insert(leaves) {
                        winning.push((index, parts));
                    }
                }
            }
            Ok(winning)
        })
    }

    fn total(&mut self, sum: &[G::Position], budget: &Budget) -> Result<u64> {
        let nodes = self.space.numbers(sum.to_vec())?;
        nodes.into_iter().try_fold(0, |total, node| Ok(total ^ self.walk.value(&mut self.space, node, budget)?))
    }
}

fn moves_of<G: Game>(game: &G, position: &G::Position) -> Vec<Vec<G::Position>> {
    let mut moves = Moves { parts: Vec::new(), lengths: Vec::new() };
    game.moves(position, &mut moves);
    let mut parts = moves.parts.into_iter();
    moves.lengths.iter().map(|&length| parts.by_ref().take(length).collect()).collect()
}

impl<G: Game> Numbered<G> {
    fn number(&mut self, position: G::Position) -> Result<Node> {
        let (index, _) = self.positions.insert_full(self.game.canonical(position));
        self.lease.resize(self.positions.capacity() * (size_of::<G::Position>() + 24))?;
        Ok(index as Node)
    }

    /// Those of the parts that a sum falls into.
    fn numbers(&mut self, sum: Vec<G::Position>) -> Result<Vec<Node>> {
        let mut nodes = Vec::new();
        for position in sum {
            match self.game.split(&position) {
                Some(parts) => parts.into_iter().try_for_each(|part| self.number(part).map(|node| nodes.push(node)))?,
                None => nodes.push(self.number(position)?),
            }
        }
        Ok(nodes)
    }
}

impl<G: Game> Space for Numbered<G> {
    fn expand(&mut self, node: Node, options: &mut Options) -> Result<Option<u64>> {
        for leaves in moves_of(&self.game, &self.positions[node as usize]) {
            self.numbers(leaves)?.into_iter().try_for_each(|part| options.part(part, true))?;
            options.end_move()?;
        }
        Ok(None)
    }

    fn describe(&self, node: Node) -> String {
        format!("{:?}", self.positions[node as usize])
    }
}
