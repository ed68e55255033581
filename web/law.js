// The laws of the table's position, each with its basis and its code.

import { about, state } from "./address.js";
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

const sentence = (text) => `${text.replace(/^\w/, (first) => first.toUpperCase())}.`;

function glimpses(subject, { glimpse }) {
  const shown = ({ title, lines }) => [make("p.small", title), make("pre.listing.glimpse", { tabIndex: 0 }, lines.join("\n"))];
  return glimpse.filter((own) => own.about === subject).map(shown);
}

function card(subject, laws) {
  const [title, law] = [make("h3", say(subject)), laws[subject]];
  if (!law) return make("div.law.stack", title, make("p.muted.small", say("noLaw"), ` (${laws.searched})`), glimpses(subject, laws));
  const [buttons, listing] = code(law.code);
  const fold = () => panel.dispatchEvent(new CustomEvent("fold", { detail: law }));
  return make(
    `div.law.stack.${law.basis}`,
    make("div.head", title, badge(law.basis), make("div.tools", buttons)),
    make("pre.statement", law.statement),
    law.words && make("p.words", sentence(law.words)),
    make("p.small", say(`${law.basis}Means`), " ", make("span.muted", sentence(law.reason))),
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

/** `n=1.., k=2..5`. The solver says what is wrong with a name or an end. */
function ranges() {
  const read = (text) => {
    const [, axis, from, to = from] = text.match(/^([^=＝]*)[=＝]?(.*?)(?:\.\.=?(.*))?$/);
    return { axis: axis.trim(), from, to };
  };
  return state.range.split(/[,，;](?=[^=＝,，;]*[=＝]|\s*$)/).filter((text) => text.trim()).map(read);
}

export async function loadLaw(view) {
  clearLaw();
  const laws = await line.ask("law", { ...about(view), ranges: ranges(), where: state.where }, PAUSE);
  if (!laws) return;
  if (laws.error) return fill(panel, note(laws.error, "warning"));
  const order = laws.values ? ["values", "outcomes"] : ["outcomes", "values"];
  const tried = make("details", make("summary", say("tried")), laws.tried.map((method) => make("p.small.muted", sentence(method))));
  fill(panel, order.map((name) => card(name, laws)), laws.tried.length > 0 && tried);
}
