//! The languages that people read, and the voice in which a message is said.

use serde::Deserialize;

use super::Face;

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
