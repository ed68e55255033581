//! The languages that people read, and the voice in which a message is said.

use serde::Deserialize;

use super::{Face, Message};

/// The language of explanations, reasons and errors. In JSON it is `en` or `zh`.
///
/// ```
/// use sprague::{Tongue, Topic};
///
/// assert_ne!(Topic::all(Tongue::English)[0].title, Topic::all(Tongue::Chinese)[0].title);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum Tongue {
    /// English.
    #[default]
    #[serde(rename = "en")]
    English,
    /// Chinese, in simplified characters.
    #[serde(rename = "zh")]
    Chinese,
}

/// All that the words of a message depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Voice {
    pub face: Face,
    pub tongue: Tongue,
}

impl Voice {
    pub fn says<'m>(self, messages: impl IntoIterator<Item = &'m Message>) -> Vec<String> {
        messages.into_iter().map(|message| message.said(self)).collect()
    }
}

impl From<Tongue> for Voice {
    fn from(tongue: Tongue) -> Voice {
        Voice { tongue, ..Voice::default() }
    }
}

/// A few words without arguments, which can be lent out in either language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Phrase {
    english: &'static str,
    chinese: &'static str,
}

impl Phrase {
    pub const fn new(english: &'static str, chinese: &'static str) -> Phrase {
        Phrase { english, chinese }
    }

    pub fn said(self, tongue: Tongue) -> &'static str {
        match tongue {
            Tongue::English => self.english,
            Tongue::Chinese => self.chinese,
        }
    }
}
