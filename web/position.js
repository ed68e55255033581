// The box for any position: who wins, how, and the working.

import { about, state } from "./address.js";
import { Line } from "./api.js";
import { badge, blocks, byId, fill, make, note } from "./dom.js";
import { isInRules } from "./editor.js";
import { showMove } from "./moves.js";
import { say } from "./words.js";

const panel = byId("answer");
const line = new Line();
let showsWorking = false;

function clearAnswer(word) {
  const isWorking = word === "solving";
  line.cancel();
  // Or the game below would jump away under the pointer, and back.
  panel.style.minHeight = isWorking ? `${panel.getBoundingClientRect().height}px` : "";
  fill(panel, make(`p.muted.${isWorking ? "working" : ""}`, say(word)));
}

function moves(word, { count, listed }, boards) {
  if (count === "0") return null;
  const isPart = count === null || Number(count) > listed.length;
  return [
    make("p.small.muted", say(word, count ?? "?"), isPart && listed.length > 0 && say("amongThem")),
    make("div.chips", listed.map((step) => make("span.chip.winning", showMove(step, boards)))),
  ];
}

export async function solvePosition(delay = 0) {
  if (!state.position.trim()) return clearAnswer("typePosition");
  clearAnswer("solving");
  const reply = await line.ask("solve", about(state.position), delay);
  if (!reply) return;
  panel.style.minHeight = "";
  const { error, answer, symbol, working, boards } = reply;
  if (isInRules(error) && !error.note) return clearAnswer("mendFirst");
  if (error) return fill(panel, note(error));
  fill(
    panel,
    make(
      "div.head",
      make("span.verdict", say(`winner_${answer.winner}`)),
      badge(answer.basis),
      symbol !== null && make("p.muted", `${say("value")} ${symbol}`),
    ),
    answer.drawing_moves ? moves("drawingMoves", answer.drawing_moves, boards) : moves("winningMoves", answer.winning_moves, boards),
    make(
      "details",
      { open: showsWorking, ontoggle: (event) => (showsWorking = event.target.open) },
      make("summary", say("working")),
      make("div.stack.small", blocks(working), answer.reasons.map((reason) => make("p.muted", reason))),
    ),
  );
}
