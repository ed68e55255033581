// The laws of the table's position, each with its basis and its code.

import { about } from "./address.js";
import { Line } from "./api.js";
import { badge, byId, copy, fill, make, note } from "./dom.js";
import { say } from "./words.js";

/** The search takes a moment of both cores, so it waits for a pause in the typing. */
const PAUSE = 350;

const panel = byId("law");
const line = new Line();

function code(listings) {
  const [shown, buttons] = [make("div.stack"), []];
  const show = (button, text) => {
    const isOpen = button.ariaPressed === "true";
    buttons.forEach((other) => (other.ariaPressed = String(other === button && !isOpen)));
    const copier = make("button", { onclick: () => copy(text, copier) }, say("copy"));
    fill(shown, !isOpen && [make("pre.listing", { tabIndex: 0 }, text), make("div.tools", copier)]);
  };
  for (const [language, text] of Object.entries(listings).filter((listing) => listing[1])) {
    buttons.push(make("button", { "aria-pressed": false, onclick: (event) => show(event.target, text) }, language));
  }
  return [buttons, shown];
}

function card(subject, law, searched) {
  const title = make("h3", say(subject));
  if (!law) return make("div.law.stack", title, make("p.muted.small", say("noLaw"), ` (${searched})`));
  const [buttons, listing] = code(law.code);
  const fold = () => panel.dispatchEvent(new CustomEvent("fold", { detail: law }));
  return make(
    `div.law.stack.${law.basis}`,
    make("div.head", title, badge(law.basis), make("div.tools", buttons)),
    make("pre.statement", law.statement),
    make("p.small", say(`${law.basis}Means`), " ", make("span.muted", law.reason.replace(/^\w/, (first) => first.toUpperCase()), ".")),
    law.also && make("p.small", say("also"), make("code", law.also)),
    law.period > 1 && law.period <= 1000 && make("div", make("button", { onclick: fold }, say("foldAt", law.period))),
    listing,
  );
}

/** A law is never left on show beside rules that it is not about. */
export function clearLaw(word = "searching") {
  line.cancel();
  fill(panel, make("p.muted", say(word)));
}

export async function loadLaw(view) {
  clearLaw();
  const laws = await line.ask("law", about(view), PAUSE);
  if (!laws) return;
  const order = laws.values ? ["values", "outcomes"] : ["outcomes", "values"];
  fill(panel, laws.error ? note(laws.error, "warning") : order.map((name) => card(name, laws[name], laws.searched)));
}
