//! Every `console` block of the READMEs, of docs/ and of the explanations is run, and must print what it shows.
//!
//! The commands of one page share a scratch folder that holds a copy of examples/. `$ cat FILE` creates a file that
//! is not there yet. `...` stands for any text, and standard error is shown together with standard output.
//! On Windows they go through cmd.exe, but for those that need a Unix tool.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::command::Folder;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn files(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(ROOT).join(folder)).into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect()
}

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let readmes = ["README.md", "README.zh.md"].map(|name| Path::new(ROOT).join(name));
    let paths = ["docs", "src/explain/en", "src/explain/zh"].into_iter().flat_map(files).chain(readmes);
    paths.filter(|path| path.extension() == Some("md".as_ref())).map(|path| {
        let text = fs::read_to_string(&path).unwrap();
        (path, text)
    })
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// Each command with the output that is shown for it.
fn examples(page: &str) -> Vec<(&str, String)> {
    let mut examples = Vec::new();
    for line in blocks(page, "console").flat_map(str::lines) {
        match line.strip_prefix("$ ") {
            Some(command) => examples.push((command, String::new())),
            None => examples.last_mut().expect("a command before its output").1.extend([line, "\n"]),
        }
    }
    examples
}

/// `None` for a command that this system cannot run.
fn output_of(command: &str, folder: &Folder) -> Option<String> {
    if cfg!(windows) {
        output_in_cmd(command, folder)
    } else {
        Some(folder.shell(&format!("exec 2>&1\n{command}")).out)
    }
}

fn output_in_cmd(command: &str, folder: &Folder) -> Option<String> {
    if let Some(file) = command.strip_prefix("cat ") {
        return Some(fs::read_to_string(folder.path(file)).unwrap());
    }
    let (input, command) = match command.split_once(" | ").map(|(start, rest)| (shlex::split(start), rest)) {
        Some((Some(words), rest)) if words[0] == "echo" => (words[1..].join(" ") + "\n", rest),
        Some((Some(words), rest)) if words[0] == "printf" => (words[1].replace("\\n", "\n"), rest),
        _ => (String::new(), command),
    };
    if !command.starts_with("sprague ") || ["$(", "g++", "a.out", "python3"].iter().any(|tool| command.contains(tool)) {
        return None;
    }
    let [input_path, output_path] = ["standard input", "standard output"].map(|name| folder.path(name));
    fs::write(&input_path, input).unwrap();
    let (input, output) = (fs::File::open(input_path).unwrap(), fs::File::create(&output_path).unwrap());
    let mut cmd = folder.shell_command(&with_carets(command));
    cmd.stdin(input).stdout(output.try_clone().unwrap()).stderr(output).status().unwrap();
    Some(fs::read_to_string(output_path).unwrap())
}

/// A command as docs/systems.md says to type it into cmd.exe.
fn with_carets(command: &str) -> String {
    let (mut typed, mut in_single, mut in_double) = (String::new(), false, false);
    for c in command.chars() {
        match c {
            '"' => in_double = !in_double,
            '\'' if !in_double => in_single = !in_single,
            '<' | '>' | '|' | '&' | '^' if in_single && !in_double => typed.push('^'),
            _ => {}
        }
        typed.push(c);
    }
    typed
}

fn fits(shown: &str, printed: &str) -> bool {
    let Some((start, rest)) = shown.split_once("...") else { return shown == printed };
    let Some(printed) = printed.strip_prefix(start) else { return false };
    (0..=printed.len()).filter_map(|at| printed.get(at..)).any(|tail| fits(rest, tail))
}

fn trimmed(text: &str) -> String {
    text.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

#[test]
fn examples_print_what_they_show() {
    let (mut count, mut faults) = (0, Vec::new());
    for (path, page) in pages() {
        let folder = Folder::new();
        fs::create_dir(folder.path("examples")).unwrap();
        for file in files("examples") {
            fs::copy(&file, folder.path("examples").join(file.file_name().unwrap())).unwrap();
        }
        for (command, shown) in examples(&page) {
            let file = command.strip_prefix("cat ").filter(|name| !name.contains([' ', '/']));
            if let Some(file) = file.map(|name| folder.path(name)).filter(|file| !file.exists()) {
                fs::write(file, &shown).unwrap();
            }
            let Some(printed) = output_of(command, &folder) else { continue };
            if !fits(&trimmed(&shown), &trimmed(&printed)) {
                faults.push(format!("{}: $ {command}\nshows:\n{shown}but prints:\n{printed}", path.display()));
            }
            count += 1;
        }
    }
    assert!(count > 0 && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn chinese_explanations_have_the_same_examples() {
    for path in files("src/explain/zh") {
        let english = path.parent().unwrap().with_file_name("en").join(path.file_name().unwrap());
        let [chinese, english] = [&path, &english].map(|path| fs::read_to_string(path).unwrap());
        let commands: Vec<&str> = examples(&chinese).into_iter().map(|(command, _)| command).collect();
        let wanted: Vec<String> =
            examples(&english).iter().map(|(command, _)| format!("{command} --lang zh")).collect();
        assert_eq!(commands, wanted, "{}", path.display());
    }
}

#[test]
fn rust_in_the_manual_comes_from_an_example_that_is_compiled() {
    let code = |text: &str| text.split_whitespace().collect::<String>();
    let programs: Vec<String> = files("examples").iter().map(|file| code(&fs::read_to_string(file).unwrap())).collect();
    for (_, page) in pages().filter(|(path, _)| path.ends_with("library.md")) {
        for block in blocks(&page, "rust") {
            assert!(programs.iter().any(|program| program.contains(&code(block))), "{block}");
        }
    }
}
