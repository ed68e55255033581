//! `sprague play`.

mod screen;

use std::io::{self, BufRead, IsTerminal, Read, Write};

use clap::Args;
use sprague::{Error, ErrorKind, Options as Choices, Position, Solver, Turn};

use self::screen::{Event, Player};
use crate::arguments::{Subject, count, played};
use crate::session::{Failure, Outcome, Session, printable, remark};

/// As many as fit a screen.
const LISTED_MOVES: usize = 20;
/// Room for any position that can be played, but not for an endless stream.
const LONGEST_LINE: u64 = 1 << 24;

#[derive(Args)]
#[command(after_help = "Examples:
  sprague play nim 3 4 5
  sprague play --misere --second 'kayles(7) + kayles(4)'
  sprague play -r my.game 'half(1e18)'")]
#[command(mut_arg("position", |position| position.help("A position or a sum")))]
pub struct Options {
    #[command(flatten)]
    subject: Subject,
    /// Let the solver move first
    #[arg(long)]
    second: bool,
}

struct Match<'s> {
    session: &'s mut Session,
    solver: Solver,
    now: Choices,
    /// The positions in which you moved.
    history: Vec<String>,
}

pub fn run(options: &Options, session: &mut Session) -> Outcome {
    let mut solver = session.solver()?;
    let start = options.subject.position();
    session.warn_about(&solver, start.clone());
    session.watch(|| solver.verdict(start.clone()))?;
    let now = solver.options(start, LISTED_MOVES)?;
    let mut game = Match { session, solver, now, history: Vec::new() };
    let mut mover = if options.second { Player::Solver } else { Player::You };
    game.show(Event::Start { first: mover, misere: game.now.misere, position: &game.now.position.clone() })?;
    while !(game.now.turns.is_empty() && game.now.complete) {
        let turn = match mover {
            Player::You => game.your_turn()?,
            Player::Solver => game.solvers_turn()?,
        };
        let Some(turn) = turn else { return game.show(Event::Stopped { position: &game.now.position.clone() }) };
        game.show(Event::Move { by: mover, turn: &turn })?;
        game.go_to(&turn.after)?;
        mover = mover.other();
    }
    game.show(Event::End { winner: if game.now.misere { mover } else { mover.other() } })
}

impl Match<'_> {
    fn here(&self) -> Position {
        played(&self.now.position, self.now.misere)
    }

    fn go_to(&mut self, text: &str) -> Outcome {
        self.now = self.solver.options(played(text, self.now.misere), LISTED_MOVES)?;
        Ok(())
    }

    fn show(&mut self, event: Event) -> Outcome {
        screen::show(&event, self.session)
    }

    fn solvers_turn(&mut self) -> Outcome<Option<Turn>> {
        let here = self.here();
        match self.session.watch(|| self.solver.best_turn(here)) {
            Err(error) if error.kind() == ErrorKind::Limit && !self.now.turns.is_empty() => {
                remark(format!("warning: the solver plays its first legal move, because {}", error.message()));
                Ok(self.now.turns.first().cloned())
            }
            turn => Ok(turn?),
        }
    }

    /// `None` if you stop.
    fn your_turn(&mut self) -> Outcome<Option<Turn>> {
        screen::show(&Event::Position { now: &self.now }, self.session)?;
        while let Some(line) = self.read_line()? {
            if ["quit", "exit", "q"].contains(&&*line.trim().to_lowercase()) {
                break;
            }
            match self.obey(line.trim()) {
                Ok(None) => {}
                Ok(turn) => {
                    self.history.push(self.now.position.clone());
                    return Ok(turn);
                }
                Err(Failure::Solver(error)) if error.kind() != ErrorKind::Cancelled => {
                    self.show(Event::Refused { error: &error })?;
                }
                Err(failure) => return Err(failure),
            }
        }
        Ok(None)
    }

    fn read_line(&mut self) -> Outcome<Option<String>> {
        let input = io::stdin().lock();
        let is_json = self.session.common.json;
        let is_typed = input.is_terminal();
        if is_typed && !is_json {
            write!(self.session.out, "> ")?;
        }
        self.session.out.flush()?;
        let mut line = Vec::new();
        let read = input.take(LONGEST_LINE).read_until(b'\n', &mut line);
        let read = read.map_err(|cause| Error::input(format!("cannot read standard input: {cause}")))?;
        self.session.budget.check_cancelled()?;
        let line = String::from_utf8_lossy(&line).replace('\u{feff}', "");
        // A script's moves are shown as if they were typed.
        if !is_json && !is_typed && read > 0 {
            writeln!(self.session.out, "> {}", printable(line.trim()))?;
        }
        Ok((read > 0).then_some(line))
    }

    /// The move, if the line is one.
    fn obey(&mut self, line: &str) -> Outcome<Option<Turn>> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let number =
            |text: &str| count(text).map_err(|cause| Error::input(format!("{cause} in `{}`", printable(line))));
        match (&*word.to_lowercase(), rest.trim()) {
            ("", _) => {}
            ("help" | "?", "") => self.show(Event::Help)?,
            ("hint", "") => {
                let here = self.here();
                let answer = self.session.watch(|| self.solver.verdict(here.clone()))?;
                let turn = self.session.watch(|| self.solver.best_turn(here))?;
                self.show(Event::Hint { winner: answer.winner, basis: answer.basis, turn: turn.as_ref() })?;
            }
            ("moves", most) => {
                let choices =
                    self.solver.options(self.here(), if most.is_empty() { LISTED_MOVES } else { number(most)? })?;
                self.show(Event::Moves { turns: &choices.turns, complete: choices.complete })?;
            }
            ("undo", "") => {
                let earlier = self.history.pop().ok_or_else(|| Error::input("you have made no move to take back"))?;
                self.go_to(&earlier)?;
                screen::show(&Event::Position { now: &self.now }, self.session)?;
            }
            _ if let Some(listed) = line.strip_prefix('#') => {
                let at = number(listed)?;
                let turn = self.solver.options(self.here(), at)?.turns.into_iter().nth(at.wrapping_sub(1));
                return Ok(Some(
                    turn.ok_or_else(|| Error::input(format!("there is no move #{at}; `moves` lists them")))?,
                ));
            }
            _ => return Ok(Some(self.session.watch(|| self.solver.turn(self.here(), line))?)),
        }
        Ok(None)
    }
}
