//! Errors and warnings, with the place that they speak of.

use std::fmt;
use std::sync::OnceLock;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use serde::{Serialize, Serializer};

use super::message::{BasicText, Worded};
use super::{Face, Joint, Message, Phrase, Span, Tongue, Voice};

/// The result of anything that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A rule, position, file or option is wrong.
    Input,
    /// The question is past a limit of time, memory, size or method.
    Limit,
    /// [`Budget::cancel`](crate::Budget::cancel) was called.
    Cancelled,
}

/// The finer reasons that the solver tells apart when it chooses another method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Input,
    /// The clock, which ends the question.
    Time,
    /// The steps that one method was allowed.
    Work,
    Memory,
    Size,
    Method,
    Cycle,
    /// A kernel does not fit the rule after all.
    Shape,
    Storage,
    Cancelled,
}

/// A failure. `Display` gives the whole report: the cause, the underlined text and a hint. The alternate form `{:#}`
/// leaves out the leading `error:`.
///
/// It serialises as `message`, `note`, `hint` and `place`. A place has a `source`, and a `start` and an `end` that are
/// each a line and a column, counted in characters from 1.
#[derive(Clone, Debug)]
pub struct Error(Box<Failure>);

#[derive(Clone, Debug)]
struct Failure {
    cause: Cause,
    report: Report,
    /// The message as text, once it was asked for.
    text: OnceLock<String>,
}

/// A rule that is valid, but may not say what its author meant. It prints and serialises as an [`Error`] does.
#[derive(Clone, Debug, Serialize)]
pub struct Warning(Report);

#[derive(Clone, Debug)]
struct Report {
    message: Message,
    place: Option<Span>,
    note: Option<Message>,
    hint: Option<Message>,
    voice: Voice,
}

/// A report in the words of its voice.
#[derive(Serialize)]
struct Written<'r> {
    message: String,
    place: &'r Option<Span>,
    note: Option<String>,
    hint: Option<String>,
}

impl Error {
    #[cold]
    pub(crate) fn new(cause: Cause, message: impl Into<Message>) -> Error {
        let report = Report { message: message.into(), place: None, note: None, hint: None, voice: Voice::default() };
        Error(Box::new(Failure { cause, report, text: OnceLock::new() }))
    }

    /// An error of kind [`ErrorKind::Input`].
    pub fn input(message: impl Into<String>) -> Error {
        Error::invalid(Message::Verbatim(message.into()))
    }

    /// Bad input.
    pub(crate) fn invalid(message: impl Into<Message>) -> Error {
        Error::new(Cause::Input, message)
    }

    /// The same error, with the settings in its hints named as one face of the solver names them.
    pub fn worded_for(mut self, face: Face) -> Error {
        self.0.report.voice.face = face;
        self.0.text.take();
        self
    }

    /// The same error in another language.
    pub fn in_tongue(mut self, tongue: Tongue) -> Error {
        self.0.report.voice.tongue = tongue;
        self.0.text.take();
        self
    }

    /// For an error that is part of an answer.
    pub(crate) fn in_voice(self, voice: Voice) -> Error {
        self.worded_for(voice.face).in_tongue(voice.tongue)
    }

    /// Keeps a place that is already there: the innermost one is the most exact.
    #[cold]
    pub(crate) fn at(mut self, span: &Span) -> Error {
        self.0.report.place.get_or_insert_with(|| span.clone());
        self
    }

    pub(crate) fn hint(mut self, hint: impl Into<Message>) -> Error {
        self.0.report.hint = Some(hint.into());
        self
    }

    pub(crate) fn maybe_hint(self, hint: Option<impl Into<Message>>) -> Error {
        match hint {
            Some(hint) => self.hint(hint),
            None => self,
        }
    }

    /// Keeps a note that is already there.
    pub(crate) fn note<M: Into<Message>>(mut self, note: impl FnOnce() -> M) -> Error {
        self.0.report.note.get_or_insert_with(|| note().into());
        self
    }

    /// Adds to the note.
    pub(crate) fn because(mut self, more: impl Into<Message>) -> Error {
        let notes = self.0.report.note.take().into_iter().chain([more.into()]);
        self.0.report.note = Some(Message::joined(notes, Joint::Semicolon));
        self
    }

    /// Says what it means for the question. Its own message becomes the note.
    pub(crate) fn meaning(mut self, message: impl Into<Message>) -> Error {
        let own = std::mem::replace(&mut self.0.report.message, message.into());
        (self.0.report.note, self.0.text) = (Some(own), OnceLock::new());
        self
    }

    pub(crate) fn cause(&self) -> Cause {
        self.0.cause
    }

    /// The cause alone, to stand in another message.
    pub(crate) fn reason(&self) -> Message {
        self.0.report.message.clone()
    }

    /// Whether the fault lies in the method or its allowance, so that another method may succeed.
    pub(crate) fn is_out_of_reach(&self) -> bool {
        matches!(self.cause(), Cause::Time | Cause::Work | Cause::Memory | Cause::Method | Cause::Size)
    }

    /// Whether the work must stop, and could not go on in the interpreter either.
    #[cfg_attr(not(feature = "jit"), allow(dead_code))]
    pub(crate) fn ends_any_method(&self) -> bool {
        matches!(self.cause(), Cause::Time | Cause::Work | Cause::Cancelled)
    }

    /// Whether it is a mistake at some place in a rule.
    pub(crate) fn is_in_rule(&self) -> bool {
        matches!(self.cause(), Cause::Input | Cause::Size | Cause::Method) && self.0.report.place.is_some()
    }

    pub(crate) fn into_warning(self) -> Warning {
        Warning(self.0.report)
    }

    /// Which kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        match self.cause() {
            Cause::Input => ErrorKind::Input,
            Cause::Cancelled => ErrorKind::Cancelled,
            _ => ErrorKind::Limit,
        }
    }

    /// The cause alone, in one line.
    pub fn message(&self) -> &str {
        self.0.text.get_or_init(|| self.0.report.written().message)
    }
}

/// Turns running into a limit into `None`.
pub(crate) fn unless_out_of_reach<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.is_out_of_reach() => Ok(None),
        Err(error) => Err(error),
    }
}

/// How much of a long line is shown on each side of a place, and of the place itself.
const CONTEXT_BYTES: usize = 400;

const ERROR: Phrase = Phrase::new("error", "错误");
const WARNING: Phrase = Phrase::new("warning", "警告");
const NOTE: Phrase = Phrase::new("note", "说明");
const HINT: Phrase = Phrase::new("hint", "提示");

impl Report {
    fn written(&self) -> Written<'_> {
        let text = |message: &Message| message.said(self.voice);
        let suiting = |extra: &Option<Message>| extra.as_ref().filter(|extra| extra.suits(self.voice.face)).map(text);
        Written {
            message: text(&self.message),
            place: &self.place,
            note: suiting(&self.note),
            hint: suiting(&self.hint),
        }
    }

    fn render(&self, level: Level<'static>, label: Phrase, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (written, tongue) = (self.written(), self.voice.tongue);
        let level = if f.alternate() { level.no_name() } else { level.with_name(label.said(tongue)) };
        let mut group = Group::with_title(level.primary_title(&written.message));
        if let Some(span) = self.place.as_ref().filter(|span| !span.source.text().is_empty()) {
            let text = span.source.text();
            let end = text.floor_char_boundary(span.end.min(span.start + CONTEXT_BYTES));
            let from = text[..span.start].rfind('\n').map_or(0, |newline| newline + 1);
            let from = from.max(text.floor_char_boundary(span.start.saturating_sub(CONTEXT_BYTES)));
            let to = text[end..].find('\n').map_or(text.len(), |newline| end + newline);
            let to = to.min(text.floor_char_boundary(end + CONTEXT_BYTES));
            let mark = AnnotationKind::Primary.span(span.start - from..end - from);
            let snippet =
                Snippet::source(&text[from..to]).line_start(span.line()).path(span.source.title().said(self.voice));
            group = group.element(snippet.annotation(mark));
        }
        let note = written.note.iter().map(|note| Level::NOTE.with_name(NOTE.said(tongue)).message(note));
        let hint = written.hint.iter().map(|hint| Level::HELP.with_name(HINT.said(tongue)).message(hint));
        f.write_str(&Renderer::plain().render(&[group.elements(note.chain(hint))]))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.report.render(Level::ERROR, ERROR, f)
    }
}

impl Warning {
    pub(crate) fn in_voice(self, voice: Voice) -> Warning {
        Warning(Report { voice, ..self.0 })
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.render(Level::WARNING, WARNING, f)
    }
}

impl std::error::Error for Error {}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.report.serialize(serializer)
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.written().serialize(serializer)
    }
}

/// A hint that names the candidate most like a mistyped `name`, if any is close.
pub(crate) fn nearest_name<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<Message> {
    // The distance takes the product of the two lengths, and nobody types a longer name by hand.
    const LONGEST_NAME: usize = 64;
    const LONGEST_CANDIDATE_BYTES: usize = 4 * LONGEST_NAME;
    let name = name.to_lowercase();
    let length = name.chars().count();
    if length >= LONGEST_NAME {
        return None;
    }
    // A slip changes up to a third of the letters, and never all of them.
    let is_slip = |distance: usize| distance <= length.div_ceil(3) && distance < length;
    let (_, nearest) = candidates
        .into_iter()
        .filter(|candidate| candidate.len() < LONGEST_CANDIDATE_BYTES)
        .map(|candidate| (strsim::damerau_levenshtein(&name, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| is_slip(distance))
        .min_by_key(|&(distance, _)| distance)?;
    Some(BasicText::DidYouMean { name: nearest.to_owned() }.into())
}
