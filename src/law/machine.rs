//! Laws that are automata: one whose last state gives the value, and one that reads the value as a further track.

use std::sync::Arc;

use super::drawing::transitions;
use super::{About, Claim, Code, Kind, Naming, Pattern, Scale, Statement, Written};
use crate::automata::{Alphabet, DEAD, Decider, Dfa, Linear, Logic, Numeration, State, Track};
use crate::base::message::LawText;
use crate::base::{Budget, Integer, Message, Result};
use crate::rules::Interpreter;

/// A value may have this many more digits than the axes.
const LONGEST_LEAD: usize = 16;
const MOST_STATED_TRANSITIONS: usize = 120;

/// State 0 gives 0 for ever, and state 1 is the start.
pub(crate) struct Machine {
    alphabet: Alphabet,
    next: Vec<State>,
    outputs: Vec<u32>,
    about: About,
}

/// The tuples of the axes and the value.
pub(crate) struct Graph {
    dfa: Arc<Dfa>,
    scale: Scale,
    lead: usize,
}

fn size_of_table(next: &[State]) -> usize {
    6 + next.iter().filter(|&&to| to != DEAD).count()
}

/// The size of an automaton and what it reads.
fn described(alphabet: &Alphabet, names: &[String], next: &[State]) -> Message {
    let (digits, names) = (alphabet.numeration.name(), names.join(", "));
    match next.len() / alphabet.letters() - 1 {
        1 => LawText::OneState { digits, names },
        states => LawText::States { states, digits, names },
    }
    .into()
}

/// A line for each state, after one that says how to read them; or none, if there would be too many.
fn rows(alphabet: &Alphabet, next: &[State], key: LawText, note: impl Fn(usize) -> Option<LawText>) -> Vec<Message> {
    if size_of_table(next) > MOST_STATED_TRANSITIONS {
        return Vec::new();
    }
    let rows = next.chunks(alphabet.letters()).enumerate().skip(1).map(|(state, row)| {
        let steps: Vec<_> =
            transitions(alphabet, row).map(|(digits, to)| format!("{} -> {to}", digits.concat())).collect();
        match note(state) {
            Some(note) => LawText::NotedState { state, note: note.into(), steps: steps.join(", ") },
            None => LawText::State { state, steps: steps.join(", ") },
        }
    });
    [key].into_iter().chain(rows).map(Message::from).collect()
}

/// The steps that it takes to write the digits of a point.
fn steps_to_read(point: &[Integer]) -> usize {
    point.iter().map(|at| 8 + 2 * at.bit_length()).sum()
}

impl Machine {
    pub fn new(about: About, alphabet: Alphabet, next: Vec<State>, outputs: Vec<u32>) -> Machine {
        Machine { alphabet, next, outputs, about }
    }

    /// The law that the members of a set are the lost positions.
    pub fn of_lost(lost: &Dfa) -> Machine {
        let states = || (0..lost.states().max(2) as State).map(|state| if lost.is_empty() { DEAD } else { state });
        let mut next: Vec<State> = states().flat_map(|state| lost.row(state)).copied().collect();
        next[lost.alphabet().letters()] = 1;
        let outputs = states().map(|state| lost.accepts(state).into()).collect();
        Machine::new(About::Outcomes, lost.alphabet().clone(), next, outputs)
    }

    /// The tuples with one output. Unlike 0, the others are never given by the dead state.
    fn giving(&self, output: u32, budget: &Budget) -> Result<Dfa> {
        let accepts: Vec<bool> =
            self.outputs.iter().map(|&own| if output == 0 { own != 0 } else { own == output }).collect();
        let dfa = Dfa::from_table(self.alphabet.clone(), &self.next, &accepts, budget)?;
        if output == 0 { dfa.complement(budget) } else { Ok(dfa) }
    }
}

impl Pattern for Machine {
    fn kind(&self) -> Kind {
        Kind::Automaton
    }

    fn size(&self) -> usize {
        size_of_table(&self.next)
    }

    fn at(&self, point: &[Integer], interpreter: &mut Interpreter) -> Option<Integer> {
        interpreter.meter.tick(steps_to_read(point)).ok()?;
        let step = |state: usize, letter| self.next[state * self.alphabet.letters() + letter] as usize;
        Some(self.outputs[self.alphabet.word(point)?.into_iter().fold(1, step)].into())
    }

    fn statement(&self, naming: Naming) -> Statement {
        let note = |state: usize| match (self.about, self.outputs[state]) {
            (About::Values, value) => Some(LawText::StateGives { value }),
            (About::Outcomes, lost) => (lost == 1).then_some(LawText::StateIsLost),
        };
        let size = described(&self.alphabet, naming.axes, &self.next);
        let (headline, key) = match self.about {
            About::Values => (LawText::ValuesByAutomaton { call: naming.call(), size }, LawText::MissingStepGivesZero),
            About::Outcomes => (LawText::LostByAutomaton { size }, LawText::MissingStepWins),
        };
        Statement { headline: headline.into(), details: rows(&self.alphabet, &self.next, key, note) }
    }

    fn claim(&self, budget: &Budget) -> Result<Option<Claim>> {
        if self.about == About::Outcomes {
            return Ok(Some(Claim::Automaton(self.giving(1, budget)?.into(), Scale::Plain)));
        }
        let axes = self.alphabet.tracks();
        let case = |&output: &u32| {
            let is_value = Logic::equal(&Linear::track(axes.len() as Track), &Linear::number(output));
            Ok(Logic::all([Logic::holds(&self.giving(output, budget)?.into(), axes.to_vec()), is_value]))
        };
        let outputs: std::collections::BTreeSet<u32> = self.outputs.iter().copied().collect();
        let cases = Logic::any(outputs.iter().map(case).collect::<Result<Vec<_>>>()?);
        let graph = Decider::new(self.alphabet.numeration, budget).relation(&cases, axes.len() + 1)?;
        Ok(Some(Claim::Automaton(graph, Scale::Plain)))
    }

    /// The helper gives the state after the digits of its arguments.
    fn written(&self, naming: Naming, helper: &str, _: &mut Interpreter) -> Option<Written> {
        let Numeration::Base(base) = self.alphabet.numeration else { return None };
        let (axes, letters) = (naming.axes, self.alphabet.letters());
        let each = |text: &dyn Fn(&String) -> String, between| axes.iter().map(text).collect::<Vec<_>>().join(between);
        let before = format!("{helper}({})", each(&|axis| format!("{axis} / {base}"), ", "));
        let digits = axes.iter().zip(0..).map(|(axis, track)| match usize::from(base).pow(track) {
            1 => format!(" + {axis} % {base}"),
            unit => format!(" + {axis} % {base} * {unit}"),
        });
        let step = format!("{:?}[{letters} * {before}{}]", self.next, digits.collect::<String>());
        let call = format!("{helper}({})", axes.join(", "));
        let definitions = format!("let {call} = if {} == 0 then 1 else {step}", axes.join(" + "));
        let lost: Vec<usize> = (0..self.outputs.len()).filter(|&state| self.outputs[state] == 1).collect();
        let formula = match self.about {
            About::Values => format!("{:?}[{call}]", self.outputs),
            About::Outcomes => format!("{call} in {lost:?}"),
        };
        (size_of_table(&self.next) <= MOST_STATED_TRANSITIONS).then_some(Written { formula, definitions })
    }

    fn write(&self, code: &mut Code) -> Option<String> {
        code.table("steps", self.next.iter().map(|&to| to.into()).collect());
        code.table("outputs", self.outputs.iter().map(|&output| output.into()).collect());
        code.variable("state", "1");
        code.each_letter(self.alphabet.numeration, 0, |code| {
            code.set("state", &code.item("steps", &format!("state * {} + letter", self.alphabet.letters())));
        });
        Some(code.item("outputs", "state") + if self.about == About::Outcomes { " == 1" } else { "" })
    }
}

impl Graph {
    /// `None` if values may be far longer than the axes.
    pub fn new(dfa: Dfa, scale: Scale) -> Option<Graph> {
        let mut graph = Graph { dfa: dfa.into(), scale, lead: 0 };
        let mut states = vec![graph.dfa.start()];
        for lead in 0..LONGEST_LEAD {
            let steps = states.iter().flat_map(|&state| graph.steps(state, 0));
            states = steps.filter(|&(digit, _)| lead > 0 || digit > 0).map(|(_, to)| to).collect();
            states.sort_unstable();
            states.dedup();
            if states.is_empty() {
                graph.lead = lead;
                return Some(graph);
            }
        }
        None
    }

    /// How many letters the axes alone have.
    fn axis_letters(&self) -> usize {
        self.dfa.alphabet().letters() / self.dfa.numeration().radix()
    }

    /// Each digit of the value that can stand beside a letter of the axes, and the state that they lead to.
    fn steps(&self, state: State, letter: usize) -> impl Iterator<Item = (i64, State)> {
        let targets = self.dfa.row(state)[letter..].iter().step_by(self.axis_letters()).copied();
        (0..).zip(targets).filter(|&(_, to)| to != DEAD)
    }

    fn table(&self) -> Vec<State> {
        (0..self.dfa.states() as State).flat_map(|state| self.dfa.row(state)).copied().collect()
    }
}

impl Pattern for Graph {
    fn kind(&self) -> Kind {
        Kind::Automaton
    }

    fn size(&self) -> usize {
        4 + size_of_table(&self.table())
    }

    fn at(&self, point: &[Integer], interpreter: &mut Interpreter) -> Option<Integer> {
        interpreter.meter.tick(2 * steps_to_read(point)).ok()?;
        let word = [vec![0; self.lead], self.dfa.alphabet().word(point)?].concat();
        // Forward for the states that can be reached, and then back along the one path that is accepted.
        let mut trail = vec![(self.dfa.start(), 0, 0)];
        let mut layer = 0..1;
        for letter in word {
            for from in layer.clone() {
                for (digit, to) in self.steps(trail[from].0, letter) {
                    if trail[layer.end..].iter().all(|known| known.0 != to) {
                        trail.push((to, from, digit as u8));
                    }
                }
            }
            layer = layer.end..trail.len();
        }
        let last = layer.find(|&at| self.dfa.accepts(trail[at].0))?;
        let digits =
            std::iter::successors(Some(last), |&at| Some(trail[at].1)).take_while(|&at| at > 0).map(|at| trail[at].2);
        Some(match self.scale {
            Scale::Plain => self.dfa.numeration().number(digits),
            Scale::Ones => digits.filter(|&digit| digit == 1).count().into(),
        })
    }

    fn statement(&self, naming: Naming) -> Statement {
        let value = if self.scale == Scale::Plain { "v" } else { "2 ** v - 1" };
        let (alphabet, next) = (self.dfa.alphabet(), self.table());
        let size = described(alphabet, &[naming.axes, &[value.to_owned()]].concat(), &next);
        let note = |state: usize| self.dfa.accepts(state as State).then_some(LawText::StateAccepts);
        Statement {
            headline: LawText::ValueAccepted { call: naming.call(), size }.into(),
            details: rows(alphabet, &next, LawText::MissingStepRejects, note),
        }
    }

    fn claim(&self, _: &Budget) -> Result<Option<Claim>> {
        Ok(Some(Claim::Automaton(self.dfa.clone(), self.scale)))
    }

    fn write(&self, code: &mut Code) -> Option<String> {
        let (states, letters) = (self.dfa.states(), self.dfa.alphabet().letters());
        code.table("steps", self.table().into_iter().map(i64::from).collect());
        code.table("outputs", (0..states as State).map(|state| self.dfa.accepts(state).into()).collect());
        // For each state, 1 more than the value so far on the way there, or 0 if there is none.
        code.array("terms", states);
        code.set(&code.place("terms", "1"), "1");
        code.each_letter(self.dfa.numeration(), self.lead, |code| {
            code.array("sums", states);
            code.count("state", states, |code| {
                code.count("digit", self.dfa.numeration().radix(), |code| {
                    let known = code.place("terms", "state");
                    let to =
                        code.item("steps", &format!("state * {letters} + digit * {} + letter", self.axis_letters()));
                    let added = if self.scale == Scale::Plain { "digit * weight" } else { "digit" };
                    code.when(&format!("{known} > 0"), |code| {
                        code.set(&code.place("sums", &to), &format!("{known} + {added}"))
                    });
                });
            });
            code.count("state", states, |code| code.set(&code.place("terms", "state"), &code.place("sums", "state")));
        });
        code.variable("last", "0");
        code.count("state", states, |code| {
            code.set("last", &format!("last + {} * {}", code.item("outputs", "state"), code.place("terms", "state")));
        });
        Some("last - 1".to_owned())
    }
}
