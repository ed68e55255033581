// A position drawn as a board. Its rows come from the solver: `.` is a free cell, `#` a taken one, and a letter itself.

import { make } from "./dom.js";
import { say } from "./words.js";

const KINDS = { ".": "free", "#": "taken" };

const key = (row, column) => `${row},${column}`;

/** The cells that differ after a move, or are gone. */
function changedCells(before, after) {
  const inRow = (letters, row) => {
    const later = [...(after[row] ?? "")];
    return [...letters].flatMap((letter, column) => (later[column] === letter ? [] : [key(row, column)]));
  };
  return before.flatMap(inRow);
}

/** `square` makes the element of one cell. A cell is as large as `room` allows, within `largest` pixels. */
function grid(rows, { room, largest }, square) {
  const line = (letters, row) => make("span.rank", [...letters].map((letter, column) => square(letter, row, column)));
  const element = make("span.grid", rows.map(line));
  const longest = Math.max(rows.length, ...rows.map((letters) => [...letters].length));
  element.style.setProperty("--square", `${Math.min(largest, Math.max(largest / 2, Math.floor(room / longest)))}px`);
  return element;
}

const shown = (letter) => (letter in KINDS ? "" : letter);

/** A small board, with the cells of one move marked. */
export function moveOnBoard(before, after) {
  const changed = changedCells(before, after);
  const square = (letter, row, column) =>
    make(`span.square.${KINDS[letter] ?? ""}.${changed.includes(key(row, column)) ? "moved" : ""}`, shown(letter));
  const element = grid(before, { room: 84, largest: 12 }, square);
  return Object.assign(element, { role: "img", ariaLabel: say("cellsOfMove", changed.map((cell) => `(${cell})`).join(" ")) });
}

/** Of the moves that change all the picked cells, the one that lies within each of the others. */
function meant(fitting) {
  const least = fitting.reduce((best, own) => (own.cells.length < best.cells.length ? own : best), fitting[0]);
  return least && fitting.every((own) => least.cells.every((cell) => own.cells.includes(cell))) ? least : null;
}

/**
 * A board whose cells can be picked. Each of `moves` has a `turn` and the rows `after` it; `hinted` is one such to
 * show as picked. `draft` is told the turn that the picked cells make, if any, and all the turns that they fit.
 */
export function boardToPlay(rows, moves, hinted, draft) {
  const legal = moves.map(({ turn, after }) => ({ turn, cells: changedCells(rows, after) }));
  const fitting = (cells) => legal.filter((own) => cells.every((cell) => own.cells.includes(cell)));
  const squares = new Map();
  let picked = hinted ? changedCells(rows, hinted) : [];

  function mark() {
    const fit = picked.length > 0 ? fitting(picked) : [];
    const move = meant(fit);
    for (const [cell, square] of squares) {
      square.ariaPressed = String(picked.includes(cell));
      square.classList.toggle("moved", Boolean(move?.cells.includes(cell)));
      square.classList.toggle("open", !move && fit.some((own) => own.cells.includes(cell)));
    }
    return [move?.turn, picked.length > 0 ? fit.map((own) => own.turn) : null];
  }

  /** A cell that goes with none of those picked starts a new move. */
  function toggle(cell) {
    if (picked.includes(cell)) picked = picked.filter((own) => own !== cell);
    else picked = fitting([...picked, cell]).length > 0 ? [...picked, cell] : [cell];
    draft(...mark());
  }

  function square(letter, row, column) {
    const onkeydown = (event) => {
      const [down, across] = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [];
      const next = squares.get(key(row + down, column + across));
      if (!next) return;
      event.preventDefault();
      next.focus();
    };
    const properties = { onclick: () => toggle(key(row, column)), onkeydown, tabIndex: squares.size > 0 ? -1 : 0 };
    const label = { "aria-label": say("square", row, column, letter) };
    const button = make(`button.square.${KINDS[letter] ?? ""}`, { ...properties, ...label }, shown(letter));
    squares.set(key(row, column), button);
    return button;
  }

  const element = grid(rows, { room: 280, largest: 36 }, square);
  mark();
  return element;
}
