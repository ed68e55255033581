//! Looking for one move among any number of them. A range is halved, and a half is dropped if its bounds show that it
//! cannot leave what is wanted. Every move that is found was made by the interpreter.

use super::rough::{Estimator, Rough};
use super::{Flow, Interpreter};
use crate::base::{Budget, Integer, Result};
use crate::rules::program::{Clause, Expr, ExprKind, Form, GameId, Line, Play, Slot};
use crate::rules::{Function, Parts, Rules, State, Value};

/// Inner loops are tried item by item while that gives at most so many cases.
const MOST_CASES: usize = 256;
/// A `sum(...)` over so many more numbers than there are wanted parts leaves too much.
const SPARE_PARTS: usize = 64;
/// When every move is wanted, a shorter range is walked without asking whether it has any.
const LONGEST_UNBOUNDED: i64 = 4096;
/// A position at which this many steps settle nothing counts as having a move.
const STEPS_FOR_A_FIRST_MOVE: u64 = 1 << 20;

/// Some copies of a part. An argument that is `None` may be anything.
#[derive(Clone, PartialEq)]
pub(crate) struct Wanted {
    pub game: GameId,
    pub arguments: Vec<Option<Value>>,
    pub copies: Integer,
}

/// Which moves to visit.
#[derive(Clone, Copy)]
pub(crate) enum Course<'w> {
    Forwards,
    Backwards,
    /// At least those that leave these parts.
    Towards(&'w [Wanted]),
}

#[derive(Clone, Copy, PartialEq)]
enum Presence {
    Certain,
    /// Under a count, a loop or a choice that is not settled.
    Optional,
}

/// A part that a move may leave.
struct Sketch {
    game: GameId,
    arguments: Vec<Rough>,
    presence: Presence,
}

/// What came of sketching the parts of a position.
enum Outline {
    /// A part that it must have lies outside its game, or it has far more parts than are wanted.
    Impossible,
    Unknown,
    Drawn,
}

/// The parts that a position may have, as far as it has been read.
struct Sketches {
    parts: Vec<Sketch>,
    /// A position with more parts than this is not the wanted one.
    most: usize,
}

type Visit<'v> = dyn FnMut(Parts, Option<Value>) -> Result<Flow> + 'v;

impl Rules {
    /// Whether a position has a move, or too many to tell.
    pub(crate) fn is_alive(&self, state: &State, budget: &Budget) -> Result<bool> {
        let (trial, game) = (budget.trial(STEPS_FOR_A_FIRST_MOVE), self.game(state.game));
        for (line, _) in game.all_lines() {
            match self.seek((state, line), Course::Forwards, &trial, &mut |_, _| Ok(Flow::Stop)) {
                Ok(Flow::Next) => {}
                Err(error) if !error.is_out_of_reach() => return Err(error),
                _ => return Ok(true),
            }
        }
        Ok(false)
    }

    /// Visits moves of one line with their labels, also those that hand over an instant win.
    pub(crate) fn seek(
        &self,
        (state, line): (&State, &Line),
        course: Course,
        budget: &Budget,
        visit: &mut Visit,
    ) -> Result<Flow> {
        let mut interpreter = Interpreter::new(self, budget);
        interpreter.admits_instant = true;
        let frame = Estimator::new(interpreter, &state.arguments, self.game(state.game).slots);
        let clauses: Vec<Clause> = line.clauses.iter().flat_map(without_list_of_primes).collect();
        let flow = Seeker { frame, line, course, visit }.walk(&clauses);
        flow.map_err(|error| self.while_evaluating(error, state.game, &state.arguments))
    }
}

/// `primes(n)` may be too long to make, and a range is not.
fn without_list_of_primes(clause: &Clause) -> Vec<Clause> {
    match clause {
        Clause::Each(slots, Expr { kind: ExprKind::Builtin(Function::Primes, last), .. }) if slots.len() == 1 => vec![
            Clause::Range(slots[0], Expr::literal(2), last[0].clone()),
            Clause::If(Expr::local(slots[0]).through(Function::IsPrime)),
        ],
        _ => vec![clause.clone()],
    }
}

struct Seeker<'a, 'v> {
    frame: Estimator<'a>,
    line: &'a Line,
    course: Course<'a>,
    visit: &'a mut Visit<'v>,
}

impl Seeker<'_, '_> {
    fn walk(&mut self, clauses: &[Clause]) -> Result<Flow> {
        let interpreter = &mut self.frame.interpreter;
        interpreter.meter.tick(8)?;
        let Some((clause, rest)) = clauses.split_first() else {
            let Ok(leaves) = interpreter.parts(&self.line.leaves)? else { return Ok(Flow::Next) };
            return (self.visit)(leaves, self.line.label.as_ref().map(|label| interpreter.value(label)).transpose()?);
        };
        match clause {
            Clause::If(condition) if interpreter.truth(condition)? => self.walk(rest),
            Clause::If(_) => Ok(Flow::Next),
            Clause::Let(slot, expr) => {
                let value = interpreter.value(expr)?;
                self.frame.bind(*slot, Rough::Exact(value));
                self.walk(rest)
            }
            Clause::Range(slot, low, high) => {
                let ends = [interpreter.integer(low)?, interpreter.integer(high)?];
                self.halve(*slot, ends, rest)
            }
            Clause::Each(slots, list) => {
                let mut items = interpreter.value(list)?.list().map_err(|error| error.at(&list.span))?.to_vec();
                if matches!(self.course, Course::Backwards) {
                    items.reverse();
                }
                for item in items {
                    self.bind_item(slots, item).map_err(|error| error.at(&list.span))?;
                    if self.walk(rest)? == Flow::Stop {
                        return Ok(Flow::Stop);
                    }
                }
                Ok(Flow::Next)
            }
        }
    }

    fn bind_item(&mut self, slots: &[Slot], item: Value) -> Result<()> {
        slots.iter().for_each(|&slot| self.frame.bind(slot, Rough::Exact(item.clone())));
        if slots.len() > 1 { self.frame.interpreter.unpack(slots, &item) } else { Ok(()) }
    }

    fn halve(&mut self, slot: Slot, ends: [Integer; 2], rest: &[Clause]) -> Result<Flow> {
        let mut pending = vec![ends];
        while let Some([low, high]) = pending.pop().filter(|[low, high]| low <= high) {
            self.frame.bind(slot, Rough::between(low.clone(), high.clone()));
            if low == high {
                if self.walk(rest)? == Flow::Stop {
                    return Ok(Flow::Stop);
                }
                continue;
            }
            let is_seeking = matches!(self.course, Course::Towards(_));
            let is_worth_bounding = is_seeking || &high - &low > LONGEST_UNBOUNDED.into();
            let cases = if is_seeking { MOST_CASES } else { 1 };
            if is_worth_bounding && !self.may_lead(rest, cases)? {
                continue;
            }
            let middle = &(&low + &high) >> 1;
            let (lower, upper) = ([low, middle.clone()], [middle + 1, high]);
            pending.extend(if matches!(self.course, Course::Backwards) { [lower, upper] } else { [upper, lower] });
        }
        Ok(Flow::Next)
    }

    fn may_lead(&mut self, clauses: &[Clause], cases: usize) -> Result<bool> {
        let Some((clause, rest)) = clauses.split_first() else { return self.may_leave() };
        let items = match clause {
            Clause::If(condition) if self.frame.estimate(condition)?.truth() == Some(false) => return Ok(false),
            Clause::If(_) => return self.may_lead(rest, cases),
            _ => cases_of(clause, cases, &mut self.frame)?,
        };
        for item in &items {
            match (clause.slots(), item) {
                ([slot], _) => self.frame.bind(*slot, item.clone()),
                (slots, Rough::Exact(item)) if self.bind_item(slots, item.clone()).is_ok() => {}
                (slots, _) => slots.iter().for_each(|&slot| self.frame.bind(slot, Rough::Any)),
            }
            if self.may_lead(rest, cases / items.len())? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn may_leave(&mut self) -> Result<bool> {
        let Course::Towards(wanted) = self.course else { return Ok(true) };
        let mut sketches = Sketches { parts: Vec::new(), most: wanted.len() + SPARE_PARTS };
        match outline(&self.line.leaves, Presence::Certain, &mut self.frame, &mut sketches)? {
            Outline::Impossible => return Ok(false),
            Outline::Unknown => return Ok(true),
            Outline::Drawn if !wanted.iter().all(|part| sketches.parts.iter().any(|own| own.may_be(part))) => {
                return Ok(false);
            }
            Outline::Drawn => {}
        }
        // A part without a move need not be named.
        let (rules, budget) = (self.frame.interpreter.rules, self.frame.interpreter.meter.budget);
        let may_be_dead = |sketch: &Sketch| {
            sketch.arguments.iter().map(Rough::least).collect::<Option<_>>().is_none_or(|arguments| {
                !rules.is_alive(&State { game: sketch.game, arguments }, budget).unwrap_or(false)
            })
        };
        let may_be_wanted = |sketch: &Sketch| wanted.iter().any(|part| sketch.may_be(part));
        Ok(sketches
            .parts
            .iter()
            .all(|own| own.presence == Presence::Optional || may_be_wanted(own) || may_be_dead(own)))
    }
}

impl Sketch {
    fn may_be(&self, part: &Wanted) -> bool {
        let fits = |(own, wanted): (&Rough, &Option<Value>)| wanted.as_ref().is_none_or(|value| own.may_be(value));
        self.game == part.game && self.arguments.iter().zip(&part.arguments).all(fits)
    }
}

/// At most `most` sets that hold all that a clause can bind.
fn cases_of(clause: &Clause, most: usize, frame: &mut Estimator) -> Result<Vec<Rough>> {
    Ok(match clause {
        Clause::Range(_, low, high) => {
            let (low, high) = (frame.estimate(low)?, frame.estimate(high)?);
            let Some(([low, _], [_, high])) = low.ends().zip(high.ends()) else { return Ok(vec![Rough::Any]) };
            match (high - low + 1).max(Integer::ZERO).to_usize().filter(|&length| length <= most) {
                Some(length) => (0..length).map(|step| Rough::Exact((low + Integer::from(step)).into())).collect(),
                None => vec![Rough::between(low.clone(), high.clone())],
            }
        }
        Clause::Each(_, list) => match frame.estimate(list)? {
            Rough::Exact(Value::List(items)) if items.len() <= most => {
                items.iter().cloned().map(Rough::Exact).collect()
            }
            Rough::List(items) if items.len() <= most => items,
            _ => vec![Rough::Any],
        },
        Clause::Let(_, expr) => vec![frame.estimate(expr)?],
        Clause::If(_) => vec![Rough::Any],
    })
}

/// Adds the parts that a position may have.
fn outline(form: &Form, presence: Presence, frame: &mut Estimator, sketches: &mut Sketches) -> Result<Outline> {
    let impossible = || if presence == Presence::Optional { Outline::Drawn } else { Outline::Impossible };
    let (inner, presence): (&[Form], Presence) = match form {
        Form::Outside => return Ok(impossible()),
        Form::Game(id, arguments, _) => {
            let (game, arguments) = (frame.interpreter.rules.game(*id), frame.estimates(arguments)?);
            if arguments.iter().any(|argument| argument.ends().is_some_and(|[_, high]| high.is_negative())) {
                return Ok(impossible());
            }
            let Play::Alias(form) = &game.play else {
                sketches.parts.push(Sketch { game: *id, arguments, presence });
                return Ok(Outline::Drawn);
            };
            let Some(mut inner) = frame.called(arguments, game.slots) else { return Ok(Outline::Unknown) };
            return outline(form, presence, &mut inner, sketches);
        }
        Form::Sum(parts) => (parts, presence),
        Form::Copies(_, inner) => (std::slice::from_ref(inner), Presence::Optional),
        Form::If(condition, branches) => match frame.estimate(condition)?.truth() {
            Some(holds) => (std::slice::from_ref(&branches[usize::from(!holds)]), presence),
            None => (&branches[..], Presence::Optional),
        },
        Form::Each(inner, clauses) => {
            if let ([Clause::Range(slot, low, high)], Form::Game(_, arguments, _)) = (&clauses[..], &**inner)
                && arguments.iter().any(|argument| matches!(argument.kind, ExprKind::Local(own) if own == *slot))
                && let Some(([_, low], [high, _])) = frame.estimate(low)?.ends().zip(frame.estimate(high)?.ends())
                && high - low > sketches.most.into()
            {
                return Ok(impossible());
            }
            for clause in clauses {
                let only = cases_of(clause, 0, frame)?.pop().filter(|_| clause.slots().len() == 1);
                clause.slots().iter().for_each(|&slot| frame.bind(slot, only.clone().unwrap_or(Rough::Any)));
            }
            (std::slice::from_ref(inner), Presence::Optional)
        }
    };
    for form in inner {
        match outline(form, presence, frame, sketches)? {
            Outline::Drawn => {}
            other => return Ok(other),
        }
    }
    Ok(Outline::Drawn)
}
