//! The part of a program that reads the input and prints the answers.

use std::fmt::Write;

use super::Task;
use super::template::{cpp_type, indented, section};
use crate::base::message::JudgeText;
use crate::base::{Budget, Cause, Error, Result, Winner};
use crate::judge::layout::Questions;
use crate::law::{Language, free_names};
use crate::rules::Interpreter;
use crate::rules::program::{Expr, ExprKind, Operator, Slot};

/// The functions that read a field, by its number of sizes, and then the same for words. Each stands after those it calls.
const READS: [&[&str]; 2] = [&["read_number", "read_numbers", "read_rows"], &["read_word", "read_words"]];
/// The names in the templates that a field must not hide.
const OWN_NAMES: &str =
    "answers at input int is_at_end main print solve sys words read_number read_numbers read_rows read_word read_words";

pub(super) struct Reader<'a> {
    task: &'a Task<'a>,
    names: Vec<String>,
    /// For each field, the call that reads it.
    calls: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(task: &'a Task<'a>, budget: &Budget) -> Result<Reader<'a>> {
        let (layout, language) = (&task.checked.layout, task.language);
        let wishes = layout.variables.iter().map(|variable| variable.name());
        let names = free_names(wishes, &OWN_NAMES.split(' ').collect::<Vec<_>>(), language);
        let suffix = if language == Language::Cpp { "_" } else { "" };
        let mut reader =
            Reader { task, names: names.into_iter().map(|name| name + suffix).collect(), calls: Vec::new() };
        let mut interpreter = Interpreter::new(&task.checked.rules, budget);
        for field in &layout.fields {
            let sizes: Vec<String> =
                field.sizes.iter().map(|size| reader.size(&size.expr, &mut interpreter)).collect::<Result<_>>()?;
            let (function, sizes) = (READS[usize::from(field.is_text)][sizes.len()], sizes.join(", "));
            reader.calls.push(format!("{}{function}({sizes})", if language == Language::Rust { "input." } else { "" }));
        }
        Ok(reader)
    }

    fn size(&self, size: &Expr, interpreter: &mut Interpreter) -> Result<String> {
        let is_python = self.task.language == Language::Python;
        let refusal = || Error::new(Cause::Method, JudgeText::SizeNotWritten { size: size.span.text().to_owned() });
        if size.free_slots().is_empty() {
            interpreter.enter(&[], size.slots_needed());
            return Ok(interpreter.integer(size)?.to_string());
        }
        let (operator, pair) = match &size.kind {
            ExprKind::Local(field) => return Ok(self.names[*field].clone()),
            ExprKind::Arithmetic(operator, pair) => (operator, pair),
            _ => return Err(refusal()),
        };
        let mut side = |side: &Expr| {
            let text = self.size(side, interpreter)?;
            Ok::<_, Error>(if text.contains([' ', '-']) { format!("({text})") } else { text })
        };
        let (mut left, right) = (side(&pair[0])?, side(&pair[1])?);
        // C++ and Rust round a negative quotient upward, and the rule language downward.
        let is_natural = |field: Slot| self.task.checked.range(field).is_none_or(|range| !range.from.is_negative());
        let may_round_up = !is_python && !pair[0].as_local().is_some_and(is_natural);
        let remainder = format!("({left} % {right} + {right}) % {right}");
        let sign = match operator {
            Operator::Divide if may_round_up => return Ok(format!("({left} - {remainder}) / {right}")),
            Operator::Remainder if may_round_up => return Ok(remainder),
            Operator::Add => "+",
            Operator::Subtract => "-",
            Operator::Multiply => "*",
            Operator::Divide if is_python => "//",
            Operator::Divide => "/",
            Operator::Remainder => "%",
            Operator::ShiftLeft => "<<",
            Operator::Power if left == "2" => {
                left = "1".to_owned();
                "<<"
            }
            _ => return Err(refusal()),
        };
        Ok(format!("{left} {sign} {right}"))
    }

    fn statements(&self, fields: std::ops::Range<Slot>) -> String {
        let statement = |field: Slot| {
            let (name, call) = (&self.names[field], &self.calls[field]);
            match self.task.language {
                Language::Cpp => {
                    format!("{} {name} = {call};\n", cpp_type(self.task.checked.layout.fields[field].depth()))
                }
                Language::Python => format!("{name} = {call}\n"),
                Language::Rust => format!("let {name} = {call};\n"),
            }
        };
        fields.map(statement).collect()
    }

    /// The head of the loop over the questions.
    fn repetition(&self) -> String {
        let language = self.task.language;
        match &self.task.checked.layout.questions {
            Questions::One => section("counted", &[("count", "1")], language),
            Questions::Counted(field) => section("counted", &[("count", &self.names[*field])], language),
            Questions::Until(marks) => section("until", &[("marks", &literal(&marks.join(" "), language))], language),
        }
    }

    /// Around the code that says who wins. `function` gives a value or whether the position is lost.
    pub fn program(&self, code: &str, function: &str, fields: &[Slot]) -> String {
        let (checked, language) = (self.task.checked, self.task.language);
        let layout = &checked.layout;
        let argument = |&field: &Slot| {
            let is_lent = language == Language::Rust && layout.fields[field].depth() > 0;
            format!("{}{}", if is_lent { "&" } else { "" }, self.names[field])
        };
        let call = format!("{function}({})", fields.iter().map(argument).collect::<Vec<_>>().join(", "));
        let is_needed = |is_text: bool, sizes: usize| {
            layout.fields.iter().any(|own| own.is_text == is_text && own.sizes.len() >= sizes)
        };
        let mut reads = String::new();
        for (functions, is_text) in READS.into_iter().zip([false, true]) {
            let needed = functions.iter().enumerate().filter(|(sizes, _)| is_needed(is_text, *sizes));
            reads.extend(needed.map(|(_, name)| section(name, &[], language)));
        }
        if matches!(layout.questions, Questions::Until(_)) {
            reads += &section("is_at_end", &[], language);
        }
        let gaps = [
            ("code", code.lines().filter(|line| !line.starts_with("#include")).collect::<Vec<_>>().join("\n")),
            ("reads", reads),
            ("header", indented(&self.statements(0..layout.header), 1)),
            ("repetition", self.repetition().trim_end().to_owned()),
            ("question", indented(&self.statements(layout.header..layout.fields.len()), 2)),
            ("is_lost", if function == "loses" { call } else { call + " == 0" }),
            ("first", literal(&format!("{}\n", checked.problem.word(Winner::First)), language)),
            ("second", literal(&format!("{}\n", checked.problem.word(Winner::Second)), language)),
        ];
        section("program", &gaps.each_ref().map(|(key, text)| (*key, &**text)), language)
    }
}

/// The bytes of any text as a literal in plain ASCII. A `?` could start a trigraph.
fn literal(text: &str, language: Language) -> String {
    let mut literal = String::from(if language == Language::Cpp { "\"" } else { "b\"" });
    for byte in text.bytes() {
        // Writing to a string cannot fail.
        let _ = match byte {
            b'\n' => literal.write_str("\\n"),
            b' '..=b'~' if !b"\"\\?".contains(&byte) => literal.write_char(byte.into()),
            _ if language == Language::Cpp => write!(literal, "\\{byte:03o}"),
            _ => write!(literal, "\\x{byte:02x}"),
        };
    }
    literal + "\""
}
