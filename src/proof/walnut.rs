//! A whole induction as commands for Walnut, so that a reader need not trust our automata.

use super::measure::{Measure, Step};
use super::theory::{Objections, Reached, Stated, Theory, stated};
use super::translate::{Residue, Residues};
use crate::automata::{Decider, Linear, Logic, Track, WalnutScript};
use crate::base::message::WalnutText;
use crate::base::{Budget, Result};
use crate::law::{About, Claim, Scale};

pub(super) struct Export<'a> {
    pub theory: &'a Theory,
    pub measure: &'a Measure,
    /// For each member, the remainders that follow its own axes.
    pub residues: &'a [Residues],
    /// Moves whose remainders the model lacks, of which there must be none.
    pub uncovered: &'a [Logic],
    /// If the law is a quotient by this, and has its dividend in place of the value.
    pub block: Option<&'a Linear>,
    pub objections: &'a dyn Fn(usize, &Reached) -> Result<Objections>,
    /// The law of the subject, unless it is that of the first member.
    pub conclusion: Option<(About, Stated)>,
}

impl Theory {
    /// Each file with its path in Walnut's folder. The commands come first.
    pub fn for_walnut(
        &self,
        measure: &Measure,
        about: About,
        law: &Claim,
        budget: &Budget,
    ) -> Result<Vec<(String, String)>> {
        let members = &self.model.members;
        let export = Export {
            theory: self,
            measure,
            residues: &members.iter().map(|member| Residues::none(member.axes)).collect::<Vec<_>>(),
            block: None,
            uncovered: &[],
            objections: &|index, options| self.objections(index, options, budget),
            conclusion: Some((about, stated(law, about, self.model.axes, &self.model.rules, budget)?)),
        };
        export.files(budget)
    }
}

impl Export<'_> {
    pub fn files(self, budget: &Budget) -> Result<Vec<(String, String)>> {
        let decider = &mut Decider::new(self.theory.numeration, budget);
        let (theory, mut script) = (self.theory, WalnutScript::new(decider)?);
        let members = || theory.model.members.iter().enumerate();
        let numbered = |name: &str, index: usize| {
            if theory.laws.len() == 1 { name.to_owned() } else { format!("{name}{}", index + 1) }
        };
        let mut domains = Vec::new();
        for (index, member) in members() {
            self.describe(index, &numbered("law", index), &mut script);
            domains.push(decider.automaton(&member.domain)?);
            script.define(&numbered("position", index), &domains[index], &member.domain);
            let law = Logic::all([member.domain.clone(), theory.claims[index].holds.clone()]);
            script.define(&numbered("law", index), &theory.laws[index], &law);
        }
        for (index, member) in members() {
            let (options, value) =
                (theory.options(index, decider)?, (theory.about == About::Values).then_some(member.axes as Track));
            script.define(&numbered("option", index), &options.maybe, &theory.any_leaving(&member.moves, value)?);
            if let Some(ways) = &member.sure_moves {
                script.define(&numbered("sure_option", index), &options.surely, &theory.any_leaving(ways, value)?);
            }
            script.deny(&numbered("play_ends", index), [self.fails_to_fall(index)]);
            let Objections { is_undefined, is_kept, is_unreached } = (self.objections)(index, &options)?;
            for (name, objection) in
                [("law_is_defined", is_undefined), ("no_move_keeps", is_kept), ("moves_reach_lower", is_unreached)]
            {
                script
                    .deny(&numbered(name, index), [member.domain.clone(), self.residues[index].invariant(), objection]);
            }
        }
        let escapes = theory.model.escapes(&domains).into_iter().map(|escape| Logic::exists(|_| true, escape));
        script.deny("play_stays_inside", [Logic::any(escapes)]);
        if let Some(block) = self.block {
            script.deny("divisor_is_fixed_and_positive", [self.spoils(block)]);
        }
        if !self.uncovered.is_empty() {
            script.deny("no_move_is_left_out", [Logic::any(self.uncovered.iter().cloned())]);
        }
        if let Some((about, law)) = self.conclusion {
            script.deny("stated_law_follows", [theory.disagreement(law, about)?]);
        }
        Ok(script.files())
    }

    /// Says what the variables of a member stand for.
    fn describe(&self, index: usize, law: &str, script: &mut WalnutScript) {
        let (theory, member) = (self.theory, &self.theory.model.members[index]);
        let (game, written) = (theory.model.rules.game(member.slice.game), WalnutScript::written);
        script.note(WalnutText::Game { law: law.to_owned(), game: game.name.to_string() });
        for (track, slot) in (0..).zip(member.slice.axes()) {
            let name = game.parameters[slot].name.to_string();
            script.note(WalnutText::Argument { variable: written(&Linear::track(track)), name });
        }
        for (Residue { dividend, modulus }, rest) in self.residues[index].each() {
            let [variable, dividend, modulus] = [&rest, dividend, modulus].map(written);
            script.note(WalnutText::Remainder { variable, dividend, modulus });
        }
        let variable = written(&Linear::track(member.axes as Track));
        script.note(match (theory.about, self.block) {
            (About::Outcomes, _) => WalnutText::Lost,
            (_, Some(block)) => WalnutText::Dividend { variable, divisor: written(block) },
            _ if theory.scale == Scale::Plain => WalnutText::Value { variable },
            _ => WalnutText::Ones { variable },
        });
    }

    /// That the divisor of the law is not positive at some position, or that a move changes it.
    fn spoils(&self, block: &Linear) -> Logic {
        let member = &self.theory.model.members[0];
        let changes = member.moves.iter().flat_map(|way| {
            way.parts.iter().map(|part| {
                let is_changed = Logic::equal(&block.of(&part.arguments), block).not();
                Logic::exists(|_| true, way.given.iter().cloned().chain([is_changed]))
            })
        });
        Logic::any(changes.chain([Logic::all([member.domain.clone(), Logic::at_most(block, &Linear::default())])]))
    }

    /// That the measure is negative at a position of a member, or is not lower at some part that a move leaves.
    fn fails_to_fall(&self, index: usize) -> Logic {
        let (member, zero) = (&self.theory.model.members[index], Linear::default());
        let is_negative = Logic::any(self.measure.0.iter().map(|component| component.is_negative(index)));
        let mut failures = vec![Logic::all([member.domain.clone(), is_negative])];
        for (way, part) in member.moves.iter().flat_map(|way| way.parts.iter().map(move |part| (way, part))) {
            let arguments = &part.arguments[..self.residues[part.member].axes];
            let step = Step { ends: [index, part.member], axes: self.residues[index].axes, arguments };
            let falls = self.measure.0.iter().rfold(Logic::truth(false), |later, component| {
                let is_level = component.with_fall(&step, |fall| Logic::equal(fall, &zero));
                Logic::any([component.with_fall(&step, |fall| Logic::less(&zero, fall)), Logic::all([is_level, later])])
            });
            failures.push(Logic::exists(|_| true, way.given.iter().cloned().chain([falls.not()])));
        }
        Logic::any(failures)
    }
}
