//! The file that lets a proof be made again without any search. docs/proofs.md describes the format.

use serde::{Deserialize, Serialize};

use super::abstraction::Confinement;
use super::measure::{Component, Measure};
use super::quotient::WrittenQuotient;
use super::translate::Amounts;
use crate::automata::{Alphabet, Dfa, Linear, Numeration, State, Track};
use crate::base::message::{ProofText, TitleText};
use crate::base::{Budget, Error, Integer, Message, Result, Source};
use crate::law::{About, Claim, Scale, in_language};
use crate::rules::{Formula, ListQuery, Query, Rules, Type};

const FORMAT: &str = "sprague certificate";
/// A certificate has the first version that has all of its methods, so that an older program can say why it fails.
const VERSIONS: [u64; 2] = [1, 2];
/// What a component of a measure begins with, if it is a rank: from the top, and from the bottom.
const RANKS: [&str; 2] = ["largest", "smallest"];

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
    /// An induction in which remainders have tracks of their own, or large amounts are read by their residues.
    Residues {
        law: WrittenLaw,
        #[serde(flatten)]
        abstraction: Abstraction,
    },
    /// The rule takes from 1 to a slowly rising number, which gives the law.
    RisingLimit,
    /// The law agrees with a table of all the positions that there are.
    Table {
        law: WrittenLaw,
    },
    /// The values are the xor of one function over a list, and this proves that function of a single item.
    Items {
        law: WrittenLaw,
        item: ItemArgument,
    },
    /// The law reads a list through a few folds.
    Folds {
        law: WrittenLaw,
    },
    /// This is the misère quotient of the position.
    Quotient {
        quotient: WrittenQuotient,
    },
    /// The misère quotient of a game on one heap gives its outcomes or its values, and their period.
    QuotientPeriod {
        quotient: WrittenQuotient,
    },
}

/// The proof of a formula that is given apart from it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "method", rename_all = "kebab-case")]
pub(crate) enum ItemArgument {
    Theorem,
    Period { preperiod: usize, period: usize },
    Residues(Abstraction),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Abstraction {
    pub within: Confinement,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amounts: Option<Amounts>,
    /// The games that play reaches, other than the position itself.
    pub others: Vec<OtherGame>,
    /// For each game in the order in which play reaches them.
    pub measures: Vec<WrittenMeasure>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct OtherGame {
    pub position: String,
    pub law: WrittenLaw,
}

/// For each component, the weight of each axis and then the constant; or a word of [`RANKS`] and then a place.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct WrittenMeasure(Vec<Vec<String>>);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Induction {
    pub about: About,
    pub games: Vec<CertifiedGame>,
    /// Whether each value of a small constant of the position has a game of its own, though play changes it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pinned: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct CertifiedGame {
    pub position: String,
    pub law: WrittenLaw,
    pub measure: WrittenMeasure,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum WrittenLaw {
    Formula(String),
    Automaton { numeration: Numeration, tracks: usize, scale: Scale, accepting: Vec<State>, steps: Vec<Vec<State>> },
}

impl Certificate {
    /// `None` without a proof.
    pub fn new(
        rules: &Rules,
        (position, misere): (String, bool),
        domain: Option<String>,
        proofs: Vec<(About, Argument)>,
    ) -> Option<Certificate> {
        let file = |source: &Source| RuleFile { name: source.name().to_owned(), text: source.text().to_owned() };
        let proofs: Vec<Proof> = proofs.into_iter().map(|(about, argument)| Proof { about, argument }).collect();
        (!proofs.is_empty()).then(|| Certificate {
            format: FORMAT.to_owned(),
            version: VERSIONS[usize::from(!proofs.iter().all(|proof| proof.argument.is_in_first_version()))],
            rules: rules.sources().iter().map(file).collect(),
            position,
            misere,
            domain,
            proofs,
        })
    }

    pub fn read(source: &Source) -> Result<Certificate> {
        let file = || source.name().to_owned();
        let refusal = |why: Message| Error::invalid(ProofText::NotCertificate { file: file(), why });
        let malformed = |error: serde_json::Error| refusal(Message::Verbatim(error.to_string()));
        let json: serde_json::Value = serde_json::from_str(source.text()).map_err(malformed)?;
        if json["format"] != FORMAT {
            return Err(refusal(ProofText::OtherFormat { format: FORMAT }.into()));
        }
        if VERSIONS.iter().all(|&version| json["version"] != version) {
            let message =
                ProofText::OtherVersion { file: file(), found: json["version"].to_string(), known: VERSIONS[1] };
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

impl Argument {
    fn is_in_first_version(&self) -> bool {
        let has_rank = |game: &CertifiedGame| game.measure.0.iter().any(|row| WrittenMeasure::rank(row).is_some());
        match self {
            Argument::Theorem { .. } | Argument::Period { .. } | Argument::ArithmeticPeriod { .. } => true,
            Argument::Induction { induction, .. } => !induction.pinned && !induction.games.iter().any(has_rank),
            _ => false,
        }
    }
}

impl WrittenMeasure {
    /// As one member has it.
    pub fn new(measure: &Measure, member: usize, axes: usize) -> WrittenMeasure {
        let row = |component: &Component| match component {
            Component::Sum(forms) => {
                let weights = (0..axes as Track).map(|axis| forms[member].coefficient(axis));
                weights.chain([forms[member].constant.clone()]).map(|number| number.to_string()).collect()
            }
            Component::Rank { from_top, place } => vec![RANKS[usize::from(!from_top)].to_owned(), place.to_string()],
        };
        WrittenMeasure(measure.0.iter().map(row).collect())
    }

    fn rank(row: &[String]) -> Option<Component> {
        let [word, place] = row else { return None };
        let from_top = RANKS.iter().position(|rank| rank == word)? == 0;
        Some(Component::Rank { from_top, place: place.parse().ok()? })
    }

    /// The measure of some games, in their order. A rank is that of the first.
    pub fn read(games: &[&WrittenMeasure]) -> Result<Measure> {
        let form = |numbers: &Vec<String>| {
            let mut numbers: Vec<Integer> = numbers.iter().map(|number| number.parse()).collect::<Result<_>>()?;
            let constant = Linear::number(numbers.pop().unwrap_or_default());
            Ok(&Linear::weighted(numbers) + &constant)
        };
        let component = |index: usize| {
            let rows = || games.iter().filter_map(|game| game.0.get(index));
            let rank = rows().next().and_then(|row| WrittenMeasure::rank(row));
            rank.map_or_else(|| rows().map(form).collect::<Result<_>>().map(Component::Sum), Ok)
        };
        let components = games.iter().map(|game| game.0.len()).max().unwrap_or(0);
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

    /// A law of lists, which is read in the same way as any formula.
    pub fn of_lists(&self, about: About, position: &ListQuery, budget: &Budget) -> Result<Formula> {
        let WrittenLaw::Formula(text) = self else { return Err(Error::invalid(ProofText::MalformedAutomaton)) };
        let kind = if about == About::Values { Type::Int } else { Type::Bool };
        Rules::default().list_formula(TitleText::Law, text, position, &kind, budget)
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
