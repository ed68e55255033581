//! The working of one answer: what it may ask of the solver, and which kind of working suits the play.

mod outcomes;
mod values;

use super::Block::{self, Code, Heading, Paragraph};
use super::columns::{Flush, aligned, brief};
use super::tongue::say;
use super::{Tongue, theorems};
use crate::base::{Basis, Budget, Cause, ErrorKind, Integer, Result};
use crate::{Answer, Piece, Position, Solver, Turn};

/// Each option is a question of its own, and a mex of more than these teaches nothing new.
const MOST_OPTIONS: usize = 2000;
/// A longer list loses its middle, so that it fits a screen.
const MOST_LINES: usize = 24;
/// The verdicts of all options together get about three seconds' work, since the answer is waiting.
const STEPS_FOR_OPTIONS: u64 = 300_000_000;
/// An option is read and written as text, which is most of the work in a long sum.
const STEPS_PER_BYTE: u64 = 20;

impl Solver {
    /// The working of an answer that this solver gave: each part by its theorem or by the mex of its options, and then
    /// their sum. A step that is past a limit is left out, and the text says so.
    ///
    /// ```
    /// use sprague::{Solver, Tongue};
    ///
    /// let mut solver = Solver::default();
    /// let answer = solver.solve("fibonacci(100)")?;
    /// let working = solver.working(&answer, Tongue::English)?;
    /// assert_eq!(working[1].text(), "100 = 89 + 8 + 3");
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn working(&mut self, answer: &Answer, tongue: Tongue) -> Result<Vec<Block>> {
        let budget = self.budget().clone().with_tongue(tongue);
        self.under(&budget, |solver| Teacher::new(solver, answer, tongue, STEPS_FOR_OPTIONS).explain(answer))
    }
}

struct Teacher<'a> {
    solver: &'a mut Solver,
    tongue: Tongue,
    is_misere: bool,
    /// What is left for the verdicts of options.
    allowance: Budget,
    is_out_of_time: bool,
    blocks: Vec<Block>,
}

/// An option, and who wins it.
struct Rated {
    turn: Turn,
    verdict: Answer,
}

impl<'a> Teacher<'a> {
    fn new(solver: &'a mut Solver, answer: &Answer, tongue: Tongue, steps_for_options: u64) -> Teacher<'a> {
        let allowance = solver.budget().trial(steps_for_options);
        Teacher { solver, tongue, is_misere: answer.misere, allowance, is_out_of_time: false, blocks: Vec::new() }
    }

    fn explain(mut self, answer: &Answer) -> Result<Vec<Block>> {
        let tongue = self.tongue;
        let parts = self.solver.options(self.position(&answer.position), 0)?.parts;
        let is_nim = |part: &Piece| part.builtin.as_deref() == Some("nim") && part.copies == Integer::ONE;
        if answer.every {
            self.longest_part(answer, &parts)?;
        } else if answer.misere && parts.iter().all(is_nim) {
            let heaps: Vec<Integer> = parts.iter().flat_map(|part| &part.heaps).map(|heap| heap.size.clone()).collect();
            self.blocks.push(Heading(say!(tongue, "Misère Nim", "反尼姆博弈")));
            self.blocks.extend(theorems::misere_nim(&heaps, tongue));
        } else if answer.misere || answer.instant || answer.infinity.is_some() {
            self.blocks.push(Heading(brief(&answer.position)));
            self.outcomes(answer)?;
        } else {
            self.values(parts)?;
        }
        if self.is_out_of_time {
            self.write(say!(tongue, "The time limit cut this working short.", "由于时间限制，计算过程有所省略。"));
        }
        Ok(self.blocks)
    }

    fn position(&self, text: &str) -> Position {
        Position::played(text, self.is_misere)
    }

    fn basis(&self, basis: Basis) -> String {
        match basis {
            Basis::Computed => say!(self.tongue, "computed", "已算出"),
            Basis::Proved => say!(self.tongue, "proved", "已证明"),
            Basis::Conjectured => say!(self.tongue, "conjectured", "猜想"),
        }
    }

    fn reasons(&self, answer: &Answer) -> String {
        answer.reasons.join(&say!(self.tongue, "; ", "；"))
    }

    fn write(&mut self, paragraph: String) {
        self.blocks.push(Paragraph(paragraph));
    }

    fn write_list(&mut self, titles: Vec<String>, mut lines: Vec<Vec<String>>, columns: &[Flush]) {
        if lines.len() > MOST_LINES {
            lines.splice(MOST_LINES / 2..lines.len() - MOST_LINES / 2, [vec!["…".to_owned()]]);
        }
        lines.insert(0, titles);
        self.blocks.push(Code(aligned(&lines, columns).join("\n")));
    }

    /// The answer stands without its working, so a limit only leaves a step out. The time limit leaves out all that
    /// would have to be asked after it.
    fn ask<T>(&mut self, question: impl FnOnce(&mut Solver) -> Result<T>) -> Result<Option<T>> {
        if self.is_out_of_time {
            return Ok(None);
        }
        match question(self.solver) {
            Ok(answer) => Ok(Some(answer)),
            Err(error) if error.kind() == ErrorKind::Limit => {
                self.is_out_of_time = error.cause() == Cause::Time;
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    fn verdict(&mut self, position: Position) -> Result<Option<Answer>> {
        self.ask(|solver| solver.verdict(position))
    }

    /// Every option, unless they are too many or too costly.
    fn rated_options(&mut self, text: &str) -> Result<Option<Vec<Rated>>> {
        let position = self.position(text);
        let options = self.ask(|solver| solver.options(position, MOST_OPTIONS))?;
        let Some(options) = options.filter(|options| options.complete) else { return Ok(None) };
        let allowance = self.allowance.clone();
        let mut rated = Vec::new();
        for turn in options.turns {
            let after = self.position(&turn.after);
            let verdict = self.ask(|solver| {
                allowance.spend(STEPS_PER_BYTE * turn.after.len() as u64)?;
                solver.under(&allowance, |solver| solver.verdict(after))
            })?;
            let Some(verdict) = verdict else { return Ok(None) };
            rated.push(Rated { turn, verdict });
        }
        Ok(Some(rated))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn working_within(solver: &mut Solver, steps: u64) -> String {
        let answer = solver.solve("kayles(40)").unwrap();
        let blocks = Teacher::new(solver, &answer, Tongue::English, steps).explain(&answer).unwrap();
        blocks[1..].iter().map(Block::text).collect()
    }

    #[test]
    fn options_are_rated_for_as_long_as_their_steps_last() {
        let solver = &mut Solver::default();
        let short = working_within(solver, 1000);
        assert!(short.starts_with("Its options are not all listed. Its value is 1 "), "{short}");
        assert!(!short.contains("time limit"), "{short}");
        // The solver has its own budget back.
        assert!(working_within(solver, STEPS_FOR_OPTIONS).ends_with("their mex, is 1."));
    }
}
