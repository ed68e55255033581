// The chosen cell: its options with their values, and which of them win.

import { about } from "./address.js";
import { Line } from "./api.js";
import { byId, fill, make, note } from "./dom.js";
import { say } from "./words.js";

const MOST_SHOWN = 150;

const panel = byId("cell");
const line = new Line(panel);

export function clearCell(word = "chooseCell") {
  line.cancel();
  fill(panel, make("p.muted", say(word)));
}

/** The options, unless the page has moved on. `goTo` gives what a click on an option does, if anything. */
export async function showCell({ view, at, isOutside }, goTo, delay) {
  if (isOutside) return clearCell("cellOutside");
  const reply = await line.ask("cell", { ...about(view), at }, delay);
  if (!reply?.options) return reply && void fill(panel, note(reply.error));
  const { answer, symbol, options, complete } = reply;
  const chip = ({ turn, winner, symbol: value }) => {
    const onclick = goTo(turn.after);
    const text = [turn.instant ? say("winsAtOnce") : turn.after, make("b", value ?? say(`outcome_${winner}`))];
    return make(`${onclick ? "button" : "span"}.chip.${winner === "second" ? "winning" : ""}`, { onclick }, text);
  };
  const winning = options.filter((option) => option.winner === "second");
  const others = options.filter((option) => option.winner !== "second");
  const size = (option) => Number(option.symbol ?? NaN) || 0;
  others.sort((a, b) => size(a) - size(b));
  const count = (list) => `${list.length}${complete ? "" : "+"}`;
  const use = () => panel.dispatchEvent(new CustomEvent("position", { detail: answer.position }));
  fill(
    panel,
    make(
      "div.head",
      make("h3.code", answer.position),
      make("span", say(`outcome_${answer.winner}`), symbol !== null && say("withValue", symbol)),
      make("span.muted", say("optionCount", count(options), count(winning))),
      make("div.tools", make("button", { onclick: use }, say("playFromHere"))),
    ),
    make("div.chips", [...winning, ...others].slice(0, MOST_SHOWN).map(chip), options.length > MOST_SHOWN && "…"),
  );
  return options;
}
