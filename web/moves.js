// How a move is shown: on a board if it has one, and otherwise as text in which the change stands out.

import { moveOnBoard } from "./board.js";
import { make } from "./dom.js";
import { say } from "./words.js";

const pieces = (text) => text.match(/\d+|[^]/gu) ?? [];

/** Two long lists look alike, so what lies between their common start and their common end is marked. */
function withChange(from, to) {
  if (!/["[]/.test(from)) return to;
  const [old, own] = [pieces(from), pieces(to)];
  let [start, end] = [0, 0];
  while (start < own.length && old[start] === own[start]) start++;
  while (start + end < Math.min(old.length, own.length) && old.at(-1 - end) === own.at(-1 - end)) end++;
  const text = (first, last) => own.slice(first, last).join("");
  return [text(0, start), make("mark", text(start, own.length - end)), text(own.length - end)];
}

/** `boards` has the rows of each position that is a board. Where all moves start alike, `isBrief` leaves that out. */
export function showMove({ from, to, label, instant }, boards = {}, isBrief = false) {
  const named = label && ` (${label})`;
  if (boards[from] && boards[to] && !instant) return [moveOnBoard(boards[from], boards[to]), label && ` ${label}`];
  return [!isBrief && `${from} `, "→ ", instant ? say("winsAtOnce") : withChange(from, to), named];
}

/** A move in the form that the solver reads. */
export const typedForm = (turn) => `${turn.part + 1}: ${turn.instant ? "win" : turn.to}`;
