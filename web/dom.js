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
export function prose(text, code = (piece) => make("code", piece)) {
  return text.split("`").map((piece, at) => (at % 2 ? code(piece) : piece));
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

/** `inline` makes the content of a block from its text, and `listing` the element of a block of code. */
export function blocks(list, inline = prose, listing = (text) => make("pre.listing", text)) {
  const tags = { title: "h2", heading: "h3", paragraph: "p", item: "p.item" };
  return list.map(({ kind, text }) => (kind === "code" ? listing(text) : make(tags[kind], inline(text))));
}

/** One of the solver's clauses, as a sentence of its own. */
export const sentence = (text) => `${text.replace(/^[a-z](?=[a-z]*\s)/, (first) => first.toUpperCase())}${say("fullStop")}`;

/** After each change, but not while an input method is still composing a word. */
export function onTyped(box, then) {
  box.addEventListener("input", (event) => event.isComposing || then());
  box.addEventListener("compositionend", then);
}

/** Only a page from localhost or https has the clipboard's own interface. */
async function toClipboard(text, button) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text).then(() => true, () => false);
  const holder = make("textarea.unseen", { value: text, readOnly: true });
  button.after(holder);
  holder.select();
  const isCopied = document.execCommand("copy");
  holder.remove();
  button.focus();
  return isCopied;
}

/** The button's `data-word` is what it says at other times. */
export async function copy(text, button) {
  button.textContent = say((await toClipboard(text, button)) ? "copied" : "notCopied");
  setTimeout(() => (button.textContent = say(button.dataset.word)), 1200);
}

export function copier(text, word = "copy") {
  return make("button", { "data-word": word, onclick: (event) => copy(text, event.target) }, say(word));
}

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
