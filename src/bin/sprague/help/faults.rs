//! A fault of the command line in Chinese, from its kind and its context.

use std::error::Error as _;
use std::num::ParseIntError;

use clap::Command;
use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

use super::page;
use crate::arguments::Expected;
use crate::session::printable;

pub fn in_chinese(error: &Error, command: &Command) -> String {
    let mut lines = vec![format!("错误：{}", cause(error))];
    let choices = [ContextKind::ValidValue, ContextKind::ValidSubcommand];
    lines.extend(choices.into_iter().filter_map(|kind| quoted(error, kind)).map(|all| format!("  可选的有：{all}")));
    let guesses = [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg, ContextKind::SuggestedValue];
    let guesses = guesses.into_iter().filter_map(|kind| quoted(error, kind));
    lines.extend(guesses.map(|guess| format!("  提示：是不是想写 {guess}？")));
    lines.push(format!("\n用法：{}", page::usage(command)));
    lines.push(format!("\n详见 `{} --help --lang zh`。", page::invocation(command)));
    lines.join("\n")
}

fn cause(error: &Error) -> String {
    let [argument, value, earlier, command] =
        [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::PriorArg, ContextKind::InvalidSubcommand]
            .map(|kind| quoted(error, kind).unwrap_or_default());
    match error.kind() {
        ErrorKind::UnknownArgument => format!("无法识别的参数 {argument}"),
        ErrorKind::InvalidSubcommand => format!("没有 {command} 这个命令"),
        ErrorKind::MissingSubcommand => "缺少命令".to_owned(),
        ErrorKind::MissingRequiredArgument => format!("缺少必需的参数 {argument}"),
        ErrorKind::InvalidValue if value.is_empty() => format!("{argument} 需要一个值"),
        ErrorKind::InvalidValue => format!("{argument} 的值不能是 {value}"),
        ErrorKind::ValueValidation if value.is_empty() => format!("{argument} 的值不能为空"),
        ErrorKind::ValueValidation => format!("{argument} 的值不能是 {value}：{}", expectation(error)),
        ErrorKind::TooManyValues => format!("{argument} 后面多了一个值 {value}"),
        ErrorKind::ArgumentConflict if argument == earlier => format!("{argument} 只能出现一次"),
        ErrorKind::ArgumentConflict if earlier.is_empty() => format!("{argument} 不能与给出的其他参数同时使用"),
        ErrorKind::ArgumentConflict => format!("{argument} 不能与 {earlier} 同时使用"),
        ErrorKind::InvalidUtf8 => "参数中有不是 UTF-8 编码的字符".to_owned(),
        _ => format!("命令行有误 {argument}"),
    }
}

/// Clap's own parsers, which are only for integers, fail on the digits or on the range.
fn expectation(error: &Error) -> String {
    match error.source() {
        Some(cause) if cause.is::<Expected>() => cause.to_string(),
        Some(cause) if cause.is::<ParseIntError>() => "应为不太大的非负整数".to_owned(),
        _ => "超出了允许的范围".to_owned(),
    }
}

/// The names that the error has of this kind, if any.
fn quoted(error: &Error, kind: ContextKind) -> Option<String> {
    let names = match error.get(kind)? {
        ContextValue::String(name) => std::slice::from_ref(name),
        ContextValue::Strings(names) => names,
        _ => return None,
    };
    let names: Vec<String> =
        names.iter().filter(|name| !name.is_empty()).map(|name| format!("`{}`", printable(name))).collect();
    (!names.is_empty()).then(|| names.join("、"))
}
