// The table panel: it follows the rules, and a cell is chosen by pointer or by keys.

import { about, state } from "./address.js";
import { Line } from "./api.js";
import { clearCell, showCell } from "./cell.js";
import { byId, download, fill, make, note } from "./dom.js";
import { isInRules, showRemarks } from "./editor.js";
import { drawLegend } from "./legend.js";
import { sampleOfLists, showLists } from "./lists.js";
import { Picture } from "./map.js";
import { positionAt } from "./tokens.js";
import { say } from "./words.js";

/** A position to try lies about so far along each axis: large enough to think about, and small enough to draw. */
const SAMPLE_SIZES = [12, 7];

const [canvas, stage, pointed, notes] = ["map", "stage", "pointed", "table-notes"].map(byId);
const [line, extending, saving] = [new Line(stage), new Line(), new Line()];

/** The solver's table, with what was `asked` for it. */
let table = null;
let picture = null;
/** Whether the table is that of the rules on show. If not, it is dimmed, and only a reminder. */
let isLive = false;
/** The coordinates of the chosen cell, which outlast an edit; and the cells of its options, each with whether it wins. */
let chosen = null;
let options = [];
/** Where the pointer is on the canvas. */
let pointer = null;

const wrap = () => Math.min(Math.max(Math.floor(state.wrap) || 0, 0), 1000);
const upto = () => Math.min(Math.max(Math.floor(state.upto) || 0, 0), 99999);
const lastOf = ({ axes }) => axes[0].length - 1;
const advice = (word, ...fillers) => note({ message: say(word, ...fillers) }, "advice");

function setLive(live) {
  isLive = live;
  for (const id of ["save-png", "save-svg"]) byId(id).ariaDisabled = String(!live);
  point();
}

function setStale(isStale) {
  for (const panel of [stage, byId("lists")]) {
    panel.classList.toggle("stale", isStale);
    panel.inert = isStale;
  }
}

/**
 * The `view` that was tabulated, and a `sample` position from it; `view` is null if there is none. Undefined if the
 * page has moved on.
 */
export async function loadTable() {
  extending.cancel();
  setLive(false);
  if (chosen) clearCell("solving");
  const asked = { ...about(state.view), upto: upto(), near: state.position };
  let answer = await line.ask("table", { ...asked, hasty: true });
  if (answer?.error?.is_limit) answer = await line.ask("table", asked);
  if (!answer) return undefined;
  const { error, warnings = [], view = null } = answer;
  const remarks = [{ ...error, kind: "error" }, ...warnings.map((warning) => ({ ...warning, kind: "warning" }))];
  showRemarks(remarks.filter(isInRules));
  fill(notes, error ? !isInRules(error) && note(error) : !view && advice("noTable"));
  setStale(!view);
  options = [];
  if (!view) {
    // While a slip is mended the last table is worth seeing. Past a limit it would pass for the new one.
    if (!error || error.is_limit) {
      clearTable();
      showLists(null);
    }
    clearCell();
    return { view };
  }
  byId("view").placeholder = view;
  showLists(answer.listed && answer);
  if (answer.listed) {
    clearTable();
    byId("wrap-field").hidden = true;
    clearCell("chooseList");
    return { view, sample: sampleOfLists(answer) };
  }
  useTable(answer, asked);
  if (answer.partial) extend(asked);
  return { view, sample: sample() };
}

function clearTable() {
  [table, picture, chosen] = [null, null, null];
  canvas.width = 0;
  fill(byId("legend"));
}

function useTable(answer, asked) {
  table = { ...answer, asked: { ...asked, position: answer.view, upto: lastOf(answer) } };
  fill(notes, lastOf(table) < Number(state.upto) && advice(table.partial ? "outOfReach" : "cutShort", lastOf(table)));
  drawTable();
  setLive(true);
  canvas.dispatchEvent(new Event("tabled"));
  choose(chosen && picture?.indexOf(chosen), 150);
}

/** What a moment's work gave stays on show, while more work goes into a larger table. */
async function extend(asked) {
  fill(notes, make("p.muted.working", say("extending", lastOf(table))));
  const answer = await extending.ask("table", asked);
  if (!answer) return;
  if (answer.cells && lastOf(answer) > lastOf(table)) useTable(answer, asked);
  else fill(notes, advice("outOfReach", lastOf(table)));
}

/** The won position that is nearest to a handy size. */
function sample() {
  const { axes, cells, view } = table;
  const pointOf = (index) => (axes.length === 1 ? [index] : [Math.floor(index / axes[1].length), index % axes[1].length]);
  const distance = (index) => pointOf(index).reduce((all, at, axis) => all + Math.abs(at - SAMPLE_SIZES[axis]), 0);
  const nearer = (best, cell, index) => (cell && (best === null || distance(index) < distance(best)) ? index : best);
  const index = cells.reduce(nearer, null) ?? cells.lastIndexOf(0);
  return index < 0 ? "" : positionAt(view, axes.map((axis) => axis.name), pointOf(index));
}

export function forgetCell() {
  chosen = null;
}

export function drawTable() {
  if (!table || !canvas.clientWidth) return;
  picture = new Picture(canvas, table, { style: state.style, wrap: wrap() });
  picture.draw(chosen && picture.indexOf(chosen), options);
  byId("wrap-field").hidden = !picture.isFolded || picture.isPoints;
  byId("wrap").placeholder = picture.columns;
  byId("style").querySelector("[value=points]").disabled = !picture.isFolded;
  drawLegend(picture, options.length > 0);
  point();
}

async function choose(index, delay = 0) {
  const hadMarks = chosen !== null;
  [chosen, options] = [index === null || index === undefined ? null : picture.pointOf(index), []];
  if (chosen || hadMarks) drawTable();
  if (!chosen) return clearCell();
  if (table.cells[index] === null) return clearCell("cellOutside");
  const goTo = (target) => {
    canvas.focus();
    if (isLive) choose(target);
  };
  const marked = await showCell({ ...table.asked, at: chosen }, goTo, delay);
  if (!marked) return;
  // Those that win are drawn last, on top.
  options = marked.map((cell) => [cell, table.cells[cell] === 0]).sort((a, b) => a[1] - b[1]);
  drawTable();
}

function point() {
  const index = isLive && pointer && picture ? picture.indexAt(...pointer) : null;
  if (index === null) return fill(pointed);
  const where = picture.pointOf(index).map((at, axis) => `${table.axes[axis].name} = ${at}`);
  fill(pointed, `${where.join(", ")}:  ${table.cells[index] ?? say("outside")}`);
  pointed.style.left = `${Math.max(0, Math.min(pointer[0] + 12, stage.clientWidth - pointed.offsetWidth))}px`;
  pointed.style.top = `${Math.max(0, pointer[1] - 30)}px`;
}

function pointAt(place) {
  pointer = place;
  point();
}

function step(event) {
  const across = picture?.isPoints ? 1 : picture?.columns;
  const change = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
  if (!isLive || !change) return;
  event.preventDefault();
  const from = chosen && picture.indexOf(chosen);
  const index = from === null ? 0 : from + change * (event.shiftKey ? 10 : 1);
  const staysInRow = picture.isFolded || Math.abs(change) > 1 || Math.floor(index / across) === Math.floor(from / across);
  if (index >= 0 && index < table.cells.length && staysInRow) choose(index, 80);
}

async function save(ending) {
  if (!isLive) return;
  const folded = picture.isFolded && !picture.isPoints ? picture.columns : null;
  const answer = await saving.ask("plot", { ...table.asked, wrap: folded, outcomes: state.style === "outcomes", svg: ending === "svg" });
  if (answer?.file) download(`sprague.${ending}`, Uint8Array.from(atob(answer.file), (byte) => byte.charCodeAt(0)));
  else if (answer) fill(notes, note(answer.error));
}

canvas.addEventListener("click", (event) => isLive && choose(picture.indexAt(event.offsetX, event.offsetY)));
canvas.addEventListener("pointermove", (event) => pointAt([event.offsetX, event.offsetY]));
canvas.addEventListener("pointerleave", () => pointAt(null));
canvas.addEventListener("keydown", step);
for (const ending of ["png", "svg"]) byId(`save-${ending}`).addEventListener("click", () => save(ending));
new ResizeObserver(drawTable).observe(stage);
