// The rule editor: colours, and errors in place.

import { byId, fill, make, note, onTyped } from "./dom.js";
import { indentIn } from "./indenting.js";
import { declarationsIn, tokensOf } from "./tokens.js";
import { say } from "./words.js";

const KEYWORDS = new Set("game let where for in if then else and or not as true false end win list".split(" "));

const coloured = byId("coloured");
let box = byId("rules");
let changed = null;
/** Text of several lines may come as one edit for each, and is coloured once. */
let frame = null;

/** The class of each character of a line. */
function classes(line, games) {
  const kind = ({ comment, literal, name }, end) => {
    if (comment || literal) return comment ? "comment" : "literal";
    if (KEYWORDS.has(name)) return "keyword";
    if (games.has(name)) return "game";
    return name && line[end] === "(" ? "function" : "";
  };
  return tokensOf(line).flatMap((token) => {
    const own = kind(token.groups, token.index + token[0].length);
    return [...token[0]].map((character) => [character, own]);
  });
}

/** An empty place marks one character, which may be a space after the line's end. */
function mark(characters, number, { kind, place: { start, end } }) {
  if (number < start[0] || number > end[0]) return;
  const from = number === start[0] ? start[1] - 1 : 0;
  const to = Math.max(number === end[0] ? end[1] - 1 : characters.length, from + 1);
  for (let at = from; at < to; at++) characters[at] = [characters[at]?.[0] ?? " ", `${characters[at]?.[1] ?? ""}.${kind}`];
}

function paint(remarks = []) {
  cancelAnimationFrame(frame);
  frame = null;
  const games = new Set(declarationsIn(box.value).map((game) => game.name));
  const line = (text, index) => {
    const [characters, runs] = [classes(text, games), []];
    remarks.forEach((remark) => mark(characters, index + 1, remark));
    characters.forEach(([character, kind]) => {
      if (runs.at(-1)?.kind === kind) runs.at(-1).text += character;
      else runs.push({ kind, text: character });
    });
    return make("span.line", runs.map((run) => (run.kind ? make(`span.${run.kind}`, run.text) : run.text)));
  };
  fill(coloured, box.value.split("\n").map(line));
  follow();
}

function follow() {
  coloured.scrollTo(box.scrollLeft, box.scrollTop);
}

function goTo([line, column]) {
  const lines = box.value.split("\n");
  const at = lines.slice(0, line - 1).join("\n").length + (line > 1) + [...lines[line - 1]].slice(0, column - 1).join("").length;
  box.focus();
  box.setSelectionRange(at, at);
}

export const isInRules = (remark) => remark?.place?.source === "rules";

/** Each remark is an error or a warning of the solver, with its `kind`. */
export function showRemarks(remarks) {
  paint(remarks);
  box.setAttribute("aria-invalid", remarks.some((remark) => remark.kind === "error"));
  const lead = ({ start }) => make("button", { onclick: () => goTo(start) }, say("line", start[0]));
  fill(byId("rule-notes"), remarks.map((remark) => note(remark, remark.kind, lead(remark.place))));
}

function listen() {
  box.addEventListener("scroll", follow);
  box.addEventListener("input", () => (frame ??= requestAnimationFrame(() => paint())));
  onTyped(box, () => changed(box.value));
  indentIn(box);
}

/** Other rules get a new box. The old one's undo would apply its edits to them. */
export function setRules(text) {
  if (box.value !== text) {
    const fresh = make("textarea", { value: text });
    for (const { name, value } of box.attributes) fresh.setAttribute(name, value);
    box.replaceWith(fresh);
    box = fresh;
    listen();
  }
  paint();
}

export function watchRules(listener) {
  changed = listener;
  listen();
}
