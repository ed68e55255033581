//! An induction on a model that has more positions or more moves than the game: one with `residues`, or with `amounts`.
//! No possible move may keep a value, and the sure moves must reach each lower one. That proves a law, but where it
//! fails the law may still be true, so it never gives a counterexample.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::measure::Measure;
use super::model::{Framing, Member, Model, Theorems, Way, check_faults, moves, moves_by, symbols_of};
use super::residues::{Extender, may_be_multiple};
use super::theory::{Objections, Reached, Stated, Theory, stated};
use super::translate::{Amounts, Path, Residues, Symbol, Translator, not_linear};
use super::walnut::Export;
use super::{FIRST_FREE_TRACK, beyond_method};
use crate::automata::{Decider, Linear, Logic, Numeration, Track};
use crate::base::message::ProofText;
use crate::base::{Budget, Error, Integer, Result};
use crate::law::{About, Claim, Scale, is_same};
use crate::rules::program::{Expr, ExprKind, Form, Line, Operator};
use crate::rules::{Formula, Query, Rules};
use crate::shape::{Slice, unchanging_arguments};

/// A position with integer axes.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub rules: &'a Rules,
    pub query: &'a Query,
    /// The points that a law speaks of.
    pub scope: Option<&'a Formula>,
    pub theorems: Theorems,
}

/// How much of the scope an induction assumes. Play must keep to that.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Confinement {
    Game,
    /// What it says of the arguments that no move changes.
    Parameters,
    Domain,
}

impl Question<'_> {
    /// Those that differ, the widest first.
    pub fn confinements(&self) -> Vec<Confinement> {
        let count = |within| self.assumed(within).map_or(0, |condition| condition.expr.conjuncts().len());
        let mut all = vec![Confinement::Game, Confinement::Parameters, Confinement::Domain];
        all.dedup_by_key(|within| count(*within));
        all
    }

    pub(super) fn assumed(&self, within: Confinement) -> Option<Formula> {
        let (scope, [Form::Game(game, arguments, _)]) = (self.scope?, &self.query.terms[..]) else { return None };
        let unchanging = unchanging_arguments(self.rules, *game, &vec![false; arguments.len()]);
        let is_parameter =
            |axis| arguments.iter().zip(&unchanging).all(|(argument, &stays)| stays || !argument.reads(axis));
        let is_assumed = |condition: &&Expr| match within {
            Confinement::Game => false,
            Confinement::Parameters => condition.free_slots().into_iter().all(is_parameter),
            Confinement::Domain => true,
        };
        let expr = scope.expr.conjuncts().into_iter().filter(is_assumed).cloned().reduce(Expr::and)?;
        Some(Formula { expr, slots: scope.slots })
    }
}

pub(crate) struct AbstractModel {
    model: Model,
    amounts: Option<Amounts>,
}

/// A law with the remainders that it reads.
struct Reading {
    stated: Stated,
    residues: Residues,
}

/// All that an induction has to decide.
struct Induction {
    theory: Theory,
    /// For each member.
    residues: Vec<Residues>,
    /// What was ruled out, so that no move is lost for want of a remainder.
    uncovered: Vec<Logic>,
    /// If the law of the only member is a quotient by this, which has its dividend in place of the value.
    block: Option<Linear>,
    /// The law of the subject, unless that is the first member.
    conclusion: Option<Stated>,
}

impl AbstractModel {
    pub fn new(
        question: Question,
        within: Confinement,
        amounts: Option<Amounts>,
        budget: &Budget,
    ) -> Result<AbstractModel> {
        if amounts.is_some_and(|amounts| !amounts.is_well_formed()) {
            return Err(Error::invalid(ProofText::MalformedAmounts));
        }
        let assumed = question.assumed(within);
        let framing = Framing { amounts, within: assumed.as_ref(), ..Framing::default() };
        let mut model = Model::framed(question.rules, question.query, question.theorems, &framing, budget)?;
        if let Some(scope) = question.scope {
            model = model.restricted(scope, budget)?;
        }
        if model.is_empty(budget)? {
            return Err(beyond_method(ProofText::NoPosition));
        }
        Ok(AbstractModel { model, amounts })
    }

    /// The games that play reaches. If the subject is plain, it is the first.
    pub fn slices(&self) -> impl ExactSizeIterator<Item = &Slice> {
        self.model.slices()
    }

    pub fn is_plain(&self) -> bool {
        self.model.is_plain()
    }

    pub fn find_measure(&self, largest: &Integer, budget: &Budget) -> Result<Measure> {
        Measure::find(&self.model, largest, budget)
    }

    pub fn is_measured_by(&self, measure: &Measure, budget: &Budget) -> Result<bool> {
        measure.holds(&self.model, budget)
    }

    /// Whether a law is true, if play ends. `others` are the laws of the games that are not the subject.
    pub fn proves(self, about: About, law: &Claim, others: &[Claim], budget: &Budget) -> Result<bool> {
        self.induction(about, law, others, None, budget)?.holds(budget)
    }

    /// Whether a law of the outcomes of a plain subject is true, with only these lines to win by. They are lines of the
    /// game with more conditions, which may read the law's remainders.
    pub fn proves_by(self, law: &Claim, others: &[Claim], lines: &[Line], budget: &Budget) -> Result<bool> {
        self.induction(About::Outcomes, law, others, Some(lines), budget)?.holds(budget)
    }

    /// The same induction as files for Walnut, each with its path.
    pub fn for_walnut(
        self,
        about: About,
        law: &Claim,
        others: &[Claim],
        measure: &Measure,
        budget: &Budget,
    ) -> Result<Vec<(String, String)>> {
        let induction = self.induction(about, law, others, None, budget)?;

        let objections = |index, options: &_| induction.objections(index, options, budget);
        let conclusion = induction.conclusion.clone().map(|law| (about, law));
        let Induction { theory, residues, uncovered, block, .. } = &induction;
        Export { theory, measure, residues, uncovered, block: block.as_ref(), objections: &objections, conclusion }
            .files(budget)
    }

    fn induction(
        self,
        about: About,
        law: &Claim,
        others: &[Claim],
        winning: Option<&[Line]>,
        budget: &Budget,
    ) -> Result<Induction> {
        let AbstractModel { mut model, amounts } = self;
        let (rules, is_plain) = (model.rules.clone(), model.is_plain());
        let divided = match law {
            Claim::Formula(formula) if about == About::Values && is_plain && others.is_empty() => in_blocks(formula),
            _ => None,
        };
        let dividend = divided.as_ref().map(|(dividend, _)| Claim::Formula(dividend.clone()));
        let laws = is_plain.then_some(dividend.as_ref().unwrap_or(law)).into_iter().chain(others);
        let read_law = |(law, member): (&Claim, &Member)| read(law, about, member.axes, &rules, budget);
        let readings: Vec<Reading> = laws.zip(&model.members).map(read_law).collect::<Result<_>>()?;
        let conclusion = (!is_plain).then(|| read(law, about, model.axes, &rules, budget)).transpose()?;
        let (claims, targets): (Vec<Stated>, Vec<Residues>) =
            readings.into_iter().map(|own| (own.stated, own.residues)).unzip();
        assert_eq!(claims.len(), model.members.len());
        let mut decider = Decider::new(Numeration::BINARY, budget);
        let block = divided.map(|(_, divisor)| block_of(&model, &divisor, &mut decider)).transpose()?;
        if let Some(lines) = winning {
            restrict_to(&mut model, lines, amounts, &targets[0], budget)?;
        }
        let mut extender =
            Extender { targets: &targets, powers: model.powers.clone(), decider: &mut decider, uncovered: Vec::new() };
        extender.extend(&mut model, conclusion.as_ref().map(|own| &own.residues))?;
        let theory = Theory::of(&Arc::new(model), about, claims, budget)?;
        if block.is_some() && theory.scale != Scale::Plain {
            return Err(beyond_method(ProofText::ScalesDiffer));
        }
        let uncovered = extender.uncovered;
        Ok(Induction { theory, residues: targets, uncovered, block, conclusion: conclusion.map(|own| own.stated) })
    }
}

impl Induction {
    fn holds(&self, budget: &Budget) -> Result<bool> {
        let Induction { theory, residues, conclusion, .. } = self;
        let mut decider = Decider::new(theory.numeration, budget);
        for (index, member) in theory.model.members.iter().enumerate() {
            let objections = self.objections(index, &theory.options(index, &mut decider)?, budget)?;
            if decider.is_possible([member.domain.clone(), residues[index].invariant(), objections.any()])? {
                return Ok(false);
            }
        }
        let disagreement = conclusion.clone().map(|law| theory.disagreement(law, theory.about)).transpose()?;
        Ok(!decider.is_possible([disagreement.unwrap_or(Logic::truth(false))])?)
    }

    fn objections(&self, index: usize, options: &Reached, budget: &Budget) -> Result<Objections> {
        let mut objections = self.theory.objections(index, options, budget)?;
        let Some(block) = &self.block else { return Ok(objections) };
        // A value is a block of dividends, which is known by where it starts.
        let value = self.theory.model.members[index].axes as Track;
        let (dividend, start) = (Linear::track(value), Linear::track(value + 1));
        let end = &start + block;
        let with_dividend = |relation, more: &[Logic]| {
            Logic::exists(|track| track == value, more.iter().cloned().chain([Logic::of(relation)]))
        };
        let is_within = [Logic::at_most(&start, &dividend), Logic::less(&dividend, &end)];
        let some_block =
            |one, other| Logic::exists(|track| track > value, [may_be_multiple(&start, block), one, other]);
        let law = &self.theory.laws[index];
        objections.is_kept = some_block(with_dividend(law, &is_within), with_dividend(&options.maybe, &is_within));
        objections.is_unreached = some_block(
            with_dividend(law, &[Logic::at_most(&end, &dividend)]),
            with_dividend(&options.surely, &is_within).not(),
        );
        Ok(objections)
    }
}

/// The law is read twice: once to learn its remainders, and then with only those that it needs.
fn read(law: &Claim, about: About, axes: usize, rules: &Rules, budget: &Budget) -> Result<Reading> {
    let Claim::Formula(formula) = law else {
        return Ok(Reading {
            stated: stated(law, about, axes, rules, budget)?,
            residues: Residues::none(axes).settled(),
        });
    };
    Translator::run((rules, budget), FIRST_FREE_TRACK, |translator| {
        let start = Path::new(Symbol::axes(axes), formula.slots);
        (translator.reads_law, translator.residues) = (true, Some(Residues::none(axes)));
        translator.value(&formula.expr, start.clone())?;
        let residues = translator.residues.take().unwrap_or(Residues::none(axes)).settled();
        translator.residues = Some(residues.clone());
        Ok(Reading { stated: translator.stated(&formula.expr, about, start, residues.tracks() as Track)?, residues })
    })
}

/// The dividend and the divisor of a law whose cases are constants, or quotients by one unknown number.
fn in_blocks(law: &Formula) -> Option<(Formula, Formula)> {
    fn divisor(expr: &Expr) -> Option<&Expr> {
        match &expr.kind {
            ExprKind::If(three) => three[1..].iter().find_map(divisor),
            ExprKind::Arithmetic(Operator::Divide, pair) if !pair[1].free_slots().is_empty() => Some(&pair[1]),
            _ => None,
        }
    }
    fn dividend(expr: &Expr, divisor: &Expr) -> Option<Expr> {
        match &expr.kind {
            ExprKind::If(three) => {
                Some(three[0].clone().choosing(dividend(&three[1], divisor)?, dividend(&three[2], divisor)?))
            }
            ExprKind::Arithmetic(Operator::Divide, pair) if is_same(&pair[1], divisor) => Some(pair[0].clone()),
            _ => expr.small().map(|number| divisor.clone().by(Operator::Multiply, number)),
        }
    }
    let divisor = divisor(&law.expr)?;
    let formula = |expr| Formula { expr, slots: law.slots };
    Some((formula(dividend(&law.expr, divisor)?), formula(divisor.clone())))
}

/// The divisor as a form in the axes. It must be positive, and no move may split the game or change it.
fn block_of(model: &Model, divisor: &Formula, decider: &mut Decider) -> Result<Linear> {
    let (member, refusal) = (&model.members[0], || not_linear(&divisor.expr.span));
    let block = Translator::run((&model.rules, decider.budget), FIRST_FREE_TRACK, |translator| {
        match &translator.value(&divisor.expr, Path::new(Symbol::axes(member.axes), divisor.slots))?[..] {
            [(path, symbol)] if path.given.is_empty() && translator.faults.is_empty() => {
                symbol.linear().ok_or_else(refusal)
            }
            _ => Err(refusal()),
        }
    })?;
    let keeps_it = |way: &Way| way.terms() <= 1 && way.parts.iter().all(|part| block.of(&part.arguments) == block);
    let may_fail = decider.is_possible([member.domain.clone(), Logic::at_most(&block, &Linear::default())])?;
    if may_fail || !member.moves.iter().all(keeps_it) { Err(refusal()) } else { Ok(block) }
}

/// Makes some lines the only sure moves of the first member. A fault in one of their added conditions is no move.
fn restrict_to(
    model: &mut Model,
    lines: &[Line],
    amounts: Option<Amounts>,
    residues: &Residues,
    budget: &Budget,
) -> Result<()> {
    let (rules, member) = (model.rules.clone(), &model.members[0]);
    let (ways, last_track, powers) = Translator::run((&rules, budget), model.last_track + 1, |translator| {
        (translator.amounts, translator.flattens) = (amounts, amounts.is_some());
        (translator.reads_law, translator.residues) = (true, Some(residues.clone()));
        let mut slices: Vec<Slice> = model.slices().cloned().collect();
        let mut start = Path::new(symbols_of(&member.slice), rules.game(member.slice.game).slots);
        start.given.push(member.domain.clone());
        // Under a negation a fault may make a move seem sure, so the lines as the rule has them must have none.
        moves(translator, member.slice.game, start.clone(), &mut slices)?;
        check_faults(translator, budget)?;
        let ways = moves_by(translator, lines, start, &mut slices)?;
        if slices.len() > model.members.len() {
            return Err(beyond_method(ProofText::MoveWithoutLaw));
        }
        Ok((ways, translator.new_track(), translator.powers.clone()))
    })?;
    model.members[0].sure_moves = Some(ways.into_iter().map(Way::if_sure).collect());
    model.last_track = last_track;
    model.powers.extend(powers);
    Ok(())
}
