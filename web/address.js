// The state of the page, which the address holds after its `#`.

import { forGood, forThisTab, wasReloaded } from "./storage.js";

/** Released links use these names. A field that has this value is left out of a link. */
export const BLANK = {
  rules: "",
  misere: "",
  topic: "",
  position: "",
  // The table
  view: "",
  upto: "40",
  wrap: "",
  style: "values",
  // The questions about every position
  tab: "law",
  range: "",
  where: "",
  claims: "value",
  claim: "",
  layout: "",
  asked: "",
  first: "",
  second: "",
  target: "C++",
  last: "",
};

/** A field with any other value counts as blank. */
const CHOICES = {
  style: ["values", "outcomes", "points"],
  tab: ["law", "check", "program", "quotient"],
  claims: ["value", "loses"],
  target: ["C++", "Python", "Rust"],
};
const LANGUAGES = ["en", "zh"];
const OFF = ["", "0", "false", "no", "off"];
/** Browsers refuse an address that changes at every key. */
const PAUSE = 200;

function usualLanguage() {
  const chosen = forGood.read("lang");
  if (LANGUAGES.includes(chosen)) return chosen;
  return navigator.language.startsWith("zh") ? "zh" : "en";
}

export const state = { ...BLANK, lang: usualLanguage() };

export function chooseLanguage(lang) {
  state.lang = lang;
  forGood.write("lang", lang);
}

export function replaceState(fields) {
  for (const name of Object.keys(BLANK)) {
    const value = String(fields[name] ?? BLANK[name]);
    state[name] = CHOICES[name]?.includes(value) === false ? BLANK[name] : value;
  }
  state.misere = OFF.includes(state.misere.trim().toLowerCase()) ? "" : "1";
}

/** Whether the address held a state. */
export function readAddress(hash = location.hash) {
  const fields = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  if (LANGUAGES.includes(fields.lang)) state.lang = fields.lang;
  if (!("rules" in fields || "view" in fields || "position" in fields)) return false;
  replaceState(fields);
  return true;
}

/** The address lags behind the typing, so a reload takes the state from the tab's own store. */
export function readFirstAddress() {
  return readAddress((wasReloaded && forThisTab.read("address")) || location.hash);
}

/** It names a language only if that is not the reader's own, so that others open it in theirs. */
export function hashOf(fields) {
  const usual = { ...BLANK, rules: null, lang: usualLanguage() };
  const unusual = Object.entries({ rules: "", ...fields }).filter(([name, value]) => value !== usual[name]);
  return `#${new URLSearchParams(unusual)}`;
}

export function link() {
  return `${location.origin}${location.pathname}${hashOf(state)}`;
}

export function keepForReload() {
  forThisTab.write("address", hashOf(state));
}

let timer;

export function writeAddress() {
  keepForReload();
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", link()), PAUSE);
}

/** A new entry of the history, so that going back restores the rules that were there. */
export function leaveFor(fields) {
  clearTimeout(timer);
  history.replaceState(null, "", link());
  replaceState(fields);
  history.pushState(null, "", link());
}

/** What every question holds. */
export function about(position) {
  return { rules: state.rules, misere: Boolean(state.misere), position };
}

/** The same, with the ranges and the condition that a law, a claim or a problem is held to. */
export function aboutDomain(position) {
  return { ...about(position), ranges: ranges(), where: state.where };
}

/** `n=1.., k=2..5`, or `a, b=1..` for both. The solver says what is wrong with a name or an end. */
function ranges() {
  const [read, waiting] = [[], []];
  // A comma belongs to an end, as in `min(8, 9)`, if a bracket closes before the next `=`.
  for (const piece of state.range.split(/[,，;](?![^=＝]*[)）])/).filter((text) => text.trim())) {
    const [, axis, ends] = piece.match(/^([^=＝]*)(?:[=＝](.*))?$/s);
    waiting.push(axis.trim());
    if (ends === undefined) continue;
    const [from, to = from] = ends.split(/\.\.=?/);
    read.push(...waiting.splice(0).map((name) => ({ axis: name, from, to })));
  }
  return [...read, ...waiting.map((axis) => ({ axis, from: "", to: "" }))];
}
