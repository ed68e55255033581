//! The checked program: names are slots and indices, and positions are apart from expressions.

mod expression;

use std::sync::OnceLock;

pub(crate) use expression::{Clause, Comparison, Expr, ExprKind, Index, Operator, Slot, Stride};

use super::value::Value;
use crate::base::{Integer, Span};

/// A game's place among those of its rules. The built-in ones come first.
pub(crate) type GameId = usize;

/// An expression for a position.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    Game(GameId, Vec<Expr>, Span),
    /// `end` is the empty sum.
    Sum(Vec<Form>),
    Copies(Expr, Box<Form>),
    Each(Box<Form>, Vec<Clause>),
    If(Expr, Box<[Form; 2]>),
    /// No position at all, so a move that leaves it is no move. It has no spelling in the language.
    Outside,
}

/// One kind of move: each way through the clauses is a move, which leaves a position.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub clauses: Vec<Clause>,
    pub leaves: Form,
    pub label: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Play {
    Moves(Vec<Line>),
    /// Another name for a position, as in `game g(n) = nim(n, n)`.
    Alias(Form),
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub name: String,
    pub is_list: bool,
}

/// One checked `game` declaration.
#[derive(Clone, Debug)]
pub(crate) struct GameRule {
    /// A name that reads back as this game.
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// Its `where`, and that no move wins at once.
    pub condition: Option<Expr>,
    pub instant: Option<Instant>,
    /// The slots that the arguments and the condition take.
    pub condition_slots: usize,
    pub play: Play,
    /// The size of its whole frame.
    pub slots: usize,
    /// The index in the library, for a built-in game.
    pub builtin: Option<usize>,
    /// Its one list is written as separate arguments.
    pub is_variadic: bool,
    /// In rules whose lists were spread into integers.
    pub packing: Option<Packing>,
    pub span: Span,
}

/// For each argument of a game as it is written, how many integers stand for it, if it is a list that was spread.
#[derive(Clone, Debug)]
pub(crate) struct Packing(pub Vec<Option<usize>>);

impl Packing {
    /// The arguments as they are written.
    pub fn packed<T>(&self, spread: impl IntoIterator<Item = T>, list: impl Fn(Vec<T>) -> T) -> Vec<T> {
        let mut spread = spread.into_iter();
        let argument = |length: &Option<usize>| match length {
            Some(length) => Some(list(spread.by_ref().take(*length).collect())),
            None => spread.next(),
        };
        self.0.iter().filter_map(argument).collect()
    }

    /// `None` unless each list is written out, with its length.
    pub fn spread(&self, written: &[Expr]) -> Option<Vec<Expr>> {
        let items = |(argument, length): (&Expr, &Option<usize>)| match length {
            Some(length) => argument.written_items().filter(|items| items.len() == *length),
            None => Some(vec![argument.clone()]),
        };
        Some(written.iter().zip(&self.0).map(items).collect::<Option<Vec<_>>>()?.concat())
    }
}

/// The `win` lines of a game. A move that hands the opponent such a win is never made, so for every method the
/// positions that have one lie outside the game.
#[derive(Clone, Debug)]
pub(crate) struct Instant {
    /// The game's own `where`.
    pub bounds: Option<Expr>,
    /// That one of the lines yields a move.
    pub wins: Expr,
    pub lines: Vec<Line>,
}

impl GameRule {
    /// As it is written, also if that list was spread out since.
    pub fn takes_one_list(&self) -> bool {
        match &self.packing {
            Some(packing) => matches!(packing.0[..], [Some(_)]),
            None => !self.is_variadic && matches!(&self.parameters[..], [only] if only.is_list),
        }
    }
    /// Its `where` as it was written.
    pub fn bounds(&self) -> Option<&Expr> {
        self.instant.as_ref().map_or(&self.condition, |instant| &instant.bounds).as_ref()
    }

    /// Its `win` lines and then the others, each with whether it wins at once.
    pub fn all_lines(&self) -> impl Iterator<Item = (&Line, bool)> {
        let instant = self.instant.iter().flat_map(|instant| &instant.lines).map(|line| (line, true));
        instant.chain(self.lines().iter().map(|line| (line, false)))
    }

    /// Empty for an alias.
    pub fn lines(&self) -> &[Line] {
        match &self.play {
            Play::Moves(lines) => lines,
            Play::Alias(_) => &[],
        }
    }

    /// What its lines leave, or what it is another name for.
    pub fn forms(&self) -> Vec<&Form> {
        match &self.play {
            Play::Moves(lines) => lines.iter().map(|line| &line.leaves).collect(),
            Play::Alias(form) => vec![form],
        }
    }

    /// The outermost expressions that decide its values.
    pub fn expressions(&self) -> Vec<&Expr> {
        let body = match &self.play {
            Play::Moves(lines) => lines.iter().flat_map(Line::expressions).collect(),
            Play::Alias(form) => form.expressions(),
        };
        self.condition.iter().chain(body).collect()
    }
}

/// A function or a constant.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub parameters: Vec<Parameter>,
    pub body: Expr,
    pub slots: usize,
    /// A constant's value, from its first use on.
    pub value: OnceLock<Value>,
    pub span: Span,
}

impl Form {
    /// Visits this form and all inside it.
    pub fn walk<'s>(&'s self, visit: &mut impl FnMut(&'s Form)) {
        visit(self);
        match self {
            Form::Game(..) | Form::Outside => {}
            Form::Sum(parts) => parts.iter().for_each(|part| part.walk(visit)),
            Form::Copies(_, inner) | Form::Each(inner, _) => inner.walk(visit),
            Form::If(_, branches) => branches.iter().for_each(|branch| branch.walk(visit)),
        }
    }

    /// The games that it names, each with its arguments.
    pub fn calls(&self) -> Vec<(GameId, &[Expr])> {
        let mut calls = Vec::new();
        self.walk(&mut |form| {
            if let Form::Game(game, arguments, _) = form {
                calls.push((*game, &arguments[..]));
            }
        });
        calls
    }

    /// The outermost expressions in it.
    pub fn expressions(&self) -> Vec<&Expr> {
        let mut found = Vec::new();
        self.walk(&mut |form| match form {
            Form::Game(_, arguments, _) => found.extend(arguments),
            Form::Sum(_) | Form::Outside => {}
            Form::Copies(expr, _) | Form::If(expr, _) => found.push(expr),
            Form::Each(_, clauses) => found.extend(clauses.iter().flat_map(Clause::expressions)),
        });
        found
    }
}

impl Line {
    /// The same line with some of its ranges cut down to one number each. It has no move that this one lacks.
    pub fn pinned(&self, pins: &[(Slot, Integer)]) -> Line {
        let pin = |clause: &Clause| match clause {
            Clause::Range(slot, low, high) if let Some((_, number)) = pins.iter().find(|pin| pin.0 == *slot) => {
                let bound = |end: &Expr, operator| end.clone().with(operator, Expr::literal(number.clone()));
                Clause::Range(*slot, bound(low, Operator::Max), bound(high, Operator::Min))
            }
            _ => clause.clone(),
        };
        Line { clauses: self.clauses.iter().map(pin).collect(), ..self.clone() }
    }

    /// The outermost expressions in it, without the label.
    pub fn expressions(&self) -> Vec<&Expr> {
        self.clauses.iter().flat_map(Clause::expressions).chain(self.leaves.expressions()).collect()
    }
}
