//! `sprague play`.

mod request;
mod screen;

use std::io::{self, BufRead, IsTerminal, Read, Write};

use clap::Args;
use sprague::{Error, ErrorKind, Options as Choices, Position, Solver, Turn};

use self::request::Request;
use self::screen::{Event, Player};
use crate::arguments::{Subject, count, played};
use crate::session::{Failure, Outcome, Session, printable, spoken, warn};
use crate::words::{GeneralText, PlayText};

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
                warn(PlayText::FirstLegalMove { cause: &spoken(&error).message() });
                Ok(self.now.turns.first().cloned())
            }
            turn => Ok(turn?),
        }
    }

    /// `None` if you stop.
    fn your_turn(&mut self) -> Outcome<Option<Turn>> {
        screen::show(&Event::Position { now: &self.now }, self.session)?;
        while let Some(line) = self.read_line()? {
            let request = Request::read(line.trim());
            if matches!(request, Request::Quit) {
                break;
            }
            match self.obey(request, line.trim()) {
                Ok(None) => {}
                Ok(turn) => {
                    self.history.push(self.now.position.clone());
                    return Ok(turn);
                }
                Err(Failure::Solver(error)) if error.kind() != ErrorKind::Cancelled => {
                    self.show(Event::Refused { error: &spoken(&error) })?;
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
        let read = read
            .map_err(|cause| Error::input(GeneralText::UnreadableInput { cause: &GeneralText::of_system(&cause) }))?;
        self.session.budget.check_cancelled()?;
        let line = String::from_utf8_lossy(&line).replace('\u{feff}', "");
        // A script's moves are shown as if they were typed.
        if !is_json && !is_typed && read > 0 {
            writeln!(self.session.out, "> {}", printable(line.trim()))?;
        }
        Ok((read > 0).then_some(line))
    }

    /// The move, if the line is one.
    fn obey(&mut self, request: Request, line: &str) -> Outcome<Option<Turn>> {
        let number = |text: &str| {
            count(text).map_err(|cause| Error::input(PlayText::BadNumber { cause: &cause, line: &printable(line) }))
        };
        match request {
            Request::Nothing | Request::Quit => {}
            Request::Help => self.show(Event::Help)?,
            Request::Hint => {
                let here = self.here();
                let answer = self.session.watch(|| self.solver.verdict(here.clone()))?;
                let turn = self.session.watch(|| self.solver.best_turn(here))?;
                self.show(Event::Hint { winner: answer.winner, basis: answer.basis, turn: turn.as_ref() })?;
            }
            Request::Moves(most) => {
                let choices =
                    self.solver.options(self.here(), if most.is_empty() { LISTED_MOVES } else { number(&most)? })?;
                self.show(Event::Moves { turns: &choices.turns, complete: choices.complete })?;
            }
            Request::Undo => {
                let earlier = self.history.pop().ok_or_else(|| Error::input(PlayText::NothingToUndo))?;
                self.go_to(&earlier)?;
                screen::show(&Event::Position { now: &self.now }, self.session)?;
            }
            Request::Listed(listed) => {
                let at = number(&listed)?;
                let turn = self.solver.options(self.here(), at)?.turns.into_iter().nth(at.wrapping_sub(1));
                return Ok(Some(turn.ok_or_else(|| Error::input(PlayText::NoSuchMove { number: &at }))?));
            }
            Request::Written => return Ok(Some(self.session.watch(|| self.solver.turn(self.here(), line))?)),
        }
        Ok(None)
    }
}
