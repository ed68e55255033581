//! The list of built-in games, and the ways to load rules beside them.

use std::sync::LazyLock;

use serde::Serialize;

use super::comments::commented_rule;
use super::{
    Theorem, bash, coins, ed, euclid, fibonacci, lasker, moore, nim, prime_power, splitting, staircase, wythoff, xor_of,
};
use crate::base::message::{ClassicsText, TitleText};
use crate::base::{Budget, Message, Meter, Result, Source, Tongue};
use crate::rules::program::{Comparison, Expr, GameId, Operator};
use crate::rules::{LibraryGame, Rules, Spelling, State};

struct Classic {
    game: LibraryGame,
    usage: &'static str,
    summary: ClassicsText,
    /// What its `where` asks for, in words.
    needs: Option<ClassicsText>,
    theorem: Option<&'static dyn Theorem>,
}

macro_rules! game {
    ($name:literal, $aliases:expr, $spelling:expr) => {
        LibraryGame {
            name: $name,
            rule: include_str!(concat!("games/", $name, ".game")),
            aliases: &$aliases,
            misere_aliases: &[],
            spelling: $spelling,
        }
    };
}

static CLASSICS: &[Classic] = &[
    Classic {
        game: LibraryGame {
            misere_aliases: &["反尼姆博弈"], ..game!("nim", ["尼姆博弈"], Spelling::Variadic)
        },
        usage: "nim(a, b, ...)",
        summary: ClassicsText::NimMoves,
        needs: None,
        theorem: Some(&nim::Bouton),
    },
    Classic {
        game: game!("bash", ["巴什博弈"], Spelling::Plain),
        usage: "bash(n, m)",
        summary: ClassicsText::BashMoves,
        needs: Some(ClassicsText::BashNeeds),
        theorem: Some(&bash::Bash),
    },
    Classic {
        game: game!("subtraction", ["扩展巴什博弈"], Spelling::Plain),
        usage: "subtraction(n, [s, ...])",
        summary: ClassicsText::SubtractionMoves,
        needs: Some(ClassicsText::SubtractionNeeds),
        theorem: None,
    },
    Classic {
        game: game!("prime_power", [], Spelling::Plain),
        usage: "prime_power(n)",
        summary: ClassicsText::PrimePowerMoves,
        needs: None,
        theorem: Some(&prime_power::PrimePower),
    },
    Classic {
        game: game!("fibonacci", ["斐波那契博弈"], Spelling::Shorter("fibonacci_opening")),
        usage: "fibonacci(n), fibonacci(n, limit)",
        summary: ClassicsText::FibonacciMoves,
        needs: None,
        theorem: Some(&fibonacci::Whinihan),
    },
    Classic {
        game: game!("wythoff", ["威佐夫博弈"], Spelling::Plain),
        usage: "wythoff(a, b)",
        summary: ClassicsText::WythoffMoves,
        needs: None,
        theorem: Some(&wythoff::Wythoff),
    },
    Classic {
        game: game!("ed", ["E&D游戏"], Spelling::Variadic),
        usage: "ed(a, b, c, d, ...)",
        summary: ClassicsText::EdMoves,
        needs: Some(ClassicsText::EdNeeds),
        theorem: Some(&ed::EmptyAndDivide),
    },
    Classic {
        game: game!("splitting", ["分裂游戏"], Spelling::Variadic),
        usage: "splitting(c0, c1, ...)",
        summary: ClassicsText::SplittingMoves,
        needs: None,
        theorem: Some(&splitting::Splitting),
    },
    Classic {
        game: game!("octal", [], Spelling::Plain),
        usage: "octal(n, \"0.77\")",
        summary: ClassicsText::OctalMoves,
        needs: Some(ClassicsText::OctalNeeds),
        theorem: None,
    },
    Classic {
        game: game!("kayles", [], Spelling::Plain),
        usage: "kayles(n)",
        summary: ClassicsText::KaylesMoves,
        needs: None,
        theorem: None,
    },
    Classic {
        game: game!("dawson", [], Spelling::Plain),
        usage: "dawson(n)",
        summary: ClassicsText::DawsonMoves,
        needs: None,
        theorem: None,
    },
    Classic {
        game: game!("grundy", [], Spelling::Plain),
        usage: "grundy(n)",
        summary: ClassicsText::GrundyMoves,
        needs: None,
        theorem: None,
    },
    Classic {
        game: game!("staircase", [], Spelling::Variadic),
        usage: "staircase(p1, p2, ...)",
        summary: ClassicsText::StaircaseMoves,
        needs: None,
        theorem: Some(&staircase::Staircase),
    },
    Classic {
        game: game!("moore", [], Spelling::Plain),
        usage: "moore(k, [heaps])",
        summary: ClassicsText::MooreMoves,
        needs: Some(ClassicsText::MooreNeeds),
        theorem: Some(&moore::Moore),
    },
    Classic {
        game: game!("lasker", [], Spelling::Plain),
        usage: "lasker(n)",
        summary: ClassicsText::LaskerMoves,
        needs: None,
        theorem: Some(&lasker::Lasker),
    },
    Classic {
        game: game!("euclid", [], Spelling::Plain),
        usage: "euclid(a, b)",
        summary: ClassicsText::EuclidMoves,
        needs: Some(ClassicsText::EuclidNeeds),
        theorem: Some(&euclid::Euclid),
    },
    Classic {
        game: game!("mock_turtles", [], Spelling::Plain),
        usage: "mock_turtles(i)",
        summary: ClassicsText::MockTurtlesMoves,
        needs: None,
        theorem: Some(&coins::MockTurtles),
    },
    Classic {
        game: game!("ruler", [], Spelling::Plain),
        usage: "ruler(n)",
        summary: ClassicsText::RulerMoves,
        needs: Some(ClassicsText::RulerNeeds),
        theorem: Some(&coins::Ruler),
    },
    Classic {
        game: game!("turning_corners", [], Spelling::Plain),
        usage: "turning_corners(x, y)",
        summary: ClassicsText::TurningCornersMoves,
        needs: None,
        theorem: Some(&coins::TurningCorners),
    },
    Classic {
        game: game!("chomp", [], Spelling::Shorter("chomp_bar")),
        usage: "chomp(rows, columns), chomp([length, ...])",
        summary: ClassicsText::ChompMoves,
        needs: Some(ClassicsText::ChompNeeds),
        theorem: None,
    },
    Classic {
        game: game!("cram", [], Spelling::Shorter("cram_board")),
        usage: "cram(rows, columns), cram([\"..#.\", ...])",
        summary: ClassicsText::CramMoves,
        needs: Some(ClassicsText::CramNeeds),
        theorem: None,
    },
];

fn classic(rules: &Rules, game: GameId) -> Option<&'static Classic> {
    rules.game(game).builtin.map(|index| &CLASSICS[index])
}

pub(crate) fn theorem(rules: &Rules, game: GameId) -> Option<&'static dyn Theorem> {
    classic(rules, game)?.theorem
}

pub(crate) fn name(rules: &Rules, game: GameId) -> Option<&'static str> {
    classic(rules, game).map(|classic| classic.game.name)
}

pub(crate) fn summary(rules: &Rules, game: GameId) -> Option<Message> {
    classic(rules, game).map(|classic| classic.summary.clone().into())
}

/// The theorems' formulas for the value of a game with given arguments, in normal or in misère play.
pub(crate) fn formulas(is_misere: bool) -> fn(&Rules, GameId, &[Expr]) -> Option<Expr> {
    if is_misere { misere_formula } else { |rules, game, arguments| theorem(rules, game)?.formula(arguments) }
}

fn misere_formula(rules: &Rules, game: GameId, arguments: &[Expr]) -> Option<Expr> {
    let heaps = theorem(rules, game)?.heap_formulas(arguments)?;
    let value = xor_of(heaps.iter().cloned())?;
    let are_small =
        heaps.into_iter().map(|heap| heap.compared(Comparison::AtMost, Expr::literal(1))).reduce(Expr::and)?;
    Some(are_small.choosing(Expr::literal(1).with(Operator::Subtract, value.clone()), value))
}

/// Why a position of a built-in game lies outside it, in better words than its `where`.
pub(crate) fn explain_outside(rules: &Rules, state: &State) -> Option<ClassicsText> {
    if state.arguments.iter().any(|argument| argument.has_negative()) {
        return None;
    }
    classic(rules, state.game)?.needs.clone()
}

/// Lets a search stop at a built-in game that a user's rule moves to.
pub(crate) fn oracle(rules: &Rules, state: &State, meter: &mut Meter) -> Option<u64> {
    let value = theorem(rules, state.game).filter(|theorem| theorem.gives_values())?.value(&state.arguments, meter);
    u64::try_from(value.ok()??.to_i64()?).ok()
}

/// A game that positions can name.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameInfo {
    /// Its name.
    pub name: String,
    /// Other names for it.
    pub aliases: Vec<String>,
    /// How a position is written.
    pub usage: String,
    /// Its moves in a few words; for a game of your own, where it is declared.
    pub summary: String,
    /// Its rule, in the rule language.
    pub rule: String,
    /// The theorem that solves it at any size, if it has one.
    pub theorem: Option<String>,
}

impl Default for Rules {
    /// The built-in games alone.
    fn default() -> Rules {
        static BUILTIN: LazyLock<Rules> =
            LazyLock::new(|| Rules::load(&[], &Budget::default()).expect("the built-in rules are valid"));
        BUILTIN.clone()
    }
}

impl Rules {
    /// The built-in games and those that `text` declares.
    pub fn parse(text: &str) -> Result<Rules> {
        Rules::load(&[Source::titled(TitleText::Rules, text)], &Budget::default())
    }

    /// The built-in games and those of several files, which may refer to each other.
    pub fn load(sources: &[Source], budget: &Budget) -> Result<Rules> {
        let library: Vec<&LibraryGame> = CLASSICS.iter().map(|classic| &classic.game).collect();
        budget.run(|budget| Rules::compile(&library, sources, budget))
    }

    /// The built-in games, then your own.
    pub fn games(&self) -> Vec<GameInfo> {
        self.games_in(Tongue::English)
    }

    /// The same in a language, with the comments of the built-in rules too.
    pub fn games_in(&self, tongue: Tongue) -> Vec<GameInfo> {
        let said = |text: ClassicsText| Message::from(text).said(tongue.into());
        let builtin = CLASSICS.iter().map(|Classic { game, usage, summary, theorem, .. }| GameInfo {
            name: game.name.to_owned(),
            aliases: game.aliases.iter().chain(game.misere_aliases).map(|&alias| alias.to_owned()).collect(),
            usage: (*usage).to_owned(),
            summary: said(summary.clone()),
            rule: commented_rule(game, tongue),
            theorem: theorem.map(|theorem| said(theorem.statement())),
        });
        let own = self.user_games().iter().map(|game| {
            let names: Vec<&str> = game.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
            GameInfo {
                name: game.name.clone(),
                aliases: Vec::new(),
                usage: format!("{}({})", game.name, names.join(", ")),
                summary: said(ClassicsText::DeclaredAt { file: game.span.source.title(), line: game.span.line() }),
                rule: game.span.text().to_owned(),
                theorem: None,
            }
        });
        builtin.chain(own).collect()
    }
}
