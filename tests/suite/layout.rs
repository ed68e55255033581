//! The rules of docs/architecture.md that the compiler does not enforce.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// A folder may use only those of earlier layers.
const LAYERS: [&[&str]; 13] = [
    &["base"],
    &["rules", "automata"],
    &["shape", "classics", "answer"],
    &["jit"],
    &["engine"],
    &["law"],
    &["proof"],
    &["discover"],
    &["render"],
    &["solver"],
    &["graph", "survey", "explain"],
    &["judge"],
    &["protocol"],
];

fn source_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn layer_of(folder: &str) -> usize {
    LAYERS.iter().position(|layer| layer.contains(&folder)).unwrap_or_else(|| panic!("`{folder}` has no layer"))
}

/// The code of a file, without its comments and its tests.
fn code_of(path: &Path) -> String {
    let text = std::fs::read_to_string(path).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    code.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// Each file of the library but for tests and `lib.rs`, by its path under `src/`, with its code.
fn library() -> Vec<(PathBuf, String)> {
    let (root, mut files) = (source_root(), Vec::new());
    let mut pending = vec![root.clone()];
    while let Some(path) = pending.pop() {
        if ["bin", "tests", "lib"].iter().any(|name| path.file_stem().unwrap() == *name) {
            continue;
        }
        if path.is_dir() {
            pending.extend(std::fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push((path.strip_prefix(&root).unwrap().to_owned(), code_of(&path)));
        }
    }
    assert!(files.len() > 100);
    files
}

fn folder_of(path: &Path) -> &str {
    path.iter().next().unwrap().to_str().unwrap()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first name after each `crate::`, or of each item in the braces there.
fn names_from_the_root(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for rest in code.split("crate::").skip(1) {
        match rest.strip_prefix('{') {
            Some(items) => {
                names.extend(items.split(';').next().unwrap().split(',').filter_map(|item| words(item).next()))
            }
            None => names.extend(words(rest).next()),
        }
    }
    names
}

#[test]
fn a_folder_uses_only_those_of_earlier_layers() {
    let lib = code_of(&source_root().join("lib.rs"));
    let mut exported_by = HashMap::new();
    for export in lib.split("pub use ").skip(1) {
        let names: Vec<&str> = words(export.split(';').next().unwrap()).collect();
        exported_by.extend(
            names[1..].iter().filter(|name| name.starts_with(char::is_uppercase)).map(|name| (*name, names[0])),
        );
    }
    for (path, code) in library() {
        let own = folder_of(&path);
        for name in names_from_the_root(&code) {
            let used = exported_by.get(name).copied().unwrap_or(name);
            assert!(used == own || layer_of(used) < layer_of(own), "{} uses {used}", path.display());
        }
        let way_to_the_root = "super::".repeat(path.iter().count() - usize::from(path.ends_with("mod.rs")));
        assert!(!code.contains(&way_to_the_root), "{} leaves its folder by `super`", path.display());
    }
}

#[test]
fn the_clock_the_threads_and_the_compiler_each_have_one_place() {
    let places = [
        (["Instant::now", "SystemTime"], "base/budget/clock.rs"),
        (["rayon::", "std::thread"], "base/budget/threads"),
        (["cranelift_codegen", "cranelift_jit"], "jit"),
    ];
    for (path, code) in library() {
        for (names, place) in places {
            let found = names.iter().find(|name| code.contains(*name));
            assert!(found.is_none() || path.starts_with(place), "{} names {found:?}", path.display());
        }
    }
}

#[test]
fn the_library_makes_no_error_from_a_sentence() {
    for (path, code) in library() {
        assert!(!code.contains("Error::input("), "{} needs a message in a catalogue", path.display());
    }
}

#[test]
fn a_solver_can_move_to_another_thread() {
    let mut solver = sprague::Solver::new(sprague::Rules::parse("game g(n):\n  g(n - 1)").unwrap());
    let answer = std::thread::spawn(move || solver.solve("g(4)").unwrap()).join().unwrap();
    assert_eq!(answer.winner, sprague::Winner::Second);
}
