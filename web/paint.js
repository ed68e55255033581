// The colours of a table, which are those of `table --plot`.

export const LOST = [240, 110, 0];
export const ENDLESS = [140, 140, 140];
export const INSTANT = [0, 0, 0];
export const OPTION = [255, 216, 77];
export const PAPER = [255, 255, 255];
export const RAMP = [[226, 238, 247], [160, 205, 226], [78, 158, 204], [34, 98, 170], [16, 42, 102]];

export const css = (colour) => `rgb(${colour.join(" ")})`;
export const inkOn = ([red, green, blue]) => (3 * red + 6 * green + blue > 1300 ? "#1c2330" : "#fff");

const SHADES = Array.from({ length: 256 }, (_, step) => {
  const at = (step / 255) * (RAMP.length - 1);
  const below = Math.min(Math.floor(at), RAMP.length - 2);
  return RAMP[below].map((channel, index) => Math.round(channel + (RAMP[below + 1][index] - channel) * (at - below)));
});

/** The symbols of cells that have no number. They are the same in every language. */
export const isInstant = (cell) => cell === "win";
export const isEndless = (cell) => typeof cell === "string" && cell.startsWith("∞");

/** A cell is a value, a symbol, or null outside the game. With `most` at 1, all won cells are alike. */
export function colourOf(cell, most) {
  if (cell === 0) return LOST;
  if (cell === null) return PAPER;
  if (isInstant(cell)) return INSTANT;
  if (typeof cell === "string" && Number.isNaN(Number(cell))) return ENDLESS;
  return SHADES[most > 1 ? Math.min(255, Math.round(((cell - 1) / (most - 1)) * 255)) : 0];
}
