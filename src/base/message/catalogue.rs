//! The form in which each area lists its messages.

/// Declares an enum of messages. Each has its English, and after `|` its Chinese. `{field}` stands for that argument.
/// The Chinese has a space on each side of a field, except at punctuation: see [`super::spacing`].
macro_rules! catalogue {
    (
        $(#[$about:meta])*
        $area:ident {
            $($(#[$note:meta])* $variant:ident $({ $($field:ident: $kind:ty),* $(,)? })? => $english:literal | $chinese:literal,)*
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) enum $area {
            $($(#[$note])* $variant $({ $($field: $kind),* })?,)*
        }

        #[cfg(test)]
        impl $area {
            /// The name, the English and the Chinese of each variant.
            pub(super) const TEXTS: &[(&str, &str, &str)] = &[$((stringify!($variant), $english, $chinese)),*];
        }

        #[allow(unused_variables, reason = "a catalogue need have no message with arguments")]
        impl $crate::base::message::Worded for $area {
            fn write(&self, voice: $crate::base::Voice, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match *self {
                    $($area::$variant $({ $(ref $field),* })? => {
                        $($(let $field = $field.worded(voice);)*)?
                        match voice.tongue {
                            $crate::base::Tongue::English => write!(out, $english),
                            $crate::base::Tongue::Chinese => write!(out, $chinese),
                        }
                    })*
                }
            }

            fn suits(&self, face: $crate::base::Face) -> bool {
                match *self {
                    $($area::$variant $({ $(ref $field),* })? => true $($(&& $field.suits(face))*)?,)*
                }
            }
        }
    };
}

pub(super) use catalogue;
