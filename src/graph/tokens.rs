//! Tokens on a directed graph: a move slides one of them along an edge.

use std::sync::Arc;

use foldhash::HashSet;

use super::names::Names;
use super::{Graph, Play};
use crate::answer::{Answer, Move, WinningMoves};
use crate::base::{Budget, Error, Integer, Result, Winner};
use crate::engine::loopy::{Arena, Board};
use crate::engine::search::{Interner, Node, cycle_error};

/// The winner with one token does not depend on its generalised value, which gets only so many steps.
const STEPS_FOR_A_VALUE: u64 = 1 << 22;

pub(super) struct Tokens<'g> {
    field: Field<'g>,
    boards: &'g mut [Option<Board>; 2],
}

/// What no question changes.
#[derive(Clone, Copy)]
struct Field<'g> {
    names: &'g Names,
    arena: &'g Arc<Arena>,
    play: &'g Play,
    wanted: usize,
    budget: &'g Budget,
}

impl Field<'_> {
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
    fn played<'b>(&self, board: &'b mut Option<Board>) -> Result<&'b mut Board> {
        self.board(board, || self.arena.edges().filter(|edge| !self.is_target(edge.0)))
    }

    /// Play keeps away from the vertices from which a target is reached.
    fn careful<'b>(&self, boards: &'b mut [Option<Board>; 2]) -> Result<&'b mut Board> {
        self.board(&mut boards[usize::from(self.has_targets())], || {
            let is_safe: Arc<[bool]> = self.arena.nodes().map(|to| !self.is_hot(to) && !self.is_target(to)).collect();
            self.arena.edges().filter(move |edge| is_safe[edge.1 as usize] && !self.is_target(edge.0))
        })
    }

    fn board<'b, I>(&self, board: &'b mut Option<Board>, edges: impl FnOnce() -> I) -> Result<&'b mut Board>
    where
        I: Iterator<Item = (Node, Node)> + Clone,
    {
        let new = || match self.has_targets() {
            true => Arena::from_edges(self.arena.len(), edges(), self.budget).map(Arc::new),
            false => Ok(self.arena.clone()),
        };
        let known = board.take().map_or_else(|| Board::new(new()?, self.play.is_misere, self.budget), Ok)?;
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
                    if passes(part, to)? && seen.insert(to) && listed.len() < self.wanted {
                        listed.push(self.step(part, from, to));
                    }
                }
                count += seen.len();
            }
            Ok(WinningMoves { count: Some(count.into()), listed })
        })
    }
}

fn because(answer: Answer, reason: &str) -> Answer {
    Answer { reasons: vec![reason.to_owned()], ..answer }
}

fn single(tokens: &[Node]) -> Vec<(Node, Integer)> {
    tokens.iter().map(|&token| (token, Integer::ONE)).collect()
}

/// The tokens in order, after one has moved.
fn placing(tokens: &[Node], moved: Option<(usize, Node)>) -> Vec<u8> {
    let mut tokens = tokens.to_vec();
    moved.into_iter().for_each(|(part, to)| tokens[part] = to);
    tokens.sort_unstable();
    bytemuck::cast_slice(&tokens).to_vec()
}

impl<'g> Tokens<'g> {
    pub fn new(graph: &'g mut Graph, wanted: usize, budget: &'g Budget) -> Result<Tokens<'g>> {
        let Graph { names, arena, play, boards, undirected, .. } = graph;
        let field = Field { names, arena, play, wanted, budget };
        if field.has_targets() && (play.is_misere || play.moves_every_token) {
            return Err(Error::input("a target is for normal play, with one move a turn"));
        }
        undirected.clone().map_or(Ok(Tokens { field, boards }), Err)
    }

    pub fn on_each_vertex<E: From<Error>>(mut self, mut visit: impl FnMut(Answer) -> Result<(), E>) -> Result<(), E> {
        let Field { arena, play, budget, .. } = self.field;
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
        let (field, mut edges) = (self.field, HashSet::default());
        let board = field.played(&mut self.boards[0])?;
        for from in field.arena.nodes().filter(|&from| !field.is_target(from)) {
            if board.alone(from, field.budget)?.0 == Winner::First {
                let good = field.arena.options(from).iter().filter(|&&to| board.is_good_alone(from, to));
                edges.extend(good.map(|&to| (from, to)));
            }
        }
        Ok(edges)
    }

    fn named(&self, answer: Answer, tokens: &[Node]) -> Answer {
        let Field { names, play, .. } = self.field;
        Answer { position: names.joined(tokens), misere: play.is_misere, every: play.moves_every_token, ..answer }
    }

    pub fn solve(mut self, tokens: &[Node]) -> Result<Answer> {
        let field = self.field;
        let mut answer = match tokens {
            _ if field.play.moves_every_token => self.in_every_part(tokens)?,
            _ if tokens.iter().any(|&token| field.is_target(token)) => because(
                Answer { length: Some(0), ..Answer::new(Winner::Second) },
                "a token has reached a target already",
            ),
            &[token] => self.one_token(token)?,
            _ if field.play.is_misere => self.as_a_whole(tokens)?,
            _ if tokens.iter().any(|&token| field.is_hot(token)) => self.at_once(tokens)?,
            _ => self.by_values(tokens)?,
        };
        if field.play.wants_length && answer.length.is_none() && answer.winner != Winner::Draw {
            answer.length = self.as_a_whole(tokens)?.length;
        }
        Ok(self.named(answer, tokens))
    }

    /// Without moves. The value is left out if it takes more than `for_value`.
    fn alone(&mut self, token: Node, for_value: &Budget) -> Result<Answer> {
        let field = self.field;
        let (winner, length) = field.played(&mut self.boards[0])?.alone(token, field.budget)?;
        let answer = Answer { length, instant: field.is_hot(token), ..Answer::new(winner) };
        if field.play.is_misere || answer.instant || field.is_target(token) {
            return Ok(answer);
        }
        match field.careful(self.boards)?.standing(&single(&[token]), Integer::ZERO, for_value) {
            Ok(standing) => Ok(answer.with_worth(standing.worth())),
            Err(error) if !error.is_out_of_reach() || for_value.steps_left() == u64::MAX => Err(error),
            Err(_) => Ok(Answer { value: (winner == Winner::Second).then(Default::default), ..answer }),
        }
    }

    fn one_token(&mut self, token: Node) -> Result<Answer> {
        let field = self.field;
        let answer = self.alone(token, &field.budget.trial(STEPS_FOR_A_VALUE))?;
        let board = field.played(&mut self.boards[0])?;
        let answer = field.with_moves(answer, &[token], |_, to| Ok(board.is_good_alone(token, to)))?;
        Ok(because(answer, "retrograde analysis of the graph"))
    }

    fn by_values(&mut self, tokens: &[Node]) -> Result<Answer> {
        let (field, board) = (self.field, self.field.careful(self.boards)?);
        let standing = board.standing(&single(tokens), Integer::ZERO, field.budget)?;
        let answer = Answer::new(standing.winner()).with_worth(standing.worth());
        let answer = field.with_moves(answer, tokens, |part, to| {
            Ok(!field.is_hot(to) && board.is_good(&standing, tokens[part], to))
        })?;
        Ok(because(
            answer,
            match tokens.iter().any(|&token| board.reaches_cycle(token)) {
                true => "the generalised Sprague-Grundy values (Smith, Fraenkel) of the vertices",
                false => "a search of every vertex that the tokens can reach",
            },
        ))
    }

    /// With one hot token, another move of it wins too if it leaves a lost position, and play cannot come back.
    fn at_once(&mut self, tokens: &[Node]) -> Result<Answer> {
        let field = self.field;
        let hot: Vec<usize> = (0..tokens.len()).filter(|&part| field.is_hot(tokens[part])).collect();
        let mut quiet_wins = HashSet::default();
        if let [part] = hot[..] {
            let (from, played) = (tokens[part], field.played(&mut self.boards[0])?);
            quiet_wins.extend(
                field.arena.options(from).iter().filter(|&&to| played.is_one_way(from, to) && !field.is_hot(to)),
            );
            let board = field.careful(self.boards)?;
            let standing = board.standing(&single(tokens), Integer::ZERO, field.budget)?;
            quiet_wins.retain(|&to| board.winner_after_move(&standing, from, to) == Winner::Second);
        }
        let answer = Answer { instant: true, length: Some(1), ..Answer::new(Winner::First) };
        let answer = field.with_moves(answer, tokens, |part, to| {
            Ok(field.is_target(to) || part == hot[0] && quiet_wins.contains(&to))
        })?;
        Ok(because(answer, "a token is one move from a target"))
    }

    /// Each placing of all the tokens is one position.
    fn as_a_whole(&self, tokens: &[Node]) -> Result<Answer> {
        let (field, mut placings) = (self.field, Interner::new(self.field.budget));
        let root = placings.intern(&placing(tokens, None))?;
        let arena = Arena::explore(&mut placings, field.budget, |placings, node, options| {
            let tokens: Vec<Node> = bytemuck::pod_collect_to_vec(placings.key(node));
            let is_over = tokens.iter().any(|&token| field.is_target(token));
            for (part, &from) in tokens.iter().enumerate().filter(|_| !is_over) {
                for &to in field.arena.options(from) {
                    options.push(placings.intern(&placing(&tokens, Some((part, to))))?);
                }
            }
            Ok(())
        })?;
        let mut board = Board::new(Arc::new(arena), field.play.is_misere, field.budget)?;
        let (winner, length) = board.alone(root, field.budget)?;
        let answer = field.with_moves(Answer { length, ..Answer::new(winner) }, tokens, |part, to| {
            Ok(placings.get(&placing(tokens, Some((part, to)))).is_some_and(|after| board.is_good_alone(root, after)))
        })?;
        Ok(because(answer, "retrograde analysis of every placing that the tokens can reach"))
    }

    fn suspense(&mut self, tokens: &[Node]) -> Result<Vec<u32>> {
        let board = self.field.played(&mut self.boards[0])?;
        match tokens.iter().find(|&&token| board.reaches_cycle(token)) {
            Some(&token) => {
                Err(cycle_error(board.cycle_from(token), |&vertex| self.field.names.name(vertex).to_owned()))
            }
            None => board.suspense(|_| false),
        }
    }

    fn lasting(&mut self, length: u32) -> Result<Answer> {
        let winner = self.field.played(&mut self.boards[0])?.winner_after(length);
        Ok(Answer { length: Some(length.into()), ..Answer::new(winner) })
    }

    fn in_every_part(&mut self, tokens: &[Node]) -> Result<Answer> {
        let (field, lengths) = (self.field, self.suspense(tokens)?);
        let length = |vertex: Node| lengths[vertex as usize];
        let longest = tokens.iter().map(|&token| length(token)).max().unwrap_or(0);
        let best = |(part, &from): (usize, &Node)| {
            field
                .arena
                .options(from)
                .iter()
                .find(|&&to| length(to) + 1 == length(from))
                .map(|&to| field.step(part, from, to))
        };
        let turn = WinningMoves {
            count: (longest == 0).then_some(Integer::ZERO),
            listed: tokens.iter().enumerate().filter_map(best).collect(),
        };
        let answer = self.lasting(longest)?.with_moves(|| Ok::<_, Error>(turn))?;
        Ok(because(answer, "the token that lasts longest decides (Smith's suspense numbers)"))
    }
}
