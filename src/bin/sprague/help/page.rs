//! A command's page of help in Chinese, laid out from clap's tree. What has no translation stays English.

use clap::builder::{PossibleValue, StyledStr};
use clap::{Arg, Command};
use sprague::{Judge, Tongue};

use super::translation;
use crate::blocks;
use crate::words::{columns, flush_left};

/// With less room beside the names, a description starts on the next line.
const NARROWEST_DESCRIPTION: usize = 30;

/// A name with the paragraphs that describe it.
type Entry = (String, Vec<String>);

pub fn in_chinese(command: Command) -> Command {
    let mut command = with_placeholders(command);
    command.build();
    with_pages(command)
}

fn with_placeholders(command: Command) -> Command {
    let translated = |argument: Arg| {
        let name = argument.get_value_names().and_then(<[_]>::first).filter(|_| argument.get_action().takes_values());
        match name.and_then(|name| translation::placeholder(name)) {
            Some(chinese) => argument.value_name(chinese),
            None => argument,
        }
    };
    command.mut_args(translated).mut_subcommands(with_placeholders)
}

fn with_pages(command: Command) -> Command {
    let page = page(&command);
    command.override_help(page).mut_subcommands(with_pages)
}

pub fn invocation(command: &Command) -> &str {
    command.get_bin_name().unwrap_or(command.get_name())
}

pub fn usage(command: &Command) -> String {
    let mut words = vec![invocation(command).to_owned(), "[选项]".to_owned()];
    let mut grouped = Vec::new();
    for group in command.get_groups().filter(|group| group.is_required_set()) {
        let members = command.get_arguments().filter(|argument| group.get_args().any(|id| id == argument.get_id()));
        words.push(format!("<{}>", members.map(as_choice).collect::<Vec<_>>().join("|")));
        grouped.extend(group.get_args());
    }
    for argument in command.get_positionals().filter(|argument| !grouped.contains(&argument.get_id())) {
        words.push(format!("{}{argument}", if argument.is_last_set() { "-- " } else { "" }));
    }
    words.extend(command.has_subcommands().then(|| "<命令>".to_owned()));
    words.join(" ")
}

/// One of several arguments, of which one is required.
fn as_choice(argument: &Arg) -> String {
    match argument.get_value_names() {
        Some([name]) if argument.is_positional() => name.to_string(),
        _ => argument.to_string(),
    }
}

fn page(command: &Command) -> String {
    let commands = command.get_subcommands().map(|sub| (sub.get_name().to_owned(), vec![about(sub)]));
    let mut sections: Vec<(&str, Vec<Entry>)> = vec![("命令", commands.collect())];
    let mut arguments: Vec<&Arg> = command.get_arguments().filter(|argument| !argument.is_hide_set()).collect();
    arguments.sort_by_key(|argument| (!argument.is_positional(), argument.is_global_set()));
    for argument in arguments {
        let (heading, entry) = (heading(argument), (spelling(argument), description(command, argument)));
        match sections.iter_mut().find(|(own, _)| *own == heading) {
            Some((_, entries)) => entries.push(entry),
            None => sections.push((heading, vec![entry])),
        }
    }
    if ["judge", "stress"].contains(&command.get_name()) {
        let problems =
            Judge::all().map(|judge| (judge.name().to_owned(), vec![judge.game_in(Tongue::Chinese).to_owned()]));
        sections.push(("内置题目", problems.collect()));
    }
    let mut parts = vec![about(command), format!("用法：{}", usage(command))];
    let sections = sections.iter().filter(|(_, entries)| !entries.is_empty());
    parts.extend(sections.map(|(heading, entries)| format!("{heading}：\n{}", in_two_columns(entries))));
    let ending = translation::ending(command.get_name()).map(|ending| format!("示例：\n{ending}"));
    parts.extend(ending.or(command.get_after_help().map(StyledStr::to_string)));
    parts.join("\n\n")
}

fn or_english(chinese: Option<&str>, english: Option<&StyledStr>) -> String {
    chinese.map(str::to_owned).or(english.map(StyledStr::to_string)).unwrap_or_default()
}

fn about(command: &Command) -> String {
    or_english(translation::about(command.get_name()), command.get_about())
}

fn heading(argument: &Arg) -> &str {
    match argument.get_help_heading() {
        _ if argument.is_positional() => "参数",
        Some(english) => translation::heading(english).unwrap_or(english),
        None => "选项",
    }
}

fn spelling(argument: &Arg) -> String {
    match argument.get_short() {
        Some(letter) => format!("-{letter}, {argument}"),
        None if argument.is_positional() => argument.to_string(),
        None => format!("    {argument}"),
    }
}

fn description(command: &Command, argument: &Arg) -> Vec<String> {
    let id = argument.get_id().as_str();
    let mut text = or_english(translation::argument(command.get_name(), id), argument.get_help());
    if !argument.get_action().takes_values() {
        return vec![text];
    }
    if let [default] = argument.get_default_values() {
        text += &format!("（默认：{}）", default.display());
    }
    let values = argument.get_possible_values();
    let mut paragraphs = vec![text];
    if values.iter().any(|value| value.get_help().is_none()) {
        let names: Vec<&str> = values.iter().map(PossibleValue::get_name).collect();
        paragraphs.push(format!("可选：{}", names.join("、")));
    }
    for value in values.iter().filter(|value| value.get_help().is_some()) {
        let meaning = or_english(translation::value(id, value.get_name()), value.get_help());
        paragraphs.push(format!("- `{}`：{meaning}", value.get_name()));
    }
    paragraphs
}

fn in_two_columns(entries: &[Entry]) -> String {
    let margin = entries.iter().map(|(name, _)| columns(name)).max().unwrap_or(0) + 4;
    let layout = blocks::layout();
    let is_beside = layout.width >= margin + NARROWEST_DESCRIPTION;
    let indent = " ".repeat(if is_beside { margin } else { 10 });
    let mut lines = Vec::new();
    for (name, paragraphs) in entries {
        let name = flush_left(&format!("  {name}"), margin);
        if !is_beside {
            lines.push(name.trim_end().to_owned());
        }
        for (index, paragraph) in paragraphs.iter().enumerate() {
            let first = if is_beside && index == 0 { &name } else { &indent };
            lines.push(textwrap::fill(paragraph, layout.clone().initial_indent(first).subsequent_indent(&indent)));
        }
    }
    lines.join("\n")
}
