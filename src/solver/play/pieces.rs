//! A part of a position as heaps that can be drawn and taken from. This changes no answer.

use super::Situation;
use crate::answer::{Heap, Piece};
use crate::base::Integer;
use crate::classics;
use crate::rules::program::{Expr, GameId};
use crate::rules::{List, Part, State, Value, Wanted};
use crate::shape::unchanging_arguments;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// A number, or a list of numbers.
    Heaps,
    /// Each move sets it afresh, as the limit of Fibonacci nim.
    Memory,
    /// No move changes it.
    Fixed,
}

impl Situation<'_> {
    fn roles(&self, State { game, arguments }: &State) -> Vec<Role> {
        let unchanging = unchanging_arguments(self.rules, *game, &vec![false; arguments.len()]);
        let own = |(callee, arguments): (GameId, &'_ [Expr])| (callee == *game).then(|| arguments.to_vec());
        let calls: Vec<_> =
            self.rules.game(*game).forms().iter().flat_map(|form| form.calls()).filter_map(own).collect();
        let is_carried = |slot: usize| calls.iter().any(|arguments| arguments[slot].reads(slot));
        // Even a game that changes no argument is drawn with one heap.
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
        let game = self.rules.game(state.game);
        let (mut heaps, mut settings) = (Vec::new(), Vec::new());
        let mut family_arguments = Vec::new();
        let mut has_list_of_heaps = false;
        for ((argument, parameter), role) in state.arguments.iter().zip(&game.parameters).zip(self.roles(state)) {
            let named = |size: &Integer| Heap { name: parameter.name.clone(), size: size.clone() };
            match (argument, role) {
                (Value::Int(size), Role::Heaps) => {
                    heaps.push(named(size));
                    family_arguments.push(parameter.name.clone());
                }
                (Value::List(items), Role::Heaps) => {
                    heaps.extend(items.iter().filter_map(|item| item.integer().ok()).map(named));
                    has_list_of_heaps = true;
                }
                _ => {
                    settings.extend(argument.integer().ok().map(named));
                    let mut text = String::new();
                    // Writing to a string cannot fail.
                    let _ = argument.write(&mut text, self.writer().is_textual(state.game));
                    family_arguments.push(text);
                }
            }
        }
        let has_family = !has_list_of_heaps && !heaps.is_empty();
        Piece {
            position: self.writer().state(state.game, &state.arguments),
            copies: copies.clone(),
            builtin: classics::name(self.rules, state.game).map(String::from),
            splits: game.forms().into_iter().any(|form| !self.rules.is_one_part(form) && !form.calls().is_empty()),
            family: has_family.then(|| format!("{}({})", game.name, family_arguments.join(", "))),
            heaps,
            settings,
            board: None,
        }
    }

    pub(super) fn heap_sizes(&self, part: &Part) -> Vec<Integer> {
        self.piece(part).heaps.into_iter().map(|heap| heap.size).collect()
    }

    /// A part with another list in place of the first one that moves change. What else they change may be anything.
    pub(super) fn with_list(&self, state: &State, list: &List) -> Option<Wanted> {
        let mut list = Some(Value::List(list.clone()));
        let argument = |(old, role): (&Value, Role)| match (role, old) {
            (Role::Fixed, _) => Some(old.clone()),
            (_, Value::List(_)) => list.take(),
            _ => None,
        };
        let arguments = state.arguments.iter().zip(self.roles(state)).map(argument).collect();
        list.is_none().then_some(Wanted { game: state.game, arguments, copies: Integer::ONE })
    }

    /// A part with other heaps in place of its own. A list that holds all the heaps may change its length.
    pub(super) fn with_heaps(&self, state: &State, sizes: &[Integer]) -> Option<Wanted> {
        let roles = self.roles(state);
        let has_one_holder = roles.iter().filter(|&&role| role == Role::Heaps).count() == 1;
        let mut sizes = sizes.iter().cloned().map(Value::Int);
        let mut arguments = Vec::new();
        for (old, role) in state.arguments.iter().zip(roles) {
            arguments.push(match (role, old) {
                (Role::Fixed, _) => Some(old.clone()),
                (Role::Memory, _) => None,
                (Role::Heaps, Value::List(_)) if has_one_holder => Some(Value::List(sizes.by_ref().collect())),
                (Role::Heaps, Value::List(items)) => Some(Value::List(sizes.by_ref().take(items.len()).collect())),
                (Role::Heaps, _) => Some(sizes.next()?),
            });
        }
        sizes.next().is_none().then_some(Wanted { game: state.game, arguments, copies: Integer::ONE })
    }
}
