//! A lesson gives its two languages side by side.

/// Formats the text of the given language.
macro_rules! say {
    ($tongue:expr, $english:literal, $chinese:literal $(,)?) => {
        match $tongue {
            $crate::base::Tongue::English => format!($english),
            $crate::base::Tongue::Chinese => format!($chinese),
        }
    };
}

pub(super) use say;
