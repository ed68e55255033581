//! Fixed text of the programs. In each file a line `== name` heads a section, and `$key$` is a gap.

use crate::law::Language;

fn file(language: Language) -> &'static str {
    match language {
        Language::Cpp => include_str!("cpp.txt"),
        Language::Python => include_str!("python.txt"),
        Language::Rust => include_str!("rust.txt"),
    }
}

/// What fills a gap is never searched for gaps itself, so it may be a user's text.
pub(super) fn section(name: &str, gaps: &[(&str, &str)], language: Language) -> String {
    let mut sections = file(language).trim_start_matches("== ").split("\n== ").filter_map(|own| own.split_once('\n'));
    let (_, text) = sections.find(|(own, _)| *own == name).expect("each file has every section");
    let filled = |(index, piece)| match index % 2 {
        0 => piece,
        _ => gaps.iter().find(|(key, _)| *key == piece).expect("each gap is filled").1,
    };
    let text: String = text.split('$').enumerate().map(filled).collect();
    text.trim_end().to_owned() + "\n"
}

/// How a function declares a number, a list, or a list of lists.
pub(super) fn parameter(name: &str, depth: usize, language: Language) -> String {
    match (language, depth) {
        (Language::Python, _) => name.to_owned(),
        (Language::Cpp, 0) => format!("long long {name}"),
        (Language::Cpp, _) => format!("const {}& {name}", cpp_type(depth)),
        (Language::Rust, 0) => format!("{name}: i64"),
        (Language::Rust, _) => format!("{name}: &[i64]"),
    }
}

pub(super) fn cpp_type(depth: usize) -> &'static str {
    ["long long", "std::vector<long long>", "std::vector<std::vector<long long> >"][depth]
}

pub(super) fn indented(text: &str, levels: usize) -> String {
    let line =
        |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("{}{line}\n", "    ".repeat(levels)) };
    text.lines().map(line).collect()
}
