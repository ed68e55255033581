//! Names that are free in the language of an export. A user's own name is kept where it can be.

use foldhash::HashSet;

use super::library::helpers;
use crate::law::Language;
use crate::law::export::cpp::is_fixed_word;

/// The keywords of Python and Rust, and the names that written code takes as given.
const RESERVED: &str = "abs abstract all and any as assert async await become bin box break bytearray class const continue \
    crate def del divmod do dyn elif else enum except extern false final finally fn for from gen global grundy id if impl \
    import in is key known lambda len let list loop loses macro match max min mod move mut nonlocal not or override pass \
    pow priv pub raise range ref repr return reversed self set sorted static struct sum super trait true try tuple type \
    typeof unsafe unsized use virtual where while with word yield zip";

#[derive(Clone)]
pub(super) struct Names {
    language: Language,
    taken: HashSet<String>,
}

impl Names {
    pub fn new(language: Language) -> Names {
        let words = RESERVED.split_whitespace().chain(helpers(language).map(|helper| helper.name));
        Names { language, taken: words.map(str::to_owned).collect() }
    }

    /// `wish`, perhaps with a number after it, or `otherwise` if the wish is no plain name.
    pub fn fresh(&mut self, wish: &str, otherwise: &str) -> String {
        let is_plain = wish.starts_with(|c: char| c.is_ascii_lowercase())
            && wish
                .split('_')
                .all(|part| !part.is_empty() && part.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit()));
        let stem = if is_plain { wish } else { otherwise };
        let mut name = stem.to_owned();
        for number in 2.. {
            if !(self.language == Language::Cpp && is_fixed_word(&name)) && self.taken.insert(name.clone()) {
                break;
            }
            name = format!("{stem}{number}");
        }
        name
    }
}
