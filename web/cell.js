// The chosen cell: its options with their values, and which of them win.

import { Line } from "./api.js";
import { badge, byId, fill, make, note } from "./dom.js";
import { showMove } from "./moves.js";
import { say } from "./words.js";

const MOST_SHOWN = 150;

const panel = byId("cell");
const line = new Line(panel);

export function clearCell(word = "chooseCell") {
  line.cancel();
  fill(panel, make("p.muted", say(word)));
}

/** The cells that its options lead to, unless the page has moved on. A click on an option calls `goTo` with its cell. */
export async function showCell(request, goTo, delay) {
  const reply = await line.ask("cell", request, delay);
  if (reply?.error) fill(panel, note(reply.error));
  if (!reply?.options) return null;
  const { answer, symbol, options, count, complete, marked, boards = {} } = reply;
  const chip = ({ turn, winner, symbol: value, cell }) => {
    const onclick = cell === null ? null : () => goTo(cell);
    const left = turn.instant ? say("winsAtOnce") : boards[turn.to] ? showMove(turn, boards) : turn.after;
    const rating = make("b", value ?? say(`outcome_${winner}`));
    return make(`${onclick ? "button" : "span"}.chip.${winner === "second" ? "winning" : ""}`, { onclick }, left, rating);
  };
  const winning = options.filter((option) => option.winner === "second");
  const others = options.filter((option) => option.winner !== "second");
  const size = (option) => Number(option.symbol ?? NaN) || 0;
  // Of more than are shown, the least values tell the most about the mex.
  const shown = [...winning, ...others.sort((a, b) => size(a) - size(b))];
  const use = () => panel.dispatchEvent(new CustomEvent("position", { detail: answer.position }));
  fill(
    panel,
    make(
      "div.head",
      make("h3.code", answer.position),
      make("span", say(`outcome_${answer.winner}`), symbol !== null && say("withValue", symbol)),
      answer.basis === "conjectured" && badge(answer.basis),
      make("span.muted", say("optionCount", `${count}${complete ? "" : "+"}`, winning.length)),
      make("div.tools", make("button", { onclick: use }, say("playFromHere"))),
    ),
    make("div.chips", shown.slice(0, MOST_SHOWN).map(chip), count > MOST_SHOWN && "…"),
  );
  return marked;
}
