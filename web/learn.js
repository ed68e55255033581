// The pages of `sprague explain`.

import { state } from "./address.js";
import { Line } from "./api.js";
import { blocks, byId, fill, make, note } from "./dom.js";
import { say } from "./words.js";

const [chooser, page] = [byId("topic"), byId("page")];
const line = new Line(page);

async function open(topic) {
  const answer = await line.ask("explain", { topic, lang: state.lang });
  if (!answer) return;
  fill(page, answer.error ? note(answer.error) : blocks(answer.blocks)).scrollTop = 0;
  if (answer.error) return;
  const group = (word, isGame) => {
    const own = answer.topics.filter((entry) => entry.is_game === isGame);
    return make("optgroup", { label: say(word) }, own.map(({ name, title }) => make("option", { value: name }, title)));
  };
  fill(chooser, group("ideas", false), group("games", true)).value = topic;
}

byId("learn").addEventListener("click", () => {
  byId("lesson").showModal();
  open(state.topic || "impartial");
});
chooser.addEventListener("change", () => open(chooser.value));
