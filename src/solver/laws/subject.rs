//! What a law is about: a position with free variables.

use std::collections::BTreeSet;

use crate::base::{Budget, Integer, Message, Result};
use crate::classics;
use crate::law::{About, Naming};
use crate::rules::program::{Expr, ExprKind, Form, GameId, Play};
use crate::rules::{Interpreter, Query, Rules, Value};
use crate::shape::{Family, Slice};

/// Loops over constants are unrolled into this many lines to see the numbers that they make.
const UNROLLED_LINES: usize = 256;
const FOLDING_STEPS: u64 = 1 << 20;

#[derive(Clone)]
pub(super) struct Subject {
    pub rules: Rules,
    pub query: Query,
    pub text: String,
    pub axes: Vec<String>,
    /// The least value of each axis that is looked at.
    pub from: Vec<usize>,
    /// The game and its other arguments, if each axis is one argument of one game.
    pub slice: Option<Slice>,
}

impl Subject {
    pub fn new(rules: &Rules, query: Query, text: String, budget: &Budget) -> Result<Subject> {
        let mut slice = None;
        if let ([Form::Game(game, arguments, _)], false) = (&query.terms[..], query.is_misere) {
            let mut interpreter = Interpreter::new(rules, budget);
            interpreter.enter(&[], query.slots);
            let open = arguments.iter().filter(|argument| !argument.free_slots().is_empty());
            let slot = |argument: &Expr| if let ExprKind::Local(slot) = argument.kind { Some(slot) } else { None };
            if open.map(slot).eq((0..query.axes.len()).map(Some)) {
                let fixed = |argument: &Expr| slot(argument).is_none().then(|| interpreter.value(argument)).transpose();
                slice = Some(Slice { game: *game, fixed: arguments.iter().map(fixed).collect::<Result<_>>()? });
            }
        }
        Ok(Subject {
            rules: rules.clone(),
            axes: query.axis_names(),
            from: vec![0; query.axes.len()],
            query,
            text,
            slice,
        })
    }

    pub fn of_slice(rules: &Rules, slice: &Slice) -> Subject {
        let (game, query) = (rules.game(slice.game), Query::of_game(rules, slice.game, &slice.fixed));
        let shown = |(fixed, parameter): (&Option<Value>, &crate::rules::program::Parameter)| {
            let mut text = String::new();
            let is_written = fixed
                .as_ref()
                .is_some_and(|value| value.write(&mut text, rules.writer().is_textual(slice.game)).is_ok());
            if is_written { text } else { parameter.name.clone() }
        };
        let text = format!(
            "{}({})",
            game.name,
            slice.fixed.iter().zip(&game.parameters).map(shown).collect::<Vec<_>>().join(", ")
        );
        let (axes, from) = (query.axis_names(), vec![0; query.axes.len()]);
        Subject { rules: rules.clone(), query, text, axes, from, slice: Some(slice.clone()) }
    }

    pub fn is_misere(&self) -> bool {
        self.rules.is_misere() || self.query.is_misere
    }

    /// What a law of the subject says nothing of, if there is such a thing.
    pub fn exception(&self) -> Option<&'static str> {
        let text = "Where a `win` line holds, the player to move wins, whatever this says.";
        self.query.has_instant_wins(&self.rules).then_some(text)
    }

    /// The statement of a law, with that exception.
    pub fn qualified(&self, statement: String) -> String {
        self.exception().into_iter().fold(statement, |law, exception| law + "\n" + exception)
    }

    pub fn naming(&self, about: About) -> Naming<'_> {
        Naming { about, axes: &self.axes }
    }

    /// The slice, unless it is another name for a position and so has no moves of its own.
    pub fn played(&self) -> Option<&Slice> {
        self.slice.as_ref().filter(|slice| matches!(self.rules.game(slice.game).play, Play::Moves(_)))
    }

    /// The axes at which the subject is a given position, if there are any.
    pub fn point_of(&self, game: GameId, arguments: &[Value]) -> Option<Vec<Integer>> {
        let slice = self.slice.as_ref().filter(|slice| slice.game == game)?;
        let is_held =
            slice.fixed.iter().zip(arguments).all(|(fixed, own)| fixed.as_ref().is_none_or(|fixed| fixed == own));
        let point: Vec<Integer> =
            slice.axes().map(|slot| arguments[slot].integer().ok().cloned()).collect::<Option<_>>()?;
        (is_held && point.iter().zip(&self.from).all(|(at, &from)| *at >= from.into())).then_some(point)
    }

    /// The formula that a built-in game's theorem gives for the subject as it stands, with that theorem.
    pub fn theorem(&self) -> Option<(Expr, String)> {
        let [Form::Game(game, arguments, _)] = &self.query.terms[..] else { return None };
        let formula = classics::formulas(self.query.is_misere)(&self.rules, *game, arguments)?;
        crate::law::in_language(&formula, &self.axes)?;
        let statement = Message::from(classics::theorem(&self.rules, *game)?.statement()).to_string();
        Some((
            formula,
            if self.query.is_misere {
                "it is equal to Nim heaps in misère play too (Bouton)".to_owned()
            } else {
                statement
            },
        ))
    }

    /// The period, the preperiod and the saltus that the theorem of a built-in game gives.
    pub fn period_by_theorem(&self, budget: &Budget) -> Option<[Integer; 3]> {
        let ([Form::Game(game, arguments, _)], [_], false) = (&self.query.terms[..], &self.axes[..], self.is_misere())
        else {
            return None;
        };
        let mut interpreter = Interpreter::new(&self.rules, budget);
        classics::theorem(&self.rules, *game)?.period(arguments, &mut |expr| {
            interpreter.enter(&[], self.query.slots);
            expr.free_slots().is_empty().then(|| interpreter.integer(expr).ok())?
        })
    }

    /// The sizes of the numbers that the position and its rules are written with, or make from those alone.
    pub fn constants(&self, budget: &Budget) -> BTreeSet<Integer> {
        let (rules, whole, trial) = (&self.rules, self.query.whole(), budget.trial(FOLDING_STEPS));
        let games: Vec<_> = rules.games_from(&whole).collect();
        let family = self.played().and_then(|slice| Family::new(rules, slice, UNROLLED_LINES, budget));
        let members = family.iter().flat_map(|family| &family.members);
        let mut pending: Vec<&Expr> =
            whole.expressions().into_iter().chain(games.iter().flat_map(|game| game.expressions())).collect();
        pending.extend(rules.reachable_definitions(pending.clone()).into_iter().map(|definition| &definition.body));
        pending.extend(members.flat_map(|member| &member.lines).flat_map(|line| line.expressions()));
        let (mut interpreter, mut values) = (Interpreter::new(rules, &trial), Vec::new());
        while let Some(expr) = pending.pop() {
            let mut is_closed = true;
            expr.walk(&mut |inner| {
                is_closed &= !matches!(inner.kind, ExprKind::Local(_) | ExprKind::Let(..) | ExprKind::Comprehension(..))
            });
            interpreter.enter(&[], 0);
            match is_closed.then(|| interpreter.value(expr).ok()).flatten() {
                Some(value) => values.push(value),
                None => pending.extend(expr.children()),
            }
        }
        let mut sizes = BTreeSet::new();
        while let Some(value) = values.pop() {
            sizes.extend(value.integer().ok().map(Integer::abs));
            values.extend_from_slice(value.items());
        }
        sizes
    }
}

/// The arguments of a slice at a point.
pub(super) fn arguments_at(slice: &Slice, point: &[Integer]) -> Vec<Value> {
    let mut point = point.iter().cloned().map(Value::Int);
    slice.fixed.iter().filter_map(|fixed| fixed.clone().or_else(|| point.next())).collect()
}
