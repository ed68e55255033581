//! The form in which each area lists its texts.

/// Declares an enum of texts. Each has its English, and after `|` its Chinese. `{field}` stands for that argument, and
/// a text that leaves one out does not compile. `Display` gives the language of this run.
macro_rules! catalogue {
    (
        $area:ident {
            $($variant:ident $({ $($field:ident),* })? => $english:literal | $chinese:literal,)*
        }
    ) => {
        #[derive(Clone, Copy)]
        pub enum $area<'a> {
            $($variant $({ $($field: &'a dyn std::fmt::Display),* })?,)*
        }

        impl std::fmt::Display for $area<'_> {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match *self {
                    $($area::$variant $({ $($field),* })? => match super::tongue() {
                        sprague::Tongue::Chinese => write!(out, $chinese, $($($field = $field),*)?),
                        _ => write!(out, $english, $($($field = $field),*)?),
                    },)*
                }
            }
        }

        impl From<$area<'_>> for String {
            fn from(text: $area<'_>) -> String {
                text.to_string()
            }
        }
    };
}

pub(super) use catalogue;
