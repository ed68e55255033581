//! Proving a law as it is stated, where the plain induction of the search cannot: by residues, or by a table of all
//! the positions. What a certificate records of such a proof is checked here too.

use super::induction::measure_in_words;
use super::prover::Reading;
use super::{Constants, Look, Subject, Values};
use crate::base::message::{LawText, ProofText};
use crate::base::{Budget, Cause, Error, Integer, Message, OUTSIDE, Result, unless_out_of_reach};
use crate::law::{About, Claim, Closed, Period, Scale, Truth, in_language, shared};
use crate::proof::{
    AbstractModel, Abstraction, Amounts, Argument, Equivalence, ItemArgument, Measure, OtherGame, Question, WrittenLaw,
    WrittenMeasure, sides_of,
};
use crate::rules::program::{ExprKind, Operator};
use crate::rules::{Formula, Interpreter, Parts};

/// Amounts are read exactly up to so many times the law's period, and then to more: a lower value may need a large one.
const EXACT_PERIODS: [u32; 2] = [2, 8];
const LEAST_EXACT: u32 = 8;
/// A period that is not proved so soon makes a formula too long to be a term of a law.
const STEPS_FOR_A_PERIOD: u64 = 5_000_000;

/// A guess at the law of a game that play reaches.
pub(crate) type OtherLaws<'a> = &'a dyn Fn(&Subject) -> Option<WrittenLaw>;

/// A guess at the value of a game without axes.
type Valuer<'a> = dyn FnMut(&Subject, &Parts) -> Result<Integer> + 'a;

/// A law of a subject that is to be proved.
#[derive(Clone, Copy)]
pub(crate) struct Thesis<'a> {
    pub subject: &'a Subject,
    pub question: Question<'a>,
    pub about: About,
    pub law: &'a Claim,
}

/// What a certificate's abstraction comes to.
pub(crate) struct Rebuilt {
    pub model: AbstractModel,
    pub others: Vec<Claim>,
    pub measure: Measure,
}

fn failure(why: ProofText) -> Error {
    Error::new(Cause::Method, why)
}

/// The period that the constant moduli of a law have together.
fn modulus_of(law: &Claim) -> Option<u32> {
    let (Claim::Formula(formula), mut period) = (law, Integer::ONE) else { return None };
    formula.expr.walk(&mut |expr| match &expr.kind {
        ExprKind::Arithmetic(Operator::Remainder, pair) if let Some(modulus @ 1..) = pair[1].small() => {
            period = (&period * modulus).div_rem_floor(&period.gcd(&modulus.into())).0;
        }
        _ => {}
    });
    u32::try_from(period.to_u64()?).ok().filter(|period| (2..=Amounts::LARGEST.modulus).contains(period))
}

impl<'a> Thesis<'a> {
    pub fn new(subject: &'a Subject, about: About, law: &'a Claim) -> Thesis<'a> {
        Thesis { subject, question: subject.question(), about, law }
    }

    /// The proof and its reason; or an error that says why there is none.
    pub fn prove(
        &self,
        written: WrittenLaw,
        others: OtherLaws,
        values: &mut dyn Values,
        budget: &Budget,
    ) -> Result<(Argument, Message)> {
        if self.subject.is_opaque {
            return Err(Error::new(Cause::Method, LawText::RuleIsNotKnown));
        }
        if let Some(count) = unless_out_of_reach(self.by_table(values, budget))?.flatten() {
            return Ok((Argument::Table { law: written }, LawText::ByWholeTable { count }.into()));
        }
        let (abstraction, reason) =
            self.by_residues(others, &mut |game, parts| values.value(game, parts, budget), budget)?;
        Ok((Argument::Residues { law: written, abstraction }, reason))
    }

    /// The same for the values of one item of a list, which may also have a theorem or a proved period.
    pub fn prove_of_item(&self, values: &mut dyn Values, budget: &Budget) -> Result<(ItemArgument, Message)> {
        if let Some(theorem) = self.by_theorem() {
            return Ok((ItemArgument::Theorem, theorem));
        }
        let found = unless_out_of_reach(values.period(self.subject, Look::Brief, &budget.trial(STEPS_FOR_A_PERIOD)))?;
        if let Some(proved) = found.and_then(|found| found.proved)
            && let Argument::Period { preperiod, period } = proved.argument
            && unless_out_of_reach(self.is_period(proved.period, budget))? == Some(true)
        {
            return Ok((ItemArgument::Period { preperiod, period }, proved.proof));
        }
        self.by_residues(&|_| None, &mut |game, parts| values.value(game, parts, budget), budget)
            .map(|(abstraction, reason)| (ItemArgument::Residues(abstraction), reason))
    }

    /// The theorem of a built-in game, if the law is written as that is.
    pub fn by_theorem(&self) -> Option<Message> {
        let ((formula, theorem), Claim::Formula(law)) = (self.subject.theorem()?, self.law) else { return None };
        (in_language(&formula, &self.subject.axes) == in_language(&law.expr, &self.subject.axes)).then_some(theorem)
    }

    /// Whether the law gives the values of a period.
    pub fn is_period(&self, period: Period, budget: &Budget) -> Result<bool> {
        let subject = self.subject;
        let holes = (0..period.cells().len()).filter(|&at| subject.is_outside(&[at.into()], budget));
        let equivalence = Equivalence {
            rules: &subject.rules,
            axes: 1,
            model: None,
            outside: holes.map(|at| vec![at.into()]).collect(),
        };
        let values = Reading::of(&shared(period), About::Values, subject, budget)?.claim;
        Ok(equivalence.difference((&values, About::Values), (self.law, self.about), budget)?.is_none())
    }

    /// How many positions there are, if the law is right at each.
    pub fn by_table(&self, values: &mut dyn Values, budget: &Budget) -> Result<Option<usize>> {
        let subject = self.subject;
        let sides = sides_of(self.question, budget)?.ok_or_else(|| failure(ProofText::NotFinite))?;
        // A start that no scope implies would leave positions out.
        let from = subject.from.iter().map(|&from| if subject.scope.is_some() { from } else { 0 });
        let ranges: Vec<_> = from.zip(sides).map(|(from, side)| from.min(side - 1)..side).collect();
        let (mut interpreter, mut count) = (Interpreter::new(&subject.rules, budget), 0);
        let mut point = vec![Integer::ZERO; ranges.len()];
        for (mut index, value) in values.block(subject, &ranges, budget)?.into_iter().enumerate() {
            for (at, range) in point.iter_mut().zip(&ranges).rev() {
                (*at, index) = ((range.start + index % range.len()).into(), index / range.len());
            }
            if value != OUTSIDE && subject.is_in_scope(&point, &mut interpreter)? {
                if !self.is_right_at(&point, value, &mut interpreter) {
                    return budget.spend(0).map(|()| None);
                }
                count += 1;
            }
        }
        Ok((count > 0).then_some(count))
    }

    fn is_right_at(&self, point: &[Integer], value: u32, interpreter: &mut Interpreter) -> bool {
        match (self.law, self.about) {
            (Claim::Formula(formula), about) => {
                let said = Closed::evaluate(formula, point, interpreter).filter(|_| interpreter.meter.tick(8).is_ok());
                said.is_some_and(|said| Truth::given(about, said).agrees_with(&Truth::Value(value.into())))
            }
            (Claim::Automaton(dfa, Scale::Plain), About::Outcomes) => dfa.contains(point) == Some(value == 0),
            // It might accept other values too.
            (Claim::Automaton(..), _) => false,
        }
    }

    /// Assumes ever more of the domain, and reads amounts approximately only if the rule needs that.
    pub fn by_residues(
        &self,
        others: OtherLaws,
        value: &mut Valuer,
        budget: &Budget,
    ) -> Result<(Abstraction, Message)> {
        let largest = Constants::of(self.subject, budget).largest() + 1;
        let with_modulus = |modulus: u32| {
            EXACT_PERIODS.map(|periods| Amounts {
                modulus,
                exact: (periods * modulus).clamp(LEAST_EXACT, Amounts::LARGEST.exact),
            })
        };
        let readings: Vec<Option<Amounts>> =
            [None].into_iter().chain(modulus_of(self.law).into_iter().flat_map(with_modulus).map(Some)).collect();
        let mut obstacle = failure(ProofText::ResiduesDoNotShowIt);
        for within in self.question.confinements() {
            for &amounts in &readings {
                let mut is_read = false;
                let attempt = AbstractModel::new(self.question, within, amounts, budget).and_then(|model| {
                    is_read = true;
                    let (measure, games) = (model.find_measure(&largest, budget)?, self.games(&model, budget));
                    let measures = games
                        .iter()
                        .enumerate()
                        .map(|(index, game)| WrittenMeasure::new(&measure, index, game.axes.len()));
                    let guessed =
                        games[usize::from(model.is_plain())..].iter().map(|game| self.guess_for(game, others, value));
                    let abstraction = Abstraction {
                        within,
                        amounts,
                        measures: measures.collect(),
                        others: guessed.collect::<Result<_>>()?,
                    };
                    let (reason, laws) =
                        (self.reason(&model, &measure, amounts), self.other_claims(&model, &abstraction, budget)?);
                    let holds = model.proves(self.about, self.law, &laws, budget)?;
                    if holds { Ok((abstraction, reason)) } else { Err(failure(ProofText::ResiduesDoNotShowIt)) }
                });
                match attempt {
                    Err(error) if error.cause() == Cause::Method => obstacle = error,
                    settled => return settled,
                }
                // Only a rule that was read approximately, and fell short, is worth reading with more exact amounts.
                if is_read == amounts.is_none() {
                    break;
                }
            }
        }
        Err(obstacle)
    }

    fn games(&self, model: &AbstractModel, budget: &Budget) -> Vec<Subject> {
        model.slices().map(|slice| Subject::of_slice(&self.subject.rules, slice, budget)).collect()
    }

    fn guess_for(&self, game: &Subject, others: OtherLaws, value: &mut Valuer) -> Result<OtherGame> {
        let law = match game.axes.is_empty().then(|| game.state_at(&[])).flatten() {
            Some(state) => {
                let value = value(game, &Parts::of([state]))?;
                Some(WrittenLaw::Formula(if self.about == About::Values {
                    value.to_string()
                } else {
                    value.is_zero().to_string()
                }))
            }
            None => others(game).or_else(|| {
                WrittenLaw::new(self.law, &game.axes).filter(|_| game.axes.len() == self.subject.axes.len())
            }),
        };
        let position = game.text.clone();
        law.map(|law| OtherGame { position: position.clone(), law })
            .ok_or_else(|| failure(ProofText::GameWithoutLaw { position }))
    }

    fn other_claims(&self, model: &AbstractModel, abstraction: &Abstraction, budget: &Budget) -> Result<Vec<Claim>> {
        let mut written = abstraction.others.iter();
        let claim = |game: &Subject| {
            let own = written.next().filter(|own| own.position == game.text);
            own.ok_or_else(|| failure(ProofText::GameWithoutLaw { position: game.text.clone() }))?.law.claim(
                self.about,
                &game.query,
                budget,
            )
        };
        self.games(model, budget)[usize::from(model.is_plain())..].iter().map(claim).collect()
    }

    fn reason(&self, model: &AbstractModel, measure: &Measure, amounts: Option<Amounts>) -> Message {
        let measure = model.is_plain().then(|| measure_in_words(measure, &self.subject.axes)).flatten();
        let divisor =
            if let Claim::Formula(formula) = self.law { unknown_divisor(formula, &self.subject.axes) } else { None };
        LawText::ByResidues {
            measure: measure.map(|measure| LawText::OnMeasure { measure }.into()),
            remainders: divisor.map(|modulus| LawText::WithRemainders { modulus }.into()),
            amounts: amounts.map(|Amounts { modulus, exact }| LawText::WithAmounts { exact, modulus }.into()),
        }
        .into()
    }

    /// It fails unless the measure holds.
    pub fn rebuilt(&self, abstraction: &Abstraction, budget: &Budget) -> Result<Rebuilt> {
        let model = AbstractModel::new(self.question, abstraction.within, abstraction.amounts, budget)?;
        let measure = WrittenMeasure::read(&abstraction.measures.iter().collect::<Vec<_>>())?;
        if !model.is_measured_by(&measure, budget)? {
            return Err(failure(ProofText::MeasureFails));
        }
        Ok(Rebuilt { others: self.other_claims(&model, abstraction, budget)?, model, measure })
    }

    /// Makes a proof again.
    pub fn follows_by(&self, abstraction: &Abstraction, budget: &Budget) -> Result<bool> {
        let Rebuilt { model, others, .. } = self.rebuilt(abstraction, budget)?;
        model.proves(self.about, self.law, &others, budget)
    }
}

/// The first modulus of a law that is no constant, as text.
fn unknown_divisor(law: &Formula, axes: &[String]) -> Option<String> {
    let mut found = None;
    law.expr.walk(&mut |expr| match &expr.kind {
        ExprKind::Arithmetic(Operator::Remainder, pair) if found.is_none() && !pair[1].free_slots().is_empty() => {
            found = in_language(&pair[1], axes);
        }
        _ => {}
    });
    found
}
