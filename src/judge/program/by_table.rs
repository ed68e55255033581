//! Who wins, where there is no law: the program computes a table by the rule, or lists the few lost positions.

use super::forms::{Expander, comprehension};
use super::template::{parameter, section};
use super::{Decider, Task};
use crate::base::message::{JudgeText, LawText};
use crate::base::{Basis, Budget, Integer, Message, Result, Setting, unless_out_of_reach};
use crate::law::{About, Foreign, Glue, LARGEST_ARGUMENT, Language, Operand, commented};
use crate::rules::program::{Clause, Expr, ExprKind, Form, GameId, Play, Slot};
use crate::rules::{Flow, Function, Interpreter, Looping, Rules, Value};
use crate::shape::{unchanging_arguments, with_lists_spread};
use crate::{Region, Solver};

/// At 4 bytes each, a judge's usual memory limit holds them and the input.
const MOST_CELLS: u64 = 30_000_000;
/// Play may leave the table, and the program stops if it passes this. The product of two such numbers fits a word.
const LARGEST_REACHED: i128 = 2_000_000_000;
/// So many moves take about a second, in C++ or Rust and in Python; and more than the last, minutes.
const QUICK_MOVES: [f64; 2] = [3e8, 5e6];
const MOST_MOVES: f64 = 1e11;
const STEPS_TO_COUNT_MOVES: u64 = 20_000_000;
/// Judges limit a source to 64 KiB.
const MOST_LISTED: usize = 4000;
const MOST_SWEPT_CELLS: i128 = 1 << 32;
/// About half a minute.
const STEPS_TO_LIST: u64 = 2_000_000_000;

/// The games that play reaches, and where each position of theirs lies in one table.
struct Plan<'r> {
    rules: &'r Rules,
    games: Vec<GameId>,
    /// The arguments of the only game that no move changes, and that would make the table too large. It is cleared
    /// when the input changes them.
    kept: Vec<Slot>,
    /// One for the number of the game if there are several, and then one for each other argument.
    sides: Vec<u64>,
    /// Of the kept arguments.
    operands: Vec<Operand>,
}

pub(super) fn decider(task: &Task, solver: &mut Solver) -> Result<Decider> {
    let budget = solver.budget().clone();
    let computed = budget.run(|budget| computing(task, budget));
    let quick = QUICK_MOVES[usize::from(task.language == Language::Python)];
    if !computed.as_ref().is_ok_and(|(_, moves)| *moves <= quick)
        && let Some(listed) = listing(task, solver)?
    {
        return Ok(listed);
    }
    let (mut decider, count) = computed?;
    let moves = format!("{count:.0e}");
    if count > MOST_MOVES {
        return Err(task.refusal(JudgeText::TableTooSlow { moves }));
    }
    decider.warnings.extend((count > quick).then(|| JudgeText::MayBeSlow { moves }.into()));
    Ok(decider)
}

/// Also about how many moves the whole table takes.
fn computing(task: &Task, budget: &Budget) -> Result<(Decider, f64)> {
    let checked = task.checked;
    let mut rules = with_lists_spread(&checked.rules, &checked.query, budget).unwrap_or(checked.rules.clone());
    let query_in = |rules: &Rules| rules.query_in(&checked.problem.domain.position, &checked.layout.variables, budget);
    if checked.query.is_misere {
        if !rules.has_misere_rule(&query_in(&rules)?.whole()) {
            return Err(task.refusal(JudgeText::TableOfMisereSums));
        }
        rules = rules.for_misere_play();
    }
    let (query, too_deep) = (query_in(&rules)?, || task.refusal(JudgeText::AliasesTooDeep));
    let expander = Expander::new(&rules, query.slots);
    let whole = expander.without_aliases(&query.whole()).ok_or_else(too_deep)?;
    let plan = Plan::new(task, &rules, &whole, &expander)?;
    let only_outcomes = rules.is_one_part(&whole)
        && plan.games.iter().all(|&game| rules.game(game).forms().into_iter().all(|form| rules.is_one_part(form)));
    let by_moves = plan.by_moves(&expander, only_outcomes).ok_or_else(too_deep)?;
    let fits_word = |bounds: &[i128; 2]| bounds.iter().all(|&end| i64::try_from(end).is_ok());
    if task.language != Language::Python && !by_moves.bounds_of(0, plan.sides.len()).iter().all(fits_word) {
        return Err(task.refusal(LawText::TooWide).hint(LawText::ExportToPython));
    }
    let by_moves = by_moves.written(About::Values, task.language).map_err(|error| task.refusal(error.reason()))?;
    let total = expander.total(&whole, &mut |game, arguments| {
        let kept = plan.kept.iter().map(|&slot| arguments[slot].clone());
        task.call(0, plan.place(game, arguments).into_iter().chain(kept).collect())
    });
    let foreign = vec![Foreign { name: "tabulated".to_owned(), largest: Some(i32::MAX.into()) }];
    let loses = task.glue(total.equals(0), foreign).written(About::Outcomes, task.language)?;
    let reason = Message::from(JudgeText::ComputesTable { cells: plan.cells() });
    let code = format!(
        "{}{}\n{loses}",
        commented([reason.in_english()].iter(), task.language),
        plan.driver(&by_moves, task.language)
    );
    let moves = plan.moves_at_a_late_cell(budget)? * plan.cells() as f64;
    let (fields, reasons) = (task.fields(), vec![reason]);
    let warnings =
        Vec::from_iter(plan.is_refilled_in_a_question(&whole, &fields).then(|| JudgeText::TableRefilled.into()));
    Ok((Decider { code, function: "loses", fields, basis: Basis::Computed, reasons, warnings }, moves))
}

impl<'r> Plan<'r> {
    fn new(task: &Task, rules: &'r Rules, whole: &Form, expander: &Expander) -> Result<Plan<'r>> {
        let roots: Vec<GameId> = whole.calls().into_iter().map(|(game, _)| game).collect();
        let mut games = rules.reachable_games(&roots);
        games.retain(|&game| matches!(rules.game(game).play, Play::Moves(_)));
        let arity = |game: GameId| rules.game(game).parameters.len();
        let widest = games.iter().copied().map(arity).max().unwrap_or(0);
        let number_of = |game: GameId| games.iter().position(|&own| own == game).unwrap_or(0);
        let total = expander.total(whole, &mut |game, arguments| task.call(number_of(game), arguments.to_vec()));
        let glue = task.glue(total.equals(0), vec![Foreign { name: String::new(), largest: Some(0) }; games.len()]);
        let mut bounds = vec![None; widest];
        for &game in &roots {
            for (known, [_, high]) in bounds.iter_mut().zip(glue.bounds_of(number_of(game), arity(game))) {
                *known = (*known).max(Some(high));
            }
        }
        // A game that only play reaches is taken to be no larger than those of the input.
        let largest = bounds.iter().flatten().copied().max().unwrap_or(0);
        let bounds: Vec<i128> = bounds.into_iter().map(|high| high.unwrap_or(largest).max(0)).collect();
        let side = |slot: Slot| u64::try_from(bounds[slot]).unwrap_or(u64::MAX).saturating_add(1);
        let is_list =
            |slot: Slot| games.iter().any(|&game| rules.game(game).parameters.get(slot).is_some_and(|own| own.is_list));
        let only = games.iter().filter(|&&game| arity(game) > 0).collect::<Vec<_>>();
        let stays = if let [&only] = only[..]
            && roots.iter().all(|&root| root == only)
        {
            unchanging_arguments(rules, only, &vec![false; widest])
        } else {
            vec![false; widest]
        };
        let sides_without = |kept: &[Slot]| -> Vec<u64> {
            let own = (0..widest).filter(|slot| !kept.contains(slot)).map(side);
            (games.len() > 1).then_some(games.len() as u64).into_iter().chain(own).collect()
        };
        let fits = |sides: &[u64]| sides.iter().copied().fold(1, u64::saturating_mul) <= MOST_CELLS;
        let mut kept: Vec<Slot> = (0..widest).filter(|&slot| is_list(slot)).collect();
        if kept.iter().any(|&slot| !stays[slot]) {
            return Err(task.refusal(JudgeText::TableOfLists));
        }
        let is_constant = |slot: Slot| {
            whole.calls().iter().all(|(_, own)| own.get(slot).is_none_or(|own| own.free_slots().is_empty()))
        };
        kept.extend((0..widest).filter(|&slot| stays[slot] && !is_list(slot) && is_constant(slot) && roots.len() == 1));
        if !fits(&sides_without(&kept)) {
            kept = (0..widest).filter(|&slot| stays[slot]).collect();
        }
        let sides = sides_without(&kept);
        if sides.iter().any(|&side| side > LARGEST_ARGUMENT as u64) {
            return Err(task
                .refusal(JudgeText::TableNeedsRanges)
                .hint(JudgeText::GiveRanges { range: Setting::Range }));
        }
        if !fits(&sides) || sides.is_empty() {
            return Err(task.refusal(JudgeText::TableTooLarge { most: MOST_CELLS }));
        }
        let operand = |(index, &slot): (usize, &Slot)| Operand {
            name: format!("kept{index}"),
            depth: is_list(slot).into(),
            bounds: [0, bounds[slot]],
        };
        let operands = kept.iter().enumerate().map(operand).collect();
        Ok(Plan { rules, games, kept, sides, operands })
    }

    fn cells(&self) -> u64 {
        self.sides.iter().product()
    }

    /// Whether the parts of one position may differ in their kept arguments.
    fn is_refilled_in_a_question(&self, whole: &Form, fields: &[Slot]) -> bool {
        let calls = whole.calls();
        self.kept.iter().any(|&slot| {
            let mut arguments = calls.iter().map(|(_, arguments)| &arguments[slot]);
            let first = calls[0].1[slot].span.text();
            arguments.any(|own| own.span.text() != first || own.free_slots().iter().any(|read| !fields.contains(read)))
        })
    }

    /// The coordinates of a position in the table.
    fn place(&self, game: GameId, arguments: &[Expr]) -> Vec<Expr> {
        let number = self.games.iter().position(|&own| own == game).filter(|_| self.games.len() > 1);
        let own =
            arguments.iter().enumerate().filter(|(slot, _)| !self.kept.contains(slot)).map(|(_, own)| own.clone());
        let all = number.map(Expr::literal).into_iter().chain(own).chain(std::iter::repeat(Expr::literal(0)));
        all.take(self.sides.len()).collect()
    }

    /// The arguments of a game, from the coordinates and then the kept arguments.
    fn arguments<T>(&self, game: GameId, operand: impl Fn(usize) -> T) -> Vec<T> {
        let mut coordinates = usize::from(self.games.len() > 1)..;
        let index = |slot: Slot| match self.kept.iter().position(|&own| own == slot) {
            Some(at) => self.sides.len() + at,
            None => coordinates.next().unwrap_or_default(),
        };
        (0..self.rules.game(game).parameters.len()).map(index).map(operand).collect()
    }

    /// The value of a cell from those of its options; or with `only_outcomes`, 1 for any that is not 0.
    fn by_moves(&self, expander: &Expander, only_outcomes: bool) -> Option<Glue<'r>> {
        let look =
            |game: GameId, arguments: &[Expr]| Expr::call(self.rules.definitions().len(), self.place(game, arguments));
        let of_game = |game: GameId| {
            let (mut wins, mut values) = (Vec::new(), Vec::new());
            for line in self.rules.game(game).lines() {
                let leaves = expander.without_aliases(&line.leaves)?;
                let clauses = [&line.clauses[..], &[Clause::If(expander.is_inside(&leaves))]].concat();
                let value = expander.total(&leaves, &mut { look });
                wins.push(expander.copy(&value.clone().equals(0).for_some(&clauses)));
                values.push(expander.copy(&comprehension(value, clauses)));
            }
            let joined =
                |all: Expr, more: Expr| Expr::new(ExprKind::Concat(Box::new([all, more])), &self.rules.game(game).span);
            let value = match only_outcomes {
                true => wins.into_iter().reduce(Expr::or).map(|wins| wins.choosing(Expr::literal(1), Expr::literal(0))),
                false => values.into_iter().reduce(joined).map(|options| options.through(Function::Mex)),
            };
            Some(expander.at(&value.unwrap_or(Expr::literal(0)), &self.arguments(game, Expr::local)))
        };
        let cases: Vec<Expr> = self.games.iter().copied().map(of_game).collect::<Option<_>>()?;
        let expr = cases.into_iter().enumerate().rev().fold(None, |later, (number, own)| match later {
            Some(later) => Some(Expr::local(0).equals(number).choosing(own, later)),
            None => Some(own),
        })?;
        let coordinate = |index| Operand { name: format!("at{index}"), depth: 0, bounds: [0, LARGEST_REACHED] };
        let operands = (0..self.sides.len()).map(coordinate).chain(self.operands.clone()).collect();
        let foreign = vec![Foreign { name: "looked_up".to_owned(), largest: Some(i32::MAX.into()) }];
        Some(Glue { rules: self.rules, expr, operands, foreign })
    }

    /// The table, and the function `tabulated` that fills as much of it as a question needs.
    fn driver(&self, by_moves: &str, language: Language) -> String {
        let suffix = if language == Language::Cpp { "_" } else { "" };
        let names: Vec<String> = (0..self.sides.len()).map(|index| format!("at{index}{suffix}")).collect();
        let parameters = names.iter().map(|name| parameter(name, 0, language)).collect::<Vec<_>>().join(", ");
        let within = names.iter().zip(&self.sides).map(|(name, side)| format!("{name} < {side}"));
        let within = within.collect::<Vec<_>>().join(if language == Language::Python { " and " } else { " && " });
        let reached: Vec<String> = names.iter().map(|name| format!("{name} <= {LARGEST_REACHED}")).collect();
        let index = names
            .iter()
            .zip(&self.sides)
            .skip(1)
            .fold(names[0].clone(), |index, (name, side)| format!("({index}) * {side} + {name}"));
        let top: Vec<String> = (0..names.len()).map(|index| format!("top{suffix}[{index}]")).collect();
        let (mut kept_parameters, mut kept, mut keep) = Default::default();
        for Operand { name, depth, .. } in &self.operands {
            let name = format!("{name}{suffix}");
            kept_parameters = format!("{kept_parameters}, {}", parameter(&name, *depth, language));
            kept = format!("{kept}, {name}");
            keep = format!("{keep}{}", section(["keep_number", "keep_list"][*depth], &[("name", &name)], language));
        }
        let [kept_parameters, kept, keep]: [String; 3] = [kept_parameters, kept, keep];
        let gaps = [
            ("cells", &*self.cells().to_string()),
            ("width", &names.len().to_string()),
            ("parameters", &parameters),
            ("names", &names.join(", ")),
            ("within", &within),
            ("reached", &reached.join(" && ")),
            ("index", &index),
            ("top", &top.join(", ")),
            ("kept_parameters", &kept_parameters),
            ("kept", &kept),
            ("keep", &keep),
            ("by_moves", by_moves.trim_end()),
        ];
        section("table", &gaps, language)
    }

    /// Halfway through the table, with each kept list taken as a hundred small numbers.
    fn moves_at_a_late_cell(&self, budget: &Budget) -> Result<f64> {
        let operand = |index: usize| match (
            self.sides.get(index),
            index.checked_sub(self.sides.len()).map(|at| &self.operands[at]),
        ) {
            (Some(side), _) => Value::from(side / 2),
            (_, Some(Operand { depth: 0, bounds, .. })) => {
                Value::from((bounds[1] as i64).min(self.cells() as i64 / 2).max(1))
            }
            _ => Value::List((1..=100).collect()),
        };
        let trial = budget.trial(STEPS_TO_COUNT_MOVES);
        let (mut interpreter, mut most) = (Interpreter::new(self.rules, &trial), 1);
        for &game in &self.games {
            let mut moves = 0;
            // It is only an estimate, and that cell may be none of the game's.
            let _ = interpreter.moves(game, &self.arguments(game, operand), Looping::MayStop, |_, _, _| {
                moves += 1;
                Ok(Flow::Next)
            });
            most = most.max(moves);
        }
        budget.check_cancelled().map(|()| f64::from(most))
    }
}

/// `None` unless the position is in a few integers with ranges, and is seldom lost there.
fn listing(task: &Task, solver: &mut Solver) -> Result<Option<Decider>> {
    let (checked, fields) = (task.checked, task.fields());
    let operands: Vec<Operand> = fields.iter().map(|&field| task.operand(field)).collect();
    let cells = operands.iter().map(|own| own.bounds[1] - own.bounds[0] + 1).fold(1, i128::saturating_mul);
    if operands.iter().any(|own| own.depth > 0) || cells > MOST_SWEPT_CELLS {
        return Ok(None);
    }
    let ranged = |region: Region, (&field, own): (&Slot, &Operand)| {
        region.range(checked.name(field), own.bounds[0] as i64, own.bounds[1] as i64)
    };
    let region = fields.iter().zip(&operands).fold(Region::new(checked.problem.domain.position.clone()), ranged);
    let trial = solver.budget().trial(if solver.budget().is_open_ended() { u64::MAX } else { STEPS_TO_LIST });
    let Some(losing) = unless_out_of_reach(solver.under(&trial, |solver| solver.losing(&region)))? else {
        return Ok(None);
    };
    if losing.has_draws {
        return Err(task.refusal(JudgeText::HasDraws));
    }
    if losing.indices.len() > MOST_LISTED {
        return Ok(None);
    }
    let (language, suffix) = (task.language, if task.language == Language::Cpp { "LL" } else { "" });
    let names: Vec<String> = (0..fields.len()).map(|index| format!("at{index}")).collect();
    let index = losing.axes.iter().zip(&names).fold(String::new(), |index, (axis, name)| {
        let own = if axis.from == Integer::ZERO { name.clone() } else { format!("{name} - ({})", axis.from) };
        if index.is_empty() { own } else { format!("({index}) * {} + {own}", axis.size()) }
    });
    // No index is -1, and C++ has no empty array.
    let lost: Vec<String> =
        ["-1".to_owned()].into_iter().chain(losing.indices.iter().map(|at| format!("{at}{suffix}"))).collect();
    let rows = lost.chunks(12).map(|row| row.join(", ")).collect::<Vec<_>>().join(",\n    ");
    let parameters = names.iter().map(|name| parameter(name, 0, language)).collect::<Vec<_>>().join(", ");
    let reason = Message::from(JudgeText::ListsLost { count: losing.indices.len() });
    let code = commented([reason.in_english()].iter(), language)
        + &section(
            "listed",
            &[("lost", &rows), ("count", &lost.len().to_string()), ("parameters", &parameters), ("index", &index)],
            language,
        );
    let in_order =
        losing.axes.iter().filter_map(|axis| fields.iter().copied().find(|&field| checked.name(field) == axis.name));
    let (fields, reasons) = (in_order.collect(), vec![reason]);
    Ok(Some(Decider { code, function: "loses", fields, basis: losing.basis, reasons, warnings: Vec::new() }))
}
