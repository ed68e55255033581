//! The induction for a law that is made of folds. A position is its length, its totals and the few cells that a move
//! touches, so that no move keeps the value is first-order. That some move reaches each lower value is shown the other
//! way round: the items that offer no such move cannot, by themselves, add up to the totals.

use std::sync::Arc;

use super::ListQuestion;
use super::closure::Summaries;
use super::edits::Edited;
use super::ending::{Ending, ending};
use super::folds::Folds;
use super::game::{Conditions, ListGame, MOST_CELLS, MOST_FOLDS};
use super::local::{LocalMove, Localiser, inside};
use crate::automata::{Decider, Dfa, Linear, Logic, Numeration, Track, binary};
use crate::base::message::ProofText;
use crate::base::{Budget, Cause, Result};
use crate::law::{About, Scale};
use crate::proof::model::check_faults;
use crate::proof::translate::{Path, Symbol, Translator, each, not_linear, on_axes, quoted};
use crate::proof::{FIRST_FREE_TRACK, beyond_method};
use crate::rules::program::{Clause, Comparison, Expr, Line, Operator};

/// The tracks. The parameters come first.
const LENGTH: Track = 3;
const VALUE: Track = LENGTH + 1;
const TOTALS: Track = VALUE + 1;
pub(super) const PLACES: Track = TOTALS + MOST_FOLDS as Track;
pub(super) const ITEMS: Track = PLACES + MOST_CELLS as Track;
/// A term, or a second value.
const RESULT: Track = ITEMS + MOST_CELLS as Track;
/// From here on they are the closure's.
pub(super) const SUMS: Track = RESULT + 1;

/// For each fold, its term as a relation.
pub(super) struct Terms(Vec<Arc<Dfa>>);

impl Terms {
    pub fn of(&self, fold: usize, place: Track, item: Track, term: Track) -> Logic {
        Logic::moved(&self.0[fold], |track| match track {
            PLACES => place,
            ITEMS => item,
            RESULT => term,
            _ => track,
        })
    }
}

/// The third track is the sum or the xor of the first two.
pub(super) fn combined(is_xor: bool, tracks: [Track; 3], budget: &Budget) -> Result<Logic> {
    let [one, other, both] = tracks.map(Linear::track);
    if is_xor { binary::bitwise(tracks, |a, b| a ^ b, budget) } else { Ok(Logic::equal(&(&one + &other), &both)) }
}

/// One way through a move.
pub(super) struct Step<'m> {
    pub given: Vec<Logic>,
    pub edited: &'m Edited,
    pub added: Vec<Linear>,
}

/// A game and a law, with the list rewritten away.
struct Rewritten<'a> {
    game: &'a ListGame<'a>,
    about: About,
    law: Expr,
    folds: Folds,
    moves: Vec<LocalMove>,
    /// Those that may be relied on to win, if not all.
    winning: Option<Vec<LocalMove>>,
    slots: usize,
}

/// The same as statements.
struct Statements<'a> {
    rewritten: &'a Rewritten<'a>,
    /// On the parameters and the length.
    is_inside: Arc<Dfa>,
    /// On the first cell.
    is_item: Arc<Dfa>,
    terms: Terms,
    law: Arc<Dfa>,
    is_undefined: Logic,
    steps: Vec<Step<'a>>,
    winning: Option<Vec<Step<'a>>>,
    cells: Track,
    last_track: Track,
}

/// A step with the totals of what it leaves.
struct Outcome {
    statements: Vec<Logic>,
    /// The totals without the removed items.
    rest: Vec<Track>,
}

impl ListQuestion<'_> {
    /// Proves the law, and returns why play ends. With `winning`, only those lines count for reaching a lower value: they
    /// are the game's own with more conditions, in the frame of [`ListQuestion::in_game`].
    pub fn by_folds(&self, winning: Option<&[Line]>, budget: &Budget) -> Result<Vec<Ending>> {
        let game = ListGame::new(self, budget)?;
        if game.parameters().count() > LENGTH as usize {
            return Err(beyond_method(ProofText::TooManyAxes { most: LENGTH as usize + 1 }));
        }
        let mut localiser = Localiser::new(&game)?;
        let (law, moves) = (localiser.folds.folded(&game.law)?, localiser.moves(game.rule().lines())?);
        let winning = winning.map(|lines| localiser.moves(lines)).transpose()?;
        let Localiser { folds, slots, bounds, frame, .. } = localiser;
        let reads_places = folds.any_reads(frame.place()) || folds.any_reads(frame.length());
        if reads_places && !moves.iter().all(|own| own.edited.keeps_places()) {
            return Err(beyond_method(ProofText::MovesItems));
        }
        let rewritten = Rewritten { game: &game, about: self.about, law, folds, moves, winning, slots };
        let mut outcome = Err(beyond_method(ProofText::PlayLeavesDomain));
        for assumed in assumptions(&bounds, Conditions::of(game.domain.as_ref(), frame)) {
            outcome = rewritten.proved_on(&assumed, budget);
            if !outcome.as_ref().is_err_and(|error| error.cause() == Cause::Method) {
                break;
            }
        }
        outcome
    }
}

/// Ever less of the domain beside the game's own `where`, since play may leave it.
fn assumptions(bounds: &Conditions, domain: Conditions) -> Vec<Conditions> {
    let mut all = vec![bounds.clone()];
    let mut add = |kind: fn(&mut Conditions) -> &mut Vec<Expr>, more: Vec<Expr>| {
        if !more.is_empty() {
            all.insert(0, all[0].clone());
            kind(&mut all[0]).extend(more);
        }
    };
    add(|own| &mut own.on_parameters, domain.on_parameters);
    add(|own| &mut own.on_items, domain.on_items);
    add(|own| &mut own.on_length, domain.on_length);
    all
}

impl<'a> Rewritten<'a> {
    fn proved_on(&'a self, assumed: &Conditions, budget: &Budget) -> Result<Vec<Ending>> {
        let mut decider = Decider::new(Numeration::BINARY, budget);
        let statements = Translator::run((self.game.rules, budget), FIRST_FREE_TRACK, |translator| {
            self.read(assumed, translator, &mut decider)
        })?;
        let orders = ending(&statements.steps, &mut decider)?;
        if statements.law_agrees(&mut decider)? { Ok(orders) } else { Err(beyond_method(ProofText::FoldsDoNotShowIt)) }
    }

    fn start(&self) -> Path {
        let (game, frame, on) = (self.game, self.game.frame, |track| Symbol::Linear(Linear::track(track)));
        let mut path = Path::new(Vec::new(), self.slots);
        for (slot, fixed) in game.fixed.iter().enumerate() {
            fixed.iter().for_each(|value| path.frame[slot] = Symbol::Known(value.clone()));
        }
        let cells = (0..MOST_CELLS).flat_map(|cell| {
            [(frame.cell_place(cell), PLACES + cell as Track), (frame.cell_item(cell), ITEMS + cell as Track)]
        });
        let totals = (0..MOST_FOLDS).map(|fold| (frame.total(fold), TOTALS + fold as Track));
        let named = [(frame.length(), LENGTH), (frame.place(), PLACES), (frame.item(), ITEMS)];
        game.parameters()
            .zip(0..)
            .chain(named)
            .chain(cells)
            .chain(totals)
            .for_each(|(slot, track)| path.frame[slot] = on(track));
        path
    }

    /// The points where some conditions hold. None may be an error where those before it hold.
    fn holding<'e>(
        &self,
        conditions: impl Iterator<Item = &'e Expr>,
        given: &Logic,
        translator: &mut Translator,
        decider: &mut Decider,
    ) -> Result<Arc<Dfa>> {
        let all = conditions.cloned().reduce(Expr::and).unwrap_or(Expr::truth(true));
        let stated = translator.stated(&all, About::Outcomes, self.start(), RESULT)?;
        if decider.is_possible([given.clone(), stated.gaps])? {
            return Err(beyond_method(ProofText::SometimesAnError { place: quoted(&all.span) }));
        }
        decider.automaton(&stated.holds)
    }

    fn read(
        &'a self,
        assumed: &Conditions,
        translator: &mut Translator,
        decider: &mut Decider,
    ) -> Result<Statements<'a>> {
        let whole = assumed.on_parameters.iter().chain(&assumed.on_length);
        let is_inside = self.holding(whole, &Logic::truth(true), translator, decider)?;
        let is_item = self.holding(assumed.on_items.iter(), &Logic::of(&is_inside), translator, decider)?;
        let is_placed = Logic::less(&Linear::track(PLACES), &Linear::track(LENGTH));
        let mut terms = Vec::new();
        for fold in &self.folds.list {
            let term = translator.stated(&fold.term, About::Values, self.start(), RESULT)?;
            let has_none = Logic::any([term.gaps, Logic::exists(|track| track == RESULT, [term.holds.clone()]).not()]);
            if term.scale != Scale::Plain
                || decider.is_possible([Logic::of(&is_inside), Logic::of(&is_item), is_placed.clone(), has_none])?
            {
                return Err(not_linear(&self.game.law.span));
            }
            terms.push(decider.automaton(&term.holds)?);
        }
        let law = translator.stated(&self.law, self.about, self.start(), VALUE)?;
        if law.scale != Scale::Plain {
            return Err(not_linear(&self.game.law.span));
        }
        let has_value = Logic::exists(|track| track == VALUE, [law.holds.clone()]);
        let all_moves = self.moves.iter().chain(self.winning.iter().flatten());
        let mut statements = Statements {
            rewritten: self,
            is_inside,
            is_item,
            terms: Terms(terms),
            is_undefined: if self.about == About::Values { Logic::any([law.gaps, has_value.not()]) } else { law.gaps },
            law: decider.automaton(&law.holds)?,
            steps: Vec::new(),
            winning: None,
            cells: all_moves.map(|own| own.cells.len() as Track).max().unwrap_or(1),
            last_track: 0,
        };
        statements.steps = each(&self.moves, |own| statements.steps_of(own, translator, decider))?;
        check_faults(translator, decider.budget)?;
        let winning =
            self.winning.as_ref().map(|moves| each(moves, |own| statements.steps_of(own, translator, decider)));
        Ok(Statements { winning: winning.transpose()?, last_track: translator.new_track(), ..statements })
    }
}

impl<'a> Statements<'a> {
    fn holds_item(&self, track: Track) -> Logic {
        Logic::moved(&self.is_item, |own| if own == ITEMS { track } else { own })
    }

    /// Two cells at one place hold one item.
    fn agree(cells: Track) -> impl Iterator<Item = Logic> {
        let are_equal =
            |first: Track, one, other| Logic::equal(&Linear::track(first + one), &Linear::track(first + other));
        (0..cells).flat_map(move |one| {
            (0..one).map(move |other| Logic::any([are_equal(PLACES, one, other).not(), are_equal(ITEMS, one, other)]))
        })
    }

    /// Fails unless the move removes distinct cells and keeps to the domain.
    fn steps_of(
        &self,
        own: &'a LocalMove,
        translator: &mut Translator,
        decider: &mut Decider,
    ) -> Result<Vec<Step<'a>>> {
        let (frame, edited, cells) = (self.rewritten.game.frame, &own.edited, own.cells.len() as Track);
        let pin = |(cell, place): (usize, &Expr)| {
            let [first, _, last] = inside(place, &Expr::local(frame.length()));
            let clamped = place.clone().with(Operator::Min, last).with(Operator::Max, first);
            let place = if edited.removed.contains(&cell) { place.clone() } else { clamped };
            Clause::If(Expr::local(frame.cell_place(cell)).compared(Comparison::Equal, place))
        };
        let clauses: Vec<Clause> = own.clauses.iter().cloned().chain(own.cells.iter().enumerate().map(pin)).collect();
        let mut start = self.rewritten.start();
        // An empty list has no cells, but the rule may still have an error there.
        let are_items =
            Logic::any([Logic::is(LENGTH, 0), Logic::all((0..cells).map(|cell| self.holds_item(ITEMS + cell)))]);
        start.given.extend([Logic::of(&self.is_inside), are_items].into_iter().chain(Statements::agree(cells)));
        self.check_filters(edited, translator, decider)?;
        each(translator.clauses(&clauses, start)?, |path| {
            let added = edited.added.iter().map(|added| path.frame[added.slot].linear());
            let added = added.collect::<Option<_>>().ok_or_else(|| beyond_method(ProofText::NotOneList))?;
            let step = Step { given: path.given, edited, added };
            let moves = Logic::all(step.given.clone());
            let place = |&cell: &usize| Linear::track(PLACES + cell as Track);
            let pairs = (0..edited.removed.len())
                .flat_map(|at| edited.removed[..at].iter().map(move |other| (&edited.removed[at], other)));
            if decider.is_possible([
                moves.clone(),
                Logic::any(pairs.map(|(one, other)| Logic::equal(&place(one), &place(other)))),
            ])? {
                return Err(beyond_method(ProofText::NotOneList));
            }
            let (result, length) = (Linear::track(RESULT), Linear::track(LENGTH) + edited.growth());
            let is_new_item = Logic::any(step.added.iter().map(|item| Logic::equal(&result, item)));
            let stays_inside = Logic::moved(&self.is_inside, |track| if track == LENGTH { RESULT } else { track });
            let leaves_domain = Logic::any([
                Logic::all([is_new_item, self.holds_item(RESULT).not()]),
                Logic::all([Logic::equal(&result, &length), stays_inside.not()]),
            ]);
            if decider.is_possible([moves.clone(), Logic::exists(|track| track == RESULT, [leaves_domain])])? {
                return Err(beyond_method(ProofText::PlayLeavesDomain));
            }
            Ok(Vec::from_iter(decider.is_possible([moves])?.then_some(step)))
        })
    }

    /// A filter may drop items of the rest only if nothing can tell: they add nothing, and the length is not read.
    fn check_filters(&self, edited: &Edited, translator: &mut Translator, decider: &mut Decider) -> Result<()> {
        let is_item = Logic::all([Logic::of(&self.is_inside), Logic::of(&self.is_item)]);
        let is_dropped =
            Logic::of(&self.rewritten.holding(edited.filters.iter(), &is_item, translator, decider)?).not();
        let reads_length = [&self.law, &self.is_inside].iter().any(|dfa| dfa.tracks().contains(&LENGTH));
        let counts = (0..self.terms.0.len())
            .map(|fold| Logic::all([self.terms.of(fold, PLACES, ITEMS, RESULT), Logic::is(RESULT, 0).not()]));
        if !edited.filters.is_empty()
            && decider.is_possible([is_item, is_dropped, Logic::any(counts.chain([Logic::truth(reads_length)]))])?
        {
            return Err(beyond_method(ProofText::FoldsDoNotShowIt));
        }
        Ok(())
    }

    /// That a step is taken, and that the law holds of what it leaves.
    fn outcome(&self, step: &Step, budget: &Budget) -> Result<Outcome> {
        let (mut statements, mut tracks) = (step.given.clone(), self.last_track + 1..);
        let mut new_track = || tracks.next().unwrap_or_default();
        let items: Vec<Track> = step.added.iter().map(|_| new_track()).collect();
        statements
            .extend(items.iter().zip(&step.added).map(|(&track, item)| Logic::equal(&Linear::track(track), item)));
        let (mut rest, mut totals) = (Vec::new(), Vec::new());
        for (index, fold) in self.rewritten.folds.list.iter().enumerate() {
            let mut total = TOTALS + index as Track;
            for &cell in &step.edited.removed {
                let (term, without, cell) = (new_track(), new_track(), cell as Track);
                statements.extend([
                    self.terms.of(index, PLACES + cell, ITEMS + cell, term),
                    combined(fold.is_xor, [without, term, total], budget)?,
                ]);
                total = without;
            }
            rest.push(total);
            for (added, &item) in step.edited.added.iter().zip(&items) {
                let (term, with, place) = (new_track(), new_track(), PLACES + added.cell.unwrap_or(0) as Track);
                statements.extend([
                    self.terms.of(index, place, item, term),
                    combined(fold.is_xor, [total, term, with], budget)?,
                ]);
                total = with;
            }
            totals.push(total);
        }
        let length = new_track();
        if self.law.tracks().contains(&LENGTH) {
            statements.push(Logic::equal(&Linear::track(length), &(Linear::track(LENGTH) + step.edited.growth())));
        }
        statements.push(Logic::moved(&self.law, |track| match track {
            LENGTH => length,
            TOTALS..PLACES => totals[(track - TOTALS) as usize],
            _ => track,
        }));
        Ok(Outcome { statements, rest })
    }

    /// True of the cells of every list with these totals.
    fn fit_totals(&self) -> Logic {
        let place = |cell: Track| Linear::track(PLACES + cell);
        let are_items = (0..self.cells)
            .flat_map(|cell| [self.holds_item(ITEMS + cell), Logic::less(&place(cell), &Linear::track(LENGTH))]);
        let sums = self.rewritten.folds.list.iter().enumerate().filter(|(_, fold)| !fold.is_xor).map(|(fold, _)| {
            let share = |cell: Track| {
                let is_again = Logic::any((0..cell).map(|other| Logic::equal(&place(cell), &place(other))));
                let term = self.terms.of(fold, PLACES + cell, ITEMS + cell, SUMS + cell);
                Logic::any([
                    Logic::all([is_again.clone(), Logic::is(SUMS + cell, 0)]),
                    Logic::all([is_again.not(), term]),
                ])
            };
            let sum = (0..self.cells).fold(Linear::default(), |sum, cell| &sum + &Linear::track(SUMS + cell));
            let fits = Logic::at_most(&sum, &Linear::track(TOTALS + fold as Track));
            Logic::exists(|track| track >= SUMS, (0..self.cells).map(share).chain([fits]))
        });
        Logic::all(are_items.chain(sums).chain(Statements::agree(self.cells)))
    }

    /// That places can be chosen for the cells, other than the anchor, at which a statement holds whatever items stand there.
    fn for_some_places(&self, statement: &Logic, anchor: Option<Track>, fit: &Logic) -> Logic {
        let others = || (0..self.cells).filter(move |&cell| Some(cell) != anchor);
        let is_other = |first: Track| move |track| others().any(|cell| first + cell == track);
        let may_fail = Logic::exists(is_other(ITEMS), [fit.clone(), statement.not()]);
        let are_placed = others().map(|cell| Logic::less(&Linear::track(PLACES + cell), &Linear::track(LENGTH)));
        Logic::exists(is_other(PLACES), are_placed.chain([may_fail.not()]))
    }

    /// That a statement about each cell in turn holds of the item in the first.
    fn in_some_cell(&self, of_cell: impl Fn(Track) -> Logic, decider: &mut Decider) -> Result<Logic> {
        let moved = |cell: Track| {
            let to_first = |track| if track == PLACES + cell || track == ITEMS + cell { track - cell } else { track };
            Ok(Logic::moved(&decider.automaton(&of_cell(cell))?, to_first))
        };
        Ok(Logic::any((0..self.cells).map(moved).collect::<Result<Vec<_>>>()?))
    }

    fn law_agrees(&self, decider: &mut Decider) -> Result<bool> {
        let Rewritten { folds, law, game, .. } = self.rewritten;
        let summaries = Summaries::new(&self.terms, folds, law, game.frame);
        Ok(self.no_move_keeps(&summaries, decider)? && self.moves_reach_lower(&summaries, decider)?)
    }

    fn any_item(&self) -> Logic {
        Logic::all([
            Logic::of(&self.is_inside),
            Logic::of(&self.is_item),
            Logic::less(&Linear::track(PLACES), &Linear::track(LENGTH)),
        ])
    }

    fn totals(&self) -> Vec<Track> {
        (TOTALS..).take(self.terms.0.len()).collect()
    }

    /// Also that the law is defined. Totals that no list has are ruled out only where that is needed.
    fn no_move_keeps(&self, summaries: &Summaries, decider: &mut Decider) -> Result<bool> {
        let is_undefined = vec![Logic::of(&self.is_inside), self.is_undefined.clone()];
        let mut objections = vec![(Outcome { statements: is_undefined, rest: self.totals() }, 0)];
        for step in &self.steps {
            let mut outcome = self.outcome(step, decider.budget)?;
            outcome.statements.push(Logic::of(&self.law));
            objections.push((outcome, step.edited.removed.len() as i64));
        }
        let mut all_lists = None;
        for (Outcome { statements, rest }, removed) in objections {
            if decider.is_possible(statements.clone())? {
                let lists = match all_lists.take() {
                    Some(lists) => lists,
                    None => summaries.closure(&self.any_item(), &Logic::truth(false), decider)?,
                };
                let is_a_list = all_lists.insert(lists).contains(&rest, &(Linear::track(LENGTH) + -removed), false);
                if decider.is_possible(statements.into_iter().chain([is_a_list]))? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// In misère play, a position without a move counts as having one to a lost position.
    fn moves_reach_lower(&self, summaries: &Summaries, decider: &mut Decider) -> Result<bool> {
        let (is_misere, is_of_values) = (self.rewritten.game.is_misere, self.rewritten.about == About::Values);
        let (fit, length, totals) = (self.fit_totals(), Linear::track(LENGTH), self.totals());
        let is_higher = Logic::less(&Linear::track(VALUE), &Linear::track(RESULT));
        let has_value = Logic::moved(&self.law, |track| if track == VALUE { RESULT } else { track });
        let is_wanted =
            if is_of_values { Logic::exists(|track| track == RESULT, [has_value, is_higher]) } else { has_value.not() };
        let is_wanted = Logic::all([Logic::of(&self.is_inside), is_wanted]);
        let outcomes = self
            .winning
            .as_ref()
            .unwrap_or(&self.steps)
            .iter()
            .map(|step| Ok(on_axes(self.outcome(step, decider.budget)?.statements)));
        let reaches = Logic::any(outcomes.collect::<Result<Vec<_>>>()?);
        let offers_it = self.in_some_cell(|cell| self.for_some_places(&reaches, Some(cell), &fit), decider)?;
        let moves = Logic::any(self.steps.iter().map(|step| on_axes(step.given.clone())));
        // Every move removes a cell, and the first cell is any item, so a list with a move has an item that is marked.
        let may_move = if is_misere {
            Logic::exists(|track| track > PLACES && track != ITEMS, [moves.clone()])
        } else {
            Logic::truth(false)
        };
        let useless = summaries.closure(
            &Logic::all([self.any_item(), is_wanted.clone(), offers_it.not()]),
            &may_move,
            decider,
        )?;
        let needs_move = Logic::truth(!is_misere || is_of_values);
        let is_stuck = Logic::any([
            useless.contains(&totals, &length, true),
            Logic::all([
                useless.contains(&totals, &length, false),
                needs_move,
                Logic::all(is_misere.then(|| Logic::is(VALUE, 0).not())),
            ]),
        ]);
        let fails = Logic::all([is_wanted, is_stuck]);
        if decider.is_possible([fails.clone()])?
            && decider.is_possible([fails, self.for_some_places(&reaches, None, &fit).not()])?
        {
            return Ok(false);
        }
        if !is_misere {
            return Ok(true);
        }
        let can_move = self.in_some_cell(|cell| self.for_some_places(&moves, Some(cell), &fit), decider)?;
        let ended = summaries.closure(&Logic::all([self.any_item(), can_move.not()]), &Logic::truth(false), decider)?;
        let is_lost = Logic::all([Logic::of(&self.is_inside), Logic::of(&self.law), Logic::is(VALUE, 0)]);
        Ok(!decider.is_possible([
            is_lost,
            ended.contains(&totals, &length, false),
            self.for_some_places(&moves, None, &fit).not(),
        ])?)
    }
}
