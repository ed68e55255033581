// Building the page. Text only ever becomes text nodes, so a rule cannot become markup.

import { say } from "./words.js";

export const byId = (id) => document.getElementById(id);

/** `make("button.chip", { onclick }, "text")`. A name with a hyphen is an attribute, and any other a property. */
export function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, ...children);
}

/** Replaces the children. Lists are flattened, and what is false or missing is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** What stands between backticks is code. */
export function prose(text) {
  return text.split("`").map((piece, at) => (at % 2 ? make("code", piece) : piece));
}

export function note({ message, note: more, hint }, kind = "error", lead = null) {
  return make(
    `div.note.${kind}`,
    make("p", lead, lead && " ", prose(message)),
    [more, hint].map((text) => text && make("p.muted", prose(text))),
  );
}

export function badge(basis) {
  return make(`span.badge.${basis}`, { title: say(`${basis}Means`) }, say(basis));
}

export function blocks(list) {
  const tags = { title: "h2", heading: "h3", paragraph: "p", item: "p.item" };
  return list.map(({ kind, text }) => (kind === "code" ? make("pre.listing", text) : make(tags[kind], prose(text))));
}

export function stepText({ from, to, label, instant }) {
  return `${from} → ${instant ? say("winsAtOnce") : to}${label ? ` (${label})` : ""}`;
}

export async function copy(text, button) {
  const title = button.textContent;
  const outcome = await navigator.clipboard.writeText(text).then(() => "copied", () => "notCopied");
  button.textContent = say(outcome);
  setTimeout(() => (button.textContent = button.dataset.word ? say(button.dataset.word) : title), 1200);
}
