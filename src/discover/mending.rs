//! Mending a law of one heap that is right below a counterexample: the values from there on are worked out with the
//! rule, and a second case is guessed from them. The result is only a guess, and goes back to the prover.

use std::sync::Arc;

use super::{Knowledge, Subject};
use crate::base::{Budget, Integer, Result, mex, unless_out_of_reach};
use crate::law::{About, Claim, Closed, Kind, Pattern, Shared, Truth, shared};
use crate::proof::{Model, Theory};
use crate::rules::program::{Comparison, Expr, ExprKind, Operator};
use crate::rules::{Flow, Formula, Interpreter, Looping};

/// How many heaps are worked out: by the interpreter, and where they have too many moves for that, by automata.
const WALKED_HEAPS: usize = 512;
const DECIDED_HEAPS: usize = 24;
const STEPS_TO_WALK: u64 = 3_000_000;
/// A period must be seen this many times.
const LEAST_REPEATS: usize = 4;
/// A law that goes on as before does so this many heaps late, at most.
const LONGEST_DELAY: i64 = 8;

/// A formula for each of some ranges of one heap.
#[derive(Clone)]
pub(super) struct Cases {
    /// Each formula with the heap before which it ends, ascending.
    early: Vec<(Expr, Integer)>,
    last: Expr,
}

impl Cases {
    pub fn of(formula: Expr) -> Cases {
        Cases { early: Vec::new(), last: formula }
    }

    /// The same below `from`, and another formula from there on.
    fn then(mut self, from: &Integer, formula: Expr) -> Cases {
        let reaching = self.early.partition_point(|(_, end)| end < from);
        let cut = self.early.drain(reaching..).next().map_or(self.last, |(own, _)| own);
        self.early.push((cut, from.clone()));
        Cases { early: self.early, last: formula }
    }

    fn expression(&self) -> Expr {
        let mut whole = self.last.clone();
        for (index, (formula, end)) in self.early.iter().enumerate().rev() {
            let is_one_heap = index > 0 && &self.early[index - 1].1 + 1 == *end;
            let test = if is_one_heap {
                heap().equals(end - 1)
            } else {
                heap().compared(Comparison::Less, Expr::literal(end.clone()))
            };
            whole = test.choosing(formula.clone(), whole);
        }
        whole
    }

    pub fn pattern(&self) -> Shared {
        shared(Closed::new(self.expression()).called(Kind::Cases))
    }
}

fn heap() -> Expr {
    Expr::local(0)
}

fn with_heap(formula: &Expr, heap: &Expr) -> Expr {
    match formula.kind {
        ExprKind::Local(0) => heap.clone(),
        _ => formula.map_children(&mut |child| with_heap(child, heap)),
    }
}

/// What a law would give at the heaps from some heap on, with `None` for those outside the game.
type Window = Vec<Option<Integer>>;

/// A counterexample to one of some laws, which are all right wherever play leads from it.
pub(super) struct Mending<'a> {
    pub model: &'a Arc<Model>,
    pub knowledge: &'a Knowledge,
    pub claims: &'a [Claim],
    pub member: usize,
    pub from: &'a Integer,
}

impl Mending<'_> {
    fn subject(&self) -> &Subject {
        &self.knowledge.laws[self.member].0
    }

    fn about(&self) -> About {
        self.knowledge.about
    }

    pub fn continued(&self, before: &Cases, budget: &Budget) -> Result<Option<Cases>> {
        let window = match unless_out_of_reach(self.walked(&budget.trial(STEPS_TO_WALK)))?.flatten() {
            Some(window) => window,
            None => self.decided(before, budget)?,
        };
        let mut interpreter = Interpreter::new(&self.subject().rules, budget);
        let mut fitting = Vec::new();
        for formula in self.periodic(&window).into_iter().chain(self.resumed(before, &window, &mut interpreter)) {
            let formula = Closed::new(formula);
            let is_wrong = |&at: &usize| {
                window[at].is_some() && formula.at(&[self.from + at as i64], &mut interpreter) != window[at]
            };
            let start = (0..window.len()).rfind(is_wrong).map_or(0, |at| at + 1);
            fitting.extend((2 * start <= window.len()).then_some((start, formula)));
        }
        budget.spend(0)?;
        let best = fitting.into_iter().min_by_key(|(start, formula)| start + formula.size());
        Ok(best.map(|(start, formula)| {
            self.listing(before, &window[..start]).then(&(self.from + start as i64), formula.expression().clone())
        }))
    }

    /// The old law, and then the values of a window as a list. What it says after those means nothing.
    fn listing(&self, before: &Cases, window: &[Option<Integer>]) -> Cases {
        if window.is_empty() {
            return before.clone();
        }
        let numbers: Vec<Integer> = window.iter().map(|number| number.clone().unwrap_or_default()).collect();
        before.clone().then(self.from, self.entry(heap().by(Operator::Subtract, self.from.clone()), &numbers))
    }

    /// `numbers[index]`, as a law of this kind.
    fn entry(&self, index: Expr, numbers: &[Integer]) -> Expr {
        let is_constant = numbers.iter().all(|number| *number == numbers[0]);
        match self.about() {
            About::Values if is_constant => Expr::literal(numbers[0].clone()),
            About::Values => index.picking(numbers.iter().cloned()),
            About::Outcomes if is_constant => Expr::truth(!numbers[0].is_zero()),
            About::Outcomes => index.among((0..numbers.len()).filter(|&at| !numbers[at].is_zero())),
        }
    }

    fn as_given(&self, truth: Truth) -> Integer {
        match self.about() {
            About::Values => truth.value().unwrap_or_default(),
            About::Outcomes => u32::from(truth.is_lost()).into(),
        }
    }

    /// `None` if some move leads to a heap that is not worked out yet.
    fn walked(&self, budget: &Budget) -> Result<Option<Window>> {
        let subject = self.subject();
        let (mut walker, mut reader) =
            (Interpreter::new(&subject.rules, budget), Interpreter::new(&subject.rules, budget));
        let mut window = Window::new();
        while window.len() < WALKED_HEAPS {
            let Some(state) = subject.state_at(&[self.from + window.len() as i64]) else { return Ok(None) };
            if !walker.admits(state.game, &state.arguments)? {
                window.push(None);
                continue;
            }
            let mut options = Vec::new();
            let flow = walker.moves(state.game, &state.arguments, Looping::ToTheEnd, |_, _, leaves| {
                let mut option = Some(Truth::LOST);
                for (game, arguments, _) in leaves.parts().filter(|(_, _, copies)| copies.is_odd()) {
                    let part =
                        match subject.point_of(game, arguments).and_then(|point| (&point[0] - self.from).to_usize()) {
                            Some(past) => {
                                window.get(past).cloned().flatten().map(|number| Truth::given(self.about(), number))
                            }
                            None => self.knowledge.at(game, arguments, &mut reader),
                        };
                    option = option.zip(part).and_then(|(sum, part)| sum.beside(part));
                }
                let Some(option) = option else { return Ok(Flow::Stop) };
                options.extend(option.value().and_then(|value| value.to_u64()));
                Ok(Flow::Next)
            })?;
            if flow == Flow::Stop {
                return Ok(None);
            }
            window.push(Some(self.as_given(Truth::Value(mex(&options).into()))));
        }
        Ok(Some(window))
    }

    fn decided(&self, before: &Cases, budget: &Budget) -> Result<Window> {
        let (mut window, mut claims) = (Window::new(), self.claims.to_vec());
        while window.len() < DECIDED_HEAPS {
            let point = [self.from + window.len() as i64];
            if self.subject().is_outside(&point, budget) {
                window.push(None);
                continue;
            }
            claims[self.member] =
                Claim::Formula(Formula { expr: self.listing(before, &window).expression(), slots: 1 });
            let theory = Theory::new(self.model, self.about(), &claims, budget)?;
            window.push(Some(self.as_given(theory.truth_by_options(self.member, &point, budget)?)));
        }
        Ok(window)
    }

    /// For the least period that fits the second half of the window, a line in each residue.
    fn periodic(&self, window: &Window) -> Option<Expr> {
        let half = window.len() / 2;
        let (length, lines) = (1..=window.len() / LEAST_REPEATS).find_map(|length| {
            let first = half.min(window.len() - LEAST_REPEATS * length);
            let mut lines = vec![None; length];
            for at in first..first + length {
                let (rounds, residue) = (self.from + at as i64).div_rem_floor(&length.into());
                lines[residue.clamped(length)] = self.line_through(window[at..].iter().step_by(length), &rounds)?;
            }
            Some((length, lines))
        })?;
        // A residue outside the game may have any line, and the formula is shortest with that of another.
        let any = lines.iter().flatten().next()?.clone();
        let lines: Vec<Line> = lines.into_iter().map(|line| line.unwrap_or(any.clone())).collect();
        let (starts, gains): (Vec<Integer>, Vec<Integer>) =
            lines.into_iter().map(|line| (line.start, line.gain)).unzip();
        let residue = heap().by(Operator::Remainder, length);
        if gains.iter().all(Integer::is_zero) {
            return Some(self.entry(residue, &starts));
        }
        let gained = self.entry(residue.clone(), &gains).with(Operator::Multiply, heap().by(Operator::Divide, length));
        Some(gained.with(Operator::Add, self.entry(residue, &starts)))
    }

    /// The first of the numbers is that of the given round. `Some(None)` if all lie outside the game.
    fn line_through<'n>(
        &self,
        numbers: impl Iterator<Item = &'n Option<Integer>>,
        round: &Integer,
    ) -> Option<Option<Line>> {
        let numbers: Vec<&Option<Integer>> = numbers.collect();
        if numbers.iter().all(|number| number.is_none()) {
            return Some(None);
        }
        let numbers: Vec<&Integer> = numbers.into_iter().map(Option::as_ref).collect::<Option<_>>()?;
        let gain = numbers[1] - numbers[0];
        let may_gain = self.about() == About::Values && !gain.is_negative();
        let is_line = numbers.windows(2).all(|pair| pair[1] - pair[0] == gain) && (may_gain || gain.is_zero());
        is_line.then(|| Some(Line { start: numbers[0] - &gain * round, gain }))
    }

    /// The old law a few heaps late, or from its beginning, or over and over.
    fn resumed(&self, before: &Cases, window: &Window, interpreter: &mut Interpreter) -> Vec<Expr> {
        let late = |formula: &Expr, delay: Integer| with_heap(formula, &heap().by(Operator::Subtract, delay));
        let (first, mut formulas) = (before.early.first().map_or(&before.last, |(formula, _)| formula), Vec::new());
        for delay in 0..=LONGEST_DELAY {
            formulas.extend([late(&before.last, delay.into()), late(first, self.from + delay)]);
        }
        if before.early.is_empty() && !self.from.is_zero() {
            formulas.push(with_heap(first, &heap().by(Operator::Remainder, self.from.clone())));
        }
        let last =
            window.iter().enumerate().rev().find_map(|(at, number)| Some((self.from + at as i64, number.as_ref()?)));
        let Some((heap, number)) = last.filter(|_| self.about() == About::Values) else { return formulas };
        let raised = |formula: Expr| {
            let given = Closed::new(formula.clone()).at(std::slice::from_ref(&heap), interpreter)?;
            Some(formula.by(Operator::Add, number - given))
        };
        formulas.into_iter().filter_map(raised).collect()
    }
}

/// `start + gain * rounds`.
#[derive(Clone)]
struct Line {
    start: Integer,
    gain: Integer,
}
