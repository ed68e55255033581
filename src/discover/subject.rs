//! What a law is about: a position with free variables.

use super::inverse::Inverse;
use super::scope::Scope;
use crate::base::message::LawText;
use crate::base::{Budget, Cause, Error, Integer, Joint, Message, Meter, Result};
use crate::classics;
use crate::law::{About, Naming, Statement, Truth};
use crate::proof::{Model, Question};
use crate::rules::program::{Expr, ExprKind, Form, GameId, Play};
use crate::rules::{Interpreter, Parts, Query, Rules, State, Value, abridged};
use crate::shape::Slice;

/// What it may take to tell whether a point lies inside the game.
const STEPS_TO_ADMIT: u64 = 1 << 14;

/// A value for each axis.
pub(crate) type Point = Vec<Integer>;

#[derive(Clone)]
pub(crate) struct Subject {
    pub rules: Rules,
    pub query: Query,
    pub text: String,
    pub axes: Vec<String>,
    /// The least value of each axis that is looked at.
    pub from: Vec<usize>,
    /// Without one, laws speak of every point.
    pub scope: Option<Scope>,
    /// The game and its other arguments, if each axis is one argument of one game.
    pub slice: Option<Slice>,
    /// Whether it is only a part of a game, such as its instant wins, so that having no position is no mistake.
    pub may_be_empty: bool,
    /// Whether a proof takes each value of a small constant that play changes as a game of its own.
    pub is_pinned: bool,
    /// Whether only its values are known, and its rule is a stand-in that says nothing.
    pub is_opaque: bool,
    pub(super) inverse: Option<Inverse>,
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
        Ok(Subject::with(rules, query, text, slice, budget))
    }

    fn with(rules: &Rules, query: Query, text: String, slice: Option<Slice>, budget: &Budget) -> Subject {
        let (axes, from) = (query.axis_names(), vec![0; query.axes.len()]);
        let mut subject = Subject {
            rules: rules.clone(),
            query,
            text,
            axes,
            from,
            scope: None,
            slice,
            may_be_empty: false,
            is_pinned: false,
            is_opaque: false,
            inverse: None,
        };
        if subject.played().is_none() {
            subject.inverse = Inverse::of(&subject, budget);
        }
        subject
    }

    pub fn of_slice(rules: &Rules, slice: &Slice, budget: &Budget) -> Subject {
        let (game, query) = (rules.game(slice.game), Query::of_game(rules, slice.game, &slice.fixed));
        let shown = |(fixed, parameter): (&Option<Value>, &crate::rules::program::Parameter)| {
            let mut text = String::new();
            let is_written = fixed
                .as_ref()
                .is_some_and(|value| value.write(&mut text, rules.writer().is_textual(slice.game)).is_ok());
            if is_written { text } else { parameter.name.clone() }
        };
        let arguments = slice.fixed.iter().zip(&game.parameters).map(shown);
        let arguments = match &game.packing {
            Some(packing) => packing.packed(arguments, |items| format!("[{}]", items.join(", "))),
            None => arguments.collect(),
        };
        let text = format!("{}({})", game.name, arguments.join(", "));
        Subject::with(rules, query, text, Some(slice.clone()), budget)
    }

    pub fn is_misere(&self) -> bool {
        self.rules.is_misere() || self.query.is_misere
    }

    pub fn has_instant_wins(&self) -> bool {
        self.query.has_instant_wins(&self.rules)
    }

    /// The scope, in the rule language.
    pub fn domain(&self) -> Option<String> {
        self.scope.as_ref().map(|scope| scope.text.clone())
    }

    /// What a law of the subject says nothing of.
    pub fn exceptions(&self) -> impl Iterator<Item = LawText> {
        let domain = self.domain().map(|domain| LawText::OnlyWhere { domain });
        domain.into_iter().chain(self.has_instant_wins().then_some(LawText::ExceptInstantWins))
    }

    /// The statement of a law, with those exceptions.
    pub fn qualified(&self, mut statement: Statement) -> Message {
        statement.details.extend(self.exceptions().map(Message::from));
        statement.whole()
    }

    /// A table in words.
    pub fn range(&self, side: usize) -> Message {
        let axis = |(name, &from): (&String, &usize)| match from {
            1.. if self.scope.is_none() => LawText::AxisFrom { axis: name.clone(), from },
            _ => LawText::Items { items: name.clone() },
        };
        let axes = Message::joined(self.axes.iter().zip(&self.from).map(axis), Joint::Item);
        let range = LawText::UpTo { axes, last: side.saturating_sub(1) }.into();
        match self.domain() {
            Some(domain) => LawText::Within { range, domain }.into(),
            None => range,
        }
    }

    /// A point as `a = 1, b = 2`.
    pub fn place(&self, point: &[Integer]) -> String {
        self.axes.iter().zip(point).map(|(name, at)| format!("{name} = {at}")).collect::<Vec<_>>().join(", ")
    }

    /// The rule as a proof reads it. Of a game with no position anything could be proved, so that is an error.
    pub fn model(&self, budget: &Budget) -> Result<Model> {
        if self.is_opaque {
            return Err(Error::new(Cause::Method, LawText::RuleIsNotKnown));
        }
        let mut model = match self.is_pinned.then(|| self.pinned_model(budget)).transpose()?.flatten() {
            Some(pinned) => pinned,
            None => Model::new(&self.rules, &self.query, self.question().theorems, budget)?,
        };
        if let Some(scope) = &self.scope {
            model = model.restricted(&scope.condition, budget)?;
        }
        if !self.may_be_empty && model.is_empty(budget)? {
            let position = abridged(self.text.clone());
            return Err(Error::invalid(match self.domain() {
                Some(domain) => LawText::NoPositionWhere { position, domain: abridged(domain) },
                None => LawText::NoPosition { position },
            }));
        }
        Ok(model)
    }

    /// `None` if it has no constant to pin.
    pub fn pinned_model(&self, budget: &Budget) -> Result<Option<Model>> {
        let Some(slice) = self.played() else { return Ok(None) };
        Model::pinned(&self.rules, &self.query, slice, self.question().theorems, budget)
    }

    pub fn question(&self) -> Question<'_> {
        let scope = self.scope.as_ref().map(|scope| &scope.condition);
        Question { rules: &self.rules, query: &self.query, scope, theorems: classics::formulas(self.query.is_misere) }
    }

    pub fn naming(&self, about: About) -> Naming<'_> {
        Naming { about, axes: &self.axes }
    }

    /// The slice, unless it is another name for a position and so has no moves of its own.
    pub fn played(&self) -> Option<&Slice> {
        self.slice.as_ref().filter(|slice| matches!(self.rules.game(slice.game).play, Play::Moves(_)))
    }

    /// The position at a point, if it has moves of its own. It may lie outside its game.
    pub fn state_at(&self, point: &[Integer]) -> Option<State> {
        self.played().map(|slice| State { game: slice.game, arguments: arguments_at(slice, point) })
    }

    /// `None` outside the game, and outside the scope.
    pub fn parts_at(&self, point: &[Integer], interpreter: &mut Interpreter) -> Result<Option<Parts>> {
        if point.iter().zip(&self.from).any(|(at, &from)| *at < from.into()) || !self.is_in_scope(point, interpreter)? {
            return Ok(None);
        }
        interpreter.enter(&point.iter().cloned().map(Value::Int).collect::<Vec<_>>(), self.query.slots);
        let parts = match &self.query.terms[..] {
            [term] => interpreter.parts(term),
            _ => interpreter.parts(&self.query.whole()),
        };
        Ok(parts?.ok())
    }

    /// Whether a point is known to lie outside the game.
    pub fn is_outside(&self, point: &[Integer], budget: &Budget) -> bool {
        let budget = budget.to_finish(STEPS_TO_ADMIT);
        matches!(self.parts_at(point, &mut Interpreter::new(&self.rules, &budget)), Ok(None))
    }

    /// Whether every game that it names has a theorem, for the way in which it is played.
    pub fn has_theorems(&self) -> bool {
        let whole = self.query.whole();
        let mut played = self.rules.games_from(&whole).filter(|game| matches!(game.play, Play::Moves(_)));
        !self.query.is_misere && played.all(|game| game.builtin.is_some())
    }

    /// What the theorems of the built-in games say of one of its positions.
    pub fn truth_by_theorem(&self, parts: &Parts, meter: &mut Meter) -> Option<Truth> {
        let mut total = (!self.query.is_misere).then_some(Truth::LOST)?;
        for (game, arguments, _) in parts.items().filter(|(_, _, copies)| copies.is_odd()) {
            let value = classics::theorem(&self.rules, game)?.value(arguments, meter).ok()?;
            total = total.beside(value.map_or(Truth::Won, Truth::Value))?;
        }
        Some(total)
    }

    /// The axes at which the subject is a given position, if there are any.
    pub fn point_of(&self, game: GameId, arguments: &[Value]) -> Option<Point> {
        let slice = self.slice.as_ref().filter(|slice| slice.game == game)?;
        let is_held =
            slice.fixed.iter().zip(arguments).all(|(fixed, own)| fixed.as_ref().is_none_or(|fixed| fixed == own));
        let point: Vec<Integer> =
            slice.axes().map(|slot| arguments[slot].integer().ok().cloned()).collect::<Option<_>>()?;
        (is_held && point.iter().zip(&self.from).all(|(at, &from)| *at >= from.into())).then_some(point)
    }

    /// The formula that a built-in game's theorem gives for the subject as it stands, with that theorem.
    pub fn theorem(&self) -> Option<(Expr, Message)> {
        let [Form::Game(game, arguments, _)] = &self.query.terms[..] else { return None };
        let formula = classics::formulas(self.query.is_misere)(&self.rules, *game, arguments)?;
        crate::law::in_language(&formula, &self.axes)?;
        let statement = classics::theorem(&self.rules, *game)?.statement();
        Some((formula, if self.query.is_misere { LawText::NimHeapsInMiserePlay.into() } else { statement.into() }))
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
}

/// The arguments of a slice at a point.
pub(crate) fn arguments_at(slice: &Slice, point: &[Integer]) -> Vec<Value> {
    let mut point = point.iter().cloned().map(Value::Int);
    slice.fixed.iter().filter_map(|fixed| fixed.clone().or_else(|| point.next())).collect()
}
