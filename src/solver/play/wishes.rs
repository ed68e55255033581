//! Reading a move as a person types it, and saying why it is not legal.

use super::Scene;
use super::listing::{Found, without};
use crate::base::{Cause, Error, Integer, Result, plain_char};
use crate::classics;
use crate::rules::{Course, Parts, State, Value, Wanted, abridged};
use crate::solver::sums::{Step, after_move};

/// One reading of a text: a move in a part, by what it leaves.
type Wish = (usize, Vec<Wanted>);

fn exactly(parts: &Parts) -> Vec<Wanted> {
    let wanted = |(game, arguments, copies): (_, &[Value], &Integer)| Wanted {
        game,
        arguments: arguments.iter().cloned().map(Some).collect(),
        copies: copies.clone(),
    };
    parts.items().map(wanted).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',']).filter(|word| !word.is_empty())
}

impl Scene<'_> {
    pub(super) fn typed(&self, text: &str) -> Result<(usize, Step)> {
        let text: String = text.replace('→', "->").chars().map(plain_char).collect();
        let (chosen, text) = self.chosen_part(text.trim())?;
        let parts: Vec<usize> = chosen.map_or_else(|| self.distinct().collect(), |at| vec![at]);
        if text.is_empty() || parts.is_empty() {
            return Err(Error::input(if text.is_empty() { "no move is given" } else { "nothing is left to move in" }));
        }
        let lower = text.to_lowercase();
        let text = if lower.starts_with("take ") || lower == "win" { &lower } else { text };
        let label = text.strip_prefix("as ");
        if let Some(named) = self.named(&parts, label.unwrap_or(text), label.is_some())? {
            return Ok(named);
        }
        let wishes = match text.strip_prefix("take ").or(text.strip_prefix('取')) {
            Some(rest) => self.takes(&parts, rest)?,
            None => match self.parsed(text) {
                Ok(typed) => self.readings(&parts, &typed, chosen.is_none())?,
                Err(error) if text.contains('(') => self.numbers(&parts, text).ok_or(error)??,
                Err(error) => match self.numbers(&parts, text) {
                    Some(wishes) => wishes?,
                    None if text.contains(' ') => return Err(error),
                    None => {
                        return Err(Error::input(format!(
                            "`{}` is not a way to write a move",
                            abridged(text.to_owned())
                        )));
                    }
                },
            },
        };
        self.granted(&wishes)
    }

    /// Splits off `2:` or `kayles(9) ->`.
    fn chosen_part<'t>(&self, text: &'t str) -> Result<(Option<usize>, &'t str)> {
        let count = self.parts.0.len();
        if let Some((number, rest)) = text.split_once(':').and_then(|(at, rest)| Some((at.trim().parse().ok()?, rest)))
        {
            return match (1..=count).contains(&number) {
                true => Ok((Some(number - 1), rest.trim())),
                false => Err(Error::input(format!("there is no part {number}: the position has {count}"))),
            };
        }
        // The arrow may also stand inside a string.
        let mut arrows = text.match_indices("->").map(|(at, _)| (text[..at].trim(), text[at + 2..].trim()));
        let Some((from, to)) = arrows.find(|(from, _)| from.matches('"').count() % 2 == 0) else {
            return Ok((None, text));
        };
        let parts = self.parsed(from)?;
        match self.parts.0.iter().position(|part| parts == Parts::of([part.state.clone()])) {
            None if parts.canonical() != self.parts.canonical() => {
                Err(Error::input(format!("{} is not a part of this position", abridged(self.writer().parts(&parts)))))
            }
            at => Ok((at, to)),
        }
    }

    /// The move that wins at once, or that has this label. A bare number is a heap, and no label.
    fn named(&self, parts: &[usize], text: &str, is_label: bool) -> Result<Option<(usize, Step)>> {
        let squeezed = |text: &str| text.replace(' ', "");
        let (wanted, mut moves, mut is_unsure) = (squeezed(text), Vec::new(), false);
        let may_be_label = is_label || !text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains('(');
        for &at in parts {
            let (state, mut found) = (&self.parts.0[at].state, Found::default());
            let game = self.rules.game(state.game);
            if text == "win" && game.instant.is_some() {
                self.gather((state, Course::Forwards), [1, 1], &mut found, |step| Ok(step.is_instant))?;
            } else if may_be_label && !text.starts_with("take ") && game.lines().iter().any(|it| it.label.is_some()) {
                let is_named = |step: &Step| Ok(step.label.as_deref().is_some_and(|own| squeezed(own) == wanted));
                self.gather((state, Course::Forwards), [2, 2], &mut found, is_named)?;
            }
            is_unsure |= found.is_cut_short;
            moves.extend(found.steps().map(|step| (at, step)));
        }
        match self.only(moves)? {
            None if text == "win" => Err(Error::input("no move wins at once here")),
            None if is_label && is_unsure => Err(cannot_tell()),
            None if is_label || text.starts_with('[') => {
                Err(Error::input(format!("no move was found with the label {}", abridged(text.to_owned()))))
            }
            only => Ok(only),
        }
    }

    fn number(&self, text: &str) -> Result<Integer> {
        self.rules.number("move", text, self.budget)
    }

    fn takes(&self, parts: &[usize], text: &str) -> Result<Vec<Wish>> {
        let (amount, places) = text.split_once(" from ").unwrap_or((text, ""));
        let amount = self.number(amount)?;
        if amount <= Integer::ZERO {
            return Err(Error::input("a move takes at least 1"));
        }
        let sizes: Vec<Vec<Integer>> = self.parts.0.iter().map(|part| self.heap_sizes(part)).collect();
        let heaps: Vec<(usize, usize)> =
            sizes.iter().enumerate().flat_map(|(at, own)| (0..own.len()).map(move |heap| (at, heap))).collect();
        let allowed = || (0..heaps.len()).filter(|&index| parts.contains(&heaps[index].0));
        let place = |word: &str| {
            let index = word.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            let unknown = format!("there is no heap `{word}`: the position has {}, counted from 1", heaps.len());
            index.filter(|&index| index < heaps.len()).ok_or_else(|| Error::input(unknown))
        };
        let groups: Vec<Vec<usize>> = match places.trim() {
            "" => allowed().map(|index| vec![index]).collect(),
            "both" | "all" => {
                let of_part = |&at: &usize| (0..heaps.len()).filter(|&index| heaps[index].0 == at).collect::<Vec<_>>();
                let groups: Vec<Vec<usize>> = parts.iter().map(of_part).filter(|group| group.len() > 1).collect();
                if groups.is_empty() { vec![allowed().collect()] } else { groups }
            }
            _ => vec![
                words(places)
                    .filter(|word| !["and", "heap", "heaps"].contains(word))
                    .map(place)
                    .collect::<Result<_>>()?,
            ],
        };
        let (mut wishes, mut fault) = (Vec::new(), "there is no heap to take from: write the new position".to_owned());
        for group in groups.iter().filter(|group| !group.is_empty()) {
            let at = heaps[group[0]].0;
            if group.iter().any(|&index| heaps[index].0 != at) {
                return Err(one_part_only());
            }
            if parts.iter().all(|&own| self.parts.0[own].state != self.parts.0[at].state) {
                return Err(Error::input(format!(
                    "heap {} is in part {}: heaps are counted over all parts",
                    group[0] + 1,
                    at + 1
                )));
            }
            let mut left = sizes[at].clone();
            group.iter().for_each(|&index| left[heaps[index].1] = &sizes[at][heaps[index].1] - &amount);
            match group.iter().find(|&&index| left[heaps[index].1].is_negative()) {
                Some(_) if groups.len() > 1 => fault = format!("no heap holds {amount}"),
                Some(&index) => fault = format!("heap {} holds only {}", index + 1, sizes[at][heaps[index].1]),
                None => wishes.extend(self.with_heaps(&self.parts.0[at].state, &left).map(|left| (at, vec![left]))),
            }
        }
        if wishes.is_empty() { Err(Error::input(abridged(fault))) } else { Ok(wishes) }
    }

    /// `None` unless the text is numbers. Those between two `+` are the heaps of one part, or all its arguments.
    fn numbers(&self, parts: &[usize], text: &str) -> Option<Result<Vec<Wish>>> {
        let numbers = |term: &str| match self.number(term) {
            Ok(only) => Some(vec![only]),
            Err(_) => words(term).map(|word| self.number(word).ok()).collect::<Option<Vec<_>>>(),
        };
        let terms: Vec<Vec<Integer>> = text.split('+').map(numbers).collect::<Option<_>>()?;
        let wish = |&at: &usize| {
            let State { game, arguments } = &self.parts.0[at].state;
            let wanted = |sizes: &Vec<Integer>| {
                let is_whole = sizes.len() == arguments.len() && arguments.iter().all(|own| own.integer().is_ok());
                let arguments = sizes.iter().map(|size| Some(size.clone().into())).collect();
                let whole = is_whole.then_some(Wanted { game: *game, arguments, copies: Integer::ONE });
                whole.or_else(|| self.with_heaps(&self.parts.0[at].state, sizes))
            };
            Some((at, terms.iter().map(wanted).collect::<Option<_>>()?))
        };
        let wishes: Vec<Wish> = parts.iter().filter_map(wish).collect();
        let misfit = || {
            Error::input(format!("these numbers do not fit {}", abridged(self.name(parts[0]))))
                .hint("give a size for each of its heaps, or write the new position in full")
        };
        Some(if wishes.is_empty() { Err(misfit()) } else { Ok(wishes) })
    }

    /// A position is what one part becomes, or what the whole sum does.
    fn readings(&self, parts: &[usize], typed: &Parts, may_be_whole: bool) -> Result<Vec<Wish>> {
        let mut wishes = Vec::new();
        for &at in parts.iter().filter(|_| may_be_whole) {
            let others = self.living(&after_move(&self.parts, at, Parts::default()))?;
            let rest = without(typed.merged(), &exactly(&others)).filter(|_| !others.0.is_empty());
            wishes.extend(rest.map(|rest| (at, exactly(&rest))));
        }
        let may_leave_it = |at: &usize| {
            let games = self.rules.reachable_games(&[self.parts.0[*at].state.game]);
            typed.0.iter().all(|part| games.contains(&part.state.game))
        };
        wishes.extend(parts.iter().copied().filter(may_leave_it).map(|at| (at, exactly(typed))));
        match parts {
            [only] if wishes.is_empty() => Ok(vec![(*only, exactly(typed))]),
            _ if wishes.is_empty() => Err(one_part_only()),
            _ => Ok(wishes),
        }
    }

    fn granted(&self, wishes: &[Wish]) -> Result<(usize, Step)> {
        let (mut moves, mut is_unsure) = (Vec::new(), false);
        for (at, wanted) in wishes {
            for kept in [Some(wanted.clone()), self.without_empty_heaps(wanted)?].into_iter().flatten() {
                let (before, found) = (moves.len(), self.leaving(&self.parts.0[*at].state, &kept)?);
                // An empty heap stands for nothing at all, but not for any other position without a move.
                let fits = |step: &Step| !kept.is_empty() || wanted.is_empty() || step.leaves.0.is_empty();
                is_unsure |= found.is_cut_short && found.is_empty();
                moves.extend(found.steps().filter(fits).map(|step| (*at, step)));
                if moves.len() > before {
                    break;
                }
            }
        }
        match self.only(moves)? {
            Some(only) => Ok(only),
            None if is_unsure => Err(cannot_tell()),
            None => Err(self.illegal(wishes)),
        }
    }

    /// One rule leaves `row(0) + row(5)` where another leaves `row(5)`, and a player need not know which.
    fn without_empty_heaps(&self, wanted: &[Wanted]) -> Result<Option<Vec<Wanted>>> {
        let mut kept = Vec::new();
        for part in wanted {
            let state = part
                .arguments
                .iter()
                .cloned()
                .collect::<Option<_>>()
                .map(|arguments| State { game: part.game, arguments });
            let is_empty = |state: &State| state.arguments.first() == Some(&Value::ZERO);
            if state.filter(is_empty).map_or(Ok(true), |state| self.rules.is_alive(&state, self.budget))? {
                kept.push(part.clone());
            }
        }
        Ok((kept.len() < wanted.len()).then_some(kept))
    }

    /// The first move, if all lead to the same position.
    fn only(&self, moves: Vec<(usize, Step)>) -> Result<Option<(usize, Step)>> {
        let result = |(at, step): &(usize, Step)| match step.is_instant {
            true => Ok(None),
            false => self.living(&after_move(&self.parts, *at, step.leaves.clone())).map(|it| Some(it.canonical())),
        };
        let results = moves.iter().map(result).collect::<Result<Vec<_>>>()?;
        let Some(other) = results.iter().position(|other| *other != results[0]) else {
            return Ok(moves.into_iter().next());
        };
        let [first, second] = [0, other].map(|index| {
            let (at, step) = &moves[index];
            format!("{} -> {}", abridged(self.name(*at)), abridged(self.writer().parts(&step.leaves)))
        });
        Err(Error::input("that could be more than one move").hint(format!("write `{first}` or `{second}`")))
    }

    fn illegal(&self, wishes: &[Wish]) -> Error {
        let (at, wanted) = &wishes[0];
        let (state, writer) = (&self.parts.0[*at].state, self.writer());
        let is_same = |(at, wanted): &Wish| {
            without(Parts::of([self.parts.0[*at].state.clone()]), wanted).is_some_and(|rest| rest.0.is_empty())
        };
        if wishes.iter().any(is_same) {
            return Error::input("that changes nothing, and the rule has no such move");
        }
        let text = |part: &Wanted| match part.arguments.iter().cloned().collect::<Option<_>>() {
            Some(arguments) => writer
                .part(&crate::rules::Part { state: State { game: part.game, arguments }, copies: part.copies.clone() }),
            None => {
                let shown = |argument: &Option<Value>| argument.as_ref().map_or("_".to_owned(), Value::to_string);
                let arguments: Vec<String> = part.arguments.iter().map(shown).collect();
                format!("{}({})", self.rules.game(part.game).name, arguments.join(", "))
            }
        };
        let left =
            wanted.iter().map(text).reduce(|all, next| format!("{all} + {next}")).unwrap_or("nothing".to_owned());
        let mut message = format!("no move of {} leaves {}", abridged(self.name(*at)), abridged(left));
        if wishes.len() > 1 {
            message += ", and no other reading of this is a move";
        }
        let lines = self.rules.game(state.game).lines().iter();
        let lines = lines.map(|line| line.span.text().split_whitespace().collect::<Vec<_>>().join(" "));
        Error::input(message).note(|| match classics::summary(self.rules, state.game) {
            Some(summary) => format!("the rule: {summary}"),
            None => lines.fold("the rule:".to_owned(), |all, line| format!("{all}\n{}", abridged(line))),
        })
    }
}

fn cannot_tell() -> Error {
    Error::new(Cause::Method, "that move was not found, and not all could be tried")
}

fn one_part_only() -> Error {
    Error::input("a turn moves in one part of the sum, and leaves the others as they are")
}
