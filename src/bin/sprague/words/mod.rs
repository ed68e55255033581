//! All that the command itself says to people. Each area has a catalogue, with the English and the Chinese side by side.

mod catalogue;

mod answers;
mod general;
mod laws;
mod play;
mod problems;
mod quotients;
mod surveys;
mod tables;

use std::sync::OnceLock;

use sprague::Tongue;
use unicode_width::UnicodeWidthStr;

pub use self::answers::AnswerText;
use self::catalogue::catalogue;
pub use self::general::GeneralText;
pub use self::laws::LawText;
pub use self::play::PlayText;
pub use self::problems::ProblemText;
pub use self::quotients::QuotientText;
pub use self::surveys::SurveyText;
pub use self::tables::TableText;

/// A run has one language.
static TONGUE: OnceLock<Tongue> = OnceLock::new();

/// Only the first call counts.
pub fn speak(tongue: Tongue) {
    TONGUE.get_or_init(|| tongue);
}

pub fn tongue() -> Tongue {
    TONGUE.get().copied().unwrap_or_default()
}

/// The columns that a text is given in a table. In Chinese output a wide character has two.
pub fn columns(text: &str) -> usize {
    if tongue() == Tongue::Chinese { text.width() } else { text.chars().count() }
}

pub fn flush_left(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(columns(text)))
}

pub fn flush_right(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(columns(text))) + text
}

/// Names, with the commas of the language between them.
pub fn listed(names: &[impl AsRef<str>]) -> String {
    names.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(&GeneralText::Comma.to_string())
}
