//! Tokens on a directed graph: a move slides one of them along an edge.

use std::sync::Arc;

use foldhash::HashSet;

use super::names::Names;
use super::{Boards, Graph, Play};
use crate::answer::{Answer, Move, WinningMoves};
use crate::base::message::GraphText;
use crate::base::{Budget, Error, Integer, Message, Result, Winner};
use crate::engine::loopy::{Analysis, Arena};
use crate::engine::search::{Interner, Node, cycle_error};

/// The winner with one token does not depend on its generalised value, which gets only so many steps.
const STEPS_FOR_A_VALUE: u64 = 1 << 22;

pub(super) struct Tokens<'g> {
    setup: Setup<'g>,
    boards: &'g mut Boards,
}

/// What no question changes.
#[derive(Clone, Copy)]
struct Setup<'g> {
    names: &'g Names,
    arena: &'g Arc<Arena>,
    play: &'g Play,
    listed_moves: usize,
    budget: &'g Budget,
}

impl Setup<'_> {
    fn has_targets(&self) -> bool {
        !self.play.is_target.is_empty()
    }

    fn is_target(&self, vertex: Node) -> bool {
        self.has_targets() && self.play.is_target[vertex as usize]
    }

    /// Whether a token here can be moved to a target.
    fn is_hot(&self, vertex: Node) -> bool {
        self.has_targets() && !self.is_target(vertex) && self.arena.options(vertex).iter().any(|&to| self.is_target(to))
    }

    /// Play stops at a target.
    fn played<'b>(&self, boards: &'b mut Boards) -> Result<&'b mut Analysis> {
        self.board(&mut boards.played, || self.arena.edges().filter(|&(from, _)| !self.is_target(from)))
    }

    /// Play keeps away from the vertices from which a target is reached.
    fn careful<'b>(&self, boards: &'b mut Boards) -> Result<&'b mut Analysis> {
        if !self.has_targets() {
            return self.played(boards);
        }
        self.board(&mut boards.careful, || {
            let is_safe: Arc<[bool]> = self.arena.nodes().map(|to| !self.is_hot(to) && !self.is_target(to)).collect();
            self.arena.edges().filter(move |&(from, to)| is_safe[to as usize] && !self.is_target(from))
        })
    }

    fn board<'b, I>(&self, board: &'b mut Option<Analysis>, edges: impl FnOnce() -> I) -> Result<&'b mut Analysis>
    where
        I: Iterator<Item = (Node, Node)> + Clone,
    {
        let known = match board.take() {
            Some(known) => known,
            None => {
                let arena = if self.has_targets() {
                    Arc::new(Arena::from_edges(self.arena.len(), edges(), self.budget)?)
                } else {
                    self.arena.clone()
                };
                Analysis::new(arena, self.play.is_misere, self.budget)?
            }
        };
        Ok(board.insert(known))
    }

    fn step(&self, part: usize, from: Node, to: Node) -> Move {
        let [from_name, to_name] = [from, to].map(|vertex| self.names.name(vertex).to_owned());
        Move { part, from: from_name, to: to_name, label: None, instant: self.is_target(to) }
    }

    /// Adds the moves that pass a test, which is given the index of the token and the vertex that it goes to.
    fn with_moves(
        &self,
        answer: Answer,
        tokens: &[Node],
        mut passes: impl FnMut(usize, Node) -> Result<bool>,
    ) -> Result<Answer> {
        answer.with_moves(|| {
            let (mut count, mut listed) = (0usize, Vec::new());
            for (part, &from) in tokens.iter().enumerate() {
                let mut seen = HashSet::default();
                self.budget.spend(self.arena.options(from).len() as u64)?;
                for &to in self.arena.options(from) {
                    if passes(part, to)? && seen.insert(to) && listed.len() < self.listed_moves {
                        listed.push(self.step(part, from, to));
                    }
                }
                count += seen.len();
            }
            Ok(WinningMoves { count: Some(count.into()), listed })
        })
    }
}

fn single(tokens: &[Node]) -> Vec<(Node, Integer)> {
    tokens.iter().map(|&token| (token, Integer::ONE)).collect()
}

/// The tokens in order, after one has moved.
fn placing(tokens: &[Node], moved: Option<(usize, Node)>) -> Vec<u8> {
    let mut tokens = tokens.to_vec();
    if let Some((part, to)) = moved {
        tokens[part] = to;
    }
    tokens.sort_unstable();
    bytemuck::cast_slice(&tokens).to_vec()
}

impl<'g> Tokens<'g> {
    pub fn new(graph: &'g mut Graph, listed_moves: usize, budget: &'g Budget) -> Result<Tokens<'g>> {
        let Graph { names, arena, play, boards, undirected, .. } = graph;
        let setup = Setup { names, arena, play, listed_moves, budget };
        if setup.has_targets() && (play.is_misere || play.moves_every_token) {
            return Err(Error::invalid(GraphText::TargetInVariant));
        }
        if let Some(error) = undirected {
            return Err(error.clone());
        }
        Ok(Tokens { setup, boards })
    }

    pub fn on_each_vertex<E: From<Error>>(mut self, mut visit: impl FnMut(Answer) -> Result<(), E>) -> Result<(), E> {
        let Setup { arena, play, budget, .. } = self.setup;
        let suspense = play.moves_every_token.then(|| self.suspense(&arena.nodes().collect::<Vec<_>>())).transpose()?;
        arena.nodes().try_for_each(|vertex| {
            budget.check_cancelled()?;
            let answer = match &suspense {
                Some(lengths) => self.lasting(lengths[vertex as usize])?,
                None => self.alone(vertex, budget)?,
            };
            visit(self.named(answer, &[vertex]))
        })
    }

    /// The winning moves of one token, wherever it stands.
    pub fn winning_edges(self) -> Result<HashSet<(Node, Node)>> {
        let (setup, mut edges) = (self.setup, HashSet::default());
        let board = setup.played(self.boards)?;
        for from in setup.arena.nodes().filter(|&from| !setup.is_target(from)) {
            if board.alone(from, setup.budget)?.0 == Winner::First {
                let good = setup.arena.options(from).iter().filter(|&&to| board.is_good_alone(from, to));
                edges.extend(good.map(|&to| (from, to)));
            }
        }
        Ok(edges)
    }

    fn because(&self, answer: Answer, reason: GraphText) -> Answer {
        Answer { reasons: vec![Message::from(reason).said(self.setup.budget.voice())], ..answer }
    }

    fn named(&self, answer: Answer, tokens: &[Node]) -> Answer {
        let Setup { names, play, .. } = self.setup;
        Answer { position: names.joined(tokens), misere: play.is_misere, every: play.moves_every_token, ..answer }
    }

    pub fn solve(mut self, tokens: &[Node]) -> Result<Answer> {
        let setup = self.setup;
        let mut answer = if setup.play.moves_every_token {
            self.in_every_part(tokens)?
        } else if tokens.iter().any(|&token| setup.is_target(token)) {
            self.because(Answer { length: Some(0), ..Answer::new(Winner::Second) }, GraphText::AtTarget)
        } else if let &[token] = tokens {
            self.one_token(token)?
        } else if setup.play.is_misere {
            self.as_a_whole(tokens)?
        } else if tokens.iter().any(|&token| setup.is_hot(token)) {
            self.at_once(tokens)?
        } else {
            self.by_values(tokens)?
        };
        if setup.play.wants_length && answer.length.is_none() && answer.winner != Winner::Draw {
            answer.length = self.as_a_whole(tokens)?.length;
        }
        Ok(self.named(answer, tokens))
    }

    /// Without moves. The value is left out if it takes more than `for_value`.
    fn alone(&mut self, token: Node, for_value: &Budget) -> Result<Answer> {
        let setup = self.setup;
        let (winner, length) = setup.played(self.boards)?.alone(token, setup.budget)?;
        let answer = Answer { length, instant: setup.is_hot(token), ..Answer::new(winner) };
        if setup.play.is_misere || answer.instant || setup.is_target(token) {
            return Ok(answer);
        }
        match setup.careful(self.boards)?.standing(&single(&[token]), Integer::ZERO, for_value) {
            Ok(standing) => Ok(answer.with_worth(standing.worth())),
            Err(error) if !error.is_out_of_reach() || for_value.steps_left() == u64::MAX => Err(error),
            Err(_) => Ok(Answer { value: (winner == Winner::Second).then(Default::default), ..answer }),
        }
    }

    fn one_token(&mut self, token: Node) -> Result<Answer> {
        let setup = self.setup;
        let answer = self.alone(token, &setup.budget.trial(STEPS_FOR_A_VALUE))?;
        let board = setup.played(self.boards)?;
        let answer = setup.with_moves(answer, &[token], |_, to| Ok(board.is_good_alone(token, to)))?;
        Ok(self.because(answer, GraphText::ByRetrograde))
    }

    fn by_values(&mut self, tokens: &[Node]) -> Result<Answer> {
        let (setup, board) = (self.setup, self.setup.careful(self.boards)?);
        let standing = board.standing(&single(tokens), Integer::ZERO, setup.budget)?;
        let answer = Answer::new(standing.winner()).with_worth(standing.worth());
        let answer = setup.with_moves(answer, tokens, |part, to| {
            Ok(!setup.is_hot(to) && board.is_good(&standing, tokens[part], to))
        })?;
        let has_cycle = tokens.iter().any(|&token| board.reaches_cycle(token));
        Ok(self.because(answer, if has_cycle { GraphText::ByGeneralisedValues } else { GraphText::BySearch }))
    }

    /// With one hot token, another move of it wins too if it leaves a lost position, and play cannot come back.
    fn at_once(&mut self, tokens: &[Node]) -> Result<Answer> {
        let setup = self.setup;
        let hot: Vec<usize> = (0..tokens.len()).filter(|&part| setup.is_hot(tokens[part])).collect();
        let mut quiet_wins = HashSet::default();
        if let [part] = hot[..] {
            let (from, played) = (tokens[part], setup.played(self.boards)?);
            quiet_wins.extend(
                setup.arena.options(from).iter().filter(|&&to| played.is_one_way(from, to) && !setup.is_hot(to)),
            );
            let board = setup.careful(self.boards)?;
            let standing = board.standing(&single(tokens), Integer::ZERO, setup.budget)?;
            quiet_wins.retain(|&to| board.winner_after_move(&standing, from, to) == Winner::Second);
        }
        let answer = Answer { instant: true, length: Some(1), ..Answer::new(Winner::First) };
        let answer = setup.with_moves(answer, tokens, |part, to| {
            Ok(setup.is_target(to) || part == hot[0] && quiet_wins.contains(&to))
        })?;
        Ok(self.because(answer, GraphText::NextToTarget))
    }

    /// Each placing of all the tokens is one position.
    fn as_a_whole(&self, tokens: &[Node]) -> Result<Answer> {
        let (setup, mut placings) = (self.setup, Interner::new(self.setup.budget));
        let root = placings.intern(&placing(tokens, None))?;
        let arena = Arena::explore(&mut placings, setup.budget, |placings, node, options| {
            let tokens: Vec<Node> = bytemuck::pod_collect_to_vec(placings.key(node));
            let is_over = tokens.iter().any(|&token| setup.is_target(token));
            for (part, &from) in tokens.iter().enumerate().filter(|_| !is_over) {
                for &to in setup.arena.options(from) {
                    options.push(placings.intern(&placing(&tokens, Some((part, to))))?);
                }
            }
            Ok(())
        })?;
        let mut board = Analysis::new(Arc::new(arena), setup.play.is_misere, setup.budget)?;
        let (winner, length) = board.alone(root, setup.budget)?;
        let answer = setup.with_moves(Answer { length, ..Answer::new(winner) }, tokens, |part, to| {
            Ok(placings.get(&placing(tokens, Some((part, to)))).is_some_and(|after| board.is_good_alone(root, after)))
        })?;
        Ok(self.because(answer, GraphText::ByPlacings))
    }

    fn suspense(&mut self, tokens: &[Node]) -> Result<Vec<u32>> {
        let board = self.setup.played(self.boards)?;
        match tokens.iter().find(|&&token| board.reaches_cycle(token)) {
            Some(&token) => {
                Err(cycle_error(board.cycle_from(token), |&vertex| self.setup.names.name(vertex).to_owned()))
            }
            None => board.suspense(|_| false),
        }
    }

    fn lasting(&mut self, length: u32) -> Result<Answer> {
        let winner = self.setup.played(self.boards)?.winner_after(length);
        Ok(Answer { length: Some(length.into()), ..Answer::new(winner) })
    }

    fn in_every_part(&mut self, tokens: &[Node]) -> Result<Answer> {
        let (setup, lengths) = (self.setup, self.suspense(tokens)?);
        let length = |vertex: Node| lengths[vertex as usize];
        let longest = tokens.iter().map(|&token| length(token)).max().unwrap_or(0);
        let best = |(part, &from): (usize, &Node)| {
            setup
                .arena
                .options(from)
                .iter()
                .find(|&&to| length(to) + 1 == length(from))
                .map(|&to| setup.step(part, from, to))
        };
        let turn = WinningMoves {
            count: (longest == 0).then_some(Integer::ZERO),
            listed: tokens.iter().enumerate().filter_map(best).collect(),
        };
        let answer = self.lasting(longest)?.with_moves(|| Ok::<_, Error>(turn))?;
        Ok(self.because(answer, GraphText::BySuspense))
    }
}
