// Joins the panels: what each control changes in the state, and what must then be asked again.

import { BLANK, chooseLanguage, keepForReload, leaveFor, link, readAddress, readFirstAddress } from "./address.js";
import { replaceState, state, writeAddress } from "./address.js";
import { byId, copy, fill, make, onTyped } from "./dom.js";
import { setRules, watchRules } from "./editor.js";
import { followRules, holdAll, holdField, lacksPosition } from "./following.js";
import { examples } from "./gallery.js";
import { start } from "./host.js";
import "./learn.js";
import { drawGame, keepGame, restoreGame, startGame } from "./play.js";
import { solvePosition } from "./position.js";
import { askQuestion, clearQuestion, showTab } from "./questions.js";
import { drawTable, forgetCell, loadTable } from "./table.js";
import { LAYOUTS, SYNTAX, inLanguage, say } from "./words.js";

/** How long the typing must pause before a position is solved. */
const PAUSE = 300;
const QUESTION_FIELDS = ["range", "where", "claims", "claim", "layout", "asked", "first", "second", "target", "last"];
const FIELDS = ["view", "upto", "wrap", "style", "position", ...QUESTION_FIELDS];

/** What the questions are about: the table's position; null if there is none, and undefined until the table says. */
let subject;
/** The text that the Position box has its height for. */
let fitted = null;

async function refreshTable() {
  const table = await loadTable();
  if (!table) return;
  const isNew = table.view !== subject;
  subject = table.view;
  if (isNew) refreshQuestion();
  if (table.sample && lacksPosition()) {
    change({ position: table.sample });
    solvePosition(PAUSE);
    keepGame(PAUSE);
  }
}

function refreshQuestion() {
  if (subject) askQuestion(subject);
  else clearQuestion(subject === null ? "mendRules" : null);
}

function refreshSubject() {
  subject = undefined;
  refreshQuestion();
  refreshTable();
}

function usePosition(delay) {
  solvePosition(delay);
  startGame(delay);
}

function change(fields) {
  Object.assign(state, fields);
  showFields();
  writeAddress();
}

function fitPositionBox() {
  const box = byId("position");
  fitted = state.position;
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight + 2}px`;
}

function showFields() {
  FIELDS.filter((name) => byId(name).value !== state[name]).forEach((name) => (byId(name).value = state[name]));
  byId("misere").checked = Boolean(state.misere);
  if (fitted !== state.position) fitPositionBox();
  showTab();
  const own = examples(state.lang);
  [...byId("gallery").children].forEach((button, at) => (button.ariaPressed = String(state.rules.includes(own[at].body))));
}

function open(fields) {
  leaveFor(fields);
  showState();
}

function translate() {
  document.documentElement.lang = inLanguage(["en", "zh-Hans"]);
  document.querySelectorAll("[data-word]").forEach((element) => fill(element, say(element.dataset.word)));
  document.querySelectorAll("[data-label]").forEach((element) => {
    element.ariaLabel = say(element.dataset.label);
    if (element.matches("input, button, select")) element.title = element.ariaLabel;
  });
  document.querySelectorAll("[data-hint]").forEach((element) => (element.placeholder = say(element.dataset.hint)));
  const entry = ([form, ...meaning]) => [make("dt", make("code", form)), make("dd", inLanguage(meaning))];
  fill(byId("syntax"), SYNTAX.map(entry));
  fill(byId("layouts"), LAYOUTS.map(entry));
  fill(byId("gallery"), examples(state.lang).map((example) => make("button", { onclick: () => open(example) }, example.title)));
  showFields();
}

function showState(play = startGame) {
  keepForReload();
  holdAll();
  setRules(state.rules);
  showFields();
  forgetCell();
  refreshSubject();
  solvePosition();
  play();
}

function switchLanguage() {
  const shown = examples(state.lang).findIndex((example) => example.rules === state.rules);
  chooseLanguage(inLanguage(["zh", "en"]));
  change({ rules: examples(state.lang)[shown]?.rules ?? state.rules });
  translate();
  setRules(state.rules);
  refreshSubject();
  solvePosition();
  drawGame();
}

function setByUser(fields) {
  change(fields);
  Object.keys(fields).forEach(holdField);
}

function onInput(name, then) {
  const box = byId(name);
  onTyped(box, () => {
    setByUser({ [name]: box.type === "checkbox" ? (box.checked ? "1" : BLANK[name]) : box.value });
    then();
  });
}

watchRules((rules) => {
  state.rules = rules;
  change(followRules());
  refreshSubject();
  solvePosition(PAUSE);
  keepGame(PAUSE);
});
onInput("misere", () => {
  refreshSubject();
  usePosition(0);
});
onInput("view", refreshSubject);
onInput("upto", refreshTable);
onInput("wrap", drawTable);
onInput("style", drawTable);
onInput("position", () => usePosition(PAUSE));
QUESTION_FIELDS.forEach((name) => onInput(name, refreshQuestion));
for (const button of byId("tabs").children) {
  button.addEventListener("click", () => {
    change({ tab: button.value });
    refreshQuestion();
  });
}
byId("position").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  byId("position-form").requestSubmit();
});
byId("position-form").addEventListener("submit", (event) => {
  event.preventDefault();
  solvePosition();
  keepGame();
});
byId("cell").addEventListener("position", ({ detail: position }) => {
  setByUser({ position });
  usePosition(0);
  byId("position-card").scrollIntoView({ block: "nearest" });
});
byId("law").addEventListener("fold", ({ detail: { period, preperiod } }) => {
  const rows = Math.max(8, Math.ceil(preperiod / period) + 4, Math.ceil(state.upto / period));
  change({ wrap: period, style: "values", upto: String(Math.min(rows * period - 1, 99999)) });
  refreshTable();
});
for (const button of byId("jumps").children) button.addEventListener("click", () => byId(button.value).scrollIntoView());
byId("lesson").addEventListener("example", ({ detail }) => open(detail));
byId("share").addEventListener("click", (event) => copy(link(), event.target));
byId("language").addEventListener("click", switchLanguage);
addEventListener("resize", fitPositionBox);
addEventListener("popstate", () => {
  if (!readAddress()) return;
  translate();
  showState();
});

if (!readFirstAddress()) {
  const { rules } = await start();
  replaceState(rules === null ? examples(state.lang)[0] : { rules });
}
translate();
showState(restoreGame);
