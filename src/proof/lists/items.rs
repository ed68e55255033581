//! A list in which each move reads and changes one item is the sum of its items. By the Sprague-Grundy theorem its value
//! is the xor of theirs, so a law of that form is true if its term is the law of a game on one integer.

use super::ListQuestion;
use super::folds::Folds;
use super::game::{Conditions, Frame, ListGame};
use super::local::{LocalMove, Localiser};
use crate::automata::{Decider, Linear, Logic, Numeration};
use crate::base::message::ProofText;
use crate::base::{Budget, Error, Result};
use crate::law::About;
use crate::proof::model::{check_faults, moves};
use crate::proof::translate::{Path, Symbol, Translator};
use crate::proof::{FIRST_FREE_TRACK, beyond_method};
use crate::rules::program::{Clause, Comparison, Expr, ExprKind, Form, GameRule, Line, Operator, Play, Slot};
use crate::rules::{Affine, Formula, Query, Rules, Value, cannot_fail, tighten};

/// One item by itself. Its axes are those of the question, with an integer in place of the list.
pub(crate) struct ItemGame {
    pub rules: Rules,
    pub query: Query,
    /// What the domain says of each item, and of the parameters.
    pub scope: Option<Formula>,
    /// If this gives the values, the law of the question is true.
    pub law: Formula,
}

fn refusal() -> Error {
    beyond_method(ProofText::NoSumOfItems)
}

fn with(expr: &Expr, slot: Slot, other: Slot) -> Expr {
    expr.substituted(&|own| (own == slot).then(|| Expr::local(other)))
}

impl ItemGame {
    pub fn of(question: &ListQuestion, budget: &Budget) -> Result<ItemGame> {
        let mut query = question.position.query.clone();
        let base = query.slots.max(question.law.slots).max(question.domain.map_or(0, |domain| domain.slots));
        let frame = Frame { list: question.list_axis()?, base };
        let formula = |expr: &Expr| Formula { expr: with(expr, frame.item(), frame.list), slots: frame.end() };
        let law = formula(&summand(question, frame).filter(|_| !query.is_misere).ok_or_else(refusal)?);
        let domain = Conditions::of(question.domain.map(|domain| &domain.expr), frame);
        let scope =
            domain.on_parameters.into_iter().chain(domain.on_items).reduce(Expr::and).map(|expr| formula(&expr));
        let (rules, term) = match &query.terms[..] {
            [Form::Each(inner, clauses)] if !query.has_instant_wins(question.rules) => {
                (question.rules.clone(), written_as_sum(inner, clauses, frame).ok_or_else(refusal)?)
            }
            _ => {
                let game = ListGame::new(question, budget)?;
                (item_rules(&game, budget)?, Form::Game(game.id, game.arguments.clone(), game.rule().span.clone()))
            }
        };
        query.terms = vec![term];
        Ok(ItemGame { rules, query, scope, law })
    }
}

/// The f of a law `xor(f(x) for x in h)`, or of one that says that this is 0.
fn summand(question: &ListQuestion, frame: Frame) -> Option<Expr> {
    let mut folds = Folds::new(frame, question.position.query.axes.len());
    let law = folds.folded(&question.law.expr).ok()?;
    let value = match (&law.kind, question.about) {
        (_, About::Values) => &law,
        (ExprKind::Compare(Comparison::Equal, pair), About::Outcomes) if pair[1].small() == Some(0) => &pair[0],
        _ => return None,
    };
    let [fold] = &folds.list[..] else { return None };
    let (total, term) = match &value.kind {
        // The low bits of a xor are the xor of the low bits, and so is the lowest bit of a sum.
        ExprKind::Arithmetic(Operator::Remainder, pair) => {
            let modulus = pair[1].small().filter(|&by| by == 2 || fold.is_xor && by > 0 && by.count_ones() == 1)?;
            (&pair[0], fold.term.clone().by(Operator::Remainder, modulus))
        }
        _ => (value, Some(fold.term.clone()).filter(|_| fold.is_xor)?),
    };
    (total.as_local() == Some(frame.total(0)) && !term.reads(frame.place()) && !term.reads(frame.length()))
        .then_some(term)
}

/// The part of `sum(g(x) for x in h)`.
fn written_as_sum(inner: &Form, clauses: &[Clause], frame: Frame) -> Option<Form> {
    let (Form::Game(id, arguments, span), [Clause::Each(slots, list)]) = (inner, clauses) else { return None };
    let is_plain =
        slots.len() == 1 && frame.is_list(list) && !arguments.iter().any(|argument| argument.reads(frame.list));
    is_plain
        .then(|| Form::Game(*id, arguments.iter().map(|own| with(own, slots[0], frame.list)).collect(), span.clone()))
}

/// The rules in which the game takes one item in place of its list.
fn item_rules(game: &ListGame, budget: &Budget) -> Result<Rules> {
    let (mut localiser, frame) = (Localiser::new(game)?, game.frame);
    let local = localiser.moves(game.rule().lines())?;
    let Localiser { bounds, slots, folds, .. } = localiser;
    if !game.rules.is_users(game.id) || !bounds.on_length.is_empty() || !folds.list.is_empty() {
        return Err(refusal());
    }
    let lines = local.iter().map(|own| item_line(own, game)).collect::<Option<_>>().ok_or_else(refusal)?;
    let condition = bounds.on_parameters.into_iter().chain(bounds.on_items).reduce(Expr::and);
    let mut rule = GameRule {
        condition: condition.map(|condition| with(&condition, frame.item(), frame.list)),
        condition_slots: slots,
        play: Play::Moves(lines),
        slots,
        is_variadic: false,
        ..game.rule().clone()
    };
    rule.parameters[frame.list].is_list = false;
    let rules = game.rules.with_only([(game.id, rule)].into());
    let filters: Vec<&Expr> = local.iter().flat_map(|own| &own.edited.filters).collect();
    if filters.is_empty() || drops_only_ends(&rules, game, &filters, budget)? { Ok(rules) } else { Err(refusal()) }
}

/// `None` unless the move runs through all the places, and reads nothing of the list but the item there.
fn item_line(own: &LocalMove, game: &ListGame) -> Option<Line> {
    let (frame, [place], [0]) = (game.frame, &own.cells[..], &own.edited.removed[..]) else { return None };
    let (place, last) = (place.as_local()?, Affine::variable(frame.length()).shifted(-1));
    let is_loop = |clause: &Clause| matches!(clause, Clause::Range(slot, low, high) if *slot == place && low.small() == Some(0) && Affine::of(high) == last);
    let mut clauses = own.clauses.clone();
    clauses.remove(clauses.iter().position(is_loop)?);
    if clauses.iter().flat_map(Clause::expressions).any(|expr| expr.reads(place) || expr.reads(frame.length())) {
        return None;
    }
    let span = &game.rule().span;
    let part = |item: Expr| {
        let argument = |slot| if slot == frame.list { item.clone() } else { Expr::local(slot) };
        Form::Game(game.id, (0..game.fixed.len()).map(argument).collect(), span.clone())
    };
    // The items go back to where they were written, which the kernels for tables look for. A part that is negative is no move.
    let mut items: Vec<Expr> = own.edited.added.iter().map(|added| Expr::local(added.slot)).collect();
    let is_sign = |clause: &mut Clause| matches!(clause, Clause::If(test) if own.edited.added.iter().any(|added| is_natural(test, added.slot)));
    while clauses.pop_if(is_sign).is_some() {}
    while let Some(Clause::Let(slot, value)) = clauses.last()
        && let Some(item) = items.iter().position(|item| item.as_local() == Some(*slot))
        && items.iter().filter(|item| item.reads(*slot)).count() == 1
        // A sum stops at its first part that lies outside, and would hide an error in a later one.
        && (items.len() == 1 || cannot_fail(value, &value.free_slots()))
    {
        items[item] = value.clone();
        clauses.pop();
    }
    let mut on_item = |expr: &Expr| with(expr, frame.cell_item(0), frame.list);
    let mut parts: Vec<Form> = items.iter().map(&mut on_item).map(part).collect();
    let leaves = if parts.len() == 1 { parts.remove(0) } else { Form::Sum(parts) };
    let mut line = Line {
        clauses: clauses.iter().map(|clause| clause.map(&mut on_item)).collect(),
        leaves,
        label: None,
        span: span.clone(),
    };
    tighten(&mut line, &[frame.list]);
    Some(line)
}

fn is_natural(test: &Expr, slot: Slot) -> bool {
    matches!(&test.kind, ExprKind::Compare(Comparison::AtLeast, pair) if pair[0].as_local() == Some(slot) && pair[1].small() == Some(0))
}

/// Whether the filters drop no item but 0, and that has no move.
fn drops_only_ends(rules: &Rules, game: &ListGame, filters: &[&Expr], budget: &Budget) -> Result<bool> {
    Translator::run((rules, budget), FIRST_FREE_TRACK, |translator| {
        let symbol = |(fixed, track): (&Option<Value>, _)| {
            fixed.clone().map_or(Symbol::Linear(Linear::track(track)), Symbol::Known)
        };
        let mut arguments: Vec<Symbol> = game.fixed.iter().zip(0..).map(symbol).collect();
        let (slots, mut objections) = (rules.game(game.id).slots, Vec::new());
        let is_positive = Logic::less(&Linear::default(), &arguments[game.frame.list].linear().unwrap_or_default());
        for filter in filters {
            let cases = translator
                .truth(&with(filter, game.frame.item(), game.frame.list), Path::new(arguments.clone(), slots))?;
            objections.extend(
                cases.iter().filter(|case| !case.1).map(|case| Logic::all([case.0.taken(), is_positive.clone()])),
            );
        }
        arguments[game.frame.list] = Symbol::Known(Value::ZERO);
        if let Some(inside) = translator.admitted(game.id, &arguments, Path::new(arguments.clone(), slots))? {
            objections.extend(
                moves(translator, game.id, inside, &mut Vec::new())?
                    .into_iter()
                    .map(|way| Logic::exists(|_| true, way.given)),
            );
        }
        check_faults(translator, budget)?;
        Ok(!Decider::new(Numeration::BINARY, budget).is_possible([Logic::any(objections)])?)
    })
}
