//! `sprague survey`.

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args};
use sprague::{Census, Error, Family, Ledger, Question, Survey};

use crate::session::{Outcome, Session, printable, remark};
use crate::words::SurveyText;

const MOST_OPEN_GAMES: usize = 5;

#[derive(Args)]
#[command(group(ArgGroup::new("family").required(true).args(["position", "octal", "subtraction"])))]
#[command(after_help = "Examples:
  sprague survey --octal 0.xyz --upto 20000 --out octal.jsonl
  sprague survey --subtraction 1..12 --upto 5000 --where 'len(amounts) == 3'
  sprague survey --octal 0.xy --ask quotient --out misere.jsonl
  sprague survey -r my.game 'g(n, k)' --each k=1..50 --out laws.jsonl

--timeout and --memory hold for each game; the time is 60 s unless it is given.")]
pub struct Options {
    /// A position whose variables are parameters or axes
    #[arg(requires = "each")]
    position: Vec<String>,
    /// A parameter's values: FROM..TO, a list expression, or subsets(...) of either (repeatable)
    #[arg(long, value_name = "NAME=VALUES", conflicts_with_all = ["octal", "subtraction"])]
    each: Vec<String>,
    /// All octal games `octal(n, code)` that fit a pattern such as 0.xyz
    #[arg(long, value_name = "PATTERN")]
    octal: Option<String>,
    /// All games `subtraction(n, amounts)` with amounts in a range
    #[arg(long, value_name = "FROM..TO")]
    subtraction: Option<String>,
    /// Only the games whose parameters meet this condition
    #[arg(long = "where", value_name = "COND", allow_hyphen_values = true)]
    filter: Option<String>,
    /// The question [default: solve without axes; else law; with --upto, period for one axis and summary for more]
    #[arg(long, value_parser = PossibleValuesParser::new(["period", "law", "summary", "solve", "quotient"]).try_map(|name| name.parse::<Question>()))]
    ask: Option<Question>,
    /// Run each axis from 0 to N, for a period, a summary or a quotient
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    upto: Option<String>,
    /// The player who cannot move wins
    #[arg(long)]
    misere: bool,
    /// Write the lines to this file, and go on from those that it holds
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Answer again the games of that file that are open, conjectured or in error
    #[arg(long, requires = "out")]
    retry: bool,
}

impl Options {
    fn family(&self) -> sprague::Result<Family> {
        let mut family = match (&self.octal, &self.subtraction) {
            (Some(pattern), _) => Family::octal(pattern),
            (_, Some(within)) => Family::subtraction(within),
            _ => Family::new(&self.position.join(" ")),
        };
        for each in &self.each {
            let unnamed = || Error::input(SurveyText::NoParameter { each: &printable(each) });
            let (name, values) = each.split_once(['=', '＝']).ok_or_else(unnamed)?;
            family = family.each(name, values);
        }
        family = self.filter.iter().fold(family, |family, condition| family.filter(condition));
        family = self.ask.into_iter().fold(family, Family::asking);
        Ok(if self.misere { family.misere() } else { family })
    }
}

pub fn run(options: &Options, session: &mut Session) -> Outcome {
    if session.common.proved {
        return Err(Error::input(SurveyText::TakesNoProved).into());
    }
    let (solver, mut family) = (session.solver()?, options.family()?);
    if let Some(last) = &options.upto {
        family = family.upto(solver.number(last)?);
    }
    let survey = Survey::new(solver.rules().clone(), family, session.budget.clone())?;
    let mut ledger = session.watch(|| Ledger::new(&survey, options.out.as_deref(), options.retry))?;
    let pending = ledger.pending();
    if options.out.is_some() {
        session.watch(|| survey.run(&pending, |index, line| ledger.record(index, line)))?;
        let census = ledger.finish()?;
        return if session.common.json {
            session.print_json(&census)
        } else {
            Ok(writeln!(session.out, "{}", summed_up(&census))?)
        };
    }
    // A line waits for those before it, so that the order is the family's.
    let (mut waiting, mut order) = (HashMap::new(), pending.iter().peekable());
    survey.run(&pending, |index, line| -> Outcome {
        ledger.record(index, line)?;
        waiting.insert(index, line.to_owned());
        while let Some(line) = order.peek().and_then(|next| waiting.remove(next)) {
            writeln!(session.out, "{line}")?;
            order.next();
        }
        Ok(session.out.flush()?)
    })?;
    remark(summed_up(&ledger.finish()?));
    Ok(())
}

fn summed_up(census: &Census) -> String {
    let Census { games, proved, computed, conjectured, open, errors, resumed, .. } = census;
    let total = match resumed {
        0 => SurveyText::Games { count: games },
        _ => SurveyText::ResumedGames { count: games, resumed },
    };
    let mut lines: Vec<String> = vec![total.into(), SurveyText::Proved { count: proved }.into()];
    lines.extend((*computed > 0).then(|| SurveyText::Computed { count: computed }.into()));
    lines.extend([SurveyText::Conjectured { count: conjectured }.into(), SurveyText::Open { count: open }.into()]);
    lines.extend(census.first_open.iter().take(MOST_OPEN_GAMES).map(|game| format!("  {}", printable(game))));
    if *open > MOST_OPEN_GAMES {
        lines.push(format!("  {}", SurveyText::More { count: &(open - MOST_OPEN_GAMES) }));
    }
    if let Some((game, error)) = &census.first_error {
        lines.push(SurveyText::Errors { count: errors }.into());
        lines.push(format!("  {}", SurveyText::FirstError { game: &printable(game), error: &printable(error) }));
    }
    if let Some((game, period)) = &census.longest_period {
        lines.push(SurveyText::LongestPeriod { period, game: &printable(game) }.into());
    }
    lines.join("\n")
}
