//! Text in blocks, which the terminal and the workbench each lay out.

use serde::Serialize;

/// A piece of an explanation. It serialises as its `kind` and its `text`.
///
/// The text is plain, and may quote the user's own. Outside [`Block::Code`], what stands between backticks is code.
///
/// ```
/// use sprague::{Block, Rules, Tongue, Topic};
///
/// let page = Topic::find("nim", &Rules::default(), Tongue::English)?.blocks();
/// assert_eq!(page[0], Block::Title("Nim".to_owned()));
/// assert_eq!(page[0].text(), "Nim");
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "text", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Block {
    /// The title of a page.
    Title(String),
    /// The heading of a section.
    Heading(String),
    /// A paragraph, as one line.
    Paragraph(String),
    /// An item of a list, as one line.
    Item(String),
    /// Lines to show as they are, in a font of fixed width.
    Code(String),
}

impl Block {
    /// The text, whatever the kind.
    pub fn text(&self) -> &str {
        match self {
            Block::Title(text)
            | Block::Heading(text)
            | Block::Paragraph(text)
            | Block::Item(text)
            | Block::Code(text) => text,
        }
    }
}

/// Reads Markdown that has only headings, fences, list items, and paragraphs of one line.
pub(super) fn parse(markdown: &str) -> Vec<Block> {
    let mut lines = markdown.lines();
    let mut blocks = Vec::new();
    while let Some(line) = lines.find(|line| !line.is_empty()) {
        if line.starts_with("```") {
            let code: Vec<&str> = lines.by_ref().take_while(|line| *line != "```").collect();
            blocks.push(Block::Code(code.join("\n")));
            continue;
        }
        blocks.push(match line.split_once(' ') {
            Some(("#", title)) => Block::Title(title.to_owned()),
            Some(("##", heading)) => Block::Heading(heading.to_owned()),
            Some(("-", item)) => Block::Item(item.to_owned()),
            _ => Block::Paragraph(line.to_owned()),
        });
    }
    blocks
}
