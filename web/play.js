// A game against the solver, from the position in the box. Once a move is made, only a new game ends it.

import { about, state } from "./address.js";
import { Line } from "./api.js";
import { byId, fill, make, note, onTyped } from "./dom.js";
import { showMove, typedForm } from "./moves.js";
import { drawParts } from "./parts.js";
import { forThisTab, wasReloaded } from "./storage.js";
import { withoutComments } from "./tokens.js";
import { say } from "./words.js";

/** So long that one can see one's own move before the reply. */
const THINKING = 450;
const MOST_LISTED = 120;

const [box, notes] = [byId("move"), byId("play-notes")];
const line = new Line();

/**
 * What was `asked` to begin it, and its `stages`. Each has a `position` and who `moves` in it; and but for the first,
 * the `turn` that led to it, with the `boards` of that.
 */
let game = null;
/** The solver's `options` and `boards` for the last stage; null until they have come. */
let present = null;
/** Whether the solver was asked for its move, and gave none. */
let isStuck = false;

const now = () => game?.stages.at(-1);
const isOver = () => present.options.complete && present.options.turns.length === 0;
const isYours = () => Boolean(present) && now().moves === "you" && !isOver();
const lastOfYours = () => game?.stages.findLastIndex((stage, at, all) => stage.moves === "you" && at < all.length - 1) ?? -1;

function request(position) {
  return { ...game.asked, misere: present?.options.misere ?? game.asked.misere, start: game.asked.position, position };
}

function status() {
  const [isYou, { misere }] = [now().moves === "you", present.options];
  if (isStuck) return say("gaveUp");
  if (!isOver()) return say(isYou ? "yourTurn" : "solversTurn") + say(misere ? "lastLoses" : "lastWins");
  return say(isYou === misere ? "youWin" : "solverWins");
}

/** All the legal moves, or those that the picked cells of a board fit. */
function drawMoves(fitting = null) {
  if (!isYours()) return fill(byId("moves"));
  const { options, boards } = present;
  const turns = fitting ?? options.turns;
  const chip = (turn) => make("button.chip", { onclick: () => move(typedForm(turn)) }, showMove(turn, boards, options.parts.length === 1));
  const hasMore = !options.complete || turns.length > MOST_LISTED;
  return fill(byId("moves"), turns.slice(0, MOST_LISTED).map(chip), hasMore && make("p.muted.small", say("moreMoves")));
}

/** The picks and the box always tell of the same move: whichever changes, the other follows or is cleared. */
function drawPicks(hinted = null) {
  const draft = (text, fitting) => {
    box.value = text;
    drawMoves(fitting);
    fill(notes, fitting && !text && note({ message: fitting.length > 0 ? say("pickMore", fitting.length) : say("pickOther") }, "advice"));
  };
  fill(byId("board"), present && drawParts(present, hinted, draft)).inert = !isYours();
  drawMoves();
}

function drawRuleNotice() {
  const isOutdated = game && withoutComments(game.asked.rules) !== withoutComments(state.rules);
  fill(byId("play-rules"), isOutdated && note({ message: say("formerRules") }, "warning"));
}

export function drawGame() {
  const hadFocus = [byId("board"), byId("moves")].some((panel) => panel.contains(document.activeElement));
  fill(byId("status"), present && status()).classList.toggle("over", Boolean(present) && isOver());
  drawPicks();
  drawRuleNotice();
  const entry = ({ turn, boards, moves }) => make("li", say(moves === "you" ? "solverMoved" : "youMoved"), make("code", showMove(turn, boards)));
  fill(byId("log"), game?.stages.slice(1).reverse().map(entry));
  // They keep the focus, which a disabled button would lose.
  for (const id of ["make-move", "hint"]) byId(id).ariaDisabled = String(!isYours());
  byId("undo").ariaDisabled = String(lastOfYours() < 0);
  const isBoard = present?.options.parts.some((part) => present.boards?.[part.position]);
  [box.value, box.placeholder] = ["", say(isBoard ? "pickCells" : "pickStones")];
  if (hadFocus && !matchMedia("(pointer: coarse)").matches) box.focus({ preventScroll: true });
}

/** The answer; or null if the page has moved on, or if there is an error, which the note then gives. */
async function ask(question, asked, { delay = 0, working = null, refused = null, retry = null } = {}) {
  fill(notes, working && make("p.muted.working", say(working)));
  const answer = await line.ask(question, asked, delay);
  if (!answer) return null;
  const { error } = answer;
  const lead = error && refused && !error.is_limit && make("b", say(refused));
  fill(notes, error && [note(error, "error", lead), retry && make("button", { onclick: retry }, say("tryAgain"))]);
  return error ? null : answer;
}

function show(next, reply) {
  [game, present, isStuck] = [next, reply, false];
  forThisTab.write("game", game);
  drawGame();
  if (present && now().moves === "solver" && !isOver()) solverMoves();
}

function advance(reply, moves) {
  const { turn, options, boards = {} } = reply;
  const stage = { position: options.position, moves, turn, boards: { [turn.from]: boards[turn.from], [turn.to]: boards[turn.to] } };
  show({ ...game, stages: [...game.stages, stage] }, reply);
}

async function solverMoves() {
  const stage = now();
  const reply = await ask("best", request(stage.position), { delay: THINKING, retry: () => show(game, present) });
  if (reply?.turn) return advance(reply, "you");
  isStuck = now() === stage && notes.hasChildNodes();
  return isStuck && drawGame();
}

/** Goes to an earlier stage of a game. Until the solver has answered, the page stays as it is. */
async function resume(next) {
  const asked = { ...next.asked, start: next.asked.position, position: next.stages.at(-1).position };
  const reply = await ask("options", asked, { retry: () => resume(next) });
  if (reply) show(next, reply);
}

function begun(asked, reply, moves) {
  const { position, misere } = reply.options;
  show({ asked: { ...asked, misere }, stages: [{ position, moves }] }, reply);
}

/** The old game stays unless the new one can begin. */
async function startOnRequest(moves) {
  const asked = about(state.position);
  const reply = await ask("options", asked);
  if (reply) begun(asked, reply, moves);
}

/** A game from the position in the box. */
export async function startGame(delay = 0) {
  line.cancel();
  fill(notes);
  show(null, null);
  if (!state.position.trim()) return;
  const asked = about(state.position);
  // The box above already says what is wrong with a position.
  const reply = await line.ask("options", asked, delay);
  if (reply?.options) begun(asked, reply, "you");
}

const isUnderWay = (own) => own?.stages.length > 1;

/** As `startGame`, but one that is under way goes on. */
export function keepGame(delay = 0) {
  if (isUnderWay(game)) drawRuleNotice();
  else startGame(delay);
}

/** When the page has loaded. */
export function restoreGame() {
  const saved = wasReloaded ? forThisTab.read("game") : null;
  if (!isUnderWay(saved)) return startGame();
  game = saved;
  drawGame();
  return resume(saved);
}

async function move(text) {
  const reply = isYours() && (await ask("turn", { ...request(now().position), text }, { refused: "notAMove" }));
  if (reply) advance(reply, "solver");
}

async function hint() {
  const reply = isYours() && (await ask("best", request(now().position), { working: "findingHint" }));
  if (!reply?.turn) return;
  const { turn, winner, basis, boards } = reply;
  const lead = [say(`hint_${winner}`), " ", make("code", showMove(turn, boards))];
  fill(notes, note({ message: "", note: basis === "conjectured" && say("conjecturedMeans") }, "advice", lead));
  present.boards = { ...boards, ...present.boards };
  drawPicks(turn);
  box.value = typedForm(turn);
}

byId("move-form").addEventListener("submit", (event) => {
  event.preventDefault();
  move(box.value);
});
onTyped(box, () => byId("board").querySelector("[data-picked]") && drawPicks());
byId("hint").addEventListener("click", hint);
byId("undo").addEventListener("click", () => lastOfYours() >= 0 && resume({ ...game, stages: game.stages.slice(0, lastOfYours() + 1) }));
byId("start-first").addEventListener("click", () => startOnRequest("you"));
byId("start-second").addEventListener("click", () => startOnRequest("solver"));
