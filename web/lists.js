// In place of a table's picture, where an axis is a list: the first positions, each with its value.

import { byId, fill, make } from "./dom.js";
import { positionAt } from "./tokens.js";

const panel = byId("lists");

/** The last of the lists that is won, as a position. */
export function sampleOfLists({ view, names, listed }) {
  const chosen = listed.findLast(({ symbol }) => symbol !== "0") ?? listed.at(-1);
  return chosen ? positionAt(view, names, chosen.at) : "";
}

/** With no answer, the picture comes back. */
export function showLists(answer) {
  panel.hidden = !answer;
  for (const name of ["stage", "map-foot"]) byId(name).hidden = Boolean(answer);
  const chip = ({ at, symbol }) => {
    const onclick = () => byId("cell").dispatchEvent(new CustomEvent("position", { detail: positionAt(answer.view, answer.names, at) }));
    return make(`button.chip.${symbol === "0" ? "winning" : ""}`, { onclick }, at.join(", "), make("b", symbol));
  };
  fill(panel, answer?.listed.map(chip));
}
