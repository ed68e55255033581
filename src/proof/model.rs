//! A position with free variables, and every game that play from it reaches, as first-order statements.

use std::sync::Arc;

use super::theory::stated;
use super::translate::{
    Amounts, Copies, Leaf, Path, Pin, Power, Symbol, Translator, UNSURE, each, not_linear, on_axes, quoted,
};
use super::{FIRST_FREE_TRACK, MOST_AXES, beyond_method};
use crate::automata::{Decider, Dfa, Linear, Logic, Numeration, Track};
use crate::base::message::ProofText;
use crate::base::{Budget, Result, Span, unless_out_of_reach};
use crate::law::{About, Claim};
use crate::rules::program::{Expr, ExprKind, Form, GameId, Line, Play, Slot};
use crate::rules::{Formula, Query, Rules, Value};
use crate::shape::{Slice, unchanging_arguments};

pub(super) const MOST_MEMBERS: usize = 8;

/// The value of a built-in game as an expression of its arguments, where a theorem gives one.
pub(crate) type Theorems = fn(&Rules, GameId, &[Expr]) -> Option<Expr>;

pub(crate) struct Model {
    pub(super) rules: Rules,
    pub(super) axes: usize,
    /// The position that was asked about, in each of its cases.
    pub(super) subject: Vec<Way>,
    pub(super) members: Vec<Member>,
    /// No statement here has a later track.
    pub(super) last_track: Track,
    /// Binary, if the rule has operators that need it.
    pub(super) numeration: Option<Numeration>,
    is_plain: bool,
    /// The points that laws of the subject speak of. Those of the members speak of whole games.
    pub(super) scope: Logic,
    pub(super) pins: Vec<Pin>,
    pub(super) powers: Vec<Power>,
    /// Whether a theorem stands in for a game.
    pub rests_on_theorem: bool,
}

/// How a rule is read. Only the default gives a model whose counterexamples are true ones.
#[derive(Default)]
pub(super) struct Framing<'a> {
    pub pins: Vec<Pin>,
    pub amounts: Option<Amounts>,
    /// A condition on the axes of a plain subject. The model is then of those positions, and play must keep to them.
    pub within: Option<&'a Formula>,
}

/// One game, with some of its arguments fixed. The others are its axes.
pub(super) struct Member {
    pub slice: Slice,
    pub axes: usize,
    /// The positions that lie inside the game.
    pub domain: Logic,
    /// From positions inside the game only.
    pub moves: Vec<Way>,
    /// Those that surely exist and may be relied on to win, if not all of them do.
    pub sure_moves: Option<Vec<Way>>,
}

/// What is left wherever some numbers on the other tracks make the statements true.
#[derive(Clone)]
pub(super) struct Way {
    pub given: Vec<Logic>,
    pub parts: Vec<Part>,
    /// The odd parts whose values a theorem gives.
    pub heaps: Vec<Heap>,
    pub line: usize,
    pub loops: Vec<(Slot, Symbol)>,
}

#[derive(Clone)]
pub(super) struct Part {
    pub member: usize,
    pub arguments: Vec<Linear>,
    pub copies: Copies,
}

#[derive(Clone)]
pub(super) struct Heap {
    pub is_zero: Logic,
    pub value: Option<Linear>,
}

impl Model {
    /// Fails unless the rule is linear, and is shown to have no error at any position. A query in misère play must be
    /// one game, whose misère value the theorems give.
    pub fn new(rules: &Rules, query: &Query, theorems: Theorems, budget: &Budget) -> Result<Model> {
        Model::framed(rules, query, theorems, &Framing::default(), budget)
    }

    /// The same with a game for each value of the small constants of a slice that play changes. `None` if it has none.
    pub fn pinned(
        rules: &Rules,
        query: &Query,
        slice: &Slice,
        theorems: Theorems,
        budget: &Budget,
    ) -> Result<Option<Model>> {
        let is_axis: Vec<bool> = slice.fixed.iter().map(Option::is_none).collect();
        let unchanging = unchanging_arguments(rules, slice.game, &is_axis);
        let pin = |(slot, fixed): (Slot, &Option<Value>)| {
            let largest = fixed.as_ref()?.integer().ok()?.to_usize().filter(|&largest| largest < MOST_MEMBERS)?;
            (!unchanging[slot]).then_some(Pin { game: slice.game, slot, largest })
        };
        let framing = Framing { pins: slice.fixed.iter().enumerate().filter_map(pin).collect(), ..Framing::default() };
        (!framing.pins.is_empty()).then(|| Model::framed(rules, query, theorems, &framing, budget)).transpose()
    }

    pub(super) fn framed(
        rules: &Rules,
        query: &Query,
        theorems: Theorems,
        framing: &Framing,
        budget: &Budget,
    ) -> Result<Model> {
        let needs_rule = || beyond_method(ProofText::MisereNeedsRule);
        let is_known =
            matches!(&query.terms[..], [Form::Game(game, arguments, _)] if theorems(rules, *game, arguments).is_some());
        if query.is_misere && !is_known {
            return Err(needs_rule());
        }
        if query.axes.len() > MOST_AXES {
            return Err(beyond_method(ProofText::TooManyAxes { most: MOST_AXES }));
        }
        Translator::run((rules, budget), UNSURE + 1, |translator| {
            translator.pins = framing.pins.clone();
            let (mut slices, mut members) = (Vec::new(), Vec::new());
            let mut start = Some(Path::new(Symbol::axes(query.axes.len()), query.slots));
            if let Some(condition) = framing.within {
                start = start.map(|path| translator.within(condition, query.axes.len(), path)).transpose()?.flatten();
            }
            let assumed = start.as_ref().map_or(Logic::truth(false), Path::taken);
            let cases = each(start, |start| translator.leaves(&query.whole(), theorems, start))?;
            let rests_on_theorem = cases.iter().flat_map(|case| &case.1).any(|(leaf, _)| matches!(leaf, Leaf::Heap(_)));
            let subject: Vec<Way> =
                cases.into_iter().map(|case| way(translator, case, 0, &mut slices)).collect::<Result<_>>()?;
            if query.is_misere && !slices.is_empty() {
                return Err(needs_rule());
            }
            while let Some(slice) = slices.get(members.len()).cloned() {
                let assumed = if members.is_empty() { assumed.clone() } else { Logic::truth(true) };
                members.push(member(translator, slice, assumed, framing.amounts, &mut slices)?);
            }
            check_faults(translator, budget)?;
            let ways = members.iter().flat_map(|member| &member.moves).chain(&subject);
            let statements = ways.flat_map(|way| &way.given).chain(members.iter().map(|member| &member.domain));
            let numeration = statements.into_iter().find_map(Logic::numeration);
            // An argument such as `if n < 5 then n else -1` is the axis too, but only for a part of the game.
            let is_bare =
                |argument: &Expr| matches!(argument.kind, ExprKind::Local(_)) || argument.free_slots().is_empty();
            let is_direct = matches!(&query.terms[..], [Form::Game(game, arguments, _)]
                if matches!(rules.game(*game).play, Play::Moves(_)) && arguments.iter().all(is_bare));
            let (rules, axes, last_track) = (rules.clone(), query.axes.len(), translator.new_track());
            let is_plain = is_direct && is_first_member(&subject, axes);
            let scope = Logic::truth(true);
            let (pins, powers) = (framing.pins.clone(), translator.powers.clone());
            let model = Model {
                rules,
                axes,
                subject,
                members,
                last_track,
                numeration,
                is_plain,
                scope,
                pins,
                powers,
                rests_on_theorem,
            };
            if framing.within.is_some() && !(is_plain && model.keeps_to_domains(budget)?) {
                return Err(beyond_method(ProofText::PlayLeavesDomain));
            }
            Ok(model)
        })
    }

    /// Games with no subject. Their statements have no track after `last_track`.
    pub(super) fn of_members(rules: &Rules, members: Vec<Member>, last_track: Track) -> Model {
        Model {
            rules: rules.clone(),
            axes: 0,
            subject: Vec::new(),
            members,
            last_track,
            numeration: Some(Numeration::BINARY),
            is_plain: false,
            scope: Logic::truth(true),
            pins: Vec::new(),
            powers: Vec::new(),
            rests_on_theorem: false,
        }
    }

    /// Whether each part that a move leaves lies in the domain of its member.
    pub(super) fn keeps_to_domains(&self, budget: &Budget) -> Result<bool> {
        let mut decider = Decider::new(Numeration::BINARY, budget);
        let domains =
            self.members.iter().map(|member| decider.automaton(&member.domain)).collect::<Result<Vec<_>>>()?;
        for escape in self.escapes(&domains) {
            if decider.is_possible(escape)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// For each part that a move leaves, that it lies outside its member's domain, of which `domains` has the automaton.
    pub(super) fn escapes(&self, domains: &[Arc<Dfa>]) -> Vec<Vec<Logic>> {
        let place = |axis: Track| self.last_track + 1 + axis;
        let escape = |way: &Way, part: &Part| {
            let placed = (0..).zip(&part.arguments).map(|(axis, form)| Logic::equal(&Linear::track(place(axis)), form));
            let is_outside = Logic::moved(&domains[part.member], place).not();
            way.given.iter().cloned().chain(placed).chain([is_outside]).collect()
        };
        let ways = self.members.iter().flat_map(|member| &member.moves);
        ways.flat_map(|way| way.parts.iter().map(|part| escape(way, part))).collect()
    }

    /// Holds claims about the subject only to the points where a condition holds. If automata cannot read that, they
    /// are still held to all points, which proves more.
    pub fn restricted(self, condition: &Formula, budget: &Budget) -> Result<Model> {
        let read = stated(&Claim::Formula(condition.clone()), About::Outcomes, self.axes, &self.rules, budget);
        let is_usual = |scope: &Logic| scope.numeration().is_none_or(|digits| digits == Numeration::BINARY);
        // Where the condition is an error, nothing says that a point is left out.
        let scope = unless_out_of_reach(read)?.map(|read| Logic::any([read.holds, read.gaps])).filter(is_usual);
        Ok(Model { scope: scope.unwrap_or(Logic::truth(true)), ..self })
    }

    /// The games that need a law for the subject to have one.
    pub fn slices(&self) -> impl ExactSizeIterator<Item = &Slice> {
        self.members.iter().map(|member| &member.slice)
    }

    /// Whether the subject is the first member as it stands.
    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    pub fn is_pinned(&self) -> bool {
        !self.pins.is_empty()
    }

    /// Whether outcomes decide outcomes, which they do not in a sum.
    pub fn has_single_parts(&self) -> bool {
        self.members.iter().flat_map(|member| &member.moves).chain(&self.subject).all(|way| way.terms() <= 1)
    }

    /// Whether automata in this numeration can read the rule.
    pub fn allows(&self, numeration: Numeration) -> bool {
        self.numeration.is_none_or(|own| own == numeration)
    }

    pub fn is_empty(&self, budget: &Budget) -> Result<bool> {
        let domain = self.domain();
        Ok(!Decider::new(domain.numeration().unwrap_or(Numeration::BINARY), budget).is_possible([domain])?)
    }

    /// The points at which the subject lies inside its games, and its scope.
    pub(super) fn domain(&self) -> Logic {
        Logic::all([Logic::any(self.subject.iter().map(|way| on_axes(way.given.clone()))), self.scope.clone()])
    }
}

/// Whether the only way is one copy of the first member, with the axes as its arguments.
fn is_first_member(ways: &[Way], axes: usize) -> bool {
    let [Way { parts, heaps, .. }] = ways else { return false };
    let [Part { member: 0, arguments, copies }] = &parts[..] else { return false };
    let is_identity = arguments.iter().map(Linear::as_track).eq((0..axes as Track).map(Some));
    is_identity && heaps.is_empty() && copies.number == Some(1.into())
}

/// Whether some point puts a position with free variables inside its games. It reads none of their moves.
pub(crate) fn has_position(rules: &Rules, query: &Query, budget: &Budget) -> Result<bool> {
    if query.axes.len() > MOST_AXES {
        return Err(beyond_method(ProofText::TooManyAxes { most: MOST_AXES }));
    }
    Translator::run((rules, budget), FIRST_FREE_TRACK, |translator| {
        let start = Path::new(Symbol::axes(query.axes.len()), query.slots);
        let cases = translator.leaves(&query.whole(), |_, _, _| None, start)?;
        check_faults(translator, budget)?;
        Decider::new(Numeration::BINARY, budget).is_possible([Logic::any(cases.iter().map(|(path, _)| path.taken()))])
    })
}

impl Way {
    pub fn if_sure(mut self) -> Way {
        self.given.push(Logic::is(UNSURE, 0));
        self
    }
    /// How many parts bear on the value.
    pub fn terms(&self) -> usize {
        self.odd_parts().count() + self.heaps.len()
    }

    pub fn odd_parts(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(|part| part.copies.is_odd)
    }
}

pub(super) fn check_faults(translator: &mut Translator, budget: &Budget) -> Result<()> {
    let mut decider = Decider::new(Numeration::BINARY, budget);
    for (given, span) in std::mem::take(&mut translator.faults) {
        if decider.is_possible(given)? {
            return Err(beyond_method(ProofText::SometimesAnError { place: quoted(&span) }));
        }
    }
    Ok(())
}

/// The domain is read exactly, and only the moves with the amounts.
fn member(
    translator: &mut Translator,
    slice: Slice,
    assumed: Logic,
    amounts: Option<Amounts>,
    slices: &mut Vec<Slice>,
) -> Result<Member> {
    let axes = slice.axes().count();
    let arguments = symbols_of(&slice);
    let start = Path::new(arguments.clone(), translator.rules.game(slice.game).slots).assuming(assumed);
    let Some(inside) = start.map(|start| translator.admitted(slice.game, &arguments, start)).transpose()?.flatten()
    else {
        return Ok(Member { slice, axes, domain: Logic::truth(false), moves: Vec::new(), sure_moves: None });
    };
    (translator.amounts, translator.flattens) = (amounts, amounts.is_some());
    let (domain, moves) = (inside.taken(), moves(translator, slice.game, inside, slices)?);
    (translator.amounts, translator.flattens) = (None, false);
    let sure_moves = amounts.map(|_| moves.iter().cloned().map(Way::if_sure).collect());
    Ok(Member { slice, axes, domain, moves, sure_moves })
}

/// The arguments of a slice, with the tracks from 0 on for its axes.
pub(super) fn symbols_of(slice: &Slice) -> Vec<Symbol> {
    let mut free = Symbol::axes(slice.axes().count()).into_iter();
    slice.fixed.iter().filter_map(|fixed| fixed.clone().map(Symbol::Known).or_else(|| free.next())).collect()
}

/// Each part is put down to one of `slices`, which grow as that needs.
pub(super) fn moves(
    translator: &mut Translator,
    game: GameId,
    start: Path,
    slices: &mut Vec<Slice>,
) -> Result<Vec<Way>> {
    moves_by(translator, translator.rules.game(game).lines(), start, slices)
}

pub(super) fn moves_by(
    translator: &mut Translator,
    lines: &[Line],
    start: Path,
    slices: &mut Vec<Slice>,
) -> Result<Vec<Way>> {
    each(lines.iter().enumerate(), |(index, line)| {
        let paths = translator.clauses(&line.clauses, start.clone())?;
        let cases = each(paths, |path| translator.leaves(&line.leaves, |_, _, _| None, path))?;
        cases.into_iter().map(|case| way(translator, case, index, slices)).collect()
    })
}

fn way(
    translator: &mut Translator,
    (path, leaves): (Path, Vec<(Leaf, Copies)>),
    line: usize,
    slices: &mut Vec<Slice>,
) -> Result<Way> {
    let mut way = Way { given: path.given, parts: Vec::new(), heaps: Vec::new(), line, loops: path.loops };
    for (leaf, copies) in leaves {
        match leaf {
            Leaf::Game(game, arguments, span) => {
                let member = slice_for(translator, (game, &arguments), slices, &span)?;
                let axes = slices[member].axes().map(|slot| arguments[slot].linear()).collect::<Option<_>>();
                way.parts.push(Part { member, arguments: axes.ok_or_else(|| not_linear(&span))?, copies });
            }
            Leaf::Heap(value) if copies.is_odd => {
                let is_zero = translator.equal(&value, &Symbol::Known(Value::ZERO), &Expr::literal(0).span)?;
                way.heaps.push(Heap { is_zero, value: value.linear() });
            }
            Leaf::Heap(_) => {}
        }
    }
    Ok(way)
}

fn slice_for(
    translator: &Translator,
    (game, arguments): (GameId, &[Symbol]),
    slices: &mut Vec<Slice>,
    span: &Span,
) -> Result<usize> {
    let known = |symbol: &Symbol| if let Symbol::Known(value) = symbol { Some(value.clone()) } else { None };
    let known: Vec<Option<Value>> = arguments.iter().map(known).collect();
    let holds = |slice: &Slice| {
        slice.game == game && slice.fixed.iter().zip(&known).all(|(fixed, own)| fixed.is_none() || fixed == own)
    };
    if let Some(index) = slices.iter().position(holds) {
        return Ok(index);
    }
    let rules = translator.rules;
    let mut unchanging = unchanging_arguments(rules, game, &known.iter().map(Option::is_none).collect::<Vec<_>>());
    translator.pins.iter().filter(|pin| pin.game == game).for_each(|pin| unchanging[pin.slot] = true);
    let slice = Slice {
        game,
        fixed: known.into_iter().zip(unchanging).map(|(value, is_fixed)| value.filter(|_| is_fixed)).collect(),
    };
    if slices.len() >= MOST_MEMBERS || slice.axes().count() > MOST_AXES {
        return Err(beyond_method(ProofText::TooManyGames { most: MOST_MEMBERS }));
    }
    if slice.axes().any(|slot| rules.game(game).parameters[slot].is_list) {
        return Err(not_linear(span));
    }
    slices.push(slice);
    Ok(slices.len() - 1)
}
