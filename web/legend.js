// What the colours of the table mean.

import { byId, fill, make } from "./dom.js";
import { ENDLESS, INSTANT, LOST, OPTION, PAPER, RAMP, css, isEndless, isInstant } from "./paint.js";
import { say } from "./words.js";

function swatch(background, kind = "") {
  const element = make(`span.swatch.${kind}`);
  element.style.background = background;
  return element;
}

export function drawLegend({ cells, most, isPoints }, hasOptions) {
  const entry = (colour, word) => make("span", swatch(css(colour)), say(word));
  const ramp = swatch(`linear-gradient(to right, ${RAMP.map(css).join(", ")})`, "ramp");
  fill(
    byId("legend"),
    entry(LOST, "lost"),
    most > 1 && !isPoints ? make("span", `${say("value")} 1`, ramp, most) : entry(RAMP[isPoints ? 3 : 0], "won"),
    cells.some(isEndless) && entry(ENDLESS, "infinite"),
    cells.some(isInstant) && entry(INSTANT, "winsAtOnce"),
    cells.includes(null) && entry(PAPER, "outside"),
    hasOptions && entry(OPTION, "option"),
  );
}
