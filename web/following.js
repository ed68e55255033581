// The boxes follow the rules. One that speaks of a game which has gone is set aside, and comes back if that game does.

import { BLANK, state } from "./address.js";
import { callsIn, declarationsIn, namesIn } from "./tokens.js";

/** The first field of each group holds a position, and the others speak of its variables. */
const GROUPS = { view: ["view", "range", "where", "claim", "layout", "asked"], position: ["position"] };

/** The games that the rules have held at any time since the page was filled. */
const seen = new Set();
/** For each group: its `fields` as they were last set, the `games` of that time, and whether it `isTyped` by the user. */
const held = {};

const namesOf = (games) => games.map((game) => game.name);

function hold(group, isTyped) {
  const fields = Object.fromEntries(GROUPS[group].map((name) => [name, state[name]]));
  held[group] = { fields, isTyped, games: namesOf(declarationsIn(state.rules)), isSetAside: false };
  held[group].games.forEach((name) => seen.add(name));
}

/** After an example or a link has filled the page. */
export function holdAll() {
  seen.clear();
  Object.keys(GROUPS).forEach((group) => hold(group, false));
}

/** After the user has set a field. */
export function holdField(name) {
  const group = Object.keys(GROUPS).find((own) => GROUPS[own].includes(name));
  if (group) hold(group, true);
}

/** A game on one list also takes the items themselves. */
const takes = (game, call) => game.commas === call.commas || (game.commas === 0 && game.words.includes("list"));

function namesLostGame(text, games) {
  const misfits = (call) => seen.has(call.name) && !games.some((game) => game.name === call.name && takes(game, call));
  return callsIn(text).some(misfits) || (seen.has(namesIn(text)[0]) && !namesOf(games).includes(namesIn(text)[0]));
}

function suits({ fields, isTyped, games: former }, text, games) {
  if (namesLostGame(text, games)) return false;
  const isKept = (name) => namesOf(games).includes(name);
  const isBlank = Object.values(fields).every((own) => own === "");
  // What came with an example goes with it, even if it names only built-in games.
  const isReplaced = !former.some(isKept) && former.length + games.length > 0;
  return isTyped || isBlank || !isReplaced || namesIn(text).some(isKept);
}

/** The fields that suit the present rules. */
export function followRules() {
  const [games, fields] = [declarationsIn(state.rules), {}];
  namesOf(games).forEach((name) => seen.add(name));
  for (const [group, own] of Object.entries(held)) {
    const wasSetAside = own.isSetAside;
    own.isSetAside = !suits(own, own.fields[group], games);
    if (!own.isSetAside) Object.assign(fields, own.fields);
    else if (!wasSetAside || namesLostGame(state[group], games)) GROUPS[group].forEach((name) => (fields[name] = BLANK[name]));
  }
  return fields;
}

/** Whether the Position box was emptied for a new game, and waits for a position of it. */
export const lacksPosition = () => held.position.isSetAside && !state.position;
