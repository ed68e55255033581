//! What the program says, as data. A message is a variant with arguments, and becomes text only where it is shown.
//! Each area has a catalogue here, which gives the English and the Chinese beside each variant.

mod abridging;
mod catalogue;
mod face;
mod spacing;
#[cfg(test)]
mod tests;
mod voice;

mod automata;
mod basics;
mod classics;
mod engine;
mod evaluation;
mod explain;
mod glimpses;
mod graph;
mod joints;
mod judge;
mod laws;
mod lessons;
mod limits;
mod list_words;
mod lists;
mod proofs;
mod protocol;
mod quotients;
mod render;
mod rules;
mod searches;
mod shape;
mod solver;
mod survey;
mod syntax;
mod system;
mod titles;
mod types;
mod walnut;
mod words;

use std::fmt::{self, Write};

pub(crate) use self::abridging::abridged;
pub(crate) use self::automata::AutomataText;
pub(crate) use self::basics::BasicText;
use self::catalogue::catalogue;
pub(crate) use self::classics::ClassicsText;
pub(crate) use self::engine::EngineText;
pub(crate) use self::evaluation::EvaluationText;
pub(crate) use self::explain::ExplainText;
pub use self::face::Face;
pub(crate) use self::face::Setting;
pub(crate) use self::glimpses::GlimpseText;
pub(crate) use self::graph::GraphText;
pub(crate) use self::joints::Joint;
pub(crate) use self::judge::JudgeText;
pub(crate) use self::laws::LawText;
pub(crate) use self::lessons::LessonText;
pub(crate) use self::limits::LimitText;
pub(crate) use self::list_words::ListWords;
pub(crate) use self::lists::ListText;
pub(crate) use self::proofs::ProofText;
pub(crate) use self::protocol::ProtocolText;
pub(crate) use self::quotients::QuotientText;
pub(crate) use self::render::RenderText;
pub(crate) use self::rules::RuleText;
pub(crate) use self::searches::SearchText;
pub(crate) use self::shape::ShapeText;
pub(crate) use self::solver::SolverText;
use self::spacing::Spaced;
pub(crate) use self::survey::SurveyText;
pub(crate) use self::syntax::SyntaxText;
use self::system::SystemFault;
pub(crate) use self::titles::TitleText;
pub(crate) use self::types::TypeText;
pub use self::voice::Tongue;
pub(crate) use self::voice::{Phrase, Voice};
pub(crate) use self::walnut::WalnutText;
pub(crate) use self::words::WordText;
use super::Integer;

/// Something that can stand in a message.
pub(crate) trait Worded {
    fn write(&self, voice: Voice, out: &mut fmt::Formatter<'_>) -> fmt::Result;

    /// Whether it speaks only of settings that this face has.
    fn suits(&self, _: Face) -> bool {
        true
    }

    fn worded(&self, voice: Voice) -> impl fmt::Display {
        fmt::from_fn(move |out| self.write(voice, out))
    }
}

macro_rules! message {
    ($($area:ident),* $(,)?) => {
        /// A message of any area.
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) enum Message {
            $($area(Box<$area>),)*
            /// Text from outside the library, which is shown as it came.
            Verbatim(String),
            /// What the operating system says.
            System(SystemFault),
            /// A message that loses its middle if it is long.
            Abridged(Box<Message>),
            /// Several messages, with punctuation between them.
            Joined(Vec<Message>, Joint),
        }

        #[cfg(test)]
        const CATALOGUES: &[&[(&str, &str, &str)]] = &[$($area::TEXTS,)* Joint::TEXTS, face::PageText::TEXTS];

        $(impl From<$area> for Message {
            fn from(text: $area) -> Message {
                Message::$area(Box::new(text))
            }
        })*

        impl Worded for Message {
            fn write(&self, voice: Voice, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Message::$area(text) => text.write(voice, out),)*
                    Message::Verbatim(text) => out.write_str(text),
                    Message::System(fault) => fault.write(voice, out),
                    Message::Abridged(whole) => out.write_str(&abridged(whole.said(voice))),
                    Message::Joined(parts, between) => write_joined(parts, between, voice, out),
                }
            }

            fn suits(&self, face: Face) -> bool {
                match self {
                    $(Message::$area(text) => text.suits(face),)*
                    Message::Verbatim(_) | Message::System(_) => true,
                    Message::Abridged(whole) => whole.suits(face),
                    Message::Joined(parts, _) => parts.iter().any(|part| part.suits(face)),
                }
            }
        }
    };
}

message! {
    AutomataText, BasicText, ClassicsText, EngineText, EvaluationText, ExplainText, GraphText, JudgeText, LawText,
    LimitText, ProofText, ProtocolText, QuotientText, RenderText, RuleText, SearchText, ShapeText, SolverText,
    SurveyText, SyntaxText, TitleText, TypeText, GlimpseText, WordText, ListText, ListWords, LessonText, WalnutText,
}

impl Message {
    pub fn joined<T: Into<Message>>(parts: impl IntoIterator<Item = T>, between: Joint) -> Message {
        Message::Joined(parts.into_iter().map(Into::into).collect(), between)
    }

    /// For what is stored, logged or read by programs. People get [`Message::said`].
    pub fn in_english(&self) -> String {
        self.said(Voice::default())
    }

    pub fn said(&self, voice: Voice) -> String {
        match voice.tongue {
            Tongue::English => self.worded(voice).to_string(),
            Tongue::Chinese => {
                let mut text = Spaced::default();
                write!(text, "{}", self.worded(voice)).expect("a string takes any text");
                text.0
            }
        }
    }
}

/// Leaves out the parts that do not suit the face.
fn write_joined(parts: &[Message], between: &Joint, voice: Voice, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    for (index, part) in parts.iter().filter(|part| part.suits(voice.face)).enumerate() {
        if index > 0 {
            between.write(voice, out)?;
        }
        part.write(voice, out)?;
    }
    Ok(())
}

/// `None` is no text at all.
impl<T: Worded> Worded for Option<T> {
    fn write(&self, voice: Voice, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_ref().map_or(Ok(()), |text| text.write(voice, out))
    }

    fn suits(&self, face: Face) -> bool {
        self.as_ref().is_none_or(|text| text.suits(face))
    }
}

macro_rules! same_in_every_language {
    ($($kind:ty),*) => {
        $(impl Worded for $kind {
            fn write(&self, _: Voice, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, out)
            }
        })*
    };
}

// Names, numbers and pieces of the user's text. Prose is never one of these.
same_in_every_language!(String, &'static str, char, Integer, u8, u32, u64, usize, i64, f64);
