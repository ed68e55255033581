//! The pages in `en/` and `zh/`, and the names that lead to them.

use serde::Serialize;

use super::{Block, Tongue, block};
use crate::base::message::{ExplainText, Joint};
use crate::base::{Error, Message, Result, Setting};
use crate::rules::Rules;

/// A game or an idea that has a page, in one language. It serialises as its public fields.
///
/// ```
/// use sprague::{Rules, Tongue, Topic};
///
/// let topic = Topic::find("Fibonacci nim", &Rules::default(), Tongue::English)?;
/// assert_eq!(topic.name, "fibonacci");
/// assert!(topic.blocks().iter().any(|block| block.text().contains("Zeckendorf")));
/// assert_eq!(topic.in_misere_play().name, "misere");
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Topic {
    /// The name that [`Topic::find`] takes, which is the same in every language.
    pub name: &'static str,
    /// The title of its page.
    pub title: &'static str,
    /// What the page says, in a sentence.
    pub summary: &'static str,
    /// Whether it is a game, and not an idea.
    pub is_game: bool,
    #[serde(skip)]
    markdown: &'static str,
    #[serde(skip)]
    tongue: Tongue,
}

/// Each text is Markdown that starts with its title and its summary.
struct Page {
    name: &'static str,
    /// Beside the other names of a built-in game.
    aliases: &'static [&'static str],
    english: &'static str,
    chinese: &'static str,
}

macro_rules! page {
    ($name:literal $(, $alias:literal)*) => {
        Page {
            name: $name,
            aliases: &[$($alias),*],
            english: include_str!(concat!("en/", $name, ".md")),
            chinese: include_str!(concat!("zh/", $name, ".md")),
        }
    };
}

const MISERE: Page = page!("misere", "misère", "反常游戏");
const MISERE_NIM: Page = page!("misere_nim", "misère_nim", "anti_nim", "反尼姆博弈");

static IDEAS: &[Page] = &[
    page!("impartial", "partizan", "partisan", "公平游戏", "公平组合游戏"),
    page!("graph", "graphs", "dag", "tokens", "有向图游戏", "图"),
    page!("mex"),
    page!("sprague_grundy", "sg", "sum", "sums", "nimber", "sg定理", "sg函数"),
    MISERE,
    page!("quotient", "quotients", "misere_quotient", "monoid", "反常商"),
    page!("beatty", "rayleigh", "贝蒂定理"),
    page!("zeckendorf", "齐肯多夫定理"),
    page!("period", "periods", "周期"),
    page!("basis", "proved", "conjectured", "computed"),
];

static GAMES: &[Page] = &[
    page!("nim"),
    MISERE_NIM,
    page!("bash"),
    page!("subtraction"),
    page!("prime_power"),
    page!("fibonacci", "fibonacci_nim"),
    page!("wythoff"),
    page!("ed", "e&d"),
    page!("splitting"),
    page!("octal"),
    page!("kayles"),
    page!("dawson"),
    page!("grundy"),
    page!("staircase"),
    page!("moore"),
    page!("lasker"),
    page!("euclid"),
    page!("mock_turtles"),
    page!("ruler"),
    page!("turning_corners"),
    page!("chomp"),
    page!("cram"),
    page!("hackenbush"),
];

impl Topic {
    /// The ideas, and then the games.
    pub fn all(tongue: Tongue) -> Vec<Topic> {
        pages().map(|page| page.topic(tongue)).collect()
    }

    /// The topic that has this name, or that is about the game which has it in `rules`. Letter case, spaces, hyphens
    /// and any arguments make no difference.
    pub fn find(name: &str, rules: &Rules, tongue: Tongue) -> Result<Topic> {
        if let Some(page) = page_named(name) {
            return Ok(page.topic(tongue));
        }
        let (games, wanted) = (rules.games(), plain(name));
        let game = games.iter().rfind(|game| game.aliases.iter().chain([&game.name]).any(|own| plain(own) == wanted));
        let Some(game) = game else {
            let topics = Message::joined(pages().map(|page| Message::Verbatim(page.name.to_owned())), Joint::Item);
            return Err(Error::invalid(ExplainText::UnknownTopic { name: name.to_owned(), topics }));
        };
        match page_named(&game.name) {
            Some(page) => Ok(page.topic(tongue)),
            None => Err(Error::invalid(ExplainText::OwnGame { name: name.to_owned() })
                .hint(ExplainText::ShowsWorking { setting: Setting::Explain })),
        }
    }

    /// The topic that covers this one in misère play: Nim has its own, and all others share one.
    pub fn in_misere_play(&self) -> Topic {
        let page = if matches!(self.name, "nim" | "misere_nim") { MISERE_NIM } else { MISERE };
        page.topic(self.tongue)
    }

    /// The whole page.
    pub fn blocks(&self) -> Vec<Block> {
        block::parse(self.markdown)
    }
}

impl Page {
    fn topic(&self, tongue: Tongue) -> Topic {
        let markdown = match tongue {
            Tongue::English => self.english,
            Tongue::Chinese => self.chinese,
        };
        let mut lines = markdown.lines().filter(|line| !line.is_empty());
        let title = lines.next().unwrap_or_default().trim_start_matches("# ");
        let summary = lines.next().unwrap_or_default();
        let is_game = GAMES.iter().any(|game| game.name == self.name);
        Topic { name: self.name, title, summary, is_game, markdown, tongue }
    }
}

fn pages() -> impl Iterator<Item = &'static Page> {
    IDEAS.iter().chain(GAMES)
}

fn page_named(name: &str) -> Option<&'static Page> {
    let wanted = plain(name);
    pages().find(|page| page.aliases.iter().chain([&page.name]).any(|own| plain(own) == wanted))
}

/// A name without what people spell in different ways.
fn plain(name: &str) -> String {
    let before_arguments = name.split(['(', '（']).next().unwrap_or(name);
    before_arguments.to_lowercase().replace([' ', '-', '_'], "")
}
