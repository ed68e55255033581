// In place of a table's picture, where an axis is a list: the first positions, each with its value.

import { byId, fill, make } from "./dom.js";

const panel = byId("lists");

/** The view with a value in place of each axis. What stands between quotes is no variable. */
function positionAt({ view, names }, at) {
  return view.replace(/"[^"]*"|'[^']*'|[\p{L}\p{N}_]+/gu, (word) => at[names.indexOf(word)] ?? word);
}

/** With no answer, the picture comes back. */
export function showLists(answer) {
  panel.hidden = !answer;
  for (const name of ["stage", "map-foot"]) byId(name).hidden = Boolean(answer);
  const chip = ({ at, symbol }) => {
    const onclick = () => byId("cell").dispatchEvent(new CustomEvent("position", { detail: positionAt(answer, at) }));
    return make(`button.chip.${symbol === "0" ? "winning" : ""}`, { onclick }, at.join(", "), make("b", symbol));
  };
  fill(panel, answer?.listed.map(chip));
}
