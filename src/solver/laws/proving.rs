//! Taking guesses to the prover, and what a proof or a counterexample does to them.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::candidates::Candidate;
use super::findings::{Found, Induced, Knowledge};
use super::probe::continued;
use super::search::{BOTH, Search};
use super::subject::Subject;
use crate::automata::{Linear, Numeration};
use crate::base::{Budget, Cause, Error, Integer, Result};
use crate::classics;
use crate::law::{About, Claim, Machine, Shared, in_language};
use crate::proof::{Argument, Induction, Measure, Model, Theory, Verdict, WrittenLaw, has_arithmetic_period};
use crate::rules::Interpreter;
use crate::rules::program::{Expr, Operator};

/// The first try at a proof gets this long, since a wrong guess can take for ever. The last gets what is left.
const FIRST_TRY: Duration = Duration::from_millis(700);
/// How often a law is continued past a counterexample that no table reaches.
const MOST_CONTINUATIONS: usize = 8;
const TOO_SLOW: &str = "the proof did not end in the time given (--timeout SECONDS gives more)";

pub(super) struct Prover {
    /// Or why the rule has none.
    pub model: Result<Arc<Model>, String>,
    pub largest: Integer,
    pub inductions: [Option<Arc<Induced>>; 2],
    measure: Option<Result<Measure, String>>,
    /// The addresses of the patterns of each attempt. The patterns are kept, so that no address is used again.
    tried: HashSet<Vec<usize>>,
    kept: Vec<Shared>,
    continuations: usize,
    last_obstacle: Option<String>,
}

/// Turns a limit into words.
pub(super) fn explained<T>(outcome: Result<T>) -> Result<Result<T, String>> {
    outcome.map(Ok).or_else(|error: Error| match error.cause() {
        Cause::Time => Ok(Err(TOO_SLOW.to_owned())),
        _ if error.is_out_of_reach() => Ok(Err(error.message().to_owned())),
        _ => Err(error),
    })
}

impl Prover {
    pub fn new(subject: &Subject, largest: Integer, budget: &Budget) -> Result<Prover> {
        let model = explained(Model::new(
            &subject.rules,
            &subject.query,
            classics::formulas(subject.query.is_misere),
            &budget.share(0.5),
        ))?
        .map(Arc::new);
        let (inductions, measure, tried, kept, continuations, last_obstacle) = Default::default();
        Ok(Prover { model, largest, inductions, measure, tried, kept, continuations, last_obstacle })
    }

    pub fn is_plain(&self) -> bool {
        self.model.as_ref().is_ok_and(|model| model.is_plain())
    }

    /// The games that need laws of their own.
    pub fn other_subjects(&self, subject: &Subject) -> Vec<Subject> {
        let slices = self.model.iter().flat_map(|model| model.slices()).skip(usize::from(self.is_plain()));
        slices.map(|slice| Subject::of_slice(&subject.rules, slice)).collect()
    }

    pub fn needs_values(&self) -> bool {
        self.model.as_ref().is_ok_and(|model| !model.has_single_parts())
    }

    pub fn can_prove(&self, about: About) -> bool {
        self.model.is_ok() && !matches!(self.measure, Some(Err(_))) && (about == About::Values || !self.needs_values())
    }

    /// Those of the kinds of law for which an induction is still wanted.
    pub fn open(&self, abouts: &[About]) -> Vec<About> {
        let is_open =
            |about: &About| self.can_prove(*about) && self.inductions[..=*about as usize].iter().all(Option::is_none);
        abouts.iter().copied().filter(is_open).collect()
    }

    pub fn obstacle(&self, about: About, candidate: &Candidate) -> String {
        match (&self.model, &self.measure) {
            (Err(why), _) | (_, Some(Err(why))) => why.clone(),
            _ if let Some(why) = &candidate.obstacle => why.clone(),
            _ if !self.can_prove(about) => "a move leaves several parts, so a proof needs a law of values".to_owned(),
            _ => self
                .last_obstacle
                .clone()
                .unwrap_or_else(|| "a game that play reaches has no law that automata can read".to_owned()),
        }
    }

    pub fn measure(&mut self, model: &Model, budget: &Budget) -> Result<Result<Measure, String>> {
        if self.measure.is_none() {
            self.measure = Some(explained(Measure::find(model, &(&self.largest + 1), budget))?);
        }
        Ok(self.measure.clone().unwrap_or_else(|| Err(String::new())))
    }
}

/// A candidate of a member, by its place in that member's list.
struct Choice {
    place: usize,
    pattern: Shared,
    claim: Claim,
    numeration: Option<Numeration>,
}

impl Search<'_> {
    /// Tries what has not been tried. On the last call, what was too slow is tried again.
    pub fn prove(&mut self, is_last: bool) -> Result<()> {
        let Ok(model) = self.prover.model.clone() else { return Ok(()) };
        self.by_blocks(&model)?;
        for about in BOTH {
            let is_wanted = |this: &Self| {
                !this.prover.open(&[about]).is_empty() && this.proved[..=about as usize].iter().all(Option::is_none)
            };
            while is_wanted(self) && self.try_next(&model, about, is_last)? {}
            self.conclude(about)?;
        }
        Ok(())
    }

    fn by_blocks(&mut self, model: &Model) -> Result<()> {
        for candidate in
            self.tracked[0].lists[0].iter().filter(|own| own.obstacle.is_none() && self.proved[0].is_none())
        {
            let Some(period) = candidate.pattern.as_period().filter(|_| !model.has_single_parts()) else { continue };
            if let (Some((cycle, Some(saltus))), Ok(true)) =
                (period.on_one_axis(), explained(has_arithmetic_period(model, period, self.budget))?)
            {
                let argument =
                    Argument::ArithmeticPeriod { values: period.cells().to_vec(), period: cycle.length, saltus };
                let reason = "the game is hexadecimal and the saltus is a power of 2, as in Austin's theorem, and automata settle the high bits";
                self.proved[0] = Some(Found::proved(candidate.pattern.clone(), reason.to_owned(), Some(argument)));
                break;
            }
        }
        Ok(())
    }

    /// For each member, the candidates that automata can read.
    fn choices(&mut self, model: &Model, about: About) -> Result<Vec<Vec<Choice>>> {
        let (budget, mut all) = (self.budget, Vec::new());
        for tracked in &mut self.tracked[usize::from(!model.is_plain())..] {
            let (subject, mut own) = (&tracked.stages.subject, Vec::new());
            for (place, candidate) in tracked.lists[about as usize].iter_mut().enumerate() {
                let unreadable = || format!("automata cannot read a law of the kind `{}`", candidate.pattern.kind());
                let read = candidate.pattern.claim(budget).and_then(|claim| {
                    let numeration = |claim: Claim| {
                        Ok((Theory::numeration_of(&claim, (about, subject.axes.len()), &subject.rules, budget)?, claim))
                    };
                    claim.map(numeration).transpose()
                });
                match explained(read)?.and_then(|read| read.ok_or_else(unreadable)) {
                    Ok((Some(numeration), _)) if !model.allows(numeration) => {
                        candidate.obstacle =
                            Some(format!("the rule needs binary digits, and the law {numeration} ones"));
                    }
                    Ok((numeration, claim)) => {
                        own.push(Choice { place, pattern: candidate.pattern.clone(), claim, numeration })
                    }
                    Err(why) => candidate.obstacle = Some(why),
                }
            }
            all.push(own);
        }
        Ok(all)
    }

    /// Returns false if nothing is left to try.
    fn try_next(&mut self, model: &Arc<Model>, about: About, is_last: bool) -> Result<bool> {
        let (choices, first) = (self.choices(model, about)?, usize::from(!model.is_plain()));
        // Each choice in turn, with the smallest of each other member that goes with it.
        let led_by = |(member, lead): (usize, &Choice)| {
            let goes_with = |other: &&Choice| other.numeration.zip(lead.numeration).is_none_or(|(a, b)| a == b);
            let choose = |(index, own): (usize, &Vec<Choice>)| {
                own.iter().position(|one| if index == member { one.place == lead.place } else { goes_with(&one) })
            };
            choices.iter().enumerate().map(choose).collect::<Option<Vec<usize>>>()
        };
        let leads = choices.iter().enumerate().flat_map(|(member, own)| own.iter().map(move |lead| (member, lead)));
        let mut teams = leads
            .filter_map(led_by)
            .chain(choices.is_empty().then(Vec::new))
            .map(|team| team.into_iter().zip(&choices).map(|(at, own)| &own[at]).collect::<Vec<_>>());
        let was_slow = |team: &[&Choice]| {
            let members = self.tracked[first..].iter().zip(team);
            let mut candidates =
                members.map(|(tracked, choice)| (tracked, &tracked.lists[about as usize][choice.place]));
            candidates.all(|(tracked, own)| tracked.is_confirmed(own) && own.obstacle.as_deref() == Some(TOO_SLOW))
        };
        let tried = &mut self.prover.tried;
        let is_new = |team: &Vec<&Choice>| {
            let addresses = team.iter().map(|choice| Arc::as_ptr(&choice.pattern).cast::<()>() as usize);
            tried.insert(addresses.chain([about as usize, usize::from(is_last && was_slow(team))]).collect())
        };
        let Some(team) = teams.find(is_new) else { return Ok(false) };
        let first_try = if is_last { FIRST_TRY / 4 } else { FIRST_TRY };
        let budget = &if is_last && was_slow(&team) { self.budget.clone() } else { self.budget.within(first_try) };
        self.prover.kept.extend(team.iter().map(|choice| choice.pattern.clone()));
        let Ok(measure) = self.prover.measure(model, self.budget)? else { return Ok(false) };
        let claims: Vec<Claim> = team.iter().map(|choice| choice.claim.clone()).collect();
        let attempt = Theory::new(model, about, &claims, budget)
            .and_then(|theory| Ok((theory.verdict(&measure, budget)?, theory)));
        match explained(attempt)? {
            Ok((Verdict::Holds, theory)) => {
                let subjects = model.slices().map(|slice| Subject::of_slice(&self.subject().rules, slice));
                let knowledge =
                    Knowledge { about, laws: subjects.zip(team.iter().map(|choice| choice.pattern.clone())).collect() };
                self.prover.inductions[about as usize] =
                    Some(Arc::new(Induced { theory: theory.into(), measure, knowledge }));
            }
            Ok((Verdict::WrongAt(member, point), _)) => {
                self.refute((first + member, about, team[member].place), &point)?
            }
            Err(why) => {
                for (tracked, choice) in self.tracked[first..].iter_mut().zip(&team) {
                    tracked.lists[about as usize][choice.place].obstacle = Some(why.clone());
                }
                self.prover.last_obstacle = Some(why);
            }
        }
        Ok(true)
    }

    /// Drops a candidate. On one axis it is right below its counterexample, so the values can be followed from there.
    fn refute(&mut self, (index, about, place): (usize, About, usize), point: &[Integer]) -> Result<()> {
        let tracked = &mut self.tracked[index];
        let refuted = tracked.lists[about as usize].remove(place);
        let subject = tracked.stages.subject.clone();
        if let [from] = point
            && self.prover.continuations < MOST_CONTINUATIONS
            && let Ok(Some(longer)) =
                explained(continued(&Knowledge::of(about, &subject, &refuted.pattern), from, self.budget))?
        {
            self.prover.continuations += 1;
            // Only a proof can bear it out, so it counts as fitted to all of the table.
            tracked.offer(
                longer,
                usize::MAX / 4,
                &tracked.sample(about),
                &mut Interpreter::new(&subject.rules, self.budget),
            )?;
        }
        Ok(())
    }

    /// Proves a law of the subject from the laws of the games that it is made of.
    fn conclude(&mut self, about: About) -> Result<()> {
        let induced = self.prover.inductions[..=about as usize].iter().rev().flatten().next().cloned();
        let Some(induced) = induced.filter(|_| self.proved[about as usize].is_none()) else { return Ok(()) };
        let (theory, budget) = (&induced.theory, &self.budget.within(FIRST_TRY));
        let mut law = induced
            .knowledge
            .laws
            .first()
            .filter(|_| theory.about == about && self.prover.is_plain())
            .map(|law| law.1.clone());
        let (list, mut place) = (&mut self.tracked[0].lists[about as usize], 0);
        while let Some(candidate) = list.get_mut(place).filter(|_| law.is_none()) {
            let difference = candidate
                .pattern
                .claim(budget)
                .and_then(|claim| claim.map(|claim| theory.difference(&claim, about, None, budget)).transpose());
            match explained(difference)? {
                Ok(Some(None)) => law = Some(candidate.pattern.clone()),
                Ok(Some(Some(_))) => drop(list.remove(place)),
                _ => place += 1,
            }
        }
        if law.is_none() && about == About::Outcomes && self.proved[0].is_none() {
            law = explained(theory.lost(budget))?.ok().map(|lost| Arc::new(Machine::of_lost(&lost)) as Shared);
        }
        let Some(law) = law else { return Ok(()) };
        let argument = explained(induced.argument(&law, self.subject(), self.budget))?.ok().flatten();
        self.proved[about as usize] = Some(Found::proved(law, induced.reason(), argument));
        Ok(())
    }
}

impl Induced {
    fn argument(&self, law: &Shared, subject: &Subject, budget: &Budget) -> Result<Option<Argument>> {
        let written = |law: &Shared, subject: &Subject| {
            Ok(law.claim(budget)?.and_then(|claim| WrittenLaw::new(&claim, &subject.axes)))
        };
        let game = |(subject, law): &(Subject, Shared)| {
            Ok(written(law, subject)?.map(|law| (subject.text.clone(), subject.axes.len(), law)))
        };
        let games: Option<Vec<_>> = self.knowledge.laws.iter().map(game).collect::<Result<_>>()?;
        let induction = games.map(|games| Induction::new(self.theory.about, games, &self.measure));
        Ok(written(law, subject)?.zip(induction).map(|(law, induction)| Argument::Induction { law, induction }))
    }

    pub fn reason(&self) -> String {
        let automata = format!("automata over {} digits", self.theory.numeration);
        let theorems = if self.theory.model.rests_on_theorem { "the theorems of the built-in games and " } else { "" };
        let spelled = |form: &Linear, axes: &[String]| {
            let term = |(track, factor): (u32, &Integer)| {
                Expr::literal(factor.clone()).with(Operator::Multiply, Expr::local(track as usize))
            };
            let sum = form
                .terms()
                .map(term)
                .fold(Expr::literal(form.constant.clone()), |sum, term| sum.with(Operator::Add, term));
            in_language(&sum, axes).unwrap_or_default().replace("+ (-1) * ", "- ").replace("(-1) * ", "-")
        };
        let measure = match &self.knowledge.laws[..] {
            [] => return format!("by {theorems}{automata}"),
            [(subject, _)] => self
                .measure
                .0
                .iter()
                .map(|component| spelled(&component[0], &subject.axes))
                .collect::<Vec<_>>()
                .join(", then on "),
            _ => String::new(),
        };
        format!(
            "by {theorems}induction{}{measure}, which {automata} decide",
            if measure.is_empty() { "" } else { " on " }
        )
    }
}
