//! Positions on symbols: the parts that they have, and when they lie inside their games.

use super::{Cases, Path, Symbol, Translator, each, not_linear};
use crate::automata::{Linear, Logic};
use crate::base::{Integer, Result, Span};
use crate::proof::Theorems;
use crate::rules::Value;
use crate::rules::program::{Clause, Expr, Form, GameId, Operator, Parameter, Play, Slot};

#[derive(Clone)]
pub(in crate::proof) struct Copies {
    /// `None` if it varies. It is never 0.
    pub number: Option<Integer>,
    pub is_odd: bool,
}

#[derive(Clone)]
pub(in crate::proof) enum Leaf {
    Game(GameId, Vec<Symbol>, Span),
    /// A position whose value a theorem gives.
    Heap(Symbol),
}

/// An argument that play changes, but that has a game of its own for each of its few values.
#[derive(Clone)]
pub(in crate::proof) struct Pin {
    pub game: GameId,
    pub slot: Slot,
    pub largest: usize,
}

type Leaves = Vec<(Leaf, Copies)>;

impl Translator<'_> {
    pub(super) fn arguments(
        &mut self,
        exprs: &[Expr],
        parameters: &[Parameter],
        path: Path,
    ) -> Result<Cases<Vec<Symbol>>> {
        let cases = self.values(exprs, path)?;
        let is_right = |(symbol, parameter): (&Symbol, &Parameter)| match symbol {
            Symbol::Known(Value::Bool(_)) => false,
            _ => symbol.items().is_some() == parameter.is_list,
        };
        let wrong =
            cases.iter().find_map(|(_, symbols)| symbols.iter().zip(parameters).position(|pair| !is_right(pair)));
        wrong.map_or(Ok(cases), |at| Err(not_linear(&exprs[at].span)))
    }

    fn has_no_negative(&mut self, symbol: &Symbol, span: &Span) -> Result<Logic> {
        match symbol {
            Symbol::Known(value) => Ok(Logic::truth(!value.has_negative())),
            Symbol::List(items) => {
                items.iter().map(|item| self.has_no_negative(item, span)).collect::<Result<Vec<_>>>().map(Logic::all)
            }
            _ => self.at_most(&Symbol::Known(Value::ZERO), symbol, span),
        }
    }

    /// The path on which a position lies inside its game.
    pub fn admitted(&mut self, id: GameId, arguments: &[Symbol], path: Path) -> Result<Option<Path>> {
        let game = self.rules.game(id);
        let mut path = Some(path);
        for argument in arguments {
            let is_natural = self.has_no_negative(argument, &game.span)?;
            path = path.and_then(|path| path.assuming(is_natural));
        }
        let (Some(inner), Some(condition)) = (path.clone(), &game.condition) else { return Ok(path) };
        let frame = Path::new(arguments.to_vec(), game.slots);
        let cases = self.in_frame(frame, inner, &game.span, |this, path| this.truth(condition, path))?;
        Ok(cases.into_iter().find(|case| case.1).map(|case| case.0))
    }

    /// The cases in which every part lies inside its game.
    pub fn leaves(&mut self, form: &Form, theorems: Theorems, path: Path) -> Result<Cases<Leaves>> {
        match form {
            Form::Outside => Ok(Vec::new()),
            Form::Sum(parts) => {
                parts.iter().try_fold(vec![(path, Vec::new())], |cases, part| self.beside(cases, part, theorems))
            }
            Form::Each(inner, clauses) => {
                let written: Vec<&Expr> = clauses.iter().flat_map(Clause::expressions).collect();
                let span = &written[0].span.to(&written[written.len() - 1].span);
                self.in_turn((clauses, span), (path, Vec::new()), |this, cases| this.beside(cases, inner, theorems))
            }
            Form::If(condition, branches) => each(self.truth(condition, path)?, |(path, holds)| {
                self.leaves(&branches[usize::from(!holds)], theorems, path)
            }),
            Form::Copies(count, inner) => each(self.copies(count, path)?, |(path, copies)| {
                let Some(copies) = copies else { return Ok(vec![(path, Vec::new())]) };
                let mut cases = self.leaves(inner, theorems, path)?;
                for (_, own) in cases.iter_mut().flat_map(|(_, leaves)| leaves) {
                    own.number = own.number.take().zip(copies.number.as_ref()).map(|(own, factor)| own * factor);
                    own.is_odd &= copies.is_odd;
                }
                Ok(cases)
            }),
            Form::Game(id, exprs, span) => {
                let game = self.rules.game(*id);
                let cases = self.arguments(exprs, &game.parameters, path)?;
                each(self.pinned(*id, cases, span)?, |(path, arguments)| {
                    let Some(path) = self.admitted(*id, &arguments, path)? else { return Ok(Vec::new()) };
                    let one = |leaf| vec![(leaf, Copies { number: Some(Integer::ONE), is_odd: true })];
                    let frame = Path::new(arguments.clone(), game.slots);
                    if let Play::Alias(body) = &game.play {
                        return self.in_frame(frame, path, span, |this, path| this.leaves(body, theorems, path));
                    }
                    let (mut variables, mut written) = (Vec::new(), Vec::new());
                    written.extend(arguments.iter().map(|argument| spelled_out(argument, &mut variables)));
                    let Some(formula) = theorems(self.rules, *id, &written) else {
                        return Ok(vec![(path, one(Leaf::Game(*id, arguments, span.clone())))]);
                    };
                    let cases =
                        self.in_frame(Path::new(variables, 0), path, span, |this, path| this.value(&formula, path));
                    let cases =
                        cases.map_err(|error| if error.is_out_of_reach() { not_linear(span) } else { error })?;
                    Ok(cases.into_iter().map(|(path, value)| (path, one(Leaf::Heap(value)))).collect())
                })
            }
        }
    }

    /// A case for each value of the pinned arguments. A negative one lies outside the game, and a larger one is a fault.
    fn pinned(&mut self, game: GameId, cases: Cases<Vec<Symbol>>, span: &Span) -> Result<Cases<Vec<Symbol>>> {
        self.pins.clone().into_iter().filter(|pin| pin.game == game).try_fold(cases, |cases, pin| {
            each(cases, |(path, arguments)| {
                let form = arguments[pin.slot].linear().ok_or_else(|| not_linear(span))?;
                let path = self.requiring(path, Logic::at_most(&form, &Linear::number(pin.largest)), span);
                let case = |number: usize| {
                    let path = path.clone()?.assuming(Logic::equal(&form, &Linear::number(number)))?;
                    let mut arguments = arguments.clone();
                    arguments[pin.slot] = Symbol::Known(number.into());
                    Some((path, arguments))
                };
                Ok((0..=pin.largest).filter_map(case).collect())
            })
        })
    }

    fn beside(&mut self, cases: Cases<Leaves>, form: &Form, theorems: Theorems) -> Result<Cases<Leaves>> {
        each(cases, |(path, before)| {
            Ok(self
                .leaves(form, theorems, path)?
                .into_iter()
                .map(|(path, more)| (path, [before.clone(), more].concat()))
                .collect())
        })
    }

    /// `None` for no copies.
    fn copies(&mut self, count: &Expr, path: Path) -> Result<Cases<Option<Copies>>> {
        each(self.value(count, path)?, |(path, symbol)| {
            let (form, zero) = (symbol.linear().ok_or_else(|| not_linear(&count.span))?, Linear::default());
            let path = self.requiring(path, Logic::at_most(&zero, &form), &count.span);
            each(
                path.map_or(Vec::new(), |path| path.split([Logic::equal(&form, &zero), Logic::less(&zero, &form)])),
                |(path, is_none)| {
                    if is_none {
                        return Ok(vec![(path, None)]);
                    }
                    each(
                        self.arithmetic(Operator::Remainder, [&symbol, &Symbol::Known(2.into())], path, &count.span)?,
                        |(path, rest)| {
                            let is_even = self.equal(&rest, &Symbol::Known(Value::ZERO), &count.span)?;
                            let copies = |is_odd| Some(Copies { number: symbol.number().cloned(), is_odd });
                            Ok(path
                                .split([is_even.not(), is_even])
                                .into_iter()
                                .map(|(path, is_odd)| (path, copies(is_odd)))
                                .collect())
                        },
                    )
                },
            )
        })
    }
}

/// An argument as an expression, with a new variable for each number in it.
fn spelled_out(argument: &Symbol, variables: &mut Vec<Symbol>) -> Expr {
    match argument {
        Symbol::Known(value) => Expr::literal(value.clone()),
        Symbol::List(items) => Expr::list(items.iter().map(|item| spelled_out(item, variables)).collect()),
        _ => {
            variables.push(argument.clone());
            Expr::local(variables.len() - 1)
        }
    }
}
