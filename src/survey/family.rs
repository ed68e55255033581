//! A family of games, and its members by number.

use super::Question;
use crate::base::message::{SurveyText, TitleText};
use crate::base::{Budget, Cause, Error, Integer, Result, plain_char};
use crate::rules::{List, Rules, Value, abridged};

/// A ledger keeps each game's line in memory, and so many take gigabytes.
const MOST_GAMES: usize = 1 << 22;

/// A position with parameters, the values that they take, and what to ask of each game.
#[derive(Clone, Debug)]
pub struct Family {
    pub(super) position: String,
    parameters: Vec<Parameter<Written>>,
    pub(super) condition: Option<String>,
    pub(super) question: Option<Question>,
    pub(super) upto: Option<Integer>,
    pub(super) is_misere: bool,
}

#[derive(Clone, Debug)]
struct Parameter<V> {
    name: String,
    values: V,
}

/// The values of a parameter, as they were typed.
#[derive(Clone, Debug)]
enum Written {
    Values(String),
    Codes(String),
}

impl Family {
    /// The free variables that [`Family::each`] does not name stay axes.
    pub fn new(position: &str) -> Family {
        Family {
            position: position.to_owned(),
            parameters: Vec::new(),
            condition: None,
            question: None,
            upto: None,
            is_misere: false,
        }
    }

    /// The octal games that fit a pattern such as `0.xyz`, in which each letter after `f`, or `?`, is any octal digit.
    pub fn octal(pattern: &str) -> Family {
        Family {
            parameters: vec![Parameter { name: "code".to_owned(), values: Written::Codes(pattern.to_owned()) }],
            ..Family::new("octal(n, code)")
        }
    }

    /// The subtraction games of all sets, but the empty one, within a range such as `1..12` or a list.
    pub fn subtraction(within: &str) -> Family {
        Family::new("subtraction(n, amounts)").each("amounts", &format!("subsets({within})"))
    }

    /// Lets a parameter run over a range such as `1..20`, over a list expression, or over the `subsets(...)` of either
    /// that are not empty. The last parameter varies fastest.
    pub fn each(mut self, name: &str, values: &str) -> Family {
        self.parameters.push(Parameter { name: name.trim().to_owned(), values: Written::Values(values.to_owned()) });
        self
    }

    /// Keeps the games whose parameters meet a condition.
    pub fn filter(self, condition: &str) -> Family {
        Family { condition: Some(condition.to_owned()), ..self }
    }

    /// Without this, a game without axes is solved. One with axes is asked for its law; or, with [`Family::upto`], for
    /// its period if it has one axis and for its summary otherwise.
    pub fn asking(self, question: Question) -> Family {
        Family { question: Some(question), ..self }
    }

    /// The last value of each axis, for a period or a summary.
    pub fn upto(self, last: impl Into<Integer>) -> Family {
        Family { upto: Some(last.into()), ..self }
    }

    /// The same games in misère play.
    pub fn misere(self) -> Family {
        Family { is_misere: true, ..self }
    }
}

enum Values {
    Range {
        from: Integer,
        count: usize,
    },
    Listed {
        items: List,
        /// Whether they were written with strings, and so are shown as such.
        is_textual: bool,
    },
    Subsets(Box<Values>),
    Codes(Vec<char>),
}

fn is_any_digit(c: char) -> bool {
    c == '?' || c.is_ascii_alphabetic() && !c.is_ascii_hexdigit()
}

impl Values {
    fn read(written: &Written, rules: &Rules, budget: &Budget) -> Result<Values> {
        let text = match written {
            Written::Codes(pattern) => {
                let pattern: Vec<char> = pattern.trim().chars().map(plain_char).collect();
                if !pattern.iter().all(|&c| c.is_ascii_alphanumeric() || c == '.' || c == '?') {
                    return Err(Error::invalid(SurveyText::BadPattern));
                }
                return Ok(Values::Codes(pattern));
            }
            Written::Values(text) => text.trim(),
        };
        match text.strip_prefix("subsets(").and_then(|inner| inner.strip_suffix(')')) {
            Some(inner) => Ok(Values::Subsets(Box::new(Values::range_or_list(inner, rules, budget)?))),
            None => Values::range_or_list(text, rules, budget),
        }
    }

    fn range_or_list(text: &str, rules: &Rules, budget: &Budget) -> Result<Values> {
        let ends = text.split_once("..=").or(text.split_once("..")).filter(|_| !text.contains('"'));
        let Some((from, to)) = ends else {
            return Ok(Values::Listed {
                items: rules.items(TitleText::Values, text, budget)?,
                is_textual: text.contains('"'),
            });
        };
        let (from, to) = (rules.number(TitleText::Range, from, budget)?, rules.number(TitleText::Range, to, budget)?);
        let count = (to - &from + 1).max(Integer::ZERO).clamped(usize::MAX);
        Ok(Values::Range { from, count })
    }

    /// Saturates.
    fn len(&self) -> usize {
        let power = |base: usize, exponent: usize| base.saturating_pow(exponent.min(usize::BITS as usize) as u32);
        match self {
            Values::Range { count, .. } => *count,
            Values::Listed { items, .. } => items.len(),
            Values::Subsets(items) => power(2, items.len()) - 1,
            Values::Codes(pattern) => power(8, pattern.iter().filter(|&&c| is_any_digit(c)).count()),
        }
    }

    fn value(&self, index: usize) -> Value {
        match self {
            Values::Range { from, .. } => Value::Int(from + Integer::from(index)),
            Values::Listed { items, .. } => items[index].clone(),
            Values::Subsets(items) => Value::List(subset(index).map(|item| items.value(item)).collect()),
            Values::Codes(pattern) => Value::List(code(pattern, index).into_iter().map(u32::from).collect()),
        }
    }

    /// The value as text that reads back.
    fn text(&self, index: usize) -> String {
        match self {
            Values::Range { from, .. } => (from + Integer::from(index)).to_string(),
            Values::Listed { items, is_textual } => {
                let mut written = String::new();
                // Writing to a string cannot fail.
                let _ = items[index].write(&mut written, *is_textual);
                written
            }
            Values::Subsets(items) => {
                format!("[{}]", subset(index).map(|item| items.text(item)).collect::<Vec<_>>().join(", "))
            }
            Values::Codes(pattern) => format!("\"{}\"", String::from_iter(code(pattern, index))),
        }
    }
}

/// The items of a subset, by their places. The empty one has no index.
fn subset(index: usize) -> impl Iterator<Item = usize> {
    let members = index + 1;
    (0..=members.ilog2() as usize).filter(move |item| members >> item & 1 == 1)
}

fn code(pattern: &[char], mut index: usize) -> Vec<char> {
    let mut code = pattern.to_vec();
    for digit in code.iter_mut().rev().filter(|c| is_any_digit(**c)) {
        *digit = char::from(b'0' + (index % 8) as u8);
        index /= 8;
    }
    code
}

/// The choices of all the parameters.
pub(super) struct Choices {
    parameters: Vec<Parameter<Values>>,
    pub count: usize,
}

impl Choices {
    pub fn new(family: &Family, rules: &Rules, budget: &Budget) -> Result<Choices> {
        let mut parameters: Vec<Parameter<Values>> = Vec::new();
        for Parameter { name, values: written } in &family.parameters {
            let values = Values::read(written, rules, budget)?;
            let shown = abridged(name.clone());
            if values.len() == 0 {
                return Err(Error::invalid(SurveyText::ParameterWithoutValue { name: shown }));
            }
            if parameters.iter().any(|earlier| earlier.name == *name) {
                return Err(Error::invalid(SurveyText::ParameterTwice { name: shown }));
            }
            let (_, are_used) = rules.substituted(&family.position, &[(name, String::new())], budget)?;
            if are_used == [false] {
                return Err(Error::invalid(SurveyText::UnusedParameter { name: shown }));
            }
            parameters.push(Parameter { name: name.clone(), values });
        }
        let count = parameters.iter().map(|parameter| parameter.values.len()).fold(1, usize::saturating_mul);
        if count > MOST_GAMES {
            let error = Error::new(Cause::Size, SurveyText::TooManyGames { most: MOST_GAMES });
            return Err(error.hint(SurveyText::SplitFamily));
        }
        Ok(Choices { parameters, count })
    }

    pub fn names(&self) -> Vec<&str> {
        self.parameters.iter().map(|parameter| parameter.name.as_str()).collect()
    }

    /// Each parameter with its value as text.
    pub fn at(&self, index: usize) -> Vec<(&str, String)> {
        self.names().into_iter().zip(self.chosen(index, Values::text)).collect()
    }

    pub fn values(&self, index: usize) -> Vec<Value> {
        self.chosen(index, Values::value)
    }

    fn chosen<T>(&self, mut index: usize, read: fn(&Values, usize) -> T) -> Vec<T> {
        let mut chosen = Vec::new();
        for Parameter { values, .. } in self.parameters.iter().rev() {
            chosen.push(read(values, index % values.len()));
            index /= values.len();
        }
        chosen.reverse();
        chosen
    }
}
