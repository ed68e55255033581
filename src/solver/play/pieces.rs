//! A part of a position as heaps that can be drawn and taken from. This changes no answer.

use super::Scene;
use crate::answer::{Heap, Piece};
use crate::base::Integer;
use crate::classics;
use crate::rules::program::{Expr, GameId};
use crate::rules::{Part, State, Value, Wanted};
use crate::shape::unchanging_arguments;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// A number, or a list of numbers.
    Heaps,
    /// Each move sets it afresh, as the limit of Fibonacci nim.
    Memory,
    Fixed,
}

impl Scene<'_> {
    fn roles(&self, State { game, arguments }: &State) -> Vec<Role> {
        let unchanging = unchanging_arguments(self.rules, *game, &vec![false; arguments.len()]);
        let own = |(callee, arguments): (GameId, &'_ [Expr])| (callee == *game).then(|| arguments.to_vec());
        let calls: Vec<_> =
            self.rules.game(*game).forms().iter().flat_map(|form| form.calls()).filter_map(own).collect();
        let is_carried = |slot: usize| calls.iter().any(|arguments| arguments[slot].reads(slot));
        let first = unchanging.iter().position(|fixed| !fixed).unwrap_or(0);
        let role = |(slot, argument): (usize, &Value)| match argument {
            _ if unchanging[slot] && slot != first => Role::Fixed,
            Value::List(items) if self.writer().is_textual(*game) || items.integers().is_err() => Role::Memory,
            Value::Int(_) if slot != first && is_carried(first) && !is_carried(slot) => Role::Memory,
            _ => Role::Heaps,
        };
        arguments.iter().enumerate().map(role).collect()
    }

    pub(super) fn piece(&self, Part { state, copies }: &Part) -> Piece {
        let (game, roles) = (self.rules.game(state.game), self.roles(state));
        let (mut heaps, mut settings, mut family) = (Vec::new(), Vec::new(), Some(Vec::new()));
        for ((argument, parameter), role) in state.arguments.iter().zip(&game.parameters).zip(roles) {
            let named = |size: &Integer| Heap { name: parameter.name.clone(), size: size.clone() };
            let mut text = String::new();
            match (argument, role) {
                (Value::Int(size), Role::Heaps) => {
                    heaps.push(named(size));
                    text.clone_from(&parameter.name);
                }
                (Value::List(items), Role::Heaps) => {
                    heaps.extend(items.iter().filter_map(|item| item.integer().ok()).map(named));
                    family = None;
                }
                _ => {
                    settings.extend(argument.integer().ok().map(named));
                    // Writing to a string cannot fail.
                    let _ = argument.write(&mut text, self.writer().is_textual(state.game));
                }
            }
            family.iter_mut().for_each(|arguments| arguments.push(text.clone()));
        }
        Piece {
            position: self.writer().state(state.game, &state.arguments),
            copies: copies.clone(),
            builtin: classics::name(self.rules, state.game).map(String::from),
            splits: game.forms().into_iter().any(|form| !self.rules.is_one_part(form) && !form.calls().is_empty()),
            family: family.filter(|_| !heaps.is_empty()).map(|all| format!("{}({})", game.name, all.join(", "))),
            heaps,
            settings,
        }
    }

    pub(super) fn heap_sizes(&self, part: &Part) -> Vec<Integer> {
        self.piece(part).heaps.into_iter().map(|heap| heap.size).collect()
    }

    /// A part with other heaps in place of its own. A list that holds all the heaps may change its length.
    pub(super) fn with_heaps(&self, state: &State, sizes: &[Integer]) -> Option<Wanted> {
        let (roles, mut sizes) = (self.roles(state), sizes.iter().cloned().map(Value::Int));
        let is_only = roles.iter().filter(|&&role| role == Role::Heaps).count() == 1;
        let argument = |(old, role): (&Value, &Role)| match (old, role) {
            (_, Role::Fixed) => Some(Some(old.clone())),
            (_, Role::Memory) => Some(None),
            (Value::List(_), _) if is_only => Some(Some(Value::List(sizes.by_ref().collect()))),
            (Value::List(items), _) => Some(Some(Value::List(sizes.by_ref().take(items.len()).collect()))),
            _ => sizes.next().map(Some),
        };
        let arguments = state.arguments.iter().zip(&roles).map(argument).collect::<Option<_>>()?;
        sizes.next().is_none().then_some(Wanted { game: state.game, arguments, copies: Integer::ONE })
    }
}
