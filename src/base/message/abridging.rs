//! Text that is too long to quote.

/// Cuts the middle out of a text that is too long for a message.
pub(crate) fn abridged(text: String) -> String {
    // Two lines of a terminal are shown whole. Of more, the start says most.
    const LONGEST: usize = 160;
    const HEAD: usize = 100;
    const TAIL: usize = 40;
    if text.len() <= LONGEST {
        return text;
    }
    let head = &text[..text.floor_char_boundary(HEAD)];
    let tail = &text[text.floor_char_boundary(text.len() - TAIL)..];
    format!("{head}...{tail}")
}
