//! Sparse losing sets, and long runs of one value, whose members or starts follow a linear recurrence.

use super::algebra::{combination, spelled};
use super::{About, Code, Naming, Pattern, Period, Sample, Shared, in_language, listed, shared};
use crate::base::{Budget, Integer, Result};
use crate::rules::Interpreter;
use crate::rules::program::Expr;

const MOST_TERMS: usize = 400;
const LONGEST_LAG: usize = 32;
const LARGEST_DIVISOR: i64 = 32;
const HIGHEST_FULL_ORDER: usize = 8;
/// A recurrence must hold for this many more terms than it has unknowns.
const SPARE_TERMS: usize = 3;
/// Terms are walked one by one, so they must pass 10^18 within this many.
const MOST_STEPS: usize = 2000;
const MOST_BITS: usize = 1 << 14;

/// Increasing numbers: the first few, and then each a combination of those before it.
struct Sequence {
    first: Vec<i64>,
    /// A factor for each distance back.
    lags: Vec<(usize, i64)>,
    constant: i64,
    /// The combination is divided by this, and rounded down.
    divisor: i64,
}

struct Runs {
    about: About,
    marks: Sequence,
    /// The value of the run that starts at each mark. Without it, the marks themselves are the lost positions.
    values: Option<Period>,
}

pub(super) fn guess(sample: &Sample, _: &Budget) -> Result<Vec<Shared>> {
    if sample.axes != 1 {
        return Ok(Vec::new());
    }
    let about = sample.about;
    let lost = sample.inside().filter(|&(_, outcome)| outcome == 1 && about == About::Outcomes);
    let lost: Vec<i64> = lost.map(|(at, _)| at as i64).take(MOST_TERMS).collect();
    let sparse = Sequence::fitted(&lost).into_iter().map(|marks| Runs { about, marks, values: None });
    let (starts, cells): (Vec<i64>, Vec<u32>) =
        sample.changes().map(|(at, value)| (at as i64, value)).take(MOST_TERMS).unzip();
    let values = Period::fitted(&Sample { about, axes: 1, side: cells.len(), cells });
    let marks = if values.is_some() { Sequence::fitted(&starts) } else { Vec::new() };
    let runs = marks.into_iter().map(|marks| Runs { about, marks, values: values.clone() });
    Ok(sparse.chain(runs).map(shared).collect())
}

impl Sequence {
    /// The best of each form, since a few terms may fit both.
    fn fitted(terms: &[i64]) -> Vec<Sequence> {
        let singles = (1..=LONGEST_LAG).map(|lag| vec![lag]);
        let pairs = (2..=LONGEST_LAG).flat_map(|far| (1..far.min(5)).map(move |near| vec![near, far]));
        let all = (3..=HIGHEST_FULL_ORDER).map(|order| (1..=order).collect());
        let lag_sets = singles.chain(pairs).chain(all).filter(|_| terms.len() < MOST_TERMS);
        let found = lag_sets.filter_map(|lags| Sequence::with_lags(terms, &lags));
        let linear = found.filter(Sequence::grows_fast).min_by_key(Sequence::size);
        linear.into_iter().chain(Sequence::with_ratio(terms).filter(Sequence::grows_fast)).collect()
    }

    fn with_lags(terms: &[i64], lags: &[usize]) -> Option<Sequence> {
        let longest = *lags.last()?;
        let rows = terms.len().checked_sub(lags.len() + 1 + SPARE_TERMS).filter(|&from| from >= longest)?..terms.len();
        let lagged = lags.iter().map(|lag| rows.clone().map(|at| terms[at - lag]).collect());
        let mut factors = combination(&lagged.chain([vec![1; rows.len()]]).collect::<Vec<_>>(), &terms[rows.clone()])?;
        let constant = factors.pop()?;
        let lags: Vec<(usize, i64)> = lags.iter().copied().zip(factors).filter(|lag| lag.1 != 0).collect();
        let next = |at: usize| constant + lags.iter().map(|(lag, factor)| terms[at - lag] * factor).sum::<i64>();
        let from = (longest..terms.len()).rfind(|&at| next(at) != terms[at]).map_or(longest, |at| at + 1);
        Some(Sequence { first: terms[..from].to_vec(), lags, constant, divisor: 1 })
    }

    /// Each term a fraction of the last, as in games where at most a part of the heap may be taken.
    fn with_ratio(terms: &[i64]) -> Option<Sequence> {
        let (&[.., before, last], from) = (terms, terms.len().min(3)) else { return None };
        (2..=LARGEST_DIVISOR).filter(|_| terms.len() >= from + 3 * SPARE_TERMS).find_map(|divisor| {
            let factor = (divisor * last + before / 2) / before;
            let constant = terms[from - 1..].windows(2).map(|pair| divisor * pair[1] - factor * pair[0]).max()?;
            let follows = |at: usize| (factor * terms[at - 1] + constant).div_euclid(divisor) == terms[at];
            let from =
                Some((1..terms.len()).rfind(|&at| !follows(at)).map_or(1, |at| at + 1)).filter(|&own| own <= from)?;
            (constant.abs() <= 4 * divisor).then(|| Sequence {
                first: terms[..from].to_vec(),
                lags: vec![(1, factor)],
                constant,
                divisor,
            })
        })
    }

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

    fn grows_fast(&self) -> bool {
        self.terms().take(MOST_STEPS).any(|term| term.bit_length() > 64)
    }

    fn size(&self) -> usize {
        self.first.len() + 3 * self.lags.len() + usize::from(self.constant != 0) + 2 * usize::from(self.divisor > 1)
    }

    fn statement(&self) -> String {
        let lagged = self.lags.iter().map(|(lag, factor)| (*factor, format!("t(k - {lag})")));
        let next = spelled(lagged.chain([(self.constant, String::new())]));
        let next = if self.divisor == 1 { next } else { format!("({next}) / {}", self.divisor) };
        format!("{}, and then t(k) = {next}", listed(self.first.iter()))
    }
}

impl Pattern for Runs {
    fn kind(&self) -> &'static str {
        if self.values.is_some() { "runs" } else { "sequence" }
    }

    fn size(&self) -> usize {
        2 + self.marks.size() + self.values.as_ref().map_or(0, Period::size)
    }

    fn at(&self, point: &[Integer], interpreter: &mut Interpreter) -> Option<Integer> {
        let (index, mark) = self.marks.terms().enumerate().find(|(_, mark)| *mark >= point[0])?;
        match &self.values {
            None => Some(u32::from(mark == point[0]).into()),
            Some(values) => values.at(&[index.checked_sub(usize::from(mark > point[0]))?.into()], interpreter),
        }
    }

    fn statement(&self, naming: Naming) -> String {
        let (n, marks) = (&naming.axes[0], self.marks.statement());
        let Some(values) = &self.values else { return format!("lost exactly when {n} is one of {marks}") };
        let value = in_language(&values.expression(&[Expr::local(0)]), &["k".to_owned()]).unwrap_or_default();
        let claim =
            if self.about == About::Values { format!("{} =", naming.call()) } else { "lost exactly when".into() };
        format!("{claim} {value}, where t(k) <= {n} < t(k + 1)\nfrom t(0) on, t is {marks}")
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
