//! Who wins, by a law of the whole position or by one of each of its parts.

use super::forms::Expander;
use super::template::{indented, section};
use super::{Decider, Task};
use crate::base::message::{JudgeText, LawText};
use crate::base::{Basis, Cause, Error, Message, Result, Setting, unless_out_of_reach};
use crate::discover::lists::RuleNumbers;
use crate::law::{About, Exported, Foreign, Glue, LARGEST_ARGUMENT, Language};
use crate::rules::program::{Expr, ExprKind, Form, GameId, Slot};
use crate::rules::{Affine, Interpreter, Position, Value};
use crate::{Domain, Solver};

/// Values below this can be xored within a word.
const LARGEST_VALUE: i128 = (1 << 61) - 1;
/// The items of a list are an alphabet if there are no more. Otherwise only the start of their range matters to a law.
const LARGEST_ALPHABET: i128 = 128;
const LARGEST_START: i128 = 3;

/// A law as a function.
struct Written {
    about: About,
    exported: Exported,
    basis: Basis,
    reason: Message,
    /// Where it holds, if that is less than was asked.
    narrowed: Option<String>,
}

/// A position with axes, and the expression in the fields that each axis stands for.
struct Call {
    domain: Domain,
    arguments: Vec<Expr>,
}

impl Written {
    /// The surest law that tells enough. `None` if there is none.
    fn find(task: &Task, domain: &Domain, needs_values: bool, solver: &mut Solver) -> Result<Option<Written>> {
        // Left to itself, a law of words is about the rule's own letters.
        if task.word_without_range().is_some() && domain.ranges.is_empty() && domain.conditions.is_empty() {
            let any_letters =
                domain.position.list_names.iter().fold(domain.clone(), |all, name| all.range_from(name, 0));
            let law = unless_out_of_reach(Written::on(&any_letters, needs_values, task.language, solver))?.flatten();
            if law.as_ref().is_some_and(|law| law.basis == Basis::Proved) {
                return Ok(law);
            }
        }
        Written::on(domain, needs_values, task.language, solver)
    }

    fn on(domain: &Domain, needs_values: bool, language: Language, solver: &mut Solver) -> Result<Option<Written>> {
        let Some(laws) = unless_out_of_reach(solver.law_on(domain))? else { return Ok(None) };
        let outcomes = laws.outcomes.filter(|_| !needs_values).map(|law| (About::Outcomes, law));
        let mut usable: Vec<_> = outcomes.into_iter().chain(laws.values.map(|law| (About::Values, law))).collect();
        usable.sort_by_key(|(_, law)| law.basis);
        let mut refusal = None;
        for (about, law) in usable {
            let exported = match law.exported(language) {
                Ok(exported) if exported.has_wide_values && needs_values => {
                    refusal = Some(Error::new(Cause::Method, LawText::TooWide).hint(LawText::ExportToPython));
                    continue;
                }
                Err(error) if error.is_out_of_reach() => {
                    refusal = Some(error);
                    continue;
                }
                exported => exported?,
            };
            let (game, headline) =
                (domain.position.text(), law.statement.lines().next().unwrap_or_default().to_owned());
            let reason =
                LawText::Cited { game, law: Message::Verbatim(headline), reason: Message::Verbatim(law.reason) }.into();
            let narrowed = law.domain.filter(|_| domain.is_whole());
            return Ok(Some(Written { about, exported, basis: law.basis, reason, narrowed }));
        }
        refusal.map_or(Ok(None), Err)
    }

    fn function(&self) -> &'static str {
        if self.about == About::Values { "grundy" } else { "loses" }
    }

    fn foreign(&self, name: String) -> Foreign {
        Foreign { name, largest: (self.about == About::Values).then_some(LARGEST_VALUE) }
    }

    /// In a module of its own, so that several can stand side by side. Also the name by which it is then called.
    fn in_module(&self, module: &str, language: Language) -> (String, String) {
        let function = self.function();
        let code = match language {
            Language::Cpp => {
                self.exported.code.lines().filter(|line| !line.starts_with("#include")).collect::<Vec<_>>().join("\n")
            }
            Language::Python => indented(&self.exported.code, 1),
            Language::Rust => indented(&self.exported.code.replace("\nfn ", "\npub fn "), 1),
        };
        let name = if language == Language::Python { module.to_owned() } else { format!("{module}::{function}") };
        (section("module", &[("module", module), ("code", code.trim_end()), ("function", function)], language), name)
    }
}

impl Task<'_> {
    fn word_without_range(&self) -> Option<Slot> {
        let checked = self.checked;
        self.fields().into_iter().find(|&field| checked.layout.fields[field].is_text && checked.range(field).is_none())
    }

    /// A law that was narrowed to an alphabet which the rule does not name would be wrong of the input's words.
    fn require_letters(&self, laws: &[Written], solver: &Solver) -> Result<()> {
        let checked = self.checked;
        let Some(field) = self.word_without_range() else { return Ok(()) };
        let has_letters = solver
            .budget()
            .run(|budget| RuleNumbers::of(&checked.rules, &checked.query.whole(), budget).letters.len() > 1);
        if has_letters || laws.iter().all(|law| law.narrowed.is_none()) {
            return Ok(());
        }
        let name = checked.name(field).to_owned();
        Err(Error::invalid(JudgeText::NoLetters { name: name.clone() })
            .hint(JudgeText::GiveLetters { name, range: Setting::Range }))
    }

    /// In C++ and Rust a law takes words. Where the input's limits are not given, a warning is all that can be said.
    fn word_sized(&self, part: &Domain, bounds: &[[i128; 2]]) -> Result<Option<Message>> {
        if self.language == Language::Python || bounds.iter().all(|[_, high]| *high <= LARGEST_ARGUMENT.into()) {
            return Ok(None);
        }
        let game = part.position.text();
        if self.fields().into_iter().all(|field| self.checked.range(field).is_some_and(|range| range.to.is_some())) {
            return Err(Error::new(Cause::Method, JudgeText::ArgumentPastAWord { game }).hint(LawText::ExportToPython));
        }
        Ok(Some(JudgeText::KeepArgumentInAWord { game }.into()))
    }

    /// `is_lost` calls the foreign functions, and is in all the fields.
    pub(super) fn glue(&self, is_lost: Expr, foreign: Vec<Foreign>) -> Glue<'_> {
        let (fields, checked) = (self.fields(), self.checked);
        let expander = Expander::new(&checked.rules, is_lost.slots_needed().max(checked.query.slots));
        let expr = match expander.without_aliases(&checked.query.whole()) {
            Some(whole) if checked.query.has_instant_wins(&checked.rules) => expander.is_inside(&whole).and(is_lost),
            _ => is_lost,
        };
        let expr = expr.renumbered(&|slot| fields.iter().position(|&own| own == slot).unwrap_or(slot + fields.len()));
        Glue {
            rules: &checked.rules,
            expr,
            operands: fields.iter().map(|&field| self.operand(field)).collect(),
            foreign,
        }
    }

    pub(super) fn call(&self, foreign: usize, arguments: Vec<Expr>) -> Expr {
        Expr::call(self.checked.rules.definitions().len() + foreign, arguments)
    }

    /// `is_lost` calls the k-th law as the k-th foreign function.
    fn by_laws(&self, laws: Vec<Written>, is_lost: Expr, solver: &Solver) -> Result<Decider> {
        self.require_letters(&laws, solver)?;
        let (mut code, mut foreign) = (String::new(), Vec::new());
        for (index, law) in laws.iter().enumerate() {
            let (own, name) = match laws.len() {
                1 if law.about == About::Values => (law.exported.code.clone(), law.function().to_owned()),
                _ => law.in_module(&format!("part{}", index + 1), self.language),
            };
            code += &(own + "\n");
            foreign.push(law.foreign(name));
        }
        code += &self.glue(is_lost, foreign).written(About::Outcomes, self.language)?;
        Ok(decider(code, "loses", self.fields(), laws))
    }
}

fn decider(code: String, function: &'static str, fields: Vec<Slot>, laws: Vec<Written>) -> Decider {
    let narrowed = laws.iter().filter_map(|law| law.narrowed.clone());
    Decider {
        code,
        function,
        fields,
        basis: laws.iter().map(|law| law.basis).max().unwrap_or(Basis::Computed),
        warnings: narrowed.map(|domain| JudgeText::HoldsOnlyWhere { domain }.into()).collect(),
        reasons: laws.into_iter().map(|law| law.reason).collect(),
    }
}

/// Whether the position is one game whose arguments are fields or constants, so that it is its own only part.
pub(super) fn passes_fields_as_they_are(task: &Task) -> bool {
    let is_plain = |argument: &Expr| argument.as_local().is_some() || argument.free_slots().is_empty();
    matches!(&task.checked.query.terms[..], [Form::Game(_, arguments, _)] if arguments.iter().all(is_plain))
}

pub(super) fn of_the_whole(task: &Task, solver: &mut Solver) -> Result<Option<Decider>> {
    let (checked, fields) = (task.checked, task.fields());
    // A law speaks of natural numbers. A negative field that is passed as it is lies outside the game.
    let may_be_negative = |&field: &Slot| checked.range(field).is_some_and(|range| range.from.is_negative());
    if fields.iter().any(|&field| checked.layout.fields[field].depth() > 1)
        || fields.iter().any(may_be_negative) && !passes_fields_as_they_are(task)
    {
        return Ok(None);
    }
    let (given, lengths) = (given_domain(task), known_lengths(task));
    let with_lengths =
        (!lengths.is_empty()).then(|| lengths.iter().fold(given.clone(), |domain, own| domain.such_that(own)));
    for domain in [given].into_iter().chain(with_lengths) {
        let Some(law) = Written::find(task, &domain, false, solver)? else { continue };
        let names = solver.budget().run(|budget| checked.rules.free_names(&domain.position, budget))?;
        let axes: Vec<Slot> =
            names.iter().filter_map(|name| fields.iter().copied().find(|&own| checked.name(own) == name)).collect();
        if checked.query.has_instant_wins(&checked.rules) {
            let said = task.call(0, axes.into_iter().map(Expr::local).collect());
            let is_lost = if law.about == About::Values { said.equals(0) } else { said };
            return task.by_laws(vec![law], is_lost, solver).map(Some);
        }
        task.require_letters(std::slice::from_ref(&law), solver)?;
        return Ok(Some(decider(law.exported.code.clone(), law.function(), axes, vec![law])));
    }
    Ok(None)
}

/// The problem's domain, less what it says of fields that the position does not read.
fn given_domain(task: &Task) -> Domain {
    let (checked, fields) = (task.checked, task.fields());
    let mut domain = checked.problem.domain.clone();
    let lists = fields.iter().filter(|&&field| checked.layout.fields[field].depth() > 0);
    domain.position.list_names = lists.map(|&field| checked.name(field).to_owned()).collect();
    domain
        .ranges
        .retain(|range| !range.from.is_negative() && fields.iter().any(|&field| checked.name(field) == range.name));
    let conjuncts = checked.conditions.iter().flat_map(|condition| {
        let is_on_axes = condition.expr.free_slots().iter().all(|slot| fields.contains(slot));
        is_on_axes.then(|| condition.expr.span.source.text().to_owned())
    });
    domain.conditions = conjuncts.collect();
    domain
}

/// What the layout says of the lengths of the position's lists, as conditions.
fn known_lengths(task: &Task) -> Vec<String> {
    let checked = task.checked;
    let of_field = |field: Slot| {
        let (size, name) = (Affine::of(&checked.layout.fields[field].sizes.first()?.expr)?, checked.name(field));
        match size.terms[..] {
            [] => Some(format!("LEN({name}) == {}", size.constant)),
            [(_, factor @ 2..)] => Some(format!("LEN({name}) % {factor} == {}", size.constant.rem_euclid(factor))),
            [(own, 1)] => Some(format!("LEN({name}) >= {}", &checked.range(own)?.from + size.constant)),
            _ => None,
        }
        .map(|condition| if checked.rules.declares("len") { condition } else { condition.replacen("LEN", "len", 1) })
    };
    task.fields().into_iter().filter_map(of_field).collect()
}

pub(super) fn of_the_parts(task: &Task, solver: &mut Solver) -> Result<Option<Decider>> {
    let checked = task.checked;
    let expander = Expander::new(&checked.rules, checked.query.slots);
    let is_one_game = checked.rules.is_one_part(&checked.query.whole());
    let whole = expander.without_aliases(&checked.query.whole()).filter(|_| is_one_game || !checked.query.is_misere);
    let Some(whole) = whole.filter(|whole| !checked.query.is_misere || whole.calls().len() == 1) else {
        return Ok(None);
    };
    let calls: Vec<Call> = whole
        .calls()
        .into_iter()
        .map(|(game, arguments)| call_of(task, game, arguments, solver))
        .collect::<Result<_>>()?;
    // Parts of one kind share their law.
    let mut kinds: Vec<Domain> = Vec::new();
    let mut kind_of = |call: &Call| {
        let known = kinds.iter().position(|kind| kind.position.text() == call.domain.position.text());
        known.unwrap_or_else(|| {
            kinds.push(call.domain.clone());
            kinds.len() - 1
        })
    };
    let called: Vec<usize> = calls.iter().map(&mut kind_of).collect();
    let total = |value: &dyn Fn(usize, Expr) -> Expr| {
        let mut parts =
            called.iter().zip(&calls).map(|(&kind, call)| value(kind, task.call(kind, call.arguments.clone())));
        expander.total(&whole, &mut |_, _| parts.next().unwrap_or(Expr::literal(0))).equals(0)
    };
    let unnamed = vec![Foreign { name: String::new(), largest: Some(LARGEST_VALUE) }; kinds.len()];
    let (glue, mut laws, mut warnings) = (task.glue(total(&|_, call| call), unnamed), Vec::new(), Vec::new());
    for (kind, domain) in kinds.into_iter().enumerate() {
        let axes = solver.budget().run(|budget| checked.rules.free_names(&domain.position, budget))?;
        let bounds = glue.bounds_of(kind, axes.len());
        warnings.extend(task.word_sized(&domain, &bounds)?);
        let domain = axes.iter().zip(bounds).fold(domain, |domain, (axis, [low, high])| {
            let is_alphabet = domain.position.list_names.contains(axis) && low >= 0 && high - low < LARGEST_ALPHABET;
            match low {
                _ if is_alphabet => domain.range(axis, low as i64, high as i64),
                1.. if !checked.layout.fields.iter().any(|field| field.is_text) => {
                    domain.range_from(axis, low.min(LARGEST_START) as i64)
                }
                _ => domain,
            }
        });
        let Some(law) = Written::find(task, &domain, !is_one_game, solver)? else { return Ok(None) };
        laws.push(law);
    }
    let as_value = |kind: usize, said: Expr| match laws[kind].about {
        About::Values => said,
        About::Outcomes => said.choosing(Expr::literal(0), Expr::literal(1)),
    };
    let is_lost = total(&as_value);
    let mut decider = task.by_laws(laws, is_lost, solver)?;
    decider.warnings.extend(warnings);
    Ok(Some(decider))
}

/// Constant arguments stay in the position, and the others become its axes; so do the items of a list that is written out.
fn call_of(task: &Task, game: GameId, arguments: &[Expr], solver: &Solver) -> Result<Call> {
    let (rules, mut axes, mut lists) = (&task.checked.rules, Vec::<(String, Expr)>::new(), Vec::new());
    // A law needs an axis, so a part that is all constants gets its first number as one.
    let mut needs_axis = arguments.iter().all(|argument| argument.free_slots().is_empty());
    let mut written = |argument: &Expr, wish: &str, is_list: bool| -> Result<String> {
        if argument.free_slots().is_empty() && (is_list || !std::mem::take(&mut needs_axis)) {
            let value: Value = solver.budget().run(|budget| {
                let mut interpreter = Interpreter::new(rules, budget);
                interpreter.enter(&[], argument.slots_needed());
                interpreter.value(argument)
            })?;
            return Ok(value.to_string());
        }
        let is_free = |name: &String| !rules.declares(name) && axes.iter().all(|(own, _)| own != name);
        let name = [wish.to_owned()]
            .into_iter()
            .chain((2..).map(|number| format!("{wish}{number}")))
            .find(is_free)
            .unwrap_or_default();
        lists.extend(is_list.then(|| name.clone()));
        axes.push((name.clone(), argument.clone()));
        Ok(name)
    };
    let mut texts = Vec::new();
    for (argument, parameter) in arguments.iter().zip(&rules.game(game).parameters) {
        let is_spread = matches!(argument.kind, ExprKind::List(_)) || rules.game(game).is_variadic;
        texts.push(match argument.written_items().filter(|_| is_spread) {
            Some(items) => {
                format!(
                    "[{}]",
                    items.iter().map(|item| written(item, "x", false)).collect::<Result<Vec<_>>>()?.join(", ")
                )
            }
            None => written(argument, &parameter.name, parameter.is_list)?,
        });
    }
    let mut position =
        Position::played(&format!("{}({})", rules.game(game).name, texts.join(", ")), task.checked.query.is_misere);
    position.list_names = lists;
    Ok(Call { domain: Domain::new(position), arguments: axes.into_iter().map(|(_, argument)| argument).collect() })
}
