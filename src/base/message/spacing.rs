//! The spaces of Chinese text. One stands between Chinese and Latin, and none between Chinese and Chinese. A message
//! cannot know which of them an argument starts or ends with, so it always has the space, which is dropped here.

use std::fmt;

/// Text that is put together from pieces. The inside of a piece stays as it is, since it may be the user's.
#[derive(Default)]
pub(super) struct Spaced(pub String);

impl fmt::Write for Spaced {
    fn write_str(&mut self, mut piece: &str) -> fmt::Result {
        let text = &mut self.0;
        if text.strip_suffix(' ').is_some_and(|before| need_no_space(before, piece)) {
            text.pop();
        } else if let Some(after) = piece.strip_prefix(' ').filter(|after| need_no_space(text, after)) {
            piece = after;
        }
        text.push_str(piece);
        Ok(())
    }
}

fn need_no_space(before: &str, after: &str) -> bool {
    let (Some(last), Some(first)) = (before.chars().next_back(), after.chars().next()) else { return false };
    (is_chinese(last) && (is_chinese(first) || is_wide_punctuation(first)))
        || (is_wide_punctuation(last) && !first.is_whitespace())
}

pub(super) fn is_chinese(c: char) -> bool {
    matches!(c, '\u{4e00}'..='\u{9fff}')
}

fn is_wide_punctuation(c: char) -> bool {
    "，。、；：？（）“”".contains(c)
}
