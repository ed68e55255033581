//! What progress is counted in.

use crate::base::Phrase;

pub(crate) const CELLS: Phrase = Phrase::new("cells", "格");
pub(crate) const GAMES: Phrase = Phrase::new("games", "个游戏");
pub(crate) const HEAPS: Phrase = Phrase::new("heaps", "堆");
pub(crate) const POSITIONS: Phrase = Phrase::new("positions", "个局面");
pub(crate) const QUESTIONS: Phrase = Phrase::new("questions", "组询问");
pub(crate) const ROWS: Phrase = Phrase::new("rows", "行");
pub(crate) const SUMS: Phrase = Phrase::new("sums", "个和");
