//! The command line, and its help.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use sprague::{Budget, Instructions, Position, Region, Solver};

use crate::domain::RangeText;
use crate::language::Lang;
use crate::words::{self, AnswerText, GeneralText};
use crate::{check, explain, graph, judge, law, play, quotient, serve, solve, stress, survey, table, verify};

pub const COMMON_HEADING: &str = "For every command";

#[derive(Parser)]
#[command(bin_name = "sprague")]
#[command(version, about = "Solves impartial games: who wins, the Sprague-Grundy value, and the winning moves")]
#[command(after_help = "Examples:
  sprague solve nim 3 4 5
  sprague solve 'wythoff(7, 10) + kayles(1e18) + 3 * bash(100, 7)'
  sprague table -r my.game 'half(n)' --upto 100
  sprague law -r my.game 'half(n)' --export cpp
  sprague judge luogu-p2148 < input.txt
  sprague play nim 3 4 5
  sprague serve

Exit status: 0 answered; 1 a counterexample was found; 2 bad input; 3 past a limit of time, memory or method.")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Subcommand)]
pub enum Command {
    /// Say who wins a position, and how
    #[command(after_help = "Examples:
  sprague solve nim 3 4 5
  sprague solve 'wythoff(7, 10) + 3 * bash(100, 7)'
  sprague solve --misere nim 1 1 1
  sprague solve -r my.game 'half(1000)' --moves all
  sprague solve --explain fibonacci 100
  sprague solve --dot 'kayles(4)' | dot -Tsvg > kayles.svg
  sprague solve --json < positions.txt")]
    Solve(solve::Options),
    /// Print the values of a game; its free variables are the axes
    #[command(after_help = "Examples:
  sprague table 'ed(a, b)' --upto 9
  sprague table 'octal(n, \"0.6\")' --upto 1e6 --summary
  sprague table 'bash(n, m)' --range n=0..20 --range m=1..5 --format csv
  sprague table wythoff --upto 255 --plot wythoff.png
  sprague table kayles --upto 239 --wrap 12 --plot kayles.svg
  sprague table 'kayles(n)' --upto 20 --genus
  sprague table 'wythoff(a, b)' --upto 30 --losing")]
    Table(table::Options),
    /// Look for a law that gives the values or the outcomes at any size
    Law(law::Options),
    /// Prove your own formula, or show its least counterexample
    Check(check::Options),
    /// Find the misère quotient, which settles every sum in misère play
    Quotient(quotient::Options),
    /// Prove the laws or the quotient of a certificate afresh
    Verify(verify::Options),
    /// Count the lost and the won positions of a range
    #[command(after_help = "Examples:
  sprague count 'dawson(n)' --upto 1e18
  sprague count 'kayles(n)' --range n=1..1e9 --heaps 1e18 --mod 998244353
  sprague count 'wythoff(a, b)' --upto 1e6 --where 'a <= b' --sum 'a + b'")]
    Count(Count),
    /// Ask one question of a whole family of games
    Survey(survey::Options),
    /// Play tokens on a directed graph, or Hackenbush
    Graph(graph::Options),
    /// Answer a contest problem's input file, in that problem's words
    Judge(judge::Options),
    /// Look for the smallest input on which your program answers a contest problem wrongly
    Stress(stress::Options),
    /// Give a game's rule, theorem and proof, or the idea behind them
    Explain(explain::Options),
    /// Play a position against the solver
    Play(play::Options),
    /// Open a workbench for the browser on this machine
    Serve(serve::Options),
    /// Show the built-in games with their rules, and those of any rule files
    #[command(after_help = "Examples:
  sprague games
  sprague games wythoff")]
    Games {
        /// Show only this game
        name: Option<String>,
    },
    /// Print a script of completions for a shell
    #[command(after_help = "Examples:
  source <(sprague completions bash)
  sprague completions fish > ~/.config/fish/completions/sprague.fish")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
#[command(next_help_heading = COMMON_HEADING)]
pub struct Common {
    /// A file of rules (repeatable)
    #[arg(short, long, global = true, value_name = "FILE")]
    pub rules: Vec<PathBuf>,
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// The language of the output; for plain text, SPRAGUE_LANG sets the default
    #[arg(long, global = true, value_enum, ignore_case = true)]
    pub lang: Option<Lang>,
    /// Leave out whatever is only conjectured
    #[arg(long, global = true)]
    pub proved: bool,
    /// Say which methods ran and why, on standard error
    #[arg(short, long, global = true)]
    pub verbose: bool,
    /// When to colour the output; `auto` does on a terminal, unless NO_COLOR is set
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", hide_default_value = true)]
    pub color: ColorChoice,
    /// The most threads to use [default: one per core]
    #[arg(long, global = true, value_name = "N", value_parser = count)]
    threads: Option<usize>,
    /// The time limit of each question; 0 for none [default: 3600]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// The memory limit, such as 512M or 16G [default: 4G]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    pub memory: Option<usize>,
    /// The widest vector instructions to use
    #[arg(long, global = true, value_enum, default_value = "best")]
    simd: Simd,
    /// The most binary digits of an integer [default: 4194304]
    #[arg(long, global = true, value_name = "N", value_parser = count)]
    max_bits: Option<usize>,
    /// How deep expressions and lists may nest [default: 1000]
    #[arg(long, global = true, value_name = "N", value_parser = count)]
    max_nesting: Option<usize>,
    /// How deep a rule's functions may call each other [default: 100000]
    #[arg(long, global = true, value_name = "N", value_parser = count)]
    max_recursion: Option<usize>,
}

#[derive(Args)]
pub struct Play {
    /// The player who cannot move wins
    #[arg(long)]
    pub misere: bool,
    /// A turn moves in every part that has a move
    #[arg(long)]
    pub every: bool,
    /// Say how long best play lasts, even if that takes a list of every sum that play can reach
    #[arg(long)]
    pub length: bool,
    /// How many winning moves to list; with 0, no work goes into counting them either
    #[arg(long, value_name = "N|all", default_value = "5", value_parser = count_or_all)]
    pub moves: usize,
}

#[derive(Args)]
pub struct Subject {
    /// A position with free variables, such as 'wythoff(a, b)'
    #[arg(required = true)]
    position: Vec<String>,
    /// The player who cannot move wins
    #[arg(long)]
    misere: bool,
}

#[derive(Args)]
pub struct Saving {
    /// Save the table to this file every few seconds, and go on from what it holds
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
}

#[derive(Args)]
pub struct Count {
    #[command(flatten)]
    pub axes: Axes,
    /// Count only the positions that meet this condition
    #[arg(long = "where", value_name = "COND", allow_hyphen_values = true)]
    pub filter: Option<String>,
    /// Also add this expression over the lost positions
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    pub sum: Option<String>,
    /// Count sums of K positions in order, each from the range
    #[arg(long, value_name = "K", conflicts_with = "sum", allow_hyphen_values = true)]
    pub heaps: Option<String>,
    /// Give those counts modulo M
    #[arg(long = "mod", value_name = "M", requires = "heaps", allow_hyphen_values = true)]
    pub modulus: Option<String>,
    #[command(flatten)]
    pub saving: Saving,
}

#[derive(Clone, Copy, ValueEnum)]
enum Simd {
    /// The best that the processor has
    Best,
    /// At most AVX2
    Avx2,
    /// At most 128 bits: SSE or NEON
    Narrow,
    /// No vector code
    Portable,
}

#[derive(Args)]
pub struct Axes {
    #[command(flatten)]
    pub subject: Subject,
    /// Run each axis from 0 to N, inclusive, and each list up to the length N
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    upto: Option<String>,
    /// Give one axis its own range, with both ends included; for a list, that of its items (repeatable)
    #[arg(long, value_name = "AXIS=FROM..TO")]
    range: Vec<String>,
}

impl Common {
    pub fn budget(&self) -> Budget {
        type Setter = fn(Budget, usize) -> Budget;
        let limits: [(Option<usize>, Setter); 5] = [
            (self.threads, Budget::with_threads),
            (self.memory.or_else(memory_under_cap), Budget::with_memory),
            (self.max_bits, Budget::with_max_bits),
            (self.max_nesting, Budget::with_max_nesting),
            (self.max_recursion, Budget::with_max_recursion),
        ];
        let mut budget =
            Budget::default().with_tongue(words::tongue()).watching_process().with_instructions(match self.simd {
                Simd::Best => Instructions::Best,
                Simd::Avx2 => Instructions::Avx2,
                Simd::Narrow => Instructions::Narrow,
                Simd::Portable => Instructions::Portable,
            });
        if let Some(timeout) = self.timeout {
            budget = budget.with_timeout(Some(timeout).filter(|timeout| !timeout.is_zero()));
        }
        limits.into_iter().fold(budget, |budget, (limit, set)| limit.into_iter().fold(budget, set))
    }
}

impl Play {
    pub fn of(&self, position: Position) -> Position {
        let position = if self.misere { position.misere() } else { position };
        if self.every { position.in_every_part() } else { position }
    }
}

pub fn played(text: &str, is_misere: bool) -> Position {
    if is_misere { Position::from(text).misere() } else { text.into() }
}

pub fn title(text: &str, is_misere: bool) -> String {
    if is_misere { AnswerText::InMiserePlay { position: &text }.into() } else { text.to_owned() }
}

impl Subject {
    pub fn title(&self) -> String {
        title(&self.position.join(" "), self.misere)
    }

    pub fn position(&self) -> Position {
        played(&self.position.join(" "), self.misere)
    }
}

impl Axes {
    pub fn region(&self, solver: &Solver) -> sprague::Result<Region> {
        let mut region = Region::new(self.subject.position());
        if let Some(last) = &self.upto {
            region = region.upto(solver.number(last)?);
        }
        for range in &self.range {
            let RangeText { axis, from, to } = RangeText::read(range)?;
            region = region.range(axis, solver.number(from)?, solver.number(to)?);
        }
        Ok(region)
    }
}

/// Under `ulimit -v`, a limit that is met before the system refuses: then there is an error to print, and no abort.
fn memory_under_cap() -> Option<usize> {
    #[cfg(all(unix, not(target_os = "openbsd")))]
    if let Ok((cap, _)) = nix::sys::resource::getrlimit(nix::sys::resource::Resource::RLIMIT_AS) {
        return usize::try_from(cap / 3).ok().filter(|&third| (third as u64) < 4 << 30);
    }
    None
}

/// What the value of a flag should have been.
#[derive(Debug)]
pub enum Expected {
    WholeNumber,
    NumberOrAll,
    Seconds,
    Size,
}

impl fmt::Display for Expected {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Expected::WholeNumber => GeneralText::ExpectedWholeNumber.fmt(out),
            Expected::NumberOrAll => GeneralText::ExpectedNumberOrAll.fmt(out),
            Expected::Seconds => GeneralText::ExpectedSeconds.fmt(out),
            Expected::Size => GeneralText::ExpectedSize.fmt(out),
        }
    }
}

impl std::error::Error for Expected {}

fn amount(text: &str) -> Option<f64> {
    text.trim().replace('_', "").parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0)
}

pub fn count(text: &str) -> Result<usize, Expected> {
    amount(text).filter(|number| number.fract() == 0.0).map(|number| number as usize).ok_or(Expected::WholeNumber)
}

fn count_or_all(text: &str) -> Result<usize, Expected> {
    if text.eq_ignore_ascii_case("all") { Ok(usize::MAX) } else { count(text).or(Err(Expected::NumberOrAll)) }
}

pub fn seconds(text: &str) -> Result<Duration, Expected> {
    let seconds = amount(text.trim_end_matches('s')).ok_or(Expected::Seconds)?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn size(text: &str) -> Result<usize, Expected> {
    let upper = text.trim().to_uppercase();
    let text = upper.trim_end_matches('B').trim_end_matches('I');
    let units = ['K', 'M', 'G', 'T'].into_iter().zip(1..);
    let (number, power) =
        units.filter_map(|(unit, power)| Some((text.strip_suffix(unit)?, power))).next().unwrap_or((text, 0));
    amount(number).map(|number| (number * 1024f64.powi(power)) as usize).ok_or(Expected::Size)
}
