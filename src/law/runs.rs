//! Sparse losing sets, and long runs of one value, whose members or starts follow a linear recurrence.

use super::statement::{listed, spelled};
use super::{Code, Kind, Naming, Pattern, Period, Statement, Written, in_language, simplified};
use crate::base::message::LawText;
use crate::base::{Integer, Message};
use crate::rules::Interpreter;
use crate::rules::program::Expr;

/// Terms are walked one by one, so they must pass 10^18 within this many.
const MOST_STEPS: usize = 2000;
const MOST_BITS: usize = 1 << 14;

/// Increasing numbers: the first few, and then each a combination of those before it.
pub(crate) struct Sequence {
    pub first: Vec<i64>,
    /// A factor for each distance back.
    pub lags: Vec<(usize, i64)>,
    pub constant: i64,
    /// The combination is divided by this, and rounded down.
    pub divisor: i64,
}

pub(crate) struct Runs {
    pub marks: Sequence,
    /// The value of the run that starts at each mark. Without it, the marks themselves are the lost positions.
    pub values: Option<Period>,
}

impl Sequence {
    /// They end where they stop growing.
    fn terms(&self) -> impl Iterator<Item = Integer> {
        let mut known: Vec<Integer> = Vec::new();
        std::iter::from_fn(move || {
            let lagged = |sum: Integer, &(lag, factor): &(usize, i64)| sum + &known[known.len() - lag] * factor;
            let next = match self.first.get(known.len()) {
                Some(&given) => given.into(),
                None => self.lags.iter().fold(self.constant.into(), lagged).div_rem_floor(&self.divisor.into()).0,
            };
            (known.last() < Some(&next) && next.bit_length() <= MOST_BITS).then(|| known.push(next.clone()))?;
            Some(next)
        })
    }

    pub fn grows_fast(&self) -> bool {
        self.terms().take(MOST_STEPS).any(|term| term.bit_length() > 64)
    }

    pub fn size(&self) -> usize {
        self.first.len() + 3 * self.lags.len() + usize::from(self.constant != 0) + 2 * usize::from(self.divisor > 1)
    }

    fn statement(&self) -> Message {
        let lagged = self.lags.iter().map(|(lag, factor)| (*factor, format!("t(k - {lag})")));
        let next = spelled(lagged.chain([(self.constant, String::new())]));
        let next = if self.divisor == 1 { next } else { format!("({next}) / {}", self.divisor) };
        LawText::Terms { first: listed(self.first.iter()), next }.into()
    }
}

impl Pattern for Runs {
    fn kind(&self) -> Kind {
        if self.values.is_some() { Kind::Runs } else { Kind::Sequence }
    }

    fn size(&self) -> usize {
        2 + self.marks.size() + self.values.as_ref().map_or(0, Period::size)
    }

    fn at(&self, point: &[Integer], interpreter: &mut Interpreter) -> Option<Integer> {
        let (index, mark) = self.marks.terms().enumerate().find(|(_, mark)| *mark >= point[0])?;
        interpreter.meter.tick(8 + 6 * index).ok()?;
        match &self.values {
            None => Some(u32::from(mark == point[0]).into()),
            Some(values) => values.at(&[index.checked_sub(usize::from(mark > point[0]))?.into()], interpreter),
        }
    }

    fn statement(&self, naming: Naming) -> Statement {
        let (axis, terms) = (naming.axes[0].clone(), self.marks.statement());
        let Some(values) = &self.values else { return Statement::new(LawText::LostAtTerms { axis, terms }) };
        let value = in_language(&values.expression(&[Expr::local(0)]), &["k".to_owned()]).unwrap_or_default();
        Statement::new(LawText::InRun { law: naming.stating(value).into(), axis }).and(LawText::RunsStart { terms })
    }

    /// The helper walks along the terms, with the next few as its arguments.
    fn written(&self, naming: Naming, helper: &str, _: &mut Interpreter) -> Option<Written> {
        let Sequence { first, lags, constant, divisor } = &self.marks;
        let names: Vec<String> = ('a'..='z').map(String::from).filter(|name| name != "n" && name != helper).collect();
        let names = names.get(..first.len())?;
        let lagged = lags.iter().map(|(lag, factor)| (*factor, names[names.len() - lag].clone()));
        let next = spelled(lagged.chain([(*constant, String::new())]));
        let next = if *divisor == 1 { next } else { format!("({next}) / {divisor}") };
        let onward = format!("{helper}(n, {})", [&names[1..], &[next]].concat().join(", "));
        let starts: Vec<String> = first.iter().map(i64::to_string).collect();
        let call = format!("{helper}({}, {})", naming.axes[0], starts.join(", "));
        let (formula, body) = match &self.values {
            None => (call, format!("n == a or n > a and {onward}")),
            Some(values) => (
                in_language(&simplified(&values.expression(&[Expr::local(0)])), &[call])?,
                format!("if n < a then -1 else 1 + {onward}"),
            ),
        };
        Some(Written { formula, definitions: format!("let {helper}(n, {}) = {body}", names.join(", ")) })
    }

    fn marks(&self) -> Vec<Integer> {
        self.marks.terms().take_while(|term| term.bit_length() < 63).collect()
    }

    fn write(&self, code: &mut Code) -> Option<String> {
        let Sequence { first, lags, constant, divisor } = &self.marks;
        let (n, kept) = (code.axis(0), first.len());
        code.table("first", first.clone());
        code.array("terms", kept);
        code.variable("place", "-1");
        if self.values.is_none() {
            code.variable("last", "-1");
        }
        code.variable("mark", &first[0].to_string());
        code.repeat(&format!("mark <= {n}"), |code| {
            code.set("place", "place + 1");
            if self.values.is_none() {
                code.set("last", "mark");
            }
            code.set(&code.place("terms", &format!("place % {kept}")), "mark");
            let back = |lag: &usize| code.place("terms", &format!("(place + {}) % {kept}", kept + 1 - lag));
            let next =
                spelled(lags.iter().map(|(lag, factor)| (*factor, back(lag))).chain([(*constant, String::new())]));
            code.set(
                "mark",
                &if *divisor == 1 { next } else { code.quotient(&format!("({next})"), &divisor.to_string()) },
            );
            code.when(&format!("place + 1 < {kept}"), |code| code.set("mark", &code.item("first", "place + 1")));
        });
        match &self.values {
            None => Some(format!("last == {n}")),
            Some(values) => code.expression_of(&values.expression(&[Expr::local(0)]), &["place".to_owned()]),
        }
    }
}
