// A game against the solver, from the position in the box.

import { about, state } from "./address.js";
import { Line } from "./api.js";
import { byId, fill, make, note, stepText } from "./dom.js";
import { board } from "./heaps.js";
import { say } from "./words.js";

/** So long that one can see one's own move before the reply. */
const THINKING = 450;

const [box, notes] = [byId("move"), byId("play-notes")];
const line = new Line();

/** Each has the `options` of a position, who `moves` in it, and the `turn` that led to it. */
let stages = [];

const now = () => stages.at(-1);
const isOver = ({ options }) => options.complete && options.turns.length === 0;
const isYours = () => now()?.moves === "you" && !isOver(now());
const here = () => ({ ...about(now().options.position), misere: now().options.misere });
const lastOfYours = () => stages.findLastIndex((stage, at) => stage.moves === "you" && at < stages.length - 1);

function status(stage) {
  if (stage.isStuck) return say("gaveUp");
  if (!isOver(stage)) return say(stage.moves === "you" ? "yourTurn" : "solversTurn") + say(stage.options.misere ? "lastLoses" : "lastWins");
  return say((stage.moves === "you") === stage.options.misere ? "youWin" : "solverWins");
}

export function drawGame() {
  const stage = now();
  const { parts = [], turns = [], complete = true } = stage?.options ?? {};
  fill(byId("status"), stage && status(stage)).classList.toggle("over", Boolean(stage && isOver(stage)));
  const hadFocus = [byId("board"), byId("moves")].some((panel) => panel.contains(document.activeElement));
  fill(byId("board"), board(parts, (text) => (box.value = text))).inert = !isYours();
  const chip = (turn) => make("button.chip", { onclick: () => move(textOf(turn)) }, stepText(turn));
  fill(byId("moves"), isYours() && [turns.map(chip), !complete && make("p.muted.small", say("moreMoves"))]);
  const entry = ({ turn, moves }) => make("li", say(moves === "you" ? "solverMoved" : "youMoved"), make("code", stepText(turn)));
  fill(byId("log"), stages.slice(1).reverse().map(entry));
  // They keep the focus, which a disabled button would lose.
  for (const id of ["make-move", "hint"]) byId(id).ariaDisabled = String(!isYours());
  byId("undo").ariaDisabled = String(lastOfYours() < 0);
  [box.value, box.placeholder] = ["", say("movePlaceholder")];
  if (hadFocus && matchMedia("(pointer: fine)").matches) box.focus({ preventScroll: true });
}

const textOf = (turn) => `${turn.part + 1}: ${turn.instant ? "win" : turn.to}`;

/** Null if the page has moved on. If the solver refuses, the note says why. */
async function ask(question, request, delay, lead) {
  const answer = await line.ask(question, request, delay);
  if (answer) fill(notes, answer.error && note(answer.error, "error", lead && make("b", say(lead))));
  return answer;
}

async function enter(stage) {
  stages.push(stage);
  drawGame();
  if (stage.moves === "you" || isOver(stage)) return;
  const reply = await ask("best", here(), THINKING);
  if (reply?.turn) enter({ ...reply, moves: "you" });
  else if (reply) {
    stage.isStuck = true;
    drawGame();
  }
}

function clearGame() {
  line.cancel();
  stages = [];
  fill(notes);
  drawGame();
}

export async function startGame(moves = "you", delay = 0) {
  clearGame();
  if (!state.position.trim()) return;
  // The box above already says what is wrong with a position.
  const answer = await line.ask("options", about(state.position), delay);
  if (answer?.options) enter({ ...answer, moves });
}

async function move(text) {
  const answer = isYours() && (await ask("turn", { ...here(), text }, 0, "notAMove"));
  if (answer?.turn) enter({ ...answer, moves: "solver" });
}

async function hint() {
  const answer = isYours() && (await ask("best", here()));
  if (!answer?.turn) return;
  const advice = { message: `\`${stepText(answer.turn)}\``, note: answer.basis === "conjectured" && say("conjecturedMeans") };
  fill(notes, note(advice, "advice", say(`hint_${answer.winner}`)));
  box.value = textOf(answer.turn);
}

function undo() {
  if (lastOfYours() < 0) return;
  line.cancel();
  stages.length = lastOfYours() + 1;
  fill(notes);
  drawGame();
}

byId("move-form").addEventListener("submit", (event) => {
  event.preventDefault();
  move(box.value);
});
byId("hint").addEventListener("click", hint);
byId("undo").addEventListener("click", undo);
byId("start-first").addEventListener("click", () => startGame("you"));
byId("start-second").addEventListener("click", () => startGame("solver"));
