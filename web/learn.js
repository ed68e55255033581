// The pages of `sprague explain`, with a link wherever they give a command.

import { hashOf, state } from "./address.js";
import { Line } from "./api.js";
import { meaningOf } from "./commands.js";
import { blocks, byId, fill, make, note, prose } from "./dom.js";
import { say } from "./words.js";

const [dialog, chooser, page] = ["lesson", "topic", "page"].map(byId);
const line = new Line(page);

/** A link that works in this page at a plain click, and as any other in a new tab. */
function linkTo(fields, follow, ...content) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow();
  };
  return make("a", { href: hashOf({ ...fields, lang: state.lang }), onclick }, ...content);
}

function toWorkbench(fields, topic, ...content) {
  const open = () => {
    dialog.close();
    dialog.dispatchEvent(new CustomEvent("example", { detail: { ...fields, topic } }));
  };
  return linkTo({ ...fields, topic }, open, ...content);
}

const subjectOf = (fields) => make("code", fields.position ?? fields.view);

/** Code in a sentence. */
function mention(text, topic, topics) {
  const meaning = text.startsWith("sprague ") ? meaningOf(text) : null;
  if (meaning?.fields) return toWorkbench(meaning.fields, topic, say("tableOf"), subjectOf(meaning.fields));
  const other = topics.find((entry) => entry.name === meaning?.topic);
  return other ? linkTo({ ...state, topic: other.name }, () => open(other.name), other.title) : make("code", text);
}

/** Commands, each with what it prints. */
function listing(text, topic) {
  if (!text.startsWith("$ ")) return make("pre.listing", text);
  const example = (run) => {
    const [command, ...printed] = run.trimEnd().split("\n");
    const { fields } = meaningOf(command) ?? {};
    const lead = fields ? toWorkbench(fields, topic, say("openExample"), subjectOf(fields)) : make("code", command);
    return make("figure.example", make("figcaption", lead), make("pre.listing", printed.join("\n")));
  };
  return text.split(/^\$ /m).slice(1).map(example);
}

async function open(topic) {
  const answer = await line.ask("explain", { topic });
  if (!answer) return;
  if (answer.error) return void fill(page, note(answer.error));
  const inline = (text) => prose(text, (code) => mention(code, topic, answer.topics));
  fill(page, blocks(answer.blocks, inline, (text) => listing(text, topic))).scrollTop = 0;
  const group = (word, isGame) => {
    const own = answer.topics.filter((entry) => entry.is_game === isGame);
    return make("optgroup", { label: say(word) }, own.map(({ name, title }) => make("option", { value: name }, title)));
  };
  fill(chooser, group("ideas", false), group("games", true)).value = topic;
}

byId("learn").addEventListener("click", () => {
  dialog.showModal();
  open(state.topic || "impartial");
});
chooser.addEventListener("change", () => open(chooser.value));
