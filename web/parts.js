// The parts of a position in play, side by side. A turn moves in one of them.

import { boardToPlay } from "./board.js";
import { make } from "./dom.js";
import { heapsToPlay } from "./heaps.js";
import { typedForm } from "./moves.js";

const MOST_PARTS = 60;
/** A board says more than a longer text of it does. */
const LONGEST_CAPTION_OF_A_BOARD = 40;

/**
 * `hinted` is a turn to show as picked, or null. `draft` is given the text of the move that the picks make, and on a
 * board the turns that they fit.
 */
export function drawParts({ options: { parts, turns }, boards = {} }, hinted, draft) {
  const figures = [];

  function drawPart(at, shown) {
    const part = parts[at];
    const picked = (...move) => {
      figures.forEach((other, index) => index !== at && other.dataset.picked && other.replaceWith(drawPart(index, null)));
      figures[at].dataset.picked = "yes";
      draft(...move);
    };
    const rows = boards[part.position];
    const drawing = rows ? boardOf(at, shown, picked) : heapsOf(at, picked);
    const isNamed = !rows || part.position.length <= LONGEST_CAPTION_OF_A_BOARD;
    figures[at] = make("figure.part", drawing, make("figcaption", part.copies !== "1" && `${part.copies} × `, isNamed && part.position));
    if (shown) figures[at].dataset.picked = "yes";
    return figures[at];
  }

  function boardOf(at, shown, picked) {
    const own = turns.filter((turn) => turn.from === parts[at].position && boards[turn.to]);
    const moves = own.map((turn) => ({ turn, after: boards[turn.to] }));
    const drafted = (turn, fitting) => picked(turn ? typedForm({ ...turn, part: at }) : "", fitting);
    return boardToPlay(boards[parts[at].position], moves, shown && boards[shown.to], drafted);
  }

  function heapsOf(at, picked) {
    const before = parts.slice(0, at).reduce((count, own) => count + own.heaps.length, 0);
    return heapsToPlay(parts[at], before + 1, (text) => picked(text && parts.length > 1 ? `${at + 1}: ${text}` : text, null));
  }

  const drawn = parts.slice(0, MOST_PARTS).map((_, at) => drawPart(at, hinted?.part === at ? hinted : null));
  return [drawn, parts.length > MOST_PARTS && "…"];
}
