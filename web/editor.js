// The rule editor: colours, and errors in place.

import { byId, fill, make, note } from "./dom.js";
import { say } from "./words.js";

const KEYWORDS = new Set("game let where for in if then else and or not as true false end win list".split(" "));
const TOKEN = /(?<comment>[#＃].*)|(?<literal>"[^"]*"?|'[^']*'?|\d[\d_]*(?:e\d+)?)|(?<name>[\p{L}_][\p{L}\p{N}_]*)|./gu;

const [box, coloured] = [byId("rules"), byId("coloured")];

/** The class of each character of a line. */
function classes(line, games) {
  const kind = ({ comment, literal, name }, end) => {
    if (comment || literal) return comment ? "comment" : "literal";
    if (KEYWORDS.has(name)) return "keyword";
    if (games.has(name)) return "game";
    return name && line[end] === "(" ? "function" : "";
  };
  return [...line.matchAll(TOKEN)].flatMap((token) => {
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
  const games = new Set([...box.value.matchAll(/^\s*game\s+([\p{L}\p{N}_]+)/gmu)].map((match) => match[1]));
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

export function setRules(text) {
  if (box.value !== text) box.value = text;
  paint();
}

/** Tab is left to move the focus, so Enter does the indenting. */
function indent(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  const line = box.value.slice(0, box.selectionStart).split("\n").at(-1);
  const depth = /^game\b.*:\s*$/.test(line) ? "    " : line.trim() && line.match(/^\s*/)[0];
  // Unlike a new value, this keeps the box's own undo.
  if (document.execCommand("insertText", false, `\n${depth}`)) event.preventDefault();
}

export function watchRules(changed) {
  box.addEventListener("scroll", follow);
  box.addEventListener("keydown", indent);
  box.addEventListener("input", () => {
    changed(box.value);
    paint();
  });
}
