//! Statements and automata in the language of the theorem prover Walnut.

use std::fmt::Write;
use std::sync::Arc;

use super::dfa::{Alphabet, DEAD, Dfa, State, Track};
use super::linear::Linear;
use super::logic::{Decider, Kind, Logic};
use super::numeration::Numeration;
use crate::base::{Integer, Message, Result};

/// All names begin with it, since Walnut keeps those of all its users' scripts in one place.
const PREFIX: &str = "sprague";
/// That a system which Walnut has only from our files counts and adds as it should, by induction on y.
const ADDITION_IS_RIGHT: [&str; 3] =
    ["Ax x+0=x", "Ax,y x+1=y <=> (x<y & ~(Ez x<z & z<y))", "Ax,y,z,s,t (s=y+1 & t=z+1) => (x+y=z <=> x+s=t)"];

/// Walnut's own name for a numeration.
pub(crate) fn walnut_system(numeration: Numeration) -> Option<String> {
    match numeration {
        Numeration::Base(base) => Some(format!("msd_{base}")),
        Numeration::ZECKENDORF => Some("msd_fib".to_owned()),
        Numeration::PELL => Some("msd_pell".to_owned()),
        _ => None,
    }
}

/// `system` stands for each track. Walnut starts in state 0.
pub(crate) fn walnut_automaton(dfa: &Dfa, system: &str) -> String {
    let mut text = vec![system; dfa.tracks().len()].join(" ") + "\n";
    for state in dfa.start()..dfa.states() as State {
        // Writing to a string cannot fail.
        let _ = writeln!(text, "\n{} {}", state - dfa.start(), u8::from(dfa.accepts(state)));
        for (letter, to) in dfa.row(state).iter().enumerate().filter(|(_, to)| **to != DEAD) {
            let digits: Vec<String> = dfa.alphabet().digits(letter).map(|digit| digit.to_string()).collect();
            let _ = writeln!(text, "{} -> {}", digits.join(" "), to - 1);
        }
    }
    text
}

/// A file of commands, and the automata that it reads.
pub(crate) struct WalnutScript {
    system: String,
    commands: String,
    /// Older versions of Walnut read no comments, so these get a file of their own.
    notes: String,
    /// Each with its path in Walnut's folder.
    files: Vec<(String, String)>,
    named: Vec<(Arc<Dfa>, String)>,
}

/// Walnut takes the variables of a definition in the order of their names, and this is the order of the tracks.
fn variable(track: Track) -> String {
    match u8::try_from(track) {
        Ok(first @ 0..20) => char::from(b'a' + first).to_string(),
        _ if track > Track::MAX / 2 => format!("z{}", Track::MAX - track),
        _ => format!("x{track}"),
    }
}

/// The terms that are added, and those that are taken away, since Walnut has no negative numbers.
fn sides(form: &Linear) -> [String; 2] {
    [1, -1].map(|sign| {
        let term = |(track, factor): (Track, &Integer)| match factor * sign {
            factor if factor == Integer::ONE => Some(variable(track)),
            factor => (!factor.is_negative()).then(|| format!("{factor}*{}", variable(track))),
        };
        let constant = Some(&form.constant * sign).filter(|constant| *constant > Integer::ZERO);
        let terms: Vec<String> = form.terms().filter_map(term).chain(constant.map(|own| own.to_string())).collect();
        if terms.is_empty() { "0".to_owned() } else { terms.join("+") }
    })
}

impl WalnutScript {
    pub fn new(decider: &mut Decider) -> Result<WalnutScript> {
        let (numeration, (commands, notes, files, named)) = (decider.numeration, Default::default());
        let known = walnut_system(numeration);
        let mut script =
            WalnutScript { system: known.clone().unwrap_or(format!("msd_{PREFIX}")), commands, notes, files, named };
        if known.is_none() {
            let digits: Vec<String> = (0..numeration.radix()).map(|digit| digit.to_string()).collect();
            let digits = format!("{{{}}}", digits.join(","));
            let numbers = Dfa::everything(Alphabet::new(numeration, [0])?, decider.budget)?;
            let sums = decider.automaton(&Logic::equal(&(&Linear::track(0) + &Linear::track(1)), &Linear::track(2)))?;
            for (ending, dfa) in [("", &numbers), ("_addition", &*sums)] {
                script.files.push((format!("Custom Bases/msd_{PREFIX}{ending}.txt"), walnut_automaton(dfa, &digits)));
            }
            for (number, statement) in ADDITION_IS_RIGHT.iter().enumerate() {
                script.command("eval", &format!("addition{}", number + 1), statement);
            }
        }
        Ok(script)
    }

    pub fn note(&mut self, note: impl Into<Message>) {
        self.notes += &format!("{}\n", note.into().in_english());
    }

    /// A form in the variables of the commands.
    pub fn written(form: &Linear) -> String {
        match sides(form) {
            [added, taken] if taken == "0" => added,
            [added, taken] => format!("{added}-({taken})"),
        }
    }

    fn command(&mut self, verb: &str, name: &str, statement: &str) {
        self.commands += &format!("{verb} {PREFIX}_{name} \"?{} {statement}\";\n", self.system);
    }

    /// From here on, an automaton is known by a statement that is true of the same numbers.
    pub fn define(&mut self, name: &str, dfa: &Arc<Dfa>, statement: &Logic) {
        let unread = dfa.tracks().iter().filter(|&&track| statement.tracks().all(|own| own != track));
        let all: Vec<String> =
            unread.map(|&track| format!("{0}={0}", variable(track))).chain([self.text(statement)]).collect();
        // Walnut cannot call a definition without variables.
        let text = if dfa.tracks().is_empty() { format!("({})", all.join(" & ")) } else { format!("${PREFIX}_{name}") };
        if !dfa.tracks().is_empty() {
            self.command("def", name, &all.join(" & "));
        }
        self.named.push((dfa.clone(), text));
    }

    /// A command that prints TRUE if no numbers make all the statements true.
    pub fn deny(&mut self, name: &str, statements: impl IntoIterator<Item = Logic>) {
        let statement = Logic::exists(|_| true, statements);
        let text = self.text(&statement);
        self.command("eval", name, &format!("~({text})"));
    }

    /// The commands come first.
    pub fn files(self) -> Vec<(String, String)> {
        let commands = (format!("Command Files/{PREFIX}.txt"), self.commands);
        [vec![commands, (format!("Command Files/{PREFIX}_notes.txt"), self.notes)], self.files].concat()
    }

    fn name_of(&mut self, dfa: &Arc<Dfa>) -> String {
        let is_written = |name: &String| name.starts_with(&format!("${PREFIX}_automaton"));
        let mut known = self.named.iter().filter(|(own, name)| Arc::ptr_eq(own, dfa) || is_written(name) && own == dfa);
        if let Some((_, name)) = known.next_back() {
            return name.clone();
        }
        let name = format!("{PREFIX}_automaton{}", self.named.iter().filter(|(_, name)| is_written(name)).count() + 1);
        self.files.push((format!("Automata Library/{name}.txt"), walnut_automaton(dfa, &self.system)));
        self.named.push((dfa.clone(), format!("${name}")));
        format!("${name}")
    }

    /// It binds as tightly as a comparison does.
    fn text(&mut self, statement: &Logic) -> String {
        if let Some(holds) = statement.as_truth() {
            return format!("0={}", u8::from(!holds));
        }
        let mut joined = |inner: &[Logic], sign| inner.iter().map(|one| self.text(one)).collect::<Vec<_>>().join(sign);
        match statement.kind() {
            Kind::Zero(form) => sides(form).join("="),
            Kind::Natural(form) => sides(form).join(">="),
            Kind::Multiple(form, modulus) => {
                let residue = |number: &Integer| number.div_rem_floor(modulus).1;
                let terms = form.terms().map(|(track, factor)| &Linear::track(track) * &residue(factor));
                let natural = terms.fold(Linear::number(residue(&form.constant)), |sum, term| &sum + &term);
                format!("(Ey {}={modulus}*y)", sides(&natural)[0])
            }
            Kind::Not(inner) => format!("~({})", self.text(inner)),
            Kind::Any(inner) => format!("({})", joined(inner, " | ")),
            Kind::All(hidden, inner) if hidden.is_empty() => format!("({})", joined(inner, " & ")),
            Kind::All(hidden, inner) => {
                let hidden: Vec<String> = hidden.iter().map(|&track| variable(track)).collect();
                format!("(E{} {})", hidden.join(","), joined(inner, " & "))
            }
            Kind::Holds(dfa, tracks) if tracks.is_empty() => self.name_of(dfa),
            Kind::Holds(dfa, tracks) => {
                let arguments: Vec<String> = tracks.iter().map(|&track| variable(track)).collect();
                format!("{}({})", self.name_of(dfa), arguments.join(","))
            }
        }
    }
}
