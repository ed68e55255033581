// The misère quotient of the table's position.

import { about, state } from "./address.js";
import { badge, byId, make, note, sentence } from "./dom.js";
import { say } from "./words.js";

const MOST_WORDS = 400;
/** A period that is no longer gets a row to itself, so that each column is one residue. */
const [LONGEST_ROW, USUAL_ROW] = [16, 10];

const panel = byId("quotient");

/** With its exponents raised, as in ab². */
const raised = (word) => word.split(/\^(\d+)/).map((piece, at) => (at % 2 ? make("sup", piece) : piece));

function words(title, list) {
  const chips = list.slice(0, MOST_WORDS).map((word) => make("span.chip", raised(word)));
  return [make("p.small.muted", say(title)), make("div.chips", chips, list.length > MOST_WORDS && "…", list.length === 0 && say("none"))];
}

function heaps({ axis, elements, period, p_portion: lost }) {
  const length = period && period <= LONGEST_ROW ? Math.floor(Math.max(USUAL_ROW, period) / period) * period : USUAL_ROW;
  const byHeap = new Map(elements.slice(0, MOST_WORDS).map(({ heap, element }) => [heap, element]));
  const starts = [...new Set([...byHeap.keys()].map((heap) => heap - (heap % length)))];
  const columns = Array.from({ length }, (_, column) => column);
  const cell = (word = "") => make(`td.${lost.includes(word) ? "winning" : ""}`, raised(word));
  const row = (start) => make("tr", make("th", start), columns.map((column) => cell(byHeap.get(start + column))));
  const head = make("tr", make("th", axis), columns.map((column) => make("th", `+${column}`)));
  return make("div.scrolls", { tabIndex: 0 }, make("table.elements", head, starts.map(row)));
}

function positions({ elements }) {
  const chip = ({ position, element }) => make("span.chip", position, make("b", raised(element)));
  return make("div.chips", elements.slice(0, MOST_WORDS).map(chip));
}

function show({ quotient }) {
  const { order, lost, period, preperiod, upto, axis, limit, elements, generators } = quotient;
  const unlisted = generators.map((letter, at) => [letter, quotient.generated_by[at]]).filter(([letter]) => elements.every((own) => own.element !== letter));
  return make(
    "div.law.stack",
    make("div.head", make("span.verdict", say("quotientOrder", order, lost)), badge(quotient.basis)),
    upto !== null && make("p", say("partialQuotient", axis, upto)),
    limit && note(limit, "warning"),
    make("p", say("quotientMeans")),
    make("p.small.muted", period ? say("elementsWithPeriod", period, preperiod) : say("elements")),
    axis ? heaps(quotient) : positions(quotient),
    elements.length > MOST_WORDS && "…",
    words("pPortion", quotient.p_portion),
    words("generators", generators),
    unlisted.map(([letter, position]) => make("p.small", say("generatorOf", letter, position))),
    words("relations", quotient.relations),
    make("p.small.muted", sentence(quotient.reason)),
  );
}

function request(view) {
  return { ...about(view), upto: state.last === "" ? null : Math.min(Math.max(Math.floor(state.last) || 0, 0), 1e9) };
}

export const quotient = { panel, working: "findingQuotient", request, show };
