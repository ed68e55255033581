// The laws of the table's position, each with its basis and its code.

import { aboutDomain } from "./address.js";
import { Line } from "./api.js";
import { badge, byId, copier, fill, make, note, sentence } from "./dom.js";
import { say } from "./words.js";

const panel = byId("law");
const proving = new Line();

function code(listings) {
  const [shown, buttons] = [make("div.stack"), []];
  const show = (button, text) => {
    const isOpen = button.ariaPressed === "true";
    buttons.forEach((other) => (other.ariaPressed = String(other === button && !isOpen)));
    fill(shown, !isOpen && [make("pre.listing", { tabIndex: 0 }, text), make("div.tools", copier(text))]);
  };
  for (const [language, text] of Object.entries(listings).filter((listing) => listing[1])) {
    buttons.push(make("button", { "aria-pressed": false, onclick: (event) => show(event.target, text) }, language));
  }
  return [buttons, shown];
}

function glimpses(subject, { glimpse }) {
  const shown = ({ title, lines }) => [make("p.small", title), make("pre.listing.glimpse", { tabIndex: 0 }, lines.join("\n"))];
  return glimpse.filter((own) => own.about === subject).map(shown);
}

function card(subject, laws) {
  const [title, law] = [make("h3", say(subject)), laws[subject]];
  if (!law) return make("div.law.stack", title, make("p.muted.small", say("noLaw", laws.searched)), glimpses(subject, laws));
  const [buttons, listing] = code(law.code);
  const fold = () => panel.dispatchEvent(new CustomEvent("fold", { detail: law }));
  const formula = law.formula && [law.definitions, law.formula].filter(Boolean).join("\n");
  return make(
    `div.law.stack.${law.basis}`,
    make("div.head", title, badge(law.basis), make("div.tools", buttons)),
    make("pre.statement", { tabIndex: 0 }, law.statement),
    law.words && make("p.words", sentence(law.words)),
    make("p.small", say(`${law.basis}Means`), " ", make("span.muted", sentence(law.reason))),
    law.also && make("p.small", say("also"), make("code", law.also)),
    make(
      "div.head",
      formula && copier(formula, "copyFormula"),
      law.period > 1 && law.period <= 1000 && make("button", { onclick: fold }, say("foldAt", law.period)),
    ),
    listing,
  );
}

/** It is asked for only when it is opened, since the winning move is another search. */
function proof(request) {
  const body = make("div");
  async function ontoggle({ target }) {
    if (!target.open || body.querySelector("pre")) return;
    fill(body, make("p.muted.working", say("writingProof")));
    const reply = await proving.ask("proof", request);
    if (reply) fill(body, reply.error ? note(reply.error, "warning") : make("pre.listing.proof", reply.explanation));
  }
  return make("details", { ontoggle }, make("summary", say("proof")), body);
}

function show(laws, request) {
  const rank = (name) => (laws[name]?.formula ? 0 : laws[name] ? 1 : 2);
  const order = ["values", "outcomes"].sort((one, other) => rank(one) - rank(other));
  const tried = laws.tried.map((method) => make("p.small.muted", sentence(method)));
  return [
    order.map((name) => card(name, laws)),
    laws.timed_out && note({ message: say("timedOut") }, "warning"),
    order.some((name) => laws[name]?.basis === "proved") && proof(request),
    tried.length > 0 && make("details", make("summary", say("tried")), tried),
  ];
}

export const law = { panel, working: "searching", request: aboutDomain, show, leave: () => proving.cancel() };
