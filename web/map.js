// A table on the canvas: a heat map or points, with the chosen cell and its options marked.

import { LOST, OPTION, RAMP, colourOf, css, inkOn } from "./paint.js";

const FONT = "system-ui, sans-serif";
const [TOP, RIGHT, BOTTOM] = [6, 14, 36];

function* ticks(count, length, room) {
  const least = Math.max(1, (count * room) / length);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => size >= least);
  for (let at = 0; at < count; at += step) yield at;
}

/** Where the cells of a table lie on a canvas of the present size. */
export class Picture {
  constructor(canvas, table, { style, wrap }) {
    const { axes, cells } = table;
    Object.assign(this, { canvas, cells, axes, isFolded: axes.length === 1 });
    this.isPoints = this.isFolded && style === "points";
    this.highest = cells.reduce((most, cell) => (cell > most && cell < Infinity ? Number(cell) : most), 1);
    this.most = style === "outcomes" ? 1 : this.highest;
    const fitting = Math.ceil(Math.sqrt(cells.length) / 10) * 10;
    this.columns = this.isFolded ? Math.min(this.isPoints ? Infinity : wrap || fitting, cells.length) : axes[1].length;
    this.rows = this.isPoints ? this.highest + 1 : Math.ceil(cells.length / this.columns);
    this.rowStep = this.isFolded && !this.isPoints ? this.columns : 1;

    const margin = 30 + 7 * String((this.rows - 1) * this.rowStep).length;
    const [across, down] = [canvas.clientWidth - margin - RIGHT, canvas.clientHeight - TOP - BOTTOM];
    [this.width, this.height] = [across / this.columns, down / this.rows];
    if (!this.isPoints) {
      const side = Math.min(this.width, this.height, 56);
      const stretch = this.isFolded ? 3 : 1;
      [this.width, this.height] = [this.width, this.height].map((size) => Math.min(size, side * stretch, 56));
    }
    this.left = Math.round(margin + (across - this.width * this.columns) / 2);
    this.top = Math.round(TOP + (down - this.height * this.rows) / 2);
  }

  centre(index) {
    const row = this.isPoints ? this.rows - 1 - (Number(this.cells[index]) || 0) : Math.floor(index / this.columns);
    return [this.left + ((index % this.columns) + 0.5) * this.width, this.top + (row + 0.5) * this.height];
  }

  /** The cell under a point, or null. */
  indexAt(x, y) {
    const [column, row] = [(x - this.left) / this.width, (y - this.top) / this.height].map(Math.floor);
    const index = (this.isPoints ? 0 : row * this.columns) + column;
    return column >= 0 && column < this.columns && row >= 0 && row < this.rows && index < this.cells.length ? index : null;
  }

  pointOf(index) {
    return this.isFolded ? [index] : [Math.floor(index / this.columns), index % this.columns];
  }

  indexOf(point) {
    const fits = point.length === this.axes.length && point.every((at, axis) => at < this.axes[axis].length);
    return fits ? point.reduce((index, at) => index * this.columns + at) : null;
  }

  /** `options` are cells, each with whether the move to it wins. */
  draw(chosen, options) {
    const { canvas } = this;
    [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight].map((size) => size * devicePixelRatio);
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    if (this.isPoints) this.#points(pen);
    else this.#cells(pen);
    this.#axes(pen);
    if (chosen === null) return;
    options.forEach(([index, wins]) => this.#option(pen, chosen, index, wins));
    this.#outline(pen, chosen, 3, 10);
  }

  #cells(pen) {
    const image = new ImageData(this.columns, this.rows);
    const { data } = image;
    for (let index = 0, at = 0; index < this.cells.length; index++) {
      const colour = colourOf(this.cells[index], this.most);
      data[at++] = colour[0];
      data[at++] = colour[1];
      data[at++] = colour[2];
      data[at++] = 255;
    }
    const small = new OffscreenCanvas(this.columns, this.rows);
    small.getContext("2d").putImageData(image, 0, 0);
    // Where cells are smaller than pixels, blending them keeps every row in the picture.
    pen.imageSmoothingEnabled = Math.min(this.width, this.height) * devicePixelRatio < 1;
    pen.drawImage(small, this.left, this.top, this.columns * this.width, this.rows * this.height);
    const size = Math.min(this.height * 0.62, (1.35 * this.width) / String(this.highest).length, 15);
    if (size < 8.5 || this.most !== this.highest) return;
    pen.font = `${size}px ${FONT}`;
    this.cells.forEach((cell, index) => {
      pen.fillStyle = inkOn(colourOf(cell, this.most));
      pen.fillText(String(cell ?? "").replace(/\(.*/, ""), ...this.centre(index), this.width - 2);
    });
  }

  #points(pen) {
    const radius = Math.min(Math.max(this.width * 0.45, 1), 4);
    this.cells.forEach((cell, index) => {
      if (typeof cell !== "number") return;
      const [x, y] = this.centre(index);
      const own = cell ? radius : Math.max(radius, 2.5);
      pen.fillStyle = css(cell ? RAMP[3] : LOST);
      pen.fillRect(x - own, y - own, 2 * own, 2 * own);
    });
  }

  #axes(pen) {
    const [across, down] = [this.columns * this.width, this.rows * this.height];
    const isRows = this.isFolded && !this.isPoints;
    pen.strokeStyle = "#c6ccd8";
    pen.strokeRect(this.left - 0.5, this.top - 0.5, across + 1, down + 1);
    pen.font = `11px ${FONT}`;
    pen.fillStyle = "#5b6575";
    for (const at of ticks(this.columns, across, 16 + 7 * String(this.columns).length)) {
      pen.fillText(`${isRows ? "+" : ""}${at}`, this.left + (at + 0.5) * this.width, this.top + down + 11);
    }
    pen.textAlign = "right";
    for (const at of ticks(this.rows, down, 22)) {
      pen.fillText(at * this.rowStep, this.left - 6, this.top + ((this.isPoints ? this.rows - 1 - at : at) + 0.5) * this.height);
    }
    pen.font = `italic 13px ${FONT}`;
    pen.fillStyle = "#1c2330";
    const margin = 12 + 7 * String((this.rows - 1) * this.rowStep).length;
    pen.fillText(this.isPoints ? "g" : this.axes[0].name, this.left - margin, this.top + down / 2, this.left - margin);
    pen.textAlign = "center";
    if (!isRows) pen.fillText(this.axes.at(-1).name, this.left + across / 2, this.top + down + 27);
  }

  #option(pen, from, to, wins) {
    const [x, y] = this.centre(to);
    if (!wins) {
      pen.fillStyle = `rgb(${OPTION.join(" ")} / 55%)`;
      const [width, height] = this.isPoints ? [7, 7] : [this.width, this.height];
      pen.fillRect(x - width / 2, y - height / 2, width, height);
      return;
    }
    pen.beginPath();
    pen.moveTo(...this.centre(from));
    pen.lineTo(x, y);
    pen.setLineDash([4, 3]);
    [pen.strokeStyle, pen.lineWidth] = ["#1c2330", 1.25];
    pen.stroke();
    pen.setLineDash([]);
    this.#outline(pen, to, 1.75, 7);
  }

  #outline(pen, index, thickness, least) {
    const [x, y] = this.centre(index);
    const [width, height] = this.isPoints ? [least, least] : [this.width, this.height].map((size) => Math.max(size, least));
    for (const [colour, more] of [["#fff", 2], ["#1c2330", 0]]) {
      [pen.strokeStyle, pen.lineWidth] = [colour, thickness + more];
      pen.strokeRect(x - width / 2, y - height / 2, width, height);
    }
  }
}
