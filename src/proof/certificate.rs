//! The file that lets a proof be made again without any search. docs/proofs.md describes the format.

use serde::{Deserialize, Serialize};

use super::measure::Measure;
use crate::automata::{Alphabet, Dfa, Linear, Numeration, State, Track};
use crate::base::message::{ProofText, TitleText};
use crate::base::{Budget, Error, Integer, Message, Result, Source};
use crate::law::{About, Claim, Scale, in_language};
use crate::rules::{Query, Rules, Type};

const FORMAT: &str = "sprague certificate";
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Certificate {
    format: String,
    version: u64,
    rules: Vec<RuleFile>,
    pub position: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub misere: bool,
    /// The condition on the axes that the laws are restricted to. A reader that ignores it only tries to prove more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub domain: Option<String>,
    pub proofs: Vec<Proof>,
}

#[derive(Serialize, Deserialize)]
struct RuleFile {
    name: String,
    text: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Proof {
    pub about: About,
    #[serde(flatten)]
    pub argument: Argument,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "method", rename_all = "kebab-case")]
pub(crate) enum Argument {
    /// The law follows from the theorems of built-in games as they stand.
    Theorem {
        law: WrittenLaw,
    },
    /// By the Guy-Smith theorem or a repeated window, which need the first values.
    Period {
        preperiod: usize,
        period: usize,
    },
    /// The values are those up to the end of the first period.
    ArithmeticPeriod {
        values: Vec<u32>,
        period: usize,
        saltus: u32,
    },
    Induction {
        law: WrittenLaw,
        induction: Induction,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Induction {
    pub about: About,
    pub games: Vec<CertifiedGame>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct CertifiedGame {
    pub position: String,
    pub law: WrittenLaw,
    /// For each component, the weight of each axis and then the constant.
    measure: Vec<Vec<String>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum WrittenLaw {
    Formula(String),
    Automaton { numeration: Numeration, tracks: usize, scale: Scale, accepting: Vec<State>, steps: Vec<Vec<State>> },
}

impl Certificate {
    pub fn new(
        rules: &Rules,
        (position, misere): (String, bool),
        proofs: impl IntoIterator<Item = (About, Argument)>,
    ) -> Certificate {
        let file = |source: &Source| RuleFile { name: source.name().to_owned(), text: source.text().to_owned() };
        let proofs = proofs.into_iter().map(|(about, argument)| Proof { about, argument }).collect();
        Certificate {
            format: FORMAT.to_owned(),
            version: VERSION,
            rules: rules.sources().iter().map(file).collect(),
            position,
            misere,
            domain: None,
            proofs,
        }
    }

    pub fn read(source: &Source) -> Result<Certificate> {
        let file = || source.name().to_owned();
        let refusal = |why: Message| Error::invalid(ProofText::NotCertificate { file: file(), why });
        let malformed = |error: serde_json::Error| refusal(Message::Verbatim(error.to_string()));
        let json: serde_json::Value = serde_json::from_str(source.text()).map_err(malformed)?;
        if json["format"] != FORMAT {
            return Err(refusal(ProofText::OtherFormat { format: FORMAT }.into()));
        }
        if json["version"] != VERSION {
            let message = ProofText::OtherVersion { file: file(), found: json["version"].to_string(), known: VERSION };
            return Err(Error::invalid(message).hint(ProofText::NewerMayRead));
        }
        serde_json::from_value(json).map_err(malformed)
    }

    pub fn text(&self) -> String {
        serde_json::to_string(self).expect("it has only strings as keys") + "\n"
    }

    pub fn sources(&self) -> Vec<Source> {
        self.rules.iter().map(|file| Source::new(&file.name, &file.text)).collect()
    }
}

impl Induction {
    /// Each game comes as its text, its number of axes and its law.
    pub fn new(about: About, games: Vec<(String, usize, WrittenLaw)>, measure: &Measure) -> Induction {
        let game = |(member, (position, axes, law)): (usize, (String, usize, WrittenLaw))| {
            let numbers = |form: &Linear| {
                (0..axes as Track)
                    .map(|axis| form.coefficient(axis))
                    .chain([form.constant.clone()])
                    .map(|number| number.to_string())
                    .collect()
            };
            CertifiedGame {
                position,
                law,
                measure: measure.0.iter().map(|component| numbers(&component[member])).collect(),
            }
        };
        Induction { about, games: games.into_iter().enumerate().map(game).collect() }
    }
}

impl CertifiedGame {
    /// The measure of some games, in their order.
    pub fn measure(games: &[&CertifiedGame]) -> Result<Measure> {
        let form = |numbers: &Vec<String>| {
            let mut numbers: Vec<Integer> = numbers.iter().map(|number| number.parse()).collect::<Result<_>>()?;
            let constant = Linear::number(numbers.pop().unwrap_or_default());
            Ok(&Linear::weighted(numbers) + &constant)
        };
        let components = games.iter().map(|game| game.measure.len()).max().unwrap_or(0);
        let component = |index: usize| games.iter().filter_map(|game| game.measure.get(index)).map(form).collect();
        (0..components).map(component).collect::<Result<_>>().map(Measure)
    }
}

impl WrittenLaw {
    pub fn new(claim: &Claim, axes: &[String]) -> Option<WrittenLaw> {
        match claim {
            Claim::Formula(formula) => in_language(&formula.expr, axes).map(WrittenLaw::Formula),
            Claim::Automaton(dfa, scale) => Some(WrittenLaw::Automaton {
                numeration: dfa.numeration(),
                tracks: dfa.tracks().len(),
                scale: *scale,
                accepting: (0..dfa.states() as State).filter(|&state| dfa.accepts(state)).collect(),
                steps: (0..dfa.states() as State).map(|state| dfa.row(state).to_vec()).collect(),
            }),
        }
    }

    /// A formula is read without the user's rules, so that none of its functions is hidden.
    pub fn claim(&self, about: About, query: &Query, budget: &Budget) -> Result<Claim> {
        match self {
            WrittenLaw::Formula(text) => {
                let kind = if about == About::Values { Type::Int } else { Type::Bool };
                Rules::default().formula(TitleText::Law, text, &query.axes, &kind, budget).map(Claim::Formula)
            }
            WrittenLaw::Automaton { numeration, tracks, scale, accepting, steps } => {
                if !numeration.is_well_formed() || *tracks != query.axes.len() + usize::from(about == About::Values) {
                    return Err(Error::invalid(ProofText::MalformedAutomaton));
                }
                let accepting: foldhash::HashSet<State> = accepting.iter().copied().collect();
                let accepts: Vec<bool> = (0..steps.len() as State).map(|state| accepting.contains(&state)).collect();
                let dfa = Dfa::from_table(
                    Alphabet::new(*numeration, 0..*tracks as Track)?,
                    &steps.concat(),
                    &accepts,
                    budget,
                )?;
                Ok(Claim::Automaton(dfa.into(), *scale))
            }
        }
    }
}
