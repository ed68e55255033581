//! An explanation, laid out for the terminal.

use std::io::{self, Write};

use anstyle::Style;
use sprague::Block;
use textwrap::WordSeparator;
use textwrap::core::Word;

use crate::session::printable;
use crate::terminal::Paint;

/// Prose is hard to read in lines that are shorter or longer, whatever the terminal's width.
const NARROWEST: usize = 20;
const WIDEST: usize = 100;

pub fn is_chinese(c: char) -> bool {
    ('\u{4e00}'..='\u{9fff}').contains(&c)
}

/// A line may break after a space, and before any Chinese character that does not follow an opening mark.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let pairs = line.chars().zip(line.char_indices().skip(1));
    let may_break = |(last, (_, next)): &(char, (usize, char))| {
        *next != ' ' && (*last == ' ' || is_chinese(*next) && !"（“《「(".contains(*last))
    };
    let mut start = 0;
    let ends = pairs.filter(may_break).map(|(_, (at, _))| at).chain([line.len()]);
    Box::new(ends.map(move |end| Word::from(&line[std::mem::replace(&mut start, end)..end])))
}

/// How prose in either language is broken into lines.
pub fn layout<'a>() -> textwrap::Options<'a> {
    textwrap::Options::new(textwrap::termwidth().clamp(NARROWEST, WIDEST))
        .word_separator(WordSeparator::Custom(words))
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false)
}

pub fn print(blocks: &[Block], paint: Paint, out: &mut impl Write) -> io::Result<()> {
    let options = layout();
    let filled = |text: &str, first, rest| {
        textwrap::fill(&printable(text), options.clone().initial_indent(first).subsequent_indent(rest))
    };
    for (index, block) in blocks.iter().enumerate() {
        let is_close =
            matches!(blocks[..=index], [_] | [.., Block::Heading(_), _] | [.., Block::Item(_), Block::Item(_)]);
        let text = match block {
            Block::Title(text) => paint.text(Style::new().bold().underline(), &printable(text)),
            Block::Heading(text) => paint.text(Style::new().bold(), &printable(text)),
            Block::Item(text) => filled(text, "  - ", "    "),
            Block::Code(text) => {
                text.lines().map(|line| format!("    {}", printable(line))).collect::<Vec<_>>().join("\n")
            }
            paragraph => filled(paragraph.text(), "  ", "  "),
        };
        writeln!(out, "{}{text}", if is_close { "" } else { "\n" })?;
    }
    Ok(())
}
