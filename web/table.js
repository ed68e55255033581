// The table panel: it follows the rules, and a cell is chosen by pointer or by keys.

import { about, state } from "./address.js";
import { Line } from "./api.js";
import { clearCell, showCell } from "./cell.js";
import { byId, fill, make, note } from "./dom.js";
import { isInRules, showRemarks } from "./editor.js";
import { showLists } from "./lists.js";
import { Picture } from "./map.js";
import { ENDLESS, INSTANT, LOST, OPTION, PAPER, RAMP, css, isEndless, isInstant } from "./paint.js";
import { say } from "./words.js";

const [canvas, stage, pointed] = ["map", "stage", "pointed"].map(byId);
const [line, saving] = [new Line(stage), new Line()];

let table = null;
let picture = null;
/** The coordinates of the chosen cell, which outlast an edit; and those of its options. */
let chosen = null;
let options = [];

const wrap = () => Math.min(Math.max(Math.floor(state.wrap) || 0, 0), 1000);
const upto = () => Math.min(Math.max(Math.floor(state.upto) || 0, 0), 99999);

/** The position that was tabulated; null if there is none, and undefined if the page has moved on. */
export async function loadTable() {
  if (chosen) clearCell("solving");
  const answer = await line.ask("table", { ...about(state.view), upto: upto() });
  if (!answer) return undefined;
  const { error, warnings = [], view } = answer;
  const remarks = [{ ...error, kind: "error" }, ...warnings.map((warning) => ({ ...warning, kind: "warning" }))];
  showRemarks(remarks.filter(isInRules));
  fill(byId("table-notes"), error ? !isInRules(error) && note(error) : !view && note({ message: say("noTable") }, "advice"));
  [stage, byId("lists")].forEach((panel) => panel.classList.toggle("stale", !view));
  options = [];
  if (!view) {
    clearCell();
    return null;
  }
  byId("view").placeholder = view;
  showLists(answer.listed && answer);
  if (answer.listed) {
    [table, picture, chosen] = [null, null, null];
    byId("wrap-field").hidden = true;
    clearCell("chooseList");
    return view;
  }
  table = answer;
  const last = table.axes[0].length - 1;
  if (last < Number(state.upto)) fill(byId("table-notes"), note({ message: say("cutShort", last) }, "advice"));
  drawTable();
  canvas.dispatchEvent(new Event("tabled"));
  choose(chosen && picture.indexOf(chosen), 150);
  return view;
}

export function forgetCell() {
  chosen = null;
}

export function drawTable() {
  if (!table || !canvas.clientWidth) return;
  picture = new Picture(canvas, table, { style: state.style, wrap: wrap() });
  const marked = options.map(([point, wins]) => [picture.indexOf(point), wins]).filter(([index]) => index !== null);
  picture.draw(chosen && picture.indexOf(chosen), marked);
  byId("wrap-field").hidden = !picture.isFolded || picture.isPoints;
  byId("wrap").placeholder = picture.columns;
  byId("style").querySelector("[value=points]").disabled = !picture.isFolded;
  drawLegend();
}

function drawLegend() {
  const swatch = (background, kind = "") => {
    const element = make(`span.swatch.${kind}`);
    element.style.background = background;
    return element;
  };
  const entry = (colour, word) => make("span", swatch(css(colour)), say(word));
  const ramp = swatch(`linear-gradient(to right, ${RAMP.map(css).join(", ")})`, "ramp");
  const hasRamp = picture.most > 1 && !picture.isPoints;
  fill(
    byId("legend"),
    entry(LOST, "lost"),
    hasRamp ? make("span", `${say("value")} 1`, ramp, picture.most) : entry(RAMP[picture.isPoints ? 3 : 0], "won"),
    table.cells.some(isEndless) && entry(ENDLESS, "infinite"),
    table.cells.some(isInstant) && entry(INSTANT, "winsAtOnce"),
    table.cells.includes(null) && entry(PAPER, "outside"),
    options.length > 0 && entry(OPTION, "option"),
  );
}

/** The coordinates of a position, where it is the table's own with numbers for its axes. */
function pointOfText(text) {
  const [names, squeezed] = [table.axes.map((axis) => axis.name), (own) => own.match(/[\p{L}\p{N}_]+|\S/gu) ?? []];
  const [pattern, words, point] = [squeezed(table.view), squeezed(text), []];
  const fits = (word, at) => {
    const axis = names.indexOf(word);
    return axis < 0 ? word === words[at] : (point[axis] ??= Number(words[at])) === Number(words[at]);
  };
  return pattern.length === words.length && pattern.every(fits) ? point : null;
}

async function choose(index, delay = 0) {
  const hadMarks = chosen !== null;
  [chosen, options] = [index === null ? null : picture.pointOf(index), []];
  if (chosen || hadMarks) drawTable();
  if (!chosen) return clearCell();
  const goTo = (text) => {
    const point = pointOfText(text);
    const target = point && picture.indexOf(point);
    return target === null ? null : () => (canvas.focus(), choose(target));
  };
  const rated = await showCell({ view: table.view, at: chosen, isOutside: table.cells[index] === null }, goTo, delay);
  if (!rated) return;
  options = rated.map(({ turn, winner }) => [pointOfText(turn.after), winner === "second"]).filter(([point]) => point);
  options.sort((a, b) => a[1] - b[1]);
  drawTable();
}

function point(event) {
  const index = picture?.indexAt(event.offsetX, event.offsetY) ?? null;
  if (index === null) return fill(pointed);
  const where = picture.pointOf(index).map((at, axis) => `${table.axes[axis].name} = ${at}`);
  fill(pointed, `${where.join(", ")}:  ${table.cells[index] ?? say("outside")}`);
  pointed.style.left = `${Math.max(0, Math.min(event.offsetX + 12, stage.clientWidth - pointed.offsetWidth))}px`;
  pointed.style.top = `${Math.max(0, event.offsetY - 30)}px`;
}

function step(event) {
  const across = picture?.isPoints ? 1 : picture?.columns;
  const change = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
  if (!picture || !change) return;
  event.preventDefault();
  const from = chosen && picture.indexOf(chosen);
  const index = from === null ? 0 : from + change * (event.shiftKey ? 10 : 1);
  const staysInRow = picture.isFolded || Math.abs(change) > 1 || Math.floor(index / across) === Math.floor(from / across);
  if (index >= 0 && index < table.cells.length && staysInRow) choose(index, 80);
}

async function save(ending) {
  if (!picture) return;
  const folded = picture.isFolded && !picture.isPoints ? picture.columns : null;
  const request = { ...about(table.view), upto: upto(), wrap: folded, outcomes: state.style === "outcomes" };
  const answer = await saving.ask("plot", { ...request, svg: ending === "svg" });
  if (!answer?.file) return answer && fill(byId("table-notes"), note(answer.error));
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(answer.file), (byte) => byte.charCodeAt(0))]));
  make("a", { href, download: `sprague.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

canvas.addEventListener("click", (event) => {
  if (picture && !stage.classList.contains("stale")) choose(picture.indexAt(event.offsetX, event.offsetY));
});
canvas.addEventListener("pointermove", point);
canvas.addEventListener("pointerleave", () => fill(pointed));
canvas.addEventListener("keydown", step);
for (const ending of ["png", "svg"]) byId(`save-${ending}`).addEventListener("click", () => save(ending));
new ResizeObserver(drawTable).observe(stage);
