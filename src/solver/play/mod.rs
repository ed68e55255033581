//! Playing move by move: the legal moves, a move that a person has typed, and the solver's own.

mod boards;
mod cells;
mod in_chinese;
mod listing;
mod matching;
mod pieces;
mod readings;
mod typed;

pub(super) use self::boards::Drawn;
pub(crate) use self::cells::ReachLimits;
use super::sums::{Extent, Step, Terms, after_move};
use super::{Length, Solver};
use crate::answer::{Move, Options, Piece, Turn};
use crate::base::message::SolverText;
use crate::base::{Budget, Cause, Error, Integer, Result, Winner};
use crate::rules::{Part, Parts, Position, Query, Rules, State, Writer};

/// Of more parts, the later ones are not drawn as boards.
const MOST_DRAWN: usize = 8;

/// A position to move in.
struct Situation<'a> {
    rules: &'a Rules,
    query: &'a Query,
    budget: &'a Budget,
    /// In the order in which they were typed.
    parts: Parts,
}

/// A move, with the index of the part in which it is made.
struct Choice {
    part: usize,
    step: Step,
}

/// The position with one copy of each part as a term of its own, so that a move of `solve` is a move in that copy.
struct CopiesApart {
    position: Position,
    /// For each term, the index of the part that it came from.
    part_of_term: Vec<usize>,
}

impl Solver {
    /// The parts of a position, and at most `most` of its moves. Nothing is solved.
    ///
    /// ```
    /// use sprague::Solver;
    ///
    /// let mut solver = Solver::default();
    /// assert_eq!(solver.options("kayles(4)", 10)?.turns.len(), 4);
    ///
    /// let mine = solver.turn("nim(1e18, 7)", "take 5 from 1")?;
    /// assert_eq!(mine.after, "nim(999999999999999995, 7)");
    /// let reply = solver.best_turn(&*mine.after)?.expect("there is a move");
    /// assert_eq!(reply.after, "nim(7, 7)");
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn options(&self, position: impl Into<Position>, most: usize) -> Result<Options> {
        self.in_situation(&position.into(), |situation| {
            let listing = situation.listed(most)?;
            let drawn = |(at, part): (usize, &Part)| {
                let is_textual = situation.writer().is_textual(part.state.game);
                let rows = || self.drawn.rows(situation.rules, &part.state, is_textual, situation.budget);
                Piece { board: (at < MOST_DRAWN).then(rows).flatten(), ..situation.piece(part) }
            };
            Ok(Options {
                position: situation.writer().parts(&situation.parts),
                misere: situation.query.is_misere,
                parts: situation.parts.0.iter().enumerate().map(drawn).collect(),
                turns: listing.choices.into_iter().map(|choice| situation.turn(choice)).collect::<Result<_>>()?,
                complete: listing.is_complete,
            })
        })
    }

    /// Reads a move, however many there are to choose from. An illegal or ambiguous one is an input error that says why.
    ///
    /// | text | the move |
    /// | --- | --- |
    /// | `nim(1, 4, 5)` | leaves this, of one part or of the whole |
    /// | `1 4 5`, `3 + 5` | leaves heaps of these sizes |
    /// | `take 2`, `take 2 from 1 and 3` | takes from these heaps, counted from 1 over all parts |
    /// | `2: ...`, `kayles(9) -> ...` | is made in this part |
    /// | `as [0, 2]`, `win` | has this label; wins at once |
    pub fn turn(&self, position: impl Into<Position>, text: &str) -> Result<Turn> {
        self.in_situation(&position.into(), |situation| situation.turn(situation.typed(text)?))
    }

    /// A move that keeps the win or the draw. In a lost position it is one that gives little away, and `None` if
    /// there is no move at all.
    pub fn best_turn(&mut self, position: impl Into<Position>) -> Result<Option<Turn>> {
        let position = position.into();
        let (winner, good) = self.good_choices(&position, 1)?;
        self.in_situation(&position, |situation| {
            if let Some(good) = good.into_iter().next() {
                return situation.turn(good).map(Some);
            }
            let Some(stalling) = situation.stalling()? else { return Ok(None) };
            if winner != Winner::Second {
                return Err(Error::new(Cause::Method, SolverText::NoGoodMoveFound));
            }
            situation.turn(stalling).map(Some)
        })
    }

    /// Who wins, and at most `most` moves that keep the win or the draw.
    fn good_choices(&mut self, position: &Position, most: usize) -> Result<(Winner, Vec<Choice>)> {
        let apart = self.in_situation(position, |situation| Ok(situation.with_copies_apart()))?;
        let answer = self.answer(&apart.position, Extent::Moves { listed: most }, Length::IfAtHand)?;
        self.in_situation(position, |situation| {
            let choice = |good: &Move| {
                let step =
                    Step { label: good.label.clone(), is_instant: good.instant, ..situation.parsed(&good.to)?.into() };
                Ok(Choice { part: apart.part_of_term[good.part], step })
            };
            Ok((answer.winner, answer.good_moves().iter().map(choice).collect::<Result<_>>()?))
        })
    }

    /// A position with free variables, as text in which they have these values.
    pub fn position_at(&self, position: impl Into<Position>, axes: &[Integer]) -> Result<String> {
        self.budget.run(|budget| {
            let query = self.rules().open_query(&position.into(), budget)?;
            if axes.len() != query.axes.len() {
                return Err(Error::invalid(match query.axes.len() {
                    1 => SolverText::ExpectedOneAxis,
                    count => SolverText::ExpectedAxes { count },
                }));
            }
            Ok(Terms::at(
                self.rules(),
                &query,
                &axes.iter().cloned().map(Into::into).collect::<Vec<_>>(),
                Extent::Moves { listed: 0 },
                budget,
            )?
            .texts
            .join(" + "))
        })
    }

    fn in_situation<T>(&self, position: &Position, work: impl FnOnce(&Situation) -> Result<T>) -> Result<T> {
        if position.moves_everywhere() {
            return Err(Error::invalid(SolverText::EveryPartNotPlayed));
        }
        self.budget.run(|budget| {
            let rules = self.rules();
            let query = &rules.query(position, budget)?;
            work(&Situation { rules, query, budget, parts: parts_of(rules, query, budget)? })
        })
    }
}

fn parts_of(rules: &Rules, query: &Query, budget: &Budget) -> Result<Parts> {
    Ok(Parts(Terms::new(rules, query, Extent::Winner, budget)?.all_parts().cloned().collect()))
}

impl Situation<'_> {
    fn writer(&self) -> Writer<'_> {
        self.query.writer(self.rules)
    }

    fn state(&self, part: usize) -> &State {
        &self.parts.0[part].state
    }

    fn name(&self, part: usize) -> String {
        let state = self.state(part);
        self.writer().state(state.game, &state.arguments)
    }

    fn position(&self, text: &str) -> Position {
        Position::played(text, self.query.is_misere)
    }

    fn parsed(&self, text: &str) -> Result<Parts> {
        let query = self.rules.query(&self.position(text), self.budget)?;
        parts_of(self.rules, &query, self.budget)
    }

    fn with_copies_apart(&self) -> CopiesApart {
        let mut apart = Parts::default();
        let mut part_of_term = Vec::new();
        for (at, part) in self.parts.0.iter().enumerate() {
            for copies in [Integer::ONE, &part.copies - 1].into_iter().filter(|copies| !copies.is_zero()) {
                apart.0.push(Part { state: part.state.clone(), copies });
                part_of_term.push(at);
            }
        }
        CopiesApart { position: self.position(&self.writer().parts(&apart)), part_of_term }
    }

    /// Without the parts that are played out.
    fn living(&self, parts: &Parts) -> Result<Parts> {
        let mut living = Parts::default();
        for part in &parts.0 {
            if self.rules.is_alive(&part.state, self.budget)? {
                living.0.push(part.clone());
            }
        }
        Ok(living)
    }

    fn turn(&self, Choice { part, step }: Choice) -> Result<Turn> {
        let Step { leaves, label, is_instant, .. } = step;
        let to = self.writer().parts(&leaves);
        let mut after = if is_instant { Parts::default() } else { after_move(&self.parts, part, leaves) };
        if after.0.len() > 1 {
            after = self.living(&after)?;
        }
        let step = Move { part, from: self.name(part), to, label, instant: is_instant };
        Ok(Turn { step, after: self.writer().parts(&after) })
    }
}
