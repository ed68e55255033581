//! Text with a name, and places in it.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::message::BasicText;
use super::{Budget, Error, Message, Result};

/// Text with the name that error messages give it: a rule file, a graph file or a judge's input.
#[derive(Clone)]
pub struct Source(Arc<Named>);

struct Named {
    name: String,
    /// For a name that the library gave, the message that it is the English of.
    title: Option<Message>,
    text: String,
}

impl Source {
    /// Drops a byte-order mark, and reads CRLF and CR as line ends.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Source {
        Source::cleaned(name.into(), None, text.into())
    }

    /// A text that is no file, such as a position or a formula.
    pub(crate) fn titled(title: impl Into<Message>, text: &str) -> Source {
        let title = title.into();
        Source::cleaned(title.in_english(), Some(title), text.to_owned())
    }

    fn cleaned(name: String, title: Option<Message>, mut text: String) -> Source {
        if text.contains('\u{feff}') {
            text = text.replace('\u{feff}', "");
        }
        if text.contains('\r') {
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
        }
        // DOS editors end a file with Ctrl-Z.
        text.truncate(text.trim_end_matches('\u{1a}').len());
        Source(Arc::new(Named { name, title, text }))
    }

    fn from_bytes(name: impl Into<String>, bytes: Vec<u8>) -> Source {
        let utf16 = |unit: fn([u8; 2]) -> u16| {
            let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
            String::from_utf16_lossy(&units)
        };
        let text = match bytes[..] {
            [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
            [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
            _ => String::from_utf8(bytes).unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into_owned()),
        };
        Source::new(name, text)
    }

    /// Reads a file, as [`Source::from_reader`] does.
    pub fn read(path: impl AsRef<Path>, budget: &Budget) -> Result<Source> {
        let name = path.as_ref().display().to_string();
        Source::from_reader(&name, File::open(path).map_err(|cause| unreadable(&name, &cause))?, budget)
    }

    /// Reads UTF-8, or UTF-16 that starts with its byte-order mark, up to half of the memory limit.
    /// Bytes that are neither do no harm in a comment, and are an error anywhere else.
    pub fn from_reader(name: &str, reader: impl Read, budget: &Budget) -> Result<Source> {
        let (mut bytes, most) = (Vec::new(), budget.memory_left() / 2);
        reader.take(most as u64 + 1).read_to_end(&mut bytes).map_err(|cause| unreadable(name, &cause))?;
        if bytes.len() > most {
            return Err(budget.out_of_memory().note(|| BasicText::WhileReading { name: name.to_owned() }));
        }
        Ok(Source::from_bytes(name, bytes))
    }

    /// An input error that underlines `piece`, a slice of [`Source::text`].
    pub fn error_at(&self, piece: &str, message: impl Into<String>) -> Error {
        Error::invalid(Message::Verbatim(message.into())).at(&self.span_of(piece))
    }

    /// The name, such as a file's path.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The decoded text.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// What a report calls it.
    pub(crate) fn title(&self) -> Message {
        self.0.title.clone().unwrap_or_else(|| Message::Verbatim(self.0.name.clone()))
    }

    pub(crate) fn whole(&self) -> Span {
        self.span(0..self.text().len())
    }

    pub(crate) fn span(&self, range: Range<usize>) -> Span {
        Span { source: self.clone(), start: range.start, end: range.end }
    }

    /// The place of `piece`, a slice of this text. Any other text is placed at the start.
    pub(crate) fn span_of(&self, piece: &str) -> Span {
        let start = piece.as_ptr().addr().wrapping_sub(self.text().as_ptr().addr());
        let range = start..start.saturating_add(piece.len());
        self.span(if self.text().get(range.clone()).is_some() { range } else { 0..0 })
    }
}

fn unreadable(name: &str, cause: &io::Error) -> Error {
    Error::invalid(BasicText::Unreadable { name: name.to_owned(), cause: cause.into() })
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Source").field(&self.name()).finish()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub source: Source,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn text(&self) -> &str {
        &self.source.text()[self.start..self.end]
    }

    /// From the start of this to the end of `last`.
    pub fn to(&self, last: &Span) -> Span {
        self.source.span(self.start..last.end.max(self.start))
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        1 + self.source.text()[..self.start].bytes().filter(|&byte| byte == b'\n').count()
    }
}

impl Serialize for Span {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [start, end] = [self.start, self.end].map(|at| {
            let line = self.source.text()[..at].rsplit('\n').next().unwrap_or_default();
            [self.source.span(at..at).line(), line.chars().count() + 1]
        });
        serde_json::json!({ "source": self.source.name(), "start": start, "end": end }).serialize(serializer)
    }
}

/// The ASCII character that a full-width or typographic one stands for.
pub(crate) fn plain_char(c: char) -> char {
    match c {
        '\0'..='\x7f' => c,
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        '、' | '､' => ',',
        '。' => '.',
        '【' => '[',
        '】' => ']',
        '《' => '<',
        '》' => '>',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '−' | '–' => '-',
        '×' => '*',
        '\u{200b}' | '\u{2060}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}
