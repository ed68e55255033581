//! Positions and the moves between them.

use super::{Flow, Interpreter, Looping};
use crate::base::message::EvaluationText;
use crate::base::{Error, Integer, Result, Span, abridged};
use crate::rules::position::{Part, Parts, State};
use crate::rules::program::{Clause, Expr, Form, GameId, Line, Play};
use crate::rules::value::Value;

/// What one move leaves. It is refilled for each move, so that listing moves allocates nothing.
#[derive(Default)]
pub(crate) struct Move {
    parts: Vec<Placed>,
    arguments: Vec<Value>,
    /// The first part that lies outside its game.
    stray: Option<Stray>,
    /// Set to look at every part of a move, even after one that lies outside.
    is_thorough: bool,
    wants_stray: bool,
}

/// A part here, and the copies that are made of it on the way to an answer.
const BYTES_PER_PART: usize = 320;

/// Lines and parts without a loop are charged a step for this many: nothing in a short rule, whose caller has paid.
const PIECES_PER_STEP: usize = 8;

struct Placed {
    game: GameId,
    copies: Integer,
    arguments: std::ops::Range<usize>,
}

/// A position that lies outside its game.
#[derive(Clone)]
pub(crate) struct Stray {
    pub state: State,
    pub span: Span,
}

impl Move {
    /// Each part's game, arguments and number of copies.
    #[inline]
    pub fn parts(&self) -> impl ExactSizeIterator<Item = (GameId, &[Value], &Integer)> {
        self.parts.iter().map(|part| (part.game, &self.arguments[part.arguments.clone()], &part.copies))
    }

    pub fn to_parts(&self) -> Parts {
        let part = |(game, arguments, copies): (GameId, &[Value], &Integer)| Part {
            state: State { game, arguments: arguments.to_vec() },
            copies: copies.clone(),
        };
        Parts(self.parts().map(part).collect())
    }

    fn clear(&mut self) {
        self.parts.clear();
        self.arguments.clear();
        self.stray = None;
    }
}

impl Interpreter<'_> {
    /// Charges for going through lines or parts, of which a generated rule may have any number.
    #[inline]
    pub fn pay_for_pieces(&mut self, count: usize) -> Result<()> {
        if count < PIECES_PER_STEP { Ok(()) } else { self.meter.tick(count / PIECES_PER_STEP) }
    }

    /// Whether a position lies inside its game.
    pub fn admits(&mut self, game: GameId, arguments: &[Value]) -> Result<bool> {
        if arguments.iter().any(Value::has_negative) {
            return Ok(false);
        }
        let rules = self.rules;
        let condition =
            if self.admits_instant { rules.game(game).bounds() } else { rules.game(game).condition.as_ref() };
        let Some(condition) = condition else { return Ok(true) };
        self.pay_for_pieces(rules.game(game).instant.as_ref().map_or(0, |instant| instant.lines.len()))?;
        // A condition names no position, so unlike a call it adds only a bounded depth.
        let outer = std::mem::replace(&mut self.frame, self.variables.len());
        self.variables.extend_from_slice(arguments);
        self.variables.resize_with(self.frame + rules.game(game).condition_slots, || Value::ZERO);
        let holds = self.truth(condition);
        self.variables.truncate(std::mem::replace(&mut self.frame, outer));
        holds.map_err(|error| rules.while_evaluating(error, game, arguments))
    }

    /// Whether a move wins at once, at a position that was admitted.
    pub fn wins_at_once(&mut self, state: &State) -> Result<bool> {
        let game = self.rules.game(state.game);
        let Some(instant) = &game.instant else { return Ok(false) };
        self.enter(&state.arguments, game.slots);
        self.truth(&instant.wins).map_err(|error| self.rules.while_evaluating(error, state.game, &state.arguments))
    }

    pub fn has_move(&mut self, state: &State) -> Result<bool> {
        Ok(self.moves(state.game, &state.arguments, Looping::MayStop, |_, _, _| Ok(Flow::Stop))? == Flow::Stop)
    }

    /// The parts of a position, in the present frame; or the part that lies outside its game.
    pub fn parts(&mut self, form: &Form) -> Result<Result<Parts, Stray>> {
        let mut out = Move { wants_stray: true, ..Move::default() };
        self.place(form, &Integer::ONE, &mut out)?;
        Ok(out.stray.take().map_or_else(|| Ok(out.to_parts()), Err))
    }

    /// The same into a move that is used again and again. Returns the part that lies outside its game, if one does.
    pub fn place_all(&mut self, form: &Form, out: &mut Move) -> Result<Option<Stray>> {
        out.clear();
        out.wants_stray = true;
        self.place(form, &Integer::ONE, out)?;
        Ok(out.stray.take())
    }

    /// Visits each move of a position that lies inside its game. Equal moves are visited repeatedly.
    /// The visitor gets the interpreter in the move's frame, to evaluate the line's label.
    pub fn moves<F>(&mut self, game: GameId, arguments: &[Value], looping: Looping, visit: F) -> Result<Flow>
    where
        F: FnMut(&mut Self, &Line, &Move) -> Result<Flow>,
    {
        self.moves_by(self.rules.game(game).lines(), game, arguments, looping, visit)
    }

    /// The same for some of the game's lines, or for lines made from them.
    pub fn moves_by<F>(
        &mut self,
        lines: &[Line],
        game: GameId,
        arguments: &[Value],
        looping: Looping,
        mut visit: F,
    ) -> Result<Flow>
    where
        F: FnMut(&mut Self, &Line, &Move) -> Result<Flow>,
    {
        let rules = self.rules;
        self.pay_for_pieces(lines.len())?;
        let mut out = std::mem::take(&mut self.leaving);
        self.enter(arguments, rules.game(game).slots);
        let mut flow = Ok(Flow::Next);
        for line in lines {
            flow = self.each(&line.clauses, looping, &mut |this| {
                out.clear();
                if this.place(&line.leaves, &Integer::ONE, &mut out)? {
                    visit(this, line, &out)
                } else {
                    Ok(Flow::Next)
                }
            });
            if !matches!(flow, Ok(Flow::Next)) {
                break;
            }
        }
        self.leaving = out;
        flow.map_err(|error| rules.while_evaluating(error, game, arguments))
    }

    /// Visits the moves that the last clauses of a line give, in the present frame.
    pub fn moves_in_frame(
        &mut self,
        line: &Line,
        clauses: &[Clause],
        mut visit: impl FnMut(&mut Self, &Line, &Move) -> Result<Flow>,
    ) -> Result<Flow> {
        let mut out = Move::default();
        self.each(clauses, Looping::MayStop, &mut |this| {
            out.clear();
            if this.place(&line.leaves, &Integer::ONE, &mut out)? { visit(this, line, &out) } else { Ok(Flow::Next) }
        })
    }

    /// Visits all that one line tries, in the present frame: the parts inside, and the first one outside.
    pub fn attempts(&mut self, line: &Line, mut visit: impl FnMut(&Move, Option<&Stray>) -> Flow) -> Result<Flow> {
        let mut out = Move { is_thorough: true, wants_stray: true, ..Move::default() };
        self.each(&line.clauses, Looping::MayStop, &mut |this| {
            out.clear();
            this.place(&line.leaves, &Integer::ONE, &mut out)?;
            Ok(visit(&out, out.stray.as_ref()))
        })
    }

    /// Adds the parts of `form`, left to right. At a part outside its game it stops, and returns false.
    fn place(&mut self, form: &Form, copies: &Integer, out: &mut Move) -> Result<bool> {
        match form {
            Form::Game(game, arguments, span) => {
                self.place_game(*game, arguments, span, copies, out).map_err(|error| error.at(span))
            }
            Form::Outside => Ok(false),
            Form::Sum(parts) => {
                self.pay_for_pieces(parts.len())?;
                for part in parts {
                    if !self.place(part, copies, out)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            Form::Copies(count, inner) => match self.integer(count)? {
                number if number.is_negative() => {
                    let message = EvaluationText::NegativeCopies { count: abridged(number.to_string()) };
                    Err(Error::invalid(message).at(&count.span).hint(EvaluationText::LeastCopies))
                }
                number if number.is_zero() => Ok(true),
                number => {
                    self.meter.budget.check_bits(number.bit_length() + copies.bit_length() - 1)?;
                    self.place(inner, &(number * copies), out)
                }
            },
            Form::Each(inner, clauses) => {
                let body: &mut dyn FnMut(&mut Self) -> Result<Flow> = &mut |this| {
                    this.meter.budget.fits(out.parts.len() * BYTES_PER_PART)?;
                    Ok(if this.place(inner, copies, out)? { Flow::Next } else { Flow::Stop })
                };
                Ok(self.each(clauses, Looping::ToTheEnd, &mut { body })? == Flow::Next)
            }
            Form::If(condition, branches) => {
                let branch = if self.truth(condition)? { &branches[0] } else { &branches[1] };
                self.place(branch, copies, out)
            }
        }
    }

    #[inline(always)]
    fn place_game(
        &mut self,
        id: GameId,
        exprs: &[Expr],
        span: &Span,
        copies: &Integer,
        out: &mut Move,
    ) -> Result<bool> {
        let game = self.rules.game(id);
        let start = out.arguments.len();
        for (expr, parameter) in exprs.iter().zip(&game.parameters) {
            match if parameter.is_list { None } else { self.word(expr) } {
                Some(word) => super::lists::push_word(&mut out.arguments, word),
                None => out.arguments.push(self.argument(expr, parameter.is_list)?),
            }
        }
        if !self.admits(id, &out.arguments[start..])? {
            if out.wants_stray && out.stray.is_none() {
                let state = State { game: id, arguments: out.arguments[start..].to_vec() };
                out.stray = Some(Stray { state, span: span.clone() });
            }
            return Ok(out.is_thorough);
        }
        let Play::Alias(form) = &game.play else {
            out.parts.push(Placed { game: id, copies: copies.clone(), arguments: start..out.arguments.len() });
            return Ok(true);
        };
        self.meter.budget.fits(out.parts.len() * BYTES_PER_PART)?;
        let frame = self.variables.len();
        self.variables.extend(out.arguments.drain(start..));
        self.in_frame(frame, game.slots, |this| this.place(form, copies, out))
    }
}
