// Joins the panels: what each control changes in the state, and what must then be asked again.

import { leaveFor, link, readAddress, replaceState, state, writeAddress } from "./address.js";
import { byId, copy, fill, make } from "./dom.js";
import { setRules, watchRules } from "./editor.js";
import { examples } from "./gallery.js";
import { start } from "./host.js";
import { clearLaw, loadLaw } from "./law.js";
import "./learn.js";
import { drawGame, startGame } from "./play.js";
import { solvePosition } from "./position.js";
import { drawTable, forgetCell, loadTable } from "./table.js";
import { SYNTAX, inLanguage, say } from "./words.js";

/** How long the typing must pause before a position is solved. */
const PAUSE = 300;
const FIELDS = ["view", "upto", "wrap", "style", "position", "range", "where"];

/** The law waits for the next table, which says what position it is about. */
let isLawDue = true;

async function refresh(...panels) {
  if (panels.includes("law")) {
    isLawDue = true;
    clearLaw();
  }
  if (panels.includes("position")) usePosition(PAUSE);
  const view = await loadTable();
  if (view === undefined) return;
  if (!view) clearLaw("mendRules");
  else if (isLawDue) loadLaw(view);
  isLawDue = !view;
}

function usePosition(delay) {
  solvePosition(delay);
  startGame("you", delay);
}

function change(fields) {
  Object.assign(state, fields);
  showFields();
  writeAddress();
}

function showFields() {
  FIELDS.filter((name) => byId(name).value !== state[name]).forEach((name) => (byId(name).value = state[name]));
  byId("misere").checked = Boolean(state.misere);
  const own = examples(state.lang);
  [...byId("gallery").children].forEach((button, at) => (button.ariaPressed = String(state.rules.includes(own[at].body))));
}

function translate() {
  document.documentElement.lang = inLanguage(["en", "zh-Hans"]);
  document.querySelectorAll("[data-word]").forEach((element) => fill(element, say(element.dataset.word)));
  document.querySelectorAll("[data-label]").forEach((element) => {
    element.ariaLabel = say(element.dataset.label);
    if (element.matches("input, button, select")) element.title = element.ariaLabel;
  });
  document.querySelectorAll("[data-hint]").forEach((element) => (element.placeholder = say(element.dataset.hint)));
  fill(byId("syntax"), SYNTAX.map(([form, ...meaning]) => [make("dt", make("code", form)), make("dd", inLanguage(meaning))]));
  const open = (example) => {
    leaveFor(example);
    showState();
  };
  fill(byId("gallery"), examples(state.lang).map((example) => make("button", { onclick: () => open(example) }, example.title)));
  showFields();
}

function showState() {
  setRules(state.rules);
  showFields();
  forgetCell();
  refresh("law", "position");
}

function switchLanguage() {
  const shown = examples(state.lang).findIndex((example) => example.rules === state.rules);
  state.lang = inLanguage(["zh", "en"]);
  change({ rules: examples(state.lang)[shown]?.rules ?? state.rules });
  translate();
  setRules(state.rules);
  refresh("law");
  solvePosition();
  drawGame();
}

function onInput(name, then) {
  byId(name).addEventListener("input", ({ target }) => {
    change({ [name]: target.type === "checkbox" ? (target.checked ? "1" : "") : target.value });
    then();
  });
}

watchRules((rules) => {
  change({ rules });
  refresh("law", "position");
});
onInput("misere", () => refresh("law", "position"));
onInput("view", () => refresh("law"));
onInput("range", () => refresh("law"));
onInput("where", () => refresh("law"));
onInput("upto", refresh);
onInput("wrap", drawTable);
onInput("style", drawTable);
onInput("position", () => usePosition(PAUSE));
byId("position-form").addEventListener("submit", (event) => {
  event.preventDefault();
  usePosition(0);
});
byId("cell").addEventListener("position", ({ detail: position }) => {
  change({ position });
  usePosition(0);
  byId("play-card").scrollIntoView({ block: "nearest" });
});
byId("law").addEventListener("fold", ({ detail: { period, preperiod } }) => {
  const rows = Math.max(8, Math.ceil(preperiod / period) + 4, Math.ceil(state.upto / period));
  change({ wrap: period, style: "values", upto: String(Math.min(rows * period - 1, 99999)) });
  refresh();
});
byId("share").addEventListener("click", (event) => copy(link(), event.target));
byId("language").addEventListener("click", switchLanguage);
addEventListener("popstate", () => {
  if (!readAddress()) return;
  translate();
  showState();
});

if (!readAddress()) {
  const { rules } = await start();
  replaceState(rules === null ? examples(state.lang)[0] : { rules });
}
translate();
showState();
