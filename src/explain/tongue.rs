//! The languages that people read.

use serde::Deserialize;

/// The language of an explanation. In JSON it is `en` or `zh`.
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

/// Formats the text of the given language.
macro_rules! say {
    ($tongue:expr, $english:literal, $chinese:literal $(,)?) => {
        match $tongue {
            $crate::explain::Tongue::English => format!($english),
            $crate::explain::Tongue::Chinese => format!($chinese),
        }
    };
}

pub(super) use say;
