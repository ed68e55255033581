//! Playing move by move: the legal moves, a move that a person has typed, and the solver's own.

mod listing;
mod pieces;
mod wishes;

use super::Solver;
use super::sums::{Step, Terms, after_move};
use crate::answer::{Move, Options, Turn};
use crate::base::{Budget, Cause, Error, Integer, Result, Winner};
use crate::rules::{Parts, Position, Query, Rules, Writer};

/// A position to move in.
struct Scene<'a> {
    rules: &'a Rules,
    query: &'a Query,
    budget: &'a Budget,
    /// In the order in which they were typed.
    parts: Parts,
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
        self.in_scene(&position.into(), |scene| {
            let (steps, complete) = scene.listed(most)?;
            Ok(Options {
                position: scene.writer().parts(&scene.parts),
                misere: scene.query.is_misere,
                parts: scene.parts.0.iter().map(|part| scene.piece(part)).collect(),
                turns: steps.into_iter().map(|(at, step)| scene.turn(at, step)).collect::<Result<_>>()?,
                complete,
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
        self.in_scene(&position.into(), |scene| scene.typed(text).and_then(|(at, step)| scene.turn(at, step)))
    }

    /// A move that keeps the win or the draw. In a lost position it is one that gives little away, and `None` if
    /// there is no move at all.
    pub fn best_turn(&mut self, position: impl Into<Position>) -> Result<Option<Turn>> {
        let position = position.into();
        let (apart, owners) = self.in_scene(&position, |scene| Ok(scene.with_copies_apart()))?;
        let answer = self.answer(&apart, Some(1), false)?;
        self.in_scene(&position, |scene| {
            let chosen = match answer.good_moves().first() {
                Some(good) => {
                    let (label, is_instant) = (good.label.clone(), good.instant);
                    Some((owners[good.part], Step { label, is_instant, ..scene.parsed(&good.to)?.into() }))
                }
                None => match scene.stalling()? {
                    Some(_) if answer.winner != Winner::Second => {
                        return Err(Error::new(Cause::Method, "this position is not lost, but no good move was found"));
                    }
                    stalling => stalling,
                },
            };
            chosen.map(|(at, step)| scene.turn(at, step)).transpose()
        })
    }

    /// A position with free variables, as text in which they have these values.
    pub fn position_at(&self, position: impl Into<Position>, axes: &[Integer]) -> Result<String> {
        self.budget.run(|budget| {
            let query = self.rules().open_query(&position.into(), budget)?;
            if axes.len() != query.axes.len() {
                return Err(Error::input(format!("expected {} numbers, one for each axis", query.axes.len())));
            }
            Ok(Terms::at(self.rules(), &query, axes, Some(0), budget)?.texts.join(" + "))
        })
    }

    fn in_scene<T>(&self, position: &Position, work: impl FnOnce(&Scene) -> Result<T>) -> Result<T> {
        if position.moves_everywhere() {
            return Err(Error::input("play in every part can be solved, but not played move by move"));
        }
        self.budget.run(|budget| {
            let (rules, query) = (self.rules(), &self.rules().query(position, budget)?);
            work(&Scene { rules, query, budget, parts: parts_of(rules, query, budget)? })
        })
    }
}

fn parts_of(rules: &Rules, query: &Query, budget: &Budget) -> Result<Parts> {
    Ok(Parts(Terms::new(rules, query, None, budget)?.all_parts().cloned().collect()))
}

impl Scene<'_> {
    fn writer(&self) -> Writer<'_> {
        self.query.writer(self.rules)
    }

    fn name(&self, at: usize) -> String {
        let state = &self.parts.0[at].state;
        self.writer().state(state.game, &state.arguments)
    }

    fn position(&self, text: &str) -> Position {
        Position::played(text, self.query.is_misere)
    }

    fn parsed(&self, text: &str) -> Result<Parts> {
        let query = self.rules.query(&self.position(text), self.budget)?;
        parts_of(self.rules, &query, self.budget)
    }

    /// One copy of each part is a term of its own, so that a move of `solve` is a move in that copy.
    fn with_copies_apart(&self) -> (Position, Vec<usize>) {
        let (mut apart, mut owners) = (Parts::default(), Vec::new());
        for (at, part) in self.parts.0.iter().enumerate() {
            for copies in [Integer::ONE, &part.copies - 1].into_iter().filter(|copies| !copies.is_zero()) {
                apart.0.push(crate::rules::Part { state: part.state.clone(), copies });
                owners.push(at);
            }
        }
        (self.position(&self.writer().parts(&apart)), owners)
    }

    fn living(&self, parts: &Parts) -> Result<Parts> {
        let mut living = Parts::default();
        for part in &parts.0 {
            if self.rules.is_alive(&part.state, self.budget)? {
                living.0.push(part.clone());
            }
        }
        Ok(living)
    }

    fn turn(&self, at: usize, Step { leaves, label, is_instant, .. }: Step) -> Result<Turn> {
        let to = self.writer().parts(&leaves);
        let mut after = if is_instant { Parts::default() } else { after_move(&self.parts, at, leaves) };
        if after.0.len() > 1 {
            after = self.living(&after)?;
        }
        let step = Move { part: at, from: self.name(at), to, label, instant: is_instant };
        Ok(Turn { step, after: self.writer().parts(&after) })
    }
}
