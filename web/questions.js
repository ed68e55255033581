// The questions about every position of the table's game. Each has a tab, and only the one on show is asked.

import { state } from "./address.js";
import { Line } from "./api.js";
import { check } from "./check.js";
import { byId, fill, make, note } from "./dom.js";
import { law } from "./law.js";
import { program } from "./program.js";
import { quotient } from "./quotient.js";
import { say } from "./words.js";

/** A search takes a moment of every core, so it waits for a pause in the typing. */
const PAUSE = 350;

/**
 * Each has its `panel`, the word that it shows while `working`, its `request` about a position, and a way to `show` the
 * reply. It may say which field is still `missing`, and what to stop when the page does `leave` it.
 */
const QUESTIONS = { law, check, program, quotient };

const line = new Line();

export function showTab() {
  for (const name of Object.keys(QUESTIONS)) {
    byId(`tab-${name}`).ariaPressed = String(name === state.tab);
    byId(`${name}-page`).hidden = name !== state.tab;
  }
  byId("domain").hidden = state.tab === "quotient";
}

/** An answer is never left on show beside rules that it is not about. Without a word, the tab says that it is at work. */
export function clearQuestion(word = null) {
  line.cancel();
  Object.values(QUESTIONS).forEach((own) => own.leave?.());
  const { panel, working, missing } = QUESTIONS[state.tab];
  const waiting = word ?? missing?.();
  fill(panel, make(`p.muted.${waiting ? "" : "working"}`, say(waiting || working)));
}

export async function askQuestion(view) {
  clearQuestion();
  const { panel, missing, request, show } = QUESTIONS[state.tab];
  byId("asked").placeholder = view;
  if (missing?.()) return;
  const asked = request(view);
  const reply = await line.ask(state.tab, asked, PAUSE);
  if (reply) fill(panel, reply.error ? note(reply.error, "warning") : show(reply, asked));
}
