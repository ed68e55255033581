//! The functions that an export brings with it. In each file a line `== name` heads one, and a function stands after
//! those that it calls.

use crate::law::Language;

pub(super) struct Helper {
    pub name: &'static str,
    pub text: &'static str,
}

pub(super) fn helpers(language: Language) -> impl DoubleEndedIterator<Item = Helper> {
    let file = match language {
        Language::Cpp => include_str!("cpp.txt"),
        Language::Python => include_str!("python.txt"),
        Language::Rust => include_str!("rust.txt"),
    };
    let entries: Vec<&str> = file.trim_start_matches("== ").split("\n== ").collect();
    entries.into_iter().filter_map(|entry| entry.split_once('\n')).map(|(name, text)| Helper { name, text })
}

/// Whether the code calls a function of this name. A method is no such call.
pub(super) fn calls(code: &str, name: &str) -> bool {
    code.match_indices(name).any(|(at, _)| {
        let before = &code[..at];
        let is_foreign = before.ends_with("std::") || before.ends_with('.') && !before.ends_with("..");
        !is_foreign
            && !before.ends_with(|c: char| c.is_alphanumeric() || c == '_')
            && ["(", "<", "::<"].iter().any(|opening| code[at + name.len()..].starts_with(opening))
    })
}

/// The lines of the helpers that the code needs, directly or not.
pub(super) fn needed_by(code: &str, language: Language) -> Vec<String> {
    let mut needed: Vec<&str> = Vec::new();
    for Helper { name, text } in helpers(language).rev() {
        if calls(code, name) || needed.iter().any(|caller| calls(caller, name)) {
            needed.push(text);
        }
    }
    needed.iter().rev().flat_map(|text| text.lines()).map(str::to_owned).collect()
}
