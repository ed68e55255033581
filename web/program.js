// A whole program for a contest problem, from the layout of its input; and the answers to one such input.

import { aboutDomain, state } from "./address.js";
import { Line } from "./api.js";
import { badge, byId, copier, download, fill, make, note, onTyped, sentence } from "./dom.js";
import { forThisTab, wasReloaded } from "./storage.js";
import { say } from "./words.js";

const FILES = { "C++": "main.cpp", Python: "main.py", Rust: "main.rs" };
const PAUSE = 350;

const [panel, input, output] = ["program", "sample-input", "sample-output"].map(byId);
const judging = new Line(output);
/** The problem whose program is on show. */
let problem = null;

function request(view) {
  const task = { layout: state.layout, first: state.first || "first", second: state.second || "second" };
  return { ...aboutDomain(state.asked.trim() || view), task, language: state.target };
}

async function judge() {
  judging.cancel();
  if (!problem || !input.value.trim()) return fill(output);
  const reply = await judging.ask("judge", { ...problem, input: input.value }, PAUSE);
  if (reply) fill(output, reply.error ? note(reply.error) : [make("pre.listing", reply.output), make("div", badge(reply.basis))]);
}

function show({ program }, asked) {
  problem = asked;
  judge();
  const save = make("button", { onclick: () => download(FILES[asked.language], program.export) }, say("download"));
  return make(
    "div.law.stack",
    make("div.head", badge(program.basis), make("div.tools", copier(program.export), save)),
    program.basis === "conjectured" && make("p.small", say("conjecturedMeans")),
    program.warnings.map((warning) => note({ message: sentence(warning) }, "warning")),
    make("pre.listing", { tabIndex: 0 }, program.export),
    program.reasons.map((reason) => make("p.small.muted", sentence(reason))),
  );
}

function leave() {
  problem = null;
  judge();
}

if (wasReloaded) input.value = forThisTab.read("sample") ?? "";
onTyped(input, () => {
  forThisTab.write("sample", input.value);
  judge();
});

export const program = { panel, working: "writingProgram", missing: () => !state.layout.trim() && "typeLayout", request, show, leave };
